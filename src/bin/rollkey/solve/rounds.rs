//! From inputs to their records: side by side, or in rounds that are timed.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::answers::Input;
use super::plan::Plan;
use super::record::Record;
use crate::io::fault::Fault;
use crate::io::progress;
use crate::io::timing::Samples;

/// How often to go round the inputs.
#[derive(Clone, Copy)]
pub enum Rounds {
    /// Once, with the inputs side by side.
    Parallel,
    Count(NonZeroU64),
    Lasting(Duration),
}

impl Rounds {
    /// Hands over each input's records as soon as it and those before it are done. A text is held
    /// only from its first solve to its last.
    pub fn solve<'a>(
        self,
        plan: &'a mut Plan,
        inputs: &'a [Input],
        mut take: impl FnMut(Vec<Record<'a>>) + Send,
    ) {
        let is_side_by_side = matches!(self, Self::Parallel) && inputs.len() > 1;
        let threads = if is_side_by_side { plan.threads() } else { 1 };
        // Side by side, the threads are all busy already.
        plan.resources.parallel &= threads == 1;
        let plan = &*plan;
        if threads > 1 {
            return map_in_order(inputs, threads, |input| Job::start(plan, input).records(), take);
        }
        let start = Instant::now();
        let is_last = |round: u64| match self {
            Self::Parallel => true,
            Self::Count(count) => round >= count.get(),
            Self::Lasting(time) => start.elapsed() >= time,
        };
        let mut jobs: Box<dyn Iterator<Item = Job<'a>>> =
            Box::new(inputs.iter().map(|input| Job::start(plan, input)));
        for round in 1..=u64::MAX {
            let mut waiting = Vec::new();
            for job in jobs {
                waiting.push(job);
                if is_last(round) {
                    waiting.drain(..).map(Job::records).for_each(&mut take);
                }
            }
            if !waiting.iter().any(Job::can_repeat) {
                return waiting.into_iter().map(Job::records).for_each(take);
            }
            jobs = Box::new(waiting.into_iter().map(Job::repeat));
        }
    }
}

/// One input, from its reading to its last solve.
struct Job<'a> {
    plan: &'a Plan,
    text: String,
    /// For each solver, its latest solve and the times of all.
    solves: Vec<(Record<'a>, Samples)>,
}

impl<'a> Job<'a> {
    /// Reads `input`, and solves it once with each solver.
    fn start(plan: &'a Plan, input: &'a Input) -> Self {
        let text = input.source.read().map_err(|error| Fault::new(format!("{error:#}")));
        let solves = plan.solvers_of(input.day).map(|solver| {
            let mut samples = Samples::default();
            let result = text.as_ref().map_err(Fault::clone).and_then(|text| {
                let (result, time) = plan.watched_solve(solver, text, &input.name);
                samples.add(time);
                result.map_err(|error| Fault::in_text(&error, text))
            });
            (Record { input, solver, result, timing: None, trace_cycle: None, map: None }, samples)
        });
        Self { plan, solves: solves.collect(), text: text.unwrap_or_default() }
    }

    fn can_repeat(&self) -> bool {
        self.solves.iter().any(|(record, _)| record.is_finished())
    }

    /// Solves it again with each solver that has finished so far.
    fn repeat(mut self) -> Self {
        for (record, samples) in self.solves.iter_mut().filter(|(it, _)| it.is_finished()) {
            // Watching takes a thread, which would disturb the times of quick solves.
            let (result, time) = if samples.first > progress::DELAY / 2 {
                self.plan.watched_solve(record.solver, &self.text, &record.input.name)
            } else {
                self.plan.timed_solve(record.solver, &self.text)
            };
            samples.add(time);
            record.result = result.map_err(|error| Fault::in_text(&error, &self.text));
        }
        self
    }

    fn records(self) -> Vec<Record<'a>> {
        let complete = |(record, samples): (Record<'a>, Samples)| Record {
            timing: record.is_finished().then(|| samples.summary()),
            trace_cycle: record.find_trace_cycle(&self.text, self.plan),
            map: self.plan.wants_map.then(|| record.find_map(&self.text)).flatten(),
            ..record
        };
        self.solves.into_iter().map(complete).collect()
    }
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
        for _ in 1..threads.min(items.len()) {
            // A thread that cannot be started leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}
