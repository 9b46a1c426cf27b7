//! Errors and notes, on standard error.

use std::io::Write;

use annotate_snippets::{Group, Level, Renderer};

use crate::text::printable;

pub fn complain(message: &str) {
    diagnose(Group::with_title(Level::ERROR.primary_title(printable(message))));
}

pub fn note(message: &str) {
    diagnose(Group::with_title(Level::NOTE.primary_title(printable(message))));
}

pub fn diagnose(group: Group<'_>) {
    // If standard error fails, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}
