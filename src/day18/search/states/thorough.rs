//! The guide for loops and shared regions, which takes microseconds a state.

use fearless_simd::Simd;

use super::bounds::{HOPELESS, HeldKarp, Penalties, Schedule, Task};
use super::guide::{Arrival, Guide};
use super::quick::Quick;
use crate::day18::map::{MAX_ROBOTS, State};
use crate::day18::problem::Problem;
use crate::day18::tuning::Work;

/// The rules and the bound of [`Quick`], and the Held–Karp bound.
pub struct Thorough {
    quick: Quick,
    held_karp: HeldKarp,
    /// Those of each state that has been tuned. The first is where tuning starts.
    penalties: Vec<Penalties>,
}

#[derive(Clone, Copy, Default)]
pub struct Note {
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
        state: State,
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
            let (mut robots, mut count) = ([0; MAX_ROBOTS], 0);
            for spot in state.spots().filter(|&spot| problem.region_keys(spot) == region.keys) {
                robots[count] = spot;
                count += 1;
            }
            let task = Task { region, keys, first, robots: &robots[..count] };
            let from_trees = self.held_karp.bound(simd, &task, penalties, schedule);
            let tally = self.quick.cuts.tally(simd, keys);
            let from_cuts = tally.round_trips() + tally.ends(robots[0]);
            total = HOPELESS.min(total.saturating_add(from_trees.max(from_cuts as u32)));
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
    ) -> Work {
        let note = Note { effort: Effort::None, ..parent.note };
        self.quick.standing_moves(simd, problem, &Arrival { note, ..*parent }, children)
    }

    #[inline(always)]
    fn reconsider<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        arrival: &mut Arrival<Note>,
    ) -> Work {
        let (Arrival { state, bound: known, note, .. }, mut work) = (arrival, 0);
        while note.effort != Effort::Tuned {
            let (schedule, effort) = match (note.effort, note.penalties) {
                (_, 0) => (Schedule::FIRST, Effort::Tuned),
                (Effort::None, _) => (Schedule::AS_THEY_ARE, Effort::Weighed),
                _ => (Schedule::AGAIN, Effort::Tuned),
            };
            let mut penalties = self.penalties[note.penalties as usize];
            let bound = self.bound(simd, problem, *state, &mut penalties, schedule);
            work += schedule.work(state.wanted());
            note.effort = effort;
            if effort == Effort::Tuned {
                note.penalties = self.penalties.len() as u32;
                self.penalties.push(penalties);
            }
            if bound > *known {
                *known = bound;
                break;
            }
        }
        work
    }

    fn bytes(&self) -> u64 {
        2 * size_of_val(&self.penalties[..]) as u64
    }
}
