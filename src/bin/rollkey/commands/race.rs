//! `rollkey race`

use std::num::NonZeroU64;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::slice;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rollkey::Day;

use super::status::exit_status;
use crate::console::{complain, note};
use crate::input::{Answer, Input, Source};
use crate::options::race::Arguments;
use crate::output::{self, Table};
use crate::run::{Plan, Record, Rounds};
use crate::text::duration;

/// The two programs take turns, so that a slow spell of the machine hits both.
const TURNS: usize = 3;
const DEFAULT_REPEAT: NonZeroU64 = NonZeroU64::new(100).unwrap();

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let plan = Plan::within(&arguments.limits).choosing(&arguments.solvers);
    let repeat = arguments.limits.repeat.unwrap_or(DEFAULT_REPEAT);
    let inputs = arguments.files.iter().map(|path| {
        let source = Source::File(path.clone());
        let day = source.read().map_or(Day::Fourteen, |text| Day::of(&text));
        Input::new(source, day)
    });
    let inputs: Vec<Input> = inputs.collect();
    let records = plan.run(&inputs, Rounds::Count(repeat));

    let mut table = Table::new(&["input", "theirs", "rollkey", "lead", "going round", "lead"]);
    let mut ratios = [Vec::new(), Vec::new()];
    for ((path, input), record) in arguments.files.iter().zip(&inputs).zip(&records) {
        if let Err(fault) = &record.result {
            output::show_fault(fault, &input.name);
            continue;
        }
        match heat(|| enter(&arguments.program, path, repeat, record), &plan, input, repeat) {
            Ok((theirs, ours)) => {
                let going_round = record.timing().unwrap_or_default().least;
                let [same, round] = [ours, going_round].map(|it| theirs.div_duration_f64(it));
                let [theirs, ours, going_round] = [theirs, ours, going_round].map(duration);
                table.add([input.name.clone(), theirs, ours, lead(same), going_round, lead(round)]);
                ratios.iter_mut().zip([same, round]).for_each(|(all, ratio)| all.push(ratio));
            }
            Err(error) => complain(&format!("{}: {error:#}", input.name)),
        }
    }

    let finished = ratios[0].len();
    if finished > 0 {
        for all in &mut ratios {
            all.sort_by(f64::total_cmp);
        }
        for (name, rank) in [("median", (finished - 1) / 2), ("least", 0)] {
            let [same, round] = ratios.each_ref().map(|all| lead(all[rank]));
            table.add_summary([name, "", "", &same, "", &round].map(String::from));
        }
        output::print(&table.render(arguments.markdown))?;
    }
    Ok(exit_status(finished == inputs.len()))
}

/// Their least time and ours on one input.
fn heat(
    their_turn: impl Fn() -> anyhow::Result<Duration>,
    plan: &Plan,
    input: &Input,
    repeat: NonZeroU64,
) -> anyhow::Result<(Duration, Duration)> {
    let (mut theirs, mut ours) = (Duration::MAX, Duration::MAX);
    for _ in 0..TURNS {
        theirs = theirs.min(their_turn()?);
        let records = plan.run(slice::from_ref(input), Rounds::Count(repeat));
        ours = ours.min(records[0].timing().context("it changed during the race")?.least);
    }
    Ok((theirs, ours))
}

/// Runs the other program once, and gives its least time if its answers are those of `ours`.
fn enter(
    program: &Path,
    file: &Path,
    repeat: NonZeroU64,
    ours: &Record,
) -> anyhow::Result<Duration> {
    let name = program.display();
    let mut command = Command::new(program);
    command.arg(file).arg(repeat.to_string()).stdin(Stdio::null());
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    if !output.status.success() {
        for line in String::from_utf8_lossy(&output.stderr).lines() {
            note(&format!("{name} says: {line}"));
        }
        bail!("{name} failed with {}", output.status);
    }

    let text = String::from_utf8_lossy(&output.stdout);
    let last_line = text.trim().lines().next_back().unwrap_or_default();
    let words: Vec<&str> = last_line.split_whitespace().collect();
    let (Some(Ok(least)), [part1, part2, _, _]) = (words.get(2).map(|it| it.parse()), &words[..])
    else {
        bail!("{name} must print `part1 part2 min_ns median_ns`, and printed '{last_line:.80}'");
    };
    for (part, (theirs, ours)) in (1..).zip([part1, part2].into_iter().zip(ours.answers())) {
        // Where the rules set no question, any answer will do.
        if let Some(ours) = ours.filter(|&ours| ours != Answer::NotApplicable) {
            ensure!(
                theirs.parse() == Ok(ours),
                "{name} gives {theirs} for part {part}, not {ours}"
            );
        }
    }
    Ok(Duration::from_nanos(least))
}

fn lead(ratio: f64) -> String {
    format!("{ratio:.*}×", if ratio < 10.0 { 2 } else { 1 })
}
