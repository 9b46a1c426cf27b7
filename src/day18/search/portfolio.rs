//! For hard maps, an *algorithm portfolio* (Gomes and Selman, "Algorithm portfolios", 2001).
//!
//! | search | at its best with |
//! | --- | --- |
//! | [`AStar`] with the Held–Karp bound | loops, and one or two robots to a region |
//! | the search over [`Orders`] | more robots in a region, and doors that make distances lie |
//! | a [`Beam`] | finding the good route that the others need, and that a stopped solve gives |
//!
//! They work in *rounds* of counted [`Work`], and share the best route only between rounds. So the
//! route is the same on every run, and for any number of threads.

use super::astar::{AStar, Status};
use super::beam::Beam;
use super::heuristic::{Arrival, Heuristic};
use crate::day18::map::{Route, Stop};
use crate::day18::orders::Orders;
use crate::day18::outcome::PartStats;
use crate::day18::problem::Problem;
use crate::day18::tuning::{Tuning, Work};
use crate::error::Error;
use crate::limits::Progress;

/// Rounds grow to this. The limits are checked and the progress is reported between them.
const LONGEST_ROUND: Work = 8_000_000;

#[inline(never)]
pub fn portfolio(
    heuristic: &Heuristic<'_>,
    tuning: Tuning,
    stats: &mut PartStats,
) -> Result<Route, Stop> {
    let problem = heuristic.problem;
    let resources = &problem.resources;
    let mut best = greedy_route(problem)?;
    let mut at_least = stats.first_bound;
    let mut states = AStar::new(problem, Some(heuristic)).ok().filter(|_| tuning.uses_states);
    let mut beam = tuning.uses_states.then(|| Beam::new(heuristic));
    let mut orders = Orders::new(problem);
    let mut orders_fit = true;
    // The search that suits the map starts alone, so that on an easy one the other costs nothing.
    // Two robots that share a region still have few enough states.
    let robots = problem.start.spots().count();
    let is_shared = problem.lone_keys != problem.order.wanted;
    let orders_first = is_shared && robots > 2 && orders.can_run(best.steps);
    let head_start = if orders_first { tuning.head_start / 16 } else { tuning.head_start };
    let mut round = tuning.first_round;
    let mut done: Work = 0;

    while at_least < best.steps {
        let steps = best.steps;
        let reached = stats.states_reached;
        let mut may_go_on =
            resources.report(Progress::Search { states: reached, at_least, at_most: Some(steps) });
        if states.is_none() && !(orders_fit && orders.can_run(steps)) {
            let advice = "neither search fits, but a higher limit may do";
            may_go_on = may_go_on.and(Err(resources.out_of_memory(advice)));
        }
        if let Err(error) = may_go_on {
            return Err(Stop::new(error, at_least, Some(best)));
        }

        let have_started = done >= head_start || !orders_first;
        let running = states.as_mut().filter(|_| have_started);
        let searching = beam.as_mut().filter(|_| have_started);
        let for_orders = if running.is_none() {
            2 * round
        } else if done < head_start || !orders.can_run(steps) {
            0
        } else if robots == 1 && done / 2 > head_start {
            // With one robot, the search over orders wins soon or hardly ever.
            round / 4
        } else {
            round
        };
        let (from_states, (from_orders, from_beam)) = resources.join(
            running.is_some() && (for_orders > 0 || round == LONGEST_ROUND),
            || running.map(|states| states.advance(round, steps, stats)),
            || {
                let from_orders = (for_orders > 0).then(|| orders.advance(for_orders, steps));
                (from_orders, searching.map(|beam| beam.advance(round, steps)))
            },
        );
        stats.branches_visited = orders.visits();
        at_least = at_least.max(states.as_ref().map_or(0, |states| states.at_least));
        at_least = at_least.max(orders.at_least());
        best = orders.take_route().unwrap_or(best);
        match from_beam {
            Some(Ok(Some(route))) if route.steps < best.steps => best = route,
            Some(Err(_)) => beam = None,
            _ => {}
        }
        // A deadline shows again in the next report. Short of memory, A* and then the beam give way
        // to the search over orders, which takes little.
        match (from_states, from_orders) {
            (Some(Ok(Status::Finished(route))), _) => return Ok(route),
            (Some(Ok(Status::Exhausted)), _) => break,
            (_, Some(Err(_))) if states.is_none() => orders_fit = beam.take().is_some(),
            (Some(Err(_)), _) | (_, Some(Err(_))) => states = None,
            _ => {}
        }
        done += round;
        round = LONGEST_ROUND.min(round + round.div_ceil(4));
    }
    Ok(best)
}

/// The route that always makes the cheapest move.
fn greedy_route(problem: &Problem) -> Result<Route, Error> {
    let mut here = Arrival::at(problem.start);
    let mut moves = Vec::new();
    while let Some(next) = here.children(problem)?.into_iter().min_by_key(|it| it.cost) {
        moves.push(here.state.move_to(next.state));
        here = next;
    }
    Ok(Route { steps: here.cost.into(), moves })
}
