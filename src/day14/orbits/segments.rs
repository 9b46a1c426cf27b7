//! Which segment each cell is in: its line's first, plus the cubes before it.
//!
//! The tables are laid out *across* the lines, because that is how the tilt before numbers the
//! cells. So for [`Listed`], all lines count their cubes at once, one in each lane. [`Ranked`] keeps
//! every 32nd row of the same table. For the tilt north:
//!
//! ```text
//!     for row in rows:                               . # .      0 2 5      the columns' first
//!         for column in columns:      ← lanes        # . .      0 3 5      segments are 0, 2 and 5
//!             table[row][column] = count[column]     . # .      1 3 5
//!             count[column] += is_cube(row, column)  . . .      1 4 5
//! ```

use std::array;

use fearless_simd::{Level, dispatch, mask16x16, prelude::*, u16x16};

use super::number::{LANES, Number, Stride};
use crate::day14::dense::Bitmap;

/// A table of the cells' segments along one axis, with a mark for each cell.
pub trait Segments: Send + Sync {
    type Cell: Number;

    /// `cubes` lie along and across the lines, whose first segments are `first`.
    fn new<S: Simd>(simd: S, cubes: [&Bitmap; 2], first: Vec<[Self::Cell; LANES]>) -> Self;
    /// What a table takes for so many `lines` of this `length`.
    fn bytes_for(lines: usize, length: usize) -> u64;
    /// What gives each cell's segment.
    fn reader(&self) -> impl Fn(Self::Cell) -> usize;
    /// Sets or clears a cell's mark, and gives the old one. Only an unmarked cell has a segment.
    fn mark(&mut self, cell: Self::Cell, is_marked: bool) -> bool;

    #[inline(always)]
    fn of(&self, cell: Self::Cell) -> usize {
        self.reader()(cell)
    }

    /// Runs many `look_ups`, with the instructions of `level` if they gain by them.
    #[inline(always)]
    fn at_level<R>(_level: Level, look_ups: impl FnOnce() -> R) -> R {
        look_ups()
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
    /// An entry needs a bit to spare. Past 2²⁰ cells, the smaller tables of [`Ranked`] are the faster.
    pub const MOST_CELLS: usize = if N::SPARE_BIT < 1 << 20 { N::SPARE_BIT } else { 1 << 20 };

    pub fn fits(width: usize, height: usize) -> bool {
        width.max(height) <= u16::MAX.into()
            && (width * Stride::of(height)).max(height * Stride::of(width)) <= Self::MOST_CELLS
    }
}

impl<N: Number> Segments for Listed<N> {
    type Cell = N;

    #[inline(always)]
    fn new<S: Simd>(simd: S, [_, across]: [&Bitmap; 2], first: Vec<[N; LANES]>) -> Self {
        let mut table = vec![[N::default(); LANES]; across.lines * first.len()];
        let (one, zero) = (u16x16::splat(simd, 1), u16x16::splat(simd, 0));
        for (group, start) in first.iter().enumerate() {
            let (lane_0, mut counts) = (group * LANES, zero);
            let words = across.words_at(lane_0);
            for (word, entries) in words.zip(table.chunks_exact_mut(first.len())) {
                let before = counts.to_array();
                entries[group] =
                    array::from_fn(|lane| N::new(start[lane].get() + usize::from(before[lane])));
                let is_cube = mask16x16::from_bitmask(simd, word >> (lane_0 % 64) & 0xffff);
                counts += is_cube.select(one, zero);
            }
        }
        Self(table.into_flattened())
    }

    fn bytes_for(lines: usize, length: usize) -> u64 {
        Stride::of(lines) as u64 * (length * size_of::<N>()) as u64
    }

    #[inline(always)]
    fn reader(&self) -> impl Fn(N) -> usize {
        let table = &self.0[..];
        move |cell| table[cell.get()].get()
    }

    /// The marks live in the entries that the next tilt is about to read anyway.
    #[inline(always)]
    fn mark(&mut self, cell: N, is_marked: bool) -> bool {
        let entry = &mut self.0[cell.get()];
        let old = entry.get();
        *entry = N::new(if is_marked { old | N::SPARE_BIT } else { old & !N::SPARE_BIT });
        old >= N::SPARE_BIT
    }
}

/// For a large board, in a tenth of the memory: the cubes before a cell are counted when it is
/// looked up.
pub struct Ranked {
    /// The first block of every line, then the second, and so on.
    blocks: Vec<Block>,
    stride: Stride,
}

/// Some cells of one line, with a bit for each.
#[derive(Clone, Copy, Default)]
struct Block {
    first_segment: u32,
    cubes: u32,
    marks: u32,
}

impl Block {
    const CELLS: usize = u32::BITS as usize;

    /// The index of a cell's block, and its bit there.
    #[inline(always)]
    fn find(cell: u32, stride: Stride) -> (usize, u32) {
        let place = stride.split(cell).0;
        (cell.get() - (place - place / Self::CELLS) * stride.cells, 1 << (place % Self::CELLS))
    }
}

impl Segments for Ranked {
    type Cell = u32;

    #[inline(always)]
    fn new<S: Simd>(_: S, [cubes, _]: [&Bitmap; 2], mut first: Vec<[u32; LANES]>) -> Self {
        let stride = Stride::new(cubes.lines);
        let mut blocks = Vec::with_capacity(cubes.length.div_ceil(Block::CELLS) * stride.cells);
        for place in (0..cubes.length).step_by(Block::CELLS) {
            let lines = cubes.words_at(place).zip(first.as_flattened_mut());
            blocks.extend(lines.map(|(word, segment)| {
                let (first_segment, cubes) = (*segment, (word >> (place % 64)) as u32);
                *segment += cubes.count_ones();
                Block { first_segment, cubes, marks: 0 }
            }));
            blocks.resize(blocks.len() + stride.cells - cubes.lines, Block::default());
        }
        Self { blocks, stride }
    }

    fn bytes_for(lines: usize, length: usize) -> u64 {
        Stride::of(lines) as u64 * (length.div_ceil(Block::CELLS) * size_of::<Block>()) as u64
    }

    #[inline(always)]
    fn reader(&self) -> impl Fn(u32) -> usize {
        let (blocks, stride) = (&self.blocks[..], self.stride);
        move |cell| {
            let (index, bit) = Block::find(cell, stride);
            let Block { first_segment, cubes, .. } = blocks[index];
            (first_segment + (cubes & (bit - 1)).count_ones()) as usize
        }
    }

    /// The baseline of x86-64 has no instruction that counts bits.
    #[inline(always)]
    fn at_level<R>(level: Level, look_ups: impl FnOnce() -> R) -> R {
        dispatch!(level, _ => look_ups())
    }

    #[inline(always)]
    fn mark(&mut self, cell: u32, is_marked: bool) -> bool {
        let (index, bit) = Block::find(cell, self.stride);
        let old = self.blocks[index].marks;
        self.blocks[index].marks = if is_marked { old | bit } else { old & !bit };
        old & bit != 0
    }
}
