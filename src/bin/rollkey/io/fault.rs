//! Why an input was refused, with the offending line.

use annotate_snippets::{AnnotationKind, Level, Snippet};
use rollkey::{Error, Place};

use super::console::{complain, diagnose};
use super::text::printable;

/// How many characters are quoted on each side of the fault.
const REACH: usize = 56;

#[derive(Clone, PartialEq)]
pub struct Fault {
    pub message: String,
    pub quote: Option<Quote>,
}

/// The faulty line, split at the fault and made safe to print.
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

    /// Says it on standard error, with a caret under the fault.
    pub fn show(&self, input: &str) {
        let Some(Quote { place, before, after }) = &self.quote else {
            return complain(&format!("{input}: {}", self.message));
        };
        let caret = before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8);
        let snippet = Snippet::source(format!("{before}{after} "))
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(caret));
        // The snippet could name the place itself, but would count columns in the clipped line.
        let title = format!("{input}:{}:{}: {}", place.line, place.column, self.message);
        diagnose(Level::ERROR.primary_title(printable(&title)).element(snippet));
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
