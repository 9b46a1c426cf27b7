//! A *pattern database* (Culberson and Schaeffer, "Searching with pattern databases", 1996): the
//! bound that keeps doors shut.
//!
//! Choose some keys of a lone robot's region, the *pattern*. Forget all other keys, and open their
//! doors. That puzzle is small enough to solve for every state at once:
//!
//! ```text
//!     cost[no key wanted][spot] = 0
//!     cost[wanted][spot] = the least, over the keys in `wanted` with no prerequisite in it, of
//!                          the shortest way from spot to key with no door in `wanted`
//!                          + cost[wanted − key][key]
//! ```
//!
//! A set that has a key but lacks one of its dependents is never wanted, so its row is skipped.
//!
//! **No true route from a state is shorter than the cost of its wanted keys in the pattern.** Cut
//! the robot's walk at each of those keys. The pieces keep to the prerequisites, and each is a way
//! to its key that passes no door of a key still wanted. So the recurrence has tried that order,
//! with ways that are no longer. Three things change the numbers, and all round them down: ways
//! that were too many to list count as one without doors, lengths are scaled to fit 16 bits, and
//! sums saturate. Without those, a pattern of all the keys gives one robot's true cost.
//!
//! # The table
//!
//! A row is one vector, with a lane for each spot, so a key costs a broadcast, an add and a min.
//! The lanes include the keys outside the pattern, so every state has its bound in one look-up.
//!
//! Bit `i` of a row's index is set if the pattern's key `i` is wanted. A key that is held is as
//! good as forgotten, so when the pattern gains a key, the old table is the lower half of the new.
//!
//! # Choosing the keys
//!
//! The pattern grows by counterexample. Read the best order off the table, and add the key that
//! costs the most to fit into that order, with its doors shut again.
//!
//! Without this bound, some real maps with three rooms cleared in them take minutes, not 50 ms.

use std::hint::select_unpredictable;

use fearless_simd::{dispatch, prelude::*, u16x32};
use fearless_simd_macros::simd;

use crate::bits::ones;
use crate::day18::map::{KEYS, Key, KeySet, Spot};
use crate::day18::problem::{FAR, Problem};
use crate::error::Result;
use crate::limits::Lease;

/// A *block* of the table has the rows that differ only in so many of the first keys. It is what
/// one thread fills at a time. Tests have few keys, and so get small blocks.
const INNER_KEYS: usize = if cfg!(test) { 2 } else { 12 };

/// A scaled length from each key, and in lane [`KEYS`] from the robot's start.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lengths([u16; 32]);

const NEVER: Lengths = Lengths([u16::MAX; 32]);

/// A way from the spot of a `lane` to a `key`, with its length scaled.
#[derive(Clone, Copy)]
struct Leg {
    doors: KeySet,
    length: u16,
    lane: u8,
    key: u8,
}

pub struct Pattern<'a> {
    problem: &'a Problem,
    /// Where its robot starts.
    pub start: Spot,
    /// In the order of the bits of an index.
    keys: Vec<Key>,
    blocks: Vec<Vec<Lengths>>,
    /// The ways between each pair of spots.
    legs: Vec<Leg>,
    /// Lengths are divided by 2 to this power.
    shift: u32,
    /// What fits in half of the limit on memory, or 0 once a limit has stopped its growth.
    most_rows: u64,
    lease: Lease,
}

impl<'a> Pattern<'a> {
    /// An empty pattern for the robot at `start`, on a map that has a route of `best` steps.
    pub fn new(problem: &'a Problem, start: Spot, best: u64) -> Result<Self> {
        let shift = u64::BITS - (best >> u16::BITS).leading_zeros();
        let mut lease = problem.resources.lease();
        let mut legs = Vec::new();
        let keys = problem.region_keys[start];
        for key in keys.iter() {
            for spot in keys.iter().chain([start]) {
                for way in problem.distances.relaxed_ways(spot, key) {
                    let length = (way.length >> shift).try_into().unwrap_or(u16::MAX);
                    let (lane, key) = (spot.min(KEYS) as u8, key as u8);
                    lease.push(&mut legs, Leg { doors: way.doors, length, lane, key })?;
                }
            }
        }
        let most_rows = problem.resources.max_memory / 2 / size_of::<Lengths>() as u64;
        let blocks = Vec::new();
        Ok(Self { problem, start, keys: Vec::new(), blocks, legs, shift, most_rows, lease })
    }

    /// The robot at `spot` cannot collect the `wanted` keys in fewer steps.
    #[inline(always)]
    pub fn bound(&self, wanted: KeySet, spot: Spot) -> u32 {
        let bits = self.keys.iter().map(|&key| usize::from(wanted.contains(key)));
        let index = bits.rfold(0, |index, bit| index << 1 | bit);
        let Some(block) = self.blocks.get(index >> INNER_KEYS) else { return 0 };
        u32::from(block[index % (1 << INNER_KEYS)].0[spot.min(KEYS)]) << self.shift
    }

    /// Adds keys while the table stays within so many `rows`, and says whether it has added any.
    pub fn grow_to(&mut self, rows: u64) -> bool {
        let old = self.keys.len();
        while 2 << self.keys.len() <= rows.min(self.most_rows)
            && let Some(key) = self.worst_fitting_key()
        {
            self.keys.push(key);
            if self.fill_new_blocks().is_err() {
                self.keys.pop();
                self.most_rows = 0;
            }
        }
        self.keys.len() > old
    }

    /// Fills the upper half of the table, or all of it while it is one block. A block reads only
    /// those with one key fewer, so those with equally many keys can be filled side by side.
    fn fill_new_blocks(&mut self) -> Result<()> {
        let inner_keys = self.keys.len().min(INNER_KEYS);
        let end: usize = 1 << (self.keys.len() - inner_keys);
        for outer_keys in 0..=end.ilog2() {
            let mut layer = Vec::new();
            for index in (end / 2..end).filter(|index| index.count_ones() == outer_keys) {
                layer.push((index, self.lease.with_capacity(1 << inner_keys)?));
            }
            let fill = |(index, rows): &mut (usize, Vec<_>)| self.fill_block(*index, rows);
            self.problem.resources.for_each(layer.len() > 1, &mut layer, fill)?;
            self.blocks.resize(end, Vec::new());
            for (index, rows) in layer {
                self.blocks[index] = rows;
            }
        }
        Ok(())
    }

    fn fill_block(&self, index: usize, rows: &mut Vec<Lengths>) -> Result<()> {
        let resources = &self.problem.resources;
        let (inner, outer) = self.keys.split_at(self.keys.len().min(INNER_KEYS));
        let wanted = KeySet::union(ones(index as u64).map(|bit| KeySet::only(outer[bit])));
        let earlier =
            ones(index as u64).map(|bit| (outer[bit], &self.blocks[index ^ 1 << bit][..]));
        let forgotten = KeySet::ALL - set_of(&self.keys);
        let mut block = Block { pattern: self, forgotten, earlier: earlier.collect(), rows };
        let mut scratch = resources.lease();
        let legs = &mut scratch.copied(&self.legs)?;
        let held = set_of(outer) - wanted;
        dispatch!(resources.level(), simd => {
            block.fill(simd, inner, held, wanted, &[NEVER; KEYS], legs);
        });
        resources.check_interrupt()
    }

    /// The key that makes the table's best order longest, if it is put in at its best place.
    fn worst_fitting_key(&self) -> Option<Key> {
        let Problem { order: prerequisites, distances, region_keys, .. } = self.problem;
        let distance = |spot: Spot, key: Key, wanted: KeySet| {
            let is_ready = !prerequisites.before.of(key).meets(wanted);
            let way = distances.relaxed_ways(spot, key).find(|way| !way.doors.meets(wanted));
            way.filter(|_| is_ready).map_or(FAR, |way| way.length) as u64
        };
        let pattern = set_of(&self.keys);
        let (mut order, mut spot, mut wanted) = (Vec::new(), self.start, pattern);
        while let Some(next) = wanted.iter().min_by_key(|&key| {
            distance(spot, key, wanted) + u64::from(self.bound(wanted - KeySet::only(key), key))
        }) {
            order.push(next);
            spot = next;
            wanted -= KeySet::only(next);
        }
        let length_with = |new: Key, place: usize| {
            let (mut steps, mut spot, mut wanted) = (0, self.start, pattern | KeySet::only(new));
            for &key in order[..place].iter().chain([&new]).chain(&order[place..]) {
                steps += distance(spot, key, wanted);
                spot = key;
                wanted -= KeySet::only(key);
            }
            steps
        };
        let others = (region_keys[self.start] - pattern).iter();
        others.max_by_key(|&new| (0..=order.len()).map(|place| length_with(new, place)).min())
    }
}

fn set_of(keys: &[Key]) -> KeySet {
    KeySet::union(keys.iter().copied().map(KeySet::only))
}

/// A block that is being filled.
struct Block<'a> {
    pattern: &'a Pattern<'a>,
    /// The keys outside the pattern.
    forgotten: KeySet,
    /// Each key past the inner ones that is wanted, and the block that collecting it leads to.
    earlier: Vec<(Key, &'a [Lengths])>,
    rows: &'a mut Vec<Lengths>,
}

impl Block<'_> {
    /// Adds a row for each set of the `undecided` keys: first with the last of them held, and then
    /// with it wanted.
    ///
    /// A look at every way for every row would be slow. So each call hands down the `shortest` open
    /// way to each key, and only those legs that are `pending`: they would be shorter, and wait for
    /// the door of an undecided key. Few are left by the time that all keys are decided.
    #[simd]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        undecided: &[Key],
        held: KeySet,
        wanted: KeySet,
        shortest: &[Lengths; KEYS],
        pending: &mut [Leg],
    ) {
        if self.pattern.problem.order.after.waiting_for(simd, held).meets(wanted) {
            self.rows.resize(self.rows.len() + (1 << undecided.len()), NEVER);
            return;
        }
        let mut shortest = *shortest;
        let open = held | self.forgotten;
        // This moves the legs that stay pending to the front. No branch here could be predicted.
        let mut count = 0;
        for index in 0..pending.len() {
            let Leg { doors, length, lane, key } = pending[index];
            let known = &mut shortest[usize::from(key)].0[usize::from(lane) % 32];
            // No robot passes the door of a wanted key, stands on one, or goes to any other key.
            let faults = (doors.0 | 1 << lane) & wanted.0 | 1 << key & open.0;
            let may_shorten = (faults == 0) & (length < *known);
            *known = select_unpredictable(may_shorten & doors.is_within(open), length, *known);
            pending.swap(count, index);
            count += usize::from(may_shorten & !doors.is_within(open));
        }
        if let Some((&key, rest)) = undecided.split_last() {
            let pending = &mut pending[..count];
            self.fill(simd, rest, held | KeySet::only(key), wanted, &shortest, pending);
            self.fill(simd, rest, held, wanted | KeySet::only(key), &shortest, pending);
        } else {
            self.add_row(simd, wanted, &shortest);
        }
    }

    /// The recurrence, for all spots at once.
    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, wanted: KeySet, shortest: &[Lengths; KEYS]) {
        let index = self.rows.len();
        let Pattern { problem, keys, .. } = self.pattern;
        let ready = problem.ready(simd, wanted);
        let inner = ones(index as u64).map(|bit| (keys[bit], &self.rows[index ^ 1 << bit]));
        let outer = self.earlier.iter().map(|&(key, rows)| (key, &rows[index]));
        let mut least = u16x32::splat(simd, if wanted.is_empty() { 0 } else { u16::MAX });
        for (key, next) in inner.chain(outer) {
            let rest = if ready.contains(key) { next.0[key] } else { u16::MAX };
            least = least.min(u16x32::load_array_ref(simd, &shortest[key].0).saturating_add(rest));
        }
        self.rows.push(Lengths(least.to_array()));
    }
}
