//! What `why` and `test` share: a file as a case, its causes as JSON, and the commands that show
//! its right steps.

use rollkey::stress::{Case, Cause};
use rollkey::{Day, Part, Resources};
use serde::{Serialize, Serializer};

use crate::io::fault::Fault;
use crate::io::progress;
use crate::io::source::{Source, decode};
use crate::io::text::printable;
use crate::subprocess::CommandLine;

/// A file as it is saved. Without a `day`, its content tells.
pub fn read(source: &Source, day: Option<Day>, resources: Resources) -> Result<Case, Fault> {
    let bytes = source.bytes().map_err(|error| Fault::new(format!("{error:#}")))?;
    let text = decode(&bytes);
    let day = day.unwrap_or_else(|| Day::of(&text));
    let case = progress::watch(&source.name(), resources, |it| Case::new(&text, day, &it));
    let case = case.map_err(|error| Fault::in_text(&error, &text))?;
    Ok(case.with_file(source.name(), bytes))
}

/// Writes `causes` as JSON has them.
pub fn serialize_causes<S: Serializer>(causes: &[Cause], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields<'a> {
        id: &'a str,
        part: u8,
        message: &'a str,
    }
    let fields = causes.iter().map(|it| (it.mistake.id(), it.part.number(), &it.message));
    out.collect_seq(fields.map(|(id, part, message)| Fields { id, part, message }))
}

/// `word` as a shell reads it back, and safe to print.
pub fn shell_word(word: &str) -> String {
    printable(&CommandLine::of_words(vec![word.into()]).text)
}

/// The commands that show the right steps for a part of the input in `file`.
pub fn step_commands(day: Day, part: Part, file: &str) -> String {
    let file = shell_word(file);
    let number = part.number();
    match (day, part) {
        (Day::Fourteen, Part::One) => format!("  rollkey day14 {file} --tilts 1 --board\n"),
        (Day::Fourteen, Part::Two) => format!(
            "  rollkey day14 {file} --trace      # the load after each spin\n  \
             rollkey diff {file} log.txt       # the first wrong board that you print\n"
        ),
        (Day::Eighteen, _) => format!(
            "  rollkey day18 {file} --part {number} --route      # a shortest route\n  \
             rollkey diff {file} --part {number} --keys ORDER  # the first wrong move of yours\n"
        ),
    }
}
