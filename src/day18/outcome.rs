//! What a solve hands out.

use super::map::{Blocked, Move, Unfit};
use crate::error::Error;

/// What was worked out. A part is `None` unless it was asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// With one robot.
    pub part1: Option<Outcome>,
    /// With several robots.
    pub part2: Option<Outcome>,
    /// Which lines round the grid were left out, for a person to read.
    pub notes: Vec<String>,
}

/// How one part came out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every key can be collected.
    #[non_exhaustive]
    Solved {
        /// The least number of steps that does it.
        steps: u64,
        /// Moves of that length, the same on every run, if [`route`](super::Options::route) asked for them.
        route: Option<Vec<Move>>,
    },
    /// Some key cannot be collected.
    NoRoute(Blocked),
    /// The rules do not set this part for this map.
    NotApplicable(Unfit),
    /// A limit stopped the search, and [`best_effort`](super::Options::best_effort) was set.
    #[non_exhaustive]
    Stopped {
        /// Which limit. Its [`bounds`](Error::bounds) say what was found out.
        error: Error,
        /// The best route so far, if [`route`](super::Options::route) asked for it.
        route: Option<Vec<Move>>,
    },
}

impl Outcome {
    /// The answer, if there is one.
    #[must_use]
    pub const fn steps(&self) -> Option<u64> {
        if let Self::Solved { steps, .. } = self { Some(*steps) } else { None }
    }
}
