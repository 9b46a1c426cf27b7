//! The command line, and the options that several commands share.

use std::num::{NonZeroU64, NonZeroUsize, ParseIntError};
use std::str::FromStr;
use std::{env, thread};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum};
use rollkey::{Part, Resources, Vectors, day14, day18};

use crate::commands::{all, check, completions, generate, race, show, solve};
use crate::output::printable;
use crate::runner::Plan;

const EXAMPLES: &str = "\
Examples:
  rollkey day14 input.txt                 both answers for one board
  rollkey day18 input.txt --route         and the way that the robots walk
  rollkey all ~/aoc                       solve and time every input in a tree
  rollkey show input.txt -o spin.gif      watch it
  rollkey gen day14 --size 1000 | rollkey day14 --cycle";

/// Fast, exact solvers for Advent of Code 2023 Day 14 and 2019 Day 18
#[derive(Parser)]
#[command(name = "rollkey", version, after_help = EXAMPLES, max_term_width = 100, defer = true)]
pub enum Command {
    /// Solve and time every input under a folder
    All(all::Arguments),
    /// Solve boards of 2023 Day 14: rocks on a tilted dish
    Day14(solve::Day14Arguments),
    /// Solve maps of 2019 Day 18: keys in a vault
    Day18(solve::Day18Arguments),
    /// Solve each input in a table of answers, and compare
    Check(check::Arguments),
    /// Make a seeded random input
    #[command(subcommand)]
    Gen(generate::Arguments),
    /// Animate an input in the terminal, or into a GIF
    Show(show::Arguments),
    /// Time another program beside rollkey, and check its answers
    Race(race::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

/// A wrong command line that the parser cannot see. It gives exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Misuse(pub String);

pub fn parse() -> Command {
    Command::try_parse().unwrap_or_else(|error| {
        // The message quotes the arguments, so it is made again without their control characters.
        let safe = env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        Command::try_parse_from(safe).err().unwrap_or(error).exit()
    })
}

// Plain comments on the groups of options: clap would print a doc comment as a command's summary.

// How to print the results.
#[derive(Args)]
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

// How much a run may do and use.
#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Limits {
    /// Solve each input N times, one solve at a time, going round the inputs
    #[arg(long, value_name = "N", value_parser = grouped::<NonZeroU64>)]
    pub repeat: Option<NonZeroU64>,
    /// Use at most N threads; 1 is serial
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Use no wider vectors than this
    #[arg(long, value_name = "LEVEL", default_value = "best")]
    simd: Level,
    /// Stop a solver before its tables pass this many MiB
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = grouped::<u64>)]
    max_memory: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Baseline,
    Avx2,
    Best,
}

impl Limits {
    /// The default solvers within these limits. It also sizes the pool of threads.
    pub fn plan(&self) -> anyhow::Result<Plan> {
        let mut resources = Resources::default();
        resources.max_memory = self.max_memory.saturating_mul(1 << 20);
        resources.vectors = match self.simd {
            Level::Baseline => Vectors::Baseline,
            Level::Avx2 => Vectors::Avx2,
            Level::Best => Vectors::Best,
        };
        match self.threads {
            Some(NonZeroUsize::MIN) => resources.parallel = false,
            Some(most) => {
                let threads = thread::available_parallelism().map_or(most, |cores| cores.min(most));
                rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global()?;
            }
            None => {}
        }
        Ok(Plan { resources, ..Plan::default() })
    }
}

// The choice of solvers, for the commands that take both days.
#[derive(Args)]
pub struct Solvers {
    /// Use this solver for the day that it belongs to; give one for each day
    #[arg(long = "solver", value_name = "SOLVER", value_parser = any_solver())]
    names: Vec<String>,
}

impl Solvers {
    pub fn choose(&self, mut plan: Plan) -> Plan {
        for name in &self.names {
            let (dish, vault) = (&mut plan.day14.solver, &mut plan.day18.solver);
            *dish = *day14::Solver::ALL.iter().find(|it| it.name() == name).unwrap_or(dish);
            *vault = *day18::Solver::ALL.iter().find(|it| it.name() == name).unwrap_or(vault);
        }
        plan
    }
}

fn any_solver() -> PossibleValuesParser {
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

/// Parses a number that may be written `1_000_000`.
pub fn grouped<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, ParseIntError> {
    text.replace('_', "").parse()
}
