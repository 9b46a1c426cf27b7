//! The searches.

mod states;

pub use states::search;
