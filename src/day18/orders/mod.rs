//! The search over orders: branch and bound on "this key before that" (Land and Doig, "An automatic
//! method of solving discrete programming problems", 1960).
//!
//! Robots that share a region make the same moves in countless orders, and each is another state.
//! This search never interleaves moves. It sees a route as one *way* into each key, from a spot
//! that no other way leaves. A way *needs* the key that it starts on and those of its doors. If the
//! needs have no cycle, any order that meets them can be walked, and all cost the same.
//!
//! Without that last condition it is an assignment problem, which the [`hungarian`] method solves
//! quickly. Its cost is a lower bound, but it can have subtours:
//!
//! ```text
//!     a.......@       The cheapest ways are a → b and b → a, which cost 2.
//!     b........       Each needs the other.
//! ```
//!
//! Two things get rid of those:
//!
//! - A [`lagrangian`] relaxation makes subtours dearer but no route, and so lifts the bound.
//! - Where that is not enough, the search splits a [`branch`] in two: a before b, and b before a.
//!   Each order rules out some [`candidates`]. Once all pairs are ordered, no subtour is left.
//!
//! A [`visit`] to a branch does both. The tree is searched depth first, so it takes little memory.

mod branch;
mod candidates;
mod hungarian;
mod lagrangian;
#[cfg(test)]
mod tests;
mod visit;

use fearless_simd::dispatch;

use super::map::Route;
use super::problem::Problem;
use super::tuning::Work;
use crate::error::Error;
use crate::limits::Resources;
use branch::Branch;
use lagrangian::Units;
use visit::{Fate, Visitor};

/// How many workers share the tree. It is fixed, so that the route does not depend on the threads.
const WORKERS: usize = 4;

/// A search that can be paused.
pub struct Orders<'a> {
    problem: &'a Problem,
    /// Empty until the first round.
    workers: Vec<Worker<'a>>,
}

struct Worker<'a> {
    visitor: Visitor<'a>,
    /// The branches that are still open. The last is next.
    stack: Vec<Branch>,
    visits: u64,
}

impl<'a> Orders<'a> {
    pub const fn new(problem: &'a Problem) -> Self {
        Self { problem, workers: Vec::new() }
    }

    /// Whether its numbers can hold the routes that are shorter than `best`.
    pub fn can_run(&self, best: u64) -> bool {
        !self.workers.is_empty() || Units::new(self.problem, best).is_some()
    }

    /// No route is shorter than this, or than the best that the search knows of.
    pub fn at_least(&self) -> u64 {
        let best = self.workers.iter().map(|worker| worker.visitor.best).min().unwrap_or(0);
        let branches = self.workers.iter().flat_map(|worker| &worker.stack);
        branches.map(|branch| branch.at_least).fold(best, u64::min)
    }

    pub fn visits(&self) -> u64 {
        self.workers.iter().map(|worker| worker.visits).sum()
    }

    /// The best route that the latest round found, if any.
    pub fn take_route(&mut self) -> Option<Route> {
        let found = self.workers.iter_mut().filter_map(|worker| worker.visitor.found.take());
        found.min_by_key(|route| route.steps)
    }

    /// Does about so much `work`, in search of a route shorter than `best`, which it
    /// [can run](Self::can_run) with. A limit loses no branch, so it can go on after one.
    pub fn advance(&mut self, work: Work, best: u64) -> Result<(), Error> {
        let problem = self.problem;
        let resources = &problem.resources;
        if self.workers.is_empty() {
            let root = Branch::root(problem, best)?;
            let units = Units::new(problem, best).expect("the caller has asked whether it can run");
            self.workers.resize_with(WORKERS, || Worker {
                visitor: Visitor::new(problem, units),
                stack: Vec::new(),
                visits: 0,
            });
            self.workers[0].stack.push(root);
        }
        self.share_out();
        let busy = self.workers.iter().filter(|worker| !worker.stack.is_empty()).count();
        let share = work.div_ceil(busy.max(1) as Work);
        self.workers.iter_mut().for_each(|worker| worker.visitor.best = best);
        resources.for_each(busy > 1, &mut self.workers, |worker| worker.run(share, resources))
    }

    /// Gives each idle worker the oldest branch of the worker that has most.
    fn share_out(&mut self) {
        for idle in 0..WORKERS {
            let richest =
                (0..WORKERS).max_by_key(|&worker| self.workers[worker].stack.len()).unwrap_or(0);
            if self.workers[idle].stack.is_empty() && self.workers[richest].stack.len() > 1 {
                let branch = self.workers[richest].stack.remove(0);
                self.workers[idle].stack.push(branch);
            }
        }
    }
}

impl Worker<'_> {
    fn run(&mut self, work: Work, resources: &Resources) -> Result<(), Error> {
        while self.visitor.work < work
            && let Some(branch) = self.stack.last_mut()
        {
            self.visits += 1;
            match dispatch!(resources.level(), simd => self.visitor.visit(simd, branch))? {
                Fate::Closed => _ = self.stack.pop(),
                Fate::Again => {}
                Fate::Split(first, second) => {
                    let mut other = branch.copy(resources)?;
                    other.add_order(first, second);
                    branch.add_order(second, first);
                    self.stack.push(other);
                }
            }
        }
        // What goes beyond this round's work counts against the next.
        self.visitor.work = self.visitor.work.saturating_sub(work);
        Ok(())
    }
}
