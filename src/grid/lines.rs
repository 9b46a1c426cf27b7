//! The lines of a text, and places in it.

use crate::error::{Error, InputKind, Place};
use crate::puzzle::Day;

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// A line without the white space round it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Where `content` starts in the text.
    pub offset: usize,
    pub indent: &'a str,
    pub content: &'a str,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.content.is_empty()
    }

    pub fn strays(&self, day: Day) -> impl Iterator<Item = (usize, char)> {
        self.content.char_indices().filter(move |&(_, c)| !(c.is_ascii() && day.allows(c as u8)))
    }

    /// Whether this is mostly something other than cells. Words are made of keys, so for a map
    /// a line without wall or robot counts too, if it is mostly letters or has no floor.
    pub fn is_prose(&self, day: Day) -> bool {
        let (strays, length) = (self.strays(day).count(), self.content.chars().count());
        let floor = self.content.matches('.').count();
        let is_words = day == Day::Eighteen && length >= 4 && 4 * floor < length;
        2 * strays > length
            || (!self.content.contains(['#', '@']) && (is_words || strays > 0 && floor == 0))
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    body.split(line_break(text)).scan(text.len() - body.len(), |start, line| {
        let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
        let offset = *start + indent.len();
        *start += line.len() + 1;
        Some(Line { offset, indent: indent.trim_start_matches('\r'), content: rest.trim_end() })
    })
}

/// The character that ends a line of `text`: a carriage return only if there is no line feed.
fn line_break(text: &str) -> char {
    if text.trim_end().contains('\n') || !text.trim().contains('\r') { '\n' } else { '\r' }
}

/// A fault at byte `offset` of `text`.
pub fn fault_at(text: &str, offset: usize, kind: InputKind, cause: impl Into<String>) -> Error {
    let before = text[..offset].trim_start_matches(BYTE_ORDER_MARK);
    let lines = before.split(line_break(text));
    let (line, last) = lines.fold((0, ""), |(count, _), line| (count + 1, line));
    let place = Some(Place { line, column: last.chars().count() + 1, offset });
    Error::Input { kind, cause: cause.into(), place }
}
