//! The grid in characters: all of it if it fits, and else a window on it or a scaled view.

use std::ops::Range;

use rollkey::Cell;

use super::glyphs::{BLANK, Glyph, Glyphs, braille, text};
use crate::show::scene::{Colour, Scene, Symbol, Tile, Tiles};

const MOST_ZOOM: usize = 3;

/// How the grid is looked at. It lasts from frame to frame.
pub struct Camera {
    pub has_colour: bool,
    /// Whether `z` has swapped the close view and the whole view.
    pub is_switched: bool,
    /// The top left of the window.
    corner: Cell,
}

pub struct Viewport {
    pub lines: Vec<Glyphs>,
    /// The entries for what this view shows.
    pub legend: Vec<Glyphs>,
    /// What the reader must be told, if this is not every cell.
    pub caveat: Vec<String>,
}

#[derive(Clone, Copy)]
enum Rendering {
    Large,
    Letters,
    HalfBlocks,
    Dots,
}

impl Camera {
    pub const fn new(has_colour: bool) -> Self {
        Self { has_colour, is_switched: false, corner: Cell { row: 0, column: 0 } }
    }

    /// The grid in at most `width` by `height` characters, which are at least 1.
    pub fn view(&mut self, scene: &Scene, width: usize, height: usize) -> Viewport {
        let (columns, rows) = (scene.tiles.width, scene.tiles.height());
        let fits = columns <= width && rows <= height;
        let fits_halved = self.has_colour && columns <= width && rows <= 2 * height;
        match (fits, fits_halved) {
            (false, true) if !self.is_switched => self.half_blocks(scene),
            (false, false) if scene.focus.is_some() == self.is_switched => {
                self.dots(scene, width, height)
            }
            _ => self.window(scene, width, height),
        }
    }

    /// As many cells as fit round the focus, each as one character or more.
    fn window(&mut self, scene: &Scene, width: usize, height: usize) -> Viewport {
        let Scene { tiles, focus, .. } = scene;
        let columns = follow(self.corner.column, focus.map(|cell| cell.column), width, tiles.width);
        let rows = follow(self.corner.row, focus.map(|cell| cell.row), height, tiles.height());
        let part = |name, range: &Range<usize>, all| {
            let words = format!("{name} {}-{} of {all}", range.start + 1, range.end);
            (range.len() < all).then_some(words)
        };
        let parts = [part("rows", &rows, tiles.height()), part("columns", &columns, tiles.width)];
        let caveat: Vec<String> = parts.into_iter().flatten().collect();
        if !caveat.is_empty() {
            self.corner = Cell { row: rows.start, column: columns.start };
        }

        // A cell is `zoom` lines high and twice as many characters wide, which looks square. At zoom
        // 0 it is one character.
        let zoom = (width / (2 * tiles.width)).min(height / rows.len()).min(MOST_ZOOM);
        let (wide, high) = ((2 * zoom).max(1), zoom.max(1));
        let glyph = |x: usize, y: usize| {
            let cell = Cell { row: rows.start + y / high, column: columns.start + x / wide };
            Glyph::within(tiles[cell], x % wide, y % high, (wide, high), self.has_colour)
        };
        let line = |y| (0..columns.len() * wide).map(|x| glyph(x, y)).collect();
        let mut lines: Vec<Glyphs> = (0..rows.len() * high).map(line).collect();
        for &(cell, tile) in scene.markers.iter().rev() {
            if rows.contains(&cell.row) && columns.contains(&cell.column) {
                let x = (cell.column - columns.start) * wide + (wide - 1) / 2;
                let y = (cell.row - rows.start) * high + (high - 1) / 2;
                lines[y][x] = Glyph::of(tile, self.has_colour);
            }
        }
        let rendering = if zoom > 1 { Rendering::Large } else { Rendering::Letters };
        Viewport { lines, legend: self.legend(scene, rendering), caveat }
    }

    /// The whole grid in colours, with two cells to a character.
    fn half_blocks(&self, scene: &Scene) -> Viewport {
        let width = scene.tiles.width;
        let glyph = |two_rows: &[Tile], x: usize| {
            let paper = two_rows.get(width + x).map_or(Colour::BACKGROUND, |tile| tile.colour);
            Glyph { character: '▀', ink: two_rows[x].colour, paper }
        };
        let line = |two_rows| (0..width).map(|x| glyph(two_rows, x)).collect();
        let mut lines: Vec<Glyphs> = scene.tiles.cells.chunks(2 * width).map(line).collect();
        self.stamp(&mut lines, scene, &scene.tiles, (1, 2));
        Viewport { lines, legend: self.legend(scene, Rendering::HalfBlocks), caveat: Vec::new() }
    }

    /// The whole grid in dots, for the rocks or the route. Walls among them would make a blur.
    fn dots(&self, scene: &Scene, width: usize, height: usize) -> Viewport {
        let small = scene.tiles.shrunk(2 * width, 4 * height);
        let mut lines = braille(small.width, small.height(), |column, row| {
            let Tile { symbol, colour } = small[Cell { row, column }];
            let is_dot = !matches!(symbol, Symbol::Floor | Symbol::Wall);
            is_dot.then_some((symbol.stands_out().into(), colour))
        });
        self.stamp(&mut lines, scene, &small, (2, 4));
        let wide = scene.tiles.width.div_ceil(lines[0].len());
        let high = scene.tiles.height().div_ceil(lines.len());
        let caveat = vec![format!("scaled: {wide}x{high} cells a character")];
        Viewport { lines, legend: self.legend(scene, Rendering::Dots), caveat }
    }

    fn legend(&self, scene: &Scene, rendering: Rendering) -> Vec<Glyphs> {
        let mut legend = Vec::new();
        for entry in scene.caption.legend.iter().filter(|entry| entry.applies) {
            let usual = Glyph::of(entry.tile, self.has_colour);
            let sample = match (rendering, entry.tile.symbol) {
                (Rendering::Letters, Symbol::Rock | Symbol::Mover) => usual,
                (_, Symbol::Rock | Symbol::Mover) if self.has_colour => {
                    Glyph { character: '■', ink: entry.tile.colour, ..BLANK }
                }
                (Rendering::Dots, Symbol::Rock) => Glyph { character: '⠂', ..BLANK },
                (Rendering::HalfBlocks | Rendering::Dots, Symbol::OpenDoor(_) | Symbol::Track)
                | (Rendering::Dots, Symbol::Wall | Symbol::Mover) => continue,
                _ => usual,
            };
            legend.push([vec![sample, BLANK], text(&entry.words, Colour::FAINT)].concat());
        }
        legend
    }

    /// Writes each marker at its place, or next to it if another marker is there. The `lines` show
    /// `tiles`, with a `block` of so many across and down in each character.
    fn stamp(&self, lines: &mut [Glyphs], scene: &Scene, tiles: &Tiles, block: (usize, usize)) {
        const NEAR: [(isize, isize); 9] =
            [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let (width, height) = (lines[0].len(), lines.len());
        let mut is_free = vec![vec![true; width]; height];
        for &(cell, tile) in
            scene.markers.iter().filter(|(_, tile)| !matches!(tile.symbol, Symbol::OpenDoor(_)))
        {
            let Cell { row, column } = scene.tiles.place_in(tiles, cell);
            for (right, down) in NEAR {
                let x = (column / block.0).wrapping_add_signed(right);
                let y = (row / block.1).wrapping_add_signed(down);
                if x < width && y < height && is_free[y][x] {
                    lines[y][x] = Glyph::of(tile, self.has_colour);
                    is_free[y][x] = false;
                    break;
                }
            }
        }
    }
}

/// The visible range of `all` rows or columns. It stays at `start` until `focus` nears its edge, and
/// then centres on it: a view that slid with every step could not be read.
fn follow(start: usize, focus: Option<usize>, room: usize, all: usize) -> Range<usize> {
    let room = room.min(all);
    let calm = start + room / 6..start + room - room / 6;
    let start =
        focus.filter(|at| !calm.contains(at)).map_or(start, |at| at.saturating_sub(room / 2));
    start.min(all - room)..all.min(start + room)
}
