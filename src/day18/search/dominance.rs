//! Dominance rules (Ibaraki, "The power of dominance relations in branch-and-bound algorithms",
//! 1977): a move is left out if some best route begins with another.
//!
//! # The detour rule
//!
//! If fetching a key now is no dearer than fetching it later, fetch it now.
//!
//! Say that a robot can go to key j or key k now. Write `least` for a move's cost with every door
//! open, and `most` for its cost by the longest way that is worth taking. The move to k
//! *dominates* the move to j if `cost(k) + most(k, j) − cost(j) ≤ saving(k)`.
//!
//! **Then a route that begins with j is no better than some route that begins with k.** Put k in
//! before j, and take it out where it was.
//!
//! - The robot can get from k to j, if only by going back. So the start costs at most the left side
//!   more.
//! - Some robot went from a to k, and then to b or nowhere. Now it goes from a to b, which it can
//!   do by way of k, or stays. That never costs more, so a saving of 0 is always safe.
//! - A lone robot is that robot, and has been at j by then. So a and b are keys, neither against
//!   the prerequisites, and it saves at least `least(a, k) + least(k, b) − most(a, b)`, or
//!   `least(a, k)` if k can be its last. The saving is the least of these.
//! - No other move costs more, because holding k sooner shuts no door.
//!
//! Two moves can dominate each other, as in `a@b`, and then no route would be left. So the moves
//! take turns, and only one that still stands may strike another out. A move is struck by one that
//! stands to the end, or that is struck on a later turn: each chain ends at a move that is no
//! worse.
//!
//! Without this rule, the hardest real map takes 277 states in part 1, not 68.
//!
//! # A robot with nothing to wait for goes first
//!
//! Say that a robot is alone in its region, and each key that it could collect next is open now
//! *by the shortest way there is*. **Then its next move in a best route costs no more if it is made
//! before all others**, and holding that key sooner shuts no door for them.
//!
//! "Could collect next" must include a key that only waits for another region. That the robot can
//! reach its keys is not enough: in `.a#@C.B/@d#cDb.` the other is about to open a shorter way.
//!
//! Without this rule, real maps take 1.14 times as long.

use fearless_simd::Simd;

use crate::day18::map::{KEYS, KeySet, Spot};
use crate::day18::problem::{FAR, Lanes, Problem, Row};

/// The least that any route which ends on `last_keys` saves by skipping each key.
#[inline(always)]
pub fn savings<S: Simd>(simd: S, problem: &Problem, last_keys: KeySet) -> Row {
    let Problem { order, distances, .. } = problem;
    let mut savings = Lanes::splat(simd, 0);
    let mut onwards = [Row::FAR; KEYS];
    for region in problem.regions.iter().filter(|region| region.lone_robot.is_some()) {
        // Each lane is a key k that a route visits between keys a and b, or last after a.
        for b in region.keys.iter() {
            let earlier = region.keys - order.after.of(b) - KeySet::only(b);
            onwards[b] = distances.least[b].load(simd).only(earlier, FAR).store();
        }
        let mut least = Lanes::splat(simd, FAR);
        for a in region.keys.iter() {
            let later = region.keys - order.before.of(a) - KeySet::only(a);
            let direct = distances.most(a);
            let mut rest = Lanes::splat(simd, 0).only(last_keys, FAR);
            for b in later.iter() {
                rest = rest.min(onwards[b].load(simd) + -direct[b]);
            }
            least = least.min((distances.least[a].load(simd) + rest).only(later, FAR));
        }
        savings = savings.max(least.only(region.keys, 0));
    }
    savings.store()
}

/// Those of one robot's moves, at these `costs`, that the detour rule does not strike out.
#[inline(always)]
pub fn undominated<S: Simd>(simd: S, problem: &Problem, savings: &Row, costs: &Row) -> KeySet {
    let keys = costs.load(simd).near();
    let mut standing = keys;
    for key in keys.iter() {
        let detours = problem.distances.most(key).load(simd) + (costs[key] - savings[key] - 1);
        let struck = detours.below(costs.load(simd)) - KeySet::only(key);
        standing -= if standing.contains(key) { struck } else { KeySet::EMPTY };
    }
    standing
}

/// Whether the robot at `spot` may move first, with these `keys` left in its region.
#[inline(always)]
pub fn goes_first<S: Simd>(
    simd: S,
    problem: &Problem,
    spot: Spot,
    keys: KeySet,
    costs: &Row,
) -> bool {
    let longer = problem.distances.least[spot].load(simd).below(costs.load(simd));
    keys.is_within(problem.lone_keys) & !problem.ready(simd, keys).meets(longer)
}
