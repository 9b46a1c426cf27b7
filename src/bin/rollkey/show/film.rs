//! A film, and the pace at which it plays.

use super::scene::Scene;

/// At speed 1.
pub const FRAMES_PER_SECOND: f64 = 20.0;

pub trait Film {
    /// At least 1.
    fn frames(&self) -> usize;

    /// Frames may be skipped or asked for again, but a film never goes back.
    fn scene(&mut self, frame: usize) -> Scene;
}

/// How many frames to go on by, and after how many seconds. Viewers show at most 50 a second.
pub fn pace(speed: f64) -> (usize, f64) {
    let rate = FRAMES_PER_SECOND * speed;
    let stride = (rate / 50.0).ceil();
    (stride as usize, stride / rate)
}
