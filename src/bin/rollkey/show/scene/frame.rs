//! The parts of a scene.

use rollkey::Cell;

use super::chart::Chart;
use super::colour::Colour;
use super::tiles::{Mark, Shape, Tile, Tiles};

/// Its parts keep their sizes all through a film, so that nothing jumps.
pub struct Scene {
    pub title: String,
    pub facts: Vec<Fact>,
    /// What is happening, in a sentence that fits 80 columns.
    pub story: String,
    pub tiles: Tiles,
    /// The most important first.
    pub marks: Vec<Mark>,
    /// Where to look if not all of the grid fits. `None` asks for all of it, scaled down.
    pub focus: Option<Cell>,
    pub figure: Option<Figure>,
    pub legend: Vec<Meaning>,
}

/// A headline number.
pub struct Fact {
    pub label: String,
    pub value: String,
    pub colour: Colour,
}

/// An entry of the legend.
pub struct Meaning {
    pub tile: Tile,
    pub words: String,
    /// If not, it is for other scenes of the film, and only has its room kept.
    pub applies: bool,
}

pub enum Figure {
    /// All the spins, and then perhaps a close-up.
    Loads(Vec<Chart>),
    Route(Vec<Bar>),
}

/// One move of a route.
#[derive(Clone, Copy)]
pub struct Bar {
    pub key: u8,
    /// Counted from 0.
    pub robot: usize,
    pub steps: u64,
    /// The steps of this move and all before it.
    pub total: u64,
    /// How many of its steps have been taken.
    pub taken: u64,
}

impl Fact {
    pub fn new(label: impl Into<String>, value: String, colour: Colour) -> Self {
        Self { label: label.into(), value, colour }
    }
}

impl Meaning {
    pub fn new(tile: Tile, words: impl Into<String>) -> Self {
        Self { tile, words: words.into(), applies: true }
    }

    pub fn only_if(self, applies: bool) -> Self {
        Self { applies, ..self }
    }
}

impl Bar {
    pub const fn is_done(&self) -> bool {
        self.taken == self.steps
    }

    pub const fn key_tile(&self) -> Tile {
        if self.is_done() {
            Shape::HeldKey(self.key).coloured(Colour::distinct(self.robot))
        } else {
            Shape::Key(self.key).coloured(Colour::GOLD)
        }
    }
}
