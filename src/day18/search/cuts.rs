//! The cut bound: how often must each corridor still be walked?
//!
//! A *cut* parts a region in two, with some keys *inside*. No move is shorter than the cuts of the
//! [`CutTree`] that it crosses weigh, so a route costs at least the sum of weight × crossings.
//!
//! ```text
//!                 ╭──3── a        With a before c before b, and b last, the cut of weight 5 is
//!       ╭───5─────┤               crossed three times: in for a, out for c, in for b.
//!     r─┤         ╰──2── b
//!       ╰───4─── c                5 × 3  +  3 × 2  +  2 × 1  +  4 × 2  =  31
//! ```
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
//! keys, rounded up to the parity of its own side. The rounding depends on the ending side all
//! along a chain of keys, so each side has a table of its own. One for both would overcount on
//! `#v/xw/c@`, which takes 4 steps.
//!
//! The last key decides the ending side of every cut. A route's last key is wanted and has no
//! dependent in its region, so the least sum over all such keys is a lower bound.
//!
//! All this is about one robot that is alone in its region, and such regions add up. In `@a@b` one
//! robot would cross cuts that weigh 3, but the two take 2 steps. A shared region gets no cuts.
//!
//! Without this bound, the median real map takes 475 states in part 1, not 22.

use fearless_simd::{mask8x64, prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::cut_tree::{AXES, CENTRE_STEPS, CutTree, LANES};
use crate::day18::map::{KEYS, Key, KeySet, Spot};
use crate::day18::problem::Problem;
use crate::puzzle::MAX_CELLS;

/// The bound of a state from which no route is left. No route is so long, and none overflows it.
pub const HOPELESS: u32 = 1 << 31;
const _: () = assert!(KEYS * MAX_CELLS < HOPELESS as usize);

pub struct Cuts {
    tree: CutTree,
    /// Each key's count for each cut: if the route ends outside the cut, and if it ends inside.
    counts: [[[u8; LANES]; 2]; KEYS],
}

/// The greatest counts of some wanted keys in one region, from both tables.
type Counts<S> = [u8x64<S>; 2];

impl Cuts {
    pub const fn empty() -> Self {
        Self { tree: CutTree::EMPTY, counts: [[[0; LANES]; 2]; KEYS] }
    }

    /// Finds the cuts, and their counts all at once: one cut in each lane.
    #[simd]
    pub fn fill<S: Simd>(&mut self, simd: S, problem: &Problem) {
        for region in &problem.regions {
            let Some(start) = region.lone_robot else { continue };
            self.tree.add_region(simd, problem, start, region.keys);
            let mut left = region.keys;
            while !left.is_empty() {
                let latest = problem.order.after.free_in(simd, left);
                for key in latest.iter() {
                    let dependents = problem.order.after.of(key) & region.keys;
                    let [outside, inside] = self.counts(simd, problem, dependents);
                    let side = self.tree.around[key];
                    self.counts[key][0] = rounded_up(outside, side).to_array();
                    self.counts[key][1] = rounded_up(inside, !side).to_array();
                }
                left -= latest;
            }
        }
    }

    /// No key's count is below a dependent's, so only those of `keys` that are ready can matter.
    #[inline(always)]
    pub fn counts<S: Simd>(&self, simd: S, problem: &Problem, keys: KeySet) -> Counts<S> {
        let mut greatest = [u8x64::splat(simd, 0); 2];
        for key in problem.ready(simd, keys).iter() {
            greatest[0] = greatest[0].max(u8x64::load_array_ref(simd, &self.counts[key][0]));
            greatest[1] = greatest[1].max(u8x64::load_array_ref(simd, &self.counts[key][1]));
        }
        greatest
    }

    /// The bound for a robot at `spot` that ends on `last`. If `spot` is one of the keys counted,
    /// it holds once that is collected, since a key's own count is for just then.
    #[inline(always)]
    pub fn bound<S: Simd>(&self, [outside, inside]: Counts<S>, spot: Spot, last: Key) -> u32 {
        let ends_inside = self.tree.around[last];
        let counts = mask8x64::from_bitmask(outside.simd, ends_inside).select(inside, outside);
        let mut crossings = rounded_up(counts, self.tree.around[spot] ^ ends_inside);
        let mut steps = 0;
        if spot >= KEYS && self.tree.has_centre {
            // The first move is as long as if it went by way of a corner, and that can be on either
            // side of each axis. So their counts are not rounded.
            crossings = mask8x64::from_bitmask(outside.simd, AXES).select(counts, crossings);
            steps = CENTRE_STEPS as u32;
        }
        let costs = self.tree.weights.iter().zip(crossings.to_array());
        steps + costs.map(|(&weight, times)| weight as u32 * u32::from(times)).sum::<u32>()
    }

    /// The least bound over `last_keys`, or the first that is no more than `enough`.
    #[inline(always)]
    pub fn least<S: Simd>(
        &self,
        counts: Counts<S>,
        spot: Spot,
        last_keys: KeySet,
        enough: u32,
    ) -> u32 {
        let mut least = HOPELESS;
        for last in last_keys.iter() {
            least = least.min(self.bound(counts, spot, last));
            if least <= enough {
                break;
            }
        }
        least
    }

    /// For each lone robot the last key with the least bound, and the other regions' last keys. No
    /// route that ends otherwise is shorter than the number beside them.
    #[simd]
    pub fn likeliest_last_keys<S: Simd>(&self, simd: S, problem: &Problem) -> (KeySet, u64) {
        let mut last_keys = problem.order.wanted - problem.lone_keys;
        let mut total = 0;
        let mut margin = HOPELESS;
        for region in &problem.regions {
            let Some(start) = region.lone_robot else { continue };
            let counts = self.counts(simd, problem, region.keys);
            let mut least = (HOPELESS, 0);
            let mut second = HOPELESS;
            for last in region.last_keys.iter() {
                let bound = self.bound(counts, start, last);
                second = second.min(bound.max(least.0));
                least = least.min((bound, last));
            }
            last_keys |= KeySet::only(least.1);
            total += u64::from(least.0);
            margin = margin.min(second - least.0);
        }
        (last_keys, total + u64::from(margin))
    }
}

/// Rounds each count up: to an odd number in the lanes `odd`, and to an even one in the others.
#[inline(always)]
fn rounded_up<S: Simd>(counts: u8x64<S>, odd: u64) -> u8x64<S> {
    mask8x64::from_bitmask(counts.simd, odd).select(counts | 1, (counts + 1) & !1)
}
