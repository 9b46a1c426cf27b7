//! Movers that are known to repeat, and so need not be spun.

use super::dish::Dish;
use super::movers::Movers;
use super::segments::Segments;
use crate::day14::dense::Bitmap;

/// A group of movers that repeats by itself.
pub struct Sleeper<T: Segments> {
    pub movers: Movers<T::Cell>,
    pub period: u64,
    /// The spin after which its movers and its segments' tops were as they are stored.
    pub since: u64,
}

impl<T: Segments> Sleeper<T> {
    /// Moves round its cycle to where it is after `spins`, which may lie in the past.
    pub fn turn_to(&mut self, spins: u64, dish: &mut Dish<T>) {
        let (now, then) = (self.since % self.period, spins % self.period);
        dish.spin(&mut self.movers, (then + self.period - now) % self.period);
        self.since = spins;
    }
}

/// A board on which nothing moves but sleepers.
pub struct Sleeping<T: Segments> {
    pub dish: Dish<T>,
    pub sleepers: Vec<Sleeper<T>>,
    /// The cycle starts no sooner than after this spin.
    pub not_before: u64,
}

impl<T: Segments> Sleeping<T> {
    /// A board after so many `spins` that was watched as a whole.
    pub fn whole(dish: Dish<T>, movers: Movers<T::Cell>, period: Option<u64>, spins: u64) -> Self {
        let sleeper = period.map(|period| Sleeper { movers, period, since: spins });
        Self { dish, sleepers: sleeper.into_iter().collect(), not_before: 0 }
    }

    pub fn turn_to(&mut self, spins: u64) {
        self.sleepers.iter_mut().for_each(|sleeper| sleeper.turn_to(spins, &mut self.dish));
    }

    /// The load after `spins`, and the rocks if `cubes` are given. Both are by rows.
    pub fn after(&mut self, spins: u64, cubes: Option<&Bitmap>) -> (u64, Option<Bitmap>) {
        self.turn_to(spins);
        (self.dish.sums.load, cubes.map(|cubes| self.dish.rocks(cubes)))
    }
}
