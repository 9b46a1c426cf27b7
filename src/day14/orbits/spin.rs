//! Takes the movers through their spins, and sleepers round their cycles.
//!
//! The minus movers are kept one tilt ahead. The two lists are then always on different axes, and
//! share no table:
//!
//! ```text
//!     columns    − north   + north   − south   + south   − north   …
//!     rows                 − west    + west    − east    + east    …
//! ```
//!
//! One thread interleaves them, which hides the wait for each look-up. Two take an axis each.

use std::mem;

use super::log::MoverLog;
use super::movers::Movers;
use super::movers::Sign::{Minus, Plus};
use super::segments::Segments;
use super::tables::{Axis, SegmentTables};
use crate::day14::direction::Tilt::{self, East, North, South, West};
use crate::day14::meter::{Meter, in_pool};
use crate::error::Result;
use crate::limits::Resources;

/// From this many movers on, a second thread gains more than it costs to hand it each tilt.
const PARALLEL_MOVERS: usize = 1000;
/// From this many steps in a row on, it gains more than it costs to wake. Random boards below a
/// side of about 1600 never get there: their tables fit the cache, and one thread is as fast.
const PARALLEL_STEPS: u64 = 120_000;

/// The log that spins go on, if any. They stop early if it sees a familiar board.
type Log<'a, T> = Option<&'a mut MoverLog<<T as Segments>::Number>>;

/// Equally long lists of minus and plus movers.
type Lists<'a, T> = [&'a mut [<T as Segments>::Number]; 2];

impl<T: Segments> SegmentTables<T> {
    /// Makes so many `spins` of movers that are as many plus as minus.
    pub fn spin(
        &mut self,
        movers: &mut Movers<T::Number>,
        spins: u64,
        log: Log<'_, T>,
        meter: &Meter,
    ) -> Result<()> {
        let (count, resources) = (movers.count(), &meter.resources);
        let steps = spins.saturating_mul(4 * count as u64);
        let lists = [&mut movers.minus[..], &mut movers.plus[..]];
        let is_large = T::IS_LARGE && steps >= PARALLEL_STEPS && count >= PARALLEL_MOVERS;
        if is_large && log.is_none() {
            in_pool(resources.threads() > 1, || self.spin_apart(lists, spins, resources))?;
            meter.mover_steps.update(|before| before + steps);
            return resources.check_interrupt();
        }
        // Most spins have so few movers that they fit in registers, if the compiler knows how few.
        // Without these cases, real boards take 1.03× the instructions.
        match if T::IS_LARGE { 0 } else { count / 2 } {
            1 => self.spin_few::<1>(lists, spins, log, meter),
            2 => self.spin_few::<2>(lists, spins, log, meter),
            3 => self.spin_few::<3>(lists, spins, log, meter),
            4 => self.spin_few::<4>(lists, spins, log, meter),
            _ => self.spin_any(lists, spins, log, meter),
        }
    }

    #[inline(never)]
    fn spin_few<const PAIRS: usize>(
        &mut self,
        [minus, plus]: Lists<'_, T>,
        spins: u64,
        log: Log<'_, T>,
        meter: &Meter,
    ) -> Result<()> {
        let held_minus = &mut std::array::from_fn::<_, PAIRS, _>(|index| minus[index]);
        let held_plus = &mut std::array::from_fn::<_, PAIRS, _>(|index| plus[index]);
        self.spin_interleaved([held_minus, held_plus], spins, log, meter)?;
        minus.copy_from_slice(held_minus);
        plus.copy_from_slice(held_plus);
        Ok(())
    }

    #[inline(never)]
    fn spin_any(
        &mut self,
        lists: Lists<'_, T>,
        spins: u64,
        log: Log<'_, T>,
        meter: &Meter,
    ) -> Result<()> {
        T::at_level(
            self.level,
            #[inline(always)]
            || self.spin_interleaved(lists, spins, log, meter),
        )
    }

    #[inline(always)]
    fn spin_interleaved(
        &mut self,
        [minus, plus]: Lists<'_, T>,
        spins: u64,
        mut log: Log<'_, T>,
        meter: &Meter,
    ) -> Result<()> {
        let minus = &mut minus[..plus.len()];
        let Self { columns, rows, .. } = self;
        let mut load = self.load;
        for _ in 0..spins {
            step_all(minus, columns.step(North, Minus));
            step_both([minus, plus], rows.step(West, Minus), columns.step(North, Plus));
            step_both([minus, plus], columns.step(South, Minus), rows.step(West, Plus));
            step_both([minus, plus], rows.step(East, Minus), columns.step(South, Plus));
            for (&minus, plus) in minus.iter().zip(&mut *plus) {
                *plus = rows.step(East, Plus)(*plus);
                load = rows.reload(rows.reload(load, Minus, minus), Plus, *plus);
            }
            meter.steps(8 * plus.len())?;
            if log.as_mut().is_some_and(|log| log.record(load, minus, plus)) {
                break;
            }
        }
        self.load = load;
        Ok(())
    }

    /// Gives each axis a thread, if there are two, and looks at the deadline after every tilt.
    fn spin_apart(
        &mut self,
        [minus, plus]: Lists<'_, T>,
        spins: u64,
        resources: &Resources,
    ) -> Result<()> {
        let Self { columns, rows, load, level, .. } = self;
        // Takes one list through one tilt, and gives the change of the load.
        let step_list = |axis: &mut Axis<T>, (tilt, sign, cells): (_, _, &mut [_])| {
            T::at_level(
                *level,
                #[inline(always)]
                || {
                    let (segment_of, roll) = axis.half_steps(tilt, sign);
                    step_all(cells, segment_of);
                    step_all(cells, roll);
                },
            );
            let landed = if tilt == East { &*cells } else { &[] };
            landed.iter().fold(0, |change, &cell| axis.reload(change, sign, cell))
        };
        step_list(columns, (North, Minus, minus));
        for spin in 1..=spins {
            for tilt in Tilt::SPIN {
                // So that no thread waits, the minus movers go on into the next spin, if any.
                let ahead = if (spin, tilt) == (spins, East) { &mut [] } else { &mut *minus };
                let mut vertical = (tilt, Plus, &mut *plus);
                let mut horizontal = (tilt.later(1), Minus, ahead);
                if !tilt.is_vertical() {
                    mem::swap(&mut vertical, &mut horizontal);
                }
                let (change, _) = resources.join(
                    true,
                    || step_list(rows, horizontal),
                    || step_list(columns, vertical),
                );
                *load = load.wrapping_add(change);
                resources.work(2 * plus.len())?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn step_all<N: Copy>(cells: &mut [N], mut step: impl FnMut(N) -> N) {
    for cell in cells {
        *cell = step(*cell);
    }
}

/// Takes the minus movers through the tilt `ahead`, and the plus movers through that `behind`.
#[inline(always)]
fn step_both<N: Copy>(
    [minus, plus]: [&mut [N]; 2],
    mut ahead: impl FnMut(N) -> N,
    mut behind: impl FnMut(N) -> N,
) {
    for (minus, plus) in minus.iter_mut().zip(plus) {
        *minus = ahead(*minus);
        *plus = behind(*plus);
    }
}

/// A group of movers that is known to repeat by itself, and so need not be spun.
pub struct Sleeper<T: Segments> {
    pub movers: Movers<T::Number>,
    pub period: u64,
    /// The spin after which its movers and its segments' tops were as they are stored.
    pub since: u64,
}

impl<T: Segments> Sleeper<T> {
    /// Moves round its cycle to where it is after `spins`, which may lie in the past.
    pub fn turn_to(
        &mut self,
        spins: u64,
        tables: &mut SegmentTables<T>,
        meter: &Meter,
    ) -> Result<()> {
        let ahead = (spins % self.period + self.period - self.since % self.period) % self.period;
        self.since = spins;
        tables.spin(&mut self.movers, ahead, None, meter)
    }
}

/// A board on which nothing moves but sleepers.
pub struct Sleeping<T: Segments> {
    pub tables: SegmentTables<T>,
    pub sleepers: Vec<Sleeper<T>>,
    /// The cycle starts no sooner than after this spin.
    pub not_before: u64,
    /// The log that confirmed a repeat of the whole board, if one did.
    pub log: Option<MoverLog<T::Number>>,
}

impl<T: Segments> Sleeping<T> {
    pub fn turn_to(&mut self, spins: u64, meter: &Meter) -> Result<()> {
        let tables = &mut self.tables;
        self.sleepers.iter_mut().try_for_each(|sleeper| sleeper.turn_to(spins, tables, meter))
    }
}
