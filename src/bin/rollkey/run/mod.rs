//! One solve to one record, with its times.

mod fault;
mod in_order;
mod job;
mod plan;
pub mod progress;
mod record;
mod rounds;
mod timing;

pub use fault::{Fault, Quote};
pub use plan::Plan;
pub use record::{Length, Record};
pub use rounds::Rounds;
pub use timing::{Samples, Timing, median};
