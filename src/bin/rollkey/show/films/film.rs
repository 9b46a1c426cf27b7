//! A film, and the pace at which it plays.

use crate::show::scene::Scene;

/// At speed 1.
pub const FRAMES_PER_SECOND: f64 = 20.0;
/// At any speed.
pub const LAST_FRAME_SECONDS: f64 = 3.0;

pub trait Film {
    /// At least 1.
    fn frames(&self) -> usize;

    /// Frames may be skipped or asked for again, but a film never goes back.
    fn scene(&mut self, frame: usize) -> Scene;

    /// What the solver said of the text round the grid.
    fn notes(&self) -> &[String];

    /// The last scene, which tells the whole story.
    fn poster(&mut self) -> Scene {
        self.scene(self.frames() - 1)
    }
}

/// How many frames to go on by, and after how many seconds. Viewers show at most 50 a second.
pub fn pace(speed: f64) -> (usize, f64) {
    let rate = FRAMES_PER_SECOND * speed;
    let stride = (rate / 50.0).ceil();
    (stride as usize, stride / rate)
}
