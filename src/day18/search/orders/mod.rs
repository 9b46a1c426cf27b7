//! The search over orders: branch and bound on "this key before that".
//!
//! Robots that share a region make the same moves in countless orders, and each is another state.
//! This search never interleaves moves. It sees a route as one *way* into each key, from a spot
//! that no other way leaves. A way *needs* the key that it starts on and those of its doors. If the
//! needs have no cycle, any order that meets them can be walked, and all cost the same.
//!
//! Without that last condition it is an [`assignment`] of keys to spots, which is quickly solved.
//! Its cost is a lower bound, but it can have [`deadlocks`]:
//!
//! ```text
//!     a.b.....@       The cheapest ways are a → b and b → a, which cost 4. Each needs the other.
//! ```
//!
//! Two things get rid of those:
//!
//! - [`prices`] make each deadlock dearer without making any route dearer, and so lift the bound.
//! - Where that is not enough, the search splits a [`branch`] in two: a before b, and b before a.
//!   Each order rules out some [`candidates`]. Once all pairs are ordered, no deadlock is left.
//!
//! A [`visit`] to a branch does both, on its [`scales`]. The [`tree`] is searched depth first, so it
//! takes little memory, and there is always a best route so far.

mod assignment;
mod branch;
mod candidates;
mod deadlocks;
mod prices;
mod scales;
mod tree;
mod visit;

pub use tree::Orders;
