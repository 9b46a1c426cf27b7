//! Which keys must come before which, and which need no thought at all.
//!
//! What is held on *every* way to a node is a "must" problem of data-flow analysis, and is solved
//! like one: start from the full set, and intersect along the edges until nothing changes (Kildall,
//! "A unified approach to global program optimization", 1973).

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::lanes::Needs;
use crate::day18::graph::{Edge, Graph};
use crate::day18::map::{KEYS, KeySet, Spot};
use crate::error::Result;
use crate::limits::Resources;

pub struct Prerequisites {
    /// The keys that the search has to collect.
    pub wanted: KeySet,
    /// For each wanted key, the wanted keys that are certainly held on arriving there.
    pub before: Needs,
    /// For each wanted key, its *dependents*: the wanted keys that it comes before.
    pub after: Needs,
}

impl Prerequisites {
    /// `None` if a key is a prerequisite of itself, which is just when it cannot be collected.
    pub fn new(graph: &Graph<'_>, drops_keys_on_the_way: bool) -> Result<Option<Self>> {
        let resources = graph.resources;
        let mut lease = resources.lease();
        let mut must = lease.filled(KeySet::ALL, graph.nodes())?;
        find_held(graph, &mut must)?;
        let mut wanted = graph.keys;
        if drops_keys_on_the_way {
            // If every way to a key's doors leads over the key, then so does every way to its
            // dependents. So if it has any, each route picks it up in passing, before it needs it.
            let at_keys = graph.keys.iter().map(|key| must[graph.node_of[key] as usize]);
            resources.work(graph.edges.len() / 8)?;
            wanted -= KeySet::union(at_keys) - doors_met_before_their_keys(graph, &must);
        }
        if !graph.core_doors().is_empty() {
            add_needs_of_doors(graph, &mut must)?;
        }
        let mut needs = Needs::NONE;
        graph.keys.iter().for_each(|key| needs.set(key, must[graph.node_of[key] as usize]));
        Ok(dispatch!(resources.level(), simd => Self::closed(simd, &needs, graph.keys, wanted)))
    }

    #[simd]
    fn closed<S: Simd>(simd: S, direct: &Needs, keys: KeySet, wanted: KeySet) -> Option<Self> {
        let all = direct.closure(keys);
        if keys.iter().any(|key| all.of(key).contains(key)) {
            return None;
        }
        let mut order = Self { wanted, before: Needs::NONE, after: Needs::NONE };
        for key in wanted.iter() {
            order.before.set(key, all.of(key) & wanted);
            order.after.set(key, all.waiting_for(simd, KeySet::only(key)) & wanted);
        }
        Some(order)
    }

    /// The keys that a robot at `spot` certainly holds.
    pub fn held_at(&self, spot: Spot) -> KeySet {
        if spot < KEYS { self.before.of(spot) | KeySet::only(spot) } else { KeySet::EMPTY }
    }
}

/// Narrows `must` to keys that are certainly held on arriving at each node: those that lie on every
/// way from a robot to it, or whose doors do.
fn find_held(graph: &Graph<'_>, must: &mut [KeySet]) -> Result<()> {
    must[..graph.robots].fill(KeySet::EMPTY);
    let mut pass = |from: u32, to: u32, doors: KeySet| narrow(graph, must, from, to, doors);
    let (core, trees) = graph.edges.split_at(graph.core);
    settle(core, graph.resources, &mut pass)?;
    for edge in trees {
        pass(edge.near, edge.far, edge.doors);
    }
    graph.resources.work(trees.len() / 8)
}

/// Works `must` out anew for a map with doors in loops. Two ways with different doors can then both
/// depend on one key, so a door also stands for all that its key needs. A key that is out of reach
/// keeps the full set, and so needs itself.
fn add_needs_of_doors(graph: &Graph<'_>, must: &mut [KeySet]) -> Result<()> {
    must[graph.robots..].fill(KeySet::ALL);
    settle(&graph.edges, graph.resources, |from, to, doors| {
        let needs = doors.iter().fold(doors, |all, key| all | must[graph.node_of[key] as usize]);
        narrow(graph, must, from, to, needs)
    })
}

/// Goes along one edge that `needs` some keys, and says whether that made `to` need fewer.
fn narrow(graph: &Graph<'_>, must: &mut [KeySet], from: u32, to: u32, needs: KeySet) -> bool {
    let (from, to) = (from as usize, to as usize);
    let old = must[to];
    must[to] = old & (must[from] | graph.key_at[from] | needs);
    must[to] != old
}

/// Sweeps out and back until `pass`, which goes along one edge, changes nothing more.
fn settle(
    edges: &[Edge],
    resources: &Resources,
    mut pass: impl FnMut(u32, u32, KeySet) -> bool,
) -> Result<()> {
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for edge in edges {
            resources.work(1)?;
            has_changed |= pass(edge.near, edge.far, edge.doors);
        }
        for edge in edges.iter().rev() {
            resources.work(1)?;
            has_changed |= pass(edge.far, edge.near, edge.doors);
        }
    }
    Ok(())
}

fn doors_met_before_their_keys(graph: &Graph<'_>, must: &[KeySet]) -> KeySet {
    let held = |node: u32| must[node as usize] | graph.key_at[node as usize];
    let unopened = |edge: &Edge| edge.doors - (held(edge.near) & held(edge.far));
    KeySet::union(graph.edges.iter().map(unopened))
}
