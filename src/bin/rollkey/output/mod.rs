//! Records to what is printed. Answers go to standard output, and all else to standard error.

mod details;
mod fault;
mod json;
mod summary;
mod table;

use std::io::{ErrorKind, Write};

use anyhow::Context;

pub use fault::show_fault;
pub use table::Table;

use crate::console::{complain, note};
use crate::options::Format;
use crate::run::{Record, Rounds};

pub fn report(records: &[Record], format: &Format, rounds: Rounds) -> anyhow::Result<()> {
    let printed = print(&if format.json {
        records.iter().map(json::line).collect::<Result<String, _>>()?
    } else if format.quiet {
        let numbers = records.iter().flat_map(Record::numbers).flatten();
        numbers.map(|number| number.to_string() + "\n").collect()
    } else if records.iter().any(|record| record.result.is_ok()) {
        let mut page = summary::table(records, rounds).render(format.markdown);
        page.extend(records.iter().map(|record| details::of(record, format.markdown)));
        page
    } else {
        String::new()
    });

    for record in records {
        match &record.result {
            Err(fault) => show_fault(fault, &record.input),
            Ok(_) if format.quiet => {
                if let Some([part1, part2]) = record.expected.filter(|_| !record.is_good()) {
                    complain(&format!("{}: expected {part1} and {part2}", record.input));
                }
                for it in record.unanswered() {
                    note(&format!("{}: part {}: {}", record.input, it.part.number(), it.message));
                }
            }
            Ok(_) => {}
        }
    }
    printed
}

/// Writes to standard output, without colour where that is unwanted. A closed pipe is no error.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}
