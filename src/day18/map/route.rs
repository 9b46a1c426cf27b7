//! Each robot's steps on the floor, or what keeps the robots from a route.

use std::{fmt, mem};

use super::floor::{Flood, Floor, Then};
use super::state::{BareMove, KEYS, KeySet, SPOTS, letter_of};
use crate::error::Result;
use crate::puzzle::Cell;

/// The letters of the headings, in the order of [`Floor::neighbours`].
const HEADINGS: [char; 4] = ['N', 'S', 'W', 'E'];

/// One robot's walk to one new key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Which robot walks, counted from 0 in the reading order of their starts.
    pub robot: usize,
    /// Where it sets out.
    pub from: Cell,
    /// The key that it ends on, which is the only new one on its way.
    pub key: char,
    /// Its steps: `N`, `S`, `W` and `E`.
    pub path: String,
}

impl Move {
    /// The cell that each step ends on.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.path.chars().scan(self.from, |cell, step| {
            match step {
                'N' => cell.row = cell.row.wrapping_sub(1),
                'S' => cell.row += 1,
                'W' => cell.column = cell.column.wrapping_sub(1),
                _ => cell.column += 1,
            }
            Some(*cell)
        })
    }
}

/// Walks the `planned` moves by shortest ways. One can pass over keys that the search dropped or
/// collects later, so the moves are cut anew, at each key that is met for the first time.
pub fn replay(floor: &Floor, planned: &[BareMove]) -> Result<Vec<Move>> {
    // The doors of dropped keys count as open: every way to one leads over its key.
    let mut open = floor.keys - KeySet::union(planned.iter().map(|bare| KeySet::only(bare.key)));
    let mut robot_at: [usize; SPOTS] = std::array::from_fn(|spot| spot.saturating_sub(KEYS));
    // Where each robot's next move sets out, and its steps so far.
    let mut walks: Vec<_> = floor.robots_in(floor.start()).map(|at| (at, String::new())).collect();
    let mut flood = Flood::new(floor)?;
    let resources = &floor.resources;
    let mut lease = resources.lease();
    let mut collected = KeySet::EMPTY;
    let mut moves = Vec::new();
    for bare in planned {
        let (from, to) = (floor.positions[bare.from], floor.positions[bare.key]);
        let mut length = 0;
        flood.run([from], open, |at, distance| {
            length = distance as usize;
            if at == to { Then::Stop } else { Then::GoOn }
        })?;
        // The steps are found backwards. A move's string grows by doubling, so it is charged twice.
        let mut scratch = resources.lease();
        let mut backwards = scratch.with_capacity::<u8>(length)?;
        lease.charge::<u8>(2 * length)?;
        let mut at = to;
        while at != from {
            let (heading, before) = flood.step_back(at);
            backwards.push(heading as u8);
            resources.work(1)?;
            at = before;
        }
        let robot = robot_at[bare.from];
        let (start, path) = &mut walks[robot];
        for heading in backwards.into_iter().rev().map(usize::from) {
            resources.work(1)?;
            path.push(HEADINGS[heading]);
            at = floor.neighbours(at)[heading];
            if let Some(key) = (floor.key(at) - collected).first() {
                let from = floor.cell(mem::replace(start, at));
                moves.push(Move { robot, from, key: letter_of(key), path: mem::take(path) });
                collected |= KeySet::only(key);
            }
        }
        robot_at[bare.key] = robot;
        open |= KeySet::only(bare.key);
    }
    Ok(moves)
}

/// The keys that stay out of reach, and what is in the way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blocked {
    /// The keys that no robot can collect.
    pub keys: Vec<char>,
    /// The doors, in capitals, at which a robot stops on its way to them.
    pub doors: Vec<char>,
}

impl Blocked {
    /// It has no keys if every key can be collected.
    pub(crate) fn find(floor: &Floor) -> Result<Self> {
        let mut robots = Flood::new(floor)?;
        let mut held = KeySet::EMPTY;
        loop {
            let open = held;
            robots.run(floor.robots_in(floor.start()), open, |at, _| {
                held |= floor.key(at);
                Then::GoOn
            })?;
            if held == open || held == floor.keys {
                break;
            }
        }

        // Flood back from the missing keys, through any door, up to where the robots have been.
        let missing = floor.keys - held;
        let mut doors = KeySet::EMPTY;
        let starts = missing.iter().map(|key| floor.positions[key]);
        Flood::new(floor)?.run(starts, KeySet::ALL, |at, _| {
            if robots.has_reached(at) {
                return Then::TurnBack;
            }
            if floor.neighbours(at).into_iter().any(|beside| robots.has_reached(beside)) {
                doors |= floor.door(at);
            }
            Then::GoOn
        })?;
        Ok(Self {
            keys: missing.iter().map(letter_of).collect(),
            doors: doors.iter().map(|door| letter_of(door).to_ascii_uppercase()).collect(),
        })
    }
}

impl fmt::Display for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |noun: &str, letters: &[char]| {
            let plural = if letters.len() == 1 { "" } else { "s" };
            let letters: Vec<String> = letters.iter().map(char::to_string).collect();
            format!("{noun}{plural} {}", letters.join(", "))
        };
        let behind = if self.doors.is_empty() { "walls".into() } else { list("door", &self.doors) };
        write!(f, "{} cannot be reached, behind {behind}", list("key", &self.keys))
    }
}
