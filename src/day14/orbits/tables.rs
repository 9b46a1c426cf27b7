//! The tables that movers run on, built from the bitmaps of the last dense spin.
//!
//! Cells are numbered along the line that is tilted: down the columns for north and south, along
//! the rows for west and east. Segments are numbered line by line, one for each line and one for
//! each cube, empty ones included.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::number::Number;
use super::positions::Positions;
use crate::bits::{lowest, ones};
use crate::day14::dense::Bitmap;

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
    let mut to_first = Positions::with_capacity(segments);
    let mut to_last = Positions::with_capacity(segments);
    let mut first_segments = vec![[N::default(); LANES]; stride(cubes.lines) / LANES];
    let (cube_words, first_words, last_words) =
        (cubes.words(), source.to_first.words(), source.to_last.words());

    for line in 0..cubes.lines {
        first_segments.as_flattened_mut()[line] = N::new(to_first.count);
        // The bits that a shift carries into the next word. A line starts as if after a cube.
        let (mut blocked_carry, mut rock_carry) = (1, 0);
        // One cell past the end is the edge, where the rocks of a full last segment end.
        for word in 0..(cubes.length + 1).div_ceil(64) {
            let (index, number) =
                (cubes.word_index(line, 64 * word), line * stride(cubes.length) + 64 * word);
            let inside = lowest(cubes.length + 1 - 64 * word);

            let (rocks, blocked) = (first_words[index], first_words[index] | cube_words[index]);
            let tops = (blocked << 1 | blocked_carry) & !rocks;
            to_first.add(simd, tops & inside, number);
            blocked_carry = blocked >> 63;

            let (rocks, blocked) = (last_words[index], last_words[index] | cube_words[index]);
            let tops = blocked & !(rocks << 1 | rock_carry);
            to_last.add(simd, tops & inside, number);
            rock_carry = rocks >> 63;
        }
    }
    Axis {
        segment: count_cubes(source.cubes_across, &first_segments),
        to_first: to_first.into_vec(),
        to_last: to_last.into_vec(),
    }
}

/// Each cell's segment: its line's first, plus the cubes before it. All lines count at once.
#[inline(always)]
fn count_cubes<N: Number>(cubes: &Bitmap, first_segments: &[[N; LANES]]) -> Vec<N> {
    let groups = first_segments.len();
    let mut table = vec![[N::default(); LANES]; cubes.lines * groups];
    for (group, &first) in first_segments.iter().enumerate() {
        let (cell, mut counts) = (group * LANES, first);
        for (word, entries) in cubes.words_at(cell).zip(table.chunks_exact_mut(groups)) {
            entries[group] = counts;
            let bits = (word >> (cell % 64)) as u16;
            for (lane, count) in counts.iter_mut().enumerate() {
                *count = N::new(count.get() + usize::from(bits & (1 << lane) != 0));
            }
        }
    }
    table.into_flattened()
}

/// The numbers of the `count` cells that are set in `rows` and not in `others`.
pub fn cells_only_in<N: Number>(rows: &Bitmap, others: &Bitmap, count: usize) -> Vec<N> {
    let mut cells = Vec::with_capacity(count);
    for cell in (0..rows.length).step_by(64) {
        for (row, (word, other)) in rows.words_at(cell).zip(others.words_at(cell)).enumerate() {
            for bit in ones(word & !other) {
                cells.push(N::new(row * stride(rows.length) + cell + bit));
            }
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use proptest::prelude::*;

    use super::*;
    use crate::day14::tests::any_board;
    use crate::day14::{Board, Tilt};
    use crate::limits::Resources;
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
