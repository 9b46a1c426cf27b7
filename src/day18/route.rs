//! From the order of the keys to each robot's steps, by replaying it on the floor.

use std::mem;

use super::floor::{Flood, Floor, Then};
use super::keys::{KEYS, KeySet, Leg, SPOTS, letter_of};
use crate::Cell;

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

/// A leg can pass over keys that the search dropped or collects later, so the moves are cut anew,
/// at each key that is met for the first time.
pub fn replay(floor: &Floor, legs: &[Leg]) -> Vec<Move> {
    // The doors of dropped keys count as open: every way to one leads over its key.
    let mut open = legs.iter().fold(floor.keys, |keys, leg| keys - KeySet::only(leg.key));
    let mut robot_at: [usize; SPOTS] = std::array::from_fn(|spot| spot.saturating_sub(KEYS));
    let mut walks: Vec<_> =
        floor.starts().map(|start| (floor.positions[start], String::new())).collect();
    let (mut walker, mut collected, mut moves) = (Flood::new(floor), KeySet::EMPTY, Vec::new());
    for leg in legs {
        let (from, to) = (floor.positions[leg.from], floor.positions[leg.key]);
        walker.run([from], open, |at, _| if at == to { Then::Stop } else { Then::GoOn });
        let robot = robot_at[leg.from];
        let (start, path) = &mut walks[robot];
        for (step, at) in walker.path(from, to) {
            path.push(step);
            if let Some(key) = (floor.key(at) - collected).iter().next() {
                let from = floor.cell(mem::replace(start, at));
                moves.push(Move { robot, from, key: letter_of(key), path: mem::take(path) });
                collected |= KeySet::only(key);
            }
        }
        robot_at[leg.key] = robot;
        open |= KeySet::only(leg.key);
    }
    moves
}
