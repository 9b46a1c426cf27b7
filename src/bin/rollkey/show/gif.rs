//! Scenes to a GIF: the grid on the left, and the captions and the chart beside it.

use std::borrow::Cow;
use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::ensure;
use embedded_graphics::mono_font::ascii::{FONT_5X8, FONT_6X10, FONT_8X13, FONT_10X20};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};

use super::chart::Chart;
use super::colour::Colour;
use super::film::{Film, pace};
use super::picture::Picture;
use super::scene::{CAPTION_WIDTH, Scene, Tile, Tiles};
use crate::misuse::Misuse;
use crate::run::progress;

/// The longer side of the grid in pixels, unless a scale is given.
const USUAL_SIDE: usize = 650;
const LONGEST_SIDE: usize = 4096;
const MARGIN: usize = 12;
const LINE_HEIGHT: usize = 18;
const PANEL_WIDTH: usize = CAPTION_WIDTH * FONT_8X13.character_size.width as usize;
const CHART_HEIGHT: usize = 220;
/// No scene uses this colour, so it can stand for "as in the frame before".
const TRANSPARENT: u8 = 0;
const LAST_FRAME_SECONDS: f64 = 2.0;

pub fn encode(film: &mut dyn Film, speed: f64, scale: Option<usize>) -> anyhow::Result<Vec<u8>> {
    let first = film.scene(0);
    let side = first.tiles.width.max(first.tiles.height());
    let shrink = if scale.is_some() { 1 } else { side.div_ceil(USUAL_SIDE) };
    let scale = scale.unwrap_or((USUAL_SIDE / side).clamp(1, 24));
    ensure!(
        side / shrink * scale <= LONGEST_SIDE,
        Misuse(format!("at --scale {scale} the grid would pass {LONGEST_SIDE} pixels a side"))
    );

    let Picture { width, height, .. } = draw(first, shrink, scale);
    let palette: Vec<u8> = (0..=u8::MAX).flat_map(|index| Colour(index).rgb()).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let ((stride, seconds), last) = (pace(speed), film.frames() - 1);
    let drawn = AtomicUsize::new(0);
    let status = || format!("frame {} of {last}", drawn.load(Ordering::Relaxed));
    progress::showing(status, || {
        let mut shown = Picture::new(width, height, Colour(TRANSPARENT));
        for index in (0..last).step_by(stride).chain([last]) {
            let picture = draw(film.scene(index), shrink, scale);
            let seconds = if index == last { LAST_FRAME_SECONDS } else { seconds };
            encoder.write_frame(&changes(&shown, &picture, seconds))?;
            shown = picture;
            drawn.store(index, Ordering::Relaxed);
        }
        Ok(encoder.into_inner()?)
    })
}

/// A frame that holds only the pixels that changed, which is what keeps the file small.
fn changes(old: &Picture, new: &Picture, seconds: f64) -> gif::Frame<'static> {
    let pairs = iter::zip(&old.pixels, &new.pixels);
    let pixels = pairs.map(|(old, new)| if old == new { TRANSPARENT } else { new.0 });
    gif::Frame {
        width: new.width as u16,
        height: new.height as u16,
        buffer: Cow::Owned(pixels.collect()),
        transparent: Some(TRANSPARENT),
        dispose: gif::DisposalMethod::Keep,
        delay: (seconds * 100.0).round() as u16,
        ..gif::Frame::default()
    }
}

fn draw(scene: Scene, shrink: usize, scale: usize) -> Picture {
    let grid = draw_tiles(&scene.tiles.shrunk(shrink, shrink), scale);
    let left = grid.width + 2 * MARGIN;
    let chart_top = MARGIN + scene.captions.len() * LINE_HEIGHT;
    let chart = scene.chart.as_ref().map(draw_chart);
    let bottom = (MARGIN + grid.height).max(chart_top + chart.as_ref().map_or(0, |it| it.height));

    let mut picture =
        Picture::new(left + PANEL_WIDTH + MARGIN, bottom + MARGIN, Colour::BACKGROUND);
    picture.paste(&grid, MARGIN, MARGIN);
    for (line, caption) in scene.captions.iter().enumerate() {
        caption.iter().fold(left, |x, (colour, text)| {
            write(&mut picture, text, (x, MARGIN + line * LINE_HEIGHT), &FONT_8X13, *colour)
        });
    }
    if let Some(chart) = chart {
        picture.paste(&chart, left, chart_top);
    }
    picture
}

fn draw_chart(chart: &Chart) -> Picture {
    let mut picture = Picture::new(PANEL_WIDTH, CHART_HEIGHT + 2 * LINE_HEIGHT, Colour::BACKGROUND);
    picture.paste(&chart.draw(PANEL_WIDTH, CHART_HEIGHT), 0, LINE_HEIGHT);
    let [above, below] = chart.labels(PANEL_WIDTH / FONT_6X10.character_size.width as usize);
    write(&mut picture, &above, (0, 6), &FONT_6X10, Colour::FAINT);
    write(&mut picture, &below, (0, LINE_HEIGHT + CHART_HEIGHT + 3), &FONT_6X10, Colour::FAINT);
    picture
}

fn draw_tiles(tiles: &Tiles, scale: usize) -> Picture {
    let mut picture = Picture::new(tiles.width * scale, tiles.height() * scale, Colour::FLOOR);
    let fonts = [&FONT_10X20, &FONT_8X13, &FONT_5X8];
    let font = fonts.into_iter().find(|font| font.character_size.height as usize <= scale);
    // How far each line of a disc is drawn in from the sides of its square.
    let radius = scale as f64 / 2.0;
    let half_chord = |line: usize| (radius.powi(2) - (line as f64 + 0.5 - radius).powi(2)).sqrt();
    let insets: Vec<usize> =
        (0..scale).map(|it| (radius - half_chord(it) + 0.4) as usize).collect();

    for (row, tiles) in tiles.rows().enumerate() {
        for (column, tile) in tiles.iter().enumerate().filter(|&(_, &tile)| tile != Tile::FLOOR) {
            let (x, y) = (column * scale, row * scale);
            let is_door = tile.colour == Colour::RED;
            let is_round = !is_door && matches!(tile.glyph, b'O' | b'@');
            for (line, &inset) in insets.iter().enumerate() {
                let inset = if is_round { inset } else { 0 };
                picture.run(x + inset, y + line, scale - 2 * inset).fill(tile.colour);
            }
            if let Some(font) = font.filter(|_| !is_round && tile.glyph.is_ascii_alphabetic()) {
                let Size { width, height } = font.character_size;
                let at = (x + (scale + 1 - width as usize) / 2, y + (scale - height as usize) / 2);
                let letter = char::from(tile.glyph).to_string();
                write(&mut picture, &letter, at, font, Colour::BACKGROUND);
            }
        }
    }
    picture
}

/// Writes `text` from its top left corner, and gives the column at which it ends.
fn write(
    picture: &mut Picture,
    text: &str,
    (x, y): (usize, usize),
    font: &MonoFont<'_>,
    colour: Colour,
) -> usize {
    let (at, style) = (Point::new(x as i32, y as i32), MonoTextStyle::new(font, colour));
    let Ok(end) = Text::with_baseline(text, at, style, Baseline::Top).draw(picture);
    end.x as usize
}
