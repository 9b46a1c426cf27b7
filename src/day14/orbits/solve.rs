//! What the options ask of the gears.

use super::dish::Dish;
use super::gears::Gears;
use super::history::offset;
use super::lookout::Lookout;
use super::run::Run;
use super::segments::{Listed, Ranked, Segments};
use super::settling::Settling;
use super::sleeper::Sleeping;
use super::survey::survey;
use crate::day14::board::Board;
use crate::day14::dense::{Bitmap, Spinner};
use crate::day14::options::Options;
use crate::day14::outcome::{Cycle, Period, Solution};
use crate::error::Error;
use crate::limits::Resources;
use crate::puzzle::Part;

/// The load after some spins, and the rocks by rows if they are wanted.
type After = (u64, Option<Bitmap>);

pub fn solve_by_orbits(
    board: &Board,
    options: &Options,
    resources: &Resources,
) -> Result<Solution, Error> {
    let gears = Gears::tuned_for(board.width(), board.height());
    if Listed::<u16>::fits(board.width(), board.height()) {
        solve_on::<Listed<u16>>(board, options, gears, resources)
    } else if Listed::<u32>::fits(board.width(), board.height()) {
        solve_on::<Listed<u32>>(board, options, gears, resources)
    } else {
        solve_on::<Ranked>(board, options, gears, resources)
    }
}

pub fn solve_on<T: Segments>(
    board: &Board,
    options: &Options,
    gears: Gears,
    resources: &Resources,
) -> Result<Solution, Error> {
    resources.begin("dense spins");
    let mut run = Run::new(board, gears, resources);
    let (mut solution, mut after) = (Solution::default(), None);
    if options.cycle {
        let cycle;
        (cycle, after) = find_cycle::<T>(board, &mut run, options)?;
        solution.cycle = Some(cycle);
    }
    if options.needs_last_board() {
        if options.cycle && after.is_none() {
            run = Run::new(board, gears, resources);
        }
        let (load, rows) =
            after.map_or_else(|| run.after::<T>(options.spins, options.board), Ok)?;
        solution.part2 = Some(load);
        solution.board =
            rows.map(|rows| board.with_rocks(run.dense.spinner.kernels.transposed(&rows)));
    }
    let north_load =
        || run.dense.north_load.unwrap_or_else(|| run.dense.spinner.north_load(&board.rocks));
    solution.part1 = Part::One.is_among(options.part).then(north_load);
    Ok(solution)
}

/// The cycle, and what the options ask for if their last spin is on it.
#[inline(never)]
fn find_cycle<T: Segments>(
    board: &Board,
    run: &mut Run<'_>,
    options: &Options,
) -> Result<(Cycle, Option<After>), Error> {
    let mut sleeping = if let Some(sleeping) = run.settle::<T>(u64::MAX)? {
        sleeping
    } else if run.dense.movers == 0 {
        let offset = run.dense.spins - 1;
        let after = (options.spins >= offset).then(|| {
            let rows = &run.dense.rows;
            (run.dense.spinner.kernels.load(rows), options.board.then(|| rows.clone()))
        });
        return Ok((Cycle::whole(offset, 1), after));
    } else {
        let (dish, movers) = run.dense.dish(run.resources)?;
        Sleeping::<T>::whole(dish, movers, run.dense.period, run.dense.spins)
    };
    run.resources.begin("survey");
    let orbits = survey(&mut sleeping, run.resources)?;
    let after = sleeping.after(options.spins, options.board.then_some(&board.cubes_by_row));
    let spinner = Spinner::bytes_for(board.width(), board.height());
    let offset = offset(board, sleeping, run.gears, &run.resources.beside(spinner))?;
    let period = Period::of_all(orbits.iter().map(|orbit| orbit.period));
    Ok((Cycle { offset, period, orbits }, (options.spins >= offset).then_some(after)))
}

/// With this much memory beside its bitmaps, no board of this size and so many `cubes` is refused.
pub fn enough_bytes(width: usize, height: usize, cubes: usize, options: &Options) -> u64 {
    // A trace takes ranked tables on any board.
    let ranked = Dish::<Ranked>::bytes_for(width, height, cubes);
    let dish = if Listed::<u32>::fits(width, height) {
        ranked.max(Dish::<Listed<u32>>::bytes_for(width, height, cubes))
    } else {
        ranked
    };
    let segments = 2 * (width + height + 2 * cubes) as u64;
    let movers = Gears::tuned_for(width, height).even_movers / 2;
    let lookout = Lookout::<u32>::bytes_for(height + cubes);
    let run = dish + lookout.max(Settling::<Ranked>::bytes_for(segments, movers, segments));
    // The offset and the trace spin a second board, on which at worst every cell is a mover.
    let second = Spinner::bytes_for(width, height) + run.max(dish + 4 * (width * height) as u64);
    run + if options.cycle || options.trace { second } else { 0 }
}
