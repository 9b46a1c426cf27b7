//! One visit to a branch: tune its multipliers, look for routes, and choose where to split it.
//!
//! The cycles among what the chosen ways need are *subtours*, as in a travelling salesman's tour
//! (Dantzig, Fulkerson and Johnson, "Solution of a large-scale traveling-salesman problem", 1954).

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::branch::Branch;
use super::lagrangian::{Relaxation, Relaxed, SetMultipliers, Units};
use crate::day18::map::{KEYS, Key, KeySet, Route};
use crate::day18::problem::{Needs, Problem};
use crate::day18::tuning::Work;
use crate::error::Result;

/// What a visit leaves of a branch.
pub enum Fate {
    /// It has no better route.
    Closed,
    /// It is worth another visit.
    Again,
    /// Try the first of these keys before the second, and then the other way round.
    Split(Key, Key),
}

/// What a visit works with, kept through a round.
pub struct Visitor<'a> {
    problem: &'a Problem,
    units: Units,
    /// Only routes shorter than this one matter.
    best: &'a mut Route,
    pub work: Work,
    relaxation: Relaxation,
    /// How often the way into each key needed each other key, within a subtour.
    conflicts: [[u64; KEYS]; KEYS],
}

impl<'a> Visitor<'a> {
    pub fn new(problem: &'a Problem, units: Units, best: &'a mut Route, work: Work) -> Self {
        Self {
            problem,
            units,
            best,
            work,
            relaxation: Relaxation::new(&problem.resources),
            conflicts: [[0; KEYS]; KEYS],
        }
    }

    /// The most that a better route can cost. A bound above this closes a branch.
    const fn cutoff(&self) -> i32 {
        ((self.best.steps - self.units.base) as i32 - 1) * self.units.scale
    }

    /// After a limit, the branch still has all its routes.
    #[simd]
    pub fn visit<S: Simd>(&mut self, simd: S, branch: &mut Branch) -> Result<Fate> {
        if branch.at_least >= self.best.steps || !branch.propagate(self.problem, &mut self.work)? {
            return Ok(Fate::Closed);
        }
        self.relaxation.lay_out(&branch.candidates, &self.units)?;
        self.conflicts = [[0; KEYS]; KEYS];
        if !self.tune(simd, branch) {
            return Ok(Fate::Closed);
        }
        branch.visits = branch.visits.saturating_sub(1);
        let mut pair = self.most_contested(branch);
        if pair.is_none() && branch.visits == 0 {
            // Without multipliers the costs are the true ones. So the cheapest assignment is the
            // branch's best route, or has a subtour, in which some pair is not ordered yet.
            let mut none = SetMultipliers::default();
            let relaxed = self.relaxation.solve(simd, &branch.candidates, &none, &mut self.work);
            let relaxed = relaxed.expect("`tune` has found an assignment");
            self.inspect(simd, branch, &relaxed, &mut none);
            if relaxed.bound > self.cutoff() {
                return Ok(Fate::Closed);
            }
            pair = Some(self.most_contested(branch).expect("a subtour has an unordered pair"));
        }

        // Reduced-cost fixing. A route costs at least the bound plus the reduced costs of its ways,
        // by the claims of `lagrangian` and `hungarian`. So no better one takes a way whose reduced
        // cost alone passes the cutoff. Without this, the benchmarks' crowds take 2.8 times the
        // work.
        let Branch { candidates, multipliers, .. } = branch;
        let relaxed = self.relaxation.solve(simd, candidates, multipliers, &mut self.work);
        let Relaxed { bound, assignment, .. } = relaxed.expect("`tune` has found an assignment");
        let spare = self.cutoff() - bound;
        let mut costs = self.relaxation.costs.iter();
        candidates.retain(|way| {
            let cost = *costs.next().expect("each candidate has a cost");
            assignment.reduced_cost(way.key.into(), way.spot(), cost) <= spare
        });
        Ok(match pair {
            Some((first, second)) if branch.visits == 0 => Fate::Split(first, second),
            _ => Fate::Again,
        })
    }

    /// The subgradient method. It leaves the branch its best multipliers, and says whether it may
    /// still have a better route.
    #[inline(always)]
    fn tune<S: Simd>(&mut self, simd: S, branch: &mut Branch) -> bool {
        let Units { base, scale, .. } = self.units;
        let mut multipliers = branch.multipliers.clone();
        let mut highest = i32::MIN;
        for _ in 0..branch.schedule.steps {
            let relaxed =
                self.relaxation.solve(simd, &branch.candidates, &multipliers, &mut self.work);
            // A route is an assignment, so without one there is no route.
            let Some(relaxed) = relaxed else { return false };
            if relaxed.bound > highest {
                highest = relaxed.bound;
                branch.multipliers.clone_from(&multipliers);
            }
            let needs = self.inspect(simd, branch, &relaxed, &mut multipliers);
            if highest > self.cutoff() {
                return false;
            }
            // The best route may still be far too long, so aim at most an eighth above the bound.
            let eighth = (relaxed.bound as f32 + base as f32 * scale as f32).abs() / 8.0;
            let gap = ((self.cutoff() - relaxed.bound) as f32).min(eighth) + scale as f32;
            let pull = branch.schedule.rate * gap;
            branch.schedule.rate *= branch.schedule.decay;
            if !multipliers.adjust(simd, &needs, pull) {
                branch.visits = 1;
                break;
            }
        }
        branch.at_least =
            branch.at_least.max(base + (highest.max(0) as u64).div_ceil(scale as u64));
        true
    }

    /// Takes note of the chosen ways: of their route if they are one, and else of their subtours.
    #[inline(always)]
    fn inspect<S: Simd>(
        &mut self,
        simd: S,
        branch: &Branch,
        relaxed: &Relaxed,
        multipliers: &mut SetMultipliers,
    ) -> Needs {
        let keys = self.problem.order.wanted;
        let way = |key: Key| &branch.candidates[relaxed.chosen[key] as usize];
        // `needs` holds for any route that takes these candidates, so it may feed the bound.
        // `walked` adds the doors of the ways that stand in for unlisted ones, so it says if this
        // is a route.
        let (mut needs, mut walked) = (Needs::NONE, Needs::NONE);
        for key in keys.iter() {
            needs.set(key, way(key).needs);
            walked.set(key, way(key).needs | way(key).doors);
        }
        let mut subtours = components(simd, &needs, keys);
        for &subtour in &subtours {
            multipliers.consider(subtour);
        }
        if walked != needs {
            subtours = components(simd, &walked, keys);
        }
        for &subtour in &subtours {
            for key in subtour.iter() {
                let needed = walked.of(key) & subtour;
                needed.iter().for_each(|other| self.conflicts[key][other] += 1);
            }
        }
        let steps = keys.iter().map(|key| way(key).length as u64).sum();
        if subtours.is_empty() && steps < self.best.steps {
            // A key waits for more keys than any that it waits for, so this order can be walked.
            let all = walked.closure(keys);
            let mut moves: Vec<_> = keys.iter().map(|key| way(key).bare()).collect();
            moves.sort_by_key(|next| all.of(next.key).len());
            *self.best = Route { steps, moves };
        }
        needs
    }

    /// The unordered pair of keys that most often needed each other, the more often needed first.
    /// Keys that are far apart count for more, since their order changes the cost more.
    fn most_contested(&self, branch: &Branch) -> Option<(Key, Key)> {
        let keys = self.problem.order.wanted;
        let mut best = (0, None);
        for key in keys.iter() {
            for other in (keys - branch.before[key]).iter() {
                let (there, back) = (self.conflicts[key][other], self.conflicts[other][key]);
                let distance = self.problem.distances.least[key][other] as u64;
                let score = ((4 * there + 1) * (4 * back + 1) - 1) * distance;
                if score > best.0 && there >= back && !branch.before[other].contains(key) {
                    best = (score, Some((other, key)));
                }
            }
        }
        best.1
    }
}

/// The strongly connected components of `keys` that have a cycle.
#[inline(always)]
pub fn components<S: Simd>(simd: S, needs: &Needs, keys: KeySet) -> Vec<KeySet> {
    let all = needs.closure(keys);
    let mut components = Vec::new();
    let mut left = keys.filter(|key| all.of(key).contains(key));
    while let Some(key) = left.first() {
        let component = all.of(key) & all.waiting_for(simd, KeySet::only(key));
        components.push(component);
        left -= component;
    }
    components
}
