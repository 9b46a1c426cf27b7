use serde_json::json;

use crate::{BOARD, Desk, MAP, ROLLKEY, Run, run, utf16};

#[test]
fn text_gives_the_same_answers_however_it_was_saved() {
    for (command, text, answers) in [("day14 -q", BOARD, "8\n6\n"), ("day18 -q", MAP, "11\n4\n")] {
        let crlf = text.replace('\n', "\r\n");
        let indented = format!("    {}", text.replace('\n', "\n    "));
        let saved: [Vec<u8>; _] = [
            crlf.clone().into(),
            text.replace('\n', "\r").into(),
            text.replacen('\n', "\r\n", 1).into(),
            text.trim_end().into(),
            text.replace('\n', " \t\n").into(),
            text.replace('O', "o").into(),
            format!("\u{feff}{text}").into(),
            format!("\n \n{text}\n\n").into(),
            indented.into(),
            utf16(&crlf, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(run(command, &bytes).out, answers, "{bytes:?}");
        }
    }
}

#[test]
fn text_round_the_grid_gives_the_answers_and_a_note() {
    let text = format!("3 3\n{BOARD}");
    let result = run("day14 --json", &text);
    let line = &result.json()[0];
    assert_eq!(
        (&line["part2"], &line["notes"]),
        (&json!(6), &json!(["left out line 1, above the grid"]))
    );
    result.fails(0, "note: -: left out line 1, above the grid");
    run("day18", format!("{MAP}\n11\n4\n")).fails(0, "left out lines 5 to 6, below the grid");
}

#[test]
fn a_grid_that_was_cut_shows_its_size_and_gets_a_note() {
    let board = &include_str!("../../inputs/samples/day14.txt")[..60 * 101];
    let result = run("day14", board);
    assert!(result.out.contains(" 100x60 "), "{}", result.out);
    result.fails(0, "cut off");
    assert!(run("day14 --json", board).json()[0]["notes"][0].as_str().unwrap().contains("100x60"));

    let map = &include_str!("../../inputs/samples/day18.txt")[..70 * 82];
    run("day18", map).fails(1, "bottom side is open");
}

#[test]
fn a_name_stays_text_in_markdown() {
    for (name, shown) in [
        ("@name", "`@name`"),
        (":smile:", "`:smile:`"),
        ("a/:smile:_1 #7 a: b", "`a/:smile:_1` `#7` a: b"),
        ("a|<b>_\t", r"a\|\<b\>\_\\t"),
    ] {
        let arguments = ["day14", "--markdown", "-", name];
        let table = Run::of(Desk::with(&[]).command(ROLLKEY), arguments, BOARD.as_bytes()).out;
        assert!(table.contains(&format!("| {shown} |")), "{table}");
    }
}

#[test]
fn a_control_character_in_a_name_is_spelled_out() {
    run("day14 é\x1b[0m\n\u{202e}", "").fails(1, r"é\u{1b}[0m\n\u{202e}: cannot open it");
}

#[test]
fn a_whole_number_is_read_exactly_or_not_at_all() {
    let spin = |spins| run(&format!("day14 --board --spins={spins}"), BOARD);
    for text in ["1500", "1,500", "1\u{a0}500", "1'500.00", "15e2", "1.5E+03"] {
        assert!(spin(text).out.contains("after 1500 spins"), "{text}");
    }
    for text in ["", "e3", "1.5", "1,50", "1500,000", ",500", "1.55e1", "1e-1", "-1", "1e"] {
        spin(text).fails(2, "--spins");
    }
}

#[test]
fn each_fault_is_named_at_its_place() {
    for (command, text, place, cause) in [
        ("day14", "O.#\n.0.\n", "-:2:2", "stray character '0'"),
        ("day14", "O.#\n..\nO..\n", "-:2:3", "short row"),
        ("day14", "O.#.\n...\nO..\n", "-:1:4", "long row"),
        ("day14", "O.#\n\nO..\n", "-:2:1", "blank line"),
        ("day14", "O.#\r\n\r\nO..\r\n", "-:2:1", "blank line"),
        ("day14", " \n", "-:", "empty"),
        ("day14", MAP, "-:", "Day 18 map"),
        ("day18", BOARD, "-:", "Day 14 board"),
        ("day18", "####\n#a@#\n####\n\n###\n#@#\n###", "-:5:1", "a second grid"),
        ("day14", "\0GITCRYPT\0\x11\x02q\x1f\x7f\x05", "-:", "encrypted or other binary file"),
        ("day18", "####\n#a@#\n####some_text", "-:3:5", "long row"),
        ("day18", "@...\n\nabcd", "-:2:1", "blank line"),
        ("day18", "#a.A#\n", "-:", "no robot"),
        ("day18", "#a@#\n#.a#\n", "-:2:3", "repeated key 'a'"),
        ("day18", "@@@@@@@@@@@@@", "-:1:13", "limit is 12 robots"),
        ("day18", "Please log in first.\n", "-:", "log in and download"),
    ] {
        let result = run(command, text);
        result.fails(1, place);
        result.fails(1, cause);
    }
}

#[test]
fn the_caret_stands_under_the_fault_in_a_long_line() {
    let result = run("day14", format!("{}é{}", ".".repeat(5000), "#".repeat(5000)));
    result.fails(1, "-:1:5001");
    let column = |mark| result.err.lines().find_map(|line| line.chars().position(|c| c == mark));
    assert_eq!(column('^').unwrap(), column('é').unwrap());
    assert!(result.err.len() < 600);
}

#[test]
fn a_folder_is_refused() {
    Desk::with(&[("folder/file", "")]).run("day14 folder", "").fails(1, "folder: cannot");
}

#[cfg(unix)]
#[test]
fn control_characters_never_come_out_raw() {
    let name = "a\x1b[2J\u{9b}\x7f|day14.txt";
    let desk = Desk::with(&[(name, BOARD), ("bad\x07", "O\x1b]0;x\x07\u{202e}\n")]);
    for format in ["--cycle", "--json", "--markdown", "--quiet", "--\x1b[2J"] {
        let result = desk.run(&format!("day14 {name} bad\x07 gone\x08 {format}"), "");
        let is_raw = |c: char| c != '\n' && (c.is_control() || c == '\u{202e}');
        assert!(!result.out.contains(is_raw) && !result.err.contains(is_raw), "{format}");
    }
    assert_eq!(desk.run(&format!("day14 {name} --json"), "").json()[0]["input"], name);
    assert!(desk.run(&format!("day14 {name} --markdown"), "").out.contains("\\|day14.txt | 14 |"));
}
