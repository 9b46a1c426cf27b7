//! The bound from cuts: how often must each corridor still be walked?
//!
//! A *cut* parts a region in two, with some keys *inside*, and the robot's start and the other
//! keys *outside*. In a maze without loops the cuts are its corridors, and weigh their lengths.
//!
//! ```text
//!                 ╭──3── a        With a before c before b, and b last, the cut of weight 5 is
//!       ╭───5─────┤               crossed three times: in for a, out for c, in for b.
//!     r─┤         ╰──2── b
//!       ╰───4─── c                5 × 3  +  3 × 2  +  2 × 1  +  4 × 2  =  31
//! ```
//!
//! The bound follows in three steps, each with its proof:
//!
//! 1. [`tree`] finds cuts such that no move is shorter than the cuts that it crosses weigh. So a
//!    route costs at least the sum of weight × crossings. [`centre`] adds two for an official map.
//! 2. [`crossings`] counts how often the prerequisites force a route across each cut, given the
//!    sides on which it starts and ends.
//! 3. [`tally`] adds that up, for the last key that makes the sum least.
//!
//! All this is about one robot that is alone in its region, and such regions add up. In `@a@b` one
//! robot would cross cuts that weigh 3, but the two take 2 steps. A shared region gets no cuts.

mod centre;
mod crossings;
mod tally;
mod tree;

pub use tally::Cuts;
