//! A Lagrangian relaxation of "no subtour", which lifts the bound from the assignment. Without it,
//! `gen day18 --loops 0.05 --robots 4` takes over 8 times the work.
//!
//! Take any set of keys. In a route one of them is collected first, and the way into that one needs
//! none of the set: call such a way an *entry* to the set. So a route has at least one entry to
//! each set. Give a set a *multiplier* of at least 0, take that off the length of each of its
//! entries, and add it once to the total. **No route gets dearer by that**, and so the cheapest
//! assignment is still a lower bound, whatever the multipliers.
//!
//! An assignment with a subtour has no entry to it, and does get dearer. So the subgradient method
//! raises a multiplier where the cheapest assignment has no entry, and lowers it where it has
//! several.

use fearless_simd::{i32x8, prelude::*};
use fearless_simd_macros::simd;

use super::candidates::Candidate;
use super::hungarian::{Assignment, LARGEST_COST, NO_WAYS};
use crate::day18::map::{KEYS, KeySet};
use crate::day18::problem::{Needs, Problem};
use crate::day18::tuning::Work;
use crate::error::Result;
use crate::limits::{Lease, Resources};

/// How many sets can have a multiplier.
const MOST_SETS: usize = 96;

const LANES: usize = 8;

/// How lengths become costs. Every route enters each key once, so the shortest way into a key can
/// be taken off all ways into it. A long corridor that every route walks then costs nothing. What
/// is left is scaled up, so that multipliers can be fractions of a step.
#[derive(Clone, Copy)]
pub struct Units {
    shortest: [i32; KEYS],
    /// The sum of `shortest`.
    pub base: u64,
    pub scale: i32,
}

impl Units {
    /// `None` if a route shorter than `best` could cost more than [`LARGEST_COST`].
    pub fn new(problem: &Problem, best: u64) -> Option<Self> {
        let wanted = problem.order.wanted;
        let mut shortest = [0; KEYS];
        for key in wanted.iter() {
            let spots = (wanted - KeySet::only(key)).iter().chain(problem.start.spots());
            shortest[key] = spots.map(|spot| problem.distances.least[spot][key]).min().unwrap_or(0);
        }
        let base: u64 = shortest.iter().map(|&length| length as u64).sum();
        let scale = (LARGEST_COST as u64 / (best - base).max(1)).min(64) as i32;
        (scale > 0).then_some(Self { shortest, base, scale })
    }

    /// A way whose cost is cut short here is on no route that matters.
    fn cost(&self, way: &Candidate) -> i32 {
        let excess = way.length - self.shortest[usize::from(way.key)];
        excess.saturating_mul(self.scale).min(LARGEST_COST)
    }
}

/// Sets of keys, each with a multiplier above 0. Together these are at most [`LARGEST_COST`].
#[derive(Clone, Default)]
pub struct SetMultipliers(Vec<(KeySet, i32)>);

impl SetMultipliers {
    /// What they take at most.
    pub const BYTES: usize = MOST_SETS * size_of::<(KeySet, i32)>();

    /// Lets `keys` get a multiplier in the next adjustment.
    #[inline(always)]
    pub fn consider(&mut self, keys: KeySet) {
        let is_known = self.0.iter().fold(false, |is_known, set| is_known | (set.0 == keys));
        if self.0.len() < MOST_SETS && !is_known {
            self.0.push((keys, 0));
        }
    }

    /// Adds `pull` × g / ‖g‖², for the subgradient g of an assignment with these `needs`. It is
    /// `false` if each set had one entry, so that there is nothing to tune.
    #[inline(always)]
    pub fn adjust<S: Simd>(&mut self, simd: S, needs: &Needs, pull: f32) -> bool {
        let mut subgradient = [0; MOST_SETS];
        let mut norm = 0;
        for (missing, set) in subgradient.iter_mut().zip(&self.0) {
            *missing = 1 - needs.free_in(simd, set.0).len() as i32;
            norm += *missing * *missing;
        }
        let change = ((pull / norm.max(1) as f32) as i32).clamp(1, LARGEST_COST);
        let mut left = LARGEST_COST;
        for (set, missing) in self.0.iter_mut().zip(subgradient) {
            set.1 = (set.1 + change * missing).clamp(0, left);
            left -= set.1;
        }
        self.0.retain(|set| set.1 > 0);
        norm > 0
    }
}

/// A branch's candidates, laid out for vectors.
pub struct Relaxation {
    keys: KeySet,
    /// Each key's candidates in whole vectors: their costs, and their needs.
    vectors: Vec<([i32; LANES], [i32; LANES])>,
    /// Each candidate's cost, less the latest multipliers of the sets that it is an entry to.
    pub costs: Vec<i32>,
    /// Where each key's candidates start.
    starts: [usize; KEYS + 1],
    lease: Lease,
}

/// The cheapest assignment under some multipliers.
pub struct Relaxed {
    /// No route of the branch costs less.
    pub bound: i32,
    pub assignment: Assignment,
    /// The candidate that it takes into each key.
    pub chosen: [u32; KEYS],
}

impl Relaxation {
    pub fn new(resources: &Resources) -> Self {
        let lease = resources.lease();
        let starts = [0; KEYS + 1];
        Self { keys: KeySet::EMPTY, vectors: Vec::new(), costs: Vec::new(), starts, lease }
    }

    pub fn lay_out(&mut self, candidates: &[Candidate], units: &Units) -> Result<()> {
        self.vectors.clear();
        self.costs.clear();
        self.lease.reserve(&mut self.vectors, candidates.len() / LANES + KEYS)?;
        self.lease.reserve(&mut self.costs, candidates.len() + LANES)?;
        self.costs.resize(candidates.len() + LANES, 0);
        self.keys = KeySet::EMPTY;
        self.starts = [0; KEYS + 1];
        for ways in candidates.chunk_by(|one, other| one.key == other.key) {
            self.keys |= KeySet::only(ways[0].key.into());
            self.starts[usize::from(ways[0].key) + 1] = ways.len();
            for ways in ways.chunks(LANES) {
                let (mut costs, mut needs) = ([0; LANES], [0; LANES]);
                for (lane, way) in ways.iter().enumerate() {
                    costs[lane] = units.cost(way);
                    needs[lane] = way.needs.0 as i32;
                }
                self.vectors.push((costs, needs));
            }
        }
        (0..KEYS).for_each(|key| self.starts[key + 1] += self.starts[key]);
        Ok(())
    }

    /// `None` if the keys cannot all have a spot, whatever the multipliers.
    #[simd]
    pub fn solve<S: Simd>(
        &mut self,
        simd: S,
        candidates: &[Candidate],
        SetMultipliers(multipliers): &SetMultipliers,
        work: &mut Work,
    ) -> Option<Relaxed> {
        *work += 4000
            + (60 + self.vectors.len() as Work / 4) * multipliers.len() as Work
            + 2 * candidates.len() as Work;
        let mut least = NO_WAYS;
        let mut vectors = self.vectors.iter();
        let mut sets = [(0, 0); MOST_SETS + 1];
        for key in self.keys.iter() {
            let mut count = 0;
            for &(set, multiplier) in multipliers {
                sets[count] = (set.0 as i32, multiplier);
                count += usize::from(set.contains(key));
            }
            let range = self.starts[key]..self.starts[key + 1];
            for (start, (costs, needs)) in range.clone().step_by(LANES).zip(&mut vectors) {
                let needs = i32x8::load_array_ref(simd, needs);
                let mut costs = i32x8::load_array_ref(simd, costs);
                for &(set, multiplier) in &sets[..count] {
                    let is_entry = (needs & set).simd_eq(0);
                    costs -= is_entry.select(i32x8::splat(simd, multiplier), i32x8::splat(simd, 0));
                }
                self.costs[start..start + LANES].copy_from_slice(&costs.to_array());
            }
            for (way, &cost) in candidates[range.clone()].iter().zip(&self.costs[range]) {
                least[key][way.spot()] = least[key][way.spot()].min(cost);
            }
        }
        let assignment = Assignment::cheapest(simd, &least, self.keys)?;
        let mut chosen = [0; KEYS];
        for key in self.keys.iter() {
            let spot = assignment.spot_of[key];
            let is_chosen = |&at: &usize| {
                (candidates[at].from == spot) & (self.costs[at] == least[key][usize::from(spot)])
            };
            let way = (self.starts[key]..self.starts[key + 1]).find(is_chosen);
            chosen[key] = way.expect("each cost of an assignment is some candidate's") as u32;
        }
        let bound = assignment.cost() + multipliers.iter().map(|set| set.1).sum::<i32>();
        Some(Relaxed { bound, assignment, chosen })
    }
}
