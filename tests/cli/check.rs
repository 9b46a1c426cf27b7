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
        TABLE.replace('\t', ",").into(),
        format!("sep=;\n{}", TABLE.replace('\t', "; ")).into(),
        format!("My answers, 2023\t\t\n\n{TABLE}Total\t\t19\t10\n").into(),
        format!(",{}", TABLE.replace('\t', ",").replace('\n', "\n,")).into(),
        TABLE.replace("\t11", "\t11.0").replace("\t14", "\t14.0").replace("\t8", "\t8,00").into(),
        TABLE.replace("part2", "part2\tnote").replace("\t6", "\t6\t\"two\nlines\"").into(),
        TABLE
            .replace("part2", "part2,note")
            .replace('\t', ",")
            .replace(",6", ",6,\"a\nb, c, 14\"")
            .into(),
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
        (TABLE.replace('\t', " "), "with tabs, commas or semicolons"),
        (TABLE.replace('\t', ",").replace(",11", ",1,100"), "line 3: more cells than the header"),
        (TABLE.replace("\t11", "\t11.000"), "line 3: '11.000' can be 11 or 11000"),
        (TABLE.replace("\t11", "\t11.5").replace('\n', "\r\n\r\n"), "line 5: an answer is a whole"),
        (TABLE.replace("\t14", "\t15"), "line 2: the day is 14 or 18"),
        (TABLE.replace("\t-", ""), "line 4: no part2"),
        (TABLE.lines().next().unwrap().into(), "lists no input"),
    ] {
        desk(table).run("check in/answers.tsv", "").fails(1, cause);
    }
}

#[test]
fn thousands_may_be_grouped() {
    let desk = Desk::with(&[("row", &"O".repeat(1234))]);
    for row in ["row,14,\"1,234\",1234.0", "row;14;1.234;1 234,00", "row\t14\t1,234\t1.234E+03"] {
        let delimiter = &row[3..4];
        let header = ["input", "day", "part1", "part2"].join(delimiter);
        desk.write("table", format!("{header}\n{row}\n"));
        assert_eq!(desk.run("check table", "").status, 0, "{row}");
    }
}

#[test]
fn an_unclosed_quote_cannot_hide_a_wrong_row() {
    let wrong = TABLE.replace("\t11", "\t12");
    let open = wrong.replace("\t6", "\t6\t\"mine");
    let closed_later = open.replace("\t-", "\t-\t5\" disk");
    for (table, line) in [(open, 2), (closed_later, 2), (wrong.replace("part2", "part2\t\"x"), 1)] {
        let cause = format!("line {line}: a cell opens with \" and is not closed");
        desk(table).run("check in/answers.tsv", "").fails(1, &cause);
    }
}
