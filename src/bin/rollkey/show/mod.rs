//! `rollkey show`: its arguments, and the way from them to a film, a poster or a figure. A part
//! uses only those above it in this table.
//!
//! | part | job |
//! | --- | --- |
//! | `scene/` | what a film, a frame or a chart shows, however it is drawn |
//! | `spins.rs`, `board.rs` | Day 14: its solve and its charts, and its film |
//! | `route.rs` | the same for Day 18 |
//! | `picture/` | a scene or a chart as pixels |
//! | `terminal/` | a scene as characters, and the player |
//! | `file.rs` | pictures as a GIF or a PNG |
//! | `timings.rs` | the charts of `race` |

mod board;
mod file;
mod picture;
mod route;
mod scene;
mod spins;
mod terminal;
mod timings;

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use rollkey::{Day, Part, Resources, day18::Options};

use crate::io::console::Misuse;
use crate::io::fault::Fault;
use crate::io::options::{self, Limits, grouped};
use crate::io::progress;
use crate::io::source::{Source, show_notes};
use board::BoardFilm;
pub use file::{check_output, has_extension};
use picture::{draw_figure, draw_scene};
use route::RouteFilm;
use scene::{FRAMES_PER_SECOND, Film};
use spins::{MOST_SPINS, Spins};
use terminal::SPEEDS;
pub use timings::{Timings, save_bars, save_growth};

const FIGURE_HEIGHT: i32 = 450;

#[derive(clap::Args)]
#[command(after_help = "\
In the terminal: space pauses, the arrows or , and . step back and on, + and - change the speed,
z switches between a close and a whole view of a large grid, q quits.

Examples:
  rollkey show day14.txt
  rollkey show day14.txt -o poster.png
  rollkey show day14.txt --figure -o movers.png
  rollkey show day18.txt --part 2 --length 10 -o robots.gif")]
pub struct Arguments {
    /// The input, whose content tells the day; - or nothing reads standard input
    file: Option<PathBuf>,
    /// Write a file instead of playing: a PNG of the last frame if it is named *.png, or else a GIF
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Draw why the answer came so quickly into -o OUT.png: Day 14's movers, or Day 18's bound
    #[arg(long, conflicts_with_all = ["length", "speed", "scale"])]
    figure: bool,
    /// The most seconds that it takes at speed 1, from 1 to 600
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = within(1.0..=600.0))]
    length: f64,
    /// How fast to play, from 0.1 to 100
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = within(SPEEDS))]
    speed: f64,
    /// Pixels per cell in a file, from 1 to 64 [default: what makes the grid about 700 high]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u8).range(1..=64))]
    scale: Option<u8>,
    /// Day 14: how many spins to show, up to 100,000 [default: into the cycle, and two or three laps]
    #[arg(long, value_name = "N", value_parser = grouped::<u64>)]
    spins: Option<u64>,
    /// The part to show [default: the spins of Day 14, and the first route that Day 18 has]
    #[arg(long, value_parser = options::part())]
    part: Option<Part>,
    #[command(flatten)]
    limits: Limits,
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let output = arguments.output.as_deref();
    let is_png = output.is_some_and(|path| has_extension(path, "png"));
    ensure!(is_png || !arguments.figure, Misuse("--figure needs -o OUT.png".into()));
    if arguments.spins.is_some_and(|spins| spins > MOST_SPINS) {
        bail!(Misuse(format!("show plays at most {MOST_SPINS} spins")));
    }
    let source = arguments.file.as_deref().map(Source::at).map_or_else(Source::piped, Ok)?;
    output.map(check_output).transpose()?;
    let name = source.name();
    let text = source.read().with_context(|| name.clone())?;
    let resources = arguments.limits.start(Resources::default());
    let solved = progress::watch(&name, resources, |resources| solve(&text, arguments, resources));
    let mut film = match solved {
        Ok(film) => film,
        Err(error) => {
            Fault::in_text(&error.downcast().context(name.clone())?, &text).show(&name);
            return Ok(ExitCode::FAILURE);
        }
    };
    show_notes(&name, &text, Day::of(&text));

    let &Arguments { speed, scale, .. } = arguments;
    match output {
        Some(path) if arguments.figure => {
            let (caption, chart) = film.figure().context(name)?;
            file::save_png(path, &draw_figure(&caption, &chart, FIGURE_HEIGHT))?;
        }
        Some(path) if is_png => file::save_png(path, &draw_scene(&film.poster(), scale)?)?,
        Some(path) => file::save_gif(path, &mut *film, speed, scale)?,
        None if io::stdout().is_terminal() => {
            terminal::play(&mut *film, speed).context("cannot play in this terminal")?;
        }
        None => bail!(Misuse(
            "the output is not a terminal: write a file with -o OUT.gif or -o OUT.png".into()
        )),
    }
    Ok(ExitCode::SUCCESS)
}

fn solve(text: &str, arguments: &Arguments, resources: Resources) -> anyhow::Result<Box<dyn Film>> {
    let &Arguments { part, spins, figure, length, .. } = arguments;
    let frames = (length * FRAMES_PER_SECOND) as usize;
    if Day::of(text) == Day::Eighteen {
        let mut options = Options::default().with_stats(figure).with_resources(resources);
        options.part = part;
        return Ok(Box::new(RouteFilm::new(text, options, frames)?));
    }
    if figure && (part == Some(Part::One) || spins == Some(0)) {
        bail!(Misuse("--figure draws the spins: leave out --part 1 and --spins 0".into()));
    }
    Ok(Box::new(BoardFilm::new(Spins::new(text, part, spins, resources)?, frames)))
}
