//! The cheapest way to give each key a spot of its own: the Hungarian method, by shortest
//! augmenting paths (Kuhn, "The Hungarian method for the assignment problem", 1955).
//!
//! Each key and each spot has a *dual value*, a spot's being at least 0. A way's *reduced cost* is
//! its cost, less its key's dual value, plus its spot's, and is never negative. Summed over any
//! assignment, **the costs are at least the keys' dual values, less all the spots', plus the
//! reduced costs**, since no spot is used twice. So an assignment without reduced costs, in which
//! the unused spots have the dual value 0, is a cheapest one, and any other is dearer by at least
//! its reduced costs.

use std::mem;

use fearless_simd::{i32x8, prelude::*};

use crate::day18::map::{KEYS, Key, KeySet, SPOTS, Spot};

/// The spots, in whole vectors.
const COLUMNS: usize = SPOTS.next_multiple_of(8);

/// The cost of a way is between minus this and this.
pub const LARGEST_COST: i32 = 1 << 23;
/// The cost where there is no way.
pub const NO_WAY: i32 = 1 << 30;

/// A path has two costs for each key at most, and a dual value is a path's length. So a path that
/// is this long takes a cost that is [`NO_WAY`], and no sum overflows.
const NO_PATH: i32 = NO_WAY / 2;
const _: () = assert!((2 * KEYS as i32 + 2) * LARGEST_COST < NO_PATH);

/// For each key, what it costs to enter it from each spot.
pub type Costs = [[i32; COLUMNS]; KEYS];

pub const NO_WAYS: Costs = [[NO_WAY; COLUMNS]; KEYS];

pub struct Assignment {
    pub spot_of: [u8; KEYS],
    key_of: [Option<u8>; COLUMNS],
    /// A bit for each spot without a key.
    free: u64,
    key_duals: [i32; KEYS],
    spot_duals: [i32; COLUMNS],
}

impl Assignment {
    /// `None` if the keys cannot all have a spot.
    #[inline(always)]
    pub fn cheapest<S: Simd>(simd: S, costs: &Costs, keys: KeySet) -> Option<Self> {
        let mut assignment = Self {
            spot_of: [0; KEYS],
            key_of: [None; COLUMNS],
            free: u64::MAX,
            key_duals: [0; KEYS],
            spot_duals: [0; COLUMNS],
        };
        for key in keys.iter() {
            if !assignment.add(simd, costs, key) {
                return None;
            }
        }
        Some(assignment)
    }

    /// The dual values add up to the cost, though their partial sums may wrap round.
    pub fn cost(&self) -> i32 {
        let sum = |duals: &[i32]| duals.iter().copied().fold(0, i32::wrapping_add);
        sum(&self.key_duals).wrapping_sub(sum(&self.spot_duals))
    }

    /// That of a way from `spot` into `key` that costs `cost`.
    pub const fn reduced_cost(&self, key: Key, spot: Spot, cost: i32) -> i32 {
        cost - self.key_duals[key] + self.spot_duals[spot]
    }

    /// Dijkstra's algorithm on the reduced costs, from `new` through the keys that would have to
    /// give up their spots, to a free spot. It is `false` if there is no such path.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, costs: &Costs, new: Key) -> bool {
        const VECTORS: usize = COLUMNS / 8;
        let vector =
            |row: &[i32; COLUMNS], at: usize| i32x8::load_array_ref(simd, &row.as_chunks().0[at]);
        let far = i32x8::splat(simd, i32::MAX);
        // Starting this low keeps every reduced cost at 0 or more.
        self.key_duals[new] = -LARGEST_COST;
        let mut distances = [far; VECTORS];
        let mut came_from = [i32x8::splat(simd, 0); VECTORS];
        // `i32::MAX` for a spot that is settled, which puts it out of reach.
        let mut is_settled = [i32x8::splat(simd, 0); VECTORS];
        // The settled spots, each with its key and its distance.
        let mut settled = [(0, 0, 0); KEYS];
        let mut count = 0;
        let mut key = new;
        let mut distance = 0;
        let mut spot = loop {
            let mut nearest = far;
            for at in 0..VECTORS {
                let reduced = vector(&costs[key], at) + vector(&self.spot_duals, at);
                let offered = (reduced + (distance - self.key_duals[key])) | is_settled[at];
                let is_nearer = offered.simd_lt(distances[at]);
                came_from[at] = is_nearer.select(i32x8::splat(simd, key as i32), came_from[at]);
                distances[at] = distances[at].min(offered);
                nearest = nearest.min(distances[at]);
            }
            distance = nearest.reduce_min();
            if distance >= NO_PATH {
                return false;
            }
            let mut ties = 0;
            for (at, distances) in distances.iter().enumerate() {
                ties |= distances.simd_eq(distance).to_bitmask() << (8 * at);
            }
            // Among equally near spots a free one ends the search at once.
            let preferred = if ties & self.free == 0 { ties } else { ties & self.free };
            let spot = preferred.trailing_zeros() as Spot;
            let Some(holder) = self.key_of[spot] else { break spot };
            for at in 0..VECTORS {
                let spots = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + 8 * at as i32;
                is_settled[at] = spots.simd_eq(spot as i32).select(far, is_settled[at]);
                distances[at] |= is_settled[at];
            }
            key = holder.into();
            settled[count] = (spot, key, distance);
            count += 1;
        };

        self.free &= !(1 << spot);
        self.key_duals[new] += distance;
        for &(spot, key, sooner) in &settled[..count] {
            self.spot_duals[spot] += distance - sooner;
            self.key_duals[key] += distance - sooner;
        }
        loop {
            let key = came_from[spot / 8][spot % 8] as Key;
            self.key_of[spot] = Some(key as u8);
            spot = mem::replace(&mut self.spot_of[key], spot as u8).into();
            if key == new {
                return true;
            }
        }
    }
}
