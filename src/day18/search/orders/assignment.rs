//! The cheapest way to give each key a spot of its own, by shortest augmenting paths.
//!
//! Each key has a *toll* and each spot a *rebate* of at least 0, such that no cost is below the
//! key's toll less the spot's rebate. What a cost is above that is its *slack*. An assignment
//! without slack, in which the unused spots have no rebate, is a cheapest one, and any other is
//! dearer by at least its slacks.

use fearless_simd::{i32x8, prelude::*};

use crate::day18::map::{KEYS, Key, KeySet, SPOT_BITS, SPOTS, Spot};
use crate::day18::problem::Tagged;

/// The spots, in whole vectors.
const COLUMNS: usize = SPOTS.next_multiple_of(8);

/// Any cost is between minus this and this,
pub const LARGEST_COST: i32 = 1 << 19;
/// or it is this, where there is no way.
pub const NO_WAY: i32 = 1 << 30;

/// A distance in the search for a path, and the spot that it leads to.
type Reach = Tagged<SPOT_BITS>;
/// Longer paths take a cost that is [`NO_WAY`], or make the assignment too dear to matter.
const LONGEST_PATH: i32 = Reach::LARGEST;
const _: () = assert!(COLUMNS <= 1 << SPOT_BITS && 2 * KEYS as i32 * LARGEST_COST < LONGEST_PATH);

/// For each key, what it costs to enter it from each spot.
pub type Costs = [[i32; COLUMNS]; KEYS];

pub const NO_WAYS: Costs = [[NO_WAY; COLUMNS]; KEYS];

pub struct Assignment {
    pub spot_of: [u8; KEYS],
    key_of: [Option<u8>; COLUMNS],
    tolls: [i32; KEYS],
    rebates: [i32; COLUMNS],
}

impl Assignment {
    /// `None` if the keys cannot all have a spot.
    #[inline(always)]
    pub fn cheapest<S: Simd>(simd: S, costs: &Costs, keys: KeySet) -> Option<Self> {
        let mut assignment = Self {
            spot_of: [0; KEYS],
            key_of: [None; COLUMNS],
            tolls: [0; KEYS],
            rebates: [0; COLUMNS],
        };
        for key in keys.iter() {
            assignment.add(simd, costs, key)?;
        }
        Some(assignment)
    }

    pub fn cost(&self) -> i32 {
        self.tolls.iter().sum::<i32>() - self.rebates.iter().sum::<i32>()
    }

    /// The slack of a way from `spot` into `key` that costs `cost`.
    #[inline(always)]
    pub const fn slack(&self, key: Key, spot: Spot, cost: i32) -> i32 {
        cost - self.tolls[key] + self.rebates[spot]
    }

    /// Dijkstra's algorithm on the slacks, from `new` through the keys that would have to give up
    /// their spots, to a free spot.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, costs: &Costs, new: Key) -> Option<()> {
        const VECTORS: usize = COLUMNS / 8;
        let vector =
            |row: &[i32; COLUMNS], at: usize| i32x8::load_array_ref(simd, &row.as_chunks().0[at]);
        // The toll starts low enough for any cost.
        self.tolls[new] = -LARGEST_COST;
        let mut distances = [i32x8::splat(simd, i32::MAX); VECTORS];
        let mut came_from = [i32x8::splat(simd, 0); VECTORS];
        // A spot's own number until it is reached, and then all ones.
        let mut tags: [i32x8<S>; VECTORS] = [i32x8::splat(simd, 0); VECTORS];
        for (at, tags) in tags.iter_mut().enumerate() {
            *tags = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + 8 * at as i32;
        }
        let (mut reached, mut count) = ([(0, 0); KEYS], 0);
        let (mut key, mut distance) = (new, 0);
        let mut spot = loop {
            let mut nearest = i32x8::splat(simd, i32::MAX);
            for at in 0..VECTORS {
                let offered = vector(&costs[key], at)
                    + vector(&self.rebates, at)
                    + (distance - self.tolls[key]);
                let offered = offered.min(i32x8::splat(simd, LONGEST_PATH)) << SPOT_BITS | tags[at];
                came_from[at] = offered
                    .simd_lt(distances[at])
                    .select(i32x8::splat(simd, key as i32), came_from[at]);
                distances[at] = distances[at].min(offered);
                nearest = nearest.min(distances[at]);
            }
            let nearest: Reach = Tagged(nearest.reduce_min());
            let spot = nearest.tag();
            distance = nearest.number();
            if distance == LONGEST_PATH {
                return None;
            }
            let Some(holder) = self.key_of[spot] else { break spot };
            for at in 0..VECTORS {
                let is_reached = tags[at].simd_eq(spot as i32);
                tags[at] = is_reached.select(i32x8::splat(simd, i32::MAX), tags[at]);
                distances[at] = is_reached.select(i32x8::splat(simd, i32::MAX), distances[at]);
            }
            reached[count] = (spot, distance);
            (key, count) = (holder.into(), count + 1);
        };

        self.tolls[new] += distance;
        for &(spot, sooner) in &reached[..count] {
            self.rebates[spot] += distance - sooner;
            self.tolls[usize::from(self.key_of[spot]?)] += distance - sooner;
        }
        loop {
            let key = came_from[spot / 8][spot % 8] as Key;
            self.key_of[spot] = Some(key as u8);
            spot = std::mem::replace(&mut self.spot_of[key], spot as u8).into();
            if key == new {
                return Some(());
            }
        }
    }
}
