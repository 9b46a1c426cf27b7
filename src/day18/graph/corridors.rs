//! The shape of the corridors, 64 cells at a time, after *dead-end filling*: a bare cell with one
//! open neighbour is on no best route, and becomes a wall. Without the filling, real maps take
//! 1.19 times as long.

use std::mem;

use crate::day18::map::Vault;
use crate::error::Result;
use crate::limits::{Lease, Resources};

/// How many cells are filled in at each dead end. Most dead ends are shorter, so they vanish, and
/// their junctions become plain corridors.
const FILLED_DEPTH: usize = 10;

/// For the cells of one word, whether each has an open neighbour on that side.
#[derive(Clone, Copy)]
pub struct Arms {
    pub north: u64,
    pub south: u64,
    pub west: u64,
    pub east: u64,
}

impl Arms {
    /// The arms of the cells of `word`, from the four words round it.
    const fn new(above: u64, [before, word, after]: [u64; 3], below: u64) -> Self {
        let (west, east) = (word << 1 | before >> 63, word >> 1 | after << 63);
        Self { north: above, south: below, west, east }
    }

    const fn two_or_more(self) -> u64 {
        self.straight() | (self.north | self.south) & (self.west | self.east)
    }

    const fn three_or_more(self) -> u64 {
        self.north & self.south & (self.west | self.east)
            | self.west & self.east & (self.north | self.south)
    }

    const fn straight(self) -> u64 {
        self.north & self.south | self.west & self.east
    }
}

/// Bitmaps, laid out like [`Vault::open`].
pub struct Corridors {
    /// The open cells that are not filled in.
    open: Vec<u64>,
    /// The marks, the junctions and the dead ends.
    pub nodes: Vec<u64>,
    /// The nodes and the bends.
    pub stops: Vec<u64>,
    stride: usize,
}

impl Corridors {
    #[inline(always)]
    pub fn new(vault: &Vault, lease: &mut Lease, resources: &Resources) -> Result<Self> {
        let words = vault.open.len();
        let mut open = lease.copied(&vault.open)?;
        let (mut nodes, mut stops) = (lease.copied(&open)?, lease.copied(&open)?);
        for _ in 0..FILLED_DEPTH {
            resources.work(words / 8)?;
            select(vault, &open, &mut stops, Arms::two_or_more);
            mem::swap(&mut open, &mut stops);
        }
        select(vault, &open, &mut nodes, |arms| arms.three_or_more() | !arms.two_or_more());
        select(vault, &open, &mut stops, |arms| arms.three_or_more() | !arms.straight());
        Ok(Self { open, nodes, stops, stride: vault.stride })
    }

    #[inline(always)]
    pub fn arms(&self, word: usize) -> Arms {
        let open = &self.open[..];
        let beside = [open[word - 1], open[word], open[word + 1]];
        Arms::new(open[word - self.stride], beside, open[word + self.stride])
    }
}

/// Writes those of the `open` cells that are marked, or that `rule` picks by their arms.
#[inline(always)]
fn select(vault: &Vault, open: &[u64], selected: &mut [u64], rule: impl Fn(Arms) -> u64) {
    let stride = vault.stride;
    let length = stride * vault.height;
    let from = |start: usize| &open[start..][..length];
    let (before, words, after) = (from(stride - 1), from(stride), from(stride + 1));
    let (above, below) = (from(0), from(2 * stride));
    let marked = &vault.marked[stride..][..length];
    let selected = &mut selected[stride..][..length];
    for at in 0..length {
        let arms = Arms::new(above[at], [before[at], words[at], after[at]], below[at]);
        selected[at] = words[at] & (rule(arms) | marked[at]);
    }
}
