//! The library's report, with what only a process has: its output, and the command that runs it.

use std::path::Path;

use rollkey::stress::{Answer, Case, Cause, Failure, Kind, Report, Stage};
use rollkey::{Day, Part};
use serde::Serialize;

use super::arguments::Arguments;
use super::subject::{Attempt, excerpt};
use crate::debug::cases::{serialize_causes, shell_word, step_commands};
use crate::debug::diff::first_wrong_board;
use crate::io::console::{BAD, BOLD, GOOD, json_line};
use crate::io::source::decode;
use crate::io::text::{printable, wrapped};
use crate::subprocess::Run;

/// An input of up to this many bytes is given as a command that saves it.
const MOST_TYPED: usize = 400;
/// How many runs are searched for a wrong board.
const MOST_LOGS: usize = 12;

pub struct Verdict<'a> {
    pub arguments: &'a Arguments,
    pub report: &'a Report,
    /// The run that failed.
    pub run: Option<&'a Run>,
    pub attempts: &'a [Attempt],
}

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

impl Verdict<'_> {
    pub fn json(&self) -> serde_json::Result<String> {
        let failure = self.report.failure.as_ref().zip(self.run).map(|(failure, run)| {
            let has_ended_well = matches!(failure.kind, Kind::Wrong | Kind::Unclear);
            let streams = [&*run.out, if has_ended_well { "" } else { &run.err }];
            let bytes = failure.case.bytes();
            FailureFields {
                kind: format!("{:?}", failure.kind).to_lowercase(),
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
        let day = self.arguments.day.number();
        let passed = self.report.failure.is_none();
        json_line(&Fields { day, passed, cases: self.report.cases, failure })
    }

    /// `saved` is the file to which the failing input was written.
    pub fn text(&self, hint: Option<&str>, saved: Option<&str>) -> String {
        let mut report = self.report.clone();
        if let Some(failure) = &mut report.failure {
            // A name must not break the line.
            failure.file = failure.file.as_deref().map(printable);
            if let Some(name) = failure.case.name() {
                failure.case = failure.case.clone().with_file(printable(name), Vec::new());
            }
        }
        let text = report.to_string();
        let lines = text.lines().enumerate().map(|(index, line)| match line.split_once(' ') {
            Some(("", _)) | None => format!("{line}\n"),
            Some((word, _)) if index == 0 => {
                let style = if report.failure.is_some() { BAD } else { GOOD };
                wrapped(line, "").replacen(word, &format!("{style}{word}{style:#}"), 1)
            }
            Some(("Stage:" | "Cause:" | "Or:", _)) => {
                format!("{BOLD}{}{BOLD:#}\n", printable(line))
            }
            _ => wrapped(line, ""),
        });
        let mut paragraphs = vec![lines.collect::<String>()];
        if let Some((failure, run)) = self.report.failure.as_ref().zip(self.run) {
            let board = self.wrong_board(&failure.case);
            if board.is_none() && (failure.causes.is_empty() || run.mishap().is_some()) {
                paragraphs.push(printed(run));
            }
            paragraphs.extend(board);
            paragraphs.push(self.commands(failure, saved));
        }
        paragraphs.extend(hint.map(|it| wrapped(it, "")));
        paragraphs.join("\n")
    }

    /// The first wrong board that the program printed, on the `failing` case or else on a small one.
    /// On a tiny board, or one with few cubes, several readings of a log fit, and name other tilts.
    fn wrong_board(&self, failing: &Case) -> Option<String> {
        let is_telling = |it: &Case| it.size().width >= 6 && it.text().matches('#').count() >= 4;
        let mut attempts: Vec<&Attempt> = self.attempts.iter().collect();
        attempts.retain(|it| it.case.day() == Day::Fourteen && is_telling(&it.case));
        attempts.sort_by_key(|it| (it.case.text() != failing.text(), it.case.text().len()));
        attempts.iter().take(MOST_LOGS).find_map(|Attempt { case, run, .. }| {
            // After a gap in the log, no board is at its place.
            let board = first_wrong_board(case.text(), run.out.split("\n…\n").next()?)?;
            let title = format!("Its boards on another input, of {}:\n", case.size());
            Some(if case.text() == failing.text() { board } else { title + &board })
        })
    }

    /// The commands that run the failing case again, and show its right steps.
    fn commands(&self, failure: &Failure, saved: Option<&str>) -> String {
        let Arguments { day, ref run, ref habits, .. } = *self.arguments;
        let case = &failure.case;
        let file = case.name().or(saved);
        let is_typed = case.bytes() == case.text().as_bytes() && case.bytes().len() <= MOST_TYPED;
        let aim = "run just this case again, and to see more of its steps:";
        let start = if file.is_some() {
            format!("To {aim}")
        } else if is_typed {
            let rows: Vec<String> = case.text().lines().map(shell_word).collect();
            format!("To {aim}\n  printf '%s\\n' {} > case.txt", rows.join(" "))
        } else {
            format!("Save it with -o case.txt. Then, to {aim}")
        };
        let file = file.unwrap_or("case.txt");
        let path =
            |option, path: &Path| format!("{option} {}", shell_word(&path.to_string_lossy()));
        let mut words = vec![shell_word(file), "--cases 0 --run".into(), shell_word(&run.text)];
        words.extend(habits.shell.then(|| "--shell".into()));
        words.extend(habits.opens.as_ref().map(|it| path("--as", it)));
        words.extend(habits.split_as.as_ref().map(|it| path("--split-as", it)));
        words.extend(habits.split.then(|| "--split".into()));
        words.extend(habits.part.map(|it| format!("--part {}", it.number())));
        if failure.kind == Kind::Timeout {
            words.push(format!("--timeout {}", habits.timeout.as_secs_f64()));
        }
        let steps = step_commands(day, failure.part.unwrap_or(Part::One), file);
        format!("{start}\n  rollkey test day{} {}\n{steps}", day.number(), words.join(" "))
    }
}

/// Both ends of what a program printed, indented and safe to print.
fn printed(run: &Run) -> String {
    let streams = [("It printed", &run.out), ("On standard error", &run.err)];
    let shown = streams.iter().filter(|it| !it.1.trim().is_empty()).map(|(title, text)| {
        let text = excerpt(text, 8, 160).replace('\t', "    ");
        let lines: Vec<String> = text.lines().map(printable).collect();
        format!("{title}:\n  {}\n", lines.join("\n  "))
    });
    shown.reduce(|out, err| out + &err).unwrap_or("It printed nothing.\n".into())
}
