//! Whole-board work on bitmaps: the kernels, applied to every strip.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::bitmap::Bitmap;
use super::tilt::{Notes, Strip, tilt_strip};
use super::transpose::transpose_strip;
use crate::limits::Resources;

/// From this many cells on, a second thread gains more than it costs to wake.
pub const PARALLEL_CELLS: usize = 2_000_000;

/// Runs the kernels at one vector width, on one thread or on many.
pub struct Kernels {
    level: Level,
    parallel: bool,
    notes: Notes,
}

impl Kernels {
    pub fn new(cells: usize, resources: &Resources) -> Self {
        let parallel = cells >= PARALLEL_CELLS && resources.threads() > 1;
        Self { level: resources.level(), parallel, notes: Notes::new() }
    }

    pub fn transpose(&self, source: &Bitmap, target: &mut Bitmap) {
        let length = target.strip_length();
        let fill = |(strip, pieces)| {
            dispatch!(self.level, simd => transpose_strip(simd, source, strip, pieces));
        };
        if self.parallel {
            target.pieces_mut().par_chunks_mut(length).enumerate().for_each(fill);
        } else {
            target.pieces_mut().chunks_mut(length).enumerate().for_each(fill);
        }
    }

    pub fn transposed(&self, source: &Bitmap) -> Bitmap {
        let mut target = source.crosswise();
        self.transpose(source, &mut target);
        target
    }

    /// Rolls `rocks` across the lines, to the first or to the last.
    pub fn tilt(&mut self, rocks: &Bitmap, cubes: &Bitmap, to_first: bool, tilted: &mut Bitmap) {
        let (level, length) = (self.level, rocks.strip_length());
        // The padding is made of cubes, so one line of it can even out the fold.
        let lines = rocks.lines.next_multiple_of(2);
        let roll = |notes: &mut Notes, (index, pieces)| {
            let range = index * length..index * length + lines;
            let strip = Strip {
                rocks: &rocks.pieces()[range.clone()],
                cubes: &cubes.pieces()[range],
                to_first,
            };
            dispatch!(level, simd => tilt_strip(simd, strip, pieces, notes));
        };
        if self.parallel {
            tilted.pieces_mut().par_chunks_mut(length).enumerate().for_each_init(Notes::new, roll);
        } else {
            let strips = tilted.pieces_mut().chunks_mut(length).enumerate();
            strips.for_each(|strip| roll(&mut self.notes, strip));
        }
    }

    /// The load of rocks that are stored row by row.
    pub fn load(&self, rows: &Bitmap) -> u64 {
        dispatch!(self.level, _simd => {
            let mut load = 0;
            for strip in rows.pieces().chunks(rows.strip_length()) {
                for (piece, weight) in strip[..rows.lines].iter().rev().zip(1_u64..) {
                    load += weight * u64::from(piece[0].count_ones() + piece[1].count_ones());
                }
            }
            load
        })
    }

    /// How many cubes there are within the edge.
    pub fn count_cubes(&self, cubes: &Bitmap) -> usize {
        let free = dispatch!(self.level, _simd => {
            let mut count = 0;
            for word in cubes.words() {
                count += word.count_zeros() as usize;
            }
            count
        });
        cubes.lines * cubes.length - free
    }

    /// How many cells differ.
    pub fn distance(&self, one: &Bitmap, other: &Bitmap) -> usize {
        dispatch!(self.level, _simd => {
            let mut count = 0;
            for (one, other) in one.words().iter().zip(other.words()) {
                count += (one ^ other).count_ones() as usize;
            }
            count
        })
    }
}
