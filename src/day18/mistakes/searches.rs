//! The mistaken searches. Each takes one key a round, and gives `None` after a fixed amount of work.

use ahash::{AHashMap, AHashSet};

use super::ways::Ways;
use crate::day18::map::{BareMove, Flood, Floor, KeySet, State};
use crate::day18::plain::open_moves;
use crate::mistake::NO_NUMBER;
use crate::random::Random;

/// The work that one search may do, in moves.
const MOST_WORK: usize = 1_500_000;
/// A flood takes as long for this many cells as a search does for one move.
const CELLS_PER_MOVE: usize = 32;

/// What decides between two moves or states that are as good as each other.
#[derive(Clone, Copy)]
pub enum Tie {
    /// Which was found first.
    Age,
    Letter,
    Row,
    Column,
    /// Some other order of the states, as a hash or a heap gives, by its seed.
    Chance(u64),
}

impl Tie {
    pub const USUAL: [Self; 4] = [Self::Age, Self::Letter, Self::Row, Self::Column];
}

/// Which way to a state a search with a queue follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeps {
    /// The cheapest, as it should.
    Cheapest,
    /// The cheapest to any state that has the same keys, and the same one of them taken last.
    CheapestByMover,
    /// The one from the state that a priority queue gives first. To settle each set of keys once
    /// comes to the same: the keys alone decide which moves are open, so the cheapest state with
    /// some keys is the first to reach each state beyond.
    First,
    /// The one from the state that a plain queue gives first.
    FirstUnsorted,
}

/// How a program finds its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    /// It sees every open move.
    Whole,
    /// It looks them up in [`Ways`].
    Table,
    /// It looks them up, and minds the doors on a way but not the keys.
    TablePastKeys,
}

pub struct Search<'a> {
    floor: &'a Floor,
    ways: &'a Ways,
    sight: Sight,
    flood: Option<Flood<'a>>,
    work: usize,
}

impl<'a> Search<'a> {
    pub fn new(floor: &'a Floor, ways: &'a Ways, sight: Sight) -> Self {
        Self { floor, ways, sight, flood: Flood::new(floor).ok(), work: 0 }
    }

    /// The rank of a `step` from `state` among its equals.
    fn rank(&self, tie: Tie, state: State, step: BareMove) -> u32 {
        let position = self.floor.positions[step.key];
        match tie {
            Tie::Age => 0,
            Tie::Letter => step.key as u32,
            Tie::Row => position,
            Tie::Column => self.floor.cell(position).column as u32,
            Tie::Chance(seed) => {
                let mix = |hash, spot| Random::new(hash ^ spot as u64).next();
                state.after(step).spots().fold(seed << u8::BITS, mix) as u32
            }
        }
    }

    fn moves(&mut self, state: State) -> Option<Vec<(BareMove, u32)>> {
        let moves = if self.sight == Sight::Whole && !self.ways.are_enough {
            self.work += self.floor.size() / CELLS_PER_MOVE;
            open_moves(self.flood.as_mut()?, state).ok()?
        } else {
            let held = self.floor.keys - state.wanted();
            self.ways.moves(state, held, self.sight == Sight::TablePastKeys)
        };
        self.work += 1 + moves.len();
        (self.work <= MOST_WORK && self.floor.resources.check_interrupt().is_ok()).then_some(moves)
    }

    /// The steps of the routes that always go to a nearest key.
    pub fn nearest(mut self) -> Option<Vec<u64>> {
        /// On an open floor there are more ties than can be followed.
        const MOST_ROUTES: usize = 2000;
        let mut routes = vec![(0, self.floor.start())];
        for _ in self.floor.keys.iter() {
            let mut seen = AHashSet::new();
            for (steps, state) in std::mem::take(&mut routes) {
                let moves = self.moves(state)?;
                let least = moves.iter().map(|&(_, length)| length).min();
                let nearest = moves.into_iter().filter(|&(_, length)| Some(length) == least);
                let longer =
                    nearest.map(|(step, length)| (steps + u64::from(length), state.after(step)));
                routes.extend(longer.filter(|&route| seen.insert(route)));
            }
            routes = routes.iter().step_by(1 + routes.len() / MOST_ROUTES).copied().collect();
        }
        Some(routes.iter().map(|&(steps, _)| steps).collect())
    }

    /// The least steps by a search with a queue.
    pub fn queued(mut self, keeps: Keeps, tie: Tie) -> Option<u64> {
        // The states with equally many keys, each after its steps and its rank.
        let mut round = vec![(0, 0, self.floor.start())];
        for _ in self.floor.keys.iter() {
            let mut places = AHashMap::new();
            for (steps, _, state) in std::mem::take(&mut round) {
                let mut moves = self.moves(state)?;
                moves.sort_by_key(|&(step, _)| self.rank(tie, state, step));
                for (step, length) in moves {
                    let after = state.after(step);
                    let next = (steps + u64::from(length), self.rank(tie, state, step), after);
                    let is_by_mover = keeps == Keeps::CheapestByMover;
                    let mover = State::start(0, state.wanted()).collect(step.key);
                    let name = if is_by_mover { mover } else { after };
                    let place = *places.entry(name).or_insert(round.len());
                    if place == round.len() {
                        round.push(next);
                    } else if (is_by_mover || keeps == Keeps::Cheapest)
                        && (next.0, next.1) < (round[place].0, round[place].1)
                    {
                        round[place] = next;
                    }
                }
            }
            if keeps != Keeps::FirstUnsorted {
                round.sort_by_key(|&(steps, rank, _)| (steps, rank));
            }
        }
        Some(round.iter().map(|&(steps, ..)| steps).min().unwrap_or(NO_NUMBER))
    }

    /// The steps by a recursion that stores its results under the keys alone.
    pub fn recursive(mut self, tie: Tie) -> Option<u64> {
        self.steps_left(self.floor.start(), tie, &mut AHashMap::from([(KeySet::EMPTY, 0)]))
    }

    fn steps_left(
        &mut self,
        state: State,
        tie: Tie,
        known: &mut AHashMap<KeySet, u64>,
    ) -> Option<u64> {
        if let Some(&steps) = known.get(&state.wanted()) {
            return Some(steps);
        }
        let mut moves = self.moves(state)?;
        // Chance only breaks the ties between the nearest keys, which come first in most programs.
        moves.sort_by_key(|&(step, length)| match (tie, self.rank(tie, state, step)) {
            (Tie::Chance(_), rank) => (length, rank),
            (_, rank) => (rank, length),
        });
        let mut totals = Vec::new();
        for (step, length) in moves {
            totals.push(u64::from(length) + self.steps_left(state.after(step), tie, known)?);
        }
        totals.into_iter().min().inspect(|&steps| known.extend([(state.wanted(), steps)]))
    }
}
