//! Animations. A day's [`Film`] makes scenes, and the terminal or the GIF draws them.

mod chart;
mod colour;
mod dish;
mod film;
mod gif;
mod picture;
mod save;
mod scene;
mod screen;
mod signals;
mod terminal;
mod timeline;
mod vault;

pub use dish::DishFilm;
pub use film::{FRAMES_PER_SECOND, Film};
pub use gif::encode;
pub use save::save;
pub use terminal::play;
pub use vault::VaultFilm;
