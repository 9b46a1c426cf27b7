//! Seeded random vaults: four mazes that meet at the centre, with keys and doors.

use std::iter;

use bitvec::bitvec;

use super::map::{KEYS, MAX_ROBOTS};
use crate::error::{Error, Result};
use crate::grid::check_size;
use crate::macros::setters;
use crate::puzzle::Day;
use crate::random::Random;

/// What shapes a generated map. The default is like a real input.
///
/// ```
/// use rollkey::day18::{Recipe, generate};
///
/// let small = Recipe::default().with_seed(7).with_size(11, 9);
/// assert_eq!(generate(&small)?.matches(char::is_lowercase).count(), 6);
/// assert!(generate(&small.with_keys(26).with_height(7)).is_err());
/// # Ok::<(), rollkey::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The same seed and recipe give the same text on every machine.
    pub seed: u64,
    /// The number of columns, at least 7.
    pub width: usize,
    /// The number of rows, at least 7.
    pub height: usize,
    /// The number of keys, up to 26. Each has a door if there is room.
    pub keys: usize,
    /// The share of the walls between corridors that are taken out, from 0 to 1.
    pub loops: f64,
    /// The number of robots. One is at the centre, and the others are anywhere.
    pub robots: usize,
    /// Whether [`Self::with_keys`] has set the keys, so that they stay as they are at any size.
    pub(crate) has_chosen_keys: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        let [width, height] = [Day::Eighteen.official_side(); 2];
        Self { seed: 0, width, height, keys: KEYS, loops: 0.0, robots: 1, has_chosen_keys: false }
    }
}

/// Recipes are equal if they make the same map.
impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        let fields = |&Self { seed, width, height, keys, loops, robots, .. }| {
            (seed, width, height, keys, loops, robots)
        };
        fields(self) == fields(other)
    }
}

impl Recipe {
    setters! {
        with_seed(seed: u64);
        with_loops(loops: f64);
        with_robots(robots: usize);
    }

    /// Sets [`keys`](Self::keys), which then stay as they are at any size.
    #[must_use]
    pub fn with_keys(self, keys: usize) -> Self {
        Self { keys, has_chosen_keys: true, ..self }
    }

    /// Sets [`width`](Self::width) and [`height`](Self::height). Unless the keys were chosen, a
    /// small map gets fewer: one for every 16 cells.
    #[must_use]
    pub fn with_size(self, width: usize, height: usize) -> Self {
        let usual_keys = |width: usize, height| KEYS.min(width.saturating_mul(height) / 16);
        let are_usual = !self.has_chosen_keys && self.keys == usual_keys(self.width, self.height);
        let keys = if are_usual { usual_keys(width, height) } else { self.keys };
        Self { width, height, keys, ..self }
    }

    /// Sets [`width`](Self::width), as [`Self::with_size`] does.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        let height = self.height;
        self.with_size(width, height)
    }

    /// Sets [`height`](Self::height), as [`Self::with_size`] does.
    #[must_use]
    pub fn with_height(self, height: usize) -> Self {
        let width = self.width;
        self.with_size(width, height)
    }
}

/// Makes the text of a map in which every key can be collected, before and after a split.
///
/// # Errors
/// [`Error::Recipe`] if a number is out of range, or the keys and robots do not fit.
pub fn generate(recipe: &Recipe) -> Result<String> {
    check_size(recipe.width, recipe.height)?;
    let refuse = |cause: &str| Err(Error::Recipe(cause.into()));
    if recipe.width.min(recipe.height) < 7 {
        return refuse("a vault of four mazes is at least 7x7");
    } else if recipe.keys > KEYS {
        return refuse("a map has at most 26 keys");
    } else if !(1..=MAX_ROBOTS).contains(&recipe.robots) {
        return refuse("a map has from 1 to 12 robots");
    } else if !(0.0..=1.0).contains(&recipe.loops) {
        return refuse("the share of walls to take out is from 0 to 1");
    }
    let mut site = Site::dig(recipe);
    if site.place_marks(recipe).is_none() {
        return refuse("the keys and robots do not fit in a map of this size");
    }
    site.open_loops(recipe);
    Ok(site.cells.into_iter().map(char::from).collect())
}

/// A vault being built. *Rooms* are the cells in odd rows and odd columns.
struct Site {
    /// The text, with its line ends.
    cells: Vec<u8>,
    stride: usize,
    /// For each cell of a maze, the side on which its next cell towards the centre lies.
    inwards: Vec<Option<u8>>,
    dead_ends: Vec<usize>,
    random: Random,
}

impl Site {
    fn dig(recipe: &Recipe) -> Self {
        let Recipe { width, height, .. } = *recipe;
        let stride = width + 1;
        let row = iter::repeat_n(b'#', width).chain([b'\n']);
        let mut site = Self {
            cells: row.cycle().take(stride * height).collect(),
            stride,
            inwards: vec![None; stride * height],
            dead_ends: Vec::new(),
            random: Random::new(recipe.seed),
        };
        let (top, left) = (height / 4 * 2, width / 4 * 2);
        for (y, rows) in [(top - 1, 1..top), (top + 1, top + 1..height - 1)] {
            for (x, columns) in [(left - 1, 1..left), (left + 1, left + 1..width - 1)] {
                let holds =
                    |at: usize| rows.contains(&(at / stride)) && columns.contains(&(at % stride));
                site.dig_maze(y * stride + x, holds);
            }
        }
        let centre = top * stride + left;
        for beside in [centre - stride, centre + stride, centre - 1, centre + 1] {
            site.cells[beside] = b'.';
        }
        site.cells[centre] = b'@';
        site
    }

    /// The cell to the north, south, west or east: the sides 0 to 3.
    fn beside(&self, at: usize, side: u8) -> usize {
        let step = if side < 2 { self.stride } else { 1 };
        if side.is_multiple_of(2) { at.wrapping_sub(step) } else { at.wrapping_add(step) }
    }

    /// A maze by randomised depth-first search, the "recursive backtracker", as the real ones are.
    fn dig_maze(&mut self, first: usize, holds: impl Fn(usize) -> bool) {
        self.cells[first] = b'.';
        let mut room = Some(first);
        let mut is_new = false;
        while let Some(at) = room {
            let is_undug = |&side: &u8| {
                let next = self.beside(self.beside(at, side), side);
                holds(next) && self.cells[next] == b'#'
            };
            let mut sides: Vec<u8> = (0..4).filter(is_undug).collect();
            let side = self.random.take(&mut sides);
            if let Some(side) = side {
                let gap = self.beside(at, side);
                let next = self.beside(gap, side);
                for cell in [gap, next] {
                    self.cells[cell] = b'.';
                    self.inwards[cell] = Some(side ^ 1);
                }
                room = Some(next);
            } else {
                self.dead_ends.extend(is_new.then_some(at));
                room = self.way_in(at).nth(2);
            }
            is_new = side.is_some();
        }
    }

    /// The cells from `from` to the first room of its maze.
    fn way_in(&self, from: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(from), |&at| self.inwards[at].map(|side| self.beside(at, side)))
    }

    /// Those of `cells` that are in a maze, and have nothing on them.
    fn free_among(&self, cells: impl Iterator<Item = usize>) -> Vec<usize> {
        cells.filter(|&at| self.cells[at] == b'.' && self.inwards[at].is_some()).collect()
    }

    /// Any free cell of a maze on the way to one of `ends`, or failing that any at all.
    fn free_cell(&mut self, ends: &[usize]) -> Option<usize> {
        let end = ends.get(self.random.below(ends.len()));
        let mut free = self.free_among(end.into_iter().flat_map(|&end| self.way_in(end)));
        if free.is_empty() {
            free = self.free_among(0..self.cells.len());
        }
        self.random.take(&mut free)
    }

    /// `None` if they do not fit.
    fn place_marks(&mut self, recipe: &Recipe) -> Option<()> {
        let mut letters: Vec<u8> = (b'a'..).take(recipe.keys).collect();
        let mut keys = Vec::new();
        while let Some(letter) = self.random.take(&mut letters) {
            // In a real map some three keys in five lie in dead ends, the rest on the way there.
            let wants_dead_end = 5 * keys.len() < 3 * recipe.keys;
            let dead_end = wants_dead_end.then(|| self.random.take(&mut self.dead_ends)).flatten();
            let at = dead_end.or_else(|| self.free_cell(&keys))?;
            self.cells[at] = letter;
            keys.push(at);
        }
        for _ in 1..recipe.robots {
            let at = self.free_cell(&[])?;
            self.cells[at] = b'@';
        }
        self.place_doors(&keys);
        Some(())
    }

    /// Takes the keys in an order that a robot could, and puts each one's door on the way to
    /// later keys only, or else in a dead end without a key.
    fn place_doors(&mut self, keys: &[usize]) {
        let mut later = keys.to_vec();
        let mut is_walked = bitvec![0; self.cells.len()];
        while let Some(goal) = self.random.take(&mut later) {
            let way: Vec<usize> = self.way_in(goal).take_while(|&at| !is_walked[at]).collect();
            for &at in &way {
                is_walked.set(at, true);
            }
            later.retain(|&key| !is_walked[key]);
            for at in way {
                let letter = self.cells[at];
                if !letter.is_ascii_lowercase() {
                    continue;
                }
                let locked = later.get(self.random.below(later.len())).copied();
                let Some(end) = locked.or_else(|| self.random.take(&mut self.dead_ends)) else {
                    continue;
                };
                let mut free = self.free_among(self.way_in(end).take_while(|&at| !is_walked[at]));
                if let Some(door) = self.random.take(&mut free) {
                    self.cells[door] = letter.to_ascii_uppercase();
                }
            }
        }
    }

    fn open_loops(&mut self, recipe: &Recipe) {
        for y in 1..recipe.height - 1 {
            for x in (1 + y % 2..recipe.width - 1).step_by(2) {
                let at = y * self.stride + x;
                let across = if y % 2 == 0 { self.stride } else { 1 };
                let is_open = |at: usize| self.cells[at] != b'#';
                let parts_rooms = !is_open(at) && is_open(at - across) && is_open(at + across);
                let is_in_maze = y != recipe.height / 4 * 2 && x != recipe.width / 4 * 2;
                if parts_rooms && is_in_maze && self.random.fraction() < recipe.loops {
                    self.cells[at] = b'.';
                }
            }
        }
    }
}
