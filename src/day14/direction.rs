//! The four ways to tilt.

/// The way that the rocks roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tilt {
    /// Up.
    North,
    /// To the left.
    West,
    /// Down.
    South,
    /// To the right.
    East,
}

impl Tilt {
    /// The four tilts of a spin, in order.
    pub const SPIN: [Self; 4] = [Self::North, Self::West, Self::South, Self::East];

    pub(super) const fn is_vertical(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    /// Whether the rocks roll to the first row or column, and not to the last.
    pub(super) const fn is_to_first(self) -> bool {
        matches!(self, Self::North | Self::West)
    }

    /// The tilt that comes so many `tilts` after this one, as the board spins.
    pub(super) const fn later(self, tilts: usize) -> Self {
        Self::SPIN[(self as usize + tilts) % 4]
    }
}
