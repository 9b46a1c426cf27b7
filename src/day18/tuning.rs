//! Where the graph solvers change their method.

/// Any values give the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub drops_keys_on_the_way: bool,
    /// Up to this many nodes, the distances come from sweeps with a key in each lane.
    pub swept_nodes: usize,
    /// Past this many ways to one node, each state searches the graph for itself.
    pub ways_per_node: usize,
    /// After this many expansions, the search starts again with the thorough guide.
    pub patience: usize,
}

impl Tuning {
    pub const TUNED: Self =
        Self { drops_keys_on_the_way: true, swept_nodes: 400, ways_per_node: 256, patience: 600 };
}
