//! How often to repeat a solve, and the times of its repeats.

use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};

/// How often to go round the inputs.
#[derive(Clone, Copy)]
pub enum Rounds {
    Count(u64),
    Until(Instant),
}

impl Rounds {
    pub fn is_over_after(self, done: u64) -> bool {
        match self {
            Self::Count(count) => done >= count,
            Self::Until(end) => Instant::now() >= end,
        }
    }

    /// Runs the rounds after the first, for as long as `round` says that it had work to do.
    pub fn repeat(self, mut round: impl FnMut() -> bool) {
        let mut done = 1;
        while !self.is_over_after(done) && round() {
            done += 1;
        }
    }
}

/// In JSON this is `time_ns`.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Timing {
    #[serde(serialize_with = "nanoseconds")]
    pub first: Duration,
    #[serde(serialize_with = "nanoseconds", rename = "min")]
    pub least: Duration,
    #[serde(serialize_with = "nanoseconds")]
    pub median: Duration,
}

fn nanoseconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u128(time.as_nanos())
}

/// The middle of a sorted list that is not empty, or the `mean` of the two in the middle.
pub fn median<T: Copy>(sorted: &[T], mean: fn(T, T) -> T) -> T {
    mean(sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2])
}

impl Timing {
    /// Sums up `times`, which are in the order of their solves. There must be one.
    pub fn of(times: &[Duration]) -> Self {
        let mut sorted = times.to_vec();
        sorted.sort_unstable();
        let median = median(&sorted, |low, high| (low + high) / 2);
        Self { first: times[0], least: sorted[0], median }
    }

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
    fn the_summary_has_the_first_the_least_and_the_median_of_an_odd_or_even_count() {
        for (seconds, summary) in [(&[9, 4, 2, 7, 3][..], [9, 2, 4]), (&[9, 3], [9, 3, 6])] {
            let times: Vec<_> = seconds.iter().copied().map(Duration::from_secs).collect();
            let Timing { first, least, median } = Timing::of(&times);
            assert_eq!([first, least, median].map(|time| time.as_secs()), summary);
        }
    }
}
