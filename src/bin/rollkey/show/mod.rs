//! Animations. A day's [`Film`] makes scenes, and the terminal or the GIF draws them.

mod chart;
mod colour;
mod dish;
mod gif;
mod picture;
mod save;
mod scene;
mod screen;
mod signals;
mod terminal;
mod timeline;
mod vault;

use std::ops::RangeInclusive;

pub use dish::DishFilm;
pub use gif::encode;
pub use save::save;
pub use terminal::play;
pub use vault::VaultFilm;

use scene::Scene;

/// At speed 1.
pub const FRAMES_PER_SECOND: f64 = 20.0;
pub const SPEEDS: RangeInclusive<f64> = 0.1..=100.0;

pub trait Film {
    /// At least 1.
    fn frames(&self) -> usize;

    /// Frames may be skipped or asked for again, but a film never goes back.
    fn scene(&mut self, frame: usize) -> Scene;
}

/// How many frames to go on by, and after how many seconds. Viewers show at most 50 a second.
fn pace(speed: f64) -> (usize, f64) {
    let rate = FRAMES_PER_SECOND * speed;
    let stride = (rate / 50.0).ceil();
    (stride as usize, stride / rate)
}
