//! Where the graph solvers change their method.

use super::options::Solver;

/// Counted work, of which one unit takes about a nanosecond. The searches are scheduled by it, not
/// by the clock, so their results are the same on every run and for any number of threads.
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
    /// Without it, the hardest real map takes 237 states in part 1, not 68.
    pub drops_keys_on_the_way: bool,
    /// Up to this many nodes, the distances come from sweeps with a key in each lane. Without the
    /// sweeps, real maps take 3.7 times as long.
    pub swept_nodes: usize,
    /// A larger graph with a node in so many cells is an open floor, and is flooded instead. A bare
    /// floor of 810×810 would take 6.8 times as long.
    pub flooded_cells_per_node: usize,
    /// The listing of a key's ways gives up past this many ways to one node.
    pub ways_per_node: usize,
    /// It also gives up past this many ways in all, not counting a few for each node.
    pub spare_ways: usize,
    /// What a pass with the cut bound alone may do before the portfolio takes over.
    pub patience: Work,
    /// What A* then does alone. Where the search over orders starts instead, it gets a sixteenth.
    /// Without a head start, hard maps with several robots take 1.5 times as long.
    pub head_start: Work,
    /// What each search does in the first round, at least 1. The rounds then grow.
    pub first_round: Work,
    /// A* expands so many states with no pattern database, which a nearly easy map does not repay.
    pub states_before_patterns: u64,
    /// For each state after those, a pattern database may have so many rows.
    pub rows_per_state: u64,
    /// What the search over orders may do alone once memory has run out, beyond the work so far.
    pub last_chance: Work,
    /// Whether the portfolio has A*. Tests turn it off to try the search over orders alone.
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
        states_before_patterns: 1500,
        rows_per_state: 64,
        last_chance: 2_000_000_000,
        uses_states: true,
    };

    /// `dijkstra` is the plain search, over every key.
    pub fn of(solver: Solver) -> Self {
        Self { drops_keys_on_the_way: solver == Solver::Astar, ..Self::TUNED }
    }
}
