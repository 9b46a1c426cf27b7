//! The board as tables, which movers keep up to date.

use fearless_simd::{Level, dispatch};

use super::axis::{Axis, Source};
use super::movers::{Movers, Sign};
use super::number::Stride;
use super::segments::Segments;
use crate::day14::dense::{Bitmap, PARALLEL_CELLS, Spinner};
use crate::day14::direction::Tilt;
use crate::error::Error;
use crate::limits::Resources;
use crate::puzzle::Cell;

/// Sums over the rocks, which follow from the movers alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sums {
    pub load: u64,
    /// Less that sum when the dish was built.
    pub hash: u64,
}

impl Sums {
    /// Once a mover has ended its spin on `cell`, among `rows`.
    #[inline(always)]
    pub fn moved<T: Segments>(self, rows: Stride, cell: T::Cell, sign: Sign) -> Self {
        // Movers come in pairs, so the board's height cancels out of their loads.
        let (Self { load, hash }, row) = (self, rows.split(cell).0 as u64);
        match sign {
            Sign::Minus => {
                Self { load: load.wrapping_add(row), hash: hash.wrapping_sub(T::hash(cell)) }
            }
            Sign::Plus => {
                Self { load: load.wrapping_sub(row), hash: hash.wrapping_add(T::hash(cell)) }
            }
        }
    }
}

/// The tops of all four tilts. Those of the tilt east say where every rock is.
pub struct Dish<T: Segments> {
    pub columns: Axis<T>,
    pub rows: Axis<T>,
    pub sums: Sums,
    pub bytes: u64,
    pub level: Level,
}

impl<T: Segments> Dish<T> {
    pub fn bytes_for(width: usize, height: usize, cubes: usize) -> u64 {
        let axis = |lines: usize, length: usize| {
            // A line's first segment is counted twice: as it is built, and as it is kept.
            let numbers = 2 * (lines + cubes) as u64 + 2 * Stride::of(lines) as u64;
            let bitsets_of_tops = 2 * lines as u64 * Stride::of(length) as u64 / 8;
            T::bytes_for(lines, length) + numbers * size_of::<T::Cell>() as u64 + bitsets_of_tops
        };
        axis(width, height) + axis(height, width)
    }

    /// After `spinner`'s latest spin, which gave `east`, by rows.
    pub fn new(spinner: &Spinner<'_>, east: &Bitmap, resources: &Resources) -> Result<Self, Error> {
        resources.begin("tables");
        let Spinner { cubes, cubes_by_row, kernels, north, west, south, .. } = spinner;
        let (width, height, cube_count) = (cubes.lines, cubes.length, kernels.count_cubes(cubes));
        let bytes = Self::bytes_for(width, height, cube_count);
        resources.reserve(bytes)?;
        let level = resources.level();
        let axis = |to_first, to_last, cubes, cubes_across| {
            let source = Source { to_first, to_last, cubes, cubes_across };
            dispatch!(level, simd => Axis::new(simd, source))
        };
        let (columns, rows) = resources.join(
            width * height >= PARALLEL_CELLS,
            || axis(north, south, cubes, cubes_by_row),
            || axis(west, east, cubes_by_row, cubes),
        );
        Ok(Self { columns, rows, sums: Sums { load: kernels.load(east), hash: 0 }, bytes, level })
    }

    #[inline(always)]
    pub const fn axis(&mut self, tilt: Tilt) -> &mut Axis<T> {
        if tilt.is_vertical() { &mut self.columns } else { &mut self.rows }
    }

    #[inline(always)]
    pub const fn tops(&mut self, tilt: Tilt) -> &mut Vec<T::Cell> {
        self.axis(tilt).tops(tilt)
    }

    /// `sums`, once `movers` have ended a spin.
    #[inline(always)]
    pub fn moved<M: Copy>(
        &self,
        sums: Sums,
        movers: &Movers<M>,
        cell_of: impl Fn(M) -> T::Cell,
    ) -> Sums {
        let pairs = movers.minus.iter().zip(&movers.plus);
        pairs.fold(sums, |sums, (&minus, &plus)| {
            let sums = sums.moved::<T>(self.rows.stride, cell_of(minus), Sign::Minus);
            sums.moved::<T>(self.rows.stride, cell_of(plus), Sign::Plus)
        })
    }

    /// Removes each plus and minus that stand on one cell. Until then such a pair only wastes
    /// time: the minus takes a rock away and the plus puts it back.
    #[inline(never)]
    pub fn cancel<M: Copy>(&mut self, movers: &mut Movers<M>, cell_of: impl Fn(M) -> T::Cell) {
        let table = &mut self.columns.segments;
        for &mover in &movers.minus {
            table.mark(cell_of(mover), true);
        }
        retain(&mut movers.plus, |mover| !table.mark(cell_of(mover), false));
        retain(&mut movers.minus, |mover| table.mark(cell_of(mover), false));
    }

    /// The cell that `tilt` calls `number`.
    pub fn cell(&mut self, tilt: Tilt, number: T::Cell) -> Cell {
        let (line, place) = self.axis(tilt).stride.split(number);
        let (row, column) = if tilt.is_vertical() { (place, line) } else { (line, place) };
        Cell { row, column }
    }

    /// The rocks after the latest spin, by rows like `cubes`. They run from each top to the next
    /// cube, and those are the bits that borrow when the top is subtracted from the cube.
    pub fn rocks(&mut self, cubes: &Bitmap) -> Bitmap {
        let (mut rocks, stride) =
            (Bitmap::filled(cubes.lines, cubes.length, false), self.rows.stride);
        for &top in &*self.tops(Tilt::East) {
            let (row, column) = stride.split(top);
            rocks.set(row, column);
        }
        for row in 0..cubes.lines {
            let mut borrow = false;
            for index in (0..=cubes.length).step_by(64).map(|cell| cubes.word_index(row, cell)) {
                let (cubes, word) = (cubes.words()[index], &mut rocks.words_mut()[index]);
                (*word, borrow) = cubes.borrowing_sub(*word, borrow);
                *word &= !cubes;
            }
        }
        rocks
    }
}

/// `Vec::retain` without a branch on `keep`, which no predictor could learn.
#[inline(always)]
fn retain<M: Copy>(items: &mut Vec<M>, mut keep: impl FnMut(M) -> bool) {
    let mut kept = 0;
    let slots = &mut items[..];
    for index in 0..slots.len() {
        let item = slots[index];
        slots[kept] = item;
        kept += usize::from(keep(item));
    }
    items.truncate(kept);
}
