//! The two plain solvers. They walk the floor and share no stage with the fast ones, which makes
//! them the reference in tests.

pub mod memo;
pub mod steps;

use crate::{Error, Resources};

/// Stops a solver before a hash table of `entries` pairs of words passes the limit as it doubles.
fn check_room(entries: usize, resources: &Resources) -> Result<(), Error> {
    const ENTRY_BYTES: usize = 64;
    if resources.has_room(entries * ENTRY_BYTES) {
        return Ok(());
    }
    Err(resources.out_of_memory("the solver astar needs far less"))
}
