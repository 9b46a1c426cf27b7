//! `rollkey show`

use std::fs;
use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use rollkey::{Day, Error, Part, Resources};

use crate::arguments::{self, Misuse, grouped};
use crate::input::Source;
use crate::output::Fault;
use crate::progress;
use crate::show::{self, DishFilm, FRAMES_PER_SECOND, Film, VaultFilm};

#[derive(clap::Args)]
#[command(after_help = "\
In the terminal: space pauses, the right arrow or . steps, + and - change the speed, q quits.

Examples:
  rollkey show day14.txt
  rollkey show day18.txt --part 2 --length 10 -o robots.gif")]
pub struct Arguments {
    /// The input, whose content tells the day; - or nothing reads standard input
    file: Option<PathBuf>,
    /// Write a GIF instead of playing
    #[arg(long, short, value_name = "OUT.gif")]
    output: Option<PathBuf>,
    /// The most seconds that it takes at speed 1, from 1 to 600
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = within(1.0..=600.0))]
    length: f64,
    /// How fast to play, from 0.1 to 100
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = within(show::SPEEDS))]
    speed: f64,
    /// Pixels per cell in a GIF, from 1 to 64 [default: what makes the grid about 650 wide]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u8).range(1..=64))]
    scale: Option<u8>,
    /// Day 14: how many spins to show, up to 100,000 [default: into the cycle and three laps]
    #[arg(long, value_name = "N", value_parser = grouped::<u64>)]
    spins: Option<u64>,
    /// The part to show [default: the spins of Day 14, and the first route that Day 18 has]
    #[arg(long, value_parser = arguments::part())]
    part: Option<Part>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    if arguments.spins.is_some_and(|spins| spins > DishFilm::MOST_SPINS) {
        bail!(Misuse(format!("show plays at most {} spins", DishFilm::MOST_SPINS)));
    }
    let source = arguments.file.as_deref().map(Source::at).map_or_else(Source::piped, Ok)?;
    if let Some(output) = &arguments.output {
        let real = |path: &PathBuf| fs::canonicalize(path).ok();
        let input = arguments.file.as_ref().and_then(real);
        if output == "-" || (input.is_some() && real(output) == input) {
            bail!(Misuse("-o needs the name of a file, other than the input".into()));
        }
    }
    let name = source.name();
    let text = source.read().with_context(|| name.clone())?;
    let film = progress::watch(&name, Resources::default(), |it| film(&text, arguments, it));
    let mut film = match film.map_err(anyhow::Error::downcast::<Error>) {
        Ok(film) => film,
        Err(Ok(refusal)) => {
            Fault::in_text(&refusal, &text).show(&name);
            return Ok(ExitCode::FAILURE);
        }
        Err(Err(error)) => return Err(error.context(name)),
    };

    if let Some(path) = &arguments.output {
        let gif = show::encode(&mut *film, arguments.speed, arguments.scale.map(usize::from))?;
        show::save(path, &gif).with_context(|| format!("{}: cannot write it", path.display()))?;
    } else if io::stdout().is_terminal() {
        show::play(&mut *film, arguments.speed).context("cannot play in this terminal")?;
    } else {
        bail!(Misuse("the output is not a terminal: write the animation with -o OUT.gif".into()));
    }
    Ok(ExitCode::SUCCESS)
}

fn film(text: &str, arguments: &Arguments, resources: Resources) -> anyhow::Result<Box<dyn Film>> {
    let frames = (arguments.length * FRAMES_PER_SECOND) as usize;
    let &Arguments { part, spins, .. } = arguments;
    Ok(match Day::of(text) {
        Day::Fourteen => Box::new(DishFilm::new(text, part, spins, frames, resources)?),
        Day::Eighteen => Box::new(VaultFilm::new(text, part, frames, resources)?),
    })
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}
