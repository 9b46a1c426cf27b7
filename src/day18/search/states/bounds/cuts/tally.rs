//! The sum of weight × crossings, for the best last key.
//!
//! The robot and the last key are outside all cuts but those above them in the tree. So start from
//! the *round trips*, the sum with both outside every cut, and correct it along those two paths.
//! The route's true last key is wanted and has no dependent in its region. It is among those that
//! are tried, so the least sum is a lower bound.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::centre::{self, Quarter};
use super::crossings::Crossings;
use super::tree::{AXES, Cut, FIRST_CLUSTER, LANES, NO_CUT, Tree, lane};
use crate::day18::map::{KEYS, KeySet, Spot};
use crate::day18::problem::{Problem, Row};
use crate::puzzle::MAX_CELLS;

/// The cost of finishing where no key is left to finish on.
const NO_LAST_KEY: i32 = 1 << 30;
/// The cost of finishing where the robot stands, so high that it is only chosen if no key is left.
const STAYING: i32 = 1 << 29;
/// The two paths add or take off at most twice the cells of a map. For a key's counts in the two
/// tables differ by at most 1, so a cut changes by at most 2 crossings. And all weights together
/// are at most the cells: a key adds its depth less its link, which is no more than its way adds
/// to the shortest ways to the keys before it.
const _: () = assert!(2 * MAX_CELLS < STAYING as usize / 2);

pub struct Cuts {
    tree: Tree,
    crossings: Crossings,
    last_keys: KeySet,
}

/// The crossings of each cut while some keys are wanted, from which all their bounds follow.
pub struct Tally<'a> {
    tree: &'a Tree,
    /// How often each cut is crossed if the robot and the last key are outside it.
    both_outside: [u8; LANES],
    /// How many crossings more or fewer it takes with the robot inside.
    robot_inside: [u8; LANES],
    /// The same with the last key inside instead, and with both.
    last_inside: [u8; LANES],
    both_inside: [u8; LANES],
    /// The least that a last key inside a cut adds to the cost of that cut and those within it.
    ending: [i32; LANES],
}

impl Cuts {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, problem: &Problem) -> Self {
        let mut cuts =
            Self { tree: Tree::empty(), crossings: Crossings::none(), last_keys: KeySet::EMPTY };
        for region in &problem.regions {
            let Some(start) = region.lone_robot else { continue };
            let clusters = cuts.tree.add_region(simd, problem, start, region.keys);
            cuts.crossings.add_region(simd, problem, &cuts.tree, region.keys, clusters);
            cuts.last_keys |= region.last_keys;
        }
        cuts
    }

    #[inline(always)]
    pub fn tally<S: Simd>(&self, simd: S, wanted: KeySet) -> Tally<'_> {
        let (tree, [ends_outside, ends_inside]) =
            (&self.tree, self.crossings.greatest(simd, wanted));
        // `(n + 1) & !1` rounds up to an even number, and `n | 1` to an odd one.
        let (both_outside, both_inside) = ((ends_outside + 1) & !1, (ends_inside + 1) & !1);
        let last_inside = ((ends_inside | 1) - both_outside).to_array();
        let mut ending = [0; LANES];
        for (cut, ending) in ending.iter_mut().enumerate() {
            *ending = cost(tree, cut, &last_inside);
        }
        if let Some(own) = ending.first_chunk_mut() {
            *own = Row(*own).load(simd).only(wanted & self.last_keys, NO_LAST_KEY).store().0;
        }
        for (cluster, halves) in (FIRST_CLUSTER..LANES).zip(&tree.halves) {
            ending[cluster] += ending[lane(halves[0])].min(ending[lane(halves[1])]);
        }
        Tally {
            tree,
            both_outside: both_outside.to_array(),
            robot_inside: ((ends_outside | 1) - both_outside).to_array(),
            last_inside,
            both_inside: (both_inside - both_outside).to_array(),
            ending,
        }
    }
}

impl Tally<'_> {
    /// The cost of all cuts if each robot starts and ends outside them all.
    #[inline(always)]
    pub fn round_trips(&self) -> i64 {
        let costs = self.tree.weight.iter().zip(self.both_outside);
        costs.map(|(&weight, crossings)| weight as u32 * u32::from(crossings)).sum::<u32>().into()
    }

    /// What a robot at `spot` adds to that, by starting there and ending on the best last key. If
    /// `spot` is a wanted key, this holds once it is collected, since its own count is for just then.
    #[inline(always)]
    pub fn ends(&self, spot: Spot) -> i64 {
        let tree = self.tree;
        if spot >= KEYS {
            if let Some((_, tops)) = tree.centre {
                // Every move from the start is as if from one of the corners.
                let from = |quarter| {
                    self.through_centre(quarter, tops, self.ending[lane(tops[quarter])], 0)
                };
                return (centre::STEPS + from(0).min(from(1)).min(from(2)).min(from(3))).into();
            }
            let ending = self.ending[lane(tree.top[spot])];
            return if ending > STAYING { 0 } else { ending.into() };
        }
        // Climb from the robot. The last key is under the sibling of some cut on the way.
        let (mut cut, mut ending, mut leaving) = (spot, STAYING, 0);
        loop {
            leaving += cost(tree, cut, &self.robot_inside);
            ending += cost(tree, cut, &self.both_inside);
            if tree.parent[cut] == NO_CUT {
                if let Some((centre, tops)) = tree.centre {
                    ending = self.through_centre(centre.quarter_of(spot), tops, ending, leaving);
                }
                return (if ending > STAYING / 2 { ending - STAYING } else { ending }).into();
            }
            ending = ending.min(leaving + self.ending[lane(tree.sibling[cut])]);
            cut = lane(tree.parent[cut]);
        }
    }

    /// The least over the last key's quarter, with the axes. The robot's own quarter costs `ending`
    /// if that is the one, and else `leaving`.
    #[inline(always)]
    fn through_centre(&self, own: Quarter, tops: [Cut; 4], ending: i32, leaving: i32) -> i32 {
        let [first, second] = [0, 1].map(|axis| {
            let change =
                |counts: &[u8; LANES]| centre::STEPS * i32::from(counts[AXES[axis]].cast_signed());
            // With the last key on the robot's side, and across the axis.
            select_unpredictable(
                own >> axis & 1 == 0,
                [0, change(&self.last_inside)],
                [change(&self.both_inside), change(&self.robot_inside)],
            )
        });
        let across = |axes: usize| {
            leaving
                + self.ending[lane(tops[(own ^ axes) % 4])]
                + first[axes & 1]
                + second[axes >> 1]
        };
        (ending + first[0] + second[0]).min(across(1)).min(across(2)).min(across(3))
    }
}

/// What so many more or fewer `crossings` of a cut cost.
#[inline(always)]
const fn cost(tree: &Tree, cut: usize, crossings: &[u8; LANES]) -> i32 {
    tree.weight[cut] * crossings[cut].cast_signed() as i32
}
