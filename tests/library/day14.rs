//! Day 14 through its public API: edge cases, counted work, and the limits on time and memory.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use num_integer::Integer;
use rollkey::day14::{Board, Cycle, Options, Recipe, Solution, Solver, Tilt, generate, solve};
use rollkey::{Cell, Error, Progress, Resources, Vectors};

fn sized(width: usize, height: usize) -> Recipe {
    Recipe::default().with_width(width).with_height(height)
}

fn board(width: usize, height: usize) -> String {
    generate(&sized(width, height)).unwrap()
}

fn by(solver: Solver) -> Options {
    Options::default().with_solver(solver)
}

fn cycle_of(text: &str, solver: Solver) -> Cycle {
    solve(text, &by(solver).with_spins(0).with_cycle(true)).unwrap().cycle.unwrap()
}

#[test]
fn the_examples_of_the_dense_tilt() {
    for (before, tilt, after) in
        [("O.O.#.O.", Tilt::East, "..OO#..O\n"), (".O#.O.OOO.#O", Tilt::West, "O.#OOOO...#O\n")]
    {
        let mut board: Board = before.parse().unwrap();
        board.tilt(tilt);
        assert_eq!(board.to_string(), after);
    }
}

#[test]
fn a_small_board_gives_these_very_values() {
    let mut board: Board = ".O#\n..O\nO..\n".parse().unwrap();
    let everything = Options::default().with_cycle(true).with_trace(true).with_board(true);
    let solution = board.solve(&everything).unwrap();
    assert_eq!((solution.part1, solution.part2), (Some(8), Some(6)));
    assert_eq!(solution.trace.unwrap(), [4, 6, 6]);
    assert_eq!(solution.board.unwrap().rows().collect::<Vec<_>>(), [".O#", "..O", "..O"]);
    let Cycle { offset, period, orbits, .. } = solution.cycle.unwrap();
    assert_eq!((offset, period.to_string(), orbits.len()), (2, "1".into(), 0));

    assert_eq!(board.solve(&Options::default().with_tilts(2)).unwrap().part2, Some(8));
    board.spin();
    assert_eq!(board.load(), 4);
    assert_eq!([2, 3].map(|column| board.get(Cell { row: 0, column })), [Some('#'), None]);
}

#[test]
fn an_orbit_has_its_period_and_its_cells() {
    let cycle = cycle_of("...##\n...O.\n#.#.#\nO....\nOO.OO\n", Solver::Orbits);
    let [orbit] = &cycle.orbits[..] else { panic!("{cycle:?}") };
    let cells: Vec<_> = orbit.cells.iter().map(|cell| (cell.row, cell.column)).collect();
    assert_eq!((orbit.period, cells), (2, vec![(2, 3), (3, 1), (3, 2), (3, 3), (4, 2), (4, 3)]));
}

/// Boards of every density, with sides round the widths of words and vectors, up to `longest`.
fn many_boards(longest: usize) -> impl Iterator<Item = String> {
    const SIDES: [usize; 17] =
        [1, 2, 3, 5, 9, 14, 16, 23, 63, 64, 65, 126, 127, 128, 129, 256, 257];
    (0..200).map(move |seed| {
        let side = |index: usize| SIDES[index % SIDES.len()].min(longest);
        let cubes = [0.0, 0.005, 0.05, 0.165, 0.3, 0.7, 1.0][seed % 7];
        let rocks = [0.0, 0.03, 0.25, 0.5, 0.8, 0.999][seed % 6] * (1.0 - cubes);
        let recipe = sized(side(seed), side(seed / SIDES.len() * 7 + seed)).with_seed(seed as u64);
        generate(&recipe.with_rocks(rocks).with_cubes(cubes)).unwrap()
    })
}

/// The oracle: moves rocks by one cell at a time, until none can move.
fn tilt_slowly(rows: &mut [Vec<char>], tilt: Tilt) {
    let (down, right) = [(-1, 0), (0, -1), (1, 0), (0, 1)][tilt as usize];
    let mut rocks: Vec<_> =
        (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (y, x))).collect();
    if down + right > 0 {
        rocks.reverse();
    }
    for (mut y, mut x) in rocks {
        while rows[y][x] == 'O' {
            let (next_y, next_x) = (y.wrapping_add_signed(down), x.wrapping_add_signed(right));
            let Some(next @ '.') = rows.get_mut(next_y).and_then(|row| row.get_mut(next_x)) else {
                break;
            };
            *next = 'O';
            rows[y][x] = '.';
            (y, x) = (next_y, next_x);
        }
    }
}

fn rows_of(text: &str) -> Vec<Vec<char>> {
    text.lines().map(|line| line.chars().collect()).collect()
}

fn load_of(rows: &[Vec<char>]) -> u64 {
    let rocks = |row: &Vec<char>| row.iter().filter(|&&cell| cell == 'O').count() as u64;
    rows.iter().rev().zip(1..).map(|(row, weight)| rocks(row) * weight).sum()
}

#[test]
fn each_dense_tilt_matches_rolling() {
    for (index, text) in many_boards(257).enumerate() {
        let mut board: Board = text.parse().unwrap();
        let mut rows = rows_of(&text);
        for tilt in Tilt::SPIN.into_iter().cycle().skip(index % 4).take(3) {
            board.tilt(tilt);
            tilt_slowly(&mut rows, tilt);
            assert!(rows_of(&board.to_string()) == rows, "{tilt:?} on\n{text}");
            assert_eq!(board.load(), load_of(&rows));
        }
    }
}

#[test]
fn the_trace_and_the_movers_end_at_the_first_repeat() {
    for (text, spins) in many_boards(23).zip((0..60).cycle()) {
        let mut seen = vec![rows_of(&text)];
        let (mut loads, mut movers) = (Vec::new(), Vec::new());
        while loads.len() < spins && !seen[..loads.len()].contains(&seen[loads.len()]) {
            let before = &seen[loads.len()];
            let mut rows = before.clone();
            for tilt in Tilt::SPIN {
                tilt_slowly(&mut rows, tilt);
            }
            let pairs = before.iter().flatten().zip(rows.iter().flatten());
            movers.push(pairs.filter(|(old, new)| old != new).count() as u64);
            loads.push(load_of(&rows));
            seen.push(rows);
        }
        for &solver in Solver::ALL {
            let options = by(solver).with_spins(spins as u64).with_trace(true).with_stats(true);
            let solution = solve(&text, &options).unwrap();
            assert_eq!(solution.trace.unwrap(), loads, "{solver} on\n{text}");
            assert_eq!(solution.stats.unwrap().movers, movers, "{solver} on\n{text}");
        }
    }
}

#[test]
fn long_segments_overflow_no_counter() {
    let round_the_planes = (122..134).chain(2042..2054).map(|length| (length, 1));
    for (width, height) in round_the_planes.chain([(5000, 1), (1, 5000), (2100, 3), (3, 70_000)]) {
        for rocks in [0.0, 0.03, 0.5, 0.97, 1.0] {
            let text = generate(&sized(width, height).with_rocks(rocks).with_cubes(0.0)).unwrap();
            let solved = |solver| solve(&text, &by(solver).with_spins(2).with_board(true));
            assert_eq!(solved(Solver::Orbits), solved(Solver::Cache));
        }
    }
}

#[test]
fn the_orbits_have_the_cells_that_change_on_the_cycle() {
    for seed in 0..150 {
        let (width, height) = (3 + seed % 31, 3 + seed % 29);
        let recipe = sized(width, height).with_seed(seed as u64);
        let text = generate(&recipe.with_rocks(0.1 + 0.1 * (seed % 6) as f64)).unwrap();
        let cycle = cycle_of(&text, Solver::Orbits);
        let at_offset = by(Solver::Cache).with_spins(cycle.offset).with_board(true);
        let mut behind = solve(&text, &at_offset).unwrap().board.unwrap();
        let mut ahead = behind.clone();
        ahead.spin();
        let mut changed = BTreeSet::new();
        for tilt in (0..cycle.period.to_u64().unwrap()).flat_map(|_| Tilt::SPIN) {
            behind.tilt(tilt);
            ahead.tilt(tilt);
            let cells = (0..width * height).map(|at| Cell { row: at / width, column: at % width });
            changed.extend(cells.filter(|&cell| ahead.get(cell) != behind.get(cell)));
        }
        assert!(cycle.orbits.iter().all(|orbit| orbit.cells.is_sorted() && orbit.period > 1));
        let listed: BTreeSet<_> = cycle.orbits.into_iter().flat_map(|orbit| orbit.cells).collect();
        assert_eq!(listed, changed);
    }
}

/// Boards set side by side between cubes spin by themselves, so their periods multiply up.
#[test]
fn a_period_can_pass_64_bits() {
    let mut rows = vec![String::new(); 100];
    let mut expected = 1_u128;
    let mut seeds = 0..;
    while expected <= u64::MAX.into() {
        let text = generate(&Recipe::default().with_seed(seeds.next().unwrap()).with_rocks(0.25));
        let text = text.unwrap();
        let period = u128::from(cycle_of(&text, Solver::Orbits).period.to_u64().unwrap());
        if period < 500 && !expected.is_multiple_of(period) {
            expected =
                expected.lcm(&cycle_of(&text, Solver::Brent).period.to_u64().unwrap().into());
            rows.iter_mut().zip(text.lines()).for_each(|(row, line)| row.extend([line, "#"]));
        }
    }
    let period = cycle_of(&rows.join("\n"), Solver::Orbits).period;
    assert_eq!(period.to_string(), expected.to_string());
    assert_eq!(period.to_u64(), None);
}

#[test]
fn default_boards_have_a_real_cycle() {
    let cycle = cycle_of(&board(100, 100), Solver::Brent);
    assert!((83..=179).contains(&cycle.offset));
    assert!((9..=102).contains(&cycle.period.to_u64().unwrap()));
}

/// The first board is large enough for threads in every phase.
#[test]
fn threads_and_vectors_change_neither_the_board_nor_the_work() {
    for (text, tilts) in [(board(1500, 1400), 83), (board(100, 100), 4_000_000_002)] {
        let options = Options::default().with_tilts(tilts).with_board(true).with_stats(true);
        let on_many = solve(&text, &options).unwrap();
        assert!(on_many.stats.as_ref().unwrap().mover_steps > 0);
        let serial = Resources::default().with_parallel(false);
        for vectors in [Vectors::Baseline, Vectors::Avx2] {
            let options = options.clone().with_resources(serial.clone().with_vectors(vectors));
            assert!(solve(&text, &options).unwrap() == on_many);
        }
        let dense = by(Solver::Brent).with_tilts(tilts).with_board(true).with_resources(serial);
        assert!(solve(&text, &dense).unwrap().board == on_many.board);
    }
}

#[test]
fn the_work_is_that_of_the_answers_alone() {
    let text = board(30, 30);
    for &solver in Solver::ALL {
        let stats = |options: Options| solve(&text, &options.with_stats(true)).unwrap().stats;
        assert_eq!(stats(by(solver)), stats(by(solver).with_trace(true)));
        let plain = solve(&text, &by(solver)).unwrap();
        assert!(matches!(plain, Solution { stats: None, trace: None, .. }));
    }
    let stats = solve(&text, &by(Solver::Cache).with_spins(3).with_stats(true)).unwrap().stats;
    let stats = stats.unwrap();
    assert_eq!((stats.dense_spins, stats.mover_steps, stats.movers.len()), (3, 0, 3));
}

#[test]
fn a_solve_is_cancelled_in_the_middle_of_each_stage() {
    let large = board(1300, 1300);
    // A stage that is over within microseconds need not look, and `large` has too few orbits.
    let many_orbits = (board(100, 100) + &"#".repeat(100) + "\n").repeat(200);
    let stages = ["dense spins", "tables", "movers", "orbits", "decomposition", "offset"];
    let others = [(Solver::Brent, "dense spins"), (Solver::Cache, "roll"), (Solver::Floyd, "roll")];
    for (solver, stage) in stages.map(|stage| (Solver::Orbits, stage)).into_iter().chain(others) {
        let cancel = Arc::new(AtomicBool::new(false));
        let resources = Resources::default().with_cancel(Arc::clone(&cancel));
        let resources = resources.with_progress(move |progress| {
            let is_late = matches!(progress, Progress::Stage(_)) && cancel.load(Ordering::Relaxed);
            assert!(!is_late, "{stage} ran to its end");
            cancel.fetch_or(progress == Progress::Stage(stage), Ordering::Relaxed);
        });
        let text = if stage == "decomposition" { &many_orbits } else { &large };
        let result = solve(text, &by(solver).with_cycle(true).with_resources(resources));
        assert!(matches!(result, Err(Error::Cancelled { .. })), "{stage}: {result:?}");
    }
}

/// This board's period is far too long to walk, so only the deadline can end these solves.
#[test]
fn a_deadline_ends_a_solve_that_has_begun() {
    let text = board(600, 600);
    assert!(cycle_of(&text, Solver::Orbits).period.to_u64() > Some(100_000));
    for solver in [Solver::Brent, Solver::Floyd] {
        let soon = Resources::default().with_deadline(Instant::now() + Duration::from_millis(30));
        let result = solve(&text, &by(solver).with_cycle(true).with_resources(soon));
        assert!(matches!(result, Err(Error::Deadline { .. })));
    }
}

/// The advice of a solve that is refused at this `limit` on memory.
fn advice(text: &str, mut options: Options, limit: u64) -> Option<String> {
    options.resources.max_memory = limit;
    match solve(text, &options) {
        Err(Error::Memory { advice, .. }) => Some(advice),
        result => result.map(|_| None).unwrap(),
    }
}

#[test]
fn a_refusal_names_floyd_only_where_that_needs_less() {
    let names_floyd =
        |text: &str, options, limit| advice(text, options, limit).unwrap().contains("floyd");
    let thin = "O.#.".repeat(5000);
    assert!(names_floyd(&thin, Options::default().with_trace(true), 1 << 20));
    assert_eq!(advice(&thin, by(Solver::Floyd).with_trace(true), 1 << 20), None);
    // A board that is handed out is made of bitmaps, whoever solved it.
    for options in [Options::default().with_board(true), by(Solver::Floyd).with_tilts(5)] {
        assert!(!names_floyd(&thin, options, 1 << 19));
    }

    let square = board(100, 100);
    assert!(names_floyd(&square, by(Solver::Cache), 1 << 18));
    assert_eq!(advice(&square, by(Solver::Floyd), 1 << 18), None);
    assert!(!names_floyd(&square, Options::default(), 1 << 12));
}
