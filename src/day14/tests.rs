//! The fast solvers against plain rolling.

use std::collections::BTreeSet;

use num_integer::Integer;
use proptest::prelude::*;
use proptest::sample::select;

use super::orbits::testing::Forced;
use super::plain::Cells;
use super::*;
use crate::grid::Grid;
use crate::testing::seeded;
use crate::{Cell, Day, Error, Resources};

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
        forced in Forced::any(),
    ) {
        let options = |solver| Options { solver, spins, board: true, ..Options::default() };
        let expected = solve(&text, &options(Solver::Cache)).unwrap();
        for resources in Resources::at_every_width() {
            let options = Options { resources, ..options(Solver::Brent) };
            let board = Board::new(&grid(&text), &options.resources).unwrap();
            prop_assert_eq!(&solve(&text, &options).unwrap(), &expected);
            prop_assert_eq!(&forced.solve(&board, &options), &expected);
        }
    }

    #[test]
    fn all_solvers_agree_round_the_offset(text in any_board(33), forced in Forced::any()) {
        let board: Board = text.parse().unwrap();
        let cycle = solve(&text, &everything(Solver::Cache, 0)).unwrap().cycle.unwrap();
        let lap = cycle.offset + cycle.period.to_u64().unwrap();
        let offset = cycle.offset;
        for spins in [offset / 2, offset.saturating_sub(1), offset, offset + 1, lap, 1_000_000_000, u64::MAX] {
            let expected = solve(&text, &everything(Solver::Cache, spins)).unwrap();
            let options = everything(Solver::Brent, spins);
            prop_assert_eq!(&solve(&text, &options).unwrap(), &expected);
            prop_assert_eq!(&brent::solve_with_hash(&board, &options, |_| 0).unwrap(), &expected);
            let found = forced.solve(&board, &options);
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
        forced in Forced::any(),
    ) {
        let text = generate(&Recipe { seed, width, height, rocks, cubes }).unwrap();
        let options = Options { solver: Solver::Brent, spins, board: true, ..Options::default() };
        let mut forced = forced;
        (forced.gears.most_dense_spins, forced.gears.patience, forced.gears.even_movers) = (3, 7, 999_999);
        prop_assert_eq!(Ok(forced.solve(&text.parse().unwrap(), &options)), solve(&text, &options));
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
    fn the_orbits_do_not_depend_on_the_gears(text in any_board(64), forced in Forced::any()) {
        let options = everything(Solver::Orbits, 0);
        prop_assert_eq!(Ok(forced.solve(&text.parse().unwrap(), &options)), solve(&text, &options));
    }

    #[test]
    fn the_orbits_have_the_cells_that_change_on_the_cycle(text in any_board(33)) {
        let cycle = solve(&text, &everything(Solver::Orbits, 0)).unwrap().cycle.unwrap();
        let mut behind = solve(&text, &everything(Solver::Cache, cycle.offset)).unwrap().board.unwrap();
        let (mut ahead, mut changed) = (behind.clone(), BTreeSet::new());
        ahead.spin();
        for tilt in (0..cycle.period.to_u64().unwrap()).flat_map(|_| Tilt::SPIN) {
            behind.tilt(tilt);
            ahead.tilt(tilt);
            let cells = (0..ahead.height()).flat_map(|row| (0..ahead.width()).map(move |column| Cell { row, column }));
            changed.extend(cells.filter(|&cell| ahead.get(cell) != behind.get(cell)));
        }
        prop_assert!(cycle.orbits.iter().all(|orbit| orbit.cells.is_sorted() && orbit.period > 1));
        prop_assert_eq!(cycle.orbits.into_iter().flat_map(|it| it.cells).collect::<BTreeSet<_>>(), changed);
    }

    #[test]
    fn the_advice_at_the_limit_on_memory_works(
        (text, solver) in (any_board(129), select(vec![Solver::Orbits, Solver::Brent])),
        (cycle, trace, board) in any::<(bool, bool, bool)>(),
        limit in select(vec![0, 20_000, 100_000]),
    ) {
        let cycle = cycle && solver == Solver::Orbits;
        follow_advice(&text, Options { solver, cycle, trace, board, spins: 700, ..Options::default() }, limit);
    }
}

#[test]
fn the_examples_of_the_dense_tilt() {
    for (before, tilt, after) in
        [("O.O.#.O.", Tilt::East, "..OO#..O\n"), (".O#.O.OO.O#.O", Tilt::West, "O.#OOOO...#O.\n")]
    {
        let mut board: Board = before.parse().unwrap();
        board.tilt(tilt);
        assert_eq!(board.to_string(), after);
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

/// Does all that a refusal at `limit` suggests, and gives its advice.
fn follow_advice(text: &str, mut options: Options, limit: u64) -> Option<String> {
    options.resources.max_memory = limit;
    let Err(Error::Memory { advice, .. }) = solve(text, &options) else { return None };
    if advice.contains("as it is") {
        assert_ne!(options.solver, Solver::Floyd);
        solve(text, &options.clone().with_solver(Solver::Floyd)).unwrap();
    } else if advice.contains("for `floyd`") {
        options.solver = Solver::Floyd;
    }
    let mebibytes: u64 = advice.split(' ').find_map(|word| word.parse().ok()).unwrap();
    options.resources.max_memory = mebibytes << 20;
    solve(text, &options).unwrap();
    Some(advice)
}

#[test]
fn large_and_thin_boards_get_advice_that_works() {
    let square = generate(&Recipe { width: 700, height: 700, ..Recipe::default() }).unwrap();
    for limit in [0, 1 << 20, 3 << 20] {
        for cycle in [false, true] {
            follow_advice(&square, Options { cycle, ..Options::default() }, limit).unwrap();
        }
    }

    let (thin, floyd) = ("O.#.".repeat(5000), Options::default().with_solver(Solver::Floyd));
    assert!(follow_advice(&thin, Options::default(), 1 << 20).unwrap().contains("floyd"));
    assert!(follow_advice(&thin, floyd.clone().with_trace(true), 1 << 20).is_none());
    assert!(!follow_advice(&thin, floyd.with_board(true), 1 << 20).unwrap().contains("floyd"));
    follow_advice(&thin, Options::default().with_solver(Solver::Cache), 1000).unwrap();
}
