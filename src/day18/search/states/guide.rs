//! What steers the search over states.

use fearless_simd::Simd;

use crate::day18::map::{BareMove, State};
use crate::day18::problem::Problem;
use crate::day18::tuning::Work;

/// Some best route must survive a guide, with no bound above its true cost.
pub trait Guide {
    /// What the guide remembers about a state.
    type Note: Copy + Default;

    /// Lists the states that follow `parent`, and gives the work that this took.
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        parent: &Arrival<Self::Note>,
        children: &mut Vec<Arrival<Self::Note>>,
    ) -> Work;

    /// Works harder on the bound of a state that is about to be expanded.
    #[inline(always)]
    fn reconsider<S: Simd>(&mut self, _: S, _: &Problem, _: &mut Arrival<Self::Note>) -> Work {
        0
    }

    /// The memory that the guide's own tables may grow to.
    fn bytes(&self) -> u64 {
        0
    }
}

/// A state, as one route reaches it.
#[derive(Clone, Copy)]
pub struct Arrival<Note> {
    pub state: State,
    /// The steps so far.
    pub cost: u32,
    /// No route from here has fewer steps.
    pub bound: u32,
    pub note: Note,
}

impl<Note: Copy> Arrival<Note> {
    /// After one more move of so many `steps`. The bound, less those, still holds.
    #[inline(always)]
    pub const fn after(&self, next: BareMove, steps: i32) -> Self {
        let (cost, bound) = (self.cost + steps as u32, self.bound.saturating_sub(steps as u32));
        Self { state: self.state.after(next), cost, bound, note: self.note }
    }

    /// No whole route this way is shorter.
    #[inline(always)]
    pub const fn estimate(&self) -> u32 {
        self.cost + self.bound
    }
}

/// Every move, and no bound.
pub struct Blind;

impl Guide for Blind {
    type Note = ();

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        parent: &Arrival<()>,
        children: &mut Vec<Arrival<()>>,
    ) -> Work {
        let mut work = 0;
        for from in parent.state.spots() {
            let choices = problem.choices(simd, parent.state, from, &mut work);
            for key in choices.keys.iter() {
                children.push(parent.after(BareMove { from, key }, choices.costs[key]));
            }
        }
        work
    }
}
