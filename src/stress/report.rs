//! What a test found, and how that reads.

use std::fmt::{self, Formatter};

use super::case::{Case, Size, brief_resources};
use super::causes::Cause;
use super::stage::Stage;
use super::trial::{Answer, Ending, Kind};
use crate::day14::{self, Board, Tilt};
use crate::day18;
use crate::puzzle::{Day, Part};

/// A file with more rows is named and not shown.
const MOST_ROWS: usize = 41;
/// Five boards of this width fit side by side in a terminal.
const MOST_COLUMNS: usize = 14;

/// What a test found. It is displayed for a person to read, one paragraph a line.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// How many inputs were run to a verdict, up to the first that failed.
    pub cases: usize,
    /// How many of those had the official size or more.
    pub full_size: usize,
    /// The largest of them.
    pub largest: Option<Size>,
    /// What limits the verdict, for a person to read.
    pub notes: Vec<String>,
    /// `None` if the solver passed.
    pub failure: Option<Failure>,
}

/// The smallest case that was found on which a solver fails, and what is known of the fault.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// How it fails.
    pub kind: Kind,
    /// The case.
    pub case: Case,
    /// The part that fails. After a crash or a time-out, the runs may not show which.
    pub part: Option<Part>,
    /// What it answered for that part.
    pub got: Answer,
    /// How its run ended.
    pub ending: Ending,
    /// Where the fault lies, if the runs tell.
    pub stage: Option<Stage>,
    /// What the runs show of that, in sentences.
    pub evidence: Vec<String>,
    /// The known mistakes that predicted its answers on fresh cases.
    pub causes: Vec<Cause>,
    /// The file on which it failed first, if it was one.
    pub file: Option<String>,
    /// Whether shrinking ran out of time.
    pub may_shrink_more: bool,
}

impl Report {
    /// For use in a `#[test]`.
    ///
    /// # Panics
    /// With the whole report, unless the solver passed.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.failure.is_none(), "{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(failure) = &self.failure {
            failure.fmt(f)?;
        } else {
            let Self { cases, full_size, .. } = *self;
            let plural = if cases == 1 { "" } else { "s" };
            let largest = self.largest.map(|size| format!(" up to {size}")).unwrap_or_default();
            writeln!(f, "Passed {cases} case{plural}{largest}, {full_size} of them at full size.")?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "\n{note}"))
    }
}

impl Failure {
    /// The right answer of the [`part`](Self::part).
    #[must_use]
    pub fn expected(&self) -> Option<u64> {
        self.case.answer(self.part?)
    }

    fn write_case(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = self.case.size;
        let title = match self.kind {
            Kind::Wrong => "Wrong",
            Kind::Crash => "Crashed",
            Kind::Timeout => "Timed out",
            Kind::Unclear => "Unclear",
        };
        match (&self.case.name, &self.file) {
            (Some(name), _) => writeln!(f, "{title} on {name}:\n"),
            (None, Some(name)) => writeln!(f, "{title} on {name}, and on this input of {size}:\n"),
            (None, None) => writeln!(f, "{title} on this input of {size}:\n"),
        }?;
        if self.case.name.is_none() || size.height <= MOST_ROWS {
            self.case.text.lines().try_for_each(|row| writeln!(f, "  {row}"))?;
            writeln!(f)?;
        }
        match self.part.map(Part::number).zip(self.expected()) {
            Some((part, answer)) => write!(f, "Part {part} is {answer}, but the program "),
            None => write!(f, "The program "),
        }?;
        let is_map = self.case.day == Day::Eighteen;
        match (&self.ending, self.got) {
            (Ending::Crashed(complaint), _) => writeln!(f, "{complaint}."),
            (Ending::TimedOut, _) => writeln!(f, "did not end in time."),
            (_, Answer::Number(number)) => writeln!(f, "answered {number}."),
            (_, Answer::NoRoute) if is_map => writeln!(f, "found no route."),
            (_, Answer::Unclear) => writeln!(f, "printed that only among other numbers."),
            _ => writeln!(f, "did not give that number."),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_case(f)?;
        if self.may_shrink_more {
            writeln!(f, "Shrinking ran out of time, so a smaller input may do.")?;
        }
        if let Some(stage) = self.stage {
            write!(f, "\nStage: {stage}. Look at {}.", stage.place())?;
        }
        if !self.evidence.is_empty() {
            writeln!(f, "\n{}", self.evidence.join(" "))?;
        }
        for (rank, Cause { mistake, part, message }) in self.causes.iter().enumerate() {
            let title = if rank == 0 { "Cause" } else { "Or" };
            writeln!(f, "\n{title}: {mistake}, in part {}\n{message}", part.number())?;
        }
        let right_steps = if self.case.day == Day::Fourteen { right_tilts } else { right_route };
        let part = self.part.filter(|_| self.kind != Kind::Unclear);
        let steps = part.and_then(|part| right_steps(&self.case, part));
        steps.map_or(Ok(()), |steps| write!(f, "\n{steps}"))
    }
}

/// The tilts of the first spin side by side, and the loads up to the first board that repeats.
fn right_tilts(case: &Case, part: Part) -> Option<String> {
    let mut board: Board = case.text.parse().ok().filter(|_| case.size.side() <= MOST_COLUMNS)?;
    let mut lines = vec![String::new(); case.size.height + 1];
    let mut add = |heading: &str, board: &Board| {
        for (line, row) in lines.iter_mut().zip([heading.into()].into_iter().chain(board.rows())) {
            *line = format!("{line}  {row:0$}", case.size.width.max(5));
        }
    };
    add("input", &board);
    for tilt in Tilt::SPIN.into_iter().take(if part == Part::One { 1 } else { 4 }) {
        board.tilt(tilt);
        add(&format!("{tilt:?}").to_lowercase(), &board);
    }
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    let tilts = format!("The right tilts:\n{}\n", lines.join("\n"));
    if part == Part::One {
        return Some(tilts);
    }
    let options = day14::Options::default().with_cycle(true).with_trace(true);
    let solution = day14::solve(&case.text, &options).ok()?;
    let day14::Cycle { offset, period, .. } = solution.cycle?;
    let loads: Vec<String> = solution.trace?.iter().map(u64::to_string).collect();
    let cycle = format!("From spin {offset} on, the period is {period}.");
    Some(format!("{tilts}The loads after each spin are {}. {cycle}\n", loads.join(" ")))
}

fn right_route(case: &Case, part: Part) -> Option<String> {
    let options = day18::Options::default().with_part(part).with_route(true);
    let solution = day18::solve(&case.text, &options.with_resources(brief_resources())).ok()?;
    let outcome = solution.part1.or(solution.part2)?;
    let moves: Vec<_> =
        outcome.route()?.iter().map(|it| format!("{} {}", it.key, it.path.len())).collect();
    Some(format!("A shortest route, with the steps to each key: {}.\n", moves.join(", ")))
}
