//! The dense spin: four tilts of a whole bitmap, with a transpose between each two.

mod bitmap;
mod tilt;
mod transpose;

use std::mem;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::direction::Tilt;
use super::meter::{Meter, in_pool};
use crate::error::Result;
use crate::limits::{Lease, Resources};
pub use bitmap::{Bitmap, STRIP};
use tilt::{Notes, Strip};
use transpose::transpose_strip;

/// From this many cells on, a second thread gains more than it costs to wake.
pub const PARALLEL_CELLS: usize = 2_000_000;

/// Applies the kernels to every strip of a bitmap, on one thread or on many.
pub struct Kernels<'a> {
    pub resources: &'a Resources,
    level: Level,
    parallel: bool,
    notes: Notes,
}

impl<'a> Kernels<'a> {
    /// For bitmaps of the size of `like`.
    pub fn new(like: &Bitmap, resources: &'a Resources) -> Self {
        let parallel = like.lines * like.length >= PARALLEL_CELLS && resources.threads() > 1;
        Self { resources, level: resources.level(), parallel, notes: Notes::new(resources) }
    }

    pub fn transpose(&self, source: &Bitmap, target: &mut Bitmap) -> Result<()> {
        let level = self.level;
        let length = target.strip_length();
        let fill = |(strip, pieces)| {
            dispatch!(level, simd => transpose_strip(simd, source, strip, pieces));
        };
        if self.parallel {
            target.pieces_mut().par_chunks_mut(length).enumerate().for_each(fill);
        } else {
            target.pieces_mut().chunks_mut(length).enumerate().for_each(fill);
        }
        self.resources.work(source.words.len())
    }

    pub fn transposed(&self, source: &Bitmap, lease: &mut Lease) -> Result<Bitmap> {
        let mut target = source.crosswise(lease)?;
        self.transpose(source, &mut target)?;
        Ok(target)
    }

    /// Rolls `rocks` across the lines, which must be rows for a vertical `tilt` and else columns.
    pub fn tilt(
        &mut self,
        rocks: &Bitmap,
        cubes: &Bitmap,
        tilt: Tilt,
        tilted: &mut Bitmap,
    ) -> Result<()> {
        let level = self.level;
        let length = rocks.strip_length();
        // The padding is made of cubes, so some lines of it can even out the fold.
        let lines = rocks.lines.next_multiple_of(4);
        let roll = |notes: &mut Notes, (index, pieces)| {
            let strip = Strip {
                rocks: &rocks.pieces()[index * length..][..lines],
                cubes: &cubes.pieces()[index * length..][..lines],
                to_first: tilt.is_to_first(),
            };
            notes.tilt(level, &strip, pieces)
        };
        if self.parallel {
            let strips = tilted.pieces_mut().par_chunks_mut(length).enumerate();
            strips.try_for_each_init(|| Notes::new(self.resources), roll)?;
        } else {
            let mut strips = tilted.pieces_mut().chunks_mut(length).enumerate();
            strips.try_for_each(|strip| roll(&mut self.notes, strip))?;
        }
        self.resources.work(rocks.words.len())
    }

    /// Runs a `job` with an instruction that counts bits, which the baseline of x86-64 lacks.
    pub fn counting<R>(&self, job: impl FnOnce() -> R) -> R {
        dispatch!(self.level, _ => job())
    }
}

/// Spins boards that share their cubes, and remembers the latest spin tilt by tilt.
pub struct Spinner<'a> {
    pub cubes: &'a Bitmap,
    pub cubes_by_column: &'a Bitmap,
    pub kernels: Kernels<'a>,
    /// The rocks before the spin, by rows.
    pub before: Bitmap,
    /// The rocks after the tilt north, by columns.
    pub north: Bitmap,
    /// The rocks after the tilt west, by rows.
    pub west: Bitmap,
    /// The rocks after the tilt south, by columns.
    pub south: Bitmap,
    /// The load after the very first tilt: part 1, if the spinner began with the input.
    pub first_load: Option<u64>,
    /// What a vertical tilt gives, before it is transposed.
    rows: Bitmap,
    /// What a horizontal tilt gives.
    columns: Bitmap,
    meter: &'a Meter,
    _lease: Lease,
}

impl<'a> Spinner<'a> {
    pub fn new(cubes: &'a Bitmap, cubes_by_column: &'a Bitmap, meter: &'a Meter) -> Result<Self> {
        let mut lease = meter.lease();
        Ok(Self {
            cubes,
            cubes_by_column,
            kernels: Kernels::new(cubes, &meter.resources),
            before: cubes_by_column.crosswise(&mut lease)?,
            north: cubes.crosswise(&mut lease)?,
            west: cubes_by_column.crosswise(&mut lease)?,
            south: cubes.crosswise(&mut lease)?,
            first_load: None,
            rows: cubes_by_column.crosswise(&mut lease)?,
            columns: cubes.crosswise(&mut lease)?,
            meter,
            _lease: lease,
        })
    }

    /// Spins rocks that are stored by rows.
    pub fn spin_rows(&mut self, rocks: &mut Bitmap) -> Result<()> {
        mem::swap(&mut self.before, rocks);
        self.spin(Some(rocks))
    }

    /// Spins the `words` of rocks that are stored by columns.
    pub fn spin_columns(&mut self, words: &mut Vec<u64>) -> Result<()> {
        mem::swap(&mut self.columns.words, words);
        self.kernels.transpose(&self.columns, &mut self.before)?;
        self.spin(None)?;
        mem::swap(&mut self.columns.words, words);
        Ok(())
    }

    /// From `before` to `columns`, and on to `by_rows` if that is wanted.
    fn spin(&mut self, by_rows: Option<&mut Bitmap>) -> Result<()> {
        let Self { cubes, cubes_by_column, kernels, rows, columns, .. } = self;
        in_pool(kernels.parallel, || {
            kernels.tilt(&self.before, cubes, Tilt::North, rows)?;
            self.first_load.get_or_insert_with(|| kernels.counting(|| rows.load()));
            kernels.transpose(rows, &mut self.north)?;
            kernels.tilt(&self.north, cubes_by_column, Tilt::West, columns)?;
            kernels.transpose(columns, &mut self.west)?;
            kernels.tilt(&self.west, cubes, Tilt::South, rows)?;
            kernels.transpose(rows, &mut self.south)?;
            kernels.tilt(&self.south, cubes_by_column, Tilt::East, columns)?;
            by_rows.map_or(Ok(()), |rocks| kernels.transpose(columns, rocks))
        })?;
        self.meter.dense_spin()
    }

    /// Part 1 of the `rocks` that the spinner began with, or has yet to begin with.
    pub fn part1(&mut self, rocks: &Bitmap) -> Result<u64> {
        if self.first_load.is_none() {
            self.kernels.tilt(rocks, self.cubes, Tilt::North, &mut self.rows)?;
        }
        Ok(self.first_load.unwrap_or_else(|| self.kernels.counting(|| self.rows.load())))
    }
}
