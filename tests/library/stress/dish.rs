//! A right solver of Day 14, with faults of one line that can be switched on.

use ahash::AHashMap;
use rollkey::Mistake;
use rollkey::stress::Stage;

use super::Fault;
use super::Shows::{Large, Small};

type Rows = Vec<Vec<u8>>;

/// Each fault, the stage to which it belongs, the known mistake that it is, and whether a board
/// with sides below 30 can show it. The labels are model-labelled.
pub const FAULTS: &[Fault] = &[
    ("weighs-cubes", Some(Stage::Load), None, Small),
    ("weighs-floor", Some(Stage::Load), None, Small),
    ("skips-last-row", Some(Stage::Load), None, Small),
    ("skips-last-column", Some(Stage::Load), None, Small),
    ("from-top", Some(Stage::Load), Some(Mistake::RowsFromTop), Small),
    ("from-zero", Some(Stage::Load), Some(Mistake::RowsOffByOne), Small),
    ("one-too-heavy", Some(Stage::Load), Some(Mistake::RowsOffByOne), Small),
    ("one-rock-a-row", Some(Stage::Load), None, Small),
    ("drops-first-line", Some(Stage::Load), None, Small),
    ("weighs-by-column", Some(Stage::Load), None, Small),
    ("keeps-last-row-only", Some(Stage::Load), None, Small),
    ("drops-last-line", Some(Stage::Load), None, Small),
    ("drops-first-column", Some(Stage::Load), None, Small),
    ("drops-last-column", Some(Stage::Load), None, Small),
    ("zero-for-rock", Some(Stage::Load), None, Small),
    ("transposed", Some(Stage::Load), None, Small),
    ("upside-down", Some(Stage::Load), None, Small),
    ("height-of-ten", Some(Stage::Load), None, Small),
    ("load-in-8-bits", Some(Stage::Load), None, Small),
    // Its line is in the tilt, but its answers are those of weighing one rock a column.
    ("rocks-merge", Some(Stage::Load), None, Small),
    ("through-cubes", Some(Stage::Tilt), None, Small),
    ("stops-short-of-cubes", Some(Stage::Tilt), None, Small),
    ("onto-cubes", Some(Stage::Tilt), None, Small),
    ("one-cell-only", Some(Stage::Tilt), None, Small),
    ("copies-rocks", Some(Stage::Tilt), None, Small),
    ("skips-last-line", Some(Stage::Tilt), None, Small),
    ("skips-first-line", Some(Stage::Tilt), None, Small),
    ("skips-last-cell", Some(Stage::Tilt), None, Small),
    ("no-east", Some(Stage::Tilt), None, Small),
    ("no-west", Some(Stage::Tilt), None, Small),
    ("south-twice", Some(Stage::Tilt), None, Small),
    ("clockwise", Some(Stage::Tilt), Some(Mistake::WrongOrder), Small),
    ("starts-west", Some(Stage::Tilt), None, Small),
    ("untilted", Some(Stage::Tilt), Some(Mistake::NoTilt), Small),
    ("south-first", Some(Stage::Tilt), Some(Mistake::WrongDirection), Small),
    ("north-again", Some(Stage::Tilt), Some(Mistake::ExtraTilt), Small),
    ("east-skips-a-line", Some(Stage::Tilt), None, Small),
    ("mirrored", Some(Stage::Tilt), Some(Mistake::WrongOrder), Small),
    ("keeps-free-cell", Some(Stage::Tilt), None, Small),
    ("stops-short-of-edge", Some(Stage::Tilt), None, Small),
    ("ten-cells-only", Some(Stage::Tilt), None, Small),
    ("east-before-south", Some(Stage::Tilt), None, Small),
    ("early", Some(Stage::Cycle), Some(Mistake::SpinEarly), Small),
    ("late", Some(Stage::Cycle), Some(Mistake::SpinLate), Small),
    ("early-after-modulo", Some(Stage::Cycle), Some(Mistake::SpinEarly), Small),
    ("no-offset", Some(Stage::Cycle), Some(Mistake::NoOffset), Small),
    ("quarter", Some(Stage::Cycle), Some(Mistake::TiltsAsSpins), Small),
    ("thousand", Some(Stage::Cycle), Some(Mistake::ThousandSpins), Small),
    ("by-load", Some(Stage::Cycle), Some(Mistake::LoadsAsState), Small),
    ("aliased", Some(Stage::Cycle), Some(Mistake::AliasedBoard), Small),
    ("before-cycle", Some(Stage::Cycle), Some(Mistake::IndexBeforeCycle), Small),
    ("long-period", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("offset-not-added", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("million", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("adds-offset", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("by-half-the-rows", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("gives-up", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("by-row-counts", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("by-last-row", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("by-sum-of-places", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("by-two-loads", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("hash-in-8-bits", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("power-as-xor", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("a-zero-short", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("spins-in-16-bits", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("short-period", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("period-from-start", Some(Stage::Cycle), Some(Mistake::OtherSpin), Small),
    ("load-in-16-bits", Some(Stage::Size), None, Large),
    ("lines-in-64-bits", Some(Stage::Size), None, Large),
    ("lines-in-32-bits", Some(Stage::Size), None, Large),
    ("reads-99-columns", Some(Stage::Size), None, Large),
    ("reads-8-kib", Some(Stage::Size), None, Large),
    ("newline-as-floor", None, None, Small),
];

pub struct Dish<'a>(pub &'a str);

impl Dish<'_> {
    fn has(&self, fault: &str) -> bool {
        self.0 == fault
    }

    /// `wrong` if the fault is on, and `right` if not.
    fn or<T>(&self, right: T, fault: &str, wrong: T) -> T {
        if self.has(fault) { wrong } else { right }
    }

    fn parse(&self, input: &str) -> Rows {
        let mut rows: Rows = input.lines().map(Vec::from).collect();
        let (height, width) = (rows.len(), rows[0].len());
        match self.0 {
            "drops-first-line" => rows = rows.split_off(1),
            "drops-last-line" => rows.truncate(height - 1),
            "reads-8-kib" => rows.truncate(8192 / (width + 1)),
            "upside-down" => rows.reverse(),
            "transposed" => {
                rows = (0..width).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
            }
            _ => {}
        }
        for row in &mut rows {
            match self.0 {
                "drops-first-column" => *row = row.split_off(1),
                "drops-last-column" => row.truncate(width - 1),
                "reads-99-columns" => row.truncate(99),
                "newline-as-floor" => row.push(b'\n'),
                "mirrored" => row.reverse(),
                _ => {}
            }
        }
        rows
    }

    fn tilt(&self, rows: &mut Rows, side: char) {
        let is_upright = "NS".contains(side);
        let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
        let [lines, length] = if is_upright { [width, height] } else { [height, width] };
        let lines = match (self.0, side) {
            ("skips-last-line", _) | ("east-skips-a-line", 'E') => lines - 1,
            ("lines-in-32-bits", _) => lines.min(32),
            ("lines-in-64-bits", _) => lines.min(64),
            _ => lines,
        };
        let cells = length - self.or(0, "skips-last-cell", 1);
        let past_edge = self.or(0, "stops-short-of-edge", 1);
        let past_rock = self.or(1, "rocks-merge", 0);
        let past_cube = self.or(self.or(1, "stops-short-of-cubes", 2), "onto-cubes", 0);
        let stops_at_cubes = !self.has("through-cubes");
        let reach = self.or(self.or(length, "one-cell-only", 1), "ten-cells-only", 10);
        let left_behind = self.or(b'.', "copies-rocks", b'O');
        let mut free = 0;
        for line in self.or(0, "skips-first-line", 1)..lines {
            let place = |along| {
                let along = if "NW".contains(side) { along } else { length - 1 - along };
                if is_upright { (along, line) } else { (line, along) }
            };
            free = self.or(past_edge, "keeps-free-cell", free);
            for along in 0..cells {
                let (y, x) = place(along);
                if rows[y][x] == b'#' && stops_at_cubes {
                    free = along + past_cube;
                } else if rows[y][x] == b'O' {
                    free = free.clamp(along.saturating_sub(reach), along);
                    rows[y][x] = left_behind;
                    let (y, x) = place(free);
                    rows[y][x] = b'O';
                    free += past_rock;
                }
            }
        }
    }

    fn load(&self, rows: &Rows) -> usize {
        let counted = match self.0 {
            "weighs-cubes" => "O#",
            "weighs-floor" => "O.",
            "zero-for-rock" => "0",
            _ => "O",
        };
        let height = self.or(rows.len(), "height-of-ten", 10);
        let mut load = 0;
        for (y, row) in rows.iter().enumerate().take(rows.len() - self.or(0, "skips-last-row", 1)) {
            let weight = self.or(height.saturating_sub(y), "from-top", y + 1);
            let weight = weight + self.or(0, "one-too-heavy", 1) - self.or(0, "from-zero", 1);
            let columns = 0..row.len() - self.or(0, "skips-last-column", 1);
            let rocks = columns.filter(|&x| counted.as_bytes().contains(&row[x]));
            let rocks = rocks.take(self.or(usize::MAX, "one-rock-a-row", 1));
            load = self.or(load, "keeps-last-row-only", 0);
            load +=
                rocks.map(|x| self.or(weight, "weighs-by-column", row.len() - x)).sum::<usize>();
        }
        self.or(self.or(load, "load-in-16-bits", load % 65_536), "load-in-8-bits", load % 256)
    }

    /// What the search for a cycle remembers of a board. `earlier` has the boards before it.
    fn name(&self, rows: &Rows, earlier: &[Rows]) -> Vec<u8> {
        let rocks = |y: usize| (0..rows[y].len()).filter(move |&x| rows[y][x] == b'O');
        let places = (0..rows.len()).flat_map(|y| rocks(y).map(move |x| (x, y)));
        let numbers = match self.0 {
            "by-load" => vec![self.load(rows)],
            "by-two-loads" => {
                vec![earlier.last().map_or(0, |last| self.load(last)), self.load(rows)]
            }
            "by-row-counts" => (0..rows.len()).map(|y| rocks(y).count()).collect(),
            "by-sum-of-places" => vec![places.map(|(x, y)| x + y).sum()],
            "hash-in-8-bits" => vec![places.fold(0, |hash, (x, y)| (hash * 31 + x * 17 + y) % 256)],
            "by-half-the-rows" => return rows[..rows.len() / 2].concat(),
            "by-last-row" => return rows[rows.len() - 1].clone(),
            _ => return rows.concat(),
        };
        numbers.into_iter().flat_map(usize::to_le_bytes).collect()
    }

    fn part2(&self, mut rows: Rows) -> usize {
        let sides = match self.0 {
            "no-east" => "NWS",
            "no-west" => "NSE",
            "south-twice" => "NWSS",
            "clockwise" => "NESW",
            "starts-west" => "WSEN",
            "east-before-south" => "NWES",
            _ => "NWSE",
        };
        let mut seen = AHashMap::new();
        let mut boards = Vec::new();
        let offset = loop {
            if let Some(offset) = seen.insert(self.name(&rows, &boards), boards.len()) {
                break offset;
            } else if self.has("gives-up") && boards.len() == 100 {
                return self.load(&rows);
            }
            boards.push(rows.clone());
            sides.chars().for_each(|side| self.tilt(&mut rows, side));
        };
        let period = boards.len() - offset;
        let after = |spins: usize| spins.min(offset) + spins.saturating_sub(offset) % period;
        let billion = 1_000_000_000;
        let stop = match self.0 {
            "early" => after(billion - 1),
            "late" => after(billion + 1),
            "early-after-modulo" => after(billion).saturating_sub(1),
            "no-offset" => offset + billion % period,
            "quarter" => after(billion / 4),
            "thousand" => after(1000),
            "million" => after(1_000_000),
            "a-zero-short" => after(billion / 10),
            "power-as-xor" => after(0b1010 ^ 0b1001), // `10 ^ 9`
            "spins-in-16-bits" => after(billion % 65_536),
            "aliased" => offset,
            "before-cycle" => after(billion + 1).checked_sub(1).unwrap_or(period - 1),
            "long-period" => offset + (billion - offset) % (period + 1) % period,
            "short-period" => offset + (billion - offset) % (period - 1).max(1),
            "period-from-start" => after(boards.len() + billion % boards.len()),
            "offset-not-added" => (billion - offset) % period,
            "adds-offset" => offset + (billion + offset) % period,
            _ => after(billion),
        };
        if self.has("north-again") {
            self.tilt(&mut boards[stop], 'N');
        }
        self.load(&boards[stop])
    }

    pub fn solve(&self, input: &str) -> (usize, usize) {
        let rows = self.parse(input);
        let mut tilted = rows.clone();
        self.tilt(&mut tilted, self.or('N', "south-first", 'S'));
        (self.load(self.or(&tilted, "untilted", &rows)), self.part2(rows))
    }
}
