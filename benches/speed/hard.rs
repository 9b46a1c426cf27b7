//! Inputs that the rules allow, and that defeat one method or another.

// The library's own generator, so that a seed gives the same input on every machine.
#[path = "../../src/random.rs"]
#[expect(dead_code, reason = "the library uses the rest")]
mod random;

use std::iter;

use random::Random;
use rollkey::day18;

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

fn text(cells: &[u8], width: usize) -> String {
    cells.chunks(width).flat_map(|row| row.iter().chain(b"\n")).copied().map(char::from).collect()
}

/// The map of `gen day18 --seed SEED`, with the walls taken out of three rooms of 8 to 23 cells a
/// side. Its doors now stand in loops, so a bound that opens them all falls far short.
pub fn with_rooms(seed: u64) -> String {
    let recipe = day18::Recipe::default().with_seed(seed);
    let map = day18::generate(&recipe).unwrap();
    let mut cells: Vec<u8> = map.lines().flat_map(str::bytes).collect();
    let mut random = Random::new(seed);
    for _ in 0..3 {
        let [rows, columns] = [recipe.height, recipe.width].map(|side| {
            let length = 8 + random.below(16);
            let start = 1 + random.below(side - 1 - length);
            start..start + length
        });
        for row in cells.chunks_mut(recipe.width).take(rows.end).skip(rows.start) {
            for wall in row[columns.clone()].iter_mut().filter(|cell| **cell == b'#') {
                *wall = b'.';
            }
        }
    }
    text(&cells, recipe.width)
}

/// A small map with 26 keys, up to 12 robots and repeated doors, among scattered walls or on a
/// lattice of corridors. Not every one has a route.
pub fn crowd(seed: u64) -> String {
    let mut random = Random::new(seed);
    let (width, height) = (15 + random.below(27), 15 + random.below(27));
    let (walls, spacing) =
        pick(&mut random, &[(0, 1), (15, 1), (30, 1), (35, 1), (4, 2), (4, 3), (8, 3)]);
    let mut cell = |at: usize| {
        let is_corridor =
            (at % width).is_multiple_of(spacing) || (at / width).is_multiple_of(spacing);
        if is_corridor && random.below(100) >= walls { b'.' } else { b'#' }
    };
    let cells = (0..width * height).map(&mut cell).collect();
    let robots = pick(&mut random, &[1, 1, 2, 3, 4, 6, 8, 12]);
    let doors = pick(&mut random, &[0, 26, 50, 100, 150]);
    furnish(cells, width, robots, doors, &mut random)
}

/// An open floor with 26 keys, and a door on `percent` of its cells.
pub fn room(side: usize, robots: usize, percent: usize) -> String {
    furnish(vec![b'.'; side * side], side, robots, side * side * percent / 100, &mut Random::new(0))
}

/// Puts the keys, the robots and the doors on random open cells.
fn furnish(
    mut cells: Vec<u8>,
    width: usize,
    robots: usize,
    doors: usize,
    random: &mut Random,
) -> String {
    let mut free: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] == b'.').collect();
    let doors: Vec<u8> =
        (0..doors.min(free.len() / 2)).map(|_| b'A' + random.below(26) as u8).collect();
    let marks = (b'a'..=b'z').chain(vec![b'@'; robots]).chain(doors);
    for (mark, at) in marks.zip(iter::from_fn(|| random.take(&mut free))) {
        cells[at] = mark;
    }
    text(&cells, width)
}

/// A board on which many rocks go round one long loop. The loop grows by trial and error: one of
/// its spins is replaced by two, if that puts no cube in a rock's way.
pub fn conveyor(side: usize) -> String {
    let mut random = Random::new(0);
    let mut plan = Plan { side, uses: vec![[0; 2]; side * side] };
    let [start, corner] = [side / 2, side / 2 - 1].map(|at| [at, at]);
    let mut spins = vec![[start, corner, start]];
    plan.mark(spins[0], 1);
    for _ in 0..100 * side * side {
        let index = random.below(spins.len());
        let [from, _, to] = spins[index];
        let stop = from.map(|at| (at + random.below(11)).saturating_sub(5).clamp(4, side - 2));
        let mut spin = |from: [usize; 2], to: [usize; 2]| {
            [from, [0, 1].map(|axis| from[axis].min(to[axis]) - random.below(4)), to]
        };
        let (first, second) = (spin(from, stop), spin(stop, to));
        plan.mark(spins[index], -1);
        if plan.mark(first, 1) & plan.mark(second, 1) && spins.iter().all(|spin| spin[0] != stop) {
            spins.splice(index..=index, [first, second]);
        } else {
            for (spin, change) in [(first, -1), (second, -1), (spins[index], 1)] {
                plan.mark(spin, change);
            }
        }
    }
    let mut cells: Vec<u8> =
        plan.uses.iter().map(|&[_, cubes]| if cubes > 0 { b'#' } else { b'.' }).collect();
    for [[row, column], ..] in spins {
        cells[row * side + column] = pick(&mut random, b"O.");
    }
    text(&cells, side)
}

struct Plan {
    side: usize,
    /// For each cell, how many spins roll over it and how many need a cube on it.
    uses: Vec<[i32; 2]>,
}

impl Plan {
    /// Adds a spin to the counts, or with a `change` of -1 takes it out. A spin is a rock's start,
    /// its place after north and west, and its end. Returns false if one of the spin's cells is now
    /// both rolled over and a cube.
    fn mark(&mut self, [from, [top, left], to]: [[usize; 2]; 3], change: i32) -> bool {
        let rolled = (top..=from[0])
            .map(|row| [row, from[1]])
            .chain((left..=from[1]).map(|column| [top, column]))
            .chain((top..=to[0]).map(|row| [row, left]))
            .chain((left..=to[1]).map(|column| [to[0], column]));
        let cubes = [[top - 1, from[1]], [top, left - 1], [to[0] + 1, left], [to[0], to[1] + 1]];
        let cells = rolled.map(|cell| (cell, 0)).chain(cubes.map(|cell| (cell, 1)));
        cells.fold(true, |is_clear, ([row, column], kind)| {
            let uses = &mut self.uses[row * self.side + column];
            uses[kind] += change;
            is_clear & uses.contains(&0)
        })
    }
}

/// The keys hang on a comb whose teeth are also joined at the top, by doors that open last of all.
pub fn late_door() -> String {
    let comb = |tooth: fn(u8) -> u8| (0..25).flat_map(move |key| [tooth(key), b'#']).take(49);
    let mut rows = vec![vec![b'Z'; 49], comb(|key| b'a' + key).collect()];
    rows.extend(vec![comb(|_| b'.').collect(); 3]);
    rows.push(format!("{:.^49}", '@').into_bytes());
    rows.push(format!("{:#>49}", '.').into_bytes());
    rows.push(format!("z{:.<48}", ('A'..='Y').collect::<String>()).into_bytes());
    String::from_utf8(rows.join(&b'\n')).unwrap()
}

/// A comb with a key at each end of 13 teeth, and doors in a third of the walls between the teeth.
/// With every door open the tips are neighbours, so a bound that opens them falls far short.
pub fn comb(height: usize, seed: u64) -> String {
    const WIDTH: usize = 25;
    let mut random = Random::new(seed);
    let mut keys: Vec<u8> = (b'a'..=b'z').collect();
    let mut cell = |at: usize| match (at / WIDTH, at % WIDTH) {
        (row, column) if row == height / 2 => b".@"[usize::from(column == WIDTH / 2)],
        (_, column) if column % 2 == 1 && random.below(3) == 0 => b'A' + random.below(26) as u8,
        (_, column) if column % 2 == 1 => b'#',
        (row, _) if row == 0 || row == height - 1 => random.take(&mut keys).unwrap(),
        _ => b'.',
    };
    text(&(0..WIDTH * height).map(&mut cell).collect::<Vec<_>>(), WIDTH)
}
