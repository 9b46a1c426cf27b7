//! The three guides, which put the bounds and the pruning rules together.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::best_first::{Arrival, Guide};
use super::bounds::{Cuts, HeldKarp, Penalties, Schedule, Task};
use super::rules::{Bans, Detours, goes_first};
use crate::day18::map::{BareMove, KeySet, MAX_ROBOTS, SPOTS, State};
use crate::day18::problem::Problem;

/// Every move, and no bound.
pub struct Blind;

impl Guide for Blind {
    type Note = ();

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        &Arrival { state, cost, .. }: &Arrival<()>,
        children: &mut Vec<Arrival<()>>,
    ) {
        for from in state.spots() {
            let choices = problem.choices(simd, state, from);
            for key in choices.keys.iter() {
                let (state, cost) =
                    (state.after(BareMove { from, key }), cost + choices.costs[key] as u32);
                children.push(Arrival { state, cost, bound: 0, note: () });
            }
        }
    }
}

/// The bound from cuts and the detour rule, which take a few hundred cycles a state.
pub struct Quick {
    cuts: Cuts,
    detours: Detours,
}

impl Quick {
    #[simd]
    pub fn new<S: Simd>(simd: S, problem: &Problem) -> Self {
        Self { cuts: Cuts::new(simd, problem), detours: Detours::new(simd, problem) }
    }
}

impl Guide for Quick {
    type Note = ();

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        &Arrival { state, cost, bound, .. }: &Arrival<()>,
        children: &mut Vec<Arrival<()>>,
    ) {
        for from in state.spots() {
            if (problem.region_keys(from) & state.wanted()).is_empty() {
                continue;
            }
            let choices = problem.choices(simd, state, from);
            let is_first =
                problem.regions.len() > 1 && goes_first(simd, problem, state, from, &choices);
            if is_first {
                children.clear();
            }
            for key in self.detours.standing(simd, problem, &choices).iter() {
                let steps = choices.costs[key] as u32;
                let (state, bound) =
                    (state.after(BareMove { from, key }), bound.saturating_sub(steps));
                children.push(Arrival { state, cost: cost + steps, bound, note: () });
            }
            if is_first {
                break;
            }
        }
        if children.len() == 1 {
            // A forced move needs no bound to choose it, and the parent's, less the move, holds.
            return;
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
    }
}

/// The bounds of [`Quick`] and Held–Karp, which take microseconds a state. Bans order its robots,
/// and their proof needs every robot's moves, so here none goes first.
pub struct Thorough {
    quick: Quick,
    held_karp: HeldKarp,
    /// Those of each state that has been tuned. The first is where tuning starts.
    penalties: Vec<Penalties>,
}

#[derive(Clone, Copy, Default)]
pub struct Note {
    bans: Bans,
    /// An index into [`Thorough::penalties`]: the parent's until this state is tuned.
    penalties: u32,
    effort: Effort,
}

/// How much work has gone into a state's bound. Most states are put back for good before the last.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Effort {
    /// It is the parent's, less the move.
    #[default]
    None,
    /// With the parent's penalties.
    Weighed,
    Tuned,
}

impl Thorough {
    pub fn new(quick: Quick, problem: &Problem) -> Self {
        Self { quick, held_karp: HeldKarp::new(problem), penalties: vec![Penalties::NONE] }
    }

    /// The sum over the regions of the better of the two bounds.
    #[inline(always)]
    fn bound<S: Simd>(
        &self,
        simd: S,
        problem: &Problem,
        (state, bans): (State, &Bans),
        penalties: &mut Penalties,
        schedule: Schedule,
    ) -> u32 {
        let mut total: u32 = 0;
        for region in &problem.regions {
            let keys = region.keys & state.wanted();
            if keys.is_empty() {
                continue;
            }
            // Only a lone robot has to fetch the prerequisites in its region itself.
            let first = if region.lone_robot.is_some() { problem.ready(simd, keys) } else { keys };
            let (mut robots, mut count) = ([(0, KeySet::EMPTY); MAX_ROBOTS], 0);
            for (spot, banned) in state.spots().zip(bans.0) {
                if problem.region_keys(spot) == region.keys {
                    robots[count] = (spot, first - banned);
                    count += 1;
                }
            }
            let task = Task { region, keys, robots: &robots[..count] };
            let from_trees = self.held_karp.bound(simd, &task, penalties, schedule);
            let tally = self.quick.cuts.tally(simd, keys);
            let from_cuts = tally.round_trips() + tally.ends(robots[0].0);
            total = total.saturating_add(from_trees.max(from_cuts as u32));
        }
        total
    }
}

impl Guide for Thorough {
    type Note = Note;

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        parent: &Arrival<Note>,
        children: &mut Vec<Arrival<Note>>,
    ) {
        let mut bans = parent.note.bans;
        for (rank, from) in parent.state.spots().enumerate() {
            let choices = problem.choices(simd, parent.state, from);
            for key in (self.quick.detours.standing(simd, problem, &choices) - bans.0[rank]).iter()
            {
                let (next, steps) = (BareMove { from, key }, choices.costs[key] as u32);
                let (state, bans) =
                    (parent.state.after(next), bans.after(parent.state, rank, next));
                let note = Note { bans, effort: Effort::None, ..parent.note };
                let (cost, bound) = (parent.cost + steps, parent.bound.saturating_sub(steps));
                children.push(Arrival { state, cost, bound, note });
            }
            let least = &problem.distances.least[from];
            bans.0[rank] |= choices.keys.filter(|key| choices.costs[key] == least[key]);
        }
    }

    #[inline(always)]
    fn reconsider<S: Simd>(&mut self, simd: S, problem: &Problem, arrival: &mut Arrival<Note>) {
        let Arrival { state, bound: known, note, .. } = arrival;
        while note.effort != Effort::Tuned {
            let (schedule, effort) = match (note.effort, note.penalties) {
                (_, 0) => (Schedule::FIRST, Effort::Tuned),
                (Effort::None, _) => (Schedule::AS_THEY_ARE, Effort::Weighed),
                _ => (Schedule::AGAIN, Effort::Tuned),
            };
            let mut penalties = self.penalties[note.penalties as usize];
            let bound = self.bound(simd, problem, (*state, &note.bans), &mut penalties, schedule);
            note.effort = effort;
            if effort == Effort::Tuned {
                note.penalties = self.penalties.len() as u32;
                self.penalties.push(penalties);
            }
            if bound > *known {
                *known = bound;
                return;
            }
        }
    }

    fn merge(known: &Note, new: &Note) -> Option<Note> {
        let bans = known.bans.common(&new.bans);
        (bans != known.bans).then_some(Note { bans, effort: Effort::None, ..*known })
    }

    fn bytes(&self) -> usize {
        2 * size_of_val(&self.penalties[..])
    }
}
