//! How the default solvers grow with size, keys, loops, robots and threads.

use std::num::NonZeroUsize;
use std::thread;

use criterion::Criterion;
use rollkey::{day14, day18};

use crate::inputs::{boards, maps};
use crate::{go_round, group};

pub fn bench(criterion: &mut Criterion) {
    let sides = [(100, 28), (200, 16), (400, 8), (700, 4), (1000, 2), (2000, 1), (3000, 1)];
    series(criterion, "day14-side", sides.map(|(side, count)| (side, board(side, count))), dish);
    let sides = [(81, 28), (161, 16), (321, 8), (801, 4), (1401, 3), (2001, 2)];
    series(criterion, "day18-side", sides.map(|(side, count)| (side, map(side, count))), vault);

    let keys = [6, 11, 16, 21, 26].map(|keys| (keys, maps(28, |it| it.keys = keys)));
    series(criterion, "day18-keys", keys, vault);
    let robots = [2, 4, 8, 12].map(|robots| (robots, maps(3, |it| it.robots = robots)));
    series(criterion, "day18-robots", robots, vault);
    let loops = [1, 5, 20, 100].map(|share| (share, maps(3, |it| it.loops = share as f64 / 100.0)));
    series(criterion, "day18-loops-percent", loops, vault);

    threads(criterion, "day14-threads", &board(3000, 1), dish);
    let looped = maps(2, |it| (it.width, it.height, it.loops) = (801, 801, 0.05));
    threads(criterion, "day18-threads", &looped, vault);
}

fn board(side: usize, count: u64) -> Vec<String> {
    boards(count, |recipe| (recipe.width, recipe.height) = (side, side))
}

fn map(side: usize, count: u64) -> Vec<String> {
    maps(count, |recipe| (recipe.width, recipe.height) = (side, side))
}

fn dish(text: &str) -> Option<u64> {
    day14::solve(text, &day14::Options::default()).unwrap().part2
}

fn vault(text: &str) -> Option<u64> {
    day18::solve(text, &day18::Options::default()).unwrap().part2?.steps()
}

fn series(
    criterion: &mut Criterion,
    name: &str,
    points: impl IntoIterator<Item = (usize, Vec<String>)>,
    solve: fn(&str) -> Option<u64>,
) {
    let mut group = group(criterion, &format!("growth/{name}"));
    for (value, texts) in points {
        go_round(&mut group, &value.to_string(), &texts, solve);
    }
}

fn threads(
    criterion: &mut Criterion,
    name: &str,
    texts: &[String],
    solve: fn(&str) -> Option<u64>,
) {
    let mut group = group(criterion, &format!("growth/{name}"));
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    for count in (0..=cores.ilog2()).map(|power| 1 << power) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        go_round(&mut group, &count.to_string(), texts, |text| pool.install(|| solve(text)));
    }
}
