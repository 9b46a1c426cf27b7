//! Spins that follow only the cells that change.

use fearless_simd::dispatch;

use super::number::Number;
use super::tables::{Axis, Source, build_axis, cells_only_in, stride};
use crate::day14::board::Board;
use crate::day14::dense::{Bitmap, PARALLEL_CELLS, Spinner};
use crate::day14::direction::Tilt;
use crate::error::Error;
use crate::limits::Resources;
use crate::puzzle::Cell;

/// The difference between the board now and one spin ago. The two lists are equally long for a
/// whole board, since no rock is made or lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movers<M> {
    /// The cells that lost a rock.
    pub minus: Vec<M>,
    /// The cells that gained one.
    pub plus: Vec<M>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Minus,
    Plus,
}

impl<M> Default for Movers<M> {
    fn default() -> Self {
        Self { minus: Vec::new(), plus: Vec::new() }
    }
}

impl<M: Copy> Movers<M> {
    pub fn len(&self) -> usize {
        self.minus.len() + self.plus.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Both lists, in the order in which they must move: a cell must be emptied before it can be
    /// filled.
    #[inline(always)]
    pub fn by_sign(&mut self) -> [(Sign, &mut Vec<M>); 2] {
        [(Sign::Minus, &mut self.minus), (Sign::Plus, &mut self.plus)]
    }

    pub fn map<T>(&self, mut change: impl FnMut(M) -> T) -> Movers<T> {
        Movers {
            minus: self.minus.iter().map(|&mover| change(mover)).collect(),
            plus: self.plus.iter().map(|&mover| change(mover)).collect(),
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.minus.append(&mut other.minus);
        self.plus.append(&mut other.plus);
    }
}

/// Sums over the rocks, which follow from the movers alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sums {
    pub load: u64,
    /// The sum of the squares of the rocks' cell numbers, less that sum when the dish was built.
    pub hash: u64,
}

/// The board as four tables of *tops*: for each tilt and segment, where its pile of rocks ended
/// the last time that tilt was made.
pub struct Dish<N> {
    columns: Axis<N>,
    rows: Axis<N>,
    column_stride: usize,
    row_stride: usize,
    /// Multiplying by this divides by `row_stride`, in the high word.
    row_reciprocal: u64,
    pub sums: Sums,
}

impl<N: Number> Dish<N> {
    /// Whether every cell of `board` has a number of this size.
    pub fn fits(board: &Board) -> bool {
        let (width, height) = (board.width(), board.height());
        (width * stride(height)).max(height * stride(width)) <= N::SPARE_BIT
    }

    /// The dish and its movers after `spinner`'s latest spin, which gave `rocks`.
    pub fn new(
        board: &Board,
        spinner: &Spinner<'_>,
        rocks: &Bitmap,
        movers: usize,
        resources: &Resources,
    ) -> Result<(Self, Movers<N>), Error> {
        resources.begin("tables");
        let (width, height) = (board.width(), board.height());
        let (column_stride, row_stride) = (stride(height), stride(width));
        let cube_count = spinner.kernels.count_cubes(&board.cubes);
        let numbers = width * column_stride + height * row_stride + 4 * cube_count + movers;
        resources
            .reserve(Spinner::bytes_for(width, height) + numbers as u64 * size_of::<N>() as u64)?;

        let Spinner { kernels, before, north, west, south, .. } = spinner;
        let east = &kernels.transposed(rocks);
        let (level, by_column, by_row) = (resources.level(), &board.cubes, &board.cubes_by_row);
        let axis = |to_first, to_last, cubes, cubes_across| {
            let source = Source { to_first, to_last, cubes, cubes_across, cube_count };
            dispatch!(level, simd => build_axis(simd, source))
        };
        let (columns, rows) = resources.join(
            width * height >= PARALLEL_CELLS,
            || axis(north, south, by_column, by_row),
            || axis(west, east, by_row, by_column),
        );

        let row_reciprocal = u64::MAX / row_stride as u64 + 1;
        let sums = Sums { load: kernels.load(east), hash: 0 };
        let dish = Self { columns, rows, column_stride, row_stride, row_reciprocal, sums };
        let only_in = |one, other| cells_only_in(one, other, movers / 2);
        Ok((dish, Movers { minus: only_in(before, east), plus: only_in(east, before) }))
    }

    /// The segment along which `tilt` rolls `cell`, a cell as the tilt before it numbers them.
    #[inline(always)]
    pub fn segment(&self, tilt: Tilt, cell: N) -> usize {
        let axis = if tilt.is_vertical() { &self.columns } else { &self.rows };
        axis.segment[cell.get()].get()
    }

    #[inline(always)]
    pub fn tops(&mut self, tilt: Tilt) -> &mut Vec<N> {
        let axis = if tilt.is_vertical() { &mut self.columns } else { &mut self.rows };
        if tilt.is_to_first() { &mut axis.to_first } else { &mut axis.to_last }
    }

    /// One mover's step. A rock more in a segment makes its pile a cell longer, and a rock fewer
    /// makes it shorter. That cell is where the mover comes out.
    #[inline(always)]
    pub fn roll(&mut self, tilt: Tilt, segment: usize, sign: Sign) -> N {
        let top = &mut self.tops(tilt)[segment];
        let old = *top;
        if tilt.is_to_first() == (sign == Sign::Plus) {
            *top = N::new(old.get() + 1);
            old
        } else {
            *top = N::new(old.get() - 1);
            *top
        }
    }

    /// Spins once, and then until `is_done` says so.
    #[inline(always)]
    pub fn spin_until(&mut self, movers: &mut Movers<N>, is_done: impl FnMut(&mut Self) -> bool) {
        // Most spins have so few movers that they fit in registers, if the compiler knows how few.
        match movers.plus.len() {
            1 => self.spin_few::<1>(movers, is_done),
            2 => self.spin_few::<2>(movers, is_done),
            3 => self.spin_few::<3>(movers, is_done),
            4 => self.spin_few::<4>(movers, is_done),
            _ => self.spin_lists(&mut movers.minus, &mut movers.plus, is_done),
        }
    }

    #[inline(always)]
    fn spin_few<const PAIRS: usize>(
        &mut self,
        movers: &mut Movers<N>,
        is_done: impl FnMut(&mut Self) -> bool,
    ) {
        let mut minus: [N; PAIRS] = std::array::from_fn(|index| movers.minus[index]);
        let mut plus: [N; PAIRS] = std::array::from_fn(|index| movers.plus[index]);
        self.spin_lists(&mut minus, &mut plus, is_done);
        movers.minus.copy_from_slice(&minus);
        movers.plus.copy_from_slice(&plus);
    }

    #[inline(always)]
    fn spin_lists(
        &mut self,
        minus: &mut [N],
        plus: &mut [N],
        mut is_done: impl FnMut(&mut Self) -> bool,
    ) {
        loop {
            self.spin_once(minus, plus);
            if is_done(self) {
                return;
            }
        }
    }

    #[inline(never)]
    pub fn spin(&mut self, movers: &mut Movers<N>, mut spins: u64) {
        if spins > 0 {
            self.spin_until(movers, |_| {
                spins -= 1;
                spins == 0
            });
        }
    }

    /// Takes the movers through the four tilts, the minus movers one tilt ahead. Within each loop
    /// no look-up waits for another, as it would if each mover made its whole spin in turn.
    #[inline(always)]
    fn spin_once(&mut self, minus: &mut [N], plus: &mut [N]) {
        for cell in &mut *minus {
            *cell = self.step(Tilt::North, *cell, Sign::Minus);
        }
        self.step_pairs(Tilt::West, minus, Tilt::North, plus);
        self.step_pairs(Tilt::South, minus, Tilt::West, plus);
        self.step_pairs(Tilt::East, minus, Tilt::South, plus);
        let mut sums = self.sums;
        for (&minus, plus) in minus.iter().zip(plus) {
            *plus = self.step(Tilt::East, *plus, Sign::Plus);
            sums = self.moved(sums, minus, *plus);
        }
        self.sums = sums;
    }

    #[inline(always)]
    fn step_pairs(&mut self, ahead: Tilt, minus: &mut [N], behind: Tilt, plus: &mut [N]) {
        for (minus, plus) in minus.iter_mut().zip(plus) {
            *minus = self.step(ahead, *minus, Sign::Minus);
            *plus = self.step(behind, *plus, Sign::Plus);
        }
    }

    /// The `sums` once a rock has left the cell `minus` for the cell `plus`.
    #[inline(always)]
    pub fn moved(&self, sums: Sums, minus: N, plus: N) -> Sums {
        let row = |cell: N| ((cell.get() as u128 * u128::from(self.row_reciprocal)) >> 64) as u64;
        Sums {
            load: sums.load.wrapping_add(row(minus)).wrapping_sub(row(plus)),
            hash: sums.hash.wrapping_add(mix(plus)).wrapping_sub(mix(minus)),
        }
    }

    #[inline(always)]
    pub fn step(&mut self, tilt: Tilt, cell: N, sign: Sign) -> N {
        self.roll(tilt, self.segment(tilt, cell), sign)
    }

    /// Removes each plus and minus that stand on one cell. Until then such a pair only wastes
    /// time: the minus takes a rock away and the plus puts it back.
    #[inline(always)]
    pub fn cancel<M: Copy>(&mut self, movers: &mut Movers<M>, cell_of: impl Fn(M) -> N) {
        // The marks live in the table that the next tilt is about to read anyway.
        let table = &mut self.columns.segment[..];
        for &mover in &movers.minus {
            let entry = &mut table[cell_of(mover).get()];
            *entry = N::new(entry.get() | N::SPARE_BIT);
        }
        let mut take_mark = |mover| {
            let entry = &mut table[cell_of(mover).get()];
            let is_marked = entry.get() >= N::SPARE_BIT;
            *entry = N::new(entry.get() & !N::SPARE_BIT);
            is_marked
        };
        retain(&mut movers.plus, |mover| !take_mark(mover));
        retain(&mut movers.minus, take_mark);
    }

    /// The cell that `tilt` calls `number`.
    pub fn cell(&self, tilt: Tilt, number: N) -> Cell {
        let number = number.get();
        if tilt.is_vertical() {
            Cell { row: number % self.column_stride, column: number / self.column_stride }
        } else {
            Cell { row: number / self.row_stride, column: number % self.row_stride }
        }
    }

    /// The rocks after the latest spin, stored by columns.
    pub fn rocks(&self, board: &Board) -> Bitmap {
        let mut rocks = board.cubes_by_row.crosswise();
        for &top in &self.rows.to_last {
            let Cell { row, column } = self.cell(Tilt::East, top);
            (column..board.width())
                .take_while(|&x| !board.cubes_by_row.get(row, x))
                .for_each(|x| rocks.set(x, row));
        }
        rocks
    }

    /// The hash of the board one spin ago.
    pub fn earlier_hash(&self, movers: &Movers<N>) -> u64 {
        let sum = |cells: &[N]| cells.iter().fold(0, |sum: u64, &cell| sum.wrapping_add(mix(cell)));
        self.sums.hash.wrapping_add(sum(&movers.minus)).wrapping_sub(sum(&movers.plus))
    }

    pub fn bytes(&self) -> u64 {
        let numbers = |axis: &Axis<N>| axis.segment.len() + 2 * axis.to_first.len();
        (numbers(&self.columns) + numbers(&self.rows)) as u64 * size_of::<N>() as u64
    }
}

/// A cell's share of the hash. Tests leave it two bits, so that hashes collide all the time.
#[inline(always)]
fn mix(cell: impl Number) -> u64 {
    let square = (cell.get() as u64).pow(2);
    if cfg!(test) { square << 62 } else { square }
}

/// `Vec::retain` without a branch on `keep`, which no predictor could learn.
#[inline(always)]
fn retain<M: Copy>(items: &mut Vec<M>, mut keep: impl FnMut(M) -> bool) {
    let mut kept = 0;
    let slots = &mut items[..];
    for index in 0..slots.len() {
        let item = slots[index];
        slots[kept] = item;
        kept += usize::from(keep(item));
    }
    items.truncate(kept);
}
