//! For hard maps, an *algorithm portfolio* (Gomes and Selman, "Algorithm portfolios", 2001).
//!
//! | search | at its best with |
//! | --- | --- |
//! | [`AStar`], with Held–Karp and the pattern databases | one or two robots in a region |
//! | the search over [`Orders`] | more robots in a region |
//!
//! The search that suits the map starts alone, so that on an easy map the other costs nothing.
//! After that head start they get equal shares, unless the map has only one robot. They work in
//! *rounds* of counted [`Work`], and share the best route only between rounds. So the route is the
//! same on every run, and for any number of threads.
//!
//! Neither can go. On `gen day18 --loops 0.05 --robots 4 --seed 1`, A* alone does over 120 times
//! the work, and with one robot the search over orders alone does over 47 times.

use super::astar::{AStar, Status};
use super::heuristic::Heuristic;
use crate::day18::map::{Route, Stop};
use crate::day18::orders::Orders;
use crate::day18::outcome::PartStats;
use crate::day18::problem::Problem;
use crate::day18::tuning::{Tuning, Work};
use crate::error::{Error, Result};
use crate::limits::Progress;

/// Rounds grow to this. The progress is reported between them. On a large floor one state can take
/// tens of millions, and in shorter rounds the other thread would wait for it.
const LONGEST_ROUND: Work = 64_000_000;

/// The best route, of which `stats` has the first bound.
#[inline(never)]
pub fn portfolio(
    heuristic: &mut Heuristic<'_>,
    tuning: Tuning,
    stats: &mut PartStats,
) -> Result<Route, Stop> {
    let problem = heuristic.problem;
    let mut portfolio = Portfolio {
        problem,
        tuning,
        orders: Orders::new(problem),
        best: heuristic.greedy_route()?,
        at_least: stats.first_bound,
        done: 0,
        stats,
    };
    let mut ended = if tuning.uses_states {
        portfolio.run_both(heuristic)
    } else {
        portfolio.run_orders(Work::MAX)
    };
    // The search over orders takes little memory, so it can go on without A*. But where it needs
    // A* it may never end, so it gets only four times the work so far, and a few seconds' worth
    // more. A real map with shared rooms can need twice the work that fills the default memory.
    if let Err(Error::Memory { .. }) = ended {
        heuristic.patterns.clear();
        ended = portfolio.run_orders(5 * portfolio.done + tuning.last_chance).and(ended);
    }
    let Portfolio { best, at_least, .. } = portfolio;
    match ended {
        Err(error) if at_least < best.steps => Err(Stop::new(error, at_least, Some(best))),
        _ => Ok(best),
    }
}

struct Portfolio<'a> {
    problem: &'a Problem,
    tuning: Tuning,
    orders: Orders<'a>,
    best: Route,
    /// No route is shorter. The search is over once this meets `best`.
    at_least: u64,
    /// The work of all rounds so far.
    done: Work,
    stats: &'a mut PartStats,
}

impl Portfolio<'_> {
    fn run_both(&mut self, heuristic: &mut Heuristic<'_>) -> Result<()> {
        let Self { problem, tuning, .. } = *self;
        let mut states = AStar::new(problem, Some(heuristic))?;
        // Two robots that share a region still have few enough states. With one robot, the search
        // over orders costs more than it gains.
        let robots = problem.start.spots().count();
        let orders_suit = robots > 2 && problem.lone_keys != problem.order.wanted;
        while let Some(round) = self.next_round()? {
            let expanded = self.stats.states_expanded.saturating_sub(tuning.states_before_patterns);
            let rows = expanded * tuning.rows_per_state;
            if rows > 0 && heuristic.grow_patterns(rows, self.best.steps) {
                self.offer(heuristic.greedy_route()?);
            }
            let runs_orders = (orders_suit || robots > 1 && self.done > tuning.head_start)
                && self.orders.can_run(self.best.steps);
            let runs_states = !(orders_suit && runs_orders) || self.done > tuning.head_start / 16;
            let Self { orders, stats, best, .. } = self;
            let steps = best.steps;
            let (from_states, from_orders) = problem.resources.join(
                runs_states && runs_orders,
                || runs_states.then(|| states.advance(Some(heuristic), round, steps, stats)),
                || runs_orders.then(|| orders.advance(round, best)),
            );
            self.at_least = self.at_least.max(states.at_least);
            if let Some(Status::Finished(route)) = from_states.transpose()? {
                self.offer(route);
            }
            from_orders.transpose()?;
        }
        Ok(())
    }

    /// Runs the search over orders alone, until it ends or so much `work` is done in all.
    fn run_orders(&mut self, work: Work) -> Result<()> {
        while let Some(round) = self.next_round()?
            && self.done < work
            && self.orders.can_run(self.best.steps)
        {
            self.orders.advance(round, &mut self.best)?;
        }
        Ok(())
    }

    /// Reports the progress, and gives each search's work in the next round, if one is needed.
    fn next_round(&mut self) -> Result<Option<Work>> {
        self.stats.branches_visited = self.orders.visits;
        self.at_least = self.at_least.max(self.orders.at_least(self.best.steps));
        let Self { at_least, best: Route { steps, .. }, .. } = *self;
        if at_least >= steps {
            return Ok(None);
        }
        let states = self.stats.states_reached;
        self.problem.resources.report(Progress::Search {
            states,
            at_least,
            at_most: Some(steps),
        })?;
        let round = LONGEST_ROUND.min(self.tuning.first_round + self.done / 8);
        self.done += round;
        Ok(Some(round))
    }

    fn offer(&mut self, route: Route) {
        if route.steps < self.best.steps {
            self.best = route;
        }
    }
}
