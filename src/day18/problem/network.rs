//! The graph with each node's edges side by side, and the shortest ways in it: Dijkstra's algorithm
//! on a bucket queue (Dial, "Shortest-path forest with topological ordering", 1969).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;
use std::mem;

use super::lanes::FAR;
use crate::day18::graph::Graph;
use crate::day18::map::{KeySet, SPOTS, Spot, SpotSet};
use crate::day18::tuning::Work;
use crate::error::Result;
use crate::limits::{Lease, Resources};

/// A way between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    pub length: i32,
    /// Only the doors of wanted keys count. The others are open by the time a robot gets there.
    pub doors: KeySet,
}

impl Way {
    pub const NONE: Self = Self { length: FAR, doors: KeySet::EMPTY };

    /// The shorter way is better, and of two equally long the one with fewer doors.
    const fn beats(self, other: Self) -> bool {
        self.length < other.length
            || self.length == other.length && self.doors.len() < other.doors.len()
    }
}

pub struct Network {
    /// Each edge from both ends: the other end, and the way there.
    links: Vec<(u32, Way)>,
    /// Where each node's links start, and last where they end.
    starts: Vec<u32>,
    spot_at: Vec<Option<u8>>,
    pub node_of: [u32; SPOTS],
    /// The wanted keys and the starts.
    pub spots: SpotSet,
    /// The limits on searches in it.
    pub resources: Resources,
    _lease: Lease,
}

impl Network {
    /// The work of taking one node from the queue.
    const NODE_WORK: Work = 30;

    pub fn new(graph: &Graph<'_>, wanted: KeySet) -> Result<Self> {
        let resources = graph.resources;
        let mut lease = resources.lease();
        let mut starts = lease.filled(0, graph.nodes() + 1)?;
        for edge in &graph.edges {
            resources.work(1)?;
            starts[edge.near as usize] += 1;
            starts[edge.far as usize] += 1;
        }
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut links = resources.filled(&mut lease, (0, Way::NONE), 2 * graph.edges.len())?;
        for edge in &graph.edges {
            resources.work(1)?;
            let way = Way { length: edge.length, doors: edge.doors & wanted };
            for (from, to) in [(edge.near as usize, edge.far), (edge.far as usize, edge.near)] {
                starts[from] -= 1;
                links[starts[from] as usize] = (to, way);
            }
        }
        let spots = SpotSet::new(wanted, graph.robots);
        let mut spot_at = lease.filled(None, graph.nodes())?;
        spots.iter().for_each(|spot| spot_at[graph.node_of[spot] as usize] = Some(spot as u8));
        let resources = resources.clone();
        Ok(Self { links, starts, spot_at, node_of: graph.node_of, spots, resources, _lease: lease })
    }

    pub const fn nodes(&self) -> usize {
        self.spot_at.len()
    }

    pub fn links(&self, node: u32) -> &[(u32, Way)] {
        &self.links[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn spot_at(&self, node: u32) -> Option<Spot> {
        self.spot_at[node as usize].map(Spot::from)
    }

    /// Reads the links of `nodes` into the cache. A loop that does nothing else has many misses
    /// under way at once, which takes a sixth off a floor of 810×810 that is full of doors.
    pub fn prefetch(&self, nodes: impl Iterator<Item = u32>) {
        for node in nodes {
            let links = self.links(node);
            black_box([links.first(), links.last()].map(|link| link.map(|&(next, _)| next)));
        }
    }

    /// Dijkstra's algorithm from `spot` round the doors `shut`, until it has found `targets`. Among
    /// equally long ways it prefers few doors, not counting those that are `open` anyway.
    pub fn shortest_ways(
        &self,
        spot: Spot,
        mut targets: SpotSet,
        Doors { shut, open }: Doors,
        work: &mut Work,
    ) -> Result<[Way; SPOTS]> {
        let resources = &self.resources;
        let mut lease = resources.lease();
        let mut known = resources.filled(&mut lease, Way::NONE, self.nodes())?;
        *work += self.nodes() as Work / 2;
        known[self.node_of[spot] as usize].length = 0;
        let mut found = [Way::NONE; SPOTS];
        let mut queue = BucketQueue::new(resources);
        queue.add(0, self.node_of[spot])?;
        let mut bucket = Vec::new();
        while !targets.is_empty()
            && let Some(length) = queue.take_nearest(&mut bucket)?
        {
            resources.work(bucket.len())?;
            *work += bucket.len() as Work * Self::NODE_WORK;
            self.prefetch(bucket.iter().copied());
            for &node in &bucket {
                let here = known[node as usize];
                if here.length < length {
                    continue;
                }
                if let Some(spot) = self.spot_at(node).filter(|&spot| targets.contains(spot)) {
                    found[spot] = here;
                    targets.remove(spot);
                }
                for &(next, link) in self.links(node) {
                    let doors = here.doors | (link.doors - open);
                    let way = Way { length: length + link.length, doors };
                    let known = &mut known[next as usize];
                    if way.beats(*known) && !link.doors.meets(shut) {
                        if way.length < known.length {
                            queue.add(way.length, next)?;
                        }
                        *known = way;
                    }
                }
            }
        }
        Ok(found)
    }
}

/// What is known of the doors when a way is walked.
#[derive(Clone, Copy)]
pub struct Doors {
    pub shut: KeySet,
    pub open: KeySet,
}

/// How many lengths ahead have a bucket: one for each bit of a word.
const BUCKETS: usize = u64::BITS as usize;

/// A queue that hands out all its nearest items at once. Only items far ahead go through a heap,
/// so on an open floor the search is simply breadth first.
pub struct BucketQueue<T> {
    /// How far the latest bucket was.
    length: i32,
    /// The items less than [`BUCKETS`] ahead, by their length modulo that.
    near: [Vec<T>; BUCKETS],
    /// Bit `i` is set if there are near items `i` ahead.
    ahead: u64,
    far: BinaryHeap<Reverse<(i32, T)>>,
    lease: Lease,
}

impl<T: Ord> BucketQueue<T> {
    pub fn new(resources: &Resources) -> Self {
        let near = [const { Vec::new() }; BUCKETS];
        Self { length: 0, near, ahead: 0, far: BinaryHeap::new(), lease: resources.lease() }
    }

    #[inline(always)]
    pub fn add(&mut self, length: i32, item: T) -> Result<()> {
        let ahead = (length - self.length) as usize;
        if ahead < BUCKETS {
            self.ahead |= 1 << ahead;
            return self.lease.push(&mut self.near[length as usize % BUCKETS], item);
        }
        self.lease.reserve_heap(&mut self.far, 1)?;
        self.far.push(Reverse((length, item)));
        Ok(())
    }

    /// Replaces the items in `bucket` by the nearest, and gives their length.
    #[inline(always)]
    pub fn take_nearest(&mut self, bucket: &mut Vec<T>) -> Result<Option<i32>> {
        if self.ahead != 0 {
            self.length += self.ahead.trailing_zeros() as i32;
            self.ahead >>= self.ahead.trailing_zeros();
        } else if let Some(&Reverse((length, _))) = self.far.peek() {
            self.length = length;
        } else {
            return Ok(None);
        }
        while self.far.peek().is_some_and(|top| top.0.0 < self.length + BUCKETS as i32)
            && let Some(Reverse((length, item))) = self.far.pop()
        {
            self.add(length, item)?;
        }
        self.ahead &= !1;
        bucket.clear();
        mem::swap(bucket, &mut self.near[self.length as usize % BUCKETS]);
        Ok(Some(self.length))
    }
}
