//! `rollkey diff`: the first board of a log that is wrong, or the first move of an order of keys.

mod boards;
mod keys;
mod log;

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use rollkey::{Day, Part, Resources};
use serde::Serialize;

use crate::io::console::{self, Misuse, exit_status, json_line, note};
use crate::io::fault::Fault;
use crate::io::options::{Limits, part};
use crate::io::source::{Source, decode};
use crate::io::text::printable;

#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 0 if all agrees, and 1 if not.

Examples:
  python3 day14.py | rollkey diff input.txt
  rollkey diff input.txt --keys a,f,b,j,g --part 2")]
pub struct Arguments {
    /// The input; the content tells the day
    file: PathBuf,
    /// Day 14: what your program printed [default: standard input]
    log: Vec<PathBuf>,
    /// Day 18: the keys, in the order in which your program collects them
    #[arg(long, value_name = "ORDER")]
    keys: Option<String>,
    /// Day 18: the part [default: 1, or 2 for a map with several robots]
    #[arg(long, value_name = "1|2", value_parser = part(), hide_possible_values = true)]
    part: Option<Part>,
    /// The finding as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Fields<'a, T> {
    input: &'a str,
    day: u8,
    #[serde(flatten)]
    finding: &'a T,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let source = Source::at(&arguments.file);
    let input = source.name();
    let text = source.read().with_context(|| input.clone())?;
    compare(arguments, &input, &text).or_else(|error| {
        Fault::in_text(&error.downcast()?, &text).show(&input);
        Ok(ExitCode::FAILURE)
    })
}

fn compare(arguments: &Arguments, input: &str, text: &str) -> anyhow::Result<ExitCode> {
    let resources = || arguments.limits.start(Resources::default());
    let (json, words, agrees) = if let Some(keys) = &arguments.keys {
        // The shell parts `--keys a b c` into several arguments.
        let order = arguments.log.iter().fold(keys.clone(), |all, it| all + &it.to_string_lossy());
        let finding = keys::compare(text.parse()?, arguments.part, &order, resources())?;
        (json_line(&Fields { input, day: 18, finding: &finding })?, finding.text, finding.agrees)
    } else if Day::of(text) == Day::Fourteen {
        let finding = boards::compare(&text.parse()?, &read_log(arguments)?, &resources())?;
        (json_line(&Fields { input, day: 14, finding: &finding })?, finding.text, finding.agrees)
    } else {
        text.parse::<rollkey::day18::Map>()?;
        bail!(Misuse(format!("{input} is a Day 18 map: give your order of its keys with --keys")));
    };
    console::print(&if arguments.json { json } else { format!("{}\n{words}", printable(input)) })?;
    Ok(exit_status(agrees))
}

/// As much of the log as the memory allows, since a program may print for ever.
fn read_log(arguments: &Arguments) -> anyhow::Result<String> {
    let source = match &arguments.log[..] {
        [] => Source::piped().map_err(|_| Misuse("name a LOG, or pipe the log in".into()))?,
        [path] => Source::at(path),
        _ => bail!(Misuse("name one LOG".into())),
    };
    let reader: Box<dyn Read> = match &source {
        Source::File(path) => Box::new(File::open(path).with_context(|| source.name())?),
        _ => Box::new(io::stdin()),
    };
    let most = arguments.limits.max_memory.saturating_mul(1 << 20) / log::BYTES_A_BYTE;
    let mut bytes = Vec::new();
    if reader.take(most).read_to_end(&mut bytes).with_context(|| source.name())? as u64 == most {
        note(&format!("only the log's first {most} bytes are compared: raise --max-memory"));
    }
    Ok(decode(&bytes).into_owned())
}

/// The first wrong board in `log`, if it has boards of `input` and no reading of them is right.
pub fn first_wrong_board(input: &str, log: &str) -> Option<String> {
    let finding = boards::compare(&input.parse().ok()?, log, &Resources::default()).ok()?;
    (!finding.agrees).then_some(finding.text)
}
