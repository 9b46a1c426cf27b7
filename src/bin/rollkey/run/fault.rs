//! Why an input was refused, with the offending line.

use rollkey::{Error, Place};

use crate::text::printable;

/// How many characters are quoted on each side of the fault.
const REACH: usize = 56;

#[derive(Clone, PartialEq)]
pub struct Fault {
    pub message: String,
    pub quote: Option<Quote>,
}

/// The line at a place, cut in two there and made safe to print.
#[derive(Clone, PartialEq)]
pub struct Quote {
    pub place: Place,
    pub before: String,
    pub after: String,
}

impl Fault {
    pub const fn new(message: String) -> Self {
        Self { message, quote: None }
    }

    pub fn in_text(error: &Error, text: &str) -> Self {
        match error {
            Error::Input { cause, place, .. } => {
                Self { message: cause.clone(), quote: place.map(|place| Quote::new(text, place)) }
            }
            _ => Self::new(error.to_string()),
        }
    }
}

impl Quote {
    fn new(text: &str, place: Place) -> Self {
        let (before, after) = text.split_at(place.offset);
        let before = clipped(before.chars().rev().take(place.column - 1));
        let line = after.lines().next().unwrap_or_default();
        let before: String = before.chars().rev().collect();
        Self { place, before: printable(&before), after: printable(&clipped(line.chars())) }
    }
}

fn clipped(mut characters: impl Iterator<Item = char>) -> String {
    let mut text: String = characters.by_ref().take(REACH).collect();
    text.extend(characters.next().map(|_| '…'));
    text
}
