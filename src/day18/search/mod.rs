//! The search for the best route through a [`Problem`].
//!
//! `docs/day18.md` explains the method on an example. The proofs are here, beside the code.
//!
//! | file | job |
//! | --- | --- |
//! | [`astar`] | A* over states, which is Dijkstra's algorithm if it has no heuristic |
//! | [`heuristic`] | the moves from a state, and a bound for each, from the four below |
//! | [`dominance`] | moves that no best route needs |
//! | [`cuts`], on a [`cut_tree`] | the bound for mazes, which settles a real map |
//! | [`held_karp`] | the bound for loops, and for robots that share a region |
//! | [`pattern`] | the bound for doors that stand in loops |
//! | [`mod@portfolio`] | what takes over on a hard map |

mod astar;
mod cut_tree;
mod cuts;
mod dominance;
mod held_karp;
mod heuristic;
mod pattern;
mod portfolio;
#[cfg(test)]
mod tests;

use fearless_simd::dispatch;

use super::map::{KeySet, Route, Stop, letter_of};
use super::options::{Options, Solver};
use super::outcome::{PartStats, Waypoint};
use super::problem::Problem;
use super::tuning::{Tuning, Work};
use crate::limits::Progress;
use astar::{AStar, Status};
use cuts::{Cuts, HOPELESS};
use held_karp::{FIRST_TUNING, Multipliers};
use heuristic::{Arrival, Heuristic};
use portfolio::portfolio;

/// Longer than any route.
const NO_ROUTE: u64 = HOPELESS as u64;

/// The best route. Its moves may be left out unless the `options` ask for them.
pub fn search(
    problem: &Problem,
    options: &Options,
    tuning: Tuning,
    stats: &mut PartStats,
) -> Result<Route, Stop> {
    let resources = &problem.resources;
    if options.solver == Solver::Dijkstra {
        resources.begin("search");
        let route = dijkstra(problem, stats)?;
        return with_waypoints(route, problem, None, options, stats);
    }
    resources.begin("bounds");
    let level = resources.level();
    let mut cuts = Cuts::empty();
    dispatch!(level, simd => cuts.fill(simd, problem));
    let heuristic_for =
        |last_keys| dispatch!(level, simd => Heuristic::new(simd, problem, &cuts, last_keys));
    let mut quick_pass = |heuristic: &Heuristic<'_>, best: u64| {
        let mut states = AStar::new(problem, Some(heuristic))?;
        states.with_moves = options.route;
        states.advance(Some(heuristic), tuning.patience, best, stats)
    };

    // A key that may be the last is cheap to leave for later, which weakens the detour rule. So
    // guess each robot's last key, and look only for routes of up to `otherwise` steps, which no
    // route that ends on other keys can beat. If the best route is shorter than that, it ends on
    // the guess, and the search is exact. If it is not, a route of just that length is a best one.
    // So any route that is found is the answer. Without the guess, the hardest real map takes 101
    // states in part 1, not 68.
    let (likeliest, otherwise) = dispatch!(level, simd => cuts.likeliest_last_keys(simd, problem));
    let mut heuristic = heuristic_for(likeliest);
    resources.begin("search");
    let mut status = quick_pass(&heuristic, NO_ROUTE.min(otherwise + 1));
    if options.stats || !matches!(status, Ok(Status::Finished(_))) {
        heuristic = heuristic_for(KeySet::ALL);
    }
    if matches!(status, Ok(Status::Exhausted)) {
        status = quick_pass(&heuristic, NO_ROUTE);
    }
    // If a limit has stopped the pass, the portfolio meets it again, and has more to say of it.
    let route = if let Ok(Status::Finished(route)) = status {
        route
    } else {
        stats.first_bound = heuristic.add_held_karp().into();
        portfolio(&mut heuristic, tuning, stats)?
    };
    with_waypoints(route, problem, Some(&heuristic), options, stats)
}

/// A problem always has a route, so this ends with one or at a limit.
fn dijkstra(problem: &Problem, stats: &mut PartStats) -> Result<Route, Stop> {
    const BETWEEN_REPORTS: Work = 500_000;
    let mut states = AStar::new(problem, None)?;
    loop {
        let status = states.advance(None, BETWEEN_REPORTS, NO_ROUTE, stats);
        let at_least = states.at_least;
        let stop = |error| Stop::new(error, at_least, None);
        if let Status::Finished(route) = status.map_err(stop)? {
            return Ok(route);
        }
        let progress = Progress::Search { states: stats.states_reached, at_least, at_most: None };
        problem.resources.report(progress).map_err(stop)?;
    }
}

/// Notes the heuristic at the start and along the `route`, if the `options` ask for that.
fn with_waypoints(
    route: Route,
    problem: &Problem,
    heuristic: Option<&Heuristic<'_>>,
    options: &Options,
    stats: &mut PartStats,
) -> Result<Route, Stop> {
    let bound = |state| {
        heuristic
            .map_or(0, |heuristic| heuristic.tuned(state, Multipliers::NONE, FIRST_TUNING).0.into())
    };
    let mut here = Arrival::at(problem.start);
    if options.stats {
        stats.first_bound = bound(here.state);
    }
    if options.stats && options.route {
        stats.along_route.push(Waypoint { key: None, steps: 0, bound: stats.first_bound });
        for &next in &route.moves {
            let stop = |error| Stop::new(error, route.steps, Some(route.clone()));
            let state = here.state.after(next);
            let mut children = here.children(problem).map_err(stop)?.into_iter();
            here =
                children.find(|child| child.state == state).expect("a route makes only open moves");
            let key = Some(letter_of(next.key));
            stats.along_route.push(Waypoint { key, steps: here.cost.into(), bound: bound(state) });
        }
    }
    Ok(route)
}
