//! Inputs with their expected answers, and the table of them that `check` reads, as spreadsheets
//! save it.

use std::fmt;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};
use rollkey::Day;
use rollkey::day18::Outcome;
use rollkey::either::Solution;

use crate::io::source::Source;
use crate::io::text::plain_digits;

/// An input that is still to be read.
pub struct Input {
    /// What the output calls it.
    pub name: String,
    pub day: Day,
    pub source: Source,
    /// What a table of answers says of it.
    pub expected: Option<[PartResult; 2]>,
}

impl Input {
    pub fn new(source: Source, day: Day) -> Self {
        Self { name: source.name(), day, source, expected: None }
    }
}

/// How one part came out, as a table of answers writes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PartResult {
    Number(u64),
    NoRoute,
    NotApplicable,
}

impl PartResult {
    /// `None` for a part that was not asked for or was stopped.
    pub fn of(solution: &Solution) -> [Option<Self>; 2] {
        let Solution::Day18(solution) = solution else {
            return solution.answers().map(|load| load.map(Self::Number));
        };
        [&solution.part1, &solution.part2].map(|outcome| match outcome.as_ref()? {
            Outcome::NoRoute(_) => Some(Self::NoRoute),
            Outcome::NotApplicable(_) => Some(Self::NotApplicable),
            outcome => outcome.steps().map(Self::Number),
        })
    }

    pub const fn number(self) -> Option<u64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn parse(text: &str) -> Option<Self> {
        match text.to_lowercase().as_str() {
            "none" => Some(Self::NoRoute),
            "-" => Some(Self::NotApplicable),
            _ => text.parse().ok().map(Self::Number),
        }
    }
}

impl fmt::Display for PartResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::NoRoute => f.pad("none"),
            Self::NotApplicable => f.pad("-"),
        }
    }
}

const COLUMNS: [&str; 4] = ["input", "day", "part1", "part2"];
const DELIMITERS: [u8; 3] = *b"\t,;";

/// A row that is not empty.
struct TableRow<'a> {
    line: u64,
    /// A quoted cell can take it over several lines.
    text: &'a str,
    cells: StringRecord,
}

struct Header {
    delimiter: u8,
    /// Where each of [`COLUMNS`] is.
    places: [usize; 4],
    length: usize,
    line: u64,
}

/// Each input of the table in `text`, or what is wrong with its row. Paths are relative to `folder`.
pub fn rows(text: &str, folder: &Path) -> anyhow::Result<Vec<anyhow::Result<Input>>> {
    ensure!(!text.trim().is_empty(), "the table is empty");
    // One kind of line end, so that the reader counts lines as an editor does.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (header, rows) = headed(&text)?;
    if let Some(TableRow { line, .. }) = rows.iter().find(|row| header.hides_rows(row, &text)) {
        bail!("line {line}: a cell opens with \" and is not closed, which hides the rows after it");
    }
    let listed = rows.iter().filter(|row| header.lists(row));
    let inputs: Vec<_> = listed
        .map(|row| header.input(row, folder).with_context(|| format!("line {}", row.line)))
        .collect();
    ensure!(!inputs.is_empty(), "the table lists no input");
    Ok(inputs)
}

/// Splits `text` at the first delimiter that gives it a header.
fn headed(text: &str) -> anyhow::Result<(Header, Vec<TableRow<'_>>)> {
    for delimiter in DELIMITERS {
        let rows = split(text, delimiter)?;
        if let Some(header) = rows.iter().find_map(|row| Header::of(row, delimiter)) {
            return Ok((header, rows));
        }
    }
    bail!(
        "no line outside quotes names all the columns {}, with tabs, commas or semicolons between them",
        COLUMNS.join(", ")
    )
}

fn split(text: &str, delimiter: u8) -> csv::Result<Vec<TableRow<'_>>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut rows = Vec::new();
    loop {
        let start = reader.position().clone();
        let mut cells = StringRecord::new();
        if !reader.read_record(&mut cells)? {
            return Ok(rows);
        }
        // The reader starts a record at the blank lines before it.
        let padded = &text[start.byte() as usize..reader.position().byte() as usize];
        let text = padded.trim_start_matches('\n');
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(TableRow {
                line: start.line() + (padded.len() - text.len()) as u64,
                text,
                cells,
            });
        }
    }
}

impl Header {
    fn of(row: &TableRow<'_>, delimiter: u8) -> Option<Self> {
        let is_named =
            |cell: &str, name| cell.replace([' ', '_', '-'], "").eq_ignore_ascii_case(name);
        let [input, day, part1, part2] =
            COLUMNS.map(|name| row.cells.iter().position(|cell| is_named(cell, name)));
        let places = [input?, day?, part1?, part2?];
        Some(Self { delimiter, places, length: row.cells.len(), line: row.line })
    }

    fn cells<'a>(&self, row: &'a TableRow<'_>) -> [&'a str; 4] {
        self.places.map(|place| row.cells.get(place).unwrap_or(""))
    }

    /// A note may take several lines. But if its quote is never closed, or one of its lines has a
    /// day in the day's column, then it has swallowed other rows.
    fn hides_rows(&self, row: &TableRow<'_>, table: &str) -> bool {
        let has_day = |line: &&str| {
            let cell = line.split(char::from(self.delimiter)).nth(self.places[1]);
            cell.is_some_and(|cell| day(cell.trim_matches(['"', ' '])).is_some())
        };
        let own_days = usize::from(row.line > self.line);
        let is_open = table.ends_with(row.text) && row.text.matches('"').count() % 2 == 1;
        row.text.trim_end().contains('\n')
            && (is_open || row.text.lines().filter(has_day).count() > own_days)
    }

    /// Whether `row` is meant as an input, unlike a title, a header, a code fence or the totals.
    fn lists(&self, row: &TableRow<'_>) -> bool {
        let [name, day_cell, ..] = self.cells(row);
        let is_total = ["total", "totals", "sum"].contains(&&*name.to_lowercase());
        let is_frame = row.line <= self.line
            || row.text.trim() == "```"
            || Self::of(row, self.delimiter).is_some_and(|again| again.places == self.places);
        day(day_cell).is_some() || !(is_frame || is_total)
    }

    fn input(&self, row: &TableRow<'_>, folder: &Path) -> anyhow::Result<Input> {
        let cells = self.cells(row);
        if let Some(missing) = cells.iter().position(|cell| cell.is_empty()) {
            bail!("no {}: a row has a value in each of the four columns", COLUMNS[missing]);
        }
        ensure!(
            self.delimiter != b',' || row.cells.iter().skip(self.length).all(str::is_empty),
            "more cells than the header has: put quotes round a value with a comma in it"
        );
        let [name, day_cell, part1, part2] = cells;
        let day = day(day_cell).ok_or_else(|| anyhow!("the day is 14 or 18, not '{day_cell}'"))?;
        let expected = Some([answer(part1)?, answer(part2)?]);
        Ok(Input { name: name.into(), day, source: Source::File(folder.join(name)), expected })
    }
}

fn day(cell: &str) -> Option<Day> {
    match answer(cell).ok()?.number()? {
        14 => Some(Day::Fourteen),
        18 => Some(Day::Eighteen),
        _ => None,
    }
}

/// Reads `1,500` and `1.500` alike: answers are whole numbers, so neither can be one and a half.
fn answer(cell: &str) -> anyhow::Result<PartResult> {
    if let Some(whole) = cell.strip_suffix(".000").filter(|whole| (1..=3).contains(&whole.len())) {
        bail!("'{cell}' can be {whole} or {whole}000: write it in plain digits");
    }
    let swap = |c| match c {
        '.' => ',',
        ',' => '.',
        _ => c,
    };
    let swapped: String = cell.chars().map(swap).collect();
    let digits = plain_digits(cell).or_else(|| plain_digits(&swapped));
    PartResult::parse(digits.as_deref().unwrap_or(cell)).with_context(|| {
        format!("an answer is a whole number in the digits 0-9, - or none, not '{cell}'")
    })
}
