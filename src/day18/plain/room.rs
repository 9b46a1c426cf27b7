//! The limit on memory, for the plain solvers' tables.

use crate::day18::map::KEEPS_EVERY_STATE;
use crate::error::Error;
use crate::limits::Resources;

/// Stops a solver before a hash table of `entries` pairs of words passes the limit as it doubles.
pub fn check_room(entries: usize, resources: &Resources) -> Result<(), Error> {
    const ENTRY_BYTES: u64 = 64;
    if resources.has_room(entries as u64 * ENTRY_BYTES) {
        return Ok(());
    }
    Err(resources.out_of_memory(KEEPS_EVERY_STATE))
}
