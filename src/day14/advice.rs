//! What to say at the limit on memory: only what is true of this board and these options.

use super::dense::Spinner;
use super::options::{Options, Solver};
use super::orbits::enough_bytes;
use super::plain::floyd_bytes;
use crate::error::Error;

/// Gives an [`Error::Memory`] its advice. The table that happened to be refused is only the first.
#[cold]
pub fn advise(
    error: Error,
    [width, height]: [usize; 2],
    cubes: impl FnOnce() -> usize,
    options: &Options,
) -> Error {
    let (Error::Memory { .. }, resources) = (&error, &options.resources) else { return error };
    let bitmaps = Spinner::bytes_for(width, height);
    let gives_board = options.board || options.tilts.is_some();
    let floyd = floyd_bytes(width, height).max(if gives_board { bitmaps } else { 0 });
    let enough = |bytes: u64| format!("{} MiB are enough", bytes.div_ceil(1 << 20));
    let own = match options.solver {
        Solver::Floyd => return resources.out_of_memory(enough(floyd)),
        Solver::Cache => {
            let advice = format!("`cache` stores every board; for `floyd` {}", enough(floyd));
            return resources.out_of_memory(advice);
        }
        Solver::Brent if !options.trace => bitmaps,
        _ => bitmaps + enough_bytes(width, height, cubes(), options),
    };
    // The cells of the orbits are the one table whose size has no useful bound.
    let lists_orbits = options.cycle && options.solver == Solver::Orbits;
    if lists_orbits && resources.has_room(own) {
        return error;
    }
    let mut advice = enough(own.max(resources.max_memory.saturating_add(1)));
    if lists_orbits {
        advice += ", unless its orbits are unusually long";
    }
    if resources.has_room(floyd) && floyd < bitmaps {
        advice += "; on so thin a board, the solver `floyd` fits the limit as it is";
    }
    resources.out_of_memory(advice)
}
