//! The library's report, with what only a process has: its output, and the command that runs it.

use std::path::Path;

use rollkey::stress::{
    Answer, Case, Cause, Failure, Kind, Paragraph, Report, Stage, Trial, excerpt,
};
use rollkey::{Day, Part};
use serde::Serialize;

use super::arguments::Arguments;
use crate::debug::cases::{serialize_causes, shell_word, step_commands, styled};
use crate::debug::diff::first_wrong_board;
use crate::io::console::json_line;
use crate::io::source::decode;

/// An input of up to this many bytes is given as a command that saves it.
const MOST_TYPED: usize = 400;
/// How many runs are searched for a wrong board.
const MOST_LOGS: usize = 12;

#[derive(Serialize)]
struct Fields {
    day: u8,
    passed: bool,
    cases: usize,
    failure: Option<FailureFields>,
}

#[derive(Serialize)]
struct FailureFields {
    kind: String,
    input: String,
    part: Option<u8>,
    expected: Option<u64>,
    got: Option<u64>,
    output: String,
    stage: Option<&'static str>,
    evidence: String,
    #[serde(serialize_with = "serialize_causes")]
    causes: Vec<Cause>,
}

pub fn json(report: &Report, day: Day) -> serde_json::Result<String> {
    let failure = report.failure.as_ref().map(|failure| {
        let Failure { kind, case, output, .. } = failure;
        let has_ended_well = matches!(kind, Kind::Wrong | Kind::Unclear);
        let streams = [&*output.out, if has_ended_well { "" } else { &output.err }];
        let bytes = case.bytes();
        FailureFields {
            kind: format!("{kind:?}").to_lowercase(),
            input: str::from_utf8(bytes).map_or_else(|_| decode(bytes).into(), String::from),
            part: failure.part.map(Part::number),
            expected: failure.expected(),
            got: if let Answer::Number(number) = failure.got { Some(number) } else { None },
            output: streams.map(|text| excerpt(text, 50, 200)).concat(),
            stage: failure.stage.map(Stage::id),
            evidence: failure.evidence.join(" "),
            causes: failure.causes.clone(),
        }
    });
    json_line(&Fields {
        day: day.number(),
        passed: failure.is_none(),
        cases: report.cases,
        failure,
    })
}

pub fn text(report: &Report, arguments: &Arguments) -> String {
    let mut paragraphs = report.paragraphs();
    let Some(failure) = &report.failure else { return styled(&paragraphs, true) };
    let board = wrong_board(report, &failure.case);
    if board.is_none() && (failure.causes.is_empty() || failure.kind != Kind::Wrong) {
        paragraphs.extend(printed(failure));
    }
    let commands = styled(&[commands(failure, arguments)], false);
    let sections = [Some(styled(&paragraphs, false)), board, Some(commands)];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// The first wrong board that the program printed, on the `failing` case or else on a small one.
/// On a tiny board, or one with few cubes, several readings of a log fit, and name other tilts.
fn wrong_board(report: &Report, failing: &Case) -> Option<String> {
    let is_telling = |case: &Case| case.size().width >= 6 && case.text().matches('#').count() >= 4;
    let mut trials = report.trials.clone();
    trials.retain(|trial| trial.case.day() == Day::Fourteen && is_telling(&trial.case));
    trials.sort_by_key(|trial| (trial.case != *failing, trial.case.size()));
    trials.iter().take(MOST_LOGS).find_map(|trial| {
        let Trial { case, output, .. } = &**trial;
        // A gap in the log can fall inside a board.
        let board = first_wrong_board(case.text(), output.out.split("\n…\n").next()?)?;
        let title = format!("Its boards on another input, of {}:\n", case.size());
        Some(if case == failing { board } else { title + &board })
    })
}

/// Both ends of what a program printed.
fn printed(failure: &Failure) -> Vec<Paragraph> {
    let streams =
        [("It printed:", &failure.output.out), ("On standard error:", &failure.output.err)];
    let shown = streams.iter().filter(|(_, text)| !text.trim().is_empty()).map(|(title, text)| {
        Paragraph::new(*title, excerpt(text, 8, 160).replace('\t', "    ").lines())
    });
    let shown: Vec<Paragraph> = shown.collect();
    if shown.is_empty() { vec![Paragraph::prose("It printed nothing.")] } else { shown }
}

/// The commands that run the failing case again, and show its right steps.
fn commands(failure: &Failure, arguments: &Arguments) -> Paragraph {
    let Arguments { day, ref run, ref habits, ref output, .. } = *arguments;
    let case = &failure.case;
    let saved = output.as_ref().map(|path| path.to_string_lossy());
    let file = case.name().or(saved.as_deref());
    let is_typed = case.bytes() == case.text().as_bytes() && case.bytes().len() <= MOST_TYPED;
    let mut lines = Vec::new();
    if file.is_none() && is_typed {
        let rows: Vec<String> = case.text().lines().map(shell_word).collect();
        lines.push(format!("printf '%s\\n' {} > case.txt", rows.join(" ")));
    }
    let start =
        if file.is_some() || is_typed { "To" } else { "Save it with -o case.txt. Then, to" };

    let file = file.unwrap_or("case.txt");
    let path = |option, path: &Path| format!("{option} {}", shell_word(&path.to_string_lossy()));
    let mut words = vec![shell_word(file), "--cases 0 --run".into(), shell_word(&run.text)];
    words.extend(habits.shell.then(|| "--shell".into()));
    words.extend(habits.opens.as_ref().map(|file| path("--as", file)));
    words.extend(habits.split_as.as_ref().map(|file| path("--split-as", file)));
    words.extend(habits.split.then(|| "--split".into()));
    words.extend(habits.part.map(|part| format!("--part {}", part.number())));
    if failure.kind == Kind::Timeout {
        words.push(format!("--timeout {}", habits.timeout.as_secs_f64()));
    }
    lines.push(format!("rollkey test day{} {}", day.number(), words.join(" ")));
    lines.extend(step_commands(day, failure.part.unwrap_or(Part::One), file));
    Paragraph::new(format!("{start} run this case again, and to see more of its steps:"), lines)
}
