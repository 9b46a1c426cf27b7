//! Scenes to the characters of a terminal: the grid on the left, and the rest beside it.

use super::chart::Chart;
use super::colour::Colour;
use super::scene::{CAPTION_WIDTH, Scene, Tile, Tiles};

const GAP: usize = 2;
const CHART_LINES: usize = 14;
const WIDEST_CHART: usize = 64;

/// One character on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph {
    pub character: char,
    pub ink: Colour,
    pub paper: Colour,
}

pub type Line = Vec<Glyph>;

const BLANK: Glyph = Glyph { character: ' ', ink: Colour::TEXT, paper: Colour::BACKGROUND };

/// Exactly `height` lines of `width` characters. The last is `status`.
pub fn lines(scene: Scene, status: &str, width: usize, height: usize, colour: bool) -> Vec<Line> {
    let room = (width.saturating_sub(CAPTION_WIDTH + GAP).max(width / 2), height.saturating_sub(1));
    let mut lines = grid(scene.tiles, room, colour);
    let left = lines[0].len() + GAP;

    let mut panel: Vec<Line> = Vec::new();
    for caption in &scene.captions {
        panel.push(caption.iter().flat_map(|(ink, words)| text(words, *ink)).collect());
    }
    let chart_width = width.saturating_sub(left).min(WIDEST_CHART);
    let chart_height = room.1.saturating_sub(panel.len() + 2).min(CHART_LINES);
    if let Some(chart) = scene.chart.filter(|_| chart_width > 0 && chart_height > 0) {
        let [above, below] = chart.labels(chart_width).map(|it| text(&it, Colour::FAINT));
        panel.push(above);
        panel.extend(braille(&chart, chart_width, chart_height));
        panel.push(below);
    }

    lines.resize(room.1, Line::new());
    for (line, beside) in lines.iter_mut().zip(panel) {
        line.resize(left, BLANK);
        line.extend(beside);
    }
    lines.push(text(status, Colour::FAINT));
    for line in &mut lines {
        line.resize(width, BLANK);
    }
    lines
}

fn text(words: &str, ink: Colour) -> Line {
    words.chars().map(|character| Glyph { character, ink, ..BLANK }).collect()
}

/// The input's own characters where they fit or there is no colour, and else two cells in each.
fn grid(tiles: Tiles, (width, height): (usize, usize), colour: bool) -> Vec<Line> {
    let factor = tiles.factor_to_fit(width, 2 * height);
    if tiles.factor_to_fit(width, height) == 1 {
        let across = if 2 * tiles.width <= width { 2 } else { 1 };
        letters(&tiles, across)
    } else if colour {
        half_blocks(&tiles.shrunk(factor, factor))
    } else {
        letters(&tiles.shrunk(factor, 2 * factor), 1)
    }
}

/// A character is half as wide as it is high, so two `across` make a square.
fn letters(tiles: &Tiles, across: usize) -> Vec<Line> {
    let glyphs = |tile: &Tile| {
        let character = char::from(tile.glyph);
        let glyph = match tile.glyph {
            b'#' => Glyph { character, ink: Colour::FAINT, paper: tile.colour },
            b'.' | b'*' => Glyph { character, ink: Colour::STONE, paper: tile.colour },
            _ => Glyph { character, ink: tile.colour, paper: Colour::FLOOR },
        };
        [glyph, Glyph { character: ' ', ..glyph }].into_iter().take(across)
    };
    tiles.rows().map(|row| row.iter().flat_map(glyphs).collect()).collect()
}

fn half_blocks(tiles: &Tiles) -> Vec<Line> {
    let line = |pair: &[Tile]| {
        let glyph = |x: usize| {
            let paper = pair.get(tiles.width + x).map_or(Colour::BACKGROUND, |tile| tile.colour);
            Glyph { character: '▀', ink: pair[x].colour, paper }
        };
        (0..tiles.width).map(glyph).collect()
    };
    tiles.cells.chunks(2 * tiles.width).map(line).collect()
}

/// The chart in characters of two by four dots.
fn braille(chart: &Chart, width: usize, height: usize) -> Vec<Line> {
    /// Where each bit of a Braille character has its dot.
    const DOTS: [(usize, usize); 8] =
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let picture = chart.draw(2 * width, 4 * height);
    let glyph = |column: usize, row: usize| {
        let (mut code, mut ink) = (0x2800, Colour::TEXT);
        for (bit, (x, y)) in DOTS.into_iter().enumerate() {
            let colour = picture.pixels[(4 * row + y) * picture.width + 2 * column + x];
            code |= u32::from(colour != Colour::FLOOR) << bit;
            ink = if matches!(colour, Colour::FLOOR | Colour::TEXT) { ink } else { colour };
        }
        Glyph { character: char::from_u32(code).unwrap_or(' '), ink, paper: Colour::FLOOR }
    };
    (0..height).map(|row| (0..width).map(|column| glyph(column, row)).collect()).collect()
}

#[cfg(test)]
mod tests {
    use rollkey::{Resources, day14};

    use super::*;
    use crate::show::{DishFilm, Film};

    #[test]
    fn a_scene_fills_a_terminal_of_any_size_exactly() {
        let board = day14::generate(&day14::Recipe::default()).unwrap();
        let mut film = DishFilm::new(&board, None, None, 20, Resources::default()).unwrap();
        for width in [0, 1, 2, 35, 80, 300] {
            for (height, colour) in [(1, true), (2, false), (10, true), (24, false), (120, true)] {
                let lines = lines(film.scene(19), "status", width, height, colour);
                assert_eq!(lines.iter().map(Vec::len).collect::<Vec<_>>(), vec![width; height]);
            }
        }
    }
}
