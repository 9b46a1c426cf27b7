//! The program under test: one run of it, as the library's test wants it.

use rollkey::stress::{Answer, Case, Ending, Output, Reply};
use rollkey::{Day, Part};

use crate::subprocess::{CommandLine, Habits, Program};

pub struct Subject {
    program: Program,
    /// The one part that it answers, or `None` for both.
    part: Option<Part>,
    /// Whether some run ended before processes that it had started.
    pub has_left_children: bool,
}

impl Subject {
    pub fn new(line: &CommandLine, habits: &Habits, day: Day) -> anyhow::Result<Self> {
        let program = Program::new(line, habits)?.unbuffered();
        Ok(Self { program, part: habits.part_of(day), has_left_children: false })
    }

    pub fn run(&mut self, case: &Case) -> anyhow::Result<(Reply, Output)> {
        let run = self.program.run(case.bytes(), self.program.habits.timeout)?;
        self.has_left_children |= run.left_children;
        let output = Output::new((&run.out, &run.err), case.day(), self.part, case.answers(None));
        let answers = output.answers();
        let mut asked = answers.iter().zip(case.answers(self.part));
        // A C program without a `return` can end well with any status.
        let has_answered = run.err.is_empty()
            && asked.all(|(answer, right)| right.is_none() || matches!(answer, Answer::Number(_)));
        let ending = match (run.status, run.mishap()) {
            (None, _) => Ending::TimedOut,
            (Some(status), Some(mishap)) if status.code().is_none() || !has_answered => {
                let name = exception(&run.err).map(|name| format!(" ({name})"));
                Ending::Crashed(mishap + &name.unwrap_or_default())
            }
            _ => Ending::Finished,
        };
        Ok((Reply { answers, ending, time: run.time }, output))
    }
}

/// The name of the last exception on standard error.
fn exception(err: &str) -> Option<&str> {
    let is_name = |word: &&str| ["Error", "Exception"].iter().any(|end| word.ends_with(end));
    err.rsplit(|c: char| !c.is_alphabetic()).find(is_name)
}
