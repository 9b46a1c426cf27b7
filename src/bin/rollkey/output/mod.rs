//! Records to what is printed. Answers go to standard output, and all else to standard error.

mod details;
mod fault;
mod json;
mod report;
mod stdout;
mod summary;
mod table;

pub use fault::show_fault;
pub use json::{Times, json_line};
pub use report::Report;
pub use stdout::print;
pub use table::Table;
