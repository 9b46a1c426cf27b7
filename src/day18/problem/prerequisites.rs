//! Which keys must come before which, and which need no thought at all.

use crate::day18::graph::{Edge, Graph};
use crate::day18::map::{KEYS, Key, KeySet, SPOTS, Spot};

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
    /// `None` if a key is a prerequisite of itself, which is just when it cannot be collected.
    pub fn new(graph: &Graph, drops_keys_on_the_way: bool) -> Option<Self> {
        let has_loops = !graph.core_doors().is_empty();
        let must =
            if has_loops { held_on_arrival_through_loops(graph) } else { held_on_arrival(graph) };
        let mut before = [KeySet::EMPTY; SPOTS];
        let mut sorted = Vec::with_capacity(KEYS);
        let mut waiting = graph.keys;
        graph.keys.iter().for_each(|key| before[key] = must[graph.node_of[key] as usize]);
        while !waiting.is_empty() {
            let ready = waiting.filter(|key| (before[key] & waiting).is_empty());
            if ready.is_empty() {
                return None;
            }
            for key in ready.iter() {
                before[key] = before[key].iter().fold(before[key], |all, one| all | before[one]);
                sorted.push(key);
            }
            waiting -= ready;
        }

        let mut wanted = graph.keys;
        if drops_keys_on_the_way {
            let must = if has_loops { held_on_arrival(graph) } else { must };
            // If every way to a key's doors leads over the key, then so does every way to its
            // dependents. Each route picks it up in passing, and before it needs it.
            wanted -= graph
                .keys
                .iter()
                .fold(KeySet::EMPTY, |keys, key| keys | must[graph.node_of[key] as usize])
                - doors_met_before_their_keys(graph, &must);
            sorted.retain(|&key| wanted.contains(key));
        }
        let mut after = [KeySet::EMPTY; KEYS];
        for &key in &sorted {
            before[key] &= wanted;
            before[key].iter().for_each(|earlier| after[earlier] |= KeySet::only(key));
        }
        Some(Self { wanted, before, after, sorted })
    }

    /// The keys that a robot at `spot` certainly holds.
    #[inline(always)]
    pub fn held_at(&self, spot: Spot) -> KeySet {
        self.before[spot] | KeySet::only(spot)
    }
}

/// For each node, keys that are certainly held on arriving there: those that lie on every way from
/// a robot to it, or whose doors do.
fn held_on_arrival(graph: &Graph) -> Vec<KeySet> {
    let mut must = vec![KeySet::ALL; graph.nodes()];
    must[..graph.robots].fill(KeySet::EMPTY);
    let mut pass = |from: u32, to: u32, doors: KeySet| narrow(graph, &mut must, from, to, doors);
    let (core, trees) = graph.edges.split_at(graph.core);
    settle(core, &mut pass);
    for edge in trees {
        pass(edge.near, edge.far, edge.doors);
    }
    must
}

/// The same where doors stand in loops. Two ways with different doors can then both depend on one
/// key, so a door also stands for all that its key needs. A key that is out of reach keeps the
/// full set, and so needs itself.
fn held_on_arrival_through_loops(graph: &Graph) -> Vec<KeySet> {
    let mut must = vec![KeySet::ALL; graph.nodes()];
    must[..graph.robots].fill(KeySet::EMPTY);
    settle(&graph.edges, |from, to, doors| {
        let needs = doors.iter().fold(doors, |all, key| all | must[graph.node_of[key] as usize]);
        narrow(graph, &mut must, from, to, needs)
    });
    must
}

/// Goes along one edge that `needs` some keys, and says whether that made `to` need fewer.
#[inline(always)]
fn narrow(graph: &Graph, must: &mut [KeySet], from: u32, to: u32, needs: KeySet) -> bool {
    let (from, to) = (from as usize, to as usize);
    let (old, held) = (must[to], must[from] | graph.key_at[from] | needs);
    must[to] &= held;
    must[to] != old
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
