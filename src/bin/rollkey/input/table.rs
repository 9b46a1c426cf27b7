//! The table of inputs and answers that `check` reads.

use std::path::Path;

use anyhow::{Context, anyhow, bail};
use csv::{ReaderBuilder, StringRecord, Trim};
use rollkey::Day;

use super::answer::Answer;
use super::source::{Input, Source};

const COLUMNS: [&str; 4] = ["input", "day", "part1", "part2"];

pub struct Row {
    pub input: Input,
    pub answers: [Answer; 2],
}

/// Each row of the table in `text`, or what is wrong with it. Paths are relative to `folder`.
pub fn rows(text: &str, folder: &Path) -> anyhow::Result<Vec<anyhow::Result<Row>>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(b'\t').has_headers(false).flexible(true).trim(Trim::All);
    // One kind of line end, so that the reader counts lines as an editor does.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut records: Vec<StringRecord> =
        builder.from_reader(text.as_bytes()).into_records().collect::<Result<_, _>>()?;
    records.retain(|record| record.iter().any(|field| !field.is_empty()));

    let Some((header, records)) = records.split_first() else { bail!("the table is empty") };
    let find = |name| {
        header.iter().position(|field| field.replace([' ', '_'], "").eq_ignore_ascii_case(name))
    };
    let [Some(input), Some(day), Some(part1), Some(part2)] = COLUMNS.map(find) else {
        bail!(
            "the first line must name the columns {}, with tabs between them",
            COLUMNS.join(", ")
        );
    };
    if records.is_empty() {
        bail!("the table lists no input");
    }
    let rows = records.iter().map(|record| {
        let fields = [input, day, part1, part2].map(|column| record.get(column).unwrap_or(""));
        row(fields, folder).with_context(|| format!("line {}", line_of(record, &text)))
    });
    Ok(rows.collect())
}

/// The reader places a record at the blank lines before it.
fn line_of(record: &StringRecord, text: &str) -> u64 {
    record.position().map_or(1, |at| {
        at.line() + text.bytes().skip(at.byte() as usize).take_while(|&b| b == b'\n').count() as u64
    })
}

fn row(fields: [&str; 4], folder: &Path) -> anyhow::Result<Row> {
    if let Some(missing) = fields.iter().position(|field| field.is_empty()) {
        bail!("no {}: a row has four values with tabs between them", COLUMNS[missing]);
    }
    let [name, day, part1, part2] = fields;
    let day = match day {
        "14" => Day::Fourteen,
        "18" => Day::Eighteen,
        _ => bail!("the day is 14 or 18, not '{day}'"),
    };
    let answer = |field: &str| {
        field.parse().map_err(|_| anyhow!("an answer is plain digits, - or none, not '{field}'"))
    };
    let input = Input { name: name.into(), day, source: Source::File(folder.join(name)) };
    Ok(Row { input, answers: [answer(part1)?, answer(part2)?] })
}
