//! The command line: clap's types, one file a command, and nothing that acts.

pub mod all;
pub mod check;
pub mod completions;
pub mod generate;
pub mod race;
pub mod rival;
mod shared;
pub mod show;
pub mod solve;
pub mod test;
mod values;
pub mod why;

use std::env;

use clap::Parser;

pub use shared::{Format, Level, Limits, SolverLists, Solvers};

use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  rollkey day14 input.txt                 both answers for one board
  rollkey day18 input.txt --route         and the way that the robots walk
  rollkey why input.txt 91306             the mistake behind a wrong answer
  rollkey test day14 --run 'python3 a.py' a small input on which a.py is wrong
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
    /// Find a small input on which your own solver is wrong
    Test(test::Arguments),
    /// Name the mistake that gives a wrong answer
    Why(why::Arguments),
    /// Check other programs' answers, and time them beside rollkey
    Race(race::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

pub fn parse() -> Command {
    Command::try_parse().unwrap_or_else(|error| {
        // The message quotes the arguments, so it is made again without their control characters.
        let safe = env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        Command::try_parse_from(safe).err().unwrap_or(error).exit()
    })
}
