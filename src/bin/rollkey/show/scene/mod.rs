//! What a film and each of its frames show, in terms that both a picture and a terminal can draw.

mod chart;
mod tiles;

use rollkey::Cell;

pub use chart::{Axis, Chart, Datum, Label, Series, Stroke, Ticks, commas, how_many};
pub use tiles::{Colour, Exits, Symbol, Tile, Tiles};

/// At speed 1.
pub const FRAMES_PER_SECOND: f64 = 20.0;
/// At any speed.
pub const LAST_FRAME_SECONDS: f64 = 3.0;

pub trait Film {
    /// At least 1.
    fn frames(&self) -> usize;

    /// A chart that tells why the answer came so quickly.
    fn figure(&self) -> anyhow::Result<(Caption, Chart)>;

    /// Frames may be asked for in any order.
    fn scene(&mut self, frame: usize) -> Scene;

    /// The last scene, which tells the whole story.
    fn poster(&mut self) -> Scene {
        self.scene(self.frames() - 1)
    }
}

/// One frame. Its parts keep their sizes all through a film, so that nothing jumps.
pub struct Scene {
    pub caption: Caption,
    pub tiles: Tiles,
    /// The robots, starts, keys and doors, in that order. They stay legible however small the
    /// cells are.
    pub markers: Vec<(Cell, Tile)>,
    /// Where to look if not all of the grid fits. `None` asks for all of it, scaled down.
    pub focus: Option<Cell>,
    pub panel: Option<Panel>,
}

/// The words round a scene or a chart.
pub struct Caption {
    pub title: String,
    pub headlines: Vec<Headline>,
    /// What is happening, in a sentence that fits 80 columns.
    pub story: String,
    pub legend: Vec<LegendEntry>,
}

/// A number in large type.
pub struct Headline {
    pub label: String,
    pub value: String,
    pub colour: Colour,
}

pub struct LegendEntry {
    pub tile: Tile,
    pub words: String,
    /// If not, it is hidden. It still takes up room, so that all frames have one size.
    pub applies: bool,
}

/// What stands beside the grid.
pub enum Panel {
    /// All the spins, and then perhaps a close-up.
    Loads(Vec<Chart>),
    Route(Vec<MoveRow>),
}

/// One move in the table of a route.
pub struct MoveRow {
    pub key: u8,
    /// Counted from 0.
    pub robot: usize,
    pub steps: u64,
    /// The steps of this move and all before it.
    pub total: u64,
    /// How many of its steps have been taken.
    pub taken: u64,
}

impl Headline {
    pub fn new(label: impl Into<String>, value: String, colour: Colour) -> Self {
        Self { label: label.into(), value, colour }
    }
}

impl LegendEntry {
    pub fn new(symbol: Symbol, colour: Colour, words: impl Into<String>) -> Self {
        Self { tile: symbol.coloured(colour), words: words.into(), applies: true }
    }

    pub fn only_if(self, applies: bool) -> Self {
        Self { applies, ..self }
    }
}

impl MoveRow {
    pub const fn is_done(&self) -> bool {
        self.taken == self.steps
    }

    pub const fn key_tile(&self) -> Tile {
        if self.is_done() {
            Symbol::HeldKey(self.key).coloured(Colour::distinct(self.robot))
        } else {
            Symbol::Key(self.key).coloured(Colour::GOLD)
        }
    }
}

/// How many frames to advance by, and after how many seconds. GIF viewers show at most 50 a second.
pub fn pace(speed: f64) -> (usize, f64) {
    let rate = FRAMES_PER_SECOND * speed;
    let stride = (rate / 50.0).ceil();
    (stride as usize, stride / rate)
}

/// Breaks `items` into lines that fit in `room`, as if they were words of their `width`.
pub fn flow<T>(items: &[T], width: impl Fn(&T) -> usize, room: usize) -> Vec<&[T]> {
    let mut used = 0;
    let lines = items.chunk_by(|item, next| {
        used += width(item);
        let fits = used + width(next) <= room;
        if !fits {
            used = 0;
        }
        fits
    });
    lines.collect()
}
