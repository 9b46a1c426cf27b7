//! Day 14: the first board of a log that no number of tilts gives.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use rollkey::day14::{Board, Tilt};
use rollkey::{Cell, Resources};
use serde::Serialize;

use super::history::{GOAL, History, MOST_SPINS, hash};
use super::log::{END, Readings, Scanner, UPRIGHT, cells_of};
use crate::io::console::note;
use crate::io::text::{counted, wrapped};

/// About the memory that a byte of a line takes, with its copies and its boards.
const BYTES_PER_BYTE: u64 = 8;
/// The most spans that the text lists.
const MOST_SPANS: usize = 8;
/// The most rows and columns that it shows.
const WINDOW: usize = 16;

#[derive(Serialize)]
pub struct Finding {
    pub agrees: bool,
    /// Up to the first wrong one.
    boards: u64,
    first: Option<WrongBoard>,
    #[serde(skip)]
    pub text: String,
}

#[derive(Serialize)]
struct WrongBoard {
    tilts: i64,
    cells: Vec<[usize; 2]>,
}

/// Consecutive boards of a log, by their tilts. They go up or down by a tilt or a spin, and
/// `stride` is 0 while there is only one.
#[derive(Clone, Copy, Default)]
struct Span {
    first: i64,
    last: i64,
    stride: i64,
}

/// The true boards with which a log begins.
struct Prefix<'a> {
    history: History<'a>,
    boards: u64,
    /// The first few, and the latest.
    spans: Vec<Span>,
    /// The latest board, or else the input.
    latest: Board,
    /// Whether a board was true only in a view that its cubes do not call for.
    is_turned: bool,
}

/// Reads `log` up to its first wrong board, or until `patience` bytes have brought no new board.
pub fn compare(
    input: &Board,
    log: impl Iterator<Item = Result<String>>,
    patience: usize,
    limits: &Resources,
) -> Result<Finding> {
    let (history, latest) = (History::new(input, limits), input.clone());
    let mut prefix = Prefix { history, boards: 0, spans: Vec::new(), latest, is_turned: false };
    let mut scanner = Scanner::new(input);
    let mut seen = HashSet::new();
    let mut stale = 0;
    'log: for chunk in log.chain([Ok(END.into())]) {
        let so_far = || format!("no verdict after {}", counted(prefix.boards, "true board"));
        for piece in chunk.with_context(so_far)?.split_inclusive(['\n', '\r']) {
            for readings in scanner.read(piece) {
                let readings = readings.ok().context("a board of the log cannot be read")?;
                if !prefix.extend(&readings)? {
                    return prefix.before(&readings[0].1);
                }
                if seen.len() < MOST_SPINS && seen.insert(hash(&prefix.latest)) {
                    stale = 0;
                }
            }
            let fits = scanner.held() as u64 * BYTES_PER_BYTE <= limits.max_memory;
            ensure!(fits, "a line or a board of the log is too long: raise --max-memory");
            stale += piece.len();
            if stale > patience {
                note("the log brings no new board, so the rest is not read; a file is read whole");
                break 'log;
            }
        }
    }
    ensure!(
        prefix.boards > 0,
        "the log has no board: that is {} rows of {} cells, as 'O', '#' and '.'. For a log of \
         loads, `rollkey day14 --trace` gives the true one after each spin",
        input.height(),
        input.width()
    );
    let rocks = input.to_string().matches('O').count() as u64;
    if stale <= patience && scanner.rocks > prefix.boards * rocks + rocks / 2 {
        note("the log also has rows that make no board of the input's size; they are not compared");
    }
    Ok(prefix.whole())
}

impl Prefix<'_> {
    fn span(&self) -> Span {
        self.spans.last().copied().unwrap_or_default()
    }

    /// Adds a board, if it is true in one of its `readings`.
    fn extend(&mut self, readings: &Readings) -> Result<bool> {
        let Span { last, stride, .. } = self.span();
        for (view, board) in readings {
            // Many numbers of tilts can give one board, so the likely steps are tried first.
            let steps = [stride.max(0), 0, 1, 4 - last % 4].map(|step| last + step);
            let next = steps.into_iter().find(|&tilts| self.tilted(tilts) == *board);
            let Some(tilts) = (if next.is_some() { next } else { self.history.find(board)? })
            else {
                continue;
            };
            self.is_turned |= *view != UPRIGHT && readings[0].0 == UPRIGHT;
            self.boards += 1;
            self.latest.clone_from(board);
            self.record(tilts);
            return Ok(true);
        }
        Ok(false)
    }

    /// The latest board, tilted on until it has this many `tilts` behind it.
    fn tilted(&self, tilts: i64) -> Board {
        let mut board = self.latest.clone();
        (self.span().last..tilts).for_each(|done| board.tilt(Tilt::SPIN[done as usize % 4]));
        board
    }

    fn record(&mut self, tilts: i64) {
        let Span { last, stride, .. } = self.span();
        let step = tilts - last;
        let is_stride = step.abs() == 1 || (step.abs() == 4 && tilts % 4 == 0);
        match self.spans.last_mut() {
            Some(_) if step == 0 => {}
            Some(span) if is_stride && [0, step].contains(&stride) => {
                (span.last, span.stride) = (tilts, step);
            }
            _ => {
                self.spans.truncate(MOST_SPANS);
                self.spans.push(Span { first: tilts, last: tilts, stride: 0 });
            }
        }
    }

    /// Such as "the true boards after tilt 1, spins 1 to 94".
    fn describe(&self) -> String {
        let words = |&Span { first, last, stride }: &Span| match stride.abs() {
            0 if last % 4 == 0 => format!("spin {}", last / 4),
            0 => format!("tilt {last}"),
            1 => format!("tilts {first} to {last}"),
            _ => format!("spins {} to {}", first / 4, last / 4),
        };
        let mut spans: Vec<String> = self.spans.iter().map(words).collect();
        if spans.len() > MOST_SPANS {
            spans[MOST_SPANS - 1] = "…".into();
        }
        let plural = if self.boards == 1 { "" } else { "s" };
        format!("the true board{plural} after {}", spans.join(", "))
    }

    /// The finding if the log has nothing else.
    fn whole(&self) -> Finding {
        let boards = counted(self.boards, "board");
        let mut text = format!("The log has {boards}, and none is wrong: {}.", self.describe());
        // A program that has found the cycle jumps to the end.
        let Span { last, stride, .. } = self.span();
        let is_goal = || self.history.board(GOAL).is_ok_and(|goal| goal == self.latest);
        if stride == 0 && (4..GOAL).contains(&last) && is_goal() {
            text += " A billion spins leave the same board as the last.";
        }
        // A faulty solver can jump about among true boards, above all on a small input.
        if stride <= 0 || self.spans.len() > 2 {
            text += " Check that these are the steps that you meant to print.";
        }
        if self.is_turned {
            text += " That holds only if they are printed rotated or mirrored, which this input's \
                     cubes do not show. If they are not, some are wrong: try an input with more cubes.";
        }
        Finding { agrees: true, boards: self.boards, first: None, text: wrapped(&text, "  ") }
    }

    /// The tilts that the wrong board `theirs` was meant to show, and the true board after them.
    /// A log keeps its stride. Where it has none yet, the next tilt, the next spin and the input
    /// compete: first by nearly matching, then by moving the rocks as `theirs` does.
    fn meant(&self, theirs: &Board) -> Result<(i64, Board)> {
        let Span { last, stride, .. } = self.span();
        // The input and part 1's board can stand before a log of any stride.
        let has_stride = stride != 0 && last > 1;
        let steps = if has_stride { vec![stride] } else { vec![1, 4 - last % 4, -last] };
        let plain_step = if is_one_tilt(&self.latest, theirs) { 1 } else { 4 - last % 4 };
        let near = 2 + theirs.width() * theirs.height() / 50;
        let mut ranked = Vec::new();
        for step in steps {
            let right = self.history.board(last + step)?;
            let cells = differences(theirs, &right).count();
            ranked.push(((cells > near, step != plain_step, cells), (last + step, right)));
        }
        let best = ranked.into_iter().min_by_key(|&(rank, _)| rank);
        best.map(|(_, meant)| meant).context("there is no step to compare with")
    }

    /// The finding if the log goes on with the wrong board `theirs`.
    fn before(&self, theirs: &Board) -> Result<Finding> {
        let (tilts, right) = self.meant(theirs)?;
        let cells: Vec<Cell> = differences(theirs, &right).collect();
        let boards = self.boards + 1;
        let spin = (tilts + 3) / 4;
        let way = ["east", "north", "west", "south"][tilts as usize % 4];
        let step = match tilts - self.span().last {
            _ if tilts == 0 => "the input".into(),
            -1 | 1 => format!("the board after tilt {tilts}, the tilt {way} of spin {spin}"),
            _ => format!("the board after spin {spin}, which ends with tilt {tilts}"),
        };
        let reason = match self.history {
            History { is_whole: true, .. } => "no number of tilts gives it".into(),
            History { spins, .. } => format!("it does not come in the first {spins} spins"),
        };
        let mut text = format!("Board {boards} is the first that is wrong: {reason}.");
        if self.boards > 0 {
            text = format!("The log begins with {}. {text}", self.describe());
        }
        let count = counted(cells.len() as u64, "cell");
        let text = wrapped(&format!("{text} Taken as {step}, it differs in {count}."), "  ")
            + &side_by_side([&self.latest, theirs, &right], cells[0]);
        let cells = cells.iter().map(|cell| [cell.row + 1, cell.column + 1]).collect();
        Ok(Finding { agrees: false, boards, first: Some(WrongBoard { tilts, cells }), text })
    }
}

fn differences(one: &Board, other: &Board) -> impl Iterator<Item = Cell> {
    cells_of(one).filter(|&cell| one.get(cell) != other.get(cell))
}

/// One tilt, even one that loses or doubles rocks, moves none to another row, or else none to
/// another column. A spin does both.
fn is_one_tilt(before: &Board, after: &Board) -> bool {
    let keeps = |line: fn(Cell) -> usize| {
        let mut gains = vec![0; after.width().max(after.height())];
        for cell in differences(before, after) {
            gains[line(cell)] += if after.get(cell) == Some('O') { 1 } else { -1 };
        }
        gains.iter().all(|&gain| gain <= 0) || gains.iter().all(|&gain| gain >= 0)
    };
    keeps(|cell| cell.row) || keeps(|cell| cell.column)
}

/// The board before, the wrong one and the right one, in a window round the cell `first`.
fn side_by_side(boards: [&Board; 3], first: Cell) -> String {
    let window = |at: usize, side: usize| {
        let end = side.min(at.saturating_sub(WINDOW / 2) + WINDOW);
        (end.saturating_sub(WINDOW), end)
    };
    let (top, bottom) = window(first.row, boards[0].height());
    let (left, right) = window(first.column, boards[0].width());
    let width = (right - left).max("differs".len()) + 3;
    let line = |[a, b, c, d]: [&str; 4]| format!("  {a:width$}{b:width$}{c:width$}{d}\n");
    let mut text = format!(
        "  These are rows {} to {bottom} and columns {} to {right}, with north at the top:\n\n{}",
        top + 1,
        left + 1,
        line(["before", "yours", "right", "differs"])
    );
    for row in top..bottom {
        let [before, theirs, right] = boards.map(|board| -> String {
            (left..right).filter_map(|column| board.get(Cell { row, column })).collect()
        });
        let pairs = theirs.chars().zip(right.chars());
        let marks: String = pairs.map(|(a, b)| if a == b { '.' } else { 'X' }).collect();
        text += &line([&before, &theirs, &right, &marks]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_log_is_read_for_as_long_as_it_brings_new_boards() {
        let input: Board = include_str!("../../../../../inputs/samples/day14.txt").parse().unwrap();
        let cycle =
            input.solve(&rollkey::day14::Options::default().with_cycle(true)).unwrap().cycle;
        let distinct = cycle.map(|cycle| cycle.offset - 1 + cycle.period.to_u64().unwrap());
        let mut board = input.clone();
        let log = std::iter::repeat_with(|| {
            board.spin();
            Ok(board.to_string())
        });
        let finding = compare(&input, log, 3 * input.to_string().len(), &Resources::default());
        let finding = finding.unwrap();
        assert!(finding.agrees);
        assert_eq!(Some(finding.boards - 3), distinct);
    }
}
