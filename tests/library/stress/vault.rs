//! A right solver of Day 18, with faults of one line that can be switched on. It needs a map
//! of the official shape.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use ahash::{AHashMap, AHashSet};
use rollkey::Mistake;
use rollkey::stress::Stage;

use super::Fault;
use super::Shows::{Large, Small};

/// Each fault, the stage to which it belongs, the known mistake that it is, and whether a map with
/// sides below 30 can show it. The labels are model-labelled.
pub const FAULTS: &[Fault] = &[
    ("starts-at-one", Some(Stage::OneKey), None, Small),
    ("counts-short", Some(Stage::OneKey), None, Small),
    ("never-west", Some(Stage::OneKey), None, Small),
    ("diagonal", Some(Stage::OneKey), None, Small),
    ("through-walls", Some(Stage::OneKey), None, Small),
    ("keys-from-b", Some(Stage::OneKey), None, Small),
    ("start-off-by-one", Some(Stage::OneKey), None, Small),
    ("total-from-one", Some(Stage::OneKey), None, Small),
    ("skips-first-row", Some(Stage::OneKey), None, Small),
    ("skips-last-row", Some(Stage::OneKey), None, Small),
    ("skips-last-column", Some(Stage::OneKey), None, Small),
    ("goal-a-bit-too-wide", Some(Stage::OneKey), None, Small),
    ("goal-from-doors", Some(Stage::OneKey), None, Small),
    ("depth-first", Some(Stage::Keys), Some(Mistake::DepthFirst), Small),
    ("greedy", Some(Stage::Keys), Some(Mistake::NearestKey), Small),
    ("by-keys", Some(Stage::Keys), Some(Mistake::FirstCost), Small),
    ("memo-by-keys", Some(Stage::Keys), Some(Mistake::KeysAsState), Small),
    ("marks-on-push", Some(Stage::Keys), Some(Mistake::FirstCost), Small),
    ("keys-as-walls", Some(Stage::Keys), None, Small),
    ("stays-put", Some(Stage::Keys), None, Small),
    ("forgets-steps", Some(Stage::Keys), None, Small),
    ("stops-a-key-early", Some(Stage::Keys), None, Small),
    ("most-steps-first", Some(Stage::Keys), None, Small),
    ("three-moves-only", Some(Stage::Keys), None, Small),
    ("ignores-key-z", Some(Stage::Keys), None, Small),
    ("mask-in-16-bits", Some(Stage::Keys), None, Small),
    ("most-keys-first", Some(Stage::Keys), Some(Mistake::NearestKey), Small),
    ("goal-on-push", Some(Stage::Keys), None, Small),
    ("goal-is-last-letter", Some(Stage::Keys), None, Small),
    ("names-no-keys", Some(Stage::Keys), None, Small),
    ("names-key-count", Some(Stage::Keys), None, Small),
    ("names-16-keys", Some(Stage::Keys), None, Small),
    ("names-x-plus-y", Some(Stage::Keys), None, Small),
    ("names-joined-digits", Some(Stage::Keys), None, Small),
    ("names-place-in-8-bits", Some(Stage::Keys), None, Small),
    ("key-x-as-wall", Some(Stage::Keys), None, Small),
    ("total-in-8-bits", Some(Stage::Keys), None, Small),
    ("doors-open", Some(Stage::Doors), Some(Mistake::DoorsOpen), Small),
    ("doors-shut", Some(Stage::Doors), None, Small),
    ("door-z-open", Some(Stage::Doors), None, Small),
    ("door-a-open", Some(Stage::Doors), None, Small),
    ("last-door-only", Some(Stage::Doors), None, Small),
    ("any-key-opens", Some(Stage::Doors), None, Small),
    ("doors-cost-a-step", Some(Stage::Doors), None, Small),
    ("doors-are-free", Some(Stage::Doors), None, Small),
    ("door-of-next-key", Some(Stage::Doors), None, Small),
    ("door-z-shut", Some(Stage::Doors), None, Small),
    ("doors-in-16-bits", Some(Stage::Doors), None, Small),
    ("start-as-wall", Some(Stage::Robots), None, Small),
    ("three-robots", Some(Stage::Robots), None, Small),
    ("centre-stays-open", Some(Stage::Robots), None, Small),
    ("no-split", Some(Stage::Robots), Some(Mistake::OtherPart), Small),
    ("alone", Some(Stage::Robots), Some(Mistake::RobotsAlone), Small),
    ("moves-first-robot", Some(Stage::Robots), None, Small),
    ("names-one-robot", Some(Stage::Robots), None, Small),
    ("robots-beside", Some(Stage::Robots), None, Small),
    ("north-stays-open", Some(Stage::Robots), None, Small),
    ("west-stays-open", Some(Stage::Robots), None, Small),
    ("east-stays-open", Some(Stage::Robots), None, Small),
    ("south-stays-open", Some(Stage::Robots), None, Small),
    ("no-north-west-robot", Some(Stage::Robots), None, Small),
    ("no-north-east-robot", Some(Stage::Robots), None, Small),
    ("south-east-twice", Some(Stage::Robots), None, Small),
    ("splits-a-column-off", Some(Stage::Robots), None, Small),
    ("moved-robot", Some(Stage::Robots), Some(Mistake::MovedRobot), Small),
    ("memo-by-moved-robot", Some(Stage::Robots), Some(Mistake::MovedRobot), Small),
    ("memo-by-first-robot", Some(Stage::Robots), None, Small),
    ("names-two-robots", Some(Stage::Robots), None, Small),
    ("names-sum-of-letters", Some(Stage::Robots), None, Small),
    ("others-go-home", Some(Stage::Robots), None, Small),
    ("first-robot-that-can", Some(Stage::Robots), None, Small),
    ("distance-in-8-bits", Some(Stage::Size), None, Large),
    ("gives-up-at-300", Some(Stage::Size), None, Large),
    ("reads-64-columns", Some(Stage::Size), None, Large),
    ("seen-in-12-bits", Some(Stage::Size), None, Large),
    ("floods-1000-cells", Some(Stage::Size), None, Large),
    ("best-starts-at-1000", None, None, Small),
    ("splits-both-parts", None, Some(Mistake::OtherPart), Small),
];

/// The steps to a key's cell, and the keys that the way there needs.
#[derive(Clone, Copy)]
struct Way {
    to: usize,
    key: u32,
    length: usize,
    needs: u32,
}

/// The ways from each cell on which a robot can stand.
type Table = AHashMap<usize, Vec<Way>>;

/// What a search remembers of a state: if it is right, the robots' cells and the keys.
type Name = ([usize; 4], u32);

/// A robot that is not there stands on cell 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    robots: [usize; 4],
    held: u32,
    last_moved: usize,
}

/// The cells, row after row, and the distance in them from one row to the next.
struct Map {
    cells: Vec<u8>,
    down: usize,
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

    fn parse(&self, input: &str) -> Map {
        let down = input.find('\n').unwrap() + 1;
        let (width, height) = (down - 1, input.lines().count());
        let mut cells = Vec::from(input);
        for (at, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| **cell != b'\n') {
            let is_lost = match self.0 {
                "skips-first-row" => at / down == 1,
                "skips-last-row" => at / down == height - 2,
                "skips-last-column" => at % down == width - 2,
                "reads-64-columns" => at % down >= 64,
                "key-x-as-wall" => *cell == b'x',
                _ => false,
            };
            if is_lost {
                *cell = b'#';
            }
        }
        Map { cells, down }
    }

    /// What a way needs once it has passed the door `cell`.
    fn past_door(&self, needs: u32, cell: u8) -> u32 {
        match (self.0, cell) {
            ("doors-open", _) | ("door-z-open", b'Z') | ("door-a-open", b'A') => needs,
            ("doors-in-16-bits", _) => needs | self.bit(cell) & 0xffff,
            ("doors-shut", _) | ("door-z-shut", b'Z') => u32::MAX,
            ("last-door-only", _) => self.bit(cell),
            ("door-of-next-key", _) => needs | self.bit(cell) << 1,
            ("any-key-opens", _) => needs | 1 << 31,
            _ => needs | self.bit(cell),
        }
    }

    fn ways(&self, map: &Map, start: usize) -> Vec<Way> {
        let (cells, down) = (&map.cells, map.down);
        let mut queue = VecDeque::from([(start, self.or(0, "starts-at-one", 1), 0)]);
        let mut seen = vec![false; cells.len()];
        let mut ways = Vec::new();
        let index_mask = self.or(usize::MAX, "seen-in-12-bits", 0xfff);
        let mut room = self.or(usize::MAX, "floods-1000-cells", 1000);
        let reach = self.or(usize::MAX, "gives-up-at-300", 300);
        seen[start & index_mask] = true;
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
                let is_open = cells.get(next).is_some_and(|&cell| {
                    cell != self.or(b'#', "through-walls", b'\n')
                        && cell != self.or(b'\n', "start-as-wall", b'@')
                });
                if is_open && !seen[next & index_mask] && length < reach && room > 0 {
                    seen[next & index_mask] = true;
                    room -= 1;
                    queue.push_back((next, length, needs));
                }
            }
        }
        ways
    }

    fn name(&self, state: State, map: &Map) -> Name {
        let State { robots, held, last_moved } = state;
        let down = map.down;
        let letter = |at: usize| usize::from(map.cells[at]);
        let joined = |at: usize| format!("{}{}", at % down, at / down).parse().unwrap();
        let places = match self.0 {
            "by-keys" | "memo-by-keys" => [0; 4],
            "moved-robot" | "memo-by-moved-robot" => [robots[last_moved], 0, 0, 0],
            "names-one-robot" | "memo-by-first-robot" => [robots[0], 0, 0, 0],
            "names-two-robots" => [robots[0], robots[1], 0, 0],
            "names-sum-of-letters" => [robots.map(letter).iter().sum(), 0, 0, 0],
            "names-x-plus-y" => robots.map(|at| at % down + at / down),
            "names-joined-digits" => robots.map(joined),
            "names-place-in-8-bits" => robots.map(|at| at % 256),
            _ => robots,
        };
        let keys = match self.0 {
            "names-no-keys" => 0,
            "names-key-count" => held.count_ones(),
            "names-16-keys" => held & 0xffff,
            _ => held,
        };
        (places, keys)
    }

    fn is_goal(&self, held: u32, all: u32) -> bool {
        match self.0 {
            "stops-a-key-early" => (all & !held).count_ones() <= u32::from(held != 0),
            "goal-is-last-letter" => held.leading_zeros() == all.leading_zeros(),
            "goal-a-bit-too-wide" => held == all << 1 | 1,
            _ => all & !held == 0,
        }
    }

    /// Each robot with each way that it can take to a new key.
    fn moves(&self, table: &Table, state: State) -> Vec<(usize, Way)> {
        let State { robots, held, .. } = state;
        let opens = held | u32::from(held != 0 && self.has("any-key-opens")) << 31;
        let mut moves = Vec::new();
        for (robot, at) in robots.iter().enumerate().take(self.or(4, "three-robots", 3)) {
            let ways = table.get(at).into_iter().flatten();
            let ways = ways.filter(|way| way.key & held == 0 && way.needs & !opens == 0);
            moves.extend(ways.map(|&way| (robot, way)));
            if self.has("first-robot-that-can") && !moves.is_empty() {
                break;
            }
        }
        moves
    }

    /// The steps from `start` until the robots hold `all` keys, by Dijkstra's algorithm.
    fn search(&self, table: &Table, map: &Map, start: State, all: u32) -> Option<usize> {
        let mut queue = BinaryHeap::from([Reverse((0, self.or(0, "total-from-one", 1), start))]);
        let mut seen = AHashSet::new();
        while let Some(Reverse((_, steps, state))) = queue.pop() {
            if self.is_goal(state.held, all) {
                return Some(self.or(steps, "total-in-8-bits", steps % 256));
            } else if !self.has("marks-on-push") && !seen.insert(self.name(state, map)) {
                continue;
            }
            let mut moves = self.moves(table, state);
            moves.sort_by_key(|(_, way)| way.length);
            moves.truncate(self.or(self.or(usize::MAX, "greedy", 1), "three-moves-only", 3));
            for (robot, way) in moves {
                let mut robots = self.or(state.robots, "others-go-home", start.robots);
                robots[self.or(robot, "moves-first-robot", 0)] =
                    self.or(way.to, "stays-put", state.robots[robot]);
                let next = State { robots, held: state.held | way.key, last_moved: robot };
                let steps = self.or(steps, "forgets-steps", 0) + way.length;
                let rank = self.or(steps, "most-steps-first", usize::MAX - steps);
                let rank = self.or(rank, "most-keys-first", next.held.count_zeros() as usize);
                if self.has("goal-on-push") && self.is_goal(next.held, all) {
                    return Some(steps);
                } else if !self.has("marks-on-push") || seen.insert(self.name(next, map)) {
                    queue.push(Reverse((rank, steps, next)));
                }
            }
        }
        None
    }

    /// The same steps as `search` gives, by a recursion with a memo.
    fn recurse(
        &self,
        table: &Table,
        map: &Map,
        state: State,
        all: u32,
        memo: &mut AHashMap<Name, Option<usize>>,
    ) -> Option<usize> {
        let name = self.name(state, map);
        if self.is_goal(state.held, all) {
            return Some(0);
        } else if let Some(&steps) = memo.get(&name) {
            return steps;
        }
        let totals = self.moves(table, state).into_iter().filter_map(|(robot, way)| {
            let mut next = State { held: state.held | way.key, last_moved: robot, ..state };
            next.robots[robot] = way.to;
            Some(way.length + self.recurse(table, map, next, all, memo)?)
        });
        let best = totals.min();
        memo.insert(name, best);
        best
    }

    fn steps(&self, map: &Map, robots: [usize; 4]) -> Option<usize> {
        let cells = &map.cells;
        let keys = (0..cells.len()).filter(|&at| self.is_key(cells[at]));
        let doors = (0..cells.len()).filter(|&at| cells[at].is_ascii_uppercase());
        let add_letter = |letters, at: usize| letters | self.bit(cells[at]);
        let all = keys.clone().fold(0, add_letter);
        let all = self.or(all, "goal-from-doors", doors.fold(0, add_letter));
        let spots = keys.chain(robots).filter(|&at| at > 0);
        let table: Table = spots.map(|at| (at, self.ways(map, at))).collect();
        let start = State { robots, held: 0, last_moved: 0 };
        let alone = |robot| {
            let own = table[&robot].iter().fold(0, |own, way| own | way.key);
            let start = State { robots: [robot, 0, 0, 0], held: all & !own, ..start };
            self.search(&table, map, start, all)
        };
        match self.0 {
            "memo-by-keys" | "memo-by-first-robot" | "memo-by-moved-robot" => {
                self.recurse(&table, map, start, all, &mut AHashMap::new())
            }
            "alone" if robots[1] != 0 => robots.into_iter().map(alone).sum(),
            "best-starts-at-1000" => Some(self.search(&table, map, start, all)?.min(1000)),
            _ => self.search(&table, map, start, all),
        }
    }

    /// Walls up the cross round the cell `at`, and gives the four robots.
    fn split(&self, map: &mut Map, at: usize) -> [usize; 4] {
        let at = self.or(at, "splits-a-column-off", at + 1);
        let (north, south) = (at - map.down, at + map.down);
        let walls = [
            (north, "north-stays-open"),
            (at - 1, "west-stays-open"),
            (at, "centre-stays-open"),
            (at + 1, "east-stays-open"),
            (south, "south-stays-open"),
        ];
        for (wall, fault) in walls {
            if !self.has(fault) && !self.has("centre-stays-open") {
                map.cells[wall] = b'#';
            }
        }
        let robots = match self.0 {
            "robots-beside" => [north, at - 1, at + 1, south],
            "no-north-west-robot" => [north + 1, south - 1, south + 1, 0],
            "no-north-east-robot" => [north - 1, south - 1, south + 1, 0],
            "south-east-twice" => [north - 1, north + 1, south + 1, south + 1],
            _ => [north - 1, north + 1, south - 1, south + 1],
        };
        for robot in robots.into_iter().filter(|&robot| robot > 0) {
            map.cells[robot] = b'@';
        }
        robots
    }

    pub fn solve(&self, input: &str) -> (Option<usize>, Option<usize>) {
        let mut map = self.parse(input);
        let at = input.find('@').unwrap();
        let part1 = self.steps(&map, [self.or(at, "start-off-by-one", at + 1), 0, 0, 0]);
        let robots = self.split(&mut map, at);
        let part2 = self.steps(&map, robots);
        (self.or(part1, "splits-both-parts", part2), self.or(part2, "no-split", part1))
    }
}
