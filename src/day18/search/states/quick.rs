//! The guide for mazes without loops, which takes a few hundred cycles a state.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::bounds::Cuts;
use super::guide::{Arrival, Guide};
use super::rules::{Detours, goes_first};
use crate::day18::map::{BareMove, SPOTS};
use crate::day18::problem::Problem;
use crate::day18::tuning::Work;

/// The bound from cuts, and the rules that withhold moves.
pub struct Quick {
    pub cuts: Cuts,
    detours: Detours,
}

impl Quick {
    #[simd]
    pub fn new<S: Simd>(simd: S, problem: &Problem) -> Self {
        Self { cuts: Cuts::new(simd, problem), detours: Detours::new(simd, problem) }
    }

    /// Lists the states after the moves that no rule withholds.
    #[inline(always)]
    pub fn standing_moves<S: Simd, Note: Copy>(
        &self,
        simd: S,
        problem: &Problem,
        parent: &Arrival<Note>,
        children: &mut Vec<Arrival<Note>>,
    ) -> Work {
        let (state, mut work) = (parent.state, 0);
        for from in state.spots() {
            if (problem.region_keys(from) & state.wanted()).is_empty() {
                continue;
            }
            let choices = problem.choices(simd, state, from, &mut work);
            let is_first =
                problem.regions.len() > 1 && goes_first(simd, problem, state, from, &choices);
            if is_first {
                children.clear();
            }
            for key in self.detours.standing(simd, problem, &choices).iter() {
                children.push(parent.after(BareMove { from, key }, choices.costs[key]));
            }
            if is_first {
                break;
            }
        }
        work
    }
}

impl Guide for Quick {
    type Note = ();

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        parent: &Arrival<()>,
        children: &mut Vec<Arrival<()>>,
    ) -> Work {
        let (state, work) = (parent.state, self.standing_moves(simd, problem, parent, children));
        if children.len() == 1 {
            // A forced move needs no bound to choose it.
            return work;
        }
        let tally = self.cuts.tally(simd, state.wanted());
        let (mut ends, mut total) = ([0; SPOTS], tally.round_trips());
        if problem.regions.len() > 1 {
            for spot in state.spots() {
                ends[spot] = tally.ends(spot) as i32;
                total += i64::from(ends[spot]);
            }
        }
        for child in children {
            let BareMove { from, key } = state.move_to(child.state);
            child.bound = (total - i64::from(ends[from]) + tally.ends(key)) as u32;
        }
        work
    }
}
