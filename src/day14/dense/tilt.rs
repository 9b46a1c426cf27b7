//! The dense tilt: rocks move from line to line, in all 128 tracks of a strip at once.
//!
//! A *track* is the cells that one rock can roll along, and a *segment* is a run of them between
//! cubes. A tilt depends only on how many rocks each segment holds. So one pass counts them, and a
//! pass back lays them down again. For one track whose rocks roll to its end:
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
//! The kernel does that with one bit for each track. The counts are stored as *bit planes*: plane
//! `i` holds bit `i` of all counts, so adding a line of rocks is a chain of half adders.
//!
//! To fill a vector of 256 bits, the strip is folded in the middle, and both halves are worked on
//! at once, from the edge to the fold and back. Rocks that roll one way are holes that roll the
//! other, so in both halves something rolls to the fold:
//!
//! ```text
//!   rocks roll left     . O # . O . | O O . O # . O
//!   count                 holes  →  2|3  ←  rocks       they cancel at the fold: 0|1
//!   lay down            O . # O O O | O . . . # O .
//! ```

use fearless_simd::{prelude::*, u64x2, u64x4};
use fearless_simd_macros::simd;

use super::bitmap::Piece;
use crate::puzzle::MAX_CELLS;

/// Room for the counts that the first pass notes, one plane after another.
pub type Notes = Vec<[u64; 4]>;

/// Enough planes for half of the longest line.
const ALL_PLANES: usize = (MAX_CELLS / 2).ilog2() as usize + 1;

/// One strip of a board. The number of lines is even.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    pub rocks: &'a [Piece],
    pub cubes: &'a [Piece],
    /// Whether the rocks roll to the first line or to the last.
    pub to_first: bool,
}

/// The most bytes of [`Notes`] that a strip of this many lines needs.
pub const fn notes_bytes(lines: usize) -> u64 {
    let planes = if lines.div_ceil(2) < 1 << 10 { 10 } else { ALL_PLANES };
    lines.div_ceil(2) as u64 * (size_of::<[u64; 4]>() * planes) as u64
}

/// Tilts a strip with few planes, and again with more if a counter overflows.
#[simd]
pub fn tilt_strip<S: Simd>(simd: S, strip: Strip<'_>, tilted: &mut [Piece], notes: &mut Notes) {
    let _ = tilt::<S, 6>(simd, strip, tilted, notes)
        || tilt::<S, 10>(simd, strip, tilted, notes)
        || tilt::<S, ALL_PLANES>(simd, strip, tilted, notes);
}

/// Returns whether `PLANES` were enough.
#[inline(always)]
fn tilt<S: Simd, const PLANES: usize>(
    simd: S,
    strip: Strip<'_>,
    tilted: &mut [Piece],
    notes: &mut Notes,
) -> bool {
    let lines = strip.rocks.len();
    let (rocks, cubes) = (halves(strip.rocks, lines / 2), halves(strip.cubes, lines / 2));
    let (front, back) = tilted.split_at_mut(lines / 2);
    let back = &mut back[..lines / 2];
    if notes.len() < lines / 2 * PLANES {
        *notes = vec![[0; 4]; lines / 2 * PLANES];
    }
    let notes = &mut notes.as_chunks_mut::<PLANES>().0[..lines / 2];
    let (first, last) = if strip.to_first { (u64::MAX, 0) } else { (0, u64::MAX) };
    let counts_holes = u64x4::load_array(simd, [first, first, last, last]);

    let mut counter = [u64x4::splat(simd, 0); PLANES];
    let mut overflow = u64x4::splat(simd, 0);
    for (line, note) in (0..lines / 2).zip(notes.iter_mut()) {
        let cubes = folded(simd, cubes, line);
        let mut carry = (folded(simd, rocks, line) ^ counts_holes) & !cubes;
        for (plane, noted) in counter.iter_mut().zip(note) {
            let ended = *plane & cubes;
            ended.store_array(noted);
            (*plane, carry) = (*plane ^ carry ^ ended, *plane & carry);
        }
        overflow |= carry;
    }
    if overflow.reduce_max() != 0 {
        return false;
    }

    cancel_at_fold(simd, &mut counter);

    // Counting down past zero keeps the planes from waiting on each other, so `laying` stays off from
    // the first borrow to the next cube. A note is zero where there is no cube, and can be or-ed in.
    let mut laying = u64x4::splat(simd, u64::MAX);
    for line in (0..lines / 2).rev() {
        let note = &notes[line];
        let cubes = folded(simd, cubes, line);
        let mut borrow = u64x4::splat(simd, u64::MAX);
        for (plane, noted) in counter.iter_mut().zip(note) {
            let less_one = *plane ^ borrow;
            borrow &= !*plane;
            *plane = (less_one & !cubes) | u64x4::load_array_ref(simd, noted);
        }
        laying &= !borrow;
        let laid = ((laying ^ counts_holes) & !cubes).split();
        (front[line], back[lines / 2 - 1 - line]) = (laid.0.to_array(), laid.1.to_array());
        laying |= cubes;
    }
    true
}

#[inline(always)]
fn halves(pieces: &[Piece], length: usize) -> [&[Piece]; 2] {
    [&pieces[..length], &pieces[length..][..length]]
}

/// A line beside its mirror image in the other half.
#[inline(always)]
fn folded<S: Simd>(simd: S, [front, back]: [&[Piece]; 2], line: usize) -> u64x4<S> {
    u64x2::load_array(simd, front[line])
        .combine(u64x2::load_array(simd, back[back.len() - 1 - line]))
}

/// Rocks that cross the fold fill the holes there: each half subtracts the other, down to zero.
#[inline(always)]
fn cancel_at_fold<S: Simd>(simd: S, counter: &mut [u64x4<S>]) {
    let mut borrow = u64x4::splat(simd, 0);
    for plane in counter.iter_mut() {
        let (front, back) = plane.split();
        let other = back.combine(front);
        let differs = *plane ^ other;
        (*plane, borrow) = (differs ^ borrow, (differs & other) | (!differs & borrow));
    }
    for plane in counter {
        *plane &= !borrow;
    }
}
