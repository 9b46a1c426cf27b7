//! The lines of a text, and places in it.

use std::borrow::Cow;

use crate::error::{Error, InputKind, Place};
use crate::puzzle::Day;

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// A line without the white space round it.
#[derive(Clone, Default)]
pub struct Line<'a> {
    /// Where `content` starts in the text.
    pub offset: usize,
    pub indent: &'a str,
    pub content: Cow<'a, str>,
    /// How many of the first bytes of `content` are followed by a space in the text.
    pub gaps: usize,
}

/// Lines that can be gone through again and again, so that they need not be stored.
pub trait Lines<'a>: Iterator<Item = Line<'a>> + Clone {}

impl<'a, T: Iterator<Item = Line<'a>> + Clone> Lines<'a> for T {}

impl<'a> Line<'a> {
    /// The line that is `piece`, a slice of `text`.
    pub fn new(text: &str, piece: &'a str) -> Self {
        let piece = piece.trim_end();
        let (indent, rest) = piece.split_at(piece.len() - piece.trim_start().len());
        Self {
            offset: rest.as_ptr().addr() - text.as_ptr().addr(),
            indent: indent.trim_start_matches('\r'),
            content: rest.into(),
            gaps: 0,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.content.is_empty()
    }

    pub fn width(&self) -> usize {
        self.content.chars().count()
    }

    /// Where byte `index` of the content is in the text.
    pub fn offset_of(&self, index: usize) -> usize {
        self.offset + index + index.min(self.gaps)
    }

    pub fn strays(&self, day: Day) -> impl Iterator<Item = (usize, char)> {
        self.content.char_indices().filter(move |&(_, c)| !is_cell(c, day))
    }
}

pub const fn is_cell(c: char, day: Day) -> bool {
    c.is_ascii() && day.allows(c as u8)
}

pub fn lines(text: &str) -> impl Lines<'_> {
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    body.split(line_break(text)).map(|piece| Line::new(text, piece))
}

/// The character that ends a line of `text`: a carriage return only if there is no line feed.
pub fn line_break(text: &str) -> char {
    if text.trim_end().contains('\n') || !text.trim().contains('\r') { '\n' } else { '\r' }
}

pub fn place_at(text: &str, offset: usize) -> Place {
    let before = text[..offset].trim_start_matches(BYTE_ORDER_MARK);
    let lines = before.split(line_break(text));
    let (line, last) = lines.fold((0, ""), |(count, _), line| (count + 1, line));
    Place { line, column: last.chars().count() + 1, offset }
}

/// A fault at byte `offset` of `text`.
pub fn fault_at(text: &str, offset: usize, kind: InputKind, cause: impl Into<String>) -> Error {
    Error::Input { kind, cause: cause.into(), place: Some(place_at(text, offset)) }
}
