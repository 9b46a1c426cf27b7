//! Charts as pixels.

use embedded_graphics::prelude::Point;

use super::canvas::{Canvas, Font};
use crate::show::scene::{Chart, Colour, Datum, Label, Series, Stroke, Ticks};

const LEAST_HEIGHT: i32 = 200;
const TITLE_HEIGHT: i32 = 24;
const AXIS_HEIGHT: i32 = 36;
const GAP: i32 = 24;
/// Room at the end of the longest bar for its label.
const BAR_LABEL: i32 = 72;

/// The charts one above the other, in `height` or as much more as they need.
pub fn stack(charts: &[Chart], width: i32, height: i32) -> Canvas {
    let count = charts.len() as i32;
    let pitch = LEAST_HEIGHT.max((height + GAP) / count);
    let mut canvas = Canvas::new(width, count * pitch - GAP, Colour::BACKGROUND);
    for (index, chart) in (0..).zip(charts) {
        canvas.paste(&draw(chart, width, pitch - GAP), 0, index * pitch);
    }
    canvas
}

/// The width of the widest label.
fn widest(ticks: &[(u64, String)]) -> i32 {
    ticks.iter().map(|(_, label)| Font::SMALL.width(label)).max().unwrap_or(0)
}

pub fn draw(chart: &Chart, width: i32, height: i32) -> Canvas {
    let mut canvas = Canvas::new(width, height, Colour::BACKGROUND);
    canvas.write(chart.title, 0, 7, Font::BOLD, Colour::TEXT);
    let bottom = height - AXIS_HEIGHT;
    let y_ticks = chart.y.ticks((bottom - TITLE_HEIGHT) as u64 / 32);
    let left = widest(&y_ticks) + 8;
    let mut plot = Plot::new(chart, width - left, bottom - TITLE_HEIGHT, 8);
    // A chart of bars has names down its side, and its grid lines stand upright.
    let has_bars = matches!(chart.y.ticks, Ticks::Named(_));
    if has_bars {
        plot.reach.x -= BAR_LABEL;
    }
    for (value, label) in &y_ticks {
        let y = plot.point((0, *value)).y;
        plot.area.fill(0, y, if has_bars { 0 } else { width }, 1, Colour::RULE);
        canvas.write_before(label, left - 6, TITLE_HEIGHT + y, Font::SMALL, Colour::FAINT);
    }
    let spacing = widest(&chart.x.ticks(1)) * 3 / 2 + 16;
    let mut free = 0;
    for (value, label) in chart.x.ticks((plot.area.width / spacing) as u64) {
        let x = plot.point((value, 0)).x;
        plot.area.fill(x, 0, 1, if has_bars { height } else { 0 }, Colour::RULE);
        canvas.fill(left + x, bottom, 1, 4, Colour::DIM);
        let end = width.min(left + x + Font::SMALL.width(&label) / 2 + 1);
        if end - Font::SMALL.width(&label) >= free {
            canvas.write_before(&label, end, bottom + 13, Font::SMALL, Colour::FAINT);
            free = end + 4;
        }
    }
    let name_left = left + (plot.area.width - Font::SMALL.width(chart.x.name)) / 2;
    canvas.write(chart.x.name, name_left, height - 7, Font::SMALL, Colour::FAINT);

    plot.trace(true);
    let (font, lift) = if has_bars { (Font::SMALL, 0) } else { (Font::BOLD, 12) };
    let mut end = 0;
    for Label { at, words, colour } in &chart.labels {
        let at = plot.point(*at);
        // Along a line, a label moves right so as not to cover the one before it.
        let start = if has_bars { at.x + 6 } else { end.max(at.x + 6) };
        end = (start + font.width(words)).min(plot.area.width - 2);
        plot.area.write_before(words, end, at.y - lift, font, *colour);
    }
    if let Some(answer) = chart.answer.map(|datum| plot.point(datum)) {
        plot.area.disc(answer, 15, Colour::FLOOR);
        plot.area.disc(answer, 11, Colour::GREEN);
        let label = "the answer";
        canvas.write_before(label, width, height - 7, Font::SMALL, Colour::GREEN);
        canvas.disc(Point::new(width - Font::SMALL.width(label) - 9, height - 7), 9, Colour::GREEN);
    }
    canvas.paste(&plot.area, left, TITLE_HEIGHT);
    canvas
}

/// The rules and the series alone, one pixel thick, and the place of the answer.
pub fn plot(chart: &Chart, width: i32, height: i32) -> (Canvas, Option<Point>) {
    let mut plot = Plot::new(chart, width, height, 0);
    plot.trace(false);
    let answer = chart.answer.map(|datum| plot.point(datum));
    (plot.area, answer)
}

/// The area between a chart's axes.
struct Plot<'a> {
    chart: &'a Chart,
    area: Canvas,
    inset: i32,
    /// The lengths of the axes.
    reach: Point,
}

impl<'a> Plot<'a> {
    fn new(chart: &'a Chart, width: i32, height: i32, inset: i32) -> Self {
        let reach = Point::new(width, height) - Point::new_equal(2 * inset + 1);
        Self { chart, area: Canvas::new(width, height, Colour::FLOOR), inset, reach }
    }

    fn point(&self, (x, y): Datum) -> Point {
        let along = |share: f64, pixels: i32| self.inset + (share * f64::from(pixels) + 0.5) as i32;
        let (across, up) = (self.chart.x.share(x), self.chart.y.share(y));
        Point::new(along(across, self.reach.x), along(1.0 - up, self.reach.y))
    }

    /// Draws the rules and the series.
    fn trace(&mut self, is_bold: bool) {
        let Chart { x, y, series, rules, .. } = self.chart;
        let visible = |line: &Series| -> Vec<Point> {
            line.points
                .iter()
                .filter(|&&(at, _)| at <= x.high)
                .map(|&datum| self.point(datum))
                .collect()
        };
        let lines: Vec<Vec<Point>> = series.iter().map(visible).collect();
        let count = lines.concat().len() as i32;
        let bold = if is_bold { 2 } else { 1 };
        let has_dots = is_bold && 7 * count < self.area.width;
        for &(at, colour) in rules {
            let x = self.point((at, 0)).x;
            for y in (0..self.area.height).step_by(2 * bold as usize) {
                self.area.fill(x, y, 1, bold, colour);
            }
        }
        let pitch = (2 * self.reach.y as u64 / (y.high - y.low).max(1)) as i32;
        let bar = pitch - 1 - pitch / 8;
        let left = self.inset;
        let floor = self.inset + self.reach.y + 1;
        let area = &mut self.area;
        for (&Series { stroke, colour, .. }, points) in series.iter().zip(&lines) {
            for (index, &to) in points.iter().enumerate() {
                let from = points[index.saturating_sub(1)];
                match stroke {
                    Stroke::Line => area.line(from, to, bold, colour),
                    Stroke::Bars => area.fill(left, to.y - bar / 2, to.x - left + 1, bar, colour),
                    Stroke::Area => {
                        for x in from.x..=to.x {
                            let top = to.y + (from.y - to.y) * (to.x - x) / (to.x - from.x).max(1);
                            area.fill(x, top, 1, floor - top, colour);
                        }
                    }
                }
                if has_dots && stroke == Stroke::Line {
                    area.disc(to, 6, colour);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::show::scene::Axis;

    #[test]
    fn no_point_is_clipped() {
        let loads = [1_000_000, 5, 6, 5, 0];
        let series = vec![Series::new(Stroke::Line, Colour::SKY, (7..).zip(loads))];
        let [x, y] = [Axis::over("", [7, 11]), Axis::over("", loads)];
        let (area, _) = plot(&Chart { x, y, series, ..Chart::default() }, 41, 10);
        assert_eq!([area.get(0, 0), area.get(20, 9), area.get(40, 9)], [Colour::SKY; 3]);
    }
}
