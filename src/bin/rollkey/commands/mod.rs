//! One file a command: the glue from its options to the layers below.

pub mod all;
pub mod check;
pub mod completions;
pub mod generate;
pub mod race;
pub mod show;
pub mod solve;
mod status;
pub mod test;
pub mod why;
