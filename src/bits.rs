//! Small helpers on machine words.

use std::iter;

/// A word with its lowest `count` bits set, or all 64.
#[inline(always)]
pub const fn lowest(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(
        #[inline(always)]
        move || {
            (word != 0).then(|| {
                let position = word.trailing_zeros() as usize;
                word &= word - 1;
                position
            })
        },
    )
}
