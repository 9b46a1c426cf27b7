//! The solver `orbits`: follow only what changes, and only until it repeats.
//!
//! `docs/day14.md` explains the method and its words: segment, top, mover and orbit. Following the
//! changes is *finite differencing* (Paige and Koenig, "Finite differencing of computable
//! expressions", 1982). This file has what the options ask of a [`Run`].

mod decomposition;
mod groups;
mod log;
mod movers;
mod run;
mod segments;
mod settling;
mod spin;
mod tables;
mod tops;

use ahash::AHashMap;

use super::board::Board;
use super::dense::{Bitmap, STRIP};
use super::meter::Meter;
use super::options::Options;
use super::outcome::{Cycle, Period, Solution};
use crate::error::Result;
use crate::limits::Progress;
use crate::puzzle::Part;
use decomposition::decompose;
use log::{MoverLog, rehash};
use movers::{Movers, flip};
use run::Run;
pub use run::Tuning;
use segments::{Listed, Ranked, Segments};
use spin::Sleeping;

pub fn solve_by_orbits(
    board: &Board,
    options: &Options,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Solution> {
    let is_small = board.width().max(board.height()) < STRIP && !tuning.always_ranked;
    let solve = if is_small { solve_on::<Listed> } else { solve_on::<Ranked> };
    solve(board, options, tuning, meter)
}

fn solve_on<T: Segments>(
    board: &Board,
    options: &Options,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Solution> {
    meter.resources.begin("dense spins");
    let mut run = Run::<T>::new(board, tuning, meter)?;
    let mut solution = Solution::default();
    if options.cycle || options.needs_last_board() {
        run.settle(if options.cycle { u64::MAX } else { options.spins })?;
        solution.part2 = Some(run.load_after(options.spins)?);
    }
    if options.board {
        solution.board = Some(board.with_rocks(run.rocks_after(options.spins)?, meter)?);
    }
    if Part::One.is_among(options.part) {
        solution.part1 = Some(run.spinner.part1(&board.rocks)?);
    }
    if !options.cycle {
        return Ok(solution);
    }
    let cycle = if let Some(offset) = run.still_since() {
        Cycle::whole(offset, 1)
    } else {
        let mut cycle = run.take_cycle()?;
        let orbits = decompose(board, &mut cycle, meter)?;
        let logged = cycle.log.as_ref().and_then(MoverLog::offset);
        let offset = logged.map_or_else(|| find_offset(board, cycle, tuning, meter), Ok)?;
        Cycle { offset, period: Period::of_all(&orbits), orbits }
    };
    if options.spins < cycle.offset {
        // The answers were taken from the cycle, which is not reached so soon.
        solution = solve_on::<T>(board, &options.clone().with_cycle(false), tuning, meter)?;
    }
    Ok(Solution { cycle: Some(cycle), ..solution })
}

/// The rocks after so many `spins`, from a run of their own.
fn rocks_after<T: Segments>(
    board: &Board,
    spins: u64,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Bitmap> {
    let mut run = Run::<T>::new(board, tuning, meter)?;
    run.settle(spins)?;
    run.rocks_after(spins)
}

/// The first spin after which `board` is on its `cycle`. Both are taken to a spin that is known to be
/// no later, and then go side by side until they are the same: by dense spins, then by movers.
#[inline(never)]
fn find_offset<T: Segments>(
    board: &Board,
    mut cycle: Sleeping<T>,
    tuning: Tuning,
    meter: &Meter,
) -> Result<u64> {
    meter.resources.begin("offset");
    let mut spins = cycle.not_before;
    let start = board.with_rocks(rocks_after::<T>(board, spins, tuning, meter)?, meter)?;
    let mut run = Run::<T>::new(&start, tuning, meter)?;
    cycle.turn_to(spins, meter)?;
    let mut cycling = cycle.tables.rocks(&board.cubes, meter, &mut meter.kept())?;
    while cycling != *run.rocks() && !run.movers_pay() {
        run.spinner.spin_rows(&mut cycling)?;
        run.spin_densely()?;
        spins += 1;
    }
    if cycling == *run.rocks() {
        return Ok(spins);
    }

    let (mut tables, mut movers) = run.tables()?;
    cycle.turn_to(spins, meter)?;
    let mut orbiting = Movers::new(meter);
    cycle.sleepers.iter().try_for_each(|sleeper| orbiting.extend(&sleeper.movers, |cell| cell))?;
    // The cycle's marks are the cells in which the two boards differ.
    let count = cycling.distance(run.rocks());
    let difference = tables.movers_between([&cycling, run.rocks()], count, meter)?;
    let mut differing = flip(&mut cycle.tables.marks, difference.iter());
    while differing != 0 {
        tables.spin(&mut movers, 1, None, meter)?;
        cycle.tables.spin(&mut orbiting, 1, None, meter)?;
        differing += flip(&mut cycle.tables.marks, movers.iter().chain(orbiting.iter()));
        spins += 1;
        if spins.is_multiple_of(8) {
            tables.cancel(&mut movers, |cell| cell);
            meter.resources.report(Progress::Spins(spins))?;
        }
    }
    Ok(spins)
}

/// Adds to `solution` the load and the number of movers of every spin, up to the first board that
/// has been seen before or to `limit` spins. A log of so many spins would be too large, so it stores
/// only hashes, and confirms a match by a new run. Finding the cycle first would be simpler, but 100
/// times slower for ten spins of one orbit across 4000×6 cells.
pub fn trace(
    board: &Board,
    limit: u64,
    tuning: Tuning,
    meter: &Meter,
    solution: &mut Solution,
) -> Result<()> {
    let mut run = Run::<Ranked>::new(board, tuning, meter)?;
    run.spin_densely()?;
    let (mut tables, mut movers) = run.tables()?;
    drop(run);

    let mut lease = meter.lease();
    // Boards that have the same load and hash are told apart by a count.
    let mut seen = AHashMap::new();
    let (mut load, mut hash, mut nth) = (board.load(), 0, 0);
    for spins in 1..=limit {
        lease.reserve_entries(&mut seen, 1)?;
        seen.insert((load, hash, nth), spins - 1);
        (load, nth) = (tables.load, 0);
        solution.push_spin(load, movers.count(), meter)?;
        hash = rehash(hash, &movers.minus, &movers.plus, tuning.multiplier);
        while let Some(&earlier) = seen.get(&(load, hash, nth)) {
            let then = rocks_after::<Ranked>(board, earlier, tuning, meter)?;
            if then == tables.rocks(&board.cubes, meter, &mut meter.lease())? {
                return Ok(());
            }
            nth += 1;
        }
        tables.spin(&mut movers, 1, None, meter)?;
        tables.cancel(&mut movers, |cell| cell);
        meter.resources.report(Progress::Spins(spins))?;
    }
    Ok(())
}
