//! The grid of a scene: the symbols that stand on it, and their colours.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use rollkey::Cell;

/// One of the 256 colours that terminals share, which are also the pictures' palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8);

impl Colour {
    pub const BACKGROUND: Self = Self(233);
    pub const FLOOR: Self = Self(234);
    pub const RULE: Self = Self(236);
    pub const WALL: Self = Self(238);
    pub const STONE: Self = Self(240);
    pub const DIM: Self = Self(243);
    pub const FAINT: Self = Self(249);
    pub const TEXT: Self = Self(255);

    pub const BLUE: Self = Self(68);
    pub const SKY: Self = Self(117);
    pub const GREEN: Self = Self(84);
    pub const GOLD: Self = Self(220);
    pub const ORANGE: Self = Self(214);
    pub const RED: Self = Self(160);
    pub const PINK: Self = Self(212);

    /// Bright colours that differ from their neighbours, for robots and orbits.
    pub const fn distinct(index: usize) -> Self {
        const BRIGHT: [u8; 12] = [51, 207, 118, 208, 229, 141, 203, 36, 218, 33, 195, 142];
        Self(BRIGHT[index % BRIGHT.len()])
    }

    /// The red, green and blue of every colour in turn: 16 that differ between terminals and are
    /// not used, a cube of 6 by 6 by 6, and 24 greys.
    pub fn palette() -> Vec<u8> {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let cube =
            (0..216).map(|index| [index / 36, index / 6 % 6, index % 6].map(|level| LEVELS[level]));
        let greys = (0..24).map(|index| [8 + 10 * index; 3]);
        [[0; 3]; 16].into_iter().chain(cube).chain(greys).flatten().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Floor,
    /// A wall of Day 18, or a cube of Day 14.
    Wall,
    Rock,
    /// A rock that stands out, because it is still on the move.
    Mover,
    /// An empty cell of an orbit.
    Track,
    Trail(Exits),
    Key(u8),
    /// A key in the colour of the robot that has collected it.
    HeldKey(u8),
    Door(u8),
    OpenDoor(u8),
    /// Where the robot with this number, from 1, set out.
    Start(u8),
    Robot,
}

/// The sides by which a trail leaves its cell: a bit for each of [`Self::SIDES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exits(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub symbol: Symbol,
    pub colour: Colour,
}

#[derive(Clone)]
pub struct Tiles {
    pub width: usize,
    /// In reading order.
    pub cells: Vec<Tile>,
}

impl Symbol {
    /// A sample of a trail or a curve, for a legend.
    pub const LINE: Self = Self::Trail(Exits::ACROSS);

    pub const fn coloured(self, colour: Colour) -> Tile {
        Tile { symbol: self, colour }
    }

    /// Whether it must show even where many cells share one dot.
    pub const fn stands_out(self) -> bool {
        !matches!(self, Self::Floor | Self::Wall | Self::Rock)
    }
}

impl Exits {
    /// North, south, west and east, as steps right and down.
    const SIDES: [(i32, i32); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
    pub const UPRIGHT: Self = Self(0b0011);
    pub const ACROSS: Self = Self(0b1100);

    /// These exits, and the one from the cell `from` to its neighbour `to`.
    pub fn with(self, from: Cell, to: Cell) -> Self {
        let step = (to.column as i32 - from.column as i32, to.row as i32 - from.row as i32);
        Self(self.0 | Self::SIDES.iter().position(|&side| side == step).map_or(0, |bit| 1 << bit))
    }

    pub fn sides(self) -> impl Iterator<Item = (i32, i32)> {
        (0..4).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| Self::SIDES[bit])
    }
}

impl Tile {
    pub const FLOOR: Self = Symbol::Floor.coloured(Colour::FLOOR);
}

impl Tiles {
    pub fn from_fn(width: usize, height: usize, tile: impl FnMut(Cell) -> Tile) -> Self {
        Self { width, cells: reading_order(width, height).map(tile).collect() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        reading_order(self.width, self.height()).zip(&self.cells)
    }

    pub const fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The grid in its own proportions, within this room. Each block of cells that shares a tile
    /// shows one that stands out, or else a sample.
    pub fn shrunk(&self, most_width: usize, most_height: usize) -> Cow<'_, Self> {
        if self.width <= most_width && self.height() <= most_height {
            return Cow::Borrowed(self);
        }
        let width = (self.width * most_height / self.height()).clamp(1, most_width);
        let height = (self.height() * most_width / self.width).clamp(1, most_height);
        let span = |place: usize, places: usize, cells: usize| {
            (place * cells).div_ceil(places)..((place + 1) * cells).div_ceil(places)
        };
        Cow::Owned(Self::from_fn(width, height, |Cell { row: y, column: x }| {
            let rows = span(y, height, self.height());
            let columns = span(x, width, self.width);
            // The same corner of every block would be all wall or all floor in a maze.
            let (row, column) = (rows.start + x % rows.len(), columns.start + y % columns.len());
            let mut block = rows.flat_map(|row| &self.cells[row * self.width..][columns.clone()]);
            *block.find(|tile| tile.symbol.stands_out()).unwrap_or(&self[Cell { row, column }])
        }))
    }

    /// Where `cell` lies in the `small` grid that this one has been [shrunk](Self::shrunk) to.
    pub const fn place_in(&self, small: &Self, cell: Cell) -> Cell {
        let row = cell.row * small.height() / self.height();
        Cell { row, column: cell.column * small.width / self.width }
    }
}

fn reading_order(width: usize, height: usize) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Cell { row, column }))
}

impl Index<Cell> for Tiles {
    type Output = Tile;

    fn index(&self, cell: Cell) -> &Tile {
        &self.cells[cell.row * self.width + cell.column]
    }
}

impl IndexMut<Cell> for Tiles {
    fn index_mut(&mut self, cell: Cell) -> &mut Tile {
        &mut self.cells[cell.row * self.width + cell.column]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_keeps_what_stands_out() {
        let mover = Symbol::Mover.coloured(Colour::ORANGE);
        for place in 0..35 {
            let mut tiles = Tiles { width: 7, cells: vec![Tile::FLOOR; 35] };
            tiles.cells[place] = mover;
            let small = tiles.shrunk(3, 9);
            let cell = Cell { row: place / 7 * 2 / 5, column: place % 7 * 3 / 7 };
            assert_eq!((small.width, small.height(), small[cell]), (3, 2, mover));
        }
    }
}
