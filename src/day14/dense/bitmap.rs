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
//! Both sides are padded to a multiple of 128, always by at least one cell.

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
    words: Vec<u64>,
}

const fn padded(side: usize) -> usize {
    (side + 1).next_multiple_of(STRIP)
}

impl Bitmap {
    pub const fn bytes_for(lines: usize, length: usize) -> u64 {
        padded(lines) as u64 * (padded(length) / 8) as u64
    }

    /// A bitmap with every bit, those of the padding too, set to `value`.
    pub fn filled(lines: usize, length: usize, value: bool) -> Self {
        let words = vec![if value { u64::MAX } else { 0 }; padded(lines) * (padded(length) / 64)];
        Self { lines, length, words }
    }

    /// An empty bitmap with the shape of this one's transpose.
    pub fn crosswise(&self) -> Self {
        Self::filled(self.length, self.lines, false)
    }

    /// How many pieces a strip has.
    #[inline(always)]
    pub const fn strip_length(&self) -> usize {
        padded(self.lines)
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline(always)]
    pub fn pieces(&self) -> &[Piece] {
        self.words().as_chunks().0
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

    /// For each line, the word that holds its `cell`.
    #[inline(always)]
    pub fn words_at(&self, cell: usize) -> impl ExactSizeIterator<Item = u64> {
        self.strip(cell / STRIP).iter().map(move |piece| piece[cell % STRIP / 64])
    }

    pub fn get(&self, line: usize, cell: usize) -> bool {
        self.words[self.word_index(line, cell)] >> (cell % 64) & 1 != 0
    }

    pub fn set(&mut self, line: usize, cell: usize) {
        let index = self.word_index(line, cell);
        self.words[index] |= 1 << (cell % 64);
    }
}
