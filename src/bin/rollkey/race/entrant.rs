//! A program or one of rollkey's solvers in a race, and one turn of it: timed, and checked.

use std::time::Duration;
use std::{env, ptr};

use anyhow::Context;
use rollkey::either::Options;
use rollkey::stress::{Answer, Output};
use rollkey::{Day, Error, Part};
use serde_json::Value;

use super::workload::{Rules, Workload};
use crate::io::console::note;
use crate::io::source::decode;
use crate::io::timing::{Rounds, Timing};
use crate::solve::PartResult;
use crate::subprocess::{CommandLine, Habits, Program, Run};

pub struct Entrant {
    pub name: String,
    pub command: String,
    /// The one day of a solver of rollkey's. A program runs on both.
    pub day: Option<Day>,
    runner: Runner,
}

enum Runner {
    Process(Box<Program>),
    /// One of rollkey's solvers, in this process.
    Solver(Options),
}

/// How one turn went.
pub struct Turn {
    /// `None` if it gave no time.
    pub timing: Option<Timing>,
    /// How long the whole turn took.
    pub elapsed: Duration,
    pub failure: Option<TurnFailure>,
}

pub struct TurnFailure {
    pub is_timeout: bool,
    /// What the program did, to follow its name.
    pub deed: String,
}

impl Entrant {
    pub fn program(line: &CommandLine, name: String, habits: &Habits) -> anyhow::Result<Self> {
        let runner = Runner::Process(Program::new(line, habits)?.into());
        Ok(Self { name, command: line.text.clone(), day: None, runner })
    }

    /// As a whole process, it is this very program on the same work and within the same limits.
    pub fn solver(solver: &Options, is_first: bool, rules: &Rules<'_>) -> anyhow::Result<Self> {
        let day = solver.day();
        let word = solver.solver_name();
        let runner = if rules.in_process {
            Runner::Solver(solver.clone())
        } else {
            let own = env::current_exe().context("cannot find rollkey's own program")?;
            let mut words = vec![own.display().to_string(), format!("day{}", day.number())];
            words.extend(["--quiet".into(), format!("--solver={word}")]);
            words.extend(rules.habits.part_of(day).map(|part| format!("--part={}", part.number())));
            words.extend(rules.plan.running.as_options());
            Runner::Process(Program::new(&CommandLine::of_words(words), &Habits::default())?.into())
        };
        let is_alone = !rules.plan.compares_solvers();
        let name = if is_alone { "rollkey".into() } else { format!("rollkey {word}") };
        let command = if is_first { "rollkey".into() } else { format!("rollkey --solver {word}") };
        Ok(Self { name, command, day: Some(day), runner })
    }

    pub fn runs_on(&self, day: Day) -> bool {
        self.day.is_none_or(|own| own == day)
    }

    /// Two programs never share a column. rollkey's solvers do if they have one name.
    pub fn shares_column(&self, other: &Self) -> bool {
        ptr::eq(self, other) || (self.day.and(other.day).is_some() && self.name == other.name)
    }

    /// One run of its whole process, or in process this many `solves`.
    pub fn turn(&self, work: &Workload, solves: u64, rules: &Rules<'_>) -> anyhow::Result<Turn> {
        let timeout = if self.day.is_some() { Duration::MAX } else { rules.habits.timeout };
        let (timing, deed, run) = match &self.runner {
            Runner::Solver(solver) => return Ok(own_solves(solver, work, solves, rules)),
            Runner::Process(program) if rules.in_process => {
                let saved = work.path.as_deref();
                let run = program.run_timer(&work.bytes, saved, solves, timeout)?;
                let reported = reported_times(&self.name, &run, work);
                (reported.clone().ok(), reported.err(), run)
            }
            Runner::Process(program) => {
                let run = program.run(&work.bytes, timeout)?;
                let timing = run.status.map(|_| Timing::of(&[run.time]));
                (timing, misdeed(&run, work, rules.habits.part_of(work.day)), run)
            }
        };
        let is_timeout = run.status.is_none();
        let advice = if is_timeout { "; --timeout gives it longer" } else { "" };
        let failure = deed.map(|deed| TurnFailure { is_timeout, deed: deed + advice });
        Ok(Turn { timing, elapsed: run.time, failure })
    }
}

/// What is wrong with an ordinary program's `run`, if anything. Its exit status does not count.
fn misdeed(run: &Run, work: &Workload, only: Option<Part>) -> Option<String> {
    let output = Output::new((&run.out, ""), work.day, only, work.numbers());
    let parts = work.asked().filter_map(|(part, right)| Some((part, right.number()?)));
    let mut answers = parts.map(|(part, right)| (part, right, output.answers()[part as usize]));
    let wrong = answers.find(|&(_, right, answer)| answer != Answer::Number(right));
    if let Some(mishap) = run.mishap().filter(|_| wrong.is_some() || run.status.is_none()) {
        let last_line = run.err.trim().lines().next_back();
        let quote = last_line.map(|line| format!("; its last line is '{line:.120}'"));
        return Some(mishap + &quote.unwrap_or_default());
    }
    let (part, right, answer) = wrong?;
    let (number, line) = (part.number(), output.line(part).unwrap_or_default());
    let missed = format!("did not print {right} as the answer of part {number}");
    Some(match (answer, output.doubt(part)) {
        (_, Some(advice)) => format!(
            "prints {right} among other numbers, and it is unclear which is its answer to part \
             {number}: that was read from '{line}'. {}",
            advice.trim_end_matches('.')
        ),
        (Answer::Number(wrong), _) => format!("{missed}, but {wrong}, in '{line}'"),
        (Answer::NoRoute, _) => format!("{missed}: its search found no route"),
        _ => missed,
    })
}

/// The four words of the timing protocol, from a line of rollkey's own JSON.
fn words_of_json(line: &str) -> Option<Vec<String>> {
    let record: Value = serde_json::from_str(line).ok()?;
    let times = record.get("time_ns")?;
    let fields = [&record["part1"], &record["part2"], &times["min"], &times["median"]];
    Some(fields.map(|field| field.to_string().replace("null", "none")).into())
}

/// The times in a run's last line, `part1 part2 min_ns median_ns`, if its answers are right.
fn reported_times(name: &str, run: &Run, work: &Workload) -> Result<Timing, String> {
    if let Some(mishap) = run.mishap() {
        let lines: Vec<&str> = run.err.lines().collect();
        for line in &lines[lines.len().saturating_sub(20)..] {
            note(&format!("{name} says: {line:.200}"));
        }
        return Err(mishap);
    }
    let last_line = run.out.trim().lines().next_back().unwrap_or_default();
    let plain_words = || last_line.split_whitespace().map(String::from).collect();
    let words: Vec<String> = words_of_json(last_line).unwrap_or_else(plain_words);
    let time = |index: usize| {
        Duration::try_from_secs_f64(words.get(index)?.parse::<f64>().ok()? / 1e9).ok()
    };
    let (Some(least), Some(median), 4) = (time(2), time(3), words.len()) else {
        return Err(format!(
            "must print `part1 part2 min_ns median_ns`, and printed '{last_line:.80}'; for an \
             ordinary program, use --run without --in-process"
        ));
    };
    for (part, right) in work.asked() {
        let word = &words[usize::from(part.number()) - 1];
        if PartResult::parse(word) != Some(right) {
            return Err(format!("gives {word:.40} for part {}, not {right}", part.number()));
        }
    }
    // It does not say how long its first solve took.
    Ok(Timing { first: least, least, median })
}

/// Solves one input again and again, as a program that times itself does.
pub fn own_solves(solver: &Options, work: &Workload, solves: u64, rules: &Rules<'_>) -> Turn {
    let text = decode(&work.bytes);
    let mut series = rules.plan.start(&rules.narrowed(solver.clone()), &text, None);
    Rounds::Count(solves).repeat(|| series.repeat(&rules.plan, &text, solver.solver_name()));
    let failure = match series.result {
        Ok(solution) if solution.answers() == work.numbers() => None,
        Ok(_) => Some((false, "disagrees with the default solver".into())),
        Err(error) => Some((matches!(error, Error::Deadline { .. }), format!("stopped: {error}"))),
    };
    Turn {
        timing: failure.is_none().then(|| Timing::of(&series.times)),
        elapsed: series.times.iter().sum(),
        failure: failure.map(|(is_timeout, deed)| TurnFailure { is_timeout, deed }),
    }
}
