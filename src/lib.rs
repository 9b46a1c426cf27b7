//! Fast, exact solvers for two Advent of Code puzzles: [`day14`] of 2023, where rocks roll on a
//! tilted dish, and [`day18`] of 2019, where robots collect the keys in a vault.
//!
//! Each day has a `solve` that takes the text of an input, and a `generate` that makes one. The
//! library does no input or output, and keeps nothing from one call to the next.
//!
//! # A map of the source
//!
//! Data flows one way: text → grid → board or vault → solver → solution.
//!
//! | path | job |
//! | --- | --- |
//! | `grid/` | text to a checked rectangle, or an error that knows its line and column |
//! | `cycle.rs` | Brent, Floyd and first repeat, over any state |
//! | `day14/` | bitsets and their kernels; `orbits/` teaches the default solver |
//! | `day18/` | the vault as a graph; `search/` teaches the default solver |
//! | `bin/rollkey/` | the program, behind the default feature `cli` |

pub mod day14;
pub mod day18;

mod bits;
mod cycle;
mod error;
mod grid;
mod limits;
mod puzzle;
mod random;
mod setters;
#[cfg(test)]
mod testing;

pub use error::{Bounds, Error, InputKind, Place};
pub use limits::{Progress, Resources, Vectors};
pub use puzzle::{Cell, Day, MAX_CELLS, Part};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
