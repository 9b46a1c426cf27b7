use rollkey::{day14, day18};
use serde_json::json;

use crate::{BOARD, Desk, MAP, run};

#[test]
fn every_solver_gives_the_answers_within_any_limits() {
    for limits in ["--threads 1", "--threads 999", "--simd baseline", "--simd avx2", "--repeat 3"] {
        for solver in day14::Solver::ALL {
            assert_eq!(run(&format!("day14 -q --solver {solver} {limits}"), BOARD).out, "8\n6\n");
        }
        for solver in day18::Solver::ALL {
            assert_eq!(run(&format!("day18 - -q --solver {solver} {limits}"), MAP).out, "11\n4\n");
        }
    }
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
fn several_solvers_have_a_record_each() {
    let desk = Desk::with(&[("day14.txt", BOARD), ("day18.txt", MAP), ("bad", "O.\n.x")]);
    let listed = |arguments| {
        let lines = desk.run(arguments, BOARD).json();
        json!(lines.iter().map(|line| [&line["solver"], &line["part2"]]).collect::<Vec<_>>())
    };
    assert_eq!(listed("day14 --json --solver floyd,brent"), json!([["floyd", 6], ["brent", 6]]));
    assert_eq!(
        listed("all . --json --repeat 2 --solver memo,cache,astar"),
        json!([["cache", 6], ["memo", 4], ["astar", 4]])
    );
    assert_eq!(
        listed("all . --json --repeat 1 --solver cache --solver brent"),
        json!([["cache", 6], ["brent", 6], ["astar", 4]])
    );

    let table = desk.run("day14 day14.txt bad --solver brent,floyd", "");
    assert_eq!(table.out.lines().filter(|line| line.starts_with("total")).count(), 2);
    assert_eq!(table.err.matches("stray character").count(), 1);
    run("day18 --route --solver astar,memo", MAP).fails(2, "memo keeps no route");
}

#[test]
fn a_number_may_be_written_as_people_write_it() {
    for spins in ["1e9", "1,000,000,000", "1_000_000_000", "0.1E10"] {
        let board = run(&format!("day14 --board --spins {spins}"), BOARD).out;
        assert!(board.contains("after 1000000000 spins"), "{spins}");
    }
    for spins in ["1.5", "1e20", "1,00"] {
        run(&format!("day14 --spins {spins}"), BOARD).fails(2, "--spins");
    }
}

#[test]
fn the_columns_stay_in_line_as_the_rows_come() {
    let large = run("gen day14 --size 700", "").out;
    let desk = Desk::with(&[("a", BOARD), ("a-longer-name", &large), ("c", BOARD)]);
    let table = desk.run("day14 a a-longer-name c --spins 1", "").out;
    let widths: Vec<usize> = table.lines().map(|line| line.chars().count()).collect();
    assert_eq!(widths, [widths[0]; 5], "{table}");
}

#[test]
fn stats_set_solver_beside_solver() {
    let lines = run("day14 --stats --json --solver orbits,floyd", BOARD).json();
    assert_eq!(lines[0]["stats"]["movers"], lines[1]["stats"]["movers"]);
    assert_eq!(lines[1]["stats"]["movers"], json!([4, 2, 0]));
    assert!(lines[1]["stats"]["dense_spins"].as_u64().unwrap() >= 3);
    assert!(run("day14 --json", BOARD).json()[0].get("stats").is_none());

    let map = run("gen day18 --size 31 --keys 10", "").out;
    let stats = || run("day18 --stats --json --solver astar,dijkstra", &map).json();
    let [astar, dijkstra] = [0, 1].map(|solver| stats()[solver]["stats"].clone());
    assert!(astar["states_expanded"].as_u64() < dijkstra["states_expanded"].as_u64());
    assert!(astar["part1"]["first_bound"].as_u64().unwrap() > 0);
    assert_eq!(stats()[0]["stats"], astar);
    let page = run("day18 --stats --markdown --solver astar,dijkstra", &map).out;
    let row = format!(
        "| states expanded | {} | {} |",
        astar["states_expanded"], dijkstra["states_expanded"]
    );
    assert!(page.contains(&row), "{page}");
}
