//! What a caller can ask for.

use super::Solver;
use super::outcome::MAX_TRACE;
use crate::limits::Resources;
use crate::macros::setters;
use crate::puzzle::Part;

/// What to work out. The default is the puzzle as it was set, and nothing more.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each asks for one field of the solution")]
pub struct Options {
    /// How to solve.
    pub solver: Solver,
    /// The one part to solve, or `None` for both.
    pub part: Option<Part>,
    /// How many spins part 2 makes.
    pub spins: u64,
    /// If set, part 2 makes this many single tilts in the order of a spin, in place of `spins`.
    pub tilts: Option<u64>,
    /// Whether to fill in [`super::Solution::cycle`].
    pub cycle: bool,
    /// Whether to fill in [`super::Solution::trace`].
    pub trace: bool,
    /// Whether to fill in [`super::Solution::board`].
    pub board: bool,
    /// Whether to fill in [`super::Solution::stats`].
    pub stats: bool,
    /// What the solver may use.
    pub resources: Resources,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            part: None,
            spins: 1_000_000_000,
            tilts: None,
            cycle: false,
            trace: false,
            board: false,
            stats: false,
            resources: Resources::default(),
        }
    }
}

impl Options {
    setters! {
        with_solver(solver: Solver);
        with_part(part: Part) = Some(part);
        with_spins(spins: u64);
        with_tilts(tilts: u64) = Some(tilts);
        with_cycle(cycle: bool);
        with_trace(trace: bool);
        with_board(board: bool);
        with_stats(stats: bool);
        with_resources(resources: Resources);
    }

    pub(super) fn needs_last_board(&self) -> bool {
        self.board || Part::Two.is_among(self.part)
    }

    /// The most spins that the trace and the list of movers go on for, if either is wanted.
    pub(super) fn traced_spins(&self) -> Option<u64> {
        let spins = self.spins.min(MAX_TRACE as u64);
        ((self.trace || self.stats) && spins > 0).then_some(spins)
    }
}
