//! The boards and numbers in `docs/day14.md`, against the solvers.

use std::path::Path;

use rollkey::day14::{Board, Options, Solution, Solver, Tilt, solve};

use super::{number, table};

const PAGE: &str = include_str!("../../../docs/day14.md");
const EXAMPLE: &str = include_str!("../../../inputs/examples/day14.txt");
const SAMPLE: &str = include_str!("../../../inputs/samples/day14.txt");

/// The lines of the drawing that starts with this text, up to an empty line or the end of its block.
fn drawing(start: &str) -> Vec<&'static str> {
    let blocks = PAGE.split("```").filter_map(|block| block.strip_prefix("text\n"));
    let mut drawings = blocks.flat_map(|block| block.split("\n\n"));
    drawings.find(|drawing| drawing.trim_start().starts_with(start)).unwrap().lines().collect()
}

/// The boards that stand side by side under a line of headings.
fn boards(heading: &str) -> Vec<String> {
    let lines = &drawing(heading)[1..];
    let rows: Vec<Vec<_>> = lines.iter().map(|line| line.split_whitespace().collect()).collect();
    let board = |index: usize| rows.iter().flat_map(|row| [row[index], "\n"]).collect();
    (0..rows[0].len()).map(board).collect()
}

/// The cells and marks of a line of a drawing, without its label.
fn cells(line: &str) -> String {
    line.split_whitespace().filter(|word| ["#", "O", ".", "+", "-"].contains(word)).collect()
}

fn example(options: &Options) -> Solution {
    solve(EXAMPLE, options).unwrap()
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
    assert_eq!(boards("input"), [0, 4, 8, 12, 16].map(after_tilts));
    assert_eq!(boards("spin 2"), [4, 5, 6, 7, 8].map(after_tilts));
    let third_spin = (8..=12).map(|tilts| marked(&after_tilts(tilts - 4), &after_tilts(tilts)));
    assert_eq!(boards("spin 3"), third_spin.collect::<Vec<_>>());
}

#[test]
fn the_single_rows_tilt_as_shown() {
    let tilted = |row: &str, tilt| {
        let mut board: Board = row.parse().unwrap();
        board.tilt(tilt);
        board.to_string().trim().to_owned()
    };
    let east = drawing("before a tilt east");
    assert_eq!(tilted(&cells(east[0]), Tilt::East), cells(east[3]));

    let west = drawing("before the tilt west");
    let [earlier, now, movers] = [1, 2, 3].map(|line| cells(west[line]));
    for line in [&earlier, &now] {
        let (before, after) = line.split_at(line.len() / 2);
        assert_eq!(tilted(before, Tilt::West), after);
    }
    assert_eq!(marked(&earlier, &now).replace(['#', 'O', '.'], ""), movers);
}

/// The numbers that stand in the page's sentences are repeated here.
#[test]
fn the_loads_the_movers_and_the_cycle_are_right() {
    let solution = example(&Options::default().with_trace(true).with_stats(true).with_cycle(true));
    let loads: Vec<_> = table(PAGE, "spin")[1][1..].iter().map(|cell| number(cell)).collect();
    assert_eq!(loads, solution.trace.unwrap());
    assert_eq!(solution.stats.unwrap().movers[..4], [14, 8, 6, 4]);

    let cycle = solution.cycle.unwrap();
    assert_eq!((cycle.offset, cycle.period.to_u64(), solution.part2), (4, Some(6), Some(28)));
    let [left, right] = &cycle.orbits[..] else { panic!("{:?}", cycle.orbits) };
    assert!(left.period == 2 && left.cells.iter().all(|cell| cell.column < 4));
    assert!(right.period == 3 && right.cells.iter().all(|cell| cell.column > 4));

    // Brent's algorithm sees the repeat in spin 13, so up to there it skips nothing.
    let spins_made = |spins| {
        let options = Options::default().with_solver(Solver::Brent).with_spins(spins);
        example(&options.with_stats(true)).stats.unwrap().dense_spins
    };
    assert_eq!([13, 18, 19].map(spins_made), [13, 18, 13]);
}

#[test]
fn the_work_is_what_the_solvers_count() {
    let rows = table(PAGE, "solver");
    assert!(rows.len() > 1);
    for row in &rows[1..] {
        let options = Options::default().with_solver(row[0].parse().unwrap()).with_stats(true);
        for (text, cell) in [(EXAMPLE, row[1]), (SAMPLE, row[2])] {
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
