//! The board: a bitmap of its rocks, and one of its cubes.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::dense::{Bitmap, Kernels, Spinner};
use super::direction::Tilt;
use super::meter::Meter;
use crate::error::{Error, Result};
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
    /// By rows.
    pub(super) rocks: Bitmap,
    /// By rows. The padding counts as cubes, which makes it the board's edge.
    pub(super) cubes: Bitmap,
    pub(super) cubes_by_column: Bitmap,
}

impl Board {
    pub(super) fn read(grid: &Grid<'_>, meter: &Meter) -> Result<Self> {
        Self::build([grid.width, grid.height], meter, |rocks, cubes| {
            dispatch!(meter.resources.level(), simd => read_rows(simd, grid, rocks, cubes));
            meter.work(rocks.words.len())
        })
    }

    /// The board that `fill` draws on a bitmap of no rocks and one of nothing but cubes.
    pub(super) fn build(
        [width, height]: [usize; 2],
        meter: &Meter,
        fill: impl FnOnce(&mut Bitmap, &mut Bitmap) -> Result<()>,
    ) -> Result<Self> {
        let mut rocks = Bitmap::empty(height, width, &mut meter.kept())?;
        let mut cubes = Bitmap::empty(height, width, &mut meter.kept())?;
        cubes.words.fill(u64::MAX);
        fill(&mut rocks, &mut cubes)?;
        let cubes_by_column =
            Kernels::new(&cubes, &meter.resources).transposed(&cubes, &mut meter.kept())?;
        Ok(Self { rocks, cubes, cubes_by_column })
    }

    /// The same cubes with other `rocks`.
    pub(super) fn with_rocks(&self, rocks: Bitmap, meter: &Meter) -> Result<Self> {
        let lease = &mut meter.kept();
        lease.charge::<u64>(rocks.words.len())?;
        Ok(Self {
            rocks,
            cubes: self.cubes.copy(lease)?,
            cubes_by_column: self.cubes_by_column.copy(lease)?,
        })
    }

    /// The number of columns.
    #[must_use]
    pub const fn width(&self) -> usize {
        self.rocks.length
    }

    /// The number of rows.
    #[must_use]
    pub const fn height(&self) -> usize {
        self.rocks.lines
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
            match (self.rocks.get(row, column), self.cubes.get(row, column)) {
                (true, _) => 'O',
                (_, true) => '#',
                _ => '.',
            }
        })
    }

    /// The sum, over the round rocks, of their row number counted from the bottom.
    #[must_use]
    pub fn load(&self) -> u64 {
        self.rocks.load()
    }

    /// Rolls every round rock as far as it goes.
    pub fn tilt(&mut self, tilt: Tilt) {
        Meter::unlimited(|meter| self.tilt_within(tilt, meter));
    }

    /// The same, with the threads, vectors and limits of a solve.
    pub(super) fn tilt_within(&mut self, tilt: Tilt, meter: &Meter) -> Result<()> {
        let mut lease = meter.lease();
        let mut kernels = Kernels::new(&self.rocks, &meter.resources);
        if tilt.is_vertical() {
            let rows = self.rocks.copy(&mut lease)?;
            return kernels.tilt(&rows, &self.cubes, tilt, &mut self.rocks);
        }
        let columns = kernels.transposed(&self.rocks, &mut lease)?;
        let mut tilted = self.rocks.crosswise(&mut lease)?;
        kernels.tilt(&columns, &self.cubes_by_column, tilt, &mut tilted)?;
        kernels.transpose(&tilted, &mut self.rocks)
    }

    /// Tilts north, west, south and east.
    pub fn spin(&mut self) {
        let Self { rocks, cubes, cubes_by_column } = self;
        Meter::unlimited(|meter| Spinner::new(cubes, cubes_by_column, meter)?.spin_rows(rocks));
    }

    pub(super) fn spinner<'a>(&'a self, meter: &'a Meter) -> Result<Spinner<'a>> {
        Spinner::new(&self.cubes, &self.cubes_by_column, meter)
    }
}

#[simd]
fn read_rows<S: Simd>(simd: S, grid: &Grid<'_>, rocks: &mut Bitmap, cubes: &mut Bitmap) {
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
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let meter = Meter::new(Resources::default());
        let grid = Grid::parse(text, Day::Fourteen, meter.resources.level())?;
        Self::read(&grid, &meter)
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
