//! The dense tilt: rocks move from line to line, in all 128 tracks of a strip at once.
//!
//! A *track* is the cells that one rock can roll along. A tilt depends only on how many rocks each
//! of its segments holds. So one pass counts them, and a pass back lays them down again. For one
//! track whose rocks roll to its end:
//!
//! ```text
//!     for cell in track:                             cell    O . O . # . O .
//!         if cube: note[cell] = count, count = 0     count   1 1 2 2 0 0 1 1     2 is noted
//!         if rock: count += 1
//!     for cell in track, backwards:                  count   0 0 0 1 2 0 0 0     ← going back
//!         if cube: count = note[cell]                cell    . . O O # . . O
//!         else if count > 0: lay a rock, count -= 1
//! ```
//!
//! The kernel is that, *bit-sliced* (Biham, "A fast new DES implementation in software", 1997):
//! each track has one bit of a vector, and *plane* `i` holds bit `i` of all their counts.
//!
//! To fill a vector of 256 bits, the strip is folded in the middle, and both halves are worked on
//! at once, from the edge to the fold and back. Rocks that roll one way are holes that roll the
//! other, so in both halves something rolls to the fold:
//!
//! ```text
//!   rocks roll left     . O # . O . | O O O . # O
//!   count                 holes  →  2|3  ←  rocks       they cancel at the fold: 0|1
//!   lay down            O . # O O O | O . . . # O
//! ```
//!
//! Both passes take two lines at a time. Two cells need only one note, since no rock lies between
//! two cubes that touch, and one carry through the planes serves for both.

use fearless_simd::{Level, dispatch, prelude::*, u64x2, u64x4};
use fearless_simd_macros::simd;

use super::bitmap::Piece;
use crate::error::Result;
use crate::limits::{Lease, Resources};
use crate::puzzle::MAX_CELLS;

/// Enough planes for half of the longest line.
const ALL_PLANES: usize = (MAX_CELLS / 2).ilog2() as usize + 1;

/// One strip of a board. The number of lines is a multiple of four.
pub struct Strip<'a> {
    pub rocks: &'a [Piece],
    pub cubes: &'a [Piece],
    /// Whether the rocks roll to the first line or to the last.
    pub to_first: bool,
}

/// Room for the counts that the first pass notes, one plane after another.
pub struct Notes {
    planes: Vec<[u64; 4]>,
    lease: Lease,
}

impl Notes {
    pub fn new(resources: &Resources) -> Self {
        Self { planes: Vec::new(), lease: resources.lease() }
    }

    /// Tilts a strip with few planes, and again with more if a count overflows.
    ///
    /// Without the try with six, real boards take 1.06× the instructions. Without that with ten,
    /// `gen day14 --size 600 --rocks 0.5 --cubes 0.002` takes 1.68× as long.
    pub fn tilt(&mut self, level: Level, strip: &Strip<'_>, out: &mut [Piece]) -> Result<()> {
        let is_done = self.try_tilt::<6>(level, strip, out)?
            || self.try_tilt::<10>(level, strip, out)?
            || self.try_tilt::<ALL_PLANES>(level, strip, out)?;
        debug_assert!(is_done);
        Ok(())
    }

    fn try_tilt<const PLANES: usize>(
        &mut self,
        level: Level,
        strip: &Strip<'_>,
        out: &mut [Piece],
    ) -> Result<bool> {
        let needed = strip.rocks.len() / 4 * PLANES;
        if let Some(more @ 1..) = needed.checked_sub(self.planes.len()) {
            self.lease.reserve(&mut self.planes, more)?;
            self.planes.resize(needed, [0; 4]);
        }
        let notes = self.planes.as_chunks_mut::<PLANES>().0;
        Ok(dispatch!(level, simd => tilt(simd, strip, out, notes)))
    }
}

/// Returns whether `PLANES` were enough. Of each pair of lines, the *outer* is nearer the edge.
#[simd]
fn tilt<S: Simd, const PLANES: usize>(
    simd: S,
    strip: &Strip<'_>,
    out: &mut [Piece],
    notes: &mut [[[u64; 4]; PLANES]],
) -> bool {
    let pairs = strip.rocks.len() / 4;
    let [rocks, cubes] = [halves(strip.rocks, pairs), halves(strip.cubes, pairs)];
    let (front, back) = out.as_chunks_mut::<2>().0[..2 * pairs].split_at_mut(pairs);
    let notes = &mut notes[..pairs];
    let (first, last) = if strip.to_first { (u64::MAX, 0) } else { (0, u64::MAX) };
    let counts_holes = u64x4::load_array(simd, [first, first, last, last]);

    // An outer cube is counted like a rock, so that the way back can take two off every note.
    let mut count = [u64x4::splat(simd, 0); PLANES];
    let mut overflow = u64x4::splat(simd, 0);
    for (pair, note) in (0..pairs).zip(notes.iter_mut()) {
        let [outer_cubes, inner_cubes] = folded(simd, cubes, pair);
        let [outer, inner] = folded(simd, rocks, pair);
        let outer = (outer ^ counts_holes) | outer_cubes;
        let inner = (inner ^ counts_holes) & !inner_cubes;
        let next_segment = inner & outer_cubes;
        let inner = inner ^ next_segment;
        let ends = outer_cubes | inner_cubes;
        // Two rocks pass the lowest plane by, and carry into the next.
        let mut carry = outer ^ inner;
        for (index, (plane, noted)) in count.iter_mut().zip(note).enumerate() {
            let sum = *plane ^ carry;
            sum.store_array(noted);
            carry &= *plane;
            *plane = sum & !ends;
            if index == 0 {
                carry |= outer & inner;
                *plane |= next_segment;
            }
        }
        overflow |= carry;
    }
    if overflow.reduce_max() != 0 {
        return false;
    }

    // From here on the planes hold one less than the rocks that are left. Counting down past zero
    // keeps them from waiting on each other, so `laying` is off from a borrow to the next cube.
    let mut laying = cancel_at_fold(simd, &mut count);
    for pair in (0..pairs).rev() {
        let [outer_cubes, inner_cubes] = folded(simd, cubes, pair);
        let ends = outer_cubes | inner_cubes;
        let mut borrow = u64x4::splat(simd, u64::MAX);
        for (index, (plane, noted)) in count.iter_mut().zip(&notes[pair]).enumerate() {
            *plane ^= (*plane ^ u64x4::load_array_ref(simd, noted)) & ends;
            if index > 0 {
                (*plane, borrow) = (*plane ^ borrow, borrow & !*plane);
            }
        }
        let outer = (laying | ends) & (count[0] | !borrow);
        let outer = ((outer ^ counts_holes) & !outer_cubes).split();
        let inner = ((laying ^ counts_holes) & !inner_cubes).split();
        front[pair] = [outer.0.to_array(), inner.0.to_array()];
        back[pairs - 1 - pair] = [inner.1.to_array(), outer.1.to_array()];
        laying = (laying | ends) & !borrow;
    }
    true
}

#[inline(always)]
fn halves(pieces: &[Piece], pairs: usize) -> [&[[Piece; 2]]; 2] {
    let all = pieces.as_chunks().0;
    [&all[..pairs], &all[pairs..][..pairs]]
}

/// The outer and the inner line of a pair, each beside its mirror image in the other half.
#[inline(always)]
fn folded<S: Simd>(simd: S, [front, back]: [&[[Piece; 2]]; 2], pair: usize) -> [u64x4<S>; 2] {
    let (front, back) = (&front[pair], &back[back.len() - 1 - pair]);
    [
        u64x2::load_array(simd, front[0]).combine(u64x2::load_array(simd, back[1])),
        u64x2::load_array(simd, front[1]).combine(u64x2::load_array(simd, back[0])),
    ]
}

/// Rocks that cross the fold fill the holes there, so each half subtracts the other's count, and
/// one more. Returns the tracks in which that leaves zero or more.
#[inline(always)]
fn cancel_at_fold<S: Simd>(simd: S, count: &mut [u64x4<S>]) -> u64x4<S> {
    let mut borrow = u64x4::splat(simd, u64::MAX);
    for plane in count {
        let (front, back) = plane.split();
        let other = back.combine(front);
        let differs = *plane ^ other;
        (*plane, borrow) = (differs ^ borrow, (differs & other) | (!differs & borrow));
    }
    !borrow
}
