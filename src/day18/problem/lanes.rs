//! A number for each key, worked on in the lanes of a vector.

use std::ops::{Add, BitAnd, Index, IndexMut};

use fearless_simd::{i32x16, mask32x16, prelude::*};

use crate::day18::map::{Key, KeySet, SPOTS};

/// Longer than any distance on a map, and small enough that a few of it can be added.
pub const FAR: i32 = 1 << 28;

/// A number for each key, in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i32; 32]);

impl Row {
    pub const FAR: Self = Self([FAR; 32]);
    pub const ZERO: Self = Self([0; 32]);

    /// Each key's own number.
    pub const KEYS: Self = {
        let (mut row, mut key) = (Self::ZERO, 0);
        while key < 32 {
            row.0[key] = key as i32;
            key += 1;
        }
        row
    };

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Lanes<S> {
        let halves = self.0.as_chunks().0;
        Lanes(i32x16::load_array_ref(simd, &halves[0]), i32x16::load_array_ref(simd, &halves[1]))
    }
}

impl Index<Key> for Row {
    type Output = i32;
    #[inline(always)]
    fn index(&self, key: Key) -> &i32 {
        &self.0[key]
    }
}

impl IndexMut<Key> for Row {
    #[inline(always)]
    fn index_mut(&mut self, key: Key) -> &mut i32 {
        &mut self.0[key]
    }
}

/// A number for each key, in registers.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(i32x16<S>, i32x16<S>);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: i32) -> Self {
        Self(i32x16::splat(simd, value), i32x16::splat(simd, value))
    }

    #[inline(always)]
    pub fn store(self) -> Row {
        let mut row = Row::ZERO;
        let halves = row.0.as_chunks_mut().0;
        self.0.store_array(&mut halves[0]);
        self.1.store_array(&mut halves[1]);
        row
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }

    #[inline(always)]
    pub fn shifted_left(self, bits: u32) -> Self {
        Self(self.0 << bits, self.1 << bits)
    }

    /// The least of all lanes.
    #[inline(always)]
    pub fn least(self) -> i32 {
        self.0.min(self.1).reduce_min()
    }

    /// The same in the lanes of `keys`, and `filler` in the others.
    #[inline(always)]
    pub fn only(self, keys: KeySet, filler: i32) -> Self {
        let (simd, bits) = (self.0.simd, u64::from(keys.0));
        let filler = i32x16::splat(simd, filler);
        Self(
            mask32x16::from_bitmask(simd, bits & 0xffff).select(self.0, filler),
            mask32x16::from_bitmask(simd, bits >> 16).select(self.1, filler),
        )
    }

    /// The lanes that are less than those of `other`.
    #[inline(always)]
    pub fn below(self, other: Self) -> KeySet {
        let (low, high) = (self.0.simd_lt(other.0), self.1.simd_lt(other.1));
        KeySet((low.to_bitmask() | high.to_bitmask() << 16) as u32)
    }
}

impl<S: Simd> Add for Lanes<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<S: Simd> Add<i32> for Lanes<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, value: i32) -> Self {
        Self(self.0 + value, self.1 + value)
    }
}

impl<S: Simd> BitAnd<i32> for Lanes<S> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, bits: i32) -> Self {
        Self(self.0 & bits, self.1 & bits)
    }
}

/// A number for each spot and wanted key. It is [`FAR`] where they are in different regions.
pub type Table = [Row; SPOTS];

/// `Box::new` would fill it on the stack and then copy it.
#[inline(always)]
pub fn far_table() -> Box<Table> {
    vec![Row::FAR; SPOTS].try_into().expect("it has a row for each spot")
}
