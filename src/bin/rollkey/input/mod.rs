//! Where inputs come from: files and pipes, trees of folders, and tables of answers.

mod answer;
mod discover;
mod names;
mod source;
mod table;
mod walk;

pub use answer::Answer;
pub use discover::inputs_under;
pub use source::{Input, Source};
pub use table::rows;
