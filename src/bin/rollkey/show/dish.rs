//! Day 14: the rocks roll, and those that still change stand out.

use ahash::AHashMap;
use rollkey::day14::{self, Board, Cycle, Tilt};
use rollkey::{Part, Resources};

use super::chart::{Chart, OFFSET_COLOUR, PERIOD_COLOUR};
use super::colour::Colour;
use super::film::Film;
use super::scene::{CAPTION_WIDTH, Caption, Scene, Tile, Tiles, labelled};
use super::timeline;

/// Unasked, a film makes no more spins than keep this many cells turning.
const CELL_SPINS: u64 = 10_000_000_000;

pub struct DishFilm {
    moments: Vec<f64>,
    cycle: Cycle,
    /// For each cell that an orbit passes, which one.
    orbit_at: AHashMap<usize, usize>,
    board: Board,
    /// The board one spin ago, once there has been a spin.
    earlier: Board,
    tilts: u64,
    loads: Vec<u64>,
}

impl DishFilm {
    pub const MOST_SPINS: u64 = 100_000;

    pub fn new(
        text: &str,
        part: Option<Part>,
        spins: Option<u64>,
        frames: usize,
        resources: Resources,
    ) -> anyhow::Result<Self> {
        let mut options = day14::Options::default();
        (options.spins, options.cycle, options.board) = (0, true, true);
        options.resources = resources;
        let day14::Solution { cycle: Some(cycle), board: Some(board), .. } =
            day14::solve(text, &options)?
        else {
            anyhow::bail!("the solver gave no cycle");
        };

        let longest_orbit = cycle.orbits.last().map_or(1, |orbit| orbit.period);
        let lap = cycle.period.to_u64().filter(|&period| period <= 1000).unwrap_or(longest_orbit);
        let affordable = CELL_SPINS / (board.width() * board.height()) as u64;
        let spins = spins.unwrap_or((cycle.offset + 3 * lap).min(affordable).min(Self::MOST_SPINS));
        let tilts = if part == Some(Part::One) { 1 } else { 4 * spins };

        let mut orbit_at = AHashMap::new();
        for (index, orbit) in cycle.orbits.iter().enumerate() {
            orbit_at
                .extend(orbit.cells.iter().map(|it| (it.row * board.width() + it.column, index)));
        }
        let (moments, loads) = (timeline::moments(tilts, frames), vec![board.load()]);
        Ok(Self { moments, cycle, orbit_at, earlier: board.clone(), board, tilts: 0, loads })
    }

    const fn next_tilt(&self) -> Tilt {
        Tilt::SPIN[(self.tilts % 4) as usize]
    }

    fn advance(&mut self) {
        let tilt = self.next_tilt();
        self.board.tilt(tilt);
        if self.tilts >= 4 {
            self.earlier.tilt(tilt);
        }
        self.tilts += 1;
        if self.tilts.is_multiple_of(4) {
            self.loads.push(self.board.load());
        }
    }

    fn tiles(&self) -> Tiles {
        let is_on_cycle = self.tilts / 4 > self.cycle.offset;
        let resting = if is_on_cycle { Colour::DARK_SAND } else { Colour::SAND };
        let mut cells = Vec::new();
        for (row, earlier) in self.board.rows().zip(self.earlier.rows()) {
            cells.extend(row.bytes().zip(earlier.bytes()).map(|cells| match cells {
                (b'#', _) => Tile::STONE,
                // The first spin moves nearly every rock, so none would stand out.
                (b'O', b'.') if self.tilts > 4 => {
                    Tile { glyph: b'@', colour: Colour::CYAN, rank: 2 }
                }
                (b'O', _) => Tile { glyph: b'O', colour: resting, rank: 0 },
                _ => Tile::FLOOR,
            }));
        }
        for (&cell, &orbit) in self.orbit_at.iter().filter(|_| is_on_cycle) {
            let (tile, colour) = (&mut cells[cell], Colour::distinct(orbit));
            *tile = match tile.glyph {
                b'@' => Tile { colour, ..*tile },
                glyph => Tile { glyph, colour: colour.faded(0.4), rank: 1 },
            };
        }
        Tiles { width: self.board.width(), cells }
    }

    fn captions(&self, tilt: Option<Tilt>) -> Vec<Caption> {
        let (spins, Cycle { offset, period, orbits, .. }) = (self.tilts / 4, &self.cycle);
        let spin = tilt.map_or(spins.to_string(), |tilt| {
            format!("{}, tilt {}", spins + 1, format!("{tilt:?}").to_lowercase())
        });
        let mut captions = vec![
            vec![(Colour::TEXT, "2023 Day 14: the dish".into())],
            labelled("spin", spin),
            labelled("load", self.board.load().to_string()),
            Caption::new(),
            Caption::new(),
            Caption::new(),
        ];
        if spins >= *offset {
            let period = match period.to_string() {
                digits if digits.len() > 20 => format!("of {} digits", digits.len()),
                digits => digits,
            };
            captions[3].push((OFFSET_COLOUR, format!("offset {offset}")));
            captions[4].push((PERIOD_COLOUR, format!("period {period}")));
            captions[5].extend(orbits.first().map(|_| (Colour::FAINT, "orbits".into())));
            let mut room = CAPTION_WIDTH - "orbits ...".len();
            for (index, orbit) in orbits.iter().enumerate() {
                let text = format!(" {}", orbit.period);
                let Some(left) = room.checked_sub(text.len()) else {
                    captions[5].push((Colour::FAINT, " ...".into()));
                    break;
                };
                captions[5].push((Colour::distinct(index), text));
                room = left;
            }
        }
        captions
    }
}

impl Film for DishFilm {
    fn frames(&self) -> usize {
        self.moments.len()
    }

    fn scene(&mut self, frame: usize) -> Scene {
        let moment = self.moments[frame];
        (self.tilts..moment as u64).for_each(|_| self.advance());
        let mut tiles = self.tiles();
        let tilt = if moment.fract() > 0.0 {
            roll(&mut tiles, self.next_tilt(), moment.fract());
            Some(self.next_tilt())
        } else {
            (!self.tilts.is_multiple_of(4)).then(|| Tilt::SPIN[(self.tilts % 4) as usize - 1])
        };
        let chart = Chart {
            loads: self.loads.clone(),
            spins: self.moments[self.moments.len() - 1] as u64 / 4,
            offset: self.cycle.offset,
            period: self.cycle.period.to_u64(),
        };
        Scene { tiles, captions: self.captions(tilt), chart: Some(chart) }
    }
}

/// Moves the rocks `share` of the way through a tilt. They all fall alike, and gather speed.
fn roll(tiles: &mut Tiles, tilt: Tilt, share: f64) {
    let (width, height) = (tiles.width, tiles.height());
    let is_vertical = matches!(tilt, Tilt::North | Tilt::South);
    let (lines, length) = if is_vertical { (width, height) } else { (height, width) };
    // The cell in `line` that is `depth` cells from the edge that the rocks roll to.
    let index = |line: usize, depth: usize| match tilt {
        Tilt::North => depth * width + line,
        Tilt::South => (height - 1 - depth) * width + line,
        Tilt::West => line * width + depth,
        Tilt::East => line * width + width - 1 - depth,
    };

    let mut falls = Vec::new();
    for line in 0..lines {
        let mut free = 0;
        for depth in 0..length {
            match tiles.cells[index(line, depth)].glyph {
                b'#' => free = depth + 1,
                b'.' => {}
                _ => {
                    falls.push((line, depth, depth - free));
                    free += 1;
                }
            }
        }
    }
    let longest = falls.iter().map(|fall| fall.2).max().unwrap_or(0);
    let fallen = (longest as f64 * share * share).ceil() as usize;
    for (line, depth, distance) in falls {
        tiles.cells.swap(index(line, depth), index(line, depth - distance.min(fallen)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(tiles: &Tiles) -> String {
        let glyphs = |row: &[Tile]| row.iter().map(|it| char::from(it.glyph)).collect::<String>();
        tiles.rows().map(|row| glyphs(row).replace('@', "O") + "\n").collect()
    }

    #[test]
    fn rolling_all_the_way_is_the_tilt() {
        let mut recipe = day14::Recipe::default();
        (recipe.width, recipe.height) = (13, 9);
        let board = day14::generate(&recipe).unwrap();
        let mut film = DishFilm::new(&board, None, None, 100, Resources::default()).unwrap();
        for _ in 0..12 {
            let mut tiles = film.tiles();
            roll(&mut tiles, film.next_tilt(), 1.0);
            film.advance();
            assert_eq!(text(&tiles), film.board.to_string());
        }
    }

    #[test]
    fn the_last_frame_is_the_board_after_the_last_spin() {
        let board = day14::generate(&day14::Recipe::default()).unwrap();
        let mut film = DishFilm::new(&board, None, Some(57), 40, Resources::default()).unwrap();
        let scene = film.scene(film.frames() - 1);
        let mut options = day14::Options::default();
        (options.spins, options.board) = (57, true);
        let solution = day14::solve(&board, &options).unwrap();
        assert_eq!(text(&scene.tiles), solution.board.unwrap().to_string());
        assert_eq!(scene.chart.unwrap().loads.last().copied(), solution.part2);
    }
}
