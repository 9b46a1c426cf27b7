//! What programs with a known mistake answer.
//!
//! ```
//! use rollkey::day18::mistakes::symptoms;
//! use rollkey::{Part, Resources};
//!
//! let found = symptoms(&"bA@..a".parse()?, Part::One, &Resources::default());
//! assert!(found.iter().any(|it| (it.id, it.answer) == ("doors-open", 7)));
//! # Ok::<(), rollkey::Error>(())
//! ```

mod searches;
mod ways;

use super::map::{Flood, Floor, KeySet, Map, Position, Then, letter_of};
use super::options::Options;
use super::solve::solve;
use crate::limits::Resources;
use crate::mistake::{Mistake, Prediction};
use crate::puzzle::Part;
use searches::{Keeps, Search, Sight, Tie};
use ways::{Walk, Ways, all_headings};

/// The answer of a program with a known mistake.
pub type Symptom = Prediction<18>;

/// What each known mistake gives for one part, the likeliest first. A mistake can give several
/// answers. It gives none where it finds no route or cannot matter, and where working it out would
/// take millions of states or pass a limit of the `resources`.
#[must_use]
pub fn symptoms(map: &Map, part: Part, resources: &Resources) -> Vec<Symptom> {
    let mut symptoms = predict(map, part, Mistake::ALL, resources);
    symptoms.sort_by_key(|it| (it.mistake, it.answer));
    symptoms.dedup();
    symptoms.into_iter().map(Prediction::of_day).collect()
}

/// The symptoms of these `mistakes`: one for each usual way to make each.
pub(crate) fn predict(
    map: &Map,
    part: Part,
    mistakes: &[Mistake],
    resources: &Resources,
) -> Vec<Prediction> {
    let split = map.split().ok().filter(|_| part == Part::Two);
    let map = split.as_ref().unwrap_or(map);
    let floor = map.floor(&resources.for_one_solve()).ok();
    let floor = floor.filter(|it| (it.robots == 1) == (part == Part::One));
    let Some(floor) = &floor else { return Vec::new() };
    let Some(ways) = Ways::new(floor, Walk::Queue, [0, 1, 2, 3]) else { return Vec::new() };
    let truth = Truth { map, floor, ways };
    let symptoms = mistakes.iter().flat_map(|&mistake| {
        truth.answers(mistake).into_iter().map(move |answer| Prediction::new(mistake, answer))
    });
    symptoms.collect()
}

/// What a right program knows of one part of one map.
struct Truth<'a> {
    /// Split already, for part 2.
    map: &'a Map,
    floor: &'a Floor,
    ways: Ways,
}

impl Truth<'_> {
    fn answers(&self, mistake: Mistake) -> Vec<u64> {
        let search = |sight| Search::new(self.floor, &self.ways, sight);
        let keys = self.floor.keys.len();
        // Walking past keys makes far more sets of them, too many on a full map.
        let sights = [Sight::Whole].into_iter().chain((keys <= 16).then_some(Sight::TablePastKeys));
        let queued = |keeps| {
            sights.clone().flat_map(move |sight| {
                Tie::ALL.into_iter().map_while(move |tie| search(sight).queued(keeps, tie))
            })
        };
        match mistake {
            Mistake::RobotsAlone if self.floor.robots > 1 => {
                let steps = self.floor.robots_in(self.floor.start()).map(|at| self.alone(at));
                steps.sum::<Option<u64>>().into_iter().collect()
            }
            Mistake::DoorsOpen => {
                let open = self.map.as_str().replace(|cell: char| cell.is_ascii_uppercase(), ".");
                self.steps(&open).into_iter().collect()
            }
            Mistake::NearestKey => search(Sight::Whole).nearest().unwrap_or_default(),
            Mistake::KeysAsState => {
                let recursive = sights.clone().flat_map(|sight| {
                    Tie::ALL.into_iter().map_while(move |tie| search(sight).recursive(tie))
                });
                queued(Keeps::First).chain(recursive).collect()
            }
            Mistake::FirstCost => {
                queued(Keeps::First).chain(queued(Keeps::FirstUnsorted)).collect()
            }
            Mistake::OneWay if !self.ways.are_enough => {
                let step = if keys <= 12 { 1 } else { 23 };
                self.by_tables(&[Walk::Queue], step, &[Sight::Table, Sight::TablePastKeys])
            }
            Mistake::DepthFirst if self.ways.has_loops => {
                self.by_tables(&[Walk::Stack, Walk::Recursion], 1, &[Sight::Table])
            }
            _ => Vec::new(),
        }
    }

    /// The steps by each table that these `walks` make, with every `step`th order of headings.
    fn by_tables(&self, walks: &[Walk], step: usize, sights: &[Sight]) -> Vec<u64> {
        let mut tables = Vec::new();
        for headings in all_headings().step_by(step) {
            for &walk in walks {
                let table = Ways::new(self.floor, walk, headings);
                tables.extend(table.filter(|it| !tables.contains(it)));
            }
        }
        let best =
            |ways, sight| Search::new(self.floor, ways, sight).queued(Keeps::Cheapest, Tie::Age);
        let answers = |ways| sights.iter().map_while(move |&sight| best(ways, sight));
        tables.iter().flat_map(answers).collect()
    }

    /// The right answer for a changed map, with its robots as they stand.
    fn steps(&self, text: &str) -> Option<u64> {
        let part = if text.matches('@').count() == 1 { Part::One } else { Part::Two };
        let options = Options::default().with_resources(self.floor.resources.clone());
        let solution = solve(text, &options.with_part(part)).ok()?;
        solution.part1.or(solution.part2)?.steps()
    }

    /// The steps of one robot, without the other robots and the keys and doors that are theirs.
    fn alone(&self, start: Position) -> Option<u64> {
        let mut own = String::new();
        let gather = |at, _| {
            own.extend(self.floor.key(at).iter().map(letter_of));
            Then::GoOn
        };
        Flood::new(self.floor).ok()?.run([start], KeySet::ALL, gather).ok()?;
        let is_foreign = |cell: char| {
            cell == '@' || cell.is_ascii_alphabetic() && !own.contains(cell.to_ascii_lowercase())
        };
        let mut text = self.map.as_str().replace(is_foreign, ".");
        let cell = self.floor.cell(start);
        let at = cell.row * (self.map.width() + 1) + cell.column;
        text.replace_range(at..=at, "@");
        self.steps(&text)
    }
}
