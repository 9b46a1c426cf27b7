//! Lines to a rectangle of cells, or its first fault.

use std::cmp::{Ordering, Reverse};

use ahash::AHashMap;

use super::lines::{Line, Lines, fault_at};
use crate::error::{Error, InputKind};
use crate::puzzle::Day;

/// The cells in reading order, and the width. Only the last of `lines`, which are of `text`, may
/// be blank.
pub fn rectangle<'a>(
    text: &str,
    lines: impl Lines<'a>,
    day: Day,
) -> Result<(Vec<u8>, usize), Error> {
    let Some((indent, width)) = usual_shape(lines.clone().filter(|line| !line.is_blank())) else {
        return Err(Error::input(InputKind::Empty, "the input is empty"));
    };
    let (mut cells, mut blank) = (Vec::new(), None);
    for line in lines {
        if line.is_blank() {
            blank.get_or_insert(line.offset);
            continue;
        }
        let uneven = |offset, cause: &str| Some((offset, InputKind::UnevenRow, cause.into()));
        let is_text = || {
            line.strays(day).nth(1).is_some()
                && line.width() != width
                && !line.holds_row(day, width)
        };
        let fault = match blank {
            _ if !cells.is_empty() && is_text() => uneven(line.offset, "text inside the grid"),
            Some(blank) => uneven(blank, "a blank line inside the grid"),
            None => row_fault(&line, day, indent, width),
        };
        if let Some((offset, kind, cause)) = fault {
            return Err(fault_at(text, offset, kind, cause));
        }
        cells.extend_from_slice(line.content.as_bytes());
    }
    Ok((cells, width))
}

/// The indent and width of most rows, so that the odd row is blamed even if it is the first.
pub fn usual_shape<'a>(rows: impl Lines<'a>) -> Option<(&'a str, usize)> {
    let mut votes: AHashMap<(&str, usize), (usize, Reverse<usize>)> = AHashMap::new();
    for row in rows {
        votes.entry((row.indent, row.width())).or_insert((0, Reverse(row.offset))).0 += 1;
    }
    votes.into_iter().max_by_key(|&(_, votes)| votes).map(|(shape, _)| shape)
}

fn row_fault(
    line: &Line<'_>,
    day: Day,
    indent: &str,
    width: usize,
) -> Option<(usize, InputKind, String)> {
    // Letters are cells of a map, so text that is pasted after a row starts before its first stray.
    if let Some((at, stray)) = line.strays(day).next().filter(|&(at, _)| at <= width) {
        return Some((line.offset_of(at), InputKind::StrayCharacter, stray_character(stray, day)));
    }
    let length = line.width();
    let cause = match length.cmp(&width) {
        Ordering::Less => format!("a short row: {length} wide, where the grid is {width} wide"),
        Ordering::Greater => format!("a long row: {length} wide, where the grid is {width} wide"),
        Ordering::Equal if line.indent == indent => return None,
        Ordering::Equal => {
            let cause = "this row is not indented like the others";
            return Some((line.offset, InputKind::UnevenRow, cause.into()));
        }
    };
    Some((line.offset_of(length.min(width)), InputKind::UnevenRow, cause))
}

fn stray_character(stray: char, day: Day) -> String {
    let alphabet = alphabet(day);
    match stray {
        char::REPLACEMENT_CHARACTER => format!("a stray byte that is not UTF-8: {alphabet}"),
        ' '..='~' => format!("a stray character {stray:?}: {alphabet}"),
        _ => format!("a stray character U+{:04X}: {alphabet}", u32::from(stray)),
    }
}

pub const fn alphabet(day: Day) -> &'static str {
    match day {
        Day::Fourteen => "a board has only 'O', '#' and '.'",
        Day::Eighteen => "a map has only '#', '.', '@', keys a-z and doors A-Z",
    }
}
