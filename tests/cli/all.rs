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

#[test]
fn another_years_input_is_skipped_where_the_path_names_no_year() {
    let all = |name, text| {
        Desk::with(&[("data/14.txt", BOARD), (name, text)]).run("all data -q --repeat 1", "")
    };
    for other in ["2,2,2\n1,2,2\n", "R 6 (#70c710)\nD 5 (#0dc571)\n", "set a 1\nadd a 2\n", ""] {
        all("data/18.txt", other).fails(0, "18.txt: it is nothing like a grid");
        assert_eq!(all("data/2019/18.txt", other).status, 1, "{other}");
    }
    all("data/18.txt", "Please log in first.").fails(1, "log in and download");
    all("data/18.txt", "#####\n#a?@#\n#####").fails(1, "stray character");
}

#[test]
fn the_files_of_a_build_are_no_inputs() {
    let desk = Desk::with(&[
        ("2023/day14/input", BOARD),
        ("2023/day14/out/CMakeFiles/Makefile2", "# generated\nall: day14\n"),
        ("2023/day14/out/Makefile2", "# generated\nall: day14\n"),
        ("2023/day14/run14", "#!/bin/sh\n"),
    ]);
    let result = desk.run("all . -q --repeat 1", "");
    assert_eq!((result.status, &*result.out, &*result.err), (0, "8\n6\n", ""));
}

#[cfg(unix)]
#[test]
fn only_a_broken_link_that_could_be_an_input_is_reported() {
    let desk = Desk::with(&[("day14.txt", BOARD)]);
    for name in ["day03.txt", "day18.txt"] {
        std::os::unix::fs::symlink("gone", desk.path(name)).unwrap();
    }
    let result = desk.run("all . -q --repeat 1", "");
    result.fails(0, "day18.txt: a broken link");
    assert!(!result.err.contains("day03"));
}

#[cfg(unix)]
#[test]
fn a_folder_that_many_links_lead_to_is_read_once() {
    const DEPTH: usize = 30;
    let desk = Desk::with(&[(&format!("{}/day14.txt", "x".repeat(DEPTH)), BOARD)]);
    for depth in 1..DEPTH {
        desk.write(&format!("{}/README", "x".repeat(depth)), "");
        for (link, target) in [("a", depth + 1), ("b", depth + 1), ("back", 1)] {
            let link = desk.path(&"x".repeat(depth)).join(link);
            std::os::unix::fs::symlink(desk.path(&"x".repeat(target)), link).unwrap();
        }
    }
    assert_eq!(desk.run("all x -q --repeat 1", "").out, "8\n6\n");
}
