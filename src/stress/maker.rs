//! Seeded families of cases, made from what the days' generators give.

use std::iter;

use super::case::Case;
use super::sketch::Sketch;
use crate::puzzle::{Day, Part};
use crate::random::Random;
use crate::{day14, day18};

/// What the cases may look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Square boards, and walled maps of four mazes round a central robot.
    #[default]
    Official,
    /// All that the rules allow.
    Any,
}

/// The side of a square grid, and the keys of a map or the rows of rocks of a still board.
pub type Scale = (usize, usize);

pub type Cases = Box<dyn Iterator<Item = Case>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Plain,
    /// Boards on which no rock can move.
    Still,
    /// Boards with a period above 1. Most small boards come to rest.
    Cycling,
    Doorless,
    /// Maps whose keys are all in one maze.
    Lone,
    /// Maps of 26 keys, each behind the door of the one before, so that a search has one order.
    Chain,
    /// The same without doors, in two lines, so that a search has few.
    Lines,
}

pub struct Maker {
    pub day: Day,
    /// The one part that is asked, or `None` for both.
    pub part: Option<Part>,
    pub shape: Shape,
    random: Random,
}

impl Maker {
    pub const fn new(day: Day, part: Option<Part>, shape: Shape, seed: u64) -> Self {
        Self { day, part, shape, random: Random::new(seed) }
    }

    /// A maker with random numbers of its own, so that its cases do not depend on what else is run.
    pub fn fork(&mut self) -> Self {
        Self { random: Random::new(self.random.next()), ..*self }
    }

    /// Cases without end, of each of the `scales` in turn.
    pub fn cases(&mut self, family: Family, scales: &'static [Scale]) -> Cases {
        let mut maker = self.fork();
        Box::new(scales.iter().cycle().map(move |&scale| maker.case(family, scale)))
    }

    /// A case on which every part that is asked has an answer. One of any shape can be smaller.
    pub fn case(&mut self, family: Family, scale: Scale) -> Case {
        loop {
            let is_official = self.shape == Shape::Official || self.random.below(4) == 0;
            let sketch = match (self.day, family) {
                (_, Family::Still) => Some(self.still_board(scale)),
                (Day::Fourteen, _) => self.board(scale.0, is_official),
                (_, Family::Chain | Family::Lines) => self.chain(scale.0, family == Family::Chain),
                _ => self.map(family, scale, is_official),
            };
            let case = sketch.and_then(|it| Case::made(it.to_string(), self.day));
            if let Some(case) = case.filter(|it| self.is_fit(it, family)) {
                return case;
            }
        }
    }

    fn is_fit(&self, case: &Case, family: Family) -> bool {
        // Neither answer may be taken for the other, or for the number in `Part 2`.
        let mut asked = Part::ALL.into_iter().filter(|part| part.is_among(self.part));
        let is_clear = case.answers[0] != case.answers[1]
            && asked.all(|part| case.answer(part).is_some_and(|answer| answer > 2));
        match (self.day, family) {
            (_, Family::Still) => true,
            (_, Family::Cycling) if case.cycle.is_some_and(|it| it.period == 1) => false,
            (Day::Fourteen, _) => is_clear && case.has_early_cycle(),
            (Day::Eighteen, _) => is_clear,
        }
    }

    fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.random.below(most + 1 - least)
    }

    fn any_keys(&mut self, count: usize) -> Vec<u8> {
        let mut letters = (b'a'..=b'z').collect();
        iter::from_fn(|| self.random.take(&mut letters)).take(count).collect()
    }

    /// One side stays, and the other can be as short as `least`.
    fn rectangle(&mut self, side: usize, least: usize) -> (usize, usize) {
        let short = self.between(least.min(side), side);
        if self.random.below(2) == 0 { (side, short) } else { (short, side) }
    }

    fn board(&mut self, side: usize, is_official: bool) -> Option<Sketch> {
        let (width, height) = if is_official { (side, side) } else { self.rectangle(side, 1) };
        let mut recipe = day14::Recipe::default().with_width(width).with_height(height);
        // Other shares give a large board a period that no real input has.
        if side <= 20 {
            recipe.rocks = 0.1 + 0.4 * self.random.fraction();
            recipe.cubes = 0.3 * self.random.fraction();
        }
        Some(Sketch::of(&day14::generate(&recipe.with_seed(self.random.next())).ok()?))
    }

    /// Full rows of rocks, over a row of cubes, over floor and cubes. With no cube north of a rock,
    /// a tilt that mishandles cubes does no harm in part 1.
    fn still_board(&mut self, (side, rows): Scale) -> Sketch {
        let is_official = self.shape == Shape::Official;
        let (width, height) = if is_official { (side, side) } else { self.rectangle(side, 2) };
        let cells = (0..width * height).map(|at| match at / width {
            row if row < rows => b'O',
            row if row == rows || self.random.below(4) == 0 => b'#',
            _ => b'.',
        });
        Sketch { width, cells: cells.collect() }
    }

    fn map(&mut self, family: Family, (side, keys): Scale, is_official: bool) -> Option<Sketch> {
        let mut map = if is_official || family == Family::Lone {
            let mut map = self.mazes((side, side), keys, 0.0)?;
            self.open_corners(&mut map);
            map
        } else if side > 13 || self.random.below(2) == 0 {
            // Each loop multiplies the orders in which the keys can be taken.
            let size = self.rectangle(side, 7.max(side / 2));
            self.mazes(size, keys.min(12), 4.0 / side as f64)?
        } else {
            self.open_floor(side, keys.min(6))
        };
        if family == Family::Doorless {
            map.clear(&map.find(u8::is_ascii_uppercase));
        } else if family == Family::Lone {
            let old = map.clone();
            let kept = self.random.below(4);
            let mut others = old.find(u8::is_ascii_lowercase);
            others.retain(|&at| old.quadrant(at) != kept);
            map.clear(&others);
            map.mend_letters(&old);
        }
        Some(map)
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
            let shut = sides.iter().find(|&&it| map.cells[corner.wrapping_add_signed(it)] == b'#');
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

    /// Lays the keys along the longest way of each maze. Each is in another maze than the one
    /// before, so that to pass any door too soon saves steps.
    fn chain(&mut self, side: usize, has_doors: bool) -> Option<Sketch> {
        let mut map = self.mazes((side, side), 0, 0.0)?;
        let middle = map.cells.len() / 2;
        let distances = map.distances(&[middle]);
        let mut ways = [0, 1, 2, 3].map(|quadrant| {
            let ends = (0..map.cells.len()).filter(|&at| map.quadrant(at) == quadrant);
            let end = ends.max_by_key(|&at| distances[at]).unwrap_or(middle);
            let mut way = map.way_back(&distances, end);
            way.retain(|&at| map.gap(at, middle) > 1);
            way.iter().copied().step_by(1 + way.len() / 40).collect::<Vec<_>>()
        });
        // A key matters only at the end of a line, so there it is a late letter.
        let keys = if has_doors { self.any_keys(26) } else { (b'a'..=b'z').collect() };
        let mut quadrant = self.random.below(4);
        for (index, &key) in keys.iter().enumerate() {
            quadrant ^= if has_doors { self.between(1, 3) } else { 3 };
            if has_doors && index > 0 {
                map.cells[ways[quadrant].pop()?] = keys[index - 1].to_ascii_uppercase();
            }
            map.cells[ways[quadrant].pop()?] = key;
        }
        Some(map)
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
        let mut marks = self.any_keys(keys);
        for _ in 0..keys {
            marks.push(marks[self.random.below(keys)].to_ascii_uppercase());
        }
        for (mark, at) in marks.into_iter().zip(iter::from_fn(|| self.random.take(&mut free))) {
            map.cells[at] = mark;
        }
        map
    }
}
