//! `rollkey check`

use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;

use super::solve::report;
use super::status::exit_status;
use crate::console::complain;
use crate::input::{self, Source};
use crate::options::check::Arguments;
use crate::run::{Plan, Rounds};

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let source = Source::at(&arguments.table);
    let folder = arguments.table.parent().unwrap_or(Path::new(""));
    let rows = source.read().and_then(|text| input::rows(&text, folder));
    let rows = rows.with_context(|| source.name())?;

    let row_count = rows.len();
    let mut inputs = Vec::new();
    for row in rows {
        match row {
            Ok(input) => inputs.push(input),
            Err(error) => complain(&format!("{}: {error:#}", source.name())),
        }
    }

    let plan = Plan::within(&arguments.limits).comparing(&arguments.solvers);
    let rounds = arguments.limits.repeat.map_or(Rounds::Parallel, Rounds::Count);
    let agreeing = report(plan, &inputs, rounds, &arguments.format)?;
    if agreeing < row_count {
        complain(&format!("rows that agree: {agreeing} of {row_count}"));
    }
    Ok(exit_status(agreeing == row_count))
}
