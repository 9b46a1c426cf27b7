//! What floods alone can tell: the open moves, the greedy route and a first bound.

use crate::day18::map::{BareMove, Flood, Floor, Route, State, Then};

/// The moves to each key that a robot can reach without passing another, with their steps.
pub fn open_moves(floor: &Floor, flood: &mut Flood<'_>, state: State) -> Vec<(BareMove, u32)> {
    let (held, mut moves) = (floor.keys - state.wanted(), Vec::new());
    for from in state.spots() {
        flood.run([floor.positions[from]], held, |at, length| {
            let Some(key) = (floor.key(at) - held).iter().next() else { return Then::GoOn };
            moves.push((BareMove { from, key }, length));
            Then::TurnBack
        });
    }
    moves
}

/// The route that always fetches the nearest key. It is `None` only if there is no route at all,
/// since a key never shuts a door.
pub fn nearest_key_first(floor: &Floor) -> Option<Route> {
    let (mut state, mut flood) = (State::start(floor.robots, floor.keys), Flood::new(floor));
    let mut route = Route { steps: 0, moves: Vec::new() };
    while !state.wanted().is_empty() {
        let (held, mut nearest) = (floor.keys - state.wanted(), None);
        flood.run(state.spots().map(|spot| floor.positions[spot]), held, |at, steps| {
            nearest = (floor.key(at) - held).iter().next().map(|key| (key, steps));
            if nearest.is_some() { Then::Stop } else { Then::GoOn }
        });
        let (key, steps) = nearest?;
        let start = (0..steps).fold(floor.positions[key], |at, _| flood.step_back(at).1);
        let next =
            BareMove { from: state.spots().find(|&spot| floor.positions[spot] == start)?, key };
        route.steps += u64::from(steps);
        route.moves.push(next);
        state = state.after(next);
    }
    Some(route)
}

/// How far the farthest key is from its nearest robot, with every door open. No route is shorter.
pub fn farthest_key(floor: &Floor) -> u64 {
    let (starts, mut farthest) = (floor.starts().map(|start| floor.positions[start]), 0);
    Flood::new(floor).run(starts, floor.keys, |at, steps| {
        farthest = if floor.key(at).is_empty() { farthest } else { steps };
        Then::GoOn
    });
    farthest.into()
}
