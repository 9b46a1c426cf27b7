//! Which segment each cell is in, along one axis.
//!
//! Segments are numbered line by line, one for each line and one for each cube, empty ones
//! included. A mover that leaves one axis goes on along the other, so each axis gives its cells the
//! numbers under which the other looks them up.

use fearless_simd::{Level, dispatch, mask16x32, prelude::*, u16x32};
use fearless_simd_macros::simd;

use super::movers::Number;
use crate::day14::dense::{Bitmap, STRIP};
use crate::error::Result;
use crate::limits::{Lease, Resources};

pub trait Segments: Send + Sync + Sized {
    type Number: Number;
    /// Whether its boards are too large for registers to matter, and large enough for threads.
    const IS_LARGE: bool;

    /// From the cubes, in lines `along` the axis and in lines `across` it. Gives the number of
    /// segments too.
    fn new(
        along: &Bitmap,
        across: &Bitmap,
        resources: &Resources,
        lease: &mut Lease,
    ) -> Result<(Self, usize)>;
    /// What gives the segment of a cell that the other axis has numbered. It keeps the table's
    /// address in a register.
    fn reader(&self) -> impl Fn(Self::Number) -> Self::Number;
    /// This axis's number for a cell. It is linear in `place`.
    fn number(&self, line: usize, place: usize) -> Self::Number;
    /// The line and the place of such a number.
    fn split(&self, cell: Self::Number) -> (usize, usize);

    /// Runs many `look_ups`, with the instructions of `level` if they gain by them.
    #[inline(always)]
    fn at_level<R>(_level: Level, look_ups: impl FnOnce() -> R) -> R {
        look_ups()
    }
}

/// For a board that fits one strip both ways, as a real input does: a segment in one look-up. With
/// [`Ranked`] in its place, real boards take 1.37× the instructions.
///
/// The table is laid out across the lines, so that all of them count their cubes at once:
///
/// ```text
///     for row in rows:                               . # .      0 2 5      the columns' first
///         for column in columns:      ← lanes        # . .      0 3 5      segments are 0, 2 and 5
///             table[row][column] = count[column]     . # .      1 3 5
///             count[column] += is_cube(row, column)  . . .      1 4 5
/// ```
pub struct Listed(Vec<u16>);

impl Segments for Listed {
    type Number = u16;
    const IS_LARGE: bool = false;

    fn new(
        along: &Bitmap,
        across: &Bitmap,
        resources: &Resources,
        lease: &mut Lease,
    ) -> Result<(Self, usize)> {
        let mut table = lease.with_capacity(across.lines)?;
        let count = dispatch!(resources.level(), simd => list(simd, along, across, &mut table));
        Ok((Self(table.into_flattened().into_flattened()), count.get()))
    }

    #[inline(always)]
    fn reader(&self) -> impl Fn(u16) -> u16 {
        let table = &self.0[..];
        move |cell| table[cell.get()]
    }

    #[inline(always)]
    fn number(&self, line: usize, place: usize) -> u16 {
        (line * STRIP + place) as u16
    }

    #[inline(always)]
    fn split(&self, cell: u16) -> (usize, usize) {
        (cell.get() / STRIP, cell.get() % STRIP)
    }
}

/// Fills the `table`, and says how many segments there are.
#[simd]
fn list<S: Simd>(simd: S, along: &Bitmap, across: &Bitmap, table: &mut Vec<[[u16; 32]; 4]>) -> u16 {
    let mut first_segments = [[0; 32]; 4];
    let mut segments = 0;
    for (first, [low, high]) in first_segments.as_flattened_mut().iter_mut().zip(along.strip(0)) {
        *first = segments;
        segments += 1 + along.length as u16 - (low.count_zeros() + high.count_zeros()) as u16;
    }
    let mut counts = first_segments.map(|first| u16x32::load_array(simd, first));
    for piece in across.strip(0) {
        // Without a call that could grow the table, the counts stay in registers.
        assert!(table.len() != table.capacity());
        table.push(counts.map(SimdBase::to_array));
        for (group, counts) in counts.iter_mut().enumerate() {
            let is_cube = mask16x32::from_bitmask(simd, piece[group / 2] >> (group % 2 * 32));
            *counts += is_cube.select(u16x32::splat(simd, 1), u16x32::splat(simd, 0));
        }
    }
    segments
}

/// For a board of any size: a segment's number is the *rank* of its cell among the cubes, which is
/// counted from the last sample (Jacobson, "Space-efficient static trees and graphs", 1989).
///
/// The samples of neighbouring lines lie side by side, so a mover finds its next sample in the same
/// cache line, or at least on the same page.
pub struct Ranked {
    /// The first sample of every line, then the second of every line, and so on.
    samples: Vec<Sample>,
    /// The cells of a line, and one for the edge, where a top can lie.
    places: usize,
    /// Multiplying by this divides by `SAMPLED * places`, in the high word.
    reciprocal: u64,
}

/// Some cells of one line, with a bit for each.
#[derive(Clone, Copy, Default)]
struct Sample {
    first_segment: u32,
    cubes: u32,
}

const SAMPLED: usize = u32::BITS as usize;

impl Segments for Ranked {
    type Number = u32;
    const IS_LARGE: bool = true;

    fn new(
        along: &Bitmap,
        _: &Bitmap,
        resources: &Resources,
        lease: &mut Lease,
    ) -> Result<(Self, usize)> {
        // The lines here are the other axis's places, so it leaves room for one more.
        let lines = along.lines + 1;
        let mut samples =
            lease.filled(Sample::default(), lines * along.length.div_ceil(SAMPLED))?;
        let mut first_segment = 0;
        for line in 0..along.lines {
            Self::at_level(
                resources.level(),
                #[inline(always)]
                || {
                    for start in (0..along.length).step_by(SAMPLED) {
                        let cubes =
                            (along.words[along.word_index(line, start)] >> (start % 64)) as u32;
                        samples[start / SAMPLED * lines + line] = Sample { first_segment, cubes };
                        first_segment += cubes.count_ones();
                    }
                },
            );
            // The padding's cubes are no segments, but the next line starts one.
            first_segment = first_segment + 1 - (along.length.wrapping_neg() % SAMPLED) as u32;
            resources.work(along.length / 8 + 1)?;
        }
        let places = along.length + 1;
        let reciprocal = u64::MAX / (SAMPLED * places) as u64 + 1;
        Ok((Self { samples, places, reciprocal }, first_segment.get()))
    }

    #[inline(always)]
    fn reader(&self) -> impl Fn(u32) -> u32 {
        let samples = &self.samples[..];
        move |cell| {
            let Sample { first_segment, cubes } = samples[cell.get() / SAMPLED];
            first_segment + (cubes & ((1 << (cell % u32::BITS)) - 1)).count_ones()
        }
    }

    /// The index of the other axis's sample, and the cell's bit in it.
    #[inline(always)]
    fn number(&self, line: usize, place: usize) -> u32 {
        ((line / SAMPLED * self.places + place) * SAMPLED + line % SAMPLED) as u32
    }

    #[inline(always)]
    fn split(&self, cell: u32) -> (usize, usize) {
        // A reciprocal that is twice as wide as the number, and rounded up, divides it exactly.
        let band = ((u128::from(cell) * u128::from(self.reciprocal)) >> u64::BITS) as usize;
        (band * SAMPLED + cell.get() % SAMPLED, cell.get() / SAMPLED - band * self.places)
    }

    /// The baseline of x86-64 has no instruction that counts bits. Without it,
    /// `gen day14 --size 500` takes 1.39× as long.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    fn at_level<R>(level: Level, look_ups: impl FnOnce() -> R) -> R {
        match level.as_avx2() {
            Some(avx2) => avx2.vectorize(look_ups),
            None => look_ups(),
        }
    }
}
