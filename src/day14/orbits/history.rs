//! Questions about the whole sequence of boards: where its cycle starts, and its loads spin by spin.

use ahash::AHashMap;

use super::gears::Gears;
use super::movers::Movers;
use super::run::{Run, wants_tables};
use super::segments::{Ranked, Segments};
use super::sleeper::Sleeping;
use super::watched::Watched;
use crate::day14::board::Board;
use crate::day14::direction::Tilt;
use crate::day14::outcome::MAX_TRACE;
use crate::error::Error;
use crate::limits::{Progress, Resources};

/// The first spin after which `board` is on its `cycle`. The cycle is turned back to a spin
/// that is no later, and the two go side by side until they are the same.
pub fn offset<T: Segments>(
    board: &Board,
    mut cycle: Sleeping<T>,
    gears: Gears,
    resources: &Resources,
) -> Result<u64, Error> {
    resources.begin("offset");
    let resources = &resources.beside(cycle.dish.bytes);
    let mut run = Run::new(board, gears, resources);
    let rows = run.after::<T>(cycle.not_before, true)?.1;
    let mut dense = run.dense;
    (dense.rows, dense.spins) = (rows.unwrap_or(dense.rows), cycle.not_before);
    dense.movers = usize::MAX;
    cycle.turn_to(dense.spins);
    let mut rows = cycle.dish.rocks(&board.cubes_by_row);
    while rows != dense.rows && !(wants_tables(&dense, &gears) && gears.movers_pay(dense.movers)) {
        dense.spinner.spin_rows(&mut rows);
        dense.spin(resources)?;
    }
    if rows == dense.rows {
        return Ok(dense.spins);
    }

    let (mut dish, mut movers) = dense.dish::<T>(resources)?;
    let (mut spins, mut cycling) = (dense.spins, Movers::default());
    cycle.turn_to(spins);
    cycle.sleepers.into_iter().for_each(|sleeper| cycling.append(sleeper.movers));
    // Both hashes are to count from the same board.
    dish.sums = dish.moved(cycle.dish.sums, &Movers::between(&rows, &dense.rows, 0), |cell| cell);
    while dish.sums != cycle.dish.sums || dish.tops(Tilt::East) != cycle.dish.tops(Tilt::East) {
        dish.spin(&mut movers, 1);
        cycle.dish.spin(&mut cycling, 1);
        spins += 1;
        if spins.is_multiple_of(8) {
            dish.cancel(&mut movers, |cell| cell);
            resources.report(Progress::Spins(spins))?;
        }
    }
    Ok(spins)
}

/// The load after each spin, up to the first board that has been seen before or to `limit` spins.
pub fn trace(board: &Board, limit: u64, resources: &Resources) -> Result<Vec<u64>, Error> {
    let limit = limit.min(MAX_TRACE as u64);
    if limit == 0 {
        return Ok(Vec::new());
    }
    let mut dense = Watched::new(board, resources);
    dense.spin(resources)?;
    let (mut dish, mut movers) = dense.dish::<Ranked>(resources)?;
    drop(dense);
    let (gears, left) =
        (Gears::tuned_for(board.width(), board.height()), resources.beside(dish.bytes));

    let undone = Movers { minus: movers.plus.clone(), plus: movers.minus.clone() };
    let mut seen = AHashMap::from([(dish.moved(dish.sums, &undone, |cell| cell), vec![0])]);
    let mut loads = Vec::new();
    for spins in 1..=limit {
        loads.push(dish.sums.load);
        let alike = seen.entry(dish.sums).or_default();
        for &earlier in &*alike {
            let then = Run::new(board, gears, &left).after::<Ranked>(earlier, true)?.1;
            if then == Some(dish.rocks(&board.cubes_by_row)) {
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
