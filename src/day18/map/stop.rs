//! What a search hands back when a limit stops it.

use super::state::Route;
use crate::error::Error;

/// What is true of a solver without bounds when its memory runs out.
pub const KEEPS_EVERY_STATE: &str = "it keeps every state that it meets, which astar need not";

/// The findings are boxed, which keeps the results of the searches small.
#[derive(Debug)]
pub struct Stop(pub Box<Findings>);

#[derive(Debug)]
pub struct Findings {
    pub error: Error,
    /// No route is shorter.
    pub at_least: u64,
    pub best: Option<Route>,
}

impl Stop {
    #[cold]
    pub fn new(error: Error, at_least: u64, best: Option<Route>) -> Self {
        Self(Box::new(Findings { error, at_least, best }))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::new(error, 0, None)
    }
}
