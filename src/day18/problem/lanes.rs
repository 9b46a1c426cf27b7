//! A number for each key, worked on in the lanes of a vector.

use std::ops::{Add, Index, IndexMut};

use fearless_simd::{i32x16, mask32x16, prelude::*};

use crate::day18::map::{Key, KeySet};

/// Longer than any distance on a map, and small enough that a few of it can be added.
pub const FAR: i32 = 1 << 28;

/// A number for each key, in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i32; 32]);

impl Row {
    pub const FAR: Self = Self([FAR; 32]);
    pub const ZERO: Self = Self([0; 32]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Lanes<S> {
        let halves = self.0.as_chunks().0;
        Lanes(i32x16::load_array_ref(simd, &halves[0]), i32x16::load_array_ref(simd, &halves[1]))
    }
}

impl Index<Key> for Row {
    type Output = i32;
    fn index(&self, key: Key) -> &i32 {
        &self.0[key]
    }
}

impl IndexMut<Key> for Row {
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
        let simd = self.0.simd;
        let bits = u64::from(keys.0);
        let filler = i32x16::splat(simd, filler);
        Self(
            mask32x16::from_bitmask(simd, bits & 0xffff).select(self.0, filler),
            mask32x16::from_bitmask(simd, bits >> 16).select(self.1, filler),
        )
    }

    /// The lanes that share no bit with `keys`, where each lane is a set of keys.
    #[inline(always)]
    pub fn apart_from(self, keys: KeySet) -> KeySet {
        let bits = keys.0 as i32;
        let (low, high) = ((self.0 & bits).simd_eq(0), (self.1 & bits).simd_eq(0));
        KeySet((low.to_bitmask() | high.to_bitmask() << 16) as u32)
    }

    /// The lanes that are not [`FAR`].
    #[inline(always)]
    pub fn near(self) -> KeySet {
        self.below(Self::splat(self.0.simd, FAR))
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

/// A signed number above a *tag* of so many `BITS`. The least of many is that with the least
/// number, so a vector's minimum also says where it was.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tagged<const BITS: u32>(pub i32);

impl<const BITS: u32> Tagged<BITS> {
    pub const TAG_BITS: u32 = BITS;
    /// Numbers from minus this to this fit.
    pub const LARGEST: i32 = i32::MAX >> BITS;
    /// Sorts after all others.
    pub const LAST: Self = Self(i32::MAX);

    pub const fn new(number: i32, tag: usize) -> Self {
        Self(number << BITS | tag as i32)
    }

    pub const fn number(self) -> i32 {
        self.0 >> BITS
    }

    pub const fn tag(self) -> usize {
        self.0 as usize % (1 << BITS)
    }
}

/// For each key, the keys that it waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Needs(Row);

impl Needs {
    pub const NONE: Self = Self(Row::ZERO);

    pub const fn of(&self, key: Key) -> KeySet {
        KeySet(self.0.0[key] as u32)
    }

    pub const fn set(&mut self, key: Key, needs: KeySet) {
        self.0.0[key] = needs.0 as i32;
    }

    /// Those of `keys` that wait for none of them.
    #[inline(always)]
    pub fn free_in<S: Simd>(&self, simd: S, keys: KeySet) -> KeySet {
        keys & self.0.load(simd).apart_from(keys)
    }

    /// The keys that wait for any of `keys`.
    #[inline(always)]
    pub fn waiting_for<S: Simd>(&self, simd: S, keys: KeySet) -> KeySet {
        KeySet::ALL - self.0.load(simd).apart_from(keys)
    }

    /// The transitive closure by way of `keys` (Warshall, "A theorem on Boolean matrices", 1962).
    #[inline(always)]
    pub fn closure(mut self, keys: KeySet) -> Self {
        for key in keys.iter() {
            let more = self.0[key];
            for needs in &mut self.0.0 {
                *needs |= if *needs & 1 << key == 0 { 0 } else { more };
            }
        }
        self
    }
}
