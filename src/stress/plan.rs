//! The test plan: cases from small to full size, run until one fails, and then the families of
//! cases that tell the stages apart.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::case::Case;
use super::causes::telling;
use super::maker::{Cases, Family, Maker, Scale, Shape};
use super::report::Report;
use super::stage::{Stage, first_stage};
use super::test::Tester;
use super::trial::Trial;
use crate::mistake::Mistake;
use crate::puzzle::{Day, Part};

const USUAL_CASES: usize = 200;
const SMALL_BOARDS: &[Scale] = &[(4, 0), (5, 0), (6, 0), (7, 0), (8, 0), (9, 0), (10, 0)];
const MEDIUM_BOARDS: &[Scale] = &[(14, 0), (20, 0), (33, 0), (50, 0)];
const STILL_BOARDS: &[Scale] = &[(3, 3), (4, 1), (7, 4), (5, 3), (10, 10), (9, 6)];
/// Four mazes round a centre need a side of 4n + 1.
const SMALL_MAPS: &[Scale] = &[(9, 2), (9, 3), (9, 4), (9, 5), (13, 5), (13, 6), (13, 7), (13, 8)];
const MEDIUM_MAPS: &[Scale] = &[(21, 10), (29, 8), (21, 12), (41, 14)];

/// Small cases without end. Among the first are those on which the rare mistakes show.
pub fn small(maker: &mut Maker) -> Cases {
    let mut maker = maker.fork();
    let first_part = maker.part.unwrap_or(Part::One);
    let mut rare = match maker.day {
        Day::Fourteen => vec![(Mistake::NoOffset, Part::Two), (Mistake::LoadsAsState, Part::Two)],
        Day::Eighteen => vec![(Mistake::FirstCost, first_part), (Mistake::RobotsAlone, Part::Two)],
    };
    if (maker.day, maker.shape) == (Day::Eighteen, Shape::Any) {
        rare.push((Mistake::OneWay, first_part));
    }
    rare.retain(|(_, part)| part.is_among(maker.part));
    let mut rare = rare.repeat(2).into_iter();
    let (scales, family) = match maker.day {
        Day::Fourteen => (SMALL_BOARDS, Family::Cycling),
        Day::Eighteen => (SMALL_MAPS, Family::Plain),
    };
    Box::new((0..).map(move |index: usize| {
        let largest = &scales[scales.len() - 2..];
        if index.is_multiple_of(2) {
            maker.case(Family::Plain, scales[index / 2 % scales.len()])
        } else if index % 16 == 7 && maker.day == Day::Eighteen {
            maker.case(Family::Chain, (17, 26))
        } else {
            let cases = maker.cases(family, largest);
            let case = rare.next().and_then(|(mistake, part)| telling(cases, part, mistake, &[]));
            case.unwrap_or_else(|| maker.case(family, largest[index / 2 % 2]))
        }
    }))
}

/// Cases of full size without end, the easiest first. If they `are_real`, all have the official
/// shape and 26 keys.
pub fn full(maker: &mut Maker, are_real: bool) -> Cases {
    /// The extremes of the real boards, by offset and period: an early cycle, a late one and a long
    /// one. With most periods, 1000 spins or a billion tilts give the right board.
    const EXTREMES: [fn(u64, u64) -> bool; 3] = [
        |offset, period| offset < 95 && 999_999_000 % period > 0 && 750_000_000 % period > 0,
        |offset, _| offset > 150,
        |_, period| period > 50,
    ];
    let mut maker = maker.fork();
    let shape = maker.shape;
    Box::new((0..).map(move |index: usize| {
        maker.shape = if index < 3 || are_real { Shape::Official } else { shape };
        match (maker.day, index) {
            (Day::Fourteen, ..3) => loop {
                let board = maker.case(Family::Plain, (100, 0));
                if board.cycle.is_some_and(|it| EXTREMES[index](it.offset, it.period)) {
                    break board;
                }
            },
            (Day::Fourteen, _) => maker.case(Family::Plain, (100, 0)),
            (Day::Eighteen, 0) => maker.case(Family::Chain, (81, 26)),
            (Day::Eighteen, 1) if !are_real => maker.case(Family::Plain, (81, 7)),
            (Day::Eighteen, _) => maker.case(Family::Plain, (81, 26)),
        }
    }))
}

/// Cases of one order of size, and how long they may go on.
struct Tier {
    cases: Cases,
    count: usize,
    /// So many cases are run whatever they take.
    least: usize,
    /// No other is started after this many seconds.
    seconds: u64,
}

impl<E> Tester<'_, E> {
    fn tiers(&mut self) -> Vec<Tier> {
        let Self { test, ref mut maker, needs_full_size, .. } = *self;
        let mut files = test.inputs.clone();
        files.retain(|it| it.is_full_size() || !needs_full_size);
        let all = files.len();
        let files = Tier { cases: Box::new(files.into_iter()), count: all, least: all, seconds: 0 };
        let count = test.cases.unwrap_or(USUAL_CASES);
        if needs_full_size {
            return vec![files, Tier { cases: full(maker, true), count, least: 3, seconds: 8 }];
        }
        let scales = if test.day == Day::Fourteen { MEDIUM_BOARDS } else { MEDIUM_MAPS };
        let mediums = count / 8;
        let fulls = count.saturating_add(28) / 32;
        let smalls = count - mediums - fulls;
        let seconds = if test.cases.is_some() { [u64::MAX, 5, 5] } else { [5, 1, 2] };
        let small = Tier { cases: small(maker), count: smalls, least: 24, seconds: seconds[0] };
        let cases = maker.cases(Family::Plain, scales);
        let medium = Tier { cases, count: mediums, least: 2, seconds: seconds[1] };
        let full = Tier { cases: full(maker, false), count: fulls, least: 2, seconds: seconds[2] };
        vec![files, small, medium, full]
    }

    /// Runs the test's cases. It gives the counts and the notes, and the first run that fails.
    pub fn follow_plan(&mut self) -> Result<(Report, Option<Rc<Trial>>), E> {
        let timeout = self.test.timeout;
        // On a map of many keys a time-out proves nothing, so a quick test does not wait for it.
        let is_quick = self.test.cases.is_none() && !self.needs_full_size;
        let brief = timeout.min(Duration::from_secs(3).max(timeout / 3));
        let mut is_cut_short = false;
        for Tier { cases, count, least, seconds } in self.tiers() {
            let start = Instant::now();
            let first = self.trials.len();
            for (index, case) in cases.take(count).enumerate() {
                let is_made = case.name.is_none();
                if is_made && self.is_too_slow_for(&case, first) {
                    break;
                } else if index >= least && start.elapsed().as_secs() >= seconds {
                    is_cut_short = true;
                    break;
                }
                let is_brief = is_quick && is_made && case.size.keys > 8;
                let trial = self.run(case, if is_brief { brief } else { timeout })?;
                let failed = Some(trial).filter(|it| !it.is_timeout() && !it.passes());
                if let Some(failed) = failed.or_else(|| self.smallest(|it| self.is_hang(it))) {
                    return Ok((self.counts(Some(&failed)), Some(failed)));
                }
            }
        }
        // A program that ends on nothing is not merely slow.
        let never_ends = self.trials.iter().all(|it| it.is_timeout());
        let failed = self.smallest(|_| never_ends);
        let mut report = self.counts(failed.as_deref());
        report.notes.extend(self.slowness());
        if is_cut_short && failed.is_none() {
            let note = "There was no time for all of the cases. To run more, name their number.";
            report.notes.push(note.into());
        }
        Ok((report, failed))
    }

    /// The report of the runs so far, without its failure.
    fn counts(&self, failed: Option<&Trial>) -> Report {
        let ended = || self.matching(|it| !it.is_timeout()).map(|it| &it.case);
        let note =
            "It fails every small case, so it assumes the official size, and was tested there.";
        Report {
            cases: ended().count() + usize::from(failed.is_some_and(Trial::is_timeout)),
            full_size: ended().filter(|it| it.is_full_size()).count(),
            largest: ended().map(|it| it.size).max(),
            notes: self.needs_full_size.then(|| note.into()).into_iter().collect(),
            failure: None,
        }
    }

    /// A time-out ends its tier, which began with the run `first`, and rules out the cases that are
    /// no smaller. Small cases get a second chance, since passes on their like can still prove a hang.
    fn is_too_slow_for(&self, case: &Case, first: usize) -> bool {
        let is_slow = |it: &Trial| it.is_timeout() && it.case.name.is_none();
        let timeouts = self.trials.iter().enumerate().filter(|&(index, it)| {
            is_slow(it) && (index >= first || it.case.size.is_within(case.size))
        });
        timeouts.count() > usize::from(case.is_small())
    }

    /// What a solver that ended on some cases was too slow for.
    fn slowness(&self) -> Option<String> {
        let slow: Vec<&Case> = self.matching(Trial::is_timeout).map(|it| &it.case).collect();
        let ended = self.matching(|it| !it.is_timeout()).map(|it| it.case.size);
        let reach = ended.max_by_key(|&size| (slow.iter().all(|it| it.size != size), size))?;
        let name = |it: &&Case| it.name.clone().unwrap_or(format!("a case of {}", it.size));
        let mut names: Vec<String> = slow.iter().map(name).collect();
        names.dedup();
        let names = (!names.is_empty()).then(|| names.join(" or "))?;
        Some(format!(
            "It did not end in time on {names}. Slow is not wrong, so it was tested up to {reach}: \
             to test more, raise the time-out."
        ))
    }

    /// Whether a run timed out where that cannot be slowness. On a tiny case no right program does
    /// much more than start. Boards of one size differ about threefold in work. Maps differ far
    /// more, and with their keys.
    fn is_hang(&self, trial: &Trial) -> bool {
        let size = trial.case.size;
        let timeout = self.test.timeout;
        let passes = self.matching(Trial::passes);
        if !trial.is_timeout() || size.keys > 8 {
            return false;
        } else if size.side() <= 10 && size.keys <= 5 {
            return passes.filter(|it| it.case.is_small()).any(|it| it.reply.time <= timeout / 3);
        }
        let larger: Vec<_> = passes.filter(|it| size.is_within(it.case.size)).collect();
        let quick = larger.iter().filter(|it| it.reply.time <= timeout / 8).count();
        let needed = if self.test.day == Day::Fourteen { 1 } else { 5 };
        quick >= needed && 4 * quick >= 3 * larger.len()
    }

    /// Runs the families that tell the stages apart, from the simplest on. A solver that needs the
    /// full size gets those that can be made so.
    pub fn probe_stages(&mut self) -> Result<(), E> {
        let is_board = self.test.day == Day::Fourteen;
        let wrong = |new: &[Rc<Trial>], part| new.iter().filter(|it| it.is_wrong(part)).count();
        let first = self.test.part.unwrap_or(Part::One);
        let errors = |new: &[Rc<Trial>]| wrong(new, first) + wrong(new, Part::Two);
        let shows = |new: &[Rc<Trial>]| new.len() >= 12 && wrong(new, first) >= 2;
        if self.needs_full_size {
            let still =
                self.maker.cases(Family::Still, &[(100, 1), (100, 30), (100, 70), (100, 100)]);
            self.probe(still.take(if is_board { 4 } else { 0 }), |_| false)?;
            let real = full(&mut self.maker, true);
            return self.probe(real.take(8), |_| false);
        }
        // A faulty search can take very long on many keys, so it gets those only if it needs them to fail.
        let needs_many_keys = !self.any(|it| !it.passes() && it.case.size.keys <= 8);
        let small = small(&mut self.maker).filter(|it| needs_many_keys || it.size.keys <= 8);
        self.probe(small.take(100), |new| new.len() >= 24 && errors(new) >= 4)?;
        if is_board {
            let still = self.maker.cases(Family::Still, STILL_BOARDS);
            self.probe(still.take(STILL_BOARDS.len()), |_| false)?;
            let large = self.maker.cases(Family::Plain, &[(12, 0), (16, 0), (20, 0)]);
            self.probe(large.take(60), |new| new.len() >= 8 && errors(new) >= 6)?;
        } else if first == Part::Two {
            let lone = self.maker.cases(Family::Lone, &[(13, 8), (17, 16)]);
            self.probe(lone.take(40), shows)?;
        } else {
            let one_key = self.maker.cases(Family::Doorless, &[(9, 1), (13, 1), (17, 1), (29, 1)]);
            self.probe(one_key.take(20), shows)?;
            if !self.any(|it| it.is_wrong(first) && first_stage(&it.case) == Stage::OneKey) {
                let doorless = self.doorless();
                self.probe(doorless.take(80), shows)?;
                let lines = self.maker.cases(Family::Lines, &[(17, 26)]);
                self.probe(lines.take(if needs_many_keys { 4 } else { 0 }), |_| false)?;
            }
        }
        if !self.any(|it| it.case.is_small() && !it.passes()) {
            let full = full(&mut self.maker, false);
            self.probe(full.take(3), |_| false)?;
        }
        Ok(())
    }

    /// Maps without doors: those on which the solver was wrong with them, those on which a poor
    /// search shows, and then any.
    fn doorless(&mut self) -> Cases {
        let wrong = self.matching(|it| it.is_wrong(Part::One) && it.case.size.keys <= 10).take(8);
        let opened = wrong.map(|it| it.case.text.replace(char::is_uppercase, "."));
        let opened: Vec<_> = opened.filter_map(|it| Case::made(it, Day::Eighteen)).collect();
        let any = self.maker.cases(Family::Doorless, &[(9, 4), (13, 8), (13, 6), (17, 7), (29, 6)]);
        let mut maker = self.maker.fork();
        let hard = (0..4).filter_map(move |_| {
            telling(maker.cases(Family::Doorless, &[(13, 7)]), Part::One, Mistake::FirstCost, &[])
        });
        Box::new(opened.into_iter().chain(hard).chain(any))
    }
}
