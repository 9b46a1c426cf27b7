//! `rollkey diff`: the first board of a log that is wrong, or the first move of an order of keys.

mod boards;
mod feed;
mod history;
mod keys;
mod log;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use rollkey::{Day, Part, Resources};
use serde::Serialize;

use crate::io::console::{self, Misuse, exit_status, json_line};
use crate::io::fault::Fault;
use crate::io::options::{Limits, part};
use crate::io::source::{Source, show_notes};
use crate::io::text::printable;

/// A pipe counts as endless after this many bytes without a new board, which is 3,300 real boards,
/// or after 32 times the input if that is more.
const PATIENCE: usize = 32 << 20;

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
    let limits = arguments.limits.start(Resources::default());
    let (json, words, agrees) = if arguments.keys.is_none() && Day::of(text) == Day::Fourteen {
        let board = text.parse()?;
        show_notes(input, text, Day::Fourteen);
        ensure!(arguments.log.len() < 2, Misuse("name one LOG".into()));
        if arguments.log.is_empty() {
            Source::piped().map_err(|_| Misuse("name a LOG, or pipe the log in".into()))?;
        }
        let path = arguments.log.first().filter(|path| path.as_os_str() != "-");
        let is_file = path.is_some_and(|path| path.is_file());
        let patience = if is_file { usize::MAX } else { PATIENCE.max(32 * text.len()) };
        let log = feed::chunks(path.cloned(), &limits)?;
        let finding = boards::compare(&board, log, patience, &limits)?;
        (json_line(&Fields { input, day: 14, finding: &finding })?, finding.text, finding.agrees)
    } else {
        let map = text.parse()?;
        show_notes(input, text, Day::Eighteen);
        let Some(mut order) = arguments.keys.clone() else {
            bail!(Misuse(format!(
                "{input} is a Day 18 map: give your order of its keys with --keys"
            )));
        };
        // The shell splits `--keys a b c` into several arguments.
        order.extend(arguments.log.iter().map(|more| more.to_string_lossy()));
        let finding = keys::compare(map, arguments.part, &order, limits)?;
        (json_line(&Fields { input, day: 18, finding: &finding })?, finding.text, finding.agrees)
    };
    console::print(&if arguments.json { json } else { format!("{}\n{words}", printable(input)) })?;
    Ok(exit_status(agrees))
}

/// The first wrong board in `log`, if it has boards of `input` and one of them is wrong.
pub fn first_wrong_board(input: &str, log: &str) -> Option<String> {
    let log = [Ok(log.into())].into_iter();
    let finding =
        boards::compare(&input.parse().ok()?, log, usize::MAX, &Resources::default()).ok()?;
    (!finding.agrees).then_some(finding.text)
}
