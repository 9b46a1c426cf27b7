//! What can keep a solver or a generator from giving a result.

use std::fmt;

use crate::puzzle::Part;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text breaks the puzzle's rules or passes a limit.
    #[error("{}{cause}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
    #[non_exhaustive]
    Input {
        /// What is wrong, for a program.
        kind: InputKind,
        /// What is wrong, for a person to read.
        cause: String,
        /// Where it is wrong, if the fault has a place.
        place: Option<Place>,
    },
    /// The solver's tables would pass [`Resources::max_memory`](crate::Resources::max_memory), or
    /// the system has refused to allocate one.
    #[error("the solver needs more than {} MiB: {advice}{}", limit >> 20, as_clause(*bounds))]
    #[non_exhaustive]
    Memory {
        /// The limit in bytes, or what the solve held when the system refused it more.
        limit: u64,
        /// What takes the memory, and what may help.
        advice: String,
        /// What Day 18 had found out.
        bounds: Option<Bounds>,
    },
    /// [`Resources::deadline`](crate::Resources::deadline) has passed.
    #[error("the solver ran out of time{}", as_clause(*bounds))]
    #[non_exhaustive]
    Deadline {
        /// What Day 18 had found out.
        bounds: Option<Bounds>,
    },
    /// [`Resources::cancel`](crate::Resources::cancel) was set.
    #[error("the solve was cancelled{}", as_clause(*bounds))]
    #[non_exhaustive]
    Cancelled {
        /// What Day 18 had found out.
        bounds: Option<Bounds>,
    },
    /// No solver of that day has this name.
    #[error("there is no solver named {0:?}")]
    UnknownSolver(String),
    /// A generator was asked for something that it cannot make.
    #[error("{0}")]
    Recipe(String),
}

impl Error {
    pub(crate) fn input(kind: InputKind, cause: impl Into<String>) -> Self {
        Self::Input { kind, cause: cause.into(), place: None }
    }

    /// What Day 18 had found out when it was stopped.
    #[must_use]
    pub const fn bounds(&self) -> Option<Bounds> {
        match *self {
            Self::Memory { bounds, .. }
            | Self::Deadline { bounds }
            | Self::Cancelled { bounds } => bounds,
            _ => None,
        }
    }

    /// Adds to the advice of an error about memory, and leaves any other error as it is.
    pub(crate) fn advising(mut self, more: &str) -> Self {
        if let Self::Memory { advice, .. } = &mut self {
            *advice = format!("{advice}; {more}");
        }
        self
    }

    pub(crate) const fn set_bounds(&mut self, found: Bounds) {
        if let Self::Memory { bounds, .. }
        | Self::Deadline { bounds }
        | Self::Cancelled { bounds } = self
        {
            *bounds = Some(found);
        }
    }
}

/// What is wrong with an input, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputKind {
    /// It has nothing but white space.
    Empty,
    /// It passes a limit on cells or robots.
    TooLarge,
    /// It is the site's "please log in" reply.
    LoginReply,
    /// It is an input of the other day.
    OtherDay,
    /// It is encrypted, or otherwise not text.
    Binary,
    /// It is text with nothing like a grid in it.
    NotAGrid,
    /// It has more than one grid.
    SecondGrid,
    /// A row has a character outside the day's alphabet.
    StrayCharacter,
    /// A row is short, long or oddly indented, or another line stands between two rows.
    UnevenRow,
    /// A large map has three whole walls and an open side, so it has been cut.
    CutMap,
    /// A map has no robot.
    NoRobot,
    /// A map has a key twice.
    RepeatedKey,
}

/// The range in which the answer to a part of Day 18 is proved to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The part that was being solved.
    pub part: Part,
    /// No route is shorter.
    pub at_least: u64,
    /// A route of this length was found.
    pub at_most: u64,
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { part, at_least, at_most } = self;
        write!(f, "part {} takes at least {at_least} and at most {at_most} steps", part.number())
    }
}

fn as_clause(bounds: Option<Bounds>) -> String {
    bounds.map(|bounds| format!("; {bounds}")).unwrap_or_default()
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

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}
