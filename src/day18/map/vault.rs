//! A checked map: its open cells as bitsets, its keys and its robots.

use std::array;

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::state::{KeySet, MAX_ROBOTS, key_of};
use crate::bits::ones;
use crate::error::{Error, InputKind, Result};
use crate::grid::Grid;
use crate::limits::{Lease, Resources};
use crate::puzzle::{Cell, Day, Part};

/// Where the corners are in [`Vault::block`].
const CORNERS: [usize; 4] = [0, 2, 6, 8];

pub struct Vault {
    pub width: usize,
    pub height: usize,
    pub keys: KeySet,
    /// In reading order.
    pub robots: Vec<Cell>,
    /// How many words a row of `open` or `marked` has. Its last bit is never a cell.
    pub stride: usize,
    /// The cells that are not walls, with a row of walls above and below.
    pub open: Vec<u64>,
    /// The keys, the doors, the robots and the block that part 2 splits, laid out like `open`.
    pub marked: Vec<u64>,
    /// What is on each of those cells.
    pub marks: Vec<Mark>,
    /// The nine cells that part 2 splits, in reading order, or why the map cannot be split.
    pub block: Result<[Cell; 9], Unfit>,
}

/// A cell's place in the bitmaps, and its byte in the text.
pub struct Mark {
    pub word: u32,
    pub bit: u8,
    pub byte: u8,
}

/// How the vault stands when one part begins.
pub struct Setting {
    pub part: Part,
    /// In reading order.
    pub robots: Vec<Cell>,
    /// The cells that a split has walled up.
    pub walls: Vec<Cell>,
}

/// Why the rules do not set a part for a map. The *block* is the 3×3 cells round its one robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Unfit {
    /// Part 1 needs a single robot.
    #[error("the map has several robots, which is part 2")]
    SeveralRobots,
    /// The robot stands at the map's edge.
    #[error("the 3x3 block round the robot leaves the map")]
    BlockLeavesMap,
    /// A split would wall up a key or a door, or put a robot on it.
    #[error("the 3x3 block round the robot holds a key or a door")]
    BlockHoldsKeyOrDoor,
    /// A split would put a robot in a wall.
    #[error("the 3x3 block round the robot has a wall in a corner")]
    BlockHasWalledCorner,
}

impl Vault {
    /// Checks the `grid` that was read from `text`. The `lease` pays for the bitmaps.
    pub fn new(
        text: &str,
        grid: &Grid<'_>,
        resources: &Resources,
        lease: &mut Lease,
    ) -> Result<Self> {
        let stride = grid.width / 64 + 1;
        let words = stride * (grid.height + 2);
        let mut vault = Self {
            width: grid.width,
            height: grid.height,
            keys: KeySet::EMPTY,
            robots: Vec::new(),
            stride,
            open: lease.filled(0, words)?,
            marked: lease.filled(0, words)?,
            marks: Vec::new(),
            block: Err(Unfit::SeveralRobots),
        };
        let checked =
            dispatch!(resources.level(), simd => vault.read_cells(simd, grid, resources, lease));
        // A Day 14 board in small letters also repeats a key, but "no robot" is the better message.
        if vault.robots.is_empty() && (checked.is_ok() || !text.contains('@')) {
            return Err(no_robot(text));
        }
        checked?;
        vault.block = vault.mark_block(grid);
        Ok(vault)
    }

    /// The word and the bit of a cell in the bitmaps.
    pub const fn locate(&self, Cell { row, column }: Cell) -> (usize, usize) {
        ((row + 1) * self.stride + column / 64, column % 64)
    }

    /// How `part` begins, or why it does not apply.
    pub fn setting(&self, part: Part) -> Result<Setting, Unfit> {
        if (part == Part::One) == (self.robots.len() == 1) {
            return Ok(Setting { part, robots: self.robots.clone(), walls: Vec::new() });
        }
        // Four robots in the corners of the block round the one, and walls between them.
        let cells = self.block?;
        let robots = CORNERS.map(|at| cells[at]).into();
        Ok(Setting { part, robots, walls: [1, 3, 4, 5, 7].map(|at| cells[at]).into() })
    }

    fn mark_block(&mut self, grid: &Grid<'_>) -> Result<[Cell; 9], Unfit> {
        let [Cell { row, column }] = self.robots[..] else { return Err(Unfit::SeveralRobots) };
        if !(1..self.height - 1).contains(&row) || !(1..self.width - 1).contains(&column) {
            return Err(Unfit::BlockLeavesMap);
        }
        let cells =
            array::from_fn(|at| Cell { row: row + at / 3 - 1, column: column + at % 3 - 1 });
        let bytes = cells.map(|cell| grid.cell(cell.row, cell.column));
        if bytes.iter().any(u8::is_ascii_alphabetic) {
            return Err(Unfit::BlockHoldsKeyOrDoor);
        }
        if CORNERS.map(|at| bytes[at]).contains(&b'#') {
            return Err(Unfit::BlockHasWalledCorner);
        }
        for (cell, byte) in cells.into_iter().zip(bytes).filter(|&(_, byte)| byte == b'.') {
            let (word, bit) = self.locate(cell);
            self.marked[word] |= 1 << bit;
            self.marks.push(Mark { word: word as u32, bit: bit as u8, byte });
        }
        Ok(cells)
    }

    #[simd]
    fn read_cells<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid<'_>,
        resources: &Resources,
        lease: &mut Lease,
    ) -> Result<()> {
        let mut count = 0;
        let (open, marked) = (&mut self.open[..], &mut self.marked[..]);
        for row in 0..grid.height {
            resources.work(self.stride)?;
            for index in 0..grid.width.div_ceil(64) {
                let word = (row + 1) * self.stride + index;
                let (bytes, inside) = grid.load(simd, row, 64 * index);
                open[word] = !bytes.simd_eq(b'#').to_bitmask() & inside;
                marked[word] = bytes.simd_ge(b'@').to_bitmask() & inside;
                count += marked[word].count_ones() as usize;
            }
        }
        // The block round the robot adds up to eight.
        self.marks = lease.with_capacity(count + 8)?;
        for (word, &marked) in self.marked.iter().enumerate().filter(|&(_, &marked)| marked != 0) {
            resources.work(marked.count_ones() as usize)?;
            let row = (word as u32 / self.stride as u32) as usize - 1;
            let left = 64 * (word - (row + 1) * self.stride);
            for bit in ones(marked) {
                let cell = Cell { row, column: left + bit };
                let byte = grid.cell(row, cell.column);
                let key = KeySet(u32::from(byte >= b'a') << key_of(byte.max(b'A')));
                if self.keys.meets(key) || byte == b'@' && self.robots.len() == MAX_ROBOTS {
                    return Err(one_too_many(grid, cell));
                }
                self.keys |= key;
                if byte == b'@' {
                    self.robots.push(cell);
                }
                self.marks.push(Mark { word: word as u32, bit: bit as u8, byte });
            }
        }
        Ok(())
    }
}

#[cold]
fn no_robot(text: &str) -> Error {
    if text.contains(['O', 'o']) && Day::of(text) == Day::Fourteen {
        let cause = "this looks like a Day 14 board, not a Day 18 map: it has no robot '@'";
        return Error::input(InputKind::OtherDay, cause);
    }
    Error::input(InputKind::NoRobot, "the map has no robot '@'")
}

/// The fault of a key that came before, or of a robot past the limit.
#[cold]
fn one_too_many(grid: &Grid<'_>, Cell { row, column }: Cell) -> Error {
    let mark = char::from(grid.cell(row, column));
    let (kind, cause) = if mark == '@' {
        (InputKind::TooLarge, format!("one robot too many: the limit is {MAX_ROBOTS} robots"))
    } else {
        (InputKind::RepeatedKey, format!("a repeated key '{mark}': each key may appear once"))
    };
    grid.fault(row, column, kind, cause)
}
