//! Beam search (Ow and Morton, "Filtered beam search in scheduling", 1988), for a good route soon.
//!
//! It goes key by key, and keeps only the states with the least estimates. That proves nothing, but
//! a short route is the answer of a search that is stopped, and lets the exact searches drop all
//! that cannot beat it. Each time that it ends, it starts again with a wider beam.

use std::iter;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::heuristic::{Arrival, Heuristic, expand};
use crate::day18::map::{Route, State};
use crate::day18::tuning::Work;
use crate::error::Error;
use crate::limits::Lease;

/// The width of each run, and by what a round's work is divided for it. The first is over before it
/// matters. The second comes within a few percent of the answer, and so is in a hurry.
const RUNS: [(usize, Work); 4] = [(16, 16), (256, 2), (1024, 16), (4096, 16)];

/// About what one bound costs, in the units of [`Resources::work`](crate::Resources::work).
const BOUND_WORK: usize = 256;

/// A search that can be paused.
pub struct Beam<'a> {
    heuristic: &'a Heuristic<'a>,
    /// An index into [`RUNS`].
    run: usize,
    /// The states of all layers so far, each with its parent's index. So many are `expanded`.
    kept: Vec<(Arrival, usize)>,
    expanded: usize,
    /// The states from which the next layer is chosen.
    next: Vec<(Arrival, usize)>,
    /// By how much the last round went over its work.
    debt: Work,
    lease: Lease,
}

impl<'a> Beam<'a> {
    pub fn new(heuristic: &'a Heuristic<'a>) -> Self {
        let lease = heuristic.problem.resources.lease();
        Self { heuristic, run: 0, kept: Vec::new(), expanded: 0, next: Vec::new(), debt: 0, lease }
    }

    /// Does its share of a `round`, and gives the route below `best` if a run ends with one.
    pub fn advance(&mut self, round: Work, best: u64) -> Result<Option<Route>, Error> {
        let Some(&(width, divisor)) = RUNS.get(self.run) else { return Ok(None) };
        let level = self.heuristic.problem.resources.level();
        dispatch!(level, simd => self.search(simd, width, round.div_ceil(divisor), best))
    }

    #[simd]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        width: usize,
        allowed: Work,
        best: u64,
    ) -> Result<Option<Route>, Error> {
        let Self { heuristic, kept, next, lease, debt: work, .. } = self;
        let problem = heuristic.problem;
        let mut children = Vec::new();
        if kept.is_empty() {
            lease.push(kept, (Arrival::at(problem.start), 0))?;
        }
        while *work < allowed {
            if self.expanded == kept.len() {
                next.sort_unstable_by_key(|&(it, parent)| (it.state, it.cost, parent));
                next.dedup_by_key(|(it, _)| it.state);
                for (arrival, _) in &mut *next {
                    problem.resources.work(BOUND_WORK)?;
                    // The parent's bound would make many of them look alike.
                    arrival.bound = 0;
                    heuristic.weigh(simd, arrival, heuristic.at_start, work);
                }
                next.retain(|(it, _)| it.estimate() < best);
                next.sort_unstable_by_key(|(it, _)| (it.estimate(), it.bound, it.state));
                next.truncate(width);
                lease.reserve(kept, next.len())?;
                kept.append(next);
            }
            let unfinished = kept.get(self.expanded).filter(|it| !it.0.state.wanted().is_empty());
            let Some((arrival, _)) = unfinished else { return Ok(self.end_run()) };
            expand(simd, problem, Some(heuristic), arrival, &mut children, work)?;
            *work += 100 + 50 * children.len() as Work;
            lease.reserve(next, children.len())?;
            next.extend(children.iter().map(|&child| (child, self.expanded)));
            self.expanded += 1;
        }
        *work -= allowed;
        Ok(None)
    }

    /// The route of this run, unless no state was left that could beat the best.
    fn end_run(&mut self) -> Option<Route> {
        let kept = &self.kept;
        let route = kept.get(self.expanded).map(|last| {
            let chain = iter::successors(Some(self.expanded), |&at| (at != 0).then(|| kept[at].1));
            let moves = State::moves_between(chain.map(|at| kept[at].0.state));
            Route { steps: last.0.cost.into(), moves }
        });
        self.kept.clear();
        self.expanded = 0;
        self.run += 1;
        route
    }
}
