//! Prints records as they come, in the format that was asked for.

use rollkey::Part;

use super::answers::Input;
use super::arguments::Format;
use super::measure::Records;
use super::record::Record;
use super::{details, stats};
use crate::io::console::{BOLD, complain, json_line, note, print};
use crate::io::table::{Table, row_style};
use crate::io::text::duration;
use crate::io::timing::Timing;

/// The output of one run.
pub struct Report<'a> {
    format: &'a Format,
    inputs: &'a [Input],
    /// The headings of the columns of times.
    times: &'static [&'static str],
    table: Table,
    /// What the table holds so far, kept for its totals and for the details under it.
    tabled: Vec<Records<'a>>,
    good_inputs: usize,
    /// A failure to write is kept for the end, and nothing is written after it.
    written: anyhow::Result<()>,
}

impl<'a> Report<'a> {
    pub fn new(format: &'a Format, inputs: &'a [Input], has_repeats: bool) -> Self {
        let times: &[_] = if has_repeats { &["first", "least", "median"] } else { &["time"] };
        let mut header = [&["input", "day", "size", "solver", "part 1", "part 2"], times].concat();
        header.extend(is_check(inputs).then_some("check"));
        let table = Table::new(&header);
        Self { format, inputs, times, table, tabled: Vec::new(), good_inputs: 0, written: Ok(()) }
    }

    /// Takes the records of the next inputs, and prints what it can.
    pub fn add(&mut self, finished: Vec<Records<'a>>) {
        for records in finished {
            self.good_inputs += usize::from(records.iter().all(Record::is_good));
            if self.format.is_table() {
                for record in &records {
                    self.table.add(row_style(record.is_good()), self.cells(record));
                }
                self.tabled.push(records);
            } else {
                self.write(lines(&records, self.format));
                remark(&records, self.format);
            }
        }
        // The last rows wait for the totals, so that they line up.
        if self.tabled.len() < self.inputs.len() && self.has_solution() {
            if self.table.has_header {
                self.leave_room();
            }
            let rows = self.table.take(self.format.markdown);
            self.write(Ok(rows));
        }
    }

    /// Prints the rest, and counts the inputs that let the exit status be 0.
    pub fn finish(mut self) -> anyhow::Result<usize> {
        if self.has_solution() {
            if self.inputs.len() > 1 || is_check(self.inputs) {
                self.add_totals();
            }
            let as_markdown = self.format.markdown;
            let mut text = self.table.take(as_markdown);
            for records in &self.tabled {
                for (name, record) in named(records) {
                    text += &details::of(record, &name, as_markdown);
                }
                text += &stats::page(records, as_markdown);
            }
            self.write(Ok(text));
        }
        for records in &self.tabled {
            remark(records, self.format);
        }
        self.written.map(|()| self.good_inputs)
    }

    fn write(&mut self, text: anyhow::Result<String>) {
        if self.written.is_ok() {
            self.written = text.and_then(|text| print(&text));
        }
    }

    /// A table of nothing but refusals is not printed.
    fn has_solution(&self) -> bool {
        self.tabled.iter().flatten().any(|record| record.result.is_ok())
    }

    /// Widens the columns for rows that are not known yet, as far as the largest square board needs.
    fn leave_room(&mut self) {
        const LOAD: &str = "99999999999";
        let times = vec!["9.99 ms"; self.times.len()];
        for input in self.inputs {
            let cells = [&input.name, "", "8000x8000", "dijkstra", LOAD, LOAD];
            self.table.make_room(&[&cells, &times[..], &["9999 agree"]].concat());
        }
    }

    fn cells(&self, record: &Record<'_>) -> Vec<String> {
        let Input { name, day, expected, .. } = record.input;
        let size = record.outline.as_ref().map(|grid| format!("{}x{}", grid.width, grid.height));
        let solver = record.solver.solver_name().into();
        let mut cells =
            vec![name.clone(), day.number().to_string(), size.unwrap_or_default(), solver];
        cells.extend(Part::ALL.map(|part| match record.answers()[part as usize] {
            Some(answer) => answer.to_string(),
            None if record.result.is_err() => "error".into(),
            None if record.is_stopped(part) => "stopped".into(),
            None => String::new(),
        }));
        cells.extend(self.time_cells(record.timing));
        cells.extend(expected.map(|_| disagreement(record).unwrap_or("ok".into())));
        cells
    }

    /// Adds the total over all records, or one for each solver where they are compared.
    fn add_totals(&mut self) {
        let is_comparison = self.tabled.iter().any(|records| records.len() > 1);
        let group_of =
            |record: &Record<'_>| if is_comparison { record.solver.solver_name() } else { "" };
        let mut rest: Vec<_> = self.tabled.iter().flatten().collect();
        while let Some(first) = rest.first() {
            let name = group_of(first);
            let group: Vec<_> = rest.extract_if(.., |record| group_of(record) == name).collect();
            let total = group.iter().filter_map(|record| record.timing).reduce(Timing::plus);
            let good = group.iter().filter(|record| record.is_good()).count();
            let mut cells = Vec::from(["total", "", "", name, "", ""].map(String::from));
            cells.extend(self.time_cells(total));
            cells.extend(is_check(self.inputs).then(|| format!("{good} agree")));
            self.table.add(BOLD, cells);
        }
    }

    fn time_cells(&self, timing: Option<Timing>) -> impl Iterator<Item = String> {
        let cells =
            timing.map(|Timing { first, least, median }| [first, least, median].map(duration));
        cells.unwrap_or_default().into_iter().take(self.times.len())
    }
}

fn is_check(inputs: &[Input]) -> bool {
    inputs.iter().any(|input| input.expected.is_some())
}

/// The records as `--json` or `--quiet` prints them.
fn lines(records: &[Record<'_>], format: &Format) -> anyhow::Result<String> {
    Ok(if format.json {
        records.iter().map(json_line).collect::<Result<_, _>>()?
    } else {
        let numbers = records.iter().flat_map(Record::numbers).flatten();
        numbers.map(|number| number.to_string() + "\n").collect()
    })
}

/// The records of one input, each with a name that tells it from the others.
fn named<'a>(records: &'a [Record<'a>]) -> impl Iterator<Item = (String, &'a Record<'a>)> {
    records.iter().map(move |record| match records {
        [_] => (record.input.name.clone(), record),
        _ => (format!("{} ({})", record.input.name, record.solver.solver_name()), record),
    })
}

/// Prints the notes and the errors of one input on standard error.
fn remark(records: &[Record<'_>], format: &Format) {
    let first = &records[0];
    for text in first.notes() {
        note(&format!("{}: {text}", first.input.name));
    }
    let is_fault_shared =
        first.fault().is_some() && records.iter().all(|record| record.fault() == first.fault());
    for (name, record) in named(if is_fault_shared { &records[..1] } else { records }) {
        if let Some(fault) = record.fault() {
            fault.show(&name);
        } else if format.quiet {
            if let Some(disagreement) = disagreement(record) {
                complain(&format!("{name}: {disagreement}"));
            }
            record.unanswered().for_each(|part| note(&format!("{name}: {}", part.sentence())));
        }
    }
}

fn disagreement(record: &Record<'_>) -> Option<String> {
    let [part1, part2] = record.input.expected.filter(|_| !record.is_good())?;
    Some(format!("expected {part1} and {part2}"))
}
