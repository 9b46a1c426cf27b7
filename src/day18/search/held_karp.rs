//! The Held–Karp bound, for loops, open rooms and robots that share a region (Held and Karp, "The
//! traveling-salesman problem and minimum spanning trees", 1970).
//!
//! Join a region's robots into one node, and their paths form a spanning tree of the wanted keys.
//! So the lightest such tree is a bound, but a weak one, since trees may branch and paths may not.
//!
//! Give each spot a *Lagrangian multiplier*, and add it to each edge there. A route has two edges
//! at each key and one at each robot, except for one fewer where each path ends. So whatever the
//! multipliers, what they add to it is known, up to the choice of ends, and can be taken off again.
//! Raising them where the lightest tree branches, which is the *subgradient method*, then lifts
//! the bound, often to the true cost.
//!
//! Without this bound, seed 0 of the benchmarks' crowds takes 4.1 times the work.

use std::array;

use fearless_simd::Simd;

use super::cuts::HOPELESS;
use crate::day18::map::{KEY_BITS, KEYS, Key, KeySet, SPOT_BITS, SPOTS, Spot};
use crate::day18::problem::{FAR, Lanes, Problem, Region, Row, Tagged};
use crate::day18::tuning::{Schedule, Work};

/// An edge fills one lane: its weight, the spot that it comes from, and the key that it leads to.
type KeyEdge = Tagged<{ SPOT_BITS + KEY_BITS }>;
/// A spot's multiplier, and the spot.
type End = Tagged<SPOT_BITS>;

/// Scaled distances and multipliers stay below this.
const LIMIT: i32 = 1 << 17;

/// The weight of an edge that no route has. It stays above the others under any multipliers.
const NO_EDGE: i32 = 5 * LIMIT;
const _: () = assert!(NO_EDGE + 2 * LIMIT <= KeyEdge::LARGEST);

/// The multiplier at each spot, in scaled units.
#[derive(Clone, Copy)]
pub struct Multipliers([i32; SPOTS]);

impl Multipliers {
    pub const NONE: Self = Self([0; SPOTS]);
}

/// From nothing, with the rate falling to 0.001.
pub const FIRST_TUNING: Schedule = Schedule { steps: 200, rate: 0.3, decay: 0.972 };
/// From the parent's multipliers, in a few small steps.
pub const RETUNING: Schedule = Schedule { steps: 4, rate: 0.05, decay: 0.6 };
/// One tree, under the multipliers as they are.
pub const NO_TUNING: Schedule = Schedule { steps: 1, rate: 0.0, decay: 0.0 };
/// No tree at all, which leaves the other bounds.
pub const NO_TREES: Schedule = Schedule { steps: 0, ..NO_TUNING };

/// The work of a bound for so many `keys`. Each step of the `schedule` grows a tree.
pub const fn work_of(schedule: Schedule, keys: KeySet) -> Work {
    300 + schedule.steps as Work * (100 + 12 * keys.len() as Work)
}

/// What is left to do in one region.
pub struct Task<'a> {
    pub region: &'a Region,
    /// The wanted keys, at least one.
    pub keys: KeySet,
    /// Those that a robot can collect first.
    pub first: KeySet,
    /// Where the robots stand.
    pub robots: &'a [Spot],
}

pub struct HeldKarp {
    /// The tagged edges from each spot.
    edges: Box<[Row; SPOTS]>,
    /// Distances are multiplied by 2³² and divided by 2 to this power, rounding down.
    shift: u32,
}

impl HeldKarp {
    pub fn new(problem: &Problem) -> Self {
        let least = &problem.distances.least;
        let longest = least.iter().flat_map(|row| row.0).filter(|&length| length < FAR).max();
        let longest = 2 * longest.unwrap_or(0);
        let shift = 32 + (longest + 1).ilog2() + 1 - LIMIT.ilog2();
        // An edge can be walked either way, but shut doors may make each longer than it looks.
        let first = |from: Spot, key: Key| {
            problem.distances.ways(from, key).next().map_or(FAR, |way| way.length)
        };
        let shortest = |spot: Spot, key: Key| {
            first(spot, key).min(if spot < KEYS { first(key, spot) } else { FAR }).min(longest)
        };
        let weight = |spot: Spot, key: Key| {
            let exists = problem.region_keys[spot].contains(key);
            if exists { (i64::from(shortest(spot, key)) << 32 >> shift) as i32 } else { NO_EDGE }
        };
        let edge = |spot, key| KeyEdge::new(weight(spot, key), spot << KEY_BITS | key).0;
        let edges = Box::new(array::from_fn(|spot| Row(array::from_fn(|key| edge(spot, key)))));
        Self { edges, shift }
    }

    /// The best bound that `schedule` finds. It leaves the multipliers that gave it. Each step adds
    /// rate × bound × g / ‖g‖² to them, for the subgradient g.
    #[inline(always)]
    pub fn bound<S: Simd>(
        &self,
        simd: S,
        task: &Task<'_>,
        multipliers: &mut Multipliers,
        schedule: Schedule,
    ) -> u32 {
        let mut trial = *multipliers;
        let mut rate = schedule.rate;
        let mut best = 0;
        for trees in 1..=schedule.steps {
            let Some((bound, excess)) = self.lightest_tree(simd, task, &trial) else {
                return HOPELESS;
            };
            if bound > best {
                best = bound;
                *multipliers = trial;
            }
            let norm: i32 = excess.iter().map(|edges| edges * edges).sum();
            // With no excess the tree is itself a set of paths.
            if norm == 0 || trees == schedule.steps {
                break;
            }
            let step = ((rate * best as f32 / norm as f32) as i32).clamp(1, LIMIT);
            for (multiplier, edges) in trial.0.iter_mut().zip(excess) {
                *multiplier = (*multiplier + step * edges).clamp(-LIMIT, LIMIT);
            }
            rate *= schedule.decay;
        }
        ((best as u64) << self.shift).div_ceil(1 << 32).min(HOPELESS.into()) as u32
    }

    /// The bound under these multipliers, and how many edges too many the lightest tree has at each
    /// spot. `None` if there is no tree.
    #[inline(always)]
    fn lightest_tree<S: Simd>(
        &self,
        simd: S,
        task: &Task<'_>,
        Multipliers(multipliers): &Multipliers,
    ) -> Option<(i32, [i32; SPOTS])> {
        let mut at_keys = Row::ZERO;
        at_keys.0.copy_from_slice(&multipliers[..32]);
        let at_keys = at_keys.load(simd).shifted_left(KeyEdge::TAG_BITS);
        let at_spot = |spot: Spot| KeyEdge::new(multipliers[spot], 0).0;
        let mut bound = 0;
        let mut excess = [0; SPOTS];

        // Prim's algorithm.
        let mut lightest = Lanes::splat(simd, i32::MAX);
        for &spot in task.robots {
            let edges = self.edges[spot].load(simd) + at_keys + at_spot(spot);
            lightest = lightest.min(edges.only(task.first, i32::MAX));
            bound -= multipliers[spot];
            excess[spot] = -1;
        }
        let mut left = task.keys;
        while !left.is_empty() {
            let edge: KeyEdge = Tagged(lightest.only(left, i32::MAX).least());
            let weight = edge.number();
            let (from, key) = (edge.tag() >> KEY_BITS, edge.tag() % (1 << KEY_BITS));
            if weight >= NO_EDGE - 2 * LIMIT {
                return None;
            }
            bound += weight - 2 * multipliers[key];
            excess[from] += 1;
            excess[key] -= 1;
            left -= KeySet::only(key);
            let edges = self.edges[key].load(simd) + at_keys + at_spot(key);
            lightest = lightest.min(edges);
        }

        // The paths end where it is cheapest. A robot that stays where it is is its own end.
        let mut ends = [End::LAST; SPOTS];
        let idle = task.robots.iter().copied().filter(|_| task.robots.len() > 1);
        for spot in (task.keys & task.region.last_keys).iter().chain(idle) {
            ends[spot] = End::new(multipliers[spot], spot);
        }
        for _ in task.robots {
            let end: End = Tagged(ends.iter().map(|end| end.0).fold(i32::MAX, i32::min));
            ends[end.tag()] = End::LAST;
            bound += end.number();
            excess[end.tag()] += 1;
        }
        Some((bound, excess))
    }
}
