//! A scene or a chart as pixels, and where their parts go: the headlines above, the legend below,
//! and between them a chart, or the grid with its panel beside or under it.

mod canvas;
mod chart;
mod grid;

use embedded_graphics::prelude::Point;

use super::scene::{
    Caption, Chart, Colour, Headline, LegendEntry, MoveRow, Panel, Scene, commas, flow,
};
pub use canvas::Canvas;
use canvas::{BADGE, Font};
pub use chart::plot;
use grid::Projection;

const MARGIN: i32 = 24;
const HEADLINES_HEIGHT: i32 = 58;
const LEGEND_LINE: i32 = 26;
const LEGEND_GAP: i32 = 18;
/// Room for the longest story, or for two charts.
const LEAST_WIDTH: i32 = 760;
const FIGURE_WIDTH: i32 = 912;
const NARROW_PANEL: i32 = 400;

const TABLE_HEAD: i32 = 22;
const LEAST_ROW: i32 = 22;
const MOST_ROW: i32 = 44;
const LEAST_COLUMN: i32 = 360;
const COLUMN_GAP: i32 = 40;

/// `scale` is the side of a cell. All the scenes of a film come out the same size.
pub fn draw_scene(scene: &Scene, scale: Option<u8>) -> anyhow::Result<Canvas> {
    let grid = Projection::new(scene, scale)?;
    // The least height that the panel needs at a width, and the most that it fills.
    let heights = |width| match &scene.panel {
        Some(Panel::Loads(_)) => (chart::LEAST_HEIGHT, i32::MAX),
        Some(Panel::Route(moves)) => {
            let columns = (width + COLUMN_GAP) / (LEAST_COLUMN + COLUMN_GAP);
            let rows = moves.len().div_ceil(columns as usize).max(moves.len().min(3));
            (TABLE_HEAD + rows as i32 * LEAST_ROW, TABLE_HEAD + moves.len() as i32 * MOST_ROW)
        }
        None => (0, 0),
    };
    let is_slim = grid.width < NARROW_PANEL / 2;
    let beside = if is_slim { LEAST_WIDTH } else { NARROW_PANEL.max(LEAST_WIDTH - grid.width) };
    let (least, most) = heights(beside);
    let fills_side =
        grid.height >= least.max(2 * chart::LEAST_HEIGHT) && most >= grid.height * 3 / 4;

    // The panel is in the bottom right corner of the body.
    let (body, grid_corner, panel);
    if scene.panel.is_some() && (is_slim || fills_side) {
        body = Point::new(grid.width + MARGIN + beside, grid.height.max(least));
        grid_corner = Point::new(0, (body.y - grid.height) / 2);
        panel = Point::new(beside, body.y);
    } else {
        let width = grid.width.max(LEAST_WIDTH);
        panel = Point::new(width, heights(width).0);
        body = Point::new(width, grid.height + if panel.y > 0 { MARGIN + panel.y } else { 0 });
        grid_corner = Point::new((width - grid.width) / 2, 0);
    }

    let (mut canvas, corner) = page(&scene.caption, "Advent of Code ", body);
    canvas.write_before(&grid.describe(), MARGIN + body.x, MARGIN + 6, Font::PLAIN, Colour::FAINT);
    grid.draw(&mut canvas, corner + grid_corner);
    let Point { x, y } = corner + body - panel;
    match &scene.panel {
        Some(Panel::Loads(all)) => canvas.paste(&chart::draw_all(all, panel.x, panel.y), x, y),
        Some(Panel::Route(moves)) => canvas.paste(&table(moves, panel.x, panel.y), x, y),
        None => {}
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
    let length = |it: &&LegendEntry| BADGE * 3 / 2 + Font::PLAIN.width(&it.words) + LEGEND_GAP;
    let lines = |entries| flow(entries, |it| length(it) as usize, (body.x + LEGEND_GAP) as usize);
    let all: Vec<&LegendEntry> = legend.iter().collect();
    let height = legend_top + lines(&all).len() as i32 * LEGEND_LINE + MARGIN * 2 / 3;
    let mut canvas = Canvas::new(body.x + 2 * MARGIN, height, Colour::BACKGROUND);

    canvas.write(&format!("{before_title}{title}"), MARGIN, MARGIN + 6, Font::LARGE, Colour::TEXT);
    canvas.fill(MARGIN, MARGIN + 22, body.x, 1, Colour::WALL);
    let room = |font: Font, it: &Headline| {
        font.width(&it.value).max(Font::PLAIN.width(&it.label)) + MARGIN
    };
    let spare = |font| body.x - headlines.iter().map(|it| room(font, it)).sum::<i32>();
    let font = if spare(Font::HUGE) >= 0 { Font::HUGE } else { Font::LARGE };
    let mut x = MARGIN;
    for headline in headlines {
        canvas.write(&headline.label, x, MARGIN + 38, Font::PLAIN, Colour::FAINT);
        canvas.write(&headline.value, x, MARGIN + 66, font, headline.colour);
        x += room(font, headline) + spare(font) / headlines.len() as i32;
    }
    canvas.write(story, MARGIN, story_row, Font::PLAIN, Colour::TEXT);

    let shown: Vec<&LegendEntry> = legend.iter().filter(|it| it.applies).collect();
    for (row, line) in (0..).zip(lines(&shown)) {
        let mut at =
            Point::new(MARGIN + BADGE / 2, legend_top + row * LEGEND_LINE + LEGEND_LINE / 2);
        for entry in line {
            let side = if entry.tile.symbol.is_robot() { BADGE - 4 } else { BADGE };
            canvas.tile(entry.tile, at, side);
            canvas.write(&entry.words, at.x + BADGE + 1, at.y, Font::PLAIN, Colour::FAINT);
            at.x += length(entry);
        }
    }
    (canvas, corner)
}

/// The moves of a route, with a bar for the steps of each.
fn table(moves: &[MoveRow], width: i32, height: i32) -> Canvas {
    const BAR_LEFT: i32 = 120;
    let mut canvas = Canvas::new(width, height, Colour::BACKGROUND);
    let columns = moves.len().div_ceil(((height - TABLE_HEAD) / LEAST_ROW) as usize);
    let rows = moves.len().div_ceil(columns);
    let pitch = (width + COLUMN_GAP) / columns as i32;
    let right = pitch - COLUMN_GAP;
    let row_height = MOST_ROW.min((height - TABLE_HEAD) / rows as i32);
    let longest = moves.iter().map(|it| it.steps).max().unwrap_or(1);
    let total_width = Font::PLAIN.width(&commas(moves[moves.len() - 1].total)).max(36) + 16;
    let room = right - total_width - BAR_LEFT - Font::PLAIN.width(&commas(longest)) - 6;
    let length = |steps: u64| (steps * room as u64).div_ceil(longest) as i32;
    let heads =
        [("move", 0), ("key", 38), ("robot", 72), ("steps", BAR_LEFT), ("total", right - 35)];

    for (index, row) in moves.iter().enumerate() {
        let left = (index / rows) as i32 * pitch;
        let y = TABLE_HEAD + (index % rows) as i32 * row_height + row_height / 2;
        if index % rows == 0 {
            for (head, x) in heads {
                canvas.write(head, left + x, 7, Font::SMALL, Colour::FAINT);
            }
            canvas.fill(left, TABLE_HEAD - 4, right, 1, Colour::WALL);
        }
        let colour = Colour::distinct(row.robot);
        let ink = if row.taken > 0 { Colour::TEXT } else { Colour::DIM };
        canvas.write_before(&(index + 1).to_string(), left + 24, y, Font::PLAIN, ink);
        canvas.tile(row.key_tile(), Point::new(left + 48, y), BADGE + 2);
        canvas.write_before(&(row.robot + 1).to_string(), left + 96, y, Font::BOLD, colour);

        let (x, top) = (left + BAR_LEFT, y - row_height / 4);
        canvas.fill(x, top, length(row.steps), row_height / 2, Colour::WALL);
        canvas.fill(x, top, length(row.taken), row_height / 2, colour);
        canvas.write(&commas(row.steps), x + length(row.steps) + 6, y, Font::PLAIN, ink);
        let is_answer = index + 1 == moves.len() && row.is_done();
        let (font, ink) = if is_answer { (Font::BOLD, Colour::GREEN) } else { (Font::PLAIN, ink) };
        canvas.write_before(&commas(row.total), left + right, y, font, ink);
    }
    canvas
}
