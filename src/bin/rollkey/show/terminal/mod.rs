//! A scene as characters, and the player that shows one after another.

mod block;
mod device;
mod figure;
mod glyphs;
mod player;
mod screen;
mod view;

pub use player::play;
