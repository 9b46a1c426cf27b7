//! Which segment each cell is in: its line's first, plus the cubes before it.
//!
//! The tables are laid out *across* the lines, because that is how the tilt before numbers the
//! cells. So all lines count their cubes at once, one in each lane. For the tilt north:
//!
//! ```text
//!     for row in rows:                               . # .      0 2 5      the columns' first
//!         for column in columns:      ← lanes        # . .      0 3 5      segments are 0, 2 and 5
//!             table[row][column] = count[column]     . # .      1 3 5
//!             count[column] += is_cube(row, column)  . . .      1 4 5
//! ```

use std::ops::Range;

use super::number::{LANES, Number, Stride};
use crate::day14::dense::Bitmap;

/// A table of the cells' segments along one axis, with a mark for each cell.
pub trait Segments: Send + Sync {
    type Cell: Number;

    /// `cubes` lies across the lines, whose first segments are `first`.
    fn new(cubes: &Bitmap, first: Vec<[Self::Cell; LANES]>) -> Self;
    /// What a table takes for so many cells, those of the padding too.
    fn bytes_for(cells: u64) -> u64;
    fn of(&self, cell: Self::Cell) -> usize;
    /// Sets or clears a cell's mark, and gives the old one. Only an unmarked cell has a segment.
    fn mark(&mut self, cell: Self::Cell, is_marked: bool) -> bool;

    /// A rock's share of its board's hash.
    #[inline(always)]
    fn hash(cell: Self::Cell) -> u64 {
        (cell.get() as u64).pow(2)
    }
}

/// For a small board: each cell's segment, in one look-up.
pub struct Listed(Vec<u16>);

impl Listed {
    /// Whether every cell has a number of this size.
    pub fn fits(width: usize, height: usize) -> bool {
        (width * Stride::of(height)).max(height * Stride::of(width)) <= u16::SPARE_BIT
    }
}

impl Segments for Listed {
    type Cell = u16;

    #[inline(always)]
    fn new(cubes: &Bitmap, mut first: Vec<[u16; LANES]>) -> Self {
        let mut table = vec![[0; LANES]; cubes.lines * first.len()];
        count_cubes(cubes, 0..cubes.lines, &mut first, &mut table);
        Self(table.into_flattened())
    }

    fn bytes_for(cells: u64) -> u64 {
        2 * cells
    }

    #[inline(always)]
    fn of(&self, cell: u16) -> usize {
        self.0[cell.get()].get()
    }

    #[inline(always)]
    fn mark(&mut self, cell: u16, is_marked: bool) -> bool {
        mark(&mut self.0[cell.get()], is_marked)
    }
}

/// For a large board, in a quarter of the memory: each line's segment at the start of each *block*
/// of cells, and for each cell its *rank*, the cubes before it in the block.
pub struct Ranked {
    starts: Vec<u32>,
    ranks: Vec<u8>,
    stride: Stride,
}

impl Ranked {
    const BLOCK: usize = u8::SPARE_BIT;
}

impl Segments for Ranked {
    type Cell = u32;

    #[inline(always)]
    fn new(cubes: &Bitmap, mut first: Vec<[u32; LANES]>) -> Self {
        let groups = first.len();
        let mut starts = Vec::with_capacity(cubes.lines.div_ceil(Self::BLOCK) * groups);
        let mut ranks = vec![[0; LANES]; cubes.lines * groups];
        for (index, block) in ranks.chunks_mut(Self::BLOCK * groups).enumerate() {
            starts.extend_from_slice(&first);
            let mut counts = vec![[0_u8; LANES]; groups];
            count_cubes(cubes, index * Self::BLOCK..cubes.lines, &mut counts, block);
            for (first, &count) in first.as_flattened_mut().iter_mut().zip(counts.as_flattened()) {
                *first += u32::from(count);
            }
        }
        let stride = Stride::new(cubes.length);
        Self { starts: starts.into_flattened(), ranks: ranks.into_flattened(), stride }
    }

    fn bytes_for(cells: u64) -> u64 {
        cells + 4 * cells.div_ceil(Self::BLOCK as u64)
    }

    #[inline(always)]
    fn of(&self, cell: u32) -> usize {
        let (across, line) = self.stride.split(cell);
        self.starts[across / Self::BLOCK * self.stride.cells + line].get()
            + self.ranks[cell.get()].get()
    }

    #[inline(always)]
    fn mark(&mut self, cell: u32, is_marked: bool) -> bool {
        mark(&mut self.ranks[cell.get()], is_marked)
    }
}

/// The marks live in the entries that the next tilt is about to read anyway.
#[inline(always)]
fn mark<N: Number>(entry: &mut N, is_marked: bool) -> bool {
    let old = entry.get();
    *entry = N::new(if is_marked { old | N::SPARE_BIT } else { old & !N::SPARE_BIT });
    old >= N::SPARE_BIT
}

/// Fills `table` with the `counts` as they stand before each of the `lines` of `cubes`.
#[inline(always)]
fn count_cubes<N: Number>(
    cubes: &Bitmap,
    lines: Range<usize>,
    counts: &mut [[N; LANES]],
    table: &mut [[N; LANES]],
) {
    let groups = counts.len();
    for (group, total) in counts.iter_mut().enumerate() {
        let (cell, mut counts) = (group * LANES, *total);
        for (word, entries) in
            cubes.words_at(cell, lines.clone()).zip(table.chunks_exact_mut(groups))
        {
            entries[group] = counts;
            let bits = (word >> (cell % 64)) as u16;
            for (lane, count) in counts.iter_mut().enumerate() {
                *count = N::new(count.get() + usize::from(bits & (1 << lane) != 0));
            }
        }
        *total = counts;
    }
}
