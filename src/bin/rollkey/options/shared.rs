//! The options that several commands share.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::values::{List, ListOf, any_solver, grouped, seconds};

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
    pub threads: Option<NonZeroUsize>,
    /// Use no wider vectors than this
    #[arg(long, value_name = "LEVEL", default_value = "best")]
    pub simd: Level,
    /// Stop a solver before its tables pass this many MiB
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = grouped::<u64>)]
    pub max_memory: u64,
    /// Stop a solver after this long on one input
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    Baseline,
    Avx2,
    Best,
}

// The choice of one solver for each day.
#[derive(Args)]
pub struct Solvers {
    /// Use this solver for the day that it belongs to; give one for each day
    #[arg(long = "solver", value_name = "SOLVER", value_parser = any_solver())]
    pub names: Vec<String>,
}

// The choice of solvers to compare, for the commands that take both days.
#[derive(Args)]
pub struct SolverLists {
    /// Use this solver for the day that it belongs to; a,b compares several
    #[arg(long = "solver", value_name = "SOLVER", value_parser = ListOf(any_solver()))]
    pub lists: Vec<List>,
}
