//! The map and what can be said of it cell by cell, before any solver has boiled it down.
//!
//! A [`Map`] is the form that a caller keeps. The graph solvers read a [`Vault`], which has a bit
//! for each cell. Floods walk a [`Floor`], which has a byte for each, and most solves need none.

mod floor;
mod route;
mod state;
mod vault;

pub use floor::{Flood, Floor, Position, Then};
pub use route::{Blocked, Move, replay};
pub use state::*;
pub use vault::{Setting, Unfit, Vault};

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::limits::Resources;
use crate::puzzle::{Cell, Day};

/// A checked map of a vault. It is displayed as a clean input.
///
/// ```
/// use rollkey::day18::{Map, Options};
///
/// let map: Map = "a...\n..@.\n....".parse()?;
/// assert_eq!(map.solve(&Options::default())?.part1.unwrap().steps(), Some(3));
/// assert_eq!(map.split().unwrap().to_string(), "a@#@\n.###\n.@#@\n");
/// # Ok::<(), rollkey::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Map {
    /// Each row ends in a line feed.
    text: String,
    width: usize,
    height: usize,
    /// The top left cell of the block that part 2 splits.
    corner: Result<Cell, Unfit>,
}

impl Map {
    /// Reads a map within the limits of `resources`. [`str::parse`] has the default ones.
    ///
    /// # Errors
    /// [`Error::Input`] if the text is not a map, and others at the limits.
    pub fn parse_within(text: &str, resources: &Resources) -> Result<Self> {
        let resources = &resources.for_one_solve();
        let grid = Grid::parse(text, Day::Eighteen, resources.level())?;
        let mut lease = resources.lease();
        let corner = Vault::new(text, &grid, resources, &mut lease)?.block.map(|cells| cells[0]);
        let room = lease.with_capacity((grid.width + 1) * grid.height)?;
        let mut text = String::from_utf8(room).unwrap_or_default();
        for row in grid.rows() {
            text.push_str(&String::from_utf8_lossy(row));
            text.push('\n');
        }
        Ok(Self { text, width: grid.width, height: grid.height, corner })
    }

    /// The number of columns.
    #[must_use]
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub const fn height(&self) -> usize {
        self.height
    }

    /// The rows from the top.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.text.lines()
    }

    /// The map as a clean input.
    #[must_use]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// `#`, `.`, `@`, a key or a door, and `None` outside the map.
    #[must_use]
    pub fn get(&self, Cell { row, column }: Cell) -> Option<char> {
        let is_inside = row < self.height && column < self.width;
        is_inside.then(|| self.text.as_bytes()[row * (self.width + 1) + column].into())
    }

    /// The map for part 2: the 3×3 block round the one robot becomes four robots with walls
    /// between.
    ///
    /// # Errors
    /// Why this map cannot be split.
    pub fn split(&self) -> Result<Self, Unfit> {
        let Cell { row, column } = self.corner?;
        let mut text = self.text.clone();
        for (row, cells) in (row..).zip(["@#@", "###", "@#@"]) {
            let start = row * (self.width + 1) + column;
            text.replace_range(start..start + 3, cells);
        }
        Ok(Self { text, corner: Err(Unfit::SeveralRobots), ..*self })
    }

    /// The map as it stands, for floods.
    pub(crate) fn floor(&self, resources: &Resources) -> Result<Floor> {
        Floor::new(self.width, self.height, self.rows().map(str::as_bytes), resources)
    }
}

/// Text round the grid is left out, as in [`solve`](crate::day18::solve()), which says what it was.
impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_within(text, &Resources::default())
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}
