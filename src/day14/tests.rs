//! The fast solvers against plain rolling.

use num_integer::Integer;
use proptest::prelude::*;
use proptest::sample::select;

use super::orbits::{Gears, solve_by_orbits};
use super::plain::Cells;
use super::*;
use crate::grid::Grid;
use crate::testing::seeded;
use crate::{Day, Resources};

/// Boards of every density, with sides that favour the widths of words and vectors.
pub fn any_board(longest: usize) -> impl Strategy<Value = String> {
    let edges = [1, 2, 15, 16, 17, 63, 64, 65, 126, 127, 128, 129, 255, 256, 257];
    let side = || {
        prop_oneof![1..=longest.min(24), select(edges.to_vec()).prop_map(move |s| s.min(longest))]
    };
    let cubes = select(vec![0.0, 0.005, 0.05, 0.165, 0.165, 0.3, 0.7, 1.0]);
    let fill = select(vec![0.0, 0.03, 0.25, 0.25, 0.5, 0.8, 0.98, 1.0]);
    (any::<u64>(), side(), side(), cubes, fill).prop_map(|(seed, width, height, cubes, fill)| {
        let rocks = fill * (1.0 - cubes) * 0.999_999;
        generate(&Recipe { seed, width, height, rocks, cubes }).unwrap()
    })
}

fn any_gears() -> impl Strategy<Value = Gears> {
    let choices = (select(vec![1, 32, 9999]), select(vec![1, 3, 500]), select(vec![0, 1, 7, 9999]));
    (choices, select(vec![1, 3, 64])).prop_map(
        |((cells_per_mover, dense_spins, patience), first_window)| Gears {
            cells_per_mover,
            dense_spins,
            patience,
            first_window,
        },
    )
}

fn grid(text: &str) -> Grid<'_> {
    Grid::parse(text, Day::Fourteen, Resources::default().level()).unwrap()
}

fn everything(solver: Solver, spins: u64) -> Options {
    Options { solver, spins, cycle: true, board: true, ..Options::default() }
}

fn without_orbits(mut solution: Solution) -> Solution {
    solution.cycle.iter_mut().for_each(|cycle| cycle.orbits.clear());
    solution
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_dense_tilt_matches_rolling(text in any_board(300), first in 0..4_usize) {
        let (mut board, mut cells) = (text.parse::<Board>().unwrap(), Cells::new(&grid(&text)));
        for tilt in Tilt::SPIN.into_iter().cycle().skip(first).take(3) {
            board.tilt(tilt);
            cells.tilt(tilt);
            prop_assert_eq!(&board, &cells.to_board(&Resources::default()).unwrap());
            prop_assert_eq!(board.load(), cells.load());
        }
    }

    #[test]
    fn early_spins_match_rolling_at_every_width(
        text in any_board(300),
        spins in 0..12_u64,
        gears in any_gears(),
    ) {
        let options = |solver| Options { solver, spins, board: true, ..Options::default() };
        let expected = solve(&text, &options(Solver::Cache)).unwrap();
        for resources in Resources::at_every_width() {
            let options = Options { resources, ..options(Solver::Brent) };
            let board = Board::new(&grid(&text), &options.resources).unwrap();
            prop_assert_eq!(&solve(&text, &options).unwrap(), &expected);
            prop_assert_eq!(&solve_by_orbits(&board, &options, gears).unwrap(), &expected);
        }
    }

    #[test]
    fn all_solvers_agree_round_the_offset(text in any_board(33), gears in any_gears()) {
        let board: Board = text.parse().unwrap();
        let cycle = solve(&text, &everything(Solver::Cache, 0)).unwrap().cycle.unwrap();
        let lap = cycle.offset + cycle.period.to_u64().unwrap();
        let offset = cycle.offset;
        for spins in [offset / 2, offset.saturating_sub(1), offset, offset + 1, lap, 1_000_000_000, u64::MAX] {
            let expected = solve(&text, &everything(Solver::Cache, spins)).unwrap();
            let options = everything(Solver::Brent, spins);
            prop_assert_eq!(&solve(&text, &options).unwrap(), &expected);
            prop_assert_eq!(&brent::solve_with_hash(&board, &options, |_| 0).unwrap(), &expected);
            let found = solve_by_orbits(&board, &options, gears).unwrap();
            prop_assert_eq!(&without_orbits(found), &expected);
        }
        let floyd = solve(&text, &everything(Solver::Floyd, u64::MAX));
        prop_assert_eq!(floyd, solve(&text, &everything(Solver::Cache, u64::MAX)));
    }

    /// Boards of this size have several orbits, which wandering movers wake.
    #[test]
    fn sleeping_orbits_match_dense_spins(
        (seed, width, height) in (any::<u64>(), 60..200_usize, 60..200_usize),
        (rocks, cubes) in (0.1..0.6, 0.1..0.3),
        spins in 1..1500_u64,
        gears in any_gears(),
    ) {
        let text = generate(&Recipe { seed, width, height, rocks, cubes }).unwrap();
        let options = Options { solver: Solver::Brent, spins, board: true, ..Options::default() };
        let gears = Gears { dense_spins: gears.dense_spins.min(3), patience: gears.patience.min(7), ..gears };
        let found = solve_by_orbits(&text.parse().unwrap(), &options, gears);
        prop_assert_eq!(found, solve(&text, &options));
    }

    #[test]
    fn the_trace_ends_at_the_first_repeat(text in any_board(24), spins in 0..60_u64) {
        let options = Options { trace: true, ..everything(Solver::Cache, spins) };
        let solution = solve(&text, &options).unwrap();
        let cycle = solution.cycle.unwrap();
        let mut cells = Cells::new(&grid(&text));
        let loads = (0..spins.min(cycle.offset + cycle.period.to_u64().unwrap())).map(|_| {
            cells.spin();
            cells.load()
        });
        prop_assert_eq!(solution.trace, Some(loads.collect()));
    }

    #[test]
    fn the_orbits_do_not_depend_on_the_gears(text in any_board(64), gears in any_gears()) {
        let options = everything(Solver::Orbits, 0);
        prop_assert_eq!(solve_by_orbits(&text.parse().unwrap(), &options, gears), solve(&text, &options));
    }
}

#[test]
fn segments_of_thousands_of_rocks_overflow_no_counter() {
    for (width, height) in [(5000, 1), (1, 5000), (2100, 3), (3, 70_000)] {
        for rocks in [0.03, 0.5, 0.97] {
            let text = generate(&Recipe { seed: 1, width, height, rocks, cubes: 0.0 }).unwrap();
            let solved = |solver| solve(&text, &Options { cycle: false, ..everything(solver, 3) });
            assert_eq!(solved(Solver::Orbits), solved(Solver::Cache));
        }
    }
}

#[test]
fn threads_do_not_change_the_board() {
    let height = dense::PARALLEL_CELLS / 1500 + 1;
    let text = generate(&Recipe { width: 1500, height, ..Recipe::default() }).unwrap();
    let mut options = Options { spins: 20, board: true, ..Options::default() };
    let on_many = solve(&text, &options).unwrap();
    options.resources.parallel = false;
    options.solver = Solver::Brent;
    assert!(solve(&text, &options).unwrap() == on_many);
}

/// Boards set side by side between cubes spin by themselves, so their periods multiply up.
#[test]
fn a_period_can_pass_64_bits() {
    let period_of =
        |text: &str, solver| solve(text, &everything(solver, 0)).unwrap().cycle.unwrap().period;
    let (mut rows, mut expected) = (vec![String::new(); 100], 1_u128);
    for seed in 0..2000 {
        let text = generate(&Recipe { seed, rocks: 0.25, ..Recipe::default() }).unwrap();
        let period = u128::from(period_of(&text, Solver::Orbits).to_u64().unwrap());
        if expected <= u64::MAX.into() && period < 500 && expected % period != 0 {
            expected = expected.lcm(&period_of(&text, Solver::Brent).to_u64().unwrap().into());
            rows.iter_mut().zip(text.lines()).for_each(|(row, line)| row.extend([line, "#"]));
        }
    }
    let period = period_of(&rows.join("\n"), Solver::Orbits);
    assert_eq!(period.to_string(), expected.to_string());
    assert_eq!(period.to_u64(), None);
}

#[test]
fn default_boards_have_a_real_cycle() {
    let text = generate(&Recipe::default()).unwrap();
    let cycle = solve(&text, &everything(Solver::Brent, 0)).unwrap().cycle.unwrap();
    assert!((83..=179).contains(&cycle.offset));
    assert!((9..=102).contains(&cycle.period.to_u64().unwrap()));
}

#[test]
fn every_table_of_a_solve_counts_against_the_limit_on_memory() {
    let within = |text: &str, mebibytes: u64, mut options: Options| {
        options.resources.max_memory = mebibytes << 20;
        solve(text, &options).map(drop).map_err(|error| error.to_string())
    };
    let square = generate(&Recipe { width: 600, height: 600, ..Recipe::default() }).unwrap();
    assert_eq!(within(&square, 8, Options::default()), Ok(()));
    assert!(within(&square, 8, Options { cycle: true, ..Options::default() }).is_err());

    let thin = "O.#.".repeat(5000);
    let floyd = Options { solver: Solver::Floyd, ..Options::default() };
    assert!(within(&thin, 1, Options::default()).unwrap_err().contains("floyd"));
    assert_eq!(within(&thin, 1, floyd.clone()), Ok(()));
    assert!(within(&thin, 1, Options { board: true, ..floyd }).unwrap_err().contains("1 MiB"));
}
