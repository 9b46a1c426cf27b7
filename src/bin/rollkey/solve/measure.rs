//! From inputs to their records: side by side, or in rounds of repeats.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use rollkey::day18::{Map, Unfit};
use rollkey::either::{Options, Outline, Solution};
use rollkey::{Error, Part, day14};

use super::answers::Input;
use super::plan::{Plan, Series};
use super::record::{Record, whole_spins};
use crate::io::fault::Fault;
use crate::io::timing::{Rounds, Timing};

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
    rounds.repeat(|| {
        let mut has_solved = false;
        for Job { input, text, series, .. } in &mut jobs {
            for series in series {
                has_solved |= series.repeat(plan, text, &input.name);
            }
        }
        has_solved
    });
    take(jobs.into_iter().map(finish).collect());
}

/// One input, from its reading to its last solve.
struct Job<'a> {
    input: &'a Input,
    /// It is empty if it could not be read, which each solver refuses at once.
    text: String,
    read_fault: Option<Fault>,
    /// One for each solver.
    series: Vec<Series>,
}

impl<'a> Job<'a> {
    /// Reads `input`, and solves it once with each solver.
    fn start(plan: &Plan, input: &'a Input) -> Self {
        let read = input.source.read();
        let read_fault = read.as_ref().err().map(|error| Fault::new(format!("{error:#}")));
        let text = read.unwrap_or_default();
        let start = |solver| plan.start(solver, &text, Some(&input.name));
        Self { input, series: plan.solvers_of(input.day).map(start).collect(), text, read_fault }
    }

    /// Adds what the output needs beside the solutions. None of that is timed.
    fn finish(self, plan: &Plan) -> Records<'a> {
        let Self { input, text, read_fault, series } = self;
        let fault = |error| read_fault.clone().unwrap_or_else(|| Fault::in_text(&error, &text));
        let record = |series: Series| {
            let is_grid = !matches!(series.result, Err(Error::Input { .. }));
            Record {
                input,
                timing: series.is_finished().then(|| Timing::of(&series.times)),
                outline: is_grid.then(|| Outline::of(&text, input.day).ok()).flatten(),
                trace_cycle: trace_cycle(&series, &text, plan),
                map: (is_grid && plan.wants_map).then(|| last_map(&series.solver, &text)).flatten(),
                result: series.result.map_err(fault),
                solver: series.solver,
            }
        };
        series.into_iter().map(record).collect()
    }
}

/// The cycle that the trace of `series` runs into. A trace that reaches the last spin needs none,
/// and its cycle may be far away, which is why the timed solve is not asked for it.
fn trace_cycle(series: &Series, text: &str, plan: &Plan) -> Option<day14::Cycle> {
    let (Options::Day14(options), Ok(Solution::Day14(solution))) = (&series.solver, &series.result)
    else {
        return None;
    };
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
