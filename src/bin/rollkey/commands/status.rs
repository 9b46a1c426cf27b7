//! The exit status of a command that ran.

use std::process::ExitCode;

pub const fn exit_status(is_good: bool) -> ExitCode {
    if is_good { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
