//! What a solve may use, and how it is kept within that.

mod guard;
mod memory;
mod resources;

#[cfg(test)]
pub use guard::longest_unchecked;
pub use memory::Lease;
pub use resources::{Progress, Resources, Vectors};
