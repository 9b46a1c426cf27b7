//! Pixels to draw on, and the strokes, letters and symbols that pictures are made of.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1 as latin};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, Rectangle};

use crate::show::scene::{Colour, Symbol, Tile};

/// The least side of a symbol on which a letter is legible.
pub const BADGE: i32 = 17;

/// Whatever is drawn past its edges is lost.
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    /// In reading order.
    pub pixels: Vec<Colour>,
}

/// Letters of one size, magnified this many times. A letter beyond Latin-1 is drawn as `?`.
#[derive(Clone, Copy)]
pub struct Font(&'static MonoFont<'static>, i32);

impl Font {
    pub const SMALL: Self = Self(&latin::FONT_7X13, 1);
    pub const SMALL_BOLD: Self = Self(&latin::FONT_7X13_BOLD, 1);
    pub const PLAIN: Self = Self(&latin::FONT_9X15, 1);
    pub const BOLD: Self = Self(&latin::FONT_9X15_BOLD, 1);
    pub const LARGE: Self = Self(&latin::FONT_10X20, 1);
    pub const HUGE: Self = Self(&latin::FONT_10X20, 2);

    pub fn width(self, text: &str) -> i32 {
        text.chars().count() as i32 * self.0.character_size.width as i32 * self.1
    }

    pub const fn height(self) -> i32 {
        self.0.character_size.height as i32 * self.1
    }
}

impl Canvas {
    pub fn new(width: i32, height: i32, colour: Colour) -> Self {
        Self { width, height, pixels: vec![colour; (width * height) as usize] }
    }

    pub fn get(&self, x: i32, y: i32) -> Colour {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn fill(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Colour) {
        let [left, right] = [x, x + width.max(0)].map(|edge| edge.clamp(0, self.width) as usize);
        for row in y.max(0)..self.height.min(y + height) {
            self.pixels[(row * self.width) as usize..][left..right].fill(colour);
        }
    }

    pub fn square(&mut self, centre: Point, side: i32, colour: Colour) {
        self.fill(centre.x - side / 2, centre.y - side / 2, side, side, colour);
    }

    pub fn disc(&mut self, centre: Point, side: i32, colour: Colour) {
        let circle = Circle::new(centre - Point::new_equal(side / 2), side as u32);
        circle.points().for_each(|point| self.square(point, 1, colour));
    }

    pub fn line(&mut self, from: Point, to: Point, stroke: i32, colour: Colour) {
        Line::new(from, to).points().for_each(|point| self.square(point, stroke, colour));
    }

    /// Writes `text` from column `x`, with its middle on row `y`.
    pub fn write(&mut self, text: &str, x: i32, y: i32, font: Font, colour: Colour) {
        let Font(MonoFont { image, glyph_mapping, character_size, .. }, times) = font;
        let size = Point::zero() + *character_size;
        let per_row = image.size().width as i32 / size.x;
        for (column, letter) in (0..).zip(text.chars()) {
            // The font is one image, with its letters in rows.
            let index = glyph_mapping.index(letter) as i32;
            let source = Point::new(index % per_row, index / per_row).component_mul(size);
            let corner = Point::new(x + column * size.x * times, y - font.height() / 2);
            for dot in Rectangle::new(Point::zero(), *character_size).points() {
                if image.pixel(source + dot) == Some(BinaryColor::On) {
                    let Point { x, y } = corner + dot * times;
                    self.fill(x, y, times, times, colour);
                }
            }
        }
    }

    /// Writes `text` so that it ends at column `x`.
    pub fn write_before(&mut self, text: &str, x: i32, y: i32, font: Font, colour: Colour) {
        self.write(text, x - font.width(text), y, font, colour);
    }

    /// Copies all of `other`, which must fit, to column `x` of row `y`.
    pub fn paste(&mut self, other: &Self, x: i32, y: i32) {
        for (row, pixels) in (y..).zip(other.pixels.chunks(other.width as usize)) {
            self.pixels[(row * self.width + x) as usize..][..pixels.len()].copy_from_slice(pixels);
        }
    }

    /// Draws a tile in a square with this `centre` and `side`.
    pub fn tile(&mut self, Tile { symbol, colour }: Tile, centre: Point, side: i32) {
        let rim = (side / 16).max(1);
        match symbol {
            Symbol::Floor => {}
            Symbol::Wall => self.square(centre, side, colour),
            Symbol::Rock | Symbol::Mover => self.disc(centre, side - side / 7, colour),
            Symbol::Track => self.square(centre, (side / 5).max(3), colour),
            Symbol::Trail(exits) => {
                let stroke = (side / 4).max(3).min(side - 1);
                for (x, y) in exits.sides() {
                    self.line(centre, centre + Point::new(x, y) * (side / 2), stroke, colour);
                }
            }
            Symbol::Key(letter) | Symbol::HeldKey(letter) => {
                self.disc(centre, side + 2, Colour::BACKGROUND);
                self.disc(centre, side, colour);
                self.label(char::from(letter), centre, side, Colour::BACKGROUND);
            }
            Symbol::Door(letter) => {
                self.square(centre, side - 2, colour);
                self.label(char::from(letter), centre, side, Colour::TEXT);
            }
            Symbol::OpenDoor(letter) => {
                self.square(centre, side - 2, Colour::DIM);
                self.square(centre, side - 2 - 2 * rim, Colour::BACKGROUND);
                self.label(char::from(letter), centre, side, colour);
            }
            Symbol::Start(number) => {
                self.disc(centre, side, colour);
                self.disc(centre, side - 2 * rim, Colour::BACKGROUND);
                self.label(number, centre, side, colour);
            }
            Symbol::Robot => {
                self.disc(centre, side + 8, Colour::TEXT);
                self.disc(centre, side + 2, colour);
                self.label('@', centre, side, Colour::BACKGROUND);
            }
        }
    }

    /// Writes on a symbol, in the largest font that fits.
    fn label(&mut self, text: impl ToString + Copy, centre: Point, side: i32, colour: Colour) {
        let text = text.to_string();
        let fits = |font: &Font| font.height() * 5 / 6 <= side - 4 && font.width(&text) < side;
        let font = [Font::HUGE, Font::LARGE, Font::BOLD].into_iter().find(fits);
        let font = font.unwrap_or(Font::SMALL_BOLD);
        // These letters hang below the line.
        let lift = if text.starts_with(['g', 'p', 'q', 'y', 'j']) { font.height() / 7 } else { 0 };
        self.write(&text, centre.x - font.width(&text) / 2, centre.y - lift, font, colour);
    }
}
