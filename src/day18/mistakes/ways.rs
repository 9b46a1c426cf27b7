//! The table that most programs make: one way from each spot to each key.

use std::collections::VecDeque;

use crate::day18::map::{BareMove, Floor, KeySet, Position, SPOTS, State};
use crate::error::Result;

/// The order in which a search looks at a cell's four neighbours. It breaks ties between ways.
pub type Headings = [usize; 4];

/// How a program walks the map. Only a queue finds the shortest ways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Walk {
    Queue,
    /// Depth first, marking a cell when it is pushed.
    Stack,
    /// Depth first, marking a cell when it is entered.
    Recursion,
}

#[derive(PartialEq, Eq)]
pub struct Ways {
    from: [Vec<(BareMove, Trail)>; SPOTS],
    /// For a queue: whether two ways lead to some cell.
    pub has_loops: bool,
    /// For a queue: whether such ways pass the same keys and doors, so the table loses nothing.
    pub are_enough: bool,
}

/// The steps to a cell, and what lies before it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Trail {
    length: u32,
    doors: KeySet,
    keys: KeySet,
}

impl Trail {
    /// The trail to a cell beyond `at`, where this one ends.
    fn past(self, at: Position, floor: &Floor) -> Self {
        let doors = self.doors | floor.door(at);
        Self { length: self.length + 1, doors, keys: self.keys | floor.key(at) }
    }
}

/// All 24 orders.
pub fn all_headings() -> impl Iterator<Item = Headings> {
    let quadruples = (0..256).map(|code: usize| [6, 4, 2, 0].map(|shift| code >> shift & 3));
    quadruples.filter(|order| (0..4).all(|heading| order.contains(&heading)))
}

impl Ways {
    /// `None` at a limit of the floor's resources.
    pub fn new(floor: &Floor, walk: Walk, headings: Headings) -> Option<Self> {
        let mut lease = floor.resources.lease();
        let mut trails = lease.filled(None, floor.size()).ok()?;
        // The cells that wait in one walk.
        lease.charge::<(Position, Trail)>(2 * floor.size()).ok()?;
        let mut ways =
            Self { from: [const { Vec::new() }; SPOTS], has_loops: false, are_enough: true };
        for from in floor.keys.iter().chain(floor.start().spots()) {
            floor.resources.check_interrupt().ok()?;
            trails.fill(None);
            ways.explore(floor, floor.positions[from], walk, headings, &mut trails).ok()?;
            let way = |key| Some((BareMove { from, key }, trails[floor.positions[key] as usize]?));
            ways.from[from].extend(floor.keys.iter().filter_map(way));
            ways.from[from].sort_by_key(|(step, trail)| (trail.length, step.key));
        }
        Some(ways)
    }

    /// Gives each cell the trail by which a `walk` from `start` first comes to it.
    fn explore(
        &mut self,
        floor: &Floor,
        start: Position,
        walk: Walk,
        headings: Headings,
        trails: &mut [Option<Trail>],
    ) -> Result<()> {
        let take = if walk == Walk::Queue { VecDeque::pop_front } else { VecDeque::pop_back };
        let mut waiting = VecDeque::from([(start, Trail::default())]);
        while let Some((at, trail)) = take(&mut waiting) {
            floor.resources.work(1)?;
            if walk == Walk::Recursion && trails[at as usize].is_some() {
                continue;
            }
            trails[at as usize] = Some(trail);
            let longer = trail.past(at, floor);
            for next in headings.map(|heading| floor.neighbours(at)[heading]) {
                match trails[next as usize] {
                    None if floor.is_open(next, KeySet::ALL) => {
                        trails[next as usize] = (walk != Walk::Recursion).then_some(longer);
                        waiting.push_back((next, longer));
                    }
                    // A grid has no odd loops, so each loop ends in two ways of one length.
                    Some(tie) if walk == Walk::Queue && tie.length == longer.length => {
                        self.has_loops = true;
                        self.are_enough &= tie == longer;
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// The moves whose doors are open. Some programs walk past a key and leave it lying.
    pub fn moves(&self, state: State, held: KeySet, passes_keys: bool) -> Vec<(BareMove, u32)> {
        let ways = state.spots().flat_map(|spot| &self.from[spot]).filter(|(step, trail)| {
            !held.contains(step.key)
                && trail.doors.is_within(held)
                && (passes_keys || trail.keys.is_within(held))
        });
        ways.map(|&(step, trail)| (step, trail.length)).collect()
    }
}
