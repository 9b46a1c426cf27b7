//! From a bitset to the list of its set bits, without a branch on any of them.

use std::array;

use fearless_simd::{mask8x64, prelude::*, u8x64, u16x8};

use super::number::Number;
use crate::bits::lowest;

/// What adding one word may write to.
const ROOM: usize = 64 + 8;

/// The positions of the set bits in each byte.
static IN_BYTE: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let mut rest = byte;
        while rest != 0 {
            table[byte][(byte ^ rest).count_ones() as usize] = rest.trailing_zeros() as u16;
            rest &= rest - 1;
        }
        byte += 1;
    }
    table
};

/// The positions of the `count` set bits in `words`, whose bytes are in rising order.
///
/// The list grows by whole vectors, each of which overwrites the unused end of the last.
#[inline(always)]
pub fn positions<S: Simd, N: Number>(simd: S, words: &[[u8; 8]], count: usize) -> Vec<N> {
    /// Within so many bits, a position fits a lane of 16.
    const BLOCK: usize = 1 << u16::BITS;

    let (mut list, mut written) = (vec![N::default(); count + ROOM], 0);
    for (block, words) in words.chunks(BLOCK / 64).enumerate() {
        let mut first = u16x8::splat(simd, 0);
        for (index, bytes) in words.iter().enumerate() {
            let room = &mut list[written..][..ROOM];
            // Only the widest vectors compress in one instruction.
            if S::u8s::LEN == 64 {
                written +=
                    compress(simd, u64::from_le_bytes(*bytes), block * BLOCK + 64 * index, room);
                continue;
            }
            let word = u64::from_le_bytes(*bytes);
            for (index, &byte) in bytes.iter().enumerate() {
                let found = first + u16x8::load_array_ref(simd, &IN_BYTE[usize::from(byte)]);
                let found = found.to_array().map(|it| N::new(block * BLOCK + usize::from(it)));
                room[(word & lowest(8 * index)).count_ones() as usize..][..8]
                    .copy_from_slice(&found);
                first += 8;
            }
            written += word.count_ones() as usize;
        }
    }
    list.truncate(count);
    list
}

/// Writes `first` plus the position of each set bit of `word`, and says how many there are.
#[inline(always)]
fn compress<S: Simd, N: Number>(simd: S, word: u64, first: usize, room: &mut [N]) -> usize {
    let all = u8x64::from_fn(simd, |position| position as u8);
    let found = all.compress(mask8x64::from_bitmask(simd, word)).to_array();
    let number = |slot: usize| N::new(first + usize::from(found[slot]));
    room[..32].copy_from_slice(&array::from_fn::<N, 32, _>(number));
    if word.count_ones() > 32 {
        room[32..64].copy_from_slice(&array::from_fn::<N, 32, _>(|slot| number(32 + slot)));
    }
    word.count_ones() as usize
}
