//! An input with its right answers.

use std::fmt;

use super::sketch::Sketch;
use crate::error::Error;
use crate::limits::Resources;
use crate::puzzle::{Day, Part};
use crate::{day14, either};

/// The latest start and the longest period of a real board's cycle. A program may count on these.
pub const REAL_OFFSET: u64 = 179;
pub const REAL_PERIOD: u64 = 102;

/// An input with its right answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) day: Day,
    pub(super) text: String,
    pub(super) bytes: Vec<u8>,
    pub(super) name: Option<String>,
    pub(super) notes: Vec<String>,
    pub(super) answers: [Option<u64>; 2],
    pub(super) size: Size,
    /// The grid before it was padded or split. Shrinking cuts this.
    pub(super) sketch: Sketch,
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
        let solution = either::solve(text, &options)?;
        let clean = either::clean(text, day)?;
        let sketch = Sketch::of(&clean);
        Ok(Self {
            day,
            text: clean,
            bytes: text.into(),
            name: None,
            notes: solution.notes().into(),
            answers: solution.answers(),
            size: Size::of(&sketch),
            sketch,
        })
    }

    /// Says which file it is, with the bytes as they are saved there.
    #[must_use]
    pub fn with_file(self, name: String, bytes: Vec<u8>) -> Self {
        Self { name: Some(name), bytes, ..self }
    }

    /// `None` unless the grid is an input beyond doubt, and its cycle is like a real board's.
    pub(super) fn made(grid: &Sketch, day: Day) -> Option<Self> {
        let text = grid.to_string();
        if day == Day::Fourteen {
            let options = day14::Options::default().with_cycle(true).with_resources(modest());
            let cycle = day14::solve(&text, &options).ok()?.cycle?;
            (cycle.offset <= REAL_OFFSET && cycle.period.to_u64()? <= REAL_PERIOD).then_some(())?;
        }
        Self::new(&text, day, &modest()).ok().filter(|case| case.notes.is_empty())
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

    /// What is odd about the input, for a person to read.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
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

    pub(super) fn is_full_size(&self) -> bool {
        self.size.width.max(self.size.height) >= self.day.official_side()
    }
}

impl Size {
    pub(super) fn of(grid: &Sketch) -> Self {
        let keys = grid.find(u8::is_ascii_lowercase).len();
        Self { cells: grid.cells.len(), keys, width: grid.width, height: grid.height() }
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

/// For work that a test can do without. The limit is on memory, since a limit on time would make
/// the report depend on the machine.
pub fn modest() -> Resources {
    Resources::default().with_max_memory(64 << 20)
}
