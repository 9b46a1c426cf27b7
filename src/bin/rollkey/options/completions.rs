//! `rollkey completions`

use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(rollkey completions bash)")]
pub struct Arguments {
    /// The shell to write for
    pub shell: Shell,
}
