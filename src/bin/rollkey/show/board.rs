//! Day 14: the rocks roll, and those that still change stand out.

use rollkey::Cell;
use rollkey::day14::{Board, Orbit, Tilt};

use super::scene::{
    Caption, Chart, Colour, Film, LegendEntry, Panel, Scene, Symbol, Tile, Tiles, commas, how_many,
};
use super::spins::Spins;

/// How many spins are shown tilt by tilt, if there is time.
const ROLLED_SPINS: u64 = 3;
const FRAMES_PER_TILT: u64 = 10;
/// Whole spins pass no more slowly than this.
const FRAMES_PER_SPIN: u64 = 5;
/// The orbits of this many periods have a colour each, and the longer ones share the next.
const NAMED_PERIODS: usize = 7;

pub struct BoardFilm {
    spins: Spins,
    moments: Vec<f64>,
    /// The board from which the latest frame was made.
    board: Board,
    /// How many spins have led to `board`.
    spun: u64,
}

impl BoardFilm {
    pub fn new(spins: Spins, frames: usize) -> Self {
        let moments = moments(if spins.goal.is_some() { 4 * spins.played() } else { 1 }, frames);
        Self { moments, board: spins.start.clone(), spun: 0, spins }
    }

    /// The board after `tilts`, and the one four tilts earlier, or else the input.
    fn boards(&mut self, tilts: u64) -> [Board; 2] {
        let earlier = tilts.saturating_sub(4);
        if earlier / 4 < self.spun {
            // A spin cannot be undone.
            (self.spun, self.board) = (0, self.spins.start.clone());
        }
        (self.spun..earlier / 4).for_each(|_| self.board.spin());
        self.spun = earlier / 4;
        [tilts, earlier].map(|tilts| {
            let mut board = self.board.clone();
            (4 * self.spun..tilts).for_each(|done| board.tilt(tilt_after(done)));
            board
        })
    }

    fn orbits(&self) -> &[Orbit] {
        self.spins.cycle.as_ref().map_or(&[], |cycle| &cycle.orbits)
    }

    fn is_on_cycle(&self, spins: u64) -> bool {
        self.spins.cycle.as_ref().is_some_and(|cycle| spins >= cycle.offset)
    }

    /// The orbits in groups of one period, and the colour of each.
    fn groups(&self) -> impl Iterator<Item = (&[Orbit], Colour)> {
        let groups = self.orbits().chunk_by(|one, next| one.period == next.period);
        // The first colour is too like that of the resting rocks.
        groups.zip((0..).map(|index: usize| Colour::distinct(1 + index.min(NAMED_PERIODS))))
    }

    fn paint_orbits(&self, tiles: &mut Tiles) {
        for (orbits, colour) in self.groups() {
            for &cell in orbits.iter().flat_map(|orbit| &orbit.cells) {
                let is_empty = tiles[cell].symbol == Symbol::Floor;
                tiles[cell] = if is_empty { Symbol::Track } else { Symbol::Mover }.coloured(colour);
            }
        }
    }

    fn legend(&self, has_movers: bool, has_orbits: bool) -> Vec<LegendEntry> {
        let since = if self.spins.goal.is_some() { "not there a spin ago" } else { "newly there" };
        let mut legend = vec![
            LegendEntry::new(Symbol::Wall, Colour::STONE, "cube"),
            LegendEntry::new(Symbol::Rock, Colour::BLUE, "round rock"),
            LegendEntry::new(Symbol::Mover, Colour::ORANGE, since).only_if(has_movers),
        ];
        for (index, (orbits, colour)) in self.groups().take(NAMED_PERIODS + 1).enumerate() {
            let words = match index {
                0 => format!("orbit of period {}", commas(orbits[0].period)),
                NAMED_PERIODS => "longer".into(),
                _ => commas(orbits[0].period),
            };
            legend.push(LegendEntry::new(Symbol::Mover, colour, words).only_if(has_orbits));
        }
        let track = LegendEntry::new(Symbol::Track, Colour::FAINT, "orbit's track");
        legend.push(track.only_if(has_orbits && !self.orbits().is_empty()));
        legend
    }

    fn story(&self, moment: f64) -> String {
        let begun = moment.ceil() as u64;
        let load = commas(self.spins.loads[begun as usize / 4]);
        let spin = commas(begun.div_ceil(4));
        if begun == 0 {
            "Each round rock weighs as much as its row's number from the bottom.".into()
        } else if self.spins.goal.is_none() {
            "The dish tilts north, and the round rocks roll until something stops them.".into()
        } else if moment.fract() > 0.0 || !begun.is_multiple_of(4) {
            let tilt = format!("{:?}", tilt_after(begun - 1)).to_lowercase();
            format!("A spin tilts north, west, south and east. Spin {spin} tilts {tilt}.")
        } else if self.is_on_cycle(begun / 4) {
            format!("Spin {spin}: the load is {load}, and the board is on its cycle.")
        } else {
            format!("Spin {spin}: the load is {load}, and no board has come twice.")
        }
    }

    fn ending(&self) -> String {
        let Some(goal) = &self.spins.goal else {
            return format!("After one tilt north, the load is {}.", commas(self.spins.part1));
        };
        let Some((twin, period)) = self.spins.twin().zip(self.spins.period()) else {
            let load = commas(goal.board.load());
            return format!("After {}, the load is {load}.", how_many(goal.spins, "spin"));
        };
        let laps = how_many((goal.spins - twin) / period, "period");
        format!("Spin {} repeats spin {}: they are {laps} apart.", commas(goal.spins), commas(twin))
    }
}

impl Film for BoardFilm {
    fn frames(&self) -> usize {
        self.moments.len()
    }

    fn figure(&self) -> anyhow::Result<(Caption, Chart)> {
        self.spins.figure()
    }

    fn scene(&mut self, frame: usize) -> Scene {
        let moment = self.moments[frame];
        let is_last = frame + 1 == self.frames();
        let tilts = moment as u64;
        let goal = self.spins.goal.as_ref().filter(|_| is_last);
        let spins = goal.map_or(tilts / 4, |goal| goal.spins);
        let is_on_cycle = self.is_on_cycle(spins) && (is_last || spins > 0);
        // The poster has the board of the goal, which the spins that are played need not reach.
        let goal = goal.filter(|_| is_on_cycle || spins > self.spins.played());
        // The first spin moves nearly every rock, so none would stand out.
        let has_movers = goal.is_none() && !is_on_cycle && (tilts > 4 || (is_last && tilts > 0));
        let mut tiles = if let Some(goal) = goal {
            tiles(&goal.board, None)
        } else {
            let [board, earlier] = self.boards(tilts);
            tiles(&board, has_movers.then_some(&earlier))
        };
        if moment.fract() > 0.0 {
            roll(&mut tiles, tilt_after(tilts), moment.fract());
        }
        if is_on_cycle {
            self.paint_orbits(&mut tiles);
        }

        let longest_orbit =
            self.orbits().last().and_then(|orbit| orbit.cells.get(orbit.cells.len() / 2));
        let charts = self.spins.charts(tilts / 4);
        let caption = Caption {
            title: "2023 Day 14".into(),
            headlines: self.spins.headlines(),
            story: if is_last { self.ending() } else { self.story(moment) },
            legend: self.legend(has_movers, is_on_cycle),
        };
        let focus = Some(longest_orbit.copied().unwrap_or(Cell { row: 0, column: 0 }));
        let panel = (!charts.is_empty()).then_some(Panel::Loads(charts));
        Scene { caption, tiles, markers: Vec::new(), focus, panel }
    }
}

/// How many tilts are done in each of at most `frames` frames. They pass one by one at first,
/// and then spin by spin and ever faster. The last is `tilts`.
fn moments(tilts: u64, frames: usize) -> Vec<f64> {
    let frames = frames.max(3) as u64 - 1;
    let rolled = tilts.min(4 * ROLLED_SPINS.min(frames / 80).max(1));
    let spins = (tilts - rolled) / 4;
    let rolling = (rolled * FRAMES_PER_TILT).min(if spins == 0 { frames } else { frames / 2 });
    let spinning = (spins * FRAMES_PER_SPIN).min(frames - rolling);

    let mut moments = vec![0.0];
    moments.extend((1..=rolling).map(|frame| rolled as f64 * eased(frame, rolling, 0.6)));
    // It starts at one spin a frame or less, and speeds up as far as it must.
    let first_pace = (spinning as f64 / spins as f64).min(1.0);
    moments.extend((1..=spinning).map(|frame| {
        rolled as f64 + 4.0 * (spins as f64 * eased(frame, spinning, first_pace)).round()
    }));
    moments
}

/// Quadratic easing from 0 to 1. `first_pace` is the initial speed as a share of the mean speed.
fn eased(frame: u64, frames: u64, first_pace: f64) -> f64 {
    let time = frame as f64 / frames as f64;
    time * (1.0 - (1.0 - first_pace) * (1.0 - time))
}

const fn tilt_after(tilts: u64) -> Tilt {
    Tilt::SPIN[(tilts % 4) as usize]
}

/// A rock stands out where the `earlier` board has none.
fn tiles(board: &Board, earlier: Option<&Board>) -> Tiles {
    Tiles::from_fn(board.width(), board.height(), |cell| match board.get(cell) {
        Some('#') => Symbol::Wall.coloured(Colour::STONE),
        Some('O') if earlier.is_some_and(|earlier| earlier.get(cell) == Some('.')) => {
            Symbol::Mover.coloured(Colour::ORANGE)
        }
        Some('O') => Symbol::Rock.coloured(Colour::BLUE),
        _ => Tile::FLOOR,
    })
}

/// Moves the rocks `share` of the way through a tilt. All accelerate at the same rate.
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
            match tiles.cells[index(line, depth)].symbol {
                Symbol::Wall => free = depth + 1,
                Symbol::Floor => {}
                _ => {
                    falls.push((line, depth, depth - free));
                    free += 1;
                }
            }
        }
    }
    let longest = falls.iter().map(|&(_, _, distance)| distance).max().unwrap_or(0);
    let fallen = (longest as f64 * share * share).ceil() as usize;
    for (line, depth, distance) in falls {
        tiles.cells.swap(index(line, depth), index(line, depth - distance.min(fallen)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moments_never_go_back_and_end_on_the_last_tilt() {
        for tilts in [0, 1, 4, 8, 12, 16, 1000, 400_000] {
            for frames in [20, 21, 400, 12_000] {
                let moments = moments(tilts, frames);
                assert!(moments.is_sorted() && moments.len() <= frames);
                assert_eq!(moments.last(), Some(&(tilts as f64)));
            }
        }
    }

    #[test]
    fn rolling_all_the_way_is_the_tilt() {
        let recipe = rollkey::day14::Recipe::default().with_width(13).with_height(9);
        let mut board: Board = rollkey::day14::generate(&recipe).unwrap().parse().unwrap();
        for tilt in Tilt::SPIN.repeat(3) {
            let mut rolled = tiles(&board, None);
            roll(&mut rolled, tilt, 1.0);
            board.tilt(tilt);
            assert_eq!(rolled.cells, tiles(&board, None).cells);
        }
    }
}
