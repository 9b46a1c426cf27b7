//! The numbers of cells and segments.

use std::fmt::Debug;

/// The number of a cell or a segment. Small boards use 16 bits, so that their tables stay in the
/// first-level cache.
pub trait Number: Copy + Ord + Default + Debug + Send + Sync {
    /// The highest bit, which no number uses.
    const SPARE_BIT: usize;
    /// Cuts `value` to size.
    fn new(value: usize) -> Self;
    fn get(self) -> usize;
}

macro_rules! number {
    ($($integer:ty),*) => {$(
        impl Number for $integer {
            const SPARE_BIT: usize = 1 << (Self::BITS - 1);
            #[inline(always)]
            fn new(value: usize) -> Self {
                value as Self
            }
            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}
number!(u16, u32);
