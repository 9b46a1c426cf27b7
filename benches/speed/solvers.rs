//! Every solver side by side, and the default ones with each narrower level of vectors.

use std::time::{Duration, Instant};

use criterion::Criterion;
use rollkey::either::{Options, solve};
use rollkey::{Day, Error, Resources, Vectors, day18};

use crate::group::{Group, MEASUREMENT, SAMPLES};
use crate::inputs::{Inputs, maps};
use crate::table::{Comparison, Table};

/// A solver that needs longer to go round the inputs once is left out.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn bench(criterion: &mut Criterion) -> Vec<Table> {
    // With 26 keys the plain solvers need minutes and gigabytes.
    let small_maps = Inputs {
        day: Day::Eighteen,
        texts: maps(8, &day18::Recipe::default().with_keys(12)),
        source: "8 generated maps with 12 keys".into(),
    };
    vec![
        compare(criterion, "solvers/day14", &Inputs::load(Day::Fourteen)),
        compare(criterion, "solvers/day18", &Inputs::load(Day::Eighteen)),
        compare(criterion, "solvers/day18-12-keys", &small_maps),
    ]
}

fn compare(criterion: &mut Criterion, name: &str, inputs: &Inputs) -> Table {
    let Inputs { day, texts, source } = inputs;
    let default = Options::new(*day);
    let expected = answers(texts, &default).unwrap();

    let comparison = Comparison::RatioTo(default.solver_name().into());
    let mut group = Group::new(criterion, name, source, comparison);
    for (name, options, resources) in entrants(*day) {
        let start = Instant::now();
        let limited = resources.clone().with_deadline(start + PATIENCE);
        match answers(texts, &options.clone().with_resources(limited)) {
            Ok(answers) => {
                assert_eq!(answers, expected, "{name} disagrees with the default on {source}");
                group.benchmarks.measurement_time(MEASUREMENT + SAMPLES * start.elapsed());
                let options = options.with_resources(resources);
                group.solve(&name, texts, |text| solve(text, &options).unwrap());
            }
            Err(Error::Deadline { .. }) => {
                group.table.leave_out(&name, format!("not done with them in {PATIENCE:?}"));
            }
            Err(Error::Memory { .. }) => group.table.leave_out(&name, "out of memory".into()),
            Err(error) => panic!("{name} fails on {source}: {error}"),
        }
    }
    group.table
}

fn answers(texts: &[String], options: &Options) -> Result<Vec<[Option<u64>; 2]>, Error> {
    texts.iter().map(|text| Ok(solve(text, options)?.answers())).collect()
}

/// Each of the day's solvers, and then the default with each narrower level that this machine has.
fn entrants(day: Day) -> impl Iterator<Item = (String, Options, Resources)> {
    let solvers = Options::for_each_solver()
        .filter(move |options| options.day() == day)
        .map(|options| (options.solver_name().into(), options, Resources::default()));

    let mut levels = vec![Vectors::Best, Vectors::Avx2, Vectors::Baseline];
    levels.dedup_by_key(|level| level.name());
    let narrower = levels.into_iter().skip(1).map(move |level| {
        let default = Options::new(day);
        let name = format!("{}-{}", default.solver_name(), level.name().to_lowercase());
        (name, default, Resources::default().with_vectors(level))
    });
    solvers.chain(narrower)
}
