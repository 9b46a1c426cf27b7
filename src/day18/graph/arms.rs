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
pub struct Corridors<'a> {
    open: Vec<u64>,
    /// The nodes and the bends.
    pub stops: Vec<u64>,
    vault: &'a Vault<'a>,
}

/// What the cells of one word are.
pub struct Shape {
    pub arms: Arms,
    pub marked: u64,
    /// The marks, the junctions and the dead ends.
    pub nodes: u64,
}

impl<'a> Corridors<'a> {
    #[inline(always)]
    pub fn new(vault: &'a Vault<'a>) -> Self {
        let (mut open, mut next) = (vault.open.clone(), vec![0; vault.open.len()]);
        for _ in 0..FILLED_DEPTH {
            select(vault, &open, &mut next, Arms::two_or_more);
            mem::swap(&mut open, &mut next);
        }
        select(vault, &open, &mut next, |arms| arms.three_or_more() | !arms.straight());
        Self { open, stops: next, vault }
    }

    #[inline(always)]
    pub fn shape(&self, index: usize) -> Shape {
        let (words, stride) = (&self.open[..], self.vault.stride);
        let (open, marked) = (words[index], self.vault.marked[index]);
        let beside = [words[index - 1], open, words[index + 1]];
        let arms = Arms::new(words[index - stride], beside, words[index + stride]);
        Shape { arms, marked, nodes: open & (marked | arms.three_or_more() | !arms.two_or_more()) }
    }

    #[inline(always)]
    pub fn count_nodes(&self) -> usize {
        let inside = self.vault.stride..self.open.len() - self.vault.stride;
        inside.map(|index| self.shape(index).nodes.count_ones() as usize).sum()
    }
}

/// Writes those of the `open` cells that are marked, or that `rule` picks by their arms.
#[inline(always)]
fn select(vault: &Vault<'_>, open: &[u64], selected: &mut [u64], rule: impl Fn(Arms) -> u64) {
    let (stride, length) = (vault.stride, vault.stride * vault.grid.height);
    let from = |start: usize| &open[start..][..length];
    let (above, before, words) = (from(0), from(stride - 1), from(stride));
    let (after, below) = (from(stride + 1), from(2 * stride));
    let (marked, selected) = (&vault.marked[stride..][..length], &mut selected[stride..][..length]);
    for at in 0..length {
        let arms = Arms::new(above[at], [before[at], words[at], after[at]], below[at]);
        selected[at] = words[at] & (rule(arms) | marked[at]);
    }
}
