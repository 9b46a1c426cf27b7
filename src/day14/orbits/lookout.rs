//! Brent's algorithm with a longer memory.
//!
//! Brent's compares each board with a saved one, which it replaces at doubling intervals. So it
//! can be as late again as the cycle's start. Here a board is saved far more often, and the latest
//! few are kept. The intervals still grow, so in the end a board is kept for any period. Each spin
//! is compared with it till then, so the first match gives the least period.

use super::dish::Dish;
use super::number::Number;
use super::segments::Segments;
use crate::day14::direction::Tilt;

/// How many boards are kept.
const KEPT: usize = 4;

#[derive(Default)]
pub struct Lookout<N> {
    hashes: [u64; KEPT],
    /// The spins after which each board stood so, and its tops. They are empty until it is saved.
    boards: [(u64, Vec<N>); KEPT],
    saves: usize,
}

impl<N: Number> Lookout<N> {
    /// What it takes for a board with so many `segments` in its rows.
    pub const fn bytes_for(segments: usize) -> u64 {
        segments as u64 * (KEPT * size_of::<N>()) as u64
    }

    pub fn save<T: Segments<Cell = N>>(&mut self, dish: &mut Dish<T>, spins: u64) {
        let slot = self.saves % KEPT;
        (self.hashes[slot], self.boards[slot].0) = (dish.sums.hash, spins);
        self.boards[slot].1.clone_from(dish.tops(Tilt::East));
        self.saves += 1;
    }

    /// The period, if the board after so many `spins` is a saved one.
    #[inline(always)]
    pub fn period<T: Segments<Cell = N>>(&self, dish: &mut Dish<T>, spins: u64) -> Option<u64> {
        let is_likely = self.hashes.contains(&dish.sums.hash);
        is_likely.then(|| self.saved_at(dish.tops(Tilt::East))).flatten().map(|then| spins - then)
    }

    #[cold]
    fn saved_at(&self, tops: &[N]) -> Option<u64> {
        self.boards.iter().find(|(_, saved)| saved == tops).map(|&(spins, _)| spins)
    }
}
