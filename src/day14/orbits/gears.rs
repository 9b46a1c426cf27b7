//! When to change gear.

use crate::day14::dense::Bitmap;

/// Any values give the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Gears {
    /// The tables cost several dense spins, so none are built before this many, which is at least 1.
    pub fewest_dense_spins: u64,
    /// Then they are built once the movers are so few that more dense spins would not pay,
    pub few_movers: usize,
    /// or after this many dense spins.
    pub most_dense_spins: u64,
    /// A spin of this many movers costs as much as a dense one. It is at least 1.
    pub even_movers: usize,
    /// The search for orbits begins after this spin.
    pub patience: u64,
    /// The spins of its first window, at least 1.
    pub first_window: u64,
}

impl Gears {
    pub const fn tuned_for(width: usize, height: usize) -> Self {
        /// On a larger board the tables outgrow the cache, so dense spins pay for longer.
        const CACHED_CELLS: usize = 3_000_000;
        // A dense spin works on the padding too.
        let padded = Bitmap::bytes_for(width, height) * 8;
        let (fewest_dense_spins, cells_per_few, cells_per_even, first_window) = match width * height
        {
            ..32_768 => (4, 52, 26, 64),
            32_768..CACHED_CELLS => (8, 96, 48, 64),
            _ => (16, 512, 64, 128),
        };
        Self {
            fewest_dense_spins,
            few_movers: (padded / cells_per_few) as usize,
            most_dense_spins: 63,
            even_movers: (padded / cells_per_even) as usize,
            patience: 511,
            first_window,
        }
    }

    /// Whether so many movers make a spin at no more than half the cost of a dense one.
    pub const fn movers_pay(&self, movers: usize) -> bool {
        movers <= self.even_movers / 2
    }

    /// What so many `spins` of so many `movers` cost, in dense spins.
    pub const fn cost(&self, movers: usize, spins: u64) -> u64 {
        spins.saturating_mul(movers as u64) / self.even_movers as u64
    }
}
