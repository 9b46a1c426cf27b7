//! The cuts of a region, read off the distances.
//!
//! # The tree
//!
//! This is single-linkage clustering on Gromov products, which is how Gromov ("Hyperbolic groups",
//! 1987) approximates a metric from below by a tree.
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
//! - Some chain is as strong. Go back to the latest key s whose link is below h, or else to the
//!   very first. Each key after s, up to the second, overlaps an earlier one by at least h. That
//!   one is not before s, or the link of s would be as great. So they all have chains to s.
//!
//! So each cluster is a run of keys in Prim's order, and a stack can close them as the links fall.
//!
//! # The open centre of an official map
//!
//! ```text
//!        0 ─┬─ 1       The robot starts 2 steps from each of four corners, and a *quarter* of the
//!        ├──r──┤       keys lies behind each. From corner 0 it is 2 steps to 1 or 2, but 4 to 3.
//!        2 ─┴─ 3       A tree has 2 for all three, and the search then tries every order.
//! ```
//!
//! Two cuts that cross each other do fit. These *axes* part east from west and south from north,
//! and each weighs 2. Each quarter then gets a tree of its own, which begins at its corner. The
//! quarters are read off the overlaps, which must be at least 2 within a quarter, 1 across one axis
//! and 0 across both.
//!
//! **Then no move between keys is shorter than the cuts that it crosses weigh.** Within a quarter
//! that is the tree's own claim, and with forks of at least 2 its top cut can spare the 2 steps to
//! the corner. Between quarters, the cuts weigh (d(r, a) − 2) + (d(r, b) − 2) + 2 × axes, which by
//! those overlaps is just d(a, b).
//!
//! **The first move is different**, since the start is on neither side of an axis. The move to a
//! costs d(r, a), which is 2 more than the cuts from a's own corner weigh. So a route costs at
//! least 2 more than the cuts that it crosses if it starts in the best of the four corners.
//!
//! Without the axes, the hardest real map takes 191 states in part 1, not 68.

use fearless_simd::Simd;

use crate::day18::map::{KEY_BITS, KEYS, Key, KeySet, SPOTS, Spot};
use crate::day18::problem::{Lanes, Problem, Row, Tagged};
use crate::puzzle::MAX_CELLS;

/// Each cut has a lane. The axes come first, and each key adds its own cut and at most one cluster.
pub const LANES: usize = 64;
/// The two axes, as a set of lanes.
pub const AXES: u64 = 0b11;
const _: () = assert!(2 + 2 * KEYS <= LANES);

/// The steps from the start to a corner of the centre, and from a corner to the next.
pub const CENTRE_STEPS: i32 = 2;

/// Minus a key's link, and the key.
type Link = Tagged<KEY_BITS>;
const _: () = assert!(MAX_CELLS <= Link::LARGEST as usize);

pub struct CutTree {
    pub weights: [i32; LANES],
    /// The cuts that each spot is inside, as a set of lanes.
    pub around: [u64; SPOTS],
    /// Whether the axes are in use. They can be only where the map has one region.
    pub has_centre: bool,
    /// The cluster that each cut lies in, or 0 for a topmost one.
    parents: [u8; LANES],
    /// How many lanes are taken.
    count: usize,
}

impl CutTree {
    pub const EMPTY: Self = Self {
        weights: [0; LANES],
        around: [0; SPOTS],
        has_centre: false,
        parents: [0; LANES],
        count: 2,
    };

    /// Adds the cuts of the robot at `start`.
    #[inline(always)]
    pub fn add_region<S: Simd>(&mut self, simd: S, problem: &Problem, start: Spot, keys: KeySet) {
        let least = &problem.distances.least[..];
        let is_whole_map = problem.regions.len() == 1;
        let quarters = if is_whole_map { quarters(simd, least, start, keys) } else { None };
        self.has_centre = quarters.is_some();
        let parts = quarters.unwrap_or([keys, KeySet::EMPTY, KeySet::EMPTY, KeySet::EMPTY]);
        // The number of a quarter is the set of the axes that it is inside.
        for (axes, keys) in (0..).zip(parts).filter(|(_, keys)| !keys.is_empty()) {
            self.grow(simd, least, start, keys, axes);
            if self.has_centre {
                self.weights[self.count - 1] -= CENTRE_STEPS;
                self.weights[..2].fill(CENTRE_STEPS);
            }
        }
        debug_assert!(self.weights.iter().all(|&weight| weight >= 0));
    }

    /// Joins `keys` in one tree, inside these `axes`. Its topmost cut comes last.
    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, least: &[Row], start: Spot, keys: KeySet, axes: u64) {
        let depths = &least[start];
        let first = self.count;
        // Each open cluster, with the link that joins it to the one below.
        let mut stack = [(0, 0); KEYS];
        let mut height = 0;
        let tags = Row(std::array::from_fn(|key| key as i32)).load(simd);
        let mut links = tags;
        let mut left = keys;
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
                break;
            }
            left -= KeySet::only(key);
            self.around[key] = self.count as u64;
            stack[height] = (self.add_cut(depths[key]), link);
            height += 1;
            // Minus twice each overlap, so one bit less of a shift halves it. It is even, as the
            // length of any round trip on a grid is, and leaves the tag clear.
            let twice = least[key].load(simd).minus(depths.load(simd) + depths[key]);
            let offered = twice.only(left, 0).shifted_left(Link::TAG_BITS - 1);
            links = links.min(offered + tags);
        }

        // So far `around` has each key's own lane. A cluster comes after its halves.
        let mut enclosing = [axes; LANES];
        for cut in (first..self.count).rev() {
            enclosing[cut % LANES] =
                enclosing[usize::from(self.parents[cut % LANES]) % LANES] | 1 << cut;
        }
        for key in keys.iter() {
            self.around[key] = enclosing[self.around[key] as usize % LANES];
        }
    }

    /// A cut weighs its depth until it gets a parent, and then the depth that it adds.
    fn add_cut(&mut self, depth: i32) -> u8 {
        self.weights[self.count] = depth;
        self.count += 1;
        self.count as u8 - 1
    }

    fn join(&mut self, halves: [u8; 2], fork: i32) -> u8 {
        let cluster = self.add_cut(fork);
        for half in halves {
            self.parents[usize::from(half) % LANES] = cluster;
            self.weights[usize::from(half) % LANES] -= fork;
        }
        cluster
    }
}

/// The keys of each quarter, if their overlaps are those of an open centre. Some may be empty.
#[inline(always)]
fn quarters<S: Simd>(simd: S, least: &[Row], start: Spot, keys: KeySet) -> Option<[KeySet; 4]> {
    let [first, beside, opposite] = by_axes(simd, least, start, keys, keys.first()?);
    let [second, ..] = by_axes(simd, least, start, keys, beside.first()?);
    let quarters = [first, second & beside, beside - second, opposite];
    for (quarter, own) in quarters.into_iter().enumerate() {
        let opposite = quarters[quarter ^ 3];
        for key in own.iter() {
            if by_axes(simd, least, start, keys, key) != [own, keys - own - opposite, opposite] {
                return None;
            }
        }
    }
    Some(quarters)
}

/// Those of `keys` whose overlaps put them across no axis from `key`, across one, and across both.
#[inline(always)]
fn by_axes<S: Simd>(simd: S, least: &[Row], start: Spot, keys: KeySet, key: Key) -> [KeySet; 3] {
    let twice = (least[start].load(simd) + least[start][key]).minus(least[key].load(simd));
    let across = keys & twice.below(Lanes::splat(simd, 2 * CENTRE_STEPS));
    let opposite = keys & twice.below(Lanes::splat(simd, CENTRE_STEPS));
    [keys - across, across - opposite, opposite]
}
