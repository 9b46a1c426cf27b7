//! The private folder that holds a program's input, and for `--as` a copy of its surroundings.
//!
//! The program may write where it likes, so its files are copied, with their times. A link stays a
//! link. What is too large to copy becomes one: installed packages, a build that the command names,
//! and large folders above the current one.

use std::io::Write;
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, bail};

use crate::io::console::Misuse;
use crate::io::discover::{BUILD_FOLDERS, PACKAGE_FOLDERS};
use crate::io::signals::{self, Guard, Leftover, undisturbed};

/// What the copy of the current folder may hold.
const HERE: Budget = Budget { bytes: 100_000_000, files: 10_000 };
/// What the copies of the folders above it may hold together.
const ABOVE: Budget = Budget { bytes: 20_000_000, files: 2_000 };
/// How many folders above are taken outside a repository.
const LEVELS_WITHOUT_REPOSITORY: usize = 2;

const REPOSITORIES: [&str; 4] = [".git", ".hg", ".svn", ".jj"];

pub struct Scratch {
    root: Guard<Root>,
    /// Where the program runs, if it runs in the copy.
    pub folder: PathBuf,
}

struct Root(PathBuf);

impl Leftover for Root {
    fn clean_up(&self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

#[derive(Clone, Copy)]
struct Budget {
    bytes: u64,
    files: usize,
}

/// How a path comes into the copy.
enum Entry {
    Folder,
    File,
    /// A link that holds this path.
    Link(PathBuf),
}

impl Scratch {
    pub fn new() -> anyhow::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let root = signals::guard(|| {
            Ok(Root(builder.prefix("rollkey-").tempdir()?.keep().canonicalize()?))
        });
        let root = root.context("cannot make a scratch folder")?;
        Ok(Self { folder: root.0.clone(), root })
    }

    /// Copies the current folder and those above it, for a `command` that will be given the files
    /// at the relative paths `inputs`.
    pub fn copy_surroundings(&mut self, command: &str, inputs: &[&PathBuf]) -> anyhow::Result<()> {
        let here = env::current_dir().context("cannot find the current folder")?;
        let top = top_of(&here);
        let inputs = inputs.iter().map(|input| here.join(input)).collect();
        let lister = Lister { command, inputs, scratch: &self.root.0 };
        let Some(mut entries) = lister.list(&here, &mut { HERE }) else {
            bail!(Misuse(format!(
                "--as copies the current folder, which is over the limit of {} MB or {} files: \
                 start in a smaller one",
                HERE.bytes / 1_000_000,
                HERE.files
            )));
        };
        let mut budget = ABOVE;
        let above = here.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
        for (below, folder) in here.ancestors().zip(above) {
            for path in children(folder).into_iter().filter(|path| path != below) {
                let copies = lister.list(&path, &mut budget);
                entries.extend(copies.unwrap_or_else(|| vec![(path.clone(), Entry::Link(path))]));
            }
        }

        // The copy keeps the folders' names, from which some programs learn their day.
        let base = top.parent().unwrap_or(top);
        let copy_of = |path: &Path| self.root.0.join(path.strip_prefix(base).unwrap_or(path));
        self.folder = copy_of(&here);
        for (path, entry) in &entries {
            let copy = copy_of(path);
            let made = undisturbed(|| match entry {
                Entry::Folder => self.make_folder(&copy),
                Entry::File => fs::copy(path, copy).map(drop),
                Entry::Link(target) => symlink(target, copy),
            });
            made.with_context(|| format!("cannot copy {}", path.display()))?;
        }
        // Only now can the links be followed. A folder gets its time after its contents are final.
        for (path, entry) in entries.iter().rev() {
            let copy = copy_of(path);
            if !matches!(entry, Entry::Link(_)) {
                fs::File::open(copy)?.set_modified(path.metadata()?.modified()?)?;
            } else if let Ok(original) = path.canonicalize() {
                // It leads to the copy of its target, or where there is none to the original.
                let target = copy_of(&original).canonicalize().unwrap_or(original);
                if copy.canonicalize().ok().as_ref() != Some(&target) {
                    undisturbed(|| fs::remove_file(&copy).and_then(|()| symlink(&target, copy)))?;
                }
            }
        }
        Ok(())
    }

    /// Writes a file at the relative path `name`. Whatever the last run has left there, this never
    /// writes through a link.
    pub fn put(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = self.folder.join(name);
        undisturbed(|| {
            self.make_folder(path.parent().unwrap_or(&self.folder))?;
            let _ = fs::remove_file(&path);
            fs::File::create_new(path)?.write_all(bytes)
        })
    }

    /// Makes `folder` and those above it real folders, in place of any links.
    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        if let Some(parent) = folder.parent().filter(|_| folder != self.root.0) {
            self.make_folder(parent)?;
        }
        if folder.is_symlink() {
            fs::remove_file(folder)?;
        }
        fs::create_dir_all(folder)
    }
}

/// The highest folder that a program in `here` may import from.
fn top_of(here: &Path) -> &Path {
    let is_repository = |folder: &&Path| REPOSITORIES.iter().any(|name| folder.join(name).exists());
    // These hold everybody's files, or all of the user's.
    let shared = [env::home_dir(), env::temp_dir().canonicalize().ok(), Some("/tmp".into())];
    let is_own = |folder: &&Path| {
        folder.parent().is_some() && !shared.iter().flatten().any(|path| path.starts_with(folder))
    };
    let near = here.ancestors().take(1 + LEVELS_WITHOUT_REPOSITORY).take_while(is_own);
    here.ancestors().find(is_repository).or_else(|| near.last()).unwrap_or(here)
}

/// What can be seen in `folder`. Files come first: a helper is the likeliest import.
fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| (path.is_dir(), path.clone()));
    paths
}

struct Lister<'a> {
    command: &'a str,
    inputs: Vec<PathBuf>,
    scratch: &'a Path,
}

impl Lister<'_> {
    /// What comes into the copy from `start` down, if that fits the `budget`, which is then
    /// reduced by it. A folder comes before its contents.
    fn list(&self, start: &Path, budget: &mut Budget) -> Option<Vec<(PathBuf, Entry)>> {
        let mut left = *budget;
        let mut entries = Vec::new();
        let mut pending = vec![start.to_owned()];
        while let Some(path) = pending.pop() {
            left.files = left.files.checked_sub(1)?;
            let Some(entry) = self.entry(&path) else { continue };
            match entry {
                Entry::Folder => pending.extend(children(&path)),
                Entry::File => {
                    left.bytes =
                        left.bytes.checked_sub(path.metadata().map_or(0, |file| file.len()))?;
                }
                Entry::Link(_) => {}
            }
            entries.push((path, entry));
        }
        *budget = left;
        Some(entries)
    }

    /// `None` if `path` is left out.
    fn entry(&self, path: &Path) -> Option<Entry> {
        let name = &*path.file_name().unwrap_or_default().to_string_lossy();
        let is_build = BUILD_FOLDERS.contains(&name);
        let has_packages = PACKAGE_FOLDERS.contains(&name) || path.join("pyvenv.cfg").exists();
        if path.is_dir() && self.inputs.iter().any(|input| input.starts_with(path)) {
            // Even a link, since an input is written into it.
            Some(Entry::Folder)
        } else if let Ok(target) = path.read_link() {
            Some(Entry::Link(target))
        } else if !path.is_dir() {
            // What cannot be read, the program could not read either.
            (path.is_file() && fs::File::open(path).is_ok()).then_some(Entry::File)
        } else if has_packages || (is_build && self.command.contains(name)) {
            Some(Entry::Link(path.into()))
        } else {
            let is_left_out = is_build || path == self.scratch || REPOSITORIES.contains(&name);
            (!is_left_out).then_some(Entry::Folder)
        }
    }
}

#[cfg(not(unix))]
fn symlink(_: &Path, _: PathBuf) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
