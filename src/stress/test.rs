//! What a caller can ask of a test, and the ways to hand it a solver.

use std::cell::Cell;
use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

use super::case::Case;
use super::output::Output;
use super::plan::Shape;
use super::report::Report;
use super::tester::Tester;
use super::trial::{Answer, Ending, Reply};
use crate::macros::setters;
use crate::puzzle::{Day, Part};

/// A stress test of one solver. The same test gives the same cases and the same report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// The puzzle that the solver solves.
    pub day: Day,
    /// The one part that it answers, or `None` for both.
    pub part: Option<Part>,
    /// Whether a solver of Day 18's part 2 gets its maps split already.
    pub split: bool,
    /// What the cases may look like.
    pub shape: Shape,
    /// How many cases of the plan to run. `None` is the whole plan, of about 140.
    pub cases: Option<usize>,
    /// Which random cases follow the core.
    pub seed: u64,
    /// Inputs to try first.
    pub inputs: Vec<Case>,
    /// The longest time that [`Self::try_run`] allows a run.
    pub timeout: Duration,
}

impl Test {
    /// A test of both parts, on inputs of the official shape.
    #[must_use]
    pub const fn new(day: Day) -> Self {
        Self {
            day,
            part: None,
            split: false,
            shape: Shape::Official,
            cases: None,
            seed: 0,
            inputs: Vec::new(),
            timeout: Duration::from_secs(10),
        }
    }

    setters! {
        with_part(part: Part) = Some(part);
        with_shape(shape: Shape);
        with_cases(cases: usize) = Some(cases);
        with_seed(seed: u64);
        with_inputs(inputs: Vec<Case>);
        with_timeout(timeout: Duration);
    }

    /// Tests a `solver` that takes the text of an input, and gives both answers as a pair, or the
    /// one that is asked. Nothing can end a call that never returns.
    ///
    /// A panic is a crash. Its message goes into the report, and not to standard error.
    pub fn run<T: Into<Reply>>(&self, mut solver: impl FnMut(&str) -> T) -> Report {
        let mut panics = Vec::new();
        let Ok(mut report) = self.try_run(|case, _| {
            let input = str::from_utf8(&case.bytes).unwrap_or(&case.text);
            let start = Instant::now();
            let reply = quietly(|| solver(input).into()).unwrap_or_else(|(message, place)| {
                panics.push(place);
                let ending = Ending::Crashed(format!("panicked: {message}"));
                Reply { ending, ..Answer::Missing.into() }
            });
            Ok::<_, Infallible>(Reply { time: start.elapsed(), ..reply })
        });
        if let Some(place) = panics.first() {
            report.notes.push(format!("It panicked in {} runs, first at {place}.", panics.len()));
        }
        report
    }

    /// Tests a `solver` that runs elsewhere, as in another process. It gets a case and a time-out.
    ///
    /// # Errors
    /// The first that the `solver` gives.
    pub fn try_run<E>(
        &self,
        mut solver: impl FnMut(&Case, Duration) -> Result<Reply, E>,
    ) -> Result<Report, E> {
        self.try_run_program(|case| Ok((solver(case, self.timeout)?, Output::default())))
    }

    /// Tests a `program` whose answers are read from its [`Output`].
    ///
    /// # Errors
    /// The first that the `program` gives.
    pub fn try_run_program<E>(
        &self,
        mut program: impl FnMut(&Case) -> Result<(Reply, Output), E>,
    ) -> Result<Report, E> {
        Tester::new(self, &mut program).report()
    }
}

thread_local! {
    /// While this thread is inside `quietly`: the place of its last panic, if any.
    static PANIC_PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`, and gives the message and the place of its panic instead of printing them.
fn quietly<T>(work: impl FnOnce() -> T) -> Result<T, (String, String)> {
    // The hook is the whole process's, so every other panic is handed on to the one before it.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match PANIC_PLACE.try_with(Cell::take) {
            Ok(Some(_)) => PANIC_PLACE.set(panic.location().map(ToString::to_string)),
            _ => earlier_hook(panic),
        }));
    });
    PANIC_PLACE.set(Some("an unknown place".into()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let place = PANIC_PLACE.take().unwrap_or_default();
    result.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        (message.or(payload.downcast_ref().copied()).unwrap_or("no message").into(), place)
    })
}
