//! `cargo bench` times each stage and each solver, and ends with a table of each.
//! `cargo bench -- growth` and `cargo bench -- cliffs` run the larger and the harder inputs.

mod cliffs;
mod group;
mod growth;
mod hard;
mod inputs;
mod solvers;
mod stages;
mod table;

use std::env;
use std::time::Duration;

use criterion::Criterion;
use rollkey::Vectors;

use table::Table;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Suite = (&'static str, fn(&mut Criterion) -> Vec<Table>);

/// These run unless the filter names a suite. The comparison comes last, to stay on the screen.
const DEFAULT: [Suite; 2] = [("stages", stages::bench), ("solvers", solvers::bench)];
const ON_REQUEST: [Suite; 2] = [("growth", growth::bench), ("cliffs", cliffs::bench)];

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(group::MEASUREMENT)
        .sample_size(group::SAMPLES as usize)
        .nresamples(10_000)
        .configure_from_args();

    let is_named = |(name, _): &Suite| env::args().skip(1).any(|argument| argument.contains(name));
    let mut suites: Vec<Suite> = ON_REQUEST.into_iter().chain(DEFAULT).filter(is_named).collect();
    if suites.is_empty() {
        suites = DEFAULT.into();
    }

    let mut tables: Vec<Table> = suites.iter().flat_map(|(_, run)| run(&mut criterion)).collect();
    criterion.final_summary();

    tables.retain(Table::has_times);
    if !tables.is_empty() {
        println!("\nThe mean time of one solve, warm. Vectors: {}", Vectors::Best.name());
    }
    for table in tables {
        print!("\n{table}");
    }
}
