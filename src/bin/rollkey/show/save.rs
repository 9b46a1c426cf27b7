//! Writes a file whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::signals::Signals;

pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        // A device or a pipe is written to, never replaced.
        return fs::write(path, bytes);
    }
    // A link stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let signals = Signals::defer()?;
    let mut file = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |name| fs::File::create_new(name))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    signals.resume()
}
