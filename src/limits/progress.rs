//! What a solve says of itself while it runs.

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A stage begins. The names are for people and profiles, and may change.
    Stage(&'static str),
    /// Day 14: this many spins are done.
    Spins(u64),
    /// Day 18: the search goes on.
    #[non_exhaustive]
    Search {
        /// How many states it has reached.
        states: u64,
        /// No route is shorter than this.
        at_least: u64,
        /// The length of the best route so far, if it has found one.
        at_most: Option<u64>,
    },
}
