//! Someone else's program as a child process.
//!
//! A [`Program`] gets its input in a `scratch` folder, runs as a `child`, and leaves a `run`.

mod arguments;
#[cfg(unix)]
mod child;
mod run;
mod scratch;

use std::fs::File;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, bail};
use rollkey::Part;
use rollkey::day18::Map;

use crate::io::console::{Misuse, note};
use crate::io::source::decode;
pub use arguments::{CommandLine, Habits, command_line, quoted};
pub use run::{Run, plain_text};
use scratch::Scratch;

/// In a command, this stands for the path of the input.
const PLACEHOLDER: &str = "{}";

/// A program as its author wrote it, and how it is given an input.
pub struct Program {
    line: CommandLine,
    pub habits: Habits,
    scratch: Scratch,
    runs_in_scratch: bool,
    /// The relative path of the input.
    input: PathBuf,
    is_unbuffered: bool,
}

impl Program {
    pub fn new(line: &CommandLine, habits: &Habits) -> anyhow::Result<Self> {
        if habits.split && habits.part == Some(Part::One) {
            bail!(Misuse("--split is for part 2, so it cannot go with --part 1".into()));
        }
        if let Some(word) = line.shell_syntax().filter(|_| !habits.shell) {
            note(&format!("there is no shell, so {word} is taken as it is: for one, give --shell"));
        }
        let opened: Vec<&PathBuf> = habits.opens.iter().chain(&habits.split_as).collect();
        if let Some(folder) = opened.iter().find(|path| path.is_dir()) {
            bail!(Misuse(format!("{} is a folder, and cannot hold the input", folder.display())));
        }
        if habits.opens.is_some() && habits.opens == habits.split_as {
            bail!(Misuse("--as and --split-as name one file: use --split".into()));
        }
        let mut scratch = Scratch::new()?;
        if !opened.is_empty() {
            scratch.copy_surroundings(&line.text, &opened)?;
        }
        let unnamed = if opened.is_empty() { "input.txt" } else { "rollkey-input.txt" };
        Ok(Self {
            line: line.clone(),
            habits: habits.clone(),
            scratch,
            runs_in_scratch: !opened.is_empty(),
            input: habits.opens.clone().unwrap_or(unnamed.into()),
            is_unbuffered: false,
        })
    }

    /// Asks Python not to buffer its output, which it would lose if it were killed.
    pub fn unbuffered(self) -> Self {
        Self { is_unbuffered: true, ..self }
    }

    /// Runs it on the bytes of an `input`. A map is split here if the program wants that.
    pub fn run(&self, input: &[u8], timeout: Duration) -> anyhow::Result<Run> {
        self.run_with(input, &[], timeout)
    }

    /// Runs it as `COMMAND FILE solves`. `FILE` is left out if the command has a place for it, and
    /// is the `saved` file of the input where that will do.
    pub fn run_timer(
        &self,
        input: &[u8],
        saved: Option<&str>,
        solves: u64,
        timeout: Duration,
    ) -> anyhow::Result<Run> {
        let solves = solves.to_string();
        if self.line.text.contains(PLACEHOLDER) {
            return self.run_with(input, &[&solves], timeout);
        }
        let saved = saved.filter(|_| !self.runs_in_scratch && !self.habits.split);
        self.run_with(input, &[saved.unwrap_or(&self.input_path()), &solves], timeout)
    }

    fn run_with(&self, input: &[u8], more: &[&str], timeout: Duration) -> anyhow::Result<Run> {
        let mut command = self.command(more)?;
        command.stdin(self.put(input).context("cannot write the copy of the input")?);
        if self.runs_in_scratch {
            command.current_dir(&self.scratch.folder).env("PWD", &self.scratch.folder);
        }
        if self.is_unbuffered {
            command.env("PYTHONUNBUFFERED", "1");
        }
        #[cfg(unix)]
        let run = child::run(command, timeout);
        #[cfg(not(unix))]
        let run: Result<Run, _> =
            Err("that needs Unix, or WSL on Windows").inspect(|_| _ = timeout);
        let run = run.map_err(|error| self.cannot_start(&error.to_string()))?;
        // By POSIX, these are a shell's statuses for a command that it cannot find or run.
        let status = run.status.and_then(|status| status.code());
        if self.habits.shell && matches!(status, Some(126 | 127)) && run.out.is_empty() {
            bail!(Misuse(format!("cannot run {}: {}", self.line.text, run.err.trim())));
        }
        Ok(run)
    }

    fn input_path(&self) -> String {
        self.scratch.folder.join(&self.input).to_string_lossy().into()
    }

    /// Writes the files that it reads, and opens the input.
    fn put(&self, input: &[u8]) -> std::io::Result<File> {
        let split = || {
            let map = decode(input).parse::<Map>().ok().and_then(|map| map.split().ok());
            map.map_or_else(|| input.to_vec(), |map| map.as_str().into())
        };
        if let Some(name) = &self.habits.split_as {
            self.scratch.put(name, &split())?;
        }
        self.scratch.put(&self.input, self.habits.split.then(split).as_deref().unwrap_or(input))?;
        File::open(self.scratch.folder.join(&self.input))
    }

    fn command(&self, more: &[&str]) -> anyhow::Result<Command> {
        let path = self.input_path();
        if self.habits.shell {
            let script = self.line.text.trim_end().replace(PLACEHOLDER, &quoted(&path));
            let script = more.iter().fold(script, |script, word| script + " " + &quoted(word));
            let mut command = Command::new("sh");
            command.args(["-c", &script]);
            return Ok(command);
        }
        let mut program = PathBuf::from(&self.line.words[0]);
        if self.runs_in_scratch && program.components().count() > 1 {
            // The copy of a script finds the input beside itself.
            let copy = self.scratch.folder.join(&program);
            program = if copy.exists() { copy } else { path::absolute(program)? };
        }
        let mut command = Command::new(program);
        let arguments = self.line.words[1..].iter().map(|word| word.replace(PLACEHOLDER, &path));
        command.args(arguments).args(more);
        Ok(command)
    }

    fn cannot_start(&self, cause: &str) -> Misuse {
        let name = Path::new(&self.line.words[0]);
        let is_here = name.components().count() == 1 && name.is_file();
        let hint =
            if is_here { "; for the file here, put ./ or its interpreter before it" } else { "" };
        Misuse(format!("cannot run {}: {cause}{hint}", name.display()))
    }
}
