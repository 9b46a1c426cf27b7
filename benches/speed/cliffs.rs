//! The default solvers on [`hard`](crate::hard) inputs.

use criterion::Criterion;
use rollkey::{Part, day14, day18};

use crate::group::Group;
use crate::hard::{comb, conveyor, crowd, late_door, room, with_rooms};
use crate::table::{Comparison, Table};

/// Most maps with rooms are easy. These seeds take seconds or more without the pattern database.
const HARD_ROOMS: [u64; 5] = [185, 219, 225, 262, 297];

pub fn bench(criterion: &mut Criterion) -> Vec<Table> {
    vec![boards(criterion), maps(criterion)]
}

fn boards(criterion: &mut Criterion) -> Table {
    let comparison = Comparison::RatioTo("brent".into());
    let mut group = Group::new(criterion, "cliffs/conveyor", "a board of side 100", comparison);
    let conveyor = [conveyor(100)];
    for solver in [day14::Solver::Brent, day14::Solver::Orbits] {
        for (cycle, suffix) in [(false, ""), (true, "-cycle")] {
            let options = day14::Options::default().with_solver(solver).with_cycle(cycle);
            let solve = |text: &str| day14::solve(text, &options).unwrap();
            group.solve(&format!("{solver}{suffix}"), &conveyor, solve);
        }
    }
    group.table
}

fn maps(criterion: &mut Criterion) -> Table {
    let mut group = Group::new(criterion, "cliffs/day18", "hard maps", Comparison::None);

    let part1 = day18::Options::default().with_part(Part::One);
    group.solve("rooms", &HARD_ROOMS.map(with_rooms), |text| day18::solve(text, &part1).unwrap());

    let solve = |text: &str| day18::solve(text, &day18::Options::default()).unwrap();
    group.solve("crowds", &(0..16).map(crowd).collect::<Vec<_>>(), solve);
    group.solve("late-door", &[late_door()], solve);
    group.solve("comb-25x9", &[comb(9, 0)], solve);
    group.solve("comb-25x25", &[comb(25, 0)], solve);
    group.solve("room-810", &[room(810, 1, 0)], solve);
    group.solve("doors-243", &[room(243, 4, 10)], solve);
    group.table
}
