//! What a test found, and how that reads.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use super::case::{Case, Size, modest};
use super::causes::Cause;
use super::output::Output;
use super::stage::Stage;
use super::trial::{Answer, Ending, Kind, Trial};
use crate::day14::{self, Board, Tilt};
use crate::day18;
use crate::puzzle::{Day, Part};

/// A case with more rows is not shown.
const MOST_ROWS: usize = 30;
/// Five boards of this width fit side by side in a terminal.
const MOST_COLUMNS: usize = 14;

/// What a test found. It is displayed for a person to read.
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
    /// The runs in their order, with those that explained the failure.
    pub trials: Vec<Arc<Trial>>,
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
    /// What it printed in that run, if it is a program.
    pub output: Output,
    /// Where the fault lies, if the runs tell.
    pub stage: Option<Stage>,
    /// What the runs show, in sentences.
    pub evidence: Vec<String>,
    /// The known mistakes that gave its answer in every run.
    pub causes: Vec<Cause>,
    /// The file on which it failed first, if it was one.
    pub file: Option<String>,
    /// Whether shrinking stopped at its limit.
    pub may_shrink_more: bool,
}

/// A piece of a report's text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paragraph {
    /// Its first words, which are to stand out.
    pub lead: String,
    /// The rest of its sentences, which may be wrapped.
    pub text: String,
    /// Lines to show under them, as they are.
    pub listing: Vec<String>,
}

impl Paragraph {
    /// Sentences without a lead, over a `listing`.
    pub fn new(text: impl Into<String>, listing: impl IntoIterator<Item: Into<String>>) -> Self {
        let listing = listing.into_iter().map(Into::into).collect();
        Self { lead: String::new(), text: text.into(), listing }
    }

    /// Sentences alone.
    pub fn prose(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Puts a `lead` before it.
    #[must_use]
    pub fn after(self, lead: impl Into<String>) -> Self {
        Self { lead: lead.into(), ..self }
    }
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

    /// Its text. The first paragraph leads with the verdict.
    #[must_use]
    pub fn paragraphs(&self) -> Vec<Paragraph> {
        let mut paragraphs =
            self.failure.as_ref().map_or_else(|| self.of_pass(), Failure::paragraphs);
        paragraphs.extend(self.notes.iter().map(Paragraph::prose));
        paragraphs
    }

    fn of_pass(&self) -> Vec<Paragraph> {
        let Self { cases, full_size, .. } = *self;
        let plural = if cases == 1 { "" } else { "s" };
        let largest = self.largest.map(|size| format!(" up to {size}")).unwrap_or_default();
        let counts = format!(" {cases} case{plural}{largest}, {full_size} of them at full size.");
        let last = self.trials.iter().rfind(|trial| trial.passes());
        let mut lines: Vec<&str> =
            Part::ALL.into_iter().filter_map(|part| last?.output.line(part)).collect();
        lines.dedup();
        let source = if lines.is_empty() { "" } else { " Its last answers were read from:" };
        vec![Paragraph::new(counts + source, lines).after("Passed")]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_all(&self.paragraphs(), f)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_all(&self.paragraphs(), f)
    }
}

fn write_all(paragraphs: &[Paragraph], f: &mut Formatter<'_>) -> fmt::Result {
    for (index, Paragraph { lead, text, listing }) in paragraphs.iter().enumerate() {
        writeln!(f, "{}{lead}{text}", if index == 0 { "" } else { "\n" })?;
        listing.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
    }
    Ok(())
}

impl Failure {
    /// The failure that `trial` shows, with nothing known of its fault. `first` failed before it.
    pub(super) fn of(trial: &Trial, first: &Trial) -> Self {
        let (kind, part) = trial.failure().unwrap_or((Kind::Wrong, None));
        let has_answer = matches!(kind, Kind::Wrong | Kind::Unclear);
        Self {
            kind,
            case: trial.case.clone(),
            part,
            got: part.filter(|_| has_answer).map_or(Answer::Missing, |part| trial.answer(part)),
            ending: trial.reply.ending.clone(),
            output: trial.output.clone(),
            stage: None,
            evidence: Vec::new(),
            causes: Vec::new(),
            file: first.case.name.clone(),
            may_shrink_more: false,
        }
    }

    /// The right answer of the [`part`](Self::part).
    #[must_use]
    pub fn expected(&self) -> Option<u64> {
        self.case.answer(self.part?)
    }

    fn paragraphs(&self) -> Vec<Paragraph> {
        let mut paragraphs = vec![self.of_case(), self.of_answer()];
        let evidence = self.evidence.join(" ");
        if let Some(stage) = self.stage {
            let text = format!(" Look at {}. {evidence}", stage.place());
            paragraphs.push(Paragraph::prose(text).after(format!("Stage: {stage}.")));
        } else if !evidence.is_empty() {
            paragraphs.push(Paragraph::prose(evidence));
        }
        for (rank, Cause { mistake, part, message }) in self.causes.iter().enumerate() {
            let lead = format!("{}: {mistake}", if rank == 0 { "Cause" } else { "Or" });
            let text = format!(", in part {}. {message}", part.number());
            paragraphs.push(Paragraph::prose(text).after(lead));
        }
        if let Some(part) = self.part.filter(|_| self.kind != Kind::Unclear) {
            match self.case.day {
                Day::Fourteen => {
                    paragraphs.extend(right_tilts(&self.case, part).unwrap_or_default());
                }
                Day::Eighteen => paragraphs.extend(right_route(&self.case, part)),
            }
        }
        paragraphs
    }

    fn of_case(&self) -> Paragraph {
        let size = self.case.size;
        let verdict = match self.kind {
            Kind::Wrong => "Wrong",
            Kind::Crash => "Crashed",
            Kind::Timeout => "Timed out",
            Kind::Unclear => "Unclear",
        };
        let input = match (&self.case.name, &self.file) {
            (Some(name), _) => name.clone(),
            (None, Some(name)) => format!("an input of {size}, after it failed on {name}"),
            (None, None) => format!("an input of {size}"),
        };
        let rows = self.case.text.lines().filter(|_| size.height <= MOST_ROWS);
        let end = if size.height <= MOST_ROWS { ':' } else { '.' };
        Paragraph::new(format!(" on {input}{end}"), rows).after(verdict)
    }

    fn of_answer(&self) -> Paragraph {
        let subject = match self.part.zip(self.expected()) {
            Some((part, answer)) => format!("Part {} is {answer}, but the program", part.number()),
            None => "The program".into(),
        };
        let deed = match (&self.ending, self.got) {
            (Ending::Crashed(complaint), _) => complaint.clone(),
            (Ending::TimedOut, _) => {
                "did not end in time. So it is too slow to be tested, or hangs; \
                this does not show that it is wrong"
                    .into()
            }
            _ if self.kind == Kind::Unclear => "printed that only among other numbers".into(),
            (_, Answer::Number(number)) => format!("answered {number}"),
            (_, Answer::NoRoute) if self.case.day == Day::Eighteen => "found no route".into(),
            _ => "did not give that number".into(),
        };
        let line = self.part.and_then(|part| self.output.line(part));
        let line = line.filter(|_| self.ending == Ending::Finished);
        let source = line.map(|line| format!(" The answer was read from '{line}'."));
        let more = self.may_shrink_more.then_some(" Shrinking stopped at its limit.");
        let (source, more) = (source.unwrap_or_default(), more.unwrap_or_default());
        Paragraph::prose(format!("{subject} {deed}.{source}{more}"))
    }
}

/// The tilts of the first spin side by side, and the loads up to the first board that repeats.
fn right_tilts(case: &Case, part: Part) -> Option<Vec<Paragraph>> {
    let Size { width, height, .. } = case.size;
    let mut board: Board = case.text.parse().ok().filter(|_| width.max(height) <= MOST_COLUMNS)?;
    let mut lines = vec![String::new(); height + 1];
    let mut add = |heading: String, board: &Board| {
        for (line, row) in lines.iter_mut().zip([heading].into_iter().chain(board.rows())) {
            *line = format!("{line}{row:0$}  ", width.max(5));
        }
    };
    add("input".into(), &board);
    for tilt in Tilt::SPIN.into_iter().take(if part == Part::One { 1 } else { 4 }) {
        board.tilt(tilt);
        add(format!("{tilt:?}").to_lowercase(), &board);
    }
    let mut loads = None;
    if part == Part::Two {
        let options = day14::Options::default().with_cycle(true).with_trace(true);
        let solution = day14::solve(&case.text, &options).ok()?;
        let day14::Cycle { offset, period, .. } = solution.cycle?;
        let trace: Vec<String> = solution.trace?.iter().map(u64::to_string).collect();
        loads = Some(format!(
            "The loads after each spin are {}. From spin {offset} on, the period is {period}.",
            trace.join(" ")
        ));
    }
    let tilts = Paragraph::new("The right tilts:", lines.iter().map(|line| line.trim_end()));
    Some([tilts].into_iter().chain(loads.map(Paragraph::prose)).collect())
}

fn right_route(case: &Case, part: Part) -> Option<Paragraph> {
    let options = day18::Options::default().with_part(part).with_route(true);
    let solution = day18::solve(&case.text, &options.with_resources(modest())).ok()?;
    let outcome = solution.part1.or(solution.part2)?;
    let moves = outcome.route()?.iter().map(|step| format!("{} {}", step.key, step.path.len()));
    let moves = moves.collect::<Vec<_>>().join(", ");
    Some(Paragraph::prose(format!("A shortest route, with the steps to each key: {moves}.")))
}
