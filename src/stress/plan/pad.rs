//! A small grid at the official size, for a program that assumes that size. It stays as quick to
//! search as it was, and shows the same faults.

use crate::puzzle::{Cell, Day};
use crate::stress::sketch::Sketch;

/// `None` if the grid does not fit.
pub fn padded(grid: &Sketch, day: Day) -> Option<Sketch> {
    let side = day.official_side();
    let spare_rows = side.checked_sub(grid.height())?;
    let spare_columns = side.checked_sub(grid.width)?;
    // Where the copies start along one axis. A board lies in each corner, so that its rocks reach
    // all four edges, if there is room for cubes between the copies. A map lies in the middle.
    let starts = |spare: usize| match day {
        Day::Fourteen if 2 * spare > side => vec![0, spare],
        Day::Fourteen => vec![0],
        Day::Eighteen => vec![spare / 2],
    };
    let mut full = Sketch { width: side, cells: vec![b'#'; side * side] };
    for top in starts(spare_rows) {
        for left in starts(spare_columns) {
            for (row, cells) in (top..).zip(grid.cells.chunks(grid.width)) {
                full.cells[row * side + left..][..grid.width].copy_from_slice(cells);
            }
        }
    }
    if day == Day::Eighteen {
        add_missing_letters(&mut full)?;
    }
    Some(full)
}

/// Digs one corridor out of the map, and lays in it the keys and doors that the map lacks.
///
/// The doors of the map's own keys come first, and each new key is followed by its door, so a search
/// has next to no new choices. The door of the map's last key comes last, where it locks nothing:
/// a solver that forgets that key must still be wrong.
fn add_missing_letters(map: &mut Sketch) -> Option<()> {
    let lacks = |letter: &u8| !map.cells.contains(letter);
    let last_key = (b'a'..=b'z').rfind(|key| !lacks(key))?;
    let others = (b'a'..=b'z').filter(|&key| key != last_key);
    let letters = others.chain([last_key]).flat_map(|key| [key, key.to_ascii_uppercase()]);
    let letters: Vec<u8> = letters.filter(lacks).collect();

    // It runs north from the topmost open cell, and then along the top away from the middle.
    let Cell { row, column } = map.cell(*map.find(|&cell| cell != b'#').first()?);
    let width = map.width;
    let mut corridor: Vec<usize> = (1..row).rev().map(|row| row * width + column).collect();
    if row > 2 && column < width / 2 {
        corridor.extend((1..column).rev().map(|column| width + column));
    } else if row > 2 {
        corridor.extend((column + 1..width - 1).map(|column| width + column));
    }
    for (&at, &letter) in corridor.iter().zip(&letters) {
        map.cells[at] = letter;
    }
    (b'a'..=b'z').all(|key| map.cells.contains(&key)).then_some(())
}
