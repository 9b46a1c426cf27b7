use std::fs;

use serde_json::{Value, json};

use crate::{Desk, Run};

fn failure(result: &Run) -> Value {
    assert_eq!(result.status, 1, "{}{}", result.out, result.err);
    result.json()[0]["failure"].clone()
}

fn ids(failure: &Value) -> Vec<&str> {
    failure["causes"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect()
}

fn rows(failure: &Value) -> Vec<&str> {
    failure["input"].as_str().unwrap().lines().collect()
}

#[track_caller]
fn assert_passes(result: &Run, words: &str) {
    let text = result.out.replace('\n', " ");
    assert!(result.status == 0 && text.contains(words), "{}{}", result.out, result.err);
}

/// The failure of a Python solver with the mistake `id`, which `why` must know again.
fn find(day: &str, id: &str, shape: &str) -> Value {
    let desk = Desk::with_solvers();
    let line = format!(
        "test {day} --run 'python3 -S {day}.py {id}' --shape {shape} --cases 20 -o case --json"
    );
    let failure = failure(&desk.type_in(&line));
    assert_eq!((ids(&failure), &failure["kind"]), (vec![id], &json!("wrong")), "{failure}");
    assert_eq!(failure["input"], fs::read_to_string(desk.path("case")).unwrap());
    let why =
        |number: &Value| desk.type_in(&format!("why case {number} --part {}", failure["part"]));
    assert!(why(&failure["got"]).out.contains(id) && why(&failure["expected"]).status == 0);
    failure
}

#[test]
fn a_mistake_on_boards_is_named_on_a_small_square_one() {
    for id in ["rows-from-top", "spin-early", "tilts-as-spins", "no-offset", "loads-as-state"] {
        let failure = find("day14", id, "official");
        let rows = rows(&failure);
        assert!(rows.len() <= 10 && rows.len() == rows[0].len(), "{failure}");
    }
}

#[test]
fn a_mistake_on_maps_is_named_on_a_small_official_one() {
    for id in ["doors-open", "nearest-key", "keys-as-state", "robots-alone"] {
        let failure = find("day18", id, "official");
        let (rows, half) = (rows(&failure), rows(&failure).len() / 2);
        assert!(rows.len() <= 15 && rows[0] == "#".repeat(2 * half + 1), "{failure}");
        assert_eq!(&rows[half][half - 2..half + 3], "#.@.#");
    }
}

#[test]
fn a_robot_must_walk_back_over_its_start_as_on_real_maps() {
    let line = "test day18 --run 'python3 -S day18.py start-as-wall' --cases 20 --json";
    let failure = failure(&Desk::with_solvers().type_in(line));
    assert!(failure["part"] == 2 && rows(&failure).len() <= 9, "{failure}");
}

#[test]
fn a_program_that_makes_every_spin_is_told_so_on_a_small_board() {
    let script = r#""$ROLLKEY" day14 -q --part 1; sleep 1000"#;
    let result = Desk::with_solvers().on_script("test day14 --cases 1 --timeout 1", script);
    assert!(result.out.contains("input of 4×4") && result.out.contains("A billion spins"));
    assert_eq!(result.status, 1);
}

#[test]
fn swapped_parts_are_pointed_out() {
    let script = r#"set -- $("$ROLLKEY" day14 -q); echo "Part 1: $2"; echo "Part 2: $1""#;
    assert_passes(&Desk::with_solvers().on_script("test day14 --cases 2", script), "swapped?");
}

#[test]
fn some_mistakes_show_only_on_other_shapes() {
    for (day, id) in [("day14", "width-for-height"), ("day18", "one-way")] {
        find(day, id, "any");
        let line = format!("test {day} --run 'python3 -S {day}.py {id}' --cases 3");
        assert_passes(&Desk::with_solvers().type_in(&line), "Passed 3 cases");
    }
}

#[test]
fn a_right_program_passes_whatever_else_it_prints() {
    let noisy = r#"tee /dev/stderr | "$ROLLKEY" day18 -q | sed -E 's/([0-9])([0-9]{3})$/\1,\2/; s/.*/Got & (12 ms)/'"#;
    let result = Desk::with_solvers().on_script("test day18 --cases 40 --json", noisy);
    assert_eq!(result.json(), [json!({"day": 18, "passed": true, "cases": 40, "failure": null})]);
    assert_eq!(result.status, 0);
}

#[test]
fn a_program_that_assumes_the_official_size_is_tested_there() {
    let desk = Desk::with_solvers();
    let script = |spins| {
        format!(
            r#"b=$(cat); [ ${{#b}} = 10099 ] && echo "$b" | "$ROLLKEY" day14 -q --spins {spins}"#
        )
    };
    let result = desk.on_script("test day14 --cases 3", &script("1000000000"));
    assert_passes(
        &result,
        "Passed 3 cases up to 100×100, 3 of them at full size.  It fails every small case",
    );
    let failure = failure(&desk.on_script("test day14 --json", &script("999999999")));
    assert_eq!((rows(&failure).len(), ids(&failure)[0]), (100, "spin-early"));
}

#[test]
fn a_mistake_that_needs_a_long_period_is_found_at_full_size() {
    let script = r#""$ROLLKEY" day14 -q --spins 1000"#;
    let failure = failure(&Desk::with_solvers().on_script("test day14 --cases 4 --json", script));
    assert!(ids(&failure).contains(&"thousand-spins") && rows(&failure).len() < 100, "{failure}");
}

#[test]
fn slow_is_not_wrong_but_a_hang_is() {
    let (desk, line) = (Desk::with_solvers(), "test day14 --cases 32 --timeout 1");
    let sleeping_if =
        |test| format!(r#"b=$(cat); {test} && sleep 1000; echo "$b" | "$ROLLKEY" day14 -q"#);
    assert_passes(&desk.on_script(line, &sleeping_if("[ ${#b} -gt 110 ]")), "tested up to 10×10");
    assert_passes(
        &desk.on_script(line, &sleeping_if("[ ${#b} != 10099 ]")),
        "assumes the official size",
    );
    for test in [r#"echo "$b" | grep -q '^#O#'"#, "true"] {
        let failure = failure(&desk.on_script(&format!("{line} --json"), &sleeping_if(test)));
        assert_eq!((&failure["kind"], &failure["got"]), (&json!("timeout"), &Value::Null));
    }
}

#[test]
fn a_crash_is_shrunk_and_shown() {
    let script = r#"b=$(cat); case $b in *O#O*) echo oops >&2; exit 3; esac; echo "$b" | "$ROLLKEY" day14 -q"#;
    let failure = failure(&Desk::with_solvers().on_script("test day14 --json", script));
    assert_eq!((&failure["kind"], &failure["output"]), (&json!("crash"), &json!("oops\n")));
    assert_eq!(rows(&failure).concat().replace('.', ""), "O#O");
}

#[test]
fn the_answer_is_picked_from_other_numbers_or_not_guessed() {
    let desk = Desk::with_solvers();
    let on = |print: &str| {
        let script = format!(r#"set -- $("$ROLLKEY" day14 -q); {print}"#);
        failure(&desk.on_script("test day14 --json", &script))
    };
    let sometimes = on("echo 7777 $1 $(($2 + $2 % 2 * 500)) 8888");
    assert_eq!(sometimes["got"], sometimes["expected"].as_u64().unwrap() + 500);
    let always = on("echo 7777 $1 $(($2 + 500)) 8888");
    assert!(always["got"].is_null() && always["output"].as_str().unwrap().starts_with("7777"));
    assert!(ids(&sometimes).is_empty() && ids(&always).is_empty());
}

#[test]
fn a_file_is_tried_as_it_is_saved() {
    let desk = Desk::with_solvers();
    desk.write("saved", "O.#O\r\n.O..\r\nO..O\r\n#OO.\r\n\r\n");
    let failure = failure(&desk.type_in("test day14 --run 'sh day14.sh {}' --part 1 saved --json"));
    assert_eq!(ids(&failure), ["file-form"]);
    assert!(rows(&failure).len() < 5 && failure["input"].as_str().unwrap().ends_with("\r\n\r\n"));
    desk.type_in("test day14 --run 'sh day14.sh {}' saved -o ./saved").fails(2, "would write over");
}

#[test]
fn a_program_that_is_run_in_the_wrong_way_gets_a_hint() {
    let desk = Desk::with_solvers();
    desk.type_in("test day14 --run 'sh day14.sh {}' --json").fails(1, "give --part 1");
    desk.type_in("test day14 --run 'sh day14.sh input.txt' --json").fails(1, "give --as PATH");
}

#[test]
fn the_same_options_give_the_same_cases() {
    let desk = Desk::with_solvers();
    let cases = |seed| {
        desk.write("seen", "");
        let line = format!("test day14 --cases 8 --seed {seed}");
        assert_passes(&desk.on_script(&line, r#"tee -a seen | "$ROLLKEY" day14 -q"#), "Passed 8");
        fs::read(desk.path("seen")).unwrap()
    };
    let first = cases(1);
    assert!(first == cases(1) && first != cases(2));
}
