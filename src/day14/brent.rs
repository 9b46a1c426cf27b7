//! The solver `brent`: dense spins of a bitset for each column, until Brent's algorithm sees the
//! whole board again.

use super::board::Board;
use super::meter::Meter;
use super::options::Options;
use super::orbits::Tuning;
use super::outcome::{Cycle, Solution};
use crate::cycle;
use crate::error::Result;
use crate::puzzle::Part;

pub fn solve_by_brent(
    board: &Board,
    options: &Options,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Solution> {
    meter.resources.begin("dense spins");
    let mut spinner = board.spinner(meter)?;
    let mut lease = meter.lease();
    let mut columns = spinner.kernels.transposed(&board.rocks, &mut lease)?;

    let mut solution = Solution::default();
    let hasher = ahash::RandomState::new();
    let hash = |words: &[u64]| hasher.hash_one(words).wrapping_mul(tuning.multiplier);
    let mut spin = |words: &mut Vec<u64>| spinner.spin_columns(words);
    if options.cycle {
        let start = lease.copied(&columns.words)?;
        if let Some(period) = cycle::brent(start, u64::MAX, meter.lease(), &mut spin, hash)?.period
        {
            let offset = cycle::offset(&columns.words, period, meter.lease(), &mut spin)?;
            solution.cycle = Some(Cycle::whole(offset, period));
        }
    }
    if options.needs_last_board() {
        let walk = cycle::brent(columns.words, options.spins, meter.lease(), &mut spin, hash)?;
        columns.words = walk.finish(options.spins, &mut spin)?;
        let rows = spinner.kernels.transposed(&columns, &mut lease)?;
        solution.part2 = Some(spinner.kernels.counting(|| rows.load()));
        solution.board = options.board.then(|| board.with_rocks(rows, meter)).transpose()?;
    }
    if Part::One.is_among(options.part) {
        solution.part1 = Some(spinner.part1(&board.rocks)?);
    }
    Ok(solution)
}
