//! Which keys must come before which, and which need no thought at all.
//!
//! What is held on *every* way to a node is a "must" problem of data-flow analysis, and is solved
//! like one: start from the full set, and intersect along the edges until nothing changes (Kildall,
//! "A unified approach to global program optimization", 1973).

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::lanes::Needs;
use crate::day18::graph::{Edge, Graph};
use crate::day18::map::{KEYS, KeySet, SPOTS, Spot};
use crate::error::Error;
use crate::limits::{Lease, Resources};

pub struct Prerequisites {
    /// The keys that the search has to collect.
    pub wanted: KeySet,
    /// For each spot, the wanted keys that are certainly held on arriving there.
    pub before: [KeySet; SPOTS],
    /// For each wanted key, its *dependents*: the wanted keys that it comes before.
    pub after: [KeySet; KEYS],
    /// The same two for lanes.
    pub needs: Needs,
    pub needed_by: Needs,
}

impl Prerequisites {
    /// `None` if a key is a prerequisite of itself, which is just when it cannot be collected.
    pub fn new(
        graph: &Graph,
        drops_keys_on_the_way: bool,
        resources: &Resources,
    ) -> Result<Option<Self>, Error> {
        let mut lease = resources.lease();
        let mut must = held_on_arrival(graph, &mut lease, resources)?;
        let mut wanted = graph.keys;
        if drops_keys_on_the_way {
            // If every way to a key's doors leads over the key, then so does every way to its
            // dependents. So if it has any, each route picks it up in passing, before it needs it.
            let at_keys = graph.keys.iter().map(|key| must[graph.node_of[key] as usize]);
            let needed = at_keys.fold(KeySet::EMPTY, |all, keys| all | keys);
            wanted -= needed - doors_met_before_their_keys(graph, &must, resources)?;
        }
        if !graph.core_doors().is_empty() {
            add_needs_of_doors(graph, &mut must, resources)?;
        }
        let mut needs = Needs::NONE;
        graph.keys.iter().for_each(|key| needs.set(key, must[graph.node_of[key] as usize]));
        Ok(dispatch!(resources.level(), simd => Self::closed(simd, &needs, graph.keys, wanted)))
    }

    #[simd]
    fn closed<S: Simd>(simd: S, direct: &Needs, keys: KeySet, wanted: KeySet) -> Option<Self> {
        let all = direct.closure(simd, keys);
        if keys.iter().any(|key| all.of(key).contains(key)) {
            return None;
        }
        let mut order = Self {
            wanted,
            before: [KeySet::EMPTY; SPOTS],
            after: [KeySet::EMPTY; KEYS],
            needs: Needs::NONE,
            needed_by: Needs::NONE,
        };
        for key in wanted.iter() {
            order.before[key] = all.of(key) & wanted;
            order.after[key] = all.waiting_for(simd, key) & wanted;
            order.needs.set(key, order.before[key]);
            order.needed_by.set(key, order.after[key]);
        }
        Some(order)
    }

    /// The keys that a robot at `spot` certainly holds.
    #[inline(always)]
    pub fn held_at(&self, spot: Spot) -> KeySet {
        self.before[spot] | KeySet::only(spot)
    }
}

/// For each node, keys that are certainly held on arriving there: those that lie on every way from
/// a robot to it, or whose doors do.
fn held_on_arrival(
    graph: &Graph,
    lease: &mut Lease,
    resources: &Resources,
) -> Result<Vec<KeySet>, Error> {
    let mut must = lease.filled(KeySet::ALL, graph.nodes())?;
    must[..graph.robots].fill(KeySet::EMPTY);
    let mut pass = |from: u32, to: u32, doors: KeySet| narrow(graph, &mut must, from, to, doors);
    let (core, trees) = graph.edges.split_at(graph.core);
    settle(core, resources, &mut pass)?;
    for edge in trees {
        pass(edge.near, edge.far, edge.doors);
    }
    resources.work(trees.len() / 8)?;
    Ok(must)
}

/// Works `must` out anew for a map with doors in loops. Two ways with different doors can then both
/// depend on one key, so a door also stands for all that its key needs. A key that is out of reach
/// keeps the full set, and so needs itself.
fn add_needs_of_doors(
    graph: &Graph,
    must: &mut [KeySet],
    resources: &Resources,
) -> Result<(), Error> {
    must[graph.robots..].fill(KeySet::ALL);
    settle(&graph.edges, resources, |from, to, doors| {
        let needs = doors.iter().fold(doors, |all, key| all | must[graph.node_of[key] as usize]);
        narrow(graph, must, from, to, needs)
    })
}

/// Goes along one edge that `needs` some keys, and says whether that made `to` need fewer.
#[inline(always)]
fn narrow(graph: &Graph, must: &mut [KeySet], from: u32, to: u32, needs: KeySet) -> bool {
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
) -> Result<(), Error> {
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

fn doors_met_before_their_keys(
    graph: &Graph,
    must: &[KeySet],
    resources: &Resources,
) -> Result<KeySet, Error> {
    resources.work(graph.edges.len() / 8)?;
    let held = |node: u32| must[node as usize] | graph.key_at[node as usize];
    let unopened = |edge: &Edge| edge.doors - (held(edge.near) & held(edge.far));
    Ok(graph.edges.iter().fold(KeySet::EMPTY, |doors, edge| doors | unopened(edge)))
}
