//! One solve to one record, with its times.

mod fault;
mod plan;
pub mod progress;
mod record;
mod timing;

pub use fault::{Fault, Quote};
pub use plan::{Plan, Rounds};
pub use record::Record;
pub use timing::Timing;
