//! `rollkey all`

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use rollkey::Day;

use crate::arguments::{Format, Limits, Solvers};
use crate::input::{Input, Source};
use crate::record::Record;
use crate::runner::Rounds;
use crate::{discover, output};

const DEFAULT_FOLDER: &str = "inputs";

#[derive(clap::Args)]
#[command(after_help = "\
It takes the text files whose path names day 14 or day 18, and no other puzzle's year. Without \
--repeat it goes round them for about a second.

Examples:
  rollkey all ~/aoc --markdown
  rollkey all --solver brent --solver dijkstra")]
pub struct Arguments {
    /// Where to look [default: inputs, or the built-in samples if there is no such folder]
    dir: Option<PathBuf>,
    #[command(flatten)]
    solvers: Solvers,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let inputs = match arguments.dir.as_deref() {
        None if !Path::new(DEFAULT_FOLDER).is_dir() => samples(),
        folder => inputs_under(folder.unwrap_or(Path::new(DEFAULT_FOLDER)))?,
    };
    let plan = arguments.solvers.choose(arguments.limits.plan()?);
    let about_a_second = Rounds::Lasting(Duration::from_secs(1));
    let rounds = arguments.limits.repeat.map_or(about_a_second, Rounds::Count);
    let records = plan.run(&inputs, rounds);
    output::report(&records, &arguments.format, rounds)?;
    Ok(super::exit_status(records.iter().all(Record::is_good)))
}

fn inputs_under(folder: &Path) -> anyhow::Result<Vec<Input>> {
    let name = folder.display();
    fs::read_dir(folder).with_context(|| format!("{name}: cannot read it as a folder"))?;
    let inputs = discover::inputs_under(folder);
    ensure!(
        !inputs.is_empty(),
        "no input under {name}: looked for text files whose path names day 14 or day 18 and no \
         other puzzle's year, such as day14.txt, 2023/14/input or 2019/day18.txt"
    );
    Ok(inputs)
}

fn samples() -> Vec<Input> {
    output::note("there is no folder named inputs here, so these are the built-in samples");
    let board = include_str!("../../../../inputs/samples/day14.txt");
    let map = include_str!("../../../../inputs/samples/day18.txt");
    vec![
        Input::new(Source::BuiltIn { name: "samples/day14.txt", text: board }, Day::Fourteen),
        Input::new(Source::BuiltIn { name: "samples/day18.txt", text: map }, Day::Eighteen),
    ]
}
