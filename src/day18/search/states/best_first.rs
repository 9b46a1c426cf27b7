//! Dijkstra's algorithm on costs that a guide's bound has raised, which is A*.

use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::{iter, mem};

use ahash::AHashMap;
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::bounds::HOPELESS;
use crate::day18::map::{Route, State, Stop};
use crate::day18::problem::Problem;
use crate::limits::{Progress, Resources};

/// What steers the search. Some best route must survive it, with no bound above its true cost.
pub trait Guide {
    /// What the guide remembers about a state.
    type Note: Copy + Default;

    /// Lists the states that follow `parent`.
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        parent: &Arrival<Self::Note>,
        children: &mut Vec<Arrival<Self::Note>>,
    );

    /// Works harder on the bound of a state that is about to be expanded.
    #[inline(always)]
    fn reconsider<S: Simd>(&mut self, _: S, _: &Problem, _: &mut Arrival<Self::Note>) {}

    /// The note with which to open a state again that was reached twice at the same cost, if the
    /// `known` note does not cover the `new` one.
    #[inline(always)]
    fn merge(_known: &Self::Note, _new: &Self::Note) -> Option<Self::Note> {
        None
    }

    /// The memory that the guide's own tables may grow to.
    fn bytes(&self) -> usize {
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

pub enum Halt {
    Exhausted,
    Impatient,
    Limit(Stop),
}

struct Visit<Note> {
    arrival: Arrival<Note>,
    parent: u32,
    is_superseded: bool,
}

struct Frontier<Note> {
    visits: Vec<Visit<Note>>,
    /// Each state's latest visit.
    latest: AHashMap<State, u32>,
    /// The complement of cost + bound, and below it the visit. So the least estimate comes first,
    /// and among equals the newest state, which is nearest to the end.
    queue: BinaryHeap<u64>,
    /// The best entry since the last was taken, or 0. It is often next, and then skips the queue.
    newest: u64,
}

/// Expands at most `patience` states.
#[simd]
pub fn best_first<S: Simd, G: Guide>(
    simd: S,
    problem: &Problem,
    guide: &mut G,
    patience: usize,
    with_moves: bool,
    resources: &Resources,
) -> Result<Route, Halt> {
    let start = Arrival { state: problem.start, cost: 0, bound: 0, note: G::Note::default() };
    let mut frontier = Frontier::new();
    frontier.offer(start, 0, G::merge);
    let (mut children, mut expansions, mut at_least) = (Vec::with_capacity(32), 0, 0);

    while let Some(index) = frontier.pop() {
        let arrival = &mut frontier.visits[index as usize].arrival;
        if arrival.state.wanted().is_empty() {
            return Ok(frontier.route(index, with_moves));
        }
        let bound = arrival.bound;
        at_least = at_least.max(arrival.cost + bound);
        guide.reconsider(simd, problem, arrival);
        if arrival.bound > bound {
            frontier.enqueue(index);
            continue;
        }
        if expansions == patience {
            return Err(Halt::Impatient);
        }
        expansions += 1;
        guide.expand(simd, problem, arrival, &mut children);

        let states = frontier.visits.len() + children.len();
        let stop = |error| Halt::Limit(Stop::new(error, at_least.into(), None));
        if !resources.has_room((states * Frontier::<G::Note>::VISIT_BYTES + guide.bytes()) as u64) {
            return Err(stop(resources.out_of_memory("it keeps every state that it meets")));
        }
        if expansions.is_multiple_of(128) {
            resources
                .report(Progress::Search {
                    states: states as u64,
                    at_least: at_least.into(),
                    at_most: None,
                })
                .map_err(stop)?;
        }
        for &child in &children {
            frontier.offer(child, index, G::merge);
        }
        children.clear();
    }
    Err(Halt::Exhausted)
}

impl<Note: Copy> Frontier<Note> {
    /// A visit in all three tables, at the moment when each doubles.
    const VISIT_BYTES: usize = 2 * (size_of::<Visit<Note>>() + size_of::<u64>()) + 60;

    fn new() -> Self {
        const LIKELY_STATES: usize = 400;
        Self {
            visits: Vec::with_capacity(LIKELY_STATES),
            latest: AHashMap::with_capacity(LIKELY_STATES),
            queue: BinaryHeap::with_capacity(LIKELY_STATES),
            newest: 0,
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        loop {
            let mut entry = mem::take(&mut self.newest);
            if entry == 0 {
                entry = self.queue.pop()?;
            } else if let Some(mut top) = self.queue.peek_mut().filter(|top| **top > entry) {
                mem::swap(&mut *top, &mut entry);
            }
            let index = entry as u32;
            if !self.visits[index as usize].is_superseded {
                return Some(index);
            }
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, index: u32) {
        let Arrival { cost, bound, .. } = self.visits[index as usize].arrival;
        if bound != HOPELESS {
            let entry = u64::from(!(cost + bound)) << 32 | u64::from(index);
            let worse = self.newest.min(entry);
            self.newest = self.newest.max(entry);
            if worse != 0 {
                self.queue.push(worse);
            }
        }
    }

    /// Opens a state, unless it is known to be reached as well.
    #[inline(always)]
    fn offer(
        &mut self,
        mut arrival: Arrival<Note>,
        parent: u32,
        merge: impl Fn(&Note, &Note) -> Option<Note>,
    ) {
        let index = self.visits.len() as u32;
        match self.latest.entry(arrival.state) {
            Entry::Vacant(entry) => _ = entry.insert(index),
            Entry::Occupied(mut entry) => {
                let known = &mut self.visits[*entry.get() as usize];
                if arrival.cost > known.arrival.cost {
                    return;
                }
                if arrival.cost == known.arrival.cost {
                    let Some(note) = merge(&known.arrival.note, &arrival.note) else { return };
                    // Each bound was only proved under its own note.
                    (arrival.note, arrival.bound) = (note, 0);
                }
                known.is_superseded = true;
                entry.insert(index);
            }
        }
        self.visits.push(Visit { arrival, parent, is_superseded: false });
        self.enqueue(index);
    }

    fn route(&self, last: u32, with_moves: bool) -> Route {
        let visit = |index: u32| &self.visits[index as usize];
        let mut moves = Vec::new();
        if with_moves {
            let chain = iter::successors(Some(last), |&index| Some(visit(index).parent));
            moves.extend(chain.take_while(|&index| index != 0).map(|index| {
                visit(visit(index).parent).arrival.state.move_to(visit(index).arrival.state)
            }));
            moves.reverse();
        }
        Route { steps: visit(last).arrival.cost.into(), moves }
    }
}
