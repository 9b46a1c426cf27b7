//! Day 18: the robots walk the best route.

use anyhow::bail;
use rollkey::day18::{self, Move, Outcome};
use rollkey::{Part, Resources};

use super::colour::Colour;
use super::film::Film;
use super::scene::{Scene, Tile, Tiles, labelled};

/// A robot walks no more slowly than this.
const FRAMES_PER_STEP: usize = 4;
/// How long a trail takes to fade.
const TRAIL_FRAMES: usize = 30;
const SHADES: usize = 8;

pub struct VaultFilm {
    part: Part,
    frames: usize,
    /// The map without its robots.
    map: Tiles,
    starts: Vec<usize>,
    /// For each step, which robot takes it and to which cell.
    steps: Vec<(usize, usize)>,
    /// Each key, and the steps after which it is held, by the alphabet.
    keys: Vec<(u8, usize)>,
}

impl VaultFilm {
    pub fn new(
        text: &str,
        part: Option<Part>,
        frames: usize,
        resources: Resources,
    ) -> anyhow::Result<Self> {
        let (part, route) = first_route(text, part, resources)?;
        let split = if part == Part::Two { day18::split(text)? } else { None };
        // The solver has accepted the text, so its words are the rows.
        let rows = split.as_deref().unwrap_or(text).trim_start_matches('\u{feff}');
        let width = rows.split_whitespace().next().map_or(1, str::len);
        let glyphs: Vec<u8> = rows.split_whitespace().flat_map(str::bytes).collect();
        let starts = (0..glyphs.len()).filter(|&cell| glyphs[cell] == b'@').collect();
        let map = Tiles { width, cells: glyphs.into_iter().map(tile).collect() };

        let (mut steps, mut keys) = (Vec::new(), Vec::new());
        for walk in route {
            steps.extend(walk.cells().map(|cell| (walk.robot, cell.row * width + cell.column)));
            keys.push((walk.key as u8, steps.len()));
        }
        keys.sort_unstable();
        let frames = frames.min(steps.len() * FRAMES_PER_STEP + 1);
        Ok(Self { part, frames, map, starts, steps, keys })
    }

    fn tiles(&self, done: usize) -> Tiles {
        let mut is_gone = [false; 128];
        for &(key, _) in self.keys.iter().filter(|&&(_, steps)| steps <= done) {
            is_gone[usize::from(key)] = true;
            is_gone[usize::from(key.to_ascii_uppercase())] = true;
        }
        let mut tiles = self.map.clone();
        for tile in tiles.cells.iter_mut().filter(|tile| is_gone[usize::from(tile.glyph)]) {
            *tile = Tile::FLOOR;
        }

        let trail = (self.steps.len() * TRAIL_FRAMES).div_ceil(self.frames).max(1);
        let mut robots = self.starts.clone();
        for (step, &(robot, cell)) in self.steps[..done].iter().enumerate() {
            robots[robot] = cell;
            if let Some(left) = trail.checked_sub(done - step) {
                let strength = 0.4 + 0.45 * (left * SHADES / trail) as f64 / SHADES as f64;
                let colour = Colour::distinct(robot).faded(strength);
                tiles.cells[cell] = Tile { glyph: b'*', colour, rank: 1 };
            }
        }
        for (robot, cell) in robots.into_iter().enumerate() {
            tiles.cells[cell] = Tile { glyph: b'@', colour: Colour::distinct(robot), rank: 4 };
        }
        tiles
    }
}

impl Film for VaultFilm {
    fn frames(&self) -> usize {
        self.frames
    }

    fn scene(&mut self, frame: usize) -> Scene {
        let done = self.steps.len() * frame / (self.frames - 1).max(1);
        let held = self.keys.iter().filter(|&&(_, steps)| steps <= done).count();
        let ring = self.keys.iter().map(|&(key, steps)| {
            if steps <= done { (Colour::GOLD, char::from(key)) } else { (Colour::FAINT, '.') }
        });
        let captions = vec![
            vec![(Colour::TEXT, format!("2019 Day 18, part {}", self.part.number()))],
            labelled("step", format!("{done} of {}", self.steps.len())),
            labelled("keys", format!("{held} of {}", self.keys.len())),
            ring.map(|(colour, letter)| (colour, letter.into())).collect(),
        ];
        Scene { tiles: self.tiles(done), captions, chart: None }
    }
}

/// The route of `part`, or of the first part that has one.
fn first_route(
    text: &str,
    part: Option<Part>,
    resources: Resources,
) -> anyhow::Result<(Part, Vec<Move>)> {
    let mut options = day18::Options::default();
    (options.route, options.resources) = (true, resources);
    let mut reasons = Vec::new();
    for part in part.map_or(vec![Part::One, Part::Two], |part| vec![part]) {
        options.part = Some(part);
        let solution = day18::solve(text, &options)?;
        let reason = match solution.part1.or(solution.part2) {
            Some(Outcome::Solved { route: Some(moves), .. }) => return Ok((part, moves)),
            Some(Outcome::NoRoute(blocked)) => format!("has no route: {blocked}"),
            Some(Outcome::NotApplicable(why)) => format!("does not apply: {why}"),
            _ => continue,
        };
        reasons.push(format!("part {} {reason}", part.number()));
    }
    bail!(reasons.join("; "))
}

const fn tile(glyph: u8) -> Tile {
    match glyph {
        b'#' => Tile::STONE,
        b'a'..=b'z' => Tile { glyph, colour: Colour::GOLD, rank: 3 },
        b'A'..=b'Z' => Tile { glyph, colour: Colour::RED, rank: 2 },
        _ => Tile::FLOOR,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_vanish_and_their_doors_open_as_the_robot_walks() {
        let mut film = VaultFilm::new(" bA@.a\r\n", None, 7, Resources::default()).unwrap();
        let rows = [0, 2, 6].map(|frame| {
            film.scene(frame).tiles.cells.iter().map(|it| char::from(it.glyph)).collect::<String>()
        });
        assert_eq!(rows, ["bA@.a", "b..*@", "@****"]);
    }
}
