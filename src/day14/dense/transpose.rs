//! Rows to columns and back, a block of 128×128 bits at a time.
//!
//! A block is 16×16 *squares* of 8×8 bits, and eight lines make a *band* of them. Each square is
//! transposed where it lies. Then the squares change places, which moves only whole bytes.
//!
//! The *delta swap* is from Warren, *Hacker's Delight*, section 7-3.

#[cfg(target_arch = "x86")]
use std::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as arch;
use std::array;

use fearless_simd::{prelude::*, u64x2, u64x4};
use fearless_simd_macros::simd;

use super::bitmap::{Bitmap, Piece, STRIP};

type BitBlock = [Piece; STRIP];

const BANDS: usize = STRIP / 8;

/// Fills `target`, which is strip number `strip` of the transpose of `source`.
#[simd]
pub fn transpose_strip<S: Simd>(simd: S, source: &Bitmap, strip: usize, target: &mut [Piece]) {
    let blocks: &[BitBlock] = source.pieces().as_chunks().0;
    let blocks_per_strip = source.strip_length() / STRIP;
    for (index, block) in target.as_chunks_mut().0.iter_mut().enumerate() {
        let source = &blocks[index * blocks_per_strip + strip];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx512) = simd.level().as_avx512() {
            transpose_by_gfni(avx512, source, block);
            continue;
        }
        transpose_block(simd, source, block);
    }
}

#[inline(always)]
fn transpose_block<S: Simd>(simd: S, source: &BitBlock, target: &mut BitBlock) {
    // Two bands fill a vector.
    for band in (0..BANDS).step_by(2) {
        let mut lines = [u64x4::splat(simd, 0); 8];
        for (line, lanes) in lines.iter_mut().enumerate() {
            let [upper, lower] =
                [band, band + 1].map(|band| source[8 * band + line].map(u64::to_le));
            *lanes = u64x2::load_array(simd, upper).combine(u64x2::load_array(simd, lower));
        }
        swap_corners(&mut lines, 4);
        swap_corners(&mut lines, 2);
        swap_corners(&mut lines, 1);
        for (line, lanes) in lines.into_iter().enumerate() {
            let (upper, lower) = lanes.split();
            target[8 * band + line] = upper.to_array();
            target[8 * band + 8 + line] = lower.to_array();
        }
    }
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = simd.level().as_avx2() {
        // Two lines at once, each in its half of a vector. Without this case, real boards take
        // 1.02× the instructions.
        return exchange_lines(avx2, target, |one, other| interleave_halves(avx2, one, other));
    }
    exchange_lines(simd, target, interleave_bytes::<S, u64x2<S>>);
}

/// Exchanges the squares for the first line of every band, then for the second, and so on.
#[inline(always)]
fn exchange_lines<S: Simd, V: SimdBase<S, Element = u64>>(
    simd: S,
    block: &mut BitBlock,
    interleave: impl Fn(V, V) -> (V, V),
) {
    let words = block.as_flattened_mut();
    for first in (0..16).step_by(V::LEN) {
        let mut bands = [V::splat(simd, 0); BANDS];
        for (band, lanes) in bands.iter_mut().enumerate() {
            *lanes = V::from_slice(simd, &words[16 * band + first..][..V::LEN]);
        }
        for (band, lanes) in exchange(bands, &interleave).into_iter().enumerate() {
            lanes.store_slice(&mut words[16 * band + first..][..V::LEN]);
        }
    }
    for word in words {
        *word = u64::from_le(*word);
    }
}

/// A perfect shuffle of two vectors' bytes.
#[inline(always)]
fn interleave_bytes<S: Simd, V: SimdBase<S>>(one: V, other: V) -> (V, V) {
    let (low, high) = one.to_bytes().interleave(other.to_bytes());
    (V::from_bytes(low), V::from_bytes(high))
}

fearless_simd::kernel!(
    /// The same within each half, which is half the work of a shuffle across them.
    #[inline]
    fn interleave_halves(
        simd: Avx2,
        one: u64x4<fearless_simd::Avx2>,
        other: u64x4<fearless_simd::Avx2>,
    ) -> (u64x4<fearless_simd::Avx2>, u64x4<fearless_simd::Avx2>) {
        let low = arch::_mm256_unpacklo_epi8(one.into(), other.into());
        let high = arch::_mm256_unpackhi_epi8(one.into(), other.into());
        (low.simd_into(simd), high.simd_into(simd))
    }
);

fearless_simd::kernel!(
    /// [`transpose_block`], where one instruction transposes eight squares: it multiplies each by
    /// the identity matrix over GF(2), and reads the square's lines from the last.
    ///
    /// Without it, real boards take only 1.01× as long on Zen 4, whose 512-bit shuffles take two
    /// passes. It is for processors on which they take one.
    #[inline]
    fn transpose_by_gfni(simd: Avx512, source: &BitBlock, target: &mut BitBlock) {
        use fearless_simd::{u8x64, u64x8};

        let identity = u64x8::splat(simd, 0x8040_2010_0804_0201).into();
        // A vector holds the squares of the left or the right half of a band.
        let left = u8x64::from_fn(simd, |byte| (16 * (7 - byte % 8) + byte / 8) as u8);
        let mut halves = [[left; BANDS]; 2];
        for (band, words) in source.as_flattened().as_chunks::<16>().0.iter().enumerate() {
            let upper: u8x64<_> = u64x8::from_slice(simd, &words[..8]).bitcast();
            let lower: u8x64<_> = u64x8::from_slice(simd, &words[8..]).bitcast();
            for (half, places) in halves.iter_mut().zip([left, left + 8]) {
                let squares = upper.concat_swizzle_dyn(lower, places);
                half[band] = arch::_mm512_gf2p8affine_epi64_epi8::<0>(identity, squares.into())
                    .simd_into(simd);
            }
        }
        let vectors =
            [exchange(halves[0], u8x64::interleave), exchange(halves[1], u8x64::interleave)];
        let targets = target.as_flattened_mut().as_chunks_mut::<8>().0;
        for (index, target) in targets.iter_mut().enumerate() {
            vectors[index / BANDS][index % BANDS].bitcast::<u64x8<_>>().store_array(target);
        }
    }
);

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

/// Transposes a matrix of bytes with a vector for each row, by four perfect shuffles. Each rotates
/// the bits of every byte's position by one, so that the four bits of its row end up last.
#[inline(always)]
fn exchange<V: Copy>(rows: [V; BANDS], interleave: impl Fn(V, V) -> (V, V) + Copy) -> [V; BANDS] {
    riffle(riffle(riffle(riffle(rows, interleave), interleave), interleave), interleave)
}

#[inline(always)]
fn riffle<V: Copy>(rows: [V; BANDS], interleave: impl Fn(V, V) -> (V, V)) -> [V; BANDS] {
    let mut riffled = rows;
    for row in 0..BANDS / 2 {
        (riffled[2 * row], riffled[2 * row + 1]) = interleave(rows[row], rows[BANDS / 2 + row]);
    }
    riffled
}
