//! Pixels to draw on.

use std::convert::Infallible;

use embedded_graphics::prelude::*;

use super::colour::Colour;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// In reading order.
    pub pixels: Vec<Colour>,
}

impl Picture {
    pub fn new(width: usize, height: usize, colour: Colour) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    /// The `length` pixels from column `x` of row `y`.
    pub fn run(&mut self, x: usize, y: usize, length: usize) -> &mut [Colour] {
        &mut self.pixels[y * self.width + x..][..length]
    }

    /// Copies all of `other`, which must fit, to column `x` of row `y`.
    pub fn paste(&mut self, other: &Self, x: usize, y: usize) {
        for (line, pixels) in other.pixels.chunks(other.width).enumerate() {
            self.run(x, y + line, other.width).copy_from_slice(pixels);
        }
    }
}

impl OriginDimensions for Picture {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }
}

impl DrawTarget for Picture {
    type Color = Colour;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Colour>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(point, colour) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            self.pixels[point.y as usize * self.width + point.x as usize] = colour;
        }
        Ok(())
    }
}
