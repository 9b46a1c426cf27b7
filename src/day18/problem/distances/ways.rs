//! Distances in a graph that is large or has doors in its loops: one search for each key.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::{array, iter};

use rayon::prelude::*;

use crate::day18::graph::Graph;
use crate::day18::map::{KEYS, Key, KeySet, SPOTS, Spot};
use crate::day18::problem::lanes::{FAR, Row, Table};
use crate::day18::problem::prerequisites::Prerequisites;
use crate::limits::Resources;

/// From this many nodes on, a second thread gains more than it costs to wake.
const PARALLEL_NODES: usize = 400;

/// One way between two nodes.
#[derive(Clone, Copy)]
pub struct Way {
    pub length: i32,
    pub doors: KeySet,
}

/// A graph with each node's edges side by side.
pub struct Network {
    /// The first `degrees[node]` entries are a neighbour and the way there.
    links: Vec<[(u32, Way); 4]>,
    degrees: Vec<u8>,
    spot_at: Vec<Option<u8>>,
    node_of: [u32; SPOTS],
    wanted: KeySet,
    robots: usize,
}

impl Network {
    /// Only the doors of `wanted` keys can be shut.
    pub fn new(graph: &Graph, wanted: KeySet) -> Self {
        let nodes = graph.nodes();
        let mut network = Self {
            links: vec![[(0, Way { length: FAR, doors: KeySet::EMPTY }); 4]; nodes],
            degrees: vec![0; nodes],
            spot_at: vec![None; nodes],
            node_of: graph.node_of,
            wanted,
            robots: graph.robots,
        };
        for edge in &graph.edges {
            let way = Way { length: edge.length, doors: edge.doors & wanted };
            for (from, to) in [(edge.near as usize, edge.far), (edge.far as usize, edge.near)] {
                network.links[from][usize::from(network.degrees[from])] = (to, way);
                network.degrees[from] += 1;
            }
        }
        for spot in network.spots() {
            network.spot_at[graph.node_of[spot] as usize] = Some(spot as u8);
        }
        network
    }

    fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        self.wanted.iter().chain(KEYS..KEYS + self.robots)
    }

    fn links(&self, node: u32) -> &[(u32, Way)] {
        &self.links[node as usize][..usize::from(self.degrees[node as usize])]
    }

    /// How many searches may run at once. Each needs a few words a node.
    fn threads(&self, resources: &Resources) -> usize {
        if !resources.parallel || self.links.len() < PARALLEL_NODES {
            return 1;
        }
        let fitting = resources.max_memory as usize / (256 * self.links.len());
        rayon::current_num_threads().min(fitting).clamp(1, KEYS)
    }

    /// The results of `task` for `0..count`, unless one of them is `None`.
    fn run<T: Send>(
        count: usize,
        threads: usize,
        task: impl Fn(usize) -> Option<T> + Send + Sync,
    ) -> Option<Vec<T>> {
        if threads == 1 {
            return (0..count).map(task).collect();
        }
        let fewest = if threads < rayon::current_num_threads() { count / threads } else { 1 };
        (0..count).into_par_iter().with_min_len(fewest).map(task).collect()
    }

    /// For each key and spot, the ways that are worth taking, shortest first. `None` if a node has
    /// more than `cap` of them: their number can grow exponentially with the doors.
    pub fn ways_to_each_key(
        &self,
        order: &Prerequisites,
        cap: usize,
        resources: &Resources,
    ) -> Option<Vec<[Vec<Way>; SPOTS]>> {
        /// A way that is kept, and those that it puts in the queue, with room to grow.
        const WAY_BYTES: usize = 128;
        let threads = self.threads(resources);
        let budget = resources.max_memory as usize / 2 / threads / WAY_BYTES;
        Self::run(KEYS, threads, |key| self.ways_to(key, order, cap, budget))
    }

    /// Dijkstra's algorithm, in which a node keeps each way that arrives, unless an earlier way
    /// needs no other doors than it does.
    fn ways_to(
        &self,
        key: Key,
        order: &Prerequisites,
        cap: usize,
        budget: usize,
    ) -> Option<[Vec<Way>; SPOTS]> {
        let mut found: [Vec<Way>; SPOTS] = array::from_fn(|_| Vec::new());
        if !self.wanted.contains(key) {
            return Some(found);
        }
        let mut unfinished = self.spots().fold(0_u64, |spots, spot| spots | 1 << spot);
        let mut kept = KeptWays { latest: vec![None; self.links.len()], entries: Vec::new() };
        let mut queue = BinaryHeap::from([Reverse((ticket(0, self.node_of[key]), KeySet::EMPTY))]);
        while unfinished != 0
            && let Some(Reverse((entry, doors))) = queue.pop()
        {
            let (length, node) = ((entry >> 32) as i32, entry as u32);
            if kept.beats(node, doors) {
                continue;
            }
            if kept.at(node).count() == cap || kept.entries.len() == budget {
                return None;
            }
            kept.add(node, doors);
            if let Some(spot) = self.spot_at[node as usize].map(Spot::from)
                && unfinished & 1 << spot != 0
            {
                found[spot].push(Way { length, doors });
                // No longer way is needed after one that is always open, or for a move that is
                // never made.
                let held = order.before[spot] | KeySet::only(spot);
                if doors.is_within(held) || held.contains(key) {
                    unfinished ^= 1 << spot;
                }
            }
            for &(next, way) in self.links(node) {
                let doors = doors | (way.doors - order.before[key]);
                if !kept.beats(next, doors) {
                    queue.push(Reverse((ticket(length + way.length, next), doors)));
                }
            }
        }
        Some(found)
    }

    /// All distances, with every door open.
    pub fn open_distances(&self, resources: &Resources) -> Box<Table> {
        let spots: Vec<Spot> = self.spots().collect();
        let rows = Self::run(spots.len(), self.threads(resources), |index| {
            Some(self.distances_from(spots[index], self.wanted, KeySet::EMPTY))
        });
        let mut table = Box::new([Row::FAR; SPOTS]);
        iter::zip(spots, rows.into_iter().flatten()).for_each(|(spot, row)| table[spot] = row);
        table
    }

    /// Plain Dijkstra, until it has found `keys`.
    pub fn distances_from(&self, spot: Spot, mut keys: KeySet, shut: KeySet) -> Row {
        let (mut row, mut known) = (Row::FAR, vec![FAR; self.links.len()]);
        known[self.node_of[spot] as usize] = 0;
        let mut queue = BinaryHeap::from([Reverse(ticket(0, self.node_of[spot]))]);
        while !keys.is_empty()
            && let Some(Reverse(entry)) = queue.pop()
        {
            let (length, node) = ((entry >> 32) as i32, entry as u32);
            if length > known[node as usize] {
                continue;
            }
            if let Some(key) = self.spot_at[node as usize].map(Spot::from)
                && keys.contains(key)
            {
                row[key] = length;
                keys -= KeySet::only(key);
            }
            for &(next, way) in self.links(node) {
                if (way.doors & shut).is_empty() && length + way.length < known[next as usize] {
                    known[next as usize] = length + way.length;
                    queue.push(Reverse(ticket(length + way.length, next)));
                }
            }
        }
        row
    }
}

/// A node in a queue that is ordered by length.
fn ticket(length: i32, node: u32) -> u64 {
    (length as u64) << 32 | u64::from(node)
}

/// The doors of the ways that have reached each node, as linked lists in one allocation.
struct KeptWays {
    latest: Vec<Option<u32>>,
    /// A way's doors, and the entry before it at the same node.
    entries: Vec<(KeySet, Option<u32>)>,
}

impl KeptWays {
    fn at(&self, node: u32) -> impl Iterator<Item = KeySet> {
        let entry = |index: Option<u32>| index.map(|index| self.entries[index as usize]);
        iter::successors(entry(self.latest[node as usize]), move |last| entry(last.1))
            .map(|(doors, _)| doors)
    }

    /// Whether a way that is no longer needs no more than `doors`.
    fn beats(&self, node: u32, doors: KeySet) -> bool {
        self.at(node).any(|kept| kept.is_within(doors))
    }

    fn add(&mut self, node: u32, doors: KeySet) {
        let earlier = self.latest[node as usize].replace(self.entries.len() as u32);
        self.entries.push((doors, earlier));
    }
}
