use serde_json::json;

use crate::{BOARD, Desk, MAP, run};

fn ids(arguments: &str, input: &str) -> Vec<String> {
    let result = run(&format!("why - {arguments} --json"), input);
    assert_eq!(result.status, 1);
    let causes = result.json()[0]["causes"].as_array().unwrap().clone();
    causes
        .iter()
        .map(|cause| format!("{} {}", cause["id"].as_str().unwrap(), cause["part"]))
        .collect()
}

#[test]
fn a_right_number_has_no_causes() {
    let result = run("why - 6 --json", BOARD);
    let expected = json!({"input": "-", "day": 14, "number": 6, "right": true, "causes": []});
    assert_eq!((result.json(), result.status), (vec![expected], 0));
    assert_eq!(run("why - 11", MAP).out, "11 is right for part 1.\n");
}

#[test]
fn every_cause_that_fits_is_listed() {
    assert_eq!(ids("6 --part 1", BOARD), ["other-part 1", "no-tilt 1", "wrong-direction 1"]);
    assert_eq!(ids("136", BOARD), ["example 1"]);
    assert_eq!(ids("7", "bA@..a\n"), ["doors-open 1"]);
}

#[test]
fn any_other_number_is_too_high_or_too_low() {
    assert!(ids("1,000", BOARD).is_empty() && ids("1000", BOARD.trim_end()).is_empty());
    let text = run("why - 10 --part 1", MAP).out;
    assert!(
        text.contains("too low for part 1, which is 11")
            && text.contains("day18 - --part 1 --route")
    );
}

#[test]
fn the_form_of_a_file_is_a_cause_only_where_it_gives_the_number() {
    // A blank last line adds 1 for each of the three rocks.
    assert!(ids("11 --part 1", &format!("{BOARD}\n")).contains(&"file-form 1".into()));
    for (text, words) in [
        (format!("\u{feff}{BOARD}"), "a byte-order mark"),
        (BOARD.replace('\n', "\r\n"), "CRLF"),
        (format!("{BOARD}\n"), "blank lines"),
        (format!("Day 14 input\n{BOARD}"), "more than the bare rows"),
    ] {
        let verdict = Desk::with(&[("saved", &text)]).run("why saved 1000 --json", "").json();
        assert_eq!(verdict[0]["causes"], json!([]));
        assert!(verdict[0]["notes"].to_string().contains(words));
    }
}

#[test]
fn a_short_period_makes_a_fit_likely_by_chance() {
    let board = run("gen day14 --size 12 --seed 10", "").out;
    let early = run("day14 -q --part 2 --spins 999999999", &board).out;
    let text = run(&format!("why - {} --part 2", early.trim()), &board).out;
    assert!(text.contains("fits spin-early") && text.contains("chance"), "{text}");
}

#[test]
fn a_word_for_infinity_means_no_route() {
    for word in ["inf", "Infinity", "None", "-1", "2147483647"] {
        let result = run(&format!("why - {word}"), MAP);
        assert!(result.out.contains("found no route") && result.status == 1, "{word}");
    }
    assert_eq!(run("why - None", "@Aa\n").status, 0);
    run("why - inf", BOARD).fails(2, "a whole number");
}

#[test]
fn the_limits_hold() {
    run("why - 5 --time-limit 0.000000001", run("gen day14 --size 300", "").out).fails(1, "time");
    run("why - 5 --max-memory 1", run("gen day14 --size 2000", "").out).fails(1, "1 MiB");
}

#[test]
fn what_a_limit_leaves_out_is_named() {
    let map = run("gen day18 --size 321", "").out;
    let text = run("why - 30001 --part 1 --max-memory 2", map).out;
    assert!(
        text.contains("that was tried") && text.contains("Left out for part 1: nearest-key"),
        "{text}"
    );
}

#[test]
fn a_damaged_file_or_number_is_refused() {
    run("why - 5", "O.\n.x\n").fails(1, "-:2:2");
    run("why - five", BOARD).fails(2, "five");
}

#[test]
fn a_part_that_does_not_apply_points_to_the_other() {
    let result = run("why - 2 --part 1", "@a#@b\n");
    assert!(result.out.contains("only part 2 has an answer, which is 2") && result.status == 1);
}
