//! A refusal on standard error, with a caret under the fault.

use annotate_snippets::{AnnotationKind, Level, Snippet};

use crate::console::{complain, diagnose};
use crate::run::{Fault, Quote};
use crate::text::printable;

pub fn show_fault(fault: &Fault, input: &str) {
    let Some(Quote { place, before, after }) = &fault.quote else {
        return complain(&format!("{input}: {}", fault.message));
    };
    let caret = before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8);
    let snippet = Snippet::source(format!("{before}{after} "))
        .line_start(place.line)
        .annotation(AnnotationKind::Primary.span(caret));
    // The snippet could name the place itself, but would count columns in the clipped line.
    let title = format!("{input}:{}:{}: {}", place.line, place.column, fault.message);
    diagnose(Level::ERROR.primary_title(printable(&title)).element(snippet));
}
