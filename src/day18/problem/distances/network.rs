//! The graph with each node's edges side by side, and the shortest ways in it.

use super::rings::Rings;
use crate::day18::graph::Graph;
use crate::day18::map::{KeySet, SPOTS, Spot, SpotSet};
use crate::day18::problem::lanes::FAR;
use crate::day18::tuning::Work;

/// A way between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    pub length: i32,
    /// Those of wanted keys: no other door is ever shut in a robot's face.
    pub doors: KeySet,
}

impl Way {
    pub const NONE: Self = Self { length: FAR, doors: KeySet::EMPTY };

    /// The shorter way is better, and of two equally long the one with fewer doors.
    #[inline(always)]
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
}

impl Network {
    /// The work of taking one node from the queue.
    pub const NODE_WORK: Work = 30;

    pub fn new(graph: &Graph, wanted: KeySet) -> Self {
        let mut starts = vec![0; graph.nodes() + 1];
        for end in graph.edges.iter().flat_map(|edge| [edge.near, edge.far]) {
            starts[end as usize] += 1;
        }
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut links = vec![(0, Way::NONE); 2 * graph.edges.len()];
        for edge in &graph.edges {
            let way = Way { length: edge.length, doors: edge.doors & wanted };
            for (from, to) in [(edge.near as usize, edge.far), (edge.far as usize, edge.near)] {
                starts[from] -= 1;
                links[starts[from] as usize] = (to, way);
            }
        }
        let (spots, mut spot_at) = (SpotSet::new(wanted, graph.robots), vec![None; graph.nodes()]);
        spots.iter().for_each(|spot| spot_at[graph.node_of[spot] as usize] = Some(spot as u8));
        Self { links, starts, spot_at, node_of: graph.node_of, spots }
    }

    pub const fn nodes(&self) -> usize {
        self.spot_at.len()
    }

    #[inline(always)]
    pub fn links(&self, node: u32) -> &[(u32, Way)] {
        &self.links[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    #[inline(always)]
    pub fn spot_at(&self, node: u32) -> Option<Spot> {
        self.spot_at[node as usize].map(Spot::from)
    }

    /// Dijkstra's algorithm from `spot` round the doors `shut`, until it has found `targets`. Among
    /// equally long ways it prefers few doors, not counting those that are `open` anyway.
    pub fn shortest_ways(
        &self,
        spot: Spot,
        mut targets: SpotSet,
        Doors { shut, open }: Doors,
        work: &mut Work,
    ) -> [Way; SPOTS] {
        let (mut found, mut known) = ([Way::NONE; SPOTS], vec![Way::NONE; self.nodes()]);
        *work += self.nodes() as Work / 2;
        known[self.node_of[spot] as usize].length = 0;
        let (mut rings, mut ring) = (Rings::starting_with(self.node_of[spot]), Vec::new());
        while !targets.is_empty()
            && let Some(length) = rings.take_nearest(&mut ring)
        {
            *work += ring.len() as Work * Self::NODE_WORK;
            for &node in &ring {
                let here = known[node as usize];
                if here.length < length {
                    continue;
                }
                if let Some(spot) = self.spot_at(node).filter(|&spot| targets.contains(spot)) {
                    found[spot] = here;
                    targets.remove(spot);
                }
                for &(next, link) in self.links(node) {
                    let way = Way {
                        length: length + link.length,
                        doors: here.doors | (link.doors - open),
                    };
                    let known = &mut known[next as usize];
                    if way.beats(*known) && (link.doors & shut).is_empty() {
                        if way.length < known.length {
                            rings.add(way.length, next);
                        }
                        *known = way;
                    }
                }
            }
        }
        found
    }
}

/// What is known of the doors when a way is walked.
#[derive(Clone, Copy)]
pub struct Doors {
    pub shut: KeySet,
    pub open: KeySet,
}
