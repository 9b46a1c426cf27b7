//! Takes the movers through their spins.
//!
//! The minus movers are always one tilt ahead, since a cell must be emptied before it can be
//! filled. So the two lists are always on different axes, and share no table:
//!
//! ```text
//!     columns    − north   + north   − south   + south   − north   …
//!     rows                 − west    + west    − east    + east    …
//! ```
//!
//! One thread interleaves them, which hides the wait for each look-up. Two take an axis each.

use std::array;

use super::axis::Axis;
use super::dish::{Dish, Sums};
use super::movers::{Movers, Sign};
use super::number::Number;
use super::segments::Segments;
use crate::day14::direction::Tilt;

/// From this many movers on, a second thread gains more than it costs to hand it each tilt.
pub const PARALLEL_MOVERS: usize = 2000;

impl<T: Segments> Dish<T> {
    #[inline(never)]
    pub fn spin(&mut self, movers: &mut Movers<T::Cell>, mut spins: u64) {
        if spins > 0 {
            self.spin_until(movers, |_| {
                spins -= 1;
                spins == 0
            });
        }
    }

    /// Spins once, and then until `is_done` says so.
    #[inline(never)]
    pub fn spin_until(
        &mut self,
        movers: &mut Movers<T::Cell>,
        mut is_done: impl FnMut(&mut Self) -> bool,
    ) {
        // Most spins have so few movers that they fit in registers, if the compiler knows how few.
        match movers.plus.len() {
            1 => self.spin_few::<1>(movers, is_done),
            2 => self.spin_few::<2>(movers, is_done),
            3 => self.spin_few::<3>(movers, is_done),
            4 => self.spin_few::<4>(movers, is_done),
            _ => loop {
                T::at_level(
                    self.level,
                    #[inline(always)]
                    || self.spin_lists(&mut movers.minus, &mut movers.plus),
                );
                if is_done(self) {
                    return;
                }
            },
        }
    }

    #[inline(always)]
    fn spin_few<const PAIRS: usize>(
        &mut self,
        movers: &mut Movers<T::Cell>,
        mut is_done: impl FnMut(&mut Self) -> bool,
    ) {
        let mut minus: [T::Cell; PAIRS] = array::from_fn(|index| movers.minus[index]);
        let mut plus: [T::Cell; PAIRS] = array::from_fn(|index| movers.plus[index]);
        loop {
            self.spin_lists(&mut minus, &mut plus);
            if is_done(self) {
                break;
            }
        }
        movers.minus.copy_from_slice(&minus);
        movers.plus.copy_from_slice(&plus);
    }

    #[inline(always)]
    fn spin_lists(&mut self, minus: &mut [T::Cell], plus: &mut [T::Cell]) {
        use Sign::{Minus, Plus};
        use Tilt::{East, North, South, West};
        let Self { columns, rows, sums, .. } = self;
        columns.step_all(North, minus, Minus);
        step_pairs(rows.stepper(West, Minus), minus, columns.stepper(North, Plus), plus);
        step_pairs(columns.stepper(South, Minus), minus, rows.stepper(West, Plus), plus);
        step_pairs(rows.stepper(East, Minus), minus, columns.stepper(South, Plus), plus);
        let (stride, mut step, mut new) = (rows.stride, rows.stepper(East, Plus), *sums);
        for (&minus, plus) in minus.iter().zip(plus) {
            *plus = step(*plus);
            new = new.moved::<T>(stride, minus, Minus).moved::<T>(stride, *plus, Plus);
        }
        *sums = new;
    }

    /// Makes so many `spins` on two threads. After each, `watch` may look at the sums and the rows.
    #[inline(never)]
    pub fn spin_in_parallel(
        &mut self,
        Movers { minus, plus }: &mut Movers<T::Cell>,
        spins: u64,
        mut watch: impl FnMut(&mut Self) + Send,
    ) {
        use {
            Sign::{Minus, Plus},
            Tilt::{East, North, South, West},
        };
        let (stride, level) = (self.rows.stride, self.level);
        let step = |axis: &mut Axis<T>, tilt: Tilt, cells: &mut [T::Cell], sign: Sign| {
            T::at_level(
                level,
                #[inline(always)]
                || axis.step_all(tilt, cells, sign),
            );
        };
        let sum = |sums, cells: &[T::Cell], sign| {
            cells.iter().fold(sums, |sums: Sums, &cell| sums.moved::<T>(stride, cell, sign))
        };
        // A thread of the pool hands over a task far sooner than one outside it.
        rayon::scope(|_| {
            step(&mut self.columns, North, minus, Minus);
            for left in (0..spins).rev() {
                let Self { columns, rows, sums, .. } = self;
                rayon::join(|| step(columns, North, plus, Plus), || step(rows, West, minus, Minus));
                rayon::join(|| step(columns, South, minus, Minus), || step(rows, West, plus, Plus));
                rayon::join(|| step(columns, South, plus, Plus), || step(rows, East, minus, Minus));
                rayon::join(
                    || {
                        *sums = sum(*sums, minus, Minus);
                        step(columns, North, if left > 0 { minus } else { &mut [] }, Minus);
                    },
                    || step(rows, East, plus, Plus),
                );
                *sums = sum(*sums, plus, Plus);
                watch(self);
            }
        });
    }
}

#[inline(always)]
fn step_pairs<N: Number>(
    mut ahead: impl FnMut(N) -> N,
    minus: &mut [N],
    mut behind: impl FnMut(N) -> N,
    plus: &mut [N],
) {
    for (minus, plus) in minus.iter_mut().zip(plus) {
        (*minus, *plus) = (ahead(*minus), behind(*plus));
    }
}
