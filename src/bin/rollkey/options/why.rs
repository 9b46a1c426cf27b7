//! `rollkey why`

use std::num::ParseIntError;
use std::path::PathBuf;

use rollkey::Part;

use super::values::{grouped, part};

#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 0 if the number is right, and 1 if it is not.

Example:
  rollkey why input.txt 91306 --part 2")]
pub struct Arguments {
    /// The input; the content tells the day
    pub file: PathBuf,
    /// What your program answered
    #[arg(value_parser = number)]
    pub number: u64,
    /// The part that it answered [default: either]
    #[arg(long, value_name = "1|2", value_parser = part(), hide_possible_values = true)]
    pub part: Option<Part>,
    /// The verdict as one JSON object
    #[arg(long)]
    pub json: bool,
}

fn number(text: &str) -> Result<u64, ParseIntError> {
    grouped(&text.trim().replace(',', ""))
}
