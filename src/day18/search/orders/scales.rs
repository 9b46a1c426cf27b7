//! Weighs a branch: takes the prices off its candidates, and finds the cheapest assignment.

use fearless_simd::{i32x8, prelude::*};

use super::assignment::{Assignment, LARGEST_COST, NO_WAYS};
use super::candidates::Candidate;
use super::prices::{MOST_SETS, Prices};
use crate::day18::map::{KEYS, KeySet};
use crate::day18::tuning::Work;

const LANES: usize = 8;

/// A branch's candidates, laid out for vectors.
#[derive(Default)]
pub struct Scales {
    keys: KeySet,
    /// Each block is of one key.
    blocks: Vec<Block>,
    /// Each candidate's scaled length, less the latest prices of the sets that it is an entry to.
    pub priced: Vec<i32>,
    /// Where each key's candidates start.
    starts: [usize; KEYS + 1],
}

/// Some candidates, one in each lane.
#[derive(Clone, Copy, Default)]
struct Block {
    lengths: [i32; LANES],
    needs: [i32; LANES],
}

/// The cheapest assignment under some prices.
pub struct Weighing {
    /// No route of the branch is shorter, in scaled steps.
    pub bound: i32,
    pub assignment: Assignment,
    /// The candidate that it takes into each key.
    pub chosen: [u32; KEYS],
}

impl Scales {
    #[inline(always)]
    pub fn lay_out(&mut self, candidates: &[Candidate], scale: i32) {
        self.blocks.clear();
        (self.keys, self.starts) = (KeySet::EMPTY, [0; KEYS + 1]);
        for ways in candidates.chunk_by(|one, other| one.key == other.key) {
            self.keys |= KeySet::only(ways[0].key.into());
            self.starts[usize::from(ways[0].key) + 1] = ways.len();
            for ways in ways.chunks(LANES) {
                let mut block = Block::default();
                for (lane, way) in ways.iter().enumerate() {
                    block.lengths[lane] = way.length.saturating_mul(scale).min(LARGEST_COST);
                    block.needs[lane] = way.needs.0 as i32;
                }
                self.blocks.push(block);
            }
        }
        (0..KEYS).for_each(|key| self.starts[key + 1] += self.starts[key]);
        self.priced.resize(candidates.len() + LANES, 0);
    }

    #[inline(always)]
    pub fn weigh<S: Simd>(
        &mut self,
        simd: S,
        candidates: &[Candidate],
        prices: &Prices,
        work: &mut Work,
    ) -> Option<Weighing> {
        let (keys, mut costs, mut blocks) = (self.keys, NO_WAYS, self.blocks.iter());
        *work += 2500
            + (60 + self.blocks.len() as Work / 4) * prices.0.len() as Work
            + 2 * candidates.len() as Work;
        let mut sets = [(0, 0); MOST_SETS + 1];
        for key in keys.iter() {
            let mut count = 0;
            for &(set, price) in &prices.0 {
                sets[count] = (set.0 as i32, price);
                count += usize::from(set.contains(key));
            }
            let range = self.starts[key]..self.starts[key + 1];
            for (start, block) in range.clone().step_by(LANES).zip(&mut blocks) {
                let needs = i32x8::load_array_ref(simd, &block.needs);
                let mut priced = i32x8::load_array_ref(simd, &block.lengths);
                for &(set, price) in &sets[..count] {
                    priced -= (needs & set)
                        .simd_eq(0)
                        .select(i32x8::splat(simd, price), i32x8::splat(simd, 0));
                }
                self.priced[start..start + LANES].copy_from_slice(&priced.to_array());
            }
            for (way, &priced) in candidates[range.clone()].iter().zip(&self.priced[range]) {
                costs[key][way.spot()] = costs[key][way.spot()].min(priced);
            }
        }
        let assignment = Assignment::cheapest(simd, &costs, keys)?;
        let mut chosen = [0; KEYS];
        for key in keys.iter() {
            let spot = assignment.spot_of[key];
            let is_it = |&at: &usize| {
                (candidates[at].from == spot) & (self.priced[at] == costs[key][usize::from(spot)])
            };
            chosen[key] = (self.starts[key]..self.starts[key + 1]).find(is_it)? as u32;
        }
        Some(Weighing { bound: assignment.cost() + prices.total(), assignment, chosen })
    }
}
