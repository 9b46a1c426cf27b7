//! A test from start to end: the plan, and then the inquiry into a run that failed.

use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::case::{Case, brief_resources, saved_alike};
use super::causes::{Cause, confirmed, telling};
use super::maker::{Family, Maker, Shape};
use super::plan;
use super::report::{Failure, Report};
use super::shrink::shrink;
use super::stage::{Stage, direction, stage};
use super::test::{Test, Tester};
use super::trial::{Answer, Ending, Kind, Reply, Trial};
use crate::mistake::Mistake;
use crate::puzzle::{Day, Part};

impl Test {
    /// Tests a `solver` that takes the text of an input, and gives both answers as a pair, or the
    /// one that is asked. A panic is a crash. Nothing can end a call that never returns.
    pub fn run<T: Into<Reply>>(&self, mut solver: impl FnMut(&str) -> T) -> Report {
        let Ok(report) = self.try_run(|case, _| {
            let input = str::from_utf8(&case.bytes).unwrap_or(&case.text);
            let start = Instant::now();
            let reply = panic::catch_unwind(AssertUnwindSafe(|| solver(input).into()));
            let reply = reply.unwrap_or_else(|payload| {
                let text = payload.downcast_ref::<String>().map(String::as_str);
                let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
                let ending = Ending::Crashed(format!("panicked: {text}"));
                Reply { ending, ..Answer::Missing.into() }
            });
            Ok::<_, Infallible>(Reply { time: start.elapsed(), ..reply })
        });
        report
    }

    /// Tests a `solver` that runs elsewhere, as in another process. It gets a case and a time-out.
    ///
    /// # Errors
    /// The first that the `solver` gives.
    pub fn try_run<E>(
        &self,
        mut solver: impl FnMut(&Case, Duration) -> Result<Reply, E>,
    ) -> Result<Report, E> {
        let maker = Maker::new(self.day, self.part, self.shape, self.seed);
        let solver = &mut solver;
        Tester { test: self, solver, maker, trials: Vec::new(), needs_full_size: false }.report()
    }
}

impl<E> Tester<'_, E> {
    fn report(mut self) -> Result<Report, E> {
        let (report, failed) = self.follow_plan()?;
        let Some(first) = failed else { return Ok(report) };
        if !self.needs_full_size {
            if let Some(failure) = self.of_form(&first)? {
                return Ok(Report { failure: Some(failure), ..report });
            } else if self.assumes_full_size(&first)? {
                return Self { trials: Vec::new(), needs_full_size: true, ..self }.report();
            }
        }
        Ok(Report { failure: Some(self.explain(&first)?), ..report })
    }

    /// The failure of a solver that fails on a file as it is saved, and passes once that is clean.
    fn of_form(&mut self, first: &Rc<Trial>) -> Result<Option<Failure>, E> {
        let Case { text, bytes, .. } = &first.case;
        let timeout = self.test.timeout;
        let clean = Case { bytes: text.clone().into(), name: None, ..first.case.clone() };
        if clean.bytes == *bytes || !self.try_out(clean, timeout)?.passes() {
            return Ok(None);
        }
        let (trial, is_least) = shrink(Rc::clone(first), |clean| {
            let saved = saved_alike(bytes, text, &clean.text).filter(|_| !first.is_timeout());
            let Some(bytes) = saved else { return Ok(None) };
            let trial = self.try_out(Case { bytes, ..clean.clone() }, timeout)?;
            Ok((trial.fails_like(first) && self.try_out(clean, timeout)?.passes()).then_some(trial))
        })?;
        let mut failure = failure(&trial, first, is_least);
        let part = failure.part.or(self.test.part).unwrap_or(Part::One);
        failure.causes.push(Cause::file_form(&trial.case, part));
        Ok(Some(failure))
    }

    /// Whether the solver misses a part on every small case, even the simplest, and gets it right
    /// on some case of full size.
    fn assumes_full_size(&mut self, first: &Trial) -> Result<bool, E> {
        let Test { day, part: only, timeout, .. } = *self.test;
        // The parts that it gets wrong on the small cases of these runs.
        let lost = |trials: &[Rc<Trial>]| -> Vec<Part> {
            let small = trials.iter().filter(|it| it.case.is_small() && it.case.size.keys < 26);
            let right = |part| small.clone().filter(|it| it.is_right(part)).count();
            let asked = Part::ALL.into_iter().filter(|part| part.is_among(only));
            // One in many can be right by chance.
            asked.filter(|&part| right(part) <= small.clone().count() / 12).collect()
        };
        let (simplest, (family, scale)) = match day {
            Day::Fourteen => (self.maker.case(Family::Still, (6, 6)), (Family::Still, (100, 100))),
            Day::Eighteen => (self.maker.case(Family::Doorless, (9, 1)), (Family::Chain, (81, 26))),
        };
        let has_timed_out = first.is_timeout() && first.case.is_small();
        if !has_timed_out && !lost(&self.trials).is_empty() {
            let small = [simplest].into_iter().chain(plan::small(&mut self.maker).step_by(2));
            self.probe(small.take(8), |new| lost(new).is_empty())?;
        }
        let lost = lost(&self.trials);
        let is_slow_in_part_2 = has_timed_out && day == Day::Fourteen && lost == [Part::Two];
        // No assumption makes a route too short, and a search that breaks rules may never end on 26 keys.
        let too_short = self.matching(|it| {
            let steps = it.number(Part::One);
            day == Day::Eighteen && Some(0) < steps && steps < it.case.answer(Part::One)
        });
        if too_short.count() > 2 || lost.is_empty() || is_slow_in_part_2 {
            return Ok(false);
        }
        let real = plan::full(&mut self.maker, true).take(usize::from(day == Day::Fourteen));
        let mut official = self.maker.fork();
        official.shape = Shape::Official;
        for case in real.chain([official.case(family, scale)]) {
            let trial = self.try_out(case, timeout)?;
            if lost.iter().any(|&part| trial.is_right(part)) {
                return Ok(true);
            } else if trial.is_timeout() {
                break;
            }
        }
        Ok(false)
    }

    /// From the `first` run that failed to the smallest one like it, with its stage and causes.
    fn explain(&mut self, first: &Rc<Trial>) -> Result<Failure, E> {
        let Some((Kind::Wrong, Some(part))) = first.failure() else {
            return self.shrink_mishap(first);
        };
        self.probe_stages()?;
        // A fault of part 1 is likely to be that of part 2 as well.
        let part = if self.any(|it| it.is_wrong(Part::One)) { Part::One } else { part };
        let mut mistakes = confirmed(self, part)?;
        // A case that is small from the start beats one that is cut down.
        let has_small = self.any(|it| it.is_wrong(part) && it.case.is_small());
        if let Some(&mistake) = mistakes.first().filter(|_| !has_small && !self.needs_full_size) {
            let small = plan::small(&mut self.maker).filter(|it| it.size.side() > 8);
            self.probe(telling(small, part, mistake, &[]), |_| true)?;
        }
        let smallest = self.smallest(|it| it.is_wrong(part)).unwrap_or_else(|| Rc::clone(first));
        let is_cycle = || matches!(stage(&self.trials, part, &smallest), Some((Stage::Cycle, _)));
        if mistakes.is_empty() && is_cycle() {
            mistakes.push(Mistake::OtherSpin);
        }
        let causes = |trial: &Trial| match trial.number(part).filter(|_| !mistakes.is_empty()) {
            Some(number) => trial.case.fitting(part, number, &mistakes, &brief_resources()),
            None => Vec::new(),
        };
        let shows =
            |it: &Trial| it.is_wrong(part) && (mistakes.is_empty() || !causes(it).is_empty());
        let most = 2 * smallest.case.size.side();
        let start = self.smallest(|it| it.case.size.side() <= most && shows(it));
        let (shrunk, is_least) = self.shrink(&start.unwrap_or(smallest), &mistakes, shows)?;

        // Where the wrong number is printed, no step of the solving need be at fault.
        let is_misprinted = mistakes.contains(&Mistake::OtherPart)
            && (self.test.day, part) != (Day::Eighteen, Part::Two);
        let (stage, counts) = stage(&self.trials, part, &shrunk).filter(|_| !is_misprinted).unzip();
        let direction = direction(&self.trials, part).map(String::from);
        let evidence = counts.into_iter().chain(direction).collect();
        let causes = causes(&shrunk);
        Ok(Failure { stage, evidence, causes, ..failure(&shrunk, first, is_least) })
    }

    /// The failure of a solver that crashes, hangs or is unclear.
    fn shrink_mishap(&mut self, first: &Rc<Trial>) -> Result<Failure, E> {
        let is_crash = matches!(first.reply.ending, Ending::Crashed(_));
        if !first.case.is_small() && is_crash && !self.needs_full_size {
            let small = plan::small(&mut self.maker).take(60);
            self.probe(small, |new| new.iter().any(|it| it.fails_like(first)))?;
        }
        let start = self.smallest(|it| it.fails_like(first)).unwrap_or_else(|| Rc::clone(first));
        let has_passed = self.any(|it| it.passes() || is_crash && it.is_right(Part::One));
        if !has_passed || !(is_crash || first.is_timeout() && start.case.is_small()) {
            return Ok(failure(&start, first, true));
        }
        let (shrunk, is_least) = self.shrink(&start, &[], |_| true)?;
        // The cuts had a short time-out, so the last is checked with the whole.
        let is_sure =
            is_crash || self.try_out(shrunk.case.clone(), self.test.timeout)?.is_timeout();
        Ok(failure(if is_sure { &shrunk } else { &start }, first, is_least))
    }

    /// Shrinks `start` for as long as it fails alike and `shows` the fault. No case is run on which
    /// none of the `mistakes`, if there are any, can be wrong.
    fn shrink(
        &mut self,
        start: &Rc<Trial>,
        mistakes: &[Mistake],
        shows: impl Fn(&Trial) -> bool,
    ) -> Result<(Rc<Trial>, bool), E> {
        let patience = self.patience(&start.case);
        let part = start.failure().and_then(|it| it.1).unwrap_or(Part::One);
        shrink(Rc::clone(start), |case| {
            let is_wrong = |answer: &u64| Some(*answer) != case.answer(part);
            let can_show = mistakes.is_empty()
                || mistakes.iter().any(|&it| case.predictions(part, it).iter().any(is_wrong));
            let keeps_size =
                (case.size.width, case.size.keys) == (start.case.size.width, start.case.size.keys);
            if !can_show || self.needs_full_size && !keeps_size {
                return Ok(None);
            }
            let trial = self.try_out(case, patience)?;
            Ok((trial.fails_like(start) && shows(&trial)).then_some(trial))
        })
    }
}

/// The failure that `trial` shows, with nothing known of its fault.
fn failure(trial: &Trial, first: &Trial, is_least: bool) -> Failure {
    let (kind, part) = trial.failure().unwrap_or((Kind::Wrong, None));
    let has_answer = matches!(kind, Kind::Wrong | Kind::Unclear);
    Failure {
        kind,
        case: trial.case.clone(),
        part,
        got: part.filter(|_| has_answer).map_or(Answer::Missing, |part| trial.answer(part)),
        ending: trial.reply.ending.clone(),
        stage: None,
        evidence: Vec::new(),
        causes: Vec::new(),
        file: first.case.name.clone(),
        may_shrink_more: !is_least,
    }
}
