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

use std::array;
use std::ops::Range;

use fearless_simd::{mask16x16, prelude::*, u16x16};

use super::number::{LANES, Number, Stride};
use crate::day14::dense::Bitmap;

/// A table of the cells' segments along one axis, with a mark for each cell.
pub trait Segments: Send + Sync {
    type Cell: Number;

    /// `cubes` lies across the lines, whose first segments are `first`.
    fn new<S: Simd>(simd: S, cubes: &Bitmap, first: Vec<[Self::Cell; LANES]>) -> Self;
    /// What a table takes for so many cells, those of the padding too.
    fn bytes_for(cells: u64) -> u64;
    /// What gives each cell's segment.
    fn reader(&self) -> impl Fn(Self::Cell) -> usize;
    /// Sets or clears a cell's mark, and gives the old one. Only an unmarked cell has a segment.
    fn mark(&mut self, cell: Self::Cell, is_marked: bool) -> bool;

    #[inline(always)]
    fn of(&self, cell: Self::Cell) -> usize {
        self.reader()(cell)
    }

    /// A rock's share of its board's hash.
    #[inline(always)]
    fn hash(cell: Self::Cell) -> u64 {
        (cell.get() as u64).pow(2)
    }
}

/// For a small or middling board: each cell's segment, in one look-up.
pub struct Listed<N>(Vec<N>);

impl<N: Number> Listed<N> {
    /// Beyond this, the smaller tables of [`Ranked`] are also the faster.
    pub const MOST_CELLS: usize = if N::SPARE_BIT < 1 << 21 { N::SPARE_BIT } else { 1 << 21 };

    pub fn fits(width: usize, height: usize) -> bool {
        width.max(height) <= u16::MAX.into()
            && (width * Stride::of(height)).max(height * Stride::of(width)) <= Self::MOST_CELLS
    }
}

impl<N: Number> Segments for Listed<N> {
    type Cell = N;

    #[inline(always)]
    fn new<S: Simd>(simd: S, cubes: &Bitmap, first: Vec<[N; LANES]>) -> Self {
        let mut table = vec![[N::default(); LANES]; cubes.lines * first.len()];
        for (group, &start) in first.iter().enumerate() {
            count_cubes(simd, cubes, 0..cubes.lines, group, start, &mut table);
        }
        Self(table.into_flattened())
    }

    fn bytes_for(cells: u64) -> u64 {
        cells * size_of::<N>() as u64
    }

    #[inline(always)]
    fn reader(&self) -> impl Fn(N) -> usize {
        let table = &self.0[..];
        move |cell| table[cell.get()].get()
    }

    #[inline(always)]
    fn mark(&mut self, cell: N, is_marked: bool) -> bool {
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
    fn new<S: Simd>(simd: S, cubes: &Bitmap, mut first: Vec<[u32; LANES]>) -> Self {
        let groups = first.len();
        let mut starts = Vec::with_capacity(cubes.lines.div_ceil(Self::BLOCK) * groups);
        let mut ranks = vec![[0; LANES]; cubes.lines * groups];
        for (index, block) in ranks.chunks_mut(Self::BLOCK * groups).enumerate() {
            starts.extend_from_slice(&first);
            for (group, first) in first.iter_mut().enumerate() {
                let lines = index * Self::BLOCK..cubes.lines;
                let counts = count_cubes(simd, cubes, lines, group, [0; LANES], block);
                *first = array::from_fn(|lane| first[lane] + u32::from(counts[lane]));
            }
        }
        let stride = Stride::new(cubes.length);
        Self { starts: starts.into_flattened(), ranks: ranks.into_flattened(), stride }
    }

    fn bytes_for(cells: u64) -> u64 {
        cells + 4 * cells.div_ceil(Self::BLOCK as u64)
    }

    #[inline(always)]
    fn reader(&self) -> impl Fn(u32) -> usize {
        let (starts, ranks, stride) = (&self.starts[..], &self.ranks[..], self.stride);
        move |cell| {
            let (across, line) = stride.split(cell);
            starts[across / Self::BLOCK * stride.cells + line].get() + ranks[cell.get()].get()
        }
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

/// Fills one `group` of lanes in `table` with `start` plus the cubes before each of the `lines`.
/// Gives the cubes in all of them.
#[inline(always)]
fn count_cubes<S: Simd, N: Number>(
    simd: S,
    cubes: &Bitmap,
    lines: Range<usize>,
    group: usize,
    start: [N; LANES],
    table: &mut [[N; LANES]],
) -> [u16; LANES] {
    let (cell, groups) = (group * LANES, Stride::of(cubes.length) / LANES);
    let (mut counts, one) = (u16x16::splat(simd, 0), u16x16::splat(simd, 1));
    for (word, entries) in cubes.words_at(cell, lines).zip(table.chunks_exact_mut(groups)) {
        let before = counts.to_array();
        entries[group] = array::from_fn(|lane| N::new(start[lane].get() + before[lane].get()));
        let is_cube = mask16x16::from_bitmask(simd, word >> (cell % 64) & 0xffff);
        counts += is_cube.select(one, u16x16::splat(simd, 0));
    }
    counts.to_array()
}
