//! All that is known about one input and one solver after a run. Every output is made from this.

use rollkey::day18::{Map, Move, Outcome};
use rollkey::either::{Options, Outline, Solution};
use rollkey::{Bounds, Error, Part, day14};
use serde::Serialize;

use super::answers::{Input, PartResult};
use crate::io::fault::Fault;
use crate::io::timing::Timing;

pub struct Record<'a> {
    pub input: &'a Input,
    pub solver: Options,
    pub result: Result<Solution, Fault>,
    /// `None` unless the solve was finished.
    pub timing: Option<Timing>,
    /// `None` if the input was refused.
    pub outline: Option<Outline>,
    /// The cycle that a trace runs into.
    pub trace_cycle: Option<day14::Cycle>,
    /// The map that `--map` asks for, and its part.
    pub map: Option<(Part, Map)>,
}

/// A part that was asked for and has no answer, as JSON has it.
#[derive(Serialize)]
pub struct Unanswered {
    part: u8,
    reason: &'static str,
    message: String,
}

impl Unanswered {
    pub fn sentence(&self) -> String {
        format!("part {}: {}", self.part, self.message)
    }
}

/// How many whole spins `--spins` or `--tilts` asks for.
pub fn whole_spins(options: &day14::Options) -> u64 {
    options.tilts.map_or(options.spins, |tilts| tilts / day14::Tilt::SPIN.len() as u64)
}

impl Record<'_> {
    pub fn notes(&self) -> &[String] {
        self.outline.as_ref().map_or(&[], |outline| &outline.notes)
    }

    /// What was asked of a board, and what came of it.
    pub const fn dish(&self) -> Option<(&day14::Options, &day14::Solution)> {
        match (&self.solver, &self.result) {
            (Options::Day14(options), Ok(Solution::Day14(solution))) => Some((options, solution)),
            _ => None,
        }
    }

    /// How each part of a map that was asked for came out.
    fn outcomes(&self) -> impl Iterator<Item = (Part, &Outcome)> {
        let outcomes = match &self.result {
            Ok(Solution::Day18(solution)) => [solution.part1.as_ref(), solution.part2.as_ref()],
            _ => [None; 2],
        };
        Part::ALL.into_iter().zip(outcomes).filter_map(|(part, outcome)| Some((part, outcome?)))
    }

    /// Each part that a limit stopped, with that limit.
    fn stops(&self) -> impl Iterator<Item = (Part, &Error)> {
        self.outcomes().filter_map(|(part, outcome)| match outcome {
            Outcome::Stopped { error, .. } => Some((part, error)),
            _ => None,
        })
    }

    pub fn is_stopped(&self, part: Part) -> bool {
        self.stops().any(|(stopped, _)| stopped == part)
    }

    /// Why the input was refused, or its solve stopped.
    pub fn fault(&self) -> Option<Fault> {
        let stop = self.stops().next().map(|(_, error)| Fault::new(error.to_string()));
        stop.or_else(|| self.result.as_ref().err().cloned())
    }

    /// The bounds on the first part that a limit stopped.
    pub fn best(&self) -> Option<Bounds> {
        self.stops().next()?.1.bounds()
    }

    /// `None` for a part that was not asked for or was stopped, and for an input that was refused.
    pub fn answers(&self) -> [Option<PartResult>; 2] {
        self.result.as_ref().map_or([None; 2], PartResult::of)
    }

    pub fn numbers(&self) -> [Option<u64>; 2] {
        self.result.as_ref().map_or([None; 2], Solution::answers)
    }

    pub fn unanswered(&self) -> impl Iterator<Item = Unanswered> {
        self.outcomes().filter_map(|(part, outcome)| {
            let (reason, message) = match outcome {
                Outcome::NoRoute(blocked) => ("no_route", format!("no route: {blocked}")),
                Outcome::NotApplicable(why) => ("not_applicable", format!("does not apply: {why}")),
                _ => return None,
            };
            Some(Unanswered { part: part.number(), reason, message })
        })
    }

    /// The route of each answer, and that of the [best](Self::best).
    pub fn routes(&self) -> impl Iterator<Item = (Part, &[Move])> {
        let routes = self.outcomes().filter_map(|(part, outcome)| Some((part, outcome.route()?)));
        let best = self.best().map(|best| best.part);
        routes.filter(move |&(part, _)| !self.is_stopped(part) || best == Some(part))
    }

    /// Whether this input lets the exit status be 0.
    pub fn is_good(&self) -> bool {
        match self.input.expected {
            Some(expected) => self.answers() == expected.map(Some),
            None => self.numbers() != [None; 2] && self.timing.is_some(),
        }
    }
}
