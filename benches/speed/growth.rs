//! How the default solvers grow with size, keys, loops, robots and threads.

use std::num::NonZeroUsize;
use std::thread;

use criterion::Criterion;
use rollkey::either::{Options, solve};
use rollkey::{Day, day14, day18};

use crate::group::Group;
use crate::inputs::{boards, maps};
use crate::table::{Comparison, Table};

/// Each side, and how many inputs of it are solved.
const BOARD_SIDES: [(usize, u64); 7] =
    [(100, 28), (200, 16), (400, 8), (700, 4), (1000, 2), (2000, 1), (3000, 1)];
const MAP_SIDES: [(usize, u64); 6] =
    [(81, 28), (161, 16), (321, 8), (801, 4), (1401, 3), (2001, 2)];

pub fn bench(criterion: &mut Criterion) -> Vec<Table> {
    let board = |side| day14::Recipe::default().with_width(side).with_height(side);
    let map = day18::Recipe::default;

    let board_sides = BOARD_SIDES.map(|(side, count)| (side, boards(count, &board(side))));
    let map_sides =
        MAP_SIDES.map(|(side, count)| (side, maps(count, &map().with_size(side, side))));
    let keys = [6, 11, 16, 21, 26].map(|keys| (keys, maps(28, &map().with_keys(keys))));
    let robots = [2, 4, 8, 12].map(|robots| (robots, maps(3, &map().with_robots(robots))));
    let loops = [1, 5, 20, 100]
        .map(|percent| (percent, maps(3, &map().with_loops(percent as f64 / 100.0))));
    let looped = map().with_size(801, 801).with_loops(0.05);

    vec![
        series(criterion, Day::Fourteen, "side", &board_sides),
        series(criterion, Day::Eighteen, "side", &map_sides),
        series(criterion, Day::Eighteen, "keys", &keys),
        series(criterion, Day::Eighteen, "robots", &robots),
        series(criterion, Day::Eighteen, "loops-percent", &loops),
        threads(criterion, Day::Fourteen, "a board of side 3000", &boards(1, &board(3000))),
        threads(criterion, Day::Eighteen, "maps of side 801 with loops", &maps(2, &looped)),
    ]
}

fn series(
    criterion: &mut Criterion,
    day: Day,
    quantity: &str,
    points: &[(usize, Vec<String>)],
) -> Table {
    let name = format!("growth/day{}-{quantity}", day.number());
    let mut group = Group::new(criterion, &name, "generated inputs", Comparison::None);
    let options = Options::new(day);
    for (value, texts) in points {
        group.solve(&value.to_string(), texts, |text| solve(text, &options).unwrap());
    }
    group.table
}

fn threads(criterion: &mut Criterion, day: Day, inputs: &str, texts: &[String]) -> Table {
    let name = format!("growth/day{}-threads", day.number());
    let mut group = Group::new(criterion, &name, inputs, Comparison::RatioTo("1".into()));
    let options = Options::new(day);
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    for count in (0..=cores.ilog2()).map(|power| 1 << power) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        let in_pool = |text: &str| pool.install(|| solve(text, &options).unwrap());
        group.solve(&count.to_string(), texts, in_pool);
    }
    group.table
}
