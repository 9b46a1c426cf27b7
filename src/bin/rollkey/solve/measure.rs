//! From inputs to their records: side by side, or in rounds of repeats.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use rollkey::day18::{Map, Unfit};
use rollkey::either::{Options, Outline};
use rollkey::{Error, Part, day14};

use super::answers::Input;
use super::plan::{Plan, Series};
use super::record::{Record, whole_spins};
use crate::io::fault::Fault;
use crate::io::progress;
use crate::io::timing::Rounds;

/// The records of one input, one for each solver.
pub type Records<'a> = Vec<Record<'a>>;

/// Solves each input once, on all threads, and hands over its records as soon as it and those
/// before it are done.
pub fn side_by_side<'a>(
    mut plan: Plan,
    inputs: &'a [Input],
    mut take: impl FnMut(Vec<Records<'a>>) + Send,
) {
    let threads = plan.threads().min(inputs.len());
    // With an input on each thread, none is left to help a solve.
    plan.resources.parallel &= threads <= 1;
    let solve = |input| Job::start(&plan, input).finish(&plan);
    map_in_order(inputs, threads, solve, |records| take(vec![records]));
}

/// Goes round the inputs, one solve at a time, and hands over their records at the end. Once it is
/// clear that the first round is the only one, it hands them over as they come.
pub fn in_rounds<'a>(
    plan: &Plan,
    inputs: &'a [Input],
    rounds: Rounds,
    mut take: impl FnMut(Vec<Records<'a>>),
) {
    let finish = |job: Job<'a>| job.finish(plan);
    let mut jobs = Vec::new();
    for input in inputs {
        jobs.push(Job::start(plan, input));
        if rounds.is_over_after(1) {
            take(jobs.drain(..).map(finish).collect());
        }
    }
    rounds.repeat(|| jobs.iter_mut().fold(false, |any, job| any | job.repeat(plan)));
    take(jobs.into_iter().map(finish).collect());
}

/// One input, from its reading to its last solve.
struct Job<'a> {
    input: &'a Input,
    text: Result<String, Fault>,
    /// One for each solver, if there is a text.
    series: Vec<Series>,
}

impl<'a> Job<'a> {
    /// Reads `input`, and solves it once with each solver.
    fn start(plan: &Plan, input: &'a Input) -> Self {
        let text = input.source.read().map_err(|error| Fault::new(format!("{error:#}")));
        let mut series = Vec::new();
        if let Ok(text) = &text {
            let solvers = plan.solvers_of(input.day);
            let start = |solver| Series::new(solver, plan.watched_solve(solver, text, &input.name));
            series.extend(solvers.map(start));
        }
        Self { input, text, series }
    }

    /// Solves it again with each solver that has always finished, and says whether any has.
    fn repeat(&mut self, plan: &Plan) -> bool {
        let Ok(text) = &self.text else { return false };
        let mut any = false;
        for series in &mut self.series {
            // Watching takes a thread, which would disturb the times of quick solves.
            any |= if series.samples.first > progress::DELAY / 2 {
                series.repeat(|solver| plan.watched_solve(solver, text, &self.input.name))
            } else {
                series.repeat(|solver| plan.timed_solve(solver, text))
            };
        }
        any
    }

    /// Adds what the output needs beside the solutions. None of that is timed.
    fn finish(self, plan: &Plan) -> Records<'a> {
        let Self { input, text, series } = self;
        let text = match text {
            Ok(text) => text,
            Err(fault) => {
                let unread =
                    |solver: &Options| Record::new(input, solver.clone(), Err(fault.clone()));
                return plan.solvers_of(input.day).map(unread).collect();
            }
        };
        let record = |series: Series| {
            let timing = series.is_finished().then(|| series.samples.summary());
            let is_grid = !matches!(series.result, Err(Error::Input { .. }));
            let result = series.result.map_err(|error| Fault::in_text(&error, &text));
            let mut record = Record::new(input, series.solver, result);
            record.timing = timing;
            if is_grid {
                record.outline = Outline::of(&text, input.day).ok();
                record.trace_cycle = trace_cycle(&record, &text, plan);
                record.map = plan.wants_map.then(|| last_map(&record.solver, &text)).flatten();
            }
            record
        };
        series.into_iter().map(record).collect()
    }
}

/// The cycle that the trace in `record` runs into. A trace that reaches the last spin needs none,
/// and its cycle may be far away, which is why the timed solve is not asked for it.
fn trace_cycle(record: &Record<'_>, text: &str, plan: &Plan) -> Option<day14::Cycle> {
    let (options, solution) = record.dish()?;
    solution.trace.as_ref().filter(|loads| (loads.len() as u64) < whole_spins(options))?;
    let resources = plan.running.limits.start(plan.resources.clone());
    let options = day14::Options::default().with_part(Part::One).with_cycle(true);
    day14::solve(text, &options.with_resources(resources)).ok()?.cycle
}

/// The map of the last part that `solver` was asked for and that applies.
fn last_map(solver: &Options, text: &str) -> Option<(Part, Map)> {
    let Options::Day18(options) = solver else { return None };
    let map: Map = text.parse().ok()?;
    Some(match map.split() {
        Ok(split) if options.part != Some(Part::One) => (Part::Two, split),
        Err(Unfit::SeveralRobots) => (Part::Two, map),
        _ => (Part::One, map),
    })
}

/// Gives `take` the result of `work` on each of `items`, in order and as early as that allows.
/// rayon would start in the middle of the list, and keep its results until the end.
fn map_in_order<'a, T: Sync, R: Send>(
    items: &'a [T],
    threads: usize,
    work: impl Fn(&'a T) -> R + Sync,
    take: impl FnMut(R) + Send,
) {
    let started = AtomicUsize::new(0);
    let outlet = Mutex::new((BTreeMap::new(), 0, take));
    let worker = || {
        loop {
            let index = started.fetch_add(1, Ordering::Relaxed);
            let Some(result) = items.get(index).map(&work) else { return };
            let (early, taken, take) = &mut *outlet.lock().unwrap_or_else(PoisonError::into_inner);
            early.insert(index, result);
            while let Some(result) = early.remove(taken) {
                take(result);
                *taken += 1;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that cannot be started leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}
