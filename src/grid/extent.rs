//! Where the grid starts and ends among other text.
//!
//! The alphabets cannot tell: `Vault` is a door and four keys. What sets rows apart is *terrain*,
//! the cells `#`, `.`, `@` and `O`, of which words have little. In doubt a line is a row, because
//! a row too many is refused, and a row too few gives a wrong answer.

use std::iter::from_fn;
use std::ops::Range;

use super::lines::{Line, lines, span};
use crate::puzzle::Day;

/// A longer run of terrain is neither punctuation nor the `#` of a Markdown heading.
const PUNCTUATION: usize = 6;
/// How many lines are looked at to guess a layout. A wrong guess can only change which cause a
/// refusal names.
pub const SAMPLE: usize = 1024;

/// How the rows of a text are laid out.
pub struct Layout<'a> {
    pub text: &'a str,
    pub day: Day,
    /// The quotation mark of the string literals that the text was taken from.
    pub quote: Option<&'a str>,
    pub is_spaced: bool,
    pub indent: &'a str,
    pub width: usize,
}

impl<'a> Layout<'a> {
    /// The layout of most rows, so that the odd row is blamed even if it is the first.
    pub fn of(text: &'a str, day: Day, quote: Option<&'a str>) -> Option<Self> {
        let rows = lines(text).map(Line::closed_up).filter(is_like_row).take(SAMPLE);
        let shapes: Vec<_> = rows.map(|row| (row.gaps > 0, row.indent, row.width())).collect();
        let votes = |shape: &&_| shapes.iter().filter(|other| other == shape).count();
        let &(is_spaced, indent, width) = shapes.iter().rev().max_by_key(votes)?;
        Some(Self { text, day, quote, is_spaced, indent, width })
    }

    pub fn lines(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Line<'a>> + Clone {
        lines(&self.text[range]).map(|line| if self.is_spaced { line.closed_up() } else { line })
    }

    /// The lines from the first to the last that could be a row. All others are safe to leave out.
    pub fn extent(&self) -> Option<Range<usize>> {
        if let Some(walled) = self.walled_map() {
            return Some(walled);
        }
        let (top, bottom) = self.first_and_last(|line| self.holds_row(line))?;
        let Range { start, end } = self.between(&top, &bottom);
        let keys = keys(&self.text[start..end]).fold(0, |all, key| all | key);
        // Where a map has no wall, its next row may be all letters.
        let held = |edge: &Line<'_>| (self.day == Day::Eighteen && !edge.is_wall()).then_some(keys);
        let above = self.outermost(self.lines(0..start).rev().skip(1), held(&top));
        let below = self.outermost(self.lines(end..self.text.len()).skip(1), held(&bottom));
        Some(self.between(&above.unwrap_or(top), &below.unwrap_or(bottom)))
    }

    /// The lines of a map that has a complete outer wall, with nothing like a row outside it.
    pub fn walled_map(&self) -> Option<Range<usize>> {
        let is_row = |line: &Line<'_>| {
            let has_wall_or_robot = line.width() > 1 && line.content.contains(['#', '@']);
            is_like_row(line) && (has_wall_or_robot || line.width() == self.width)
        };
        let (top, bottom) = self.first_and_last(is_row)?;
        let extent = self.between(&top, &bottom);
        let has_walls = |row: Line<'_>| row.content.starts_with('#') && row.content.ends_with('#');
        let is_walled = self.day == Day::Eighteen
            && top.is_wall()
            && bottom.is_wall()
            && self.lines(extent.clone()).all(has_walls);
        is_walled.then_some(extent)
    }

    fn first_and_last(&self, is_row: impl Fn(&Line<'a>) -> bool) -> Option<(Line<'a>, Line<'a>)> {
        let mut lines = self.lines(0..self.text.len());
        Some((lines.clone().find(&is_row)?, lines.rfind(is_row)?))
    }

    fn between(&self, top: &Line<'_>, bottom: &Line<'_>) -> Range<usize> {
        span(self.text, top.whole).start..span(self.text, bottom.whole).end
    }

    /// Whether `line` is a row, or has one in it, wherever it stands.
    pub fn holds_row(&self, line: &Line<'_>) -> bool {
        let text = &*line.content;
        let is_punctuation = matches!(text, "" | "#" | "...") && text.len() < self.width;
        let is_wall_first = text.bytes().take_while(|&byte| byte == b'#').count() >= self.width;
        let body = if is_wall_first { text } else { without_heading(text) };
        let mut runs = body.split(|c| !is_cell(c, self.day));
        let least = self.width.div_ceil(2).clamp(2, PUNCTUATION + 1);
        !is_punctuation && (is_like_row(line) || runs.any(|run| terrain(run) >= least))
    }

    /// The farthest of the lines `beyond` the grid's edge that could be a row too. If the edge is an
    /// open side of a map, `held` has the keys that the map already holds.
    fn outermost<L>(&self, mut beyond: L, held: Option<u32>) -> Option<Line<'a>>
    where
        L: Iterator<Item = Line<'a>> + Clone,
    {
        let touches =
            |line: &Line<'_>| !line.is_blank() && (self.quote.is_some() || !is_fence(line));
        let joined = beyond.clone().take_while(|line| touches(line) && self.joins(line, held));
        // A blank line may have cut a row of letters off.
        let is_cut_off = |line: &Line<'_>| self.is_row_of_keys(&line.content, held);
        joined.last().or_else(|| beyond.find(|line| !line.is_blank()).filter(is_cut_off))
    }

    /// Whether `line`, which touches the grid, could be one more row.
    ///
    /// It could if it is as wide as the grid, unless it is prose. It could if it starts like a row.
    /// It could if a row's cells are in it, give or take one, with other characters among or beside
    /// them.
    fn joins(&self, line: &Line<'_>, held: Option<u32>) -> bool {
        (self.is_as_wide(line) && !self.is_prose(line, held))
            || starts_like_row(&line.content, held)
            || self.has_whole_row(line, held)
    }

    /// Whether `line` can fill the columns of a row. Spaces may stand for its first or last cells.
    /// In a literal, escapes and trimmed spaces hide how wide a line is.
    fn is_as_wide(&self, line: &Line<'_>) -> bool {
        let columns = self.width + if self.is_spaced { self.width - 1 } else { 0 };
        let rest = line.whole.trim_matches('\r').strip_prefix(self.indent).unwrap_or_default();
        let fits = (rest.trim_end().chars().count()..=rest.chars().count()).contains(&columns);
        (fits && (!self.is_spaced || rest.contains(' ')))
            || (self.quote.is_some() && (rest.contains('\\') || rest.contains("  ")))
    }

    /// Whether `line` is words or numbers with spaces between them, or a board's one-word title.
    fn is_prose(&self, line: &Line<'_>, held: Option<u32>) -> bool {
        let text = without_heading(&line.content);
        let is_word =
            |three: &[u8]| three.iter().all(u8::is_ascii_alphabetic) && three[0] != three[1];
        let has_word = text.as_bytes().windows(3).any(is_word);
        if text.contains(' ') {
            text.starts_with("// ")
                || text.chars().all(|c| c.is_ascii_digit() || " ,:=>()[]".contains(c))
                || (has_word && 3 * cells(text, held) < text.len())
        } else {
            let after_capital = text.strip_prefix(char::is_uppercase);
            let is_name = after_capital.is_some_and(|rest| rest.chars().all(char::is_lowercase));
            self.day == Day::Fourteen && is_name && has_word && terrain(text) == 0
        }
    }

    /// Whether `line` is a row with stray characters among its cells, or with text stuck to it.
    fn has_whole_row(&self, line: &Line<'_>, held: Option<u32>) -> bool {
        let text = &*line.content;
        let cells = cells(without_heading(text), held);
        let has_one_slip = line.width().abs_diff(self.width) <= 1 && cells + 1 >= line.width();
        let spaced_cells = line.whole.split(' ').filter(|word| word.len() == 1);
        let ends = [text.get(..self.width), text.get(text.len().saturating_sub(self.width)..)];
        let ends = ends.into_iter().flatten().filter(|end| end.contains(['#', '.', '@']));
        has_one_slip
            || (cells == self.width && !text.contains(' '))
            || (self.is_spaced && spaced_cells.count() >= self.width)
            || text.split(|c| !is_map_cell(c)).chain(ends).any(|row| self.is_row_of_keys(row, held))
    }

    fn is_row_of_keys(&self, text: &str, held: Option<u32>) -> bool {
        text.len() == self.width && held.is_some_and(|held| are_new_cells(text, held))
    }

    /// The top of a second grid in `extent`, if that has two rather than one that is damaged.
    pub fn second_grid(&self, extent: Range<usize>) -> Option<Line<'a>> {
        let mut lines = self.lines(extent).peekable();
        let mut block = || {
            let gap = from_fn(|| lines.next_if(|line| !is_like_row(line))).count();
            let top = lines.next()?;
            let height = 1 + from_fn(|| lines.next_if(|row| row.width() == top.width())).count();
            Some((gap, top, height))
        };
        let ((_, first, upper), (gap, second, lower)) = (block()?, block()?);
        let width = first.width();
        let is_one_square = (upper + lower..=upper + gap + lower).contains(&width);
        // Two blocks that make a square together are one grid with damage in the middle.
        let is_second = match gap {
            0 => upper.min(lower) > 2 && !lines.any(|line| line.width() == width),
            _ if second.width() != width || (first.is_wall() && second.is_wall()) => true,
            _ => !is_one_square && [width, lower].contains(&upper),
        };
        (is_second && upper.min(lower) > 1).then_some(second)
    }
}

/// Whether `line` is like a row of some grid, of either day.
pub fn is_like_row(line: &Line<'_>) -> bool {
    let text = &*line.content;
    is_mostly_terrain(without_heading(text)) || text.contains(['#', '@']) && are_new_cells(text, 0)
}

pub fn is_fence(line: &Line<'_>) -> bool {
    let text = line.whole.trim_start();
    let is_marked = ["```", "~~~", "<pre", "</pre"].iter().any(|mark| text.starts_with(mark));
    is_marked && !text.starts_with("~~~~")
}

/// Whether the first word of `text` is mostly terrain, or all of it could be more cells of a map.
fn starts_like_row(text: &str, held: Option<u32>) -> bool {
    let first_word = without_heading(text).split_whitespace().next().unwrap_or_default();
    is_mostly_terrain(first_word) || held.is_some_and(|held| are_new_cells(text, held))
}

/// Counts the terrain, and beside an open side of a map the letters too, unless they are words
/// with spaces between them that repeat a key.
fn cells(text: &str, held: Option<u32>) -> usize {
    let are_letters_cells =
        held.is_some_and(|held| !text.contains(' ') || are_new_keys(text, held));
    if are_letters_cells { text.matches(is_map_cell).count() } else { terrain(text) }
}

/// Counts the terrain, with what people and editors put in its place, such as `0` and `…`.
fn terrain(text: &str) -> usize {
    let has_words = text.contains(|c: char| c.is_ascii_alphabetic() && !matches!(c, 'o' | 'O'));
    let is_zero_a_rock = text.contains(['#', '.']) && !text.contains(|c| matches!(c, '1'..='9'));
    let is_terrain = |&c: &char| match c {
        'o' => !has_words,
        '0' => is_zero_a_rock,
        _ => matches!(c, '#' | '.' | '@' | 'O' | '…' | '\0'),
    };
    text.chars().filter(is_terrain).count()
}

fn is_mostly_terrain(text: &str) -> bool {
    // Most lines are rows, which the first test settles quickly.
    2 * text.bytes().filter(|byte| matches!(byte, b'#' | b'.' | b'O')).count() > text.len()
        || 2 * terrain(text) > text.chars().filter(|c| !c.is_whitespace()).count()
}

fn without_heading(text: &str) -> &str {
    let rest = text.trim_start_matches('#');
    if text.len() - rest.len() <= PUNCTUATION && rest.starts_with(' ') { rest } else { text }
}

const fn is_cell(c: char, day: Day) -> bool {
    c.is_ascii() && day.allows(c as u8)
}

const fn is_map_cell(c: char) -> bool {
    is_cell(c, Day::Eighteen)
}

/// A bit for each key.
fn keys(text: &str) -> impl Iterator<Item = u32> {
    text.bytes().filter(u8::is_ascii_lowercase).map(|key| 1 << (key - b'a'))
}

fn are_new_keys(text: &str, held: u32) -> bool {
    keys(text).try_fold(held, |held, key| (held & key == 0).then_some(held | key)).is_some()
}

/// Whether `text` could be added to a map that has the keys `held`.
fn are_new_cells(text: &str, held: u32) -> bool {
    text.chars().all(is_map_cell) && are_new_keys(text, held)
}
