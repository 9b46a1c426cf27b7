//! The two plain solvers. They walk the floor and share no stage with the fast ones, which makes
//! them the reference in tests.

mod memo;
mod nearest;
mod room;
mod steps;

pub use memo::solve_by_memo;
pub use nearest::{farthest_key, nearest_key_first, open_moves};
pub use steps::solve_by_steps;
