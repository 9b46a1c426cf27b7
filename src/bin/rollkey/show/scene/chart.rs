//! The load after each spin.

use super::colour::Colour;

#[derive(Clone)]
pub struct Chart {
    pub title: &'static str,
    /// What its rules mean, in their colour.
    pub remark: Option<(Colour, String)>,
    /// The spin at the left edge.
    pub first: u64,
    /// From that spin to the last. At least two.
    pub loads: Vec<u64>,
    /// The spins so far. The line is faint beyond them.
    pub now: u64,
    /// Upright lines at these spins.
    pub rules: Vec<(u64, Colour)>,
    /// The spin whose load is the answer.
    pub answer: Option<u64>,
}

impl Chart {
    pub const fn last(&self) -> u64 {
        self.first + self.loads.len() as u64 - 1
    }

    /// As far as the second rule, if there is one.
    pub fn first_lap(&self) -> Self {
        let last = self.rules.get(1).map_or(self.last(), |rule| rule.0);
        let mut lap = self.clone();
        lap.loads.truncate((last - self.first) as usize + 1);
        lap.rules.truncate(2);
        lap
    }

    /// The lowest and the highest load.
    pub fn span(&self) -> (u64, u64) {
        self.loads.iter().fold((u64::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)))
    }
}
