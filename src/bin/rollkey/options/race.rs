//! `rollkey race`

use std::path::PathBuf;

use super::shared::{Limits, Solvers};

#[derive(clap::Args)]
#[command(after_help = "\
It runs `PROGRAM FILE REPS`, which must solve FILE that many times and print `part1 part2 min_ns \
median_ns`. REPS is --repeat, or 100. The times are the least of three turns. rollkey is timed on \
one input again and again, as PROGRAM is, and also going round all the inputs.

Example:
  rollkey race ./my-solver inputs/day14/*.txt")]
pub struct Arguments {
    /// The program to race against
    pub program: PathBuf,
    /// The inputs; the content tells the day
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// The table as Markdown
    #[arg(long)]
    pub markdown: bool,
    #[command(flatten)]
    pub solvers: Solvers,
    #[command(flatten)]
    pub limits: Limits,
}
