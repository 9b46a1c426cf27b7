//! What a caller can ask of a test, and the runs of a test that is under way.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::case::Case;
use super::maker::{Maker, Shape};
use super::trial::{Reply, Trial};
use crate::macros::setters;
use crate::puzzle::{Day, Part};

/// A stress test of one solver. The same test gives the same cases.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// The puzzle that the solver solves.
    pub day: Day,
    /// The one part that it answers, or `None` for both. Part 2 of Day 18 gets the map unsplit.
    pub part: Option<Part>,
    /// What the cases may look like.
    pub shape: Shape,
    /// How many cases to make. `None` is 200, or as many as fit in about ten seconds.
    pub cases: Option<usize>,
    /// Which of the random cases to make.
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
        let shape = Shape::Official;
        let timeout = Duration::from_secs(10);
        Self { day, part: None, shape, cases: None, seed: 0, inputs: Vec::new(), timeout }
    }

    setters! {
        with_part(part: Part) = Some(part);
        with_shape(shape: Shape);
        with_cases(cases: usize) = Some(cases);
        with_seed(seed: u64);
        with_inputs(inputs: Vec<Case>);
        with_timeout(timeout: Duration);
    }
}

/// A test that is under way. `plan`, `causes` and `inquiry` each add their steps to it.
pub struct Tester<'a, E> {
    pub test: &'a Test,
    /// Runs the solver under test on a case, and ends it after the time given.
    pub solver: &'a mut dyn FnMut(&Case, Duration) -> Result<Reply, E>,
    pub maker: Maker,
    pub trials: Vec<Rc<Trial>>,
    /// Whether the solver has turned out to assume the official size.
    pub needs_full_size: bool,
}

impl<E> Tester<'_, E> {
    /// A run that is not kept.
    pub fn try_out(&mut self, case: Case, timeout: Duration) -> Result<Rc<Trial>, E> {
        let reply = (self.solver)(&case, timeout)?;
        Ok(Rc::new(Trial { expected: case.answers(self.test.part), case, reply }))
    }

    pub fn run(&mut self, case: Case, timeout: Duration) -> Result<Rc<Trial>, E> {
        let trial = self.try_out(case, timeout)?;
        self.trials.push(Rc::clone(&trial));
        Ok(trial)
    }

    /// The time-out for a run that can be done without, after others of its size.
    pub fn patience(&self, case: &Case) -> Duration {
        let alike = self.matching(|it| !it.is_timeout() && case.size.side() <= it.case.size.side());
        let longest = alike.map(|it| it.reply.time).max();
        longest.map_or(Duration::MAX, |it| 4 * it + Duration::from_secs(1)).min(self.test.timeout)
    }

    /// Runs `cases` for what they tell, until it `is_enough` or the solver is too slow for more.
    pub fn probe(
        &mut self,
        cases: impl IntoIterator<Item = Case>,
        is_enough: impl Fn(&[Rc<Trial>]) -> bool,
    ) -> Result<(), E> {
        const LEAST_RUNS: usize = 8;
        const MOST_TIME: Duration = Duration::from_secs(5);
        let start = Instant::now();
        let first = self.trials.len();
        for case in cases {
            let patience = self.patience(&case);
            let is_timeout = self.run(case, patience)?.is_timeout();
            let new = &self.trials[first..];
            let time = if new.len() < LEAST_RUNS { 3 * MOST_TIME } else { MOST_TIME };
            if is_timeout || is_enough(new) || start.elapsed() > time {
                break;
            }
        }
        Ok(())
    }

    pub fn matching(&self, is_wanted: impl Fn(&Trial) -> bool) -> impl Iterator<Item = &Rc<Trial>> {
        self.trials.iter().filter(move |it| is_wanted(it))
    }

    pub fn any(&self, is_wanted: impl Fn(&Trial) -> bool) -> bool {
        self.matching(is_wanted).next().is_some()
    }

    /// The run on the smallest case, of those that are wanted.
    pub fn smallest(&self, is_wanted: impl Fn(&Trial) -> bool) -> Option<Rc<Trial>> {
        self.matching(is_wanted).min_by_key(|it| it.case.size).cloned()
    }
}
