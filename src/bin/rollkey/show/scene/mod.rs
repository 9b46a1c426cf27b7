//! What one frame shows, in terms that both a picture and a terminal can draw.

mod chart;
mod colour;
mod frame;
mod numbers;
mod tiles;

pub use chart::Chart;
pub use colour::Colour;
pub use frame::{Bar, Fact, Figure, Meaning, Scene};
pub use numbers::{commas, counted, ticks};
pub use tiles::{Links, Mark, Shape, Tile, Tiles};
