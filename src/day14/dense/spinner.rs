//! The dense spin: four tilts, with a transpose before each.

use std::mem;

use super::bitmap::Bitmap;
use super::kernels::Kernels;
use super::tilt::notes_bytes;
use crate::limits::Resources;

/// Spins boards that share their cubes, and remembers the latest spin tilt by tilt.
pub struct Spinner<'a> {
    /// By columns.
    pub cubes: &'a Bitmap,
    pub cubes_by_row: &'a Bitmap,
    pub kernels: Kernels,
    /// The board before the spin, by rows.
    pub before: Bitmap,
    /// The board after the tilt north, by columns.
    pub north: Bitmap,
    /// The board after the tilt west, by rows.
    pub west: Bitmap,
    /// The board after the tilt south, by columns.
    pub south: Bitmap,
    /// The board after the tilt north, by rows.
    north_by_row: Bitmap,
    /// Room to work in, by columns.
    scratch: Bitmap,
}

impl<'a> Spinner<'a> {
    /// An upper bound on the memory of a board, a spinner and the copies that a walk keeps.
    pub const fn bytes_for(width: usize, height: usize) -> u64 {
        13 * Bitmap::bytes_for(width, height) + notes_bytes(width) + notes_bytes(height)
    }

    pub fn new(cubes: &'a Bitmap, cubes_by_row: &'a Bitmap, resources: &Resources) -> Self {
        let (rows, columns) = (|| cubes.crosswise(), || cubes_by_row.crosswise());
        Self {
            cubes,
            cubes_by_row,
            kernels: Kernels::new(cubes.lines * cubes.length, resources),
            before: rows(),
            north: columns(),
            west: rows(),
            south: columns(),
            north_by_row: rows(),
            scratch: columns(),
        }
    }

    /// Spins `rocks`, which are stored by columns like the board's own.
    pub fn spin(&mut self, rocks: &mut Bitmap) {
        self.kernels.transpose(rocks, &mut self.before);
        self.tilt_north_and_west();
        self.kernels.tilt(&self.west, self.cubes_by_row, false, &mut self.before);
        self.kernels.transpose(&self.before, &mut self.south);
        self.kernels.tilt(&self.south, self.cubes, false, rocks);
    }

    /// Spins rocks that are stored by `rows`, and remembers each stage.
    pub fn spin_rows(&mut self, rows: &mut Bitmap) {
        mem::swap(&mut self.before, rows);
        self.tilt_north_and_west();
        self.kernels.tilt(&self.west, self.cubes_by_row, false, rows);
        self.kernels.transpose(rows, &mut self.south);
        self.kernels.tilt(&self.south, self.cubes, false, &mut self.scratch);
        self.kernels.transpose(&self.scratch, rows);
    }

    fn tilt_north_and_west(&mut self) {
        self.kernels.tilt(&self.before, self.cubes_by_row, true, &mut self.north_by_row);
        self.kernels.transpose(&self.north_by_row, &mut self.north);
        self.kernels.tilt(&self.north, self.cubes, true, &mut self.scratch);
        self.kernels.transpose(&self.scratch, &mut self.west);
    }

    pub fn load(&mut self, rocks: &Bitmap) -> u64 {
        self.kernels.transpose(rocks, &mut self.before);
        self.kernels.load(&self.before)
    }

    /// Part 1: the board's load after one tilt north.
    pub fn north_load(&mut self, rocks: &Bitmap) -> u64 {
        self.kernels.transpose(rocks, &mut self.before);
        self.kernels.tilt(&self.before, self.cubes_by_row, true, &mut self.north_by_row);
        self.latest_north_load()
    }

    /// The load after the first tilt of the latest spin.
    pub fn latest_north_load(&self) -> u64 {
        self.kernels.load(&self.north_by_row)
    }
}
