//! The reasons for the core's maps, and the maps from which they are chosen.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::{Reason, is_official};
use crate::day18;
use crate::day18::mistakes::{Truth, variants};
use crate::mistake::Mistake;
use crate::puzzle::{Cell, Day, Part};
use crate::random::Random;
use crate::stress::case::{Case, modest};
use crate::stress::causes::Suspect;
use crate::stress::plan::Shape;
use crate::stress::plan::maker::Maker;
use crate::stress::sketch::Sketch;

const LONGEST_REAL_ROUTE: u64 = 7430;
const QUARTERS: [&str; 4] = ["north-west", "north-east", "south-west", "south-east"];

/// The rarest come first, so that their cases serve the others too.
pub fn reasons() -> Vec<Reason> {
    let mut reasons = mistakes();
    reasons.extend(partial_states());
    reasons.extend(neighbours());
    reasons.extend(split());
    reasons.extend(searches());
    reasons.extend(depth_first());
    reasons.extend(letters());
    reasons.extend(walks());
    reasons
}

fn mistakes() -> Vec<Reason> {
    use Mistake::{DoorsOpen, FirstCost, KeysAsState, MovedRobot, NearestKey, OneWay, RobotsAlone};
    let of_robots = [MovedRobot, RobotsAlone, KeysAsState, FirstCost, NearestKey, DoorsOpen];
    let mut reasons =
        Vec::from(of_robots.map(|mistake| Reason::of_mistake(mistake, Part::Two).times(3)));
    reasons.extend(
        [KeysAsState, FirstCost, NearestKey]
            .map(|mistake| doorless(Reason::of_mistake(mistake, Part::One))),
    );
    reasons.extend([DoorsOpen, FirstCost].map(|mistake| Reason::of_mistake(mistake, Part::One)));
    reasons.push(Reason::of_mistake(OneWay, Part::One).unpadded());
    reasons
}

/// On a map without doors, which proves that a fault lies before them.
fn doorless(reason: Reason) -> Reason {
    let Reason { name, count, test, .. } = reason;
    let holds =
        move |case: &Case| case.sketch.find(u8::is_ascii_uppercase).is_empty() && test(case);
    Reason::new(name + "-without-doors", holds).times(count)
}

/// Two orders that end in states which look alike to a program that keeps too little of them.
fn partial_states() -> Vec<Reason> {
    let mut reasons = Vec::new();
    for (robot, quarter) in QUARTERS.iter().enumerate() {
        let forget = move |robots: &[Cell], _: &Sketch| {
            let others = robots.iter().enumerate().filter(|&(other, _)| other != robot);
            others.flat_map(|(_, cell)| [cell.row, cell.column]).collect()
        };
        reasons.push(
            Search::naming(forget).fails(&format!("place-of-{quarter}-robot"), Part::Two).times(2),
        );
    }
    let names: [(&str, OfCell); 3] = [
        ("same-row", |cell| cell.row),
        ("same-column", |cell| cell.column),
        ("same-sum-of-coordinates", |cell| cell.row + cell.column),
    ];
    for (name, of_cell) in names {
        let search = Search::naming(move |robots, _| robots.iter().map(of_cell).collect());
        reasons.push(doorless(search.fails(name, Part::One).times(2)));
    }
    let joined = |robots: &[Cell], _: &Sketch| {
        vec![format!("{}{}", robots[0].row, robots[0].column).parse().unwrap()]
    };
    reasons
        .push(doorless(Search::naming(joined).fails("same-digits", Part::One).times(2)).unpadded());
    for (line_end, name) in [(0, "same-low-byte"), (1, "same-low-byte-in-the-text")] {
        let low_byte = move |robots: &[Cell], map: &Sketch| {
            vec![(robots[0].row * (map.width + line_end) + robots[0].column) % 256]
        };
        reasons.push(doorless(Search::naming(low_byte).fails(name, Part::One)).unpadded());
    }
    let letter_sum = |robots: &[Cell], map: &Sketch| {
        let letter = |cell: &Cell| usize::from(map.cells[cell.row * map.width + cell.column]);
        vec![robots.iter().map(letter).sum()]
    };
    reasons.push(Search::naming(letter_sum).fails("same-sum-of-letters", Part::Two).unpadded());
    reasons
}

/// Maps that tell a greedy search from the mistakes that mostly give its answer.
fn neighbours() -> Vec<Reason> {
    let reasons = [Mistake::KeysAsState, Mistake::FirstCost].map(|neighbour| {
        let differs = move |case: &Case| {
            let truth = Truth::new(&case.text, Part::One, &modest()).unwrap();
            let answers =
                |mistake| variants(mistake).into_iter().flat_map(|way| truth.answers(way));
            let greedy: Vec<Option<u64>> = answers(Mistake::NearestKey).collect();
            case.size.keys <= 8 && !answers(neighbour).any(|answer| greedy.contains(&answer))
        };
        Reason::new(format!("{neighbour}-is-not-nearest-key"), differs).times(2).unpadded()
    });
    reasons.into()
}

fn split() -> Vec<Reason> {
    let mut reasons = Vec::new();
    for (side, name) in ["north", "south", "west", "east"].iter().enumerate() {
        reasons.push(
            Reason::new(format!("{name}-wall-of-split"), move |case| {
                let mut map = map_of(case, Part::Two);
                let middle = map.cells.len() / 2;
                let wall = [middle - map.width, middle + map.width, middle - 1, middle + 1][side];
                map.clear(&[wall]);
                steps(&map) != case.answers[1]
            })
            .times(2),
        );
    }
    for (robot, quarter) in QUARTERS.iter().enumerate() {
        reasons.push(Reason::new(format!("back-over-{quarter}-start"), move |case| {
            let map = Sketch::of(&split_text(&case.sketch.to_string()));
            let Some(&start) = map.find(|&cell| cell == b'@').get(robot) else { return false };
            let distances = map.distances(&[start]);
            let keys = map
                .find(u8::is_ascii_lowercase)
                .into_iter()
                .filter(|&key| distances[key].is_some());
            let first_steps = keys.map(|key| map.way_back(&distances, key).into_iter().nth_back(1));
            first_steps.collect::<HashSet<_>>().len() > 1
        }));
    }
    reasons
}

fn searches() -> Vec<Reason> {
    let right = Search::right;
    let mut reasons = Vec::new();
    for most_moves in [4, 3, 2] {
        let name = format!("beyond-{most_moves}-nearest-keys");
        reasons.push(doorless(Search { most_moves, ..right() }.fails(&name, Part::One)));
    }
    for part in Part::ALL {
        let name = |name: &str| format!("{name}-{}", part.number());
        reasons.extend([
            Search { ends_on_push: true, ..right() }
                .fails(&name("first-whole-route-is-longer"), part),
            Search { doors: |doors| &doors[doors.len().min(1)..], ..right() }
                .fails(&name("last-door-on-a-way"), part),
            Search { doors: |doors| &doors[..doors.len().min(1)], ..right() }
                .fails(&name("earlier-door-on-a-way"), part),
        ]);
    }
    reasons.push(doorless(
        Search { ends_on_push: true, ..right() }.fails("first-whole-route-is-longer", Part::One),
    ));
    reasons.push(doorless(Reason::new("key-behind-a-key", |case| {
        let map = &case.sketch;
        let distances = map.distances(&map.find(|&cell| cell == b'@'));
        let keys_to = |key| {
            map.way_back(&distances, key)
                .iter()
                .filter(|&&at| map.cells[at].is_ascii_lowercase())
                .count()
        };
        map.find(u8::is_ascii_lowercase).into_iter().any(|key| keys_to(key) > 2)
    })));
    reasons
}

/// A stack in place of a queue goes the long way round the centre, in some order of the headings.
fn depth_first() -> Vec<Reason> {
    let orders = (0..256).map(|code: usize| [6, 4, 2, 0].map(|shift| code >> shift & 3));
    let orders = orders.filter(|order| (0..4).all(|heading| order.contains(&heading)));
    let reasons = orders.map(|order| {
        let name: String = order.iter().map(|&heading| &"NWES"[heading..=heading]).collect();
        doorless(
            Search { stack: Some(order), ..Search::right() }
                .fails(&format!("stack-{name}"), Part::One),
        )
    });
    reasons.collect()
}

/// Each letter as a key that opens nothing and is missed only by the goal, and as a door that matters.
fn letters() -> Vec<Reason> {
    let changes = |letter: u8, part: Part| {
        move |case: &Case| {
            let mut map = map_of(case, part);
            map.clear(&map.find(|&cell| cell == letter));
            steps(&map).is_some_and(|steps| Some(steps) != case.answer(part))
        }
    };
    let mut reasons = Vec::new();
    for (first, name) in [(25, "z"), (24, "y-and-z"), (16, "q-to-z")] {
        reasons.extend(Part::ALL.map(|part| {
            Search { forgets: u32::MAX << first, ..Search::right() }
                .fails(&format!("{name}-in-the-state-{}", part.number()), part)
        }));
    }
    for (index, key) in (b'a'..=b'z').enumerate().rev() {
        let is_last = move |case: &Case| {
            case.sketch.keys().len() == index + 1
                && Part::ALL.iter().all(|&part| changes(key, part)(case))
        };
        reasons.push(Reason::new(format!("last-key-{}", char::from(key)), is_last));
    }
    for door in (b'A'..=b'Z').rev() {
        let matters =
            move |case: &Case| case.sketch.cells.contains(&door) && changes(door, Part::One)(case);
        reasons.push(Reason::new(format!("door-{}", char::from(door)), matters));
    }
    reasons
}

/// The walk itself: to each side, and far.
fn walks() -> Vec<Reason> {
    let mut reasons = Vec::new();
    for (index, quarter) in QUARTERS.iter().enumerate() {
        reasons.push(doorless(Reason::new(format!("one-key-{quarter}"), move |case| {
            let [key] = case.sketch.find(u8::is_ascii_lowercase)[..] else { return false };
            quarter_of(&case.sketch, key) == index && case.answers[1] >= Some(12)
        })));
    }
    reasons.push(doorless(Reason::new("way-over-127", |case| {
        let [from, to] = case.sketch.find(u8::is_ascii_lowercase)[..] else { return false };
        case.sketch.distances(&[from])[to] > Some(127)
    })));
    reasons.push(doorless(Reason::new("route-over-300", |case| case.answers[0] > Some(300))));
    reasons.push(Reason::new("route-over-1023", |case| {
        !case.sketch.is_large() && case.answers[0] > Some(1023)
    }));
    // It stays below 9999, which a program may fairly take for infinity.
    reasons.push(Reason::new("longest-real-route", |case| {
        case.answers[0].is_some_and(|steps| (LONGEST_REAL_ROUTE..9000).contains(&steps))
    }));
    reasons
        .push(Search { most_behind: 1500, ..Search::right() }.fails("far-keys-first", Part::One));
    reasons
}

fn quarter_of(map: &Sketch, at: usize) -> usize {
    let Cell { row, column } = map.cell(at);
    2 * usize::from(row > map.height() / 2) + usize::from(column > map.width / 2)
}

fn split_text(text: &str) -> String {
    text.parse::<day18::Map>().unwrap().split().unwrap().to_string()
}

fn map_of(case: &Case, part: Part) -> Sketch {
    Sketch::of(&if part == Part::One { case.text.clone() } else { split_text(&case.text) })
}

/// The right answer, with the robots as they stand.
fn steps(map: &Sketch) -> Option<u64> {
    let part = if map.find(|&cell| cell == b'@').len() == 1 { Part::One } else { Part::Two };
    let solution =
        day18::solve(&map.to_string(), &day18::Options::default().with_part(part)).ok()?;
    solution.part1.or(solution.part2)?.steps()
}

type OfCell = fn(&Cell) -> usize;
type NameOf = dyn Fn(&[Cell], &Sketch) -> Vec<usize>;

/// Dijkstra's algorithm as most people write it, with room for a fault.
struct Search {
    /// What it keeps of the robots' places in a state.
    name_of: Box<NameOf>,
    /// Which of the doors on a way it minds. They are given from the last to the first.
    doors: fn(&[u32]) -> &[u32],
    /// The keys that it leaves out of a state.
    forgets: u32,
    most_moves: usize,
    /// It drops a state that is so many steps behind the first with as many keys.
    most_behind: u64,
    ends_on_push: bool,
    /// The order of the headings in which it pushes cells, if it floods with a stack.
    stack: Option<[usize; 4]>,
}

impl Search {
    fn naming(name_of: impl Fn(&[Cell], &Sketch) -> Vec<usize> + 'static) -> Self {
        Self {
            name_of: Box::new(name_of),
            doors: |doors| doors,
            forgets: 0,
            most_moves: usize::MAX,
            most_behind: u64::MAX,
            ends_on_push: false,
            stack: None,
        }
    }

    fn right() -> Self {
        Self::naming(|robots, _| robots.iter().flat_map(|cell| [cell.row, cell.column]).collect())
    }

    fn distances(&self, map: &Sketch, from: usize) -> Vec<Option<u32>> {
        let Some(order) = self.stack else { return map.distances(&[from]) };
        let mut distances = vec![None; map.cells.len()];
        distances[from] = Some(0);
        let mut stack = vec![from];
        while let Some(at) = stack.pop() {
            for next in
                order.map(|heading| [at - map.width, at - 1, at + 1, at + map.width][heading])
            {
                if map.cells[next] != b'#' && distances[next].is_none() {
                    distances[next] = distances[at].map(|distance| distance + 1);
                    stack.push(next);
                }
            }
        }
        distances
    }

    /// A map on which it is wrong, whichever way it breaks ties.
    fn fails(self, name: &str, part: Part) -> Reason {
        Reason::new(name, move |case| {
            let is_wrong = |tie: &isize| self.steps(&map_of(case, part), *tie) != case.answer(part);
            is_official(case) && [1, -1].iter().all(is_wrong)
        })
    }

    /// The ways from a cell: each with its length, its end, and the keys that it needs.
    fn ways(&self, map: &Sketch, from: usize) -> Vec<(u64, usize, u32)> {
        let distances = self.distances(map, from);
        let ways = map.find(u8::is_ascii_lowercase).into_iter().filter_map(|key| {
            let passed = map.way_back(&distances, key).into_iter().skip(1).map(|at| map.cells[at]);
            let doors: Vec<u32> = passed.clone().filter(u8::is_ascii_uppercase).map(bit).collect();
            let keys = passed.filter(u8::is_ascii_lowercase).map(bit);
            let needs =
                keys.chain((self.doors)(&doors).iter().copied()).fold(0, |all, bit| all | bit);
            Some((u64::from(distances[key]?), key, needs))
        });
        ways.collect()
    }

    fn steps(&self, map: &Sketch, tie: isize) -> Option<u64> {
        let all: u32 = map.keys().into_iter().map(bit).sum();
        let mut table = HashMap::new();
        let mut done = HashSet::new();
        let mut leaders = HashMap::new();
        let mut queue =
            BinaryHeap::from([Reverse((0, Vec::new(), map.find(|&cell| cell == b'@'), 0))]);
        while let Some(Reverse((steps, _, robots, held))) = queue.pop() {
            let cells: Vec<Cell> = robots.iter().map(|&at| map.cell(at)).collect();
            let behind = steps - *leaders.entry(u32::count_ones(held)).or_insert(steps);
            if held == all {
                return Some(steps);
            } else if behind > self.most_behind
                || !done.insert(((self.name_of)(&cells, map), held & !self.forgets))
            {
                continue;
            }
            let mut moves = Vec::new();
            for (robot, &at) in robots.iter().enumerate() {
                let ways = table.entry(at).or_insert_with(|| self.ways(map, at)).iter();
                let open = ways.filter(|&&(_, key, needs)| {
                    held & bit(map.cells[key]) == 0 && needs & !held == 0
                });
                moves.extend(open.map(|&(length, key, _)| (length, key, robot)));
            }
            moves.sort_by_key(|&(length, key, _)| (length, key as isize * tie));
            for (length, key, robot) in moves.into_iter().take(self.most_moves) {
                let held = held | bit(map.cells[key]);
                if self.ends_on_push && held == all {
                    return Some(steps + length);
                }
                let mut robots = robots.clone();
                robots[robot] = key;
                let rank: Vec<isize> = robots.iter().map(|&at| at as isize * tie).collect();
                queue.push(Reverse((steps + length, rank, robots, held)));
            }
        }
        None
    }
}

fn bit(letter: u8) -> u32 {
    1 << (letter.to_ascii_lowercase() - b'a')
}

/// Random maps of at most eight keys, also with their keys in fewer mazes and without their doors,
/// and chains of any number.
pub fn candidates() -> Vec<Case> {
    let mut maker = Maker { day: Day::Eighteen, shape: Shape::Official, random: Random::new(18) };
    let mut maps = Vec::new();
    for (count, side, keys) in [
        (100, 13, 1),
        (400, 29, 2),
        (300, 29, 6),
        (1000, 9, 5),
        (1500, 13, 6),
        (1500, 13, 8),
        (6000, 13, 12),
        (6000, 17, 16),
    ] {
        for _ in 0..count {
            let Some(whole) = maker.grid(side, keys) else { continue };
            let mut map = whole.clone();
            while map.keys().len() > 8 {
                let quarter = maker.random.below(4);
                let mut keys = map.find(u8::is_ascii_lowercase);
                keys.retain(|&at| quarter_of(&map, at) == quarter);
                map.clear(&keys);
            }
            map.mend_letters(&whole);
            maps.push(map.clone());
            map.clear(&map.find(u8::is_ascii_uppercase));
            maps.push(map);
        }
    }
    for keys in 2..=26 {
        let side = if keys <= 8 {
            13
        } else if keys <= 16 {
            17
        } else {
            21
        };
        maps.extend(
            (0..60).filter_map(|index| chain(&mut maker, side, keys, keys < 26 || index % 2 == 0)),
        );
    }
    maps.extend((0..100).filter_map(|_| chain(&mut maker, 29, 24, true)));
    maps.extend((0..200).filter_map(|_| loosened(&mut maker)));
    let mut cases: Vec<Case> =
        maps.iter().filter_map(|map| Case::made(map, Day::Eighteen)).collect();
    maker.shape = Shape::Any;
    let others = (0..3000).filter_map(|_| Case::made(&maker.grid(9, 4)?, Day::Eighteen));
    cases.extend(others.filter(|case| {
        !is_official(case) && case.shows(Part::One, &Suspect::all_of(Mistake::OneWay))
    }));
    maker.shape = Shape::Official;
    cases.extend((0..400).filter_map(|_| Case::made(&marathon(&mut maker)?, Day::Eighteen)));
    cases.retain(|case| case.answers[1] > Some(2) && case.answers[0] > case.answers[1]);
    cases
}

/// A chain with three of its late keys set free: they lose their doors, and move to dead ends.
fn loosened(maker: &mut Maker) -> Option<Sketch> {
    let mut map = chain(maker, 21, 26, true)?;
    for key in *b"qyz" {
        map.clear(&map.find(|cell| cell.to_ascii_lowercase() == key));
        let mut ends = map.find(|&cell| cell == b'.');
        ends.retain(|&at| map.open_beside(at).count() == 1);
        let end = maker.random.take(&mut ends)?;
        map.cells[end] = key;
    }
    Some(map)
}

/// A map whose doors force one order on its keys, so that any search is quick. They lie in two
/// mazes by turns, so that it stays quick without its doors, and the last is at a dead end.
fn chain(maker: &mut Maker, side: usize, count: usize, ends_on_highest: bool) -> Option<Sketch> {
    let mut map = maker.grid(side, 0)?;
    // On a large map the keys lie farther apart, for a long route.
    let spread = |way: Vec<usize>| way.into_iter().step_by(if side > 21 { 3 } else { 1 }).collect();
    let mut ways: [Vec<usize>; 4] = longest_ways(&map).map(spread);
    let mut letters: Vec<u8> = (b'a'..).take(count).collect();
    let highest = letters.pop_if(|_| ends_on_highest);
    let shuffled = std::iter::from_fn(|| maker.random.take(&mut letters));
    let keys: Vec<u8> = shuffled.chain(highest).collect();
    let mut quarter = maker.random.below(4);
    let to_other = 1 + maker.random.below(3);
    for (index, &key) in keys.iter().enumerate() {
        quarter ^= to_other;
        let way = &mut ways[quarter];
        if index > 0 {
            map.cells[way.pop()?] = keys[index - 1].to_ascii_uppercase();
        }
        let at = if index + 1 == count { way.first().copied() } else { way.pop() };
        map.cells[at?] = key;
    }
    Some(map)
}

/// In each maze, the cells from its farthest back to the block round the robot.
fn longest_ways(map: &Sketch) -> [Vec<usize>; 4] {
    let middle = map.cells.len() / 2;
    let distances = map.distances(&[middle]);
    [0, 1, 2, 3].map(|quarter| {
        let ends = (0..map.cells.len()).filter(|&at| quarter_of(map, at) == quarter);
        let mut way = map.way_back(&distances, ends.max_by_key(|&at| distances[at]).unwrap());
        way.retain(|&at| map.gap(at, middle) > 1);
        way
    })
}

/// A route as long as a real one, with few states: doors send the robot to and fro between the far
/// ends of two mazes, and the last keys lie free at the end of a third.
fn marathon(maker: &mut Maker) -> Option<Sketch> {
    const CHAINED: usize = 18;
    let mut map = maker.grid(53, 0)?;
    let mut ways = longest_ways(&map);
    ways.sort_by_key(|way| Reverse(way.len()));
    let [free, mut near, mut far, _] = ways;
    near.truncate(CHAINED);
    far.truncate(CHAINED);
    let keys: Vec<u8> = (b'a'..=b'z').collect();
    for (index, &key) in keys[..CHAINED].iter().enumerate() {
        if index > 0 {
            map.cells[near.pop()?] = keys[index - 1].to_ascii_uppercase();
        }
        map.cells[near.pop()?] = key;
        std::mem::swap(&mut near, &mut far);
    }
    for (&at, &key) in free.iter().zip(&keys[CHAINED..]) {
        map.cells[at] = key;
    }
    Some(map)
}
