//! Parsers of single values.

use std::ffi::OsStr;
use std::num::ParseIntError;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use rollkey::{Part, day14, day18};

use crate::text::plain_digits;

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

/// Parses a number that may be written `1_000_000`, `1,000,000` or `1e6`.
pub fn grouped<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, ParseIntError> {
    let text = text.replace('_', "");
    plain_digits(&text).unwrap_or(text).parse()
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&it: &f64| it > 0.0 && it.is_finite());
    let seconds = seconds.ok_or("it is a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// The values of one option that has commas between them.
#[derive(Clone)]
pub struct List(pub Vec<String>);

/// Parses a [`List`], and keeps apart the lists of an option that is given twice.
#[derive(Clone)]
pub struct ListOf(pub PossibleValuesParser);

impl TypedValueParser for ListOf {
    type Value = List;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<List, clap::Error> {
        let parse = |item: &str| self.0.parse_ref(command, argument, item.trim().as_ref());
        value.to_string_lossy().split(',').map(parse).collect::<Result<_, _>>().map(List)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}
