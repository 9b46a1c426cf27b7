//! Day 14: the first wrong board of a log, under the reading that explains the log best.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rollkey::day14::{self, Board, Tilt};
use rollkey::{Cell, Resources};
use serde::Serialize;

use super::log::{Printed, View, boards_in, cells_of};
use crate::io::text::{counted, wrapped};

/// The tilts behind the boards that come before the spins: the input is 0, and part 1's board 1.
const OPENINGS: [&[usize]; 7] = [&[], &[0], &[1], &[0, 1], &[1, 0], &[0, 0], &[0, 1, 0]];
/// The tilts of a spin after which a board is printed.
const ROUNDS: [&[usize]; 5] =
    [&[1, 2, 3, 4], &[4], &[1, 2, 3, 4, 4], &[1, 1, 2, 2, 3, 3, 4, 4], &[4, 4]];
/// So many boards tell any two readings apart.
const SAMPLE: usize = 12;

/// A way in which a program may print its boards.
#[derive(Clone, Copy)]
struct Reading {
    opening: &'static [usize],
    round: &'static [usize],
    /// How the board lies before the first tilt, and its quarter turns with each.
    view: View,
    turns: usize,
    opens_upright: bool,
}

impl Reading {
    /// The plainest come first.
    fn all() -> Vec<Self> {
        let fixed = [0, 4, 5, 6].map(|view| (View(view), 0));
        let turning = (0..8).flat_map(|view| [(View(view), 1), (View(view), 3)]);
        let mut all = Vec::new();
        for (view, turns) in fixed.into_iter().chain(turning) {
            for round in ROUNDS.into_iter().filter(|round| turns == 0 || round[0] == 1) {
                let reading =
                    |opening, opens_upright| Self { opening, round, view, turns, opens_upright };
                all.extend(OPENINGS.iter().flat_map(|it| [reading(it, true), reading(it, false)]));
            }
        }
        all
    }

    /// The tilts behind board `index`, and its view. That is an `Err` if its cubes allow only others.
    fn step(self, index: usize, board: &Printed) -> (usize, Result<View, View>) {
        let tilts = match index.checked_sub(self.opening.len()) {
            Some(at) => 4 * (at / self.round.len()) + self.round[at % self.round.len()],
            None => self.opening[index],
        };
        let is_upright = self.opens_upright && index < self.opening.len();
        let view = if is_upright { View::UPRIGHT } else { self.view.turned(self.turns * tilts) };
        let allowed = View(board.views.trailing_zeros() as u8);
        let view = if board.views.is_power_of_two() { allowed } else { view };
        (tilts, if board.allows(view) { Ok(view) } else { Err(allowed) })
    }
}

/// A board of the log beside the true one.
#[derive(Clone)]
struct Pair {
    index: usize,
    tilts: usize,
    /// Set upright.
    theirs: Board,
    right: Board,
}

impl Pair {
    /// One tilt, even a faulty one, keeps the rocks in their rows or in their columns. A spin does
    /// not, unless the board has come to rest.
    fn may_follow(&self, before: &Self) -> bool {
        let keeps = |line: fn(Cell) -> usize| {
            let mut gains = vec![0; self.theirs.width().max(self.theirs.height())];
            for cell in cells_of(&self.theirs) {
                let rocks = |it: &Self| i32::from(it.theirs.get(cell) == Some('O'));
                gains[line(cell)] += rocks(self) - rocks(before);
            }
            gains.iter().all(|&it| it <= 0) || gains.iter().all(|&it| it >= 0)
        };
        let is_one_tilt = keeps(|it| it.row) || keeps(|it| it.column);
        let is_alike = self.tilts > before.tilts && is_one_tilt == (self.tilts == before.tilts + 1);
        let is_near = self.wrong_cells().nth(2).is_none();
        is_alike || is_near || self.theirs == before.theirs
    }

    fn wrong_cells(&self) -> impl Iterator<Item = Cell> {
        cells_of(&self.right).filter(|&cell| self.theirs.get(cell) != self.right.get(cell))
    }
}

/// The first wrong board of a log, and the one before it.
struct WrongBoard {
    pair: Pair,
    before: Pair,
}

#[derive(Serialize)]
pub struct Finding {
    pub agrees: bool,
    boards: usize,
    first: Option<First>,
    #[serde(skip)]
    pub text: String,
}

#[derive(Serialize)]
struct First {
    tilts: usize,
    cells: Vec<[usize; 2]>,
}

pub fn compare(input: &Board, log: &str, limits: &Resources) -> Result<Finding> {
    let log = boards_in(log, input);
    let boards = log.len();
    let size = format!("{} rows of {}", input.height(), input.width());
    ensure!(boards > 0, "the log has no board: that is {size} cells, as 'O', '#' and '.'");
    let (reading, wrong) = best_reading(input, &log, limits)?;
    if let Some(wrong @ WrongBoard { pair, .. }) = &wrong {
        let cells = pair.wrong_cells().map(|cell| [cell.row + 1, cell.column + 1]).collect();
        let first = Some(First { tilts: pair.tilts, cells });
        return Ok(Finding { agrees: false, boards, first, text: wrong.text(boards) });
    }
    let mut text = format!("The log has {}, and none is wrong.", counted(boards as u64, "board"));
    let is_turned = reading.view != View::UPRIGHT || reading.turns > 0;
    if is_turned && log.iter().all(|board| board.allows(View::UPRIGHT)) {
        text += " That holds only if they are printed rotated or mirrored, which this input's cubes \
                 do not show. If they are not, some are wrong: try an input with more cubes.";
    }
    Ok(Finding { agrees: true, boards, first: None, text: wrapped(&text, "  ") })
}

/// A reading that is right, if there is one. Otherwise the one that has the most points, then that
/// is right for longest, and then that has the fewest wrong cells, with its first wrong board.
fn best_reading(
    input: &Board,
    log: &[Printed],
    limits: &Resources,
) -> Result<(Reading, Option<WrongBoard>)> {
    let steps = |it: Reading| (0..SAMPLE).zip(log).map(move |(index, board)| it.step(index, board));
    let fits = |&reading: &Reading| steps(reading).all(|(_, view)| view.is_ok());
    let mut readings = Reading::all();
    if readings.iter().any(fits) {
        readings.retain(fits);
    }
    let mut seen = HashSet::new();
    readings.retain(|&reading| seen.insert(steps(reading).collect::<Vec<_>>()));

    let mut ranked = Vec::new();
    for reading in readings {
        let (points, wrong) = follow(reading, input, log, limits)?;
        let Some(wrong) = wrong else { return Ok((reading, None)) };
        let Pair { index, tilts, .. } = wrong.pair;
        let cells = wrong.pair.wrong_cells().count();
        // A board that is far from the input is no misprint of it.
        let is_credible = tilts > 0 || (index == 0 && cells <= 2);
        ranked.push(((Reverse((is_credible, points, index)), cells), reading, wrong));
    }
    let (_, reading, wrong) = ranked.into_iter().min_by_key(|it| it.0).context("no reading")?;
    // A program that has found the cycle may jump to the end.
    let options = day14::Options::default().with_board(true).with_resources(limits.clone());
    let is_end = wrong.pair.index + 1 == log.len()
        && input.solve(&options)?.board.as_ref() == Some(&wrong.pair.theirs);
    Ok((reading, (!is_end).then_some(wrong)))
}

/// The points of `reading`, and the first board that is wrong under it. A board gives two points if
/// it is true or what true tilts make of the wrong one before, and one if faulty tilts may have.
fn follow(
    reading: Reading,
    input: &Board,
    log: &[Printed],
    limits: &Resources,
) -> Result<(usize, Option<WrongBoard>)> {
    let start = Pair { index: 0, tilts: 0, theirs: input.clone(), right: input.clone() };
    let mut last = start.clone();
    let mut points = 0;
    let mut wrong = None;
    for (index, board) in log.iter().enumerate() {
        let is_in_time = limits.deadline.is_none_or(|it| Instant::now() < it);
        ensure!(is_in_time, "the comparison ran out of time at board {}", index + 1);
        let (tilts, Ok(view) | Err(view)) = reading.step(index, board);
        let before = if tilts < last.tilts { start.clone() } else { last };
        let theirs = board.upright(input, view)?;
        let right = tilted(&before.right, before.tilts, tilts);
        let follows =
            || theirs != before.theirs && theirs == tilted(&before.theirs, before.tilts, tilts);
        let is_explained = theirs == right || follows();
        last = Pair { index, tilts, theirs, right };
        points += if is_explained { 2 } else { usize::from(last.may_follow(&before)) };
        if wrong.is_none() && last.theirs != last.right {
            wrong = Some(WrongBoard { pair: last.clone(), before });
        }
        if wrong.is_some() && index >= SAMPLE {
            break;
        }
    }
    // The first step tells most, since later boards have nearly come to rest.
    let starts_oddly = |it: &WrongBoard| it.before.tilts <= 1 && !it.pair.may_follow(&it.before);
    Ok((if wrong.as_ref().is_some_and(starts_oddly) { points / 2 } else { points }, wrong))
}

/// `board`, which has `from` tilts behind it, when it has `to`.
fn tilted(board: &Board, from: usize, to: usize) -> Board {
    let mut board = board.clone();
    (from..to).for_each(|done| board.tilt(Tilt::SPIN[done % 4]));
    board
}

impl WrongBoard {
    fn text(&self, boards: usize) -> String {
        /// The most rows and columns that are shown.
        const WINDOW: usize = 16;
        let Self { pair: Pair { index, tilts, theirs, right }, before } = self;
        let spin = tilts.div_ceil(4);
        let way = ["east", "north", "west", "south"][tilts % 4];
        let step = match tilts - before.tilts {
            _ if *tilts == 0 => "the input".into(),
            0 | 1 => format!("after tilt {tilts}, the tilt {way} of spin {spin}"),
            _ => format!("after spin {spin}, which ends with tilt {tilts}"),
        };
        let first = self.pair.wrong_cells().next().unwrap_or(Cell { row: 0, column: 0 });
        let window = |at: usize, side: usize| {
            let end = side.min(at.saturating_sub(WINDOW / 2) + WINDOW);
            end.saturating_sub(WINDOW)..end
        };
        let rows = window(first.row, right.height());
        let columns = window(first.column, right.width());
        let [row_span, column_span] =
            [&rows, &columns].map(|it| format!("{} to {}", it.start + 1, it.end));
        let cells = counted(self.pair.wrong_cells().count() as u64, "cell");
        let sentences = format!(
            "Board {} of {boards} is the first that is wrong: {step}. It differs in {cells}. These \
             are rows {row_span} and columns {column_span}, with north at the top:",
            index + 1,
        );
        let width = columns.len().max("differs".len()) + 3;
        let line = |[a, b, c, d]: [&str; 4]| format!("  {a:width$}{b:width$}{c:width$}{d}\n");
        let mut text = wrapped(&sentences, "  ") + "\n";
        text += &line(["before", "yours", "right", "differs"]);
        for row in rows {
            let [before, theirs, right] = [&before.right, theirs, right].map(|board| {
                let cells = columns.clone().filter_map(|column| board.get(Cell { row, column }));
                cells.collect::<String>()
            });
            let pairs = theirs.chars().zip(right.chars());
            let marks: String = pairs.map(|(a, b)| if a == b { '.' } else { 'X' }).collect();
            text += &line([&before, &theirs, &right, &marks]);
        }
        text
    }
}
