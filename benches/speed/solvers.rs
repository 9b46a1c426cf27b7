//! The eight solvers side by side, and the default ones at each vector width.

use criterion::Criterion;
use rollkey::{Vectors, day14, day18};

use crate::inputs::{self, Inputs};
use crate::{Group, go_round, group};

/// The plain solvers get no more inputs than this.
const FEW: usize = 4;
const NARROW: [(Vectors, &str); 2] = [(Vectors::Avx2, "avx2"), (Vectors::Baseline, "baseline")];

pub fn bench(criterion: &mut Criterion, inputs: &Inputs) {
    boards(&mut group(criterion, "solvers/day14"), &inputs.boards);
    maps(&mut group(criterion, "solvers/day18"), &inputs.maps);

    // The plain solvers need seconds and gigabytes for 26 keys.
    let mut group = group(criterion, "solvers/day18-12-keys");
    let maps = inputs::maps(FEW as u64, |recipe| recipe.keys = 12);
    for &solver in day18::Solver::ALL {
        let mut options = day18::Options::default();
        options.solver = solver;
        go_round(&mut group, solver.name(), &maps, |text| day18::solve(text, &options).unwrap());
    }
}

fn boards(group: &mut Group<'_>, boards: &[String]) {
    use day14::Solver::{Brent, Cache, Floyd, Orbits};

    go_round(group, "floor", boards, read_once);
    let mut options = day14::Options::default();
    for (solver, count) in [(Floyd, FEW), (Cache, FEW), (Brent, usize::MAX), (Orbits, usize::MAX)] {
        options.solver = solver;
        let boards = &boards[..boards.len().min(count)];
        go_round(group, solver.name(), boards, |text| day14::solve(text, &options).unwrap());
    }
    for (vectors, name) in NARROW {
        options.resources.vectors = vectors;
        let name = format!("orbits-{name}");
        go_round(group, &name, boards, |text| day14::solve(text, &options).unwrap());
    }
}

fn maps(group: &mut Group<'_>, maps: &[String]) {
    go_round(group, "floor", maps, read_once);
    let mut options = day18::Options::default();
    for solver in [day18::Solver::Dijkstra, day18::Solver::Astar] {
        options.solver = solver;
        go_round(group, solver.name(), maps, |text| day18::solve(text, &options).unwrap());
    }
    for (vectors, name) in NARROW {
        options.resources.vectors = vectors;
        let name = format!("astar-{name}");
        go_round(group, &name, maps, |text| day18::solve(text, &options).unwrap());
    }
}

/// The floor under any solver: looking at each byte once.
fn read_once(text: &str) -> u8 {
    text.bytes().fold(0, u8::wrapping_add)
}
