//! Where the fault lies: what the simplest failing case still needs.
//!
//! To name a stage is also to say that the earlier ones are sound. So it is named only if the solver
//! was right on cases that need no more than those.

use std::fmt;
use std::sync::Arc;

use super::case::{Case, modest};
use super::sketch::Sketch;
use super::trial::{Answer, Trial};
use crate::day14::{self, Board, Tilt};
use crate::mistake::Mistake;
use crate::puzzle::{Day, Part};

/// The least number of runs on which a stage rests, right or wrong.
const ENOUGH: usize = 3;
/// A search over this many keys is small.
pub const FEW_KEYS: usize = 8;

/// The step of a solution that is at fault. It is displayed as its [`id`](Self::id).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Day 14: wrong on a board on which no rock can move.
    Load,
    /// Day 14: part 1 is wrong, or part 2 is a load that the true spins never give.
    Tilt,
    /// Day 14: each wrong answer is the load after some true spin.
    Cycle,
    /// Day 18: wrong with one robot, one key and no door.
    OneKey,
    /// Day 18: wrong with one robot, several keys and no door.
    Keys,
    /// Day 18: wrong with one robot, only where there are doors.
    Doors,
    /// Day 18: wrong only with several robots.
    Robots,
    /// Wrong only on large inputs.
    Size,
}

impl Stage {
    /// Its name, such as `one-key`.
    #[must_use]
    pub const fn id(self) -> &'static str {
        self.words().0
    }

    /// Where to look for the fault.
    pub(super) const fn place(self) -> &'static str {
        self.words().1
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Load => ("load", "how it reads and weighs a board"),
            Self::Tilt => ("tilt", "how it rolls the rocks, and turns the board"),
            Self::Cycle => ("cycle", "how it finds the cycle, and skips the laps"),
            Self::OneKey => ("one-key", "how it reads and walks the map"),
            Self::Keys => ("keys", "the ways between keys, and their order"),
            Self::Doors => ("doors", "what it does at a door"),
            Self::Robots => ("robots", "the split, and how the robots take turns"),
            Self::Size => ("size", "narrow integers and fixed limits"),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// The first stage at which a fault can show on this case, with one robot.
///
/// A board needs a tilt if a rock can move, or lies under a cube that a faulty tilt might miss.
pub fn first_stage(case: &Case) -> Stage {
    let grid = Sketch::of(&case.text);
    let needs_tilt = |at: usize| {
        grid.open_beside(at).any(|beside| grid.cells[beside] == b'.')
            || at >= grid.width && grid.cells[at - grid.width] == b'#'
    };
    match case.day {
        Day::Fourteen if grid.find(|&cell| cell == b'O').into_iter().any(needs_tilt) => Stage::Tilt,
        Day::Fourteen => Stage::Load,
        Day::Eighteen if grid.cells.iter().any(u8::is_ascii_uppercase) => Stage::Doors,
        Day::Eighteen if case.size.keys > 1 => Stage::Keys,
        Day::Eighteen => Stage::OneKey,
    }
}

/// The runs in which one part was right, and those in which it was wrong.
struct Evidence<'a> {
    part: Part,
    right: Vec<&'a Trial>,
    wrong: Vec<&'a Trial>,
}

/// The stage of a solver that is wrong in `part`, if the `trials` prove one, and what they show in
/// sentences. `shrunk` is the simplest on which it is wrong, and `mistakes` are its known causes.
pub fn stage(
    trials: &[Arc<Trial>],
    part: Part,
    shrunk: &Trial,
    has_finished_shrinking: bool,
    mistakes: &[Mistake],
) -> (Option<Stage>, Vec<String>) {
    let answer = trials[0].answer(part);
    let is_deaf =
        answer != Answer::NoRoute && trials.iter().all(|trial| trial.answer(part) == answer);
    let is_swapped = mistakes.contains(&Mistake::OtherPart);
    let case = &shrunk.case;
    let is_map_split = (case.day, part) == (Day::Eighteen, Part::Two);
    if is_deaf || is_swapped && !is_map_split {
        // It may not even read the input, or only print the wrong variable.
        return (None, Vec::new());
    }
    let evidence = Evidence::of(trials, part);
    let found = match (case.day, part) {
        (_, Part::One) => evidence.needed_by(case),
        (Day::Fourteen, Part::Two) => evidence.of_spins(shrunk),
        (Day::Eighteen, Part::Two) => {
            let rights = Evidence::of(trials, Part::One).right.len();
            let is_known = mistakes.iter().any(|mistake| {
                matches!(mistake, Mistake::RobotsAlone | Mistake::MovedRobot | Mistake::OtherPart)
            });
            (rights >= ENOUGH || is_known).then(|| {
                (
                    Stage::Robots,
                    format!("With one robot it was right {rights} times, and never wrong."),
                )
            })
        }
    };
    let found = match found {
        _ if !case.sketch.is_large() => found,
        Some((Stage::Cycle, _)) => found,
        _ => (has_finished_shrinking && case.size.keys <= FEW_KEYS)
            .then(|| (Stage::Size, "It was wrong on no input with sides below 30.".into())),
    };
    let (stage, reason) = found.unzip();
    let (wrong, runs) = (evidence.wrong.len(), evidence.wrong.len() + evidence.right.len());
    let mut sentences =
        vec![format!("Part {} was wrong in {wrong} of {runs} runs.", part.number())];
    sentences.extend(reason);
    let keys = evidence.wrong.iter().map(|trial| trial.case.sketch.keys().len()).min();
    if let Some(keys) = keys.filter(|&keys| keys > FEW_KEYS && has_finished_shrinking) {
        sentences.push(format!("The count of keys could not be cut below {keys}."));
    }
    sentences.extend(evidence.direction().filter(|_| case.day == Day::Eighteen).map(String::from));
    (stage, sentences)
}

impl<'a> Evidence<'a> {
    fn of(trials: &'a [Arc<Trial>], part: Part) -> Self {
        let all = trials.iter().map(Arc::as_ref);
        let right = all.clone().filter(|trial| trial.is_right(part)).collect();
        Self { part, right, wrong: all.filter(|trial| trial.is_wrong(part)).collect() }
    }

    /// The stage that the simplest failing `case` needs, if the solver is sound before that.
    fn needed_by(&self, case: &Case) -> Option<(Stage, String)> {
        let stage = first_stage(case);
        let earlier = self.right.iter().filter(|trial| first_stage(&trial.case) < stage);
        let count = earlier.clone().count();
        let sound_on =
            |cases| (count >= ENOUGH).then(|| format!("It was right on all {count} {cases}."));
        let reason = match stage {
            Stage::Load if self.weighs_right_after_rolling() => None,
            Stage::Load => Some("It is wrong although no rock can move.".into()),
            Stage::Tilt => sound_on("boards on which no rock can move"),
            Stage::OneKey => Some("It is wrong with one key and no door.".into()),
            Stage::Keys => sound_on("maps with one key"),
            // A fault may need only the many keys or the long route that doors come with.
            _ if earlier.clone().all(|trial| trial.case.size.keys < case.size.keys) => None,
            _ if self.right.iter().all(|trial| trial.case.answers[0] < case.answers[0]) => None,
            _ => sound_on("maps without doors"),
        };
        Some((stage, reason?))
    }

    /// Whether it is wrong on some board, but right on another that a tilt turns into that one. Then
    /// it can weigh, and the fault may be in a tilt that harms the rocks that stay where they are.
    fn weighs_right_after_rolling(&self) -> bool {
        let boards = self.right.iter().filter_map(|trial| trial.case.text.parse::<Board>().ok());
        boards.into_iter().any(|mut board| {
            board.tilt(Tilt::North);
            let tilted = board.to_string();
            self.wrong.iter().any(|trial| trial.case.text == tilted)
        })
    }

    /// The stage of a solver of Day 14 that is wrong in part 2 alone.
    fn of_spins(&self, shrunk: &Trial) -> Option<(Stage, String)> {
        // 0 is what a program gives when it finds no board to weigh, and so is no load.
        let loads =
            self.wrong.iter().filter_map(|trial| Some((&trial.case, trial.number(self.part)?)));
        let loads: Vec<(&Case, u64)> = loads.filter(|&(_, load)| load > 0).collect();
        let count = |mistakes: &[Mistake]| {
            let fits = |(case, load): &&(&Case, u64)| {
                let catalogue = case.catalogue(Part::Two, &modest());
                mistakes.iter().any(|&mistake| catalogue.fits(mistake, *load) == Some(true))
            };
            loads.iter().filter(fits).count()
        };
        let untrue = loads.len() - count(&[Mistake::OtherSpin, Mistake::NoTilt]);
        if loads.iter().any(|(case, _)| first_stage(case) == Stage::Load) {
            self.needed_by(&shrunk.case).filter(|_| shrunk.expected[0].is_none())
        } else if loads.len() < ENOUGH || self.has_three_tilts_a_spin() {
            None
        } else if count(&[Mistake::NoTilt]) == loads.len() {
            Some((Stage::Tilt, "Each wrong answer is the load of the input.".into()))
        } else if untrue == 0 {
            Some((Stage::Cycle, "Each wrong answer is the load after some true spin.".into()))
        } else {
            // A few untrue loads can come from a faulty cycle too.
            (4 * untrue >= loads.len())
                .then(|| (Stage::Tilt, format!("In {untrue}, no true spin gives its answer.")))
        }
    }

    /// A solver that tilts and turns the board three times a spin makes 750 million true spins, with
    /// a right cycle. One that miscounts the spins can give the same, so such answers tell no stage.
    fn has_three_tilts_a_spin(&self) -> bool {
        let options = day14::Options::default().with_spins(750_000_000);
        self.wrong.iter().chain(&self.right).all(|trial| {
            let solution = day14::solve(&trial.case.text, &options);
            solution.is_ok_and(|solution| solution.part2 == trial.number(Part::Two))
        })
    }

    /// Whether the wrong answers on maps are too low or too high, in a sentence.
    fn direction(&self) -> Option<&'static str> {
        let mut are_low = self.wrong.iter().filter_map(|trial| match trial.answer(self.part) {
            Answer::Number(number) => Some(Some(number) < trial.case.answer(self.part)),
            Answer::NoRoute => Some(false),
            Answer::Missing | Answer::Unclear => None,
        });
        let is_low = are_low.next()?;
        Some(match (are_low.all(|other| other == is_low), is_low) {
            (true, true) => "Its wrong answers are too low, so it breaks a rule or counts short.",
            (true, false) => "Its wrong answers are too high, so it misses a route or counts long.",
            (false, _) => "Some of its wrong answers are too low, and some too high.",
        })
    }
}
