//! The library through its public API.

mod day14;
mod day18;
mod input;
mod pages;
mod parsers;
mod stress;
#[path = "../../src/testing.rs"]
mod testing;
