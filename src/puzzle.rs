//! The two puzzles: their parts and their alphabets.

/// The most cells that a board or a map may have.
pub const MAX_CELLS: usize = 64_000_000;

/// One of the two puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Day {
    /// 2023 Day 14: a board of rocks.
    Fourteen,
    /// 2019 Day 18: a map of a vault.
    Eighteen,
}

/// One of the two questions that a puzzle asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// One tilt, or one robot.
    One,
    /// Many spins, or several robots.
    Two,
}

/// A cell of a board or a map, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// How far down.
    pub row: usize,
    /// How far to the right.
    pub column: usize,
}

impl Day {
    /// Both, in order.
    pub const ALL: [Self; 2] = [Self::Fourteen, Self::Eighteen];

    /// 14 or 18.
    #[must_use]
    pub const fn number(self) -> u8 {
        match self {
            Self::Fourteen => 14,
            Self::Eighteen => 18,
        }
    }

    /// The width and the height of an official input.
    pub(crate) const fn official_side(self) -> usize {
        match self {
            Self::Fourteen => 100,
            Self::Eighteen => 81,
        }
    }

    /// Whether `byte` is a cell of this day's grid.
    #[inline(always)]
    pub(crate) const fn allows(self, byte: u8) -> bool {
        let lower = byte | 0x20;
        let marked = match self {
            Self::Fourteen => lower == b'o',
            Self::Eighteen => (lower.wrapping_sub(b'a') < 26) | (byte == b'@'),
        };
        marked | (byte == b'.') | (byte == b'#')
    }
}

impl Part {
    /// Both, in order.
    pub const ALL: [Self; 2] = [Self::One, Self::Two];

    /// 1 or 2.
    #[must_use]
    pub const fn number(self) -> u8 {
        match self {
            Self::One => 1,
            Self::Two => 2,
        }
    }

    /// Whether this part is wanted, where `None` asks for both.
    pub(crate) fn is_among(self, asked: Option<Self>) -> bool {
        asked.is_none_or(|asked| asked == self)
    }
}
