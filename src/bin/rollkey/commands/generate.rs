//! `rollkey gen`

use std::process::ExitCode;

use rollkey::{day14, day18};

use crate::misuse::Misuse;
use crate::options::generate::Arguments;
use crate::output;

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let text = match *arguments {
        Arguments::Day14 { seed, size, rocks, cubes } => {
            let mut recipe = day14::Recipe::default();
            (recipe.width, recipe.height) = size;
            (recipe.seed, recipe.rocks, recipe.cubes) = (seed, rocks, cubes);
            day14::generate(&recipe)
        }
        Arguments::Day18 { seed, size, keys, loops, robots } => {
            const CELLS_PER_KEY: usize = 16;
            let mut recipe = day18::Recipe::default();
            (recipe.width, recipe.height) = size;
            (recipe.seed, recipe.loops, recipe.robots) = (seed, loops, robots);
            let room = size.0.saturating_mul(size.1) / CELLS_PER_KEY;
            recipe.keys = keys.unwrap_or(recipe.keys.min(room));
            day18::generate(&recipe)
        }
    };
    output::print(&text.map_err(|error| Misuse(error.to_string()))?)?;
    Ok(ExitCode::SUCCESS)
}
