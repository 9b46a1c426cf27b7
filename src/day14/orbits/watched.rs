//! The first gear: dense spins, watched by Brent's algorithm.

use super::dish::Dish;
use super::movers::Movers;
use super::segments::Segments;
use crate::cycle::Brent;
use crate::day14::board::Board;
use crate::day14::dense::{Bitmap, Spinner};
use crate::error::Error;
use crate::limits::{Progress, Resources};

pub struct Watched<'a> {
    pub spinner: Spinner<'a>,
    /// The rocks, by rows.
    pub rows: Bitmap,
    pub spins: u64,
    /// How many cells the latest spin changed.
    pub movers: usize,
    /// Known once the rocks are on their cycle.
    pub period: Option<u64>,
    /// Part 1, known after the first spin.
    pub north_load: Option<u64>,
    /// Boards that differ do so early, and so need no hash.
    watcher: Brent<Bitmap>,
}

impl<'a> Watched<'a> {
    pub fn new(board: &'a Board, resources: &Resources) -> Self {
        let spinner = board.spinner(resources);
        let rows = spinner.kernels.transposed(&board.rocks);
        let watcher = Brent::new(&rows, 0);
        Self {
            spinner,
            rows,
            spins: 0,
            movers: usize::MAX,
            period: None,
            north_load: None,
            watcher,
        }
    }

    pub fn spin(&mut self, resources: &Resources) -> Result<(), Error> {
        self.spinner.spin_rows(&mut self.rows);
        self.spins += 1;
        self.north_load.get_or_insert_with(|| self.spinner.latest_north_load());
        self.movers = self.spinner.kernels.distance(&self.spinner.before, &self.rows);
        if self.period.is_none() {
            self.period =
                if self.movers == 0 { Some(1) } else { self.watcher.observe(&self.rows, 0) };
        }
        resources.report(Progress::Spins(self.spins))
    }

    /// Whether it knows the board after `limit` spins, but for a part of a lap.
    pub const fn is_done(&self, limit: u64) -> bool {
        self.spins == limit || self.period.is_some()
    }

    /// The same board as tables, and its movers.
    pub fn dish<T: Segments>(
        &self,
        resources: &Resources,
    ) -> Result<(Dish<T>, Movers<T::Cell>), Error> {
        let movers = self.movers as u64 * size_of::<T::Cell>() as u64;
        let dish = Dish::new(&self.spinner, &self.rows, &resources.beside(movers))?;
        Ok((dish, Movers::between(&self.spinner.before, &self.rows, self.movers)))
    }
}
