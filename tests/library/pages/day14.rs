//! The boards and numbers in `docs/day14.md`, against the solvers.

use std::path::Path;

use rollkey::day14::{Board, Options, Solution, Solver, Tilt, solve};

use super::{number, table};

const PAGE: &str = include_str!("../../../docs/day14.md");
const SAMPLE: &str = include_str!("../../../inputs/samples/day14.txt");

/// The lines of the block of text that starts with this word.
fn block(start: &str) -> Vec<&'static str> {
    let mut blocks = PAGE.split("```").filter_map(|block| block.strip_prefix("text\n"));
    blocks.find(|block| block.trim_start().starts_with(start)).unwrap().lines().collect()
}

/// The boards that stand side by side under a line of headings.
fn boards(heading: &str) -> Vec<String> {
    let rows: Vec<Vec<_>> = block(heading)[1..].iter().map(|it| it.split("  ").collect()).collect();
    let board = |index: usize| rows.iter().flat_map(|row| [row[index], "\n"]).collect();
    (0..rows[0].len()).map(board).collect()
}

fn says(claim: &str) {
    assert!(PAGE.replace('\n', " ").contains(claim), "the page does not say {claim:?}");
}

fn example(options: &Options) -> Solution {
    solve(&boards("input")[0], options).unwrap()
}

fn after_tilts(tilts: u64) -> String {
    example(&Options::default().with_tilts(tilts).with_board(true)).board.unwrap().to_string()
}

/// The board `now`, with a plus or a minus where it differs from `before`.
fn marked(before: &str, now: &str) -> String {
    let mark = |pair| match pair {
        ('.', 'O') => '+',
        ('O', '.') => '-',
        (_, cell) => cell,
    };
    before.chars().zip(now.chars()).map(mark).collect()
}

#[test]
fn the_boards_are_those_of_the_example() {
    assert_eq!(boards("input"), [0, 4, 8, 12, 16, 20].map(after_tilts));
    let third_spin = (8..=12).map(|tilts| marked(&after_tilts(tilts - 4), &after_tilts(tilts)));
    assert_eq!(boards("spin 2"), third_spin.collect::<Vec<_>>());
}

#[test]
fn the_single_rows_tilt_as_shown() {
    let tilted = |row: &str, tilt| {
        let mut board: Board = row.replace(' ', "").parse().unwrap();
        board.tilt(tilt);
        board.to_string().trim().to_owned()
    };
    let east = block("before a tilt east");
    assert_eq!(tilted(&east[0][22..], Tilt::East), east[3][22..].replace(' ', ""));

    let west = block("before the tilt west");
    for line in &west[1..3] {
        assert_eq!(tilted(&line[15..36], Tilt::West), line[41..].replace(' ', ""));
    }
    let movers = marked(&west[1][15..], &west[2][15..]).replace(['#', 'O', '.'], " ");
    assert_eq!(movers.trim_end(), &west[3][15..]);
}

#[test]
fn the_loads_the_movers_and_the_cycle_are_right() {
    let solution = example(&Options::default().with_trace(true).with_stats(true).with_cycle(true));
    let row = |index: usize| {
        table(PAGE, "spin")[index][1..].iter().map(|it| number(it)).collect::<Vec<_>>()
    };
    assert_eq!(row(1), solution.trace.unwrap());
    assert_eq!(row(2), solution.stats.unwrap().movers);

    let cycle = solution.cycle.unwrap();
    says(&format!("the offset is {} and the period is {}", cycle.offset, cycle.period));
    says(&format!("so part 2 is {}", solution.part2.unwrap()));
    let [left, right] = &cycle.orbits[..] else { panic!("{:?}", cycle.orbits) };
    assert!(left.cells.iter().all(|cell| cell.column < 4));
    assert!(right.cells.iter().all(|cell| cell.column > 4));
    says(&format!(
        "back after {} spins, and the two on the right after {}",
        left.period, right.period
    ));

    // Brent's algorithm sees the repeat in spin 13, so up to there it skips nothing.
    let spins_made = |spins| {
        let options = Options::default().with_solver(Solver::Brent).with_spins(spins);
        example(&options.with_stats(true)).stats.unwrap().dense_spins
    };
    assert_eq!([13, 18, 19].map(spins_made), [13, 18, 13]);
    says("sees spin 7 again at spin 13");
}

#[test]
fn the_work_is_what_the_solvers_count() {
    let rows = table(PAGE, "solver");
    assert_eq!(rows.len(), 1 + Solver::ALL.len());
    for row in &rows[1..] {
        let options = Options::default().with_solver(row[0].parse().unwrap()).with_stats(true);
        for (text, cell) in [(&*boards("input")[0], row[1]), (SAMPLE, row[2])] {
            let stats = solve(text, &options).unwrap().stats.unwrap();
            let (spins, steps) = cell.split_once('+').unwrap_or((cell, "0"));
            assert_eq!((number(spins), number(steps)), (stats.dense_spins, stats.mover_steps));
        }
    }
}

#[test]
fn the_files_to_read_exist() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/day14");
    let rows = table(PAGE, "step");
    assert!(rows.len() > 5);
    for name in rows[1..].iter().flat_map(|row| row[1].split("`, `")) {
        assert!(folder.join(name).is_file(), "{name}");
    }
}
