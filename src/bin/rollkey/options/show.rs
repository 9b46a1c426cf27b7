//! `rollkey show`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use rollkey::Part;

use super::values::{self, grouped};

pub const SPEEDS: RangeInclusive<f64> = 0.1..=100.0;

#[derive(clap::Args)]
#[command(after_help = "\
In the terminal: space pauses, the right arrow or . steps, + and - change the speed, q quits.

Examples:
  rollkey show day14.txt
  rollkey show day18.txt --part 2 --length 10 -o robots.gif")]
pub struct Arguments {
    /// The input, whose content tells the day; - or nothing reads standard input
    pub file: Option<PathBuf>,
    /// Write a GIF instead of playing
    #[arg(long, short, value_name = "OUT.gif")]
    pub output: Option<PathBuf>,
    /// The most seconds that it takes at speed 1, from 1 to 600
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = within(1.0..=600.0))]
    pub length: f64,
    /// How fast to play, from 0.1 to 100
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = within(SPEEDS))]
    pub speed: f64,
    /// Pixels per cell in a GIF, from 1 to 64 [default: what makes the grid about 650 wide]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u8).range(1..=64))]
    pub scale: Option<u8>,
    /// Day 14: how many spins to show, up to 100,000 [default: into the cycle and three laps]
    #[arg(long, value_name = "N", value_parser = grouped::<u64>)]
    pub spins: Option<u64>,
    /// The part to show [default: the spins of Day 14, and the first route that Day 18 has]
    #[arg(long, value_parser = values::part())]
    pub part: Option<Part>,
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}
