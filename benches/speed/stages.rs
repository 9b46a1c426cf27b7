//! Each stage of the default solvers, timed within whole solves.

use std::mem;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use criterion::Criterion;
use rollkey::either::{Options, solve};
use rollkey::{Day, Progress, Resources};

use crate::group::Group;
use crate::inputs::Inputs;
use crate::table::{Comparison, Table};

pub fn bench(criterion: &mut Criterion) -> Vec<Table> {
    [Day::Fourteen, Day::Eighteen].map(|day| time_stages(criterion, &Inputs::load(day))).into()
}

fn time_stages(criterion: &mut Criterion, Inputs { day, texts, source }: &Inputs) -> Table {
    let stopwatch = Stopwatch::new(*day);
    let mut stages = Vec::new();
    for (stage, _) in texts.iter().flat_map(|text| stopwatch.laps(text)) {
        if !stages.contains(&stage) {
            stages.push(stage);
        }
    }

    let name = format!("stages/day{}", day.number());
    let mut group = Group::new(criterion, &name, source, Comparison::Share);
    for stage in stages {
        group.measure(stage, texts, |text| {
            stopwatch.laps(text).filter(|&(name, _)| name == stage).map(|(_, time)| time).sum()
        });
    }
    group.table
}

/// A day's default solver, with a listener that notes when each stage begins.
struct Stopwatch {
    options: Options,
    starts: Arc<Mutex<Vec<(&'static str, Instant)>>>,
}

impl Stopwatch {
    fn new(day: Day) -> Self {
        let starts = Arc::new(Mutex::new(Vec::new()));
        let noted = Arc::clone(&starts);
        let resources = Resources::default().with_progress(move |progress| {
            if let Progress::Stage(stage) = progress {
                noted.lock().unwrap().push((stage, Instant::now()));
            }
        });
        Self { options: Options::new(day).with_resources(resources), starts }
    }

    /// Solves `text`, and gives each stage's time, in order. A stage can come more than once.
    fn laps(&self, text: &str) -> impl Iterator<Item = (&'static str, Duration)> {
        solve(text, &self.options).unwrap();
        let end = Instant::now();
        let starts = mem::replace(&mut *self.starts.lock().unwrap(), Vec::with_capacity(32));
        let ends: Vec<Instant> =
            starts.iter().skip(1).map(|&(_, next)| next).chain([end]).collect();
        starts.into_iter().zip(ends).map(|((stage, start), end)| (stage, end - start))
    }
}
