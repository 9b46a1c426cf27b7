//! The cells that change from one spin to the next, as lists and as a set.

use bitvec::vec::BitVec;
use num_integer::Integer;

use crate::day14::meter::Meter;
use crate::error::Result;
use crate::limits::Lease;

/// A cell's number, no wider than its board needs, so that the tables stay in the cache.
pub trait Number: Integer + Copy + Default + Send + Sync + From<u16> + Into<u32> {
    #[inline(always)]
    fn get(self) -> usize {
        self.into() as usize
    }
}

impl Number for u16 {}
impl Number for u32 {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Minus,
    Plus,
}

/// The difference between the board now and one spin ago. The two lists are equally long for a
/// whole board, since no rock is made or lost.
pub struct Movers<M> {
    /// The cells that lost a rock.
    pub minus: Vec<M>,
    /// The cells that gained one.
    pub plus: Vec<M>,
    lease: Lease,
}

impl<M: Copy + Default> Movers<M> {
    pub fn new(meter: &Meter) -> Self {
        Self { minus: Vec::new(), plus: Vec::new(), lease: meter.lease() }
    }

    pub fn count(&self) -> usize {
        self.minus.len() + self.plus.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = M> + Clone {
        self.minus.iter().chain(&self.plus).copied()
    }

    /// Both lists, in the order in which they must move: a cell must be emptied before it can be
    /// filled.
    #[inline(always)]
    pub fn by_sign(&mut self) -> [(Sign, &mut [M]); 2] {
        [(Sign::Minus, &mut self.minus), (Sign::Plus, &mut self.plus)]
    }

    /// Makes both lists so long.
    pub fn resize(&mut self, pairs: usize) -> Result<()> {
        for list in [&mut self.minus, &mut self.plus] {
            self.lease.reserve(list, pairs.saturating_sub(list.len()))?;
            list.resize(pairs, M::default());
        }
        Ok(())
    }

    pub fn push(&mut self, sign: Sign, mover: M) -> Result<()> {
        self.lease.push(if sign == Sign::Minus { &mut self.minus } else { &mut self.plus }, mover)
    }

    /// Adds what `change` makes of each of the `others`.
    pub fn extend<O: Copy>(
        &mut self,
        others: &Movers<O>,
        mut change: impl FnMut(O) -> M,
    ) -> Result<()> {
        for (list, others) in [(&mut self.minus, &others.minus), (&mut self.plus, &others.plus)] {
            self.lease.reserve(list, others.len())?;
            list.extend(others.iter().map(|&mover| change(mover)));
        }
        Ok(())
    }
}

/// A set with room for the numbers below `count`, and none of them in it. Sets on bare words would
/// save 1.5% of a real board's instructions.
pub fn empty_set(count: usize, lease: &mut Lease) -> Result<BitVec> {
    lease.filled(0, count.div_ceil(usize::BITS as usize)).map(BitVec::from_vec)
}

/// Flips each of `cells`, and says by how much the `set` has grown. If it holds the cells in which
/// two boards differ, flipping the movers of either board keeps it so.
pub fn flip(set: &mut BitVec, cells: impl Iterator<Item = impl Number>) -> isize {
    cells.fold(0, |growth, cell| {
        let is_in = !set[cell.get()];
        set.set(cell.get(), is_in);
        growth + 2 * isize::from(is_in) - 1
    })
}

/// Whether each of `cells` comes an even number of times. The `set` is empty before and after.
pub fn all_pair_up(set: &mut BitVec, cells: impl Iterator<Item = impl Number> + Clone) -> bool {
    let odd = flip(set, cells.clone());
    if odd != 0 {
        flip(set, cells);
    }
    odd == 0
}
