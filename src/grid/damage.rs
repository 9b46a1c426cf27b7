//! Signs that a rectangle is not the grid that was meant, because it was cut or doubled.

use crate::puzzle::{Cell, Day};

/// A smaller map may well have been drawn with one side open.
const LEAST_CUT_SIDE: usize = 20;
/// Every inner line of a real map has so many open cells. A single hole occurs in real files.
const LEAST_CUT_OPENINGS: usize = 3;

/// Says what may have happened to a grid that has a real input's size in one way and not in all.
pub fn size_note(day: Day, width: usize, height: usize) -> Option<String> {
    let what = if day == Day::Fourteen { "board" } else { "map" };
    let side = day.official_side();
    let cause = match (width == side, height == side) {
        (true, false) if height < side => "its first or last rows may have been cut off",
        (true, false) => "all or part of it may have been pasted twice",
        (false, true) if width < side => "its lines may have been trimmed",
        (false, true) => "something may have been pasted beside it",
        _ if (width, height) == (side * side, 1) => "its line breaks may have been lost",
        _ => return None,
    };
    Some(format!("this {what} is {width}x{height}, and a real one is {side}x{side}: {cause}"))
}

/// The first opening in a large map's one open side, and the message that refuses the map.
#[cold]
pub fn open_side(
    width: usize,
    height: usize,
    is_open: impl Fn(&Cell) -> bool,
) -> Option<(Cell, String)> {
    if width.min(height) < LEAST_CUT_SIDE {
        return None;
    }
    let row = |row| (0..width).map(|column| Cell { row, column }).filter(&is_open).collect();
    let column = |column| (0..height).map(|row| Cell { row, column }).filter(&is_open).collect();
    let mut sides: Vec<(_, _, Vec<Cell>)> = vec![
        ("top", "row", row(0)),
        ("bottom", "row", row(height - 1)),
        ("left", "column", column(0)),
        ("right", "column", column(width - 1)),
    ];
    sides.retain(|(.., openings)| !openings.is_empty());
    let [(side, line, openings)] = &sides[..] else { return None };
    let cause = format!(
        "the map has been cut: it has three whole walls, and its {side} side is open. \
         If that is meant, a {line} of '#' there makes it whole"
    );
    (openings.len() >= LEAST_CUT_OPENINGS).then_some((openings[0], cause))
}
