//! The queue of the searches in a graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

/// How many lengths ahead have a list of their own: one for each bit of a word.
const NEAR: usize = u64::BITS as usize;

/// A queue that hands out all its nearest items at once, as a *ring*. Only items far ahead go
/// through a heap, so on an open floor the search is simply breadth first.
pub struct Rings<T> {
    /// How far the latest ring was.
    length: i32,
    /// The items less than [`NEAR`] ahead, by their length modulo that.
    near: [Vec<T>; NEAR],
    /// Bit `i` is set if there are near items `i` ahead.
    ahead: u64,
    far: BinaryHeap<Reverse<(i32, T)>>,
}

impl<T: Ord> Rings<T> {
    pub fn starting_with(item: T) -> Self {
        let near = [const { Vec::new() }; NEAR];
        let mut rings = Self { length: 0, near, ahead: 0, far: BinaryHeap::new() };
        rings.add(0, item);
        rings
    }

    #[inline(always)]
    pub fn add(&mut self, length: i32, item: T) {
        let ahead = (length - self.length) as usize;
        if ahead < NEAR {
            self.near[length as usize % NEAR].push(item);
            self.ahead |= 1 << ahead;
        } else {
            self.far.push(Reverse((length, item)));
        }
    }

    /// Replaces the items in `ring` by the nearest, and gives their length.
    #[inline(always)]
    pub fn take_nearest(&mut self, ring: &mut Vec<T>) -> Option<i32> {
        if self.ahead == 0 {
            self.length = self.far.peek()?.0.0;
        } else {
            self.length += self.ahead.trailing_zeros() as i32;
            self.ahead >>= self.ahead.trailing_zeros();
        }
        while self.far.peek().is_some_and(|top| top.0.0 < self.length + NEAR as i32)
            && let Some(Reverse((length, item))) = self.far.pop()
        {
            self.add(length, item);
        }
        self.ahead &= !1;
        ring.clear();
        mem::swap(ring, &mut self.near[self.length as usize % NEAR]);
        Some(self.length)
    }
}
