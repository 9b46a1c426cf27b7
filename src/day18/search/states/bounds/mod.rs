//! Lower bounds.

mod cuts;
mod held_karp;

pub use cuts::Cuts;
pub use held_karp::{HOPELESS, HeldKarp, Penalties, Schedule, Task};
