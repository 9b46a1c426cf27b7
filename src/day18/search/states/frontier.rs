//! The states that the search has reached, and the order in which it takes them.

use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::{iter, mem};

use ahash::AHashMap;

use super::guide::Arrival;
use crate::day18::map::{BareMove, State};

/// An index into [`Frontier::visits`].
pub type VisitId = u32;

struct Visit<Note> {
    arrival: Arrival<Note>,
    parent: VisitId,
    is_superseded: bool,
}

/// A place in the queue: the complement of an estimate, and below it the visit. So the greatest
/// ticket has the least estimate, and among equals the newest state, which is nearest to the end.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket(u64);

impl Ticket {
    const VISIT_BITS: u32 = VisitId::BITS;
    /// Less than any real ticket, since no estimate is `u32::MAX`.
    const NONE: Self = Self(0);

    #[inline(always)]
    const fn new(estimate: u32, visit: VisitId) -> Self {
        Self((!estimate as u64) << Self::VISIT_BITS | visit as u64)
    }

    #[inline(always)]
    const fn visit(self) -> VisitId {
        self.0 as VisitId
    }
}

const _: () = assert!(u32::BITS + Ticket::VISIT_BITS <= u64::BITS);

pub struct Frontier<Note> {
    visits: Vec<Visit<Note>>,
    /// Each state's latest visit.
    latest: AHashMap<State, VisitId>,
    queue: BinaryHeap<Ticket>,
    /// The best ticket since the last was taken. It is often next, and then skips the queue.
    newest: Ticket,
}

impl<Note: Copy> Frontier<Note> {
    /// A visit in all three tables, at the moment when each doubles.
    pub const VISIT_BYTES: u64 = 2 * (size_of::<Visit<Note>>() + size_of::<Ticket>()) as u64 + 60;

    pub fn starting_with(start: Arrival<Note>) -> Self {
        const LIKELY_STATES: usize = 400;
        let mut frontier = Self {
            visits: Vec::with_capacity(LIKELY_STATES),
            latest: AHashMap::with_capacity(LIKELY_STATES),
            queue: BinaryHeap::with_capacity(LIKELY_STATES),
            newest: Ticket::NONE,
        };
        frontier.offer(start, 0);
        frontier
    }

    pub const fn len(&self) -> usize {
        self.visits.len()
    }

    #[inline(always)]
    pub fn arrival(&mut self, visit: VisitId) -> &mut Arrival<Note> {
        &mut self.visits[visit as usize].arrival
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<VisitId> {
        loop {
            let mut ticket = mem::take(&mut self.newest);
            if ticket == Ticket::NONE {
                ticket = self.queue.pop()?;
            } else if let Some(mut top) = self.queue.peek_mut().filter(|top| **top > ticket) {
                mem::swap(&mut *top, &mut ticket);
            }
            if !self.visits[ticket.visit() as usize].is_superseded {
                return Some(ticket.visit());
            }
        }
    }

    #[inline(always)]
    pub fn enqueue(&mut self, visit: VisitId) {
        let ticket = Ticket::new(self.arrival(visit).estimate(), visit);
        let worse = self.newest.min(ticket);
        self.newest = self.newest.max(ticket);
        if worse != Ticket::NONE {
            self.queue.push(worse);
        }
    }

    /// Opens a state, unless it is known to be reached as cheaply.
    #[inline(always)]
    pub fn offer(&mut self, arrival: Arrival<Note>, parent: VisitId) {
        let visit = self.visits.len() as VisitId;
        match self.latest.entry(arrival.state) {
            Entry::Vacant(entry) => _ = entry.insert(visit),
            Entry::Occupied(mut entry) => {
                let known = &mut self.visits[*entry.get() as usize];
                if arrival.cost >= known.arrival.cost {
                    return;
                }
                known.is_superseded = true;
                entry.insert(visit);
            }
        }
        self.visits.push(Visit { arrival, parent, is_superseded: false });
        self.enqueue(visit);
    }

    /// The moves that lead to `last`.
    pub fn moves_to(&self, last: VisitId) -> Vec<BareMove> {
        let visit = |id: VisitId| &self.visits[id as usize];
        let chain = iter::successors(Some(last), |&id| Some(visit(id).parent));
        let move_to = |id| visit(visit(id).parent).arrival.state.move_to(visit(id).arrival.state);
        let mut moves: Vec<BareMove> = chain.take_while(|&id| id != 0).map(move_to).collect();
        moves.reverse();
        moves
    }
}
