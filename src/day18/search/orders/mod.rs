//! The search over orders.

mod assignment;
mod branch;
mod candidates;
mod deadlocks;
mod prices;
mod tree;
mod visit;

pub use tree::Orders;
