//! The charts of `rollkey race`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::file::save_png;
use super::picture::draw_figure;
use super::scene::{
    Axis, Caption, Chart, Colour, Label, LegendEntry, Series, Stroke, Symbol, Ticks, commas,
};
use crate::io::text::{duration, shortened};

/// Past this ratio of the times, the shortest bars would be lost on a linear axis.
const WIDEST_LINEAR: u64 = 30;
/// The pixels for a bar.
const ROW_HEIGHT: u64 = 18;

/// One program's time on each input, or `None` where it failed.
pub struct Timings {
    pub name: String,
    pub times: Vec<Option<Duration>>,
}

/// Writes a PNG with a group of bars for each input in `names`, and in it a bar for each program.
pub fn save_bars(path: &Path, title: &str, names: &[String], programs: &[Timings]) -> Result<()> {
    // The bars stand on even values of the y axis, so that a group's middle is whole. An
    // empty row parts the groups.
    let group = programs.len() as u64 + 1;
    let rows = group * names.len() as u64;
    let level = |input: usize, half_rows: u64| 2 * (rows - input as u64 * group) - half_rows;
    let ticks = names.iter().enumerate().map(|(at, name)| (level(at, group), shortened(name, 36)));
    let y = Axis { ticks: Ticks::Named(ticks.collect()), ..Axis::over("", [0, 2 * rows]) };
    let x = match time_axis(programs) {
        x if x.high / x.low > WIDEST_LINEAR => {
            Axis { name: "time, on a logarithmic axis", low: x.low * 2 / 3, ..x }.logarithmic()
        }
        x => Axis { low: 0, ..x },
    };

    let mut chart = Chart { title: "Time on each input", x, y, ..Chart::default() };
    for (index, program) in programs.iter().enumerate() {
        let colour = Colour::distinct(index);
        let mut points = Vec::new();
        for (input, time) in program.times.iter().enumerate() {
            let at = (time.map_or(0, nanoseconds), level(input, 2 * index as u64 + 2));
            points.extend(time.map(|_| at));
            let words = time.map_or("×".into(), duration);
            chart.labels.push(Label { at, words, colour });
        }
        chart.series.push(Series { stroke: Stroke::Bars, colour, points });
    }
    let story = "A shorter bar is faster. A program that failed has × in place of its bar.";
    let height = (rows * ROW_HEIGHT).max(120) as i32 + 80;
    save_png(path, &draw_figure(&caption(title, story, programs), &chart, height))
}

/// Writes a PNG with a line of time against the rising `sizes` for each program, on logarithmic axes.
pub fn save_growth(path: &Path, title: &str, sizes: &[u64], programs: &[Timings]) -> Result<()> {
    let ticks = Ticks::Named(sizes.iter().map(|&size| (size, commas(size))).collect());
    let x = Axis::over("side of the input, in cells", sizes.iter().copied());
    let x = Axis { ticks, is_logarithmic: true, ..x };
    let y = time_axis(programs).logarithmic();

    let mut chart = Chart { title: "Time against size", x, y, ..Chart::default() };
    for (index, program) in programs.iter().enumerate() {
        let point = |(&size, time): (&u64, &Option<Duration>)| Some((size, nanoseconds((*time)?)));
        let points: Vec<_> = sizes.iter().zip(&program.times).map(point).collect();
        for run in points.split(Option::is_none) {
            let points = run.iter().flatten().copied();
            chart.series.push(Series::new(Stroke::Line, Colour::distinct(index), points));
        }
    }
    let story = "Both axes are logarithmic: a steeper line grows faster. A failed run has no dot.";
    save_png(path, &draw_figure(&caption(title, story, programs), &chart, 500))
}

fn caption(title: &str, story: &str, programs: &[Timings]) -> Caption {
    let entry = |(index, program): (usize, &Timings)| {
        LegendEntry::new(Symbol::Wall, Colour::distinct(index), shortened(&program.name, 96))
    };
    let legend = programs.iter().enumerate().map(entry).collect();
    Caption { title: shortened(title, 90), headlines: Vec::new(), story: story.into(), legend }
}

fn time_axis(programs: &[Timings]) -> Axis {
    let times = programs
        .iter()
        .flat_map(|program| program.times.iter().flatten().copied().map(nanoseconds));
    let axis = Axis::over("time", times);
    // If every run failed, any span will do.
    let [low, high] = if axis.high == 0 { [1_000_000, 10_000_000] } else { [axis.low, axis.high] };
    Axis { low, high, ticks: Ticks::Times, ..axis }
}

/// A time within the range that an axis can label.
fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().clamp(20, 1 << 56) as u64
}
