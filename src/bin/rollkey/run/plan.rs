//! Solves inputs and times the solves.

use std::hint::black_box;
use std::num::{NonZeroU64, NonZeroUsize};
use std::thread;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rollkey::{Day, Error, Resources, Vectors, day14, day18};

use super::fault::Fault;
use super::progress;
use super::record::{Record, Solution};
use super::timing::Samples;
use crate::input::Input;
use crate::options::{Level, Limits, Solvers};

/// What to work out for an input of either day.
#[derive(Clone, Default)]
pub struct Plan {
    pub day14: day14::Options,
    pub day18: day18::Options,
    /// These stand in for the options' own.
    pub resources: Resources,
}

/// How often to go round the inputs.
#[derive(Clone, Copy)]
pub enum Rounds {
    /// Once, with the inputs side by side.
    Parallel,
    Count(NonZeroU64),
    Lasting(Duration),
}

/// An input that was solved once, and can be again.
struct Solved {
    text: String,
    solution: Solution,
    samples: Samples,
}

impl Plan {
    /// The default solvers within these limits. It also sizes the pool of threads.
    pub fn within(limits: &Limits) -> anyhow::Result<Self> {
        let mut resources = Resources::default();
        resources.max_memory = limits.max_memory.saturating_mul(1 << 20);
        resources.vectors = match limits.simd {
            Level::Baseline => Vectors::Baseline,
            Level::Avx2 => Vectors::Avx2,
            Level::Best => Vectors::Best,
        };
        match limits.threads {
            Some(NonZeroUsize::MIN) => resources.parallel = false,
            Some(most) => {
                let threads = thread::available_parallelism().map_or(most, |cores| cores.min(most));
                rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global()?;
            }
            None => {}
        }
        Ok(Self { resources, ..Self::default() })
    }

    pub fn choosing(mut self, solvers: &Solvers) -> Self {
        for name in &solvers.names {
            self.day14.solver = name.parse().unwrap_or(self.day14.solver);
            self.day18.solver = name.parse().unwrap_or(self.day18.solver);
        }
        self
    }

    /// One record for each input, in their order.
    pub fn run(&self, inputs: &[Input], rounds: Rounds) -> Vec<Record> {
        if matches!(rounds, Rounds::Parallel) && self.resources.parallel && inputs.len() > 1 {
            // A solve that shared its work could be handed another input while it is being timed.
            let mut plan = self.clone();
            plan.resources.parallel = false;
            let record = |input| plan.record(input, plan.first_solve(input));
            return inputs.par_iter().with_max_len(1).map(record).collect();
        }

        let start = Instant::now();
        let mut results: Vec<_> = inputs.iter().map(|input| self.first_solve(input)).collect();
        let goes_on = |&round: &u64| match rounds {
            Rounds::Parallel => false,
            Rounds::Count(count) => round < count.get(),
            Rounds::Lasting(time) => start.elapsed() < time,
        };
        if results.iter().any(Result::is_ok) {
            for _ in (1..u64::MAX).take_while(goes_on) {
                for (input, solved) in inputs.iter().zip(&mut results) {
                    if let Ok(solved) = solved {
                        self.solve_again(input, solved);
                    }
                }
            }
        }
        inputs.iter().zip(results).map(|(input, result)| self.record(input, result)).collect()
    }

    fn first_solve(&self, input: &Input) -> Result<Solved, Fault> {
        let text = input.source.read().map_err(|error| Fault::new(format!("{error:#}")))?;
        match self.watched_solve(input, &text) {
            (Ok(solution), time) => Ok(Solved { text, solution, samples: Samples::new(time) }),
            (Err(error), _) => Err(Fault::in_text(&error, &text)),
        }
    }

    fn solve_again(&self, input: &Input, solved: &mut Solved) {
        // Watching takes a thread, which would disturb the times of quick solves.
        let (_, time) = if solved.samples.first > progress::DELAY / 2 {
            self.watched_solve(input, &solved.text)
        } else {
            self.timed_solve(input.day, &solved.text, self.resources.clone())
        };
        solved.samples.add(time);
    }

    fn watched_solve(&self, input: &Input, text: &str) -> (Result<Solution, Error>, Duration) {
        progress::watch(&input.name, self.resources.clone(), |resources| {
            self.timed_solve(input.day, text, resources)
        })
    }

    fn timed_solve(
        &self,
        day: Day,
        text: &str,
        resources: Resources,
    ) -> (Result<Solution, Error>, Duration) {
        match day {
            Day::Fourteen => {
                let mut options = self.day14.clone();
                options.resources = resources;
                timed(|| day14::solve(black_box(text), &options).map(Solution::Dish))
            }
            Day::Eighteen => {
                let mut options = self.day18.clone();
                options.resources = resources;
                timed(|| day18::solve(black_box(text), &options).map(Solution::Vault))
            }
        }
    }

    fn record(&self, input: &Input, result: Result<Solved, Fault>) -> Record {
        let solver = match input.day {
            Day::Fourteen => self.day14.solver.name(),
            Day::Eighteen => self.day18.solver.name(),
        };
        let result = result.map(|solved| (solved.solution, solved.samples.summary()));
        let (day, wants_routes) = (input.day, self.day18.route && result.is_ok());
        Record { input: input.name.clone(), day, solver, result, expected: None, wants_routes }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed())
}
