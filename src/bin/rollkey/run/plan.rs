//! What to work out, and one timed solve of it.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::{Duration, Instant};
use std::{env, thread};

use rollkey::{Day, Error, Resources, Vectors, day14, day18};

use super::record::Solution;
use crate::console::note;
use crate::options::{Level, Limits, SolverLists, Solvers};

/// What to work out for an input of either day.
#[derive(Clone, Default)]
pub struct Plan {
    pub day14: day14::Options,
    pub day18: day18::Options,
    /// Where there are any, each of these in turn stands in for the options' solver.
    pub day14_solvers: Vec<day14::Solver>,
    pub day18_solvers: Vec<day18::Solver>,
    /// These stand in for the options' own.
    pub resources: Resources,
    pub wants_map: bool,
    time_limit: Option<Duration>,
    most_threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy)]
pub enum Solver {
    Dish(day14::Solver),
    Vault(day18::Solver),
}

impl Solver {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dish(solver) => solver.name(),
            Self::Vault(solver) => solver.name(),
        }
    }
}

impl Plan {
    /// The default solvers within these limits. It also sizes the pool of threads.
    pub fn within(limits: &Limits) -> Self {
        let resources = Resources::default()
            .with_max_memory(limits.max_memory.saturating_mul(1 << 20))
            .with_vectors(vectors(limits.simd))
            .with_parallel(limits.threads.is_none_or(has_pool_of));
        let &Limits { time_limit, threads: most_threads, .. } = limits;
        Self { resources, time_limit, most_threads, ..Self::default() }
    }

    pub fn choosing(mut self, solvers: &Solvers) -> Self {
        for name in &solvers.names {
            self.day14.solver = name.parse().unwrap_or(self.day14.solver);
            self.day18.solver = name.parse().unwrap_or(self.day18.solver);
        }
        self
    }

    /// For each day, the last list that names a solver of it counts.
    pub fn comparing(self, solvers: &SolverLists) -> Self {
        Self { day14_solvers: last_named(solvers), day18_solvers: last_named(solvers), ..self }
    }

    pub(super) fn solvers(&self, day: Day) -> Vec<Solver> {
        match (day, &self.day14_solvers[..], &self.day18_solvers[..]) {
            (Day::Fourteen, [], _) => vec![Solver::Dish(self.day14.solver)],
            (Day::Eighteen, _, []) => vec![Solver::Vault(self.day18.solver)],
            (Day::Fourteen, solvers, _) => solvers.iter().copied().map(Solver::Dish).collect(),
            (Day::Eighteen, _, solvers) => solvers.iter().copied().map(Solver::Vault).collect(),
        }
    }

    /// How many inputs may be solved side by side.
    pub(super) fn threads(&self) -> usize {
        let most = self.most_threads.map_or(usize::MAX, NonZeroUsize::get);
        if self.resources.parallel { cores().min(most) } else { 1 }
    }

    /// `resources` with the time limit running from now.
    pub fn starting(&self, mut resources: Resources) -> Resources {
        resources.deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        resources
    }

    pub(super) fn timed_solve(
        &self,
        solver: Solver,
        text: &str,
        resources: Resources,
    ) -> (Result<Solution, Error>, Duration) {
        let resources = self.starting(resources);
        match solver {
            Solver::Dish(solver) => {
                let options = self.day14.clone().with_solver(solver).with_resources(resources);
                timed(|| day14::solve(black_box(text), &options).map(Solution::Dish))
            }
            Solver::Vault(solver) => {
                let options = self.day18.clone().with_solver(solver).with_resources(resources);
                timed(|| day18::solve(black_box(text), &options).map(Solution::Vault))
            }
        }
    }
}

fn last_named<T: FromStr>(solvers: &SolverLists) -> Vec<T> {
    let own = |names: &[String]| names.iter().filter_map(|name| name.parse().ok()).collect();
    let mut lists = solvers.lists.iter().map(|list| own(&list.0));
    lists.rfind(|list: &Vec<T>| !list.is_empty()).unwrap_or_default()
}

fn vectors(level: Level) -> Vectors {
    let (vectors, is_build_wider) = match level {
        Level::Baseline => (Vectors::Baseline, cfg!(target_feature = "sse4.2")),
        Level::Avx2 => (Vectors::Avx2, cfg!(target_feature = "avx512f")),
        Level::Best => (Vectors::Best, false),
    };
    if is_build_wider {
        note("--simd cannot do that here: target-cpu gave this whole build wider vectors");
    }
    vectors
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Whether a solve can have more than one thread and at most `most`.
fn has_pool_of(most: NonZeroUsize) -> bool {
    // rayon's own choice costs nothing until a large input needs it.
    let fits = || most.get() >= cores() && env::var_os("RAYON_NUM_THREADS").is_none();
    let build =
        || rayon::ThreadPoolBuilder::new().num_threads(cores().min(most.get())).build_global();
    most.get() > 1 && (fits() || build().is_ok())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed())
}
