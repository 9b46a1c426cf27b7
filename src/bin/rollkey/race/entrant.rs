//! A program or one of rollkey's solvers in a race, and one turn of it: timed, and checked.

use std::env;
use std::time::Duration;

use anyhow::Context;
use rollkey::either::Options;
use rollkey::{Day, Error, Part};

use super::workload::{Origin, Rules, Workload};
use crate::io::console::note;
use crate::io::source::decode;
use crate::io::timing::{Samples, Timing};
use crate::solve::PartResult;
use crate::subprocess::answers::{Answer, HOW_TO_LABEL, Judge, Output};
use crate::subprocess::{CommandLine, Habits, Program, Run};

/// How many more inputs a program gets, untimed, if its output does not show which number is the
/// answer.
const EXTRA_INPUTS: u64 = 4;

pub struct Entrant {
    pub name: String,
    pub command: String,
    /// The one day of a solver of rollkey's. A program runs on both.
    pub day: Option<Day>,
    runner: Runner,
}

enum Runner {
    Process(Process),
    /// One of rollkey's solvers, in this process.
    Solver(Options),
}

/// A program, with what it has printed so far, from which the judge learns where its answers stand.
struct Process {
    program: Program,
    outputs: Vec<Output>,
    last_input: Option<String>,
    has_had_extra_inputs: bool,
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
        let runner = Runner::Process(Process::new(line, habits)?);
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
            words.extend(rules.habits.part_of(day).map(|it| format!("--part={}", it.number())));
            words.extend(rules.plan.running.as_options());
            Runner::Process(Process::new(&CommandLine::of_words(words), &Habits::default())?)
        };
        let is_alone = !rules.plan.compares_solvers();
        let name = if is_alone { "rollkey".into() } else { format!("rollkey {word}") };
        let command = if is_first { "rollkey".into() } else { format!("rollkey --solver {word}") };
        Ok(Self { name, command, day: Some(day), runner })
    }

    pub fn runs_on(&self, day: Day) -> bool {
        self.day.is_none_or(|own| own == day)
    }

    /// One run of its whole process, or in process this many `solves`.
    pub fn turn(
        &mut self,
        work: &Workload,
        solves: u64,
        rules: &Rules<'_>,
    ) -> anyhow::Result<Turn> {
        let timeout = if self.day.is_some() { Duration::MAX } else { rules.habits.timeout };
        let (timing, deed, run) = match &mut self.runner {
            Runner::Solver(solver) => return Ok(own_solves(solver, work, solves, rules)),
            Runner::Process(it) if rules.in_process => {
                let saved = work.path.as_deref();
                let run = it.program.run_timer(&work.bytes, saved, solves, timeout)?;
                let reported = reported_times(&self.name, &run, work);
                (reported.clone().ok(), reported.err(), run)
            }
            Runner::Process(it) => {
                let run = it.program.run(&work.bytes, timeout)?;
                let timing = run.status.map(|_| Samples::new(run.time).summary());
                (timing, it.judge(&run, work, rules)?, run)
            }
        };
        let is_timeout = run.status.is_none();
        let advice = if is_timeout { "; --timeout gives it longer" } else { "" };
        let failure = deed.map(|deed| TurnFailure { is_timeout, deed: deed + advice });
        Ok(Turn { timing, elapsed: run.time, failure })
    }
}

impl Process {
    fn new(line: &CommandLine, habits: &Habits) -> anyhow::Result<Self> {
        let program = Program::new(line, habits)?;
        Ok(Self { program, outputs: Vec::new(), last_input: None, has_had_extra_inputs: false })
    }

    /// What is wrong with an ordinary program's `run`, if anything. Its exit status does not count.
    fn judge(
        &mut self,
        run: &Run,
        work: &Workload,
        rules: &Rules<'_>,
    ) -> anyhow::Result<Option<String>> {
        let mut wrong = None;
        if run.status.is_some() {
            // The judge learns from different inputs, so one output of each is enough.
            if self.last_input.replace(work.name.clone()).as_ref() == Some(&work.name) {
                self.outputs.pop();
            }
            self.outputs.push(Output::new(&run.out, work.day, work.numbers(), None));
            wrong = self.wrong_part(work);
            if matches!(wrong, Some((.., Answer::Unclear))) && !self.has_had_extra_inputs {
                self.run_extra_inputs(work.day, rules)?;
                wrong = self.wrong_part(work);
            }
        }
        let (deed, said) = match (wrong, run.mishap()) {
            (None, _) if run.status.is_some() => return Ok(None),
            (Some((part, right, answer)), None) => (describe(part, right, answer), &run.out),
            (_, mishap) => (mishap.unwrap_or_default(), &run.err),
        };
        let last_line = said.trim().lines().next_back();
        let quote = last_line.map(|line| format!("; its last line is '{line:.120}'"));
        Ok(Some(deed + &quote.unwrap_or_default()))
    }

    /// The first part of the last output that is not right, with its right answer and the program's.
    fn wrong_part(&self, work: &Workload) -> Option<(Part, u64, Answer)> {
        let output = self.outputs.last()?;
        let judge = Judge::new(&self.outputs);
        let parts = work.asked().filter_map(|(part, right)| Some((part, right.number()?)));
        let mut answers = parts.map(|(part, right)| (part, right, judge.answer(output, part)));
        answers.find(|&(_, right, answer)| answer != Answer::Number(right))
    }

    fn run_extra_inputs(&mut self, day: Day, rules: &Rules<'_>) -> anyhow::Result<()> {
        self.has_had_extra_inputs = true;
        let side = if day == Day::Fourteen { 100 } else { 81 };
        for seed in 1..=EXTRA_INPUTS {
            let Ok(work) = (Origin::Generated { day, side, seed }).load(rules) else { break };
            let run = self.program.run(&work.bytes, rules.habits.timeout)?;
            if run.status.is_none() {
                break;
            }
            self.outputs.insert(0, Output::new(&run.out, day, work.numbers(), None));
        }
        Ok(())
    }
}

fn describe(part: Part, right: u64, answer: Answer) -> String {
    let part = part.number();
    let missed = format!("did not print {right}, the answer of part {part}");
    match answer {
        Answer::Number(wrong) => format!("{missed}, but {wrong}"),
        Answer::NoRoute => format!("{missed}: its search found no route"),
        Answer::Missing => missed,
        Answer::Unclear => format!(
            "prints {right} among other numbers, and it is unclear which is its answer to part \
             {part}. {}",
            HOW_TO_LABEL.trim_end_matches('.')
        ),
    }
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
    let words: Vec<&str> = last_line.split_whitespace().collect();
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
        let word = words[usize::from(part.number()) - 1];
        if PartResult::parse(word) != Some(right) {
            return Err(format!("gives {word:.40} for part {}, not {right}", part.number()));
        }
    }
    // It does not say how long its first solve took.
    Ok(Timing { first: least, least, median })
}

/// Solves one input again and again, as a program that times itself does.
pub fn own_solves(solver: &Options, work: &Workload, solves: u64, rules: &Rules<'_>) -> Turn {
    let solver = rules.narrowed(solver.clone());
    let text = decode(&work.bytes);
    let mut samples = Samples::default();
    let mut elapsed = Duration::ZERO;
    for _ in 0..solves {
        let (solution, time) = rules.plan.timed_solve(&solver, &text);
        elapsed += time;
        samples.add(time);
        let (is_timeout, deed) = match solution {
            Ok(solution) if solution.answers() == work.numbers() => continue,
            Ok(_) => (false, "disagrees with the default solver".into()),
            Err(error) => (matches!(error, Error::Deadline { .. }), format!("stopped: {error}")),
        };
        return Turn { timing: None, elapsed, failure: Some(TurnFailure { is_timeout, deed }) };
    }
    Turn { timing: Some(samples.summary()), elapsed, failure: None }
}
