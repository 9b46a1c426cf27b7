//! The moves from a state, and an *admissible heuristic*: a bound that is never above the true cost
//! of what is left to do.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::cuts::{Cuts, HOPELESS};
use super::dominance::{goes_first, savings, undominated};
use super::held_karp::{FIRST_TUNING, HeldKarp, Multipliers, NO_TUNING, Task, work_of};
use super::pattern::Pattern;
use crate::day18::map::{BareMove, KeySet, MAX_ROBOTS, Route, Spot, State};
use crate::day18::problem::{Problem, Row};
use crate::day18::tuning::{Schedule, Work};
use crate::error::Result;

/// A state, as one route reaches it.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub state: State,
    /// The steps so far.
    pub cost: u32,
    /// No route from here has fewer steps.
    pub bound: u32,
}

impl Arrival {
    pub const fn at(state: State) -> Self {
        Self { state, cost: 0, bound: 0 }
    }

    /// After one more move of so many `steps`. The bound, less those, still holds.
    const fn after(&self, next: BareMove, steps: u32) -> Self {
        let bound = self.bound.saturating_sub(steps);
        Self { state: self.state.after(next), cost: self.cost + steps, bound }
    }

    /// What each move leads to. It is for use outside the hot loops.
    pub fn children(&self, problem: &Problem) -> Result<Vec<Self>> {
        let mut children = Vec::new();
        let level = Level::baseline();
        dispatch!(level, simd => expand(simd, problem, None, self, &mut children, &mut 0))?;
        Ok(children)
    }

    /// No whole route this way is shorter.
    pub const fn estimate(&self) -> u64 {
        self.cost as u64 + self.bound as u64
    }
}

/// The bounds and the dominance rules of `astar`.
pub struct Heuristic<'a> {
    pub problem: &'a Problem,
    cuts: &'a Cuts,
    /// Every best route is taken to end on these keys.
    last_keys: KeySet,
    /// For the detour rule: the least that a route saves by skipping each key.
    savings: Row,
    /// It takes microseconds a state, so only hard maps get it.
    pub held_karp: Option<HeldKarp>,
    /// Where the searches start tuning its multipliers from.
    pub at_start: Multipliers,
    /// For the hardest maps: a pattern database for each robot that is alone in its region.
    pub patterns: Vec<Pattern<'a>>,
}

impl<'a> Heuristic<'a> {
    #[simd]
    pub fn new<S: Simd>(simd: S, problem: &'a Problem, cuts: &'a Cuts, last_keys: KeySet) -> Self {
        let last_keys =
            last_keys & KeySet::union(problem.regions.iter().map(|region| region.last_keys));
        let savings = savings(simd, problem, last_keys);
        let at_start = Multipliers::NONE;
        Self { problem, cuts, last_keys, savings, held_karp: None, at_start, patterns: Vec::new() }
    }

    /// The cut bound of the region of the robot at `spot`. It stops early once it knows that the
    /// bound is no more than `enough`, and then gives some value that is no more than that.
    #[inline(always)]
    fn cut_bound<S: Simd>(&self, simd: S, state: State, spot: Spot, enough: u32) -> u32 {
        let keys = self.problem.region_keys[spot] & state.wanted() & self.problem.lone_keys;
        if keys.is_empty() {
            return 0;
        }
        let counts = self.cuts.counts(simd, self.problem, keys);
        self.cuts.least(counts, spot, keys & self.last_keys, enough)
    }

    /// Gives the `children` of `parent` their cut bounds. A move changes that of one region only.
    #[inline(always)]
    fn add_cut_bounds<S: Simd>(&self, simd: S, parent: State, children: &mut [Arrival]) {
        let Self { problem, cuts, last_keys, .. } = *self;
        let mover = |child: &Arrival| parent.move_to(child.state).from;
        for moves in children.chunk_by_mut(|one, other| mover(one) == mover(other)) {
            let from = mover(&moves[0]);
            let mut others: u32 = 0;
            for spot in parent.leave(from).spots() {
                others = others.saturating_add(self.cut_bound(simd, parent, spot, 0));
            }
            let keys = problem.region_keys[from] & parent.wanted() & problem.lone_keys;
            let counts = cuts.counts(simd, problem, keys);
            for child in moves {
                let key = parent.move_to(child.state).key;
                let left = keys - KeySet::only(key);
                let own =
                    if left.is_empty() { 0 } else { cuts.least(counts, key, left & last_keys, 0) };
                child.bound = others.saturating_add(own).min(HOPELESS);
            }
        }
    }

    /// Adds the Held–Karp bound, with its multipliers tuned for the start, and gives it there.
    pub fn add_held_karp(&mut self) -> u32 {
        self.held_karp = Some(HeldKarp::new(self.problem));
        let (bound, at_start) = self.tuned(self.problem.start, Multipliers::NONE, FIRST_TUNING);
        self.at_start = at_start;
        bound
    }

    /// Grows each pattern database to at most so many `rows`, on a map that has a route of `best`
    /// steps. It says whether any has grown. A table that a limit stops is only a weaker bound, and
    /// the search will meet that limit itself.
    pub fn grow_patterns(&mut self, rows: u64, best: u64) -> bool {
        if self.patterns.is_empty() {
            let starts = self.problem.regions.iter().filter_map(|region| region.lone_robot);
            self.patterns.extend(starts.flat_map(|start| Pattern::new(self.problem, start, best)));
        }
        self.patterns.iter_mut().fold(false, |has_grown, pattern| has_grown | pattern.grow_to(rows))
    }

    /// The route that always makes the move with the least estimate, among the few shortest.
    pub fn greedy_route(&self) -> Result<Route> {
        /// Each costs a bound. Weighing all moves makes the usual crowd take 1.15 times as long.
        const WEIGHED: usize = 10;
        let estimate = |next: &Arrival| {
            let (bound, _) = self.tuned(next.state, self.at_start, NO_TUNING);
            (u64::from(next.cost) + u64::from(bound), next.cost)
        };
        let mut here = Arrival::at(self.problem.start);
        let mut moves = Vec::new();
        loop {
            let mut children = here.children(self.problem)?;
            children.sort_by_key(|child| child.cost);
            let Some(next) = children.into_iter().take(WEIGHED).min_by_key(estimate) else {
                return Ok(Route { steps: here.cost.into(), moves });
            };
            moves.push(here.state.move_to(next.state));
            here = next;
        }
    }

    /// The bound of `state` once `schedule` has tuned some multipliers, and those that give it.
    pub fn tuned(
        &self,
        state: State,
        mut tuned: Multipliers,
        schedule: Schedule,
    ) -> (u32, Multipliers) {
        let level = self.problem.resources.level();
        (dispatch!(level, simd => self.bound(simd, state, &mut tuned, schedule)), tuned)
    }

    /// Gives `arrival` the [bound](Self::bound) if that is higher than its own, and says if it is.
    #[inline(always)]
    pub fn raise<S: Simd>(
        &self,
        simd: S,
        arrival: &mut Arrival,
        multipliers: &mut Multipliers,
        schedule: Schedule,
        work: &mut Work,
    ) -> bool {
        let old = arrival.bound;
        arrival.bound = old.max(self.bound(simd, arrival.state, multipliers, schedule));
        *work += work_of(schedule, arrival.state.wanted());
        arrival.bound > old
    }

    /// The sum over the regions of the highest of the three bounds. It leaves the `multipliers`
    /// that `schedule` has tuned.
    #[simd]
    fn bound<S: Simd>(
        &self,
        simd: S,
        state: State,
        multipliers: &mut Multipliers,
        schedule: Schedule,
    ) -> u32 {
        let problem = self.problem;
        let mut total: u32 = 0;
        for region in &problem.regions {
            let keys = region.keys & state.wanted();
            if keys.is_empty() {
                continue;
            }
            // Only a lone robot has to fetch the prerequisites in its region itself.
            let first = if region.lone_robot.is_some() { problem.ready(simd, keys) } else { keys };
            let mut robots = [0; MAX_ROBOTS];
            let mut count = 0;
            for spot in state.spots().filter(|&spot| problem.region_keys[spot] == region.keys) {
                robots[count] = spot;
                count += 1;
            }
            let task = Task { region, keys, first, robots: &robots[..count] };
            let mut bound = match &self.held_karp {
                Some(held_karp) => held_karp.bound(simd, &task, multipliers, schedule),
                None => 0,
            };
            for pattern in
                self.patterns.iter().filter(|pattern| Some(pattern.start) == region.lone_robot)
            {
                bound = bound.max(pattern.bound(keys, robots[0]));
            }
            bound = bound.max(self.cut_bound(simd, state, robots[0], bound));
            total = total.saturating_add(bound).min(HOPELESS);
        }
        total
    }
}

/// Lists the states that follow `parent`. Without a `heuristic` that is every move, and no bound.
#[inline(always)]
pub fn expand<S: Simd>(
    simd: S,
    problem: &Problem,
    heuristic: Option<&Heuristic<'_>>,
    parent: &Arrival,
    children: &mut Vec<Arrival>,
    work: &mut Work,
) -> Result<()> {
    let state = parent.state;
    children.clear();
    for from in state.spots() {
        let left = problem.region_keys[from] & state.wanted();
        if left.is_empty() {
            continue;
        }
        let costs = &problem.costs(simd, state, from, work)?.store();
        let keys = match heuristic {
            Some(heuristic) => undominated(simd, problem, &heuristic.savings, costs),
            None => costs.load(simd).near(),
        };
        let may_go_first = heuristic.is_some() && problem.regions.len() > 1;
        let is_first = may_go_first && goes_first(simd, problem, from, left, costs);
        if is_first {
            children.clear();
        }
        for key in keys.iter() {
            children.push(parent.after(BareMove { from, key }, costs[key] as u32));
        }
        if is_first {
            break;
        }
    }
    // A forced move needs no bound to choose it. The slow bounds are left to the caller, who may
    // know the state already.
    if let Some(heuristic) = heuristic
        && heuristic.held_karp.is_none()
        && children.len() > 1
    {
        heuristic.add_cut_bounds(simd, state, children);
    }
    Ok(())
}
