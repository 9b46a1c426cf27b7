//! Whether a line is a row, whole or damaged, or other text.
//!
//! The alphabets cannot tell: `Vault` is a door and four keys. What sets rows apart is *terrain*,
//! the cells `#`, `.`, `@` and `O`, of which words have little. In doubt a line is a row, because
//! a row too many is refused, and a row too few gives a wrong answer.

use super::lines::{Line, is_cell};
use crate::puzzle::Day;

/// The most `#` that open a comment or a Markdown heading.
const DEEPEST_HEADING: usize = 6;
/// More terrain than this without a break is no punctuation.
const LONGEST_PUNCTUATION: usize = 6;

/// What is known of a grid beside its first or last row.
pub struct Edge {
    pub day: Day,
    pub width: usize,
    /// A bit for each key that the grid has.
    pub keys: u32,
    /// Whether the row is a map's wall from end to end, which makes keys beyond it pointless.
    pub is_wall: bool,
}

impl Line<'_> {
    /// Whether this is like a row of some grid, of either day.
    pub fn is_like_row(&self) -> bool {
        let text = &*self.content;
        is_mostly_terrain(without_heading(text))
            || (text.contains(['#', '@']) && are_new_cells(text, 0))
    }

    /// Whether this is a row of a grid of `width`, or has one in it, wherever it stands.
    pub fn holds_row(&self, day: Day, width: usize) -> bool {
        let is_long = |run| terrain(run) >= width.div_ceil(2).clamp(2, LONGEST_PUNCTUATION + 1);
        let is_wall_first = self.content.bytes().take_while(|&byte| byte == b'#').count() >= width;
        let text = if is_wall_first { &self.content } else { without_heading(&self.content) };
        !self.is_punctuation(width)
            && (self.is_like_row() || text.split(|c| !is_cell(c, day)).any(is_long))
    }

    /// An empty comment or an ellipsis.
    fn is_punctuation(&self, width: usize) -> bool {
        matches!(&*self.content, "#" | "...") && self.content.len() < width
    }

    /// A bit for each key.
    pub fn keys(&self) -> u32 {
        keys(&self.content).fold(0, |all, key| all | key)
    }
}

impl Edge {
    /// Whether `line`, which touches the grid, could be one more row.
    pub fn takes(&self, line: &Line<'_>) -> bool {
        let (text, width) = (&*line.content, line.width());
        let (strays, is_as_wide) = (line.strays(self.day).count(), width.abs_diff(self.width) <= 1);
        let first_word = without_heading(text).split_whitespace().next().unwrap_or_default();
        let has_word = text.as_bytes().windows(2).any(|pair| pair.iter().copied().all(is_letter));
        !line.is_blank()
            && (is_mostly_terrain(first_word)
                || (width == self.width && strays == 0)
                || (width == self.width && strays < width && !has_word && !self.is_wall)
                || (is_as_wide && 2 * terrain(text) >= width)
                || (is_as_wide && strays <= 1 && !self.is_wall)
                || (self.may_have_keys_beyond() && self.has_row_of_keys(text)))
    }

    /// Whether `line` could be one more row that a blank line has cut off.
    pub fn takes_from_afar(&self, line: &Line<'_>) -> bool {
        self.may_have_keys_beyond()
            && line.width() == self.width
            && are_new_cells(&line.content, self.keys)
    }

    fn may_have_keys_beyond(&self) -> bool {
        self.day == Day::Eighteen && !self.is_wall
    }

    /// Whether `text` is a row that is mostly letters: of any width, or with text stuck to it.
    fn has_row_of_keys(&self, text: &str) -> bool {
        let ends = [text.get(..self.width), text.get(text.len().saturating_sub(self.width)..)];
        let words = text.split(|c| !is_cell(c, self.day)).filter(|word| word.len() == self.width);
        let stuck = ends.into_iter().flatten().filter(|end| end.contains(['#', '.', '@']));
        stuck.chain(words).chain([text]).any(|row| are_new_cells(row, self.keys))
    }
}

/// Counts what is typed or saved in place of terrain, too.
fn terrain(text: &str) -> usize {
    let has_words = text.bytes().any(is_letter);
    let has_numbers = text.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
    let is_zero_a_rock = !has_numbers && text.contains(['#', '.']);
    let is_terrain = |&c: &char| match c {
        'o' => !has_words,
        '0' => is_zero_a_rock,
        _ => matches!(c, '#' | '.' | '@' | 'O' | '…' | '\0'),
    };
    text.chars().filter(is_terrain).count()
}

/// A letter that is no rock.
const fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'o')
}

fn is_mostly_terrain(text: &str) -> bool {
    2 * terrain(text) > text.chars().filter(|c| !c.is_whitespace()).count()
}

fn without_heading(text: &str) -> &str {
    let rest = text.trim_start_matches('#');
    if text.len() - rest.len() <= DEEPEST_HEADING && rest.starts_with(' ') { rest } else { text }
}

fn keys(text: &str) -> impl Iterator<Item = u32> {
    text.bytes().filter(u8::is_ascii_lowercase).map(|key| 1 << (key - b'a'))
}

/// Whether `text` could be added to a map that has the keys `held`.
fn are_new_cells(text: &str, held: u32) -> bool {
    text.chars().all(|c| is_cell(c, Day::Eighteen))
        && keys(text).try_fold(held, |held, key| (held & key == 0).then_some(held | key)).is_some()
}
