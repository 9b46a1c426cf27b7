//! From a text to the solver that was asked for, part by part.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use fearless_simd::dispatch;

use super::graph::{Graph, Wiring};
use super::map::{Blocked, Floor, Map, Route, Setting, Stop, Vault, replay};
use super::options::{Options, Solver};
use super::outcome::{Outcome, PartStats, Solution, Stats};
use super::plain::{self, farthest_key, nearest_key_first};
use super::problem::Problem;
use super::search::search;
use super::tuning::Tuning;
use crate::error::{Bounds, Error, Result};
use crate::grid::Grid;
use crate::limits::Resources;
use crate::puzzle::{Day, Part};

/// How long a solve may go on after its deadline, to say what it has found out.
const GRACE: Duration = Duration::from_millis(200);

/// Solves the map in `text`.
///
/// # Errors
/// [`Error::Input`] if the text is not a map, and others at the limits of the [`Resources`].
pub fn solve(text: &str, options: &Options) -> Result<Solution> {
    solve_with(text, options, Tuning::of(options.solver))
}

impl Map {
    /// Solves this map, as [`solve`] does its text.
    ///
    /// # Errors
    /// At the limits of the [`Resources`].
    pub fn solve(&self, options: &Options) -> Result<Solution> {
        solve(self.as_str(), options)
    }
}

pub fn solve_with(text: &str, options: &Options, tuning: Tuning) -> Result<Solution> {
    let resources = &options.resources.for_one_solve();
    resources.begin("parse");
    let grid = Grid::parse(text, Day::Eighteen, resources.level())?;
    let mut lease = resources.lease();
    let vault = &Vault::new(text, &grid, resources, &mut lease)?;
    resources.begin("wiring");
    let level = resources.level();
    let wire = || dispatch!(level, simd => Wiring::new(simd, vault, resources));
    let wiring = options.solver.finds_route().then(wire);
    let grace_ends = OnceCell::new();
    let solving = Solving { grid: &grid, vault, wiring, options, tuning, resources, grace_ends };
    let mut stats = Stats::default();
    let part1 = solving.part(Part::One, &mut stats.part1)?;
    let part2 = solving.part(Part::Two, &mut stats.part2)?;
    stats.states_expanded =
        stats.part1.iter().chain(&stats.part2).map(|part| part.states_expanded).sum();
    Ok(Solution { part1, part2, notes: grid.notes, stats: options.stats.then_some(stats) })
}

/// The best route of a search that no limit has stopped, if there is one.
type Found = Result<Option<Route>, Stop>;

/// One solve of one map: what its two parts share.
struct Solving<'a> {
    grid: &'a Grid<'a>,
    vault: &'a Vault,
    /// `None` for a solver that walks the floor.
    wiring: Option<Result<Wiring>>,
    options: &'a Options,
    tuning: Tuning,
    resources: &'a Resources,
    /// When the [`GRACE`] ends, once it has begun.
    grace_ends: OnceCell<Instant>,
}

impl Solving<'_> {
    fn part(&self, part: Part, stats: &mut Option<PartStats>) -> Result<Option<Outcome>> {
        let setting = &match self.vault.setting(part) {
            _ if !part.is_among(self.options.part) => return Ok(None),
            Err(reason) => return Ok(Some(Outcome::NotApplicable(reason))),
            Ok(setting) => setting,
        };
        let stats = stats.insert(PartStats::default());
        let found = match &self.wiring {
            Some(Ok(wiring)) => self.on_graph(setting, wiring, stats),
            Some(Err(error)) => Err(error.clone().into()),
            None => self.on_floor(setting, stats),
        };
        let outcome = found.and_then(|route| self.spell_out(setting, route));
        outcome.or_else(|stop| self.salvage(setting, stop)).map(Some)
    }

    const fn wants_route(&self) -> bool {
        self.options.route && self.options.solver.finds_route()
    }

    /// Most solves need no floor, so it is made where it is needed.
    fn floor(&self, setting: &Setting, resources: &Resources) -> Result<Floor> {
        let Vault { width, height, .. } = *self.vault;
        Ok(Floor::new(width, height, self.grid.rows(), resources)?.with_setting(setting))
    }

    fn on_graph(&self, setting: &Setting, wiring: &Wiring, stats: &mut PartStats) -> Found {
        let Self { vault, tuning, resources, .. } = *self;
        resources.begin("graph");
        let graph = Graph::new(wiring, setting, vault, resources)?;
        stats.graph_nodes = graph.nodes() as u64;
        let problem = Problem::new(&graph, || self.floor(setting, self.resources), tuning)?;
        drop(graph);
        let Some(problem) = &problem else { return Ok(None) };
        stats.keys_searched = problem.order.wanted.len() as u64;
        search(problem, self.options, tuning, stats).map(Some)
    }

    fn on_floor(&self, setting: &Setting, stats: &mut PartStats) -> Found {
        let floor = self.floor(setting, self.resources)?;
        self.resources.begin("search");
        if self.options.stats {
            let open = (0..floor.size() as u32).filter(|&at| floor.is_open(at, floor.keys));
            stats.graph_nodes = open.count() as u64;
        }
        stats.keys_searched = floor.keys.len() as u64;
        if !Blocked::find(&floor)?.keys.is_empty() {
            return Ok(None);
        }
        let steps = plain::solve(self.options.solver, &floor, stats)?;
        Ok(Some(Route { steps, moves: Vec::new() }))
    }

    /// The outcome of a search that has ended, with the steps of its route if they are wanted.
    fn spell_out(&self, setting: &Setting, best: Option<Route>) -> Result<Outcome, Stop> {
        let Some(best) = best else {
            return Ok(Outcome::NoRoute(Blocked::find(&self.floor(setting, self.resources)?)?));
        };
        let steps = best.steps;
        if !self.wants_route() {
            return Ok(Outcome::Solved { steps, route: None });
        }
        match self.floor(setting, self.resources).and_then(|floor| replay(&floor, &best.moves)) {
            Ok(moves) => Ok(Outcome::Solved { steps, route: Some(moves) }),
            Err(error) => Err(Stop::new(error, steps, Some(best))),
        }
    }

    /// Finds bounds and a route for a search that a limit has stopped, within the [`GRACE`].
    #[cold]
    fn salvage(&self, setting: &Setting, stop: Stop) -> Result<Outcome> {
        let Stop { at_least, best, .. } = stop;
        let mut error = *stop.error;
        if self.options.solver != Solver::Astar {
            error =
                error.advising("this solver keeps every state that it meets, and astar does not");
        }
        let mut resources = self.resources.clone();
        if !matches!(error, Error::Memory { .. }) {
            resources.cancel = None;
            resources.deadline = Some(*self.grace_ends.get_or_init(|| Instant::now() + GRACE));
        }
        let part = setting.part;
        let bounds_with = |best: &Route| Bounds { part, at_least, at_most: best.steps };
        let mut bounds = best.as_ref().map(bounds_with);
        let mut route = None;
        // Each flood adds to what is known, until a limit stops one.
        let walk = || -> Result<Option<Blocked>> {
            let floor = self.floor(setting, &resources)?;
            let best = if best.is_some() { best } else { nearest_key_first(&floor)? };
            let Some(best) = best else { return Blocked::find(&floor).map(Some) };
            let bounds = bounds.insert(bounds_with(&best));
            bounds.at_least = at_least.max(farthest_key(&floor)?);
            // A route that is not the best can come out shorter on the floor than it was planned.
            let moves = route.insert(replay(&floor, &best.moves)?);
            bounds.at_most = moves.iter().map(|walk| walk.path.len() as u64).sum();
            Ok(None)
        };
        if let Ok(Some(blocked)) = walk() {
            return Ok(Outcome::NoRoute(blocked));
        }
        if let Some(bounds) = bounds {
            // Bounds that have met are an answer, unless its route is wanted and could not be made.
            if bounds.at_least == bounds.at_most && (route.is_some() || !self.wants_route()) {
                let route = route.filter(|_| self.wants_route());
                return Ok(Outcome::Solved { steps: bounds.at_most, route });
            }
            error.set_bounds(bounds);
        }
        let route = route.filter(|_| self.options.route);
        if self.options.best_effort { Ok(Outcome::Stopped { error, route }) } else { Err(error) }
    }
}
