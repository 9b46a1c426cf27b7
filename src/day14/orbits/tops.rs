//! Reads the segments' tops off the bitmaps of a dense spin. After a tilt to the start of the line:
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

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64, u16x8, u64x2};
use fearless_simd_macros::simd;

use super::movers::Number;
use super::segments::Segments;
use crate::bits::lowest;
use crate::day14::dense::{Bitmap, STRIP};
use crate::error::Result;
use crate::limits::{Lease, Resources};

/// What listing one piece of a line may write to.
const ROOM: usize = 2 * STRIP;
/// The bytes of a piece that are always looked up: those of a real input's line. Looking up all 16
/// takes 1.04× the instructions on real boards.
const BUSY_BYTES: usize = 13;

/// A bit for each cell of one line in one strip, in the order of their bytes.
type Marks = [[u8; 8]; 2];

/// The tops of the `count` segments that `axis` numbers, from `bitmaps` of the cubes and of the
/// rocks after the tilts to the start and to the end of the line.
pub fn read_tops<T: Segments>(
    axis: &T,
    bitmaps @ [cubes, ..]: [&Bitmap; 3],
    count: usize,
    resources: &Resources,
    lease: &mut Lease,
) -> Result<[Vec<T::Number>; 2]> {
    let mut scratch = resources.lease();
    let mut marks = scratch.filled(Default::default(), cubes.lines * (cubes.length / STRIP + 1))?;
    let level = resources.level();
    dispatch!(level, simd => mark(simd, bitmaps, &mut marks));
    let mut tops_of = |tilt| -> Result<_> {
        let mut tops = lease.filled(T::Number::default(), count + ROOM)?;
        dispatch!(level, simd => list(simd, axis, &marks, tilt, cubes.length, &mut tops, resources))?;
        tops.truncate(count);
        Ok(tops)
    };
    Ok([tops_of(0)?, tops_of(1)?])
}

/// Marks the tops of both tilts, line by line: the rule above, and its mirror image.
#[simd]
fn mark<S: Simd>(simd: S, [cubes, to_first, to_last]: [&Bitmap; 3], marks: &mut [[Marks; 2]]) {
    let strips = cubes.length / STRIP + 1;
    let pieces = |strip| {
        let rocks = to_first.strip(strip).iter().zip(to_last.strip(strip));
        cubes.strip(strip).iter().zip(rocks).map(|(cubes, (first, last))| {
            [cubes, first, last].map(|piece| u64x2::load_array_ref(simd, piece))
        })
    };
    // `piece << 1`, with the last bit of the piece before it carried in.
    let shifted = |before: u64x2<S>, piece: u64x2<S>| piece << 1 | before.slide::<1>(piece) >> 63;
    // A line starts as if after a cube.
    let edge = [u64::MAX, 0, 0].map(|word| u64x2::splat(simd, word));
    for strip in 0..strips {
        // One cell past the end is the edge, where the rocks of a full last segment end.
        let cells = cubes.length + 1 - strip * STRIP;
        let inside = u64x2::load_array(simd, [lowest(cells), lowest(cells.saturating_sub(64))]);
        let lines = pieces(strip.saturating_sub(1)).zip(pieces(strip));
        for ((before, [cubes, first, last]), line) in lines.zip(marks.chunks_exact_mut(strips)) {
            let before = if strip == 0 { edge } else { before };
            let ends = shifted(before[0] | before[1], cubes | first) & !first;
            let starts = (cubes | last) & !shifted(before[2], last);
            line[strip] =
                [ends, starts].map(|tops| (tops & inside).to_array().map(u64::to_le_bytes));
        }
    }
}

/// Lists the `marks` of one tilt in lines of this `length`, without a branch on any of them. It
/// writes whole vectors, each of which overwrites the unused end of the one before.
#[simd]
fn list<S: Simd, T: Segments>(
    simd: S,
    axis: &T,
    marks: &[[Marks; 2]],
    tilt: usize,
    length: usize,
    tops: &mut [T::Number],
    resources: &Resources,
) -> Result<()> {
    let strips = if T::IS_LARGE { length / STRIP + 1 } else { 1 };
    let one_cell = axis.number(0, 1);
    let mut written = 0;
    for (line, pieces) in marks.chunks_exact(strips).enumerate() {
        for (strip, piece) in pieces.iter().map(|both| &both[tilt % 2]).enumerate() {
            let first = axis.number(line, strip * STRIP);
            let number = |place: u16| first + one_cell * place.into();
            let room = &mut tops[written..][..ROOM];
            let words = piece.map(u64::from_le_bytes);
            // Only AVX-512 compresses in one instruction. Without it, real boards take 1.08× as long.
            if S::u8s::LEN == 64 && words[0].count_ones().max(words[1].count_ones()) <= 32 {
                let low = compress(simd, words[0], 0, number, room);
                written += low + compress(simd, words[1], 64, number, &mut room[low..]);
                continue;
            }
            let (busy, rest) = piece.as_flattened().split_at(BUSY_BYTES);
            let found = look_up(simd, busy, 0, number, room);
            written += found;
            if length >= 8 * BUSY_BYTES {
                written += look_up(simd, rest, 8 * BUSY_BYTES, number, &mut room[found..]);
            }
        }
        if T::IS_LARGE {
            resources.work(length)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn compress<S: Simd, N>(
    simd: S,
    word: u64,
    start: u8,
    number: impl Fn(u16) -> N,
    room: &mut [N],
) -> usize {
    let all = u8x64::from_fn(simd, |bit| bit as u8) + start;
    // On Zen 4, a compress that fills with zeros waits for the last use of its register.
    let found = all.compress_merge(mask8x64::from_bitmask(simd, word), all).widen().0.to_array();
    for index in 0..32 {
        room[..32][index] = number(found[index]);
    }
    word.count_ones() as usize
}

/// For each byte, the positions of its set bits, and how many there are.
#[repr(align(16))]
struct InByte([[u16; 8]; 256], [u8; 256]);

static IN_BYTE: InByte = {
    let mut table = InByte([[0; 8]; 256], [0; 256]);
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        if byte >> bit & 1 != 0 {
            table.0[byte][table.1[byte] as usize] = bit as u16;
            table.1[byte] += 1;
        }
        index += 1;
    }
    table
};

#[inline(always)]
fn look_up<S: Simd, N: Number>(
    simd: S,
    bytes: &[u8],
    start: usize,
    number: impl Fn(u16) -> N,
    room: &mut [N],
) -> usize {
    let mut start = u16x8::splat(simd, start as u16);
    let mut written = 0;
    for byte in bytes.iter().map(|&byte| usize::from(byte)) {
        let found = start + u16x8::load_array_ref(simd, &IN_BYTE.0[byte]);
        room[written..][..8].copy_from_slice(&found.to_array().map(&number));
        // The baseline has no instruction that counts bits. The remainder spares a bounds check.
        written += if S::u8s::LEN > 16 {
            byte.count_ones() as usize
        } else {
            usize::from(IN_BYTE.1[byte] % 16)
        };
        start += 8;
    }
    written
}
