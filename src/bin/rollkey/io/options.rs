//! The options and the kinds of values that several commands share.

use std::num::ParseIntError;
use std::str::FromStr;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rollkey::{Day, Part, Resources};

use super::text::plain_digits;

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
    one_of(&Part::ALL, |part| if part == Part::One { "1" } else { "2" })
}

pub fn day() -> impl TypedValueParser<Value = Day> {
    one_of(&Day::ALL, |day| if day == Day::Fourteen { "14" } else { "18" })
}

/// Parses a number that may be written `1_000_000`, `1,000,000` or `1e6`.
pub fn grouped<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, ParseIntError> {
    let text = text.replace('_', "");
    plain_digits(&text).unwrap_or(text).parse()
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    let seconds = seconds.ok_or("it is a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

// The limits of one solve. clap would print a doc comment here as a command's summary.
#[derive(Clone, Copy, clap::Args)]
pub struct Limits {
    /// Stop a solver before its tables pass this many MiB
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = grouped::<u64>)]
    pub max_memory: u64,
    /// Stop a solver after this long on one input
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

impl Limits {
    /// `resources` within these limits, with the time running from now.
    pub fn start(self, mut resources: Resources) -> Resources {
        resources.deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        resources.with_max_memory(self.max_memory.saturating_mul(1 << 20))
    }
}
