//! What one frame shows, in terms that both the terminal and the GIF can draw.

use super::chart::Chart;
use super::colour::Colour;

/// The longest caption, in characters.
pub const CAPTION_WIDTH: usize = 32;

pub struct Scene {
    pub tiles: Tiles,
    /// A film has the same number in every frame.
    pub captions: Vec<Caption>,
    pub chart: Option<Chart>,
}

/// A line of text in several colours.
pub type Caption = Vec<(Colour, String)>;

/// One cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// The character that stands for it, as in an input.
    pub glyph: u8,
    pub colour: Colour,
    /// Where a grid is scaled down, the highest rank is kept. Tiles of rank 0 are blended.
    pub rank: u8,
}

#[derive(Clone)]
pub struct Tiles {
    pub width: usize,
    /// In reading order.
    pub cells: Vec<Tile>,
}

impl Tile {
    pub const FLOOR: Self = Self { glyph: b'.', colour: Colour::FLOOR, rank: 0 };
    pub const STONE: Self = Self { glyph: b'#', colour: Colour::STONE, rank: 0 };
}

impl Tiles {
    pub const fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.cells.chunks(self.width)
    }

    /// The least factor by which to shrink them to fit `width` by `height`.
    pub fn factor_to_fit(&self, width: usize, height: usize) -> usize {
        self.width.div_ceil(width.max(1)).max(self.height().div_ceil(height.max(1)))
    }

    /// One tile for each block of `across` by `down`.
    pub fn shrunk(self, across: usize, down: usize) -> Self {
        if (across, down) == (1, 1) {
            return self;
        }
        let mut cells = Vec::new();
        for (number, band) in self.cells.chunks(self.width * down).enumerate() {
            cells.extend((0..self.width).step_by(across).enumerate().map(|(place, left)| {
                let columns = left..self.width.min(left + across);
                let block = band.chunks(self.width).flat_map(|row| &row[columns.clone()]);
                let marked =
                    block.clone().filter(|tile| tile.rank > 0).max_by_key(|tile| tile.rank);
                marked.copied().unwrap_or_else(|| {
                    // The same corner of every block would be all wall or all floor in a maze.
                    let sample = block.clone().cycle().nth((number + place) % (across * down));
                    let colour = Colour::mean(block.map(|tile| tile.colour));
                    Tile { colour, ..*sample.unwrap_or(&Tile::FLOOR) }
                })
            }));
        }
        Self { width: self.width.div_ceil(across), cells }
    }
}

/// A faint label and its value.
pub fn labelled(label: &str, value: String) -> Caption {
    vec![(Colour::FAINT, format!("{label:<6}")), (Colour::TEXT, value)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_keeps_what_matters_and_blends_the_rest() {
        let robot = Tile { glyph: b'@', colour: Colour::CYAN, rank: 3 };
        let mut tiles = Tiles { width: 5, cells: vec![Tile::STONE; 15] };
        (tiles.cells[1], tiles.cells[14]) = (Tile::FLOOR, robot);
        let small = tiles.shrunk(2, 2);
        assert_eq!((small.width, small.height(), small.cells[5]), (3, 2, robot));
        assert_eq!((small.cells[0].colour, small.cells[1]), (Colour(238), Tile::STONE));
    }
}
