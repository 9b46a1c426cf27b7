//! One visit to a branch: tune its prices, look for routes, and choose where to split it.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::assignment::LARGEST_COST;
use super::branch::Branch;
use super::candidates::Candidate;
use super::deadlocks::Needs;
use super::prices::Prices;
use super::scales::{Scales, Weighing};
use crate::day18::map::{KEYS, Key, KeySet, Route, SPOTS};
use crate::day18::problem::Problem;
use crate::day18::tuning::Work;

/// What a visit leaves of a branch.
pub enum Verdict {
    /// It has no better route.
    Closed,
    /// It is worth another visit.
    Again,
    /// Try the first of these keys before the second, and then the other way round.
    Split(Key, Key),
}

/// What a visit works with, kept from one to the next.
pub struct Visitor<'a> {
    problem: &'a Problem,
    /// Lengths are multiplied by this, so that prices can be fractions of a step.
    scale: i32,
    /// Only routes shorter than this matter.
    pub best: u64,
    /// The route that last lowered `best`.
    pub found: Option<Route>,
    pub work: Work,
    scales: Scales,
    /// How often the way into each key needed each other key, within a deadlock.
    conflicts: [[u32; KEYS]; KEYS],
    knots: Vec<KeySet>,
    /// For each spot, the slack and the index of each candidate that leaves it.
    exits: [Vec<(i32, u32)>; SPOTS],
}

impl<'a> Visitor<'a> {
    pub fn new(problem: &'a Problem, best: u64) -> Self {
        Self {
            problem,
            scale: (LARGEST_COST as u64 / best.max(1)).clamp(1, 64) as i32,
            best,
            found: None,
            work: 0,
            scales: Scales::default(),
            conflicts: [[0; KEYS]; KEYS],
            knots: Vec::new(),
            exits: [const { Vec::new() }; SPOTS],
        }
    }

    /// A scaled bound above this closes a branch.
    const fn cutoff(&self) -> i32 {
        (self.best as i32 - 1) * self.scale
    }

    #[simd]
    pub fn visit<S: Simd>(&mut self, simd: S, branch: &mut Branch) -> Verdict {
        self.tune(simd, branch).unwrap_or(Verdict::Closed)
    }

    /// `None` as soon as the branch is seen to have no better route.
    #[inline(always)]
    fn tune<S: Simd>(&mut self, simd: S, branch: &mut Branch) -> Option<Verdict> {
        (branch.at_least < self.best && branch.settle(self.problem, &mut self.work))
            .then_some(())?;
        self.scales.lay_out(&branch.candidates, self.scale);
        self.conflicts = [[0; KEYS]; KEYS];
        let (mut prices, mut highest) = (branch.prices.clone(), i32::MIN);
        for adjustment in 0..branch.schedule.adjustments_per_visit {
            let weighing = self.scales.weigh(simd, &branch.candidates, &prices, &mut self.work)?;
            if weighing.bound > highest {
                highest = weighing.bound;
                branch.prices.clone_from(&prices);
            }
            let needs = self.inspect(branch, &weighing, &mut prices);
            if adjustment % 10 == 0 {
                self.complete_greedily(&branch.candidates, &weighing);
            }
            (highest <= self.cutoff()).then_some(())?;
            let gap = (self.cutoff() + self.scale - weighing.bound)
                .min(weighing.bound.abs() / 8 + self.scale);
            let pull = branch.schedule.rate * gap as f32;
            branch.schedule.rate *= branch.schedule.decay;
            if !prices.adjust(&needs, pull) {
                branch.schedule.visits = 1;
                break;
            }
        }
        branch.at_least = branch.at_least.max((highest.max(0) as u64).div_ceil(self.scale as u64));

        let Weighing { bound, assignment, .. } =
            self.scales.weigh(simd, &branch.candidates, &branch.prices, &mut self.work)?;
        let (spare, mut priced) = (self.cutoff() - bound, self.scales.priced.iter());
        let mut keeps = |way: &Candidate| {
            priced
                .next()
                .is_some_and(|&cost| assignment.slack(way.key.into(), way.spot(), cost) <= spare)
        };
        let kept: Vec<Candidate> = branch.candidates.iter().copied().filter(&mut keeps).collect();
        branch.schedule.visits -= 1;
        let mut pair = self.most_contested(branch);
        if pair.is_none() && branch.schedule.visits == 0 {
            // Without prices, the cheapest assignment is the branch's best route or has a deadlock.
            let weighing =
                self.scales.weigh(simd, &branch.candidates, &Prices::default(), &mut self.work)?;
            self.inspect(branch, &weighing, &mut Prices::default());
            pair = Some(self.most_contested(branch)?);
        }
        branch.candidates = kept;
        Some(match pair {
            Some((first, second)) if branch.schedule.visits == 0 => Verdict::Split(first, second),
            _ => Verdict::Again,
        })
    }

    /// Takes note of the chosen ways: of their route if they are one, and else of their deadlocks.
    #[inline(always)]
    fn inspect(&mut self, branch: &Branch, weighing: &Weighing, prices: &mut Prices) -> Needs {
        let keys = self.problem.order.wanted;
        let way = |key: Key| &branch.candidates[weighing.chosen[key] as usize];
        let (mut needs, mut walked) = (Needs::NONE, Needs::NONE);
        for key in keys.iter() {
            (needs.0[key], walked.0[key]) = (way(key).needs, way(key).needs | way(key).doors);
        }
        needs.knots(keys, &mut self.knots);
        for &knot in &self.knots {
            prices.consider(knot);
            let mut left = knot;
            while let Some(key) = left.iter().next() {
                let cycle = needs.shortest_cycle(key, knot);
                prices.consider(cycle);
                left -= cycle;
            }
        }
        if walked != needs {
            walked.knots(keys, &mut self.knots);
        }
        for &knot in &self.knots {
            for key in knot.iter() {
                (walked.0[key] & knot).iter().for_each(|other| self.conflicts[key][other] += 1);
            }
        }
        if self.knots.is_empty() {
            self.offer(walked.sorted(keys).into_iter().map(way));
        }
        needs
    }

    /// Builds a route by always taking the open way with the least slack.
    fn complete_greedily(&mut self, candidates: &[Candidate], weighing: &Weighing) {
        self.work += 10 * candidates.len() as Work;
        self.exits.iter_mut().for_each(Vec::clear);
        for (at, (way, &priced)) in candidates.iter().zip(&self.scales.priced).enumerate() {
            let slack = weighing.assignment.slack(way.key.into(), way.spot(), priced);
            self.exits[way.spot()].push((slack, at as u32));
        }
        let (mut state, mut ways) = (self.problem.start, Vec::with_capacity(KEYS));
        while !state.wanted().is_empty() {
            let (wanted, mut best) = (state.wanted(), (i32::MAX, 0));
            for exits in state.spots().map(|spot| &self.exits[spot]) {
                self.work += 2 * exits.len() as Work;
                for &(slack, at) in exits {
                    let way = &candidates[at as usize];
                    let is_open = wanted.contains(way.key.into())
                        & ((way.needs | way.doors) & wanted).is_empty();
                    best = best.min((if is_open { slack } else { i32::MAX }, at));
                }
            }
            if best.0 == i32::MAX {
                return;
            }
            let way = &candidates[best.1 as usize];
            ways.push(way);
            state = state.after(way.bare());
        }
        self.offer(ways.into_iter());
    }

    fn offer<'w>(&mut self, ways: impl Iterator<Item = &'w Candidate> + Clone) {
        let steps = ways.clone().map(|way| way.length as u64).sum();
        if steps < self.best {
            self.best = steps;
            self.found = Some(Route { steps, moves: ways.map(Candidate::bare).collect() });
        }
    }

    /// The unordered pair of keys that most often needed each other, the more often needed first.
    fn most_contested(&self, branch: &Branch) -> Option<(Key, Key)> {
        let (keys, mut best) = (self.problem.order.wanted, (1, None));
        for key in keys.iter() {
            for other in (keys - branch.before[key]).iter() {
                let (there, back) = (self.conflicts[key][other], self.conflicts[other][key]);
                let score = (4 * there + 1) * (4 * back + 1);
                if score > best.0 && there >= back && !branch.before[other].contains(key) {
                    best = (score, Some((other, key)));
                }
            }
        }
        best.1
    }
}
