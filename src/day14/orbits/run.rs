//! One run from the start, and its changes of gear.

use super::movers::{Dish, Movers};
use super::number::Number;
use super::sleep::Settling;
use crate::cycle::Brent;
use crate::day14::board::Board;
use crate::day14::dense::{Bitmap, Spinner};
use crate::day14::direction::Tilt;
use crate::error::Error;
use crate::limits::{Progress, Resources};

/// When to change gear. Any values give the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Gears {
    /// Movers take over once at most one cell in this many changes in a spin,
    pub cells_per_mover: usize,
    /// or after this many dense spins, which is at least 1.
    pub dense_spins: u64,
    /// Orbits take over when Brent's algorithm has found nothing in this many spins.
    pub patience: u64,
    /// The first window in which to look for orbits, at least 1.
    pub first_window: u64,
}

impl Gears {
    pub const fn tuned_for(board: &Board) -> Self {
        /// On a larger board the movers' tables outgrow the cache, so dense spins pay for longer.
        const CACHED_CELLS: usize = 3_000_000;
        let cells_per_mover = if board.width() * board.height() < CACHED_CELLS { 32 } else { 512 };
        Self { cells_per_mover, dense_spins: 32, patience: 512, first_window: 64 }
    }
}

/// What it takes to spin one board from the start, as often as needed.
pub struct Run<'a> {
    pub board: &'a Board,
    pub spinner: Spinner<'a>,
    pub gears: Gears,
    pub resources: &'a Resources,
}

/// Where the dense spins stopped.
pub struct Dense {
    rocks: Bitmap,
    pub spins: u64,
    movers: usize,
}

impl<'a> Run<'a> {
    pub fn new(board: &'a Board, gears: Gears, resources: &'a Resources) -> Self {
        Self { board, spinner: board.spinner(resources), gears, resources }
    }

    /// The load after `spins`, and the rocks if they are wanted.
    pub fn after(&mut self, spins: u64, with_rocks: bool) -> Result<(u64, Option<Bitmap>), Error> {
        let dense = self.spin_densely(spins)?;
        if dense.spins == spins || dense.movers == 0 {
            Ok((self.spinner.load(&dense.rocks), with_rocks.then_some(dense.rocks)))
        } else if Dish::<u16>::fits(self.board) {
            self.finish::<u16>(&dense, spins, with_rocks)
        } else {
            self.finish::<u32>(&dense, spins, with_rocks)
        }
    }

    pub fn spin_densely(&mut self, limit: u64) -> Result<Dense, Error> {
        let board = self.board;
        let few = board.width() * board.height() / self.gears.cells_per_mover;
        let mut dense = Dense { rocks: board.rocks.clone(), spins: 0, movers: usize::MAX };
        while dense.spins < limit.min(self.gears.dense_spins) && dense.movers > few {
            let before = dense.rocks.clone();
            self.spinner.spin(&mut dense.rocks);
            dense.movers = self.spinner.kernels.distance(&before, &dense.rocks);
            dense.spins += 1;
            self.resources.report(Progress::Spins(dense.spins))?;
        }
        Ok(dense)
    }

    pub fn dish<N: Number>(&self, dense: &Dense) -> Result<(Dish<N>, Movers<N>), Error> {
        Dish::new(self.board, &self.spinner, &dense.rocks, dense.movers, self.resources)
    }

    fn finish<N: Number>(
        &self,
        dense: &Dense,
        limit: u64,
        with_rocks: bool,
    ) -> Result<(u64, Option<Bitmap>), Error> {
        let (mut dish, mut movers) = self.dish::<N>(dense)?;
        self.resources.begin("movers");
        let spins =
            follow_movers(&mut dish, &mut movers, dense.spins, limit, self.gears, self.resources)?;
        if spins < limit {
            let mut settling = Settling::new(dish, movers, spins);
            settling.run(limit, self.gears.first_window, self.resources)?;
            settling.turn_to(limit);
            dish = settling.dish;
        }
        Ok((dish.sums.load, with_rocks.then(|| dish.rocks(self.board))))
    }
}

/// Goes on from `spins` to `limit`, skipping whole laps if Brent's algorithm finds the period in
/// time. Returns how far it came.
#[inline(never)]
fn follow_movers<N: Number>(
    dish: &mut Dish<N>,
    movers: &mut Movers<N>,
    mut spins: u64,
    limit: u64,
    gears: Gears,
    resources: &Resources,
) -> Result<u64, Error> {
    /// Most boards of the usual size are on their cycle by then, and have a shorter period.
    const FIRST_LIFETIME: u64 = 128;
    /// Ever fewer movers meet, so they are cancelled each time the spins have grown by this part.
    const CANCEL_AFTER_PART: u64 = 6;

    let hash = dish.sums.hash;
    // The east tops say where every rock is, so they stand for the board.
    let mut brent = Brent::new(dish.tops(Tilt::East), hash, FIRST_LIFETIME);
    let stop = limit.min(spins.saturating_add(gears.patience));
    while spins < stop {
        let (pause, mut period) = (stop.min(spins + 1 + spins / CANCEL_AFTER_PART), None);
        dish.spin_until(
            movers,
            #[inline(always)]
            |dish| {
                let hash = dish.sums.hash;
                period = brent.observe(dish.tops(Tilt::East), hash);
                spins += 1;
                spins == pause || period.is_some()
            },
        );
        dish.cancel(movers, |cell| cell);
        if let Some(period) = period {
            dish.spin(movers, (limit - spins) % period);
            return Ok(limit);
        }
        resources.report(Progress::Spins(spins))?;
    }
    Ok(spins)
}
