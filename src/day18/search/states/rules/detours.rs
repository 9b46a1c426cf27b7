//! The detour rule: if fetching a key now is no dearer than fetching it later, fetch it now.
//!
//! Say that a robot can go to key j or key k now. Write `least` for a move's cost with every door
//! open, and `most` for its cost by the longest way that is worth taking. The move to k *strikes
//! out* the move to j if `cost(k) + most(k, j) − cost(j) ≤ saving(k)`.
//!
//! **Then a route that begins with j is no better than some route that begins with k.** Put k in
//! before j, and take it out where it was.
//!
//! - The robot can get from k to j, if only by going back. So the start costs at most the left side
//!   more.
//! - Some robot went from a to k, and then to b or nowhere. Now it goes from a to b, which it can do
//!   by way of k, or stays. That never costs more, so a saving of 0 is always safe.
//! - A lone robot is that robot, and has been at j by then. So a and b are keys, neither against
//!   the prerequisites, and it saves at least `least(a, k) + least(k, b) − most(a, b)`, or
//!   `least(a, k)` if k can be its last. The saving is the least of these.
//! - No other move costs more, because holding k sooner shuts no door.
//!
//! Two moves can strike out each other, as in `a@b`, and then no route would be left. So the moves
//! take turns, and only one that still stands may strike. A move is struck by one that stands to
//! the end, or that is struck on a later turn: each such chain ends at a move that is no worse.

use fearless_simd::Simd;

use crate::day18::map::{KEYS, KeySet};
use crate::day18::problem::{Choices, FAR, Lanes, Problem, Row};

pub struct Detours {
    /// The least that any route saves by skipping each key.
    saving: Row,
}

impl Detours {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, problem: &Problem) -> Self {
        let (order, distances) = (&problem.order, &problem.distances);
        let mut savings = Lanes::splat(simd, 0);
        let mut onwards = [Row::FAR; KEYS];
        for region in problem.regions.iter().filter(|region| region.lone_robot.is_some()) {
            // Each lane is a key k that a route visits between keys a and b, or last after a.
            for b in region.keys.iter() {
                let earlier = region.keys - order.after[b] - KeySet::only(b);
                onwards[b] = distances.least[b].load(simd).only(earlier, FAR).store();
            }
            let mut least = Lanes::splat(simd, FAR);
            for a in region.keys.iter() {
                let later = region.keys - order.before[a] - KeySet::only(a);
                let direct = distances.most(a);
                let mut rest = Lanes::splat(simd, 0).only(region.last_keys, FAR);
                for b in later.iter() {
                    rest = rest.min(onwards[b].load(simd) + -direct[b]);
                }
                least = least.min((distances.least[a].load(simd) + rest).only(later, FAR));
            }
            savings = savings.max(least.only(region.keys, 0));
        }
        Self { saving: savings.store() }
    }

    /// The keys of one robot's moves that are not struck out.
    #[inline(always)]
    pub fn standing<S: Simd>(&self, simd: S, problem: &Problem, choices: &Choices) -> KeySet {
        let (mut standing, costs) = (choices.keys, choices.costs.load(simd));
        for key in choices.keys.iter() {
            let detours = problem.distances.most(key).load(simd) + choices.costs[key];
            let struck = detours.below(costs + (self.saving[key] + 1)) - KeySet::only(key);
            standing -= if standing.contains(key) { struck } else { KeySet::EMPTY };
        }
        standing
    }
}
