//! The `rollkey` program: arguments → inputs → one record each → a table, JSON or Markdown.
//!
//! A layer uses only those above it in this table.
//!
//! | layer | job |
//! | --- | --- |
//! | `text.rs`, `misuse.rs`, `console.rs` | a user's text kept as text, and messages |
//! | `options/` | clap's types, and nothing that acts |
//! | `input/` | files, trees of folders, and the table of answers |
//! | `run/` | one solve to one record, and its times |
//! | `output/` | a record to a table, JSON or Markdown |
//! | `rival/` | someone else's program as a child process, and the numbers that it prints |
//! | `case/` | an input with its right answers, and the causes of wrong ones |
//! | `hunt/` | the search for a small case on which a program fails |
//! | `race/` | programs timed in turns |
//! | `verdict/` | what `why`, `test` and `race` found, as text or JSON |
//! | `show/` | scenes, then pictures, then the terminal or a file |
//! | `commands/` | one file a command: glue alone |

mod case;
mod commands;
mod console;
mod hunt;
mod input;
mod misuse;
mod options;
mod output;
mod race;
mod rival;
mod run;
mod show;
mod text;
mod verdict;

use std::process::ExitCode;

use misuse::Misuse;
use options::Command;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let status = match options::parse() {
        Command::All(arguments) => commands::all::run(&arguments),
        Command::Day14(arguments) => commands::solve::day14(&arguments),
        Command::Day18(arguments) => commands::solve::day18(&arguments),
        Command::Check(arguments) => commands::check::run(&arguments),
        Command::Gen(arguments) => commands::generate::run(&arguments),
        Command::Show(arguments) => commands::show::run(&arguments),
        Command::Test(arguments) => commands::test::run(&arguments),
        Command::Why(arguments) => commands::why::run(&arguments),
        Command::Race(arguments) => commands::race::run(&arguments),
        Command::Completions(arguments) => commands::completions::run(&arguments),
    };
    status.unwrap_or_else(|error| {
        console::complain(&format!("{error:#}"));
        ExitCode::from(if error.is::<Misuse>() { 2 } else { 1 })
    })
}
