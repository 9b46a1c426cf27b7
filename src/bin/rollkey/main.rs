//! The `rollkey` program, cut by feature. Each feature's folder has its arguments, its work and
//! its report.
//!
//! | folder | job |
//! | --- | --- |
//! | `solve/` | `all`, `day14`, `day18`, `check` and `gen` |
//! | `debug/` | `test`, `why` and `diff` |
//! | `race/` | `race` |
//! | `show/` | `show` |
//! | `subprocess/` | someone else's program, as a child process |
//! | `io/` | files, folders, tables, signals and the console |

mod debug;
mod io;
mod race;
mod show;
mod solve;
mod subprocess;

use std::env;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use io::console::{self, Misuse};
use io::text::printable;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  rollkey day14 input.txt                   both answers for one board
  rollkey day18 input.txt --route           and the way that the robots walk
  rollkey why input.txt 91306               the mistake behind a wrong answer
  rollkey test day14 --run 'python3 a.py'   a small input on which a.py is wrong
  python3 a.py | rollkey diff input.txt     the first board that it prints wrong
  rollkey all ~/aoc                         solve and time every input in a tree
  rollkey show input.txt -o spin.gif        watch it
  rollkey gen day14 --size 1000 | rollkey day14 --cycle";

/// Fast, exact solvers for Advent of Code 2023 Day 14 and 2019 Day 18
#[derive(Parser)]
#[command(name = "rollkey", version, after_help = EXAMPLES, max_term_width = 100, defer = true)]
enum Command {
    /// Solve and time every input under a folder
    All(solve::AllArguments),
    /// Solve boards of 2023 Day 14: rocks on a tilted dish
    Day14(solve::Day14Arguments),
    /// Solve maps of 2019 Day 18: keys in a vault
    Day18(solve::Day18Arguments),
    /// Solve each input in a table of answers, and compare
    Check(solve::CheckArguments),
    /// Make a seeded random input
    #[command(subcommand)]
    Gen(solve::generate::Arguments),
    /// Animate an input in the terminal, or draw it into a GIF or a PNG
    Show(show::Arguments),
    /// Find a small input on which your own solver is wrong, and where the fault lies
    Test(debug::test::Arguments),
    /// Name the known mistakes that fit a wrong answer
    Why(debug::why::Arguments),
    /// Find the first wrong board in a log, or the first wrong move in an order of keys
    Diff(debug::diff::Arguments),
    /// Check other programs' answers, and time them beside rollkey
    Race(race::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(rollkey completions bash)")]
    Completions {
        /// The shell to write for
        shell: Shell,
    },
}

fn main() -> ExitCode {
    let status = match parse() {
        Command::All(arguments) => solve::all(&arguments),
        Command::Day14(arguments) => solve::day14(&arguments),
        Command::Day18(arguments) => solve::day18(&arguments),
        Command::Check(arguments) => solve::check(&arguments),
        Command::Gen(arguments) => solve::generate::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Test(arguments) => debug::test::run(&arguments),
        Command::Why(arguments) => debug::why::run(&arguments),
        Command::Diff(arguments) => debug::diff::run(&arguments),
        Command::Race(arguments) => race::run(&arguments),
        Command::Completions { shell } => completions(shell),
    };
    status.unwrap_or_else(|error| {
        console::complain(&format!("{error:#}"));
        ExitCode::from(if error.is::<Misuse>() { 2 } else { 1 })
    })
}

fn parse() -> Command {
    Command::try_parse().unwrap_or_else(|error| {
        // The message quotes the arguments, so it is made again without their control characters.
        let safe = env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        Command::try_parse_from(safe).err().unwrap_or(error).exit()
    })
}

fn completions(shell: Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "rollkey", &mut script);
    console::print(&String::from_utf8(script)?)?;
    Ok(ExitCode::SUCCESS)
}
