//! The shape of the corridors, 64 cells at a time.

use std::mem;

use crate::day18::map::Vault;

/// How many cells are filled in at each dead end. Most are shorter, and go with their junctions.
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
    /// `row` has the word before the one in question, that word, and the one after.
    #[inline(always)]
    pub const fn new(above: u64, [before, word, after]: [u64; 3], below: u64) -> Self {
        Self {
            north: above,
            south: below,
            west: word << 1 | before >> 63,
            east: word >> 1 | after << 63,
        }
    }

    #[inline(always)]
    pub const fn two_or_more(self) -> u64 {
        self.straight() | (self.north | self.south) & (self.west | self.east)
    }

    #[inline(always)]
    pub const fn three_or_more(self) -> u64 {
        self.north & self.south & (self.west | self.east)
            | self.west & self.east & (self.north | self.south)
    }

    #[inline(always)]
    pub const fn straight(self) -> u64 {
        self.north & self.south | self.west & self.east
    }
}

/// [`Vault::open`] without its short dead ends of bare floor, which no best route enters.
#[inline(always)]
pub fn fill_dead_ends(vault: &Vault<'_>) -> Vec<u64> {
    let (stride, length) = (vault.stride, vault.stride * vault.grid.height);
    let (mut open, mut next) = (vault.open.clone(), vec![0; vault.open.len()]);
    let marked = &vault.marked[stride..][..length];
    for _ in 0..FILLED_DEPTH {
        let from = |start: usize| &open[start..][..length];
        let (above, before, words) = (from(0), from(stride - 1), from(stride));
        let (after, below) = (from(stride + 1), from(2 * stride));
        let filled = &mut next[stride..][..length];
        for at in 0..length {
            let arms = Arms::new(above[at], [before[at], words[at], after[at]], below[at]);
            filled[at] = words[at] & (arms.two_or_more() | marked[at]);
        }
        mem::swap(&mut open, &mut next);
    }
    open
}
