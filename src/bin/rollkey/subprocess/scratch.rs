//! The private folder that holds a program's input, and for `--as` a copy of its surroundings.
//!
//! The program may write where it likes, so its files are copied, and a link is copied as what it
//! leads to. Only what is too large to copy is linked: installed packages, a build that the command
//! names, and large folders above the current one.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, bail};
use walkdir::WalkDir;

use crate::io::console::Misuse;
use crate::io::signals::{self, Guard, Leftover, undisturbed};

/// What the copy of the current folder may hold.
const HERE: Budget = Budget { bytes: 100_000_000, files: 10_000 };
/// What the copies of the folders above it may hold together.
const ABOVE: Budget = Budget { bytes: 20_000_000, files: 2_000 };
/// How many folders above are taken outside a repository.
const LEVELS_WITHOUT_REPOSITORY: usize = 2;

const REPOSITORIES: [&str; 4] = [".git", ".hg", ".svn", ".jj"];
const PACKAGES: [&str; 3] = ["node_modules", ".venv", "venv"];
/// The folders of builds and caches.
const BUILDS: &str = "target __pycache__ .tox .mypy_cache .cache .gradle .stack-work dist-newstyle \
                      .zig-cache .idea";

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
enum Copying {
    Folder,
    File,
    Link,
}

impl Scratch {
    pub fn new() -> anyhow::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let root = signals::guard(|| Ok(Root(builder.prefix("rollkey-").tempdir()?.keep())));
        let root = root.context("cannot make a scratch folder")?;
        Ok(Self { folder: root.0.clone(), root })
    }

    /// Copies the current folder and those above it, for a `command` that will be given the files
    /// at the relative paths `inputs`.
    pub fn copy_surroundings(&mut self, command: &str, inputs: &[&PathBuf]) -> anyhow::Result<()> {
        let here = env::current_dir().context("cannot find the current folder")?;
        let top = top_of(&here);
        let inputs = inputs.iter().map(|input| here.join(input)).collect();
        let lister = Lister { command, inputs, scratch: self.root.0.canonicalize()? };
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
            let children = WalkDir::new(folder).min_depth(1).max_depth(1);
            // Files first: a helper beside the folder is the likeliest import.
            let children = children.sort_by_key(|it| (it.path().is_dir(), it.path().to_owned()));
            for path in children.into_iter().flatten().map(walkdir::DirEntry::into_path) {
                if path != below {
                    let copies = lister.list(&path, &mut budget);
                    entries.extend(copies.unwrap_or_else(|| vec![(path, Copying::Link)]));
                }
            }
        }

        // The copy keeps the folders' names, from which some programs learn their day.
        let base = top.parent().unwrap_or(top);
        let copy_of = |path: &Path| self.root.0.join(path.strip_prefix(base).unwrap_or(path));
        for (path, entry) in &entries {
            undisturbed(|| make(path, entry, &copy_of(path)))
                .with_context(|| format!("cannot copy {}", path.display()))?;
        }
        self.folder = copy_of(&here);
        Ok(())
    }

    /// Writes a file at the relative path `name`, whatever the last run has left there.
    pub fn put(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = self.folder.join(name);
        undisturbed(|| {
            let _ = fs::remove_file(&path);
            path.parent().map(make_folder).transpose()?;
            fs::write(&path, bytes)
        })
    }
}

/// The highest folder that a program in `here` may import from.
fn top_of(here: &Path) -> &Path {
    let is_repository = |folder: &&Path| REPOSITORIES.iter().any(|it| folder.join(it).exists());
    // These hold everybody's files, or all of the user's.
    let shared = [env::home_dir(), env::temp_dir().canonicalize().ok(), Some("/tmp".into())];
    let is_own = |folder: &&Path| {
        folder.parent().is_some() && !shared.iter().flatten().any(|it| it.starts_with(folder))
    };
    let near = here.ancestors().take(1 + LEVELS_WITHOUT_REPOSITORY).take_while(is_own);
    here.ancestors().find(is_repository).or_else(|| near.last()).unwrap_or(here)
}

struct Lister<'a> {
    command: &'a str,
    inputs: Vec<PathBuf>,
    scratch: PathBuf,
}

impl Lister<'_> {
    /// What comes into the copy from `start` down, if that fits the `budget`, which then pays.
    fn list(&self, start: &Path, budget: &mut Budget) -> Option<Vec<(PathBuf, Copying)>> {
        let mut left = *budget;
        let mut entries = Vec::new();
        let mut walk = WalkDir::new(start).follow_links(true).into_iter();
        while let Some(found) = walk.next() {
            // What cannot be read, the program could not read either.
            let Ok(found) = found else { continue };
            left.files = left.files.checked_sub(1)?;
            let entry = if found.file_type().is_dir() {
                let entry = self.folder_entry(found.path());
                if !matches!(entry, Some(Copying::Folder)) {
                    walk.skip_current_dir();
                }
                entry
            } else if found.file_type().is_file() && fs::File::open(found.path()).is_ok() {
                left.bytes = left.bytes.checked_sub(found.metadata().map_or(0, |it| it.len()))?;
                Some(Copying::File)
            } else {
                None
            };
            entries.extend(entry.map(|entry| (found.into_path(), entry)));
        }
        *budget = left;
        Some(entries)
    }

    fn folder_entry(&self, folder: &Path) -> Option<Copying> {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let is_build = BUILDS.split_whitespace().any(|it| it == name);
        let has_packages = PACKAGES.contains(&&*name) || folder.join("pyvenv.cfg").exists();
        // An input must never be written through a link.
        if self.inputs.iter().any(|input| input.starts_with(folder)) {
            Some(Copying::Folder)
        } else if has_packages || (is_build && self.command.contains(&*name)) {
            Some(Copying::Link)
        } else {
            let is_own = self.scratch.ends_with(&*name);
            (!is_build && !is_own && !REPOSITORIES.contains(&&*name)).then_some(Copying::Folder)
        }
    }
}

fn make(original: &Path, entry: &Copying, copy: &Path) -> io::Result<()> {
    match entry {
        Copying::Folder => make_folder(copy),
        Copying::File => fs::copy(original, copy).map(drop),
        #[cfg(unix)]
        Copying::Link => std::os::unix::fs::symlink(original, copy),
        #[cfg(not(unix))]
        Copying::Link => Ok(()),
    }
}

fn make_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
