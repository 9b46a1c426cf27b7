//! `rollkey check`

use std::path::PathBuf;

use super::shared::{Format, Limits, SolverLists};

#[derive(clap::Args)]
#[command(after_help = "\
The table has a header, and tabs, commas or semicolons between its columns. Paths are \
relative to it. An answer is a number, - for a part that does not apply, or none for no route.

Example:
  input       day   part1   part2
  board.txt   14    136     64
  split.txt   18    -       72")]
pub struct Arguments {
    /// The table of inputs and their answers
    #[arg(value_name = "ANSWERS.tsv")]
    pub table: PathBuf,
    #[command(flatten)]
    pub solvers: SolverLists,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub limits: Limits,
}
