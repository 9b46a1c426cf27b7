//! `rollkey all`

use std::path::PathBuf;

use super::shared::{Format, Limits, SolverLists};

#[derive(clap::Args)]
#[command(after_help = "\
It takes the text files whose path names day 14 or day 18, and no other puzzle's year. Without \
--repeat it goes round them for about a second.

Examples:
  rollkey all ~/aoc --markdown
  rollkey all --solver brent --solver dijkstra
  rollkey all --solver orbits,brent,astar,dijkstra")]
pub struct Arguments {
    /// Where to look [default: inputs, or the built-in samples if there is no such folder]
    pub dir: Option<PathBuf>,
    #[command(flatten)]
    pub solvers: SolverLists,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub limits: Limits,
}
