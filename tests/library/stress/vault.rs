//! A right solver of Day 18, with faults of one line that can be switched on.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use ahash::{AHashMap, AHashSet};

/// As for Day 14. The solver is right on maps of the official shape.
pub const FAULTS: &str = "\
    starts-at-one one-key|counts-short one-key|never-west one-key|diagonal one-key\
    |+through-walls one-key|keys-from-b one-key|start-off-by-one one-key|total-from-one one-key\
    |depth-first keys depth-first|greedy keys nearest-key|by-keys keys first-cost|memo-by-keys keys keys-as-state\
    |marks-on-push keys first-cost|keys-as-walls keys|stays-put keys\
    |forgets-steps keys|stops-a-key-early keys|most-steps-first keys|three-moves-only keys\
    |+ignores-key-z keys|mask-in-16-bits keys|most-keys-first keys nearest-key\
    |doors-open doors doors-open|doors-shut doors|door-z-open doors|door-a-open doors\
    |last-door-only doors|any-key-opens doors|doors-cost-a-step doors|doors-are-free doors\
    |door-of-next-key doors|start-as-wall robots|three-robots robots|+centre-stays-open robots|no-split robots other-part\
    |alone robots robots-alone|moves-first-robot robots|names-one-robot robots first-cost|robots-beside robots\
    |distance-in-8-bits size|+gives-up-at-300 size";

/// The steps to a key's cell, and the keys that the way there needs.
#[derive(Clone, Copy)]
struct Way {
    to: usize,
    key: u32,
    length: usize,
    needs: u32,
}

pub struct Vault<'a>(pub &'a str);

impl Vault<'_> {
    fn has(&self, fault: &str) -> bool {
        self.0 == fault
    }

    /// `wrong` if the fault is on, and `right` if not.
    fn or<T>(&self, right: T, fault: &str, wrong: T) -> T {
        if self.has(fault) { wrong } else { right }
    }

    fn bit(&self, letter: u8) -> u32 {
        1 << ((letter.to_ascii_lowercase() - b'a') % self.or(32, "mask-in-16-bits", 16))
    }

    fn is_key(&self, cell: u8) -> bool {
        (self.or(b'a', "keys-from-b", b'b')..=self.or(b'z', "ignores-key-z", b'y')).contains(&cell)
    }

    /// What a way needs once it has passed the door `cell`.
    fn past_door(&self, needs: u32, cell: u8) -> u32 {
        match (self.0, cell) {
            ("doors-open", _) | ("door-z-open", b'Z') | ("door-a-open", b'A') => needs,
            ("doors-shut", _) => u32::MAX,
            ("last-door-only", _) => self.bit(cell),
            ("door-of-next-key", _) => needs | self.bit(cell) << 1,
            ("any-key-opens", _) => needs | 1 << 31,
            _ => needs | self.bit(cell),
        }
    }

    fn ways(&self, cells: &[u8], down: usize, start: usize) -> Vec<Way> {
        let mut queue = VecDeque::from([(start, self.or(0, "starts-at-one", 1), 0)]);
        let mut seen = vec![false; cells.len()];
        let mut ways = Vec::new();
        seen[start] = true;
        while let Some((at, length, mut needs)) =
            if self.has("depth-first") { queue.pop_back() } else { queue.pop_front() }
        {
            let cell = cells[at];
            if self.is_key(cell) && at != start {
                let length = self.or(
                    length - self.or(0, "counts-short", 1),
                    "distance-in-8-bits",
                    length % 256,
                );
                ways.push(Way { to: at, key: self.bit(cell), length, needs });
                needs |= self.or(self.bit(cell), "keys-as-walls", u32::MAX);
            } else if cell.is_ascii_uppercase() {
                needs = self.past_door(needs, cell);
            }
            let at_door = self.or(self.or(1, "doors-cost-a-step", 2), "doors-are-free", 0);
            let length = length + if cell.is_ascii_uppercase() { at_door } else { 1 };
            let (north, south) = (at.wrapping_sub(down), at + self.or(down, "diagonal", down + 1));
            for next in [north, south, self.or(at.wrapping_sub(1), "never-west", at), at + 1] {
                let is_open = cells.get(next).is_some_and(|&it| {
                    it != self.or(b'#', "through-walls", b'\n')
                        && it != self.or(b'\n', "start-as-wall", b'@')
                });
                if is_open && !seen[next] && length < self.or(usize::MAX, "gives-up-at-300", 300) {
                    seen[next] = true;
                    queue.push_back((next, length, needs));
                }
            }
        }
        ways
    }

    /// The steps that collect the `wanted` keys. The doors of the others are open.
    fn search(
        &self,
        table: &AHashMap<usize, Vec<Way>>,
        robots: [usize; 4],
        wanted: u32,
    ) -> Option<usize> {
        let all = table.values().flatten().fold(wanted, |all, way| all | way.key);
        let mut queue = BinaryHeap::from([Reverse((
            0,
            self.or(0, "total-from-one", 1),
            robots,
            all & !wanted,
        ))]);
        let mut seen = AHashSet::new();
        while let Some(Reverse((_, steps, robots, held))) = queue.pop() {
            let name =
                self.or(self.or(robots, "by-keys", [0; 4]), "names-one-robot", [robots[0]; 4]);
            if (all & !held).count_ones() <= self.or(0, "stops-a-key-early", u32::from(held != 0)) {
                return Some(steps);
            } else if !self.has("marks-on-push") && !seen.insert((name, held)) {
                continue;
            }
            let opens = held | u32::from(held != 0 && self.has("any-key-opens")) << 31;
            let movers = robots.iter().enumerate().take(self.or(4, "three-robots", 3));
            let ways = movers.flat_map(|(robot, at)| {
                table.get(at).into_iter().flatten().map(move |it| (robot, it))
            });
            let mut moves: Vec<_> =
                ways.filter(|(_, it)| it.key & held == 0 && it.needs & !opens == 0).collect();
            moves.sort_by_key(|(_, way)| way.length);
            moves.truncate(self.or(self.or(usize::MAX, "greedy", 1), "three-moves-only", 3));
            for (robot, way) in moves {
                let mut moved = robots;
                moved[self.or(robot, "moves-first-robot", 0)] =
                    self.or(way.to, "stays-put", robots[robot]);
                let steps = self.or(steps, "forgets-steps", 0) + way.length;
                let held = held | way.key;
                let rank = self.or(steps, "most-steps-first", usize::MAX - steps);
                let rank = self.or(rank, "most-keys-first", held.count_zeros() as usize);
                if !self.has("marks-on-push") || seen.insert((moved, held)) {
                    queue.push(Reverse((rank, steps, moved, held)));
                }
            }
        }
        None
    }

    /// A robot that is not there stands on cell 0.
    fn steps(&self, cells: &[u8], down: usize, robots: [usize; 4]) -> Option<usize> {
        let keys = (0..cells.len()).filter(|&at| self.is_key(cells[at]));
        let wanted = keys.clone().fold(0, |all, at| all | self.bit(cells[at]));
        let spots = keys.chain(robots).filter(|&at| at > 0);
        let table: AHashMap<_, _> = spots.map(|at| (at, self.ways(cells, down, at))).collect();
        if self.has("memo-by-keys") {
            return recurse(&table, robots, 0, &mut [(wanted, Some(0))].into());
        } else if !self.has("alone") || robots[1] == 0 {
            return self.search(&table, robots, wanted);
        }
        let own = |robot| table[&robot].iter().fold(0, |all, way| all | way.key);
        robots.into_iter().map(|robot| self.search(&table, [robot, 0, 0, 0], own(robot))).sum()
    }

    pub fn solve(&self, input: &str) -> (Option<usize>, Option<usize>) {
        let down = input.find('\n').unwrap() + 1;
        let at = input.find('@').unwrap();
        let mut cells = Vec::from(input);
        let part1 = self.steps(&cells, down, [self.or(at, "start-off-by-one", at + 1), 0, 0, 0]);
        let beside = [at - down, at - 1, at + 1, at + down];
        let corners = [at - down - 1, at - down + 1, at + down - 1, at + down + 1];
        for wall in beside.into_iter().chain([at]).filter(|_| !self.has("centre-stays-open")) {
            cells[wall] = b'#';
        }
        let robots = self.or(corners, "robots-beside", beside);
        for robot in robots {
            cells[robot] = b'@';
        }
        (part1, self.or(self.steps(&cells, down, robots), "no-split", part1))
    }
}

/// The steps that are left, remembered under the keys alone.
fn recurse(
    table: &AHashMap<usize, Vec<Way>>,
    robots: [usize; 4],
    held: u32,
    known: &mut AHashMap<u32, Option<usize>>,
) -> Option<usize> {
    if let Some(&steps) = known.get(&held) {
        return steps;
    }
    let mut totals = Vec::new();
    for (robot, at) in robots.iter().enumerate() {
        let ways = table.get(at).into_iter().flatten();
        for way in ways.filter(|it| it.key & held == 0 && it.needs & !held == 0) {
            let mut moved = robots;
            moved[robot] = way.to;
            totals.extend(recurse(table, moved, held | way.key, known).map(|it| it + way.length));
        }
    }
    *known.entry(held).or_insert(totals.into_iter().min())
}
