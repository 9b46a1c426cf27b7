//! 2019 Day 18: robots `@` collect the keys `a`–`z` of a vault, which open its doors `A`–`Z`.
//!
//! The answer is the least number of steps that collects every key. Part 1 is the map with its
//! one robot. Part 2 is that map after a [`split`], or a map that has several robots already.
//!
//! ```
//! use rollkey::day18::{Options, Outcome, solve};
//!
//! let mut options = Options::default();
//! options.route = true;
//! let solution = solve("bA@..a\n", &options)?;
//! let Some(Outcome::Solved { steps, route: Some(moves), .. }) = solution.part1 else { panic!() };
//! assert_eq!(steps, 8);
//! assert_eq!((moves[0].key, moves[0].path.as_str()), ('a', "EEE"));
//! # Ok::<(), rollkey::Error>(())
//! ```

mod blocked;
mod distances;
mod floor;
mod generate;
mod graph;
mod keys;
mod lanes;
mod plain;
mod prerequisites;
mod problem;
mod route;
mod search;
#[cfg(test)]
mod tests;
mod unfit;
mod vault;

pub use blocked::Blocked;
pub use generate::{Recipe, generate};
pub use keys::MAX_ROBOTS;
pub use route::Move;
pub use unfit::Unfit;

use crate::{Error, Part, Resources};
use floor::Floor;
use graph::{Graph, Wiring};
use problem::Problem;
use vault::{Setting, Vault};

/// A way to solve the puzzle. All are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// The search of [`Self::Dijkstra`], with lower bounds and rules that rule moves out.
    #[default]
    Astar,
    /// Dijkstra's algorithm over the robots' places and the keys held, on all-pairs distances.
    Dijkstra,
    /// Recursion over the keys that each robot can reach, with a table of results.
    Memo,
    /// Breadth-first search, one step at a time.
    Steps,
}

impl Solver {
    /// Every solver, the default first.
    pub const ALL: &[Self] = &[Self::Astar, Self::Dijkstra, Self::Memo, Self::Steps];

    /// The name that the command line uses.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Astar => "astar",
            Self::Dijkstra => "dijkstra",
            Self::Memo => "memo",
            Self::Steps => "steps",
        }
    }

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
    /// What the solver may use.
    pub resources: Resources,
}

/// What was worked out. A part is `None` unless it was asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// With one robot.
    pub part1: Option<Outcome>,
    /// With several robots.
    pub part2: Option<Outcome>,
}

/// How one part came out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every key can be collected.
    #[non_exhaustive]
    Solved {
        /// The least number of steps that does it.
        steps: u64,
        /// Moves of that length, the same on every run, if [`Options::route`] asked for them.
        route: Option<Vec<Move>>,
    },
    /// Some key cannot be collected.
    NoRoute(Blocked),
    /// The rules do not set this part for this map.
    NotApplicable(Unfit),
}

impl Outcome {
    /// The answer, if there is one.
    #[must_use]
    pub const fn steps(&self) -> Option<u64> {
        if let Self::Solved { steps, .. } = self { Some(*steps) } else { None }
    }
}

/// Where the graph solvers change their method. Any values give the same answers.
#[derive(Clone, Copy, Debug)]
struct Tuning {
    drops_keys_on_the_way: bool,
    /// Up to this many nodes, the distances come from sweeps with a key in each lane.
    swept_nodes: usize,
    /// Past this many ways to one node, each state searches the graph for itself.
    ways_per_node: usize,
    /// After this many expansions, the search starts again with the thorough guide.
    patience: usize,
}

impl Tuning {
    const TUNED: Self =
        Self { drops_keys_on_the_way: true, swept_nodes: 400, ways_per_node: 256, patience: 600 };
}

/// Solves the map in `text`.
///
/// # Errors
/// [`Error::Input`] if the text is not a map, and [`Error::Memory`] at the limit on memory.
pub fn solve(text: &str, options: &Options) -> Result<Solution, Error> {
    let drops_keys_on_the_way = options.solver == Solver::Astar;
    solve_with(text, options, Tuning { drops_keys_on_the_way, ..Tuning::TUNED })
}

/// The map for part 2: the 3×3 block round the one robot becomes four robots with walls between.
///
/// It is `None` if the map has several robots, or if the block leaves the map, holds a key or a
/// door, or has a wall in a corner.
///
/// ```
/// let split = rollkey::day18::split("a...\n..@.\n....")?;
/// assert_eq!(split.as_deref(), Some("a@#@\n.###\n.@#@\n"));
/// # Ok::<(), rollkey::Error>(())
/// ```
///
/// # Errors
/// [`Error::Input`] if the text is not a map.
pub fn split(text: &str) -> Result<Option<String>, Error> {
    let resources = Resources { max_memory: u64::MAX, ..Resources::default() };
    let vault = Vault::parse(text, &resources)?;
    let setting = vault.split().ok();
    setting.map(|setting| Ok(Floor::new(&vault, &setting, &resources)?.to_text())).transpose()
}

fn solve_with(text: &str, options: &Options, tuning: Tuning) -> Result<Solution, Error> {
    let resources = &options.resources;
    resources.begin("parse");
    let vault = Vault::parse(text, resources)?;
    resources.begin("wiring");
    let uses_graph = matches!(options.solver, Solver::Astar | Solver::Dijkstra);
    let wiring = uses_graph.then(|| Wiring::new(&vault, resources)).transpose()?;
    let outcome = |part: Part| {
        let solve = || match (vault.setting(part), &wiring) {
            (Err(reason), _) => Ok(Outcome::NotApplicable(reason)),
            (Ok(setting), Some(wiring)) => on_graph(&vault, &setting, wiring, options, tuning),
            (Ok(setting), None) => on_floor(&Floor::new(&vault, &setting, resources)?, options),
        };
        part.is_among(options.part).then(solve).transpose()
    };
    Ok(Solution { part1: outcome(Part::One)?, part2: outcome(Part::Two)? })
}

fn on_graph(
    vault: &Vault<'_>,
    setting: &Setting,
    wiring: &Wiring,
    options: &Options,
    tuning: Tuning,
) -> Result<Outcome, Error> {
    let resources = &options.resources;
    let floor = || Floor::new(vault, setting, resources);
    resources.begin("graph");
    let graph = Graph::new(wiring, setting, vault.keys);
    let Some(problem) = Problem::new(&graph, vault.keys, tuning, resources) else {
        return Ok(Outcome::NoRoute(Blocked::find(&floor()?)));
    };
    let tour = search::search(&problem, options.solver, options.route, tuning, resources)?;
    let route = options.route.then(floor).transpose()?;
    Ok(Outcome::Solved { steps: tour.steps, route: route.map(|on| route::replay(&on, &tour.legs)) })
}

fn on_floor(floor: &Floor, options: &Options) -> Result<Outcome, Error> {
    options.resources.begin("search");
    let blocked = Blocked::find(floor);
    let steps = match options.solver {
        _ if !blocked.keys.is_empty() => None,
        Solver::Steps => plain::steps::solve(floor, &options.resources)?,
        _ => plain::memo::solve(floor, &options.resources)?,
    };
    Ok(steps.map_or(Outcome::NoRoute(blocked), |steps| Outcome::Solved { steps, route: None }))
}
