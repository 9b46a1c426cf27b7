//! What a solve says when it is stopped at a limit of time or memory.

use serde_json::{Value, json};

use crate::{BOARD, MAP, run};

/// So short that it has passed before any solver looks at the clock.
const NO_TIME: &str = "--time-limit 0.000000001";

fn length(route: &Value) -> u64 {
    let moves = route["moves"].as_array().unwrap();
    moves.iter().map(|walk| walk["path"].as_str().unwrap().len() as u64).sum()
}

#[test]
fn a_stopped_search_gives_its_bounds_and_its_best_route() {
    let map = run("gen day18 --size 41 --keys 20 --loops 0.1", "").out;
    let answer = run("day18 --json --part 1", &map).json()[0]["part1"].as_u64().unwrap();
    for (limit, cause) in [(NO_TIME, "out of time"), ("--max-memory 1", "more than 1 MiB")] {
        let result = run(&format!("day18 --json --route --part 1 --solver dijkstra {limit}"), &map);
        let line = &result.json()[0];
        let [part, least, most] =
            ["part", "at_least", "at_most"].map(|name| line["best"][name].as_u64().unwrap());
        assert!(part == 1 && (least..=most).contains(&answer), "{line}");
        assert_eq!((length(&line["routes"][0]), &line["part1"]), (most, &json!(null)));
        assert!(line["error"]["message"].as_str().unwrap().contains(cause));
        result.fails(1, &format!("at least {least} and at most {most} steps"));
    }
}

#[test]
fn a_finished_part_keeps_its_answer() {
    // In an open room, one robot has few places to be, and four have very many.
    let floor = format!("{}\n", ".".repeat(21)).repeat(9);
    let (side, half) = (".".repeat(19), ".".repeat(10));
    let map = format!("a{side}b\n{floor}{half}@{half}\n{floor}c{side}d\n");
    let result = run("day18 --json --solver steps --max-memory 1", &map);
    let line = &result.json()[0];
    assert_eq!(line["part1"], 80);
    assert_eq!((&line["part2"], &line["best"]["part"]), (&json!(null), &json!(2)));
    assert_eq!(result.status, 1);
    assert!(run("day18 --solver steps --max-memory 1", &map).out.contains("stopped"));
}

#[test]
fn every_solver_stops_at_the_time_limit_and_no_sooner() {
    let board = run("gen day14 --size 300", "").out;
    let map = run("gen day18 --size 201 --loops 0.3 --robots 6", "").out;
    for solver in ["orbits", "brent", "cache", "floyd"] {
        run(&format!("day14 --solver {solver} {NO_TIME}"), &board).fails(1, "out of time");
    }
    for solver in ["astar", "dijkstra", "memo", "steps"] {
        run(&format!("day18 --solver {solver} {NO_TIME}"), &map).fails(1, "out of time");
    }
    assert_eq!(run("day14 -q --time-limit 1e30", BOARD).out, "8\n6\n");
    assert_eq!(run("day18 -q --time-limit 600", MAP).out, "11\n4\n");
    for limit in ["0", "-1", "NaN", "soon"] {
        run(&format!("day18 --time-limit={limit}"), MAP).fails(2, "seconds above 0");
    }
}

#[test]
fn following_the_advice_at_the_limit_on_memory_gives_the_answers() {
    for (day, recipe, solver, advised) in [
        ("day14", "--size 100000x1", "orbits", "floyd"),
        ("day14", "--size 100", "cache", "floyd"),
        ("day18", "--seed 0", "steps", "astar"),
    ] {
        let text = run(&format!("gen {day} {recipe}"), "").out;
        let with = |solver| run(&format!("{day} -q --solver {solver} --max-memory 1"), &text);
        with(solver).fails(1, advised);
        assert_eq!(with(advised).out, run(&format!("{day} -q"), &text).out);
    }
}

#[test]
fn a_map_that_does_not_fit_asks_for_a_higher_limit() {
    let map = format!("@\n{}a\n", ".\n".repeat(100_000));
    run("day18 --max-memory 1", &map).fails(1, "needs a higher limit");
}
