//! A right solver of Day 14, with faults of one line that can be switched on.

use ahash::AHashMap;

type Rows = Vec<Vec<u8>>;

/// Each fault, the stage to which its line belongs, and the known mistake that it is. The stages
/// are model-labelled.
pub const FAULTS: &str = "\
    weighs-cubes load|weighs-floor load|skips-last-row load|skips-last-column load\
    |from-top load rows-from-top|from-zero load rows-off-by-one|one-too-heavy load rows-off-by-one\
    |one-rock-a-row load|drops-first-line load|weighs-by-column load|keeps-last-row-only load\
    |through-cubes tilt|stops-short-of-cubes tilt|onto-cubes tilt|one-cell-only tilt|copies-rocks tilt\
    |skips-last-line tilt|skips-first-line tilt|skips-last-cell tilt|no-east tilt|no-west tilt\
    |south-twice tilt|clockwise tilt wrong-order|starts-west tilt|untilted tilt no-tilt\
    |south-first tilt wrong-direction|north-again tilt extra-tilt|east-skips-a-line tilt\
    |early cycle spin-early|late cycle spin-late|early-after-modulo cycle spin-early\
    |no-offset cycle no-offset|quarter cycle tilts-as-spins|+thousand cycle thousand-spins\
    |by-load cycle loads-as-state|aliased cycle aliased-board|before-cycle cycle index-before-cycle\
    |long-period cycle other-spin|offset-not-added cycle other-spin|+million cycle other-spin\
    |adds-offset cycle other-spin|by-half-the-rows cycle other-spin|+gives-up cycle other-spin\
    |+load-in-16-bits size|+lines-in-64-bits size";

pub struct Dish<'a>(pub &'a str);

impl Dish<'_> {
    fn has(&self, fault: &str) -> bool {
        self.0 == fault
    }

    /// `wrong` if the fault is on, and `right` if not.
    fn or<T>(&self, right: T, fault: &str, wrong: T) -> T {
        if self.has(fault) { wrong } else { right }
    }

    fn tilt(&self, rows: &mut Rows, side: char) {
        let is_upright = "NS".contains(side);
        let [lines, length] =
            if is_upright { [rows[0].len(), rows.len()] } else { [rows.len(), rows[0].len()] };
        let skips = self.has("skips-last-line") || side == 'E' && self.has("east-skips-a-line");
        let lines = self.or(lines, "lines-in-64-bits", lines.min(64)) - usize::from(skips);
        let cells = self.or(length, "skips-last-cell", length - 1);
        let past_cube = self.or(self.or(1, "stops-short-of-cubes", 2), "onto-cubes", 0);
        let stops_at_cubes = !self.has("through-cubes");
        let reach = self.or(length, "one-cell-only", 1);
        let left_behind = self.or(b'.', "copies-rocks", b'O');
        for line in self.or(0, "skips-first-line", 1)..lines {
            let place = |along| {
                let along = if "NW".contains(side) { along } else { length - 1 - along };
                if is_upright { (along, line) } else { (line, along) }
            };
            let mut free = 0;
            for along in 0..cells {
                let (y, x) = place(along);
                if rows[y][x] == b'#' && stops_at_cubes {
                    free = along + past_cube;
                } else if rows[y][x] == b'O' {
                    free = free.clamp(along.saturating_sub(reach), along);
                    rows[y][x] = left_behind;
                    let (y, x) = place(free);
                    rows[y][x] = b'O';
                    free += 1;
                }
            }
        }
    }

    fn load(&self, rows: &Rows) -> usize {
        let counted = self.or(self.or(&b"O"[..], "weighs-cubes", b"O#"), "weighs-floor", b"O.");
        let mut load = 0;
        for (y, row) in rows.iter().enumerate().take(rows.len() - self.or(0, "skips-last-row", 1)) {
            let weight = self.or(rows.len() - y, "from-top", y + 1);
            let weight = weight + self.or(0, "one-too-heavy", 1) - self.or(0, "from-zero", 1);
            let columns = 0..row.len() - self.or(0, "skips-last-column", 1);
            let rocks = columns.filter(|&x| counted.contains(&row[x]));
            let rocks = rocks.take(self.or(usize::MAX, "one-rock-a-row", 1));
            load = self.or(load, "keeps-last-row-only", 0);
            load +=
                rocks.map(|x| self.or(weight, "weighs-by-column", row.len() - x)).sum::<usize>();
        }
        self.or(load, "load-in-16-bits", load % 65_536)
    }

    fn part2(&self, mut rows: Rows) -> usize {
        let sides = match self.0 {
            "no-east" => "NWS",
            "no-west" => "NSE",
            "south-twice" => "NWSS",
            "clockwise" => "NESW",
            "starts-west" => "WSEN",
            _ => "NWSE",
        };
        let mut seen = AHashMap::new();
        let mut boards = Vec::new();
        let offset = loop {
            let name = match self.0 {
                "by-load" => self.load(&rows).to_le_bytes().into(),
                "by-half-the-rows" => rows[..rows.len() / 2].concat(),
                _ => rows.concat(),
            };
            if let Some(offset) = seen.insert(name, boards.len()) {
                break offset;
            } else if self.has("gives-up") && boards.len() == 100 {
                return self.load(&rows);
            }
            boards.push(rows.clone());
            sides.chars().for_each(|side| self.tilt(&mut rows, side));
        };
        let period = boards.len() - offset;
        let after = |spins: usize| offset + (spins - offset) % period;
        let billion = 1_000_000_000;
        let stop = match self.0 {
            "early" => after(billion - 1),
            "late" => after(billion + 1),
            "early-after-modulo" => after(billion).saturating_sub(1),
            "no-offset" => offset + billion % period,
            "quarter" => after(billion / 4),
            "thousand" => after(1000),
            "million" => after(1_000_000),
            "aliased" => offset,
            "before-cycle" => after(billion + 1).checked_sub(1).unwrap_or(period - 1),
            "long-period" => offset + (billion - offset) % (period + 1) % period,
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
        let rows: Rows =
            input.lines().skip(self.or(0, "drops-first-line", 1)).map(Vec::from).collect();
        let mut tilted = rows.clone();
        self.tilt(&mut tilted, self.or('N', "south-first", 'S'));
        (self.load(self.or(&tilted, "untilted", &rows)), self.part2(rows))
    }
}
