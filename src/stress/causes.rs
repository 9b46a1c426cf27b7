//! The known mistakes that fit one wrong number, and those that predict a solver.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use super::case::{Case, brief_resources, naive_readings, oddities};
use super::maker::{Family, Scale};
use super::test::Tester;
use super::trial::Trial;
use crate::day14::mistakes::Lap;
use crate::limits::Resources;
use crate::mistake::{Mistake, Prediction};
use crate::puzzle::{Day, Part};
use crate::{day14, day18, either};

/// On how many fresh cases a mistake must predict a wrong answer.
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
    pub(super) fn file_form(case: &Case, part: Part) -> Self {
        let form = oddities(&case.bytes, &case.text).unwrap_or("no last line end".into());
        let advice = Mistake::FileForm.message();
        let message = format!("It trips over the form of this file, which has {form}. {advice}");
        Self { mistake: Mistake::FileForm, part, message: message.into() }
    }
}

impl Case {
    /// The mistakes that give `number` for `part`, the likeliest first. One number is weak
    /// evidence: see [`Self::chance_of_a_fit`]. What would pass the `resources` is left out.
    #[must_use]
    pub fn causes(&self, part: Part, number: u64, resources: &Resources) -> Vec<Cause> {
        let mut causes = self.fitting(part, number, Mistake::ALL, resources);
        let is_cell = |cell: char| cell.is_ascii() && self.text.contains(cell);
        let options = either::Options::new(self.day).with_resources(resources.clone());
        let options = options.with_part(part);
        let answer = |text: &str| either::solve(text, &options).ok()?.answers()[part as usize];
        if oddities(&self.bytes, &self.text).is_some()
            && naive_readings(&self.bytes, is_cell).iter().any(|it| answer(it) == Some(number))
        {
            causes.insert(0, Cause::file_form(self, part));
        }
        causes
    }

    /// If `number` is a load on a board's cycle: how many of the cycle's spins have a wrong load
    /// that some named mistake gives, and the period.
    #[must_use]
    pub fn chance_of_a_fit(&self, number: u64, resources: &Resources) -> Option<(usize, usize)> {
        let options = day14::Options::default().with_cycle(true).with_trace(true);
        let solution = day14::solve(&self.text, &options.with_resources(resources.clone())).ok()?;
        let period = usize::try_from(Lap::of(&solution)?.period).ok()?;
        let loads = solution.trace?;
        let lap = loads.rchunks_exact(period).next().filter(|it| it.contains(&number))?;
        let mut named = self.predict(Part::Two, Mistake::ALL, resources);
        named.retain(|it| it.mistake != Mistake::OtherSpin && Some(it.answer) != solution.part2);
        Some((lap.iter().filter(|&&load| named.iter().any(|it| it.answer == load)).count(), period))
    }

    pub(super) fn fitting(
        &self,
        part: Part,
        number: u64,
        mistakes: &[Mistake],
        resources: &Resources,
    ) -> Vec<Cause> {
        let mut fits = self.predict(part, mistakes, resources);
        fits.retain(|it| it.answer == number);
        fits.dedup_by_key(|it| it.mistake);
        fits.into_iter()
            .map(|it| Cause { mistake: it.mistake, part, message: it.message })
            .collect()
    }

    fn predict(&self, part: Part, mistakes: &[Mistake], resources: &Resources) -> Vec<Prediction> {
        let examples: &[u64] = match (self.day, part) {
            (Day::Fourteen, Part::One) => &[136],
            (Day::Fourteen, Part::Two) => &[64],
            (Day::Eighteen, Part::One) => &[8, 86, 132, 136, 81],
            (Day::Eighteen, Part::Two) => &[8, 24, 32, 72],
        };
        let other = self.answers[1 - part as usize].iter();
        let other = other.map(|&answer| Prediction::new(Mistake::OtherPart, answer));
        let examples = examples.iter().map(|&answer| Prediction::new(Mistake::Example, answer));
        let general = other.chain(examples).filter(|it| mistakes.contains(&it.mistake));
        let board = |it| day14::mistakes::predict(&it, part, mistakes, resources);
        let map = |it| day18::mistakes::predict(&it, part, mistakes, resources);
        let own = match self.day {
            Day::Fourteen => self.text.parse().map(board),
            Day::Eighteen => self.text.parse().map(map),
        };
        general.chain(own.unwrap_or_default()).collect()
    }

    /// What the usual ways to make a `mistake` answer.
    pub(super) fn predictions(&self, part: Part, mistake: Mistake) -> Vec<u64> {
        self.predict(part, &[mistake], &brief_resources()).iter().map(|it| it.answer).collect()
    }
}

/// A case on which most ways to make the `mistake` are wrong. For some more cases it looks for one
/// on which one of the `rivals` gives other answers.
pub fn telling(
    cases: impl Iterator<Item = Case>,
    part: Part,
    mistake: Mistake,
    rivals: &[Mistake],
) -> Option<Case> {
    const MOST_TIME: Duration = Duration::from_secs(3);
    let start = Instant::now();
    let mut fair = None;
    let mut last = 1500;
    for (index, case) in cases.enumerate() {
        let own = case.predictions(part, mistake);
        let is_apart_from = |others: Vec<u64>| {
            let is_apart = |&&it: &&u64| Some(it) != case.answer(part) && !others.contains(&it);
            2 * own.iter().filter(is_apart).count() > own.len()
        };
        if is_apart_from(Vec::new()) {
            let mut others = rivals.iter().map(|&it| case.predictions(part, it));
            if rivals.is_empty() || others.any(is_apart_from) {
                return Some(case);
            }
            last = last.min(index + 20);
            fair = Some(case);
        }
        if index >= last || start.elapsed() > MOST_TIME {
            break;
        }
    }
    fair
}

/// How well a mistake has predicted the solver so far.
struct Suspect {
    mistake: Mistake,
    /// The wrong answers that it gives too, and how many of them were on fresh cases.
    hits: usize,
    fresh_hits: usize,
    /// The answers, right or wrong, that it does not give.
    misses: usize,
}

/// Scores the suspects on a run, and drops those that it refutes. A search can break its ties in
/// more ways than the catalogue has, so a mistake whose answer depends on them may miss once.
fn score(suspects: &mut Vec<Suspect>, trial: &Trial, part: Part, is_fresh: bool) {
    let Some(number) = trial.number(part) else { return };
    let mistakes: Vec<Mistake> = suspects.iter().map(|it| it.mistake).collect();
    let symptoms = trial.case.predict(part, &mistakes, &brief_resources());
    suspects.retain_mut(|suspect| {
        let own: Vec<_> = symptoms.iter().filter(|it| it.mistake == suspect.mistake).collect();
        let fits =
            own.is_empty() && trial.is_right(part) || own.iter().any(|it| it.answer == number);
        let has_ties = trial.case.day == Day::Eighteen
            && !matches!(suspect.mistake, Mistake::DoorsOpen | Mistake::RobotsAlone);
        suspect.hits += usize::from(fits && trial.is_wrong(part));
        suspect.fresh_hits += usize::from(fits && trial.is_wrong(part) && is_fresh);
        suspect.misses += usize::from(!fits);
        suspect.misses <= usize::from(has_ties)
    });
}

/// The mistakes that fit the runs so far, and then predict the solver on fresh cases.
pub fn confirmed<E>(tester: &mut Tester<'_, E>, part: Part) -> Result<Vec<Mistake>, E> {
    const MOST_TIME: Duration = Duration::from_secs(20);
    let named = Mistake::ALL.iter().filter(|&&it| it != Mistake::OtherSpin);
    let mut suspects: Vec<_> =
        named.map(|&mistake| Suspect { mistake, hits: 0, fresh_hits: 0, misses: 0 }).collect();
    let Some(least) = tester.smallest(|it| it.is_wrong(part)) else { return Ok(Vec::new()) };
    let least = least.case.size;
    // The mistakes take long to work out on a large map.
    let is_near = |it: &Trial| it.case.size.side() <= 20.max(least.side());
    for trial in tester.matching(|it| is_near(it) && it.is_wrong(part)).take(32) {
        score(&mut suspects, trial, part, false);
    }
    suspects.retain(|it| it.hits > 0 && it.hits > it.misses);
    for trial in tester.matching(|it| is_near(it) && it.is_right(part)).take(24) {
        score(&mut suspects, trial, part, false);
    }

    let (family, scales): (_, &[Scale]) = match (tester.test.day, part) {
        (Day::Fourteen, _) if least.side() > 50 => (Family::Plain, &[(100, 0)]),
        (Day::Fourteen, _) if least.side() > 20 => (Family::Plain, &[(50, 0)]),
        (Day::Fourteen, _) => (Family::Cycling, &[(14, 0), (20, 0)]),
        (Day::Eighteen, _) if least.side() > 41 => (Family::Plain, &[(81, 26)]),
        (Day::Eighteen, Part::One) => (Family::Plain, &[(13, 8)]),
        (Day::Eighteen, Part::Two) => (Family::Plain, &[(17, 10)]),
    };
    let mut fresh = tester.maker.cases(family, scales);
    let timeout = tester.test.timeout;
    let start = Instant::now();
    for round in 0..3 * CONFIRMATIONS {
        let needed = CONFIRMATIONS * suspects.len();
        if suspects.iter().all(|it| it.fresh_hits >= needed) || start.elapsed() > MOST_TIME {
            break;
        }
        let mut rivals: Vec<Mistake> = suspects.iter().map(|it| it.mistake).collect();
        let mistake = rivals.remove(round % suspects.len());
        match telling(&mut fresh, part, mistake, &rivals) {
            Some(case) => score(&mut suspects, &*tester.run(case, timeout)?, part, true),
            None => suspects.retain(|it| it.mistake != mistake || it.fresh_hits >= CONFIRMATIONS),
        }
    }
    suspects.retain(|it| it.fresh_hits >= CONFIRMATIONS && 8 * it.misses <= it.hits);
    let fewest = suspects.iter().map(|it| it.misses).min();
    suspects.retain(|it| Some(it.misses) == fewest);
    // With a priority queue these two give the same answers, and the message of the first says so.
    if suspects.iter().any(|it| it.mistake == Mistake::FirstCost) {
        suspects.retain(|it| it.mistake != Mistake::KeysAsState);
    }
    Ok(suspects.iter().map(|it| it.mistake).collect())
}
