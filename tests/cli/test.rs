//! `test` on processes. The logic of its verdicts is tested over closures, in `tests/library/stress`.

use std::fs;

use serde_json::{Value, json};

use crate::{Desk, Run};

/// A script that starts so has the right answers in `$1` and `$2`.
const ANSWERS: &str = r#"set -- $("$ROLLKEY" day14 -q);"#;

fn failure(result: &Run) -> Value {
    assert_eq!(result.status, 1, "{}{}", result.out, result.err);
    result.json()[0]["failure"].clone()
}

fn ids(failure: &Value) -> Vec<&str> {
    failure["causes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cause| cause["id"].as_str().unwrap())
        .collect()
}

fn printing(print: &str) -> Run {
    Desk::with_solvers().on_script("test day14 --cases 8 --json", &format!("{ANSWERS} {print}"))
}

#[test]
fn a_chatty_program_gets_its_stage_and_cause_which_why_knows_again() {
    let desk = Desk::with_solvers();
    let line = "test day14 --run 'python3 -S day14.py chatty aliased-board' -o case --json";
    let failure = failure(&desk.type_in(line));
    assert_eq!((ids(&failure), &failure["stage"]), (vec!["aliased-board"], &json!("cycle")));
    assert_eq!(failure["input"], fs::read_to_string(desk.path("case")).unwrap());
    let why = |number: &Value| desk.type_in(&format!("why case {number} --part 2"));
    assert!(why(&failure["got"]).out.contains("aliased-board"));
    assert_eq!(why(&failure["expected"]).status, 0);
}

#[test]
fn the_first_wrong_board_is_shown_with_a_command_that_runs_the_case_again() {
    let desk = Desk::with_solvers();
    let script =
        r#"b=$(cat); echo "$b" | "$ROLLKEY" day14 -q --part 1; echo "$b" | tr O .; echo 0"#;
    let text = desk.on_script("test day14 -o 'a case'", script).out;
    let again = text.lines().find_map(|line| line.strip_prefix("  rollkey test ")).unwrap();
    assert_eq!(again, "day14 'a case' --cases 0 --run 'sh script'");
    assert!(text.contains("first that is wrong") && !text.contains("It printed"), "{text}");
    assert_eq!(desk.type_in(&format!("test {again}")).status, 1);
}

#[test]
fn a_right_program_passes_whatever_else_it_prints() {
    let noisy = r#"tee /dev/stderr | "$ROLLKEY" day18 -q | sed -E 's/([0-9])([0-9]{3})$/\1,\2/; s/.*/Got & (12 ms)/'"#;
    let result = Desk::with_solvers().on_script("test day18 --cases 16 --json", noisy);
    assert_eq!(result.json(), [json!({"day": 18, "passed": true, "cases": 16, "failure": null})]);
    for print in [r"printf 'spin 17\033[2K\033[1G%s %s' $1 $2", "echo 2023 $$ $1 $2; exit 3"] {
        assert_eq!(printing(print).status, 0, "{print}");
    }
}

#[test]
fn a_pass_shows_the_lines_that_it_read() {
    let script = format!("{ANSWERS} echo North is $1; echo period 7; echo Part 2 $2");
    let result = Desk::with(&[]).on_script("test day14 --cases 2", &script);
    assert!(result.out.contains("\n  North is ") && result.out.contains("\n  Part 2 "));
    assert!(result.status == 0 && !result.out.contains("period"), "{}", result.out);
}

#[test]
fn the_right_number_elsewhere_makes_a_verdict_unclear_and_never_a_pass() {
    for print in ["echo $1 $2 8888", "echo $2 $1", "echo $1; echo check $2; echo $(($2 + 1))"] {
        let failure = failure(&printing(print));
        assert_eq!(
            (&failure["kind"], &failure["stage"]),
            (&json!("unclear"), &json!(null)),
            "{print}"
        );
        assert!(failure["evidence"].as_str().unwrap().contains("'Part 1: 136'"));
    }
    let sometimes = failure(&printing("echo $$ $1 $(($2 + $2 % 2 * 500))"));
    assert_eq!(sometimes["got"], sometimes["expected"].as_u64().unwrap() + 500);
    let in_a_list = failure(&printing("echo Part 1: $1; seq 0 999; echo Part 2: 1000"));
    assert_eq!((&in_a_list["kind"], &in_a_list["got"]), (&json!("wrong"), &json!(1000)));
}

#[test]
fn a_part_is_blamed_only_if_the_output_shows_it() {
    let desk = Desk::with_solvers();
    let result =
        desk.type_in("test day14 --run 'python3 -S day14.py every-spin' --timeout 1 --json");
    result.fails(1, "A billion spins");
    assert_eq!(
        (&failure(&result)["kind"], &failure(&result)["part"]),
        (&json!("timeout"), &json!(2))
    );
    let crash = failure(&printing("echo oops >&2; kill -KILL $$"));
    assert_eq!((&crash["kind"], &crash["output"]), (&json!("crash"), &json!("oops\n")));
    assert!(crash["part"].is_null() && crash["expected"].is_null());
}

#[test]
fn a_search_that_finds_no_route_is_told_so_and_gets_no_hint() {
    let script = r#"grep -q B && echo Infinity || "$ROLLKEY" day18 -q --part 2 {}"#;
    let line = "test day18 --split --cases 8 -o case --shell --run";
    let desk = Desk::with_solvers();
    let result = desk.type_in(&format!("{line} '{script}'"));
    assert!(
        result.out.contains("found no route") && !result.out.contains("give --"),
        "{}",
        result.out
    );
    assert!(fs::read_to_string(desk.path("case")).unwrap().contains("@#@"));
}

#[test]
fn a_file_is_tried_as_it_is_saved() {
    let desk = Desk::with_solvers();
    desk.write("saved", "O.#O\r\n.O..\r\nO..O\r\n#OO.\r\n\r\n");
    let failure = failure(&desk.type_in("test day14 --run 'sh day14.sh {}' --part 1 saved --json"));
    assert_eq!((ids(&failure), &failure["input"]), (vec!["file-form"], &json!("O\r\n\r\n")));
    desk.type_in("test day14 --run 'sh day14.sh {}' saved -o ./saved").fails(2, "would write over");
    desk.type_in("test day14 --run true --split-as b").fails(2, "--split-as is for day18");
}

#[test]
fn a_saved_case_replaces_only_an_empty_file_or_another_small_case() {
    let desk = Desk::with_solvers();
    let real = format!("{}\n", "O.#.".repeat(25)).repeat(100);
    let source = "board = \"\"\"\nO.#\n.O.\n\"\"\"\n";
    for (old, is_kept) in [("", false), ("O.\n.#\n", false), (source, true), (&real, true)] {
        desk.write("old", old);
        let result = desk.type_in("test day14 --cases 1 --run 'echo 1' -o old");
        assert_eq!(result.err.contains("would write over"), is_kept, "{}", result.err);
        assert_eq!(fs::read_to_string(desk.path("old")).unwrap() == old, is_kept);
    }
}

#[test]
fn a_hint_names_a_way_that_works_or_is_absent() {
    let desk = Desk::with_solvers();
    desk.type_in("test day14 --run 'sh day14.sh {}' --json").fails(1, "give --part 1");
    for (day, script, words) in [
        (14, r#""$ROLLKEY" day14 -q data/14.txt"#, "give --as data/14.txt"),
        (14, r#""$ROLLKEY" day14 -q "$1""#, "put {} at the end"),
        (14, r#""$ROLLKEY" day14 -q >&2"#, "on standard error"),
        (
            18,
            r#"m=$(cat); echo "$m" | grep -q '@#@' && echo "$m" | "$ROLLKEY" day18 -q"#,
            "give --split",
        ),
    ] {
        let result = desk.on_script(&format!("test day{day} --json"), script);
        result.fails(1, words);
        assert!(failure(&result)["stage"].is_null());
    }
    let result = desk.on_script("test day18 --json", "echo 'Cannot find module' >&2; exit 1");
    assert!(result.status == 1 && !result.err.contains("give --"), "{}", result.err);
    let dies = r#"echo Part 1: $("$ROLLKEY" day18 -q | head -n 1); echo NameError >&2; exit 1"#;
    let result = desk.on_script("test day18 --json", dies);
    assert!(result.status == 1 && !result.err.contains("give --"), "{}", result.err);
}
