//! The careful reading of a text: as a grid alone, and failing that as a grid among other text.

use super::kind::{check_readable, login_reply};
use super::lines::{Line, Lines, fault_at, lines, place_at};
use super::rows::{alphabet, rectangle};
use super::span::{second_grid, span};
use super::wrapping::{closed_up, literals, quote_round_rows};
use crate::error::{Error, InputKind};
use crate::puzzle::Day;

pub struct Reading {
    /// In reading order.
    pub cells: Vec<u8>,
    pub width: usize,
    pub notes: Vec<String>,
    /// The quote of the string literals that the rows are in.
    quote: Option<char>,
    /// How many lines come before the first row.
    start: usize,
}

pub fn tidy(text: &str, day: Day) -> Result<Reading, Error> {
    check_readable(text)?;
    let start = lines(text).take_while(Line::is_blank).count();
    match rectangle(text, lines(text).skip(start), day) {
        Ok((cells, width)) => Ok(Reading { cells, width, notes: Vec::new(), quote: None, start }),
        Err(empty @ Error::Input { kind: InputKind::Empty, .. }) => Err(empty),
        Err(_) => among_text(text, day)
            .map_err(|fault| other_day(text, day).or_else(|| login_reply(text)).unwrap_or(fault)),
    }
}

/// Where in `text` the cell in row `y` and column `x` is.
pub fn offset_of(text: &str, day: Day, y: usize, x: usize) -> Option<usize> {
    let Reading { quote, start, .. } = tidy(text, day).ok()?;
    let row = match quote {
        Some(quote) => closed_up(literals(text, quote)).nth(start + y),
        None => closed_up(lines(text)).nth(start + y),
    };
    Some(row?.offset_of(x))
}

fn among_text(text: &str, day: Day) -> Result<Reading, Error> {
    read(text, &closed_up(lines(text)), None, day).or_else(|fault| {
        let quote = quote_round_rows(text).ok_or(fault)?;
        read(text, &closed_up(literals(text, quote)), Some(quote), day)
    })
}

fn read<'a>(
    text: &str,
    lines: &impl Lines<'a>,
    quote: Option<char>,
    day: Day,
) -> Result<Reading, Error> {
    let no_grid = || {
        let cause = format!("nothing in this text is like a grid: {}", alphabet(day));
        Error::input(InputKind::NotAGrid, cause)
    };
    let span = span(lines, day).ok_or_else(no_grid)?;
    let rows = lines.clone().take(span.end).skip(span.start);
    // Prose has lines with a few dots in them, too.
    let like_rows = rows.clone().filter(Line::is_like_row);
    let has_piece = |row: Line<'_>| row.width() > 1 && row.content.contains(['O', 'o', '@']);
    let is_prose =
        like_rows.clone().count() <= rows.clone().filter(|it| !it.is_blank()).count() / 4;
    let is_scrap = like_rows.clone().nth(1).is_none() && !like_rows.clone().any(has_piece);

    let (cells, width) = rectangle(text, rows.clone(), day).map_err(|fault| {
        let cause = "a second grid: give each its own file";
        match second_grid(&rows) {
            Some(offset) => fault_at(text, offset, InputKind::SecondGrid, cause),
            None if is_prose => no_grid(),
            None => fault,
        }
    })?;
    if is_scrap {
        Err(no_grid())
    } else if day == Day::Eighteen && !cells.contains(&b'@') {
        Err(Error::input(InputKind::NoRobot, "the map has no robot '@'"))
    } else {
        let notes = notes(text, &rows, quote.is_some());
        Ok(Reading { cells, width, notes, quote, start: span.start })
    }
}

fn other_day(text: &str, day: Day) -> Option<Error> {
    let other = Day::of(text);
    let what = if other == Day::Fourteen { "board" } else { "map" };
    let has_piece =
        |it: Reading| other == Day::Eighteen || it.cells.iter().any(u8::is_ascii_alphabetic);
    (other != day && among_text(text, other).is_ok_and(has_piece)).then(|| {
        let (other, day) = (other.number(), day.number());
        let cause = format!("this looks like a Day {other} {what}, not a Day {day} input");
        Error::input(InputKind::OtherDay, cause)
    })
}

/// Says what `text` has beside its `rows`.
fn notes<'a>(text: &str, rows: &impl Lines<'a>, is_quoted: bool) -> Vec<String> {
    let number = |row: Option<Line<'_>>| place_at(text, row.map_or(0, |row| row.offset)).line;
    let (first, last) = (number(rows.clone().next()), number(rows.clone().last()));
    let filled = (1..).zip(lines(text)).filter(|(_, line)| !line.is_blank()).map(|(at, _)| at);
    let is_spaced = rows.clone().any(|row| row.gaps > 0);

    let above = named(filled.clone().take_while(|&at| at < first));
    let below = named(filled.skip_while(|&at| at <= last));
    let within = named([first, last].into_iter()).unwrap_or_default();
    let notes = [
        above.map(|lines| format!("left out {lines}, above the grid")),
        is_quoted.then(|| format!("left out the quotes and other text round the rows on {within}")),
        is_spaced.then(|| format!("left out the spaces between the cells on {within}")),
        below.map(|lines| format!("left out {lines}, below the grid")),
    ];
    notes.into_iter().flatten().collect()
}

/// The range of some rising line numbers, in words.
fn named(mut numbers: impl Iterator<Item = usize>) -> Option<String> {
    let first = numbers.next()?;
    Some(match numbers.last().filter(|&last| last > first) {
        Some(last) => format!("lines {first} to {last}"),
        None => format!("line {first}"),
    })
}
