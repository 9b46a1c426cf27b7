//! A scene as pixels.

mod canvas;
mod chart;
mod grid;
mod page;
mod route;
mod symbols;

pub use canvas::Canvas;
pub use chart::plot;
pub use page::Page;
