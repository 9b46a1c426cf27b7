//! The command line of `rollkey test`.

use std::fs;
use std::path::{Path, PathBuf};

use rollkey::stress::Shape;
use rollkey::{Day, either};

use crate::io::console::Misuse;
use crate::io::options::{grouped, one_of};
use crate::io::source::Source;
use crate::subprocess::{CommandLine, Habits, command_line};

#[derive(clap::Args)]
#[command(after_help = "\
The program may print what it likes. Its answer is the last number that it calls 'Part 1' or \
'Part 2', or else the last number of all. The exit status is 0 for a pass, and 1 for a failure.

Examples:
  rollkey test day14 --run 'python3 day14.py'            it reads standard input
  rollkey test day14 --run './day14 {}' input.txt        it takes a path; try this file first
  rollkey test day18 --run 'node b.js' --as input.txt --split")]
pub struct Arguments {
    /// The puzzle that the program solves
    #[arg(value_parser = one_of(&Day::ALL, day_name))]
    pub day: Day,
    /// Inputs to try first, as they are saved
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The program. The input is on standard input, and {} is its path
    #[arg(long, value_name = "CMD", value_parser = command_line)]
    pub run: CommandLine,
    /// Cases of the official shape, or of any that the rules allow
    #[arg(long, default_value = "official")]
    #[arg(value_parser = one_of(&[Shape::Official, Shape::Any], shape_name))]
    pub shape: Shape,
    /// Run the first N cases of the plan [default: all, about 140]
    #[arg(long, value_name = "N", value_parser = grouped::<usize>)]
    pub cases: Option<usize>,
    /// Which random cases follow the core
    #[arg(long, value_name = "N", default_value = "0", value_parser = grouped::<u64>)]
    pub seed: u64,
    /// Save the failing input
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The verdict as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub habits: Habits,
}

const fn day_name(day: Day) -> &'static str {
    if matches!(day, Day::Fourteen) { "day14" } else { "day18" }
}

const fn shape_name(shape: Shape) -> &'static str {
    if matches!(shape, Shape::Official) { "official" } else { "any" }
}

impl Arguments {
    pub fn check(&self) -> Result<(), Misuse> {
        let Self { day, habits, files, run, .. } = self;
        if *day == Day::Fourteen && (habits.split || habits.split_as.is_some()) {
            let option = if habits.split { "--split" } else { "--split-as" };
            return Err(Misuse(format!("{option} is for day18")));
        } else if self.cases == Some(0) && files.is_empty() {
            return Err(Misuse("with --cases 0, name a FILE to try".into()));
        }
        let output = self.output.as_ref().and_then(|path| fs::canonicalize(path).ok());
        let opened = files.iter().chain(&habits.opens).chain(&habits.split_as);
        let mut read = opened.map(|path| &**path).chain(run.words.iter().map(Path::new));
        let is_output = |path: &&Path| output.is_some() && fs::canonicalize(path).ok() == output;
        let kept = self.output.as_deref().filter(|path| path.is_file() && !may_be_replaced(path));
        let Some(path) = read.find(is_output).or(kept) else { return Ok(()) };
        let path = path.display();
        Err(Misuse(format!("-o would write over {path}: remove it, or name another file")))
    }
}

/// Whether the file is empty, or holds nothing but a grid that is smaller than a real input.
fn may_be_replaced(path: &Path) -> bool {
    const LEAST_REAL_CELLS: usize = 81 * 81;
    let Ok(text) = Source::File(path.into()).read() else { return false };
    let grid = either::clean(&text, Day::of(&text)).unwrap_or_default();
    grid.split_whitespace().eq(text.split_whitespace()) && grid.len() < LEAST_REAL_CELLS
}
