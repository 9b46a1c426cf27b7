//! What follows the table for one input: why a part has no answer, and what else was asked for.

use rollkey::Part;
use rollkey::day14::{self, Board, Cycle, MAX_TRACE};
use rollkey::day18::Move;

use super::record::{Record, whole_spins};
use crate::io::text::{counted, markdown, printable};

/// A sentence, and the lines that it introduces.
type Section = (String, Vec<String>);

pub fn of(record: &Record<'_>, name: &str, as_markdown: bool) -> String {
    let paragraph = |(sentence, lines): Section| {
        let sentence = if as_markdown {
            format!("For {}: {}", markdown(name), markdown(&sentence))
        } else {
            printable(&format!("{name}: {sentence}"))
        };
        match lines.join("\n") {
            lines if lines.is_empty() => format!("\n{sentence}\n"),
            lines if as_markdown => format!("\n{sentence}\n\n```text\n{lines}\n```\n"),
            lines => format!("\n{sentence}\n{lines}\n"),
        }
    };
    sections(record).into_iter().map(paragraph).collect()
}

fn sections(record: &Record<'_>) -> Vec<Section> {
    let mut sections = Vec::new();
    // If the table of answers expected no number here, the reason is no news.
    if record.input.expected.is_none() || !record.is_good() {
        sections.extend(record.unanswered().map(|part| (part.sentence(), Vec::new())));
    }
    if let Some((options, dish)) = record.dish() {
        sections.extend(dish.cycle.as_ref().map(cycle));
        let marked = |loads| trace(loads, whole_spins(options), record.trace_cycle.as_ref());
        sections.extend(dish.trace.as_deref().map(marked));
        sections.extend(dish.board.as_ref().map(|last| board(last, options)));
    }
    if let Some((part, map)) = &record.map {
        let rows = map.rows().map(String::from).collect();
        sections.push((format!("the map of part {}", part.number()), rows));
    }
    for (part, moves) in record.routes() {
        sections.push(route(part, moves, record.is_stopped(part)));
    }
    sections
}

fn cycle(cycle: &Cycle) -> Section {
    let groups = cycle.orbits.chunk_by(|one, other| one.period == other.period);
    let lines = groups.map(|group| {
        format!("  {} of period {}", counted(group.len() as u64, "orbit"), group[0].period)
    });
    (format!("a cycle with offset {} and period {}", cycle.offset, cycle.period), lines.collect())
}

fn trace(loads: &[u64], spins: u64, cycle: Option<&Cycle>) -> Section {
    let marks = cycle.map(|cycle| marks(cycle, spins)).unwrap_or_default();
    let lines = (1..).zip(loads).map(|(spin, load)| {
        let here = marks.iter().filter(|(at, _)| *at == spin).map(|(_, mark)| mark.as_str());
        match here.collect::<Vec<_>>().join("; ") {
            words if words.is_empty() => format!("{spin:>6}  {load}"),
            words => format!("{spin:>6}  {load}  <- {words}"),
        }
    });
    let is_cut = loads.len() == MAX_TRACE && spins > MAX_TRACE as u64;
    let which = if is_cut { format!("of the first {MAX_TRACE} spins") } else { "spin".into() };
    (format!("the load after each {which}"), lines.collect())
}

/// What to write beside which spins of a trace that ends before the `last` spin.
fn marks(cycle: &Cycle, last: u64) -> Vec<(u64, String)> {
    let offset = cycle.offset;
    let mut marks = vec![(offset, "the cycle starts".into())];
    if let Some((period, turns)) = cycle.period.to_u64().zip(last.checked_sub(offset)) {
        let repeat = match offset {
            0 => "the input again, where the cycle starts".into(),
            _ => format!("the board of spin {offset} again"),
        };
        marks.push((offset.saturating_add(period), format!("{repeat}: the period is {period}")));
        // The input itself has no line, but its repeat has.
        let same = Some(offset + turns % period).filter(|&spin| spin > 0).unwrap_or(period);
        marks.push((same, format!("the same board as spin {last}")));
    }
    marks
}

fn board(board: &Board, options: &day14::Options) -> Section {
    let after =
        options.tilts.map_or(counted(options.spins, "spin"), |tilts| counted(tilts, "tilt"));
    let misleads = options.part == Some(Part::One) && options.tilts != Some(1);
    let hint = if misleads { ", not part 1's: for that, use --tilts 1" } else { "" };
    (format!("the board after {after}{hint}"), board.rows().collect())
}

fn route(part: Part, moves: &[Move], is_stopped: bool) -> Section {
    let order: Vec<String> = moves.iter().map(|next| next.key.to_string()).collect();
    let order = if order.is_empty() { "no key".into() } else { order.join(" ") };
    let mut lines = vec![format!("  collects {order}")];
    for Move { robot, key, path, .. } in moves {
        let steps = counted(path.len() as u64, "step");
        lines.push(format!("  key {key}: robot {}, in {steps}", robot + 1));
    }
    let steps = counted(moves.iter().map(|next| next.path.len() as u64).sum(), "step");
    let which = if is_stopped { "best route so far" } else { "route" };
    (format!("the {which} of part {}, in {steps}", part.number()), lines)
}
