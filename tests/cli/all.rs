use serde_json::json;

use crate::{BOARD, Desk, MAP, run};

#[test]
fn it_takes_the_two_puzzles_out_of_a_tree() {
    let desk = Desk::with(&[
        ("inputs/2023/14/input", BOARD),
        ("inputs/2023/14/solver", "\x7fELF\0\0"),
        ("inputs/2023/14/puzzle.txt", "Tilt the dish. Add up the load."),
        ("inputs/2023/14/README", ""),
        ("inputs/2019/Day18/input.txt", MAP),
        ("inputs/2019/day14.txt", "7 A => 1 B"),
        ("inputs/day14.py", "print()"),
        ("inputs/day14/18.txt", BOARD),
        ("inputs/day18/14.txt", MAP),
    ]);
    let result = desk.run("all --json --repeat 2 --solver brent", "");
    let found: Vec<_> = result.json().iter().map(|it| json!([it["solver"], it["part2"]])).collect();
    assert_eq!(json!(found), json!([["brent", 6], ["brent", 6], ["astar", 4], ["astar", 4]]));
    assert_eq!(result.status, 0);
}

#[cfg(unix)]
#[test]
fn the_current_folder_counts_by_its_name() {
    let desk = Desk::with(&[("2023/14/mine.txt", BOARD), ("2019/day14.txt", BOARD)]);
    let found = |folder: &str| {
        crate::plumbing::shell(&desk, &format!(r#"cd {folder}; "$0" all . -q --repeat 1"#)).stdout
    };
    assert_eq!([found("2023/14"), found("2019")], [&b"8\n6\n"[..], b""]);
}

#[test]
fn without_a_folder_it_runs_the_samples_and_says_so() {
    let result = run("all --markdown", "");
    assert!(result.out.starts_with("| input | day | solver | part 1 | part 2 | first | least |"));
    assert!(result.out.lines().nth(4).unwrap().starts_with("| total |"));
    result.fails(0, "built-in samples");
}

#[test]
fn finding_nothing_says_what_was_looked_for() {
    Desk::with(&[("inputs/day13.txt", BOARD)]).run("all", "").fails(1, "day 14 or day 18");
    run("all nowhere", "").fails(1, "nowhere");
}
