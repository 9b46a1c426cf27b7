//! How often the prerequisites force a route across each cut.
//!
//! Fix a cut, and the side on which the route ends. A key's *count* is a number of crossings that
//! any route still makes after it has collected that key:
//!
//! ```text
//!     for key in keys, the dependents first:
//!         count[key] = the greatest count of its dependents in the region, or 0
//!         if count[key] is even but the key is not on the ending side, or odd but it is:
//!             count[key] += 1
//! ```
//!
//! **No route makes fewer.** It collects each dependent later, and by induction makes at least that
//! one's count from there on. And it crosses an odd number of times just if it ends on the other
//! side. The same two reasons hold for a robot anywhere: it needs the greatest count of the wanted
//! keys, rounded up to the parity of its own side.
//!
//! The rounding depends on the ending side all along a chain of keys, so each side has a table of
//! its own. One for both would overcount on `#v/xw/c@`, which takes 4 steps.

use std::ops::Range;

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::tree::{AXES, LANES, Tree, lane};
use crate::day18::map::{KEYS, KeySet};
use crate::day18::problem::Problem;

/// Each key's count for each cut: for a route that ends outside it, and for one that ends inside.
pub struct Crossings(Vec<[[u8; LANES]; 2]>);

impl Crossings {
    #[inline(always)]
    pub fn none() -> Self {
        Self(vec![[[0; LANES]; 2]; KEYS])
    }

    /// Fills in the counts of one region, all cuts at once.
    #[inline(always)]
    pub fn add_region<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        tree: &Tree,
        keys: KeySet,
        clusters: Range<usize>,
    ) {
        // As sets of lanes: the cuts that each cluster is inside, and all of the region.
        let (mut around, mut region) = ([0_u64; LANES], u64::from(keys.0) | 0b11 << AXES[0]);
        for cluster in clusters.rev() {
            around[cluster] = around[lane(tree.parent[cluster])] | 1 << cluster;
            region |= 1 << cluster;
        }
        let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
        let in_region = mask8x64::from_bitmask(simd, region).select(one, zero);
        for &key in problem.order.sorted.iter().rev().filter(|&&key| keys.contains(key)) {
            let cuts_round_key = around[lane(tree.parent[key])] | 1 << key | tree.axes_round(key);
            let inside = mask8x64::from_bitmask(simd, cuts_round_key).select(one, zero);
            let [ends_outside, ends_inside] = self.greatest(simd, problem.order.after[key] & keys);
            self.0[key] = [
                (ends_outside + ((ends_outside ^ inside) & one)).to_array(),
                (ends_inside + ((ends_inside ^ inside ^ in_region) & one)).to_array(),
            ];
        }
    }

    /// The greatest counts of `keys`, from both tables.
    #[inline(always)]
    pub fn greatest<S: Simd>(&self, simd: S, keys: KeySet) -> [u8x64<S>; 2] {
        let mut greatest = [u8x64::splat(simd, 0); 2];
        for key in keys.iter() {
            greatest[0] = greatest[0].max(u8x64::load_array_ref(simd, &self.0[key][0]));
            greatest[1] = greatest[1].max(u8x64::load_array_ref(simd, &self.0[key][1]));
        }
        greatest
    }
}
