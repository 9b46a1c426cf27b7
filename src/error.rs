//! What can keep a solver or a generator from giving a result.

use std::fmt;

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text breaks the puzzle's rules or passes a limit.
    #[error("{}{cause}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
    #[non_exhaustive]
    Input {
        /// What is wrong, for a person to read.
        cause: String,
        /// Where it is wrong, if the fault has a place.
        place: Option<Place>,
    },
    /// The solver's tables would pass [`Resources::max_memory`](crate::Resources::max_memory).
    #[error("the solver needs more than {} MiB: {advice}", limit >> 20)]
    #[non_exhaustive]
    Memory {
        /// The limit, in bytes.
        limit: u64,
        /// What was proved so far, or which solver needs less.
        advice: String,
    },
    /// A generator was asked for something that it cannot make.
    #[error("{0}")]
    Recipe(String),
}

impl Error {
    pub(crate) fn input(cause: impl Into<String>) -> Self {
        Self::Input { cause: cause.into(), place: None }
    }

    /// A fault at byte `offset` of `text`.
    pub(crate) fn input_at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        Self::Input { cause: cause.into(), place: Some(Place::of(text, offset)) }
    }
}

/// A place in the text of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// The same place as an index into the text's bytes.
    pub offset: usize,
}

impl Place {
    fn of(text: &str, offset: usize) -> Self {
        let before = text[..offset].trim_start_matches(crate::grid::BYTE_ORDER_MARK);
        let lines = before.split(crate::grid::line_break(text));
        let (line, last) = lines.fold((0, ""), |(count, _), line| (count + 1, line));
        Self { line, column: last.chars().count() + 1, offset }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}
