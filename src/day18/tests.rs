//! The graph solvers against the plain ones.

#[path = "../../tests/library/day18/support.rs"]
mod support;

use std::iter;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use ahash::AHashMap;
use fearless_simd::dispatch;
use proptest::prelude::*;
use proptest::sample::select;

use super::graph::{Graph, Wiring};
use super::map::{Flood, State, Vault};
use super::plain::open_moves;
use super::problem::Problem;
use super::solve::solve_with;
use super::tuning::Tuning;
use super::*;
use crate::grid::Grid;
use crate::limits::longest_unchecked;
use crate::random::Random;
use crate::testing::seeded;
use crate::{Cell, Day, Error, Part, Progress, Resources, day18};
use support::{cancelled_at, crowded, walk, walked, with};

/// Small maps of every kind: scattered walls or mazes with loops, several robots, and doors that
/// repeat, stand on junctions or have no key.
pub fn any_map(
    keys: RangeInclusive<usize>,
    robots: RangeInclusive<usize>,
) -> impl Strategy<Value = String> {
    let shape = (1..10_usize, 1..9_usize, select(vec![0.0, 0.1, 0.25, 0.4]), any::<bool>());
    let marks =
        (keys, prop_oneof![1 => Just(*robots.start()), 2 => robots], select(vec![0, 2, 4, 7, 12]));
    (any::<u64>(), shape, marks).prop_map(|(seed, (width, height, share, is_maze), marks)| {
        let (keys, robots, doors) = marks;
        let mut random = Random::new(seed);
        let mut cells = if is_maze {
            let recipe = Recipe::default().with_size(width + 6, height + 6).with_keys(0);
            generate(&recipe.with_seed(seed).with_loops(share * share)).unwrap().into_bytes()
        } else {
            let mut cell =
                |x| if x == width { b'\n' } else { b".#"[usize::from(random.fraction() < share)] };
            let mut cells: Vec<u8> = (0..height).flat_map(|_| 0..=width).map(&mut cell).collect();
            cells[random.below(height) * (width + 1) + random.below(width)] = b'@';
            cells
        };
        let doors: Vec<u8> = (0..doors).map(|_| b'A' + random.below(keys + 1) as u8).collect();
        let marks = (1..robots).map(|_| b'@').chain((b'a'..).take(keys)).chain(doors);
        let mut free: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] == b'.').collect();
        for (mark, at) in marks.zip(iter::from_fn(|| random.take(&mut free))) {
            cells[at] = mark;
        }
        String::from_utf8(cells).unwrap()
    })
}

pub fn vault(text: &str) -> Vault {
    let resources = &Resources::default();
    let grid = Grid::parse(text, Day::Eighteen, resources.level()).unwrap();
    Vault::new(text, &grid, resources, &mut resources.lease()).unwrap()
}

/// `None` if the part does not apply or has no route.
pub fn problem(text: &str, part: Part) -> Option<Problem> {
    tuned_problem(text, part, Tuning::TUNED)
}

pub fn tuned_problem(text: &str, part: Part, tuning: Tuning) -> Option<Problem> {
    let resources = &Resources::default();
    let vault = &vault(text);
    let setting = vault.setting(part).ok()?;
    let wiring = dispatch!(resources.level(), simd => Wiring::new(simd, vault, resources));
    let graph = Graph::new(&wiring.unwrap(), &setting, vault, resources).unwrap();
    Problem::new(&graph, || unreachable!("the map is small"), tuning).unwrap()
}

/// A check that shares nothing with the graph solvers, and copes with more keys and robots than
/// `memo`: depth-first search on floods, which gives up a route that cannot come in below `limit`.
fn has_route_below(text: &str, limit: u64) -> bool {
    /// The most steps with which each state has been searched.
    type Tried = AHashMap<State, u32>;
    fn search(flood: &mut Flood<'_>, state: State, left: u32, tried: &mut Tried) -> bool {
        let floor = flood.floor;
        // Each wanted key is entered from a robot or from another, at best as the crow flies.
        let cell = |spot| floor.cell(floor.positions[spot]);
        let apart = |one: Cell, other: Cell| {
            one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
        };
        let entry = |key| {
            let others = state.spots().chain(state.wanted().iter()).filter(|&spot| spot != key);
            others.map(|spot| apart(cell(spot), cell(key))).min().unwrap()
        };
        if state.wanted().iter().map(entry).sum::<usize>() >= left as usize
            || tried.get(&state) >= Some(&left)
        {
            return false;
        }
        tried.insert(state, left);
        let mut moves = open_moves(flood, state).unwrap().into_iter();
        state.wanted().is_empty()
            || moves.any(|(next, steps)| {
                search(flood, state.after(next), left.saturating_sub(steps), tried)
            })
    }
    let floor = &text.parse::<Map>().unwrap().floor(&Resources::default()).unwrap();
    search(&mut Flood::new(floor).unwrap(), floor.start(), limit as u32, &mut AHashMap::new())
}

/// Thresholds so low that small maps take each path and each fallback.
fn any_tuning() -> impl Strategy<Value = Tuning> {
    let distances = (select(vec![0, 400]), select(vec![0, 1000]));
    let listing = (select(vec![0, 1, 2, 256]), select(vec![0, 100_000]));
    let search = (select(vec![0, 0, 500, 120_000]), select(vec![1, 3000, 1_000_000]));
    let rows_per_state = select(vec![0, 1, 64]);
    (any::<[bool; 3]>(), distances, listing, search, rows_per_state).prop_map(
        |(flags, distances, listing, search, rows_per_state)| Tuning {
            drops_keys_on_the_way: flags[0],
            swept_nodes: distances.0,
            flooded_cells_per_node: distances.1,
            ways_per_node: listing.0,
            spare_ways: listing.1,
            patience: search.0,
            head_start: if flags[1] { u64::MAX } else { 0 },
            first_round: search.1,
            rows_per_state,
            states_before_patterns: 0,
            uses_states: flags[2],
            ..Tuning::TUNED
        },
    )
}

/// The search over orders alone.
fn any_orders() -> impl Strategy<Value = Tuning> {
    any_tuning().prop_map(|tuning| Tuning { patience: 0, uses_states: false, ..tuning })
}

/// It asks for the stats because their waypoints check each move of the route against the tables.
fn by_astar(text: &str, tuning: Tuning) -> Solution {
    let solution = solve_with(text, &with(Solver::Astar).with_stats(true), tuning).unwrap();
    walked(text, Solution { stats: None, ..solution })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn all_solvers_agree_and_their_routes_are_legal(
        text in any_map(0..=6, 1..=4),
        tuning in any_tuning(),
    ) {
        let expected = solve(&text, &with(Solver::Memo)).unwrap();
        prop_assert_eq!(&solve(&text, &with(Solver::Steps)).unwrap(), &expected);
        for solver in [Solver::Astar, Solver::Dijkstra] {
            prop_assert_eq!(&walked(&text, solve(&text, &with(solver)).unwrap()), &expected);
            let tuned = solve_with(&text, &with(solver), tuning).unwrap();
            prop_assert_eq!(&walked(&text, tuned), &expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn orders_alone_match_the_plain_solver(text in any_map(0..=9, 1..=4), tuning in any_orders()) {
        let expected = solve(&text, &with(Solver::Memo)).unwrap();
        prop_assert_eq!(by_astar(&text, tuning), expected);
    }

    #[test]
    fn astar_matches_dijkstra(text in any_map(0..=10, 1..=4), tuning in any_tuning()) {
        let expected = walked(&text, solve(&text, &with(Solver::Dijkstra)).unwrap());
        prop_assert_eq!(by_astar(&text, tuning), expected);
    }

    #[test]
    fn generated_maps_are_solved_alike_at_every_width(
        seed: u64,
        (width, height) in (select(vec![9, 30, 63, 64, 65, 66, 127, 129, 131]), 9..24_usize),
        (keys, loops, robots) in (0..7_usize, select(vec![0.0, 0.05, 1.0]), 1..3_usize),
        tuning in any_tuning(),
    ) {
        let recipe = Recipe { seed, width, height, keys, loops, robots, ..Recipe::default() };
        let text = generate(&recipe).unwrap();
        let expected = solve(&text, &with(Solver::Memo)).unwrap();
        prop_assert!(expected.part2.as_ref().unwrap().steps().is_some());
        let solutions = Resources::at_every_width().map(|resources| {
            solve_with(&text, &Options { resources, ..with(Solver::Astar) }, tuning).unwrap()
        });
        prop_assert!(solutions.iter().all(|solution| *solution == solutions[0]));
        prop_assert_eq!(walked(&text, solutions[0].clone()), expected);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn many_keys_and_robots_have_no_shorter_route(
        text in any_map(10..=12, 5..=12),
        orders in any_orders(),
    ) {
        let solution = by_astar(&text, Tuning::TUNED);
        prop_assert_eq!(&by_astar(&text, orders), &solution);
        if let Some(steps) = solution.part2.unwrap().steps() {
            prop_assert!(!has_route_below(&text, steps));
        }
    }
}

#[test]
fn long_corridors_keep_the_scaled_bounds_exact() {
    let gap = ".".repeat(150_001);
    let text = format!("c{gap}aB{gap}.@{gap}@..b{gap}d");
    let expected = solve(&text, &with(Solver::Memo)).unwrap();
    for uses_states in [true, false] {
        let tuning = Tuning { patience: 0, uses_states, ..Tuning::TUNED };
        assert_eq!(by_astar(&text, tuning), expected);
    }
}

#[test]
fn a_route_too_long_for_16_bits_keeps_the_pattern_database_exact() {
    // Three keys at each end of a ring, whose upper half has doors.
    let (floor, wall) = (".".repeat(40_001), "#".repeat(40_001));
    let text = format!("a.C{floor}{floor}Db\nc##{wall}{wall}#d\neB.{floor}@{floor}f");
    let tuning = Tuning { patience: 0, first_round: 1, states_before_patterns: 0, ..Tuning::TUNED };
    let expected = solve(&text, &with(Solver::Memo)).unwrap();
    assert!(expected.part1.as_ref().unwrap().steps() > Some(1 << 16));
    assert_eq!(by_astar(&text, tuning), expected);
}

/// Each is the smallest map on which a tempting shortcut goes wrong.
#[test]
fn the_maps_that_break_shortcuts() {
    let maps = [
        ("keep one way for each pair of keys", "aA@\n...", 4),
        ("clear a branch without doors in one visit", "cB@b...a", 11),
        ("end on a key that opens no door", "c@b\naAA", 4),
        ("drop the keys on a shortest way", "@b@a", 2),
        ("make the keys on a shortest way prerequisites", "a@cbd@", 4),
        ("bound a shared region by its cuts", "@a@b", 2),
        ("move first the robot that can reach all its keys", ".a#@C.B\n@d#cDb.", 5),
        ("never end on a key with a dependent in another region", "@a#@Ab", 3),
        ("let two moves strike out each other", "a@b", 3),
        ("count a cut's crossings alike for both ending sides", "#v\nxw\nc@", 4),
        ("let only keys end the robots' paths", "a@@", 1),
    ];
    let orders_alone = Tuning { patience: 0, uses_states: false, ..Tuning::TUNED };
    for (shortcut, text, steps) in maps {
        let tunings = [Tuning::TUNED, Tuning { patience: 0, ..Tuning::TUNED }, orders_alone];
        let tuned = tunings.map(|tuning| solve_with(text, &with(Solver::Astar), tuning));
        for solution in Solver::ALL.iter().map(|&solver| solve(text, &with(solver))).chain(tuned) {
            let Solution { part1, part2, .. } = solution.unwrap();
            assert_eq!(
                part1.unwrap().steps().or(part2.unwrap().steps()),
                Some(steps),
                "{shortcut}"
            );
        }
    }
}

#[test]
fn the_answer_of_the_crowded_map_is_right() {
    let (text, steps) = crowded();
    assert!(has_route_below(&text, steps + 1) && !has_route_below(&text, steps));
}

#[test]
fn threads_change_neither_the_route_nor_the_work() {
    let loops =
        generate(&Recipe::default().with_seed(4).with_size(25, 25).with_keys(16).with_loops(0.2))
            .unwrap();
    let plain = solve(&loops, &with(Solver::Dijkstra).with_part(Part::One)).unwrap();
    check_on_any_threads(&loops, Part::One, plain.part1.unwrap().steps().unwrap());
    check_on_any_threads(&crowded().0, Part::Two, crowded().1);
}

fn check_on_any_threads(text: &str, part: Part, steps: u64) {
    let solved = |threads| {
        let mut options = with(Solver::Astar).with_part(part).with_stats(true);
        let log = Arc::new(Mutex::new(Vec::new()));
        let listener = Arc::clone(&log);
        options.resources.progress =
            Some(Arc::new(move |progress| listener.lock().unwrap().push(progress)));
        options.resources.parallel = threads > 1;
        let tuning = Tuning {
            patience: 0,
            head_start: 0,
            first_round: 1000,
            states_before_patterns: 0,
            ..Tuning::TUNED
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let solution = pool.install(|| solve_with(text, &options, tuning)).unwrap();
        (solution, log.lock().unwrap().clone())
    };
    let (solution, log) = solved(1);
    assert!([2, 5].map(solved).iter().all(|other| (&other.0, &other.1) == (&solution, &log)));

    assert_eq!(solution.part1.or(solution.part2).unwrap().steps(), Some(steps));
    let ranges = log.iter().filter_map(|progress| match *progress {
        Progress::Search { at_least, at_most, .. } => Some((at_least, at_most.unwrap())),
        _ => None,
    });
    let ranges: Vec<_> = ranges.collect();
    assert!(log[0] == Progress::Stage("parse") && ranges.len() > 1);
    assert!(ranges.is_sorted_by(|one, next| one.0 <= next.0 && one.1 >= next.1));
    assert!(ranges.iter().all(|&(least, most)| (least..=most).contains(&steps)));
}

#[test]
fn every_stage_of_a_large_map_looks_at_the_deadline() {
    for loops in [0.1, 1.0] {
        let text = generate(&Recipe::default().with_size(901, 901).with_keys(3).with_loops(loops))
            .unwrap();
        let options =
            with(Solver::Astar).with_part(Part::One).with_best_effort(true).with_stats(true);
        for stage in ["parse", "wiring", "graph", "prerequisites", "distances", "search", "none"] {
            let resources = cancelled_at(move |progress| progress == Progress::Stage(stage))
                .with_parallel(false);
            let work = longest_unchecked(|| {
                let solution = solve(&text, &options.clone().with_resources(resources));
                let stats = solution.unwrap().stats.unwrap().part1.unwrap();
                assert_eq!(
                    stats.states_expanded > 0,
                    ["search", "none"].contains(&stage),
                    "{stage}"
                );
            });
            assert!((1..1 << 17).contains(&work), "{stage}: {work}");
        }
    }
}

#[test]
fn the_orders_go_on_where_the_states_do_not_fit() {
    let (text, steps) = &crowded();
    let options = with(Solver::Astar).with_stats(true);
    let tuning = Tuning { patience: 0, head_start: 0, first_round: 100_000_000, ..Tuning::TUNED };
    let expanded = |max_memory| {
        let resources = Resources::default().with_max_memory(max_memory).with_parallel(false);
        let solution = solve_with(text, &options.clone().with_resources(resources), tuning).ok()?;
        let solution = walked(text, solution);
        assert_eq!(solution.part2.unwrap().steps(), Some(*steps));
        Some(solution.stats.unwrap().states_expanded)
    };
    let at_the_least_limit = (1..100).find_map(|kib| expanded(kib << 10));
    assert!(at_the_least_limit.unwrap() < expanded(1 << 30).unwrap());
}

#[test]
fn short_of_memory_the_search_over_orders_gets_bounded_work() {
    let text = generate(&Recipe::default().with_seed(1).with_loops(0.05)).unwrap();
    let options = with(Solver::Astar).with_part(Part::One);
    let steps = solve(&text, &options).unwrap().part1.unwrap().steps().unwrap();
    let resources = Resources::default().with_max_memory(600 << 10).with_parallel(false);
    let options = options.with_resources(resources).with_best_effort(true).with_stats(true);
    let solution = solve_with(&text, &options, Tuning { last_chance: 0, ..Tuning::TUNED }).unwrap();
    let Some(Outcome::Stopped { error: error @ Error::Memory { .. }, route }) = solution.part1
    else {
        panic!("{:?}", solution.part1);
    };
    let bounds = error.bounds().unwrap();
    assert!((bounds.at_least..=bounds.at_most).contains(&steps));
    assert_eq!(walk(&text, &route.unwrap()), bounds.at_most);
    assert!(solution.stats.unwrap().part1.unwrap().branches_visited > 0);
}
