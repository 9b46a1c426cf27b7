//! The inquiry into a run that failed: the simplest case that fails alike, its stage and its causes.

use std::sync::Arc;

use super::case::Case;
use super::causes::{Cause, fitting, named, usual_suspects};
use super::form::saved_alike;
use super::output::{HOW_TO_LABEL, rival_line};
use super::report::Failure;
use super::shrink::{shrink, simplified};
use super::stage::{FEW_KEYS, first_stage, stage};
use super::tester::Tester;
use super::trial::{Kind, Trial};
use crate::puzzle::Part;

/// After a failure, the rest of the core and this many random cases are run for evidence.
const RANDOM_EVIDENCE: usize = 36;
/// This many failing cases are tried without what makes their stage a later one.
const SIMPLIFIED: usize = 8;
/// A suspect must predict the solver on this many fresh cases, found in this many rounds at most.
const FRESH_CASES: usize = 6;
const FRESH_ROUNDS: u64 = 12;
/// How often the last case is run again, to see whether its answer changes.
const REPEATS: usize = 3;

impl<E> Tester<'_, E> {
    /// From the `first` run that failed to the simplest one like it. What else shows goes to `notes`.
    pub fn explain(&mut self, first: &Arc<Trial>, notes: &mut Vec<String>) -> Result<Failure, E> {
        if let Some(failure) = self.of_form(first)? {
            return Ok(failure);
        } else if first.is_timeout() {
            return Ok(Failure::of(first, first));
        }
        let plan = self.plan;
        // A faulty search may not end on many keys, so it gets those only if it needs them to fail.
        let cases = plan.core().into_iter().chain(plan.small(0).take(RANDOM_EVIDENCE));
        let (few, many): (Vec<_>, _) = cases.partition(|case| case.sketch.keys().len() <= FEW_KEYS);
        self.gather(few)?;
        if self.failing_like(first)[0].case.sketch.keys().len() > FEW_KEYS {
            self.gather(many)?;
        }
        // A fault of part 1 is likely to be that of part 2 as well.
        let wrong_early = self.trials.iter().find(|trial| trial.is_wrong(Part::One));
        let model = wrong_early.filter(|_| first.is_wrong(Part::Two)).unwrap_or(first).clone();
        let wrong_part = Part::ALL.into_iter().find(|&part| model.is_wrong(part));

        let mut suspects = Vec::new();
        if let Some(part) = wrong_part {
            if let Some((trial, line)) = rival_line(&self.trials, part) {
                let evidence = vec![format!("The right number is in '{line}'. {HOW_TO_LABEL}")];
                let failure = Failure::of(trial, first);
                return Ok(Failure { kind: Kind::Unclear, part: Some(part), evidence, ..failure });
            }
            self.simplify(&model)?;
            suspects = fitting(&self.trials, part, usual_suspects());
            for alike in suspects.chunk_by(|one, other| one.mistake == other.mistake) {
                let fresh = (1..=FRESH_ROUNDS).flat_map(|round| plan.small(round));
                self.gather(fresh.filter(|case| case.shows(part, &alike[..1])).take(FRESH_CASES))?;
            }
            suspects = fitting(&self.trials, part, suspects);
        }

        // A cut on which no suspect is wrong is not worth a run.
        let can_show = |case: &Case| {
            suspects.is_empty() || wrong_part.is_some_and(|part| case.shows(part, &suspects))
        };
        let start = self.failing_like(&model).swap_remove(0);
        let (shrunk, is_finished) =
            shrink(self, start, |case| Some(case).filter(can_show), |_, _| Ok(true))?;
        self.gather(simplified(&shrunk.case).and_then(|grid| plan.case(grid)))?;
        let shrunk = self.failing_like(&model).swap_remove(0);
        notes.extend(self.at_full_size(&shrunk)?);
        notes.extend(self.unsteadiness(&shrunk)?);

        let mut failure = Failure { may_shrink_more: !is_finished, ..Failure::of(&shrunk, first) };
        if let Some(part) = wrong_part {
            let mistakes = named(&self.trials, part, suspects);
            (failure.stage, failure.evidence) =
                stage(&self.trials, part, &shrunk, is_finished, &mistakes);
            failure.causes = Cause::all(&shrunk, part, mistakes, failure.stage);
        }
        Ok(failure)
    }

    /// Runs `cases` for what they tell, but none that is as large as one on which it timed out.
    fn gather(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<(), E> {
        for case in cases {
            let mut slow = self.trials.iter().filter(|trial| trial.is_timeout());
            if !slow.any(|trial| trial.case.size.is_within(case.size)) {
                self.run(case)?;
            }
        }
        Ok(())
    }

    /// The runs that fail like the `model`, which is one of them, simplest first.
    fn failing_like(&self, model: &Trial) -> Vec<Arc<Trial>> {
        let mut failing = self.trials.clone();
        failing.retain(|trial| trial.fails_like(model));
        failing.sort_by_cached_key(|trial| {
            let Case { sketch, size, .. } = &trial.case;
            let marks = sketch.find(|&cell| cell != b'.' && (cell != b'#' || size.keys == 0)).len();
            let open = sketch.find(|&cell| cell != b'#').len();
            (sketch.is_large(), first_stage(&trial.case), sketch.cells.len(), marks, open)
        });
        failing
    }

    /// Tries on several failing cases the cut that would prove an earlier stage.
    fn simplify(&mut self, model: &Trial) -> Result<(), E> {
        let plan = self.plan;
        let failing = self.failing_like(model);
        let cases = failing.iter().filter_map(|trial| plan.case(simplified(&trial.case)?));
        self.gather(cases.take(SIMPLIFIED))
    }

    /// Many faults do not show on a real input, so say how it does on one like that.
    fn at_full_size(&mut self, shrunk: &Trial) -> Result<Option<String>, E> {
        let case = self.plan.full_size().filter(|_| !shrunk.case.sketch.is_large());
        let Some(case) = case else { return Ok(None) };
        let trial = self.run(case)?;
        let deed = match trial.failure() {
            None => "is right",
            Some((Kind::Timeout, _)) => "does not end in time",
            Some(_) => "fails too",
        };
        Ok(Some(format!("On a random case of the official size, {}, it {deed}.", trial.case.size)))
    }

    fn unsteadiness(&mut self, shrunk: &Trial) -> Result<Option<String>, E> {
        for _ in 0..REPEATS {
            let again = self.try_out(shrunk.case.clone())?;
            let differs = |part| shrunk.is_wrong(part) && again.answer(part) != shrunk.answer(part);
            if !again.fails_like(shrunk) || Part::ALL.into_iter().any(differs) {
                let note = "Its answer on this input changes from run to run, as it can with the \
                            order of a hash set.";
                return Ok(Some(note.into()));
            }
        }
        Ok(None)
    }

    /// The failure of a solver that fails on a file as it is saved, and passes on it in a plainer form.
    fn of_form(&mut self, first: &Arc<Trial>) -> Result<Option<Failure>, E> {
        let Case { text, bytes, .. } = &first.case;
        let is_clean = text.as_bytes() == bytes;
        // Both forms are run twice, so that a program that fails by chance is not blamed for this.
        let needs_form = |tester: &mut Self, trial: &Trial| {
            let text = &trial.case.text;
            let bytes = if is_clean { text.trim_end() } else { text }.into();
            let plainer = Case { bytes, ..trial.case.clone() };
            Ok(tester.try_out(plainer.clone())?.passes()
                && tester.try_out(trial.case.clone())?.fails_like(trial)
                && tester.try_out(plainer)?.passes())
        };
        if is_clean && first.is_timeout() || !needs_form(self, first)? {
            return Ok(None);
        }
        let in_form = |case: Case| {
            let bytes = saved_alike(bytes, text, &case.text).filter(|_| !first.is_timeout())?;
            Some(Case { bytes, ..case })
        };
        let (shrunk, is_finished) = shrink(self, Arc::clone(first), in_form, needs_form)?;
        let mut failure = Failure { may_shrink_more: !is_finished, ..Failure::of(&shrunk, first) };
        let part = failure.part.or(self.plan.test.part).unwrap_or(Part::One);
        failure.causes.push(Cause::file_form(&shrunk.case, part));
        Ok(Some(failure))
    }
}
