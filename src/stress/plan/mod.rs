//! The test plan: a fixed core of cases, and then random ones from small to full size.
//!
//! The core is data, in `day14.txt` and `day18.txt`. Each case there has a line of the reasons for
//! which it was chosen. `tests/` defines the reasons, checks them, and searches for the cases. A
//! chosen case that is large runs later, since a slow solver need not finish it.

mod maker;
mod pad;
#[cfg(test)]
mod tests;

use super::case::Case;
use super::sketch::Sketch;
use super::test::Test;
use crate::day18::Map;
use crate::puzzle::{Day, Part};
use crate::random::Random;
use maker::Maker;

/// What the cases may look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Square boards, and walled maps of four mazes round a central robot.
    #[default]
    Official,
    /// All that the rules allow.
    Any,
}

/// A family of random cases: how many, their side, their keys, and whether those have doors.
type Family = (usize, usize, usize, bool);

const BOARDS: &[Family] = &[
    (12, 5, 0, false),
    (12, 8, 0, false),
    (16, 11, 0, false),
    (24, 14, 0, false),
    (24, 20, 0, false),
    (4, 33, 0, false),
    (4, 50, 0, false),
    (3, 100, 0, false),
];

/// Four mazes round a centre need a side of 4n + 1.
const MAPS: &[Family] = &[
    (12, 9, 5, false),
    (24, 13, 6, false),
    (12, 9, 5, true),
    (24, 13, 8, true),
    (8, 21, 10, true),
    (4, 41, 12, true),
    (2, 81, 10, true),
    (2, 81, 26, true),
];

/// So many families of each day are quick for any solver.
const SMALL_FAMILIES: usize = 5;
/// A padded case takes a program far longer, so there are this many times fewer random ones.
const FEWER_IF_PADDED: usize = 4;
/// How many random grids are drawn for one case, before its family is taken to have none.
const MOST_DRAWS: usize = 200;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub test: &'a Test,
    /// Whether the solver needs the official size.
    pub is_padded: bool,
}

impl Plan<'_> {
    /// A grid as the solver gets it: padded and split, if it needs that.
    pub fn case(self, sketch: Sketch) -> Option<Case> {
        let day = self.test.day;
        let grid = if self.is_padded { pad::padded(&sketch, day)? } else { sketch.clone() };
        Some(self.split(Case { sketch, ..Case::made(&grid, day)? }))
    }

    /// One of the caller's inputs as the solver gets it.
    pub fn input(self, input: &Case) -> Case {
        let needs_padding = self.is_padded && !input.is_full_size();
        let padded = needs_padding.then(|| self.case(input.sketch.clone()));
        padded.flatten().unwrap_or_else(|| self.split(input.clone()))
    }

    fn split(self, case: Case) -> Case {
        let map = self.test.split.then(|| case.text.parse::<Map>().ok()?.split().ok());
        match map.flatten() {
            Some(map) => Case { text: map.to_string(), bytes: map.as_str().into(), ..case },
            None => case,
        }
    }

    fn shape(self) -> Shape {
        if self.is_padded { Shape::Official } else { self.test.shape }
    }

    /// The cases that a solver must answer to pass, simplest first.
    pub fn core(self) -> Vec<Case> {
        self.chosen(false)
    }

    /// The cases that are kept as data: the small ones, or those whose reason needs room.
    fn chosen(self, are_large: bool) -> Vec<Case> {
        let day = self.test.day;
        let grids = core_with_reasons(day).map(|(_, grid)| grid);
        let grids = grids.filter(|grid| grid.is_large() == are_large);
        let is_official = |grid: &Sketch| Sketch::traits(day).iter().all(|has| has(grid));
        let grids = grids.filter(|grid| self.shape() == Shape::Any || is_official(grid));
        grids.filter_map(|grid| self.case(grid)).collect()
    }

    const fn families(self) -> &'static [Family] {
        if matches!(self.test.day, Day::Fourteen) { BOARDS } else { MAPS }
    }

    /// One round of all the families. The chosen cases that are large come after the small families.
    pub fn after_core(self, round: u64) -> impl Iterator<Item = Case> {
        let large = self.draw(&self.families()[SMALL_FAMILIES..], round);
        self.small(round).chain(self.chosen(true)).chain(large)
    }

    /// One round of the small families.
    pub fn small(self, round: u64) -> impl Iterator<Item = Case> {
        self.draw(&self.families()[..SMALL_FAMILIES], round)
    }

    /// The first case of the official size.
    pub fn full_size(self) -> Option<Case> {
        let is_smaller = |&(_, side, ..): &Family| side < self.test.day.official_side();
        let first = self.families().partition_point(is_smaller);
        self.draw(&self.families()[first..], 0).next()
    }

    fn draw(self, families: &'static [Family], round: u64) -> impl Iterator<Item = Case> {
        let random = Random::new(Random::new(self.test.seed).next().wrapping_add(round));
        let mut maker = Maker { day: self.test.day, shape: self.shape(), random };
        let fewer = if self.is_padded { FEWER_IF_PADDED } else { 1 };
        let wanted = families.iter().flat_map(move |family| vec![family; family.0.div_ceil(fewer)]);
        wanted.filter_map(move |&(_, side, keys, has_doors)| {
            (0..MOST_DRAWS).find_map(|_| {
                let mut grid = maker.grid(side, keys)?;
                if keys > 0 && !has_doors {
                    grid.clear(&grid.find(u8::is_ascii_uppercase));
                }
                self.case(grid).filter(|case| self.tells_parts_apart(case))
            })
        })
    }

    /// Whether each part that is asked has an answer, and it is not the other's.
    fn tells_parts_apart(self, case: &Case) -> bool {
        let has_answer = |part: Part| case.answer(part).is_some() || !part.is_among(self.test.part);
        Part::ALL.into_iter().all(has_answer) && case.answers[0] != case.answers[1]
    }
}

fn core_with_reasons(day: Day) -> impl Iterator<Item = (&'static str, Sketch)> {
    let data = match day {
        Day::Fourteen => include_str!("day14.txt"),
        Day::Eighteen => include_str!("day18.txt"),
    };
    // Each case starts with `: `, which no grid has.
    let cases = data.split(": ").filter_map(|case| case.split_once('\n'));
    cases.map(|(reasons, grid)| (reasons.trim_end(), Sketch::of(&grid.replace('\r', ""))))
}
