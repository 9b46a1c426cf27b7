//! Fast, exact solvers for two Advent of Code puzzles: [`day14`] of 2023, where rocks roll on a
//! tilted dish, and [`day18`] of 2019, where robots collect the keys in a vault.
//!
//! Each day has a `solve` that takes the text of an input, and a `generate` that makes one.
//! [`stress`] tests a solver of your own. The library does no input or output, and keeps nothing
//! from one call to the next.
//!
//! # A map of the source
//!
//! Data flows one way: text → grid → board or map → solver → solution. Each layer uses only those
//! above it in this table, and the days know nothing of each other.
//!
//! | path | job |
//! | --- | --- |
//! | `puzzle.rs`, `error.rs` | the words that both days share, and what can go wrong |
//! | `limits/` | memory, time, threads and vectors |
//! | `cycle.rs` | Brent, Floyd and first repeat, over any state |
//! | `grid/` | text to a checked rectangle, or an error that knows its line and column |
//! | `mistake.rs` | the catalogue of known mistakes |
//! | `day14/` | `dense/` bitsets → `board.rs` → the solvers `plain.rs`, `brent.rs` and `orbits/` |
//! | `day18/` | `map/` → the solvers in `plain.rs`, or `graph/` → `problem/` → `search/` and `orders/` |
//! | `either.rs` | a solve of either day |
//! | `stress/` | the stress test of someone else's solver, over a closure |
//! | `bin/rollkey/` | the program, behind the default feature `cli` |
//!
//! `docs/day14.md` and `docs/day18.md` explain each day's method, and say where to read it.

pub mod day14;
pub mod day18;
pub mod either;
pub mod stress;

mod bits;
mod cycle;
mod error;
mod grid;
mod limits;
mod macros;
mod mistake;
mod puzzle;
mod random;
#[cfg(test)]
mod testing;

pub use error::{Bounds, Error, InputKind, Place};
pub use limits::{Progress, Resources, Vectors};
pub use mistake::Mistake;
pub use puzzle::{Cell, Day, MAX_CELLS, Part};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
