//! The program under test: its runs, and what the judge reads in them.
//!
//! The judge learns from each run where the answers stand. If that changes how an earlier run
//! reads, the test starts again. That costs little, since no input is run twice.

use std::mem;
use std::sync::Mutex;
use std::time::Duration;

use rollkey::stress::{Answer, Case, Ending, Reply, Report, Test};
use rollkey::{Day, Part};

use crate::subprocess::answers::{Judge, Output};
use crate::subprocess::{CommandLine, Habits, Program, Run};

/// After so many runs the judge learns only from large cases.
const LESSONS: usize = 64;
const MOST_STARTS: usize = 8;
/// How many lines are kept at each end of a run's output.
const KEPT_LINES: usize = 2000;

pub struct Subject {
    program: Program,
    /// The one part that it answers, or `None` for both.
    part: Option<Part>,
    pub attempts: Vec<Attempt>,
    judge: Judge,
}

pub struct Attempt {
    pub case: Case,
    pub run: Run,
    output: Output,
    /// As the judge reads them now.
    pub answers: [Answer; 2],
}

#[derive(Debug, thiserror::Error)]
#[error("an earlier run reads otherwise now")]
struct Reread;

impl Attempt {
    pub fn is_right(&self, part: Part) -> bool {
        self.case.answer(part).map(Answer::Number) == Some(self.answers[part as usize])
    }

    /// Reads the answers of both parts, or of `only` the one, and says whether they have changed.
    fn read(&mut self, judge: &Judge, only: Option<Part>) -> bool {
        let asked = self.case.answers(only);
        let answer = |part| asked[part as usize].map(|_| judge.answer(&self.output, part));
        let answers = Part::ALL.map(|part| answer(part).unwrap_or(Answer::Missing));
        mem::replace(&mut self.answers, answers) != answers
    }

    fn reply(&self, only: Option<Part>) -> Reply {
        let Self { ref run, answers, .. } = *self;
        let mut asked = answers.iter().zip(self.case.answers(only)).filter(|it| it.1.is_some());
        // A C program without a `return` can end well with any status.
        let has_answered = run.err.is_empty() && asked.all(|it| matches!(it.0, Answer::Number(_)));
        let ending = match (run.status, run.mishap()) {
            (None, _) => Ending::TimedOut,
            (Some(status), Some(mishap)) if status.code().is_none() || !has_answered => {
                let name = exception(&run.err).map(|name| format!(" ({name})"));
                Ending::Crashed(mishap + &name.unwrap_or_default())
            }
            _ => Ending::Finished,
        };
        Reply { answers, ending, time: run.time }
    }
}

impl Subject {
    pub fn new(line: &CommandLine, habits: &Habits, day: Day) -> anyhow::Result<Self> {
        let program = Program::new(line, habits)?.unbuffered();
        let part = habits.part_of(day);
        Ok(Self { program, part, attempts: Vec::new(), judge: Judge::default() })
    }

    /// Runs the `test`, and keeps `status` up to date for a line of progress.
    pub fn test(&mut self, test: &Test, status: &Mutex<String>) -> anyhow::Result<Report> {
        let mut starts = 1;
        loop {
            let report = test.try_run(|case, timeout| {
                if let Ok(mut status) = status.lock() {
                    *status = format!("run {}: {}", self.attempts.len() + 1, case.size());
                }
                let (reply, has_reread) = self.run(case, timeout)?;
                anyhow::ensure!(!has_reread || starts == MOST_STARTS, Reread);
                Ok(reply)
            });
            match report {
                Err(error) if error.is::<Reread>() => starts += 1,
                report => return report,
            }
        }
    }

    /// Runs the program unless that is done. It also says whether an earlier run reads otherwise now.
    pub fn run(&mut self, case: &Case, timeout: Duration) -> anyhow::Result<(Reply, bool)> {
        let is_final = |it: &&Attempt| it.run.status.is_some() || it.run.time >= timeout;
        if let Some(attempt) = self.attempt(case).filter(is_final) {
            return Ok((attempt.reply(self.part), false));
        }
        let mut run = self.program.run(case.bytes(), timeout)?;
        let output = Output::new(&run.out, case.day(), case.answers(None), self.part);
        for text in [&mut run.out, &mut run.err] {
            *text = excerpt(text, KEPT_LINES, 500);
        }
        let last = self.attempts.len();
        let answers = [Answer::Missing; 2];
        self.attempts.push(Attempt { case: case.clone(), run, output, answers });
        let mut has_reread = false;
        if last < LESSONS || last < 2 * LESSONS && case.size().width > 80 {
            self.judge = Judge::new(self.attempts.iter().map(|it| &it.output));
            for attempt in &mut self.attempts[..last] {
                has_reread |= attempt.read(&self.judge, self.part);
            }
        }
        self.attempts[last].read(&self.judge, self.part);
        Ok((self.attempts[last].reply(self.part), has_reread))
    }

    /// The latest run on this very input.
    pub fn attempt(&self, case: &Case) -> Option<&Attempt> {
        self.attempts.iter().rfind(|it| it.case.bytes() == case.bytes())
    }
}

/// The name of the last exception on standard error.
fn exception(err: &str) -> Option<&str> {
    let is_name = |word: &&str| ["Error", "Exception"].iter().any(|it| word.ends_with(it));
    err.rsplit(|c: char| !c.is_alphabetic()).find(is_name)
}

/// The first and the last `lines` of a program's output, each cut to `width` characters.
pub fn excerpt(text: &str, lines: usize, width: usize) -> String {
    let mut all: Vec<&str> = text.split_inclusive('\n').collect();
    if all.len() > 2 * lines + 1 {
        all.splice(lines..all.len() - lines, ["…\n"]);
    }
    let cut = |line: &str| match line.char_indices().nth(width) {
        Some((end, _)) => [&line[..end], "…\n"].concat(),
        None => line.into(),
    };
    all.into_iter().map(cut).collect()
}
