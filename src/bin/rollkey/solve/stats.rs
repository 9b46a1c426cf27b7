//! `--stats`: the work that a solve did, as JSON or as a table with solver beside solver.

use rollkey::either::Solution;
use rollkey::{Part, day14, day18};
use serde_json::Value;

use super::record::Record;
use crate::io::table::{Table, row_style};
use crate::io::text::wrapped;

/// The table's page lists the movers of at most this many spins.
const MOST_SPINS_LISTED: usize = 400;

/// A count's part, unless it covers both, its name in JSON, and its value.
type Count = (Option<Part>, &'static str, u64);

/// Empty unless the solve was asked to count.
fn counts(record: &Record<'_>) -> Vec<Count> {
    match &record.result {
        Ok(Solution::Day14(day14::Solution { stats: Some(stats), .. })) => {
            vec![(None, "dense_spins", stats.dense_spins), (None, "mover_steps", stats.mover_steps)]
        }
        Ok(Solution::Day18(day18::Solution { stats: Some(stats), .. })) => {
            let mut counts = vec![(None, "states_expanded", stats.states_expanded)];
            for (part, stats) in Part::ALL.map(Some).into_iter().zip([&stats.part1, &stats.part2]) {
                let Some(stats) = stats else { continue };
                counts.extend([
                    (part, "graph_nodes", stats.graph_nodes),
                    (part, "keys_searched", stats.keys_searched),
                    (part, "first_bound", stats.first_bound),
                    (part, "states_reached", stats.states_reached),
                    (part, "states_expanded", stats.states_expanded),
                    (part, "branches_visited", stats.branches_visited),
                ]);
            }
            counts
        }
        _ => Vec::new(),
    }
}

fn movers<'a>(record: &'a Record<'_>) -> Option<&'a [u64]> {
    let (_, solution) = record.dish()?;
    Some(&solution.stats.as_ref()?.movers)
}

pub fn json(record: &Record<'_>) -> Option<Value> {
    let mut stats = Value::Null;
    for (part, name, count) in counts(record) {
        match part {
            Some(part) => stats[format!("part{}", part.number())][name] = count.into(),
            None => stats[name] = count.into(),
        }
    }
    if let Some(movers) = movers(record) {
        stats["movers"] = movers.into();
    }
    stats.is_object().then_some(stats)
}

/// The counts of one input's `records`, with a column for each solver.
pub fn page(records: &[Record<'_>], as_markdown: bool) -> String {
    let columns = records.iter().map(|record| (record, counts(record)));
    let columns: Vec<_> = columns.filter(|(_, counts)| !counts.is_empty()).collect();
    let Some((first, rows)) = columns.iter().max_by_key(|(_, counts)| counts.len()) else {
        return String::new();
    };
    let solvers = columns.iter().map(|(record, _)| record.solver.solver_name());
    let title = format!("work on {}", first.input.name);
    let mut table = Table::new(&[title.as_str()].into_iter().chain(solvers).collect::<Vec<_>>());
    for &(part, name, _) in rows {
        let prefix = part.map(|part| format!("part {}: ", part.number())).unwrap_or_default();
        let mut cells = vec![prefix + &name.replace('_', " ")];
        cells.extend(columns.iter().map(|(_, counts)| {
            let count = counts.iter().find(|&&(of, called, _)| (of, called) == (part, name));
            count.map(|(.., value)| value.to_string()).unwrap_or_default()
        }));
        table.add(row_style(true), cells);
    }
    let mut page = format!("\n{}", table.take(as_markdown));
    if let Some(movers) = movers(first).filter(|movers| !movers.is_empty()) {
        let mut words: Vec<_> = movers.iter().take(MOST_SPINS_LISTED).map(u64::to_string).collect();
        words.extend((movers.len() > MOST_SPINS_LISTED).then(|| "…".into()));
        page += "\nThe movers, or cells that change, in each spin:\n";
        page += &wrapped(&words.join(" "), "  ");
    }
    page
}
