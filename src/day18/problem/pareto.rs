//! The Pareto-optimal ways to a key, where doors stand in loops.
//!
//! A short way can be shut while a long one is open, so a way is worth taking unless another
//! *dominates* it: one that is no longer and needs no other doors. They are found by label setting
//! (Martins, "On a multicriteria shortest path problem", 1984). Their number can grow exponentially
//! with the doors, so the listing may give up, and leave some spots to be searched from when the
//! need arises. With no listing at all, `gen day18 --loops 0.05 --seed 1` takes 1.6 times the work,
//! and a pattern database would know no doors.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::network::{BucketQueue, Doors, Network, Way};
use super::prerequisites::Prerequisites;
use crate::day18::map::{Key, KeySet, SPOTS, Spot, SpotSet};
use crate::day18::tuning::Tuning;
use crate::error::Result;
use crate::limits::Lease;

/// So many ways to each node, on average, do not count against [`Tuning::spare_ways`].
const USUAL_WAYS: usize = 4;

/// The ways to one key.
pub struct Listing {
    /// From each spot, shortest first. Their doors leave out those that are certainly open.
    pub from: [Vec<Way>; SPOTS],
    /// The spots from which there may be more ways than are listed.
    pub unfinished: SpotSet,
    /// None of those ways is shorter than this.
    pub reach: i32,
    lease: Lease,
}

impl Listing {
    /// It is empty unless the key is wanted.
    pub fn new(network: &Network, order: &Prerequisites, key: Key, tuning: Tuning) -> Result<Self> {
        let from = [const { Vec::new() }; SPOTS];
        let lease = network.resources.lease();
        let mut listing = Self { from, unfinished: SpotSet::default(), reach: 0, lease };
        if !order.wanted.contains(key) {
            return Ok(listing);
        }
        // No move leads from a key to itself, or to one that came before it.
        let shut = order.after.of(key) | KeySet::only(key);
        let doors = Doors { shut, open: order.before.of(key) };
        listing.unfinished = network.spots;
        shut.iter().for_each(|spot| listing.unfinished.remove(spot));
        let level = network.resources.level();
        dispatch!(level, simd => listing.search(simd, network, order, key, doors, tuning))?;
        // Each spot that has no way yet gets a shortest one. Many of those pass no door.
        if !listing.unfinished.is_empty() {
            let ways = network.shortest_ways(key, listing.unfinished, doors, &mut 0)?;
            for spot in listing.unfinished.iter() {
                if ways[spot] == Way::NONE {
                    listing.unfinished.remove(spot);
                } else if listing.from[spot].is_empty() {
                    listing.add(spot, ways[spot], order)?;
                }
            }
        }
        Ok(listing)
    }

    /// Dijkstra's algorithm, in which a node keeps each way that arrives and is not dominated.
    #[simd]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        order: &Prerequisites,
        key: Key,
        doors: Doors,
        tuning: Tuning,
    ) -> Result<()> {
        let resources = &network.resources;
        let mut labels = Labels::new(network)?;
        let mut queue = BucketQueue::new(resources);
        queue.add(0, (network.node_of[key], KeySet::EMPTY))?;
        let mut bucket = Vec::new();
        let mut allowed = tuning.spare_ways;
        while !self.unfinished.is_empty()
            && let Some(length) = queue.take_nearest(&mut bucket)?
        {
            self.reach = length;
            // A set of doors sorts before its supersets, so it is there in time to dominate them.
            bucket.sort_unstable_by_key(|&(_, doors)| doors);
            network.prefetch(bucket.iter().map(|&(node, _)| node));
            for &(node, passed) in &bucket {
                resources.work(1)?;
                let known = labels.at(node);
                if is_dominated(known, passed) {
                    continue;
                }
                let count = known.len();
                allowed += if count == 0 { USUAL_WAYS } else { 0 };
                if count == tuning.ways_per_node || allowed == 0 {
                    return Ok(());
                }
                allowed -= 1;
                labels.add(node, passed)?;
                if let Some(spot) = network.spot_at(node) {
                    self.add(spot, Way { length, doors: passed }, order)?;
                }
                for &(next, link) in network.links(node) {
                    let passed = passed | (link.doors - doors.open);
                    if !passed.meets(doors.shut) && !is_dominated(labels.at(next), passed) {
                        queue.add(length + link.length, (next, passed))?;
                    }
                }
            }
        }
        self.unfinished = SpotSet::default();
        Ok(())
    }

    fn add(&mut self, spot: Spot, way: Way, order: &Prerequisites) -> Result<()> {
        let way = Way { doors: way.doors - order.held_at(spot), ..way };
        let is_dominated = self.from[spot].iter().any(|known| known.doors.is_within(way.doors));
        if self.unfinished.contains(spot) && !is_dominated {
            self.lease.push(&mut self.from[spot], way)?;
            // No longer way is needed after one that is always open.
            if way.doors.is_empty() {
                self.unfinished.remove(spot);
            }
        }
        Ok(())
    }
}

/// The doors of each way that has reached each node, all in one list. With a list for each node,
/// `gen day18 --size 2001 --loops 1` takes 1.3 times as long.
struct Labels {
    /// Each node's part of `doors`, which has room up to the next power of two.
    parts: Vec<Range<u32>>,
    doors: Vec<KeySet>,
    lease: Lease,
}

impl Labels {
    fn new(network: &Network) -> Result<Self> {
        let mut lease = network.resources.lease();
        let parts = network.resources.filled(&mut lease, 0..0, network.nodes())?;
        Ok(Self { parts, doors: Vec::new(), lease })
    }

    #[inline(always)]
    fn at(&self, node: u32) -> &[KeySet] {
        let Range { start, end } = self.parts[node as usize];
        &self.doors[start as usize..end as usize]
    }

    #[inline(always)]
    fn add(&mut self, node: u32, doors: KeySet) -> Result<()> {
        let part = &mut self.parts[node as usize];
        let count = part.len();
        // A part that is full moves to the end of the list.
        if count.count_ones() <= 1 {
            let (start, room) = (self.doors.len(), (2 * count).max(1));
            self.lease.reserve(&mut self.doors, room)?;
            self.doors.extend_from_within(part.start as usize..part.end as usize);
            self.doors.resize(start + room, doors);
            *part = start as u32..(start + count) as u32;
        }
        self.doors[part.end as usize] = doors;
        part.end += 1;
        Ok(())
    }
}

/// Whether one of the `known` ways, which are no longer, needs no more than `doors`. It has no
/// early exit, so that it compiles to vectors.
#[inline(always)]
fn is_dominated(known: &[KeySet], doors: KeySet) -> bool {
    known.iter().fold(false, |found, known| found | known.is_within(doors))
}
