//! The library through its public API.

mod day14;
mod day18;
mod input;
mod layers;
mod pages;
mod parsers;
mod released;
mod stress;
#[path = "../../src/testing.rs"]
mod testing;
