//! `rollkey check`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use crate::arguments::{Format, Limits, Solvers};
use crate::input::Source;
use crate::record::Record;
use crate::runner::Rounds;
use crate::{expected, output};

#[derive(clap::Args)]
#[command(after_help = "\
The table has a header, and tabs between its columns. Paths are relative to it. An answer is a \
number, - for a part that does not apply, or none for no route.

Example:
  input       day   part1   part2
  board.txt   14    136     64
  split.txt   18    -       72")]
pub struct Arguments {
    /// The table of inputs and their answers
    #[arg(value_name = "ANSWERS.tsv")]
    table: PathBuf,
    #[command(flatten)]
    solvers: Solvers,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let source = Source::at(&arguments.table);
    let folder = arguments.table.parent().unwrap_or(Path::new(""));
    let rows = source.read().and_then(|text| expected::rows(&text, folder));
    let rows = rows.with_context(|| source.name())?;

    let row_count = rows.len();
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for row in rows {
        match row {
            Ok(row) => {
                inputs.push(row.input);
                answers.push(row.answers);
            }
            Err(error) => output::complain(&format!("{}: {error:#}", source.name())),
        }
    }

    let plan = arguments.solvers.choose(arguments.limits.plan()?);
    let rounds = arguments.limits.repeat.map_or(Rounds::Parallel, Rounds::Count);
    let mut records = plan.run(&inputs, rounds);
    for (record, answers) in records.iter_mut().zip(answers) {
        record.expected = Some(answers);
    }
    output::report(&records, &arguments.format, rounds)?;

    let agreeing = records.iter().filter(|record| Record::is_good(record)).count();
    if agreeing < row_count {
        output::complain(&format!("rows that agree: {agreeing} of {row_count}"));
    }
    Ok(super::exit_status(agreeing == row_count))
}
