//! `rollkey day14` and `rollkey day18`

use std::path::PathBuf;

use rollkey::{Part, day14, day18};

use super::shared::{Format, Limits};
use super::values::{self, grouped, one_of};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rollkey day14 input.txt --cycle
  rollkey day14 input.txt --trace             compare your loads, spin by spin
  rollkey day14 input.txt --spins 1 --board   compare your board after one spin
  rollkey day14 input.txt --tilts 1 --board   and after the one tilt of part 1")]
pub struct Day14Arguments {
    /// How to solve; a,b compares several
    #[arg(long, default_value = "orbits", value_delimiter = ',', value_parser = one_of(day14::Solver::ALL, day14::Solver::name))]
    pub solver: Vec<day14::Solver>,
    /// The spins of part 2; 0 is the input board
    #[arg(long, value_name = "N", default_value = "1_000_000_000", value_parser = grouped::<u64>)]
    pub spins: u64,
    /// Like --spins, in single tilts: north, west, south, east, north and so on
    #[arg(long, value_name = "N", conflicts_with = "spins", value_parser = grouped::<u64>)]
    pub tilts: Option<u64>,
    /// Give the cycle's exact offset and period
    #[arg(long)]
    pub cycle: bool,
    /// Give the load after each spin, up to the first repeat
    #[arg(long)]
    pub trace: bool,
    /// Give the board after --spins or --tilts
    #[arg(long)]
    pub board: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rollkey day18 input.txt --part 2 --route
  rollkey day18 input.txt --solver astar,dijkstra --repeat 100
  rollkey day18 input.txt --time-limit 5 --route")]
pub struct Day18Arguments {
    /// How to solve; a,b compares several
    #[arg(long, default_value = "astar", value_delimiter = ',', value_parser = one_of(day18::Solver::ALL, day18::Solver::name))]
    pub solver: Vec<day18::Solver>,
    /// Give the order of the keys and each robot's path (astar and dijkstra)
    #[arg(long)]
    pub route: bool,
    /// Give the map of the last part that is asked for: the split one by default
    #[arg(long)]
    pub map: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
pub struct Common {
    /// The inputs; - or nothing reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Solve this part alone
    #[arg(long, value_parser = values::part())]
    pub part: Option<Part>,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub limits: Limits,
}
