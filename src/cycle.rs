//! Three ways to find the cycle in `start`, `step(start)`, `step(step(start))`, …
//!
//! Each walks until it knows the period or has taken `limit` steps. A step that fails ends it. A
//! state is a list of items whose length never changes, and each copy of one goes on a `lease`.
//!
//! Brent, "An improved Monte Carlo factorization algorithm" (1980), has both his method and Floyd's.

use std::hash::Hash;

use ahash::AHashMap;

use crate::error::Result;
use crate::limits::Lease;

/// What makes the next state of a state.
pub trait Step<T>: FnMut(&mut Vec<T>) -> Result<()> {}
impl<T, F: FnMut(&mut Vec<T>) -> Result<()>> Step<T> for F {}

/// Where a walk stopped.
pub struct Reached<T> {
    state: Vec<T>,
    steps: u64,
    /// If known, the least period. `state` is then on the cycle.
    pub period: Option<u64>,
}

impl<T> Reached<T> {
    /// The state after `limit` steps, skipping whole laps of the cycle.
    pub fn finish(mut self, limit: u64, mut step: impl Step<T>) -> Result<Vec<T>> {
        let left = limit - self.steps;
        for _ in 0..self.period.map_or(left, |period| left % period) {
            step(&mut self.state)?;
        }
        Ok(self.state)
    }
}

/// Brent's algorithm: compare each state with one saved state, which moves up to the present
/// after twice as long each time.
pub struct Brent<T> {
    saved: Vec<T>,
    saved_hash: u64,
    age: u64,
    /// The age at which the saved state is replaced.
    lifetime: u64,
}

impl<T: Copy + Eq> Brent<T> {
    pub fn new(state: &[T], hash: u64, lease: &mut Lease) -> Result<Self> {
        Ok(Self { saved: lease.copied(state)?, saved_hash: hash, age: 0, lifetime: 1 })
    }

    /// Takes the next state, and gives the period if it has been seen. The hash only spares
    /// comparisons: a match is confirmed on the whole state.
    #[inline]
    pub fn observe(&mut self, state: &[T], hash: u64) -> Option<u64> {
        self.age += 1;
        if hash == self.saved_hash && state == self.saved {
            return Some(self.age);
        }
        if self.age == self.lifetime {
            self.saved.copy_from_slice(state);
            self.lifetime = self.lifetime.saturating_mul(2);
            self.saved_hash = hash;
            self.age = 0;
        }
        None
    }
}

pub fn brent<T: Copy + Eq>(
    mut state: Vec<T>,
    limit: u64,
    mut lease: Lease,
    mut step: impl Step<T>,
    hash: impl Fn(&[T]) -> u64,
) -> Result<Reached<T>> {
    let mut detector = Brent::new(&state, hash(&state), &mut lease)?;
    for steps in 1..=limit {
        step(&mut state)?;
        if let Some(period) = detector.observe(&state, hash(&state)) {
            return Ok(Reached { state, steps, period: Some(period) });
        }
    }
    Ok(Reached { state, steps: limit, period: None })
}

/// Floyd's algorithm: a hare at twice the pace meets the tortoise somewhere on the cycle.
pub fn floyd<T: Copy + Eq>(
    mut tortoise: Vec<T>,
    limit: u64,
    mut lease: Lease,
    mut step: impl Step<T>,
) -> Result<Reached<T>> {
    let mut hare = lease.copied(&tortoise)?;
    for steps in 1..=limit {
        step(&mut tortoise)?;
        step(&mut hare)?;
        step(&mut hare)?;
        if tortoise == hare {
            for period in 1..=steps {
                step(&mut hare)?;
                if hare == tortoise {
                    return Ok(Reached { state: tortoise, steps, period: Some(period) });
                }
            }
        }
    }
    Ok(Reached { state: tortoise, steps: limit, period: None })
}

/// Stores every state until one comes again.
pub fn first_repeat<T: Copy + Eq + Hash>(
    mut state: Vec<T>,
    limit: u64,
    mut lease: Lease,
    mut step: impl Step<T>,
) -> Result<Reached<T>> {
    let mut seen = AHashMap::new();
    for steps in 0..limit {
        if let Some(earlier) = seen.get(&state) {
            return Ok(Reached { period: Some(steps - earlier), state, steps });
        }
        lease.reserve_entries(&mut seen, 1)?;
        seen.insert(lease.copied(&state)?, steps);
        step(&mut state)?;
    }
    Ok(Reached { state, steps: limit, period: None })
}

/// The first step that is on the cycle: where two walkers one period apart first agree.
pub fn offset<T: Copy + Eq>(
    start: &[T],
    period: u64,
    mut lease: Lease,
    mut step: impl Step<T>,
) -> Result<u64> {
    let (mut behind, mut ahead) = (lease.copied(start)?, lease.copied(start)?);
    (0..period).try_for_each(|_| step(&mut ahead))?;
    let mut offset = 0;
    while ahead != behind {
        step(&mut ahead)?;
        step(&mut behind)?;
        offset += 1;
    }
    Ok(offset)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;
    use crate::limits::Resources;

    #[test]
    fn every_walk_finds_every_small_cycle() {
        let lease = || Resources::default().lease();
        for (tail, period) in (0..12).flat_map(|tail| (1..12).map(move |period| (tail, period))) {
            let step = |state: &mut Vec<u64>| {
                state[0] = if state[0] + 1 == tail + period { tail } else { state[0] + 1 };
                Ok(())
            };
            assert_eq!(offset(&[0], period, lease(), step), Ok(tail));
            for limit in (0..40).chain([u64::MAX]) {
                let expected = if limit < tail { limit } else { tail + (limit - tail) % period };
                let hashed = brent(vec![0], limit, lease(), step, |state| state[0]);
                let always_collides = brent(vec![0], limit, lease(), step, |_| 0);
                let stored = first_repeat(vec![0], limit, lease(), step);
                for walk in [hashed, always_collides, floyd(vec![0], limit, lease(), step), stored]
                {
                    let walk = walk.unwrap();
                    assert!(walk.period == Some(period) || walk.steps == limit);
                    assert_eq!(walk.finish(limit, step), Ok(vec![expected]));
                }
            }
        }
    }

    #[test]
    fn storing_stops_at_the_limit_on_memory() {
        let lease = Resources::default().with_max_memory(10_000).lease();
        let count_up = |state: &mut Vec<u8>| {
            state[0] += 1;
            Ok(())
        };
        let walk = first_repeat(vec![0; 1000], 100, lease, count_up);
        assert!(matches!(walk, Err(Error::Memory { .. })));
    }
}
