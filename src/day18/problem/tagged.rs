//! A number and its owner in one lane.

/// A signed number above a *tag* of so many `BITS`. The least of many is that with the least
/// number, so a vector's minimum also says where it was.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tagged<const BITS: u32>(pub i32);

impl<const BITS: u32> Tagged<BITS> {
    pub const TAG_BITS: u32 = BITS;
    /// Numbers from minus this to this fit.
    pub const LARGEST: i32 = i32::MAX >> BITS;
    /// Less than no other.
    pub const LAST: Self = Self(i32::MAX);

    #[inline(always)]
    pub const fn new(number: i32, tag: usize) -> Self {
        Self(number << BITS | tag as i32)
    }

    #[inline(always)]
    pub const fn number(self) -> i32 {
        self.0 >> BITS
    }

    #[inline(always)]
    pub const fn tag(self) -> usize {
        self.0 as usize % (1 << BITS)
    }
}
