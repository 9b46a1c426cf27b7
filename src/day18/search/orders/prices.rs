//! The prices of deadlocks, which lift the bound from the assignment.
//!
//! Take any set of keys. In a route one of them is collected first, and the way into that one needs
//! none of the set: call such a way an *entry* to the set. So a route has at least one entry to each
//! set. Give a set a price of at least 0, take that off the length of each of its entries, and add
//! it once to the total. No route gets dearer by that, and so the cheapest assignment is still a
//! lower bound, whatever the prices.
//!
//! An assignment with a deadlock has no entry to it, and does get dearer. So the prices are raised
//! where the cheapest assignment has no entry, and lowered where it has several.

use super::assignment::LARGEST_COST;
use super::deadlocks::Needs;
use crate::day18::map::KeySet;

/// How many sets can have a price.
pub const MOST_SETS: usize = 96;

/// How to tune the prices: each adjustment adds `rate` × gap × g / ‖g‖², for the subgradient g.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// How many visits are left before the branch is split.
    pub visits: u32,
    pub adjustments_per_visit: u32,
    pub rate: f32,
    pub decay: f32,
}

impl Schedule {
    /// From nothing.
    pub const ROOT: Self = Self { visits: 12, adjustments_per_visit: 50, rate: 2.0, decay: 0.993 };
    /// From the parent's prices.
    pub const CHILD: Self = Self { visits: 1, adjustments_per_visit: 12, rate: 1.0, decay: 0.88 };
}

/// Sets of keys, each with a price above 0. Together they are at most [`LARGEST_COST`].
#[derive(Clone, Default)]
pub struct Prices(pub Vec<(KeySet, i32)>);

impl Prices {
    pub fn total(&self) -> i32 {
        self.0.iter().map(|set| set.1).sum()
    }

    /// Lets `keys` get a price in the next adjustment.
    #[inline(always)]
    pub fn consider(&mut self, keys: KeySet) {
        if self.0.len() < MOST_SETS
            && !self.0.iter().fold(false, |seen, set| seen | (set.0 == keys))
        {
            self.0.push((keys, 0));
        }
    }

    /// Adjusts by so much `pull`, after an assignment with these `needs`. It is `false` if each set
    /// had one entry, so that there is nothing to tune.
    #[inline(always)]
    pub fn adjust(&mut self, needs: &Needs, pull: f32) -> bool {
        let (mut missing, mut norm) = ([0; MOST_SETS], 0);
        for (missing, set) in missing.iter_mut().zip(&self.0) {
            *missing = 1 - needs.free_in(set.0).len() as i32;
            norm += *missing * *missing;
        }
        let change = ((pull / norm.max(1) as f32) as i32).clamp(1, LARGEST_COST);
        let mut left = LARGEST_COST;
        for (set, missing) in self.0.iter_mut().zip(missing) {
            set.1 = (set.1 + change * missing).clamp(0, left);
            left -= set.1;
        }
        self.0.retain(|set| set.1 > 0);
        norm > 0
    }
}
