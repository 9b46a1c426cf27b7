//! From a text to the solver that was asked for, part by part.

use fearless_simd::dispatch;

use super::graph::{Graph, Wiring};
use super::map::{Blocked, Findings, Floor, Map, Move, Route, Setting, Stop, Vault, replay};
use super::options::{Options, Solver};
use super::outcome::{Outcome, Solution};
use super::plain::{farthest_key, nearest_key_first, solve_by_memo, solve_by_steps};
use super::problem::Problem;
use super::search::search;
use super::tuning::Tuning;
use crate::error::{Bounds, Error};
use crate::puzzle::Part;

/// Solves the map in `text`.
///
/// # Errors
/// [`Error::Input`] if the text is not a map, and others at the limits of the
/// [`Resources`](crate::Resources).
pub fn solve(text: &str, options: &Options) -> Result<Solution, Error> {
    let drops_keys_on_the_way = options.solver == Solver::Astar;
    solve_with(text, options, Tuning { drops_keys_on_the_way, ..Tuning::TUNED })
}

impl Map {
    /// Solves this map, as [`solve`] does its text.
    ///
    /// # Errors
    /// At the limits of the [`Resources`](crate::Resources).
    pub fn solve(&self, options: &Options) -> Result<Solution, Error> {
        solve(self.as_str(), options)
    }
}

pub fn solve_with(text: &str, options: &Options, tuning: Tuning) -> Result<Solution, Error> {
    let resources = &options.resources;
    resources.begin("parse");
    let vault = Vault::parse(text, resources)?;
    resources.begin("wiring");
    let uses_graph = matches!(options.solver, Solver::Astar | Solver::Dijkstra);
    let wiring = uses_graph
        .then(|| dispatch!(resources.level(), simd => Wiring::new(simd, &vault, resources)));
    let outcome = |part: Part| {
        let solve = || match vault.setting(part) {
            Ok(setting) => {
                Job { vault: &vault, part, setting, options }.run(wiring.as_ref(), tuning)
            }
            Err(reason) => Ok(Outcome::NotApplicable(reason)),
        };
        part.is_among(options.part).then(solve).transpose()
    };
    let (part1, part2) = (outcome(Part::One)?, outcome(Part::Two)?);
    Ok(Solution { part1, part2, notes: vault.grid.notes })
}

/// One part of one map.
struct Job<'a> {
    vault: &'a Vault<'a>,
    part: Part,
    setting: Setting,
    options: &'a Options,
}

impl Job<'_> {
    fn run(
        &self,
        wiring: Option<&Result<Wiring, Error>>,
        tuning: Tuning,
    ) -> Result<Outcome, Error> {
        let found = match wiring {
            Some(Ok(wiring)) => self.on_graph(wiring, tuning),
            Some(Err(error)) => Err(error.clone().into()),
            None => self.on_floor(),
        };
        match found {
            Ok(Some(route)) => {
                Ok(Outcome::Solved { steps: route.steps, route: self.spell_out(&route)? })
            }
            Ok(None) => Ok(Outcome::NoRoute(Blocked::find(&self.floor()?))),
            Err(stop) => self.salvage(*stop.0),
        }
    }

    fn floor(&self) -> Result<Floor, Error> {
        Floor::new(self.vault, &self.setting, &self.options.resources)
    }

    fn on_graph(&self, wiring: &Wiring, tuning: Tuning) -> Result<Option<Route>, Stop> {
        let &Options { solver, route, ref resources, .. } = self.options;
        resources.begin("graph");
        let graph = Graph::new(wiring, &self.setting, self.vault);
        let left = &resources.beside(wiring.bytes());
        let problem = Problem::new(&graph, self.vault.keys, || self.floor(), tuning, left)?;
        problem.map(|problem| search(&problem, solver, route, tuning, left)).transpose()
    }

    fn on_floor(&self) -> Result<Option<Route>, Stop> {
        let (floor, resources) = (self.floor()?, &self.options.resources);
        resources.begin("search");
        let steps = match self.options.solver {
            _ if !Blocked::find(&floor).keys.is_empty() => None,
            Solver::Steps => solve_by_steps(&floor, resources)?,
            _ => solve_by_memo(&floor, resources)?,
        };
        Ok(steps.map(|steps| Route { steps, moves: Vec::new() }))
    }

    fn spell_out(&self, route: &Route) -> Result<Option<Vec<Move>>, Error> {
        let is_wanted = self.options.route && self.options.solver.finds_route();
        is_wanted.then(|| Ok(replay(&self.floor()?, &route.moves))).transpose()
    }

    /// What can be said of a search that a limit has stopped. If it has no route, a greedy one does.
    #[cold]
    fn salvage(&self, Findings { mut error, at_least, best }: Findings) -> Result<Outcome, Error> {
        let mut route = None;
        if let Ok(floor) = self.floor() {
            let Some(best) = best.or_else(|| nearest_key_first(&floor)) else {
                return Ok(Outcome::NoRoute(Blocked::find(&floor)));
            };
            // A route that is not the best can come out shorter on the floor than it was planned.
            let moves = replay(&floor, &best.moves);
            let at_most = moves.iter().map(|it| it.path.len() as u64).sum();
            let at_least = at_least.max(farthest_key(&floor));
            error.set_bounds(Bounds { part: self.part, at_least, at_most });
            route = self.options.route.then_some(moves);
        }
        if self.options.best_effort { Ok(Outcome::Stopped { error, route }) } else { Err(error) }
    }
}
