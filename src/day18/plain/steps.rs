//! The solver `steps`: breadth-first search over states, one step at a time.

use ahash::AHashSet;

use crate::day18::floor::{Floor, Position};
use crate::day18::keys::State;
use crate::{Error, Progress, Resources};

/// The robots that wait and the keys still wanted, and where the one robot that walks is. Only a
/// new key changes what the others can do, so it may as well walk on until it has one.
type Moment = (State, Position);

/// `None` if there is no route.
pub fn solve(floor: &Floor, resources: &Resources) -> Result<Option<u64>, Error> {
    let set_out =
        |state: State| state.spots().map(move |at| (state.leave(at), floor.positions[at]));
    let mut moments: Vec<Moment> = set_out(State::start(floor.robots, floor.keys)).collect();
    let mut seen: AHashSet<Moment> = moments.iter().copied().collect();
    let mut steps = 0;
    while !moments.is_empty() {
        let mut next = Vec::new();
        for (state, at) in moments {
            if state.wanted().is_empty() {
                return Ok(Some(steps));
            }
            super::check_room(seen.len() + next.len(), resources)?;
            let held = floor.keys - state.wanted();
            for at in floor.neighbours(at).into_iter().filter(|&at| floor.is_open(at, held)) {
                match (floor.key(at) - held).iter().next() {
                    Some(key) => {
                        next.extend(set_out(state.collect(key)).filter(|&m| seen.insert(m)));
                    }
                    None => next.extend(Some((state, at)).filter(|&moment| seen.insert(moment))),
                }
            }
        }
        (moments, steps) = (next, steps + 1);
        resources.report(Progress::Search { states: seen.len() as u64, at_least: steps });
    }
    Ok(None)
}
