//! The runs of a test up to its verdict.

use std::sync::Arc;

use super::case::Case;
use super::output::Output;
use super::plan::Plan;
use super::report::Report;
use super::test::Test;
use super::trial::{Reply, Trial};
use crate::puzzle::Part;

/// How many cases from the start of the core show whether a solver needs the official size.
pub const OPENING: usize = 6;

type Solver<'a, E> = &'a mut dyn FnMut(&Case) -> Result<(Reply, Output), E>;

/// A test that is under way.
pub struct Tester<'a, E> {
    pub plan: Plan<'a>,
    solver: Solver<'a, E>,
    /// Every run so far, one for each input.
    pub trials: Vec<Arc<Trial>>,
}

impl<'a, E> Tester<'a, E> {
    pub fn new(test: &'a Test, solver: Solver<'a, E>) -> Self {
        Self { plan: Plan { test, is_padded: false }, solver, trials: Vec::new() }
    }

    pub fn report(mut self) -> Result<Report, E> {
        let (mut report, mut failed) = self.follow_plan()?;
        if failed.is_some() && self.needs_padding()? {
            self.plan.is_padded = true;
            self.trials.retain(|trial| trial.case.is_full_size());
            (report, failed) = self.follow_plan()?;
            let note = "It needs the official size, so the small cases were padded to that size.";
            report.notes.push(note.into());
        }
        if let Some(first) = failed {
            report.failure = Some(self.explain(&first, &mut report.notes)?);
        } else if let Some(complaint) = self.trials.iter().find_map(|trial| trial.complaint()) {
            report.notes.push(format!("It {complaint} after it had given the right answers."));
        }
        Ok(Report { trials: self.trials, ..report })
    }

    /// A run that is not kept.
    pub fn try_out(&mut self, case: Case) -> Result<Trial, E> {
        let (reply, output) = (self.solver)(&case)?;
        Ok(Trial { expected: case.answers(self.plan.test.part), case, reply, output })
    }

    /// Runs the solver on `case`, unless that is done.
    pub fn run(&mut self, case: Case) -> Result<Arc<Trial>, E> {
        if let Some(trial) = self.trials.iter().find(|trial| trial.case.bytes == case.bytes) {
            return Ok(Arc::clone(trial));
        }
        let trial = Arc::new(self.try_out(case)?);
        self.trials.push(Arc::clone(&trial));
        Ok(trial)
    }

    /// Runs the caller's inputs and the plan. It gives the counts, and the first run that fails.
    ///
    /// A time-out fails the test in the core. Elsewhere it only limits what was tested, unless the
    /// caller's inputs are all that there is to test.
    fn follow_plan(&mut self) -> Result<(Report, Option<Arc<Trial>>), E> {
        let plan = self.plan;
        let test = plan.test;
        let core = plan.core();
        let mut report = Report::default();
        if let Some(count) = test.cases.filter(|count| (1..core.len()).contains(count)) {
            report.notes.push(format!("Only {count} of the core's {} were asked for.", core.len()));
        }
        let inputs = test.inputs.iter().map(|input| (plan.input(input), test.cases == Some(0)));
        let rounds = if test.cases.is_some() { u64::MAX } else { 1 };
        let later = (0..rounds).flat_map(|round| plan.after_core(round)).map(|case| (case, false));
        let planned = core.into_iter().map(|case| (case, true)).chain(later);
        let cases = inputs.chain(planned.take(test.cases.unwrap_or(usize::MAX)));
        for (index, (case, must_end)) in cases.enumerate() {
            let trial = self.run(case)?;
            let case = &trial.case;
            if trial.is_timeout() && !must_end {
                let name = case.name.clone().unwrap_or(format!("a case of {}", case.size));
                report.notes.push(format!(
                    "It did not end in time on {name}. Slow is not wrong: to test more, raise the \
                     time-out."
                ));
                if index < test.inputs.len() {
                    continue;
                }
                break;
            }
            report.cases += 1;
            report.full_size += usize::from(case.is_full_size());
            report.largest = report.largest.max(Some(case.size));
            if !trial.passes() {
                return Ok((report, Some(trial)));
            }
        }
        Ok((report, None))
    }

    /// Whether the solver does far better on the opening cases once they are padded: some part that
    /// it never gets right is then right on most, or it stops crashing on all.
    fn needs_padding(&mut self) -> Result<bool, E> {
        let small = self.opening(self.plan)?;
        let is_lost =
            |&part: &Part| small.iter().all(|trial| trial.misses(part) || trial.is_timeout());
        let lost: Vec<Part> = Part::ALL.into_iter().filter(is_lost).collect();
        if lost.is_empty() {
            return Ok(false);
        }
        let runs = self.trials.len();
        let padded = self.opening(Plan { is_padded: true, ..self.plan })?;
        let on_most = |holds: &dyn Fn(&Trial) -> bool| {
            2 * padded.iter().filter(|trial| holds(trial)).count() > OPENING
        };
        let is_needed = lost.iter().any(|&part| on_most(&|trial| trial.is_right(part)))
            || small.iter().all(|trial| trial.complaint().is_some())
                && on_most(&|trial| trial.complaint().is_none());
        if !is_needed {
            self.trials.truncate(runs);
        }
        Ok(is_needed)
    }

    /// The runs on the opening cases, up to the first time-out.
    fn opening(&mut self, plan: Plan<'_>) -> Result<Vec<Arc<Trial>>, E> {
        let mut trials: Vec<Arc<Trial>> = Vec::new();
        for case in plan.core().into_iter().take(OPENING) {
            if !trials.last().is_some_and(|trial| trial.is_timeout()) {
                trials.push(self.run(case)?);
            }
        }
        Ok(trials)
    }
}
