//! Rules that withhold moves.

mod detours;
mod goes_first;

pub use detours::Detours;
pub use goes_first::goes_first;
