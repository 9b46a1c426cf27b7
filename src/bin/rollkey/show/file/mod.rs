//! Pictures as a GIF or a PNG, and the file that holds them.

mod formats;
mod save;

pub use formats::encode;
pub use save::{is_input, save};
