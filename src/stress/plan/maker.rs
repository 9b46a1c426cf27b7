//! Seeded random grids, made from what the days' generators give.

use std::iter;

use super::Shape;
use crate::puzzle::Day;
use crate::random::Random;
use crate::stress::sketch::Sketch;
use crate::{day14, day18};

pub struct Maker {
    pub day: Day,
    pub shape: Shape,
    pub random: Random,
}

impl Maker {
    /// A grid with this `side`. One of any shape can be narrower, and have fewer `keys`.
    pub fn grid(&mut self, side: usize, keys: usize) -> Option<Sketch> {
        let is_official = self.shape == Shape::Official || self.random.below(4) == 0;
        if self.day == Day::Fourteen {
            let size = if is_official { (side, side) } else { self.rectangle(side, 1) };
            self.board(size)
        } else if is_official {
            let mut map = self.mazes((side, side), keys, 0.0)?;
            self.open_corners(&mut map);
            Some(map)
        } else if side > 13 || self.random.below(2) == 0 {
            // Each loop multiplies the orders in which the keys can be taken.
            let size = self.rectangle(side, 7.max(side / 2));
            self.mazes(size, keys.min(12), 4.0 / side as f64)
        } else {
            Some(self.open_floor(side, keys.min(6)))
        }
    }

    fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.random.below(most + 1 - least)
    }

    /// One side stays, and the other can be as short as `least`.
    fn rectangle(&mut self, side: usize, least: usize) -> (usize, usize) {
        let short = self.between(least.min(side), side);
        if self.random.below(2) == 0 { (side, short) } else { (short, side) }
    }

    fn board(&mut self, (width, height): (usize, usize)) -> Option<Sketch> {
        let mut recipe = day14::Recipe::default().with_width(width).with_height(height);
        // Other shares give a large board a period that no real input has.
        if width.max(height) <= 20 {
            recipe.rocks = 0.1 + 0.4 * self.random.fraction();
            recipe.cubes = 0.05 + 0.25 * self.random.fraction();
        }
        Some(Sketch::of(&day14::generate(&recipe.with_seed(self.random.next())).ok()?))
    }

    fn mazes(&mut self, size: (usize, usize), keys: usize, loops: f64) -> Option<Sketch> {
        let recipe = day18::Recipe::default().with_size(size.0, size.1).with_keys(keys);
        let recipe = recipe.with_loops(loops).with_seed(self.random.next());
        Some(Sketch::of(&day18::generate(&recipe).ok()?))
    }

    /// Gives some corners of the centre their second exit, and cuts the loop that this makes. Real
    /// maps have such corners, where a robot of part 2 must walk back over its start.
    fn open_corners(&mut self, map: &mut Sketch) {
        let down = map.width as isize;
        for sides in [[-down, -1], [-down, 1], [down, -1], [down, 1]] {
            let corner = (map.cells.len() / 2).wrapping_add_signed(sides[0] + sides[1]);
            let shut =
                sides.iter().find(|&&side| map.cells[corner.wrapping_add_signed(side)] == b'#');
            let Some(&side) = shut.filter(|_| self.random.below(2) == 0) else { continue };
            let beyond = corner.wrapping_add_signed(2 * side);
            let mut gaps = map.way_back(&map.distances(&[corner]), beyond);
            // On a map of odd width, the cells between two rooms have odd indices.
            gaps.retain(|&at| at % 2 == 1 && map.cells[at] == b'.');
            if let Some(gap) = self.random.take(&mut gaps) {
                map.cells[gap] = b'#';
                map.cells[corner.wrapping_add_signed(side)] = b'.';
            }
        }
    }

    /// Scattered walls, with or without a border, any letters, and any number of doors to a key.
    fn open_floor(&mut self, side: usize, keys: usize) -> Sketch {
        let (width, height) = self.rectangle(side, 5);
        let has_border = self.random.below(4) > 0;
        let walls = 0.1 + 0.3 * self.random.fraction();
        let robot = self.between(2, height - 3) * width + self.between(2, width - 3);
        let mut map = Sketch { width, cells: vec![b'.'; width * height] };
        let mut free: Vec<_> = (0..width * height).filter(|&at| map.gap(at, robot) > 1).collect();
        for &at in &free {
            if has_border && map.is_edge(at) || self.random.fraction() < walls {
                map.cells[at] = b'#';
            }
        }
        free.retain(|&at| map.cells[at] == b'.');
        map.cells[robot] = b'@';
        let mut letters = (b'a'..=b'z').collect();
        let mut marks: Vec<u8> = (0..keys).filter_map(|_| self.random.take(&mut letters)).collect();
        for _ in 0..keys {
            marks.push(marks[self.random.below(keys)].to_ascii_uppercase());
        }
        for (mark, at) in marks.into_iter().zip(iter::from_fn(|| self.random.take(&mut free))) {
            map.cells[at] = mark;
        }
        map
    }
}
