//! The plain solvers `cache` and `floyd`: a byte per cell, and one rock rolled at a time.

use super::{Board, Cycle, Options, Solution, Solver, Tilt};
use crate::cycle::{self, Walk};
use crate::grid::Grid;
use crate::{Error, Part, Progress, Resources};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cells {
    width: usize,
    cells: Vec<u8>,
}

impl Cells {
    pub fn new(grid: &Grid<'_>) -> Self {
        let cells = grid.rows().flatten().map(u8::to_ascii_uppercase).collect();
        Self { width: grid.width, cells }
    }

    pub fn tilt(&mut self, tilt: Tilt) {
        let (width, height) = (self.width, self.cells.len() / self.width);
        let (tracks, length) = if tilt.is_vertical() { (width, height) } else { (height, width) };
        // `depth` counts from the edge that the rocks roll to.
        let index = |track: usize, depth: usize| {
            let along = if tilt.is_to_first() { depth } else { length - 1 - depth };
            if tilt.is_vertical() { along * width + track } else { track * width + along }
        };
        for track in 0..tracks {
            let mut free = 0;
            for depth in 0..length {
                match self.cells[index(track, depth)] {
                    b'#' => free = depth + 1,
                    b'O' => {
                        self.cells.swap(index(track, depth), index(track, free));
                        free += 1;
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn spin(&mut self) {
        for tilt in Tilt::SPIN {
            self.tilt(tilt);
        }
    }

    pub fn load(&self) -> u64 {
        let rocks = |row: &[u8]| row.iter().map(|&cell| u64::from(cell == b'O')).sum::<u64>();
        self.cells.chunks(self.width).rev().zip(1..).map(|(row, weight)| rocks(row) * weight).sum()
    }

    pub fn to_board(&self, resources: &Resources) -> Result<Board, Error> {
        let rows: Vec<_> = self.cells.chunks(self.width).map(String::from_utf8_lossy).collect();
        Board::parse(&rows.join("\n"), resources)
    }
}

pub fn solve(grid: &Grid<'_>, options: &Options) -> Result<Solution, Error> {
    let resources = &options.resources;
    resources.reserve(3 * grid.width * grid.height)?;
    resources.begin("roll");
    let start = Cells::new(grid);
    let mut solution = Solution::default();
    if Part::One.is_among(options.part) {
        let mut tilted = start.clone();
        tilted.tilt(Tilt::North);
        solution.part1 = Some(tilted.load());
    }
    if options.needs_last_board() {
        let last = walk(&start, options.spins, options)?.finish(options.spins, Cells::spin);
        solution.part2 = Some(last.load());
        solution.board = options.board.then(|| last.to_board(resources)).transpose()?;
    }
    if options.cycle {
        let period = walk(&start, u64::MAX, options)?.period;
        solution.cycle =
            period.map(|period| Cycle::whole(cycle::offset(start, period, Cells::spin), period));
    }
    Ok(solution)
}

fn walk(start: &Cells, limit: u64, options: &Options) -> Result<Walk<Cells>, Error> {
    /// A table's slot for a board, three times over for the moment when the table grows.
    const SLOT_BYTES: usize = 3 * size_of::<(Cells, u64)>();

    let resources = &options.resources;
    let mut spins = 0;
    let spin = |cells: &mut Cells| {
        cells.spin();
        spins += 1;
        resources.report(Progress::Spins(spins));
    };
    if options.solver == Solver::Floyd {
        return Ok(cycle::floyd(start.clone(), limit, spin));
    }
    let capacity = resources.max_memory / (start.cells.len() + SLOT_BYTES) as u64;
    cycle::first_repeat(start.clone(), limit, capacity, spin).ok_or_else(|| {
        resources.out_of_memory("`cache` stores every board; `orbits` and `brent` store a few")
    })
}
