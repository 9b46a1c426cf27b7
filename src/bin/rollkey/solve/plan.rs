//! Which solvers run within which limits, and their timed solves.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};
use std::{env, thread};

use rollkey::day18::Outcome;
use rollkey::either::{self, Options, Solution};
use rollkey::{Day, Error, Resources, Vectors};

use super::arguments::Running;
use crate::io::console::note;
use crate::io::progress;

/// Further solves still count for the least time, but not for the median.
const MOST_TIMES: usize = 1_000_000;

/// What to work out for an input of either day.
pub struct Plan {
    /// The options of each solver that runs, for both days. Their own resources are not used.
    pub solvers: Vec<Options>,
    pub resources: Resources,
    pub running: Running,
    pub wants_map: bool,
}

impl Plan {
    /// This also sizes rayon's pool of threads.
    pub fn new(running: Running, solvers: Vec<Options>) -> Self {
        let is_build_wider = match running.simd {
            Vectors::Baseline => cfg!(target_feature = "sse4.2"),
            Vectors::Avx2 => cfg!(target_feature = "avx512f"),
            _ => false,
        };
        if is_build_wider {
            note("--simd cannot do that here: target-cpu gave this whole build wider vectors");
        }
        let resources = Resources::default()
            .with_vectors(running.simd)
            .with_parallel(running.threads.is_none_or(has_pool_of));
        Self { solvers, resources, running, wants_map: false }
    }

    /// Has a search that a limit stops give its bounds and its best route, in place of an error.
    pub(super) fn ask_for_best_effort(&mut self) {
        for solver in &mut self.solvers {
            if let Options::Day18(options) = solver {
                options.best_effort = true;
            }
        }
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

    /// One solve within the limits, and its time from the text to the answers. With a `name`, it
    /// has a line of progress.
    fn timed_solve(
        &self,
        solver: &Options,
        text: &str,
        name: Option<&str>,
    ) -> (Result<Solution, Error>, Duration) {
        let solve = |resources| {
            let options = solver.clone().with_resources(self.running.limits.start(resources));
            let start = Instant::now();
            let result = black_box(either::solve(black_box(text), &options));
            (result, start.elapsed())
        };
        let resources = self.resources.clone();
        match name {
            Some(name) => progress::watch(name, resources, solve),
            None => solve(resources),
        }
    }

    /// Starts a series with its first solve. With a `name`, that has a line of progress.
    pub fn start(&self, solver: &Options, text: &str, name: Option<&str>) -> Series {
        let (result, time) = self.timed_solve(solver, text, name);
        Series { solver: solver.clone(), result, times: vec![time] }
    }
}

/// The solves of one text by one solver.
pub struct Series {
    pub solver: Options,
    /// What the latest solve gave.
    pub result: Result<Solution, Error>,
    pub times: Vec<Duration>,
}

impl Series {
    /// Solves `text` again unless the latest solve failed or was stopped, and says whether it did.
    pub fn repeat(&mut self, plan: &Plan, text: &str, name: &str) -> bool {
        if !self.is_finished() {
            return false;
        }
        // Watching takes a thread, which would disturb the times of quick solves.
        let name = (self.times[0] > progress::DELAY / 2).then_some(name);
        let (result, time) = plan.timed_solve(&self.solver, text, name);
        self.result = result;
        match self.times.get_mut(MOST_TIMES) {
            Some(least_of_rest) => *least_of_rest = time.min(*least_of_rest),
            None => self.times.push(time),
        }
        true
    }

    pub(super) fn is_finished(&self) -> bool {
        let Ok(Solution::Day18(solution)) = &self.result else { return self.result.is_ok() };
        let is_stopped = |outcome: &_| matches!(outcome, Some(Outcome::Stopped { .. }));
        !is_stopped(&solution.part1) && !is_stopped(&solution.part2)
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Limits rayon's pool to `most` threads, and says whether a solve may use it.
fn has_pool_of(most: NonZeroUsize) -> bool {
    // rayon starts its default pool only when a large input needs it, so use that where it fits.
    let fits = || most.get() >= cores() && env::var_os("RAYON_NUM_THREADS").is_none();
    let build =
        || rayon::ThreadPoolBuilder::new().num_threads(cores().min(most.get())).build_global();
    most.get() > 1 && (fits() || build().is_ok())
}
