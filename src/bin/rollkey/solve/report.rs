//! Prints records as they come, in the format that was asked for.

use std::iter;

use rollkey::Part;
use rollkey::either::Options;

use super::answers::Input;
use super::arguments::Format;
use super::plan::Plan;
use super::record::Record;
use super::rounds::Rounds;
use super::{details, stats};
use crate::io::console::{BOLD, complain, json_line, note, print};
use crate::io::progress;
use crate::io::table::{Table, row_style};
use crate::io::text::duration;
use crate::io::timing::Timing;

/// Solves `inputs`, prints their records, and counts the inputs that let the exit status be 0.
/// `--repeat` overrides the `rounds`.
pub fn run(
    mut plan: Plan,
    inputs: &[Input],
    rounds: Rounds,
    format: &Format,
) -> anyhow::Result<usize> {
    for options in &mut plan.solvers {
        if let Options::Day18(options) = options {
            options.best_effort = true;
        }
    }
    let rounds = plan.running.repeat.map_or(rounds, Rounds::Count);
    let has_table = !format.json && !format.quiet;
    let mut page = has_table.then(|| Page::new(inputs, rounds, format.markdown));
    let mut good_inputs = 0;
    // A failure to write is kept for the end, and nothing is written after it.
    let mut written = Ok(());
    let mut write = |text: anyhow::Result<String>| {
        if written.is_ok() {
            written = text.and_then(|text| print(&text));
        }
    };
    rounds.solve(&mut plan, inputs, |records| {
        good_inputs += usize::from(records.iter().all(Record::is_good));
        progress::aside(|| {
            if let Some(page) = &mut page {
                write(Ok(page.add(records)));
            } else {
                write(lines(&records, format));
                remark(&records, format);
            }
        });
    });
    if let Some(mut page) = page {
        write(Ok(page.rest()));
        page.records.iter().for_each(|records| remark(records, format));
    }
    written.map(|()| good_inputs)
}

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

/// Says on standard error what there is to say of one input.
fn remark(records: &[Record<'_>], format: &Format) {
    if let Some(solution) = records.iter().find_map(|record| record.result.as_ref().ok()) {
        for text in solution.notes() {
            note(&format!("{}: {text}", records[0].input.name));
        }
    }
    let is_fault_shared =
        records.iter().all(|it| it.fault().is_some() && it.fault() == records[0].fault());
    for (name, record) in named(if is_fault_shared { &records[..1] } else { records }) {
        if let Some(fault) = record.fault() {
            fault.show(&name);
        } else if format.quiet {
            if let Some(disagreement) = disagreement(record) {
                complain(&format!("{name}: {disagreement}"));
            }
            record.unanswered().for_each(|it| note(&format!("{name}: {}", it.sentence())));
        }
    }
}

fn disagreement(record: &Record<'_>) -> Option<String> {
    let [part1, part2] = record.input.expected.filter(|_| !record.is_good())?;
    Some(format!("expected {part1} and {part2}"))
}

/// The table of answers and times, and what follows it.
struct Page<'a> {
    inputs: &'a [Input],
    rounds: Rounds,
    as_markdown: bool,
    table: Table,
    /// Those of each input so far.
    records: Vec<Vec<Record<'a>>>,
    /// A table of nothing but refusals is not printed.
    has_solution: bool,
}

impl<'a> Page<'a> {
    fn new(inputs: &'a [Input], rounds: Rounds, as_markdown: bool) -> Self {
        let times = time_headings(rounds);
        let mut header = [&["input", "day", "solver", "part 1", "part 2"], times].concat();
        header.extend(is_check(inputs).then_some("check"));
        let mut table = Table::new(&header);
        if inputs.len() > 1 {
            for input in inputs {
                table.make_room(&widest_cells(input, times.len(), inputs.len()));
            }
        }
        Self { inputs, rounds, as_markdown, table, records: Vec::new(), has_solution: false }
    }

    /// Takes the records of the next input, and gives the rows that can be printed now. The last
    /// input's rows wait for the totals, so that they line up.
    fn add(&mut self, records: Vec<Record<'a>>) -> String {
        for record in &records {
            self.has_solution |= record.result.is_ok();
            self.table.add(row_style(record.is_good()), self.cells(record));
        }
        self.records.push(records);
        let is_due = self.has_solution && self.records.len() < self.inputs.len();
        if is_due { self.table.take(self.as_markdown) } else { String::new() }
    }

    /// All that is still to be printed after the last input.
    fn rest(&mut self) -> String {
        if !self.has_solution {
            return String::new();
        }
        let is_lasting = matches!(self.rounds, Rounds::Lasting(_));
        if self.inputs.len() > 1 || is_check(self.inputs) || is_lasting {
            self.add_totals();
        }
        let mut text = self.table.take(self.as_markdown);
        for records in &self.records {
            text.extend(named(records).map(|(name, it)| details::of(it, &name, self.as_markdown)));
            text += &stats::page(records, self.as_markdown);
        }
        text
    }

    fn cells(&self, record: &Record<'_>) -> Vec<String> {
        let Input { name, day, expected, .. } = record.input;
        let solver = record.solver.solver_name();
        let mut cells = vec![name.clone(), day.number().to_string(), solver.into()];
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
        let is_comparison = self.records.iter().any(|records| records.len() > 1);
        let group_of = |it: &Record<'_>| if is_comparison { it.solver.solver_name() } else { "" };
        let mut groups = Vec::new();
        for group in self.records.iter().flatten().map(group_of) {
            if groups.contains(&group) {
                continue;
            }
            groups.push(group);
            let records = self.records.iter().flatten().filter(|it| group_of(it) == group);
            let total = records.clone().filter_map(|it| it.timing).reduce(Timing::plus);
            let good = records.filter(|it| it.is_good()).count();
            let mut cells = Vec::from(["total", "", group, "", ""].map(String::from));
            cells.extend(self.time_cells(total));
            cells.extend(is_check(self.inputs).then(|| format!("{good} agree")));
            self.table.add(BOLD, cells);
        }
    }

    fn time_cells(&self, timing: Option<Timing>) -> impl Iterator<Item = String> {
        let cells = timing.map(|it| [it.first, it.least, it.median].map(duration));
        cells.unwrap_or_default().into_iter().take(time_headings(self.rounds).len())
    }
}

fn is_check(inputs: &[Input]) -> bool {
    inputs.iter().any(|input| input.expected.is_some())
}

const fn time_headings(rounds: Rounds) -> &'static [&'static str] {
    if matches!(rounds, Rounds::Parallel) { &["time"] } else { &["first", "least", "median"] }
}

/// A row as wide as that of `input` is likely to be, since rows are printed as they come.
fn widest_cells(input: &Input, times: usize, input_count: usize) -> Vec<String> {
    // A square board with a rock in every fourth cell has about this load.
    let bytes = input.source.size().unwrap_or(0);
    let load = bytes.saturating_mul(bytes.isqrt()) / 8;
    let answer = format!("{load:0width$}", width = "stopped".len());
    let cells = [&input.name, "", "dijkstra", &answer, &answer].into_iter();
    let total = input.expected.map(|_| format!("{input_count} agree"));
    cells.chain(iter::repeat_n("9.99 ms", times)).map(String::from).chain(total).collect()
}
