//! Pixels to draw on, and the few strokes that pictures are made of.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};

use crate::show::scene::Colour;

/// Whatever is drawn past its edges is lost.
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    /// In reading order.
    pub pixels: Vec<Colour>,
}

/// Letters of one size, magnified this many times.
#[derive(Clone, Copy)]
pub struct Font(&'static MonoFont<'static>, i32);

impl Font {
    pub const SMALL: Self = Self(&ascii::FONT_7X13, 1);
    pub const SMALL_BOLD: Self = Self(&ascii::FONT_7X13_BOLD, 1);
    pub const PLAIN: Self = Self(&ascii::FONT_9X15, 1);
    pub const BOLD: Self = Self(&ascii::FONT_9X15_BOLD, 1);
    pub const LARGE: Self = Self(&ascii::FONT_10X20, 1);
    pub const HUGE: Self = Self(&ascii::FONT_10X20, 2);

    pub const fn width(self, text: &str) -> i32 {
        text.len() as i32 * self.0.character_size.width as i32 * self.1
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
        let [left, right] = [x, x + width.max(0)].map(|it| it.clamp(0, self.width) as usize);
        for row in y.max(0)..self.height.min(y + height) {
            self.pixels[(row * self.width) as usize..][left..right].fill(colour);
        }
    }

    pub fn square(&mut self, centre: Point, side: i32, colour: Colour) {
        self.fill(centre.x - side / 2, centre.y - side / 2, side, side, colour);
    }

    pub fn disc(&mut self, centre: Point, side: i32, colour: Colour) {
        let circle = Circle::new(centre - Point::new_equal(side / 2), side as u32);
        let Ok(()) = circle.into_styled(PrimitiveStyle::with_fill(colour)).draw(self);
    }

    pub fn line(&mut self, from: Point, to: Point, stroke: i32, colour: Colour) {
        Line::new(from, to).points().for_each(|point| self.square(point, stroke, colour));
    }

    /// Writes `text` from column `x`, with its middle on row `y`.
    pub fn write(&mut self, text: &str, x: i32, y: i32, font: Font, colour: Colour) {
        let Font(letters, times) = font;
        let mut small = Self::new(font.width(text) / times, font.height() / times, UNINKED);
        let style = MonoTextStyle::new(letters, colour);
        let Ok(_) = Text::with_baseline(text, Point::zero(), style, Baseline::Top).draw(&mut small);
        for Point { x: column, y: row } in small.bounding_box().points() {
            if small.get(column, row) != UNINKED {
                self.fill(
                    x + column * times,
                    y - font.height() / 2 + row * times,
                    times,
                    times,
                    colour,
                );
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
}

const UNINKED: Colour = Colour(0);

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Colour;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Colour>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|Pixel(point, colour)| self.square(point, 1, colour));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Colour) -> Result<(), Infallible> {
        let Rectangle { top_left: Point { x, y }, size: Size { width, height } } = *area;
        self.fill(x, y, width as i32, height as i32, colour);
        Ok(())
    }
}
