//! The boards in a log. Cubes never move, so they show where a board starts and which way it lies.

use rollkey::Cell;
use rollkey::day14::Board;

use crate::subprocess::plain_text;

/// About the memory that a byte of a log takes, with its copies and the lists of its boards.
pub const BYTES_A_BYTE: u64 = 8;

/// One of the eight ways in which a board can lie: its rows are reversed (bit 0), its columns are
/// (bit 1), and then it is transposed (bit 2).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct View(pub u8);

impl View {
    pub const UPRIGHT: Self = Self(0);

    /// This view after some quarter turns clockwise.
    pub fn turned(self, turns: usize) -> Self {
        Self((0..turns % 4).fold(self.0, |bits, _| bits ^ if bits < 4 { 5 } else { 6 }))
    }

    /// Where `cell` comes in the printing of a board like `input`.
    fn index(self, input: &Board, Cell { row, column }: Cell) -> usize {
        let y = if self.0 & 1 == 0 { row } else { input.height() - 1 - row };
        let x = if self.0 & 2 == 0 { column } else { input.width() - 1 - column };
        if self.0 < 4 { y * input.width() + x } else { x * input.height() + y }
    }
}

pub fn cells_of(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    let width = board.width();
    (0..board.height()).flat_map(move |row| (0..width).map(move |column| Cell { row, column }))
}

/// A board as a log has it.
pub struct Printed {
    cells: Box<[u8]>,
    /// A bit for each view that fits its shape and misplaces the fewest cubes.
    pub views: u8,
}

impl Printed {
    pub const fn allows(&self, view: View) -> bool {
        self.views >> view.0 & 1 == 1
    }

    /// This board as `input` lies, if it was printed in `view`.
    pub fn upright(&self, input: &Board, view: View) -> Result<Board, rollkey::Error> {
        let mut text = String::new();
        for cell in cells_of(input) {
            text.extend((cell.column == 0).then_some('\n'));
            text.push(self.cells[view.index(input, cell)].into());
        }
        text.parse()
    }
}

/// The boards of the size of `input` in `log`.
pub fn boards_in(log: &str, input: &Board) -> Vec<Printed> {
    let (width, height) = (input.width(), input.height());
    let size = width * height;
    let cubes: Vec<Cell> = cells_of(input).filter(|&it| input.get(it) == Some('#')).collect();
    // The cubes out of place in the best views, those views, and whether they may be the input's.
    let fit = |cells: &[u8], row: usize| {
        let count = cells.iter().map(|&it| usize::from(it == b'#')).sum::<usize>();
        let misplaced = [0, 1, 2, 3, 4, 5, 6, 7].map(|view| {
            let (along, across) = if view < 4 { (width, height) } else { (height, width) };
            let is_kept = |&&cube: &&Cell| cells[View(view).index(input, cube)] == b'#';
            let kept = cubes.iter().filter(is_kept).count();
            if row == across && row != along { usize::MAX } else { count + cubes.len() - 2 * kept }
        });
        let least = misplaced.into_iter().fold(usize::MAX, usize::min);
        // Cubes that have rolled say nothing of the view.
        let is_near = least <= 2 + cubes.len() / 2;
        let views = misplaced.iter().rfold(0, |views, &it| views << 1 | u8::from(it == least));
        let plainest = if misplaced[0] < usize::MAX { 1 } else { 1 << 4 };
        (least, if is_near { views } else { plainest }, is_near || count == cubes.len())
    };

    let mut boards = Vec::new();
    let is_rows = |length: usize| [width, height].contains(&length) || length.is_multiple_of(size);
    for_each_block(log, is_rows, |cells, runs| {
        let board_at = |start: usize| {
            let run = runs.partition_point(|&end| end <= start);
            let row = runs.get(run)? - run.checked_sub(1).map_or(0, |before| runs[before]);
            Some((fit(cells.get(start..start + size)?, row), row))
        };
        let is_exact = |start| board_at(start).is_some_and(|((misplaced, ..), _)| misplaced == 0);
        let mut start = 0;
        while let Some(((misplaced, views, is_alike), row)) = board_at(start) {
            let end = start + size;
            let later = &runs[runs.partition_point(|&it| it <= start)..];
            // A rule of `#` or `.` can be as wide as a row, and a row of a larger board as long
            // as this whole one.
            let is_board = misplaced == 0
                || (cells[start..end].contains(&b'O')
                    && (row <= width.max(height) || is_alike)
                    && (is_exact(end)
                        || !later.iter().take_while(|&&it| it < end).any(|&it| is_exact(it))));
            if is_board {
                boards.push(Printed { cells: cells[start..end].into(), views });
            }
            start = if is_board { end } else { later[0] };
        }
    });
    boards
}

/// Visits the cells of each block of lines that no other text parts, and where their runs end.
///
/// A *run* is the cells of one line or list, with only spaces and punctuation between them. One
/// whose length `is_rows` refuses is other text.
fn for_each_block(
    log: &str,
    is_rows: impl Fn(usize) -> bool,
    mut visit: impl FnMut(&[u8], &[usize]),
) {
    let (mut cells, mut runs) = (Vec::new(), Vec::new());
    let end_run = |cells: &mut Vec<u8>, runs: &mut Vec<usize>| {
        let start = runs.last().copied().unwrap_or(0);
        if cells.len() > start && is_rows(cells.len() - start) {
            runs.push(cells.len());
        } else {
            cells.truncate(start);
        }
    };
    let is_cell = |byte: &u8| b".#Oo".contains(byte);
    let is_in_word = |byte: &u8| is_cell(byte) || byte.is_ascii_alphanumeric();
    let mut is_in_list = false;
    for line in plain_text(log).replace("\\n", " ").lines() {
        let runs_before = runs.len();
        for word in line.as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b)) {
            match word {
                b"[" | b"(" => is_in_list = true,
                b"]" | b")" => is_in_list = false,
                _ if word.iter().all(is_cell) => cells.extend(word.to_ascii_uppercase()),
                _ if is_in_word(&word[0]) => {
                    end_run(&mut cells, &mut runs);
                    is_in_list = false;
                }
                _ => {}
            }
        }
        if !is_in_list {
            end_run(&mut cells, &mut runs);
            if runs.len() == runs_before && line.contains(|c: char| c.is_ascii_alphanumeric()) {
                visit(&cells, &runs);
                cells.clear();
                runs.clear();
            }
        }
    }
    end_run(&mut cells, &mut runs);
    visit(&cells, &runs);
}
