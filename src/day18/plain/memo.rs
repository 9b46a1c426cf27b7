//! The solver `memo`: recursion over the keys that each robot can reach, with a table of results.

use ahash::AHashMap;

use crate::day18::floor::{Flood, Floor, Then};
use crate::day18::keys::{Leg, State};
use crate::{Error, Progress, Resources};

struct Memo<'a> {
    floor: &'a Floor,
    flood: Flood<'a>,
    known: AHashMap<State, Option<u32>>,
    resources: &'a Resources,
}

/// `None` if there is no route.
pub fn solve(floor: &Floor, resources: &Resources) -> Result<Option<u64>, Error> {
    let mut memo = Memo { floor, flood: Flood::new(floor), known: AHashMap::new(), resources };
    Ok(memo.steps_left(State::start(floor.robots, floor.keys))?.map(u64::from))
}

impl Memo<'_> {
    fn steps_left(&mut self, state: State) -> Result<Option<u32>, Error> {
        if state.wanted().is_empty() {
            return Ok(Some(0));
        }
        if let Some(&steps) = self.known.get(&state) {
            return Ok(steps);
        }
        let mut best = None;
        for (leg, length) in self.legs(state) {
            let steps = self.steps_left(state.after(leg))?.map(|rest| length + rest);
            best = best.into_iter().chain(steps).min();
        }
        super::check_room(self.known.len(), self.resources)?;
        self.known.insert(state, best);
        self.resources.report(Progress::Search { states: self.known.len() as u64, at_least: 0 });
        Ok(best)
    }

    /// The moves to each key that a robot can reach without passing another.
    fn legs(&mut self, state: State) -> Vec<(Leg, u32)> {
        let (floor, mut legs) = (self.floor, Vec::new());
        let held = floor.keys - state.wanted();
        for from in state.spots() {
            self.flood.run([floor.positions[from]], held, |at, length| {
                let Some(key) = (floor.key(at) - held).iter().next() else { return Then::GoOn };
                legs.push((Leg { from, key }, length));
                Then::TurnBack
            });
        }
        legs
    }
}
