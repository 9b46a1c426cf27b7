//! Which of the numbers that a program prints is its answer.
//!
//! 1. The last number that it calls the part's answer, as in `Part 2: 64`.
//! 2. Otherwise the last part has the last number. Part 1 of two has the nearest one before that on
//!    a line of the same wording, or else the one just before. Periods, counts of states and the
//!    like are passed over if that leaves enough.
//!
//! The right answer has no say in this. It can only cast doubt on a reading: see [`rival_line`].

mod numbers;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::trial::{Answer, Trial};
use crate::puzzle::{Day, Part};
pub use numbers::means_no_route;
use numbers::{Number, numbers};

pub const HOW_TO_LABEL: &str =
    "Print each answer once, on a line of its own, as 'Part 1: 136' and 'Part 2: 64'.";

/// How many lines are kept at each end of an output, and how many characters of a line.
const KEPT_LINES: usize = 2000;
const KEPT_WIDTH: usize = 500;
/// More numbers than this with one wording are a list, such as a load for each spin.
const LONGEST_NON_LIST: usize = 4;
/// How many places of the right number are kept at each end of an output.
const KEPT_PLACES: usize = 4;

/// What one run of a program printed, and the answers that are read from it.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// Both ends of its standard output.
    pub out: String,
    /// Both ends of its standard error.
    pub err: String,
    /// For each part, its answer and the line that has it.
    answers: [Option<(Answer, String)>; 2],
    are_labelled: [bool; 2],
    /// For each part, the other places where its right answer stands, with their lines.
    rivals: [BTreeMap<Place, String>; 2],
}

/// Where a number stands in an output.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// The wording of its line.
    wording: String,
    /// Its index among the numbers with that wording: from 0 at their start, or from -1 at their end.
    index: isize,
    /// Whether the right answer could well stand there by chance, or beside a labelled answer.
    is_weak: bool,
}

impl Output {
    /// Reads the answers of both parts, or of `only` the one. The `right` answers never change them.
    #[must_use]
    pub fn new(
        (out, err): (&str, &str),
        day: Day,
        only: Option<Part>,
        right: [Option<u64>; 2],
    ) -> Self {
        // A map with several robots has no part 1.
        let only = only.or(right[0].is_none().then_some(Part::Two));
        let mut all = numbers(out, day, true);
        if only.is_none() && all.len() == 1 {
            // `136,164` is both answers.
            all = numbers(out, day, false);
        }
        let read = read(&all, only);
        let are_labelled = read.map(|index| index.is_some_and(|at| all[at].part.is_some()));
        let answer = |number: &Number<'_>| {
            (
                number.value.map_or(Answer::NoRoute, Answer::Number),
                shortened(number.line.trim(), 80),
            )
        };
        Self {
            out: excerpt(out, KEPT_LINES, KEPT_WIDTH),
            err: excerpt(err, KEPT_LINES, KEPT_WIDTH),
            answers: read.map(|index| Some(answer(&all[index?]))),
            are_labelled,
            rivals: Part::ALL.map(|part| {
                // Where both parts have one answer, its place tells nothing.
                let right = right[part as usize].filter(|_| right[0] != right[1]);
                right
                    .map(|right| places(&all, right, are_labelled[part as usize]))
                    .unwrap_or_default()
            }),
        }
    }

    /// What the program answered for each part.
    #[must_use]
    pub fn answers(&self) -> [Answer; 2] {
        self.answers.each_ref().map(|read| read.as_ref().map_or(Answer::Missing, |read| read.0))
    }

    /// The line from which the answer of `part` was read.
    #[must_use]
    pub fn line(&self, part: Part) -> Option<&str> {
        self.answers[part as usize].as_ref().map(|(_, line)| line.as_str())
    }

    /// Advice on labels, if `part` has none, and its right answer stands in the output.
    #[must_use]
    pub fn doubt(&self, part: Part) -> Option<&'static str> {
        (!self.rivals[part as usize].is_empty() && !self.are_labelled[part as usize])
            .then_some(HOW_TO_LABEL)
    }
}

/// The index of each part's answer.
fn read(all: &[Number<'_>], only: Option<Part>) -> [Option<usize>; 2] {
    let labelled = |part| all.iter().rposition(|number| number.part == Some(part));
    let [one, two] = Part::ALL.map(labelled);
    let is_announced = |number: &Number<'_>| {
        let start = number.line.trim_start().get(.."answer:".len());
        start.is_some_and(|start| start.eq_ignore_ascii_case("answer:"))
            && number.part.is_none()
            && !number.is_aside
    };
    // A line such as `Answer: 64` outranks what was said of part 2 on the way there.
    let announced = all.iter().rposition(is_announced);
    let two = if two.is_some() && announced > one.max(two) { announced } else { two };
    let asked = if only.is_some() { 1 } else { 2 };
    let mut pool: Vec<usize> = (0..all.len()).filter(|&at| all[at].part.is_none()).collect();
    if pool.iter().filter(|&&at| !all[at].is_aside).chain(one.iter().chain(&two)).count() >= asked {
        pool.retain(|&at| !all[at].is_aside);
    }
    let last = pool.last().copied();
    match only {
        // A program for one part of Day 18 may call it part 1, whichever map it is given.
        Some(Part::One) => [one.or(last).or(two), None],
        Some(Part::Two) => [None, two.or(last).or(one)],
        // It has printed no more than its first answer.
        None if one.or(two).is_none() && pool.len() == 1 => [last, None],
        None => {
            let two = two.or(last);
            let mut before = pool.iter().copied().filter(|&at| Some(at) < two);
            let is_alike = |&at: &usize| two.is_some_and(|two| all[at].wording == all[two].wording);
            [one.or(before.clone().rfind(is_alike)).or(before.next_back()), two]
        }
    }
}

/// The places of the unlabelled numbers that are `right`, with their lines.
fn places(all: &[Number<'_>], right: u64, has_label: bool) -> BTreeMap<Place, String> {
    let hits = (0..all.len()).filter(|&at| all[at].value == Some(right) && all[at].part.is_none());
    let mut places = BTreeMap::new();
    for at in hits.clone().take(KEPT_PLACES).chain(hits.rev().take(KEPT_PLACES)) {
        let Number { wording, line, .. } = &all[at];
        let alike = |numbers: &[Number<'_>]| {
            numbers.iter().filter(|number| number.wording == *wording).count()
        };
        let (before, from_here) = (alike(&all[..at]), alike(&all[at..]));
        let is_weak = has_label || all[at].is_aside || before + from_here > LONGEST_NON_LIST;
        for index in [before as isize, -(from_here as isize)] {
            let place = Place { wording: wording.to_string(), index, is_weak };
            places.insert(place, shortened(line.trim(), 80));
        }
    }
    places
}

/// A run that may have been misread, and the line in it that has the right answer of `part`.
///
/// That is so if the right answer stands at one place in half of the runs that read as wrong, or in
/// nine in ten of them at a weak place, and in three runs at least.
pub fn rival_line(trials: &[Arc<Trial>], part: Part) -> Option<(&Trial, &str)> {
    let tells = |trial: &&Arc<Trial>| trial.case.answers[0] != trial.case.answers[1];
    let wrong = trials.iter().filter(|trial| trial.is_wrong(part)).filter(tells);
    let runs = wrong.clone().count();
    wrong.clone().find_map(|trial| {
        let (_, line) = trial.output.rivals[part as usize].iter().find(|&(place, _)| {
            let has_place = |other: &&Arc<Trial>| {
                let mut places = other.output.rivals[part as usize].keys();
                places.any(|own| (&own.wording, own.index) == (&place.wording, place.index))
            };
            let hits = wrong.clone().filter(has_place).count();
            hits >= 3 && 10 * hits >= runs * if place.is_weak { 9 } else { 5 }
        })?;
        Some((&**trial, line.as_str()))
    })
}

/// The first and the last `lines` of a program's output, each cut to `width` characters.
#[must_use]
pub fn excerpt(text: &str, lines: usize, width: usize) -> String {
    let mut all: Vec<&str> = text.lines().collect();
    if all.len() > 2 * lines + 1 {
        all.splice(lines..all.len() - lines, ["…"]);
    }
    all.into_iter().map(|line| shortened(line, width) + "\n").collect()
}

fn shortened(line: &str, width: usize) -> String {
    line.char_indices().nth(width).map_or(line.into(), |(end, _)| [&line[..end], "…"].concat())
}
