//! A branch of the search: what it has decided about the order of the keys, and all that follows.

use super::candidates::{Candidate, all_candidates};
use super::prices::{Prices, Schedule};
use crate::day18::map::{KEYS, Key, KeySet, SpotSet};
use crate::day18::problem::{Doors, FAR, Problem};
use crate::day18::tuning::Work;

/// The routes that keep to one partial order of the keys, and beat the best so far.
#[derive(Clone)]
pub struct Branch {
    /// For each key, those that come before it.
    pub before: [KeySet; KEYS],
    /// By key, then by spot, and then shortest first.
    pub candidates: Vec<Candidate>,
    /// The keys whose entry in `before` has grown since the candidates took it in.
    grown: KeySet,
    pub prices: Prices,
    pub schedule: Schedule,
    /// None of its routes is shorter.
    pub at_least: u64,
}

impl Branch {
    pub fn root(problem: &Problem, limit: u64) -> Self {
        Self {
            before: std::array::from_fn(|key| problem.order.before[key]),
            candidates: all_candidates(problem, limit as i32),
            grown: KeySet::EMPTY,
            prices: Prices::default(),
            schedule: Schedule::ROOT,
            at_least: 0,
        }
    }

    /// The part of this branch in which `first` comes before `second`.
    pub fn with_order(mut self, first: Key, second: Key) -> Self {
        self.require(second, self.before[first] | KeySet::only(first));
        Self { schedule: Schedule::CHILD, ..self }
    }

    /// Puts `earlier`, which has all that comes before its own keys, before `key`.
    fn require(&mut self, key: Key, earlier: KeySet) {
        for (other, before) in self.before.iter_mut().enumerate() {
            if (other == key || before.contains(key)) && !earlier.is_within(*before) {
                *before |= earlier;
                self.grown |= KeySet::only(other);
            }
        }
    }

    /// For each key, those that come after it.
    fn after(&self) -> [KeySet; KEYS] {
        let mut after = [KeySet::EMPTY; KEYS];
        for (key, before) in self.before.iter().enumerate() {
            before.iter().for_each(|earlier| after[earlier] |= KeySet::only(key));
        }
        after
    }

    /// Lets the order and the candidates narrow each other, until neither changes. It is `false` if
    /// no route is left.
    pub fn settle(&mut self, problem: &Problem, work: &mut Work) -> bool {
        loop {
            *work += 500 + 12 * self.candidates.len() as Work;
            if !self.grown.is_empty() {
                let after = self.after();
                self.go_round_shut_doors(problem, &after, work);
                self.drop_impossible(problem, &after);
            }
            // What every way into a key needs comes before it.
            let (mut common, mut entered) = ([KeySet::ALL; KEYS], KeySet::EMPTY);
            for way in &self.candidates {
                common[usize::from(way.key)] &= way.needs;
                entered |= KeySet::only(way.key.into());
            }
            if entered != problem.order.wanted {
                return false;
            }
            for key in entered.iter() {
                let new = common[key] - self.before[key];
                if !new.is_empty() {
                    self.require(key, new.iter().fold(new, |all, one| all | self.before[one]));
                }
            }
            if self.grown.iter().any(|key| self.before[key].contains(key)) {
                return false;
            } else if self.grown.is_empty() {
                return true;
            }
        }
    }

    /// Searches again for each candidate that passes the door of a key which comes after its own.
    fn go_round_shut_doors(&mut self, problem: &Problem, after: &[KeySet; KEYS], work: &mut Work) {
        let Some(round_doors) = &problem.distances.round_doors else { return };
        for ways in self.candidates.chunk_by_mut(|one, other| one.key == other.key) {
            let key = Key::from(ways[0].key);
            let doors = Doors { shut: after[key] | KeySet::only(key), open: self.before[key] };
            let mut spots = SpotSet::default();
            for way in ways.iter().filter(|way| !(way.doors & doors.shut).is_empty()) {
                if (way.needs & doors.shut).is_empty() {
                    spots.insert(way.spot());
                }
            }
            if !spots.is_empty() {
                let found = round_doors.network.shortest_ways(key, spots, doors, work);
                for way in ways
                    .iter_mut()
                    .filter(|way| spots.contains(way.spot()) && !way.doors.is_empty())
                {
                    let found = found[way.spot()];
                    (way.length, way.doors) = (way.length.max(found.length), found.doors);
                }
            }
        }
    }

    /// Brings the needs up to date with the order, and drops the candidates that no best route takes.
    fn drop_impossible(&mut self, problem: &Problem, after: &[KeySet; KEYS]) {
        let (grown, mut kept) = (std::mem::take(&mut self.grown), 0);
        for index in 0..self.candidates.len() {
            let mut way = self.candidates[index];
            let (spot, key) = (way.spot(), Key::from(way.key));
            way.needs =
                (way.needs & grown).iter().fold(way.needs, |all, one| all | self.before[one]);
            way.needs |= self.before[key];
            // A lone robot collects no key between the two ends of a move.
            let later = after.get(spot).copied().unwrap_or(KeySet::ALL);
            let between = later & problem.region_keys(key) & problem.lone_keys;
            let is_impossible =
                way.length >= FAR || !(way.needs & (between | KeySet::only(key))).is_empty();
            let shorter = self.candidates[..kept].iter().rev();
            let mut shorter = shorter.take_while(|it| (it.from, it.key) == (way.from, way.key));
            if !is_impossible && !shorter.any(|it| it.needs.is_within(way.needs)) {
                self.candidates[kept] = way;
                kept += 1;
            }
        }
        self.candidates.truncate(kept);
    }
}
