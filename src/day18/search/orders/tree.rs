//! The branches that are still open, and the workers that go through them depth first.

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::assignment::LARGEST_COST;
use super::branch::Branch;
use super::visit::{Verdict, Visitor};
use crate::day18::map::Route;
use crate::day18::problem::Problem;
use crate::day18::tuning::Work;
use crate::limits::Resources;

/// How many workers share the tree. It is fixed, so that the route does not depend on the threads.
const WORKERS: usize = 4;

/// A search that can be paused.
pub struct Orders<'a> {
    problem: &'a Problem,
    /// The length of the first route, which bounds all numbers in the search.
    longest: u64,
    /// Empty until the first round.
    workers: Vec<Worker<'a>>,
}

struct Worker<'a> {
    visitor: Visitor<'a>,
    /// The last is next.
    stack: Vec<Branch>,
}

impl<'a> Orders<'a> {
    pub const fn new(problem: &'a Problem, route: &Route) -> Self {
        Self { problem, longest: route.steps, workers: Vec::new() }
    }

    /// Whether the routes are short enough for its numbers.
    pub const fn can_run(&self) -> bool {
        self.longest <= LARGEST_COST as u64
    }

    /// No route is shorter than this, or than the best that the search knows of.
    pub fn at_least(&self) -> u64 {
        let best = self.workers.iter().map(|worker| worker.visitor.best).min().unwrap_or(0);
        self.branches().map(|branch| branch.at_least).fold(best, u64::min)
    }

    /// What its branches take, with room for those of one more round.
    pub fn bytes(&self) -> u64 {
        2 * self
            .branches()
            .map(|it| size_of_val(it) + size_of_val(&it.candidates[..]))
            .sum::<usize>() as u64
    }

    fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.workers.iter().flat_map(|worker| &worker.stack)
    }

    /// Does about so much `work`, and gives the best route that it finds below `best`.
    pub fn advance(&mut self, work: Work, best: u64, resources: &Resources) -> Option<Route> {
        if self.workers.is_empty() {
            let worker = || Worker { visitor: Visitor::new(self.problem, best), stack: Vec::new() };
            self.workers.resize_with(WORKERS, worker);
            self.workers[0].stack.push(Branch::root(self.problem, best));
        }
        self.share_out();
        let busy = self.workers.iter().filter(|worker| !worker.stack.is_empty()).count();
        let run = |worker: &mut Worker<'_>| {
            worker.run(work.div_ceil(busy.max(1) as Work), best, resources);
        };
        if busy > 1 && resources.threads() > 1 {
            self.workers.par_iter_mut().with_max_len(1).for_each(run);
        } else {
            self.workers.iter_mut().for_each(run);
        }
        self.workers
            .iter_mut()
            .filter_map(|worker| worker.visitor.found.take())
            .min_by_key(|it| it.steps)
    }

    /// Gives each idle worker the oldest branch of the worker that has most.
    fn share_out(&mut self) {
        for idle in 0..WORKERS {
            let richest = self
                .workers
                .iter()
                .enumerate()
                .max_by_key(|(_, it)| it.stack.len())
                .map_or(0, |it| it.0);
            if self.workers[idle].stack.is_empty() && self.workers[richest].stack.len() > 1 {
                let branch = self.workers[richest].stack.remove(0);
                self.workers[idle].stack.push(branch);
            }
        }
    }
}

impl Worker<'_> {
    fn run(&mut self, work: Work, best: u64, resources: &Resources) {
        self.visitor.best = best;
        while self.visitor.work < work
            && let Some(mut branch) = self.stack.pop()
        {
            match dispatch!(resources.level(), simd => self.visitor.visit(simd, &mut branch)) {
                Verdict::Closed => {}
                Verdict::Again => self.stack.push(branch),
                Verdict::Split(first, second) => {
                    self.stack.push(branch.clone().with_order(second, first));
                    self.stack.push(branch.with_order(first, second));
                }
            }
        }
        // What goes beyond this round's work counts against the next.
        self.visitor.work = self.visitor.work.saturating_sub(work);
    }
}
