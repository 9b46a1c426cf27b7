//! The solver `orbits`: follow only what changes, and only until it repeats.
//!
//! After a few spins a board differs from the one before in very few cells: on a real input in
//! 150 of 10,000 after four spins, and in 2 to 10 on the cycle. Call a cell that gained a rock a
//! *plus mover*, and one that lost a rock a *minus mover*. A tilt turns the difference between its
//! last two inputs into the difference between its last two outputs, one mover at a time:
//!
//! ```text
//!                    before the tilt west      after it
//!   one spin ago     # . O . . O . # O . O     # O O . . . . # O O .
//!   now              # . O . O O . # . . O     # O O O . . . # O . .
//!   movers                   +       -               +           -
//! ```
//!
//! All that a mover needs to know is its *segment*, the run of cells between two cubes, and that
//! segment's *top*, where its pile of rocks ended last time. That is two table look-ups, whatever
//! the size of the board. A plus and a minus that meet cancel, so the movers only grow fewer.
//!
//! So the solver has three [`gears`], which [`run`] changes between:
//!
//! 1. **Dense spins** on the bitset kernel, while much of the board changes ([`watched`]).
//! 2. **Movers** ([`spin`], on the tables of a [`dish`]), watched through a hash that they keep
//!    up to date ([`lookout`]). A real input ends here.
//! 3. **Orbits** ([`settling`]). On the cycle the movers form groups that never meet, each with a
//!    short period. The board's period is their least common multiple, and can be astronomical,
//!    but each orbit can be turned to the last spin by itself:
//!
//! ```text
//!     ╭─ + ─╮       ╭─── - ───╮       ╭───── + ─────╮
//!     ╰─ - ─╯       ╰─── + ───╯       ╰───── - ─────╯
//!     period 5       period 7            period 11         the board: 385
//! ```
//!
//! A board on which much keeps moving stays in the first gear, and the third gets only a share of
//! the work. Hashes only spare comparisons: every repeat is confirmed on the rocks themselves.

mod axis;
mod dish;
mod gears;
mod history;
mod lookout;
mod movers;
mod number;
mod positions;
mod run;
mod segments;
mod settling;
mod sleeper;
mod solve;
mod spin;
mod survey;
#[cfg(test)]
pub mod testing;
mod watched;

pub use history::trace;
pub use solve::{enough_bytes, solve_by_orbits};
