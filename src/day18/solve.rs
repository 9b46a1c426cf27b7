//! From a text to the solver that was asked for, part by part.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use fearless_simd::dispatch;

use super::graph::{Graph, Wiring};
use super::map::{Blocked, Floor, Map, Route, Setting, Stop, Vault, replay};
use super::options::{Options, Solver};
use super::outcome::{Outcome, PartStats, Solution, Stats};
use super::plain::{farthest_key, nearest_key_first, solve_by_memo, solve_by_steps};
use super::problem::{Network, Problem};
use super::search::search;
use super::tuning::Tuning;
use crate::error::{Bounds, Error};
use crate::grid::Grid;
use crate::limits::Resources;
use crate::puzzle::{Day, Part};

/// How long a solve may go on after its deadline, to say what it has found out.
const GRACE: Duration = Duration::from_millis(200);

/// What advice on memory leaves for the search, which can make do with that over orders.
const SEARCH_MIB: u64 = 2;

/// Solves the map in `text`.
///
/// # Errors
/// [`Error::Input`] if the text is not a map, and others at the limits of the [`Resources`].
pub fn solve(text: &str, options: &Options) -> Result<Solution, Error> {
    solve_with(text, options, Tuning::of(options.solver))
}

impl Map {
    /// Solves this map, as [`solve`] does its text.
    ///
    /// # Errors
    /// At the limits of the [`Resources`].
    pub fn solve(&self, options: &Options) -> Result<Solution, Error> {
        let resources = &options.resources.for_one_solve();
        let floor = |resources: &Resources| self.floor(resources);
        solve_vault(&self.vault, &floor, options, Tuning::of(options.solver), resources)
    }
}

pub fn solve_with(text: &str, options: &Options, tuning: Tuning) -> Result<Solution, Error> {
    let resources = &options.resources.for_one_solve();
    resources.begin("parse");
    let grid = Grid::parse(text, Day::Eighteen, resources.level())?;
    let mut lease = resources.lease();
    let vault = Vault::new(text, &grid, resources, &mut lease)?;
    let floor = |resources: &Resources| Floor::new(grid.width, grid.height, grid.rows(), resources);
    let solution = solve_vault(&vault, &floor, options, tuning, resources)?;
    Ok(Solution { notes: grid.notes, ..solution })
}

/// Makes the floor of the map as it is written. Most solves need none.
type MakeFloor<'a> = &'a dyn Fn(&Resources) -> Result<Floor, Error>;

/// The best route of a search that no limit has stopped, if there is one.
type Found = Result<Option<Route>, Stop>;

fn solve_vault(
    vault: &Vault,
    floor: MakeFloor<'_>,
    options: &Options,
    tuning: Tuning,
    resources: &Resources,
) -> Result<Solution, Error> {
    resources.begin("wiring");
    let mut nodes = None;
    let level = resources.level();
    let wire = || dispatch!(level, simd => Wiring::new(simd, vault, resources, &mut nodes));
    let wiring = matches!(options.solver, Solver::Astar | Solver::Dijkstra).then(wire);
    let grace_ends = OnceCell::new();
    let solving = Solving { vault, floor, wiring, nodes, options, tuning, resources, grace_ends };
    let mut stats = Stats::default();
    let part1 = solving.part(Part::One, &mut stats.part1)?;
    let part2 = solving.part(Part::Two, &mut stats.part2)?;
    stats.states_expanded =
        stats.part1.iter().chain(&stats.part2).map(|it| it.states_expanded).sum();
    Ok(Solution { part1, part2, notes: Vec::new(), stats: options.stats.then_some(stats) })
}

/// One solve of one map: what its two parts share.
struct Solving<'a> {
    vault: &'a Vault,
    floor: MakeFloor<'a>,
    /// `None` for a solver that walks the floor.
    wiring: Option<Result<Wiring, Error>>,
    /// How many nodes the wiring has, if they have been counted.
    nodes: Option<usize>,
    options: &'a Options,
    tuning: Tuning,
    resources: &'a Resources,
    /// When the [`GRACE`] ends, once it has begun.
    grace_ends: OnceCell<Instant>,
}

impl Solving<'_> {
    fn part(&self, part: Part, stats: &mut Option<PartStats>) -> Result<Option<Outcome>, Error> {
        let setting = &match self.vault.setting(part) {
            _ if !part.is_among(self.options.part) => return Ok(None),
            Err(reason) => return Ok(Some(Outcome::NotApplicable(reason))),
            Ok(setting) => setting,
        };
        let stats = stats.insert(PartStats::default());
        let found = match &self.wiring {
            Some(Ok(wiring)) => self.on_graph(setting, wiring, stats),
            Some(Err(error)) => Err(self.with_advice(error).into()),
            None => self.on_floor(setting, stats),
        };
        let outcome = found.and_then(|route| self.spell_out(setting, route));
        outcome.or_else(|stop| self.salvage(setting, stop)).map(Some)
    }

    fn floor(&self, setting: &Setting) -> Result<Floor, Error> {
        Ok((self.floor)(self.resources)?.with_setting(setting))
    }

    fn on_graph(&self, setting: &Setting, wiring: &Wiring, stats: &mut PartStats) -> Found {
        let Self { vault, tuning, resources, .. } = *self;
        resources.begin("graph");
        let problem = Graph::new(wiring, setting, vault, resources).and_then(|graph| {
            stats.graph_nodes = graph.nodes() as u64;
            Problem::new(&graph, || self.floor(setting), tuning)
        });
        let problem = problem.as_ref().map_err(|error| self.with_advice(error))?;
        let Some(problem) = problem else { return Ok(None) };
        stats.keys_searched = problem.order.wanted.len() as u64;
        search(problem, self.options, tuning, stats).map(Some)
    }

    /// Names a limit that the tables before the search fit, where those have been refused.
    #[cold]
    fn with_advice(&self, error: &Error) -> Error {
        let (Error::Memory { .. }, Some(nodes)) = (error, self.nodes) else { return error.clone() };
        let Vault { width, height, open, .. } = self.vault;
        let node_bytes = Wiring::NODE_BYTES + Graph::NODE_BYTES + Network::NODE_BYTES;
        let bitmaps = self.vault.bytes() as u64 + open.len() as u64 * Wiring::WORD_BYTES as u64;
        // A floor and two floods on it, for the distances, the route or the keys out of reach.
        let floods = 3 * (*width as u64 + 1) * (*height as u64 + 2);
        let needed =
            (bitmaps + floods + nodes as u64 * node_bytes as u64).div_ceil(1 << 20) + SEARCH_MIB;
        if needed << 20 <= self.resources.max_memory {
            return error.clone();
        }
        self.resources.out_of_memory(format!("the tables of this grid fit in {needed} MiB"))
    }

    fn on_floor(&self, setting: &Setting, stats: &mut PartStats) -> Found {
        let floor = self.floor(setting)?;
        self.resources.begin("search");
        if self.options.stats {
            let open = (0..floor.size() as u32).filter(|&at| floor.is_open(at, floor.keys));
            stats.graph_nodes = open.count() as u64;
        }
        stats.keys_searched = floor.keys.len() as u64;
        let steps = match self.options.solver {
            _ if !Blocked::find(&floor)?.keys.is_empty() => None,
            Solver::Steps => solve_by_steps(&floor, stats)?,
            _ => solve_by_memo(&floor, stats)?,
        };
        Ok(steps.map(|steps| Route { steps, moves: Vec::new() }))
    }

    /// The outcome of a search that has ended, with the steps of its route if they are wanted.
    fn spell_out(&self, setting: &Setting, best: Option<Route>) -> Result<Outcome, Stop> {
        let Some(best) = best else {
            return Ok(Outcome::NoRoute(Blocked::find(&self.floor(setting)?)?));
        };
        let steps = best.steps;
        if !(self.options.route && self.options.solver.finds_route()) {
            return Ok(Outcome::Solved { steps, route: None });
        }
        match self.floor(setting).and_then(|floor| replay(&floor, &best.moves)) {
            Ok(moves) => Ok(Outcome::Solved { steps, route: Some(moves) }),
            Err(error) => Err(Stop::new(error, steps, Some(best))),
        }
    }

    /// What can be said of a search that a limit has stopped, within the [`GRACE`].
    #[cold]
    fn salvage(&self, setting: &Setting, stop: Stop) -> Result<Outcome, Error> {
        let Stop { at_least, best, .. } = stop;
        let mut error = *stop.error;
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
        let walk = || -> Result<Option<Blocked>, Error> {
            let floor = (self.floor)(&resources)?.with_setting(setting);
            let best = if best.is_some() { best } else { nearest_key_first(&floor)? };
            let Some(best) = best else { return Blocked::find(&floor).map(Some) };
            let bounds = bounds.insert(bounds_with(&best));
            bounds.at_least = at_least.max(farthest_key(&floor)?);
            // A route that is not the best can come out shorter on the floor than it was planned.
            let moves = route.insert(replay(&floor, &best.moves)?);
            bounds.at_most = moves.iter().map(|it| it.path.len() as u64).sum();
            Ok(None)
        };
        if let Ok(Some(blocked)) = walk() {
            return Ok(Outcome::NoRoute(blocked));
        }
        if let Some(bounds) = bounds {
            error.set_bounds(bounds);
        }
        let route = route.filter(|_| self.options.route);
        if self.options.best_effort { Ok(Outcome::Stopped { error, route }) } else { Err(error) }
    }
}
