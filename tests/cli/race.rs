use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::{BOARD, Desk, MAP, ROLLKEY, Run};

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
    assert!(result.out.contains("| 2. ./rival | 1/1 | 6.00 s | 5.00 s |"), "{}", result.out);
    assert_eq!(result.status, 0);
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
}

const LINEUP: &str = "race --run 'python3 day14.py no-tilt' --run 'python3 day14.py' --repeat 2";

#[test]
fn each_program_has_a_record_for_each_input() {
    let result = Desk::with_solvers().type_in(&format!("{LINEUP} board --json"));
    let records = result.json();
    let verdicts: Vec<_> =
        records.iter().map(|record| json!([record["command"], record["agrees"]])).collect();
    let expected =
        json!([["python3 day14.py no-tilt", false], ["python3 day14.py", true], ["rollkey", true]]);
    assert_eq!(json!(verdicts), expected);
    assert!(records.iter().all(|record| record["input"] == "board"
        && record["day"] == 14
        && record["time_ns"]["min"].is_u64()));
    result.fails(1, "did not print 8 as the answer of part 1");
}

#[test]
fn a_program_that_is_wrong_on_an_input_of_a_folder_ranks_last() {
    let desk = Desk::with_solvers();
    desk.write("mine/a", BOARD);
    desk.write("mine/b", "O.\n..\n");
    desk.write("mine/notes", "nothing like a grid");
    let table = desk.type_in(&format!("{LINEUP} mine --markdown")).out;
    assert!(
        table.ends_with("| 3. python3 day14.py no-tilt | 1/2 | - | - | - | - | - |\n"),
        "{table}"
    );
    assert!(table.contains("| mine/b |") && table.contains(". rollkey | 2/2 |"));
}

#[test]
fn a_failure_on_a_file_that_is_not_clean_names_its_form() {
    let desk = Desk::with_solvers();
    desk.write("saved", format!("{BOARD}\n"));
    desk.type_in(&format!("{LINEUP} saved")).fails(1, "which has blank lines");
    assert!(!desk.type_in(&format!("{LINEUP} board")).err.contains("as it is saved"));
}

/// A program that speaks the timing protocol, and takes as many seconds as its input has rows.
const TIMER: &str =
    r#"echo $2 >> reps; n=$(wc -l < $1); echo $("$ROLLKEY" day14 -q $1) ${n}e9 ${n}e9"#;

#[test]
fn in_process_takes_programs_names_solvers_and_folders() {
    let desk = Desk::with(&[("timer", TIMER), ("in/100", BOARD), ("in/25", "O.\n..\n")]);
    let line = "race in --in-process --repeat 2 --run 'sh timer' --run 'sh timer {}' --name 'a|b' \
                --solver orbits,brent";
    let records = desk.type_in(&format!("{line} --json")).json();
    let names: Vec<_> = records
        .iter()
        .map(|record| json!([record["input"], record["name"], record["agrees"]]))
        .collect();
    let of = |input| {
        ["sh timer", "a|b", "rollkey orbits", "rollkey brent"]
            .map(|name| json!([input, name, true]))
    };
    assert_eq!(names, [of("in/25"), of("in/100")].concat());
    let table = desk.type_in(&format!("{line} --markdown -o bars.png")).out;
    assert!(
        table.contains("| 2.00 s | 2.00 s |\n| in/100 |") && table.contains(r"4. a\|b"),
        "{table}"
    );
    assert!(fs::read(desk.path("bars.png")).unwrap().starts_with(b"\x89PNG"));
    desk.type_in("race in --name a --run true").fails(2, "after the --run");
}

#[test]
fn in_process_reads_the_json_of_another_build() {
    let desk = Desk::with(&[("board", BOARD), ("map", "@Aa..\n.....\n..#.b\n")]);
    for (day, file) in [(14, "board"), (18, "map")] {
        let build = format!("{ROLLKEY} day{day} {{}} --json --repeat");
        let result =
            desk.type_in(&format!("race {file} --in-process --repeat 2 --json --run '{build}'"));
        assert!(
            result.status == 0 && result.json()[0]["time_ns"]["min"].is_u64(),
            "{}",
            result.err
        );
    }
    let wrong = r#"echo '{"part1":8,"part2":5,"time_ns":{"min":1,"median":1}}'"#;
    desk.on_script("race board --in-process", wrong).fails(1, "gives 5 for part 2");
}

#[test]
fn without_repeat_the_solves_fit_the_time_limit() {
    let desk = Desk::with(&[("timer", "echo $2 >> reps; echo 8 6 1 1"), ("board", BOARD)]);
    desk.type_in("race board --in-process --run 'sh timer' --timeout 100000");
    assert_eq!(fs::read_to_string(desk.path("reps")).unwrap(), "1\n100\n100\n100\n");

    // No process starts in a hundredth of a third of this time.
    fs::remove_file(desk.path("reps")).unwrap();
    desk.write(
        "timer",
        "echo $2 >> reps; \"$ROLLKEY\" gen day14 --size 2000 >&2; echo 8 6 9e9 9e9",
    );
    desk.type_in("race board --in-process --run 'sh timer' --timeout 3");
    let reps = fs::read_to_string(desk.path("reps")).unwrap();
    assert!(reps.lines().all(|line| line.parse::<u64>().unwrap() < 100), "{reps}");
}

#[test]
fn sizes_show_the_growth_and_a_time_out_leaves_the_other_results() {
    let slow = format!("test $(wc -l < $1) = 30 && exec sleep 1000; {TIMER}");
    let desk = Desk::with(&[("timer", TIMER), ("slow", &slow)]);
    let line = "race --in-process --repeat 1 --day 14 --sizes 20,5,30";
    let records = desk.type_in(&format!("{line} --run 'sh timer' --json -o lines.png")).json();
    let sizes: Vec<_> = records.iter().map(|record| record["size"].as_u64().unwrap()).collect();
    assert!(sizes == [5, 5, 20, 20, 30, 30] && desk.path("lines.png").exists());

    let result = desk.type_in(&format!("{line} --run 'sh slow' --markdown --timeout 2"));
    for cells in ["| 20.0 s | 4.00× |", "| timed out |", "| 2. sh slow | 2/3 | 25.0 s |"] {
        assert!(result.out.contains(cells), "{}", result.out);
    }
    result.fails(1, "--timeout gives it longer");
    desk.type_in("race --day 18 --sizes 3 --run true").fails(2, "--sizes 3");
}

#[test]
fn the_right_number_among_many_is_not_a_right_answer() {
    let desk = Desk::with(&[("board", BOARD), ("map", MAP)]);
    let race = "race board --repeat 1";
    let chatty = "echo Part 1: 8; echo spin 1 load 4; echo spin 2 load 6; echo Part 2:";
    desk.on_script(race, &format!("{chatty} 7")).fails(1, "but 7");
    assert_eq!(desk.on_script(race, &format!("{chatty} 6")).status, 0);
    desk.on_script(race, "seq 1 20").fails(1, "unclear");
    desk.on_script("race map --part 1", "echo Infinity").fails(1, "no route");
}

#[test]
fn the_python_timer_in_the_manual_speaks_the_protocol() {
    let page = include_str!("../../docs/race.md");
    let timer = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let solution = "def solve(text):\n    return text.count('.') + 3, text.count('O') * 2\n";
    let desk = Desk::with(&[("timer.py", timer), ("solution.py", solution), ("board", BOARD)]);
    let result = desk.type_in("race board --in-process --run 'python3 timer.py' --repeat 3 --json");
    assert!(result.status == 0 && result.json()[0]["time_ns"]["min"].is_u64(), "{}", result.err);
}
