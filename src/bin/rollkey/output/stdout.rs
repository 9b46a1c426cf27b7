//! The one way to standard output.

use std::io::{ErrorKind, Write};

use anyhow::Context;

/// Writes to standard output, without colour where that is unwanted. A closed pipe is no error.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}
