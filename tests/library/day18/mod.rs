//! Day 18 through the public API.

mod support;

use std::iter;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use rollkey::day18::{self, Map, Options, Outcome, Recipe, Solver, Unfit, generate, solve};
use rollkey::{Cell, Error, Progress, Resources};
use support::{cancelled_at, crowded, walk, walked, with};

#[test]
fn twelve_robots_fit_in_a_state() {
    let text = "@a@b@c@d@e@f@.z.@@@@@";
    for &solver in Solver::ALL {
        assert_eq!(solve(text, &with(solver)).unwrap().part2.unwrap().steps(), Some(8));
    }
}

#[test]
fn no_route_names_the_keys_and_the_doors_in_their_way() {
    for (text, message) in [
        ("aBZ@Ab", "keys a, b cannot be reached, behind doors A, Z"),
        ("Q@cAa", "key a cannot be reached, behind door A"),
        ("@#a", "key a cannot be reached, behind walls"),
    ] {
        let Some(Outcome::NoRoute(blocked)) = solve(text, &Options::default()).unwrap().part1
        else {
            panic!("{text} has a route");
        };
        assert_eq!(blocked.to_string(), message);
    }
}

#[test]
fn a_split_needs_a_clear_block() {
    let split = |text: &str| text.parse::<Map>().unwrap().split();
    assert_eq!(split(".#.\n#@#\n.#.").unwrap().as_str(), "@#@\n###\n@#@\n");
    for (text, reason) in [
        ("@", Unfit::BlockLeavesMap),
        ("...\n@..\n...", Unfit::BlockLeavesMap),
        ("#..\n.@.\n...", Unfit::BlockHasWalledCorner),
        (".a.\n.@.\n...", Unfit::BlockHoldsKeyOrDoor),
        ("...\n.@A\n...", Unfit::BlockHoldsKeyOrDoor),
        ("...@\n.@..\n....", Unfit::SeveralRobots),
    ] {
        assert_eq!(split(text), Err(reason), "{text}");
        let solution = solve(text, &Options::default()).unwrap();
        let part = if reason == Unfit::SeveralRobots { solution.part1 } else { solution.part2 };
        assert_eq!(part, Some(Outcome::NotApplicable(reason)), "{text}");
    }
}

#[test]
fn a_map_gives_its_cells_without_the_text_round_it() {
    let text = "my map\n\n...\n.@.\n...\n..b";
    assert_eq!(solve(text, &Options::default()).unwrap().notes.len(), 1);
    let map: Map = text.parse().unwrap();
    assert_eq!((map.width(), map.height()), (3, 4));
    assert_eq!([2, 3].map(|column| map.get(Cell { row: 3, column })), [Some('b'), None]);
    let split = map.split().unwrap();
    assert_eq!(split.rows().collect::<Vec<_>>(), ["@#@", "###", "@#@", "..b"]);
    assert_eq!(split.to_string().parse(), Ok(split));
}

#[test]
fn a_small_recipe_has_fewer_keys_unless_they_were_chosen() {
    let usual = Recipe::default();
    assert_eq!(usual.clone().with_width(9).with_height(11).keys, 6);
    assert_eq!(usual.clone().with_size(7, 7).with_size(81, 81), usual);
    assert_eq!(usual.clone().with_keys(26), usual);
    assert!(matches!(generate(&usual.with_keys(26).with_size(7, 7)), Err(Error::Recipe(_))));
}

#[test]
fn a_map_keeps_to_the_limit_and_is_solved_like_its_text() {
    let text = generate(&Recipe::default().with_size(41, 41).with_keys(8).with_loops(0.1)).unwrap();
    let refusal = Map::parse_within(&text, &Resources::default().with_max_memory(1000));
    assert!(matches!(refusal, Err(Error::Memory { .. })));
    let map: Map = text.parse().unwrap();
    for map in [map.split().unwrap(), map] {
        for &solver in Solver::ALL {
            let options = with(solver).with_stats(true);
            assert_eq!(map.solve(&options), solve(map.as_str(), &options));
        }
    }
}

#[test]
fn the_bound_along_the_route_is_never_above_the_true_cost() {
    for (loops, robots) in [(0.0, 1), (0.1, 1), (0.1, 4)] {
        let text =
            generate(&Recipe::default().with_size(31, 31).with_loops(loops).with_robots(robots))
                .unwrap();
        let solution = solve(&text, &with(Solver::Astar).with_stats(true)).unwrap();
        let answer = solution.part2.as_ref().unwrap().steps().unwrap();
        let stats = solution.stats.clone().unwrap().part2.unwrap();
        assert_eq!(stats.along_route.len() as u64, stats.keys_searched + 1);
        assert_eq!(stats.along_route[0].bound, stats.first_bound);
        assert_eq!(stats.along_route.last().unwrap().steps, answer);
        assert!(stats.along_route.iter().all(|state| state.steps + state.bound <= answer));
        assert!(stats.first_bound > answer / 2);

        let without = solve(&text, &with(Solver::Astar)).unwrap();
        assert_eq!((without.part2, without.stats), (solution.part2, None));
    }
}

fn first_bound(text: &str) -> u64 {
    let solution = solve(text, &Options::default().with_stats(true)).unwrap();
    solution.stats.unwrap().part1.unwrap().first_bound
}

#[test]
fn the_example_of_the_cuts() {
    assert_eq!(first_bound("c..A@.....Cb\n#########.##\n#########.##\n#########a##"), 31);
}

#[test]
fn the_cuts_count_each_diagonal_of_the_centre() {
    // The doors send the robot from a across to b, along to c, and across to d.
    assert_eq!(first_bound("#a...Bc\n##.@.##\ndC...Ab"), 3 + 7 + 6 + 8);
}

#[test]
fn full_vaults_agree_and_threads_do_not_change_the_route() {
    for (seed, keys, loops) in [(1, 26, 0.0), (2, 26, 0.0), (3, 9, 0.3)] {
        let text =
            generate(&Recipe::default().with_seed(seed).with_keys(keys).with_loops(loops)).unwrap();
        let mut options = with(Solver::Astar);
        let on_many = solve(&text, &options).unwrap();
        options.resources.parallel = false;
        assert_eq!(solve(&text, &options).unwrap(), on_many);
        let plain = solve(&text, &with(Solver::Dijkstra)).unwrap();
        assert_eq!(walked(&text, on_many), walked(&text, plain));
    }
}

#[test]
fn a_corridor_beside_a_crowd_takes_few_branches_at_any_length() {
    let (crowd, steps) = crowded();
    let work = |length: usize| {
        let corridor = format!("#@{}z", ".".repeat(length));
        let wall = "#".repeat(length + 3);
        let beside = iter::once(&corridor).chain(iter::repeat(&wall));
        let rows: Vec<_> =
            crowd.lines().zip(beside).map(|(row, more)| [row, more].concat()).collect();
        let solution = solve(&rows.join("\n"), &Options::default().with_stats(true)).unwrap();
        assert_eq!(solution.part2.unwrap().steps(), Some(steps + length as u64 + 1));
        solution.stats.unwrap().part2.unwrap().branches_visited
    };
    assert!([1000, 600_000].map(work).iter().all(|visits| (1..50).contains(visits)));
}

#[test]
fn bounds_that_have_met_are_an_answer() {
    // The graph takes 50 bytes for each column, and a flood takes 3.
    let corridor = format!("@{}a", ".".repeat(99_999));
    let resources = Resources::default().with_max_memory(2 << 20);
    let options = with(Solver::Astar).with_resources(resources).with_stats(true);
    let solution = walked(&corridor, solve(&corridor, &options).unwrap());
    assert_eq!(solution.part1.unwrap().steps(), Some(100_000));
    assert_eq!(solution.stats.unwrap().part1.unwrap().graph_nodes, 0);
}

#[test]
fn a_stopped_search_has_true_bounds_and_a_route() {
    let (text, steps) = &crowded();
    for &solver in Solver::ALL {
        let memory = if solver == Solver::Astar { 9000 } else { 100_000 };
        for resources in [
            Resources::default().with_deadline(Instant::now()),
            Resources::default().with_cancel(Arc::new(AtomicBool::new(true))),
            Resources::default().with_max_memory(memory),
            cancelled_at(|progress| matches!(progress, Progress::Search { .. })),
        ] {
            let options = with(solver).with_resources(resources.clone());
            let error = solve(text, &options).unwrap_err();
            match &error {
                Error::Deadline { .. } => assert!(resources.deadline.is_some()),
                Error::Cancelled { .. } => assert!(resources.cancel.is_some()),
                Error::Memory { advice, .. } => {
                    assert_eq!(advice.contains("astar"), solver != Solver::Astar);
                }
                _ => panic!("{error}"),
            }
            let bounds = error.bounds().unwrap();
            assert!((bounds.at_least..=bounds.at_most).contains(steps), "{error}");
            let stopped = solve(text, &options.with_best_effort(true)).unwrap().part2;
            let Some(Outcome::Stopped { route, error, .. }) = stopped else {
                panic!("{stopped:?}")
            };
            assert_eq!(walk(text, &route.unwrap()), error.bounds().unwrap().at_most);
        }
    }
}
