//! The solver `orbits`: follow only what changes, and only until it repeats.
//!
//! After a few spins a board differs from the one before in very few cells: on a real input in
//! 150 of 10,000 after four spins, and in 2 to 10 on the cycle. Call a cell that gained a rock a
//! *plus mover*, and one that lost a rock a *minus mover*. A tilt turns the difference between its
//! last two inputs into the difference between its last two outputs, one mover at a time:
//!
//! ```text
//!                    before the tilt west      after it
//!   one spin ago     # . O . . O . # O . O     # O O . . . . # O O .
//!   now              # . O . O O . # . . O     # O O O . . . # O . .
//!   movers                   +       -               +           -
//! ```
//!
//! All that a mover needs to know is its *segment*, the run of cells between two cubes, and that
//! segment's *top*, where its pile of rocks ended last time. That is two table look-ups, whatever
//! the size of the board. A plus and a minus that meet cancel, so the movers only grow fewer.
//!
//! So the solver has three gears:
//!
//! 1. **Dense spins** on the bitset kernel, while much of the board changes.
//! 2. **Movers** ([`movers`], on [`tables`]), watched by Brent's algorithm through a hash that
//!    they keep up to date. A real input ends here.
//! 3. **Orbits** ([`sleep`]). On the cycle the movers form groups that never meet, each with a
//!    short period. The board's period is their least common multiple, and can be astronomical,
//!    but each orbit can be turned to the last spin by itself:
//!
//! ```text
//!     ╭─ + ─╮       ╭─── - ───╮       ╭───── + ─────╮
//!     ╰─ - ─╯       ╰─── + ───╯       ╰───── - ─────╯
//!     period 5       period 7            period 11         the board: 385
//! ```
//!
//! Hashes only spare comparisons. Every repeat is confirmed on the tops themselves.

mod history;
mod movers;
mod positions;
mod sleep;
mod tables;

pub use history::trace;

use super::bitmap::Bitmap;
use super::dense::Spinner;
use super::{Board, Options, Solution, Tilt};
use crate::cycle::Brent;
use crate::{Error, Part, Progress, Resources};
use movers::{Dish, Movers};
use sleep::Settling;
use tables::Number;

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

pub fn solve(board: &Board, options: &Options, gears: Gears) -> Result<Solution, Error> {
    let resources = &options.resources;
    resources.begin("dense spins");
    let mut run = Run::new(board, gears, resources);
    let part1 = Part::One.is_among(options.part).then(|| run.spinner.north_load());
    let mut solution = Solution { part1, ..Solution::default() };
    if options.needs_last_board() {
        let (load, rocks) = run.after(options.spins, options.board)?;
        solution.part2 = Some(load);
        solution.board = rocks.map(|rocks| board.with_rocks(rocks));
    }
    solution.cycle = options.cycle.then(|| history::cycle(&mut run)).transpose()?;
    Ok(solution)
}

/// What it takes to spin one board from the start, as often as needed.
struct Run<'a> {
    spinner: Spinner<'a>,
    gears: Gears,
    resources: &'a Resources,
}

/// Where the dense spins stopped.
struct Dense {
    rocks: Bitmap,
    spins: u64,
    movers: usize,
}

impl<'a> Run<'a> {
    fn new(board: &'a Board, gears: Gears, resources: &'a Resources) -> Self {
        Self { spinner: Spinner::new(board, resources), gears, resources }
    }

    /// The load after `spins`, and the rocks if they are wanted.
    fn after(&mut self, spins: u64, with_rocks: bool) -> Result<(u64, Option<Bitmap>), Error> {
        let dense = self.spin_densely(spins);
        if dense.spins == spins || dense.movers == 0 {
            Ok((self.spinner.load(&dense.rocks), with_rocks.then_some(dense.rocks)))
        } else if Dish::<u16>::fits(self.spinner.board) {
            self.finish::<u16>(&dense, spins, with_rocks)
        } else {
            self.finish::<u32>(&dense, spins, with_rocks)
        }
    }

    fn spin_densely(&mut self, limit: u64) -> Dense {
        let board = self.spinner.board;
        let few = board.width() * board.height() / self.gears.cells_per_mover;
        let mut dense = Dense { rocks: board.rocks.clone(), spins: 0, movers: usize::MAX };
        while dense.spins < limit.min(self.gears.dense_spins) && dense.movers > few {
            let before = dense.rocks.clone();
            self.spinner.spin(&mut dense.rocks);
            dense.movers = self.spinner.kernels.distance(&before, &dense.rocks);
            dense.spins += 1;
            self.resources.report(Progress::Spins(dense.spins));
        }
        dense
    }

    fn dish<N: Number>(&self, dense: &Dense) -> Result<(Dish<N>, Movers<N>), Error> {
        Dish::new(&self.spinner, &dense.rocks, dense.movers, self.resources)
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
            follow_movers(&mut dish, &mut movers, dense.spins, limit, self.gears, self.resources);
        if spins < limit {
            let mut settling = Settling::new(dish, movers, spins);
            settling.run(limit, self.gears.first_window, self.resources)?;
            settling.turn_to(limit);
            dish = settling.dish;
        }
        Ok((dish.sums.load, with_rocks.then(|| dish.rocks(self.spinner.board))))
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
) -> u64 {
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
            return limit;
        }
        resources.report(Progress::Spins(spins));
    }
    spins
}
