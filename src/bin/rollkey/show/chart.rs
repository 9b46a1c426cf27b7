//! The load after each spin, as a line that grows.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, PrimitiveStyle};

use super::colour::Colour;
use super::picture::Picture;

pub const OFFSET_COLOUR: Colour = Colour::GOLD;
pub const PERIOD_COLOUR: Colour = Colour::RED;

pub struct Chart {
    /// The load after each spin so far, from 0.
    pub loads: Vec<u64>,
    /// The spins at the right edge.
    pub spins: u64,
    pub offset: u64,
    /// If it fits.
    pub period: Option<u64>,
}

impl Chart {
    /// The lowest and highest load that the chart spans. The first spins change the load a
    /// thousand times more than the cycle does, so it spans only the later ones.
    fn span(&self) -> (u64, u64) {
        let first = (self.loads.len() * 2 / 3).min(self.offset as usize * 9 / 10);
        let later = self.loads[first.min(self.loads.len().saturating_sub(8))..].iter();
        later.fold((u64::MAX, 0), |(low, high), &load| (low.min(load), high.max(load)))
    }

    /// The lines of `width` characters that go above and below it.
    pub fn labels(&self, width: usize) -> [String; 2] {
        let (low, high) = self.span();
        let spins = format!("{} spins", self.spins);
        let rest = width.saturating_sub(spins.len() + 1);
        [format!("load {high}"), format!("{:<rest$} {spins}", format!("load {low}"))]
    }

    /// The line, with marks at the offset and after each period, as far as they have been reached.
    pub fn draw(&self, width: usize, height: usize) -> Picture {
        let mut picture = Picture::new(width, height, Colour::FLOOR);
        let (right, bottom) = (width.saturating_sub(1) as f64, height.saturating_sub(1) as f64);
        let x_of = |spin: u64| (spin as f64 / self.spins.max(1) as f64 * right).round() as i32;
        let mut line = |from, to, colour| {
            let Ok(()) = Line::new(from, to)
                .into_styled(PrimitiveStyle::with_stroke(colour, 1))
                .draw(&mut picture);
        };

        // Where the laps are too short to tell apart, only the first is marked.
        let laps = if self.period.is_some_and(|it| x_of(it) < 4) { 2 } else { usize::MAX };
        let marks = std::iter::successors(Some(self.offset), |mark| mark.checked_add(self.period?));
        for mark in marks.take(laps).take_while(|&mark| mark < self.loads.len() as u64) {
            let colour = if mark == self.offset { OFFSET_COLOUR } else { PERIOD_COLOUR };
            line(Point::new(x_of(mark), 0), Point::new(x_of(mark), bottom as i32), colour);
        }

        let (low, high) = self.span();
        let point = |spin: usize| {
            let share = (self.loads[spin] as f64 - low as f64 + 0.5) / ((high - low) as f64 + 1.0);
            // A load outside the span is drawn just outside the picture.
            let y = ((0.95 - 0.9 * share) * bottom).clamp(-1.0, bottom + 1.0);
            Point::new(x_of(spin as u64), y.round() as i32)
        };
        for spin in 0..self.loads.len() {
            line(point(spin.saturating_sub(1)), point(spin), Colour::TEXT);
        }
        picture
    }
}
