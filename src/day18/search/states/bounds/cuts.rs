//! The bound from cuts: how often must each corridor still be walked?
//!
//! A *cut* parts a region in two, with some keys *inside*, and the robot's start and the other
//! keys *outside*. In a maze without loops the cuts are its corridors, and weigh their lengths.
//! They can be read off the distances: the ways from the start r to keys a and b run together for
//! `overlap = (d(r, a) + d(r, b) − d(a, b)) / 2` steps. Clustering the keys by greatest overlap
//! gives a tree of cuts in any region, and no distance in that tree is above the true one.
//!
//! ```text
//!                 ╭──3── a        With a before c before b, and b last, the cut of weight 5 is
//!       ╭───5─────┤               crossed three times: in for a, out for c, in for b.
//!     r─┤         ╰──2── b
//!       ╰───4─── c                5 × 3  +  3 × 2  +  2 × 1  +  4 × 2  =  31
//! ```
//!
//! So a route costs at least the sum of weight × crossings, for the best choice of its last key.
//! This holds only for a robot that is alone in its region. Each cut has a lane: a key's own cut
//! has the key's, and the clusters come after those.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::day18::map::{KEYS, Key, KeySet, SPOTS, Spot};
use crate::day18::problem::{Problem, Row};

const LANES: usize = 64;
const FIRST_CLUSTER: usize = 32;

/// A cut's lane, or [`NO_CUT`].
type Cut = u8;
const NO_CUT: Cut = LANES as Cut - 1;

/// The cost of finishing where no key is left to finish on.
const NO_LAST_KEY: i32 = 1 << 30;
/// The cost of finishing where the robot stands, so high that it is only chosen if no key is left.
const STAYING: i32 = 1 << 29;

/// The crossings of each cut, for a route that ends outside it and for one that ends inside.
type Crossings = [[u8; LANES]; 2];

pub struct Cuts {
    weight: [i32; LANES],
    parent: [Cut; LANES],
    sibling: [Cut; LANES],
    /// The two halves of each cluster. Halves come before their cluster.
    halves: Vec<[Cut; 2]>,
    /// The topmost cut of each start's region.
    top: [Cut; SPOTS],
    /// What a robot on each key needs for that key's dependents alone.
    needs: [Crossings; KEYS],
    last_keys: KeySet,
}

/// The crossings of each cut while some keys are wanted, from which all their bounds follow.
pub struct Tally<'a> {
    cuts: &'a Cuts,
    /// How often each cut is crossed if the robot and the last key are outside it.
    both_outside: [u8; LANES],
    /// How many crossings more or fewer it takes with the robot inside.
    robot_inside: [u8; LANES],
    /// The same with the last key inside too.
    both_inside: [u8; LANES],
    /// The least that a last key inside a cut adds to the cost of that cut and those within it.
    ending: [i32; LANES],
}

impl Cuts {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, problem: &Problem) -> Self {
        let mut cuts = Self {
            weight: [0; LANES],
            parent: [NO_CUT; LANES],
            sibling: [NO_CUT; LANES],
            halves: Vec::with_capacity(KEYS),
            top: [NO_CUT; SPOTS],
            needs: [[[0; LANES]; 2]; KEYS],
            last_keys: KeySet::EMPTY,
        };
        for region in &problem.regions {
            let Some(start) = region.lone_robot else { continue };
            let first_cluster = cuts.halves.len();
            cuts.top[start] = cuts.cluster(simd, problem, start, region.keys);
            cuts.last_keys |= region.last_keys;
            cuts.find_needs(simd, problem, region.keys, first_cluster);
        }
        cuts
    }

    /// Single linkage. Prim's algorithm meets the keys in an order that keeps each cluster
    /// together, so a stack can close the clusters as the overlap falls. Gives the topmost cut.
    #[inline(always)]
    fn cluster<S: Simd>(&mut self, simd: S, problem: &Problem, start: Spot, keys: KeySet) -> Cut {
        let (least, depths) = (&problem.distances.least, &problem.distances.least[start]);
        // Each open cluster, with the overlap that links it to the one below.
        let (mut stack, mut height) = ([(NO_CUT, 0); KEYS], 0);
        // Minus 32 times the overlap with the keys so far, and in the low bits the key itself.
        let (mut links, mut left) = (Row::KEYS.load(simd), keys);
        loop {
            let nearest = links.only(left, i32::MAX).least();
            let overlap = -(nearest >> 5);
            while height > 1 && stack[height - 1].1 >= overlap {
                height -= 1;
                let (cut, depth) = stack[height];
                stack[height - 1].0 = self.join([stack[height - 1].0, cut], depth);
            }
            if left.is_empty() {
                return stack[0].0;
            }
            let key = (nearest & 31) as Key;
            left -= KeySet::only(key);
            self.weight[key] = depths[key];
            stack[height] = (key as Cut, overlap);
            height += 1;
            let twice = least[key].load(simd).minus(depths.load(simd) + depths[key]);
            links = links.min(twice.only(left, 0).shifted_left(4) + Row::KEYS.load(simd));
        }
    }

    /// A cut weighs its depth until it gets a parent, and then the depth that it adds.
    #[inline(always)]
    fn join(&mut self, halves: [Cut; 2], depth: i32) -> Cut {
        let cluster = FIRST_CLUSTER + self.halves.len();
        self.weight[cluster] = depth;
        for (half, other) in [(halves[0], halves[1]), (halves[1], halves[0])] {
            let half = lane(half);
            (self.parent[half], self.sibling[half]) = (cluster as Cut, other);
            self.weight[half] -= depth;
        }
        self.halves.push(halves);
        cluster as Cut
    }

    /// From a key, a robot needs as many crossings as from any dependent, and one more if that
    /// lies on the other side. Crossings are odd just if it ends on the other side, so that is the
    /// greatest need of a dependent, rounded up to the right parity.
    #[inline(always)]
    fn find_needs<S: Simd>(&mut self, simd: S, problem: &Problem, keys: KeySet, first: usize) {
        let (mut around, mut region) = ([0_u64; LANES], u64::from(keys.0));
        for cluster in (FIRST_CLUSTER + first..FIRST_CLUSTER + self.halves.len()).rev() {
            around[cluster] = around[lane(self.parent[cluster])] | 1 << cluster;
            region |= 1 << cluster;
        }
        let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
        let in_region = mask8x64::from_bitmask(simd, region).select(one, zero);
        for &key in problem.order.sorted.iter().rev().filter(|&&key| keys.contains(key)) {
            let cuts_round_key = around[lane(self.parent[key])] | 1 << key;
            let inside = mask8x64::from_bitmask(simd, cuts_round_key).select(one, zero);
            let [ends_outside, ends_inside] =
                self.greatest_needs(simd, problem.order.after[key] & keys);
            self.needs[key] = [
                (ends_outside + ((ends_outside ^ inside) & one)).to_array(),
                (ends_inside + ((ends_inside ^ inside ^ in_region) & one)).to_array(),
            ];
        }
    }

    #[inline(always)]
    fn greatest_needs<S: Simd>(&self, simd: S, keys: KeySet) -> [u8x64<S>; 2] {
        let mut greatest = [u8x64::splat(simd, 0); 2];
        for key in keys.iter() {
            greatest[0] = greatest[0].max(u8x64::load_array_ref(simd, &self.needs[key][0]));
            greatest[1] = greatest[1].max(u8x64::load_array_ref(simd, &self.needs[key][1]));
        }
        greatest
    }

    #[inline(always)]
    pub fn tally<S: Simd>(&self, simd: S, wanted: KeySet) -> Tally<'_> {
        let [ends_outside, ends_inside] = self.greatest_needs(simd, wanted);
        // A route crosses a cut an even number of times just if it ends on the side where it began.
        let (both_outside, both_inside) = ((ends_outside + 1) & !1, (ends_inside + 1) & !1);
        let last_inside = ((ends_inside | 1) - both_outside).to_array();
        let mut ending = [0; LANES];
        for (cut, ending) in ending.iter_mut().enumerate() {
            *ending = self.cost(cut, &last_inside);
        }
        if let Some(own) = ending.first_chunk_mut() {
            *own = Row(*own).load(simd).only(wanted & self.last_keys, NO_LAST_KEY).store().0;
        }
        for (cluster, halves) in (FIRST_CLUSTER..LANES).zip(&self.halves) {
            ending[cluster] += ending[lane(halves[0])].min(ending[lane(halves[1])]);
        }
        Tally {
            cuts: self,
            both_outside: both_outside.to_array(),
            robot_inside: ((ends_outside | 1) - both_outside).to_array(),
            both_inside: (both_inside - both_outside).to_array(),
            ending,
        }
    }

    /// The crossings are signed: at most twice the number of keys, or a few less than none.
    #[inline(always)]
    const fn cost(&self, cut: usize, crossings: &[u8; LANES]) -> i32 {
        self.weight[cut] * crossings[cut] as i8 as i32
    }
}

impl Tally<'_> {
    /// The cost of all cuts if each robot starts and ends outside them all.
    #[inline(always)]
    pub fn round_trips(&self) -> i64 {
        let costs = self.cuts.weight.iter().zip(self.both_outside);
        costs.map(|(&weight, crossings)| weight as u32 * u32::from(crossings)).sum::<u32>().into()
    }

    /// What a robot at `spot` adds to that, by starting there and ending on the best last key. If
    /// `spot` is a wanted key, this holds once it is collected: what the key itself needs, its
    /// dependents need too.
    #[inline(always)]
    pub fn ends(&self, spot: Spot) -> i64 {
        let cuts = self.cuts;
        let ending = if spot >= KEYS {
            let ending = self.ending[lane(cuts.top[spot])];
            return if ending > STAYING { 0 } else { ending.into() };
        } else {
            // Climb from the robot. The last key is under the sibling of some cut on the way.
            let (mut cut, mut ending, mut leaving) = (spot, STAYING, 0);
            loop {
                leaving += cuts.cost(cut, &self.robot_inside);
                ending += cuts.cost(cut, &self.both_inside);
                if cuts.parent[cut] == NO_CUT {
                    break ending;
                }
                ending = ending.min(leaving + self.ending[lane(cuts.sibling[cut])]);
                cut = lane(cuts.parent[cut]);
            }
        };
        // The cuts add or take off at most twice the cells of a map, which is below half of it.
        (if ending > STAYING / 2 { ending - STAYING } else { ending }).into()
    }
}

#[inline(always)]
const fn lane(cut: Cut) -> usize {
    cut as usize % LANES
}
