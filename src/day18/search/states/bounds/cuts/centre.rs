//! The open centre of an official map, which no tree fits.
//!
//! ```text
//!        0 ─┬─ 1       The robot starts 2 steps from each of four corners, and a *quarter* of the
//!        ├──r──┤       keys lies behind each. From corner 0 it is 2 steps to 1 or 2, but 4 to 3.
//!        2 ─┴─ 3       A tree has 2 for all three, and the search then tries every order.
//! ```
//!
//! Two cuts that cross each other do fit. These *axes* part east from west and south from north,
//! and each weighs 2. Each quarter then gets a tree of its own, which begins at its corner.
//!
//! The quarters are read off the [overlaps](super::tree), which must be at least 2 within a
//! quarter, 1 across one axis and 0 across both. **Then no move is shorter than the cuts that it
//! crosses weigh.** Within a quarter that is the tree's own claim, and with forks of at least 2 its
//! top cut can spare the 2 steps to the corner. Between quarters, the cuts weigh
//! (d(r, a) − 2) + (d(r, b) − 2) + 2 × axes, which by those overlaps is just d(a, b).

use fearless_simd::Simd;

use crate::day18::map::{Key, KeySet, Spot};
use crate::day18::problem::{Lanes, Problem};

/// The steps from the start to a corner, and from a corner to the next.
pub const STEPS: i32 = 2;

/// From 0 to 3. Bit 0 is set inside the first axis, and bit 1 inside the second.
pub type Quarter = usize;

#[derive(Clone, Copy)]
pub struct Centre {
    /// Some may be empty.
    pub quarters: [KeySet; 4],
}

impl Centre {
    /// `None` unless the overlaps of `keys` are those of an open centre round `start`.
    #[inline(always)]
    pub fn find<S: Simd>(simd: S, problem: &Problem, start: Spot, keys: KeySet) -> Option<Self> {
        let [first, beside, opposite] = by_axes(simd, problem, start, keys, keys.iter().next()?);
        let [second, ..] = by_axes(simd, problem, start, keys, beside.iter().next()?);
        let centre = Self { quarters: [first, second & beside, beside - second, opposite] };
        for (quarter, own) in centre.quarters.into_iter().enumerate() {
            let opposite = centre.quarters[quarter ^ 3];
            for key in own.iter() {
                if by_axes(simd, problem, start, keys, key)
                    != [own, keys - own - opposite, opposite]
                {
                    return None;
                }
            }
        }
        Some(centre)
    }

    #[inline(always)]
    pub fn quarter_of(&self, key: Key) -> Quarter {
        let [_, second, third, fourth] = self.quarters;
        usize::from((second | fourth).contains(key))
            | usize::from((third | fourth).contains(key)) << 1
    }
}

/// Those of `keys` whose overlaps put them across no axis from `key`, across one, and across both.
#[inline(always)]
fn by_axes<S: Simd>(
    simd: S,
    problem: &Problem,
    start: Spot,
    keys: KeySet,
    key: Key,
) -> [KeySet; 3] {
    let (least, depths) = (&problem.distances.least, &problem.distances.least[start]);
    let twice = (depths.load(simd) + depths[key]).minus(least[key].load(simd));
    let across = keys & twice.below(Lanes::splat(simd, 2 * STEPS));
    let opposite = keys & twice.below(Lanes::splat(simd, STEPS));
    [keys - across, across - opposite, opposite]
}
