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

mod best_first;
mod bounds;
mod guides;
mod rules;
#[cfg(test)]
mod tests;

use fearless_simd::dispatch;

use crate::day18::map::{Route, Stop};
use crate::day18::options::Solver;
use crate::day18::problem::Problem;
use crate::day18::tuning::Tuning;
use crate::limits::Resources;
use best_first::{Guide, Halt, best_first};
use guides::{Blind, Quick, Thorough};

pub fn search(
    problem: &Problem,
    solver: Solver,
    with_moves: bool,
    tuning: Tuning,
    resources: &Resources,
) -> Result<Route, Stop> {
    let level = resources.level();
    let result = if solver == Solver::Dijkstra {
        run(problem, &mut Blind, usize::MAX, with_moves, resources)
    } else {
        resources.begin("bounds");
        let mut quick = dispatch!(level, simd => Quick::new(simd, problem));
        match run(problem, &mut quick, tuning.patience, with_moves, resources) {
            Err(Halt::Impatient) => {
                run(problem, &mut Thorough::new(quick, problem), usize::MAX, with_moves, resources)
            }
            result => result,
        }
    };
    match result {
        Ok(route) => Ok(route),
        Err(Halt::Exhausted | Halt::Impatient) => unreachable!("every `Problem` has a route"),
        Err(Halt::Limit(stop)) => Err(stop),
    }
}

fn run(
    problem: &Problem,
    guide: &mut impl Guide,
    patience: usize,
    with_moves: bool,
    resources: &Resources,
) -> Result<Route, Halt> {
    resources.begin("search");
    dispatch!(resources.level(), simd => best_first(simd, problem, guide, patience, with_moves, resources))
}
