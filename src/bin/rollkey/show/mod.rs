//! Animations and posters. A layer uses only those above it in this table.
//!
//! | layer | job |
//! | --- | --- |
//! | `signals.rs` | no signal leaves half a file or a raw terminal |
//! | `scene/` | what one frame shows, however it is drawn |
//! | `films/` | each day's scenes, one after another |
//! | `picture/` | a scene as pixels |
//! | `file/` | pictures as a GIF or a PNG |
//! | `terminal/` | a scene as characters, and the player |

mod file;
mod films;
mod picture;
mod scene;
mod signals;
mod terminal;

pub use file::{encode, is_input, save};
pub use films::{DishFilm, FRAMES_PER_SECOND, Film, VaultFilm};
pub use terminal::play;
