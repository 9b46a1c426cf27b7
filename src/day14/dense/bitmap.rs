//! One bit per cell, in lines: the columns of a board, or its rows.
//!
//! The lines are cut into *strips* 128 cells wide. A strip's share of every line is stored in one
//! run, since a tilt walks down a strip from line to line:
//!
//! ```text
//!            strip 0     strip 1
//!   line 0   ①           ④
//!   line 1   ②           ⑤          each number is one `Piece`,
//!   line 2   ③           ⑥          in the order of storage
//! ```
//!
//! Both sides are padded to a multiple of 128, always by at least one cell. The kernels need that
//! layout and whole vectors of words, which is why this is no `BitVec`.

use crate::error::Result;
use crate::limits::Lease;

/// The width of a strip, and the side of the square blocks that are transposed.
pub const STRIP: usize = 128;

/// What one strip holds of one line.
pub type Piece = [u64; STRIP / 64];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bitmap {
    /// How many lines there are, without the padding.
    pub lines: usize,
    /// How many cells a line has, without the padding.
    pub length: usize,
    pub words: Vec<u64>,
}

const fn padded(side: usize) -> usize {
    (side + 1).next_multiple_of(STRIP)
}

impl Bitmap {
    /// How many words a bitmap of this shape has, or one of its transpose's.
    pub const fn size(lines: usize, length: usize) -> usize {
        padded(lines) * (padded(length) / 64)
    }

    pub fn empty(lines: usize, length: usize, lease: &mut Lease) -> Result<Self> {
        Ok(Self { lines, length, words: lease.filled(0, Self::size(lines, length))? })
    }

    /// An empty bitmap with the shape of this one's transpose.
    pub fn crosswise(&self, lease: &mut Lease) -> Result<Self> {
        Self::empty(self.length, self.lines, lease)
    }

    pub fn copy(&self, lease: &mut Lease) -> Result<Self> {
        Ok(Self { words: lease.copied(&self.words)?, ..*self })
    }

    /// How many pieces a strip has.
    #[inline(always)]
    pub const fn strip_length(&self) -> usize {
        padded(self.lines)
    }

    #[inline(always)]
    pub fn pieces(&self) -> &[Piece] {
        self.words.as_chunks().0
    }

    #[inline(always)]
    pub fn pieces_mut(&mut self) -> &mut [Piece] {
        self.words.as_chunks_mut().0
    }

    /// What a strip holds of each line.
    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[Piece] {
        &self.pieces()[strip * self.strip_length()..][..self.lines]
    }

    /// Where in `words` the word that holds a cell is.
    #[inline(always)]
    pub const fn word_index(&self, line: usize, cell: usize) -> usize {
        (cell / STRIP * self.strip_length() + line) * (STRIP / 64) + cell % STRIP / 64
    }

    pub fn get(&self, line: usize, cell: usize) -> bool {
        self.words[self.word_index(line, cell)] >> (cell % 64) & 1 != 0
    }

    pub fn set(&mut self, line: usize, cell: usize, value: bool) {
        let index = self.word_index(line, cell);
        self.words[index] &= !(1 << (cell % 64));
        self.words[index] |= u64::from(value) << (cell % 64);
    }

    /// How many cells differ.
    #[inline(always)]
    pub fn distance(&self, other: &Self) -> usize {
        self.words
            .iter()
            .zip(&other.words)
            .map(|(one, other)| (one ^ other).count_ones() as usize)
            .sum()
    }

    /// The load of rocks that are stored by rows.
    #[inline(always)]
    pub fn load(&self) -> u64 {
        let mut load = 0;
        for strip in self.pieces().chunks(self.strip_length()) {
            for (piece, weight) in strip[..self.lines].iter().rev().zip(1_u64..) {
                load += weight * u64::from(piece[0].count_ones() + piece[1].count_ones());
            }
        }
        load
    }
}
