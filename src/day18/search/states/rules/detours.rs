//! The detour rule: if fetching a key now is no dearer than fetching it later, fetch it now.
//!
//! Take a route in which a robot goes to key j next, and collects key k later. Send it to k first
//! and then to j. That adds `cost(k) + d(k, j) − cost(j)`. Whoever went for k later now skips it,
//! which saves at least `saving[k]`, and holding k sooner shuts no door. If the saving covers the
//! addition, the move to k *strikes out* the move to j.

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
        // In a shared region nothing is certain but that skipping a key never costs more.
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

    /// The keys of one robot's moves that are not struck out. Only a move that still stands may
    /// strike, or two could strike out each other.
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
