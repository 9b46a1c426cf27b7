//! What a caller can ask for.

use crate::limits::Resources;
use crate::macros::{setters, solver_names};
use crate::puzzle::Part;

/// A way to solve the puzzle. All are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// The search of [`Self::Dijkstra`], with an admissible heuristic and dominance rules.
    #[default]
    Astar,
    /// Dijkstra's algorithm over the robots' places and the keys held, on all-pairs distances.
    Dijkstra,
    /// Recursion over the keys that each robot can reach, with a table of results.
    Memo,
    /// Breadth-first search, one step at a time.
    Steps,
}

solver_names!(Astar = "astar", Dijkstra = "dijkstra", Memo = "memo", Steps = "steps");

impl Solver {
    /// Whether it can give the route as well as its length.
    #[must_use]
    pub const fn finds_route(self) -> bool {
        matches!(self, Self::Astar | Self::Dijkstra)
    }
}

/// What to work out. The default is the puzzle as it was set, and nothing more.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How to solve.
    pub solver: Solver,
    /// The one part to solve, or `None` for both.
    pub part: Option<Part>,
    /// Whether to give the route, if the solver [finds one](Solver::finds_route).
    pub route: bool,
    /// Whether a search that a limit stops gives [`Stopped`](super::Outcome::Stopped) for its part
    /// in place of an error, so that its best route and the other part's answer are kept.
    pub best_effort: bool,
    /// Whether to give the [`Stats`](super::Stats).
    pub stats: bool,
    /// What the solver may use.
    pub resources: Resources,
}

impl Options {
    setters! {
        with_solver(solver: Solver);
        with_part(part: Part) = Some(part);
        with_route(route: bool);
        with_best_effort(best_effort: bool);
        with_stats(stats: bool);
        with_resources(resources: Resources);
    }
}
