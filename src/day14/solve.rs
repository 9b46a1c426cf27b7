//! From a text or a board to the solver that was asked for, and back to what the options want.

use super::board::Board;
use super::dense::{Bitmap, STRIP};
use super::direction::Tilt;
use super::meter::Meter;
use super::options::Options;
use super::orbits::{Tuning, trace};
use super::outcome::{Solution, Stats};
use crate::error::Result;
use crate::grid::Grid;
use crate::puzzle::{Cell, Day, Part};

/// Solves the board in `text`.
///
/// # Errors
/// [`Error::Input`](crate::Error::Input) if the text is not a board, and others at the limits of the
/// [`Resources`](crate::Resources).
pub fn solve(text: &str, options: &Options) -> Result<Solution> {
    options.resources.begin("parse");
    let grid = Grid::parse(text, Day::Fourteen, options.resources.level())?;
    let solution = run(Input::Text(&grid), options)?;
    Ok(Solution { notes: grid.notes, ..solution })
}

impl Board {
    /// Solves this board, as [`solve`] does its text.
    ///
    /// # Errors
    /// At the limits of the [`Resources`](crate::Resources).
    pub fn solve(&self, options: &Options) -> Result<Solution> {
        run(Input::Board(self), options)
    }
}

/// A board as a solver gets it. Text is made into bitmaps only for a solver that wants them.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Text(&'a Grid<'a>),
    Board(&'a Board),
}

impl Input<'_> {
    /// The width and the height.
    pub const fn size(self) -> [usize; 2] {
        match self {
            Self::Text(grid) => [grid.width, grid.height],
            Self::Board(board) => [board.width(), board.height()],
        }
    }

    /// `O`, `#` or `.`.
    pub fn cell(self, at: Cell) -> u8 {
        match self {
            Self::Text(grid) => grid.cell(at.row, at.column).to_ascii_uppercase(),
            Self::Board(board) => board.get(at).map_or(b'#', |cell| cell as u8),
        }
    }

    /// Runs a `solver` of bitmaps, and adds the trace if it is wanted.
    pub fn on_bitmaps(
        self,
        options: &Options,
        meter: &Meter,
        solver: fn(&Board, &Options, Tuning, &Meter) -> Result<Solution>,
    ) -> Result<Solution> {
        let [width, height] = self.size();
        let tuning = Tuning::for_size([width, height]);
        let solve = || -> Result<_> {
            let board = match self {
                Self::Board(board) => board,
                Self::Text(grid) => {
                    // Refuse before reading gigabytes: a board has three bitmaps, and a spinner six.
                    meter.lease().charge::<[u64; 3 + 6]>(Bitmap::size(width, height))?;
                    &Board::read(grid, meter)?
                }
            };
            let mut solution = solver(board, options, tuning, meter)?;
            if let Some(limit) = options.traced_spins() {
                let uncounted = &Meter::new(meter.resources.clone());
                trace(board, limit, tuning, uncounted, &mut solution)?;
            }
            Ok(solution)
        };
        // The bitmaps of a thin board are mostly padding. `floyd` has none, unless it hands one out.
        let is_padding = width.min(height) < STRIP / 4 && !options.board;
        solve().map_err(|error| {
            if is_padding {
                error.advising("on so thin a board, `floyd` needs less")
            } else {
                error
            }
        })
    }
}

/// Runs the solver with a ledger and a meter of its own, and hands out only what was asked for.
fn run(input: Input<'_>, options: &Options) -> Result<Solution> {
    let meter = Meter::new(options.resources.for_one_solve());
    let solution = with_odd_tilts(input, options, &meter)?;
    let stats = || Stats {
        dense_spins: meter.dense_spins.get(),
        mover_steps: meter.mover_steps.get(),
        ..solution.stats.unwrap_or_default()
    };
    Ok(Solution {
        part2: solution.part2.filter(|_| Part::Two.is_among(options.part)),
        trace: options.trace.then(|| solution.trace.unwrap_or_default()),
        board: solution.board.filter(|_| options.board),
        stats: options.stats.then(stats),
        ..solution
    })
}

/// The tilts that make no whole spin are made on the board that the solver gives.
fn with_odd_tilts(input: Input<'_>, options: &Options, meter: &Meter) -> Result<Solution> {
    let Some(tilts) = options.tilts else { return options.solver.solve(input, options, meter) };
    let in_spins = options.clone().with_spins(tilts / 4).with_board(options.needs_last_board());
    let mut solution = options.solver.solve(input, &in_spins, meter)?;
    if let Some(board) = &mut solution.board {
        for &tilt in &Tilt::SPIN[..(tilts % 4) as usize] {
            board.tilt_within(tilt, meter)?;
        }
        solution.part2 = Some(board.load());
    }
    Ok(solution)
}
