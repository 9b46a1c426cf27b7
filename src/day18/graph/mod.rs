//! What the robots of one part can reach, as a small graph. A real map leaves about 45 nodes.

mod corridors;
mod wiring;

pub use wiring::Wiring;

use super::map::{KEYS, KeySet, SPOTS, Setting, Vault};
use crate::error::Result;
use crate::limits::{Lease, Resources};

/// A corridor that can be walked both ways.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The end with the lower number.
    pub near: u32,
    pub far: u32,
    pub length: i32,
    /// The doors on it, those at its ends included.
    pub doors: KeySet,
}

/// The nodes are numbered breadth first from the robots, so one sweep along the edges carries a
/// fact outwards, and one sweep back carries it inwards. Only the *core*, the edges up to the last
/// one that closes a loop or joins two robots, can need more sweeps. Trees hang from it.
pub struct Graph<'a> {
    /// In the order of their far ends.
    pub edges: Vec<Edge>,
    /// How many edges the core has.
    pub core: usize,
    /// The key on each node, if any.
    pub key_at: Vec<KeySet>,
    /// The node of each spot that is in the graph.
    pub node_of: [u32; SPOTS],
    /// The keys that are in the graph.
    pub keys: KeySet,
    pub robots: usize,
    pub vault: &'a Vault,
    /// The limits on all work on it.
    pub resources: &'a Resources,
    _lease: Lease,
}

impl<'a> Graph<'a> {
    /// Doors without a key are walls.
    pub fn new(
        wiring: &Wiring,
        setting: &Setting,
        vault: &'a Vault,
        resources: &'a Resources,
    ) -> Result<Self> {
        const UNSEEN: u32 = u32::MAX;
        const WALLED_UP: u32 = u32::MAX - 1;

        let (nodes, ends) = wiring.left;
        let mut lease = resources.lease();
        let mut edges = lease.with_capacity(ends / 2)?;
        let mut key_at = lease.with_capacity(nodes)?;
        let mut scratch = resources.lease();
        let mut numbers = scratch.filled(UNSEEN, wiring.nodes())?;
        let mut queue = scratch.with_capacity(nodes)?;

        for node in setting.walls.iter().filter_map(|&cell| wiring.node_at(vault, cell)) {
            numbers[node] = WALLED_UP;
        }
        let robots = setting.robots.len();
        let mut node_of = [0; SPOTS];
        let starts = setting.robots.iter().filter_map(|&cell| wiring.node_at(vault, cell));
        for (robot, node) in starts.enumerate() {
            numbers[node] = robot as u32;
            node_of[KEYS + robot] = robot as u32;
            queue.push(node as u32);
        }

        let mut keys = KeySet::EMPTY;
        let mut core = 0;
        while let Some(&node) = queue.get(key_at.len()) {
            resources.work(1)?;
            let far = key_at.len() as u32;
            let with_tree_edge = edges.len() + usize::from(key_at.len() >= robots);
            for (neighbour, length, doors) in wiring.wires(node as usize) {
                let near = if doors.is_within(vault.keys) { numbers[neighbour] } else { WALLED_UP };
                if near < far {
                    edges.push(Edge { near, far, length, doors });
                } else if near == UNSEEN {
                    numbers[neighbour] = queue.len() as u32;
                    queue.push(neighbour as u32);
                }
            }
            if edges.len() > with_tree_edge {
                core = edges.len();
            }
            let key = wiring.key(node as usize);
            if let Some(key) = key.first() {
                node_of[key] = far;
            }
            keys |= key;
            key_at.push(key);
        }
        Ok(Self { edges, core, key_at, node_of, keys, robots, vault, resources, _lease: lease })
    }

    pub const fn nodes(&self) -> usize {
        self.key_at.len()
    }

    /// The doors in the core. Any other door is on the only way to what lies behind it.
    pub fn core_doors(&self) -> KeySet {
        KeySet::union(self.edges[..self.core].iter().map(|edge| edge.doors))
    }
}
