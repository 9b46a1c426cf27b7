//! A group of criterion's benchmarks that keeps their times for a [`Table`].

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};

use crate::table::{Comparison, Table};

/// How long a benchmark is measured, unless its samples need longer.
pub const MEASUREMENT: Duration = Duration::from_millis(1500);
/// The fewest that criterion takes.
pub const SAMPLES: u32 = 10;

pub struct Group<'a> {
    pub benchmarks: BenchmarkGroup<'a, WallTime>,
    pub table: Table,
}

impl<'a> Group<'a> {
    /// `inputs` says in words what the group solves.
    pub fn new(
        criterion: &'a mut Criterion,
        name: &str,
        inputs: &str,
        comparison: Comparison,
    ) -> Self {
        let mut benchmarks = criterion.benchmark_group(name);
        benchmarks.sampling_mode(SamplingMode::Flat);
        Self { benchmarks, table: Table::new(format!("{name}, on {inputs}"), comparison) }
    }

    /// Measures the mean time of `solve`.
    pub fn solve<T>(&mut self, name: &str, texts: &[String], solve: impl Fn(&str) -> T) {
        self.measure(name, texts, |text| {
            let start = Instant::now();
            black_box(solve(black_box(text)));
            start.elapsed()
        });
    }

    /// Measures the mean of `time`. Each sample goes round all of `texts`, so that the branch
    /// predictor cannot learn one of them.
    pub fn measure(&mut self, name: &str, texts: &[String], time: impl Fn(&str) -> Duration) {
        let mut means = Vec::new();
        self.benchmarks.bench_function(name, |bencher| {
            bencher.iter_custom(|rounds| {
                let total: Duration = (0..rounds).flat_map(|_| texts).map(|text| time(text)).sum();
                let for_one_text = total / texts.len() as u32;
                means.push(for_one_text.div_f64(rounds as f64));
                for_one_text
            });
        });

        // The warm-up's samples come first. A benchmark that the filter leaves out has none.
        let mut samples = means.split_off(means.len().saturating_sub(SAMPLES as usize));
        samples.sort();
        if let Some(&median) = samples.get(samples.len() / 2) {
            self.table.add(name, median);
        }
    }
}
