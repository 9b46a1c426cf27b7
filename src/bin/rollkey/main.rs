//! The `rollkey` program: arguments → inputs → one record each → a table, JSON or Markdown.

mod arguments;
mod commands;
mod discover;
mod expected;
mod input;
mod output;
mod progress;
mod record;
mod runner;
mod show;
mod timing;

use std::process::ExitCode;

use arguments::{Command, Misuse};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let status = match arguments::parse() {
        Command::All(arguments) => commands::all::run(&arguments),
        Command::Day14(arguments) => commands::solve::day14(&arguments),
        Command::Day18(arguments) => commands::solve::day18(&arguments),
        Command::Check(arguments) => commands::check::run(&arguments),
        Command::Gen(arguments) => commands::generate::run(&arguments),
        Command::Show(arguments) => commands::show::run(&arguments),
        Command::Race(arguments) => commands::race::run(&arguments),
        Command::Completions(arguments) => commands::completions::run(&arguments),
    };
    status.unwrap_or_else(|error| {
        output::complain(&format!("{error:#}"));
        ExitCode::from(if error.is::<Misuse>() { 2 } else { 1 })
    })
}
