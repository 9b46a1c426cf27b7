//! What a solve hands out.

use std::collections::BTreeSet;
use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;

use super::board::Board;
use super::meter::Meter;
use crate::error::Result;
use crate::puzzle::Cell;

/// The most loads that [`Solution::trace`] holds.
pub const MAX_TRACE: usize = 100_000;

/// What was worked out. Each field is `None` unless it was asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The load after one tilt north.
    pub part1: Option<u64>,
    /// The load after [`spins`](super::Options::spins).
    pub part2: Option<u64>,
    /// The exact cycle, however many spins were asked for.
    pub cycle: Option<Cycle>,
    /// The load after each spin from the first. It ends with the first board that has been seen
    /// before, at [`spins`](super::Options::spins) or at [`MAX_TRACE`].
    pub trace: Option<Vec<u64>>,
    /// The board after [`spins`](super::Options::spins).
    pub board: Option<Board>,
    /// The work that the solve did.
    pub stats: Option<Stats>,
    /// What was left out round the grid, and whether its size looks cut or doubled.
    pub notes: Vec<String>,
}

/// The work that a solve did. It is the same on every run, with any threads and any vectors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The spins of the whole board, rock by rock or on bitsets.
    pub dense_spins: u64,
    /// How often one mover was taken through one tilt. Only
    /// [`Solver::Orbits`](super::Solver::Orbits) does that.
    pub mover_steps: u64,
    /// The *movers* of each spin from the first: how many cells it changes. The list ends where
    /// [`Solution::trace`] does, and is the same for every solver. Making either list is not
    /// counted as work.
    pub movers: Vec<u64>,
}

/// The cycle that a board's spins fall into.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The fewest spins after which the board is one that comes again.
    pub offset: u64,
    /// The fewest spins after which it then does.
    pub period: Period,
    /// The parts of the board that repeat by themselves, by rising period. Only
    /// [`Solver::Orbits`](super::Solver::Orbits) lists them.
    pub orbits: Vec<Orbit>,
}

/// Rocks that keep moving on the cycle, in segments that no other moving rock enters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Orbit {
    /// The spins after which it repeats.
    pub period: u64,
    /// The cells, in reading order, in which some tilt leaves it changed from the spin before.
    pub cells: Vec<Cell>,
}

/// A number of spins that can pass 2⁶⁴. It is displayed in decimal.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Period(BigUint);

impl Solution {
    /// Adds a spin to the trace and to the list of movers.
    pub(super) fn push_spin(&mut self, load: u64, movers: usize, meter: &Meter) -> Result<()> {
        meter.kept().push(self.trace.get_or_insert_default(), load)?;
        meter.kept().push(&mut self.stats.get_or_insert_default().movers, movers as u64)
    }
}

impl Cycle {
    /// The cycle of a board that was watched as a whole.
    pub(super) fn whole(offset: u64, period: u64) -> Self {
        Self { offset, period: Period(period.into()), orbits: Vec::new() }
    }
}

impl Period {
    /// When the `orbits` first all repeat together.
    pub(super) fn of_all(orbits: &[Orbit]) -> Self {
        let distinct: BTreeSet<u64> = orbits.iter().map(|orbit| orbit.period).collect();
        Self(distinct.into_iter().fold(BigUint::from(1_u8), |all, period| all.lcm(&period.into())))
    }

    /// The period, if it fits.
    #[must_use]
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

// Not `BigUint`'s own: that links the C maths library, whose loading adds 6% to a whole run.
impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = String::new();
        let mut rest = self.0.clone();
        while rest != BigUint::ZERO {
            let digit = (&rest % 10_u8).iter_u32_digits().next().unwrap_or(0);
            digits.insert(0, char::from(b'0' + digit as u8));
            rest /= 10_u8;
        }
        f.pad_integral(true, "", &digits)
    }
}

impl fmt::Debug for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Period({self})")
    }
}
