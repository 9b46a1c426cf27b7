use crate::{BOARD, Desk, MAP, utf16};

const TABLE: &str =
    "input\tday\tpart1\tpart2\nb.txt\t14\t8\t6\nm.txt\t18\t11\t4\nx.txt\t18\tnone\t-\n";

fn desk(table: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with(&[("in/b.txt", BOARD), ("in/m.txt", MAP), ("in/x.txt", "@#a")]);
    desk.write("in/answers.tsv", table);
    desk
}

#[test]
fn a_table_agrees_however_a_spreadsheet_saved_it() {
    let crlf = TABLE.replace('\n', "\r\n");
    let saved: [Vec<u8>; _] = [
        TABLE.into(),
        format!("\u{feff}{crlf}").into(),
        utf16(&crlf, u16::to_le_bytes),
        TABLE.replace('\n', "\t\t\r").into(),
        TABLE
            .replace("b.txt", "\"b.txt\"")
            .replace("input", "Input ")
            .replace("part", "Part ")
            .into(),
        format!("\n{TABLE}\t\t\t\n\n").into(),
    ];
    for table in saved {
        let result = desk(table).run("check in/answers.tsv", "");
        assert!(result.status == 0 && result.out.contains("3 agree"), "{}", result.err);
    }
}

#[test]
fn any_difference_disagrees() {
    for (right, wrong) in [("\t11", "\t12"), ("none", "-"), ("\t-", "\t0"), ("m.txt", "gone")] {
        let result = desk(TABLE.replace(right, wrong)).run("check in/answers.tsv --json", "");
        assert_eq!(result.json().iter().filter(|line| line["agrees"] == false).count(), 1);
        result.fails(1, "2 of 3");
    }
    let quiet = desk(TABLE.replace("\t11", "\t12")).run("check in/answers.tsv --quiet", "");
    quiet.fails(1, "m.txt: expected 12 and 4");
}

#[test]
fn a_fault_in_the_table_is_named() {
    for (table, cause) in [
        (TABLE.replace('\t', ","), "with tabs"),
        (TABLE.replace("\t11", "\t1,300").replace('\n', "\r\n\r\n"), "line 5: an answer is plain"),
        (TABLE.replace("\t14", "\t15"), "line 2: the day is 14 or 18"),
        (TABLE.replace("\t-", ""), "line 4: no part2"),
        (TABLE.lines().next().unwrap().into(), "lists no input"),
    ] {
        desk(table).run("check in/answers.tsv", "").fails(1, cause);
    }
}
