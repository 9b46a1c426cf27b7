//! A benchmark of small inputs goes round many, so that the branch predictor cannot learn one. The
//! plain solvers get only four, and large or hard inputs come in ones and twos.
//!
//! The inputs are generated. For [`solvers`] and [`stages`], `ROLLKEY_INPUTS` can name a folder of
//! real ones instead.

mod cliffs;
mod growth;
mod hard;
mod inputs;
mod solvers;
mod stages;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .sample_size(10)
        .nresamples(10_000)
        .configure_from_args();
    let inputs = inputs::Inputs::load();
    solvers::bench(&mut criterion, &inputs);
    stages::bench(&mut criterion, &inputs);
    growth::bench(&mut criterion);
    cliffs::bench(&mut criterion);
    criterion.final_summary();
}

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

/// Reports the mean time of `solve` over whole rounds of `texts`.
fn go_round<T>(group: &mut Group<'_>, name: &str, texts: &[String], solve: impl Fn(&str) -> T) {
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|rounds| {
            let start = Instant::now();
            for text in (0..rounds).flat_map(|_| texts) {
                black_box(solve(black_box(text)));
            }
            start.elapsed() / texts.len() as u32
        });
    });
}
