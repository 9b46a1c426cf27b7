//! An input with its right answers, and the *form* of its file: how that differs from the clean
//! input, and what a naive reader makes of it.

use std::fmt;
use std::time::{Duration, Instant};

use crate::day14::mistakes::Lap;
use crate::error::Error;
use crate::limits::Resources;
use crate::puzzle::{Day, Part};
use crate::{day14, day18, either};

/// An input with its right answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) day: Day,
    pub(super) text: String,
    pub(super) bytes: Vec<u8>,
    pub(super) name: Option<String>,
    pub(super) answers: [Option<u64>; 2],
    pub(super) size: Size,
    /// The cycle of a board that was made.
    pub(super) cycle: Option<Lap>,
}

/// How large a case is. Sizes are ordered by cells, and then by keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    cells: usize,
    /// The number of keys, which is 0 for a board.
    pub keys: usize,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Case {
    /// Solves `text`, which the solver under test will get as it is.
    ///
    /// # Errors
    /// Those of [`either::solve`].
    pub fn new(text: &str, day: Day, resources: &Resources) -> Result<Self, Error> {
        let options = either::Options::new(day).with_resources(resources.clone());
        let answers = either::solve(text, &options)?.answers();
        let clean = match day {
            Day::Fourteen => text.parse::<day14::Board>()?.to_string(),
            Day::Eighteen => text.parse::<day18::Map>()?.to_string(),
        };
        Ok(Self { bytes: text.into(), ..Self::of_clean(clean, day, answers) })
    }

    /// Says which file it is, with the bytes as they are saved there.
    #[must_use]
    pub fn with_file(self, name: String, bytes: Vec<u8>) -> Self {
        Self { name: Some(name), bytes, ..self }
    }

    /// `None` unless `text` is a clean input that is soon solved.
    pub(super) fn made(text: String, day: Day) -> Option<Self> {
        let options = match day {
            Day::Fourteen => either::Options::Day14(day14::Options::default().with_cycle(true)),
            Day::Eighteen => either::Options::new(day),
        };
        let solution = either::solve(&text, &options.with_resources(brief_resources())).ok()?;
        let mut case = Self::of_clean(text, day, solution.answers());
        if let either::Solution::Day14(solution) = &solution {
            case.cycle = Lap::of(solution);
        }
        solution.notes().is_empty().then_some(case)
    }

    fn of_clean(text: String, day: Day, answers: [Option<u64>; 2]) -> Self {
        let width = text.find('\n').unwrap_or_default();
        let height = text.len() / (width + 1);
        let keys = text.bytes().filter(u8::is_ascii_lowercase).count();
        let size = Size { cells: width * height, keys, width, height };
        Self { day, bytes: text.clone().into(), text, name: None, answers, size, cycle: None }
    }

    /// The puzzle that it is for.
    #[must_use]
    pub const fn day(&self) -> Day {
        self.day
    }

    /// The clean input: the bare rows, each with a line feed.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What the solver under test gets.
    #[must_use]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file that it is, if any.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// How large it is.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// `None` for a part that has no route or does not apply.
    #[must_use]
    pub const fn answer(&self, part: Part) -> Option<u64> {
        self.answers[part as usize]
    }

    /// The answers of both parts, or of `only` the one.
    #[must_use]
    pub fn answers(&self, only: Option<Part>) -> [Option<u64>; 2] {
        Part::ALL.map(|part| self.answer(part).filter(|_| part.is_among(only)))
    }

    /// A small case can be followed by hand.
    pub(super) fn is_small(&self) -> bool {
        self.size.side() <= if self.day == Day::Fourteen { 10 } else { 17 }
    }

    /// Whether it has the side of a real input, or more.
    pub(super) fn is_full_size(&self) -> bool {
        self.size.side() >= if self.day == Day::Fourteen { 100 } else { 81 }
    }

    /// Whether its cycle is found no later than that of a real input. A program that is meant for
    /// those may count on that.
    pub(super) fn has_early_cycle(&self) -> bool {
        self.cycle.is_some_and(|it| it.offset < 180 && it.period <= 102)
    }
}

impl Size {
    /// The longer side.
    pub(super) fn side(self) -> usize {
        self.width.max(self.height)
    }

    pub(super) const fn is_within(self, other: Self) -> bool {
        self.cells <= other.cells && self.keys <= other.keys
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)?;
        match self.keys {
            0 => Ok(()),
            1 => write!(f, " with 1 key"),
            keys => write!(f, " with {keys} keys"),
        }
    }
}

/// For work that can be done without: far more time than any real input takes.
pub fn brief_resources() -> Resources {
    Resources::default().with_deadline(Instant::now() + Duration::from_secs(5))
}

/// How a `saved` file differs from the `clean` input, as in "a byte-order mark and CRLF line ends".
/// So many files lack the last line end that this alone does not count.
#[must_use]
pub fn oddities(saved: &[u8], clean: &str) -> Option<String> {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    if matches!(saved, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Some("the encoding UTF-16".into());
    }
    let text = String::from_utf8_lossy(saved);
    let bare = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n");
    let is_blank = |line: &str| line.trim().is_empty();
    let all = [
        (text.starts_with(BYTE_ORDER_MARK), "a byte-order mark"),
        (text.contains('\r'), "CRLF line ends"),
        (bare.lines().any(is_blank), "blank lines"),
        (!bare.lines().filter(|line| !is_blank(line)).eq(clean.lines()), "more than the bare rows"),
    ];
    let found: Vec<_> = all.iter().filter(|(is_so, _)| *is_so).map(|(_, words)| *words).collect();
    (!found.is_empty()).then(|| found.join(" and "))
}

/// The `other` clean input in the form in which the `clean` one is `saved`. It is `None` if the rows
/// themselves are not saved as they are.
pub fn saved_alike(saved: &[u8], clean: &str, other: &str) -> Option<Vec<u8>> {
    let saved = str::from_utf8(saved).ok()?;
    ["\n", "\r\n"].into_iter().find_map(|line_end| {
        let rows = |text: &str| text.trim_end().replace('\n', line_end);
        let (before, after) = saved.split_once(&rows(clean))?;
        Some([before, &rows(other), after].concat().into())
    })
}

/// The grids that a program sees if it takes every line for a row, and every byte or character for
/// a cell. What is no cell, or is missing, acts as floor or as wall.
pub fn naive_readings(saved: &[u8], is_cell: impl Fn(char) -> bool) -> Vec<String> {
    let by_bytes: String = saved.iter().map(|&byte| char::from(byte)).collect();
    let mut readings = Vec::new();
    for text in [by_bytes, String::from_utf8_lossy(saved).into()] {
        for rows in [text.lines().collect::<Vec<_>>(), text.split('\n').collect()] {
            let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or_default();
            for filler in ['.', '#'].into_iter().filter(|_| width <= 2 * saved.len() / rows.len()) {
                let padded = rows.iter().flat_map(|row| {
                    let cells = row.chars().map(|it| if is_cell(it) { it } else { filler });
                    cells.chain(std::iter::repeat(filler)).take(width).chain(['\n'])
                });
                readings.extend(Some(padded.collect()).filter(|it| !readings.contains(it)));
            }
        }
    }
    readings
}
