//! The cycles among what the chosen ways need.

use crate::day18::map::{KEYS, Key, KeySet};

/// For each key, the keys that it waits for. It fills whole vectors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Needs(pub [KeySet; 32]);

impl Needs {
    pub const NONE: Self = Self([KeySet::EMPTY; 32]);

    /// Those of `keys` that wait for none of them.
    #[inline(always)]
    pub fn free_in(&self, keys: KeySet) -> KeySet {
        let mut free = 0;
        for (key, &needs) in self.0.iter().enumerate() {
            free |= u32::from((needs & keys).is_empty()) << key;
        }
        KeySet(free) & keys
    }

    /// `keys` in an order that meets all needs, as far as there is one.
    #[inline(always)]
    pub fn sorted(&self, mut keys: KeySet) -> Vec<Key> {
        let mut sorted = Vec::with_capacity(KEYS);
        while !self.free_in(keys).is_empty() {
            sorted.extend(self.free_in(keys).iter());
            keys -= self.free_in(keys);
        }
        sorted
    }

    /// The strongly connected parts of `keys` that have a cycle.
    #[inline(always)]
    pub fn knots(&self, keys: KeySet, knots: &mut Vec<KeySet>) {
        // Warshall's algorithm.
        let mut all = self.0.map(|needs| needs.0);
        for key in keys.iter() {
            let through = all[key];
            for needs in &mut all {
                *needs |= if *needs >> key & 1 != 0 { through } else { 0 };
            }
        }
        knots.clear();
        let mut left = keys.filter(|key| all[key] >> key & 1 != 0);
        while let Some(key) = left.iter().next() {
            // Keys on cycles wait for just the same keys if they wait for each other.
            let knot = left.filter(|other| all[other] == all[key]);
            knots.push(knot);
            left -= knot;
        }
    }

    /// The keys of a shortest cycle through `key`, within its `knot`.
    #[inline(always)]
    pub fn shortest_cycle(&self, key: Key, knot: KeySet) -> KeySet {
        let (mut rings, mut count) = ([KeySet::EMPTY; KEYS], 0);
        let (mut ring, mut seen) = (self.0[key] & knot, KeySet::EMPTY);
        while !ring.contains(key) {
            rings[count] = ring;
            (count, seen) = (count + 1, seen | ring);
            ring = (ring.iter().fold(KeySet::EMPTY, |all, one| all | self.0[one]) & knot) - seen;
        }
        let (mut cycle, mut last) = (KeySet::only(key), key);
        for ring in rings[..count].iter().rev() {
            last = ring.iter().find(|&one| self.0[one].contains(last)).unwrap_or(key);
            cycle |= KeySet::only(last);
        }
        cycle
    }
}
