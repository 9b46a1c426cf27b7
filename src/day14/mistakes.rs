//! What programs with a known mistake answer.

use ahash::AHashMap;

use super::board::Board;
use super::direction::Tilt;
use super::options::Options;
use super::outcome::Solution;
use crate::limits::Resources;
use crate::mistake::{Mistake, NO_NUMBER, Predictions};
use crate::puzzle::Part;

const BILLION: u64 = 1_000_000_000;
/// The loads are followed for at most this many spins, and for fewer on a large board.
const MOST_SPINS: u64 = 10_000;
const MOST_CELLS_SPUN: u64 = 1 << 30;

/// What a right program finds on one board. The mistaken answers follow from it.
pub struct Truth {
    board: Board,
    part: Part,
    /// The board that a right program weighs.
    weighed: Board,
    /// For part 2, the load after each spin from none, up to the first board that comes again.
    loads: Vec<u64>,
    cycle: Option<Lap>,
    resources: Resources,
}

/// A cycle, true or imagined.
#[derive(Clone, Copy)]
struct Lap {
    offset: u64,
    period: u64,
}

impl Lap {
    /// The first spin after which the board is as it is after `spin`.
    fn first_like(self, spin: u64) -> u64 {
        spin.checked_sub(self.offset).map_or(spin, |inside| self.offset + inside % self.period)
    }
}

impl Truth {
    /// `None` for a map, or at a limit of the `resources`.
    pub fn new(text: &str, part: Part, resources: &Resources) -> Option<Self> {
        let board: Board = text.parse().ok()?;
        let weighed = tilted(&board, Tilt::North);
        let loads = vec![board.load()];
        let spins = MOST_SPINS.min(MOST_CELLS_SPUN / text.len() as u64);
        let mut truth =
            Self { board, part, weighed, loads, cycle: None, resources: resources.clone() };
        if part == Part::Two {
            let solve = |options| truth.solve(&truth.board, options);
            let weighed = solve(Options::default().with_board(true))?.board?;
            let cycle = solve(Options::default().with_cycle(true)).and_then(|solution| {
                let cycle = solution.cycle?;
                Some(Lap { offset: cycle.offset, period: cycle.period.to_u64()? })
            });
            let traced = solve(Options::default().with_spins(spins).with_trace(true));
            truth.loads.extend(traced.and_then(|solution| solution.trace).unwrap_or_default());
            truth = Self { weighed, cycle, ..truth };
        }
        Some(truth)
    }

    fn solve(&self, board: &Board, options: Options) -> Option<Solution> {
        self.resources.check_interrupt().ok()?;
        board.solve(&options.with_part(Part::Two).with_resources(self.resources.clone())).ok()
    }

    pub fn answers(&self, mistake: Mistake) -> Predictions<'_> {
        let board = &self.board;
        let load = self.weighed.load();
        let rocks = || board.rows().map(|row| row.matches('O').count() as u64).sum::<u64>();
        let answers = match (mistake, self.part) {
            (Mistake::NoTilt, _) => vec![board.load()],
            (Mistake::RowsOffByOne, _) => vec![load + rocks(), load - rocks()],
            (Mistake::RowsFromTop, _) => {
                let from_zero = rocks() * board.height() as u64 - load;
                vec![from_zero, from_zero + rocks()]
            }
            (Mistake::WidthForHeight, _) => {
                let [width, height] = [board.width(), board.height()].map(|n| rocks() * n as u64);
                vec![(load + width).checked_sub(height).unwrap_or(NO_NUMBER)]
            }
            (Mistake::WrongDirection, Part::One) => {
                [Tilt::South, Tilt::West].map(|tilt| tilted(board, tilt).load()).into()
            }
            (Mistake::ExtraTilt, Part::Two) => vec![tilted(&self.weighed, Tilt::North).load()],
            (Mistake::WrongOrder, Part::Two) => return Box::new([self.mirrored()].into_iter()),
            (Mistake::OtherSpin, Part::Two) => {
                let unknown = self.lap().is_none().then_some(None);
                return Box::new(self.loads[1..].iter().copied().map(Some).chain(unknown));
            }
            (_, Part::Two) => {
                let stops = self.stops(mistake).into_iter();
                return Box::new(stops.map(|spins| self.after(spins?)));
            }
            (_, Part::One) => Vec::new(),
        };
        Box::new(answers.into_iter().map(Some))
    }

    /// Part 2 with west and east exchanged, which changes no rock's weight.
    fn mirrored(&self) -> Option<u64> {
        let rows = self.board.rows().map(|row| row.chars().rev().collect::<String>() + "\n");
        self.solve(&rows.collect::<String>().parse().ok()?, Options::default())?.part2
    }

    /// The spins after which a program that miscounts them weighs the board, where they are known.
    fn stops(&self, mistake: Mistake) -> Vec<Option<u64>> {
        // A program that does not store the input itself finds no offset below 1.
        let laps =
            [0, 1].map(|first| self.cycle.map(|lap| Lap { offset: lap.offset.max(first), ..lap }));
        let on_laps = |stop: fn(Lap) -> u64| Vec::from(laps.map(|lap| lap.map(stop)));
        match mistake {
            Mistake::SpinEarly => {
                let after_modulo = on_laps(|lap| lap.first_like(BILLION).saturating_sub(1));
                [vec![Some(BILLION - 1)], after_modulo].concat()
            }
            Mistake::SpinLate => vec![Some(BILLION + 1)],
            Mistake::TiltsAsSpins => vec![Some(BILLION / 4)],
            Mistake::ThousandSpins => vec![Some(1000)],
            Mistake::AliasedBoard => on_laps(|lap| lap.offset),
            Mistake::NoOffset => {
                let from_input = on_laps(|lap| BILLION % lap.period);
                [on_laps(|lap| lap.offset + BILLION % lap.period), from_input].concat()
            }
            // The index -1, which many languages take for the last, gives the right board.
            Mistake::IndexBeforeCycle => {
                let stops = laps.iter().zip(0..).map(|(lap, first_stored)| {
                    let stop = lap.as_ref()?.first_like(BILLION + 1);
                    Some(if stop > first_stored { stop - 1 } else { BILLION })
                });
                stops.collect()
            }
            // It looks the load up, or spins on from the repeat.
            Mistake::LoadsAsState => {
                let stops = |first| {
                    let lap = first_repeat(&self.loads, first);
                    [0, 1].map(|laps| lap.map(|lap| laps * lap.period + lap.first_like(BILLION)))
                };
                [stops(0), stops(1)].concat()
            }
            _ => Vec::new(),
        }
    }

    /// The load after so many `spins`.
    fn after(&self, spins: u64) -> Option<u64> {
        let like = self.cycle.map_or(spins, |lap| lap.first_like(spins));
        let known = usize::try_from(like).ok().and_then(|like| self.loads.get(like).copied());
        known.or_else(|| self.solve(&self.board, Options::default().with_spins(spins))?.part2)
    }

    /// The loads once round the cycle, if they were followed that far.
    fn lap(&self) -> Option<&[u64]> {
        let Lap { offset, period } = self.cycle?;
        let from_offset = self.loads.get(usize::try_from(offset).ok()?..)?;
        from_offset.get(..usize::try_from(period).ok()?)
    }

    /// The spin that gives this `load`, in words. One that the cycle has is named by its spin there.
    pub fn spin_with(&self, load: u64) -> Option<String> {
        let spin = self.loads.iter().rposition(|&other| other == load)? as u64;
        Some(match self.cycle {
            Some(lap) if spin >= lap.offset => {
                let [first, last] = [spin, BILLION].map(|spin| lap.first_like(spin));
                let again = format!("and again every {} spins", lap.period);
                format!("spin {first}, {again}; the billionth is like spin {last}")
            }
            Some(lap) => format!("spin {spin}, before the cycle starts at {}", lap.offset),
            None => format!("spin {spin}"),
        })
    }

    /// If `load` is on the cycle: how many of its spins have a wrong load that some named mistake
    /// gives, and the period.
    pub fn chance_of_a_fit(&self, load: u64) -> Option<(usize, usize)> {
        let lap = self.lap().filter(|lap| lap.contains(&load))?;
        let named = Mistake::ALL.iter().filter(|&&mistake| mistake != Mistake::OtherSpin);
        let mut wrong: Vec<u64> =
            named.flat_map(|&mistake| self.answers(mistake)).flatten().collect();
        wrong.retain(|&answer| answer != self.weighed.load());
        Some((lap.iter().filter(|load| wrong.contains(load)).count(), lap.len()))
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
