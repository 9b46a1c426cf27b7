//! Programs checked and timed in turns with rollkey.

mod entry;
mod in_process;
mod sources;
mod whole;

pub use entry::Entry;
pub use in_process::{Heat, Timer};
pub use sources::sources;
pub use whole::Lineup;
