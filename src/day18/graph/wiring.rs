//! The map as *nodes* joined by *wires*, found in one pass over its rows.
//!
//! Bit operations skip the walls and the straight corridors. A wire that runs on into the part
//! not yet read has a *loose end*: at most one hangs down each column, and one points along the
//! row. A bend only ties two ends together, so it never becomes a node:
//!
//! ```text
//!     A───╮ ╭───B              A───╮ ╭───B
//!         │ │          →           ╰─╯          one wire, from A to B
//!       loose ends
//! ```
//!
//! Lengths need no counting. Going south or east, row + column rises by one at each step. So a
//! wire adds that sum where it arrives at a cell, and subtracts it where it sets out.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use crate::bits::ones;
use crate::day18::keys::{KeySet, key_of};
use crate::day18::vault::Vault;
use crate::{Cell, Error, Resources};

/// An index into [`Wiring::ports`].
pub type Node = usize;

/// One of the four sides of a node, or a loose end: an index into the flattened ports.
type Port = u32;

/// Where the wires into dead ends lead. What is written there is never read.
const NOWHERE: Port = 0;
const ALONG_ROW: Port = 1;
const DOWN_FIRST_COLUMN: Port = 2;

/// A wire as it is seen from one of its ends.
#[derive(Clone, Copy, Default)]
pub struct Wire {
    to: Port,
    pub length: i32,
    pub doors: KeySet,
}

impl Wire {
    /// The node at the other end, if there is one.
    #[inline(always)]
    pub fn node(self) -> Option<Node> {
        (self.to != NOWHERE).then_some(self.to as Node / 4)
    }
}

pub struct Wiring {
    /// The four wires of each node. The first entries hold the loose ends instead.
    pub ports: Vec<[Wire; 4]>,
    pub roles: Vec<Role>,
    /// The nodes of the robots and of the block that part 2 splits.
    landmarks: Vec<(Cell, Node)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A junction or a door, which can go once it has fewer than three wires.
    Passage,
    Landmark,
    Key(u8),
    Gone,
}

/// For 64 cells of a row, whether each has an open neighbour on that side.
#[derive(Clone, Copy)]
struct Arms {
    north: u64,
    south: u64,
    west: u64,
    east: u64,
}

impl Wiring {
    /// An upper bound on what a node takes here and in the stages that follow, with room to grow.
    const NODE_BYTES: usize = 256;

    pub fn new(vault: &Vault<'_>, resources: &Resources) -> Result<Self, Error> {
        let loose = (DOWN_FIRST_COLUMN as usize + vault.grid.width).div_ceil(4);
        resources.reserve(loose * size_of::<[Wire; 4]>())?;
        // A maze has about one node in thirty cells.
        let likely = loose + (vault.grid.width * vault.grid.height / 20).min(4096);
        let mut wiring = Self {
            ports: Vec::with_capacity(likely),
            roles: Vec::with_capacity(likely),
            landmarks: Vec::with_capacity(12),
        };
        wiring.ports.resize(loose, [Wire::default(); 4]);
        wiring.roles.resize(loose, Role::Gone);
        dispatch!(resources.level(), simd => scan(simd, &mut wiring, vault, resources))?;
        wiring.simplify(loose);
        Ok(wiring)
    }

    /// The node of a robot's cell, or of an open cell in the block.
    pub fn node_at(&self, cell: Cell) -> Option<Node> {
        self.landmarks.iter().find(|landmark| landmark.0 == cell).map(|landmark| landmark.1)
    }

    /// Makes one wire of two that meet.
    #[inline(always)]
    fn tie(&mut self, one: Wire, other: Wire) {
        let (length, doors) = (one.length.wrapping_add(other.length), one.doors | other.doors);
        let ends = self.ports.as_flattened_mut();
        ends[one.to as usize] = Wire { to: other.to, length, doors };
        ends[other.to as usize] = Wire { to: one.to, length, doors };
    }

    /// The wire that `arrives` at a cell by the end `loose`, or `leaves` by it, or neither.
    #[inline(always)]
    fn arm(&self, loose: Port, arrives: bool, leaves: bool, diagonal: i32) -> Wire {
        let old = self.ports.as_flattened()[loose as usize];
        Wire {
            to: select_unpredictable(arrives, old.to, loose * Port::from(leaves)),
            length: select_unpredictable(arrives, old.length.wrapping_add(diagonal), -diagonal),
            doors: select_unpredictable(arrives, old.doors, KeySet::EMPTY),
        }
    }

    #[inline(always)]
    fn add_node(&mut self, cell: Cell, content: u8, is_marked: bool) -> (Port, KeySet) {
        let node = self.ports.len();
        self.ports.push([Wire::default(); 4]);
        let (role, doors) = match content {
            _ if !is_marked => (Role::Passage, KeySet::EMPTY),
            b'A'..=b'Z' => (Role::Passage, KeySet::only(key_of(content))),
            b'a'..=b'z' => (Role::Key(key_of(content) as u8), KeySet::EMPTY),
            _ => {
                self.landmarks.push((cell, node));
                (Role::Landmark, KeySet::EMPTY)
            }
        };
        self.roles.push(role);
        (4 * node as Port, doors)
    }

    /// Peels the passages with one wire, and splices out those with two.
    fn simplify(&mut self, first: Node) {
        for start in first..self.ports.len() {
            // Only a node that has lost a wire needs another look, and one loses it at a time.
            let mut next = Some(start);
            while let Some(node) = next {
                next = self.remove(node);
            }
        }
    }

    /// Removes `node` if it decides nothing. Gives the node that this leaves with fewer wires.
    #[inline(always)]
    fn remove(&mut self, node: Node) -> Option<Node> {
        let wires = self.ports[node];
        let leads_away = |wire: Wire| (wire.to != NOWHERE) & (wire.to as Node / 4 != node);
        let sides =
            (0..4).fold(0_u8, |sides, side| sides | u8::from(leads_away(wires[side])) << side);
        let rest = sides & sides.wrapping_sub(1);
        if (self.roles[node] != Role::Passage) | (rest & rest.wrapping_sub(1) != 0) {
            return None;
        }
        self.roles[node] = Role::Gone;
        let first_of = |sides: u8| {
            let wire = wires[sides.trailing_zeros() as usize % 4];
            Wire { to: wire.to * Port::from(sides != 0), ..wire }
        };
        let (one, other) = (first_of(sides), first_of(rest));
        self.tie(one, other);
        // A wire from a node to itself is as good as none.
        one.node().filter(|_| (other.to == NOWHERE) | (one.to / 4 == other.to / 4))
    }
}

#[simd]
fn scan<S: Simd>(
    simd: S,
    wiring: &mut Wiring,
    vault: &Vault<'_>,
    resources: &Resources,
) -> Result<(), Error> {
    let (stride, words) = (vault.stride, &vault.open[..]);
    let loose = wiring.ports.len();
    for row in 0..vault.grid.height {
        for word in 0..stride {
            let index = (row + 1) * stride + word;
            let (open, marked) = (words[index], vault.marked[index]);
            let Arms { north, south, west, east } = Arms {
                north: words[index - stride],
                south: words[index + stride],
                west: open << 1 | words[index - 1] >> 63,
                east: open >> 1 | words[index + 1] << 63,
            };
            let (through_column, through_row) = (north & south, west & east);
            let nodes = marked | through_column & (west | east) | through_row & (north | south);
            for bit in ones(open & (nodes | !(through_column | through_row))) {
                let has = |cells: u64| cells >> bit & 1 != 0;
                let column = 64 * word + bit;
                let (down, diagonal) = (DOWN_FIRST_COLUMN + column as Port, (row + column) as i32);
                if !has(nodes) {
                    let vertical = wiring.arm(down, has(north), has(south), diagonal);
                    let horizontal = wiring.arm(ALONG_ROW, has(west), has(east), diagonal);
                    wiring.tie(vertical, horizontal);
                    continue;
                }
                let content = vault.grid.cell(row, column);
                let (port, doors) = wiring.add_node(Cell { row, column }, content, has(marked));
                let side = |side: Port| Wire { to: port + side, length: 0, doors };
                wiring.tie(side(0), wiring.arm(down, has(north), false, diagonal));
                wiring.tie(side(1), wiring.arm(ALONG_ROW, has(west), false, diagonal));
                wiring.tie(side(2), wiring.arm(down, false, has(south), diagonal));
                wiring.tie(side(3), wiring.arm(ALONG_ROW, false, has(east), diagonal));
            }
            resources.reserve((wiring.ports.len() - loose) * Wiring::NODE_BYTES)?;
        }
    }
    Ok(())
}
