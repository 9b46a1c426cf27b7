use rollkey::Vectors;
use serde_json::json;

use crate::{BOARD, Desk, MAP, run};

/// The days of the inputs that `all` finds in `folder`, where the one `file` holds `text`.
fn days(folder: &str, file: &str, text: &str) -> Vec<u64> {
    let desk = Desk::with(&[(&format!("{folder}/{file}"), text)]);
    let found = desk.run(&format!("all {folder} --json --repeat 1"), "").json();
    found.iter().map(|line| line["day"].as_u64().unwrap()).collect()
}

#[test]
fn the_usual_layouts_are_taken() {
    let boards = "day14.txt year2023/day14.txt 2023/14/input inputs/14.txt day14/07.txt \
                  y2023d14.in Day_14.TXT 2023-14.txt input14.txt 2023/day14/18.txt input.14 \
                  aoc23/day14.txt y23d14.txt aoc14/1.txt day14/18.txt";
    for file in boards.split_whitespace() {
        assert_eq!(days("top", file, BOARD), [14], "{file}");
    }
    for file in ["2019/Day18/input.txt", "aoc18.txt", "day14/18.txt"] {
        assert_eq!(days("top", file, MAP), [18], "{file}");
    }
}

#[test]
fn other_puzzles_and_other_files_are_left() {
    let others = "2019/day14.txt day14.py 2023/day18.txt aoc2021/14/input day07/14.txt \
                  day140.txt 2014.txt 2019/day14/18.txt day14/answers.txt 14.ans.txt \
                  aoc22/day14.txt Y22D14.txt aoc18/01.txt";
    for file in others.split_whitespace() {
        assert!(days("top", file, BOARD).is_empty(), "{file}");
    }
}

#[test]
fn the_folder_counts_where_it_is_plain() {
    assert_eq!(days("aoc/2023/14", "input", BOARD), [14]);
    assert_eq!(days("real/day18", "07.txt", MAP), [18]);
    assert_eq!(days("aoc2022/inputs", "2023/14.txt", BOARD), [14]);
    assert!(days("aoc/2019", "day14.txt", BOARD).is_empty());
    assert!(days("backup-14", "07.txt", BOARD).is_empty());
}

#[test]
fn inputs_come_by_day_and_then_by_the_numbers_in_their_names() {
    let names = ["b/day14/9.txt", "b/day14/25.txt", "b/day14/100.txt", "a/day18/1.txt"];
    let desk =
        Desk::with(&names.map(|name| (name, if name.contains("day14") { BOARD } else { MAP })));
    let found = desk.run("all . --json --repeat 1", "").json();
    assert_eq!(found.len(), names.len());
    for (line, name) in found.iter().zip(names) {
        assert!(line["input"].as_str().unwrap().replace('\\', "/").ends_with(name), "{line}");
    }
}

#[test]
fn a_file_that_is_no_grid_is_skipped_unless_it_is_named_like_an_input() {
    let all = |name| {
        let pruned = "#######\n#a  @ #\n#######\n";
        Desk::with(&[("2019/18/input.txt", MAP), (name, pruned)]).run("all . -q --repeat 1", "")
    };
    let result = all("2019/18/pruned.txt");
    result.fails(0, "pruned.txt: it is no grid");
    assert_eq!(result.out, "11\n4\n");
    all("2019/18/input2.txt").fails(1, "stray character");
}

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
    let found: Vec<_> =
        result.json().iter().map(|line| json!([line["solver"], line["part2"]])).collect();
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
    for cell in ["| 100x100 |", "| 81x81 |", "| median |", "| total |"] {
        assert!(result.out.contains(cell), "{cell}");
    }
    result.fails(0, "built-in samples");
}

#[test]
fn it_says_which_vectors_it_used() {
    for (level, vectors) in [("baseline", Vectors::Baseline), ("best", Vectors::Best)] {
        let page = run(&format!("all --repeat 1 --simd {level}"), "").out;
        assert!(page.trim_end().ends_with(vectors.name()), "{page}");
    }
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
