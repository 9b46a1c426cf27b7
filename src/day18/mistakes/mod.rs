//! What programs with a known mistake answer.

mod searches;
mod ways;

use std::cell::{OnceCell, RefCell};
use std::iter;

use super::map::{Flood, Floor, KeySet, Map, Position, Then, letter_of};
use super::options::Options;
use super::solve::solve;
use crate::limits::Resources;
use crate::mistake::{Mistake, Predictions};
use crate::puzzle::Part;
use searches::{Keeps, Search, Sight, Tie};
use ways::{Headings, Walk, Ways, all_headings};

/// With up to this many keys a search is short enough to walk past keys, and to try often.
const FEW_KEYS: usize = 16;
/// In how many random orders such a search then breaks its ties, beside the usual ones.
const CHANCES: u64 = 12;

/// One way to make a mistake, which a program keeps to on every map.
#[derive(Clone, Copy)]
pub enum Variant {
    RobotsAlone,
    DoorsOpen,
    NearestKey,
    /// A search with a priority queue, however that breaks its ties.
    Sorted(Sight, Keeps),
    /// A search with a plain queue, which lists its moves in this order.
    Unsorted(Sight, Tie),
    /// A recursion with a memo, in any usual order of its moves.
    Recursive(Sight),
    /// A right search over a table that this walk makes.
    Table(Sight, Walk, Headings),
}

pub fn variants(mistake: Mistake) -> Vec<Variant> {
    let sights = [Sight::Whole, Sight::TablePastKeys];
    let sorted = |keeps| sights.map(|sight| Variant::Sorted(sight, keeps)).into_iter();
    let unsorted = |sight| Tie::USUAL.map(|tie| Variant::Unsorted(sight, tie));
    let tables = |pairs: [(Sight, Walk); 2]| {
        let with = |headings| pairs.map(|(sight, walk)| Variant::Table(sight, walk, headings));
        all_headings().flat_map(with).collect()
    };
    match mistake {
        Mistake::RobotsAlone => vec![Variant::RobotsAlone],
        Mistake::DoorsOpen => vec![Variant::DoorsOpen],
        Mistake::NearestKey => vec![Variant::NearestKey],
        Mistake::KeysAsState => {
            sorted(Keeps::First).chain(sights.map(Variant::Recursive)).collect()
        }
        Mistake::FirstCost => {
            sorted(Keeps::First).chain(sights.into_iter().flat_map(unsorted)).collect()
        }
        Mistake::MovedRobot => sorted(Keeps::CheapestByMover).collect(),
        Mistake::OneWay => {
            tables([(Sight::Table, Walk::Queue), (Sight::TablePastKeys, Walk::Queue)])
        }
        Mistake::DepthFirst => {
            tables([(Sight::Table, Walk::Stack), (Sight::Table, Walk::Recursion)])
        }
        _ => Vec::new(),
    }
}

/// What a right program knows of one part of one map.
pub struct Truth {
    /// Split already, for part 2.
    map: Map,
    floor: Floor,
    ways: OnceCell<Option<Ways>>,
    /// The tables that were searched, with their answers. Many walks make the same one.
    tables: RefCell<Vec<(Ways, Sight, Option<u64>)>>,
}

impl Truth {
    /// `None` at a limit of the `resources`.
    pub fn new(text: &str, part: Part, resources: &Resources) -> Option<Self> {
        let map: Map = text.parse().ok()?;
        let map = map.split().ok().filter(|_| part == Part::Two).unwrap_or(map);
        let floor = map.floor(&resources.for_one_solve()).ok()?;
        Some(Self { map, floor, ways: OnceCell::new(), tables: RefCell::default() })
    }

    /// What a `variant` can answer, by how it breaks ties. It is nothing where it cannot matter.
    pub fn answers(&self, variant: Variant) -> Predictions<'_> {
        let nothing = || -> Predictions<'_> { Box::new(iter::empty()) };
        let only = |answer| -> Predictions<'_> { Box::new(iter::once(answer)) };
        let floor = &self.floor;
        match variant {
            Variant::RobotsAlone | Variant::Sorted(_, Keeps::CheapestByMover)
                if floor.robots == 1 =>
            {
                return nothing();
            }
            Variant::RobotsAlone => {
                return only(floor.robots_in(floor.start()).map(|start| self.alone(start)).sum());
            }
            Variant::DoorsOpen => {
                return only(self.steps(&self.map.as_str().replace(char::is_uppercase, ".")));
            }
            _ => {}
        }
        let ways = self.ways.get_or_init(|| Ways::new(floor, Walk::Queue, [0, 1, 2, 3]));
        let Some(ways) = ways else { return only(None) };
        let is_small = floor.keys.len() <= FEW_KEYS;
        // Walking past keys makes far more sets of them, too many on a full map.
        let search =
            move |sight| Search::new(floor, ways, if is_small { sight } else { Sight::Whole });
        let chances = (0..CHANCES).filter(move |_| is_small).map(Tie::Chance);
        let ties = Tie::USUAL.into_iter().chain(chances);
        match variant {
            Variant::Sorted(sight, keeps) => {
                Box::new(ties.map(move |tie| search(sight).queued(keeps, tie)))
            }
            Variant::Unsorted(sight, tie) => only(search(sight).queued(Keeps::FirstUnsorted, tie)),
            Variant::Recursive(sight) => {
                Box::new(ties.map(move |tie| search(sight).recursive(tie)))
            }
            Variant::Table(_, Walk::Queue, _) if ways.are_enough => nothing(),
            Variant::Table(..) if !ways.has_loops => nothing(),
            Variant::Table(sight, walk, headings) => only(self.by_table(sight, walk, headings)),
            _ => match search(Sight::Whole).nearest() {
                Some(answers) => Box::new(answers.into_iter().map(Some)),
                None => only(None),
            },
        }
    }

    fn by_table(&self, sight: Sight, walk: Walk, headings: Headings) -> Option<u64> {
        let table = Ways::new(&self.floor, walk, headings)?;
        let mut tables = self.tables.borrow_mut();
        if let Some(&(.., answer)) =
            tables.iter().find(|known| (&known.0, known.1) == (&table, sight))
        {
            return answer;
        }
        let answer = Search::new(&self.floor, &table, sight).queued(Keeps::Cheapest, Tie::Age);
        tables.push((table, sight, answer));
        answer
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
        Flood::new(&self.floor).ok()?.run([start], KeySet::ALL, gather).ok()?;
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
