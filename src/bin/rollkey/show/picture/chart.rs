//! Charts of the load, with their axes.

use embedded_graphics::prelude::Point;

use super::canvas::{Canvas, Font};
use crate::show::scene::{Chart, Colour, commas, ticks};

pub const LEAST_HEIGHT: i32 = 200;
const TITLE_HEIGHT: i32 = 24;
const AXIS_HEIGHT: i32 = 36;
const GAP: i32 = 24;

/// Side by side or one above the other, whichever suits the room.
pub fn draw_all(charts: &[Chart], width: i32, height: i32) -> Canvas {
    let mut canvas = Canvas::new(width, height, Colour::BACKGROUND);
    let count = charts.len() as i32;
    let is_column = height >= count * LEAST_HEIGHT;
    let share = |room: i32| (room + GAP) / count;
    for (index, chart) in (0..).zip(charts) {
        if is_column {
            canvas.paste(&draw(chart, width, share(height) - GAP), 0, index * share(height));
        } else {
            canvas.paste(&draw(chart, share(width) - GAP, height), index * share(width), 0);
        }
    }
    canvas
}

fn draw(chart: &Chart, width: i32, height: i32) -> Canvas {
    let mut canvas = Canvas::new(width, height, Colour::BACKGROUND);
    canvas.write(chart.title, 0, 7, Font::BOLD, Colour::TEXT);
    if let Some((colour, remark)) = &chart.remark {
        canvas.write_before(remark, width, 7, Font::BOLD, *colour);
    }

    let (low, high) = chart.span();
    let left = Font::SMALL.width(&commas(high)) + 8;
    let mut area = Canvas::new(width - left, height - TITLE_HEIGHT - AXIS_HEIGHT, Colour::FLOOR);
    let (axes, bottom) = (Axes::new(chart, &area, 8), TITLE_HEIGHT + area.height);
    for load in ticks(low, high, area.height as u64 / 32) {
        area.fill(0, axes.y(load), area.width, 1, Colour::RULE);
        canvas.write_before(
            &commas(load),
            left - 6,
            TITLE_HEIGHT + axes.y(load),
            Font::SMALL,
            Colour::FAINT,
        );
    }
    let label_room = Font::SMALL.width(&commas(chart.last())) * 3 / 2 + 16;
    for spin in ticks(chart.first, chart.last(), (area.width / label_room) as u64) {
        let (label, x) = (commas(spin), left + axes.x(spin));
        canvas.fill(x, bottom, 1, 4, Colour::DIM);
        let end = width.min(x + Font::SMALL.width(&label) / 2 + 1);
        canvas.write_before(&label, end, bottom + 13, Font::SMALL, Colour::FAINT);
    }
    canvas.write("spins", left + area.width / 2 - 17, height - 7, Font::SMALL, Colour::FAINT);

    axes.trace(&mut area, if chart.loads.len() as i32 > 8 * width { 1 } else { 2 });
    if chart.loads.len() as i32 * 8 < width {
        (chart.first..=chart.now.min(chart.last()))
            .for_each(|spin| area.disc(axes.point(spin), 6, Colour::SKY));
    }
    if let Some(answer) = axes.answer() {
        area.disc(answer, 15, Colour::FLOOR);
        area.disc(answer, 11, Colour::GREEN);
        let label = "the answer";
        canvas.write_before(label, width, height - 7, Font::SMALL, Colour::GREEN);
        canvas.disc(Point::new(width - Font::SMALL.width(label) - 9, height - 7), 9, Colour::GREEN);
    }
    canvas.paste(&area, left, TITLE_HEIGHT);
    canvas
}

/// The rules and the line alone, as fine as they can be, and the place of the answer.
pub fn plot(chart: &Chart, width: i32, height: i32) -> (Canvas, Option<Point>) {
    let mut area = Canvas::new(width, height, Colour::FLOOR);
    let axes = Axes::new(chart, &area, 0);
    axes.trace(&mut area, 1);
    (area, axes.answer())
}

/// Where spins and loads fall in an area.
struct Axes<'a> {
    chart: &'a Chart,
    span: (u64, u64),
    inset: i32,
    /// From the first point to the last, and from the highest to the lowest.
    reach: Point,
}

impl<'a> Axes<'a> {
    fn new(chart: &'a Chart, area: &Canvas, inset: i32) -> Self {
        let reach = Point::new(area.width, area.height) - Point::new_equal(2 * inset + 1);
        Self { chart, span: chart.span(), inset, reach }
    }

    fn x(&self, spin: u64) -> i32 {
        self.along(spin - self.chart.first, self.chart.last() - self.chart.first, self.reach.x)
    }

    fn y(&self, load: u64) -> i32 {
        self.along(self.span.1 - load, self.span.1 - self.span.0, self.reach.y)
    }

    /// A flat line runs through the middle.
    fn along(&self, part: u64, whole: u64, pixels: i32) -> i32 {
        let share = if whole == 0 { 0.5 } else { part as f64 / whole as f64 };
        self.inset + (share * f64::from(pixels) + 0.5) as i32
    }

    fn point(&self, spin: u64) -> Point {
        Point::new(self.x(spin), self.y(self.chart.loads[(spin - self.chart.first) as usize]))
    }

    /// Once it has been reached.
    fn answer(&self) -> Option<Point> {
        let spin = self.chart.answer.filter(|&spin| spin <= self.chart.now.min(self.chart.last()));
        spin.map(|spin| self.point(spin))
    }

    fn trace(&self, area: &mut Canvas, stroke: i32) {
        for &(spin, colour) in &self.chart.rules {
            (0..area.height)
                .step_by(2 * stroke as usize)
                .for_each(|y| area.fill(self.x(spin), y, 1, stroke, colour));
        }
        let spins = self.chart.first + 1..=self.chart.last();
        let climb = |spin| u64::from((self.point(spin).y - self.point(spin - 1).y).unsigned_abs());
        // A line that would ink most of the area hides its own pattern, which dots show.
        let is_dense = self.chart.loads.len() > area.width as usize
            && spins.clone().map(climb).sum::<u64>() > area.pixels.len() as u64 / 5;
        // Backwards, so that what has happened covers what is to come.
        for spin in spins.rev() {
            let (stroke, colour) =
                if spin <= self.chart.now { (stroke, Colour::SKY) } else { (1, Colour::DIM) };
            area.line(self.point(spin - u64::from(!is_dense)), self.point(spin), stroke, colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_load_is_clipped() {
        let loads = vec![1_000_000, 5, 6, 5, 0];
        let chart = Chart {
            title: "",
            remark: None,
            first: 7,
            loads,
            now: 11,
            rules: vec![],
            answer: None,
        };
        let (area, _) = plot(&chart, 41, 10);
        assert_eq!([area.get(0, 0), area.get(20, 9), area.get(40, 9)], [Colour::SKY; 3]);
    }
}
