//! What a solve may use, and how it is kept within that.

mod guard;
mod progress;
mod resources;
mod vectors;

pub use progress::Progress;
pub use resources::Resources;
pub use vectors::Vectors;
