//! Finds the two days' inputs in a tree that holds every puzzle of every year.

use std::ops::RangeInclusive;
use std::path::Path;

use rollkey::Day;
use walkdir::{DirEntry, WalkDir};

use crate::input::{Input, Source};
use crate::output;

const YEARS: RangeInclusive<u32> = 2015..=2039;
const PUZZLES: [(Day, u32); 2] = [(Day::Fourteen, 2023), (Day::Eighteen, 2019)];
const TEXT_EXTENSIONS: [&str; 6] = ["txt", "text", "in", "input", "dat", "data"];
const BUILD_FOLDERS: [&str; 3] = ["target", "node_modules", "__pycache__"];
/// How the names begin of the text files that lie beside an input and are not one.
const COMPANIONS: [&str; 9] = [
    "answer",
    "cmakelists",
    "expected",
    "license",
    "makefile",
    "notes",
    "output",
    "readme",
    "requirements",
];

/// The inputs under `folder`, by day and then by name.
pub fn inputs_under(folder: &Path) -> Vec<Input> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || BUILD_FOLDERS.contains(&&*name))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut inputs = Vec::new();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => inputs.extend(input(folder, entry.path())),
            Ok(_) => {}
            Err(error) => output::note(&format!("skipped: {error}")),
        }
    }
    inputs.sort_by_key(|input| input.day);
    inputs
}

fn input(folder: &Path, path: &Path) -> Option<Input> {
    let days = days_named(folder, path.strip_prefix(folder).ok()?);
    let (mut day, source) = (*days.first()?, Source::File(path.into()));
    // A compiled program has no extension either.
    let may_be_binary = path.extension().is_none();
    if (may_be_binary || days.len() > 1)
        && let Ok(text) = source.read()
    {
        if may_be_binary && text.contains('\0') {
            return None;
        }
        day = if days.len() > 1 { Day::of(&text) } else { day };
    }
    Some(Input::new(source, day))
}

/// The days whose input `file` can be, going by its path alone.
fn days_named(folder: &Path, file: &Path) -> Vec<Day> {
    let (above, below) = (numbers(folder), numbers(file));
    let year = above.iter().chain(&below).map(|it| it.value).rfind(|value| YEARS.contains(value));
    // The folder's own path may be anything, so it counts only where it is plain and nothing
    // below it says more.
    let says_day = below.iter().any(|it| it.follows_day);
    let above = above.iter().filter(|it| !says_day && (it.follows_day || it.is_whole_name));
    let named: Vec<&Number> = above.chain(&below).collect();

    let fits = |number: &Number, (day, its_year): (Day, u32)| {
        number.value == u32::from(day.number()) && year.is_none_or(|year| year == its_year)
    };
    let innermost_day = named.iter().rfind(|it| it.follows_day);
    let is_other_day = innermost_day.is_some_and(|it| !PUZZLES.iter().any(|&p| fits(it, p)));
    if is_other_day || !is_text(file) {
        return Vec::new();
    }
    let puzzles = PUZZLES.into_iter().filter(|&puzzle| named.iter().any(|it| fits(it, puzzle)));
    puzzles.map(|(day, _)| day).collect()
}

fn is_text(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let has_text_extension = name.rsplit_once('.').is_none_or(|(_, extension)| {
        TEXT_EXTENSIONS.contains(&extension) || extension.parse::<u8>().is_ok()
    });
    let mut words = name.split(|c: char| !c.is_alphabetic());
    has_text_extension && !words.any(|word| COMPANIONS.iter().any(|it| word.starts_with(it)))
}

/// A run of digits in a path.
struct Number {
    value: u32,
    follows_day: bool,
    is_whole_name: bool,
}

fn numbers(path: &Path) -> Vec<Number> {
    let mut numbers = Vec::new();
    for name in path {
        let name = name.to_string_lossy().to_lowercase();
        let runs: Vec<&[u8]> =
            name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
        let mut word = "";
        for run in runs.iter().filter_map(|run| str::from_utf8(run).ok()) {
            match run.parse() {
                Ok(value) => numbers.push(Number {
                    value,
                    follows_day: word.ends_with("day"),
                    is_whole_name: runs.len() == 1,
                }),
                Err(_) => word = run.trim_end_matches(['-', '_', ' ', '.']),
            }
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days(folder: &str, file: &str) -> Vec<u8> {
        days_named(Path::new(folder), Path::new(file)).into_iter().map(Day::number).collect()
    }

    #[test]
    fn the_usual_layouts_are_taken() {
        let boards = "day14.txt year2023/day14.txt 2023/14/input inputs/14.txt day14/07.txt \
                      y2023d14.in Day_14.TXT 2023-14.txt input14.txt 2023/day14/18.txt input.14";
        for file in boards.split_whitespace() {
            assert_eq!(days(".", file), [14], "{file}");
        }
        assert_eq!(days(".", "2019/Day18/input.txt"), [18]);
        assert_eq!(days(".", "day14/18.txt"), [14, 18]);
    }

    #[test]
    fn other_puzzles_and_other_files_are_left() {
        let others = "2019/day14.txt day14.py 2023/day18.txt aoc2021/14/input day07/14.txt \
                      day140.txt 2014.txt 2019/day14/18.txt day14/README day14/answers.txt";
        for file in others.split_whitespace() {
            assert!(days(".", file).is_empty(), "{file}");
        }
    }

    #[test]
    fn the_folder_counts_where_it_is_plain() {
        assert_eq!(days("aoc/2023/14", "input"), [14]);
        assert_eq!(days("real/day18", "07.txt"), [18]);
        assert_eq!(days("aoc2022/inputs", "2023/14.txt"), [14]);
        assert!(days("aoc/2019", "day14.txt").is_empty());
        assert!(days("backup-14", "07.txt").is_empty());
    }
}
