//! The map as *nodes* joined by *wires*, found in one pass over its rows.
//!
//! It is a scan line, as in the labelling of connected components (Rosenfeld and Pfaltz,
//! "Sequential operations in digital picture processing", 1966), with paths in place of labels.
//!
//! A wire that runs down into the part not yet read has a *loose end*, and there is at
//! most one in each column. A bend never becomes a node, for a corridor along a row only ties
//! together what it finds at its two ends. One cell at a time, that is:
//!
//! ```text
//!     for cell in the map, in reading order, unless it is a wall or a straight corridor:
//!         if it is marked, a junction or a dead end:
//!             make a node, tie it to the column's loose end, and leave a new one if it opens south
//!             here = a side of the node
//!         else, at a bend:
//!             here = the column's loose end if it opens north, and else a new one
//!         if it opens west: tie `left` to `here`
//!         if it opens east: left = here
//! ```
//!
//! Lengths need no counting: a wire subtracts the row in which it sets out downwards, and adds the
//! row in which it arrives.
//!
//! ```text
//!     row 0    a . # . b      a's wire turns down in column 1, as a loose end of length 1 − 0.
//!     row 1    # . # . #      So does b's in column 3.
//!     row 2    # . . . #      Both arrive: (1 + 2) + (3 − 1) + (1 + 2) = 8, one wire from a to b.
//! ```

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::corridors::{Arms, Corridors};
use crate::bits::{lowest, ones};
use crate::day18::map::{KEYS, KeySet, Vault};
use crate::error::Result;
use crate::limits::{Lease, Resources};
use crate::puzzle::{Cell, MAX_CELLS};

/// The columns are numbered first, as if they were nodes, and then the nodes in reading order.
pub type Node = usize;

/// Where a wire can end: four times a node, plus one of its sides.
///
/// The scan uses the ports of each column as scratch space. South holds the column's loose end.
/// West and east hold the wires of the column's latest node. North holds a wire of no length to
/// south, so that a corridor which is tied to north becomes the new loose end.
type Port = usize;
const NORTH: Port = 0;
const SOUTH: Port = 1;
const WEST: Port = 2;
const EAST: Port = 3;
const _: () = assert!(4 * 2 * MAX_CELLS as u64 <= u32::MAX as u64);

/// A wire as one of its ends sees it.
#[derive(Clone, Copy)]
struct Wire {
    /// The port at the other end.
    to: u32,
    /// That of a loose end can be negative.
    length: i32,
}

impl Wire {
    const fn new(length: i32, to: Port) -> Self {
        Self { to: to as u32, length }
    }

    const fn to(self) -> Port {
        self.to as Port
    }
}

/// Three extra bits in [`Wiring::sides`] make `simplify` treat a node as a junction, and keep it.
const STAYS: u8 = 0b111 << 4;

pub struct Wiring {
    /// The wire at each port. It is stale where [`Self::sides`] has no bit.
    wires: Vec<Wire>,
    /// The doors on a wire are those at its two ports together.
    doors: Vec<[KeySet; 4]>,
    /// Without doors that table is never read, which spares a large floor many cache misses.
    has_doors: bool,
    /// For each node, a bit for each side that has a wire.
    sides: Vec<u8>,
    /// The key on each node, or a number that is no key.
    keys: Vec<u8>,
    corridors: Corridors,
    /// The first node in each word of the bitmaps.
    first_nodes: Vec<u32>,
    /// How many nodes are left with wires, and how many ends of wires they have.
    pub left: (usize, usize),
    _lease: Lease,
}

impl Wiring {
    #[simd]
    pub fn new<S: Simd>(simd: S, vault: &Vault, resources: &Resources) -> Result<Self> {
        let mut lease = resources.lease();
        let corridors = Corridors::new(vault, &mut lease, resources)?;
        let mut first_nodes = lease.filled(0, corridors.nodes.len())?;
        let mut count = vault.width;
        for (first, word) in first_nodes.iter_mut().zip(&corridors.nodes) {
            *first = count as u32;
            count += word.count_ones() as usize;
        }
        let mut wiring = Self {
            wires: resources.filled(&mut lease, Wire::new(0, 0), 4 * count)?,
            doors: resources.filled(&mut lease, [KeySet::EMPTY; 4], count)?,
            has_doors: false,
            sides: lease.filled(0, count)?,
            keys: lease.filled(KEYS as u8, count)?,
            corridors,
            first_nodes,
            left: (0, 0),
            _lease: lease,
        };
        wiring.scan(vault, resources)?;
        wiring.add_marks(vault, resources)?;
        wiring.simplify(vault.width, resources)?;
        Ok(wiring)
    }

    pub const fn nodes(&self) -> usize {
        self.sides.len()
    }

    /// The node of a cell, if it has one.
    #[inline(always)]
    pub fn node_at(&self, vault: &Vault, cell: Cell) -> Option<Node> {
        let (word, bit) = vault.locate(cell);
        (self.corridors.nodes[word] >> bit & 1 != 0).then(|| self.rank(word, bit))
    }

    #[inline(always)]
    fn rank(&self, word: usize, bit: usize) -> Node {
        let earlier = self.corridors.nodes[word] & lowest(bit % 64);
        (self.first_nodes[word] + earlier.count_ones()) as Node
    }

    pub fn key(&self, node: Node) -> KeySet {
        if self.sides[node] < STAYS { KeySet::EMPTY } else { KeySet::only(self.keys[node].into()) }
    }

    /// Each wire of `node`: the node at its other end, its length and its doors.
    #[inline(always)]
    pub fn wires(&self, node: Node) -> impl Iterator<Item = (Node, i32, KeySet)> {
        let doors = self.doors.as_flattened();
        ones((self.sides[node] & !STAYS).into()).map(move |side| {
            let port = 4 * node + side;
            let wire = self.wires[port];
            let doors = if self.has_doors { doors[port] | doors[wire.to()] } else { KeySet::EMPTY };
            (wire.to() / 4, wire.length, doors)
        })
    }

    #[inline(always)]
    fn scan(&mut self, vault: &Vault, resources: &Resources) -> Result<()> {
        let Self { wires, sides, corridors, .. } = self;
        let wires = &mut wires[..];
        let sides = &mut sides[..];
        for column in 0..vault.width {
            wires[4 * column + NORTH] = Wire::new(0, 4 * column + SOUTH);
        }
        let mut node = vault.width;
        // The left end of a corridor that runs on into the next word.
        let mut carried = 0;
        for (word, &stops) in corridors.stops.iter().enumerate().filter(|&(_, &stops)| stops != 0) {
            let row = (word as u32 / vault.stride as u32) as i32;
            let left = 64 * (word - row as usize * vault.stride);
            resources.work(16)?;
            let Arms { north, south, west, east } = corridors.arms(word);
            let nodes = corridors.nodes[word];
            let has = |cells: u64, bit: usize| cells >> (bit % 64) & 1 != 0;
            for bit in ones(nodes) {
                let arm =
                    |cells: u64, side: Port| (cells.rotate_right(bit as u32) as u8 & 1) << side;
                sides[node] =
                    arm(north, NORTH) | arm(south, SOUTH) | arm(west, WEST) | arm(east, EAST);
                add_node(wires, node, left + bit, row, has(north, bit));
                node += 1;
            }

            let end = |bit: usize, side: Port| {
                let side = select_unpredictable(has(nodes, bit), side, has(north, bit).into());
                4 * (left + bit) + side
            };
            let first = |cells: u64| cells.trailing_zeros() as usize;
            let (mut lefts, mut rights) = (stops & east, stops & west);
            if has(rights, first(stops)) {
                lay(wires, carried, end(first(rights), WEST), row);
                rights &= rights - 1;
            }
            for right in ones(rights) {
                lay(wires, end(first(lefts), EAST), end(right, WEST), row);
                lefts &= lefts - 1;
            }
            carried = end(first(lefts), EAST);
        }
        Ok(())
    }

    /// Puts the keys and doors on their nodes. Each mark but a door gets [`STAYS`].
    #[inline(always)]
    fn add_marks(&mut self, vault: &Vault, resources: &Resources) -> Result<()> {
        for mark in &vault.marks {
            resources.work(1)?;
            let node = self.rank(mark.word as usize, mark.bit.into());
            // Not `key_of`: the byte may be no letter, and a branch on that could not be predicted.
            let key = mark.byte.wrapping_sub(1) % 32;
            let is_door = mark.byte.is_ascii_uppercase();
            self.has_doors |= is_door;
            self.doors[node] = [KeySet(u32::from(is_door) << key); 4];
            self.keys[node] = select_unpredictable(mark.byte >= b'a', key, KEYS as u8);
            self.sides[node] |= u8::from(!is_door) * STAYS;
        }
        Ok(())
    }

    /// Removes each node with one wire, and joins the wires of each node with two. Nodes with
    /// [`STAYS`] are kept.
    #[inline(always)]
    fn simplify(&mut self, first: Node, resources: &Resources) -> Result<()> {
        let wires = &mut self.wires[..];
        let sides = &mut self.sides[..];
        let doors = self.doors.as_flattened_mut();
        for start in first..sides.len() {
            let mut node = start;
            while sides[node].is_power_of_two() {
                resources.work(1)?;
                let to = wires[4 * node + sides[node].trailing_zeros() as usize].to();
                sides[node] = 0;
                node = to / 4;
                sides[node] &= !(1 << (to % 4));
            }
        }
        // A bitmap of the nodes to splice spares an unpredictable branch at each node.
        let (mut nodes, mut ends) = (0, 0);
        for (chunk, sides) in sides.chunks(64).enumerate() {
            resources.work(64)?;
            let mut spliced = 0;
            for (bit, &sides) in sides.iter().enumerate() {
                let count = sides.count_ones();
                spliced |= u64::from(count == 2) << bit;
                nodes += u32::from(count > 2);
                ends += u32::from(count > 2) * (sides & !STAYS).count_ones();
            }
            for bit in ones(spliced) {
                let one = 4 * (64 * chunk + bit) + sides[bit].trailing_zeros() as usize;
                let other = 4 * (64 * chunk + bit) + sides[bit].ilog2() as usize;
                let on_both = doors[one] | doors[other];
                doors[wires[one].to()] |= on_both;
                tie(wires, wires[one], wires[other], 0);
            }
        }
        self.left = (nodes as usize, ends as usize);
        Ok(())
    }
}

/// Makes one wire of two that meet, with so many steps `between` them.
#[inline(always)]
fn tie(wires: &mut [Wire], one: Wire, other: Wire, between: i32) {
    let length = one.length + other.length + between;
    wires[one.to()] = Wire::new(length, other.to());
    wires[other.to()] = Wire::new(length, one.to());
}

/// Lays the corridor between two columns in a row. A new loose end sets out there, and any other
/// wire arrives.
#[inline(always)]
fn lay(wires: &mut [Wire], left: Port, right: Port, row: i32) {
    let row_at = |port: Port| select_unpredictable(port % 4 == NORTH, -row, row);
    let between = (right / 4 - left / 4) as i32 + row_at(left) + row_at(right);
    tie(wires, wires[left], wires[right], between);
}

/// Ties a node to the loose end above it, and leaves its other three sides with its column.
#[inline(always)]
fn add_node(wires: &mut [Wire], node: Node, column: usize, row: i32, opens_north: bool) {
    let own = Wire::new(0, 4 * node + NORTH);
    let above = select_unpredictable(opens_north, wires[4 * column + SOUTH], own);
    tie(wires, own, above, row);
    let ends = [SOUTH, WEST, EAST].map(|side| Wire::new(-row, 4 * node + side));
    wires[4 * column + SOUTH..][..3].copy_from_slice(&ends);
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::day18::tests::vault;

    #[test]
    fn the_example_is_one_wire() {
        let resources = Resources::default();
        let vault = &vault("a.#.b\n#.#.#\n#...#\n#####\n@####");
        let wiring = dispatch!(resources.level(), simd => Wiring::new(simd, vault, &resources));
        let wiring = wiring.unwrap();
        let [a, b] = [0, 4].map(|column| wiring.node_at(vault, Cell { row: 0, column }).unwrap());
        assert_eq!(wiring.wires(a).collect::<Vec<_>>(), [(b, 8, KeySet::EMPTY)]);
    }
}
