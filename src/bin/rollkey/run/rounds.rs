//! The order in which inputs are solved.

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use super::in_order::map_in_order;
use super::job::Job;
use super::plan::Plan;
use super::record::Record;
use crate::input::Input;

/// How often to go round the inputs.
#[derive(Clone, Copy)]
pub enum Rounds {
    /// Once, with the inputs side by side.
    Parallel,
    Count(NonZeroU64),
    Lasting(Duration),
}

impl Plan {
    /// One record for each input and solver, in their order.
    pub fn run(&self, inputs: &[Input], rounds: Rounds) -> Vec<Record> {
        let mut all = Vec::new();
        self.stream(inputs, rounds, |records| all.extend(records));
        all
    }

    /// Hands over each input's records as soon as it and those before it are done. A text is held
    /// only from its first solve to its last.
    pub fn stream(&self, inputs: &[Input], rounds: Rounds, take: impl FnMut(Vec<Record>) + Send) {
        let is_side_by_side = matches!(rounds, Rounds::Parallel) && inputs.len() > 1;
        let threads = if is_side_by_side { self.threads() } else { 1 };
        if threads > 1 {
            // The threads are all busy already.
            let mut plan = self.clone();
            plan.resources.parallel = false;
            map_in_order(inputs, threads, |input| Job::start(&plan, input).records(), take);
        } else {
            self.go_round(inputs, rounds, take);
        }
    }

    fn go_round(&self, inputs: &[Input], rounds: Rounds, mut take: impl FnMut(Vec<Record>)) {
        let start = Instant::now();
        let is_last = |round: u64| match rounds {
            Rounds::Parallel => true,
            Rounds::Count(count) => round >= count.get(),
            Rounds::Lasting(time) => start.elapsed() >= time,
        };
        let mut jobs: Box<dyn Iterator<Item = Job<'_>>> =
            Box::new(inputs.iter().map(|input| Job::start(self, input)));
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
