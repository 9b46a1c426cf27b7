//! What a path says of the puzzle that its file belongs to.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rollkey::Day;

const YEARS: RangeInclusive<u32> = 2015..=2039;
const PUZZLES: [(Day, u32); 2] = [(Day::Fourteen, 2023), (Day::Eighteen, 2019)];
const TEXT_EXTENSIONS: [&str; 6] = ["txt", "text", "in", "input", "dat", "data"];
/// A file with a word that starts like this, such as `14.answers.txt`, is no input.
const COMPANIONS: [&str; 5] = ["ans", "expected", "notes", "output", "solution"];
const YEAR_WORDS: [&str; 4] = ["y", "year", "aoc", "advent"];

/// What a path says of its file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Naming {
    /// The days whose input it can be.
    pub days: Vec<Day>,
    pub has_year: bool,
}

/// The path to look for a year and a day in. For `.` in `/home/me/2023/14` that is `2023/14`.
pub fn title(folder: &Path) -> PathBuf {
    match folder.canonicalize() {
        Ok(real) if folder.file_name().is_none() => {
            let numbered = real.iter().rev().take_while(|name| !numbers(name.as_ref()).is_empty());
            real.iter().skip(real.iter().count() - numbered.count()).collect()
        }
        _ => folder.into(),
    }
}

/// Whether the file's own name is that of an input, unlike `README` or `Makefile2`.
pub fn is_named_as_input(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_day =
        |number: &Numeral| PUZZLES.iter().any(|(day, _)| number.value == u32::from(day.number()));
    stem.contains("input")
        || !stem.contains(char::is_alphabetic)
        || numbers(file.file_name().unwrap_or_default().as_ref()).iter().any(is_day)
}

/// What the path says of `file`, which lies below a folder whose [`title`] is `folder`.
pub fn naming(folder: &Path, file: &Path) -> Naming {
    let (mut above, mut below) = (numbers(folder), numbers(file));
    let mut all: Vec<&mut Numeral> = above.iter_mut().chain(&mut below).collect();
    // `aoc18/07.txt` is of 2018, but `aoc18.txt` and `2019/aoc18/1.txt` are of day 18.
    if !all.iter().any(|number| YEARS.contains(&number.value))
        && let Some((_, outer)) = all.split_last_mut()
    {
        for number in outer.iter_mut().filter(|number| number.follows_year && number.value < 100) {
            number.value += if YEARS.contains(&(2000 + number.value)) { 2000 } else { 0 };
        }
    }
    let year = all.iter().map(|number| number.value).rfind(|value| YEARS.contains(value));
    // The folder may be called `backup-14`, so only a name like `14` or `day14` counts there, and
    // only if no name below it has `day` and a number.
    let says_day = below.iter().any(|number| number.follows_day);
    let above =
        above.iter().filter(|number| !says_day && (number.follows_day || number.is_whole_name));
    let named: Vec<&Numeral> = above.chain(&below).collect();

    let fits = |number: &Numeral, (day, its_year): (Day, u32)| {
        number.value == u32::from(day.number()) && year.is_none_or(|year| year == its_year)
    };
    let innermost_day = named.iter().rfind(|number| number.follows_day);
    let is_other_day =
        innermost_day.is_some_and(|number| !PUZZLES.iter().any(|&puzzle| fits(number, puzzle)));
    let may_be_input = !is_other_day && is_text(file);
    let puzzles =
        PUZZLES.into_iter().filter(|&puzzle| named.iter().any(|number| fits(number, puzzle)));
    let days = puzzles.filter(|_| may_be_input).map(|(day, _)| day).collect();
    Naming { days, has_year: year.is_some() }
}

fn is_text(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let has_text_extension = name.rsplit_once('.').is_none_or(|(_, extension)| {
        TEXT_EXTENSIONS.contains(&extension) || extension.parse::<u8>().is_ok()
    });
    let mut words = name.split(|c: char| !c.is_alphabetic());
    has_text_extension && !words.any(|word| COMPANIONS.iter().any(|start| word.starts_with(start)))
}

/// A run of digits in a path.
struct Numeral {
    value: u32,
    follows_day: bool,
    follows_year: bool,
    is_whole_name: bool,
}

fn numbers(path: &Path) -> Vec<Numeral> {
    let mut numbers = Vec::new();
    for name in path {
        let name = name.to_string_lossy().to_lowercase();
        let mut word = "";
        for run in runs(&name) {
            match run.parse() {
                Ok(value) => numbers.push(Numeral {
                    value,
                    follows_day: word.ends_with("day"),
                    follows_year: YEAR_WORDS.contains(&word),
                    is_whole_name: run == name,
                }),
                Err(_) => word = run.trim_end_matches(['-', '_', ' ', '.']),
            }
        }
    }
    numbers
}

/// `path` with zeros before its numbers, so that they sort by value.
pub fn padded(path: &Path) -> PathBuf {
    let pad =
        |run: &str| run.parse().map_or_else(|_| run.into(), |value: u64| format!("{value:020}"));
    runs(&path.to_string_lossy()).map(pad).collect::<String>().into()
}

/// `text` in runs of digits and runs of all else.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.filter_map(|run| str::from_utf8(run).ok())
}
