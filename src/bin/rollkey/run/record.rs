//! All that is known about one input after a run. Every output format is made from this.

use rollkey::day18::{Move, Outcome};
use rollkey::{Day, Part, day14, day18};

use super::fault::Fault;
use super::timing::Timing;
use crate::input::Answer;

pub struct Record {
    pub input: String,
    pub day: Day,
    pub solver: &'static str,
    pub result: Result<(Solution, Timing), Fault>,
    /// What `check` was told to expect.
    pub expected: Option<[Answer; 2]>,
    pub wants_routes: bool,
}

pub enum Solution {
    Dish(day14::Solution),
    Vault(day18::Solution),
}

/// A part that was asked for and has no answer.
pub struct Unanswered {
    pub part: Part,
    pub reason: &'static str,
    pub message: String,
}

impl Record {
    pub fn solution(&self) -> Option<&Solution> {
        self.result.as_ref().ok().map(|(solution, _)| solution)
    }

    pub fn timing(&self) -> Option<Timing> {
        self.result.as_ref().ok().map(|&(_, timing)| timing)
    }

    pub fn dish(&self) -> Option<&day14::Solution> {
        if let Some(Solution::Dish(solution)) = self.solution() { Some(solution) } else { None }
    }

    /// `None` for a part that was not asked for, and for an input that was refused.
    pub fn answers(&self) -> [Option<Answer>; 2] {
        match self.solution() {
            Some(Solution::Dish(it)) => [it.part1, it.part2].map(|load| load.map(Answer::Number)),
            Some(Solution::Vault(it)) => [&it.part1, &it.part2].map(|it| it.as_ref().map(answer)),
            None => [None; 2],
        }
    }

    pub fn numbers(&self) -> [Option<u64>; 2] {
        self.answers().map(|answer| answer?.number())
    }

    fn outcomes(&self) -> impl Iterator<Item = (Part, &Outcome)> {
        let outcomes = match self.solution() {
            Some(Solution::Vault(solution)) => [solution.part1.as_ref(), solution.part2.as_ref()],
            _ => [None; 2],
        };
        [Part::One, Part::Two].into_iter().zip(outcomes).filter_map(|(part, it)| Some((part, it?)))
    }

    pub fn unanswered(&self) -> impl Iterator<Item = Unanswered> {
        self.outcomes().filter_map(|(part, outcome)| {
            let (reason, message) = match outcome {
                Outcome::NoRoute(blocked) => ("no_route", format!("no route: {blocked}")),
                Outcome::NotApplicable(why) => ("not_applicable", format!("does not apply: {why}")),
                _ => return None,
            };
            Some(Unanswered { part, reason, message })
        })
    }

    pub fn routes(&self) -> impl Iterator<Item = (Part, &[Move])> {
        self.outcomes().filter_map(|(part, outcome)| match outcome {
            Outcome::Solved { route: Some(moves), .. } => Some((part, &moves[..])),
            _ => None,
        })
    }

    /// Whether this input lets the exit status be 0.
    pub fn is_good(&self) -> bool {
        match self.expected {
            Some(expected) => self.answers() == expected.map(Some),
            None => self.numbers() != [None; 2],
        }
    }
}

fn answer(outcome: &Outcome) -> Answer {
    match outcome {
        Outcome::NoRoute(_) => Answer::NoRoute,
        _ => outcome.steps().map_or(Answer::NotApplicable, Answer::Number),
    }
}
