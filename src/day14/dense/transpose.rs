//! Rows to columns and back, a block of 128×128 bits at a time.
//!
//! A block is 16×16 *squares* of 8×8 bits, and eight lines make a *band* of them. Each square is
//! transposed where it lies. Then the squares change places, which moves only whole bytes.

use std::array;

use fearless_simd::{prelude::*, u8x16, u8x32, u64x2, u64x4};
use fearless_simd_macros::simd;

use super::bitmap::{Bitmap, Piece, STRIP};

type Block = [Piece; STRIP];

const BANDS: usize = STRIP / 8;

/// Fills `target`, which is strip number `strip` of the transpose of `source`.
#[simd]
pub fn transpose_strip<S: Simd>(simd: S, source: &Bitmap, strip: usize, target: &mut [Piece]) {
    let blocks: &[Block] = source.pieces().as_chunks().0;
    let blocks_per_strip = source.strip_length() / STRIP;
    for (index, block) in target.as_chunks_mut().0.iter_mut().enumerate() {
        transpose_block(simd, &blocks[index * blocks_per_strip + strip], block);
    }
}

#[inline(always)]
fn transpose_block<S: Simd>(simd: S, source: &Block, target: &mut Block) {
    // The first line of every band, then the second, and so on.
    let mut by_line = [[[0_u8; STRIP / 8]; BANDS]; 8];
    // Two bands fill a vector.
    for band in (0..BANDS).step_by(2) {
        let mut lines = [u64x4::splat(simd, 0); 8];
        for (line, lanes) in lines.iter_mut().enumerate() {
            let [upper, lower] = [band, band + 1].map(|it| source[8 * it + line].map(u64::to_le));
            *lanes = u64x2::load_array(simd, upper).combine(u64x2::load_array(simd, lower));
        }
        swap_corners(&mut lines, 4);
        swap_corners(&mut lines, 2);
        swap_corners(&mut lines, 1);
        for (bands, lanes) in by_line.iter_mut().zip(lines) {
            lanes.bitcast::<u8x32<S>>().store_slice(bands[band..][..2].as_flattened_mut());
        }
    }
    for (line, bands) in by_line.iter().enumerate() {
        let mut bytes = [u8x16::splat(simd, 0); BANDS];
        for (lanes, band) in bytes.iter_mut().zip(bands) {
            *lanes = u8x16::load_array_ref(simd, band);
        }
        for (band, lanes) in riffle(riffle(riffle(riffle(bytes)))).into_iter().enumerate() {
            target[8 * band + line] = lanes.bitcast::<u64x2<S>>().to_array().map(u64::from_le);
        }
    }
}

/// The delta swap: in each square of twice this `side`, the two off-diagonal corners change places.
#[inline(always)]
fn swap_corners<S: Simd>(lines: &mut [u64x4<S>; 8], side: usize) {
    // `side` ones, `side` zeros, and so on.
    let low_halves = u64::MAX / ((1 << side) + 1);
    for first in array::from_fn::<_, 4, _>(|pair| pair / side * 2 * side + pair % side) {
        let delta = ((lines[first] >> side as u32) ^ lines[first + side]) & low_halves;
        lines[first] ^= delta << side as u32;
        lines[first + side] ^= delta;
    }
}

/// A perfect shuffle of 16×16 bytes. It rotates the eight bits of each byte's position by one, so
/// four of them exchange its row and its column.
#[inline(always)]
fn riffle<S: Simd>(rows: [u8x16<S>; BANDS]) -> [u8x16<S>; BANDS] {
    let mut riffled = rows;
    for row in 0..BANDS / 2 {
        (riffled[2 * row], riffled[2 * row + 1]) = rows[row].interleave(rows[BANDS / 2 + row]);
    }
    riffled
}
