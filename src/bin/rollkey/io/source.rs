//! From a file or a pipe to text, without reading past the limit.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rollkey::either::Outline;
use rollkey::{Day, MAX_CELLS};

use super::console::{Misuse, note};

/// Where the text of an input comes from.
pub enum Source {
    Standard,
    File(PathBuf),
    /// A built-in or generated input.
    Text {
        name: String,
        text: String,
    },
}

impl Source {
    /// `-` is standard input.
    pub fn at(path: &Path) -> Self {
        if path.as_os_str() == "-" { Self::Standard } else { Self::File(path.into()) }
    }

    /// What to read when no file is named: a pipe, but never a keyboard.
    pub fn piped() -> Result<Self, Misuse> {
        if io::stdin().is_terminal() {
            return Err(Misuse("name a FILE with the puzzle input, or pipe the input in".into()));
        }
        Ok(Self::Standard)
    }

    pub fn name(&self) -> String {
        match self {
            Self::Standard => "-".into(),
            Self::File(path) => path.display().to_string(),
            Self::Text { name, .. } => name.clone(),
        }
    }

    pub fn read(&self) -> anyhow::Result<String> {
        Ok(decode(&self.bytes()?).into_owned())
    }

    /// The input as it is saved.
    pub fn bytes(&self) -> anyhow::Result<Vec<u8>> {
        match self {
            Self::Standard => read_bytes(io::stdin().lock()),
            Self::File(path) => read_bytes(File::open(path).context("cannot open it")?),
            Self::Text { text, .. } => Ok(text.clone().into()),
        }
    }
}

/// Prints the notes on the input `name`: what was left out round its grid, and whether
/// that looks cut or doubled.
pub fn show_notes(name: &str, text: &str, day: Day) {
    for text in Outline::of(text, day).into_iter().flat_map(|outline| outline.notes) {
        note(&format!("{name}: {text}"));
    }
}

/// UTF-8, or UTF-16 after its byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn read_bytes(mut reader: impl Read) -> anyhow::Result<Vec<u8>> {
    const CHUNK: usize = 1 << 16;
    let mut bytes = Vec::with_capacity(CHUNK);
    let mut spaces = 0;
    let mut nuls = 0;
    loop {
        let start = bytes.len();
        let read = reader.by_ref().take(CHUNK as u64).read_to_end(&mut bytes);
        if read.context("cannot read it")? < CHUNK {
            return Ok(bytes);
        }
        for byte in &bytes[start..] {
            spaces += usize::from(byte.is_ascii_whitespace());
            nuls += usize::from(*byte == 0);
        }
        check_size(bytes.len(), spaces, nuls)?;
    }
}

/// Refuses a text of `bytes`, with so many spaces and NULs, that is too large in any encoding.
fn check_size(bytes: usize, spaces: usize, nuls: usize) -> anyhow::Result<()> {
    const LONGEST_BYTE_ORDER_MARK: usize = 3;
    let too_many = format!("the input is over the limit of {} million", MAX_CELLS / 1_000_000);
    let marks = bytes - spaces - nuls;
    // In UTF-16 each cell and each space comes with one NUL.
    let cells = marks.max(nuls.saturating_sub(spaces));
    ensure!(cells <= MAX_CELLS + LONGEST_BYTE_ORDER_MARK, "{too_many} cells");
    // A grid with one column has two spaces a cell, in its line ends.
    ensure!(spaces <= 2 * marks + MAX_CELLS, "{too_many} spaces and blank lines");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tallest_grid_passes_in_utf_16_with_crlf() {
        assert!(check_size(2 + 6 * MAX_CELLS, 2 * MAX_CELLS, 3 * MAX_CELLS).is_ok());
    }
}
