//! Day 18: the first move at which an order of keys goes wrong.
//!
//! Each question is put to the solver as a map of its own: the robots stand at their latest
//! keys, and the keys collected so far are floor, as are their doors.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use rollkey::day18::{self, Map, Move, Options, Outcome};
use rollkey::{Cell, Part, Resources};
use serde::Serialize;

use crate::io::text::{counted, wrapped};

/// Where the robots may stand after some moves, and the fewest steps for that. There is more than
/// one way if two robots were equally near to a key.
type Standings = BTreeMap<Vec<Cell>, u64>;

#[derive(Serialize)]
pub struct Finding {
    part: u8,
    pub agrees: bool,
    steps: Option<u64>,
    best: Option<u64>,
    first: Option<WrongMove>,
    #[serde(skip)]
    pub text: String,
}

#[derive(Serialize)]
struct WrongMove {
    /// Counted from 1.
    r#move: usize,
    key: char,
    fault: &'static str,
    #[serde(skip)]
    why: String,
}

struct KeyOrder {
    map: Map,
    /// The map's keys, from `a` on.
    keys: Vec<char>,
    order: Vec<char>,
    limits: Resources,
}

pub fn compare(map: Map, part: Option<Part>, order: &str, limits: Resources) -> Result<Finding> {
    let (part, map) = match (part, places(&map, '@').len()) {
        (None | Some(Part::One), 1) => (1, map),
        (Some(Part::Two), 1) => (2, map.split().context("part 2 does not apply")?),
        (Some(Part::One), _) => bail!("part 1 does not apply: the map has several robots"),
        _ => (2, map),
    };
    let keys: Vec<char> = ('a'..='z').filter(|&key| map.as_str().contains(key)).collect();
    // Capitals are doors, unless the order has no small letters.
    let order =
        if order.contains(char::is_lowercase) { order.into() } else { order.to_lowercase() };
    let order: Vec<char> = order.chars().filter(|c| c.is_lowercase()).collect();
    for (at, key) in order.iter().enumerate() {
        ensure!(keys.contains(key), "move {} of --keys: the map has no key '{key}'", at + 1);
        ensure!(!order[..at].contains(key), "move {} of --keys: '{key}' comes twice", at + 1);
    }

    let key_order = KeyOrder { map, keys, order, limits };
    let (walk, locked) = key_order.walk()?;
    let steps = walk.get(key_order.order.len()).and_then(|ends| ends.values().min().copied());
    let whole = key_order.solve(&places(&key_order.map, '@'), 0, &key_order.keys)?;
    let best = whole.steps();
    let agrees = key_order.order.len() == key_order.keys.len() && steps.is_some() && steps == best;
    let first = if agrees { None } else { key_order.first_wrong(&walk, locked, &whole)? };

    let yours = steps
        .map_or("cannot be walked".into(), |steps| format!("takes {}", counted(steps, "step")));
    let theirs = match &whole {
        Outcome::NoRoute(blocked) => format!("The map has no route: {blocked}"),
        _ => format!("The best route takes {}", counted(best.unwrap_or(0), "step")),
    };
    let mut text = wrapped(&format!("Your order {yours}. {theirs}."), "  ");
    if let Some(WrongMove { r#move, key, fault, why }) = &first {
        text += &wrapped(&format!("Move {move}, to key {key}, is {fault}: {why}."), "  ");
    }
    Ok(Finding { part, agrees, steps, best, first, text })
}

impl KeyOrder {
    /// The standings before each move and after the last, up to a move that is locked.
    fn walk(&self) -> Result<(Vec<Standings>, Option<WrongMove>)> {
        let mut walk = vec![Standings::from([(places(&self.map, '@'), 0)])];
        for (done, &key) in self.order.iter().enumerate() {
            let goal = places(&self.map, key)[0];
            let mut distances = BTreeMap::new();
            for &robot in walk[done].keys().flatten().collect::<BTreeSet<_>>() {
                distances.insert(robot, self.solve(&[robot], done, &[key])?.steps());
            }
            let mut next = Standings::new();
            for (robots, steps) in &walk[done] {
                let Some(nearest) = robots.iter().filter_map(|robot| distances[robot]).min() else {
                    let Outcome::NoRoute(blocked) = self.solve(robots, done, &[key])? else {
                        continue;
                    };
                    let why = blocked.to_string();
                    return Ok((
                        walk,
                        Some(WrongMove { r#move: done + 1, key, fault: "locked", why }),
                    ));
                };
                for at in (0..robots.len()).filter(|&at| distances[&robots[at]] == Some(nearest)) {
                    let mut moved = robots.clone();
                    moved[at] = goal;
                    moved.sort();
                    let least = next.entry(moved).or_insert(u64::MAX);
                    *least = (steps + nearest).min(*least);
                }
            }
            walk.push(next);
        }
        Ok((walk, None))
    }

    fn first_wrong(
        &self,
        walk: &[Standings],
        locked: Option<WrongMove>,
        whole: &Outcome,
    ) -> Result<Option<WrongMove>> {
        // How a best route goes on from the moves so far.
        let mut onward = whole.clone();
        for (done, standings) in walk.iter().enumerate().skip(1) {
            let (Some(best), Some([better, ..])) = (whole.steps(), onward.route()) else { break };
            let mut ends = Vec::new();
            for (robots, steps) in standings {
                let rest = self.solve(robots, done, &self.keys)?;
                ends.extend(rest.steps().map(|more| (steps + more, rest)));
            }
            let (total, rest) =
                ends.into_iter().min_by_key(|&(total, _)| total).context("no way on")?;
            if total > best {
                let Move { key, path, from, .. } = better;
                let steps = counted(path.len() as u64, "step");
                let robot =
                    format!("the robot in row {}, column {}", from.row + 1, from.column + 1);
                let advice = format!("Better is key {key}, {steps} from {robot}");
                let why = format!("after it no route takes under {total} steps. {advice}");
                let key = self.order[done - 1];
                return Ok(Some(WrongMove { r#move: done, key, fault: "longer", why }));
            }
            onward = rest;
        }
        let left: String = self.keys.iter().filter(|key| !self.order.contains(key)).collect();
        let next =
            onward.route().and_then(<[_]>::first).map(|step| step.key).or(left.chars().next());
        let why = format!("the order lacks {left}, and must name the keys taken in passing too");
        let r#move = self.order.len() + 1;
        Ok(locked.or(next.map(|key| WrongMove { r#move, key, fault: "missing", why })))
    }

    /// The best route of `robots` to those of `keys` that the first `done` moves have left.
    fn solve(&self, robots: &[Cell], done: usize, keys: &[char]) -> Result<Outcome> {
        let is_gone = |cell: char| match cell {
            'a'..='z' if !keys.contains(&cell) => true,
            'a'..='z' | 'A'..='Z' => self.order[..done].contains(&cell.to_ascii_lowercase()),
            _ => cell == '@',
        };
        let mut text = self.map.as_str().replace(is_gone, ".");
        for robot in robots {
            let at = robot.row * (self.map.width() + 1) + robot.column;
            text.replace_range(at..=at, "@");
        }
        let part = if robots.len() == 1 { Part::One } else { Part::Two };
        let options = Options::default().with_part(part).with_route(true);
        let solution = day18::solve(&text, &options.with_resources(self.limits.clone()))?;
        solution.part1.or(solution.part2).context("no part was solved")
    }
}

fn places(map: &Map, mark: char) -> Vec<Cell> {
    let stride = map.width() + 1;
    let cell = |(at, _)| Cell { row: at / stride, column: at % stride };
    map.as_str().match_indices(mark).map(cell).collect()
}
