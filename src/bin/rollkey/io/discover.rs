//! Finds the two days' inputs in a tree that holds every puzzle of every year.

use std::collections::BTreeSet;
use std::fs;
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
    let mut walk = FolderWalk { top: folder, title, followed: BTreeSet::new(), inputs: Vec::new() };
    walk.visit(folder);
    sorted(walk.inputs)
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
    let paths = entries.filter(is_wanted).map(DirEntry::into_path);
    sorted(paths.filter(|path| path.is_file()).filter_map(grid).collect())
}

/// A walk through the tree under `top`, and through its links.
struct FolderWalk<'a> {
    top: &'a Path,
    title: PathBuf,
    /// Links can lead to a folder in exponentially many ways, so it is entered only once for each
    /// result of the [`PROBES`].
    followed: BTreeSet<(PathBuf, [Naming; PROBES.len()])>,
    inputs: Vec<(Day, PathBuf)>,
}

impl FolderWalk<'_> {
    fn naming(&self, path: &Path) -> Naming {
        naming(&self.title, path.strip_prefix(self.top).unwrap_or(path))
    }

    fn visit(&mut self, folder: &Path) {
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name();
        for entry in entries.into_iter().filter_entry(is_wanted) {
            match &entry {
                Ok(entry) if entry.path_is_symlink() => self.follow(entry.path()),
                Ok(entry) if entry.file_type().is_file() => self.consider(entry.path()),
                Ok(_) => {}
                Err(error) => {
                    if let Some(cause) = error.io_error() {
                        skip(error.path().unwrap_or(folder), &format!("cannot read it: {cause}"));
                    }
                }
            }
        }
    }

    fn follow(&mut self, link: &Path) {
        match fs::canonicalize(link) {
            Ok(target) if target.is_dir() => {
                let mut above = link.ancestors().skip(1).flat_map(fs::canonicalize);
                let is_loop = above.any(|folder| folder.starts_with(&target));
                let namings = PROBES.map(|name| self.naming(&link.join(name)));
                if !is_loop && self.followed.insert((target, namings)) {
                    self.visit(link);
                }
            }
            Ok(target) if target.is_file() => self.consider(link),
            Err(cause) if !self.naming(link).days.is_empty() => {
                skip(link, &format!("a broken link: {cause}"));
            }
            _ => {}
        }
    }

    fn consider(&mut self, file: &Path) {
        self.inputs.extend(day_of(file, &self.naming(file)).map(|day| (day, file.into())));
    }
}

fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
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
