//! The plain solvers `cache` and `floyd`: a byte for each cell, and one rock rolled at a time.
//!
//! A board's `cells` are `O`, `#` and `.`, in reading order.

use super::Solver;
use super::board::Board;
use super::direction::Tilt;
use super::meter::Meter;
use super::options::Options;
use super::outcome::{Cycle, Solution};
use super::solve::Input;
use crate::cycle::{self, Reached, Step};
use crate::error::Result;
use crate::puzzle::{Cell, Part};

fn roll(cells: &mut [u8], width: usize, tilt: Tilt, meter: &Meter) -> Result<()> {
    let height = cells.len() / width;
    let (tracks, length) = if tilt.is_vertical() { (width, height) } else { (height, width) };
    // `depth` counts from the edge that the rocks roll to.
    let index = |track: usize, depth: usize| {
        let along = if tilt.is_to_first() { depth } else { length - 1 - depth };
        if tilt.is_vertical() { along * width + track } else { track * width + along }
    };
    for track in 0..tracks {
        let mut free = 0;
        for depth in 0..length {
            match cells[index(track, depth)] {
                b'#' => free = depth + 1,
                b'O' => {
                    cells.swap(index(track, depth), index(track, free));
                    free += 1;
                }
                _ => {}
            }
        }
        meter.work(length)?;
    }
    Ok(())
}

fn spin(width: usize, meter: &Meter) -> impl Step<u8> {
    move |cells: &mut Vec<u8>| {
        Tilt::SPIN.into_iter().try_for_each(|tilt| roll(cells, width, tilt, meter))?;
        meter.dense_spin()
    }
}

fn load(cells: &[u8], width: usize) -> u64 {
    let rocks = |row: &[u8]| row.iter().map(|&cell| u64::from(cell == b'O')).sum::<u64>();
    cells.chunks(width).rev().zip(1..).map(|(row, weight)| rocks(row) * weight).sum()
}

fn to_board(cells: &[u8], width: usize, meter: &Meter) -> Result<Board> {
    Board::build([width, cells.len() / width], meter, |rocks, cubes| {
        for (row, cells) in cells.chunks(width).enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                rocks.set(row, column, cell == b'O');
                cubes.set(row, column, cell == b'#');
            }
            meter.work(width)?;
        }
        Ok(())
    })
}

pub fn solve_plainly(input: Input<'_>, options: &Options, meter: &Meter) -> Result<Solution> {
    meter.resources.begin("roll");
    let [width, height] = input.size();
    let mut start = meter.kept().with_capacity(width * height)?;
    for row in 0..height {
        start.extend((0..width).map(|column| input.cell(Cell { row, column })));
        meter.work(width)?;
    }
    let walk = |limit, meter: &Meter| -> Result<Reached<u8>> {
        let mut lease = meter.lease();
        let (cells, spin) = (lease.copied(&start)?, spin(width, meter));
        if options.solver == Solver::Floyd {
            return cycle::floyd(cells, limit, lease, spin);
        }
        cycle::first_repeat(cells, limit, lease, spin)
            .map_err(|error| error.advising("`cache` stores every board, and `floyd` only three"))
    };
    // The offset and the period, if a walk of `limit` spins shows them.
    let find_cycle = |limit, meter: &Meter| -> Result<_> {
        let Some(period) = walk(limit, meter)?.period else { return Ok(None) };
        Ok(Some((cycle::offset(&start, period, meter.lease(), spin(width, meter))?, period)))
    };

    let mut solution = Solution::default();
    if Part::One.is_among(options.part) {
        let mut tilted = meter.lease().copied(&start)?;
        roll(&mut tilted, width, Tilt::North, meter)?;
        solution.part1 = Some(load(&tilted, width));
    }
    if options.cycle {
        let cycle = find_cycle(u64::MAX, meter)?;
        solution.cycle = cycle.map(|(offset, period)| Cycle::whole(offset, period));
    }
    if let Some(limit) = options.traced_spins() {
        let uncounted = &Meter::new(meter.resources.clone());
        let first_repeat = find_cycle(limit, uncounted)?.map(|(offset, period)| offset + period);
        let mut lease = meter.lease();
        let (mut before, mut cells) = (lease.copied(&start)?, lease.copied(&start)?);
        for _ in 0..limit.min(first_repeat.unwrap_or(limit)) {
            before.copy_from_slice(&cells);
            spin(width, uncounted)(&mut cells)?;
            let movers = before.iter().zip(&cells).filter(|(old, new)| old != new);
            solution.push_spin(load(&cells, width), movers.count(), meter)?;
        }
    }
    if options.needs_last_board() {
        let last = walk(options.spins, meter)?.finish(options.spins, spin(width, meter))?;
        meter.kept().charge::<u8>(last.len())?;
        solution.part2 = Some(load(&last, width));
        solution.board = options.board.then(|| to_board(&last, width, meter)).transpose()?;
    }
    Ok(solution)
}
