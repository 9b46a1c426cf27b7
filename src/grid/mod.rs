//! Text to a checked rectangle of cells.
//!
//! Nearly every input has rows at equal distances in its text, and is used where it lies after
//! one vector pass. Any other is read line by line:
//!
//! | file | job |
//! | --- | --- |
//! | `lines` | the lines of a text, and places in it |
//! | `extent` | where the grid starts and ends among other text |
//! | `wrappers` | string literals, arrays and fences |
//! | `reader` | these in turn, notes on what was left out, and the day of a text |
//! | `damage` | signs that a rectangle was cut or doubled |

mod damage;
mod extent;
mod lines;
mod reader;
mod wrappers;

use std::borrow::Cow;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x16, u8x64};

use crate::bits::lowest;
use crate::error::{Error, InputKind, Result};
use crate::puzzle::{Cell, Day, MAX_CELLS};
use damage::{open_side, size_note};
use lines::{BYTE_ORDER_MARK, fault_at, is_wall, with_line_feeds};
use reader::{CleanGrid, read};

/// A rectangle in which every cell belongs to one day's alphabet.
pub struct Grid<'a> {
    pub width: usize,
    pub height: usize,
    /// What was left out of the text, and whether the size looks wrong, for a person to read.
    pub notes: Vec<String>,
    /// Row `y` starts at `y * stride`.
    cells: Cow<'a, [u8]>,
    stride: usize,
    text: &'a str,
    /// No cell comes before this in the text.
    start: usize,
    /// Whether it is a map that is already known to have all four walls.
    is_walled: bool,
}

impl<'a> Grid<'a> {
    pub fn parse(text: &'a str, day: Day, level: Level) -> Result<Self> {
        let mut grid = match Self::in_place(text, day, level) {
            Some(grid) => grid,
            None => Self::line_by_line(text, day)?,
        };
        if day == Day::Eighteen && !grid.is_walled {
            let is_open = |at: &Cell| grid.cell(at.row, at.column) != b'#';
            if let Some((at, cause)) = open_side(grid.width, grid.height, is_open) {
                return Err(grid.fault(at.row, at.column, InputKind::CutMap, cause));
            }
        }
        if let Some(note) = size_note(day, grid.width, grid.height) {
            grid.notes.push(note);
        }
        Ok(grid)
    }

    #[cold]
    fn line_by_line(text: &'a str, day: Day) -> Result<Self> {
        let CleanGrid { cells, width, start, notes } = read(text, day)?;
        let (height, cells) = (cells.len() / width, cells.into());
        Ok(Self { width, height, notes, cells, stride: width, text, start, is_walled: false })
    }

    /// The grid, if all its rows are separated by the same bytes as the first two.
    #[inline(always)]
    fn in_place(text: &'a str, day: Day, level: Level) -> Option<Self> {
        let body = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_matches(['\n', '\r']);
        let bytes = body.as_bytes();
        let width = body.lines().next()?.len();
        let gap: &[u8] = if bytes.get(width) == Some(&b'\r') { b"\r\n" } else { b"\n" };
        let stride = width + gap.len();
        let height = (bytes.len() + gap.len()) / stride;

        let is_column =
            |(x, &byte): (usize, &u8)| bytes.chunks_exact(stride).all(|row| row[x] == byte);
        // This checks the line ends on its way, which spares a walled map the second pass.
        let is_walled = day == Day::Eighteen && has_outer_wall(bytes, width, gap);
        let is_valid = (is_walled || (width..).zip(gap).all(is_column))
            && height * stride == bytes.len() + gap.len()
            && width * height <= MAX_CELLS
            && width * height == dispatch!(level, simd => count_cells(simd, bytes, day));
        if !is_valid {
            return None;
        }

        let cells = bytes.into();
        let grid =
            Self { width, height, notes: Vec::new(), cells, stride, text, start: 0, is_walled };
        // Outside a wall, what passes for a row of keys and doors may be a title.
        let has_inner_walls = || grid.rows().filter(|row| is_wall(row)).count() > 1;
        (day == Day::Fourteen || is_walled || !has_inner_walls()).then_some(grid)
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
        let bytes = match rest.first_chunk() {
            Some(bytes) => u8x64::load_array_ref(simd, bytes),
            None => padded(simd, rest),
        };
        (bytes, lowest(self.width - x))
    }

    /// An error that points at a cell of a map, with the notes, which may hint at its cause.
    #[cold]
    pub fn fault(&self, y: usize, x: usize, kind: InputKind, cause: String) -> Error {
        // The letters of escapes such as `\n` are the only bytes between rows that look like cells.
        let text = self.text.as_bytes();
        let is_cell = |&at: &usize| Day::Eighteen.allows(text[at]) && !text[..at].ends_with(b"\\");
        let offset = (self.start..text.len()).filter(is_cell).nth(y * self.width + x);
        let causes = [&[cause], &self.notes[..]].concat();
        fault_at(&with_line_feeds(self.text), offset.unwrap_or(0), kind, causes.join("; "))
    }
}

/// Whether the first and the last row are walls, and each `gap` between rows has a wall on both sides.
fn has_outer_wall(bytes: &[u8], width: usize, gap: &[u8]) -> bool {
    let (seam, mask) = if gap.len() == 1 { (*b"#\n#?", 0xff_ffff) } else { (*b"#\r\n#", u32::MAX) };
    let seams = bytes[width - 1..].chunks_exact(width + gap.len()).filter_map(<[u8]>::first_chunk);
    let odd = seams.fold(0, |odd, &four| odd | u32::from_le_bytes(four) ^ u32::from_le_bytes(seam));
    // In a narrower map, four bytes would reach past the next row.
    width > 2
        && odd & mask == 0
        && is_wall(&bytes[..width])
        && is_wall(&bytes[bytes.len() - width..])
}

#[inline(always)]
fn padded<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    let mut block = [0; 64];
    block[..bytes.len()].copy_from_slice(bytes);
    u8x64::load_array(simd, block)
}

#[inline(always)]
fn count_cells<S: Simd>(simd: S, bytes: &[u8], day: Day) -> usize {
    // Each lane counts in one byte, which this many blocks cannot overflow.
    const BLOCKS: usize = 255;
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut total = cells_among(padded(simd, rest), day).to_bitmask().count_ones() as usize;
    let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    for run in blocks.chunks(BLOCKS) {
        let mut lanes = zero;
        for block in run {
            lanes += cells_among(u8x64::load_array_ref(simd, block), day).select(one, zero);
        }
        total += lanes.to_array().into_iter().map(usize::from).sum::<usize>();
    }
    total
}

/// [`Day::allows`] in every lane.
#[inline(always)]
fn cells_among<S: Simd>(bytes: u8x64<S>, day: Day) -> mask8x64<S> {
    // x86's wide vectors can look each byte up by its low four bits, in which `#`, `.`, `@` and `O`
    // differ. That misses `o` on a board, which is then read line by line.
    let (piece, table) = match day {
        Day::Fourteen => ((bytes | 0x20).simd_eq(b'o'), *b"...#...........O"),
        Day::Eighteen => (bytes.simd_eq(b'@'), *b"@..#............"),
    };
    let symbols = if S::u8s::LEN > 16 {
        let table = u8x64::block_splat(u8x16::load_array(bytes.simd, table));
        table.swizzle_dyn_within_blocks(bytes).simd_eq(bytes)
    } else {
        piece | bytes.simd_eq(b'.') | bytes.simd_eq(b'#')
    };
    match day {
        Day::Fourteen => symbols,
        Day::Eighteen => symbols | ((bytes | 0x20) - b'a').simd_lt(26),
    }
}

/// Refuses a size that no solver would accept.
pub fn check_size(width: usize, height: usize) -> Result<()> {
    let allowed = format!("from 1 to {} million cells", MAX_CELLS / 1_000_000);
    let cause = || format!("a grid has {allowed}, and {width}x{height} does not");
    let is_allowed = (1..=MAX_CELLS).contains(&width.saturating_mul(height));
    if is_allowed { Ok(()) } else { Err(Error::Recipe(cause())) }
}
