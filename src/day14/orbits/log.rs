//! Finds a board that repeats as soon as it does, from a log of each spin's movers.
//!
//! A table by hash gives the latest spin that looked the same. The movers since then confirm it:
//! each one flips a cell, so the boards are equal just if every cell was flipped an even number of
//! times. A spin whose slot is taken by another is missed, which only puts the find off. A slot
//! always has the latest of equal boards, so the period that is found is the least.
//!
//! If the search for orbits is left to find the repeat, real boards take 1.41× the instructions.

use bitvec::vec::BitVec;

use super::movers::{Number, all_pair_up};
use crate::day14::meter::Meter;
use crate::error::Result;
use crate::limits::Lease;

const SLOT_BITS: u32 = 10;

/// A board's hash once these movers have changed it: the sum of the squares of the rocks' numbers,
/// times a `multiplier`. Like Zobrist's ("A new hashing method with application for game playing",
/// 1970), it needs no look at the rocks that stayed.
#[inline(always)]
pub fn rehash<N: Number>(hash: u64, minus: &[N], plus: &[N], multiplier: u64) -> u64 {
    let change = minus.iter().zip(plus).fold(0_u64, |sum, (minus, plus)| {
        let (minus, plus) = (minus.get() as u64, plus.get() as u64);
        sum.wrapping_add(plus.wrapping_sub(minus).wrapping_mul(plus + minus))
    });
    hash.wrapping_add(change.wrapping_mul(multiplier))
}

/// The board after one spin.
struct LoggedSpin {
    hash: u64,
    load: u64,
    /// Where the movers of the next spin start in [`MoverLog::cells`].
    end: usize,
}

pub struct MoverLog<N> {
    /// The spin that the first entry is for.
    start: u64,
    entries: Vec<LoggedSpin>,
    cells: Vec<N>,
    /// By hash, the index of an entry.
    slots: Box<[u16; 1 << SLOT_BITS]>,
    /// Of the latest board.
    hash: u64,
    multiplier: u64,
    /// The entry that has the same hash as the last one.
    lookalike: Option<usize>,
    lease: Lease,
}

impl<N: Number> MoverLog<N> {
    /// A log from the board after `start` spins, of which there may be up to `u16::MAX` more.
    pub fn new(start: u64, load: u64, multiplier: u64, meter: &Meter) -> Result<Self> {
        let mut lease = meter.lease();
        let mut entries = lease.with_capacity(1 << 8)?;
        entries.push(LoggedSpin { hash: 0, load, end: 0 });
        let cells = lease.with_capacity(1 << 11)?;
        let slots = Box::new([0; _]);
        Ok(Self { start, entries, cells, slots, hash: 0, multiplier, lookalike: None, lease })
    }

    /// Makes room for so many `spins` of so many `movers`.
    pub fn reserve(&mut self, spins: usize, movers: usize) -> Result<()> {
        self.lease.reserve(&mut self.entries, spins)?;
        self.lease.reserve(&mut self.cells, spins * movers)
    }

    /// Adds a spin, and says whether its board looks like an earlier one.
    #[inline(always)]
    pub fn record(&mut self, load: u64, minus: &[N], plus: &[N]) -> bool {
        self.hash = rehash(self.hash, minus, plus, self.multiplier);
        let hash = self.hash;
        self.cells.extend_from_slice(minus);
        self.cells.extend_from_slice(plus);
        let slot = &mut self.slots[(hash >> (u64::BITS - SLOT_BITS)) as usize];
        let earlier = usize::from(std::mem::replace(slot, self.entries.len() as u16));
        let is_alike = self.entries[earlier].hash == hash;
        self.entries.push(LoggedSpin { hash, load, end: self.cells.len() });
        if is_alike {
            self.lookalike = Some(earlier);
        }
        is_alike
    }

    /// How many spins the board has made.
    pub const fn spins(&self) -> u64 {
        self.start + self.entries.len() as u64 - 1
    }

    /// The period, if the lookalike of the latest board is the very same board.
    pub fn confirm(&mut self, marks: &mut BitVec) -> Option<u64> {
        let since = &self.entries[self.lookalike?..];
        let is_same = all_pair_up(marks, self.cells[since[0].end..].iter().copied());
        self.lookalike = self.lookalike.filter(|_| is_same);
        is_same.then_some(since.len() as u64 - 1)
    }

    /// Once a repeat is confirmed, the load after `spins`, unless they come before its lap.
    pub fn load_after(&self, spins: u64) -> Option<u64> {
        let lap = &self.entries[self.lookalike?..self.entries.len() - 1];
        let into_lap = spins.checked_sub(self.spins() - lap.len() as u64)?;
        Some(lap[(into_lap % lap.len() as u64) as usize].load)
    }

    /// Once a repeat is confirmed, the offset, if the boards one spin before the two differ.
    pub fn offset(&self) -> Option<u64> {
        let first = self.lookalike?;
        let differ =
            self.entries[first.checked_sub(1)?].hash != self.entries[self.entries.len() - 2].hash;
        differ.then_some(self.start + first as u64)
    }
}
