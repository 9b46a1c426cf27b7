//! Where the graph solvers change their method.

use super::options::Solver;

/// Counted work, of which one unit takes about a nanosecond. Unlike time, it is the same on every
/// run and for any number of threads, and so is all that it decides.
pub type Work = u64;

/// How the subgradient method tunes Lagrangian multipliers: in so many `steps`, each as long as the
/// `rate` says, which then shrinks by the factor `decay`.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub steps: u32,
    pub rate: f32,
    pub decay: f32,
}

/// Any values give the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub drops_keys_on_the_way: bool,
    /// Up to this many nodes, the distances come from sweeps with a key in each lane.
    pub swept_nodes: usize,
    /// A larger graph with a node in so many cells is an open floor, and is flooded instead.
    pub flooded_cells_per_node: usize,
    /// The listing of a key's ways gives up past this many ways to one node,
    pub ways_per_node: usize,
    /// or past this many in all, beside a few for each node that it has reached.
    pub spare_ways: usize,
    /// What a pass with the cut bound alone may do before the portfolio takes over.
    pub patience: Work,
    /// What A* then does alone. With three robots or more and a shared region,
    /// the search over orders starts instead, and its rounds alone add up to a sixteenth of this.
    pub head_start: Work,
    /// What each search does in the first round, at least 1. The rounds then grow.
    pub first_round: Work,
    /// Whether the portfolio has A* and the beam. Tests turn them off to try the orders alone.
    pub uses_states: bool,
}

impl Tuning {
    pub const TUNED: Self = Self {
        drops_keys_on_the_way: true,
        swept_nodes: 400,
        flooded_cells_per_node: 8,
        ways_per_node: 128,
        spare_ways: 15_000,
        patience: 120_000,
        head_start: 200_000_000,
        first_round: 1_000_000,
        uses_states: true,
    };

    /// `dijkstra` is the plain search, over every key.
    pub fn of(solver: Solver) -> Self {
        Self { drops_keys_on_the_way: solver == Solver::Astar, ..Self::TUNED }
    }
}
