//! `rollkey all`

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use rollkey::Day;

use super::solve::report;
use super::status::exit_status;
use crate::console::note;
use crate::input::{self, Input, Source};
use crate::options::all::Arguments;
use crate::run::{Plan, Rounds};

const DEFAULT_FOLDER: &str = "inputs";

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let inputs = match arguments.dir.as_deref() {
        None if !Path::new(DEFAULT_FOLDER).is_dir() => samples(),
        folder => inputs_under(folder.unwrap_or(Path::new(DEFAULT_FOLDER)))?,
    };
    let plan = Plan::within(&arguments.limits).comparing(&arguments.solvers);
    let about_a_second = Rounds::Lasting(Duration::from_secs(1));
    let rounds = arguments.limits.repeat.map_or(about_a_second, Rounds::Count);
    Ok(exit_status(report(plan, &inputs, rounds, &arguments.format)? == inputs.len()))
}

fn inputs_under(folder: &Path) -> anyhow::Result<Vec<Input>> {
    let name = folder.display();
    fs::read_dir(folder).with_context(|| format!("{name}: cannot read it as a folder"))?;
    let inputs = input::inputs_under(folder);
    ensure!(
        !inputs.is_empty(),
        "no input under {name}: looked for text files whose path names day 14 or day 18 and no \
         other puzzle's year, such as day14.txt, 2023/14/input or 2019/day18.txt"
    );
    Ok(inputs)
}

fn samples() -> Vec<Input> {
    note("there is no folder named inputs here, so these are the built-in samples");
    let board = include_str!("../../../../inputs/samples/day14.txt");
    let map = include_str!("../../../../inputs/samples/day18.txt");
    vec![
        Input::new(Source::BuiltIn { name: "samples/day14.txt", text: board }, Day::Fourteen),
        Input::new(Source::BuiltIn { name: "samples/day18.txt", text: map }, Day::Eighteen),
    ]
}
