//! Seeded random boards.

use super::options::Options;
use super::solve::solve;
use crate::error::{Error, Result};
use crate::grid::check_size;
use crate::macros::setters;
use crate::puzzle::{Day, Part};
use crate::random::Random;

/// What shapes a generated board. The default is like a real input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// The same seed and recipe give the same text on every machine.
    pub seed: u64,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The share of cells that hold a round rock, from 0 to 1.
    pub rocks: f64,
    /// The share of cells that hold a cube, from 0 to 1.
    pub cubes: f64,
}

impl Default for Recipe {
    fn default() -> Self {
        let side = Day::Fourteen.official_side();
        Self { seed: 0, width: side, height: side, rocks: 0.2, cubes: 0.165 }
    }
}

impl Recipe {
    setters! {
        with_seed(seed: u64);
        with_width(width: usize);
        with_height(height: usize);
        with_rocks(rocks: f64);
        with_cubes(cubes: f64);
    }
}

/// Makes the text of a board. At the default size and shares, it draws boards until one has an
/// offset and a period within those of the real inputs.
///
/// # Errors
/// [`Error::Recipe`] if the size or the shares are out of range.
pub fn generate(recipe: &Recipe) -> Result<String> {
    check_size(recipe.width, recipe.height)?;
    if !(recipe.rocks >= 0.0 && recipe.cubes >= 0.0 && recipe.rocks + recipe.cubes <= 1.0) {
        return Err(Error::Recipe(format!(
            "the shares of rocks ({}) and of cubes ({}) must be at least 0, and at most 1 together",
            recipe.rocks, recipe.cubes
        )));
    }
    let mimics_real = *recipe == Recipe { seed: recipe.seed, ..Recipe::default() };
    let mut random = Random::new(recipe.seed);
    loop {
        let text = draw(recipe, &mut random);
        if !mimics_real || has_real_cycle(&text)? {
            return Ok(text);
        }
    }
}

fn draw(recipe: &Recipe, random: &mut Random) -> String {
    let mut text = String::with_capacity((recipe.width + 1) * recipe.height);
    for _ in 0..recipe.height {
        text.extend((0..recipe.width).map(|_| match random.fraction() {
            draw if draw < recipe.rocks => 'O',
            draw if draw < recipe.rocks + recipe.cubes => '#',
            _ => '.',
        }));
        text.push('\n');
    }
    text
}

fn has_real_cycle(text: &str) -> Result<bool> {
    let options = Options { part: Some(Part::One), cycle: true, ..Options::default() };
    Ok(solve(text, &options)?.cycle.is_some_and(|cycle| {
        (83..=179).contains(&cycle.offset) && matches!(cycle.period.to_u64(), Some(9..=102))
    }))
}
