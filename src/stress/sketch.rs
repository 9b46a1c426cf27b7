//! A grid of either day that can be edited, and the traits that make up its shape.

use std::collections::VecDeque;
use std::{fmt, iter};

use crate::puzzle::{Cell, Day};

/// A cell goes by its index in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

    /// Whether it has a side that no case of the core has.
    pub fn is_large(&self) -> bool {
        self.width.max(self.height()) >= 30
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

    pub fn open_beside(&self, at: usize) -> impl Iterator<Item = usize> {
        let beside = [at.wrapping_sub(self.width), at.wrapping_sub(1), at + 1, at + self.width];
        let is_open = |next: usize| self.cells.get(next).is_some_and(|&cell| cell != b'#');
        beside.into_iter().filter(move |&next| is_open(next) && self.gap(at, next) == 1)
    }

    pub fn is_edge(&self, at: usize) -> bool {
        let Cell { row, column } = self.cell(at);
        row == 0 || row == self.height() - 1 || column == 0 || column == self.width - 1
    }

    /// The steps from the nearest of the `starts` to each cell that can be reached, through all doors.
    pub fn distances(&self, starts: &[usize]) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.cells.len()];
        let mut queue: VecDeque<(usize, u32)> = starts.iter().map(|&at| (at, 0)).collect();
        while let Some((at, distance)) = queue.pop_front() {
            if distances[at].is_none() {
                distances[at] = Some(distance);
                queue.extend(self.open_beside(at).map(|next| (next, distance + 1)));
            }
        }
        distances
    }

    /// The cells of a shortest way from `end` back to a start of the `distances`.
    pub fn way_back(&self, distances: &[Option<u32>], end: usize) -> Vec<usize> {
        let back = |&at: &usize| self.open_beside(at).find(|&next| distances[next] < distances[at]);
        iter::successors(Some(end), back).collect()
    }

    /// The keys, in the order of the alphabet.
    pub fn keys(&self) -> Vec<u8> {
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
