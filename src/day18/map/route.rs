//! From the order of the keys to each robot's steps, by replaying it on the floor.

use std::mem;

use super::floor::{Flood, Floor, Then};
use super::keys::{KEYS, KeySet, SPOTS, letter_of};
use super::state::BareMove;
use crate::puzzle::Cell;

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

/// A bare move can pass over keys that the search dropped or collects later, so the moves are cut anew,
/// at each key that is met for the first time.
pub fn replay(floor: &Floor, planned: &[BareMove]) -> Vec<Move> {
    // The doors of dropped keys count as open: every way to one leads over its key.
    let mut open = planned.iter().fold(floor.keys, |keys, bare| keys - KeySet::only(bare.key));
    let mut robot_at: [usize; SPOTS] = std::array::from_fn(|spot| spot.saturating_sub(KEYS));
    let mut walks: Vec<_> =
        floor.starts().map(|start| (floor.positions[start], String::new())).collect();
    let (mut flood, mut collected, mut moves) = (Flood::new(floor), KeySet::EMPTY, Vec::new());
    for bare in planned {
        let (from, to) = (floor.positions[bare.from], floor.positions[bare.key]);
        flood.run([from], open, |at, _| if at == to { Then::Stop } else { Then::GoOn });
        let robot = robot_at[bare.from];
        let (start, path) = &mut walks[robot];
        for (step, at) in flood.path(from, to) {
            path.push(step);
            if let Some(key) = (floor.key(at) - collected).iter().next() {
                let from = floor.cell(mem::replace(start, at));
                moves.push(Move { robot, from, key: letter_of(key), path: mem::take(path) });
                collected |= KeySet::only(key);
            }
        }
        robot_at[bare.key] = robot;
        open |= KeySet::only(bare.key);
    }
    moves
}
