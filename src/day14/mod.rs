//! 2023 Day 14: round rocks `O` roll between cubes `#` on a dish that is tilted.
//!
//! The *load* is the sum, over the round rocks, of their row number counted from the bottom.
//! Part 1 is the load after a tilt north. A *spin* is four tilts, north, west, south and east, and
//! part 2 is the load after a billion spins.
//!
//! ```
//! use rollkey::day14::{Options, solve};
//!
//! let mut options = Options::default();
//! options.cycle = true;
//! let solution = solve(".O#\n..O\nO..\n", &options)?;
//! assert_eq!((solution.part1, solution.part2), (Some(8), Some(6)));
//! assert_eq!(solution.cycle.unwrap().period.to_u64(), Some(1));
//! # Ok::<(), rollkey::Error>(())
//! ```

mod bitmap;
mod board;
mod brent;
mod dense;
mod generate;
mod orbits;
mod period;
mod rolling;
#[cfg(test)]
mod tests;
mod tilt;
mod transpose;

pub use board::{Board, Tilt};
pub use generate::{Recipe, generate};
pub use period::{Cycle, Orbit, Period};

use crate::grid::Grid;
use crate::{Day, Error, Part, Resources};
use orbits::Gears;

/// The most loads that [`Solution::trace`] holds.
pub const MAX_TRACE: usize = 100_000;

/// A way to solve the puzzle. All are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// Follows only the cells that change, and copes with periods too long to walk.
    #[default]
    Orbits,
    /// Spins whole bitsets, and finds the cycle with Brent's algorithm.
    Brent,
    /// Rolls one rock at a time, and stores each board until one repeats.
    Cache,
    /// Rolls one rock at a time, and finds the cycle with a tortoise and a hare.
    Floyd,
}

impl Solver {
    /// Every solver, the default first.
    pub const ALL: &[Self] = &[Self::Orbits, Self::Brent, Self::Cache, Self::Floyd];

    /// The name that the command line uses.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Orbits => "orbits",
            Self::Brent => "brent",
            Self::Cache => "cache",
            Self::Floyd => "floyd",
        }
    }
}

/// What to work out. The default is the puzzle as it was set, and nothing more.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How to solve.
    pub solver: Solver,
    /// The one part to solve, or `None` for both.
    pub part: Option<Part>,
    /// How many spins part 2 makes.
    pub spins: u64,
    /// Whether to fill in [`Solution::cycle`].
    pub cycle: bool,
    /// Whether to fill in [`Solution::trace`].
    pub trace: bool,
    /// Whether to fill in [`Solution::board`].
    pub board: bool,
    /// What the solver may use.
    pub resources: Resources,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            part: None,
            spins: 1_000_000_000,
            cycle: false,
            trace: false,
            board: false,
            resources: Resources::default(),
        }
    }
}

impl Options {
    fn needs_last_board(&self) -> bool {
        self.board || Part::Two.is_among(self.part)
    }
}

/// What was worked out. Each field is `None` unless it was asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The load after one tilt north.
    pub part1: Option<u64>,
    /// The load after [`Options::spins`].
    pub part2: Option<u64>,
    /// The exact cycle, however many spins were asked for.
    pub cycle: Option<Cycle>,
    /// The load after each spin from the first. It ends with the first board that has been seen
    /// before, at [`Options::spins`] or at [`MAX_TRACE`].
    pub trace: Option<Vec<u64>>,
    /// The board after [`Options::spins`].
    pub board: Option<Board>,
}

/// Solves the board in `text`.
///
/// # Errors
/// [`Error::Input`] if the text is not a board, and [`Error::Memory`] at the limit on memory.
pub fn solve(text: &str, options: &Options) -> Result<Solution, Error> {
    let resources = &options.resources;
    resources.begin("parse");
    let grid = Grid::parse(text, Day::Fourteen, resources.level())?;
    let board = || Board::new(&grid, resources);
    let mut solution = match options.solver {
        Solver::Orbits => {
            let board = board()?;
            orbits::solve(&board, options, Gears::tuned_for(&board))?
        }
        Solver::Brent => brent::solve(&board()?, options),
        Solver::Cache | Solver::Floyd => rolling::solve(&grid, options)?,
    };
    solution.part2 = solution.part2.filter(|_| Part::Two.is_among(options.part));
    if options.trace {
        solution.trace = Some(orbits::trace(&board()?, options.spins, resources)?);
    }
    Ok(solution)
}
