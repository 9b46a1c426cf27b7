//! The lines of a text, and places in it.

use std::borrow::Cow;
use std::iter::from_fn;
use std::ops::Range;

use crate::error::{Error, InputKind, Place};

pub const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct Line<'a> {
    pub whole: &'a str,
    pub indent: &'a str,
    /// The line without the white space round it.
    pub content: Cow<'a, str>,
    /// How many of the first characters of `content` are followed by a space in the text.
    pub gaps: usize,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.content.is_empty()
    }

    pub fn width(&self) -> usize {
        self.content.chars().count()
    }

    pub fn is_wall(&self) -> bool {
        is_wall(self.content.as_bytes())
    }

    /// Where cell `x` is in `text`, of which this is a line.
    pub fn offset_of(&self, x: usize, text: &str) -> usize {
        let rest = if self.is_blank() { self.whole } else { self.whole.trim_start() };
        span(text, rest).start + x + x.min(self.gaps)
    }

    /// Turns `O . #` into `O.#`. It stops where spaces and cells stop alternating, so that damage
    /// is kept.
    pub fn closed_up(self) -> Self {
        let mut chars = self.content.chars();
        let pairs = from_fn(|| Some([chars.next()?, chars.next()?]));
        let gaps = pairs.take_while(|&[cell, gap]| cell != ' ' && gap == ' ').count();
        // A single space in a longer line, as in `# Title`, is no spacing.
        if gaps == 0 || (gaps == 1 && self.width() > 3) {
            return self;
        }
        let mut chars = self.content.chars();
        let mut content: String = chars.by_ref().take(2 * gaps).filter(|&c| c != ' ').collect();
        content += chars.as_str();
        Self { content: content.into(), gaps, ..self }
    }
}

pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = Line<'_>> + Clone {
    text.trim_start_matches(BYTE_ORDER_MARK).split('\n').map(|whole| {
        let (indent, rest) = whole.split_at(whole.len() - whole.trim_start().len());
        let indent = indent.trim_start_matches('\r');
        Line { whole, indent, content: rest.trim_end().into(), gaps: 0 }
    })
}

pub fn is_wall(row: &[u8]) -> bool {
    // Without an early exit, this compiles to vector instructions.
    row.iter().fold(0, |odd, byte| odd | byte ^ b'#') == 0
}

/// Where `part`, a slice of `text`, lies in it.
pub fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// `text` with line feeds, if carriage returns alone end its lines.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let has_returns_alone = !text.trim_end().contains('\n') && text.trim().contains('\r');
    if has_returns_alone { text.replace('\r', "\n").into() } else { text.into() }
}

/// The place of byte `offset` in a text [`with_line_feeds`].
pub fn place_at(text: &str, offset: usize) -> Place {
    let offset = (0..=offset).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let before = text[..offset].trim_start_matches(BYTE_ORDER_MARK);
    let line = before.chars().filter(|&c| c == '\n').count() + 1;
    Place { line, column: before.chars().rev().take_while(|&c| c != '\n').count() + 1, offset }
}

pub fn fault_at(text: &str, offset: usize, kind: InputKind, cause: impl Into<String>) -> Error {
    Error::Input { kind, cause: cause.into(), place: Some(place_at(text, offset)) }
}
