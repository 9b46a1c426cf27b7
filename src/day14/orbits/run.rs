//! One run from the start: dense spins, then movers, then orbits, each while it is the cheapest.
//!
//! Where it cannot be told whether dense spins or the search for orbits will finish first, they
//! share the work, as a *portfolio* (Gomes and Selman, "Algorithm portfolios", 2001).

use std::ops::ControlFlow::{Break, Continue};

use super::log::MoverLog;
use super::movers::Movers;
use super::segments::Segments;
use super::settling::Settling;
use super::spin::{Sleeper, Sleeping};
use super::tables::SegmentTables;
use crate::cycle::Brent;
use crate::day14::board::Board;
use crate::day14::dense::{Bitmap, Spinner};
use crate::day14::meter::Meter;
use crate::error::{Error, Result};
use crate::limits::{Lease, Progress};

/// A spin in the search for orbits costs about as much as this many plain ones.
const SEARCH_COST: usize = 5;
/// Where dense spins may finish sooner, they get this many times the work of the search.
const DENSE_SHARE: u64 = 6;
/// Movers meet ever more rarely, so opposite ones are cancelled whenever the count of spins has
/// grown by one part in this many.
const CANCEL_AFTER_PART: u64 = 4;

/// When to go from one phase to the next. Any values give the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The tables cost several dense spins, so none are built before this many, which is at least 1.
    pub fewest_dense_spins: u64,
    /// Then they are built once the movers are so few that more dense spins would not pay,
    pub few_movers: usize,
    /// or after this many dense spins.
    pub most_dense_spins: u64,
    /// A spin of this many movers costs as much as a dense one. It is at least 1.
    pub even_movers: usize,
    /// The most movers that are logged. The log's spins are wasted if the period is long, so they
    /// must cost far less than dense ones. With more, a repeat is left to the portfolio.
    pub logged_movers: usize,
    /// The search for orbits begins after this spin at the latest.
    pub patience: u16,
    /// The spins of its first window, at least 1.
    pub first_window: u64,
    /// The most dense spins that go on once the search for orbits has been refused memory.
    pub unaided_spins: u64,
    /// Mixes a board's hash before it is compared. An even one makes boards collide.
    pub multiplier: u64,
    /// Whether to take the tables for a large board even on a small one.
    pub always_ranked: bool,
}

impl Tuning {
    pub fn for_size([width, height]: [usize; 2]) -> Self {
        /// On a larger board the tables outgrow the cache, so dense spins pay for longer.
        const CACHED_CELLS: usize = 3_000_000;
        /// Dense spins of so many cells in all take about two seconds.
        const UNAIDED_CELLS: u64 = 1 << 34;
        let (fewest_dense_spins, cells_per_few, cells_per_even, patience, first_window) =
            match width * height {
                ..32_768 => (4, 52, 26, 300, 32),
                32_768..CACHED_CELLS => (8, 96, 48, 255, 16),
                _ => (16, 512, 64, 511, 16),
            };
        // A dense spin works on the padding too.
        let padded = Bitmap::size(width, height) as u64 * 64;
        let even_movers = (padded / cells_per_even) as usize;
        Self {
            fewest_dense_spins,
            few_movers: (padded / cells_per_few) as usize,
            most_dense_spins: 63,
            even_movers,
            logged_movers: (even_movers / 8).min(512),
            patience,
            first_window,
            unaided_spins: UNAIDED_CELLS / padded,
            multiplier: 0x9e37_79b9_7f4a_7c15,
            always_ranked: false,
        }
    }

    /// Whether so many movers make a spin at no more than half the cost of a dense one.
    pub const fn movers_pay(&self, movers: usize) -> bool {
        movers <= self.even_movers / 2
    }
}

/// The state of the dense phase, from which the other phases start.
pub struct Run<'a, T: Segments> {
    pub spinner: Spinner<'a>,
    /// By rows.
    rocks: Bitmap,
    /// The dense spins that led to `rocks`.
    spins: u64,
    /// How many cells the latest of them changed.
    movers: usize,
    /// Known once `rocks` are on their cycle.
    period: Option<u64>,
    /// It is given no hashes: comparing two boards stops at the first word that differs.
    detector: Brent<u64>,
    /// Where [`settle`](Self::settle) ended, unless the dense spins got there.
    sleeping: Option<Sleeping<T>>,
    tuning: Tuning,
    meter: &'a Meter,
    lease: Lease,
}

impl<'a, T: Segments> Run<'a, T> {
    pub fn new(board: &'a Board, tuning: Tuning, meter: &'a Meter) -> Result<Self> {
        let mut lease = meter.lease();
        Ok(Self {
            spinner: board.spinner(meter)?,
            rocks: board.rocks.copy(&mut lease)?,
            spins: 0,
            movers: usize::MAX,
            period: None,
            detector: Brent::new(&board.rocks.words, 0, &mut lease)?,
            sleeping: None,
            tuning,
            meter,
            lease,
        })
    }

    pub const fn rocks(&self) -> &Bitmap {
        &self.rocks
    }

    /// The spin after which nothing moves, if the dense spins have shown that.
    pub fn still_since(&self) -> Option<u64> {
        (self.movers == 0).then(|| self.spins - 1)
    }

    /// Whether the movers would make a spin at no more than half the cost of a dense one.
    pub const fn movers_pay(&self) -> bool {
        self.tuning.movers_pay(self.movers)
    }

    pub fn spin_densely(&mut self) -> Result<()> {
        self.spinner.spin_rows(&mut self.rocks)?;
        self.spins += 1;
        self.movers = self.spinner.kernels.counting(|| self.spinner.before.distance(&self.rocks));
        if self.period.is_none() {
            self.period = if self.movers == 0 {
                Some(1)
            } else {
                self.detector.observe(&self.rocks.words, 0)
            };
        }
        Ok(())
    }

    /// Spins densely until so many `spins` are made or [it is done](Self::is_done), and says which.
    fn spin_densely_to(&mut self, spins: u64, limit: u64) -> Result<bool> {
        while !self.is_done(limit) && self.spins < spins {
            self.spin_densely()?;
        }
        Ok(self.is_done(limit))
    }

    /// Whether the dense spins know the board after `limit` spins, but for a part of a lap.
    const fn is_done(&self, limit: u64) -> bool {
        self.spins == limit || self.period.is_some()
    }

    /// The board of the latest dense spin as tables, and its movers.
    pub fn tables(&self) -> Result<(SegmentTables<T>, Movers<T::Number>)> {
        let tables = SegmentTables::new(&self.spinner, &self.rocks)?;
        let boards = [&self.spinner.before, &self.rocks];
        let movers = tables.movers_between(boards, self.movers, self.meter)?;
        Ok((tables, movers))
    }

    /// The load after the `spins` that the run was settled for, or any others on the cycle.
    pub fn load_after(&mut self, spins: u64) -> Result<u64> {
        let Some(sleeping) = &mut self.sleeping else {
            let period = self.period.unwrap_or(1);
            while self.spins % period != spins % period {
                self.spin_densely()?;
            }
            return Ok(self.spinner.kernels.counting(|| self.rocks.load()));
        };
        let logged = sleeping.log.as_ref().and_then(|log| log.load_after(spins));
        logged
            .map_or_else(|| sleeping.turn_to(spins, self.meter).map(|()| sleeping.tables.load), Ok)
    }

    /// The same for the rocks.
    pub fn rocks_after(&mut self, spins: u64) -> Result<Bitmap> {
        let Some(sleeping) = &mut self.sleeping else {
            self.load_after(spins)?;
            return self.rocks.copy(&mut self.lease);
        };
        sleeping.turn_to(spins, self.meter)?;
        sleeping.tables.rocks(self.spinner.cubes, self.meter, &mut self.lease)
    }

    /// The cycle of a run that was settled without a limit, as sleepers.
    pub fn take_cycle(&mut self) -> Result<Sleeping<T>> {
        if let Some(sleeping) = self.sleeping.take() {
            return Ok(sleeping);
        }
        let (tables, movers) = self.tables()?;
        let whole = self.period.map(|period| Sleeper { movers, period, since: self.spins });
        Ok(Sleeping { tables, sleepers: Vec::from_iter(whole), not_before: 0, log: None })
    }

    /// Spins until all that moves is known to repeat, or to `limit`.
    pub fn settle(&mut self, limit: u64) -> Result<()> {
        self.spin_densely_to(self.tuning.fewest_dense_spins, limit)?;
        while !self.is_done(limit)
            && self.movers > self.tuning.few_movers
            && self.spins < self.tuning.most_dense_spins
        {
            self.spin_densely()?;
        }
        if self.is_done(limit) {
            Ok(())
        } else if self.movers_pay() {
            self.follow_movers(limit)
        } else {
            self.portfolio(None, limit)
        }
    }

    /// Spins the movers until the log shows a repeat, or it is time to search for orbits.
    #[inline(never)]
    fn follow_movers(&mut self, limit: u64) -> Result<()> {
        let Self { tuning, meter, mut spins, .. } = *self;
        let (mut tables, mut movers) = self.tables()?;
        meter.resources.begin("movers");
        let stop = limit.min(tuning.patience.into());
        let mut log = None;
        let mut have_met = true;
        while spins < stop {
            let batch = (1 + spins / CANCEL_AFTER_PART).min(stop - spins);
            let count = movers.count();
            // On the cycle no movers meet, so there is no repeat to look for while they still do.
            if log.is_none() && !have_met {
                if count > tuning.logged_movers {
                    break;
                }
                log = Some(MoverLog::new(spins, tables.load, tuning.multiplier, meter)?);
            }
            log.as_mut().map_or(Ok(()), |log| log.reserve(batch as usize, count))?;
            tables.spin(&mut movers, batch, log.as_mut(), meter)?;
            spins = log.as_ref().map_or(spins + batch, MoverLog::spins);
            tables.cancel(&mut movers, |cell| cell);
            meter.resources.report(Progress::Spins(spins))?;

            let period = log.as_mut().and_then(|log| log.confirm(&mut tables.marks));
            if period.is_some() || movers.count() == 0 || spins == limit {
                let sleepers =
                    Vec::from_iter(period.map(|period| Sleeper { movers, period, since: spins }));
                self.sleeping = Some(Sleeping { tables, sleepers, not_before: 0, log });
                return Ok(());
            }
            have_met = movers.count() < count;
        }
        drop(log);
        let search = Settling::new((tables, movers), spins, tuning.first_window.min(spins), meter)?;
        self.portfolio(Some(search), limit)
    }

    /// The search for orbits against dense spins. With few movers awake the search is the cheaper,
    /// and runs alone. With many it is costly, but still the only hope if the period is astronomical.
    #[inline(never)]
    fn portfolio(&mut self, mut search: Option<Settling<'a, T>>, limit: u64) -> Result<()> {
        let Self { tuning, meter, .. } = *self;
        meter.resources.begin("orbits");
        // The dense spins that are due for the work of the search so far.
        let mut due = 0;
        loop {
            let (awake, window) = match &search {
                Some(search) => (search.awake.count(), search.window),
                None => (self.movers, tuning.first_window),
            };
            let is_cheap = tuning.movers_pay(SEARCH_COST * awake);
            if !is_cheap {
                let cost =
                    window.saturating_mul((SEARCH_COST * awake) as u64) / tuning.even_movers as u64;
                due = cost.max(1).saturating_mul(DENSE_SHARE).saturating_add(due);
                if self.spin_densely_to(due, limit)? {
                    return Ok(());
                }
            }
            let start = || Settling::new(self.tables()?, self.spins, window, meter);
            match search.map_or_else(start, Ok).and_then(|search| search.advance(limit)) {
                Ok(Break(sleeping)) => {
                    self.sleeping = Some(sleeping);
                    return Ok(());
                }
                Ok(Continue(unsettled)) => search = Some(unsettled),
                // Dense spins may still finish, but the period can be astronomical.
                Err(error @ Error::Memory { .. }) if !is_cheap => {
                    let is_done = self.spin_densely_to(self.spins + tuning.unaided_spins, limit)?;
                    let advice = "`brent` needs less, but walks the whole period";
                    return if is_done { Ok(()) } else { Err(error.advising(advice)) };
                }
                Err(error) => return Err(error),
            }
        }
    }
}
