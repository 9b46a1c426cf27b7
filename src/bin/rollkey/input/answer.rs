//! An answer, as a table writes it.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

/// How one part came out, as a table of answers writes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Number(u64),
    NoRoute,
    NotApplicable,
}

impl Answer {
    pub const fn number(self) -> Option<u64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

impl FromStr for Answer {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        match text.to_lowercase().as_str() {
            "none" => Ok(Self::NoRoute),
            "-" => Ok(Self::NotApplicable),
            _ => text.parse().map(Self::Number),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::NoRoute => f.pad("none"),
            Self::NotApplicable => f.pad("-"),
        }
    }
}
