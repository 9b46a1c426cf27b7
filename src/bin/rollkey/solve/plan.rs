//! Which solvers run within which limits, and one timed solve.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};
use std::{env, thread};

use rollkey::either::{self, Options, Solution};
use rollkey::{Day, Error, Resources, Vectors};

use super::arguments::{Level, Running};
use crate::io::console::note;
use crate::io::progress;

type Timed = (Result<Solution, Error>, Duration);

/// What to work out for an input of either day.
pub struct Plan {
    /// The options of each solver that runs, for both days. Their own resources are not used.
    pub solvers: Vec<Options>,
    pub resources: Resources,
    pub running: Running,
    pub wants_map: bool,
}

impl Plan {
    /// It also sizes the pool of threads.
    pub fn new(running: Running, solvers: Vec<Options>) -> Self {
        let resources = Resources::default()
            .with_vectors(vectors(running.simd))
            .with_parallel(running.threads.is_none_or(has_pool_of));
        Self { solvers, resources, running, wants_map: false }
    }

    pub fn solvers_of(&self, day: Day) -> impl Iterator<Item = &Options> {
        self.solvers.iter().filter(move |options| options.day() == day)
    }

    /// Whether a plan for both days has several solvers for one of them.
    pub const fn compares_solvers(&self) -> bool {
        self.solvers.len() > 2
    }

    /// How many inputs may be solved side by side.
    pub(super) fn threads(&self) -> usize {
        let most = self.running.threads.map_or(usize::MAX, NonZeroUsize::get);
        if self.resources.parallel { cores().min(most) } else { 1 }
    }

    /// One solve within the limits, and its time from the text to the answers.
    pub fn timed_solve(&self, solver: &Options, text: &str) -> Timed {
        self.solve_with(solver, text, self.resources.clone())
    }

    /// The same, with a line of progress that has the input's `name`.
    pub fn watched_solve(&self, solver: &Options, text: &str, name: &str) -> Timed {
        progress::watch(name, self.resources.clone(), |it| self.solve_with(solver, text, it))
    }

    fn solve_with(&self, solver: &Options, text: &str, resources: Resources) -> Timed {
        let options = solver.clone().with_resources(self.running.limits.start(resources));
        let start = Instant::now();
        let result = black_box(either::solve(black_box(text), &options));
        (result, start.elapsed())
    }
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
