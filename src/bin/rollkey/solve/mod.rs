//! The commands that solve: `all`, `day14`, `day18` and `check`, and `gen`, which makes inputs.
//!
//! Each command finds its inputs and makes a `plan` from its `arguments`. Then `measure` makes a
//! `record` for each input and solver, and the `report` prints those as a table with `details` and
//! `stats`, or as `json`.

mod answers;
mod arguments;
mod details;
pub mod generate;
mod json;
mod measure;
mod plan;
mod record;
mod report;
mod stats;

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use rollkey::either::Options;
use rollkey::{Day, day14, day18};

use crate::io::console::{Misuse, complain, exit_status, note, print};
use crate::io::source::Source;
use crate::io::timing::Rounds;
use crate::io::{discover, progress};
use answers::Input;
pub use answers::PartResult;
pub use arguments::{AllArguments, CheckArguments, Day14Arguments, Day18Arguments};
use arguments::{Common, Format};
pub use arguments::{Running, Solvers};
pub use plan::Plan;
use report::Report;

const DEFAULT_FOLDER: &str = "inputs";
/// How long `all` repeats without `--repeat`.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub fn all(arguments: &AllArguments) -> anyhow::Result<ExitCode> {
    let inputs = match arguments.dir.as_deref() {
        None if !Path::new(DEFAULT_FOLDER).is_dir() => samples(),
        folder => inputs_under(folder.unwrap_or(Path::new(DEFAULT_FOLDER)))?,
    };
    let plan = Plan::new(arguments.running, arguments.solvers.chosen());
    let rounds = Rounds::Until(Instant::now() + DEFAULT_TIME);
    let good_inputs = run(plan, &inputs, Some(rounds), &arguments.format)?;
    if arguments.format.is_table() {
        print(&format!("\nvectors: {}\n", arguments.running.simd.name()))?;
    }
    Ok(exit_status(good_inputs == inputs.len()))
}

fn inputs_under(folder: &Path) -> anyhow::Result<Vec<Input>> {
    let name = folder.display();
    fs::read_dir(folder).with_context(|| format!("{name}: cannot read it as a folder"))?;
    let found = discover::inputs_under(folder);
    ensure!(
        !found.is_empty(),
        "no input under {name}: looked for text files whose path names day 14 or day 18 and no \
         other puzzle's year, such as day14.txt, 2023/14/input or 2019/day18.txt"
    );
    Ok(found.into_iter().map(|(day, source)| Input::new(source, day)).collect())
}

fn samples() -> Vec<Input> {
    note("there is no folder named inputs here, so these are the built-in samples");
    let sample = |day: Day, text: &str| {
        let name = format!("samples/day{}.txt", day.number());
        Input::new(Source::Text { name, text: text.into() }, day)
    };
    vec![
        sample(Day::Fourteen, include_str!("../../../../inputs/samples/day14.txt")),
        sample(Day::Eighteen, include_str!("../../../../inputs/samples/day18.txt")),
    ]
}

pub fn check(arguments: &CheckArguments) -> anyhow::Result<ExitCode> {
    let source = Source::at(&arguments.table);
    let folder = arguments.table.parent().unwrap_or(Path::new(""));
    let rows = source.read().and_then(|text| answers::rows(&text, folder));
    let rows = rows.with_context(|| source.name())?;

    let row_count = rows.len();
    let mut inputs = Vec::new();
    for row in rows {
        match row {
            Ok(input) => inputs.push(input),
            Err(error) => complain(&format!("{}: {error:#}", source.name())),
        }
    }

    let plan = Plan::new(arguments.running, arguments.solvers.chosen());
    let agreeing = run(plan, &inputs, None, &arguments.format)?;
    if agreeing < row_count {
        complain(&format!("rows that agree: {agreeing} of {row_count}"));
    }
    Ok(exit_status(agreeing == row_count))
}

pub fn day14(arguments: &Day14Arguments) -> anyhow::Result<ExitCode> {
    let mut options = day14::Options::default()
        .with_spins(arguments.spins)
        .with_cycle(arguments.cycle)
        .with_trace(arguments.trace)
        .with_board(arguments.board)
        .with_stats(arguments.common.stats);
    options.part = arguments.common.part;
    options.tilts = arguments.tilts;
    let solvers =
        arguments.solver.iter().map(|&solver| Options::Day14(options.clone().with_solver(solver)));
    solve(Day::Fourteen, Plan::new(arguments.common.running, solvers.collect()), &arguments.common)
}

pub fn day18(arguments: &Day18Arguments) -> anyhow::Result<ExitCode> {
    if arguments.route
        && let Some(name) = arguments.solver.iter().find(|solver| !solver.finds_route())
    {
        bail!(Misuse(format!("{name} keeps no route: --route needs another, such as the default")));
    }
    let mut options =
        day18::Options::default().with_route(arguments.route).with_stats(arguments.common.stats);
    options.part = arguments.common.part;
    let solvers =
        arguments.solver.iter().map(|&solver| Options::Day18(options.clone().with_solver(solver)));
    let mut plan = Plan::new(arguments.common.running, solvers.collect());
    plan.wants_map = arguments.map;
    solve(Day::Eighteen, plan, &arguments.common)
}

fn solve(day: Day, plan: Plan, common: &Common) -> anyhow::Result<ExitCode> {
    let mut inputs: Vec<Input> =
        common.files.iter().map(|path| Input::new(Source::at(path), day)).collect();
    if inputs.is_empty() {
        inputs.push(Input::new(Source::piped()?, day));
    }
    Ok(exit_status(run(plan, &inputs, None, &common.format)? == inputs.len()))
}

/// Measures `inputs` and prints their records. It counts the inputs that let the exit status be 0.
/// Without `--repeat` or `usual_rounds`, each is solved once.
fn run(
    mut plan: Plan,
    inputs: &[Input],
    usual_rounds: Option<Rounds>,
    format: &Format,
) -> anyhow::Result<usize> {
    plan.ask_for_best_effort();
    let rounds = plan.running.repeat.map(|count| Rounds::Count(count.get())).or(usual_rounds);
    let mut report = Report::new(format, inputs, rounds.is_some());
    let take = |finished| progress::aside(|| report.add(finished));
    match rounds {
        Some(rounds) => measure::in_rounds(&plan, inputs, rounds, take),
        None => measure::side_by_side(plan, inputs, take),
    }
    report.finish()
}
