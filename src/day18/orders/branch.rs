//! A branch of the search: what it has decided about the order of the keys, and all that follows.

use super::candidates::{Candidate, all_candidates};
use super::lagrangian::SetMultipliers;
use crate::day18::map::{KEYS, Key, KeySet, SpotSet};
use crate::day18::problem::{Doors, FAR, Problem};
use crate::day18::tuning::{Schedule, Work};
use crate::error::Result;
use crate::limits::{Lease, Resources};

/// The tuning of the multipliers in each visit: from nothing, and from those of a parent.
const AT_ROOT: Schedule = Schedule { steps: 40, rate: 2.0, decay: 0.993 };
const AT_CHILD: Schedule = Schedule { steps: 12, rate: 1.5, decay: 0.88 };

/// The routes that keep to one partial order of the keys, and beat the best so far.
pub struct Branch {
    /// For each key, those that come before it.
    pub before: [KeySet; KEYS],
    /// By key, then by spot, and then shortest first.
    pub candidates: Vec<Candidate>,
    /// The keys whose entry in `before` has grown since the candidates were last updated.
    grown: KeySet,
    pub multipliers: SetMultipliers,
    /// Each step of it moves the multipliers by its rate times the gap to the best route.
    pub schedule: Schedule,
    /// How many visits are left before it is split.
    pub visits: u32,
    /// None of its routes is shorter.
    pub at_least: u64,
    _lease: Lease,
}

impl Branch {
    pub fn root(problem: &Problem, limit: u64) -> Result<Self> {
        let mut lease = problem.resources.lease();
        Ok(Self {
            before: std::array::from_fn(|key| problem.order.before.of(key)),
            candidates: all_candidates(problem, limit as i32, &mut lease)?,
            grown: KeySet::EMPTY,
            multipliers: SetMultipliers::default(),
            schedule: AT_ROOT,
            visits: 12,
            at_least: 0,
            _lease: lease,
        })
    }

    pub fn copy(&self, resources: &Resources) -> Result<Self> {
        let mut lease = resources.lease();
        let candidates = size_of_val(&self.candidates[..]);
        lease.charge::<u8>(size_of::<Self>() + candidates + SetMultipliers::BYTES)?;
        let multipliers = self.multipliers.clone();
        Ok(Self { candidates: self.candidates.clone(), multipliers, _lease: lease, ..*self })
    }

    /// Leaves the part of this branch in which `first` comes before `second`.
    pub fn add_order(&mut self, first: Key, second: Key) {
        self.require(second, self.before[first] | KeySet::only(first));
        self.schedule = AT_CHILD;
        self.visits = 1;
    }

    /// Puts the keys `earlier` before `key`, and before all that follow it. `earlier` must already
    /// hold each key that comes before one of its own.
    fn require(&mut self, key: Key, earlier: KeySet) {
        for (other, before) in self.before.iter_mut().enumerate() {
            if (other == key || before.contains(key)) && !earlier.is_within(*before) {
                *before |= earlier;
                self.grown |= KeySet::only(other);
            }
        }
    }

    /// Constraint propagation: the order and the candidates narrow each other, until neither
    /// changes. It is `false` if no route is left.
    pub fn propagate(&mut self, problem: &Problem, work: &mut Work) -> Result<bool> {
        loop {
            *work += 500 + 12 * self.candidates.len() as Work;
            if !self.grown.is_empty() {
                self.go_round_shut_doors(problem, work)?;
                self.drop_impossible();
            }
            // What every way into a key needs comes before it.
            let mut common = [KeySet::ALL; KEYS];
            let mut entered = KeySet::EMPTY;
            for way in &self.candidates {
                common[usize::from(way.key)] &= way.needs;
                entered |= KeySet::only(way.key.into());
            }
            if entered != problem.order.wanted {
                return Ok(false);
            }
            for key in entered.iter() {
                let new = common[key] - self.before[key];
                if !new.is_empty() {
                    self.require(key, new.iter().fold(new, |all, one| all | self.before[one]));
                }
            }
            if self.grown.iter().any(|key| self.before[key].contains(key)) {
                return Ok(false);
            } else if self.grown.is_empty() {
                return Ok(true);
            }
        }
    }

    /// Searches again for each candidate that passes the door of a key which comes after its own.
    fn go_round_shut_doors(&mut self, problem: &Problem, work: &mut Work) -> Result<()> {
        let Some(round_doors) = &problem.distances.round_doors else { return Ok(()) };
        for ways in self.candidates.chunk_by_mut(|one, other| one.key == other.key) {
            let key = Key::from(ways[0].key);
            let after = KeySet::ALL.filter(|other| self.before[other].contains(key));
            let doors = Doors { shut: after | KeySet::only(key), open: self.before[key] };
            let mut spots = SpotSet::default();
            for way in &*ways {
                if way.doors.meets(doors.shut) && !way.needs.meets(doors.shut) {
                    spots.insert(way.spot());
                }
            }
            if !spots.is_empty() {
                let found = round_doors.network.shortest_ways(key, spots, doors, work)?;
                let with_doors = ways.iter_mut().filter(|way| !way.doors.is_empty());
                for way in with_doors.filter(|way| spots.contains(way.spot())) {
                    let found = found[way.spot()];
                    way.length = way.length.max(found.length);
                    way.doors = found.doors;
                }
            }
        }
        Ok(())
    }

    /// Brings the needs up to date with the order, and drops the candidates that no best route has.
    fn drop_impossible(&mut self) {
        let grown = std::mem::take(&mut self.grown);
        let mut kept = 0;
        for index in 0..self.candidates.len() {
            let mut way = self.candidates[index];
            let key = Key::from(way.key);
            way.needs =
                (way.needs & grown).iter().fold(way.needs, |all, one| all | self.before[one]);
            way.needs |= self.before[key];
            let is_impossible = way.length >= FAR || way.needs.contains(key);
            let shorter = self.candidates[..kept].iter().rev();
            let mut shorter = shorter.take_while(|other| other.bare() == way.bare());
            if !is_impossible && !shorter.any(|other| other.needs.is_within(way.needs)) {
                self.candidates[kept] = way;
                kept += 1;
            }
        }
        self.candidates.truncate(kept);
    }
}
