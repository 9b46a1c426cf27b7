//! The reasons for the core's cases: the check that each still holds, and the search that found them.

mod board_tests;
mod map_tests;

use std::cmp::Reverse;
use std::fmt::Write;
use std::fs;

use super::{Plan, Shape, core_with_reasons};
use crate::mistake::Mistake;
use crate::puzzle::{Day, Part};
use crate::stress::case::{Case, modest};
use crate::stress::causes::Suspect;
use crate::stress::sketch::Sketch;
use crate::stress::stage::first_stage;
use crate::stress::test::Test;
use crate::stress::tester::OPENING;

/// Why the core needs some cases. Mostly it is a way to go wrong that shows on them.
struct Reason {
    name: String,
    /// How many cases must have it.
    count: usize,
    /// Whether it must hold on the padded case too.
    outlasts_padding: bool,
    test: Box<dyn Fn(&Case) -> bool>,
}

impl Reason {
    fn new(name: impl Into<String>, test: impl Fn(&Case) -> bool + 'static) -> Self {
        Self { name: name.into(), count: 1, outlasts_padding: true, test: Box::new(test) }
    }

    /// Two cases on which every usual way to make a known mistake is wrong.
    fn of_mistake(mistake: Mistake, part: Part) -> Self {
        let name = format!("{mistake}-{}", part.number());
        let is_wrong = move |case: &Case| {
            let fits = |right| case.catalogue(part, &modest()).fits(mistake, right);
            case.answer(part).and_then(fits) == Some(false)
        };
        Self::new(name, is_wrong).times(2)
    }

    fn times(self, count: usize) -> Self {
        Self { count, ..self }
    }

    fn unpadded(self) -> Self {
        Self { outlasts_padding: false, ..self }
    }

    fn holds(&self, case: &Case) -> bool {
        let holds_padded = || {
            let plan = Plan { test: &Test::new(case.day), is_padded: true };
            is_official(case)
                && plan.case(case.sketch.clone()).is_some_and(|case| (self.test)(&case))
        };
        (self.test)(case) && (!self.outlasts_padding || holds_padded())
    }
}

fn is_official(case: &Case) -> bool {
    Sketch::traits(case.day).iter().all(|has| has(&case.sketch))
}

fn reasons(day: Day) -> Vec<Reason> {
    if day == Day::Fourteen { board_tests::reasons() } else { map_tests::reasons() }
}

#[test]
fn each_case_of_the_core_does_its_job() {
    for day in Day::ALL {
        for reason in reasons(day) {
            let chosen = core_with_reasons(day)
                .filter(|(names, _)| names.split(' ').any(|name| name == reason.name));
            let cases: Vec<Case> =
                chosen.map(|(_, grid)| Case::made(&grid, day).unwrap()).collect();
            assert!(cases.len() >= reason.count, "too few cases for {}", reason.name);
            assert!(cases.iter().all(|case| reason.holds(case)), "{}", reason.name);
        }
        for (names, grid) in core_with_reasons(day) {
            assert!(!names.is_empty());
            assert_eq!(grid.is_large(), names.contains("longest-real-route"), "{names}");
        }
    }
}

#[test]
fn each_known_mistake_is_wrong_on_two_cases_of_the_core() {
    for day in Day::ALL {
        let test = Test::new(day).with_shape(Shape::Any);
        let core = Plan { test: &test, is_padded: false }.core();
        // The first is a name for any fault of the cycle, and the second needs a file.
        let unlike = [Mistake::OtherSpin, Mistake::FileForm];
        for &mistake in Mistake::ALL.iter().filter(|mistake| !unlike.contains(mistake)) {
            let shows = |case: &&Case| {
                Part::ALL.iter().any(|&part| case.shows(part, &Suspect::all_of(mistake)))
            };
            let is_of_day = mistake.day().is_none_or(|own| own == day);
            assert!(!is_of_day || core.iter().filter(shows).nth(1).is_some(), "{mistake}");
        }
    }
}

#[test]
fn the_whole_core_can_be_padded_to_the_official_shape() {
    for day in Day::ALL {
        let test = Test::new(day);
        let [small, padded] = [false, true].map(|is_padded| Plan { test: &test, is_padded }.core());
        assert_eq!(small.len(), padded.len());
        for case in padded {
            let grid = Sketch::of(&case.text);
            assert!(Sketch::traits(day).iter().all(|has| has(&grid)), "{grid}");
            assert_eq!(grid.width, day.official_side());
            assert!(
                day == Day::Fourteen || grid.find(u8::is_ascii_alphabetic).len() == 52,
                "{grid}"
            );
        }
    }
}

#[test]
#[ignore = "a tool: it writes the core of boards anew"]
fn find_core_of_boards() {
    find_core(Day::Fourteen, board_tests::candidates());
}

#[test]
#[ignore = "a tool: it writes the core of maps anew"]
fn find_core_of_maps() {
    find_core(Day::Eighteen, map_tests::candidates());
}

/// Greedy set cover. For each reason in turn, of the smallest few candidates that have it, it takes
/// the one that serves the most reasons that are still open.
fn find_core(day: Day, mut candidates: Vec<Case>) {
    const FEW: usize = 40;
    // One case could serve nearly all, but more cases also show more faults that nobody thought of.
    const MOST_SERVED: usize = 8;
    candidates.sort_by_key(|case| (case.size.keys > 8, case.size));
    let reasons = reasons(day);
    let mut needs: Vec<usize> = reasons.iter().map(|reason| reason.count).collect();
    let mut core: Vec<(Case, Vec<usize>)> = Vec::new();
    while let Some(open) = needs.iter().position(|&need| need > 0) {
        let is_new = |case: &&Case| core.iter().all(|(chosen, _)| chosen != *case);
        let fitting = candidates.iter().filter(is_new).filter(|case| reasons[open].holds(case));
        let served = |case: &Case| -> Vec<usize> {
            let served = (0..reasons.len()).filter(|&at| needs[at] > 0 && reasons[at].holds(case));
            served.take(MOST_SERVED).collect()
        };
        let options = fitting.take(FEW).map(|case| (case.clone(), served(case)));
        let best = options.min_by_key(|(_, served)| Reverse(served.len()));
        let Some((case, served)) = best else {
            println!("no case for {}", reasons[open].name);
            needs[open] = 0;
            continue;
        };
        for &at in &served {
            needs[at] -= 1;
        }
        core.push((case, served));
    }

    // The simplest cases open the core. Then come the small ones that show the most, for a test of
    // the first few, and last those on which a faulty search may not end.
    core.sort_by_key(|(case, _)| {
        let is_plain = is_official(case) && case.size.width <= 13;
        (!is_plain, case.size.keys, first_stage(case), case.size)
    });
    core[OPENING..].sort_by_cached_key(|(case, _)| {
        let is_small = case.size.keys <= 8 && case.size.width <= 17;
        let shown = reasons.iter().filter(|reason| is_small && (reason.test)(case)).count();
        (Reverse(shown), case.size.keys, case.size)
    });
    let mut data = String::new();
    for (case, served) in core {
        let names: Vec<&str> = served.iter().map(|&at| reasons[at].name.as_str()).collect();
        write!(data, ": {}\n{}", names.join(" "), case.text).unwrap();
    }
    fs::write(format!("src/stress/plan/day{}.txt", day.number()), data).unwrap();
}
