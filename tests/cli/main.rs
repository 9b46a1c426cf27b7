//! The program as a user runs it.

mod all;
mod check;
mod contract;
mod diff;
mod files;
mod generate;
mod help;
mod limits;
#[cfg(unix)]
mod plumbing;
#[cfg(unix)]
mod processes;
#[cfg(unix)]
mod race;
mod show;
mod solve;
mod steps;
#[cfg(unix)]
mod subprocess;
#[cfg(unix)]
mod test;
mod why;

use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

const ROLLKEY: &str = env!("CARGO_BIN_EXE_rollkey");
/// What changes the program's colours, widths or threads, or a solver's buffer. No test inherits these.
const SETTINGS: [&str; 9] = [
    "CI",
    "CLICOLOR",
    "CLICOLOR_FORCE",
    "COLORTERM",
    "COLUMNS",
    "NO_COLOR",
    "PYTHONUNBUFFERED",
    "RAYON_NUM_THREADS",
    "TERM",
];

/// Part 1 is 8 and part 2 is 6.
const BOARD: &str = ".O#\n..O\nO..\n";
/// Part 1 is 11 and part 2 is 4.
const MAP: &str = "b.A...#\n##..@.#\n##....a\n";

/// A folder of files in which to run the program.
struct Desk(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        for (name, text) in files {
            desk.write(name, text);
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Every process of the tests starts here.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0);
        for name in SETTINGS {
            command.env_remove(name);
        }
        command
    }

    fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(ROLLKEY), arguments.split(' '), input.as_ref())
    }
}

impl Run {
    fn of(
        mut command: Command,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        input: &[u8],
    ) -> Self {
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // The program need not read all of it.
            scope.spawn(move || pipe.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails(&self, status: i32, words: &str) {
        assert!(self.err.contains(words), "no '{words}' in: {}", self.err);
        assert_eq!(self.status, status);
    }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Desk::with(&[]).run(arguments, input)
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}
