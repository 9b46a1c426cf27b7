//! Parsers of single values.

use std::num::ParseIntError;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rollkey::{Part, day14, day18};

pub fn any_solver() -> PossibleValuesParser {
    let day14 = day14::Solver::ALL.iter().map(|solver| solver.name());
    PossibleValuesParser::new(day14.chain(day18::Solver::ALL.iter().map(|solver| solver.name())))
}

/// Parses one of `choices` by its name.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().copied().map(name)).try_map(move |given| {
        choices.iter().copied().find(|&choice| name(choice) == given).ok_or("not a choice")
    })
}

pub fn part() -> impl TypedValueParser<Value = Part> {
    one_of(&[Part::One, Part::Two], |part| if part == Part::One { "1" } else { "2" })
}

/// Parses a number that may be written `1_000_000`.
pub fn grouped<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, ParseIntError> {
    text.replace('_', "").parse()
}
