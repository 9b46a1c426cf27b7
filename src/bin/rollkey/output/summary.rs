//! The table of answers and times.

use super::table::Table;
use crate::run::{Record, Rounds, Timing};
use crate::text::duration;

pub fn table(records: &[Record], rounds: Rounds) -> Table {
    let is_check = records.iter().any(|record| record.expected.is_some());
    let times: &[&str] =
        if matches!(rounds, Rounds::Parallel) { &["time"] } else { &["first", "least", "median"] };
    let time_cells = |timing: Option<Timing>| {
        let cells = timing.map(|it| [it.first, it.least, it.median].map(duration));
        cells.unwrap_or_default().into_iter().take(times.len())
    };

    let verdicts: &[&str] = if is_check { &["check"] } else { &[] };
    let mut table =
        Table::new(&[&["input", "day", "solver", "part 1", "part 2"], times, verdicts].concat());
    for record in records {
        let mut cells =
            vec![record.input.clone(), record.day.number().to_string(), record.solver.into()];
        cells.extend(record.answers().map(|answer| match answer {
            Some(answer) => answer.to_string(),
            None if record.result.is_err() => "error".into(),
            None => String::new(),
        }));
        cells.extend(time_cells(record.timing()));
        cells.extend(record.expected.map(|[part1, part2]| {
            if record.is_good() { "ok".into() } else { format!("expected {part1} and {part2}") }
        }));
        if record.is_good() { table.add(cells) } else { table.add_failure(cells) }
    }

    if records.len() > 1 || is_check || matches!(rounds, Rounds::Lasting(_)) {
        let mut cells = Vec::from(["total", "", "", "", ""].map(String::from));
        cells.extend(time_cells(records.iter().filter_map(Record::timing).reduce(Timing::plus)));
        let agreeing = records.iter().filter(|record| record.is_good()).count();
        cells.extend(is_check.then(|| format!("{agreeing} agree")));
        table.add_summary(cells);
    }
    table
}
