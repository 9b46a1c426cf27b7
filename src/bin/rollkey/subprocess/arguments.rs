//! The options of `test` and `race` that say how to run someone else's program.

use std::path::{Component, PathBuf};
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};
use rollkey::{Day, Part};

use crate::io::options::{part, seconds};

// A plain comment, since clap would print a doc comment as a command's summary: what a program
// expects and answers.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "The program")]
pub struct Habits {
    /// Run the command with sh -c, so that cd, &&, ~, X=1 and redirections work
    #[arg(long)]
    pub shell: bool,
    /// It opens this file: run it in a private copy of this folder, with the input there
    #[arg(long = "as", value_name = "PATH", value_parser = inside())]
    pub opens: Option<PathBuf>,
    /// It answers only this part
    #[arg(long, value_name = "1|2", value_parser = part(), hide_possible_values = true)]
    pub part: Option<Part>,
    /// Day 18: it answers part 2, and wants the map split already
    #[arg(long)]
    pub split: bool,
    /// Day 18: it opens this second file for part 2, and wants the split map there
    #[arg(long, value_name = "PATH", conflicts_with = "split", value_parser = inside())]
    pub split_as: Option<PathBuf>,
    /// End a run, and all that it started, after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
}

impl Habits {
    /// The one part that the program answers on this day, or `None` for both.
    pub fn part_of(&self, day: Day) -> Option<Part> {
        if self.split && day == Day::Eighteen { Some(Part::Two) } else { self.part }
    }
}

fn inside() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let names = path.components().filter(|step| *step != Component::CurDir);
        if names.clone().all(|step| matches!(step, Component::Normal(_)))
            && path.file_name().is_some()
        {
            return Ok(names.collect::<PathBuf>());
        }
        Err("it must be a file below the current folder. For ../input.txt, start one folder \
             higher, with --shell --run 'cd FOLDER && PROGRAM'")
    })
}

/// A command as it was typed, and as a shell would split it.
#[derive(Clone)]
pub struct CommandLine {
    pub text: String,
    /// At least one.
    pub words: Vec<String>,
}

pub fn command_line(text: &str) -> Result<CommandLine, &'static str> {
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    if words.is_empty() {
        return Err("name a program");
    }
    Ok(CommandLine { text: text.into(), words })
}

impl CommandLine {
    /// The command that has just these words.
    pub fn of_words(words: Vec<String>) -> Self {
        let quoted = words.iter().map(|word| quoted(word));
        Self { text: quoted.collect::<Vec<_>>().join(" "), words }
    }

    /// The first thing in it that only a shell understands.
    pub fn shell_syntax(&self) -> Option<String> {
        let program = &self.words[0];
        let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if program == "cd" || program.split_once('=').is_some_and(|(name, _)| is_name(name)) {
            return Some(program.clone());
        }
        let mut open_quote = None;
        let mut previous = ' ';
        for (at, c) in self.text.char_indices() {
            match (open_quote, c) {
                _ if previous == '\\' => {}
                (None, '\'' | '"') => open_quote = Some(c),
                (Some(quote), _) if c == quote => open_quote = None,
                (None, '~') if previous == ' ' => return Some(c.into()),
                (None, '<' | '>' | '|' | '&' | ';' | '$' | '`') => {
                    return Some(self.text[at..].chars().take_while(|&next| next == c).collect());
                }
                _ => {}
            }
            previous = c;
        }
        None
    }
}

/// `word` as a shell reads it back.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or(word.into()).into()
}
