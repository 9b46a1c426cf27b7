//! A tree of cuts, read off the distances.
//!
//! Let r be the robot's start, and call d(r, a) the *depth* of key a. In a maze without loops, the
//! ways from r to a and b run together for `overlap = (d(r, a) + d(r, b) − d(a, b)) / 2` steps.
//!
//! With loops the overlaps need not fit a tree, so raise them. A chain of keys is as strong as the
//! least overlap of two neighbours in it, and the *fork* of a and b is the strength of their
//! strongest chain. Chains can be joined, so for each h the keys with forks of at least h fall into
//! *clusters*, and those of a greater h lie within those of a lesser. That is a tree, in which a
//! lies at its depth, and the ways to a and b part at their fork. No weight is negative, because by
//! the triangle inequality no overlap of a passes its depth.
//!
//! **No distance in the tree is above the true one.** From r they are equal. Between keys it is
//! d(r, a) + d(r, b) − 2 × fork. The chain of a and b alone makes the fork at least their overlap,
//! so that is at most d(a, b).
//!
//! # Finding the clusters
//!
//! Prim's algorithm always takes next the key with the greatest overlap with one that it has taken.
//! Call that overlap the key's *link*. **The fork of two keys is the least link after the first and
//! up to the second.** Let that link be h.
//!
//! - No chain is stronger. It must step from the keys before that link to the others, and h was
//!   the greatest overlap between those.
//! - Some chain is as strong. Go back to the latest key s whose link is below h, or else to the very
//!   first. Each key after s, up to the second, overlaps an earlier one by at least h. That one is
//!   not before s, or the link of s would be as great. So they all have chains to s.
//!
//! So each cluster is a run of keys in Prim's order, and a stack can close them as the links fall.

use std::ops::Range;

use fearless_simd::Simd;

use super::centre::{self, Centre};
use crate::day18::map::{KEY_BITS, KEYS, Key, KeySet, SPOTS, Spot};
use crate::day18::problem::{Problem, Row, Tagged};
use crate::puzzle::MAX_CELLS;

/// Each cut has a lane. A key's own cut has the key's, and the clusters come after those.
pub const LANES: usize = 64;
pub const FIRST_CLUSTER: usize = 1 << KEY_BITS;

/// A cut's lane, or [`NO_CUT`].
pub type Cut = u8;
pub const NO_CUT: Cut = LANES as Cut - 1;
/// The lanes of the two axes of a [`Centre`].
pub const AXES: [usize; 2] = [LANES - 3, LANES - 2];
/// The top of a quarter without keys: the cut of a key that is never wanted.
const NO_KEYS: Cut = KEYS as Cut;
const _: () = assert!(KEYS < FIRST_CLUSTER && FIRST_CLUSTER + KEYS < AXES[0]);

/// Minus a key's link, and the key.
type Link = Tagged<KEY_BITS>;
const _: () = assert!(MAX_CELLS <= Link::LARGEST as usize);

pub struct Tree {
    pub weight: [i32; LANES],
    pub parent: [Cut; LANES],
    pub sibling: [Cut; LANES],
    /// The two halves of each cluster. Halves come before their cluster.
    pub halves: Vec<[Cut; 2]>,
    /// The topmost cut of each start's region.
    pub top: [Cut; SPOTS],
    /// Only where the map has one region, with the topmost cut of each quarter.
    pub centre: Option<(Centre, [Cut; 4])>,
}

impl Tree {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            weight: [0; LANES],
            parent: [NO_CUT; LANES],
            sibling: [NO_CUT; LANES],
            halves: Vec::with_capacity(KEYS),
            top: [NO_CUT; SPOTS],
            centre: None,
        }
    }

    /// Adds the cuts of the robot at `start`, and gives the lanes of their clusters.
    #[inline(always)]
    pub fn add_region<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        start: Spot,
        keys: KeySet,
    ) -> Range<usize> {
        let first_cluster = FIRST_CLUSTER + self.halves.len();
        if problem.regions.len() == 1
            && let Some(centre) = Centre::find(simd, problem, start, keys)
        {
            let mut tops = [NO_KEYS; 4];
            for (top, keys) in tops.iter_mut().zip(centre.quarters).filter(|it| !it.1.is_empty()) {
                *top = self.grow(simd, problem, start, keys);
                self.weight[lane(*top)] -= centre::STEPS;
            }
            for axis in AXES {
                self.weight[axis] = centre::STEPS;
            }
            self.centre = Some((centre, tops));
        } else {
            self.top[start] = self.grow(simd, problem, start, keys);
        }
        first_cluster..FIRST_CLUSTER + self.halves.len()
    }

    /// The axes that `key` is inside, as a set of lanes.
    #[inline(always)]
    pub fn axes_round(&self, key: Key) -> u64 {
        self.centre.map_or(0, |(centre, _)| (centre.quarter_of(key) as u64) << AXES[0])
    }

    /// Joins `keys` in one tree, and gives its topmost cut.
    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, problem: &Problem, start: Spot, keys: KeySet) -> Cut {
        let (least, depths) = (&problem.distances.least, &problem.distances.least[start]);
        // Each open cluster, with the link that joins it to the one below.
        let (mut stack, mut height) = ([(NO_CUT, 0); KEYS], 0);
        let (mut links, mut left) = (Row::KEYS.load(simd), keys);
        loop {
            // Once no key is left, this link is below all others, and closes every cluster.
            let next: Link = Tagged(links.only(left, i32::MAX).least());
            let (link, key) = (-next.number(), next.tag());
            while height > 1 && stack[height - 1].1 >= link {
                height -= 1;
                let (cut, fork) = stack[height];
                stack[height - 1].0 = self.join([stack[height - 1].0, cut], fork);
            }
            if left.is_empty() {
                return stack[0].0;
            }
            left -= KeySet::only(key);
            self.weight[key] = depths[key];
            stack[height] = (key as Cut, link);
            height += 1;
            // Minus twice each overlap, so one bit less of a shift halves it. It is even, as the
            // length of any round trip on a grid is, and leaves the tag clear.
            let twice = least[key].load(simd).minus(depths.load(simd) + depths[key]);
            let offered = twice.only(left, 0).shifted_left(Link::TAG_BITS - 1);
            links = links.min(offered + Row::KEYS.load(simd));
        }
    }

    /// A cut weighs its depth until it gets a parent, and then the depth that it adds.
    #[inline(always)]
    fn join(&mut self, halves: [Cut; 2], fork: i32) -> Cut {
        let cluster = FIRST_CLUSTER + self.halves.len();
        self.weight[cluster] = fork;
        for (half, other) in [(halves[0], halves[1]), (halves[1], halves[0])] {
            let half = lane(half);
            (self.parent[half], self.sibling[half]) = (cluster as Cut, other);
            self.weight[half] -= fork;
        }
        self.halves.push(halves);
        cluster as Cut
    }
}

/// The remainder only spares a bounds check.
#[inline(always)]
pub const fn lane(cut: Cut) -> usize {
    cut as usize % LANES
}
