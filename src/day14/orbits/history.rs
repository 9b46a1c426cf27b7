//! Questions about the whole sequence of boards: its cycle, and its loads spin by spin.

use ahash::{AHashMap, AHashSet};

use super::movers::Dish;
use super::run::{Gears, Run};
use super::sleep::{Settling, Sleeper};
use crate::day14::board::Board;
use crate::day14::dense::Bitmap;
use crate::day14::direction::Tilt;
use crate::day14::outcome::{Cycle, MAX_TRACE, Orbit, Period};
use crate::error::Error;
use crate::limits::{Progress, Resources};

pub fn cycle(run: &mut Run<'_>) -> Result<Cycle, Error> {
    let dense = run.spin_densely(u64::MAX)?;
    let (dish, movers) = run.dish::<u32>(&dense)?;
    let mut settling = Settling::new(dish, movers, dense.spins);
    settling.run(u64::MAX, run.gears.first_window, run.resources)?;
    let settled = settling.spins;

    // Orbits that a passing mover once joined fell asleep as one. Another lap parts them.
    let longest = settling.sleepers().0.map(|sleeper| sleeper.period).max().unwrap_or(1);
    settling.wake_all();
    settling.run(u64::MAX, longest, run.resources)?;

    // A board is on the cycle if it equals the orbits turned back to its time, and then so are
    // all later boards.
    let (mut offset, mut on_cycle) = (0, settled);
    while offset < on_cycle {
        let middle = offset.midpoint(on_cycle);
        settling.turn_to(middle);
        if run.rocks_after(middle, settling.bytes(0))? == Some(settling.dish.rocks(run.board)) {
            on_cycle = middle;
        } else {
            offset = middle + 1;
        }
    }

    let (sleepers, dish) = settling.sleepers();
    let mut orbits: Vec<Orbit> = sleepers.map(|sleeper| describe(sleeper, dish)).collect();
    orbits.sort_by(|one, other| (one.period, &one.cells).cmp(&(other.period, &other.cells)));
    let period = Period::of_all(orbits.iter().map(|orbit| orbit.period));
    Ok(Cycle { offset, period, orbits })
}

/// Follows a sleeper for one lap.
fn describe(sleeper: &mut Sleeper<u32>, dish: &mut Dish<u32>) -> Orbit {
    let mut visited = AHashSet::new();
    for _ in 0..sleeper.period {
        for (sign, list) in sleeper.movers.by_sign() {
            for cell in list {
                for tilt in Tilt::SPIN {
                    *cell = dish.step(tilt, *cell, sign);
                    visited.insert(dish.cell(tilt, *cell));
                }
            }
        }
    }
    let mut cells: Vec<_> = visited.into_iter().collect();
    cells.sort_unstable();
    Orbit { period: sleeper.period, cells }
}

/// The load after each spin, up to the first board that has been seen before or to `limit` spins.
pub fn trace(board: &Board, limit: u64, resources: &Resources) -> Result<Vec<u64>, Error> {
    let limit = limit.min(MAX_TRACE as u64);
    if limit == 0 {
        return Ok(Vec::new());
    }
    let mut run = Run::new(board, Gears::tuned_for(board), resources);
    let first = run.spin_densely(1)?;
    let (mut dish, mut movers) = run.dish::<u32>(&first)?;

    let mut loads = Vec::new();
    let mut seen = AHashMap::from([((board.load(), dish.earlier_hash(&movers)), vec![0])]);
    for spins in 1..=limit {
        loads.push(dish.sums.load);
        let alike = seen.entry((dish.sums.load, dish.sums.hash)).or_default();
        for &earlier in &*alike {
            if run.rocks_after(earlier, dish.bytes())? == Some(dish.rocks(board)) {
                return Ok(loads);
            }
        }
        alike.push(spins);
        dish.spin(&mut movers, 1);
        dish.cancel(&mut movers, |cell| cell);
        resources.report(Progress::Spins(spins))?;
    }
    Ok(loads)
}

impl Run<'_> {
    /// A second run from the start, while the first keeps `bytes` of tables.
    fn rocks_after(&self, spins: u64, bytes: u64) -> Result<Option<Bitmap>, Error> {
        let resources = self.resources.beside(bytes);
        Ok(Run::new(self.board, self.gears, &resources).after(spins, true)?.1)
    }
}
