//! The careful reading of a text, line by line: it forgives white space and names any other fault.

use std::cmp::{Ordering, Reverse};

use ahash::AHashMap;

use super::lines::{Line, fault_at, lines};
use crate::error::{Error, InputKind};
use crate::puzzle::{Day, MAX_CELLS};

/// Gives the cells of `text` in reading order and its width, or finds its first fault.
pub fn tidy(text: &str, day: Day) -> Result<(Vec<u8>, usize), Error> {
    check_kind(text, day)?;
    let rows = lines(text).filter(|line| !line.is_blank());
    let Some((indent, width)) = usual_shape(rows) else {
        return Err(Error::input(InputKind::Empty, "the input is empty"));
    };

    let mut cells = Vec::new();
    let mut blank = None;
    for line in lines(text).skip_while(Line::is_blank) {
        if line.is_blank() {
            blank.get_or_insert(line.offset - line.indent.len());
            continue;
        }
        let fault = row_fault(line, day, indent, width, cells.is_empty());
        if let Some(blank) = blank.filter(|_| fault.is_none() || !line.is_prose(day)) {
            return Err(fault_at(
                text,
                blank,
                InputKind::UnevenRow,
                "a blank line inside the grid",
            ));
        }
        if let Some((offset, kind, cause)) = fault {
            return Err(fault_at(text, offset, kind, cause));
        }
        cells.extend_from_slice(line.content.as_bytes());
    }
    Ok((cells, width))
}

/// Names the texts that are not this day's input at all.
fn check_kind(text: &str, day: Day) -> Result<(), Error> {
    let (kind, cause) = if text.bytes().filter(u8::is_ascii_graphic).count() > MAX_CELLS {
        (
            InputKind::TooLarge,
            format!("the input is over the limit of {} million cells", MAX_CELLS / 1_000_000),
        )
    } else if text.contains("log in") || text.contains("Log in") || text.contains("Log In") {
        let cause = "this is the site's \"please log in\" reply, not a puzzle input: \
         log in and download the input again";
        (InputKind::LoginReply, cause.to_owned())
    } else if let Some(other) = other_day(text, day) {
        let what = if other == Day::Fourteen { "board" } else { "map" };
        let (other, day) = (other.number(), day.number());
        (
            InputKind::OtherDay,
            format!("this looks like a Day {other} {what}, not a Day {day} input"),
        )
    } else {
        return Ok(());
    };
    Err(Error::input(kind, cause))
}

/// A board is also a well-formed map, which Day 18 refuses later for its lack of a robot.
fn other_day(text: &str, day: Day) -> Option<Day> {
    let is_map = text.contains('@')
        && Day::of(text) == Day::Eighteen
        && lines(text).all(|line| line.strays(Day::Eighteen).next().is_none());
    (day == Day::Fourteen && is_map).then_some(Day::Eighteen)
}

/// The indent and width of most rows, so that the odd row is blamed even if it is the first.
fn usual_shape<'a>(rows: impl Iterator<Item = Line<'a>>) -> Option<(&'a str, usize)> {
    let mut votes: AHashMap<(&str, usize), (usize, Reverse<usize>)> = AHashMap::new();
    for row in rows {
        let shape = (row.indent, row.content.chars().count());
        votes.entry(shape).or_insert((0, Reverse(row.offset))).0 += 1;
    }
    votes.into_iter().max_by_key(|&(_, votes)| votes).map(|(shape, _)| shape)
}

fn row_fault(
    line: Line<'_>,
    day: Day,
    indent: &str,
    width: usize,
    is_first: bool,
) -> Option<(usize, InputKind, String)> {
    let length = line.content.chars().count();
    if line.is_prose(day) && length != width && !line.content.contains('\0') {
        let what =
            if is_first { "a title or size line above" } else { "text that is not a row of" };
        return Some((
            line.offset,
            InputKind::NotAGrid,
            format!("{what} the grid: remove this line"),
        ));
    }
    // Letters are cells of a map, so text that is pasted after a row starts before its first stray.
    if let Some((at, stray)) =
        line.strays(day).next().filter(|&(at, stray)| at <= width || stray == '\0')
    {
        return Some(if stray == '\0' {
            (
                line.offset + at,
                InputKind::StrayCharacter,
                "a NUL character: is this UTF-16 without its byte-order mark?".into(),
            )
        } else {
            (line.offset + at, InputKind::StrayCharacter, stray_character(stray, day))
        });
    }
    let cause = match length.cmp(&width) {
        Ordering::Less => format!("a short row: {length} wide, where the grid is {width} wide"),
        Ordering::Greater => format!("a long row: {length} wide, where the grid is {width} wide"),
        Ordering::Equal if line.indent == indent => return None,
        Ordering::Equal => {
            return Some((
                line.offset,
                InputKind::UnevenRow,
                "this row is not indented like the others".into(),
            ));
        }
    };
    Some((line.offset + length.min(width), InputKind::UnevenRow, cause))
}

fn stray_character(stray: char, day: Day) -> String {
    let alphabet = match day {
        Day::Fourteen => "a board has only 'O', '#' and '.'",
        Day::Eighteen => "a map has only '#', '.', '@', keys a-z and doors A-Z",
    };
    match stray {
        char::REPLACEMENT_CHARACTER => format!("a stray byte that is not UTF-8: {alphabet}"),
        ' '..='~' => format!("a stray character {stray:?}: {alphabet}"),
        _ => format!("a stray character U+{:04X}: {alphabet}", u32::from(stray)),
    }
}
