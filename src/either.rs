//! A solve of either day, for code that learns the day at run time.
//!
//! ```
//! use rollkey::Day;
//! use rollkey::either::{Options, solve};
//!
//! let text = "bA@..a";
//! let solution = solve(text, &Options::new(Day::of(text))).unwrap();
//! assert_eq!(solution.answers(), [Some(8), None]);
//! ```

use crate::error::Error;
use crate::grid::Grid;
use crate::limits::{Resources, Vectors};
use crate::puzzle::{Day, Part};
use crate::{day14, day18};

/// The options of one of the days.
#[derive(Clone, Debug)]
pub enum Options {
    /// For a board.
    Day14(day14::Options),
    /// For a map.
    Day18(day18::Options),
}

/// The solution of one of the days.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// Of a board.
    Day14(day14::Solution),
    /// Of a map.
    Day18(day18::Solution),
}

/// What reading an input shows, without solving it.
///
/// ```
/// use rollkey::{Day, either::Outline};
///
/// let outline = Outline::of(&"O.#..".repeat(20), Day::Fourteen)?;
/// assert_eq!((outline.width, outline.height), (100, 1));
/// assert!(outline.notes[0].contains("cut off"));
/// # Ok::<(), rollkey::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The same as [`Solution::notes`].
    pub notes: Vec<String>,
}

impl Outline {
    /// Reads `text` as an input of `day`. A map's robots and keys are not checked.
    ///
    /// # Errors
    /// [`Error::Input`] if the text has no whole grid of that day.
    pub fn of(text: &str, day: Day) -> Result<Self, Error> {
        let Grid { width, height, notes, .. } = Grid::parse(text, day, Vectors::Best.level())?;
        Ok(Self { width, height, notes })
    }
}

/// The grid in `text` as a clean input of `day`: the bare rows, each with a line feed.
///
/// # Errors
/// [`Error::Input`] if the text is not an input of that day.
pub fn clean(text: &str, day: Day) -> Result<String, Error> {
    Ok(match day {
        Day::Fourteen => text.parse::<day14::Board>()?.to_string(),
        Day::Eighteen => text.parse::<day18::Map>()?.to_string(),
    })
}

/// Solves `text` as an input of the day that `options` are for.
///
/// # Errors
///
/// Those of [`day14::solve`] and [`day18::solve`].
pub fn solve(text: &str, options: &Options) -> Result<Solution, Error> {
    match options {
        Options::Day14(options) => day14::solve(text, options).map(Solution::Day14),
        Options::Day18(options) => day18::solve(text, options).map(Solution::Day18),
    }
}

impl Options {
    /// The day's default options.
    #[must_use]
    pub fn new(day: Day) -> Self {
        match day {
            Day::Fourteen => Self::Day14(day14::Options::default()),
            Day::Eighteen => Self::Day18(day18::Options::default()),
        }
    }

    /// The default options with each solver of each day.
    pub fn for_each_solver() -> impl Iterator<Item = Self> {
        let board = |&solver| Self::Day14(day14::Options::default().with_solver(solver));
        let map = |&solver| Self::Day18(day18::Options::default().with_solver(solver));
        day14::Solver::ALL.iter().map(board).chain(day18::Solver::ALL.iter().map(map))
    }

    /// The day that they are for.
    #[must_use]
    pub const fn day(&self) -> Day {
        match self {
            Self::Day14(_) => Day::Fourteen,
            Self::Day18(_) => Day::Eighteen,
        }
    }

    /// The name of their solver.
    #[must_use]
    pub const fn solver_name(&self) -> &'static str {
        match self {
            Self::Day14(options) => options.solver.name(),
            Self::Day18(options) => options.solver.name(),
        }
    }

    /// Asks for this part alone.
    #[must_use]
    pub fn with_part(self, part: Part) -> Self {
        match self {
            Self::Day14(options) => Self::Day14(options.with_part(part)),
            Self::Day18(options) => Self::Day18(options.with_part(part)),
        }
    }

    /// Sets what the solve may use.
    #[must_use]
    pub fn with_resources(self, resources: Resources) -> Self {
        match self {
            Self::Day14(options) => Self::Day14(options.with_resources(resources)),
            Self::Day18(options) => Self::Day18(options.with_resources(resources)),
        }
    }
}

impl Solution {
    /// The answers of both parts. A part has none if it was not asked for, has no route, does not
    /// apply or was stopped.
    #[must_use]
    pub fn answers(&self) -> [Option<u64>; 2] {
        match self {
            Self::Day14(board) => [board.part1, board.part2],
            Self::Day18(map) => [&map.part1, &map.part2].map(|outcome| outcome.as_ref()?.steps()),
        }
    }

    /// What was left out round the grid, and whether its size looks cut or doubled.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        match self {
            Self::Day14(solution) => &solution.notes,
            Self::Day18(solution) => &solution.notes,
        }
    }
}
