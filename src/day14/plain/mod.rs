//! The plain solvers `cache` and `floyd`: a byte per cell, and one rock rolled at a time.

mod cells;

pub use cells::Cells;

use super::direction::Tilt;
use super::options::{Options, Solver};
use super::outcome::{Cycle, MAX_TRACE, Solution};
use crate::cycle::{self, Reached};
use crate::error::Error;
use crate::grid::Grid;
use crate::limits::{Progress, Resources};
use crate::puzzle::Part;

/// The four boards that `floyd` holds at once.
pub const fn floyd_bytes(width: usize, height: usize) -> u64 {
    4 * (width * height) as u64
}

pub fn solve_plainly(grid: &Grid<'_>, options: &Options) -> Result<Solution, Error> {
    let resources = &options.resources;
    resources.reserve(floyd_bytes(grid.width, grid.height))?;
    resources.begin("roll");
    let start = Cells::new(grid);
    let mut solution = Solution::default();
    if Part::One.is_among(options.part) {
        let mut tilted = start.clone();
        tilted.tilt(Tilt::North);
        solution.part1 = Some(tilted.load());
    }
    if options.needs_last_board() {
        let last =
            walk(&start, options.spins, options)?.finish(options.spins, spinning(resources))?;
        solution.part2 = Some(last.load());
        solution.board = options.board.then(|| last.to_board(resources)).transpose()?;
    }
    if options.cycle {
        let period = walk(&start, u64::MAX, options)?.period;
        if let Some(period) = period {
            let offset = cycle::offset(start.clone(), period, spinning(resources))?;
            solution.cycle = Some(Cycle::whole(offset, period));
        }
    }
    if options.trace {
        solution.trace = Some(loads(start, options)?);
    }
    Ok(solution)
}

fn walk(start: &Cells, limit: u64, options: &Options) -> Result<Reached<Cells>, Error> {
    /// A table's slot for a board, three times over for the moment when the table grows.
    const SLOT_BYTES: usize = 3 * size_of::<(Cells, u64)>();

    let resources = &options.resources;
    let spin = spinning(resources);
    if options.solver == Solver::Floyd {
        return cycle::floyd(start.clone(), limit, spin);
    }
    let capacity = resources.room() / (start.cells.len() + SLOT_BYTES) as u64;
    cycle::first_repeat(start.clone(), limit, capacity, spin)?
        .ok_or_else(|| resources.out_of_memory("`cache` stores every board"))
}

/// The load after each spin, up to the first board that has been seen before.
fn loads(mut cells: Cells, options: &Options) -> Result<Vec<u64>, Error> {
    let (mut spins, mut spin) = (options.spins.min(MAX_TRACE as u64), spinning(&options.resources));
    if let Some(period) = walk(&cells, spins, options)?.period {
        spins = spins.min(cycle::offset(cells.clone(), period, &mut spin)? + period);
    }
    (0..spins).map(|_| spin(&mut cells).map(|()| cells.load())).collect()
}

/// A spin that counts and reports.
fn spinning(resources: &Resources) -> impl FnMut(&mut Cells) -> Result<(), Error> {
    let mut spins = 0;
    move |cells| {
        cells.spin();
        spins += 1;
        resources.report(Progress::Spins(spins))
    }
}
