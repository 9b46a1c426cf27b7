//! The turns of all entrants on one input: how many there are, and what they add up to.

use std::time::Duration;

use rollkey::Day;

use super::entrant::{Entrant, Turn, TurnFailure, own_solves};
use super::workload::{Rules, Workload};
use crate::io::timing::Timing;

/// Without `--repeat`, the most runs of a whole process, and the most solves in one turn.
const MOST_RUNS: u64 = 5;
const MOST_SOLVES: u64 = 100;
/// In process, the entrants take this many turns.
const TURNS: u64 = 3;
/// Without `--repeat`, a turn in process is meant to take no longer.
const TURN_TIME: Duration = Duration::from_secs(1);

/// How all entrants did on one input.
pub struct Heat<'a> {
    pub input: String,
    pub day: Day,
    /// The side of a generated input.
    pub side: Option<usize>,
    /// In a race of whole processes, how long rollkey's solve alone takes.
    pub solve_time: Option<Duration>,
    pub entries: Vec<Entry<'a>>,
}

/// How one entrant did on one input.
pub struct Entry<'a> {
    pub entrant: &'a Entrant,
    /// `None` if no turn gave a time.
    pub timing: Option<Timing>,
    pub failure: Option<TurnFailure>,
}

impl Entry<'_> {
    /// The times that count, which are those of right answers.
    pub fn result(&self) -> Option<Timing> {
        self.timing.filter(|_| self.failure.is_none())
    }
}

impl<'a> Heat<'a> {
    /// The entrants take turns, so that a slow spell of the machine hits all.
    pub fn run(
        entrants: &'a [Entrant],
        work: &Workload,
        rules: &Rules<'_>,
    ) -> anyhow::Result<Self> {
        let rounds = match (rules.in_process, rules.plan.running.repeat) {
            (true, Some(_)) => TURNS,
            // The first turn is one solve, which shows how many fit.
            (true, None) => 1 + TURNS,
            (false, repeat) => repeat.map_or(MOST_RUNS, u64::from),
        };
        let running = entrants.iter().filter(|entrant| entrant.runs_on(work.day));
        let mut lanes: Vec<_> = running.map(|entrant| (entrant, Vec::new())).collect();
        for _ in 0..rounds {
            for (entrant, turns) in &mut lanes {
                if let Some(solves) = next_solves(turns, rules) {
                    turns.push(entrant.turn(work, solves, rules)?);
                }
            }
        }
        let entries = lanes.into_iter().map(|(entrant, mut turns)| Entry {
            entrant,
            timing: summary(&turns, rules.in_process),
            failure: turns.pop().and_then(|turn| turn.failure),
        });
        let &Workload { day, side, .. } = work;
        let baseline = rules.plan.solvers_of(day).next().filter(|_| !rules.in_process);
        let solve_time = baseline.map(|solver| own_solves(solver, work, 1, rules).elapsed);
        Ok(Self { input: work.name.clone(), day, side, solve_time, entries: entries.collect() })
    }

    /// The times of rollkey's first solver, which the others are set against.
    pub fn baseline(&self) -> Option<Timing> {
        self.entries.iter().find(|entry| entry.entrant.day.is_some())?.result()
    }
}

/// How many solves an entrant's turn has after these `turns`. It drops out when it fails, and
/// without `--repeat` when it has used half of the time-out.
fn next_solves(turns: &[Turn], rules: &Rules<'_>) -> Option<u64> {
    if turns.last().is_some_and(|turn| turn.failure.is_some()) {
        return None;
    }
    let repeat = rules.plan.running.repeat.map(u64::from);
    let (None, Some(first)) = (repeat, turns.first()) else { return repeat.or(Some(1)) };
    let timeout = rules.habits.timeout;
    // All of the first turn may have been solving, whatever the program says.
    let safe = (timeout / 3).div_duration_f64(first.elapsed);
    let enough = TURN_TIME.div_duration_f64(first.timing?.least.min(first.elapsed));
    let elapsed: Duration = turns.iter().map(|turn| turn.elapsed).sum();
    (elapsed <= timeout / 2).then(|| (safe.min(enough) as u64).clamp(1, MOST_SOLVES))
}

/// A turn in process has a median of its own, and the least of those counts.
fn summary(turns: &[Turn], in_process: bool) -> Option<Timing> {
    let timings = turns.iter().filter_map(|turn| turn.timing);
    let first = timings.clone().next()?.first;
    let least_median = timings.clone().map(|timing| timing.median).min()?;
    let leasts: Vec<_> = timings.map(|timing| timing.least).collect();
    let Timing { least, median, .. } = Timing::of(&leasts);
    Some(Timing { first, least, median: if in_process { least_median } else { median } })
}
