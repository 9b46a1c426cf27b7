//! A record as a JSON object. Scripts depend on every name here.

use rollkey::day14::Cycle;
use rollkey::day18::Move;
use rollkey::either::Options;
use rollkey::{Bounds, Part};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::record::Record;
use super::stats;
use crate::io::fault::{Fault, Quote};

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut line = serializer.serialize_map(None)?;
        let [part1, part2] = self.numbers();
        line.serialize_entry("input", &self.input.name)?;
        line.serialize_entry("day", &self.input.day.number())?;
        line.serialize_entry("solver", self.solver.solver_name())?;
        line.serialize_entry("part1", &part1)?;
        line.serialize_entry("part2", &part2)?;
        optional(&mut line, "time_ns", self.timing)?;
        let unanswered: Vec<_> = self.unanswered().collect();
        optional(&mut line, "unanswered", Some(unanswered).filter(|parts| !parts.is_empty()))?;
        if let Some((_, dish)) = self.dish() {
            optional(&mut line, "cycle", dish.cycle.as_ref().map(cycle))?;
            optional(&mut line, "trace", dish.trace.as_ref())?;
            let rows = dish.board.as_ref().map(|board| board.rows().collect::<Value>());
            optional(&mut line, "board", rows)?;
        }
        let rows = self.map.as_ref().map(|(_, map)| map.rows().collect::<Value>());
        optional(&mut line, "map", rows)?;
        optional(&mut line, "best", self.best().map(best))?;
        optional(&mut line, "notes", Some(self.notes()).filter(|notes| !notes.is_empty()))?;
        if self.result.is_ok() && matches!(&self.solver, Options::Day18(options) if options.route) {
            line.serialize_entry("routes", &self.routes().map(route).collect::<Value>())?;
        }
        optional(&mut line, "stats", stats::json(self))?;
        optional(&mut line, "agrees", self.input.expected.map(|_| self.is_good()))?;
        optional(&mut line, "error", self.fault().map(error))?;
        line.end()
    }
}

/// A field that is left out if it has no value.
fn optional<M: SerializeMap>(
    line: &mut M,
    name: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| line.serialize_entry(name, &value))
}

/// The period is a string, because it can pass 2⁶⁴.
fn cycle(Cycle { offset, period, .. }: &Cycle) -> Value {
    json!({"offset": offset, "period": period.to_string()})
}

fn best(Bounds { part, at_least, at_most, .. }: Bounds) -> Value {
    json!({"part": part.number(), "at_least": at_least, "at_most": at_most})
}

fn route((part, moves): (Part, &[Move])) -> Value {
    let moves = moves.iter().map(|Move { robot, from, key, path, .. }| {
        json!({"robot": robot + 1, "from": [from.row + 1, from.column + 1], "key": key, "path": path})
    });
    json!({"part": part.number(), "moves": moves.collect::<Value>()})
}

fn error(Fault { message, quote }: Fault) -> Value {
    match quote {
        Some(Quote { place, .. }) => {
            json!({"message": message, "line": place.line, "column": place.column})
        }
        None => json!({"message": message}),
    }
}
