//! A* over states (Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of
//! minimum cost paths", 1968). Without a heuristic it is Dijkstra's algorithm.
//!
//! The heuristic is admissible but need not be consistent, so a state that is reached again more
//! cheaply is opened again.

use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::{iter, mem};

use ahash::AHashMap;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::held_karp::{Multipliers, NO_TREES, NO_TUNING, RETUNING};
use super::heuristic::{Arrival, Heuristic, expand};
use crate::day18::map::{BareMove, Route, State};
use crate::day18::outcome::PartStats;
use crate::day18::problem::Problem;
use crate::day18::tuning::Work;
use crate::error::Result;
use crate::limits::Lease;

/// The work of taking a state from the queue, and of offering one to it.
const TAKING: Work = 100;
const OFFERING: Work = 40;

/// What the search has to say after a round of work.
pub enum Status {
    /// There is more to do.
    Paused,
    /// No route beats this one.
    Finished(Route),
    /// No route beats the best that the search was told of.
    Exhausted,
}

/// An index into [`AStar::records`].
type RecordId = u32;

/// The cheapest known arrival at a state.
struct Record {
    arrival: Arrival,
    parent: RecordId,
    /// An index into [`AStar::multipliers`]: an ancestor's, until this state is tuned.
    multipliers: u32,
}

/// An entry of the queue. Its high half is an estimate with all bits flipped, and its low half is a
/// record. So the greatest ticket has the least estimate, and among equals the newest state, which
/// is nearest to the end. A ticket is stale once its record's estimate has changed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket(u64);

impl Ticket {
    /// Less than any real ticket, since no estimate is `u32::MAX`.
    const NONE: Self = Self(0);

    const fn new(estimate: u64, record: RecordId) -> Self {
        Self(!estimate << RecordId::BITS | record as u64)
    }

    const fn record(self) -> RecordId {
        self.0 as RecordId
    }
}

/// A search that can be paused.
pub struct AStar<'a> {
    problem: &'a Problem,
    /// Whether its route is to have moves.
    pub with_moves: bool,
    records: Vec<Record>,
    ids: AHashMap<State, RecordId>,
    queue: BinaryHeap<Ticket>,
    /// The best ticket since the last was taken. It is often next, and then skips the queue.
    newest: Ticket,
    /// The multipliers of the Held–Karp bound, each set with the record that it was tuned for.
    multipliers: Vec<(RecordId, Multipliers)>,
    /// No route is shorter than this, or than the best that the search was told of.
    pub at_least: u64,
    /// By how much the last round went over its work.
    debt: Work,
    lease: Lease,
}

impl<'a> AStar<'a> {
    pub fn new(problem: &'a Problem, heuristic: Option<&Heuristic<'_>>) -> Result<Self> {
        /// Enough for a real map.
        const LIKELY_STATES: usize = 224;
        let mut search = Self {
            problem,
            with_moves: true,
            records: Vec::new(),
            ids: AHashMap::new(),
            queue: BinaryHeap::new(),
            newest: Ticket::new(0, 0),
            multipliers: Vec::new(),
            at_least: 0,
            debt: 0,
            lease: problem.resources.lease(),
        };
        search.reserve(LIKELY_STATES)?;
        let arrival = Arrival::at(problem.start);
        search.records.push(Record { arrival, parent: 0, multipliers: 0 });
        if let Some(heuristic) = heuristic.filter(|heuristic| heuristic.held_karp.is_some()) {
            search.lease.push(&mut search.multipliers, (RecordId::MAX, heuristic.at_start))?;
        }
        Ok(search)
    }

    /// Does about so much `work`, in search of a route shorter than `best`. The `heuristic` is the
    /// one that it was made with, whose pattern databases may have grown since.
    pub fn advance(
        &mut self,
        heuristic: Option<&Heuristic<'_>>,
        work: Work,
        best: u64,
        stats: &mut PartStats,
    ) -> Result<Status> {
        let level = self.problem.resources.level();
        dispatch!(level, simd => self.run(simd, heuristic, work, best, stats))
    }

    #[simd]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        heuristic: Option<&Heuristic<'_>>,
        allowed: Work,
        best: u64,
        stats: &mut PartStats,
    ) -> Result<Status> {
        // The heuristic, if it is the slow one of a hard map.
        let slow = heuristic.filter(|heuristic| heuristic.held_karp.is_some());
        let mut children = Vec::with_capacity(32);
        let mut work = self.debt;
        while work < allowed {
            let next = self.pop().map(|id| (id, self.records[id as usize].arrival));
            let Some((id, arrival)) = next.filter(|(_, arrival)| arrival.estimate() < best) else {
                self.at_least = best;
                return Ok(Status::Exhausted);
            };
            self.at_least = self.at_least.max(arrival.estimate());
            if arrival.state.wanted().is_empty() {
                let moves = if self.with_moves { self.moves_to(id) } else { Vec::new() };
                return Ok(Status::Finished(Route { steps: arrival.cost.into(), moves }));
            }
            work += TAKING;
            if let Some(heuristic) = slow
                && self.raises_bound(simd, heuristic, id, &mut work)?
            {
                self.reserve(1)?;
                self.enqueue(id);
                continue;
            }
            expand(simd, self.problem, heuristic, &arrival, &mut children, &mut work)?;
            stats.states_expanded += 1;
            work += OFFERING * children.len() as Work;
            self.reserve(children.len())?;

            let multipliers = self.records[id as usize].multipliers;
            if let [arrival] = children[..]
                && self.queue.is_empty()
                && slow.is_none()
            {
                // No other state is open, so this one cannot be met again, and needs no entry.
                stats.states_reached += 1;
                self.newest = Ticket::new(arrival.estimate(), self.records.len() as RecordId);
                self.records.push(Record { arrival, parent: id, multipliers });
                continue;
            }
            for &(mut child) in children.iter().filter(|child| child.estimate() < best) {
                let child_id = match self.ids.entry(child.state) {
                    Entry::Occupied(entry) => {
                        let known = &mut self.records[*entry.get() as usize];
                        if child.cost >= known.arrival.cost {
                            continue;
                        }
                        known.arrival.cost = child.cost;
                        known.arrival.bound = known.arrival.bound.max(child.bound);
                        known.parent = id;
                        *entry.get()
                    }
                    Entry::Vacant(entry) => {
                        // Most states of a hard map cannot beat a good route, and are never stored.
                        if let Some(heuristic) = slow {
                            let mut tuned = self.multipliers[multipliers as usize].1;
                            heuristic.raise(simd, &mut child, &mut tuned, NO_TUNING, &mut work);
                            if child.estimate() >= best {
                                continue;
                            }
                        }
                        stats.states_reached += 1;
                        self.records.push(Record { arrival: child, parent: id, multipliers });
                        *entry.insert(self.records.len() as RecordId - 1)
                    }
                };
                self.enqueue(child_id);
            }
        }
        self.debt = work - allowed;
        Ok(Status::Paused)
    }

    /// Looks again at a state that is about to be expanded, and says whether its bound has risen.
    /// The pattern databases may have grown, and the first time its multipliers are tuned too.
    /// Without that tuning, the hardest maps with shared regions take up to 1.8 times as long.
    #[inline(always)]
    fn raises_bound<S: Simd>(
        &mut self,
        simd: S,
        heuristic: &Heuristic<'_>,
        id: RecordId,
        work: &mut Work,
    ) -> Result<bool> {
        self.problem.resources.check_interrupt()?;
        let record = &mut self.records[id as usize];
        let (owner, mut multipliers) = self.multipliers[record.multipliers as usize];
        let has_risen =
            heuristic.raise(simd, &mut record.arrival, &mut multipliers, NO_TREES, work);
        if has_risen || owner == id {
            return Ok(has_risen);
        }
        let has_risen =
            heuristic.raise(simd, &mut record.arrival, &mut multipliers, RETUNING, work);
        record.multipliers = self.multipliers.len() as u32;
        self.lease.push(&mut self.multipliers, (id, multipliers))?;
        Ok(has_risen)
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) -> Result<()> {
        if self.records.len() > RecordId::MAX as usize - more {
            let advice = "it has more states than it can number";
            return Err(self.problem.resources.out_of_memory(advice));
        }
        self.lease.reserve(&mut self.records, more)?;
        self.lease.reserve_entries(&mut self.ids, more)?;
        self.lease.reserve_heap(&mut self.queue, more)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<RecordId> {
        loop {
            let mut ticket = mem::take(&mut self.newest);
            if ticket == Ticket::NONE {
                ticket = self.queue.pop()?;
            } else if let Some(mut top) = self.queue.peek_mut().filter(|top| **top > ticket) {
                mem::swap(&mut *top, &mut ticket);
            }
            if ticket == self.ticket(ticket.record()) {
                return Some(ticket.record());
            }
        }
    }

    fn ticket(&self, id: RecordId) -> Ticket {
        Ticket::new(self.records[id as usize].arrival.estimate(), id)
    }

    #[inline(always)]
    fn enqueue(&mut self, id: RecordId) {
        let ticket = self.ticket(id);
        let worse = self.newest.min(ticket);
        self.newest = self.newest.max(ticket);
        if worse != Ticket::NONE {
            self.queue.push(worse);
        }
    }

    fn moves_to(&self, last: RecordId) -> Vec<BareMove> {
        let parent = |&id: &RecordId| (id != 0).then(|| self.records[id as usize].parent);
        let chain = iter::successors(Some(last), parent);
        let backwards: Vec<_> = chain.map(|id| self.records[id as usize].arrival.state).collect();
        backwards.windows(2).rev().map(|pair| pair[1].move_to(pair[0])).collect()
    }
}
