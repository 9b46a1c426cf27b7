//! A scene or a chart as pixels, and where their parts go: the headlines above, the legend below,
//! and between them a chart, or the grid with its panel beside it.

mod canvas;
mod chart;
mod grid;

use embedded_graphics::prelude::Point;

use super::scene::{
    Caption, Chart, Colour, Headline, LegendEntry, MoveRow, Panel, Scene, Symbol, commas, flow,
};
pub use canvas::Canvas;
use canvas::{BADGE, Font};
pub use chart::plot;
use grid::Projection;

const MARGIN: i32 = 24;
const HEADLINES_HEIGHT: i32 = 58;
const LEGEND_LINE: i32 = 26;
const LEGEND_GAP: i32 = 18;
/// Room for the longest story.
const LEAST_WIDTH: i32 = 760;
const FIGURE_WIDTH: i32 = 912;
const NARROW_PANEL: i32 = 400;

const TABLE_HEAD: i32 = 22;
const LEAST_ROW: i32 = 22;
const MOST_ROW: i32 = 44;

/// `scale` is the side of a cell. All the scenes of a film come out the same size.
pub fn draw_scene(scene: &Scene, scale: Option<u8>) -> anyhow::Result<Canvas> {
    let grid = Projection::new(scene, scale)?;
    let is_slim = grid.width < NARROW_PANEL / 2;
    let width = if is_slim { LEAST_WIDTH } else { NARROW_PANEL.max(LEAST_WIDTH - grid.width) };
    let panel = scene.panel.as_ref().map(|panel| match panel {
        Panel::Loads(charts) => chart::stack(charts, width, grid.height),
        Panel::Route(moves) => table(moves, width, grid.height),
    });
    let beside =
        panel.as_ref().map_or(Point::zero(), |panel| Point::new(MARGIN + width, panel.height));
    let body = Point::new(LEAST_WIDTH.max(grid.width + beside.x), grid.height.max(beside.y));

    let (mut canvas, corner) = page(&scene.caption, "Advent of Code ", body);
    canvas.write_before(&grid.describe(), MARGIN + body.x, MARGIN + 6, Font::PLAIN, Colour::FAINT);
    grid.draw(&mut canvas, corner + (body - Point::new(grid.width + beside.x, grid.height)) / 2);
    if let Some(panel) = panel {
        canvas.paste(&panel, corner.x + body.x - width, corner.y);
    }
    Ok(canvas)
}

/// A page with a chart alone, which is `height` pixels high.
pub fn draw_figure(caption: &Caption, chart: &Chart, height: i32) -> Canvas {
    let (mut canvas, corner) = page(caption, "", Point::new(FIGURE_WIDTH, height));
    canvas.paste(&chart::draw(chart, FIGURE_WIDTH, height), corner.x, corner.y);
    canvas
}

/// A page with its caption round an empty body of this size, and the body's top left corner.
fn page(caption: &Caption, before_title: &str, body: Point) -> (Canvas, Point) {
    let Caption { title, headlines, story, legend } = caption;
    let story_row = MARGIN + 42 + if headlines.is_empty() { 0 } else { HEADLINES_HEIGHT };
    let corner = Point::new(MARGIN, story_row + MARGIN);
    let legend_top = corner.y + body.y + MARGIN / 2;
    let length =
        |entry: &&LegendEntry| BADGE * 3 / 2 + Font::PLAIN.width(&entry.words) + LEGEND_GAP;
    let lines =
        |entries| flow(entries, |entry| length(entry) as usize, (body.x + LEGEND_GAP) as usize);
    let all: Vec<&LegendEntry> = legend.iter().collect();
    let height = legend_top + lines(&all).len() as i32 * LEGEND_LINE + MARGIN * 2 / 3;
    let mut canvas = Canvas::new(body.x + 2 * MARGIN, height, Colour::BACKGROUND);

    canvas.write(&format!("{before_title}{title}"), MARGIN, MARGIN + 6, Font::LARGE, Colour::TEXT);
    canvas.fill(MARGIN, MARGIN + 22, body.x, 1, Colour::WALL);
    let room = |font: Font, headline: &Headline| {
        font.width(&headline.value).max(Font::PLAIN.width(&headline.label)) + MARGIN
    };
    let spare = |font| body.x - headlines.iter().map(|headline| room(font, headline)).sum::<i32>();
    let font = if spare(Font::HUGE) >= 0 { Font::HUGE } else { Font::LARGE };
    let mut x = MARGIN;
    for headline in headlines {
        canvas.write(&headline.label, x, MARGIN + 38, Font::PLAIN, Colour::FAINT);
        canvas.write(&headline.value, x, MARGIN + 66, font, headline.colour);
        x += room(font, headline) + spare(font) / headlines.len() as i32;
    }
    canvas.write(story, MARGIN, story_row, Font::PLAIN, Colour::TEXT);

    let shown: Vec<&LegendEntry> = legend.iter().filter(|entry| entry.applies).collect();
    for (row, line) in (0..).zip(lines(&shown)) {
        let mut at =
            Point::new(MARGIN + BADGE / 2, legend_top + row * LEGEND_LINE + LEGEND_LINE / 2);
        for entry in line {
            let side = if entry.tile.symbol == Symbol::Robot { BADGE - 4 } else { BADGE };
            canvas.tile(entry.tile, at, side);
            canvas.write(&entry.words, at.x + BADGE + 1, at.y, Font::PLAIN, Colour::FAINT);
            at.x += length(entry);
        }
    }
    (canvas, corner)
}

/// The moves of a route, with a bar for the steps of each. It fills `height` as far as it can.
fn table(moves: &[MoveRow], width: i32, height: i32) -> Canvas {
    const BAR_LEFT: i32 = 120;
    let rows = moves.len() as i32;
    let pitch = ((height - TABLE_HEAD) / rows).clamp(LEAST_ROW, MOST_ROW);
    let mut canvas = Canvas::new(width, TABLE_HEAD + rows * pitch, Colour::BACKGROUND);
    let longest = moves.iter().map(|row| row.steps).max().unwrap_or(1);
    // Two numbers follow each bar, and neither is wider than the final total.
    let room = width - BAR_LEFT - 2 * Font::PLAIN.width(&commas(moves[moves.len() - 1].total)) - 22;
    let length = |steps: u64| (steps * room as u64).div_ceil(longest) as i32;
    let heads =
        [("move", 0), ("key", 38), ("robot", 72), ("steps", BAR_LEFT), ("total", width - 35)];
    for (head, x) in heads {
        canvas.write(head, x, 7, Font::SMALL, Colour::FAINT);
    }
    canvas.fill(0, TABLE_HEAD - 4, width, 1, Colour::WALL);

    for (number, row) in (1..).zip(moves) {
        let y = TABLE_HEAD + number * pitch - pitch / 2;
        let colour = Colour::distinct(row.robot);
        let ink = if row.taken > 0 { Colour::TEXT } else { Colour::DIM };
        canvas.write_before(&number.to_string(), 24, y, Font::PLAIN, ink);
        canvas.tile(row.key_tile(), Point::new(48, y), BADGE + 2);
        canvas.write_before(&(row.robot + 1).to_string(), 96, y, Font::BOLD, colour);
        for (steps, colour) in [(row.steps, Colour::WALL), (row.taken, colour)] {
            canvas.fill(BAR_LEFT, y - pitch / 4, length(steps), pitch / 2, colour);
        }
        canvas.write(&commas(row.steps), BAR_LEFT + length(row.steps) + 6, y, Font::PLAIN, ink);
        canvas.write_before(&commas(row.total), width, y, Font::PLAIN, ink);
    }
    canvas
}
