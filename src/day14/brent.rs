//! The solver `brent`: dense spins until Brent's algorithm sees the whole board again.

use super::bitmap::Bitmap;
use super::dense::Spinner;
use super::{Board, Cycle, Options, Solution};
use crate::{Part, Progress, cycle};

pub fn solve(board: &Board, options: &Options) -> Solution {
    let hasher = ahash::RandomState::new();
    solve_with_hash(board, options, |rocks| hasher.hash_one(rocks.words()))
}

pub fn solve_with_hash(
    board: &Board,
    options: &Options,
    hash: impl Fn(&Bitmap) -> u64,
) -> Solution {
    let resources = &options.resources;
    resources.begin("dense spins");
    let mut spinner = Spinner::new(board, resources);
    let part1 = Part::One.is_among(options.part).then(|| spinner.north_load());
    let mut solution = Solution { part1, ..Solution::default() };

    let mut spins = 0;
    let mut spin = |rocks: &mut Bitmap| {
        spinner.spin(rocks);
        spins += 1;
        resources.report(Progress::Spins(spins));
    };
    if options.cycle {
        let period = cycle::brent(board.rocks.clone(), u64::MAX, &mut spin, &hash).period;
        let offset = |period| cycle::offset(board.rocks.clone(), period, &mut spin);
        solution.cycle =
            period.map(offset).zip(period).map(|(at, period)| Cycle::whole(at, period));
    }
    if options.needs_last_board() {
        let walk = cycle::brent(board.rocks.clone(), options.spins, &mut spin, &hash);
        let last = walk.finish(options.spins, &mut spin);
        solution.part2 = Some(spinner.load(&last));
        solution.board = options.board.then(|| board.with_rocks(last));
    }
    solution
}
