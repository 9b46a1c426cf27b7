//! The *form* of a file: how it differs from the clean input, and what a naive reader makes of it.

use std::iter;

/// Each way in which a `saved` file differs from the `clean` input, with what a program should do.
fn differences(saved: &[u8], clean: &str) -> Vec<(&'static str, &'static str)> {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    if matches!(saved, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return vec![("the encoding UTF-16", "Decode it as UTF-16, or save it again as UTF-8.")];
    }
    let text = String::from_utf8_lossy(saved);
    let bare = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n");
    let is_blank = |line: &str| line.trim().is_empty();
    let has_more = !bare.lines().filter(|line| !is_blank(line)).eq(clean.lines());
    let decode = "Decode it so that the mark is dropped, as Python's utf-8-sig does.";
    let all = [
        text.starts_with(BYTE_ORDER_MARK).then_some(("a byte-order mark", decode)),
        text.contains('\r').then_some(("CRLF line ends", "Strip the \\r from each line.")),
        bare.lines().any(is_blank).then_some(("blank lines", "Skip the lines that are blank.")),
        has_more.then_some(("more than the bare rows", "Keep only the cells of the grid.")),
    ];
    all.into_iter().flatten().collect()
}

/// How a `saved` file differs from the `clean` input, as in "a byte-order mark and CRLF line ends".
/// So many files lack the last line end that this alone does not count.
#[must_use]
pub fn oddities(saved: &[u8], clean: &str) -> Option<String> {
    let names: Vec<&str> = differences(saved, clean).iter().map(|&(name, _)| name).collect();
    (!names.is_empty()).then(|| names.join(" and "))
}

/// What to tell someone whose program fails on the `saved` file only for its form.
pub fn cure(saved: &[u8], clean: &str) -> String {
    let cures: Vec<&str> = differences(saved, clean).iter().map(|&(_, cure)| cure).collect();
    match oddities(saved, clean) {
        Some(form) => format!("It trips over this file, which has {form}. {}", cures.join(" ")),
        None if saved.ends_with(b"\n") => "It fails only on the final newline, which the official \
            input has too. Trim the text before you split it into lines."
            .into(),
        None => "It fails only because the last line has no newline. Take that line too.".into(),
    }
}

/// The `other` clean input in the form in which the `clean` one is `saved`. It is `None` if the rows
/// themselves are not saved as they are.
pub fn saved_alike(saved: &[u8], clean: &str, other: &str) -> Option<Vec<u8>> {
    let saved = str::from_utf8(saved).ok()?;
    ["\n", "\r\n"].into_iter().find_map(|line_end| {
        let rows = |text: &str| text.trim_end().replace('\n', line_end);
        let (before, after) = saved.split_once(&rows(clean))?;
        Some([before, &rows(other), after].concat().into())
    })
}

/// The grids that a program sees if it takes every line for a row, and every byte or character for
/// a cell. What is no cell, or is missing, acts as floor or as wall.
pub fn naive_readings(saved: &[u8], is_cell: impl Fn(char) -> bool) -> Vec<String> {
    let by_bytes: String = saved.iter().map(|&byte| char::from(byte)).collect();
    let mut readings = Vec::new();
    for text in [by_bytes, String::from_utf8_lossy(saved).into()] {
        for rows in [text.lines().collect::<Vec<_>>(), text.split('\n').collect()] {
            let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or_default();
            // One very long line would blow the grid up.
            for filler in ['.', '#'].into_iter().filter(|_| width <= 2 * saved.len() / rows.len()) {
                let padded = rows.iter().flat_map(|row| {
                    let cells = row.chars().map(|cell| if is_cell(cell) { cell } else { filler });
                    cells.chain(iter::repeat(filler)).take(width).chain(['\n'])
                });
                readings.push(padded.collect());
            }
        }
    }
    readings.sort_unstable();
    readings.dedup();
    readings
}
