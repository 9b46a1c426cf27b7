//! The numbers of cells and segments.
//!
//! Cells are numbered along the line that is tilted: down the columns for north and south, along
//! the rows for west and east. Segments are numbered line by line, one for each line and one for
//! each cube, empty ones included.

use std::fmt::Debug;

/// How many numbers are counted up at once.
pub const LANES: usize = 16;

/// A number that is no wider than its board needs, so that the tables stay in the cache.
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

/// The distance between the numbers of two lines' first cells. It leaves room for the edge.
#[derive(Clone, Copy)]
pub struct Stride {
    pub cells: usize,
    /// Multiplying by this divides by `cells`, in the high word.
    reciprocal: u64,
}

impl Stride {
    pub const fn of(length: usize) -> usize {
        (length + 1).next_multiple_of(LANES)
    }

    pub const fn new(length: usize) -> Self {
        Self { cells: Self::of(length), reciprocal: u64::MAX / Self::of(length) as u64 + 1 }
    }

    /// The line that `cell` is in, and its place there.
    #[inline(always)]
    pub fn split<N: Number>(self, cell: N) -> (usize, usize) {
        // A reciprocal that is twice as wide as the number, and rounded up, divides it exactly.
        let line = if size_of::<N>() == size_of::<u16>() {
            ((cell.get() as u64 * ((self.reciprocal >> u32::BITS) + 1)) >> u32::BITS) as usize
        } else {
            ((cell.get() as u128 * u128::from(self.reciprocal)) >> u64::BITS) as usize
        };
        (line, cell.get() - line * self.cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splitting_is_division_on_both_sides_of_every_line() {
        for length in (0..=usize::from(u16::MAX)).step_by(LANES) {
            let stride = Stride::new(length);
            let starts = (stride.cells..=1 << u16::BITS).step_by(stride.cells);
            for cell in starts.flat_map(|start| [start - stride.cells, start - 1]) {
                let expected = (cell / stride.cells, cell % stride.cells);
                assert_eq!(stride.split(cell as u16), expected);
                assert_eq!(stride.split(cell as u32), expected);
            }
        }
    }
}
