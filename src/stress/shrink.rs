//! Delta debugging (Zeller and Hildebrandt, "Simplifying and isolating failure-inducing input",
//! 2002): cut away large pieces and then small ones, and keep each cut after which the solver still
//! fails. No cut may lose a trait of the input's shape, since the solver may count on it.

use std::iter;
use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ahash::AHashSet;

use super::case::Case;
use super::sketch::Sketch;
use super::trial::Trial;
use crate::puzzle::Day;

const MOST_TIME: Duration = Duration::from_secs(10);
/// A length is cut into at most this many pieces.
const MOST_PIECES: usize = 64;
/// Up to this many bands of rows, each is tried with every band of columns.
const MOST_PAIRED: usize = 12;

/// The smallest failing run that was found, and whether there was time to try every cut of it.
/// `attempt` runs the solver if a case is worth it, and gives the run if it fails as it should.
pub fn shrink<E>(
    mut best: Rc<Trial>,
    mut attempt: impl FnMut(Case) -> Result<Option<Rc<Trial>>, E>,
) -> Result<(Rc<Trial>, bool), E> {
    let start = Instant::now();
    let day = best.case.day;
    let parts = best.case.answers.map(|it| it.is_some());
    let needs_early_cycle =
        Case::made(best.case.text.clone(), day).is_some_and(|it| it.has_early_cycle());
    let mut sketch = Sketch::of(&best.case.text);
    let traits: Vec<_> = Sketch::traits(day).iter().filter(|has| has(&sketch)).collect();
    let mut seen = AHashSet::from([sketch.clone()]);
    // After a cut that works it goes on from the same place in the new list, and round again.
    let mut all = cuts(&sketch, day);
    let mut next = 0;
    let mut untried = all.len();
    while untried > 0 && start.elapsed() < MOST_TIME {
        let index = next % all.len();
        next = index + 1;
        untried -= 1;
        let Some(smaller) = all[index].apply(&sketch, day) else { continue };
        if !seen.insert(smaller.clone()) || !traits.iter().all(|has| has(&smaller)) {
            continue;
        }
        let case = Case::made(smaller.to_string(), day).filter(|it| {
            it.answers.map(|it| it.is_some()) == parts
                && (it.has_early_cycle() || !needs_early_cycle)
        });
        if let Some(trial) = case.map(&mut attempt).transpose()?.flatten() {
            next = if smaller.cells.len() < sketch.cells.len() { 0 } else { index };
            best = trial;
            sketch = smaller;
            all = cuts(&sketch, day);
            untried = all.len();
        }
    }
    Ok((best, untried == 0))
}

enum Cut {
    /// Takes out rows and columns, and on a centred map those opposite them too.
    Lines(Range<usize>, Range<usize>),
    /// Makes these cells floor.
    Clear(Vec<usize>),
    /// Moves the key at a dead end one step back.
    Pull(usize),
    /// Walls up the dead ends that hold no key.
    Prune,
}

/// The cuts of a grid, the boldest of each kind first.
fn cuts(sketch: &Sketch, day: Day) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let is_centred = sketch.is_centred();
    let room = |side: usize| if is_centred { 1..side / 2 - 1 } else { 0..side };
    for length in halves(room(sketch.height().max(sketch.width)).len() / 2) {
        let [rows, columns] = [sketch.height(), sketch.width].map(|it| pieces(room(it), length));
        if !sketch.is_square() {
            cuts.extend(rows.into_iter().map(|rows| Cut::Lines(rows, 0..0)));
            cuts.extend(columns.into_iter().map(|columns| Cut::Lines(0..0, columns)));
        } else if rows.len() <= MOST_PAIRED {
            let pairs = rows.iter().flat_map(|rows| columns.iter().map(move |it| (rows, it)));
            cuts.extend(pairs.map(|(rows, columns)| Cut::Lines(rows.clone(), columns.clone())));
        } else {
            cuts.extend(rows.into_iter().map(|both| Cut::Lines(both.clone(), both)));
        }
    }
    for marks in marks(sketch, day) {
        let groups = halves(marks.len()).flat_map(|length| pieces(0..marks.len(), length));
        cuts.extend(groups.map(|group| Cut::Clear(marks[group].into())));
    }
    if day == Day::Eighteen {
        cuts.push(Cut::Prune);
        cuts.extend(sketch.find(u8::is_ascii_lowercase).into_iter().map(Cut::Pull));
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
    iter::successors(Some(length.max(1)), |&it| (it > 1).then_some(it / 2))
}

fn pieces(whole: Range<usize>, length: usize) -> Vec<Range<usize>> {
    let starts = whole.clone().step_by(length).filter(|start| start + length <= whole.end);
    starts.take(MOST_PIECES).map(|start| start..start + length).collect()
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
                new.width = (0..old.width).filter(|&it| !is_cut(columns, it, old.width)).count();
            }
            Self::Clear(cells) => new.clear(cells),
            &Self::Pull(key) => {
                let [back] = old.open_beside(key).collect::<Vec<_>>()[..] else { return None };
                (old.cells[back] == b'.').then_some(())?;
                new.cells[back] = old.cells[key];
                new.cells[key] = b'#';
            }
            Self::Prune => prune(&mut new),
        }
        if day == Day::Eighteen && !new.cells.is_empty() {
            let distances = new.distances(&new.find(|&cell| cell == b'@'));
            let unreachable = new.cells.iter_mut().zip(distances).filter(|it| it.1.is_none());
            unreachable.for_each(|(cell, _)| *cell = b'#');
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
