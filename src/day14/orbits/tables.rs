//! The board as tables of segments, which movers keep up to date.

use bitvec::vec::BitVec;
use fearless_simd::Level;

use super::movers::{Movers, Number, Sign, empty_set};
use super::segments::Segments;
use super::tops::read_tops;
use crate::bits::ones;
use crate::day14::dense::{Bitmap, PARALLEL_CELLS, STRIP, Spinner};
use crate::day14::direction::Tilt;
use crate::day14::meter::Meter;
use crate::error::Result;
use crate::limits::Lease;
use crate::puzzle::Cell;

/// The number of one segment's pile of rocks after one tilt.
pub type Pile = u32;

#[inline(always)]
fn pile(tilt: Tilt, segment: impl Number) -> Pile {
    4 * segment.into() + tilt as Pile
}

/// A step of a mover, or half of one: from a cell's or a segment's number to the next.
pub trait LookUp<T: Segments>: FnMut(T::Number) -> T::Number {}
impl<T: Segments, F: FnMut(T::Number) -> T::Number> LookUp<T> for F {}

/// The columns or the rows.
pub struct Axis<T: Segments> {
    pub segments: T,
    /// For each segment, where its pile ended after the latest tilt to its first cell, and where
    /// after the latest to its last.
    tops: [Vec<T::Number>; 2],
    lease: Lease,
}

impl<T: Segments> Axis<T> {
    /// What takes one mover through a tilt, from the cell that it comes on to the one it leaves by.
    #[inline(always)]
    pub fn step(&mut self, tilt: Tilt, sign: Sign) -> impl LookUp<T> {
        let (mut segment_of, mut roll) = self.half_steps(tilt, sign);
        #[inline(always)]
        move |cell| roll(segment_of(cell))
    }

    /// From a cell to its segment, and from that to the next cell. A rock more in a segment makes
    /// its pile a cell longer, and a rock fewer makes it shorter: there the mover comes out.
    ///
    /// On a large board both halves miss the cache, and a loop that makes only one of them has more
    /// misses under way at once. That takes an eighth off `gen day14 --size 3000`.
    #[inline(always)]
    pub fn half_steps(&mut self, tilt: Tilt, sign: Sign) -> (impl LookUp<T>, impl LookUp<T>) {
        let one_cell = self.segments.number(0, 1);
        let tops = &mut self.tops[usize::from(!tilt.is_to_first())][..];
        let rises = tilt.is_to_first() == (sign == Sign::Plus);
        let roll = move |segment: T::Number| {
            let top = &mut tops[segment.get()];
            let old = *top;
            *top = if rises { old + one_cell } else { old - one_cell };
            if rises { old } else { *top }
        };
        (self.segments.reader(), roll)
    }

    /// The `load` once a mover has ended its spin on this `cell` of the rows. Movers come in pairs,
    /// so the board's height cancels out, and the load may wrap round between the two.
    #[inline(always)]
    pub fn reload(&self, load: u64, sign: Sign, cell: T::Number) -> u64 {
        let row = self.segments.split(cell).0 as u64;
        if sign == Sign::Minus { load.wrapping_add(row) } else { load.wrapping_sub(row) }
    }
}

pub struct SegmentTables<T: Segments> {
    pub columns: Axis<T>,
    /// Their tops after the tilt east say where every rock is.
    pub rows: Axis<T>,
    pub load: u64,
    /// Room to work in, for cells as the rows number them. Whoever fills it leaves it empty.
    pub marks: BitVec,
    pub level: Level,
}

impl<T: Segments> SegmentTables<T> {
    /// After `spinner`'s latest spin, which gave `east`, by rows.
    pub fn new(spinner: &Spinner<'_>, east: &Bitmap) -> Result<Self> {
        let Spinner { cubes, cubes_by_column, kernels, north, west, south, .. } = spinner;
        let resources = kernels.resources;
        resources.begin("tables");
        let axis = |[first, last]: [&Bitmap; 2], along, across| -> Result<_> {
            let mut lease = resources.lease();
            let (segments, count) = T::new(along, across, resources, &mut lease)?;
            let tops = read_tops(&segments, [along, first, last], count, resources, &mut lease)?;
            Ok(Axis { segments, tops, lease })
        };
        let (columns, rows) = resources.join(
            cubes.lines * cubes.length >= PARALLEL_CELLS,
            || axis([north, south], cubes_by_column, cubes),
            || axis([west, east], cubes, cubes_by_column),
        );
        let load = kernels.counting(|| east.load());
        let (columns, mut rows) = (columns?, rows?);
        let marks =
            empty_set(rows.segments.number(cubes.lines, cubes.length).get(), &mut rows.lease)?;
        Ok(Self { columns, rows, load, marks, level: resources.level() })
    }

    /// The table for `tilt`, and the other axis's, which has numbered the cells that come to it.
    #[inline(always)]
    const fn axes(&self, tilt: Tilt) -> [&T; 2] {
        let (columns, rows) = (&self.columns.segments, &self.rows.segments);
        if tilt.is_vertical() { [columns, rows] } else { [rows, columns] }
    }

    /// The cell that comes to `tilt` under this `number`.
    #[inline(always)]
    pub fn cell(&self, tilt: Tilt, number: T::Number) -> Cell {
        let (line, place) = self.axes(tilt)[1].split(number);
        let (row, column) = if tilt.is_vertical() { (line, place) } else { (place, line) };
        Cell { row, column }
    }

    /// The pile that a mover at `cell` changes in `tilt`.
    pub fn pile_at(&self, tilt: Tilt, Cell { row, column }: Cell) -> Pile {
        let [this, other] = self.axes(tilt);
        let (line, place) = if tilt.is_vertical() { (row, column) } else { (column, row) };
        pile(tilt, this.reader()(other.number(line, place)))
    }

    /// Every [`Pile`] is below this.
    pub fn pile_count(&self) -> usize {
        4 * self.columns.tops[0].len().max(self.rows.tops[0].len())
    }

    #[inline(always)]
    pub fn top(&mut self, pile: Pile) -> &mut T::Number {
        let axis = if pile.is_multiple_of(2) { &mut self.columns } else { &mut self.rows };
        &mut axis.tops[pile.get() / 2 % 2][pile.get() / 4]
    }

    /// Makes one spin, in which `visit` sees all steps of a tilt beforehand, each with its pile.
    /// If it returns false, the spin stops there, returns false too, and spoils the `movers`.
    #[inline(always)]
    pub fn spin_visiting<M: Copy + Default>(
        &mut self,
        movers: &mut Movers<M>,
        cell_of: impl Fn(&mut M) -> &mut T::Number,
        meter: &Meter,
        mut visit: impl FnMut(&mut Self, Tilt, Pile, &mut M) -> Result<bool>,
    ) -> Result<bool> {
        T::at_level(
            self.level,
            #[inline(always)]
            || {
                for tilt in Tilt::SPIN {
                    meter.steps(movers.count())?;
                    for mover in movers.minus.iter_mut().chain(&mut movers.plus) {
                        let segment = self.axes(tilt)[0].reader()(*cell_of(mover));
                        if !visit(self, tilt, pile(tilt, segment), mover)? {
                            return Ok(false);
                        }
                        *cell_of(mover) = segment;
                    }
                    let axis = if tilt.is_vertical() { &mut self.columns } else { &mut self.rows };
                    for (sign, list) in movers.by_sign() {
                        let (_, mut roll) = axis.half_steps(tilt, sign);
                        for cell in list.iter_mut().map(&cell_of) {
                            *cell = roll(*cell);
                        }
                    }
                }
                for (sign, list) in movers.by_sign() {
                    for cell in list.iter_mut().map(&cell_of) {
                        self.load = self.rows.reload(self.load, sign, *cell);
                    }
                }
                Ok(true)
            },
        )
    }

    /// What makes the rocks `after` of the rocks `before`, which differ in `count` cells. Both are
    /// stored by rows.
    pub fn movers_between(
        &self,
        [before, after]: [&Bitmap; 2],
        count: usize,
        meter: &Meter,
    ) -> Result<Movers<T::Number>> {
        // Each cell is written to both lists, and stays in one, so that its sign needs no branch.
        let mut movers = Movers::new(meter);
        movers.resize(count / 2 + 1)?;
        let (minus, plus) = (&mut movers.minus[..], &mut movers.plus[..]);
        let (mut lost, mut gained) = (0, 0);
        for strip in 0..after.length.div_ceil(STRIP) {
            let (old, new) =
                (before.strip(strip).as_flattened(), after.strip(strip).as_flattened());
            for (group, (old, new)) in old.chunks(64).zip(new.chunks(64)).enumerate() {
                // Few words change, and a branch on each would often be mispredicted.
                let changed = old
                    .iter()
                    .zip(new)
                    .rev()
                    .fold(0, |bits, (old, new)| 2 * bits + u64::from(old != new));
                for index in ones(changed) {
                    for bit in ones(old[index] ^ new[index]) {
                        let column = strip * STRIP + index % 2 * 64 + bit;
                        let cell = self.rows.segments.number(32 * group + index / 2, column);
                        (minus[lost], plus[gained]) = (cell, cell);
                        lost += (old[index] >> bit & 1) as usize;
                        gained += (new[index] >> bit & 1) as usize;
                    }
                }
            }
            meter.work(after.lines * STRIP / 8)?;
        }
        movers.resize(count / 2)?;
        Ok(movers)
    }

    /// Removes each plus and minus that stand on one cell. Until then such a pair only wastes
    /// time: the minus takes a rock away and the plus puts it back.
    #[inline(never)]
    pub fn cancel<M: Copy>(&mut self, movers: &mut Movers<M>, cell_of: impl Fn(M) -> T::Number) {
        let mut mark = |mover, is_marked| self.marks.replace(cell_of(mover).get(), is_marked);
        for &mover in &movers.minus {
            mark(mover, true);
        }
        retain(&mut movers.plus, |mover| !mark(mover, false));
        retain(&mut movers.minus, |mover| mark(mover, false));
    }

    /// The rocks after the latest spin, by rows like `cubes`. They run from each top to the next
    /// cube, and those are the bits that borrow when the top is subtracted from the cube.
    pub fn rocks(&self, cubes: &Bitmap, meter: &Meter, lease: &mut Lease) -> Result<Bitmap> {
        let mut rocks = Bitmap::empty(cubes.lines, cubes.length, lease)?;
        for &top in &self.rows.tops[1] {
            let (row, column) = self.rows.segments.split(top);
            rocks.set(row, column, true);
            meter.work(1)?;
        }
        for row in 0..cubes.lines {
            let mut borrow = 0;
            for index in (0..=cubes.length).step_by(64).map(|cell| cubes.word_index(row, cell)) {
                let difference =
                    i128::from(cubes.words[index]) - i128::from(rocks.words[index]) - borrow;
                rocks.words[index] = difference as u64 & !cubes.words[index];
                borrow = (difference < 0).into();
            }
        }
        Ok(rocks)
    }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::day14::Board;
    use crate::day14::orbits::segments::{Listed, Ranked};
    use crate::day14::tests::any_board;
    use crate::limits::Resources;
    use crate::testing::seeded;

    /// The rows' tables, against those built cell by cell. Gives the places of the tops.
    fn check<T: Segments>(board: &Board, resources: Resources) -> Vec<[usize; 2]> {
        let meter = Meter::new(resources);
        let mut east = board.rocks.clone();
        let mut spinner = board.spinner(&meter).unwrap();
        spinner.spin_rows(&mut east).unwrap();
        let tables = SegmentTables::<T>::new(&spinner, &east).unwrap();
        assert_eq!(tables.rocks(&board.cubes, &meter, &mut meter.lease()).unwrap(), east);

        let Axis { segments, tops: all_tops, .. } = &tables.rows;
        let mut places = Vec::new();
        for row in 0..board.height() {
            let mut start = 0;
            for end in (0..=board.width()).filter(|&column| board.cubes.get(row, column)) {
                let segment = places.len() as u32;
                let rocks = |rows: &Bitmap| (start..end).filter(|&x| rows.get(row, x)).count();
                let pile_at = |column| tables.pile_at(Tilt::West, Cell { row, column });
                assert!((start..end).all(|column| pile_at(column) == pile(Tilt::West, segment)));
                let tops = all_tops.each_ref().map(|tops| segments.split(tops[segment.get()]));
                assert_eq!(tops, [(row, start + rocks(&spinner.west)), (row, end - rocks(&east))]);
                places.push(tops.map(|(_, place)| place));
                start = end + 1;
            }
        }
        assert_eq!(all_tops.each_ref().map(Vec::len), [places.len(); 2]);
        places
    }

    #[test]
    fn the_tops_of_the_example() {
        let tops = check::<Listed>(&"OO..##O.".parse().unwrap(), Resources::default());
        assert_eq!(tops, [[2, 2], [5, 5], [7, 7]]);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn tables_match_those_built_cell_by_cell(small in any_board(127), large in any_board(260)) {
            check::<Ranked>(&large.parse().unwrap(), Resources::default());
            for resources in Resources::at_every_width() {
                check::<Listed>(&small.parse().unwrap(), resources);
            }
        }
    }
}
