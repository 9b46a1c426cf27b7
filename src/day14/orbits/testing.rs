//! The solver with its choices forced.

use fearless_simd::Simd;
use proptest::prelude::*;
use proptest::sample::select;

use super::gears::Gears;
use super::number::LANES;
use super::segments::{Listed, Ranked, Segments};
use super::solve::solve_on;
use crate::day14::dense::Bitmap;
use crate::day14::{Board, Options, Solution};

/// Leaves the hash two bits, so that boards collide all the time.
struct Colliding<T>(T);

impl<T: Segments> Segments for Colliding<T> {
    type Cell = T::Cell;

    fn new<S: Simd>(simd: S, cubes: [&Bitmap; 2], first: Vec<[T::Cell; LANES]>) -> Self {
        Self(T::new(simd, cubes, first))
    }

    fn bytes_for(lines: usize, length: usize) -> u64 {
        T::bytes_for(lines, length)
    }

    fn reader(&self) -> impl Fn(T::Cell) -> usize {
        self.0.reader()
    }

    fn mark(&mut self, cell: T::Cell, is_marked: bool) -> bool {
        self.0.mark(cell, is_marked)
    }

    fn hash(cell: T::Cell) -> u64 {
        T::hash(cell) << 62
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Forced {
    pub gears: Gears,
    tables: u8,
}

impl Forced {
    /// Every change of gear early and late, on each kind of tables.
    pub fn any() -> impl Strategy<Value = Self> {
        let dense = (select(vec![1, 1, 3]), select(vec![0, 30, 99_999]), select(vec![1, 3, 500]));
        let later = (
            select(vec![1, 40, 999_999, 999_999]),
            select(vec![0, 7, 9999]),
            select(vec![1, 3, 64]),
        );
        (dense, later, 0..3_u8).prop_map(|(dense, later, tables)| {
            let gears = Gears {
                fewest_dense_spins: dense.0,
                few_movers: dense.1,
                most_dense_spins: dense.2,
                even_movers: later.0,
                patience: later.1,
                first_window: later.2,
            };
            Self { gears, tables }
        })
    }

    pub fn solve(self, board: &Board, options: &Options) -> Solution {
        let solve = match self.tables {
            0 if Listed::<u16>::fits(board.width(), board.height()) => solve_on::<Listed<u16>>,
            1 => solve_on::<Listed<u32>>,
            _ => solve_on::<Colliding<Ranked>>,
        };
        solve(board, options, self.gears, &options.resources).unwrap()
    }
}
