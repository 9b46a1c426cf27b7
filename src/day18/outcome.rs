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
    /// What was left out round the grid, and whether its size looks cut or doubled.
    pub notes: Vec<String>,
    /// The work that it took, if [`stats`](super::Options::stats) asked for it.
    pub stats: Option<Stats>,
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
        /// Moves of that length, if [`route`](super::Options::route) asked for them. They are the
        /// same on every run, unless the solve comes near its limit on memory.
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

    /// The moves, if [`route`](super::Options::route) asked for them. Those of a stopped search
    /// are the best so far.
    #[must_use]
    pub fn route(&self) -> Option<&[Move]> {
        match self {
            Self::Solved { route, .. } | Self::Stopped { route, .. } => route.as_deref(),
            Self::NoRoute(_) | Self::NotApplicable(_) => None,
        }
    }
}

/// The work that a solve did. It is the same on every run and for any number of threads, unless a
/// limit is met.
///
/// ```
/// use rollkey::day18::{Options, Solver, solve};
///
/// let expanded = |solver| {
///     let options = Options::default().with_solver(solver).with_stats(true);
///     solve("c.b.@.a.d", &options).unwrap().stats.unwrap().states_expanded
/// };
/// assert!(expanded(Solver::Astar) < expanded(Solver::Dijkstra));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The sum over the parts.
    pub states_expanded: u64,
    /// `None` unless the part was asked for and applies to the map.
    pub part1: Option<PartStats>,
    /// The same for part 2.
    pub part2: Option<PartStats>,
}

/// The work on one part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartStats {
    /// The nodes of the graph on which distances are measured. For `steps` and `memo`, which walk
    /// the map itself, these are its open cells.
    pub graph_nodes: u64,
    /// The keys whose order is searched. `astar` leaves out those that every route picks up in
    /// passing.
    pub keys_searched: u64,
    /// The heuristic at the start: no route is shorter. Only `astar` has one, and it is 0
    /// otherwise.
    pub first_bound: u64,
    /// The states whose moves were listed. A state of `steps` has a robot on any cell, and those of
    /// the other solvers have the robots on keys.
    pub states_expanded: u64,
    /// The states that were stored.
    pub states_reached: u64,
    /// The visits to branches of the search over orders, which only `astar` makes, on hard maps.
    pub branches_visited: u64,
    /// The heuristic at each state of the route, from the start to the end. It is empty unless the
    /// part is solved and has a [`route`](Outcome::route).
    pub along_route: Vec<Waypoint>,
}

/// A state that the search's route passes. The keys that are picked up in passing have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The key just collected, or `None` at the start.
    pub key: Option<char>,
    /// The steps so far. The answer less these is the true cost from here.
    pub steps: u64,
    /// The heuristic here, which is never above that true cost.
    pub bound: u64,
}
