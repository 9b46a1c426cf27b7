//! The dense spin: four tilts, with a transpose before each.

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
    /// Room to work in.
    scratch: Bitmap,
}

impl<'a> Spinner<'a> {
    /// An upper bound on the memory of a board, a spinner and the copies that a walk keeps.
    pub const fn bytes_for(width: usize, height: usize) -> u64 {
        12 * Bitmap::bytes_for(width, height) + notes_bytes(width) + notes_bytes(height)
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
            scratch: rows(),
        }
    }

    /// Spins `rocks`, which are stored by columns like the board's own.
    pub fn spin(&mut self, rocks: &mut Bitmap) {
        let Self { cubes, cubes_by_row, kernels, before, north, west, south, scratch } = self;
        kernels.transpose(rocks, before);
        kernels.tilt(before, cubes_by_row, true, scratch);
        kernels.transpose(scratch, north);
        kernels.tilt(north, cubes, true, rocks);
        kernels.transpose(rocks, west);
        kernels.tilt(west, cubes_by_row, false, scratch);
        kernels.transpose(scratch, south);
        kernels.tilt(south, cubes, false, rocks);
    }

    pub fn load(&mut self, rocks: &Bitmap) -> u64 {
        self.kernels.transpose(rocks, &mut self.scratch);
        self.kernels.load(&self.scratch)
    }

    /// Part 1: the board's load after one tilt north.
    pub fn north_load(&mut self, rocks: &Bitmap) -> u64 {
        self.kernels.transpose(rocks, &mut self.before);
        self.kernels.tilt(&self.before, self.cubes_by_row, true, &mut self.scratch);
        self.kernels.load(&self.scratch)
    }
}
