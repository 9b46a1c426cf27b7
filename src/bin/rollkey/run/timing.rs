//! The times of one input's solves.

use std::time::Duration;

/// Further solves still count for the least time, but not for the median.
const MOST_SAMPLES: usize = 1_000_000;

#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub first: Duration,
    pub least: Duration,
    pub median: Duration,
}

pub struct Samples {
    pub first: Duration,
    least: Duration,
    all: Vec<Duration>,
}

impl Samples {
    pub fn new(first: Duration) -> Self {
        Self { first, least: first, all: vec![first] }
    }

    pub fn add(&mut self, time: Duration) {
        self.least = self.least.min(time);
        if self.all.len() < MOST_SAMPLES {
            self.all.push(time);
        }
    }

    pub fn summary(mut self) -> Timing {
        let middle = (self.all.len() - 1) / 2;
        let median = *self.all.select_nth_unstable(middle).1;
        Timing { first: self.first, least: self.least, median }
    }
}

impl Timing {
    pub fn plus(self, other: Self) -> Self {
        Self {
            first: self.first + other.first,
            least: self.least + other.least,
            median: self.median + other.median,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_has_the_first_the_least_and_the_median() {
        let mut samples = Samples::new(Duration::from_secs(9));
        for seconds in [4, 2, 7, 3] {
            samples.add(Duration::from_secs(seconds));
        }
        let Timing { first, least, median } = samples.summary();
        assert_eq!([first, least, median].map(|time| time.as_secs()), [9, 2, 4]);
    }
}
