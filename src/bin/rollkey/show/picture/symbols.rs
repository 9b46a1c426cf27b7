//! What each shape looks like.

use embedded_graphics::prelude::Point;

use super::canvas::{Canvas, Font};
use crate::show::scene::{Colour, Shape, Tile};

/// The least side on which a letter is legible.
pub const BADGE: i32 = 17;

/// Draws `tile` in a square with this `centre` and `side`.
pub fn draw(canvas: &mut Canvas, Tile { shape, colour }: Tile, centre: Point, side: i32) {
    let rim = (side / 16).max(1);
    match shape {
        Shape::Floor => {}
        Shape::Wall => canvas.square(centre, side, colour),
        Shape::Rock | Shape::Mover => canvas.disc(centre, side - side / 7, colour),
        Shape::Track => canvas.square(centre, (side / 5).max(3), colour),
        Shape::Trail(links) => {
            let stroke = (side / 4).max(3).min(side - 1);
            for (x, y) in links.sides() {
                canvas.line(centre, centre + Point::new(x, y) * (side / 2), stroke, colour);
            }
        }
        Shape::Key(letter) | Shape::HeldKey(letter) => {
            canvas.disc(centre, side + 2, Colour::BACKGROUND);
            canvas.disc(centre, side, colour);
            label(canvas, &char::from(letter).to_string(), centre, side, Colour::BACKGROUND);
        }
        Shape::Door(letter) => {
            canvas.square(centre, side - 2, colour);
            label(canvas, &char::from(letter).to_string(), centre, side, Colour::TEXT);
        }
        Shape::OpenDoor(letter) => {
            canvas.square(centre, side - 2, Colour::DIM);
            canvas.square(centre, side - 2 - 2 * rim, Colour::BACKGROUND);
            label(canvas, &char::from(letter).to_string(), centre, side, colour);
        }
        Shape::Start(number) => {
            canvas.disc(centre, side, colour);
            canvas.disc(centre, side - 2 * rim, Colour::BACKGROUND);
            label(canvas, &number.to_string(), centre, side, colour);
        }
        Shape::Robot => {
            canvas.disc(centre, side + 8, Colour::TEXT);
            canvas.disc(centre, side + 2, colour);
            label(canvas, "@", centre, side, Colour::BACKGROUND);
        }
        Shape::End => {
            canvas.disc(centre, side + 8, Colour::TEXT);
            canvas.disc(centre, side + 2, Colour::BACKGROUND);
        }
    }
}

fn label(canvas: &mut Canvas, text: &str, centre: Point, side: i32, colour: Colour) {
    let fits = |font: &Font| font.height() * 5 / 6 <= side - 4 && font.width(text) < side;
    let font = [Font::HUGE, Font::LARGE, Font::BOLD].into_iter().find(fits);
    let font = font.unwrap_or(Font::SMALL_BOLD);
    // These letters hang below the line.
    let lift = if text.starts_with(['g', 'p', 'q', 'y', 'j']) { font.height() / 7 } else { 0 };
    canvas.write(text, centre.x - font.width(text) / 2, centre.y - lift, font, colour);
}
