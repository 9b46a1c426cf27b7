//! The known mistakes that fit one wrong number, and those that predict a solver.

use std::borrow::Cow;
use std::sync::Arc;

use super::case::{Case, modest};
use super::form::{cure, naive_readings, oddities};
use super::stage::Stage;
use super::trial::Trial;
use crate::day18::mistakes::{Variant, variants};
use crate::limits::Resources;
use crate::mistake::{Mistake, NO_NUMBER};
use crate::puzzle::{Day, Part};
use crate::{day14, day18, either};

/// How many of a solver's wrong answers a mistake must give, to be named.
const CONFIRMATIONS: usize = 5;

/// A known mistake that gives a wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// The mistake.
    pub mistake: Mistake,
    /// The part whose answer it spoils.
    pub part: Part,
    /// What the program does and what to change, for a person to read.
    pub message: Cow<'static, str>,
}

impl Cause {
    fn new(case: &Case, part: Part, mistake: Mistake, number: u64, resources: &Resources) -> Self {
        let spin = (mistake == Mistake::OtherSpin)
            .then(|| day14::mistakes::Truth::new(&case.text, part, resources)?.spin_with(number));
        let message = match spin.flatten() {
            Some(spin) => format!("That is the load after {spin}. {}", mistake.message()).into(),
            None => mistake.message().into(),
        };
        Self { mistake, part, message }
    }

    pub(super) fn file_form(case: &Case, part: Part) -> Self {
        Self { mistake: Mistake::FileForm, part, message: cure(&case.bytes, &case.text).into() }
    }

    /// The `mistakes` as the causes of a wrong run. A fault of the cycle always has one.
    pub(super) fn all(
        trial: &Trial,
        part: Part,
        mut mistakes: Vec<Mistake>,
        stage: Option<Stage>,
    ) -> Vec<Self> {
        if mistakes.is_empty() && stage == Some(Stage::Cycle) {
            mistakes.push(Mistake::OtherSpin);
        }
        let number = trial.number(part).unwrap_or(NO_NUMBER);
        let cause = |mistake| Self::new(&trial.case, part, mistake, number, &modest());
        mistakes.into_iter().map(cause).collect()
    }
}

impl Case {
    /// The mistakes that give `number` for `part`, the likeliest first. One number is weak
    /// evidence: see [`Self::chance_of_a_fit`]. What would pass the `resources` is left out.
    #[must_use]
    pub fn causes(&self, part: Part, number: u64, resources: &Resources) -> Vec<Cause> {
        self.causes_and_doubts(part, number, resources).0
    }

    /// The [`causes`](Self::causes), and the mistakes that could not be worked out.
    #[must_use]
    pub fn causes_and_doubts(
        &self,
        part: Part,
        number: u64,
        resources: &Resources,
    ) -> (Vec<Cause>, Vec<Mistake>) {
        let (mut causes, mut doubts) = (Vec::new(), Vec::new());
        if self.answer(part) == Some(number) {
            return (causes, doubts);
        }
        let catalogue = self.catalogue(part, resources);
        for &mistake in Mistake::ALL {
            match catalogue.fits(mistake, number) {
                Some(true) => causes.push(Cause::new(self, part, mistake, number, resources)),
                Some(false) => {}
                None => doubts.push(mistake),
            }
        }
        if oddities(&self.bytes, &self.text).is_some() {
            let is_cell = |cell: char| cell.is_ascii() && self.text.contains(cell);
            let options = either::Options::new(self.day).with_resources(resources.clone());
            let options = options.with_part(part);
            let answer = |text: &str| either::solve(text, &options).ok()?.answers()[part as usize];
            if naive_readings(&self.bytes, is_cell).iter().any(|text| answer(text) == Some(number))
            {
                causes.insert(0, Cause::file_form(self, part));
            }
        }
        (causes, doubts)
    }

    /// If `number` is a load on a board's cycle: how many of the cycle's spins have a wrong load
    /// that some named mistake gives, and the period.
    #[must_use]
    pub fn chance_of_a_fit(&self, number: u64, resources: &Resources) -> Option<(usize, usize)> {
        day14::mistakes::Truth::new(&self.text, Part::Two, resources)?.chance_of_a_fit(number)
    }

    /// What the known mistakes answer for `part`.
    pub(super) fn catalogue(&self, part: Part, resources: &Resources) -> Catalogue<'_> {
        let is_board = self.day == Day::Fourteen;
        let board = is_board.then(|| day14::mistakes::Truth::new(&self.text, part, resources));
        let map = (!is_board).then(|| day18::mistakes::Truth::new(&self.text, part, resources));
        Catalogue { case: self, part, board: board.flatten(), map: map.flatten() }
    }

    /// Whether some of the `suspects` can be wrong on this case.
    pub(super) fn shows(&self, part: Part, suspects: &[Suspect]) -> bool {
        let catalogue = self.catalogue(part, &modest());
        let is_wrong = |answer| Some(answer) != self.answer(part);
        suspects.iter().any(|&suspect| catalogue.any(suspect, is_wrong) == Some(true))
    }
}

/// A mistake, and for one of Day 18 the way in which it is made.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub mistake: Mistake,
    variant: Option<Variant>,
}

impl Suspect {
    pub fn all_of(mistake: Mistake) -> Vec<Self> {
        let mut variants: Vec<_> = variants(mistake).into_iter().map(Some).collect();
        variants.resize(variants.len().max(1), None);
        variants.into_iter().map(|variant| Self { mistake, variant }).collect()
    }
}

/// The known mistakes on one part of one case.
pub struct Catalogue<'a> {
    case: &'a Case,
    part: Part,
    board: Option<day14::mistakes::Truth>,
    map: Option<day18::mistakes::Truth>,
}

impl Catalogue<'_> {
    /// Whether some usual way to make the `mistake` gives this `number`, if that can be worked out.
    pub fn fits(&self, mistake: Mistake, number: u64) -> Option<bool> {
        // The ways that follow one that was given up would take as long.
        let suspects = Suspect::all_of(mistake).into_iter();
        let mut fits = suspects.map(|suspect| self.any(suspect, |answer| answer == number));
        fits.find(|&fits| fits != Some(false)).unwrap_or(Some(false))
    }

    /// A mistake that cannot matter here gives the right answer.
    fn any(
        &self,
        Suspect { mistake, variant }: Suspect,
        is_wanted: impl Fn(u64) -> bool,
    ) -> Option<bool> {
        let Self { case, part, .. } = *self;
        let examples: &[u64] = match (case.day, part) {
            (Day::Fourteen, Part::One) => &[136],
            (Day::Fourteen, Part::Two) => &[64],
            (Day::Eighteen, Part::One) => &[8, 86, 132, 136, 81],
            (Day::Eighteen, Part::Two) => &[8, 24, 32, 72],
        };
        let predictions = match (mistake, case.day) {
            (Mistake::OtherPart, _) => {
                return Some(case.answers[1 - part as usize].is_some_and(is_wanted));
            }
            (Mistake::Example, _) => return Some(examples.iter().copied().any(is_wanted)),
            (_, day) if mistake.day() != Some(day) => return Some(false),
            (_, Day::Fourteen) => self.board.as_ref()?.answers(mistake),
            (_, Day::Eighteen) => self.map.as_ref()?.answers(variant?),
        };
        let mut predictions = predictions.peekable();
        if predictions.peek().is_none() {
            return Some(case.answer(part).is_some_and(is_wanted));
        }
        for answer in predictions {
            if is_wanted(answer?) {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// Every way to make a mistake, but for `other-spin`: that fits any fault of the cycle.
pub fn usual_suspects() -> Vec<Suspect> {
    let mistakes = Mistake::ALL.iter().filter(|&&mistake| mistake != Mistake::OtherSpin);
    mistakes.flat_map(|&mistake| Suspect::all_of(mistake)).collect()
}

/// Those of the `suspects` that give the solver's answer in every run, right or wrong.
pub fn fitting(trials: &[Arc<Trial>], part: Part, mut suspects: Vec<Suspect>) -> Vec<Suspect> {
    // Small wrong runs rule out the most, and are the quickest to work out.
    let mut trials = trials.to_vec();
    trials.retain(|trial| trial.is_right(part) || trial.is_wrong(part));
    trials.sort_by_key(|trial| (trial.is_right(part), trial.case.size));
    for trial in trials {
        if suspects.is_empty() {
            break;
        }
        let number = trial.number(part).unwrap_or(NO_NUMBER);
        let catalogue = trial.case.catalogue(part, &modest());
        // A mistaken search of a large map may be too long to work out.
        let is_large = trial.case.size.keys > 12;
        suspects.retain(|&suspect| {
            catalogue.any(suspect, |answer| answer == number).unwrap_or(is_large)
        });
    }
    suspects
}

/// The mistakes of those `suspects` that the runs prove.
pub fn named(trials: &[Arc<Trial>], part: Part, suspects: Vec<Suspect>) -> Vec<Mistake> {
    let mut suspects = fitting(trials, part, suspects);
    suspects.dedup_by_key(|suspect| suspect.mistake);
    suspects.retain(|&suspect| {
        let is_hit =
            |trial: &&Arc<Trial>| trial.is_wrong(part) && trial.case.shows(part, &[suspect]);
        trials.iter().filter(is_hit).nth(CONFIRMATIONS - 1).is_some()
    });
    let mut named: Vec<Mistake> = suspects.iter().map(|suspect| suspect.mistake).collect();
    // With a priority queue these two give the same answers, and the message of the first says so.
    if named.contains(&Mistake::FirstCost) {
        named.retain(|&mistake| mistake != Mistake::KeysAsState);
    }
    named
}
