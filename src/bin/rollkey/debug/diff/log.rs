//! The boards in a log. Cubes never move, so they show where a board starts and which way it lies.
//!
//! A *run* is the cells of one line or list, with only spaces and punctuation between them. It
//! counts if it is as long as a row, a column or some whole boards. A *block* is the runs between
//! two lines of other text, and no board reaches from one block into the next.

use std::mem;

use rollkey::day14::Board;
use rollkey::{Cell, Error};

use crate::subprocess::plain_text;

/// One of the eight ways in which a board can lie: its rows are reversed (bit 0), its columns are
/// (bit 1), and then it is transposed (bit 2).
pub type View = u8;

pub const UPRIGHT: View = 0;
const TRANSPOSED: View = 4;

/// Other text, which ends the last line, the last run and the last block of a log.
pub const END: &str = "\nend\nend\n";

pub fn cells_of(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    let width = board.width();
    (0..board.height()).flat_map(move |row| (0..width).map(move |column| Cell { row, column }))
}

/// A board of the log, set upright from each view that its cubes allow, the plainest first.
pub type Readings = Vec<(View, Board)>;

pub struct Scanner<'a> {
    input: &'a Board,
    size: usize,
    cubes: Vec<Cell>,
    /// The line that has not ended yet.
    line: String,
    is_in_list: bool,
    /// The cells of this block that are in no board yet.
    cells: Vec<u8>,
    /// Where each run ends in `cells`.
    runs: Vec<usize>,
    /// The round rocks that it has read, in boards or not.
    pub rocks: u64,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a Board) -> Self {
        Self {
            input,
            size: input.width() * input.height(),
            cubes: cells_of(input).filter(|&cell| input.get(cell) == Some('#')).collect(),
            line: String::new(),
            is_in_list: false,
            cells: Vec::new(),
            runs: Vec::new(),
            rocks: 0,
        }
    }

    /// The bytes that it holds of the log.
    pub const fn held(&self) -> usize {
        self.line.len() + self.cells.len()
    }

    /// Takes the next `piece` of the log, and gives the boards that are complete with it.
    pub fn read(&mut self, piece: &str) -> Vec<Result<Readings, Error>> {
        self.line += piece;
        if !piece.ends_with(['\n', '\r']) {
            return Vec::new();
        }
        let text = plain_text(&mem::take(&mut self.line)).replace("\\n", " ");
        text.lines().flat_map(|line| self.read_line(line)).collect()
    }

    fn read_line(&mut self, line: &str) -> Vec<Result<Readings, Error>> {
        let is_cell = |byte: &u8| matches!(byte, b'.' | b'#' | b'O' | b'o');
        let is_in_word = |byte: &u8| is_cell(byte) || byte.is_ascii_alphanumeric();
        let before = self.run_start();
        for word in line.as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b)) {
            match word {
                b"[" | b"(" => self.is_in_list = true,
                b"]" | b")" => self.is_in_list = false,
                _ if word.iter().all(is_cell) => self.cells.extend(word.to_ascii_uppercase()),
                _ if is_in_word(&word[0]) => self.end_run(),
                _ => {}
            }
        }
        if self.is_in_list {
            return Vec::new();
        }
        self.end_run();
        let after = self.cells.len();
        let ends_block = after == before && line.contains(|c: char| c.is_ascii_alphanumeric());
        if ends_block || after / self.size > before / self.size {
            return self.take_boards(ends_block);
        }
        Vec::new()
    }

    fn run_start(&self) -> usize {
        self.runs.last().copied().unwrap_or(0)
    }

    fn end_run(&mut self) {
        self.is_in_list = false;
        let run = &self.cells[self.run_start()..];
        let length = run.len();
        self.rocks += run.iter().map(|&cell| u64::from(cell == b'O')).sum::<u64>();
        let is_line = [self.input.width(), self.input.height()].contains(&length);
        if is_line || (length > 0 && length.is_multiple_of(self.size)) {
            self.runs.push(self.cells.len());
        }
        self.cells.truncate(self.run_start());
    }

    /// Removes the boards from the front of the block. One whose cubes are not the input's waits
    /// for the cells of another, since it may be a line of `#` or `.` and the start of a board.
    fn take_boards(&mut self, ends_block: bool) -> Vec<Result<Readings, Error>> {
        let is_exact = |start| self.fit(start).is_some_and(|(misplaced, _)| misplaced == 0);
        let mut boards = Vec::new();
        let mut start = 0;
        while let Some((misplaced, views)) = self.fit(start) {
            let end = start + self.size;
            if misplaced > 0 && !ends_block && self.cells.len() < end + self.size {
                break;
            }
            let cells = &self.cells[start..end];
            let later = &self.runs[self.runs.partition_point(|&run| run <= start)..];
            let mut inner = later.iter().copied().take_while(|&run| run < end);
            let is_plausible = !views.is_empty() && cells.contains(&b'O');
            if misplaced == 0 || (is_plausible && (is_exact(end) || !inner.any(is_exact))) {
                let upright = |view| Ok((view, self.upright(cells, view).parse()?));
                boards.push(views.into_iter().map(upright).collect());
                start = end;
            } else {
                start = later[0];
            }
        }
        let taken = if ends_block { self.cells.len() } else { start };
        self.cells.drain(..taken);
        self.runs = self.runs.iter().filter(|&&run| run > taken).map(|run| run - taken).collect();
        boards
    }

    /// For the board at `start`, the fewest cubes out of place in any view, and those views. There
    /// is no view if it seems to be a row of some larger board.
    fn fit(&self, start: usize) -> Option<(usize, Vec<View>)> {
        let cells = self.cells.get(start..start + self.size)?;
        let run = self.runs.partition_point(|&end| end <= start);
        let row = self.runs[run] - start;
        let sides = [self.input.width(), self.input.height()];
        let fits_shape = |&view: &View| {
            let is_transposed = usize::from(view >= TRANSPOSED);
            row == sides[is_transposed] || row != sides[1 - is_transposed]
        };
        let count: usize = cells.iter().map(|&cell| usize::from(cell == b'#')).sum();
        let misplaced = |view: View| {
            let kept = self.cubes.iter().filter(|&&cube| cells[self.index(cube, view)] == b'#');
            (count + self.cubes.len() - 2 * kept.count(), view)
        };
        let mut fits: Vec<_> = (0..8).filter(fits_shape).map(misplaced).collect();
        let (least, _) = *fits.iter().min()?;
        if least <= 2 + self.cubes.len() / 2 {
            fits.retain(|&(misplaced, _)| misplaced == least);
        } else {
            // Cubes that have rolled say nothing of the view.
            fits.truncate(usize::from(sides.contains(&row) || count == self.cubes.len()));
        }
        Some((least, fits.into_iter().map(|(_, view)| view).collect()))
    }

    /// Where `cell` comes in a board that is printed in `view`.
    fn index(&self, Cell { row, column }: Cell, view: View) -> usize {
        let (width, height) = (self.input.width(), self.input.height());
        let y = if view & 1 == 0 { row } else { height - 1 - row };
        let x = if view & 2 == 0 { column } else { width - 1 - column };
        if view < TRANSPOSED { y * width + x } else { x * height + y }
    }

    /// The text of a board as the input lies, if `cells` were printed in `view`.
    fn upright(&self, cells: &[u8], view: View) -> String {
        let mut text = String::new();
        for cell in cells_of(self.input) {
            text.extend((cell.column == 0).then_some('\n'));
            text.push(cells[self.index(cell, view)].into());
        }
        text
    }
}
