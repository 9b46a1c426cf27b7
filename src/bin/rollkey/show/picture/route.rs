//! The moves of a route as a table, with a bar for the steps of each.

use embedded_graphics::prelude::Point;

use super::canvas::{Canvas, Font};
use super::symbols::{self, BADGE};
use crate::show::scene::{Bar, Colour, commas};

const HEAD_HEIGHT: i32 = 22;
const LEAST_ROW: i32 = 22;
const MOST_ROW: i32 = 44;
const LEAST_WIDTH: i32 = 360;
const GAP: i32 = 40;

/// The least height that the table needs, and the most that it fills.
pub fn heights(bars: &[Bar], width: i32) -> (i32, i32) {
    let (all, columns) = (bars.len() as i32, (width + GAP) / (LEAST_WIDTH + GAP));
    let rows = (all + columns - 1) / columns;
    (HEAD_HEIGHT + rows.max(all.min(3)) * LEAST_ROW, HEAD_HEIGHT + all * MOST_ROW)
}

pub fn draw(bars: &[Bar], width: i32, height: i32) -> Canvas {
    let mut canvas = Canvas::new(width, height, Colour::BACKGROUND);
    let columns = bars.len().div_ceil(((height - HEAD_HEIGHT) / LEAST_ROW) as usize);
    let rows = bars.len().div_ceil(columns);
    let (pitch, row_height) =
        ((width + GAP) / columns as i32, MOST_ROW.min((height - HEAD_HEIGHT) / rows as i32));
    let longest = bars.iter().map(|bar| bar.steps).max().unwrap_or(1);
    let total_width = Font::PLAIN.width(&commas(bars[bars.len() - 1].total)).max(36) + 16;

    for (index, bar) in bars.iter().enumerate() {
        let left = (index / rows) as i32 * pitch;
        let (right, bar_left) = (left + pitch - GAP, left + 120);
        let y = HEAD_HEIGHT + (index % rows) as i32 * row_height + row_height / 2;
        if index % rows == 0 {
            for (head, x) in [
                ("move", left),
                ("key", left + 38),
                ("robot", left + 72),
                ("steps", bar_left),
                ("total", right - 35),
            ] {
                canvas.write(head, x, 7, Font::SMALL, Colour::FAINT);
            }
            canvas.fill(left, HEAD_HEIGHT - 4, right - left, 1, Colour::WALL);
        }
        let colour = Colour::distinct(bar.robot);
        let ink = if bar.taken > 0 { Colour::TEXT } else { Colour::DIM };
        canvas.write_before(&(index + 1).to_string(), left + 24, y, Font::PLAIN, ink);
        symbols::draw(&mut canvas, bar.key_tile(), Point::new(left + 48, y), BADGE + 2);
        canvas.write_before(&(bar.robot + 1).to_string(), left + 96, y, Font::BOLD, colour);

        let room = right - total_width - bar_left - Font::PLAIN.width(&commas(longest)) - 6;
        let length = |steps: u64| (steps * room as u64).div_ceil(longest) as i32;
        let thickness = row_height / 2;
        canvas.fill(bar_left, y - thickness / 2, length(bar.steps), thickness, Colour::WALL);
        canvas.fill(bar_left, y - thickness / 2, length(bar.taken), thickness, colour);
        canvas.write(&commas(bar.steps), bar_left + length(bar.steps) + 6, y, Font::PLAIN, ink);
        let is_answer = index + 1 == bars.len() && bar.is_done();
        let (font, ink) = if is_answer { (Font::BOLD, Colour::GREEN) } else { (Font::PLAIN, ink) };
        canvas.write_before(&commas(bar.total), right, y, font, ink);
    }
    canvas
}
