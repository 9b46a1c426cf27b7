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
//! A [`visit`] to a branch does both. The tree is searched mostly depth first.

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
use crate::error::Result;
use branch::Branch;
use lagrangian::Units;
use visit::{Fate, Visitor};

/// A depth-first search can spend long under one bad choice near the root. So after this many
/// visits it turns to its oldest open branch. Without that, the hardest crowds take up to 5 times
/// as long.
const DIVE: u64 = 32;
/// It does so only while fewer branches than this are open, so that it takes little memory.
const BREADTH: usize = 100;

/// A search that can be paused.
pub struct Orders<'a> {
    problem: &'a Problem,
    /// `None` until it can run. The branches' multipliers are in these units, so they never change.
    units: Option<Units>,
    /// The branches that are still open. The last is next.
    stack: Vec<Branch>,
    /// By how much the last round went over its work.
    debt: Work,
    pub visits: u64,
}

impl<'a> Orders<'a> {
    pub const fn new(problem: &'a Problem) -> Self {
        Self { problem, units: None, stack: Vec::new(), debt: 0, visits: 0 }
    }

    /// Whether its numbers can hold the routes that are shorter than `best`.
    pub fn can_run(&mut self, best: u64) -> bool {
        self.units = self.units.or_else(|| Units::new(self.problem, best));
        self.units.is_some()
    }

    /// No route is shorter than this, if the best so far has `best` steps.
    pub fn at_least(&self, best: u64) -> u64 {
        let open = self.stack.iter().map(|branch| branch.at_least);
        if self.visits == 0 { 0 } else { open.fold(best, u64::min) }
    }

    /// Does about so much `work`, and replaces `best` by each shorter route that it finds. A limit
    /// loses no branch, so it can go on after one.
    pub fn advance(&mut self, work: Work, best: &mut Route) -> Result<()> {
        let resources = &self.problem.resources;
        if self.visits == 0 {
            self.stack = vec![Branch::root(self.problem, best.steps)?];
        }
        let units = self.units.expect("the caller has asked whether it can run");
        let mut visitor = Visitor::new(self.problem, units, best, self.debt);
        while visitor.work < work
            && let Some(branch) = self.stack.last_mut()
        {
            resources.check_interrupt()?;
            self.visits += 1;
            match dispatch!(resources.level(), simd => visitor.visit(simd, branch))? {
                Fate::Closed => _ = self.stack.pop(),
                Fate::Again => {}
                Fate::Split(first, second) => {
                    let mut other = branch.copy(resources)?;
                    other.add_order(first, second);
                    branch.add_order(second, first);
                    self.stack.push(other);
                }
            }
            if self.visits.is_multiple_of(DIVE) && (1..BREADTH).contains(&self.stack.len()) {
                self.stack.rotate_left(1);
            }
        }
        self.debt = visitor.work.saturating_sub(work);
        Ok(())
    }
}
