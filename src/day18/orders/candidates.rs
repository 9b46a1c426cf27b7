//! The ways into each key that the search over orders starts from.
//!
//! # Keys on the way are needs
//!
//! Say that a key c is *on* a move from a to b if c is not held, and going from a to c and on to b
//! costs no more than the move. **Some best route has no key on any move.** Take a best route, and
//! its first move with a key c on it. Collect c there. The robot that went for c later skips it,
//! which costs no more, and holding c sooner shuts no door. That move is now shorter and those
//! before it are as they were, so this can only be done so often before no key is on it. Then go on
//! to the next move.
//!
//! So a way may count each key that would be on it among its needs. This spares the search all the
//! routes that walk past a key and come back, which halves its work on
//! `gen day18 --loops 0.05 --robots 4`. It does not make c a prerequisite of b: in `a@cbd@` the
//! first robot would pass c on its way to b, but the best route has the second fetch b first.

use crate::day18::map::{BareMove, Key, KeySet, Spot};
use crate::day18::problem::{FAR, Problem};
use crate::error::Result;
use crate::limits::Lease;

/// A way into a key, by which a route may enter it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub length: i32,
    /// The keys that any route which takes it holds by then.
    pub needs: KeySet,
    /// Where the ways between two spots are too many to list, one candidate stands for all the
    /// rest. These are the doors of the shortest way that the order leaves open, and its length is
    /// at least that way's. Another may avoid the doors, so they are no needs.
    pub doors: KeySet,
    pub from: u8,
    pub key: u8,
}

impl Candidate {
    pub const fn spot(&self) -> Spot {
        self.from as Spot
    }

    pub const fn bare(&self) -> BareMove {
        BareMove { from: self.from as Spot, key: self.key as Key }
    }
}

/// All that are shorter than `limit`: by key, then by spot, and then shortest first.
pub fn all_candidates(problem: &Problem, limit: i32, lease: &mut Lease) -> Result<Vec<Candidate>> {
    let Problem { order, distances, .. } = problem;
    let mut all = Vec::new();
    for key in order.wanted.iter() {
        problem.resources.check_interrupt()?;
        let spots = (order.wanted - order.after.of(key) - KeySet::only(key)).iter();
        for spot in spots.chain(problem.start.spots()) {
            let held = order.held_at(spot) | order.before.of(key);
            let (from, to) = (spot as u8, key as u8);
            let new = |length, needs, doors| Candidate { length, needs, doors, from, key: to };
            let unlisted = distances.unlisted(spot, key);
            for way in distances.ways(spot, key).take_while(|way| way.length < unlisted.min(limit))
            {
                let held = way.doors.iter().fold(held, |held, door| held | order.held_at(door));
                let needs = with_keys_on_the_way(problem, spot, key, way.length, held);
                lease.push(&mut all, new(way.length, needs, KeySet::EMPTY))?;
            }
            if let Some(shortest) = distances.ways(spot, key).next()
                && unlisted < limit.min(FAR)
            {
                lease.push(&mut all, new(unlisted, held, shortest.doors))?;
            }
        }
    }
    Ok(all)
}

/// `held`, and the keys that would be on a move of this `length` if they were not held too.
fn with_keys_on_the_way(
    problem: &Problem,
    spot: Spot,
    key: Key,
    length: i32,
    mut held: KeySet,
) -> KeySet {
    let Problem { order, distances, .. } = problem;
    let cost = |from, to, held| {
        distances.ways(from, to).find(|way| way.doors.is_within(held)).map_or(FAR, |way| way.length)
    };
    let near = (order.wanted - KeySet::only(key))
        .filter(|other| distances.least[spot][other] + distances.least[other][key] <= length);
    loop {
        let passed = (near - held).filter(|other| {
            order.before.of(other).is_within(held)
                && cost(spot, other, held) + cost(other, key, held | KeySet::only(other)) <= length
        });
        if passed.is_empty() {
            return held;
        }
        held |= passed;
    }
}
