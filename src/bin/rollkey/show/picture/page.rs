//! Where the parts of a scene go: the headlines above, the legend below, and between them the
//! grid, with the figure beside or under it.

use embedded_graphics::prelude::Point;

use super::canvas::{Canvas, Font};
use super::grid::Grid;
use super::symbols::{self, BADGE};
use super::{chart, route};
use crate::show::scene::{Colour, Fact, Figure, Meaning, Scene, commas};

const MARGIN: i32 = 24;
const HEAD_HEIGHT: i32 = 124;
const LEGEND_LINE: i32 = 26;
/// Room for the longest story, or for two charts.
const LEAST_WIDTH: i32 = 760;
const NARROW_FIGURE: i32 = 400;

/// The layout that all the scenes of a film share. Its sizes leave out the margin.
pub struct Page {
    grid: Grid,
    grid_corner: Point,
    figure_corner: Point,
    figure_size: Point,
    legend_top: i32,
    width: i32,
    height: i32,
}

impl Page {
    pub fn new(scene: &Scene, scale: Option<usize>) -> anyhow::Result<Self> {
        let grid = Grid::new(&scene.tiles, scale)?;
        let heights = |width| match &scene.figure {
            Some(Figure::Loads(_)) => (chart::LEAST_HEIGHT, i32::MAX),
            Some(Figure::Route(bars)) => route::heights(bars, width),
            None => (0, 0),
        };
        let is_slim = grid.width < NARROW_FIGURE / 2;
        let beside =
            if is_slim { LEAST_WIDTH } else { NARROW_FIGURE.max(LEAST_WIDTH - grid.width) };
        let (least, most) = heights(beside);
        let fills_side =
            grid.height >= least.max(2 * chart::LEAST_HEIGHT) && most >= grid.height * 3 / 4;

        let (width, body, grid_corner, figure_corner, figure_size);
        if scene.figure.is_some() && (is_slim || fills_side) {
            (width, body) = (grid.width + MARGIN + beside, grid.height.max(least));
            grid_corner = Point::new(0, (body - grid.height) / 2);
            (figure_corner, figure_size) =
                (Point::new(width - beside, 0), Point::new(beside, body));
        } else {
            width = grid.width.max(LEAST_WIDTH);
            let least = heights(width).0;
            body = grid.height + if least > 0 { MARGIN + least } else { 0 };
            grid_corner = Point::new((width - grid.width) / 2, 0);
            (figure_corner, figure_size) = (Point::new(0, body - least), Point::new(width, least));
        }
        let legend_top = HEAD_HEIGHT + body + MARGIN / 2;
        let last_line = flow(scene.legend.iter(), width).last().map_or(0, |(at, _)| at.y);
        let height = legend_top + last_line + LEGEND_LINE - MARGIN / 3;
        Ok(Self { grid, grid_corner, figure_corner, figure_size, legend_top, width, height })
    }

    /// The width and height of the pictures.
    pub const fn size(&self) -> (i32, i32) {
        (self.width + 2 * MARGIN, self.height + 2 * MARGIN)
    }

    pub fn draw(&self, scene: &Scene) -> Canvas {
        let mut canvas = Canvas::new(self.size().0, self.size().1, Colour::BACKGROUND);
        self.draw_head(&mut canvas, scene);
        let body = Point::new(MARGIN, MARGIN + HEAD_HEIGHT);
        self.grid.draw(&mut canvas, body + self.grid_corner, &scene.tiles, &scene.marks);
        if let Some(figure) = &scene.figure {
            let (Point { x: width, y: height }, at) = (self.figure_size, body + self.figure_corner);
            let figure = match figure {
                Figure::Loads(charts) => chart::draw_all(charts, width, height),
                Figure::Route(bars) => route::draw(bars, width, height),
            };
            canvas.paste(&figure, at.x, at.y);
        }
        for (at, meaning) in flow(scene.legend.iter().filter(|it| it.applies), self.width) {
            let at =
                at + Point::new(MARGIN + BADGE / 2, MARGIN + self.legend_top + LEGEND_LINE / 2);
            let side = if meaning.tile.shape.is_robot() { BADGE - 4 } else { BADGE };
            symbols::draw(&mut canvas, meaning.tile, at, side);
            canvas.write(&meaning.words, at.x + BADGE + 1, at.y, Font::PLAIN, Colour::FAINT);
        }
        canvas
    }

    fn draw_head(&self, canvas: &mut Canvas, scene: &Scene) {
        let (columns, rows) =
            (commas(scene.tiles.width as u64), commas(scene.tiles.height() as u64));
        let caveat = self.grid.caveat(&scene.tiles).unwrap_or_default();
        let size = format!("{columns} x {rows} cells{caveat}");
        let top = MARGIN + 6;
        canvas.write(
            &format!("Advent of Code {}", scene.title),
            MARGIN,
            top,
            Font::LARGE,
            Colour::TEXT,
        );
        canvas.write_before(&size, MARGIN + self.width, top, Font::PLAIN, Colour::FAINT);
        canvas.fill(MARGIN, top + 16, self.width, 1, Colour::WALL);

        let room = |font: Font, it: &Fact| {
            font.width(&it.value).max(Font::PLAIN.width(&it.label)) + MARGIN
        };
        let spare = |font| self.width - scene.facts.iter().map(|it| room(font, it)).sum::<i32>();
        let font = if spare(Font::HUGE) >= 0 { Font::HUGE } else { Font::LARGE };
        let mut x = MARGIN;
        for fact in &scene.facts {
            canvas.write(&fact.label, x, top + 32, Font::PLAIN, Colour::FAINT);
            canvas.write(&fact.value, x, top + 60, font, fact.colour);
            x += room(font, fact) + spare(font) / scene.facts.len() as i32;
        }
        canvas.write(&scene.story, MARGIN, top + 94, Font::PLAIN, Colour::TEXT);
    }
}

/// Where each entry of a legend starts, in lines of `width`.
fn flow<'a>(
    legend: impl Iterator<Item = &'a Meaning>,
    width: i32,
) -> impl Iterator<Item = (Point, &'a Meaning)> {
    legend.scan(Point::zero(), move |next, meaning| {
        let length = BADGE * 3 / 2 + Font::PLAIN.width(&meaning.words);
        let at = if next.x + length > width { Point::new(0, next.y + LEGEND_LINE) } else { *next };
        *next = at + Point::new(length + MARGIN * 3 / 4, 0);
        Some((at, meaning))
    })
}
