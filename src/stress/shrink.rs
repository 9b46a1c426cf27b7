//! Delta debugging (Zeller and Hildebrandt, "Simplifying and isolating failure-inducing input",
//! 2002): cut away large pieces and then small ones, and keep each cut after which the solver still
//! fails. No cut may lose a trait of the input's shape, since the solver may count on it, or lead to
//! a case of a later stage.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;
use std::{iter, mem};

use ahash::AHashSet;

use super::case::Case;
use super::sketch::Sketch;
use super::stage::first_stage;
use super::tester::Tester;
use super::trial::Trial;
use crate::puzzle::Day;

const MOST_RUNS: usize = 250;
/// The runs may take this long together, or this many time-outs if that is longer.
const MOST_TIME: Duration = Duration::from_secs(60);
const MOST_TIMEOUTS: u32 = 6;

/// The smallest run that was found to fail like `best`, and whether every cut of it was tried.
/// `prepare` may change or drop a case before it is run, and a run counts only if it `is_kept`.
pub fn shrink<'a, E>(
    tester: &mut Tester<'a, E>,
    mut best: Arc<Trial>,
    prepare: impl Fn(Case) -> Option<Case>,
    is_kept: impl Fn(&mut Tester<'a, E>, &Trial) -> Result<bool, E>,
) -> Result<(Arc<Trial>, bool), E> {
    let plan = tester.plan;
    let day = plan.test.day;
    let parts = |case: &Case| case.answers.map(|answer| answer.is_some());
    let traits: Vec<_> = Sketch::traits(day).iter().filter(|has| has(&best.case.sketch)).collect();
    let mut seen = AHashSet::from([best.case.sketch.clone()]);
    let mut runs_left = MOST_RUNS;
    let mut time_left = MOST_TIME.max(plan.test.timeout.saturating_mul(MOST_TIMEOUTS));

    // After a cut that works it goes on from the same place in the new list, and round again.
    let mut all = cuts(&best.case.sketch, day);
    let mut untried = all.len();
    let mut next = 0;
    while untried > 0 && runs_left > 0 && !time_left.is_zero() {
        let index = next % all.len();
        next = index + 1;
        untried -= 1;
        let case = all[index]
            .apply(&best.case.sketch, day)
            .filter(|grid| seen.insert(grid.clone()) && traits.iter().all(|has| has(grid)))
            .and_then(|grid| plan.case(grid))
            .filter(|case| parts(case) == parts(&best.case))
            .filter(|case| first_stage(case) <= first_stage(&best.case));
        let Some(case) = case.and_then(&prepare) else { continue };
        let trial = tester.run(case)?;
        runs_left -= 1;
        time_left = time_left.saturating_sub(trial.reply.time);
        if trial.fails_like(&best) && is_kept(tester, &trial)? {
            best = trial;
            all = cuts(&best.case.sketch, day);
            untried = all.len();
            next = index;
        }
    }
    Ok((best, untried == 0))
}

/// The case at an earlier stage, unless it is there already: a map without its doors, or a board on
/// which each rock rests on rocks up to the top, and is hemmed in by cubes.
pub fn simplified(case: &Case) -> Option<Sketch> {
    let mut grid = case.sketch.clone();
    if case.day == Day::Eighteen {
        grid.clear(&grid.find(u8::is_ascii_uppercase));
    } else {
        for at in (grid.width..grid.cells.len()).rev() {
            if grid.cells[at] == b'O' {
                grid.cells[at - grid.width] = b'O';
            }
        }
        for at in grid.find(|&cell| cell == b'.') {
            if grid.open_beside(at).any(|beside| grid.cells[beside] == b'O') {
                grid.cells[at] = b'#';
            }
        }
    }
    (grid != case.sketch).then_some(grid)
}

enum Cut {
    /// Takes out rows and columns, and on a centred map those opposite them too.
    Lines(Range<usize>, Range<usize>),
    /// Makes these cells floor.
    Clear(Vec<usize>),
    /// Moves the key at a dead end so many steps back.
    Pull(usize, usize),
    /// Walls up the dead ends that hold no key.
    Prune,
}

/// The cuts of a grid, the boldest of each kind first. Those that can prove an earlier stage lead.
fn cuts(sketch: &Sketch, day: Day) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for marks in marks(sketch, day) {
        let groups = halves(marks.len()).flat_map(|length| pieces(sketch, 0..marks.len(), length));
        cuts.extend(groups.map(|group| Cut::Clear(marks[group].into())));
    }
    if day == Day::Eighteen {
        cuts.push(Cut::Prune);
        for key in sketch.find(u8::is_ascii_lowercase) {
            cuts.extend(halves(sketch.width).map(|steps| Cut::Pull(key, steps)));
        }
    }
    let room = |side: usize| if sketch.is_centred() { 1..side / 2 - 1 } else { 0..side };
    for length in halves(room(sketch.height().max(sketch.width)).len() / 2) {
        let bands = |side| pieces(sketch, room(side), length).into_iter();
        let (rows, columns) = (bands(sketch.height()), bands(sketch.width));
        if sketch.is_square() {
            // To stay square it loses both, which cross on one of the diagonals.
            let pairs = rows.clone().zip(columns.clone()).chain(rows.zip(columns.rev()));
            cuts.extend(pairs.map(|(rows, columns)| Cut::Lines(rows, columns)));
        } else {
            cuts.extend(rows.map(|rows| Cut::Lines(rows, 0..0)));
            cuts.extend(columns.map(|columns| Cut::Lines(0..0, columns)));
        }
    }
    cuts
}

/// The rocks and the cubes, or the keys and the doors.
fn marks(sketch: &Sketch, day: Day) -> [Vec<usize>; 2] {
    match day {
        Day::Fourteen => [b'O', b'#'].map(|mark| sketch.find(|&cell| cell == mark)),
        Day::Eighteen => [sketch.find(u8::is_ascii_lowercase), sketch.find(u8::is_ascii_uppercase)],
    }
}

/// `length`, half of it, and so on down to 1.
fn halves(length: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(length.max(1)), |&length| (length > 1).then_some(length / 2))
}

/// The first pieces of this `length`: all of them on a small grid, and a few on a large one, so that
/// shrinking can finish there.
fn pieces(sketch: &Sketch, whole: Range<usize>, length: usize) -> Vec<Range<usize>> {
    let most = if sketch.is_large() { 4 } else { usize::MAX };
    let starts = whole.clone().step_by(length).filter(|start| start + length <= whole.end);
    starts.take(most).map(|start| start..start + length).collect()
}

impl Cut {
    /// `None` if no rock or no key is left.
    fn apply(&self, old: &Sketch, day: Day) -> Option<Sketch> {
        let mut new = old.clone();
        match self {
            Self::Lines(rows, columns) => {
                let is_mirrored = old.is_centred();
                let is_cut = |band: &Range<usize>, line: usize, side: usize| {
                    band.contains(&line) || is_mirrored && band.contains(&(side - 1 - line))
                };
                let kept = (0..old.cells.len()).filter(|&at| {
                    !is_cut(rows, at / old.width, old.height())
                        && !is_cut(columns, at % old.width, old.width)
                });
                new.cells = kept.map(|at| old.cells[at]).collect();
                new.width =
                    (0..old.width).filter(|&column| !is_cut(columns, column, old.width)).count();
            }
            Self::Clear(cells) => new.clear(cells),
            &Self::Pull(mut at, steps) => {
                for _ in 0..steps {
                    let [back] = new.open_beside(at).collect::<Vec<_>>()[..] else { return None };
                    let is_free = new.cells[back] == b'.' && new.gap(back, new.cells.len() / 2) > 1;
                    is_free.then_some(())?;
                    new.cells[back] = mem::replace(&mut new.cells[at], b'#');
                    at = back;
                }
            }
            Self::Prune => prune(&mut new),
        }
        if day == Day::Eighteen && !new.cells.is_empty() {
            let distances = new.distances(&new.find(|&cell| cell == b'@'));
            for at in (0..distances.len()).filter(|&at| distances[at].is_none()) {
                new.cells[at] = b'#';
            }
            new.mend_letters(old);
        }
        let [rocks_or_keys, _] = marks(&new, day);
        (!rocks_or_keys.is_empty()).then_some(new)
    }
}

fn prune(map: &mut Sketch) {
    let robots = map.find(|&cell| cell == b'@');
    let mut waiting = map.find(|&cell| cell != b'#');
    while let Some(at) = waiting.pop() {
        let beside: Vec<_> = map.open_beside(at).collect();
        let is_bare = map.cells[at] == b'.' || map.cells[at].is_ascii_uppercase();
        if is_bare && beside.len() <= 1 && robots.iter().all(|&robot| map.gap(robot, at) > 1) {
            map.cells[at] = b'#';
            waiting.extend(beside);
        }
    }
}
