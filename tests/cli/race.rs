use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::{BOARD, Desk, Run};

/// Races a shell script of one line that times itself.
fn race_with(line: &str, options: &str) -> Run {
    let desk = Desk::with(&[("board", BOARD)]);
    // Written by another process, so that no thread of this one holds it open while it runs.
    let write = format!("printf '#!/bin/sh\\n{line}\\n' > rival");
    desk.command("sh").args(["-c", &write]).status().unwrap();
    fs::set_permissions(desk.path("rival"), Permissions::from_mode(0o755)).unwrap();
    desk.run(&format!("race ./rival board --repeat 2 {options}"), "")
}

fn race(line: &str) -> Run {
    race_with(line, "--markdown")
}

#[test]
fn a_rival_with_the_right_answers_is_timed() {
    let line = "test -f $1 -a $2 = 2 && echo 8 6 5000000000 6000000000";
    let result = race(line);
    assert!(result.out.contains("| board | 5.00 s |") && result.out.contains("| median |"));
    assert_eq!((result.out.matches("| lead |").count(), result.status), (1, 0));
    let records = race_with(line, "--json").json();
    assert_eq!(records[0]["time_ns"]["median"], 6_000_000_000_u64);
    assert_eq!([&records[0]["command"], &records[1]["command"]], ["./rival", "rollkey"]);
}

#[test]
fn any_other_rival_is_reported() {
    race("echo 8 5 1 1").fails(1, "gives 5 for part 2, not 6");
    race("echo 8 6").fails(1, "must print");
    race("echo 8 6 1 x").fails(1, "must print");
    race("exit 3").fails(1, "failed");
    race("echo boom >&2; exit 3").fails(1, "says: boom");
    race_with("sleep 1000", "--timeout 0.2").fails(1, "did not end");
    race_with("yes", "--timeout 0.2").fails(1, "did not end");
}

const LINEUP: &str = "race --run 'python3 day14.py no-tilt' --run 'python3 day14.py' --repeat 2";

#[test]
fn each_program_has_a_record_for_each_input() {
    let result = Desk::with_solvers().type_in(&format!("{LINEUP} board --json"));
    let records = result.json();
    let verdicts: Vec<_> = records.iter().map(|it| json!([it["command"], it["agrees"]])).collect();
    let expected =
        json!([["python3 day14.py no-tilt", false], ["python3 day14.py", true], ["rollkey", true]]);
    assert_eq!(json!(verdicts), expected);
    assert!(
        records
            .iter()
            .all(|it| it["input"] == "board" && it["day"] == 14 && it["time_ns"]["min"].is_u64())
    );
    result.fails(1, "did not print 8, the answer of part 1");
}

#[test]
fn a_program_that_is_wrong_on_an_input_of_a_folder_ranks_last() {
    let desk = Desk::with_solvers();
    desk.write("mine/a", BOARD);
    desk.write("mine/b", "O.\n..\n");
    desk.write("mine/notes", "nothing like a grid");
    let table = desk.type_in(&format!("{LINEUP} mine --markdown")).out;
    assert!(table.ends_with("| 3. python3 day14.py no-tilt | 1/2 | - | - | - |\n"), "{table}");
    assert!(table.contains("| mine/b |") && table.contains(". rollkey | 2/2 |"));
}

#[test]
fn a_failure_on_a_file_that_is_not_clean_names_its_form() {
    let desk = Desk::with_solvers();
    desk.write("saved", format!("{BOARD}\n"));
    desk.type_in(&format!("{LINEUP} saved")).fails(1, "which has blank lines");
    assert!(!desk.type_in(&format!("{LINEUP} board")).err.contains("the form of this file"));
}
