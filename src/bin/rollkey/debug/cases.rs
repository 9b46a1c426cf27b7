//! What `why` and `test` share: a file as a case, its causes as JSON, paragraphs for the terminal,
//! and the commands that show its right steps.

use std::iter;

use rollkey::stress::{Case, Cause, Paragraph};
use rollkey::{Day, Part, Resources};
use serde::{Serialize, Serializer};

use crate::io::console::{BAD, BOLD, GOOD};
use crate::io::fault::Fault;
use crate::io::progress;
use crate::io::source::{Source, decode};
use crate::io::text::{printable, wrapped};
use crate::subprocess::quoted;

/// A file as it is saved. Without a `day`, its content tells.
pub fn read(source: &Source, day: Option<Day>, resources: Resources) -> Result<Case, Fault> {
    let bytes = source.bytes().map_err(|error| Fault::new(format!("{error:#}")))?;
    let text = decode(&bytes);
    let day = day.unwrap_or_else(|| Day::of(&text));
    let case =
        progress::watch(&source.name(), resources, |resources| Case::new(&text, day, &resources));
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
    out.collect_seq(causes.iter().map(|Cause { mistake, part, message, .. }| Fields {
        id: mistake.id(),
        part: part.number(),
        message,
    }))
}

/// The `paragraphs` for a terminal. The lead of the first is the verdict, which `is_good` or not.
pub fn styled(paragraphs: &[Paragraph], is_good: bool) -> String {
    let styles = [if is_good { GOOD } else { BAD }].into_iter().chain(iter::repeat(BOLD));
    let shown = paragraphs.iter().zip(styles).map(|(Paragraph { lead, text, listing }, style)| {
        let text = wrapped(&format!("{lead}{text}"), "");
        let text =
            text.replacen(lead, &format!("{style}{lead}{style:#}"), usize::from(!lead.is_empty()));
        listing.iter().fold(text, |text, line| format!("{text}  {}\n", printable(line)))
    });
    shown.collect::<Vec<_>>().join("\n")
}

/// `word` as a shell reads it back, and safe to print.
pub fn shell_word(word: &str) -> String {
    printable(&quoted(word))
}

/// The commands that show the right steps for a part of the input in `file`.
pub fn step_commands(day: Day, part: Part, file: &str) -> Vec<String> {
    let file = shell_word(file);
    let number = part.number();
    match (day, part) {
        (Day::Fourteen, Part::One) => vec![format!("rollkey day14 {file} --tilts 1 --board")],
        (Day::Fourteen, Part::Two) => vec![
            format!("rollkey day14 {file} --trace      # the load after each spin"),
            format!("rollkey diff {file} log.txt       # the first wrong board that you print"),
        ],
        (Day::Eighteen, _) => vec![
            format!("rollkey day18 {file} --part {number} --route      # a shortest route"),
            format!(
                "rollkey diff {file} --part {number} --keys ORDER  # the first wrong move of yours"
            ),
        ],
    }
}
