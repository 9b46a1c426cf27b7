use serde_json::json;

use crate::{BOARD, Desk, MAP, run};

#[test]
fn every_solver_gives_the_answers_within_any_limits() {
    for limits in ["--threads 1", "--threads 999", "--simd baseline", "--simd avx2", "--repeat 3"] {
        for solver in ["orbits", "brent", "cache", "floyd"] {
            assert_eq!(run(&format!("day14 -q --solver {solver} {limits}"), BOARD).out, "8\n6\n");
        }
        for solver in ["astar", "dijkstra", "memo", "steps"] {
            assert_eq!(run(&format!("day18 - -q --solver {solver} {limits}"), MAP).out, "11\n4\n");
        }
    }
}

#[test]
fn json_has_the_fields_of_day_14() {
    let mut line =
        run("day14 --json --spins 1_000 --cycle --trace --board", BOARD).json().remove(0);
    let times = line.as_object_mut().unwrap().remove("time_ns").unwrap();
    assert!(["first", "min", "median"].iter().all(|name| times[name].is_u64()));
    let expected = json!({
        "input": "-", "day": 14, "solver": "orbits", "part1": 8, "part2": 6,
        "cycle": {"offset": 2, "period": "1"}, "trace": [4, 6, 6], "board": [".O#", "..O", "..O"],
    });
    assert_eq!(line, expected);
}

#[test]
fn no_spins_is_the_input_board() {
    let line = run("day14 --json --part 2 --spins 0 --board --trace", BOARD).json().remove(0);
    assert_eq!((&line["part1"], &line["part2"]), (&json!(null), &json!(6)));
    assert_eq!((&line["board"], &line["trace"]), (&json!([".O#", "..O", "O.."]), &json!([])));
}

#[test]
fn routes_count_from_one() {
    let result = run("day18 --json --route", "b@#@A.c#a@");
    let line = &result.json()[0];
    let moves = line["routes"][0]["moves"].as_array().unwrap();
    assert_eq!((result.status, &line["routes"][0]["part"], moves.len()), (0, &json!(2), 3));
    assert!(moves.contains(&json!({"robot": 2, "from": [1, 4], "key": "c", "path": "EEE"})));
    assert_eq!(line["unanswered"][0]["reason"], "not_applicable");
}

#[test]
fn an_input_without_any_answer_fails() {
    let result = run("day18 --json --part 1", "@Aa");
    let message = "no route: key a cannot be reached, behind door A";
    let unanswered = json!([{"part": 1, "reason": "no_route", "message": message}]);
    assert_eq!((result.status, &result.json()[0]["unanswered"]), (1, &unanswered));
    assert!(run("day18", "@Aa").out.contains(message));
    run("day18 --quiet --part 2", "@.a").fails(1, "does not apply");
}

#[test]
fn a_refused_input_does_not_stop_the_others() {
    let desk = Desk::with(&[("a", BOARD), ("b", "O.\n.x\n"), ("c", "O")]);
    let result = desk.run("day14 --json a b missing c", "");
    let lines = result.json();
    let column = |name| json!(lines.iter().map(|line| &line[name]).collect::<Vec<_>>());
    assert_eq!(column("input"), json!(["a", "b", "missing", "c"]));
    assert_eq!(column("part1"), json!([8, null, null, 1]));
    assert_eq!((&lines[1]["error"]["line"], &lines[1]["error"]["column"]), (&json!(2), &json!(2)));
    result.fails(1, "missing: cannot open it");
}

#[test]
fn the_limit_on_memory_names_a_better_solver() {
    let map = run("gen day18", "").out;
    for solver in ["steps", "memo", "dijkstra"] {
        run(&format!("day18 --solver {solver} --max-memory 0"), &map).fails(1, "MiB");
    }
    run("day18 --solver steps --max-memory 1", &map).fails(1, "astar");
}

#[test]
fn a_wrong_command_line_gives_status_2() {
    for wrong in [
        "day14 --solver astar",
        "day14 --part 3",
        "day14 --spins 18446744073709551616",
        "day14 --repeat 0",
        "day14 --json --quiet",
        "day18 --route --solver memo",
        "day18 --threads 0",
        "day15",
    ] {
        run(wrong, MAP).fails(2, "error");
    }
}

#[test]
fn help_has_examples_and_completions_know_the_commands() {
    assert!(run("--help", "").out.contains("Examples:"));
    assert!(run("completions bash", "").out.contains("--max-memory"));
}
