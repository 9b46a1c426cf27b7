//! The fast solvers against plain rolling, with their choices forced, and their looks at the
//! deadline. `tests/library/day14.rs` has what needs only the public API.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::meter::Meter;
use super::orbits::{Tuning, solve_by_orbits, trace};
use super::*;
use crate::limits::longest_unchecked;
use crate::testing::seeded;
use crate::{Error, Resources};

/// Boards of every density, with sides that favour the widths of words and vectors.
pub fn any_board(longest: usize) -> impl Strategy<Value = String> {
    let edges = [1, 2, 15, 16, 17, 63, 64, 65, 103, 104, 126, 127, 128, 129, 255, 256, 257];
    let side = || {
        prop_oneof![
            1..=longest.min(24),
            select(edges.to_vec()).prop_map(move |side| side.min(longest))
        ]
    };
    let cubes = select(vec![0.0, 0.005, 0.05, 0.165, 0.165, 0.3, 0.7, 1.0]);
    let fill = select(vec![0.0, 0.03, 0.25, 0.25, 0.5, 0.8, 0.98, 1.0]);
    (any::<u64>(), side(), side(), cubes, fill).prop_map(|(seed, width, height, cubes, fill)| {
        let rocks = fill * (1.0 - cubes) * 0.999_999;
        generate(&Recipe { seed, width, height, rocks, cubes }).unwrap()
    })
}

prop_compose! {
    /// Every change of phase early and late, on each kind of tables, and hashes of only two bits.
    fn any_tuning()(
        fewest_dense_spins in select(vec![1, 1, 3]),
        few_movers in select(vec![0, 30, 99_999]),
        most_dense_spins in select(vec![1, 3, 500]),
        even_movers in select(vec![1, 40, 999_999, 999_999]),
        logged_movers in select(vec![0, 512, 512]),
        patience in select(vec![0, 7, 999]),
        first_window in select(vec![1, 1, 3, 64]),
        multiplier in select(vec![1 << 62, 0x9e37_79b9_7f4a_7c15]),
        always_ranked: bool,
    ) -> Tuning {
        Tuning {
            fewest_dense_spins, few_movers, most_dense_spins, even_movers, logged_movers,
            patience, first_window, unaided_spins: 0, multiplier, always_ranked,
        }
    }
}

fn solve_tuned(text: &str, options: &Options, tuning: Tuning) -> Solution {
    let meter = Meter::new(options.resources.for_one_solve());
    solve_by_orbits(&text.parse().unwrap(), options, tuning, &meter).unwrap()
}

fn everything(solver: Solver, spins: u64) -> Options {
    Options { solver, spins, cycle: true, board: true, ..Options::default() }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn early_spins_match_rolling_at_every_width(
        text in any_board(300),
        spins in 0..12_u64,
        tuning in any_tuning(),
    ) {
        let options = |solver| Options { solver, spins, board: true, ..Options::default() };
        let expected = solve(&text, &options(Solver::Cache)).unwrap();
        for resources in Resources::at_every_width() {
            let options = Options { resources, ..options(Solver::Brent) };
            prop_assert_eq!(&solve(&text, &options).unwrap(), &expected);
            prop_assert_eq!(&solve_tuned(&text, &options, tuning), &expected);
        }
    }

    #[test]
    fn all_solvers_agree_round_the_offset(text in any_board(33), tuning in any_tuning()) {
        let board: Board = text.parse().unwrap();
        let cycle = solve(&text, &everything(Solver::Cache, 0)).unwrap().cycle.unwrap();
        let offset = cycle.offset;
        let lap = offset + cycle.period.to_u64().unwrap();
        for spins in [offset / 2, offset.saturating_sub(1), offset, offset + 1, lap, 1_000_000_000, u64::MAX] {
            let expected = solve(&text, &everything(Solver::Cache, spins)).unwrap();
            let options = everything(Solver::Brent, spins);
            prop_assert_eq!(&solve(&text, &options).unwrap(), &expected);
            let tuned = Meter::unlimited(|meter| brent::solve_by_brent(&board, &options, tuning, meter));
            prop_assert_eq!(&tuned, &expected);
            let mut found = solve_tuned(&text, &options, tuning);
            found.cycle.iter_mut().for_each(|cycle| cycle.orbits.clear());
            prop_assert_eq!(&found, &expected);
            // Without the board, the load may come from the log.
            for cycle in [false, true] {
                let options = Options { spins, cycle, ..Options::default() };
                prop_assert_eq!(solve_tuned(&text, &options, tuning).part2, expected.part2);
            }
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
        tuning in any_tuning(),
    ) {
        let text = generate(&Recipe { seed, width, height, rocks, cubes }).unwrap();
        let options = Options { solver: Solver::Brent, spins, board: true, ..Options::default() };
        let tuning = Tuning { most_dense_spins: 3, patience: 7, even_movers: 999_999, ..tuning };
        let board: Board = text.parse().unwrap();
        prop_assert_eq!(Ok(solve_tuned(&text, &options, tuning)), board.solve(&options));
    }

    #[test]
    fn the_trace_needs_no_good_hash(text in any_board(24), spins in 1..60_u64, tuning in any_tuning()) {
        let mut found = Solution::default();
        Meter::unlimited(|meter| trace(&text.parse()?, spins, tuning, meter, &mut found));
        let options = Options { solver: Solver::Cache, spins, trace: true, ..Options::default() };
        prop_assert_eq!(found.trace, solve(&text, &options).unwrap().trace);
    }

    #[test]
    fn the_orbits_do_not_depend_on_the_tuning(text in any_board(64), tuning in any_tuning()) {
        let options = everything(Solver::Orbits, 0);
        prop_assert_eq!(Ok(solve_tuned(&text, &options, tuning)), solve(&text, &options));
    }
}

/// Cubes in this pattern make one orbit across the board, with a period of 0.4 times its width.
fn strip() -> String {
    let floor = generate(&Recipe { width: 1500, height: 6, rocks: 0.4, cubes: 0.0, seed: 0 });
    let mut strip = floor.unwrap().into_bytes();
    for (row, first) in strip.chunks_mut(1501).zip([1, 2, 0, 0, 3, 0]) {
        row[first..1500].iter_mut().step_by(5).for_each(|cell| *cell = b'#');
    }
    String::from_utf8(strip).unwrap()
}

#[test]
fn dense_spins_without_the_search_for_orbits_get_a_bounded_amount_of_work() {
    let board: Board = strip().parse().unwrap();
    // Room for the eight bitmaps of a run and the tilt's notes, but for no tables.
    let room = 8 * size_of_val(&board.rocks.words[..]) as u64 + 80_000;
    let resources = Resources::default().with_max_memory(room);
    let solve_with = |unaided_spins| {
        let tuning = Tuning {
            even_movers: 100,
            first_window: 1,
            unaided_spins,
            ..Tuning::for_size([1500, 6])
        };
        let meter = Meter::new(resources.for_one_solve());
        (solve_by_orbits(&board, &Options::default(), tuning, &meter), meter.dense_spins.get())
    };
    let (refused, spins) = solve_with(10);
    assert!(matches!(refused, Err(Error::Memory { advice, .. }) if advice.contains("`brent`")));
    assert_eq!(solve_with(110).1, spins + 100);
    let by_brent = board.solve(&Options {
        solver: Solver::Brent,
        resources: resources.clone(),
        ..Options::default()
    });
    assert_eq!(solve_with(100_000).0.unwrap(), by_brent.unwrap());
}

/// Each of these solves is millions of units of work. A look is put off by no more than one pass
/// over a bitmap or a list of movers.
#[test]
fn every_phase_looks_at_the_deadline() {
    let square = generate(&Recipe { width: 500, height: 400, ..Recipe::default() }).unwrap();
    let strip = strip();
    let resources = Resources::default().with_parallel(false).with_cancel(Arc::default());
    let serial = Options::default().with_resources(resources);
    let all = serial.clone().with_cycle(true).with_board(true).with_trace(true);
    let check = |job: &dyn Fn() -> Solution| {
        let longest = longest_unchecked(|| drop(job()));
        assert!((1 << 12..1 << 17).contains(&longest), "{longest}");
    };
    check(&|| solve(&square, &all.clone().with_spins(2000)).unwrap());
    check(&|| solve(&strip, &all).unwrap());
    for (solver, tilts) in [(Solver::Brent, 4003), (Solver::Cache, 13), (Solver::Floyd, 5)] {
        let options = serial.clone().with_solver(solver).with_tilts(tilts).with_trace(true);
        check(&|| solve(&square, &options).unwrap());
    }
    // Left to itself, the search for orbits has to replay and turn one long sleeper.
    let tuning = Tuning { even_movers: 999_999, patience: 0, ..Tuning::for_size([1500, 6]) };
    check(&|| solve_tuned(&strip, &all, tuning));
}
