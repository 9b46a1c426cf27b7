//! The judge: which of the numbers that a program prints is its answer.
//!
//! The first of these rules that applies decides.
//!
//! 1. The number that the program calls the part's answer, as in `Part 2: 64`.
//! 2. The number at the *place* where the right answer stands in the program's runs, more often
//!    than chance would put it there.
//! 3. The one number that is left beside the other part's answer, or of two the part's own.
//!
//! A *list* is many numbers with one label, such as a load for each spin. The right answer is
//! likely to be somewhere in it, so only its ends can be places.

mod fields;

use std::collections::{BTreeMap, BTreeSet};

pub use rollkey::stress::Answer;
use rollkey::{Day, Part};

pub use fields::means_no_route;
use fields::{Field, fields};

/// What to tell someone whose answer is [`Answer::Unclear`].
pub const HOW_TO_LABEL: &str =
    "Print each answer once, on a line of its own, as 'Part 1: 136' and 'Part 2: 64'.";

/// How many fields are kept at each end of a long output.
const KEPT: usize = 200;
/// Numbers below this often agree by chance.
const SMALL: u64 = 16;

/// What one run printed, with what it should have.
pub struct Output {
    fields: Vec<Field>,
    /// The labels of its lists.
    lists: BTreeSet<String>,
    /// The answers of the parts that were asked.
    right: [Option<u64>; 2],
    /// If both parts have the same answer, the run cannot show which stands where.
    tells_parts_apart: bool,
}

/// A way to pick a field: by its index among those with a label, or among all.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct AnswerPlace {
    label: Option<String>,
    is_from_end: bool,
    index: usize,
}

/// What the runs of one program show about where it prints its answers.
#[derive(Default)]
pub struct Judge {
    /// For each part, the places that fit the runs best.
    places: [Vec<AnswerPlace>; 2],
    lists: BTreeSet<String>,
    /// The labels and values that every run prints, such as a year or an example's answer.
    constants: BTreeSet<(String, Option<u64>)>,
}

impl Output {
    /// `known` has the right answers. The program is asked for both, or for `only` the one.
    pub fn new(printed: &str, day: Day, known: [Option<u64>; 2], only: Option<Part>) -> Self {
        let right =
            Part::ALL.map(|part| known[part as usize].filter(|_| only != Some(other(part))));
        let answers: Vec<u64> = right.into_iter().flatten().collect();
        let mut fields = fields(printed, day, &answers);
        let mut counts = BTreeMap::<&str, usize>::new();
        for field in &fields {
            *counts.entry(&field.label).or_default() += 1;
        }
        // Both parts can share a label, and a few numbers can go without one.
        counts.retain(|label, count| *count > if label.is_empty() { 4 } else { 2 });
        let lists: BTreeSet<String> = counts.into_keys().map(String::from).collect();
        let middle = KEPT..fields.len().saturating_sub(KEPT);
        let mut index = 0..;
        fields.retain(|field| {
            let is_right = field.value.is_some_and(|it| answers.contains(&it));
            !index.next().is_some_and(|it| middle.contains(&it)) || is_right || field.name.is_some()
        });
        Self { fields, lists, right, tells_parts_apart: known[0] != known[1] }
    }

    fn right(&self, part: Part) -> Option<u64> {
        self.right[part as usize]
    }

    fn is_right(&self, field: &Field, part: Part) -> bool {
        field.value.is_some() && field.value == self.right(part)
    }

    /// The indices of the fields that can be the answer of `part`, by their names.
    fn candidates(&self, part: Part) -> Vec<usize> {
        let named = |name| (0..self.fields.len()).filter(move |&at| self.fields[at].name == name);
        // A program for one part of Day 18 may call it part 1, whichever map it is given.
        let misnamed = self.right(other(part)).is_none().then_some(Some(other(part)));
        let names = [Some(part), None].into_iter().chain(misnamed);
        let mut groups = names.map(|name| named(name).collect::<Vec<_>>());
        groups.find(|group| !group.is_empty()).unwrap_or_default()
    }

    /// The indices of the fields with this label, or of all.
    fn group(&self, label: Option<&String>) -> Vec<usize> {
        let has_label = |&at: &usize| label.is_none_or(|it| *it == self.fields[at].label);
        (0..self.fields.len()).filter(has_label).collect()
    }

    fn pick(&self, place: &AnswerPlace) -> Option<usize> {
        let mut group = self.group(place.label.as_ref()).into_iter();
        if place.is_from_end { group.nth_back(place.index) } else { group.nth(place.index) }
    }

    /// The places of the field `at`.
    fn places(&self, at: usize) -> impl Iterator<Item = AnswerPlace> {
        [Some(&self.fields[at].label), None].into_iter().flat_map(move |label| {
            let group = self.group(label);
            let before = group.partition_point(|&it| it < at);
            let place =
                |is_from_end, index| AnswerPlace { label: label.cloned(), is_from_end, index };
            [place(false, before), place(true, group.len() - 1 - before)]
        })
    }
}

impl Judge {
    /// Learns from all the runs of one program. One run is enough where the output is plain.
    pub fn new<'a>(outputs: impl IntoIterator<Item = &'a Output>) -> Self {
        let outputs: Vec<_> = outputs.into_iter().filter(|it| !it.fields.is_empty()).collect();
        let lists = outputs.iter().flat_map(|it| it.lists.iter().cloned()).collect();
        let mut judge = Self { lists, ..Self::default() };
        if let [first, _, _, ..] = outputs[..] {
            let is_constant = |field: &&Field| {
                let is_same = |it: &Field| it.value == field.value && it.label == field.label;
                // The right answer can be the same in all runs too.
                let is_answer = |part| outputs.iter().all(|it| it.is_right(field, part));
                outputs.iter().all(|it| it.fields.iter().any(is_same))
                    && !Part::ALL.into_iter().any(is_answer)
            };
            let constants = first.fields.iter().filter(is_constant);
            judge.constants = constants.map(|it| (it.label.clone(), it.value)).collect();
        }
        judge.places = Part::ALL.map(|part| judge.best_places(&outputs, part));
        judge
    }

    /// A [`SMALL`] number stands at a given place by chance about once in as many runs. So it
    /// scores its value there, and chance scores 1 a run. One of four digits is no chance at all.
    fn best_places(&self, outputs: &[&Output], part: Part) -> Vec<AnswerPlace> {
        let mut scores = BTreeMap::<AnswerPlace, u64>::new();
        for output in outputs.iter().filter(|it| it.tells_parts_apart) {
            let Some(right) = output.right(part) else { continue };
            let hits = output.candidates(part).into_iter().filter(|&at| {
                let field = &output.fields[at];
                field.value == Some(right)
                    && (!field.is_aside || right >= 1000 || outputs.len() > 2)
            });
            for at in hits.take(2 * KEPT) {
                for place in output.places(at).filter(|it| self.can_hold(output, at, it, part)) {
                    *scores.entry(place).or_default() +=
                        if right < 1000 { right.min(SMALL) } else { 1000 };
                }
            }
        }
        scores.retain(|place, score| {
            *score >= 2 * outputs.len() as u64
                && !outputs.iter().any(|output| self.refutes(output, place, part))
        });
        let rank = |(place, &score): (&AnswerPlace, &u64)| (score, place.label.is_some());
        let best = scores.iter().map(rank).max();
        scores.iter().filter(|&it| Some(rank(it)) == best).map(|it| it.0.clone()).collect()
    }

    /// In a list, the answers are the first two numbers or the last two. Nor is a list's end the
    /// answer if a number of its size is printed apart, after the list.
    fn can_hold(&self, output: &Output, at: usize, place: &AnswerPlace, part: Part) -> bool {
        let field = &output.fields[at];
        if !self.lists.contains(&field.label) {
            return true;
        }
        let is_inner = place.is_from_end == (part == Part::One);
        let is_alike = |later: &Field| {
            let sizes = later.value.zip(field.value);
            self.is_plain(later) && sizes.is_some_and(|(a, b)| a.max(b) / 2 <= a.min(b))
        };
        place.index <= usize::from(is_inner && output.right(other(part)).is_some())
            && !(part == Part::Two && output.fields[at..].iter().any(is_alike))
    }

    /// Whether the place is in a list, and the right answer is elsewhere in that list.
    fn refutes(&self, output: &Output, place: &AnswerPlace, part: Part) -> bool {
        let is_right = |field: &Field| output.is_right(field, part);
        output.pick(place).map(|at| &output.fields[at]).is_some_and(|picked| {
            self.lists.contains(&picked.label)
                && !is_right(picked)
                && output.fields.iter().any(|it| it.label == picked.label && is_right(it))
        })
    }

    fn is_plain(&self, field: &Field) -> bool {
        !field.is_aside && !self.lists.contains(&field.label)
    }

    /// What the program answered for `part` in one of its runs.
    pub fn answer(&self, output: &Output, part: Part) -> Answer {
        let others = self.named_or_placed(output, other(part));
        let found = self.named_or_placed(output, part).or_else(|| self.left(output, part, others));
        let is_right = |at| Some(at) != others && output.is_right(&output.fields[at], part);
        match found {
            Some(at) => output.fields[at].value.map_or(Answer::NoRoute, Answer::Number),
            None if (0..output.fields.len()).any(is_right) => Answer::Unclear,
            None => Answer::Missing,
        }
    }

    /// Rules 1 and 2.
    fn named_or_placed(&self, output: &Output, part: Part) -> Option<usize> {
        let candidates = output.candidates(part);
        let named = candidates.last().copied().filter(|&at| output.fields[at].name == Some(part));
        let picks: Option<Vec<usize>> =
            self.places[part as usize].iter().map(|place| output.pick(place)).collect();
        let placed = picks.and_then(|picks| {
            let first = *picks.first().filter(|at| candidates.contains(at))?;
            let is_same = |&at: &usize| output.fields[at].value == output.fields[first].value;
            picks.iter().all(is_same).then_some(first)
        });
        placed.or(named)
    }

    /// Rule 3. `others` is the field of the other part's answer.
    fn left(&self, output: &Output, part: Part, others: Option<usize>) -> Option<usize> {
        let mut left = output.candidates(part);
        left.retain(|&at| Some(at) != others && self.is_plain(&output.fields[at]));
        let varies = |it: &Field| !self.constants.contains(&(it.label.clone(), it.value));
        let varying = left.iter().copied().filter(|&at| varies(&output.fields[at])).collect();
        [varying, left].into_iter().find_map(|left| match left[..] {
            [only] if others.is_some() || output.right(other(part)).is_none() => Some(only),
            [_, _] if others.is_none() => Some(left[part as usize]),
            _ => None,
        })
    }
}

const fn other(part: Part) -> Part {
    match part {
        Part::One => Part::Two,
        Part::Two => Part::One,
    }
}

#[cfg(test)]
mod tests;
