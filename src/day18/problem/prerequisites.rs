//! Which keys must come before which, and which need no thought at all.

use crate::day18::graph::{Edge, Graph};
use crate::day18::map::{KEYS, Key, KeySet, SPOTS};

pub struct Prerequisites {
    /// The keys that the search has to collect.
    pub wanted: KeySet,
    /// For each spot, the wanted keys that are certainly held on arriving there.
    pub before: [KeySet; SPOTS],
    /// For each wanted key, its *dependents*: the wanted keys that it comes before.
    pub after: [KeySet; KEYS],
    /// The wanted keys, each after all that come before it.
    pub sorted: Vec<Key>,
}

impl Prerequisites {
    /// `None` if a key is a prerequisite of itself.
    pub fn new(graph: &Graph, drops_keys_on_the_way: bool) -> Option<Self> {
        let must = held_on_arrival(graph);
        let mut before = [KeySet::EMPTY; SPOTS];
        let mut sorted = Vec::with_capacity(KEYS);
        let (mut waiting, mut has_dependent) = (graph.keys, KeySet::EMPTY);
        graph.keys.iter().for_each(|key| before[key] = must[graph.node_of[key] as usize]);
        while !waiting.is_empty() {
            let ready = waiting.filter(|key| (before[key] & waiting).is_empty());
            if ready.is_empty() {
                return None;
            }
            for key in ready.iter() {
                has_dependent |= before[key];
                before[key] = before[key].iter().fold(before[key], |all, one| all | before[one]);
                sorted.push(key);
            }
            waiting -= ready;
        }

        let mut wanted = graph.keys;
        if drops_keys_on_the_way {
            // If every way to a key's doors leads over the key, then so does every way to its
            // dependents. Each route picks it up in passing, and before it needs it.
            wanted -= has_dependent - doors_met_before_their_keys(graph, &must);
            sorted.retain(|&key| wanted.contains(key));
        }
        let mut after = [KeySet::EMPTY; KEYS];
        for &key in &sorted {
            before[key] &= wanted;
            before[key].iter().for_each(|earlier| after[earlier] |= KeySet::only(key));
        }
        Some(Self { wanted, before, after, sorted })
    }
}

/// For each node, the keys and doors that lie on every way from a robot to it.
fn held_on_arrival(graph: &Graph) -> Vec<KeySet> {
    let mut must = vec![KeySet::ALL; graph.nodes()];
    must[..graph.robots].fill(KeySet::EMPTY);
    let mut pass = |from: u32, to: u32, doors: KeySet| {
        let (from, to) = (from as usize, to as usize);
        let (old, held) = (must[to], must[from] | graph.key_at[from] | doors);
        must[to] &= held;
        must[to] != old
    };
    let (core, trees) = graph.edges.split_at(graph.core);
    settle(core, &mut pass);
    for edge in trees {
        pass(edge.near, edge.far, edge.doors);
    }
    must
}

/// Sweeps out and back until `pass`, which goes along one edge, changes nothing more.
fn settle(edges: &[Edge], mut pass: impl FnMut(u32, u32, KeySet) -> bool) {
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for edge in edges {
            has_changed |= pass(edge.near, edge.far, edge.doors);
        }
        for edge in edges.iter().rev() {
            has_changed |= pass(edge.far, edge.near, edge.doors);
        }
    }
}

fn doors_met_before_their_keys(graph: &Graph, must: &[KeySet]) -> KeySet {
    let held = |node: u32| must[node as usize] | graph.key_at[node as usize];
    let unopened = |edge: &Edge| edge.doors - (held(edge.near) & held(edge.far));
    graph.edges.iter().fold(KeySet::EMPTY, |doors, edge| doors | unopened(edge))
}

/// Whether the robots can collect every key of the graph, by flooding it.
pub fn can_collect_all(graph: &Graph) -> bool {
    let mut is_reached = vec![false; graph.nodes()];
    is_reached[..graph.robots].fill(true);
    let mut held = KeySet::EMPTY;
    settle(&graph.edges, |from, to, doors| {
        let is_new = is_reached[from as usize] && !is_reached[to as usize] && doors.is_within(held);
        if is_new {
            is_reached[to as usize] = true;
            held |= graph.key_at[to as usize];
        }
        is_new
    });
    held == graph.keys
}
