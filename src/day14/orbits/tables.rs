//! The tables that movers run on, built from the bitmaps of the last dense spin.
//!
//! Cells are numbered along the line that is tilted: down the columns for north and south, along
//! the rows for west and east. Segments are numbered line by line, one for each line and one for
//! each cube, empty ones included.

use std::array;
use std::fmt::Debug;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::bits::lowest;
use crate::day14::bitmap::Bitmap;

/// The number of a cell or a segment. Small boards use 16 bits, so that their tables stay in the
/// first-level cache.
pub trait Number: Copy + Ord + Default + Debug + Send + Sync {
    /// The highest bit, which no number uses.
    const SPARE_BIT: usize;
    /// Cuts `value` to size.
    fn new(value: usize) -> Self;
    fn get(self) -> usize;
}

macro_rules! number {
    ($($integer:ty),*) => {$(
        impl Number for $integer {
            const SPARE_BIT: usize = 1 << (Self::BITS - 1);
            #[inline(always)]
            fn new(value: usize) -> Self {
                value as Self
            }
            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}
number!(u16, u32);

/// How many segment numbers are counted up at once.
const LANES: usize = 16;

/// The distance between the numbers of two lines' first cells. It leaves room for the edge.
pub const fn stride(length: usize) -> usize {
    (length + 1).next_multiple_of(LANES)
}

/// The tables for the two tilts along one axis.
pub struct Axis<N> {
    /// The segment of each cell. It is indexed by the *other* axis's numbers, which are what the
    /// tilt before gives.
    pub segment: Vec<N>,
    /// After the tilt to the start of the line, where each segment's rocks end.
    pub to_first: Vec<N>,
    /// After the tilt to the end of the line, where each segment's rocks start.
    pub to_last: Vec<N>,
}

/// What an [`Axis`] is built from. Lines run along the axis, except in `cubes_across`.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub to_first: &'a Bitmap,
    pub to_last: &'a Bitmap,
    pub cubes: &'a Bitmap,
    pub cubes_across: &'a Bitmap,
    pub cube_count: usize,
}

#[simd]
pub fn build_axis<S: Simd, N: Number>(simd: S, source: Source<'_>) -> Axis<N> {
    let cubes = source.cubes;
    let segments = cubes.lines + source.cube_count;
    let (mut to_first, mut to_last) = (Positions::new(segments), Positions::new(segments));
    let mut first_segments = vec![[N::default(); LANES]; stride(cubes.lines) / LANES];
    let (cube_words, first_words, last_words) =
        (cubes.words(), source.to_first.words(), source.to_last.words());

    for line in 0..cubes.lines {
        first_segments.as_flattened_mut()[line] = N::new(to_first.count);
        // The bits that a shift carries into the next word. A line starts as if after a cube.
        let (mut blocked_carry, mut rock_carry) = (1, 0);
        // One cell past the end is the edge, where the rocks of a full last segment end.
        for cell in (0..=cubes.length).step_by(64) {
            let (index, cells) = (cubes.word_index(line, cell), cubes.length + 1 - cell);
            let number = line * stride(cubes.length) + cell;

            let (rocks, blocked) = (first_words[index], first_words[index] | cube_words[index]);
            to_first.push((blocked << 1 | blocked_carry) & !rocks, number, cells);
            blocked_carry = blocked >> 63;

            let (rocks, blocked) = (last_words[index], last_words[index] | cube_words[index]);
            to_last.push(blocked & !(rocks << 1 | rock_carry), number, cells);
            rock_carry = rocks >> 63;
        }
    }
    Axis {
        segment: count_cubes(source.cubes_across, first_segments),
        to_first: to_first.into_vec(),
        to_last: to_last.into_vec(),
    }
}

/// Each cell's segment: its line's first, plus the cubes before it. All lines count at once.
#[inline(always)]
fn count_cubes<N: Number>(cubes: &Bitmap, mut counts: Vec<[N; LANES]>) -> Vec<N> {
    let words = cubes.words();
    let mut table = Vec::with_capacity(cubes.lines * counts.len());
    for line in 0..cubes.lines {
        for (group, counts) in counts.iter_mut().enumerate() {
            table.push(*counts);
            let cell = group * LANES;
            let bits = (words[cubes.word_index(line, cell)] >> (cell % 64)) as u16;
            for (lane, count) in counts.iter_mut().enumerate() {
                *count = N::new(count.get() + usize::from(bits & (1 << lane) != 0));
            }
        }
    }
    table.into_flattened()
}

/// A list of the positions of set bits, written eight at a time without a branch on the bits.
struct Positions<N> {
    numbers: Vec<N>,
    count: usize,
}

/// The positions of the set bits in each byte.
static POSITIONS_IN_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let mut rest = byte;
        while rest != 0 {
            table[byte][(byte ^ rest).count_ones() as usize] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
        }
        byte += 1;
    }
    table
};

impl<N: Number> Positions<N> {
    fn new(capacity: usize) -> Self {
        Self { numbers: vec![N::default(); capacity + 8], count: 0 }
    }

    /// Adds `first` plus the position of each set bit among the lowest `cells` of `word`.
    #[inline(always)]
    fn push(&mut self, word: u64, first: usize, cells: usize) {
        let bytes = (word & lowest(cells)).to_le_bytes();
        for (index, byte) in bytes.into_iter().enumerate().take(cells.div_ceil(8)) {
            let positions = &POSITIONS_IN_BYTE[usize::from(byte)];
            let numbers: [N; 8] =
                array::from_fn(|slot| N::new(first + 8 * index + usize::from(positions[slot])));
            self.numbers[self.count..][..8].copy_from_slice(&numbers);
            self.count += byte.count_ones() as usize;
        }
    }

    fn into_vec(mut self) -> Vec<N> {
        self.numbers.truncate(self.count);
        self.numbers
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use proptest::prelude::*;

    use super::*;
    use crate::Resources;
    use crate::day14::tests::any_board;
    use crate::day14::{Board, Tilt};
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn tables_match_those_built_cell_by_cell(text in any_board(140)) {
            let mut north: Board = text.parse().unwrap();
            let mut south = north.clone();
            north.tilt(Tilt::North);
            south.tilt(Tilt::South);
            let (width, height) = (north.width(), north.height());

            let (mut segment_of, mut ends, mut starts) = (vec![], vec![], vec![]);
            for x in 0..width {
                let mut start = 0;
                for end in (0..=height).filter(|&y| y == height || north.cubes.get(x, y)) {
                    let rocks = (start..end).filter(|&y| north.rocks.get(x, y)).count();
                    segment_of.extend((start..end).map(|y| (y * stride(width) + x, ends.len())));
                    ends.push((x * stride(height) + start + rocks) as u32);
                    starts.push((x * stride(height) + end - rocks) as u32);
                    start = end + 1;
                }
            }

            let source = Source {
                to_first: &north.rocks,
                to_last: &south.rocks,
                cubes: &north.cubes,
                cubes_across: &north.cubes_by_row,
                cube_count: text.matches('#').count(),
            };
            for resources in Resources::at_every_width() {
                let axis: Axis<u32> = dispatch!(resources.level(), simd => build_axis(simd, source));
                prop_assert_eq!(&axis.to_first, &ends);
                prop_assert_eq!(&axis.to_last, &starts);
                prop_assert!(segment_of.iter().all(|&(cell, id)| axis.segment[cell].get() == id));
            }
        }
    }
}
