//! Charts of whole numbers, with their axes. Times are in nanoseconds.

use std::time::Duration;

use super::tiles::Colour;
use crate::io::text::duration;

/// A value on the x axis, and one on the y axis.
pub type Datum = (u64, u64);

#[derive(Clone, Default)]
pub struct Chart {
    pub title: &'static str,
    pub x: Axis,
    pub y: Axis,
    /// A later one covers an earlier one.
    pub series: Vec<Series>,
    /// Dotted upright lines, each in the colour of the headline that explains it.
    pub rules: Vec<(u64, Colour)>,
    pub labels: Vec<Label>,
    /// The point that is marked as the puzzle's answer.
    pub answer: Option<Datum>,
}

#[derive(Clone)]
pub struct Series {
    pub stroke: Stroke,
    pub colour: Colour,
    pub points: Vec<Datum>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    /// It has a dot on each point, if the points are few.
    Line,
    /// All that lies under the line is filled.
    Area,
    /// A bar from the left edge to each point, and two units thick.
    Bars,
}

/// Words beside a point.
#[derive(Clone)]
pub struct Label {
    pub at: Datum,
    pub words: String,
    pub colour: Colour,
}

#[derive(Clone, Default)]
pub struct Axis {
    pub name: &'static str,
    pub low: u64,
    pub high: u64,
    pub is_logarithmic: bool,
    pub ticks: Ticks,
}

#[derive(Clone, Default)]
pub enum Ticks {
    #[default]
    Counts,
    Times,
    Named(Vec<(u64, String)>),
}

impl Series {
    pub fn new(stroke: Stroke, colour: Colour, points: impl IntoIterator<Item = Datum>) -> Self {
        Self { stroke, colour, points: points.into_iter().collect() }
    }
}

impl Axis {
    /// The shortest linear axis that holds `values`.
    pub fn over(name: &'static str, values: impl IntoIterator<Item = u64> + Clone) -> Self {
        let low = values.clone().into_iter().min().unwrap_or(0);
        let high = values.into_iter().max().unwrap_or(0);
        Self { name, low, high, ..Self::default() }
    }

    /// The logarithmic axis from a round number below this one to a round number above it.
    pub fn logarithmic(self) -> Self {
        let low = round_numbers().take_while(|&round| round < self.low).last().unwrap_or(1);
        let high = round_numbers().find(|&round| round > self.high).unwrap_or(self.high);
        Self { low, high, is_logarithmic: true, ..self }
    }

    /// How far along `value` lies, from 0 to 1. An axis of one value has it in the middle.
    pub fn share(&self, value: u64) -> f64 {
        // Briggs's logarithm, up to a factor: the root x^(1/n) is about 1 + ln(x) / n. `f64::ln`
        // would link the C maths library, which slows the start of every command.
        let roots = if self.is_logarithmic { 24 } else { 0 };
        let [low, value, high] = [self.low, value.max(self.low), self.high]
            .map(|number| (0..roots).fold(number as f64, |root, _| root.sqrt()));
        if low < high { (value - low) / (high - low) } else { 0.5 }
    }

    /// The values that are marked, with their words. Unless they are named, they make at most about
    /// `parts` parts of the axis.
    pub fn ticks(&self, parts: u64) -> Vec<(u64, String)> {
        let label: fn(u64) -> String = match &self.ticks {
            Ticks::Named(names) => return names.clone(),
            Ticks::Counts => commas,
            Ticks::Times => {
                |time| duration(Duration::from_nanos(time)).replace(".00 ", " ").replace(".0 ", " ")
            }
        };
        let Self { low, high, .. } = *self;
        let mut values: Vec<u64>;
        if self.is_logarithmic {
            values = round_numbers().filter(|round| (low..=high).contains(round)).collect();
            if values.len() as u64 > parts {
                values.retain(|&round| round == 10_u64.pow(round.ilog10()));
            }
        } else {
            let least = (high - low).div_ceil(parts.max(1));
            let step = round_numbers().find(|&round| round >= least).unwrap_or(least);
            values = (low.div_ceil(step)..=high / step).map(|index| index * step).collect();
        }
        // One tick alone would give no scale.
        if values.len() < 2 && low < high {
            values = vec![low, high];
        }
        values.into_iter().map(|value| (value, label(value))).collect()
    }
}

/// 1, 2, 5, 10, 20, 50 and so on.
fn round_numbers() -> impl Iterator<Item = u64> {
    (0..u64::MAX.ilog10()).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)))
}

/// `1234567` as `1,234,567`.
pub fn commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", commas(number / 1000), number % 1000),
    }
}

/// `1 step`, or `2,000 steps`.
pub fn how_many(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", commas(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_give_a_scale() {
        let labels = |axis: Axis, parts| {
            axis.ticks(parts).into_iter().map(|(_, label)| label).collect::<Vec<_>>()
        };
        assert_eq!(labels(Axis::over("", [90_551, 90_600]), 4), ["90,560", "90,580", "90,600"]);
        assert_eq!(labels(Axis::over("", [0]), 4), ["0"]);
        assert_eq!(labels(Axis::over("", [999, 1_002_030]), 1), ["999", "1,002,030"]);

        let times = Axis { ticks: Ticks::Times, ..Axis::over("", [150_000, 9_000_000]) };
        assert!((times.clone().logarithmic().share(1_000_000) - 0.5).abs() < 1e-6);
        assert_eq!(labels(times.logarithmic(), 4), ["100 µs", "1 ms", "10 ms"]);
    }
}
