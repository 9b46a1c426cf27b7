//! Wires, and the ports that they are plugged into.

use crate::day18::map::KeySet;
use crate::puzzle::MAX_CELLS;

/// An index into [`Wiring::ports`](super::Wiring::ports).
pub type Node = usize;

/// Each column has ports too, as if it were a node. Node 0 is left for [`Port::NOWHERE`].
#[inline(always)]
pub const fn column_node(column: usize) -> Node {
    column + 1
}

/// The sides of a node. A column keeps its loose end to the south, and to the west and east the
/// wires from its latest node. To the north it keeps a new wire, which leads to its south side.
#[derive(Clone, Copy)]
pub enum Side {
    North,
    South,
    West,
    East,
}

/// A node above one of its sides, which makes it an index into the flattened ports.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Port(u32);

/// There is at most a node for each column and one for each cell.
const _: () = assert!(2 * (MAX_CELLS as u64) < 1 << (u32::BITS - Port::SIDE_BITS));

impl Port {
    const SIDE_BITS: u32 = 2;
    /// Where the sides without a wire lead. What is written there is never read.
    pub const NOWHERE: Self = Self(0);

    #[inline(always)]
    pub const fn new(node: Node, side: Side) -> Self {
        Self((node as u32) << Self::SIDE_BITS | side as u32)
    }

    #[inline(always)]
    pub const fn node(self) -> Node {
        (self.0 >> Self::SIDE_BITS) as Node
    }

    #[inline(always)]
    pub const fn is_on(self, side: Side) -> bool {
        self.0 % (1 << Self::SIDE_BITS) == side as u32
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// This port or [`Self::NOWHERE`], without a branch.
    #[inline(always)]
    pub const fn only_if(self, is_wired: bool) -> Self {
        Self(self.0 * is_wired as u32)
    }
}

/// A wire as it is seen from one of its ends.
#[derive(Clone, Copy, Default)]
pub struct Wire {
    pub to: Port,
    pub length: i32,
    pub doors: KeySet,
}

impl Wire {
    /// The node at the other end, if there is one.
    #[inline(always)]
    pub fn node(self) -> Option<Node> {
        (self.to != Port::NOWHERE).then_some(self.to.node())
    }
}
