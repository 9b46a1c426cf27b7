//! The two plain solvers, and what else floods alone can tell. They walk the floor and share no
//! stage with the fast solvers, which makes them the reference in tests.

use ahash::AHashMap;

use super::map::{BareMove, Flood, Floor, Position, Route, State, Stop, Then};
use super::options::Solver;
use super::outcome::PartStats;
use crate::error::Result;
use crate::limits::{Lease, Progress};

/// Runs a solver that walks the floor, on a map that has a route.
pub fn solve(solver: Solver, floor: &Floor, stats: &mut PartStats) -> Result<u64, Stop> {
    match solver {
        Solver::Steps => solve_by_steps(floor, stats),
        Solver::Memo => Ok(solve_by_memo(floor, stats)?),
        Solver::Astar | Solver::Dijkstra => unreachable!("{solver} searches a graph"),
    }
}

/// The state without the one robot that is walking, and that robot's position. Only a new key
/// changes what the other robots can do, so they wait until it has one.
type Moment = (State, Position);

/// The solver `steps`: breadth-first search over moments, one step at a time.
fn solve_by_steps(floor: &Floor, stats: &mut PartStats) -> Result<u64, Stop> {
    let resources = &floor.resources;
    let set_out =
        |state: State| state.spots().map(move |at| (state.leave(at), floor.positions[at]));
    let mut lease = resources.lease();
    let mut seen = AHashMap::new();
    let mut add = |moment: Moment, moments: &mut Vec<Moment>| {
        lease.reserve_entries(&mut seen, 1)?;
        if seen.insert(moment, ()).is_none() { lease.push(moments, moment) } else { Ok(()) }
    };
    let (mut moments, mut next) = (Vec::new(), Vec::new());
    set_out(floor.start()).try_for_each(|moment| add(moment, &mut moments))?;
    let mut steps = 0;
    loop {
        assert!(!moments.is_empty(), "the map has a route");
        let stop = |error| Stop::new(error, steps, None);
        stats.states_reached += moments.len() as u64;
        let states = stats.states_reached;
        let progress = Progress::Search { states, at_least: steps, at_most: None };
        resources.report(progress).map_err(stop)?;
        for &(state, at) in &moments {
            if state.wanted().is_empty() {
                return Ok(steps);
            }
            resources.check_interrupt().map_err(stop)?;
            stats.states_expanded += 1;
            let held = floor.keys - state.wanted();
            for at in floor.neighbours(at).into_iter().filter(|&at| floor.is_open(at, held)) {
                let added = match (floor.key(at) - held).first() {
                    Some(key) => {
                        set_out(state.collect(key)).try_for_each(|moment| add(moment, &mut next))
                    }
                    None => add((state, at), &mut next),
                };
                added.map_err(stop)?;
            }
        }
        std::mem::swap(&mut moments, &mut next);
        next.clear();
        steps += 1;
    }
}

/// The solver `memo`: recursion over the keys that each robot can reach, with a table of results.
fn solve_by_memo(floor: &Floor, stats: &mut PartStats) -> Result<u64> {
    let lease = floor.resources.lease();
    let mut memo = Memo { flood: Flood::new(floor)?, known: AHashMap::new(), lease };
    let steps = memo.steps_left(floor.start());
    stats.states_expanded = memo.known.len() as u64;
    stats.states_reached = memo.known.len() as u64;
    steps.map(u64::from)
}

struct Memo<'a> {
    flood: Flood<'a>,
    known: AHashMap<State, u32>,
    lease: Lease,
}

impl Memo<'_> {
    fn steps_left(&mut self, state: State) -> Result<u32> {
        if state.wanted().is_empty() {
            return Ok(0);
        }
        if let Some(&steps) = self.known.get(&state) {
            return Ok(steps);
        }
        // A key never shuts a door, so every state has a move.
        let mut best = u32::MAX;
        for (next, length) in open_moves(&mut self.flood, state)? {
            best = best.min(length + self.steps_left(state.after(next))?);
        }
        self.lease.reserve_entries(&mut self.known, 1)?;
        self.known.insert(state, best);
        let states = self.known.len() as u64;
        self.flood.floor.resources.report(Progress::Search {
            states,
            at_least: 0,
            at_most: None,
        })?;
        Ok(best)
    }
}

/// The moves to each key that a robot can reach without passing another, with their steps.
pub fn open_moves(flood: &mut Flood<'_>, state: State) -> Result<Vec<(BareMove, u32)>> {
    let floor = flood.floor;
    let held = floor.keys - state.wanted();
    let mut moves = Vec::new();
    for from in state.spots() {
        flood.run([floor.positions[from]], held, |at, length| {
            let Some(key) = (floor.key(at) - held).first() else { return Then::GoOn };
            moves.push((BareMove { from, key }, length));
            Then::TurnBack
        })?;
    }
    Ok(moves)
}

/// The route that always fetches the nearest key. It is `None` only if there is no route at all,
/// since a key never shuts a door.
pub fn nearest_key_first(floor: &Floor) -> Result<Option<Route>> {
    let mut state = floor.start();
    let mut flood = Flood::new(floor)?;
    let mut route = Route::default();
    while !state.wanted().is_empty() {
        let held = floor.keys - state.wanted();
        let mut nearest = None;
        flood.run(floor.robots_in(state), held, |at, steps| {
            nearest = (floor.key(at) - held).first().map(|key| (key, steps));
            if nearest.is_some() { Then::Stop } else { Then::GoOn }
        })?;
        let Some((key, steps)) = nearest else { return Ok(None) };
        let start = (0..steps).fold(floor.positions[key], |at, _| flood.step_back(at).1);
        let from = state.spots().find(|&spot| floor.positions[spot] == start);
        let next = BareMove { from: from.expect("the flood set out from the robots"), key };
        route.steps += u64::from(steps);
        route.moves.push(next);
        state = state.after(next);
    }
    Ok(Some(route))
}

/// How far the farthest key is from its nearest robot, with every door open. No route is shorter.
pub fn farthest_key(floor: &Floor) -> Result<u64> {
    let mut farthest = 0;
    Flood::new(floor)?.run(floor.robots_in(floor.start()), floor.keys, |at, steps| {
        if !floor.key(at).is_empty() {
            farthest = steps;
        }
        Then::GoOn
    })?;
    Ok(farthest.into())
}
