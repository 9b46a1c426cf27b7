//! Rows to columns and back, a block of 128×128 bits at a time.

use std::array;

use fearless_simd::{prelude::*, u64x2, u64x4};
use fearless_simd_macros::simd;

use super::bitmap::{Bitmap, Piece, STRIP};

type Block = [Piece; STRIP];

/// Fills `target`, which is strip number `strip` of the transpose of `source`.
#[simd]
pub fn transpose_strip<S: Simd>(simd: S, source: &Bitmap, strip: usize, target: &mut [Piece]) {
    let blocks: &[Block] = source.pieces().as_chunks().0;
    let blocks_per_strip = source.strip_length() / STRIP;
    for (index, block) in target.as_chunks_mut().0.iter_mut().enumerate() {
        transpose_block(simd, &blocks[index * blocks_per_strip + strip], block);
    }
}

/// Each lane transposes one 64×64 quarter: it swaps the two off-diagonal squares of side 32, then
/// those of side 16 within each square, and so on. Three sizes at a time fit the registers.
#[inline(always)]
fn transpose_block<S: Simd>(simd: S, source: &Block, target: &mut Block) {
    let mut quarters = [[u64x4::splat(simd, 0); 8]; 8];
    for low in 0..8 {
        let mut lines = [u64x4::splat(simd, 0); 8];
        for (high, lanes) in lines.iter_mut().enumerate() {
            let line = 8 * high + low;
            *lanes = u64x2::load_array(simd, source[line])
                .combine(u64x2::load_array(simd, source[64 + line]));
        }
        swap_squares::<S, 8>(&mut lines);
        for (quarter, lanes) in quarters.iter_mut().zip(lines) {
            quarter[low] = lanes;
        }
    }
    for (high, &lines) in quarters.iter().enumerate() {
        let mut lines = lines;
        swap_squares::<S, 1>(&mut lines);
        for (low, lanes) in lines.into_iter().enumerate() {
            // The two off-diagonal quarters change places.
            let (upper, lower) = lanes.split();
            target[8 * high + low] = upper.zip_low(lower).to_array();
            target[64 + 8 * high + low] = upper.zip_high(lower).to_array();
        }
    }
}

/// The delta swaps of sides 4, 2 and 1 times `SPACING`, on eight lines that are `SPACING` apart.
#[inline(always)]
fn swap_squares<S: Simd, const SPACING: u32>(lines: &mut [u64x4<S>; 8]) {
    swap_pairs(lines, 4, 4 * SPACING);
    swap_pairs(lines, 2, 2 * SPACING);
    swap_pairs(lines, 1, SPACING);
}

#[inline(always)]
fn swap_pairs<S: Simd>(lines: &mut [u64x4<S>; 8], distance: usize, side: u32) {
    // `side` ones, `side` zeros, and so on.
    let low_halves = u64::MAX / ((1 << side) + 1);
    for first in array::from_fn::<_, 4, _>(|pair| pair / distance * 2 * distance + pair % distance)
    {
        let delta = ((lines[first] >> side) ^ lines[first + distance]) & low_halves;
        lines[first] ^= delta << side;
        lines[first + distance] ^= delta;
    }
}
