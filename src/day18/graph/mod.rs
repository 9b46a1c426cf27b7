//! What the robots of one part can reach, as a small graph. A real map leaves about 45 nodes.

mod arms;
mod wire;
mod wiring;

pub use wiring::Wiring;

use super::map::{KEYS, Key, KeySet, SPOTS, Setting, Vault};
use wiring::Role;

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
pub struct Graph {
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
    /// How many cells the map has.
    pub cells: usize,
}

impl Graph {
    /// Doors without a key are walls.
    pub fn new(wiring: &Wiring, setting: &Setting, vault: &Vault<'_>) -> Self {
        const UNSEEN: u32 = u32::MAX;
        const WALLED_UP: u32 = u32::MAX - 1;
        const LIKELY_NODES: usize = 64;

        let mut graph = Self {
            edges: Vec::with_capacity(LIKELY_NODES),
            core: 0,
            key_at: Vec::with_capacity(LIKELY_NODES),
            node_of: [0; SPOTS],
            keys: KeySet::EMPTY,
            robots: setting.robots.len(),
            cells: vault.grid.width * vault.grid.height,
        };
        let mut numbers = vec![UNSEEN; wiring.ports.len()];
        for node in setting.walls.iter().filter_map(|&cell| wiring.node_at(cell)) {
            numbers[node] = WALLED_UP;
        }
        let mut queue = Vec::with_capacity(LIKELY_NODES);
        queue.extend(setting.robots.iter().filter_map(|&cell| wiring.node_at(cell)));
        for (robot, &node) in queue.iter().enumerate() {
            numbers[node] = robot as u32;
            graph.node_of[KEYS + robot] = robot as u32;
        }

        while let Some(&node) = queue.get(graph.key_at.len()) {
            let (far, first_edge) = (graph.key_at.len() as u32, graph.edges.len());
            for wire in wiring.ports[node].iter().filter(|wire| wire.doors.is_within(vault.keys)) {
                let Some(neighbour) = wire.node() else { continue };
                let near = numbers[neighbour];
                if near < far {
                    graph.edges.push(Edge { near, far, length: wire.length, doors: wire.doors });
                } else if near == UNSEEN {
                    numbers[neighbour] = queue.len() as u32;
                    queue.push(neighbour);
                }
            }
            let tree_edges = usize::from(far as usize >= graph.robots);
            if graph.edges.len() - first_edge > tree_edges {
                graph.core = graph.edges.len();
            }
            graph.add_node(wiring.roles[node]);
        }
        graph
    }

    fn add_node(&mut self, role: Role) {
        let mut keys = KeySet::EMPTY;
        if let Role::Key(key) = role {
            self.node_of[Key::from(key)] = self.key_at.len() as u32;
            keys = KeySet::only(key.into());
        }
        self.keys |= keys;
        self.key_at.push(keys);
    }

    pub fn nodes(&self) -> usize {
        self.key_at.len()
    }

    /// The doors in the core. Any other door is on the only way to what lies behind it.
    pub fn core_doors(&self) -> KeySet {
        self.edges[..self.core].iter().fold(KeySet::EMPTY, |doors, edge| doors | edge.doors)
    }
}
