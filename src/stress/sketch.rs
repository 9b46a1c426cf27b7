//! A grid of either day that can be edited, and the traits that make up its shape.

use std::{fmt, iter};

use crate::day18::map::{Flood, Floor, KeySet, Then};
use crate::limits::Resources;
use crate::puzzle::{Cell, Day};

/// A cell goes by its index in reading order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sketch {
    pub width: usize,
    pub cells: Vec<u8>,
}

impl Sketch {
    pub fn of(clean: &str) -> Self {
        let cells = clean.bytes().filter(|&cell| cell != b'\n').collect();
        Self { width: clean.find('\n').unwrap_or(1), cells }
    }

    pub const fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The cells that are wanted, in reading order.
    pub fn find(&self, is_wanted: impl Fn(&u8) -> bool) -> Vec<usize> {
        (0..self.cells.len()).filter(|&at| is_wanted(&self.cells[at])).collect()
    }

    pub const fn cell(&self, at: usize) -> Cell {
        Cell { row: at / self.width, column: at % self.width }
    }

    /// How many moves a king in chess needs from one cell to the other.
    pub fn gap(&self, one: usize, other: usize) -> usize {
        let [one, other] = [one, other].map(|at| self.cell(at));
        one.row.abs_diff(other.row).max(one.column.abs_diff(other.column))
    }

    /// Which quarter round the middle a cell is in, from 0 to 3.
    pub fn quadrant(&self, at: usize) -> usize {
        let Cell { row, column } = self.cell(at);
        2 * usize::from(row > self.height() / 2) + usize::from(column > self.width / 2)
    }

    pub fn open_beside(&self, at: usize) -> impl Iterator<Item = usize> {
        let beside = [at.wrapping_sub(self.width), at.wrapping_sub(1), at + 1, at + self.width];
        let is_open = |it: usize| self.cells.get(it).is_some_and(|&cell| cell != b'#');
        beside.into_iter().filter(move |&it| is_open(it) && self.gap(at, it) == 1)
    }

    pub fn is_edge(&self, at: usize) -> bool {
        let Cell { row, column } = self.cell(at);
        row == 0 || row == self.height() - 1 || column == 0 || column == self.width - 1
    }

    /// The steps from the nearest of the `starts` to each cell that can be reached, through all doors.
    pub fn distances(&self, starts: &[usize]) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.cells.len()];
        let rows = self.cells.chunks(self.width);
        // A grid that is too large to flood has no cell in reach.
        _ = Floor::new(self.width, self.height(), rows, &Resources::default()).and_then(|floor| {
            let starts = starts.iter().map(|&at| floor.position(self.cell(at)));
            Flood::new(&floor)?.run(starts, KeySet::ALL, |position, distance| {
                let Cell { row, column } = floor.cell(position);
                distances[row * self.width + column] = Some(distance);
                Then::GoOn
            })
        });
        distances
    }

    /// The cells of a shortest way from `end` back to a start of the `distances`.
    pub fn way_back(&self, distances: &[Option<u32>], end: usize) -> Vec<usize> {
        let back = |&at: &usize| self.open_beside(at).find(|&it| distances[it] < distances[at]);
        iter::successors(Some(end), back).collect()
    }

    /// The keys, in the order of the alphabet.
    fn keys(&self) -> Vec<u8> {
        (b'a'..=b'z').filter(|key| self.cells.contains(key)).collect()
    }

    /// Turns these cells into floor.
    pub fn clear(&mut self, cells: &[usize]) {
        for &at in cells {
            self.cells[at] = b'.';
        }
    }

    /// Opens the doors of the keys that are gone since it was `old`, and closes up the alphabet if
    /// it had no gaps.
    pub fn mend_letters(&mut self, old: &Self) {
        let keys = self.keys();
        let old_keys = old.keys();
        let is_lettered = old.is_lettered();
        for cell in self.cells.iter_mut().filter(|cell| cell.is_ascii_alphabetic()) {
            let key = cell.to_ascii_lowercase();
            match keys.binary_search(&key) {
                Ok(rank) if is_lettered => *cell -= key - b'a' - rank as u8,
                Err(_) if old_keys.contains(&key) => *cell = b'.',
                _ => {}
            }
        }
    }

    /// What a program may count on. An official input has all of its day's traits.
    pub fn traits(day: Day) -> &'static [fn(&Self) -> bool] {
        if day == Day::Fourteen {
            return &[Self::is_square];
        }
        &[Self::is_square, Self::is_walled, Self::is_centred, Self::has_no_loops, Self::is_lettered]
    }

    pub fn is_square(&self) -> bool {
        self.width == self.height()
    }

    fn is_walled(&self) -> bool {
        self.find(|&cell| cell != b'#').into_iter().all(|at| !self.is_edge(at))
    }

    /// Whether the very middle is the robot in an open block, or that block split.
    pub fn is_centred(&self) -> bool {
        let block = (0..self.cells.len()).filter(|&at| self.gap(at, self.cells.len() / 2) <= 1);
        let block: Vec<u8> = block.map(|at| self.cells[at]).collect();
        self.cells.len() % 2 == 1 && (block == b"....@...." || block == b"@#@###@#@")
    }

    /// For a map in which every cell can be reached. An open centre has four loops of its own.
    fn has_no_loops(&self) -> bool {
        let open = self.find(|&cell| cell != b'#');
        let links = open.iter().map(|&at| self.open_beside(at).count()).sum::<usize>() / 2;
        let robots = self.find(|&cell| cell == b'@').len();
        self.is_centred() && links + robots == open.len() + if robots == 1 { 4 } else { 0 }
    }

    /// Whether the keys run from `a` on, and each door has a key to itself.
    fn is_lettered(&self) -> bool {
        let keys = self.keys();
        let doors = self.find(u8::is_ascii_uppercase).len();
        let locked = keys.iter().filter(|key| self.cells.contains(&key.to_ascii_uppercase()));
        keys.iter().copied().eq((b'a'..=b'z').take(keys.len())) && locked.count() == doors
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.cells.chunks(self.width);
        rows.try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}
