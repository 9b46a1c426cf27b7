//! Costs that no route from a state can beat.

mod cuts;
mod held_karp;

pub use cuts::Cuts;
pub use held_karp::{HOPELESS, HeldKarp, Penalties, Schedule, Task};
