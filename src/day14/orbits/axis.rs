//! The tables for the two tilts along one axis, read off the bitmaps of the last dense spin.
//!
//! A segment's *top* is where its pile of rocks ends. After a tilt to the start of the line:
//!
//! ```text
//!     for cell in line, and the edge after it:
//!         if (cell is first, or a rock or a cube lies before it) and cell has no rock:
//!             tops.push(cell)
//!
//!     line             O O . . # # O .        three segments, of which the second is empty
//!     blocked << 1     1 1 1 0 0 1 1 1
//!     … & !rocks       0 0 1 0 0 1 0 1        their tops are 2, 5 and 7
//! ```
//!
//! Each segment has just one such cell, so the list of them is indexed by the segments' numbers.

use std::iter::zip;
use std::mem;

use fearless_simd::{prelude::*, u64x2};
use fearless_simd_macros::simd;

use super::movers::Sign;
use super::number::{LANES, Number, Stride};
use super::positions::positions;
use super::segments::Segments;
use crate::day14::dense::{Bitmap, STRIP};
use crate::day14::direction::Tilt;

pub struct Axis<T: Segments> {
    pub segments: T,
    /// After the tilt to the start of the line, where each segment's rocks end.
    to_first: Vec<T::Cell>,
    /// After the tilt to the end of the line, where each segment's rocks start.
    to_last: Vec<T::Cell>,
    pub stride: Stride,
}

/// What an [`Axis`] is built from. Lines run along the axis, except in `cubes_across`.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub to_first: &'a Bitmap,
    pub to_last: &'a Bitmap,
    pub cubes: &'a Bitmap,
    pub cubes_across: &'a Bitmap,
}

impl Source<'_> {
    /// What a strip holds of each line: the cubes, and the rocks after either tilt.
    #[inline(always)]
    fn strip<S: Simd>(self, simd: S, strip: usize) -> impl Iterator<Item = [u64x2<S>; 3]> {
        let rocks = zip(self.to_first.strip(strip), self.to_last.strip(strip));
        zip(self.cubes.strip(strip), rocks).map(move |(cubes, (to_first, to_last))| {
            [cubes, to_first, to_last].map(|piece| u64x2::load_array_ref(simd, piece))
        })
    }

    /// The tops after either tilt, as a bit for each cell's number. Each line's count of segments is
    /// added to its place in `counts`.
    #[inline(always)]
    fn tops<S: Simd>(self, simd: S, counts: &mut [impl Number]) -> [Vec<[u8; 8]>; 2] {
        let (length, stride) = (self.cubes.length, Stride::of(self.cubes.length));
        let mut bitsets =
            [(); 2].map(|()| vec![[0; 8]; (counts.len() * stride + STRIP).div_ceil(64)]);
        // A line starts as if after a cube.
        let edge = [u64::MAX, 0, 0].map(|word| u64x2::splat(simd, word));
        // Backwards, so that what a line writes past its stride is overwritten by the next line.
        for strip in (0..=length / STRIP).rev() {
            // One cell past the end is the edge, where the rocks of a full last segment end.
            let inside = u128::MAX >> (STRIP - 1).saturating_sub(length - strip * STRIP);
            let inside = u64x2::load_array(simd, [inside as u64, (inside >> u64::BITS) as u64]);
            let lines = zip(self.strip(simd, strip.saturating_sub(1)), self.strip(simd, strip));
            for (line, ((before, here), count)) in zip(lines, &mut *counts).enumerate() {
                let tops = tops_in_piece(if strip == 0 { edge } else { before }, here);
                let tops = tops.map(|it| (it & inside).to_array());
                for (bits, tops) in zip(&mut bitsets, tops) {
                    bits.as_flattened_mut()[line * (stride / 8) + strip * (STRIP / 8)..]
                        [..STRIP / 8]
                        .copy_from_slice(tops.map(u64::to_le_bytes).as_flattened());
                }
                let found = tops[0][0].count_ones() + tops[0][1].count_ones();
                *count = Number::new(count.get() + found as usize);
            }
        }
        bitsets
    }
}

/// The rule at the head of this file, and its mirror image for the tilt to the end of the line.
#[inline(always)]
fn tops_in_piece<S: Simd>(before: [u64x2<S>; 3], here: [u64x2<S>; 3]) -> [u64x2<S>; 2] {
    let ([cubes_before, first_before, last_before], [cubes, to_first, to_last]) = (before, here);
    [
        shifted(cubes_before | first_before, cubes | to_first) & !to_first,
        (cubes | to_last) & !shifted(last_before, to_last),
    ]
}

/// `piece << 1`, with the last bit of the piece `before` it carried in.
#[inline(always)]
fn shifted<S: Simd>(before: u64x2<S>, piece: u64x2<S>) -> u64x2<S> {
    piece << 1 | before.slide::<1>(piece) >> (u64::BITS - 1)
}

impl<T: Segments> Axis<T> {
    #[simd]
    pub fn new<S: Simd>(simd: S, source: Source<'_>) -> Self {
        let (cubes, stride) = (source.cubes, Stride::new(source.cubes.length));
        let mut first_segments = vec![[T::Cell::default(); LANES]; Stride::of(cubes.lines) / LANES];
        let counts = &mut first_segments.as_flattened_mut()[..cubes.lines];
        let [to_first, to_last] = source.tops(simd, counts);
        // Each line's count gives way to the sum of those before it.
        let mut segments = 0;
        for count in counts {
            segments += mem::replace(count, Number::new(segments)).get();
        }
        Self {
            to_first: positions(simd, &to_first, segments),
            to_last: positions(simd, &to_last, segments),
            segments: T::new(simd, [cubes, source.cubes_across], first_segments),
            stride,
        }
    }

    /// For each segment, where its pile ended the last time that `tilt` was made.
    #[inline(always)]
    pub const fn tops(&mut self, tilt: Tilt) -> &mut Vec<T::Cell> {
        if tilt.is_to_first() { &mut self.to_first } else { &mut self.to_last }
    }

    /// A rock more in a segment makes its pile a cell longer, and a rock fewer makes it shorter.
    /// That cell is where the mover comes out.
    #[inline(always)]
    pub fn roll(&mut self, tilt: Tilt, segment: usize, sign: Sign) -> T::Cell {
        roll(&mut self.tops(tilt)[segment], tilt, sign)
    }

    /// One mover's tilt, from a cell as the other axis numbers it. The function keeps the tables'
    /// addresses in registers.
    #[inline(always)]
    pub fn stepper(&mut self, tilt: Tilt, sign: Sign) -> impl FnMut(T::Cell) -> T::Cell {
        let tops = if tilt.is_to_first() { &mut self.to_first } else { &mut self.to_last };
        let (tops, segment_of) = (&mut tops[..], self.segments.reader());
        #[inline(always)]
        move |cell| roll(&mut tops[segment_of(cell)], tilt, sign)
    }

    #[inline(always)]
    pub fn step_all(&mut self, tilt: Tilt, cells: &mut [T::Cell], sign: Sign) {
        let mut step = self.stepper(tilt, sign);
        for cell in cells {
            *cell = step(*cell);
        }
    }
}

#[inline(always)]
fn roll<N: Number>(top: &mut N, tilt: Tilt, sign: Sign) -> N {
    let old = *top;
    if tilt.is_to_first() == (sign == Sign::Plus) {
        *top = N::new(old.get() + 1);
        old
    } else {
        *top = N::new(old.get() - 1);
        *top
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use proptest::prelude::*;

    use super::*;
    use crate::day14::Board;
    use crate::day14::orbits::segments::{Listed, Ranked};
    use crate::day14::tests::any_board;
    use crate::limits::Resources;
    use crate::testing::seeded;

    #[test]
    fn the_tops_of_the_example() {
        let [row, east]: [Board; 2] = ["OO..##O.", "..OO##.O"].map(|it| it.parse().unwrap());
        let [to_first, to_last] = &[&row, &east].map(|it| it.kernels().transposed(&it.rocks));
        let (cubes, cubes_across) = (&row.cubes_by_row, &row.cubes);
        let source = Source { to_first, to_last, cubes, cubes_across };
        let axis: Axis<Listed<u16>> =
            dispatch!(Resources::default().level(), simd => Axis::new(simd, source));
        assert_eq!(axis.to_first, [2, 5, 7]);
        assert_eq!(axis.to_last, [2, 5, 7]);
    }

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
                    segment_of.extend((start..end).map(|y| (y * Stride::of(width) + x, ends.len())));
                    ends.push((x * Stride::of(height) + start + rocks) as u32);
                    starts.push((x * Stride::of(height) + end - rocks) as u32);
                    start = end + 1;
                }
            }

            let source = Source {
                to_first: &north.rocks,
                to_last: &south.rocks,
                cubes: &north.cubes,
                cubes_across: &north.cubes_by_row,
            };
            for resources in Resources::at_every_width() {
                let axis: Axis<Ranked> = dispatch!(resources.level(), simd => Axis::new(simd, source));
                prop_assert_eq!(&axis.to_first, &ends);
                prop_assert_eq!(&axis.to_last, &starts);
                prop_assert!(segment_of.iter().all(|&(cell, id)| axis.segments.of(cell as u32) == id));
                let axis: Axis<Listed<u16>> = dispatch!(resources.level(), simd => Axis::new(simd, source));
                prop_assert!(segment_of.iter().all(|&(cell, id)| axis.segments.of(cell as u16) == id));
            }
        }
    }
}
