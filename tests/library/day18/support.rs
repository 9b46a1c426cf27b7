//! What needs only the public API, and serves both `tests/library/day18/` and `src/day18/tests.rs`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::day18::{Map, Move, Options, Outcome, Recipe, Solution, Solver, generate};
use super::{Cell, Progress, Resources};

pub fn with(solver: Solver) -> Options {
    Options::default().with_solver(solver).with_route(true)
}

/// Walks each route on the text itself, and takes it out of the solution.
pub fn walked(text: &str, mut solution: Solution) -> Solution {
    let second =
        text.parse::<Map>().unwrap().split().map_or(text.to_owned(), |map| map.to_string());
    for (map, outcome) in [(text, &mut solution.part1), (&second, &mut solution.part2)] {
        if let Some(Outcome::Solved { steps, route, .. }) = outcome {
            assert_eq!(walk(map, &route.take().unwrap()), *steps);
        }
    }
    solution
}

pub fn walk(map: &str, moves: &[Move]) -> u64 {
    let rows: Vec<&[u8]> = map.lines().map(str::as_bytes).collect();
    let at = |cell: Cell| char::from(rows[cell.row][cell.column]);
    let cells =
        (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |column| Cell { row, column }));
    let mut robots: Vec<Cell> = cells.filter(|&cell| at(cell) == '@').collect();
    let mut held = String::new();
    for step in moves {
        assert_eq!(robots[step.robot], step.from);
        let mut new_keys = Vec::new();
        for cell in step.cells() {
            let content = at(cell);
            assert_ne!(content, '#');
            assert!(!content.is_uppercase() || held.contains(content.to_ascii_lowercase()));
            new_keys.extend((content.is_lowercase() && !held.contains(content)).then_some(cell));
            robots[step.robot] = cell;
        }
        assert_eq!(new_keys, [robots[step.robot]]);
        assert_eq!(at(new_keys[0]), step.key);
        held.push(step.key);
    }
    assert_eq!(held.len(), map.chars().filter(char::is_ascii_lowercase).count());
    moves.iter().map(|step| step.path.len() as u64).sum()
}

/// Four robots among loops, and the answer.
pub fn crowded() -> (String, u64) {
    let recipe = Recipe::default().with_size(13, 13).with_keys(13).with_loops(0.4).with_robots(4);
    (generate(&recipe).unwrap(), 38)
}

/// Resources whose solve is cancelled as soon as it reports such progress.
pub fn cancelled_at(is_time: impl Fn(Progress) -> bool + Send + Sync + 'static) -> Resources {
    let cancel = Arc::new(AtomicBool::new(false));
    let resources = Resources::default().with_cancel(Arc::clone(&cancel));
    resources
        .with_progress(move |progress| _ = cancel.fetch_or(is_time(progress), Ordering::Relaxed))
}
