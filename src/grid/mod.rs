//! Text to a checked rectangle of cells.
//!
//! Nearly every input has rows at equal distances in its text, and is used where it lies after
//! one vector pass. Any other is read line by line:
//!
//! | file | job |
//! | --- | --- |
//! | `lines` | the lines of a text, and places in it |
//! | `likeness` | whether a line is a row, whole or damaged, or other text |
//! | `wrapping` | rows in string literals, and cells with spaces between them |
//! | `span` | where the grid starts and ends among other text |
//! | `rows` | the rectangle, or its first fault |
//! | `kind` | the day of a text, and texts that are no input at all |
//! | `tidy` | these in turn, and notes on what was left out |

mod kind;
mod likeness;
mod lines;
mod rows;
mod span;
mod tidy;
mod wrapping;

use std::borrow::Cow;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use crate::bits::lowest;
use crate::error::{Error, InputKind};
use crate::puzzle::{Day, MAX_CELLS};
use lines::{BYTE_ORDER_MARK, fault_at};
use tidy::{Reading, offset_of, tidy};

/// A rectangle in which every cell belongs to one day's alphabet.
pub struct Grid<'a> {
    pub width: usize,
    pub height: usize,
    /// What was left out of the text, for a person to read.
    pub notes: Vec<String>,
    /// Row `y` starts at `y * stride`.
    cells: Cow<'a, [u8]>,
    stride: usize,
    text: &'a str,
    day: Day,
}

impl<'a> Grid<'a> {
    pub fn parse(text: &'a str, day: Day, level: Level) -> Result<Self, Error> {
        Self::in_place(text, day, level).map_or_else(|| Self::tidied(text, day), Ok)
    }

    fn tidied(text: &'a str, day: Day) -> Result<Self, Error> {
        let Reading { cells, width, notes, .. } = tidy(text, day)?;
        let (height, cells) = (cells.len() / width, Cow::Owned(cells));
        Ok(Self { width, height, notes, cells, stride: width, text, day })
    }

    /// The grid, if all its rows are separated by the same bytes as the first two.
    fn in_place(text: &'a str, day: Day, level: Level) -> Option<Self> {
        let body = text.trim_start_matches(BYTE_ORDER_MARK).trim_matches(['\n', '\r']);
        let first = body.lines().next()?;
        let width = first.len();
        let gap: &[u8] = if body.as_bytes().get(width) == Some(&b'\r') { b"\r\n" } else { b"\n" };
        let stride = width + gap.len();
        let height = (body.len() + gap.len()) / stride;

        let cells = body.as_bytes();
        let is_framed = height * stride == cells.len() + gap.len()
            && cells
                .chunks_exact(stride)
                .all(|row| row[width] == gap[0] && row[stride - 1] == b'\n');
        let is_valid = is_framed
            && width * height <= MAX_CELLS
            && width * height == dispatch!(level, simd => count_cells(simd, cells, day));
        is_valid.then_some(Self {
            width,
            height,
            notes: Vec::new(),
            cells: Cow::Borrowed(cells),
            stride,
            text,
            day,
        })
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.stride..][..self.width]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height).map(|y| self.row(y))
    }

    #[inline(always)]
    pub fn cell(&self, y: usize, x: usize) -> u8 {
        self.cells[y * self.stride + x]
    }

    /// The 64 bytes from column `x` of row `y`, and a bit for each that is still in that row.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, y: usize, x: usize) -> (u8x64<S>, u64) {
        let rest = &self.cells[y * self.stride + x..];
        let bytes = if let Some(bytes) = rest.first_chunk() {
            u8x64::load_array_ref(simd, bytes)
        } else {
            let mut padded = [0; 64];
            padded[..rest.len()].copy_from_slice(rest);
            u8x64::load_array(simd, padded)
        };
        (bytes, lowest(self.width - x))
    }

    /// An error that points at a cell.
    #[cold]
    pub fn fault(&self, y: usize, x: usize, kind: InputKind, cause: String) -> Error {
        fault_at(self.text, offset_of(self.text, self.day, y, x).unwrap_or(0), kind, cause)
    }
}

#[inline(always)]
fn count_cells<S: Simd>(simd: S, bytes: &[u8], day: Day) -> usize {
    // Sums of bytes fill whole vectors, and a lane of this many blocks cannot overflow.
    const BLOCKS: usize = 255;
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut total = rest.iter().filter(|&&byte| day.allows(byte)).count();
    let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    for run in blocks.chunks(BLOCKS) {
        let mut lanes = zero;
        for block in run {
            lanes += cells_among(u8x64::load_array_ref(simd, block), day).select(one, zero);
        }
        total += lanes.to_array().iter().map(|&lane| usize::from(lane)).sum::<usize>();
    }
    total
}

/// [`Day::allows`] in every lane.
#[inline(always)]
fn cells_among<S: Simd>(bytes: u8x64<S>, day: Day) -> mask8x64<S> {
    let marked = match day {
        Day::Fourteen => (bytes | 0x20).simd_eq(b'o'),
        Day::Eighteen => ((bytes | 0x20) - b'a').simd_lt(26) | bytes.simd_eq(b'@'),
    };
    marked | bytes.simd_eq(b'.') | bytes.simd_eq(b'#')
}

/// Refuses a size that no solver would accept.
pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
    match width.checked_mul(height) {
        Some(1..=MAX_CELLS) => Ok(()),
        _ => Err(Error::Recipe(format!(
            "a grid has from 1 to {} million cells, and {width}x{height} does not",
            MAX_CELLS / 1_000_000
        ))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn each_byte_counts_alike_in_a_vector_and_after_it() {
        for (byte, day) in (0..=255).flat_map(|it| [(it, Day::Fourteen), (it, Day::Eighteen)]) {
            let count = dispatch!(Level::new(), simd => count_cells(simd, &[byte; 65], day));
            assert_eq!(count, if day.allows(byte) { 65 } else { 0 });
        }
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn a_grid_read_in_place_is_the_tidied_one(text in "(\\.|\\.|#|O|\n|\n|\r\n|\r| ){0,12}") {
            if let Some(quick) = Grid::in_place(&text, Day::Fourteen, Level::new()) {
                let tidied = Grid::tidied(&text, Day::Fourteen).unwrap();
                prop_assert!(quick.rows().eq(tidied.rows()));
            }
        }
    }
}
