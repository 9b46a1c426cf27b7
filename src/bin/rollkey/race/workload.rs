//! The rules of a race, and its inputs with their right answers.

use rollkey::either::{self, Options};
use rollkey::{Day, Error, Part, day14, day18, stress};

use crate::io::fault::Fault;
use crate::io::source::{Source, decode};
use crate::solve::{PartResult, Plan};
use crate::subprocess::Habits;

/// What all turns of a race have in common.
pub struct Rules<'a> {
    pub plan: Plan,
    pub habits: &'a Habits,
    pub in_process: bool,
}

impl Rules<'_> {
    /// `solver`, asked for only the parts that the programs answer.
    pub fn narrowed(&self, solver: Options) -> Options {
        self.habits.part_of(solver.day()).into_iter().fold(solver, Options::with_part)
    }
}

pub struct Workload {
    pub name: String,
    pub day: Day,
    /// The side of a generated input.
    pub side: Option<usize>,
    /// The path of a file that can be read again.
    pub path: Option<String>,
    pub bytes: Vec<u8>,
    /// `None` for a part that is not asked for, or has no answer that can be checked.
    pub answers: [Option<PartResult>; 2],
}

/// What `gen` makes.
pub fn generate(day: Day, side: usize) -> Result<Source, Error> {
    let text = match day {
        Day::Fourteen => {
            day14::generate(&day14::Recipe::default().with_width(side).with_height(side))
        }
        Day::Eighteen => day18::generate(&day18::Recipe::default().with_size(side, side)),
    }?;
    Ok(Source::Text { name: format!("gen day{} --size {side}", day.number()), text })
}

impl Workload {
    /// Reads the input, and solves the parts that the programs answer.
    pub fn load(source: &Source, side: Option<usize>, rules: &Rules<'_>) -> Result<Self, Fault> {
        let bytes = source.bytes().map_err(|error| Fault::new(format!("{error:#}")))?;
        let name = source.name();
        let text = decode(&bytes);
        let day = Day::of(&text);
        let result =
            rules.plan.start(&rules.narrowed(Options::new(day)), &text, Some(&name)).result;
        let solution = result.map_err(|error| Fault::in_text(&error, &text))?;
        // Only the timing protocol has a word for no route.
        let can_check = |answer: &PartResult| {
            answer.number().is_some() || (rules.in_process && *answer == PartResult::NoRoute)
        };
        let answers = PartResult::of(&solution).map(|answer| answer.filter(can_check));
        if answers == [None; 2] {
            let why = "no part that is asked for has an answer on this map; rollkey day18 says why";
            return Err(Fault::new(why.into()));
        }
        let path = match source {
            Source::File(path) if path.is_file() => path.to_str().map(String::from),
            _ => None,
        };
        Ok(Self { name, day, side, path, bytes, answers })
    }

    pub fn numbers(&self) -> [Option<u64>; 2] {
        self.answers.map(|answer| answer?.number())
    }

    /// The parts that have an answer to check.
    pub fn asked(&self) -> impl Iterator<Item = (Part, PartResult)> {
        Part::ALL.into_iter().zip(self.answers).filter_map(|(part, answer)| Some((part, answer?)))
    }

    /// What to add to a failure, if the file is not saved as the bare rows.
    pub fn form_hint(&self) -> String {
        let clean = either::clean(&decode(&self.bytes), self.day);
        let oddities = clean.ok().and_then(|clean| stress::oddities(&self.bytes, &clean));
        let hint =
            |oddities| format!(". It was given the file as it is saved, which has {oddities}");
        oddities.map(hint).unwrap_or_default()
    }
}
