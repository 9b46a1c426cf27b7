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
//! So the solver has three gears:
//!
//! 1. **Dense spins** on the bitset kernel, while much of the board changes.
//! 2. **Movers** ([`movers`], on [`tables`]), watched by Brent's algorithm through a hash that
//!    they keep up to date. A real input ends here.
//! 3. **Orbits** ([`sleep`]). On the cycle the movers form groups that never meet, each with a
//!    short period. The board's period is their least common multiple, and can be astronomical,
//!    but each orbit can be turned to the last spin by itself:
//!
//! ```text
//!     ╭─ + ─╮       ╭─── - ───╮       ╭───── + ─────╮
//!     ╰─ - ─╯       ╰─── + ───╯       ╰───── - ─────╯
//!     period 5       period 7            period 11         the board: 385
//! ```
//!
//! Hashes only spare comparisons. Every repeat is confirmed on the tops themselves.

mod history;
mod movers;
mod number;
mod positions;
mod run;
mod sleep;
mod tables;

pub use history::trace;
pub use run::Gears;

use super::board::Board;
use super::options::Options;
use super::outcome::Solution;
use crate::error::Error;
use crate::puzzle::Part;
use run::Run;

pub fn solve_by_orbits(board: &Board, options: &Options, gears: Gears) -> Result<Solution, Error> {
    let resources = &options.resources;
    resources.begin("dense spins");
    let mut run = Run::new(board, gears, resources);
    let part1 = Part::One.is_among(options.part).then(|| run.spinner.north_load(&board.rocks));
    let mut solution = Solution { part1, ..Solution::default() };
    if options.needs_last_board() {
        let (load, rocks) = run.after(options.spins, options.board)?;
        solution.part2 = Some(load);
        solution.board = rocks.map(|rocks| board.with_rocks(rocks));
    }
    solution.cycle = options.cycle.then(|| history::cycle(&mut run)).transpose()?;
    Ok(solution)
}
