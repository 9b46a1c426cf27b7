//! The careful reading of a text: as a grid alone, and failing that as a grid among other text.

use std::ops::Range;

use super::extent::{Layout, SAMPLE, is_like_row};
use super::lines::{Line, fault_at, lines, place_at, span, with_line_feeds};
use super::wrappers::{check_closed, check_literals, unquoted};
use crate::error::{Error, InputKind, Result};
use crate::puzzle::{Day, MAX_CELLS};

pub struct CleanGrid {
    /// In reading order.
    pub cells: Vec<u8>,
    pub width: usize,
    /// Where the first row starts in the text.
    pub start: usize,
    pub notes: Vec<String>,
}

pub fn read(text: &str, day: Day) -> Result<CleanGrid> {
    check_readable(text)?;
    let text = &*with_line_feeds(text);
    if lines(text.trim_end()).all(|line| line.is_blank()) {
        return Err(Error::input(InputKind::Empty, "the input is empty"));
    }
    if let Some(grid) = alone(text, day) {
        return Ok(grid);
    }
    among_text(text, day).map_err(|fault| {
        other_day(text, day)
            .or_else(|| login_reply(text))
            .or_else(|| listing(text))
            .unwrap_or(fault)
    })
}

/// The grid, if `text` has nothing else but white space.
fn alone(text: &str, day: Day) -> Option<CleanGrid> {
    let first = lines(text).find(|line| !line.is_blank())?;
    let (indent, width) = (first.indent, first.width());
    let layout = Layout { text, day, quote: None, is_spaced: false, indent, width };
    let start = span(text, first.whole).start;
    let extent = start..text.trim_end().len();
    let cells = rectangle(&layout, extent.clone()).ok()?;
    let is_text_outside = |walled: Range<usize>| walled.start > start || walled.end < extent.end;
    let grid = CleanGrid { cells, width, start, notes: Vec::new() };
    (!layout.walled_map().is_some_and(is_text_outside)).then_some(grid)
}

/// The cells in `extent`, or the first line that is no row.
fn rectangle<'a>(layout: &Layout<'a>, extent: Range<usize>) -> Result<Vec<u8>, Line<'a>> {
    let mut cells = Vec::new();
    for row in layout.lines(extent) {
        let are_cells = row.content.bytes().fold(true, |all, byte| all & layout.day.allows(byte));
        let shape = (row.gaps > 0, row.indent, row.content.len());
        if !are_cells || shape != (layout.is_spaced, layout.indent, layout.width) {
            return Err(row);
        }
        cells.extend_from_slice(row.content.as_bytes());
    }
    Ok(cells)
}

fn among_text(text: &str, day: Day) -> Result<CleanGrid> {
    let cause = format!("nothing in this text is like a grid: {}", alphabet(day));
    let no_grid = || Error::input(InputKind::NotAGrid, &cause);
    let (plain, quote) = unquoted(text);
    let layout = Layout::of(&plain, day, quote).ok_or_else(no_grid)?;
    let extent = layout.extent().ok_or_else(no_grid)?;
    // Prose has lines with a few dots in them, too.
    let sample = layout.lines(extent.clone()).filter(|line| !line.is_blank()).take(SAMPLE);
    let like_rows: Vec<Line<'_>> = sample.clone().filter(is_like_row).collect();
    let has_piece = |row: &Line<'_>| row.width() > 1 && row.content.contains(['O', 'o', '@']);

    let cells = match rectangle(&layout, extent.clone()) {
        Ok(cells) if like_rows.len() > 1 || like_rows.iter().any(has_piece) => cells,
        Err(row) if 4 * like_rows.len() > sample.count() => {
            let (at, kind, cause) = blame(&layout, extent, &row);
            return Err(fault_at(text, at, kind, cause));
        }
        _ => return Err(no_grid()),
    };
    let flawed = |(at, cause)| fault_at(text, at, InputKind::UnevenRow, cause);
    check_literals(text, &layout, extent.clone()).map_err(flawed)?;
    check_closed(text, &extent).map_err(flawed)?;
    if day == Day::Eighteen && !cells.contains(&b'@') {
        return Err(Error::input(InputKind::NoRobot, "the map has no robot '@'"));
    }
    let notes = notes(text, &extent, layout.is_spaced);
    Ok(CleanGrid { cells, width: layout.width, start: extent.start, notes })
}

/// Where and why `extent` is no rectangle, if `row` is its first line that does not fit.
fn blame(layout: &Layout<'_>, extent: Range<usize>, row: &Line<'_>) -> (usize, InputKind, String) {
    let &Layout { text, day, width, .. } = layout;
    let uneven = |line: &Line<'_>, x, cause| (line.offset_of(x, text), InputKind::UnevenRow, cause);
    let start = span(text, row.whole).start;
    let next = layout.lines(start..extent.end).find(|line| !line.is_blank());
    let is_text = |line: &Line<'_>| {
        let strays = line.content.bytes().filter(|&byte| !day.allows(byte)).count();
        start > extent.start && strays > 1 && line.width() != width && !layout.holds_row(line)
    };
    let cells = row.content.bytes().take_while(|&byte| day.allows(byte)).count();
    // Letters are cells of a map, so text that is pasted after a row starts before its first stray.
    let stray = row.content[cells..].chars().next().filter(|_| cells <= width);
    if layout.quote.is_some() && width == 1 {
        uneven(row, 0, "each cell is a string of its own: write each row as one string".into())
    } else if let Some(top) = layout.second_grid(extent.clone()) {
        let cause = "a second grid: give each its own file";
        (top.offset_of(0, text), InputKind::SecondGrid, cause.into())
    } else if let Some(line) = next.filter(is_text) {
        uneven(&line, 0, "text inside the grid".into())
    } else if let Some(stray) = stray {
        let what = match stray {
            char::REPLACEMENT_CHARACTER => "byte that is not UTF-8".into(),
            ' '..='~' => format!("character {stray:?}"),
            _ => format!("character U+{:04X}", u32::from(stray)),
        };
        let cause = format!("a stray {what}: {}", alphabet(day));
        (row.offset_of(cells, text), InputKind::StrayCharacter, cause)
    } else if row.is_blank() {
        uneven(row, 0, "a blank line inside the grid".into())
    } else if cells == width {
        uneven(row, 0, "this row is not indented or spaced like the others".into())
    } else {
        let size = if cells < width { "short" } else { "long" };
        let cause = format!("a {size} row: {} wide, where the grid is {width} wide", row.width());
        uneven(row, cells.min(width), cause)
    }
}

const fn alphabet(day: Day) -> &'static str {
    match day {
        Day::Fourteen => "a board has only 'O', '#' and '.'",
        Day::Eighteen => "a map has only '#', '.', '@', keys a-z and doors A-Z",
    }
}

/// Says what `text` has beside the cells in `extent`.
fn notes(text: &str, extent: &Range<usize>, is_spaced: bool) -> Vec<String> {
    let named = |part: &str| {
        let mut filled = lines(part).filter(|line| !line.is_blank());
        let ends = [filled.clone().next()?, filled.next_back()?];
        Some(match ends.map(|line| place_at(text, line.offset_of(0, text)).line) {
            [first, last] if first < last => format!("lines {first} to {last}"),
            [only, _] => format!("line {only}"),
        })
    };
    let start = text[..extent.start].rfind('\n').unwrap_or(0);
    let end = text[extent.end..].find('\n').map_or(text.len(), |at| extent.end + at);
    let within = named(&text[start..end]).unwrap_or_default();
    let is_quoted = text[start..end].contains(['"', '\'', '`', '\\']);
    let notes = [
        named(&text[..start]).map(|lines| format!("left out {lines}, above the grid")),
        is_quoted.then(|| format!("left out the quotes and other text round the rows on {within}")),
        is_spaced.then(|| format!("left out the spaces between the cells on {within}")),
        named(&text[end..]).map(|lines| format!("left out {lines}, below the grid")),
    ];
    notes.into_iter().flatten().collect()
}

/// Refuses what is not worth reading line by line.
fn check_readable(text: &str) -> Result<()> {
    let count = |wanted: fn(&char) -> bool| text.chars().take(1024).filter(wanted).count();
    let all = count(|_| true);
    let nuls = count(|&c| c == '\0');
    // Text in another encoding has bytes that are not UTF-8, and text in colour has escapes.
    let controls = count(|&c| c.is_control() && !c.is_whitespace() && c != '\x1b');
    let undecoded = count(|&c| c == char::REPLACEMENT_CHARACTER);

    let (kind, cause) = if nuls >= 2 && controls == nuls && all.abs_diff(2 * nuls) <= 1 {
        let cause = "every other byte is NUL: is this UTF-16 without its byte-order mark?";
        (InputKind::Binary, cause.into())
    } else if controls >= 2 && controls + undecoded > all / 10 + 2 {
        (InputKind::Binary, "this is an encrypted or other binary file, not text".into())
    } else if text.bytes().filter(u8::is_ascii_graphic).count() > MAX_CELLS {
        let millions = MAX_CELLS / 1_000_000;
        (InputKind::TooLarge, format!("the input is over the limit of {millions} million cells"))
    } else {
        return Ok(());
    };
    Err(Error::input(kind, cause))
}

fn login_reply(text: &str) -> Option<Error> {
    let cause = "this is the site's \"please log in\" reply, not a puzzle input: \
                 log in and download the input again";
    let is_reply = ["log in", "Log in", "Log In"].iter().any(|words| text.contains(words));
    is_reply.then(|| Error::input(InputKind::LoginReply, cause))
}

/// Recognises the output of `cat -n`, `grep -n` and their like by two rows that follow a number.
fn listing(text: &str) -> Option<Error> {
    const SEPARATORS: [char; 4] = [':', '|', '\t', ' '];
    let mut numbered = lines(text).take(SAMPLE).filter(|line| {
        let (head, row) = line.content.rsplit_once(SEPARATORS).unwrap_or_default();
        head.trim_end_matches(|c: char| !c.is_alphanumeric()).ends_with(char::is_numeric)
            && row.len() > 1
            && lines(row).any(|row| is_like_row(&row))
    });
    let (first, _) = numbered.next().zip(numbered.next())?;
    let cause = "the rows have line numbers: save the grid without them";
    Some(fault_at(text, first.offset_of(0, text), InputKind::StrayCharacter, cause))
}

fn other_day(text: &str, day: Day) -> Option<Error> {
    let (other, what, pieces) = match day {
        Day::Fourteen => (Day::Eighteen, "Day 18 map, not a Day 14", &b"@"[..]),
        Day::Eighteen => (Day::Fourteen, "Day 14 board, not a Day 18", &b"Oo"[..]),
    };
    let has_piece = |cells: &[u8]| pieces.iter().any(|piece| cells.contains(piece));
    let is_other = has_piece(text.as_bytes())
        && Day::of(text) == other
        && among_text(text, other).is_ok_and(|grid| has_piece(&grid.cells));
    is_other.then(|| Error::input(InputKind::OtherDay, format!("this looks like a {what} input")))
}

impl Day {
    /// The day that `text` is most likely an input of, even if it is damaged or has other text
    /// round its grid.
    #[must_use]
    pub fn of(text: &str) -> Self {
        let text = &*with_line_feeds(text);
        let among_text =
            || day_of(lines(&unquoted(text).0).map(Line::closed_up).filter(is_like_row));
        let is_plain_map = text.contains('@') && alone(text, Self::Eighteen).is_some();
        let found = if is_plain_map { None } else { among_text() };
        found.or_else(|| day_of(lines(text))).unwrap_or(Self::Fourteen)
    }
}

fn day_of<'a>(rows: impl Iterator<Item = Line<'a>>) -> Option<Day> {
    let mut counts = [0_usize; 256];
    rows.for_each(|row| row.content.bytes().for_each(|byte| counts[usize::from(byte)] += 1));
    let count = |byte: u8| counts[usize::from(byte)];
    let rocks = count(b'O') + count(b'o');
    // `@` comes just before `A`.
    let marks = (b'@'..=b'Z').chain(b'a'..=b'z').map(count).sum::<usize>() - rocks;
    // A map can have so many doors `O` that they outnumber its other letters, but only one key `o`.
    let has_key_o = count(b'@') > 0 && count(b'o') == 1;
    let is_map = has_key_o || (marks > 0 && marks >= rocks);
    (counts != [0; 256]).then_some(if is_map { Day::Eighteen } else { Day::Fourteen })
}
