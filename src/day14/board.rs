//! The board: a bitset of rocks and one of cubes for each column.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::dense::{Bitmap, Kernels, Spinner};
use super::direction::Tilt;
use crate::error::Error;
use crate::grid::Grid;
use crate::limits::Resources;
use crate::puzzle::{Cell, Day};

/// Round rocks and cubes on a rectangle of any size. Its methods use the default [`Resources`].
///
/// ```
/// use rollkey::day14::{Board, Tilt};
///
/// let mut board: Board = ".O#.O".parse()?;
/// board.tilt(Tilt::West);
/// assert_eq!(board.to_string(), "O.#O.\n");
/// # Ok::<(), rollkey::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) rocks: Bitmap,
    /// The padding counts as cubes, which makes it the board's edge.
    pub(super) cubes: Bitmap,
    pub(super) cubes_by_row: Bitmap,
}

impl Board {
    pub(super) fn new(grid: &Grid<'_>, resources: &Resources) -> Result<Self, Error> {
        resources.reserve(Spinner::bytes_for(grid.width, grid.height))?;
        let (rocks, cubes_by_row) = dispatch!(resources.level(), simd => read_rows(simd, grid));
        let kernels = Kernels::new(grid.width * grid.height, resources);
        let (rocks, cubes) = (kernels.transposed(&rocks), kernels.transposed(&cubes_by_row));
        Ok(Self { rocks, cubes, cubes_by_row })
    }

    pub(super) fn parse(text: &str, resources: &Resources) -> Result<Self, Error> {
        Self::new(&Grid::parse(text, Day::Fourteen, resources.level())?, resources)
    }

    pub(super) fn with_rocks(&self, rocks: Bitmap) -> Self {
        Self { rocks, cubes: self.cubes.clone(), cubes_by_row: self.cubes_by_row.clone() }
    }

    /// The number of columns.
    #[must_use]
    pub const fn width(&self) -> usize {
        self.rocks.lines
    }

    /// The number of rows.
    #[must_use]
    pub const fn height(&self) -> usize {
        self.rocks.length
    }

    /// The rows from the top, as `O`, `#` and `.`.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let row =
            |row| (0..self.width()).filter_map(|column| self.get(Cell { row, column })).collect();
        (0..self.height()).map(row)
    }

    /// `O`, `#` or `.`, and `None` outside the board.
    #[must_use]
    pub fn get(&self, Cell { row, column }: Cell) -> Option<char> {
        (row < self.height() && column < self.width()).then(|| {
            match (self.rocks.get(column, row), self.cubes.get(column, row)) {
                (true, _) => 'O',
                (_, true) => '#',
                _ => '.',
            }
        })
    }

    /// The sum, over the round rocks, of their row number counted from the bottom.
    #[must_use]
    pub fn load(&self) -> u64 {
        let kernels = self.kernels();
        kernels.load(&kernels.transposed(&self.rocks))
    }

    /// Rolls every round rock as far as it goes.
    pub fn tilt(&mut self, tilt: Tilt) {
        let mut kernels = self.kernels();
        if tilt.is_vertical() {
            let mut tilted = self.rocks.crosswise();
            let rows = kernels.transposed(&self.rocks);
            kernels.tilt(&rows, &self.cubes_by_row, tilt.is_to_first(), &mut tilted);
            kernels.transpose(&tilted, &mut self.rocks);
        } else {
            kernels.tilt(&self.rocks.clone(), &self.cubes, tilt.is_to_first(), &mut self.rocks);
        }
    }

    /// Tilts north, west, south and east.
    pub fn spin(&mut self) {
        Spinner::new(&self.cubes, &self.cubes_by_row, &Resources::default()).spin(&mut self.rocks);
    }

    pub(super) fn spinner(&self, resources: &Resources) -> Spinner<'_> {
        Spinner::new(&self.cubes, &self.cubes_by_row, resources)
    }

    pub(super) fn kernels(&self) -> Kernels {
        Kernels::new(self.width() * self.height(), &Resources::default())
    }
}

/// The rocks and the cubes, row by row.
#[simd]
fn read_rows<S: Simd>(simd: S, grid: &Grid<'_>) -> (Bitmap, Bitmap) {
    let mut rocks = Bitmap::filled(grid.height, grid.width, false);
    let mut cubes = Bitmap::filled(grid.height, grid.width, true);
    for x in (0..grid.width).step_by(64) {
        let first = rocks.word_index(0, x);
        let rock_pieces = &mut rocks.pieces_mut()[first / 2..][..grid.height];
        let cube_pieces = &mut cubes.pieces_mut()[first / 2..][..grid.height];
        for (y, (rocks, cubes)) in rock_pieces.iter_mut().zip(cube_pieces).enumerate() {
            let (bytes, inside) = grid.load(simd, y, x);
            rocks[first % 2] = (bytes | 0x20).simd_eq(b'o').to_bitmask() & inside;
            cubes[first % 2] = bytes.simd_eq(b'#').to_bitmask() | !inside;
        }
    }
    (rocks, cubes)
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, &Resources::default())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}
