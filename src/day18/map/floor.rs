//! The map cell by cell, for all that walks it one step at a time.

use super::keys::{KEYS, Key, KeySet, SPOTS, Spot, SpotSet, key_of};
use super::vault::{Setting, Vault};
use crate::error::Error;
use crate::limits::Resources;
use crate::puzzle::Cell;

/// An index into a [`Floor`].
pub type Position = u32;

/// The letters of the steps, in the order of [`Floor::neighbours`].
const HEADINGS: [char; 4] = ['N', 'S', 'W', 'E'];

/// One part's map, with walls round it.
pub struct Floor {
    cells: Vec<u8>,
    stride: Position,
    /// Where each spot is.
    pub positions: [Position; SPOTS],
    pub keys: KeySet,
    pub robots: usize,
}

impl Floor {
    pub fn new(vault: &Vault<'_>, setting: &Setting, resources: &Resources) -> Result<Self, Error> {
        /// A cell here, and in a [`Flood`].
        const CELL_BYTES: usize = 2 + 2 * size_of::<Position>();
        let (stride, rows) = (vault.grid.width + 1, vault.grid.height + 2);
        resources.reserve((stride * rows) as u64 * CELL_BYTES as u64)?;
        let mut floor = Self {
            cells: vec![b'#'; stride * rows],
            stride: stride as Position,
            positions: [0; SPOTS],
            keys: vault.keys,
            robots: setting.robots.len(),
        };
        for (padded, row) in floor.cells.chunks_mut(stride).skip(1).zip(vault.grid.rows()) {
            padded[..row.len()].copy_from_slice(row);
        }
        let position = |cell: &Cell| (cell.row + 1) * stride + cell.column;
        setting.walls.iter().for_each(|wall| floor.cells[position(wall)] = b'#');
        for (robot, cell) in setting.robots.iter().enumerate() {
            floor.cells[position(cell)] = b'@';
            floor.positions[KEYS + robot] = position(cell) as Position;
        }
        for (index, &cell) in floor.cells.iter().enumerate() {
            if cell.is_ascii_lowercase() {
                floor.positions[key_of(cell)] = index as Position;
            }
        }
        Ok(floor)
    }

    pub fn starts(&self) -> impl Iterator<Item = Spot> + use<> {
        KEYS..KEYS + self.robots
    }

    pub fn cell(&self, at: Position) -> Cell {
        Cell { row: (at / self.stride) as usize - 1, column: (at % self.stride) as usize }
    }

    pub fn neighbours(&self, at: Position) -> [Position; 4] {
        [at - self.stride, at + self.stride, at - 1, at + 1]
    }

    /// The key that lies at a position, if any.
    pub fn key(&self, at: Position) -> KeySet {
        let cell = self.cells[at as usize];
        if cell.is_ascii_lowercase() { KeySet::only(key_of(cell)) } else { KeySet::EMPTY }
    }

    /// The door that stands at a position, if any.
    pub fn door(&self, at: Position) -> KeySet {
        let cell = self.cells[at as usize];
        if cell.is_ascii_uppercase() { KeySet::only(key_of(cell)) } else { KeySet::EMPTY }
    }

    /// What one [`Flood`] can take.
    pub const fn flood_bytes(&self) -> u64 {
        self.cells.len() as u64 * (1 + 2 * size_of::<Position>() as u64)
    }

    /// How far each of `spots` is from `key`, with the doors of all keys open, or `i32::MAX`.
    ///
    /// A [`Flood`] could tell, but this walls up the cells of its own copy, which is far quicker.
    pub fn distances(&self, key: Key, mut spots: SpotSet) -> [i32; SPOTS] {
        let mut is_free: Vec<bool> = self.cells.iter().map(|&cell| cell != b'#').collect();
        if self.keys != KeySet::ALL {
            (0..)
                .zip(&mut is_free)
                .for_each(|(at, is_free)| *is_free = self.is_open(at, self.keys));
        }
        is_free[self.positions[key] as usize] = false;
        let (mut ring, mut next) = (vec![self.positions[key]], Vec::new());
        let (mut distances, mut distance) = ([i32::MAX; SPOTS], 0);
        while !ring.is_empty() && !spots.is_empty() {
            for spot in spots.iter().filter(|&spot| !is_free[self.positions[spot] as usize]) {
                distances[spot] = distance;
                spots.remove(spot);
            }
            for at in ring.drain(..) {
                for beside in self.neighbours(at) {
                    if is_free[beside as usize] {
                        is_free[beside as usize] = false;
                        next.push(beside);
                    }
                }
            }
            (ring, next, distance) = (next, ring, distance + 1);
        }
        distances
    }

    pub fn is_open(&self, at: Position, held: KeySet) -> bool {
        self.cells[at as usize] != b'#' && self.door(at).is_within(held)
    }
}

/// Breadth-first search on a floor. It can be run many times.
pub struct Flood<'a> {
    floor: &'a Floor,
    /// For each cell that is reached, 1 + the heading of the step onto it. Otherwise 0.
    arrivals: Vec<u8>,
    reached: Vec<Position>,
}

/// What a flood does at a cell.
pub enum Then {
    GoOn,
    TurnBack,
    Stop,
}

impl<'a> Flood<'a> {
    pub fn new(floor: &'a Floor) -> Self {
        Self { floor, arrivals: vec![0; floor.cells.len()], reached: Vec::new() }
    }

    /// Calls `visit` with each cell that the keys `held` open a way to, and its distance.
    pub fn run(
        &mut self,
        starts: impl IntoIterator<Item = Position>,
        held: KeySet,
        mut visit: impl FnMut(Position, u32) -> Then,
    ) {
        self.reached.drain(..).for_each(|at| self.arrivals[at as usize] = 0);
        self.reached.extend(starts);
        self.reached.iter().for_each(|&at| self.arrivals[at as usize] = 1);
        let (mut ring, mut distance) = (0..self.reached.len(), 0);
        while !ring.is_empty() {
            for index in ring.clone() {
                let at = self.reached[index];
                match visit(at, distance) {
                    Then::GoOn => self.spread(at, held),
                    Then::TurnBack => {}
                    Then::Stop => return,
                }
            }
            (ring, distance) = (ring.end..self.reached.len(), distance + 1);
        }
    }

    fn spread(&mut self, at: Position, held: KeySet) {
        for (next, arrival) in self.floor.neighbours(at).into_iter().zip(1..) {
            if self.arrivals[next as usize] == 0 && self.floor.is_open(next, held) {
                self.arrivals[next as usize] = arrival;
                self.reached.push(next);
            }
        }
    }

    /// The latest flood's step onto `at`, and the cell that it came from.
    pub fn step_back(&self, at: Position) -> (char, Position) {
        let heading = usize::from(self.arrivals[at as usize] - 1);
        (HEADINGS[heading], self.floor.neighbours(at)[heading ^ 1])
    }

    /// The way that the latest flood took from its start `from`: each step, and where it ends.
    pub fn path(&self, from: Position, mut to: Position) -> Vec<(char, Position)> {
        let mut steps = Vec::new();
        while to != from {
            let (heading, before) = self.step_back(to);
            steps.push((heading, to));
            to = before;
        }
        steps.reverse();
        steps
    }
}
