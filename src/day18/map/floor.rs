//! The map cell by cell, and the breadth-first search of it that the solvers use.

use std::mem;
use std::ops::Range;

use super::state::{KEYS, KeySet, MAX_ROBOTS, SPOTS, State, key_of};
use super::vault::Setting;
use crate::error::Result;
use crate::limits::{Lease, Resources};
use crate::puzzle::Cell;

/// An index into a [`Floor`].
pub type Position = u32;

/// A map with walls round it.
pub struct Floor {
    cells: Vec<u8>,
    stride: Position,
    /// Where each spot is.
    pub positions: [Position; SPOTS],
    pub keys: KeySet,
    pub robots: usize,
    /// The limits on all work on it.
    pub resources: Resources,
    _lease: Lease,
}

impl Floor {
    /// The floor of `height` rows of `width` cells. They need not make a valid map.
    pub fn new<'a>(
        width: usize,
        height: usize,
        rows: impl IntoIterator<Item = &'a [u8]>,
        resources: &Resources,
    ) -> Result<Self> {
        let stride = width + 1;
        let mut lease = resources.lease();
        let mut floor = Self {
            cells: lease.filled(b'#', stride * (height + 2))?,
            stride: stride as Position,
            positions: [0; SPOTS],
            keys: KeySet::EMPTY,
            robots: 0,
            resources: resources.clone(),
            _lease: lease,
        };
        for (start, row) in (stride..).step_by(stride).zip(rows) {
            resources.work(stride)?;
            floor.cells[start..][..width].copy_from_slice(row);
            for (at, &cell) in (start as Position..).zip(row) {
                if cell.is_ascii_lowercase() {
                    floor.positions[key_of(cell)] = at;
                    floor.keys |= KeySet::only(key_of(cell));
                } else if cell == b'@' {
                    floor.add_robot(at);
                }
            }
        }
        Ok(floor)
    }

    /// The floor as it stands when one part begins.
    pub fn with_setting(mut self, Setting { robots, walls, .. }: &Setting) -> Self {
        for &wall in walls {
            let at = self.position(wall);
            self.cells[at as usize] = b'#';
        }
        self.robots = 0;
        for &robot in robots {
            self.add_robot(self.position(robot));
        }
        self
    }

    fn add_robot(&mut self, at: Position) {
        if self.robots < MAX_ROBOTS {
            self.positions[KEYS + self.robots] = at;
            self.robots += 1;
        }
    }

    pub const fn start(&self) -> State {
        State::start(self.robots, self.keys)
    }

    /// Where the robots stand in `state`.
    pub fn robots_in(&self, state: State) -> impl Iterator<Item = Position> {
        state.spots().map(|spot| self.positions[spot])
    }

    /// One more than the last position.
    pub const fn size(&self) -> usize {
        self.cells.len()
    }

    pub const fn position(&self, cell: Cell) -> Position {
        (cell.row as Position + 1) * self.stride + cell.column as Position
    }

    pub const fn cell(&self, at: Position) -> Cell {
        Cell { row: (at / self.stride) as usize - 1, column: (at % self.stride) as usize }
    }

    /// The positions to the north, south, west and east: the headings 0 to 3.
    pub const fn neighbours(&self, at: Position) -> [Position; 4] {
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

    pub fn is_open(&self, at: Position, held: KeySet) -> bool {
        is_open(self.cells[at as usize], held)
    }
}

/// Whether a robot with the keys `held` may enter a cell. No flood enters one that it has reached.
const fn is_open(cell: u8, held: KeySet) -> bool {
    match cell {
        b'#' | Flood::REACHED.. => false,
        b'A'..=b'Z' => held.contains(key_of(cell)),
        _ => true,
    }
}

/// Breadth-first search on a floor (Moore, "The shortest path through a maze", 1959). It can be
/// run many times.
pub struct Flood<'a> {
    pub floor: &'a Floor,
    /// A copy of the floor, in which a cell that is reached holds [`Self::REACHED`] plus the
    /// heading of the step onto it.
    cells: Vec<u8>,
    /// The part of `cells` that the latest run can have changed.
    changed: Range<usize>,
    /// The cells at the present distance, and those at the next.
    layers: [Vec<Position>; 2],
    lease: Lease,
}

/// What a flood does at a cell.
pub enum Then {
    GoOn,
    TurnBack,
    Stop,
}

impl<'a> Flood<'a> {
    const REACHED: u8 = 0x80;

    pub fn new(floor: &'a Floor) -> Result<Self> {
        let mut lease = floor.resources.lease();
        let cells = lease.copied(&floor.cells)?;
        let layers = [Vec::new(), Vec::new()];
        Ok(Self { floor, cells, changed: 0..0, layers, lease })
    }

    /// Calls `visit` with each cell that the keys `held` open a way to, and its distance, the
    /// nearest first. It fails only at a limit of the floor's resources.
    pub fn run(
        &mut self,
        starts: impl IntoIterator<Item = Position>,
        held: KeySet,
        mut visit: impl FnMut(Position, u32) -> Then,
    ) -> Result<()> {
        let Self { floor, cells, changed, layers: [layer, next], lease, .. } = self;
        let resources = &floor.resources;
        let cells = &mut cells[..];
        cells[changed.clone()].copy_from_slice(&floor.cells[changed.clone()]);
        resources.work(changed.len() / 32)?;
        layer.clear();
        next.clear();
        *changed = 0..cells.len();
        for start in starts {
            lease.push(layer, start)?;
            cells[start as usize] = Self::REACHED;
        }
        let first = layer.iter().min().map_or(0, |&at| at as usize);
        let last = layer.iter().max().map_or(0, |&at| at as usize);
        let stride = floor.stride as usize;
        let offsets = [stride.wrapping_neg(), stride, usize::MAX, 1];
        let mut distance = 0;
        while !layer.is_empty() {
            resources.work(layer.len())?;
            lease.reserve(next, 4 * layer.len())?;
            // Moving the queue into a local lets the compiler keep its length in a register.
            let mut queue = mem::take(next);
            for &at in &layer[..] {
                match visit(at, distance) {
                    Then::GoOn => {}
                    Then::TurnBack => continue,
                    Then::Stop => {
                        queue.clear();
                        break;
                    }
                }
                for (mark, offset) in (Self::REACHED..).zip(offsets) {
                    let beside = (at as usize).wrapping_add(offset);
                    // As signed bytes, walls and reached cells are lowest, so one test rules both
                    // out.
                    let cell = cells[beside];
                    if cell.cast_signed() > b'#'.cast_signed()
                        && (cell == b'.' || is_open(cell, held))
                    {
                        cells[beside] = mark;
                        queue.push(beside as Position);
                    }
                }
            }
            *next = mem::replace(layer, queue);
            next.clear();
            distance += 1;
        }
        let radius = stride.saturating_mul(distance as usize + 1);
        *changed = first.saturating_sub(radius)..cells.len().min(last.saturating_add(radius) + 1);
        Ok(())
    }

    /// Whether the latest run came to `at`.
    pub fn has_reached(&self, at: Position) -> bool {
        self.cells[at as usize] >= Self::REACHED
    }

    /// The heading of the latest run's step onto `at`, which is no start, and where it came from.
    pub fn step_back(&self, at: Position) -> (usize, Position) {
        let heading = usize::from(self.cells[at as usize] - Self::REACHED);
        (heading, self.floor.neighbours(at)[heading ^ 1])
    }
}
