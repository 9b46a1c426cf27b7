//! The solvers `astar` and `dijkstra`: one best-first search over the order of the keys.
//!
//! A [`State`] is the keys that are still wanted and the spots where robots stand, and a move
//! sends one robot to one key. A real map has 230,000 such states. A few ideas leave under a
//! hundred, and each is exact on every map:
//!
//! ```text
//!     ###########
//!     #d.C.b.@.c#      b lies on the way to d: it is dropped            (prerequisites)
//!     #######.###      d waits for c: no move to it is tried before     (prerequisites)
//!     #e......a.#      the corridor to d is walked once if d is last,
//!     ###########      and else twice: add that up for every corridor   (cuts)
//!                      a is one step off the way to e: fetch it now     (detours)
//! ```
//!
//! The search is Dijkstra's algorithm. A [`Guide`] adds to each state a *bound*, a cost that no
//! route from there can beat, which makes it A*, and withholds moves that no best route needs.
//!
//! | guide | bound | withholds | used by |
//! | --- | --- | --- | --- |
//! | [`Blind`] | 0 | nothing but what waits for a prerequisite | `dijkstra` |
//! | [`Quick`] | [`cuts`] | [`detours`], and other robots while one [`goes_first`] | `astar`, at first |
//! | [`Thorough`] | also [`held_karp`] | [`detours`] and [`bans`] | `astar`, if loops or shared regions hold it up |

mod bans;
mod best_first;
mod cuts;
mod detours;
mod goes_first;
mod guides;
mod held_karp;
#[cfg(test)]
mod tests;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::keys::{Leg, State};
use super::problem::Problem;
use super::{Solver, Tuning};
use crate::{Error, Resources};
use best_first::{Guide, Stop, best_first};
use guides::{Blind, Quick, Thorough};

/// A best route.
pub struct Tour {
    pub steps: u64,
    /// Empty unless they were asked for.
    pub legs: Vec<Leg>,
}

pub fn search(
    problem: &Problem,
    solver: Solver,
    with_legs: bool,
    tuning: Tuning,
    resources: &Resources,
) -> Result<Tour, Error> {
    let level = resources.level();
    let result = if solver == Solver::Dijkstra {
        run(problem, &mut Blind, usize::MAX, with_legs, resources)
    } else {
        resources.begin("bounds");
        let mut quick = dispatch!(level, simd => Quick::new(simd, problem));
        match run(problem, &mut quick, tuning.patience, with_legs, resources) {
            Err(Stop::Impatient) => {
                run(problem, &mut Thorough::new(quick, problem), usize::MAX, with_legs, resources)
            }
            result => result,
        }
    };
    match result {
        Ok(tour) => Ok(tour),
        Err(Stop::Exhausted | Stop::Impatient) => unreachable!("every `Problem` has a route"),
        Err(Stop::OutOfMemory { at_least }) => {
            let at_most = dispatch!(level, simd => nearest_key_first(simd, problem));
            let hint =
                if solver == Solver::Dijkstra { "; the solver astar needs less" } else { "" };
            Err(resources.out_of_memory(format!(
                "the best route has at least {at_least} and at most {at_most} steps{hint}"
            )))
        }
    }
}

fn run(
    problem: &Problem,
    guide: &mut impl Guide,
    patience: usize,
    with_legs: bool,
    resources: &Resources,
) -> Result<Tour, Stop> {
    resources.begin("search");
    dispatch!(resources.level(), simd => best_first(simd, problem, guide, patience, with_legs, resources))
}

/// The length of a greedy route, which the best one cannot pass.
#[simd]
fn nearest_key_first<S: Simd>(simd: S, problem: &Problem) -> u64 {
    let nearest = |state: State| {
        let legs = state.spots().flat_map(|from| {
            let choices = problem.choices(simd, state, from);
            choices.keys.iter().map(move |key| (choices.costs[key], Leg { from, key }))
        });
        legs.min_by_key(|&(cost, _)| cost)
    };
    let (mut state, mut steps) = (problem.start, 0);
    while let Some((cost, leg)) = nearest(state) {
        (state, steps) = (state.after(leg), steps + cost as u64);
    }
    steps
}
