//! What a search has to say after a round of work.

use crate::day18::map::Route;

pub enum Status {
    /// There is more to do.
    Paused,
    /// No route beats this one.
    Finished(Route),
    /// No route beats the best that the search was told of.
    Exhausted,
    /// Its tables would pass the limit.
    Full,
}
