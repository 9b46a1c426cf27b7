//! The arguments of the commands that solve.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use rollkey::either::Options;
use rollkey::{Day, Part, Vectors, day14, day18};

use crate::io::options::{self, Limits, grouped, one_of};

#[derive(clap::Args)]
#[command(after_help = "\
It takes the text files whose path names day 14 or day 18, and no other puzzle's year. Without \
--repeat it goes round them for about a second.

Examples:
  rollkey all ~/aoc --markdown
  rollkey all --solver brent --solver dijkstra
  rollkey all --solver orbits,brent,astar,dijkstra")]
pub struct AllArguments {
    /// Where to look [default: inputs, or the built-in samples if there is no such folder]
    pub dir: Option<PathBuf>,
    #[command(flatten)]
    pub solvers: Solvers,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub running: Running,
}

#[derive(clap::Args)]
#[command(after_help = "\
The table has a header, and tabs, commas or semicolons between its columns. Paths are \
relative to it. An answer is a number, - for a part that does not apply, or none for no route.

Example:
  input       day   part1   part2
  board.txt   14    136     64
  split.txt   18    -       72")]
pub struct CheckArguments {
    /// The table of inputs and their answers
    #[arg(value_name = "ANSWERS.tsv")]
    pub table: PathBuf,
    #[command(flatten)]
    pub solvers: Solvers,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub running: Running,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rollkey day14 input.txt --cycle
  rollkey day14 input.txt --stats --solver orbits,brent,floyd
  rollkey day14 input.txt --trace             compare your loads, spin by spin
  rollkey day14 input.txt --spins 1 --board   compare your board after one spin
  rollkey day14 input.txt --tilts 1 --board   and after the one tilt of part 1")]
pub struct Day14Arguments {
    /// How to solve; a,b compares several
    #[arg(long, default_value = day14::Solver::default().name(), value_delimiter = ',', value_parser = one_of(day14::Solver::ALL, day14::Solver::name))]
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
  rollkey day18 input.txt --solver astar,dijkstra --stats
  rollkey day18 input.txt --time-limit 5 --route")]
pub struct Day18Arguments {
    /// How to solve; a,b compares several
    #[arg(long, default_value = day18::Solver::default().name(), value_delimiter = ',', value_parser = one_of(day18::Solver::ALL, day18::Solver::name))]
    pub solver: Vec<day18::Solver>,
    /// Give the order of the keys and the steps to each; --json has the paths too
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
    #[arg(long, value_parser = options::part())]
    pub part: Option<Part>,
    /// Give the work that the solve did, which is the same on every run
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub running: Running,
}

// Plain comments on the groups of options: clap would print a doc comment as a command's summary.

// How to print the results.
#[derive(clap::Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Output")]
pub struct Format {
    /// One JSON object per input, one per line
    #[arg(long)]
    pub json: bool,
    /// The table as Markdown
    #[arg(long)]
    pub markdown: bool,
    /// The answers alone, one per line
    #[arg(long, short)]
    pub quiet: bool,
}

impl Format {
    pub const fn is_table(&self) -> bool {
        !self.json && !self.quiet
    }
}

// How much a run may do and use.
#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// Solve each input N times, one solve at a time, going round the inputs
    #[arg(long, value_name = "N", value_parser = grouped::<NonZeroU64>)]
    pub repeat: Option<NonZeroU64>,
    /// Use at most N threads; 1 is serial
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Use no wider vectors than this
    #[arg(long, value_name = "LEVEL", default_value = "best", value_parser = one_of(LEVELS, level_name))]
    pub simd: Vectors,
    #[command(flatten)]
    pub limits: Limits,
}

impl Running {
    /// The options that give another rollkey process the same limits.
    pub fn as_options(&self) -> Vec<String> {
        let Limits { max_memory, time_limit } = self.limits;
        let simd = level_name(self.simd);
        let mut options = vec![format!("--max-memory={max_memory}"), format!("--simd={simd}")];
        options.extend(self.threads.map(|threads| format!("--threads={threads}")));
        options.extend(time_limit.map(|limit| format!("--time-limit={}", limit.as_secs_f64())));
        options
    }
}

const LEVELS: &[Vectors] = &[Vectors::Baseline, Vectors::Avx2, Vectors::Best];

const fn level_name(vectors: Vectors) -> &'static str {
    match vectors {
        Vectors::Baseline => "baseline",
        Vectors::Avx2 => "avx2",
        _ => "best",
    }
}

// The choice of solvers, for the commands that take both days.
#[derive(clap::Args)]
pub struct Solvers {
    /// Use this solver for the day that it belongs to; a,b compares several
    #[arg(long, value_delimiter = ',', value_parser = solver_names())]
    solver: Vec<String>,
}

fn solver_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Options::for_each_solver().map(|solver| solver.solver_name()))
}

impl Solvers {
    /// The solvers that are named, and the default of each day that has none.
    pub fn chosen(&self) -> Vec<Options> {
        let named = |name| Options::for_each_solver().find(|solver| solver.solver_name() == name);
        let mut chosen: Vec<Options> = self.solver.iter().filter_map(named).collect();
        for day in Day::ALL {
            if chosen.iter().all(|solver| solver.day() != day) {
                chosen.push(Options::new(day));
            }
        }
        chosen
    }
}
