//! The numbers in `docs/day18.md`, against the solvers.

use std::path::Path;

use rollkey::day18::{Options, Recipe, Solution, Solver, generate, solve};

use super::{number, table};

const PAGE: &str = include_str!("../../../docs/day18.md");
const EXAMPLE: &str = include_str!("../../../inputs/examples/day18.txt");

fn solved(text: &str, solver: Solver) -> Solution {
    solve(text, &Options::default().with_solver(solver).with_route(true).with_stats(true)).unwrap()
}

/// The steps between two marks of the example, with every door open.
fn distance(from: char, to: char) -> u64 {
    let cell = |cell| match cell {
        _ if cell == from => '@',
        _ if cell == to || cell == '#' || cell == '\n' => cell,
        _ => '.',
    };
    let map: String = EXAMPLE.chars().map(cell).collect();
    solved(&map, Solver::Steps).part1.unwrap().steps().unwrap()
}

#[test]
fn the_route_and_the_distances() {
    let outcome = solved(EXAMPLE, Solver::Astar).part1.unwrap();
    let keys: String = outcome.route().unwrap().iter().map(|walk| walk.key).collect();
    assert!(PAGE.contains(EXAMPLE));
    assert_eq!((outcome.steps(), keys.as_str()), (Some(37), "edacb"));

    let table = table(PAGE, "from");
    let mark = |cell: &str| cell.parse().unwrap();
    for row in &table[1..] {
        for (to, cell) in table[0].iter().zip(row).skip(1) {
            assert_eq!(distance(mark(row[0]), mark(to)), number(cell), "{} to {to}", row[0]);
        }
    }
}

#[test]
fn the_true_steps_of_the_maps_that_break_shortcuts() {
    let table = table(PAGE, "shortcut");
    let column = |heading| table[0].iter().position(|&cell| cell == heading).unwrap();
    for row in &table[1..] {
        let Solution { part1, part2, .. } =
            solved(&row[column("map")].replace('/', "\n"), Solver::Astar);
        let steps = part1.unwrap().steps().or(part2.unwrap().steps());
        assert_eq!(steps, Some(number(row[column("true steps")])), "{}", row[0]);
    }
}

#[test]
fn the_first_bound_of_the_figure() {
    let solution = solved(&generate(&Recipe::default().with_seed(238)).unwrap(), Solver::Astar);
    let first_bound = solution.stats.unwrap().part1.unwrap().first_bound;
    assert_eq!(solution.part1.unwrap().steps(), Some(first_bound + 640));
}

#[test]
fn the_cuts_add_up_to_the_routes_and_to_the_first_bound() {
    let table = table(PAGE, "inside");
    let (sums, cuts) = table[1..].split_last().unwrap();
    for (column, order) in [(2, "@eacb"), (3, "@acbe")] {
        let order: Vec<char> = order.chars().collect();
        for cut in cuts {
            let crossings = order
                .windows(2)
                .filter(|pair| cut[0].contains(pair[0]) != cut[0].contains(pair[1]));
            assert_eq!(crossings.count() as u64, number(cut[column]), "{}", cut[0]);
        }
        let sum: u64 = cuts.iter().map(|cut| number(cut[1]) * number(cut[column])).sum();
        assert_eq!(sum, number(sums[column]));
        assert_eq!(sum, order.windows(2).map(|pair| distance(pair[0], pair[1])).sum::<u64>());
    }
    let stats = solved(EXAMPLE, Solver::Astar).stats.unwrap().part1.unwrap();
    assert_eq!((stats.first_bound, stats.keys_searched), (number(sums[2]), 4));
}

#[test]
fn the_states_that_each_solver_expands() {
    for row in &table(PAGE, "solver")[1..] {
        let solver = row[0].parse().unwrap();
        assert_eq!(solved(EXAMPLE, solver).stats.unwrap().states_expanded, number(row[1]));
        // `steps` takes seconds on the sample.
        if solver != Solver::Steps {
            let stats =
                solved(include_str!("../../../inputs/samples/day18.txt"), solver).stats.unwrap();
            let parts = [stats.part1, stats.part2].map(|part| part.unwrap().states_expanded);
            assert_eq!(row[2].split('+').map(number).collect::<Vec<_>>(), parts);
        }
    }
}

#[test]
fn the_files_to_read_are_there() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/day18");
    for file in table(PAGE, "step")[1..].iter().flat_map(|row| row[1].split("`, `")) {
        assert!(folder.join(file).is_file(), "{file}");
    }
}
