//! From a text or a board to the solver that was asked for.

use super::advice::advise;
use super::board::Board;
use super::brent::solve_densely;
use super::dense::Spinner;
use super::direction::Tilt;
use super::options::{Options, Solver};
use super::orbits::{solve_by_orbits, trace};
use super::outcome::Solution;
use super::plain::solve_plainly;
use crate::error::Error;
use crate::grid::Grid;
use crate::puzzle::{Day, Part};

/// Solves the board in `text`.
///
/// # Errors
/// [`Error::Input`] if the text is not a board, and others at the limits of the
/// [`Resources`](crate::Resources).
pub fn solve(text: &str, options: &Options) -> Result<Solution, Error> {
    let resources = &options.resources;
    resources.begin("parse");
    let grid = Grid::parse(text, Day::Fourteen, resources.level())?;
    let solution = in_whole_spins(options, |options| match options.solver {
        Solver::Cache | Solver::Floyd => solve_plainly(&grid, options),
        Solver::Orbits | Solver::Brent => on_bitmaps(&Board::new(&grid, resources)?, options),
    });
    let cubes = || grid.rows().flatten().filter(|&&cell| cell == b'#').count();
    let solution =
        solution.map_err(|error| advise(error, [grid.width, grid.height], cubes, options))?;
    Ok(Solution { notes: grid.notes, ..solution })
}

impl Board {
    /// Solves this board, as [`solve`] does its text.
    ///
    /// # Errors
    /// At the limits of the [`Resources`](crate::Resources).
    pub fn solve(&self, options: &Options) -> Result<Solution, Error> {
        match options.solver {
            Solver::Cache | Solver::Floyd => solve(&self.to_string(), options),
            _ => in_whole_spins(options, |options| on_bitmaps(self, options)).map_err(|error| {
                let cubes = || self.kernels().count_cubes(&self.cubes);
                advise(error, [self.width(), self.height()], cubes, options)
            }),
        }
    }
}

/// The solvers know only spins, so the odd tilts are made on the board that they give.
fn in_whole_spins(
    options: &Options,
    solver: impl Fn(&Options) -> Result<Solution, Error>,
) -> Result<Solution, Error> {
    let mut solution = match options.tilts {
        Some(tilts) if options.needs_last_board() => {
            let mut solution =
                solver(&Options { spins: tilts / 4, board: true, ..options.clone() })?;
            if let Some(mut board) = solution.board.take() {
                Tilt::SPIN[..(tilts % 4) as usize].iter().for_each(|&tilt| board.tilt(tilt));
                (solution.part2, solution.board) =
                    (Some(board.load()), options.board.then_some(board));
            }
            solution
        }
        Some(tilts) => solver(&options.clone().with_spins(tilts / 4))?,
        None => solver(options)?,
    };
    solution.part2 = solution.part2.filter(|_| Part::Two.is_among(options.part));
    Ok(solution)
}

fn on_bitmaps(board: &Board, options: &Options) -> Result<Solution, Error> {
    let left = &options.resources.beside(Spinner::bytes_for(board.width(), board.height()));
    let mut solution = if options.solver == Solver::Brent {
        solve_densely(board, options)?
    } else {
        solve_by_orbits(board, options, left)?
    };
    if options.trace {
        solution.trace = Some(trace(board, options.spins, left)?);
    }
    Ok(solution)
}
