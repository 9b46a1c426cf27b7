//! Writes a file whole, or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::show::signals::Signals;

pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = match fs::metadata(path) {
        // Whoever opened standard output holds that very file, and may be appending to it.
        Ok(_) if is_open_as(path, io::stdout()) => {
            io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
        }
        // A device or a pipe is written to, never replaced.
        Ok(found) if !found.is_file() => fs::write(path, bytes),
        Ok(found) => replace(&behind_links(path), bytes, Some(&found)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            replace(&behind_links(path), bytes, None)
        }
        Err(error) => Err(error),
    };
    // A reader that has seen enough is no failure.
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Whether writing `output` would destroy the `input`, which is standard input if `None`.
pub fn is_input(output: &Path, input: Option<&Path>) -> bool {
    let real = |path| fs::canonicalize(path).ok();
    output.is_file()
        && input.map_or_else(|| is_open_as(output, io::stdin()), |it| real(it) == real(output))
}

/// Where a chain of links ends, whether or not there is a file yet. The chain must be no loop.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

fn replace(path: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    let signals = Signals::defer()?;
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Not everyone may give a file away, and then it stays the writer's.
            let _ = fchown(&file, None, Some(old.gid()));
            let _ = fchown(&file, Some(old.uid()), None);
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    signals.resume()
}

#[cfg(unix)]
fn is_open_as(path: &Path, stream: impl std::os::fd::AsFd) -> bool {
    let both = rustix::fs::stat(path).ok().zip(rustix::fs::fstat(stream).ok());
    both.is_some_and(|(named, open)| (named.st_dev, named.st_ino) == (open.st_dev, open.st_ino))
}

#[cfg(not(unix))]
fn is_open_as<Stream>(_: &Path, _: Stream) -> bool {
    false
}
