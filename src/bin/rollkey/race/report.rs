//! The results of a race, as JSON, tables and a chart.

use std::path::Path;

use serde::Serialize;

use super::entrant::{Entrant, TurnFailure};
use super::heat::{Entry, Heat};
use crate::io::console::json_line;
use crate::io::names::padded;
use crate::io::table::{Table, row_style};
use crate::io::text::{duration, shortened};
use crate::io::timing::{Timing, median};
use crate::show::{self, Timings};

/// A column's heading keeps at most this many characters of a name.
const HEADING_LENGTH: usize = 24;

pub fn json(heat: &Heat, entry: &Entry) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Fields<'a> {
        input: &'a str,
        day: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<usize>,
        command: &'a str,
        name: &'a str,
        agrees: bool,
        time_ns: Option<Timing>,
    }
    json_line(&Fields {
        input: &heat.input,
        day: heat.day.number(),
        size: heat.side,
        command: &entry.entrant.command,
        name: &entry.entrant.name,
        agrees: entry.failure.is_none(),
        time_ns: entry.timing,
    })
}

/// One entrant's results, with a place for each heat.
struct Column<'a> {
    entrant: &'a Entrant,
    entries: Vec<Option<&'a Entry<'a>>>,
}

impl Column<'_> {
    fn results(&self) -> impl Iterator<Item = Option<Timing>> {
        self.entries.iter().map(|entry| entry.and_then(Entry::result))
    }

    fn total(&self) -> Timing {
        self.results().flatten().fold(Timing::default(), Timing::plus)
    }

    fn failures(&self) -> impl Iterator<Item = &TurnFailure> {
        self.entries.iter().flatten().filter_map(|entry| entry.failure.as_ref())
    }

    fn is_wrong(&self) -> bool {
        self.failures().any(|failure| !failure.is_timeout)
    }
}

/// The heats by name, and the entrants by rank: by their right answers, and then by their medians.
fn arrange<'a>(heats: &'a [Heat]) -> (Vec<&'a Heat<'a>>, Vec<Column<'a>>) {
    let mut rows: Vec<&Heat> = heats.iter().collect();
    rows.sort_by_cached_key(|heat| (heat.day, padded(Path::new(&heat.input))));
    let mut columns: Vec<Column<'_>> = Vec::new();
    for &Entry { entrant, .. } in rows.iter().flat_map(|heat| &heat.entries) {
        if !columns.iter().any(|column| column.entrant.shares_column(entrant)) {
            let is_own = |entry: &&Entry| entry.entrant.shares_column(entrant);
            let entries = rows.iter().map(|heat| heat.entries.iter().find(is_own)).collect();
            columns.push(Column { entrant, entries });
        }
    }
    columns.sort_by_key(|column| {
        (column.failures().count(), column.is_wrong(), column.total().median)
    });
    (rows, columns)
}

/// The ranking, after each input's medians if there are several.
pub fn tables(heats: &[Heat], as_markdown: bool) -> String {
    let (rows, columns) = arrange(heats);
    let by_input = (rows.len() > 1).then(|| medians(&rows, &columns));
    let ranking = (!rows.is_empty()).then(|| ranking(&rows, &columns));
    let tables = by_input.into_iter().chain(ranking).map(|mut table| table.take(as_markdown));
    tables.collect::<Vec<_>>().join("\n")
}

/// A row for each input and a column for each entrant, with the growth from size to size.
fn medians(rows: &[&Heat], columns: &[Column<'_>]) -> Table {
    let has_sizes = rows[0].side.is_some();
    let mut header = vec![if has_sizes { "size" } else { "input" }.into()];
    for (rank, column) in (1..).zip(columns) {
        header.push(format!("{rank}. {}", shortened(&column.entrant.name, HEADING_LENGTH)));
        header.extend(has_sizes.then(|| "growth".into()));
    }
    let mut table = Table::new(&header);
    for (row, heat) in rows.iter().enumerate() {
        let mut cells = vec![heat.side.map_or(heat.input.clone(), |side| side.to_string())];
        for column in columns {
            let median = |row: usize| Some(column.entries[row]?.result()?.median);
            cells.push(match column.entries[row].and_then(|entry| entry.failure.as_ref()) {
                Some(failure) => if failure.is_timeout { "timed out" } else { "failed" }.into(),
                None => median(row).map(duration).unwrap_or_default(),
            });
            let growth = median(row).zip(row.checked_sub(1).and_then(median));
            let growth = growth.map(|(now, before)| times(now.div_duration_f64(before)));
            cells.extend(has_sizes.then(|| growth.unwrap_or_default()));
        }
        table.add(row_style(true), cells);
    }
    table
}

/// A program that timed out has the figures of the inputs that it solved. A wrong one has none.
fn ranking(rows: &[&Heat], columns: &[Column<'_>]) -> Table {
    let header = ["program", "right", "median", "least", "× rollkey", "from", "to"];
    let header = &header[..if rows.len() > 1 { 7 } else { 5 }];
    let mut table = Table::new(header);
    for (rank, column) in (1..).zip(columns) {
        let right = column.results().flatten().count();
        let entered = column.entries.iter().flatten().count();
        let name = &column.entrant.name;
        let mut cells = vec![format!("{rank}. {name}"), format!("{right}/{entered}")];
        if right > 0 && !column.is_wrong() {
            let total = column.total();
            cells.extend([total.median, total.least].map(duration));
            let pairs =
                column.results().zip(rows).filter_map(|(own, heat)| own.zip(heat.baseline()));
            let mut ratios: Vec<f64> =
                pairs.map(|(own, ours)| own.least.div_duration_f64(ours.least)).collect();
            ratios.sort_by(f64::total_cmp);
            if let Some((&low, &high)) = ratios.first().zip(ratios.last()) {
                cells.extend([median(&ratios, f64::midpoint), low, high].map(times));
            }
        }
        cells.resize(header.len(), "-".into());
        table.add(row_style(right == entered), cells);
    }
    table
}

fn times(ratio: f64) -> String {
    let decimals = usize::from(ratio < 10.0) + usize::from(ratio < 100.0);
    if ratio.is_finite() { format!("{ratio:.decimals$}×") } else { "-".into() }
}

/// A warning, if rollkey's whole process is mostly not solving. Of the others that is not known.
pub fn start_up(heats: &[Heat]) -> Option<String> {
    let mut pairs =
        heats.iter().filter_map(|heat| Some((heat.solve_time?, heat.baseline()?.median)));
    let (solving, whole) = pairs.find(|&(solving, whole)| 2 * solving < whole)?;
    Some(format!(
        "start-up is most of rollkey's time here: its process takes {}, and the solve {}. To \
         compare the solves alone, use --in-process",
        duration(whole),
        duration(solving)
    ))
}

pub fn save_chart(path: &Path, heats: &[Heat], in_process: bool) -> anyhow::Result<()> {
    let (rows, columns) = arrange(heats);
    let timings = columns.iter().map(|column| Timings {
        name: column.entrant.name.clone(),
        times: column.results().map(|result| Some(result?.median)).collect(),
    });
    let timings: Vec<Timings> = timings.collect();
    let of_what = if in_process { "of a solve, in process" } else { "of the whole process" };
    let sides: Option<Vec<u64>> = rows.iter().map(|heat| Some(heat.side? as u64)).collect();
    if let Some(sides) = sides {
        let title = format!("Day {}: median time {of_what}", rows[0].day.number());
        return show::save_growth(path, &title, &sides, &timings);
    }
    let inputs: Vec<String> = rows.iter().map(|heat| heat.input.clone()).collect();
    show::save_bars(path, &format!("Median time {of_what}"), &inputs, &timings)
}
