//! Where the fault lies: the simplest family of cases on which a solver is wrong.
//!
//! To name a family is to say that the solver is right on the simpler ones. So a stage is named
//! only if, at the solver's rate of errors, those would have shown some.

use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use super::case::{Case, brief_resources};
use super::sketch::Sketch;
use super::trial::{Answer, Trial};
use crate::day14;
use crate::mistake::Mistake;
use crate::puzzle::{Day, Part};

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
pub fn first_stage(case: &Case) -> Stage {
    let sketch = Sketch::of(&case.text);
    let is_free = |at| sketch.open_beside(at).any(|it| sketch.cells[it] == b'.');
    match case.day {
        Day::Fourteen if sketch.find(|&cell| cell == b'O').into_iter().any(is_free) => Stage::Tilt,
        Day::Fourteen => Stage::Load,
        Day::Eighteen if sketch.cells.iter().any(u8::is_ascii_uppercase) => Stage::Doors,
        Day::Eighteen if case.size.keys > 1 => Stage::Keys,
        Day::Eighteen => Stage::OneKey,
    }
}

/// The runs on one family in which a part was right or wrong.
struct Tally<'a> {
    family: &'static str,
    runs: usize,
    wrong: Vec<&'a Trial>,
}

impl<'a> Tally<'a> {
    fn new(
        trials: &'a [Rc<Trial>],
        part: Part,
        family: &'static str,
        is_in: impl Fn(&Case) -> bool,
    ) -> Self {
        let members = trials.iter().filter(|it| is_in(&it.case));
        let wrong: Vec<_> =
            members.clone().filter(|it| it.is_wrong(part)).map(|it| &**it).collect();
        Self { family, runs: wrong.len() + members.filter(|it| it.is_right(part)).count(), wrong }
    }

    /// Whether errors at this family's rate would have shown on the `simpler` one, and did not.
    fn stands_out_from(&self, simpler: &Self) -> bool {
        simpler.wrong.is_empty()
            && self.runs > 0
            && simpler.runs * self.wrong.len() >= 2 * self.runs
    }
}

impl fmt::Display for Tally<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.wrong.len() {
            0 => write!(f, "right on {} {}", self.runs, self.family),
            wrong => write!(f, "wrong on {wrong} of {} {}", self.runs, self.family),
        }
    }
}

/// The stage of a solver that is wrong in `part`, and the evidence. `shrunk` is the smallest case
/// on which it is.
pub fn stage(trials: &[Rc<Trial>], part: Part, shrunk: &Rc<Trial>) -> Option<(Stage, String)> {
    let numbers: BTreeSet<u64> = trials.iter().filter_map(|it| it.number(part)).collect();
    if numbers.len() < 2 && !trials.iter().any(|it| it.answer(part) == Answer::NoRoute) {
        // It may not even read the input.
        return None;
    }
    let found = match shrunk.case.day {
        Day::Fourteen => stage_of_boards(trials, part),
        Day::Eighteen => stage_of_maps(&[trials, &[Rc::clone(shrunk)]].concat(), part),
    };
    let full = Tally::new(trials, part, "inputs of full size", Case::is_full_size);
    let smaller = Tally::new(trials, part, "inputs with sides below 30", |it| it.size.side() < 30);
    let is_often_wrong = 3 * full.wrong.len() >= full.runs;
    let is_size = is_often_wrong && full.stands_out_from(&smaller) && !shrunk.case.is_small();
    let (stage, evidence) = match found {
        Some((Stage::Cycle, _)) => found?,
        _ if is_size => (Stage::Size, format!("{smaller}, {full}")),
        _ => found?,
    };
    Some((stage, format!("Part {} is {evidence}.", part.number())))
}

fn stage_of_boards(trials: &[Rc<Trial>], part: Part) -> Option<(Stage, String)> {
    let is_still = |case: &Case| first_stage(case) == Stage::Load;
    let still = Tally::new(trials, part, "boards on which no rock can move", is_still);
    let others = Tally::new(trials, part, "other boards", |it| !is_still(it));
    if part == Part::One && !still.wrong.is_empty() {
        return Some((Stage::Load, still.to_string()));
    } else if part == Part::One {
        return (still.runs >= 3).then(|| (Stage::Tilt, format!("{still}, {others}")));
    }
    // 0 is what a program gives when it finds no board to weigh, and so is no load.
    let has_load = |it: &&Trial| it.number(part).is_some_and(|number| number > 0);
    let fits = |trial: &Trial, mistake| {
        trial.number(part).is_some_and(|it| trial.case.predictions(part, mistake).contains(&it))
    };
    let loads: Vec<&Trial> = others.wrong.iter().copied().filter(has_load).collect();
    let large = loads.iter().filter(|it| it.case.size.side() >= 10).count();
    let is_true = |trial| fits(trial, Mistake::OtherSpin) || fits(trial, Mistake::NoTilt);
    let untrue = loads.iter().filter(|it| !is_true(it)).count();
    if loads.len() > 2 && loads.iter().all(|it| fits(it, Mistake::NoTilt)) {
        Some((Stage::Tilt, format!("{still}, {others}, each time with the load of the input")))
    } else if untrue == 0 {
        let evidence = format!("{still}, {others}, each time with the load after some true spin");
        let is_shown = (large >= 2 || loads.len() >= 6) && !has_three_tilts_a_spin(trials);
        is_shown.then_some((Stage::Cycle, evidence))
    } else if 4 * untrue < loads.len() {
        None
    } else if still.wrong.iter().any(has_load) {
        Some((Stage::Load, still.to_string()))
    } else {
        let evidence = format!("{others}, on {untrue} with a load that no true spin gives");
        (still.runs >= 3).then(|| (Stage::Tilt, format!("{still}, {evidence}")))
    }
}

/// A solver that tilts and turns the board three times a spin makes 750 million true spins, with a
/// right cycle. One that miscounts the spins can give the same, so such answers tell no stage.
fn has_three_tilts_a_spin(trials: &[Rc<Trial>]) -> bool {
    let options = day14::Options::default().with_spins(750_000_000);
    let options = options.with_resources(brief_resources());
    let load = |case: &Case| day14::solve(&case.text, &options).ok()?.part2;
    trials.iter().all(|it| it.number(Part::Two).is_none_or(|got| Some(got) == load(&it.case)))
}

fn stage_of_maps(trials: &[Rc<Trial>], part: Part) -> Option<(Stage, String)> {
    // A fault that needs many keys cannot show on a map with few.
    let least = trials.iter().filter(|it| it.is_wrong(part)).map(|it| it.case.size.keys).min()?;
    let enough: Vec<_> = trials.iter().filter(|it| it.case.size.keys >= least).cloned().collect();
    if part == Part::Two {
        return stage_of_robots(&enough);
    }
    let is_at = |stage| move |case: &Case| first_stage(case) == stage;
    let one_key = Tally::new(trials, part, "maps with one key", is_at(Stage::OneKey));
    let keys = Tally::new(&enough, part, "maps with several keys and no door", is_at(Stage::Keys));
    let doors = Tally::new(&enough, part, "maps with doors", is_at(Stage::Doors));
    if !one_key.wrong.is_empty() {
        Some((Stage::OneKey, one_key.to_string()))
    } else if !keys.wrong.is_empty() {
        (one_key.runs >= 6).then(|| (Stage::Keys, format!("{one_key}, {keys}")))
    } else {
        doors.stands_out_from(&keys).then(|| (Stage::Doors, format!("{one_key}, {keys}, {doors}")))
    }
}

/// Part 2 is set against part 1 if that was run, and else against maps with all keys in one maze.
fn stage_of_robots(trials: &[Rc<Trial>]) -> Option<(Stage, String)> {
    let part_1 = Tally::new(trials, Part::One, "maps with one robot (part 1)", |_| true);
    let is_lone = |case: &Case| {
        let map = Sketch::of(&case.text);
        let keys = map.find(u8::is_ascii_lowercase);
        part_1.runs == 0 && keys.iter().all(|&key| map.quadrant(key) == map.quadrant(keys[0]))
    };
    let lone = Tally::new(trials, Part::Two, "maps with one robot at work", is_lone);
    let robots =
        Tally::new(trials, Part::Two, "maps with several robots at work", |it| !is_lone(it));
    let simpler = if part_1.runs > 0 { &part_1 } else { &lone };
    robots
        .stands_out_from(simpler)
        .then(|| (Stage::Robots, format!("{robots}, and it is {simpler}")))
}

/// Whether a solver's wrong answers on maps are too low or too high, in a sentence.
pub fn direction(trials: &[Rc<Trial>], part: Part) -> Option<&'static str> {
    let wrong = trials.iter().filter(|it| it.case.day == Day::Eighteen && it.is_wrong(part));
    let mut are_low = wrong.filter_map(|it| match it.answer(part) {
        Answer::Number(number) => Some(Some(number) < it.case.answer(part)),
        Answer::NoRoute => Some(false),
        Answer::Missing | Answer::Unclear => None,
    });
    let is_low = are_low.next()?;
    Some(match (are_low.all(|it| it == is_low), is_low) {
        (true, true) => "Its wrong answers are too low, so it breaks a rule or counts short.",
        (true, false) => "Its wrong answers are too high, so it misses a route or counts long.",
        (false, _) => "Some of its wrong answers are too low, and some too high.",
    })
}
