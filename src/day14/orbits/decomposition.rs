//! Splits the sleepers into their orbits, and finds the orbits' cells.
//!
//! A sleeper can be several orbits: a mover that passed by has joined them, or it is the whole
//! board. In one lap, each cell that a mover comes out on links the segment that it leaves to the
//! one that it enters next. The orbits are the connected components of those links.

use ahash::AHashMap;

use super::groups::UnionFind;
use super::movers::{Movers, empty_set, flip};
use super::segments::Segments;
use super::spin::Sleeping;
use super::tables::SegmentTables;
use crate::day14::board::Board;
use crate::day14::direction::Tilt;
use crate::day14::meter::Meter;
use crate::day14::outcome::Orbit;
use crate::error::Result;
use crate::puzzle::Cell;

/// The orbits of `board`, by rising period. Its `cycle` is left as it was.
#[inline(never)]
pub fn decompose<T: Segments>(
    board: &Board,
    cycle: &mut Sleeping<T>,
    meter: &Meter,
) -> Result<Vec<Orbit>> {
    meter.resources.begin("decomposition");
    let Sleeping { tables, sleepers, .. } = cycle;
    let mut lease = meter.lease();
    // For each cell in reading order and each tilt, whether a mover starts that tilt there.
    let width = board.width();
    let mut visited = empty_set(4 * width * board.height(), &mut lease)?;
    for sleeper in &mut *sleepers {
        for _ in 0..sleeper.period {
            tables.spin_visiting(
                &mut sleeper.movers,
                |cell| cell,
                meter,
                #[inline(always)]
                |tables, tilt, _, cell| {
                    let Cell { row, column } = tables.cell(tilt, *cell);
                    visited.set(4 * (row * width + column) + tilt as usize, true);
                    Ok(true)
                },
            )?;
        }
    }
    let visits = visited
        .iter_ones()
        .map(|bit| (Tilt::SPIN[bit % 4], Cell { row: bit / 4 / width, column: bit / 4 % width }));

    let mut links = UnionFind::new(meter);
    links.add(tables.pile_count())?;
    for (tilt, cell) in visits.clone() {
        links.unite(tables.pile_at(tilt, cell), tables.pile_at(tilt.later(3), cell));
        meter.work(1)?;
    }
    // For the root of each orbit, its period, and its index among the orbits once it has one.
    let mut roots = AHashMap::new();
    for sleeper in sleepers {
        let with_pile = |cell| (cell, tables.pile_at(Tilt::North, tables.cell(Tilt::North, cell)));
        let (groups, _lease) = links.group(&sleeper.movers, with_pile, meter)?;
        let is_whole = groups.len() == 1;
        lease.reserve_entries(&mut roots, groups.len())?;
        for (root, movers) in groups {
            let period = if is_whole { sleeper.period } else { period_of(movers, tables, meter)? };
            roots.insert(root, (period, None));
        }
    }

    let mut orbits: Vec<Orbit> = Vec::new();
    for (tilt, cell) in visits {
        let root = links.root(tables.pile_at(tilt, cell));
        let (period, index) = roots.get_mut(&root).expect("a mover made each visit");
        let index = *index.get_or_insert(orbits.len());
        if index == orbits.len() {
            meter.kept().push(&mut orbits, Orbit { period: *period, cells: Vec::new() })?;
        }
        if orbits[index].cells.last() != Some(&cell) {
            meter.kept().push(&mut orbits[index].cells, cell)?;
        }
        meter.work(1)?;
    }
    orbits
        .sort_unstable_by(|one, other| (one.period, &one.cells).cmp(&(other.period, &other.cells)));
    Ok(orbits)
}

/// Spins an orbit alone until its rocks are back. On the cycle, they decide all else.
fn period_of<T: Segments>(
    mut orbit: Movers<T::Number>,
    tables: &mut SegmentTables<T>,
    meter: &Meter,
) -> Result<u64> {
    let mut spins = 0;
    let mut changed_cells = 0;
    while spins == 0 || changed_cells != 0 {
        tables.spin(&mut orbit, 1, None, meter)?;
        changed_cells += flip(&mut tables.marks, orbit.iter());
        spins += 1;
    }
    Ok(spins)
}
