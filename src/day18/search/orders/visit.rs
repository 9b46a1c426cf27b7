//! One visit to a branch: tune its prices, look for routes, and choose where to split it.

use fearless_simd::{i32x8, prelude::*};
use fearless_simd_macros::simd;

use super::assignment::{Assignment, LARGEST_COST, NO_WAYS};
use super::branch::Branch;
use super::candidates::Candidate;
use super::deadlocks::Needs;
use super::prices::{MOST_SETS, Prices};
use crate::day18::map::{KEYS, Key, KeySet, Route};
use crate::day18::problem::Problem;
use crate::day18::tuning::Work;

const LANES: usize = 8;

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
    /// The branch's candidates, in blocks of one key.
    blocks: Vec<Block>,
    /// Each candidate's scaled length, less the prices of the sets that it is an entry to.
    priced: Vec<i32>,
    /// Where each key's candidates start.
    starts: [usize; KEYS + 1],
    /// How often the way into each key needed each other key, within a deadlock.
    conflicts: [[u32; KEYS]; KEYS],
    knots: Vec<KeySet>,
}

/// Some candidates, one in each lane.
#[derive(Clone, Copy, Default)]
struct Block {
    lengths: [i32; LANES],
    needs: [i32; LANES],
}

/// The cheapest assignment under some prices.
struct Weighing {
    /// No route of the branch is shorter, in scaled steps.
    bound: i32,
    assignment: Assignment,
    /// The candidate that it takes into each key.
    chosen: [u32; KEYS],
}

impl<'a> Visitor<'a> {
    pub fn new(problem: &'a Problem, best: u64) -> Self {
        Self {
            problem,
            scale: (LARGEST_COST as u64 / best.max(1)).clamp(1, 64) as i32,
            best,
            found: None,
            work: 0,
            blocks: Vec::new(),
            priced: Vec::new(),
            starts: [0; KEYS + 1],
            conflicts: [[0; KEYS]; KEYS],
            knots: Vec::new(),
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
        self.lay_out(&branch.candidates);
        self.conflicts = [[0; KEYS]; KEYS];
        let (mut prices, mut highest) = (branch.prices.clone(), i32::MIN);
        for step in 0..branch.schedule.steps_per_visit {
            let weighing = self.weigh(simd, &branch.candidates, &prices)?;
            if weighing.bound > highest {
                highest = weighing.bound;
                branch.prices.clone_from(&prices);
            }
            let needs = self.inspect(branch, &weighing, &mut prices);
            if step % 10 == 0 {
                self.complete_greedily(&branch.candidates, &weighing);
            }
            (highest <= self.cutoff()).then_some(())?;
            let gap = (self.cutoff() + self.scale - weighing.bound)
                .min(weighing.bound.abs() / 8 + self.scale);
            let pull = branch.schedule.rate * gap as f32;
            branch.schedule.rate *= branch.schedule.decay;
            if !prices.step(&needs, pull) {
                branch.schedule.visits = 1;
                break;
            }
        }
        branch.at_least = branch.at_least.max((highest.max(0) as u64).div_ceil(self.scale as u64));

        let Weighing { bound, assignment, .. } =
            self.weigh(simd, &branch.candidates, &branch.prices)?;
        let (spare, mut priced) = (self.cutoff() - bound, self.priced.iter());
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
            let weighing = self.weigh(simd, &branch.candidates, &Prices::default())?;
            self.inspect(branch, &weighing, &mut Prices::default());
            pair = Some(self.most_contested(branch)?);
        }
        branch.candidates = kept;
        Some(match pair {
            Some((first, second)) if branch.schedule.visits == 0 => Verdict::Split(first, second),
            _ => Verdict::Again,
        })
    }

    #[inline(always)]
    fn lay_out(&mut self, candidates: &[Candidate]) {
        self.blocks.clear();
        self.starts = [0; KEYS + 1];
        for ways in candidates.chunk_by(|one, other| one.key == other.key) {
            self.starts[usize::from(ways[0].key) + 1] = ways.len();
            for ways in ways.chunks(LANES) {
                let mut block = Block::default();
                for (lane, way) in ways.iter().enumerate() {
                    block.lengths[lane] = way.length.saturating_mul(self.scale).min(LARGEST_COST);
                    block.needs[lane] = way.needs.0 as i32;
                }
                self.blocks.push(block);
            }
        }
        (0..KEYS).for_each(|key| self.starts[key + 1] += self.starts[key]);
        self.priced.resize(candidates.len() + LANES, 0);
    }

    #[inline(always)]
    fn weigh<S: Simd>(
        &mut self,
        simd: S,
        candidates: &[Candidate],
        prices: &Prices,
    ) -> Option<Weighing> {
        let (keys, mut costs, mut blocks) =
            (self.problem.order.wanted, NO_WAYS, self.blocks.iter());
        self.work += 2500
            + (60 + self.blocks.len() as Work / 4) * prices.0.len() as Work
            + 2 * candidates.len() as Work;
        let mut sets = [(0, 0); MOST_SETS + 1];
        for key in keys.iter() {
            let mut count = 0;
            for &(set, price) in &prices.0 {
                sets[count] = (set.0 as i32, price);
                count += usize::from(set.contains(key));
            }
            let range = self.starts[key]..self.starts[key + 1];
            for (start, block) in range.clone().step_by(LANES).zip(&mut blocks) {
                let needs = i32x8::load_array_ref(simd, &block.needs);
                let mut priced = i32x8::load_array_ref(simd, &block.lengths);
                for &(set, price) in &sets[..count] {
                    priced -= (needs & set)
                        .simd_eq(0)
                        .select(i32x8::splat(simd, price), i32x8::splat(simd, 0));
                }
                self.priced[start..start + LANES].copy_from_slice(&priced.to_array());
            }
            for (way, &priced) in candidates[range.clone()].iter().zip(&self.priced[range]) {
                costs[key][way.spot()] = costs[key][way.spot()].min(priced);
            }
        }
        let assignment = Assignment::cheapest(simd, &costs, keys)?;
        let mut chosen = [0; KEYS];
        for key in keys.iter() {
            let spot = assignment.spot_of[key];
            let is_it = |&at: &usize| {
                (candidates[at].from == spot) & (self.priced[at] == costs[key][usize::from(spot)])
            };
            chosen[key] = (self.starts[key]..self.starts[key + 1]).find(is_it)? as u32;
        }
        Some(Weighing { bound: assignment.cost() + prices.total(), assignment, chosen })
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
        let (mut state, mut ways) = (self.problem.start, Vec::with_capacity(KEYS));
        while !state.wanted().is_empty() {
            let (wanted, mut best) = (state.wanted(), (i32::MAX, 0));
            for key in wanted.iter() {
                for at in self.starts[key]..self.starts[key + 1] {
                    let way = &candidates[at];
                    let is_open =
                        state.stands_at(way.spot()) & ((way.needs | way.doors) & wanted).is_empty();
                    let slack = weighing.assignment.slack(key, way.spot(), self.priced[at]);
                    best = best.min((if is_open { slack } else { i32::MAX }, at));
                }
                self.work += 2 * (self.starts[key + 1] - self.starts[key]) as Work;
            }
            if best.0 == i32::MAX {
                return;
            }
            ways.push(&candidates[best.1]);
            state = state.after(candidates[best.1].bare());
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
