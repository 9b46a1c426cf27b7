//! What follows the table for one input: why a part has no answer, and what else was asked for.

use rollkey::Part;
use rollkey::day14::Cycle;
use rollkey::day18::Move;

use crate::run::Record;
use crate::text::{markdown, printable};

/// A sentence, and the lines that it introduces.
type Section = (String, Vec<String>);

pub fn of(record: &Record, as_markdown: bool) -> String {
    let paragraph = |(sentence, lines): Section| {
        let (sentence, lines) = (format!("{}: {sentence}", record.input), lines.join("\n"));
        match (as_markdown, lines.is_empty()) {
            (false, true) => format!("\n{}\n", printable(&sentence)),
            (false, false) => format!("\n{}\n{lines}\n", printable(&sentence)),
            (true, true) => format!("\nFor {}\n", markdown(&sentence)),
            (true, false) => format!("\nFor {}\n\n```text\n{lines}\n```\n", markdown(&sentence)),
        }
    };
    sections(record).into_iter().map(paragraph).collect()
}

fn sections(record: &Record) -> Vec<Section> {
    let mut sections = Vec::new();
    // A table of answers that agrees has said so already.
    if record.expected.is_none() || !record.is_good() {
        let explained = record.unanswered().map(|it| (it.part.number(), it.message));
        sections.extend(explained.map(|(part, why)| (format!("part {part}: {why}"), Vec::new())));
    }
    if let Some(dish) = record.dish() {
        sections.extend(dish.cycle.as_ref().map(cycle));
        sections.extend(dish.trace.as_deref().map(trace));
        let rows = dish.board.as_ref().map(|board| board.rows().collect());
        sections.extend(rows.map(|rows| ("the board after the last spin".into(), rows)));
    }
    sections.extend(record.routes().map(|(part, moves)| route(part, moves)));
    sections
}

fn cycle(cycle: &Cycle) -> Section {
    let groups = cycle.orbits.chunk_by(|one, other| one.period == other.period);
    let lines = groups.map(|group| {
        let plural = if group.len() == 1 { "" } else { "s" };
        format!("  {} orbit{plural} of period {}", group.len(), group[0].period)
    });
    (format!("a cycle with offset {} and period {}", cycle.offset, cycle.period), lines.collect())
}

fn trace(loads: &[u64]) -> Section {
    let lines = (1..).zip(loads).map(|(spin, load)| format!("{spin:>6}  {load}"));
    ("the load after each spin".into(), lines.collect())
}

fn route(part: Part, moves: &[Move]) -> Section {
    let order: Vec<String> = moves.iter().map(|it| it.key.to_string()).collect();
    let order = if order.is_empty() { "no key".into() } else { order.join(" ") };
    let lines = moves.iter().map(|Move { robot, from, key, path, .. }| {
        let (robot, row, column, steps) = (robot + 1, from.row + 1, from.column + 1, path.len());
        format!("  key {key}: robot {robot} from row {row}, column {column}, in {steps}: {path}")
    });
    (format!("part {} collects {order}", part.number()), lines.collect())
}
