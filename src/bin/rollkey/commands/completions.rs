//! `rollkey completions`

use std::process::ExitCode;

use clap::CommandFactory;

use crate::options::Command;
use crate::options::completions::Arguments;
use crate::output;

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Command::command(), "rollkey", &mut script);
    output::print(&String::from_utf8(script)?)?;
    Ok(ExitCode::SUCCESS)
}
