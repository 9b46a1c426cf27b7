//! The solver `brent`: dense spins until Brent's algorithm sees the whole board again.

use super::board::Board;
use super::dense::Bitmap;
use super::options::Options;
use super::outcome::{Cycle, Solution};
use crate::cycle;
use crate::error::Error;
use crate::limits::Progress;
use crate::puzzle::Part;

pub fn solve_densely(board: &Board, options: &Options) -> Result<Solution, Error> {
    let hasher = ahash::RandomState::new();
    solve_with_hash(board, options, |rocks| hasher.hash_one(rocks.words()))
}

pub fn solve_with_hash(
    board: &Board,
    options: &Options,
    hash: impl Fn(&Bitmap) -> u64,
) -> Result<Solution, Error> {
    let resources = &options.resources;
    resources.begin("dense spins");
    let mut spinner = board.spinner(resources);
    let part1 = Part::One.is_among(options.part).then(|| spinner.north_load(&board.rocks));
    let mut solution = Solution { part1, ..Solution::default() };

    let mut spins = 0;
    let mut spin = |rocks: &mut Bitmap| {
        spinner.spin(rocks);
        spins += 1;
        resources.report(Progress::Spins(spins))
    };
    if options.cycle {
        let period = cycle::brent(board.rocks.clone(), u64::MAX, &mut spin, &hash)?.period;
        if let Some(period) = period {
            let offset = cycle::offset(board.rocks.clone(), period, &mut spin)?;
            solution.cycle = Some(Cycle::whole(offset, period));
        }
    }
    if options.needs_last_board() {
        let walk = cycle::brent(board.rocks.clone(), options.spins, &mut spin, &hash)?;
        let last = walk.finish(options.spins, &mut spin)?;
        solution.part2 = Some(spinner.load(&last));
        solution.board = options.board.then(|| board.with_rocks(last));
    }
    Ok(solution)
}
