//! From a bitset to the list of its set bits, without a branch on any of them.

use std::array;

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::number::Number;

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

/// A list that grows by whole vectors, each of which overwrites the unused end of the last.
pub struct Positions<N> {
    numbers: Vec<N>,
    pub count: usize,
}

impl<N: Number> Positions<N> {
    #[inline(always)]
    pub fn with_capacity(capacity: usize) -> Self {
        Self { numbers: vec![N::default(); capacity + ROOM], count: 0 }
    }

    /// Adds `first` plus the position of each set bit of `word`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, word: u64, first: usize) {
        let (room, count) = (&mut self.numbers[self.count..][..ROOM], word.count_ones() as usize);
        self.count += count;
        // Only the widest vectors compress in one instruction.
        if S::u8s::LEN == 64 {
            let all = u8x64::from_fn(simd, |position| position as u8);
            let positions = all.compress(mask8x64::from_bitmask(simd, word)).to_array();
            let number = |slot: usize| N::new(first + usize::from(positions[slot]));
            room[..32].copy_from_slice(&array::from_fn::<N, 32, _>(number));
            if count > 32 {
                room[32..64].copy_from_slice(&array::from_fn::<N, 32, _>(|slot| number(32 + slot)));
            }
            return;
        }
        let mut written = 0;
        for (index, byte) in word.to_le_bytes().into_iter().enumerate() {
            let positions = &IN_BYTE[usize::from(byte)];
            let number = |slot: usize| N::new(first + 8 * index + usize::from(positions[slot]));
            room[written..][..8].copy_from_slice(&array::from_fn::<N, 8, _>(number));
            written += byte.count_ones() as usize;
        }
    }

    #[inline(always)]
    pub fn into_vec(mut self) -> Vec<N> {
        self.numbers.truncate(self.count);
        self.numbers
    }
}
