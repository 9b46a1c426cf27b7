//! The solver `memo`: recursion over the keys that each robot can reach, with a table of results.

use ahash::AHashMap;

use super::nearest::open_moves;
use super::room::check_room;
use crate::day18::map::{Flood, Floor, State};
use crate::error::Error;
use crate::limits::{Progress, Resources};

struct Memo<'a> {
    floor: &'a Floor,
    flood: Flood<'a>,
    known: AHashMap<State, Option<u32>>,
    resources: &'a Resources,
}

/// `None` if there is no route.
pub fn solve_by_memo(floor: &Floor, resources: &Resources) -> Result<Option<u64>, Error> {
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
        for (next, length) in open_moves(self.floor, &mut self.flood, state) {
            let steps = self.steps_left(state.after(next))?.map(|rest| length + rest);
            best = best.into_iter().chain(steps).min();
        }
        check_room(self.known.len(), self.resources)?;
        self.known.insert(state, best);
        let states = self.known.len() as u64;
        self.resources.report(Progress::Search { states, at_least: 0, at_most: None })?;
        Ok(best)
    }
}
