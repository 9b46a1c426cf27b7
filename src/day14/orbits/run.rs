//! One run from the start, and its changes of gear.

use super::dish::Dish;
use super::gears::Gears;
use super::lookout::Lookout;
use super::movers::Movers;
use super::segments::Segments;
use super::settling::Settling;
use super::sleeper::Sleeping;
use super::spin::PARALLEL_MOVERS;
use super::watched::Watched;
use crate::day14::board::Board;
use crate::day14::dense::Bitmap;
use crate::day14::direction::Tilt;
use crate::error::Error;
use crate::limits::{Progress, Resources};

/// A spin in the search for orbits costs about as much as this many plain ones.
const SEARCH_COST: usize = 5;
/// Where dense spins may finish sooner, they get this many times the work of all else.
const DENSE_SHARE: u64 = 4;

pub struct Run<'a> {
    pub dense: Watched<'a>,
    pub gears: Gears,
    pub resources: &'a Resources,
}

impl<'a> Run<'a> {
    pub fn new(board: &'a Board, gears: Gears, resources: &'a Resources) -> Self {
        Self { dense: Watched::new(board, resources), gears, resources }
    }

    /// The load after `spins`, and the rocks by rows if they are wanted.
    pub fn after<T: Segments>(
        &mut self,
        spins: u64,
        with_rocks: bool,
    ) -> Result<(u64, Option<Bitmap>), Error> {
        if let Some(mut sleeping) = self.settle::<T>(spins)? {
            return Ok(sleeping.after(spins, with_rocks.then_some(self.dense.spinner.cubes_by_row)));
        }
        let dense = &mut self.dense;
        for _ in 0..(spins - dense.spins) % dense.period.unwrap_or(1) {
            dense.spin(self.resources)?;
        }
        Ok((dense.spinner.kernels.load(&dense.rows), with_rocks.then(|| dense.rows.clone())))
    }

    /// Spins until all that moves is known to repeat, or to `limit`. It is `None` if the dense
    /// spins got there.
    pub fn settle<T: Segments>(&mut self, limit: u64) -> Result<Option<Sleeping<T>>, Error> {
        let Self { dense, gears, resources } = self;
        while !dense.is_done(limit) && !wants_tables(dense, gears) {
            dense.spin(resources)?;
        }
        if dense.is_done(limit) {
            return Ok(None);
        } else if !gears.movers_pay(dense.movers) {
            return self.race(None, 0, limit);
        }
        let (mut dish, mut movers) = dense.dish::<T>(resources)?;
        resources.begin("movers");
        let stop = limit.min(gears.patience);
        let (spins, period) = follow_movers(&mut dish, &mut movers, dense.spins, stop, resources)?;
        if period.is_some() || spins == limit {
            return Ok(Some(Sleeping::whole(dish, movers, period, spins)));
        }
        let spent = gears.cost(movers.len(), spins);
        let settling = Settling::new(dish, movers, spins, gears.first_window);
        self.race(Some(settling), spent, limit)
    }

    /// The search for orbits against dense spins. With few movers awake the search is the cheaper,
    /// and runs alone. With many it is dear, but still the only hope if the period is astronomical.
    #[inline(never)]
    fn race<T: Segments>(
        &mut self,
        mut search: Option<Settling<T>>,
        mut spent: u64,
        limit: u64,
    ) -> Result<Option<Sleeping<T>>, Error> {
        let Self { dense, gears, resources } = self;
        resources.begin("orbits");
        loop {
            let (awake, window) = match &search {
                Some(search) => (search.awake(), search.window),
                None => (dense.movers, gears.first_window),
            };
            let is_cheap = gears.movers_pay(SEARCH_COST * awake);
            if !is_cheap {
                spent = spent.saturating_add(gears.cost(SEARCH_COST * awake, window).max(1));
                while !dense.is_done(limit) && dense.spins / DENSE_SHARE < spent {
                    dense.spin(resources)?;
                }
                if dense.is_done(limit) {
                    return Ok(None);
                }
            }
            let mut advance = || {
                let search = match &mut search {
                    Some(search) => search,
                    empty => {
                        let (dish, movers) = dense.dish(resources)?;
                        empty.insert(Settling::new(dish, movers, dense.spins, window))
                    }
                };
                search.advance(limit, resources)
            };
            match advance() {
                Ok(true) => return Ok(search.map(Settling::into_sleeping)),
                Ok(false) => {}
                // A dear search is only a bet, so the dense spins go on without it.
                Err(Error::Memory { .. }) if !is_cheap => search = None,
                Err(error) => return Err(error),
            }
        }
    }
}

/// Whether dense spins have done what they are good at.
pub const fn wants_tables(dense: &Watched<'_>, gears: &Gears) -> bool {
    dense.spins >= gears.fewest_dense_spins
        && (dense.movers <= gears.few_movers || dense.spins >= gears.most_dense_spins)
}

/// Goes on from `spins` until a [`Lookout`] finds the period, or to `stop`. Gives both.
#[inline(never)]
fn follow_movers<T: Segments>(
    dish: &mut Dish<T>,
    movers: &mut Movers<T::Cell>,
    mut spins: u64,
    stop: u64,
    resources: &Resources,
) -> Result<(u64, Option<u64>), Error> {
    /// Ever fewer movers meet, so they are cancelled each time the spins have grown by this part.
    const CANCEL_AFTER_PART: u64 = 4;

    let segments = dish.tops(Tilt::East).len();
    resources.reserve(dish.bytes + Lookout::<T::Cell>::bytes_for(segments))?;
    let (mut lookout, mut period) = (Lookout::default(), None);
    while spins < stop && period.is_none() {
        let (pause, count) = (stop.min(spins + 1 + spins / CANCEL_AFTER_PART), movers.len());
        if count >= PARALLEL_MOVERS && resources.threads() > 1 {
            dish.spin_in_parallel(movers, pause - spins, |dish| {
                spins += 1;
                period = period.or_else(|| lookout.period(dish, spins));
            });
        } else {
            dish.spin_until(
                movers,
                #[inline(always)]
                |dish| {
                    spins += 1;
                    period = lookout.period(dish, spins);
                    spins == pause || period.is_some()
                },
            );
        }
        dish.cancel(movers, |cell| cell);
        if movers.is_empty() {
            period = Some(1);
        } else if movers.len() == count && period.is_none() {
            // On the cycle no movers cancel, so only such a board is worth saving.
            lookout.save(dish, spins);
        }
        resources.report(Progress::Spins(spins))?;
    }
    Ok((spins, period))
}
