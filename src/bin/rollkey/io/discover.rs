//! Finds the two days' inputs in a tree that holds every puzzle of every year.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rollkey::day14::Board;
use rollkey::day18::Map;
use rollkey::{Day, Error, InputKind};
use walkdir::{DirEntry, WalkDir};

use super::console::note;
use super::names::{Naming, is_named_as_input, naming, padded, title};
use super::source::Source;

/// The folders of builds and caches.
pub const BUILD_FOLDERS: &[&str] = &[
    "target",
    "__pycache__",
    ".tox",
    ".mypy_cache",
    ".cache",
    ".gradle",
    ".stack-work",
    "dist-newstyle",
    ".zig-cache",
    ".idea",
];
/// The folders of installed packages.
pub const PACKAGE_FOLDERS: &[&str] = &["node_modules", ".venv", "venv"];
/// File names to try in a linked folder. If two paths to the folder give each of these the same
/// days, then following both would find nothing new.
const PROBES: [&str; 5] = ["input", "14", "18", "day14", "day18"];

/// The inputs under `folder`, by day and then by name, with 25 before 100.
pub fn inputs_under(folder: &Path) -> Vec<(Day, Source)> {
    let title = title(folder);
    let naming = |path: &Path| naming(&title, path.strip_prefix(folder).unwrap_or(path));
    let top = folder.canonicalize().unwrap_or_default();
    // Links can lead to a folder in exponentially many ways, so they enter it only once for each
    // result of the probes. One that leads above the top is a loop.
    let mut followed = BTreeSet::new();
    let mut may_follow = |link: &Path| {
        let target = link.canonicalize().unwrap_or_default();
        !top.starts_with(&target)
            && followed.insert((target, PROBES.map(|name| naming(&link.join(name)))))
    };
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(|entry| {
        let is_linked_folder = entry.path_is_symlink() && entry.file_type().is_dir();
        is_wanted(entry.path()) && (!is_linked_folder || may_follow(entry.path()))
    });

    let mut inputs = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                let file = entry.into_path();
                inputs.extend(day_of(&file, &naming(&file)).map(|day| (day, file)));
            }
            Ok(_) => {}
            Err(error) => {
                let (Some(path), Some(cause)) = (error.path(), error.io_error()) else { continue };
                if !path.is_symlink() || path.exists() {
                    skip(path, &format!("cannot read it: {cause}"));
                } else if is_wanted(path) && !naming(path).days.is_empty() {
                    skip(path, &format!("a broken link: {cause}"));
                }
            }
        }
    }
    sorted(inputs)
}

/// [`inputs_under`], or if no name says the day, the files right in `folder` that are grids.
pub fn inputs_or_grids_under(folder: &Path) -> Vec<(Day, Source)> {
    let inputs = inputs_under(folder);
    if !inputs.is_empty() {
        return inputs;
    }
    let grid = |path: PathBuf| {
        let text = Source::File(path.clone()).read().ok()?;
        let day = Day::of(&text);
        fault(&text, day).is_none().then_some((day, path))
    };
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).into_iter().flatten();
    let files = entries.map(DirEntry::into_path).filter(|path| is_wanted(path) && path.is_file());
    sorted(files.filter_map(grid).collect())
}

fn is_wanted(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // `make` needs `CMakeFiles` in a copy of its folder, so that is in neither list.
    let skipped = [BUILD_FOLDERS, PACKAGE_FOLDERS, &["CMakeFiles"]];
    !name.starts_with('.') && !skipped.concat().contains(&&*name)
}

fn sorted(mut inputs: Vec<(Day, PathBuf)>) -> Vec<(Day, Source)> {
    inputs.sort_by_cached_key(|(day, path)| (*day, padded(path)));
    inputs.into_iter().map(|(day, path)| (day, Source::File(path))).collect()
}

fn skip(path: &Path, reason: &str) {
    note(&format!("skipped {}: {reason}", path.display()));
}

/// The day of the file at `path`, unless it is no input. A damaged file with the name of an input
/// is taken, so that its fault is shown.
fn day_of(path: &Path, naming: &Naming) -> Option<Day> {
    let day = *naming.days.first()?;
    let Ok(text) = Source::File(path.into()).read() else { return Some(day) };
    let day = if naming.days.len() > 1 { Day::of(&text) } else { day };
    let name = path.file_name()?.to_string_lossy().to_lowercase();

    let fault = fault(&text, day);
    let has_extension = path.extension().is_some();
    let is_program =
        text.starts_with("#!") || (fault == Some(InputKind::Binary) && !name.contains("input"));
    let is_named = is_named_as_input(path);
    let reason = match fault {
        _ if is_program && !has_extension => return None,
        // A page of notes may quote a grid.
        None if !is_named && !name.contains(char::is_numeric) => {
            return is_mostly_cells(&text).then_some(day);
        }
        Some(_) if !is_named && !has_extension && !is_mostly_cells(&text) => return None,
        Some(_) if !is_named => "it is no grid, and is not named like an input",
        Some(kind) if !naming.has_year && is_nothing_like_grid(&text, kind) => {
            "it is nothing like a grid, and its path does not name the puzzle's year"
        }
        _ => return Some(day),
    };
    skip(path, reason);
    None
}

fn fault(text: &str, day: Day) -> Option<InputKind> {
    let error = match day {
        Day::Fourteen => text.parse::<Board>().err(),
        Day::Eighteen => text.parse::<Map>().err(),
    };
    if let Some(Error::Input { kind, .. }) = error { Some(kind) } else { None }
}

fn is_nothing_like_grid(text: &str, fault: InputKind) -> bool {
    match fault {
        InputKind::LoginReply | InputKind::TooLarge => false,
        InputKind::Empty | InputKind::Binary | InputKind::NotAGrid => true,
        _ => !text.contains(['#', 'O', '@']),
    }
}

fn is_mostly_cells(text: &str) -> bool {
    let marks = text.chars().filter(|c| !c.is_whitespace()).count();
    2 * text.matches(['#', '.', 'O', '@']).count() > marks
}
