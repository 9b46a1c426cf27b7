//! 2019 Day 18: robots `@` collect the keys `a`–`z` of a vault, which open its doors `A`–`Z`.
//!
//! The answer is the least number of steps that collects every key. Part 1 is the map with its
//! one robot. Part 2 is that map after a [split](Map::split), or a map that has several robots
//! already. `docs/day18.md` explains the solvers, and says where to read their code.
//!
//! ```
//! use rollkey::day18::{Options, Outcome, solve};
//!
//! let options = Options::default().with_route(true);
//! let solution = solve("bA@..a\n", &options)?;
//! let Some(Outcome::Solved { steps, route: Some(moves), .. }) = solution.part1 else { panic!() };
//! assert_eq!(steps, 8);
//! assert_eq!((moves[0].key, moves[0].path.as_str()), ('a', "EEE"));
//! # Ok::<(), rollkey::Error>(())
//! ```

mod generate;
mod graph;
pub(crate) mod map;
pub(crate) mod mistakes;
mod options;
mod orders;
mod outcome;
mod plain;
mod problem;
mod search;
mod solve;
#[cfg(test)]
mod tests;
mod tuning;

pub use generate::{Recipe, generate};
pub use map::{Blocked, MAX_ROBOTS, Map, Move, Unfit};
pub use options::{Options, Solver};
pub use outcome::{Outcome, PartStats, Solution, Stats, Waypoint};
pub use solve::solve;
