//! Rules that withhold moves.

mod bans;
mod detours;
mod goes_first;

pub use bans::Bans;
pub use detours::Detours;
pub use goes_first::goes_first;
