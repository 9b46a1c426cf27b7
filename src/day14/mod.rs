//! 2023 Day 14: round rocks `O` roll between cubes `#` on a dish that is tilted.
//!
//! The *load* is the sum, over the round rocks, of their row number counted from the bottom.
//! Part 1 is the load after a tilt north. A *spin* is four tilts, north, west, south and east, and
//! part 2 is the load after a billion spins. `docs/day14.md` explains the solvers.
//!
//! ```
//! use rollkey::day14::{Options, solve};
//!
//! let options = Options::default().with_cycle(true);
//! let solution = solve(".O#\n..O\nO..\n", &options)?;
//! assert_eq!((solution.part1, solution.part2), (Some(8), Some(6)));
//! assert_eq!(solution.cycle.unwrap().period.to_u64(), Some(1));
//! # Ok::<(), rollkey::Error>(())
//! ```

mod board;
mod brent;
mod dense;
mod direction;
mod generate;
mod meter;
pub(crate) mod mistakes;
mod options;
mod orbits;
mod outcome;
mod plain;
mod solve;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use direction::Tilt;
pub use generate::{Recipe, generate};
pub use options::Options;
pub use outcome::{Cycle, MAX_TRACE, Orbit, Period, Solution, Stats};
pub use solve::solve;

use crate::error::Result;
use crate::macros::solver_names;
use meter::Meter;
use solve::Input;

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

solver_names!(Orbits = "orbits", Brent = "brent", Cache = "cache", Floyd = "floyd");

impl Solver {
    /// Fills in all that `options` ask for, but for single tilts and the counts of work.
    fn solve(self, input: Input<'_>, options: &Options, meter: &Meter) -> Result<Solution> {
        match self {
            Self::Orbits => input.on_bitmaps(options, meter, orbits::solve_by_orbits),
            Self::Brent => input.on_bitmaps(options, meter, brent::solve_by_brent),
            Self::Cache | Self::Floyd => plain::solve_plainly(input, options, meter),
        }
    }
}
