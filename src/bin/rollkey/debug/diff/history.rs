//! The true boards of an input, which are worked out only as far as a search needs.

use ahash::{AHashMap, RandomState};
use anyhow::{Context, Result};
use rollkey::Resources;
use rollkey::day14::{Board, Options, Tilt};

use super::feed::time_left;

/// The tilts of part 2.
pub const GOAL: i64 = 4_000_000_000;
/// A cycle can be too long to walk, so a search ends after this many spins.
pub const MOST_SPINS: usize = 100_000;
/// It also ends after this many spins times cells, which take about a second.
const MOST_CELL_SPINS: usize = 2_000_000_000;
/// The memory for the four hashes of a spin, in tables that have just grown.
const BYTES_PER_SPIN: u64 = 256;

pub struct History<'a> {
    input: &'a Board,
    limits: &'a Resources,
    /// The board after `spins`.
    newest: Board,
    pub spins: i64,
    most_spins: i64,
    /// Whether a spin has repeated a board, so that all true boards are known.
    pub is_whole: bool,
    /// By the hash of a board, the fewest tilts that give it at the end of a spin.
    after_spins: AHashMap<u64, i64>,
    /// The same after any tilt.
    after_tilts: AHashMap<u64, i64>,
}

impl<'a> History<'a> {
    pub fn new(input: &'a Board, limits: &'a Resources) -> Self {
        let (after_spins, after_tilts) = ([(hash(input), 0)].into(), AHashMap::new());
        let affordable = MOST_SPINS.min(MOST_CELL_SPINS / (input.width() * input.height()));
        let most_spins = (limits.max_memory / BYTES_PER_SPIN).min(affordable as u64) as i64;
        let newest = input.clone();
        Self {
            input,
            limits,
            newest,
            spins: 0,
            most_spins,
            is_whole: false,
            after_spins,
            after_tilts,
        }
    }

    /// The true board after so many `tilts`.
    pub fn board(&self, tilts: i64) -> Result<Board> {
        let options = Options::default().with_tilts(tilts as u64).with_board(true);
        let solution = self.input.solve(&options.with_resources(self.limits.clone()))?;
        solution.board.context("the solver gave no board")
    }

    /// A number of tilts that gives `board`: the first that is found.
    pub fn find(&mut self, board: &Board) -> Result<Option<i64>> {
        let key = hash(board);
        loop {
            let found = self.after_spins.get(&key).or(self.after_tilts.get(&key));
            if found.is_some() || self.is_whole {
                return Ok(found.copied());
            } else if self.spins == self.most_spins {
                return Ok((self.board(GOAL)? == *board).then_some(GOAL));
            }
            time_left(self.limits)?;
            self.spin();
        }
    }

    fn spin(&mut self) {
        for (tilts, tilt) in (4 * self.spins + 1..).zip(Tilt::SPIN) {
            self.newest.tilt(tilt);
            self.after_tilts.entry(hash(&self.newest)).or_insert(tilts);
        }
        self.spins += 1;
        let first = self.after_spins.entry(hash(&self.newest)).or_insert(4 * self.spins);
        self.is_whole = *first < 4 * self.spins;
    }
}

pub fn hash(board: &Board) -> u64 {
    RandomState::with_seed(0).hash_one(board)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_cannot_reach_the_cycle_still_knows_the_goal() {
        let input = include_str!("../../../../../inputs/samples/day14.txt").parse().unwrap();
        let limits = Resources::default();
        let mut history = History { most_spins: 10, ..History::new(&input, &limits) };
        for (tilts, found) in [(41, None), (40, Some(40)), (3, Some(3)), (GOAL, Some(GOAL))] {
            assert_eq!(history.find(&history.board(tilts).unwrap()).unwrap(), found);
        }
        assert!(!history.is_whole);
    }
}
