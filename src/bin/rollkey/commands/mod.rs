//! One file a command: its arguments, and what it does with them.

pub mod all;
pub mod check;
pub mod completions;
pub mod generate;
pub mod race;
pub mod show;
pub mod solve;

use std::process::ExitCode;

const fn exit_status(is_good: bool) -> ExitCode {
    if is_good { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
