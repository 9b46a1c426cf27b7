//! What programs with a known mistake answer.
//!
//! ```
//! use rollkey::day14::mistakes::symptoms;
//! use rollkey::{Part, Resources};
//!
//! let found = symptoms(&".O#\n..O\nO..".parse()?, Part::One, &Resources::default());
//! assert!(found.iter().any(|it| (it.id, it.answer) == ("no-tilt", 6)));
//! # Ok::<(), rollkey::Error>(())
//! ```

use ahash::{AHashMap, AHashSet};

use super::board::Board;
use super::direction::Tilt;
use super::options::Options;
use super::outcome::Solution;
use crate::limits::Resources;
use crate::mistake::{Mistake, Prediction};
use crate::puzzle::Part;

/// The answer of a program with a known mistake.
pub type Symptom = Prediction<14>;

const BILLION: u64 = 1_000_000_000;
/// The loads are followed for at most this many spins, and for fewer on a large board.
const MOST_SPINS: u64 = 10_000;
const MOST_CELLS_SPUN: u64 = 1 << 30;

/// What each known mistake gives for one part, the likeliest first. A mistake can give several
/// answers, and gives none if working it out would pass a limit of the `resources`.
#[must_use]
pub fn symptoms(board: &Board, part: Part, resources: &Resources) -> Vec<Symptom> {
    predict(board, part, Mistake::ALL, resources).into_iter().map(Prediction::of_day).collect()
}

/// The symptoms of these `mistakes`: one for each usual way to make each.
pub(crate) fn predict(
    board: &Board,
    part: Part,
    mistakes: &[Mistake],
    resources: &Resources,
) -> Vec<Prediction> {
    let Some(truth) = Truth::new(board, part, resources) else { return Vec::new() };
    let symptoms = mistakes.iter().flat_map(|&mistake| match mistake {
        Mistake::OtherSpin => truth.other_spins(),
        _ => truth.answers(mistake).into_iter().map(|it| Prediction::new(mistake, it)).collect(),
    });
    symptoms.collect()
}

/// What a right program finds on one board. The mistaken answers follow from it.
struct Truth<'a> {
    board: &'a Board,
    part: Part,
    /// The board that a right program weighs.
    weighed: Board,
    /// For part 2, the load after each spin from none, up to the first board that comes again.
    loads: Vec<u64>,
    cycle: Option<Lap>,
    resources: &'a Resources,
}

/// A cycle, true or imagined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lap {
    pub offset: u64,
    pub period: u64,
}

impl Lap {
    /// The cycle of a `solution`, if it has one whose period fits.
    pub fn of(solution: &Solution) -> Option<Self> {
        let cycle = solution.cycle.as_ref()?;
        Some(Self { offset: cycle.offset, period: cycle.period.to_u64()? })
    }

    /// The first spin after which the board is as it is after `spin`.
    fn first_like(self, spin: u64) -> u64 {
        spin.checked_sub(self.offset).map_or(spin, |inside| self.offset + inside % self.period)
    }
}

impl<'a> Truth<'a> {
    fn new(board: &'a Board, part: Part, resources: &'a Resources) -> Option<Self> {
        let weighed = tilted(board, Tilt::North);
        let mut truth = Self { board, part, weighed, loads: Vec::new(), cycle: None, resources };
        if part == Part::Two {
            truth.weighed = truth.solve(board, Options::default().with_board(true))?.board?;
            let cycle = truth.solve(board, Options::default().with_cycle(true));
            truth.cycle = cycle.as_ref().and_then(Lap::of);
            let spins = MOST_SPINS.min(MOST_CELLS_SPUN / (board.width() * board.height()) as u64);
            let traced = truth.solve(board, Options::default().with_spins(spins).with_trace(true));
            truth.loads.push(board.load());
            truth.loads.extend(traced.and_then(|solution| solution.trace).unwrap_or_default());
        }
        Some(truth)
    }

    fn solve(&self, board: &Board, options: Options) -> Option<Solution> {
        self.resources.check_interrupt().ok()?;
        board.solve(&options.with_part(Part::Two).with_resources(self.resources.clone())).ok()
    }

    fn answers(&self, mistake: Mistake) -> Vec<u64> {
        let board = self.board;
        let load = self.weighed.load();
        let rocks = || board.rows().map(|row| row.matches('O').count() as u64).sum::<u64>();
        match (mistake, self.part) {
            (Mistake::NoTilt, _) => vec![board.load()],
            (Mistake::RowsOffByOne, _) => vec![load + rocks(), load - rocks()],
            (Mistake::RowsFromTop, _) => {
                let from_zero = rocks() * board.height() as u64 - load;
                vec![from_zero, from_zero + rocks()]
            }
            (Mistake::WidthForHeight, _) => {
                let [width, height] = [board.width(), board.height()].map(|n| rocks() * n as u64);
                (load + width).checked_sub(height).into_iter().collect()
            }
            (Mistake::WrongDirection, Part::One) => {
                [Tilt::South, Tilt::West].map(|tilt| tilted(board, tilt).load()).into()
            }
            (Mistake::ExtraTilt, Part::Two) => vec![tilted(&self.weighed, Tilt::North).load()],
            (Mistake::WrongOrder, Part::Two) => {
                // To exchange west and east changes no load.
                let rows = board.rows().map(|row| row.chars().rev().collect::<String>() + "\n");
                let mirrored = rows.collect::<String>().parse().ok();
                let spun = mirrored.and_then(|it| self.solve(&it, Options::default()));
                spun.and_then(|solution| solution.part2).into_iter().collect()
            }
            (_, Part::Two) => self.stops(mistake).iter().filter_map(|&it| self.after(it)).collect(),
            (_, Part::One) => Vec::new(),
        }
    }

    /// The spins after which a program that miscounts them weighs the board.
    fn stops(&self, mistake: Mistake) -> Vec<u64> {
        // A program that does not store the input itself finds no offset below 1.
        let laps = self.cycle.iter().flat_map(|&it| [it, Lap { offset: it.offset.max(1), ..it }]);
        match mistake {
            Mistake::SpinEarly => {
                let after_modulo = laps.map(|lap| lap.first_like(BILLION).saturating_sub(1));
                [BILLION - 1].into_iter().chain(after_modulo).collect()
            }
            Mistake::SpinLate => vec![BILLION + 1],
            Mistake::TiltsAsSpins => vec![BILLION / 4],
            Mistake::ThousandSpins => vec![1000],
            Mistake::AliasedBoard => laps.map(|lap| lap.offset).collect(),
            Mistake::NoOffset => {
                laps.flat_map(|lap| [lap.offset, 0].map(|it| it + BILLION % lap.period)).collect()
            }
            // The index -1, which many languages take for the last, gives the right board.
            Mistake::IndexBeforeCycle => {
                let stops = laps.zip(0..).map(|(lap, first_stored)| {
                    let stop = lap.first_like(BILLION + 1);
                    if stop > first_stored { stop - 1 } else { BILLION }
                });
                stops.collect()
            }
            // It looks the load up, or spins on from the repeat.
            Mistake::LoadsAsState => {
                let laps = [0, 1].into_iter().filter_map(|first| first_repeat(&self.loads, first));
                laps.flat_map(|lap| [0, lap.period].map(|it| it + lap.first_like(BILLION)))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// The load after so many `spins`.
    fn after(&self, spins: u64) -> Option<u64> {
        let like = self.cycle.map_or(spins, |lap| lap.first_like(spins));
        let known = usize::try_from(like).ok().and_then(|like| self.loads.get(like).copied());
        known.or_else(|| self.solve(self.board, Options::default().with_spins(spins))?.part2)
    }

    /// Each load on the way. One that the cycle has is named by its spin there.
    fn other_spins(&self) -> Vec<Prediction> {
        let mut seen = AHashSet::new();
        let spins = self.loads.iter().enumerate().skip(1).rev();
        let symptoms = spins.filter(|&(_, &load)| seen.insert(load)).map(|(spin, &load)| {
            let spin = spin as u64;
            let place = match self.cycle {
                Some(lap) if spin >= lap.offset => {
                    let [first, last] = [spin, BILLION].map(|it| lap.first_like(it));
                    let period = lap.period;
                    format!(
                        "{first}, and again every {period} spins; the billionth is like spin {last}"
                    )
                }
                Some(lap) => format!("{spin}, before the cycle starts at {}", lap.offset),
                None => spin.to_string(),
            };
            let plain = Prediction::new(Mistake::OtherSpin, load);
            let message = format!("That is the load after spin {place}. {}", plain.message);
            Prediction { message: message.into(), ..plain }
        });
        symptoms.collect()
    }
}

/// The cycle that the loads seem to have, from the spin `first` on.
fn first_repeat(loads: &[u64], first: usize) -> Option<Lap> {
    let mut seen = AHashMap::new();
    loads.iter().zip(0..).skip(first).find_map(|(load, spin)| {
        seen.insert(load, spin).map(|offset| Lap { offset, period: spin - offset })
    })
}

fn tilted(board: &Board, tilt: Tilt) -> Board {
    let mut board = board.clone();
    board.tilt(tilt);
    board
}
