//! A scene as characters, and the player that shows one after another and obeys its keys.

mod device;
mod glyphs;
mod screen;
mod view;

use std::ops::RangeInclusive;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};
use std::{env, io};

use anstream::{AutoStream, ColorChoice};

use super::scene::{Colour, Film, LAST_FRAME_SECONDS, pace};
use crate::io::{console, signals};
use device::{TICK, Terminal};
use glyphs::{BLANK, Glyphs, text};
use view::Camera;

pub const SPEEDS: RangeInclusive<f64> = 0.1..=100.0;
const CONTROL_C: u8 = 3;
const CONTROL_D: u8 = 4;

/// A film that reaches its end leaves its poster behind.
pub fn play(film: &mut dyn Film, speed: f64) -> io::Result<()> {
    if env::var_os("TERM").is_some_and(|name| name == "dumb") {
        console::note("TERM=dumb cannot animate, so this is the last frame; -o OUT.gif writes all");
        return device::print(&in_ascii(poster(film, &mut Camera::new(false))), false);
    }
    let mut camera = Camera::new(AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    if !device::is_in_foreground() {
        console::note(
            "in the background, the film plays unseen up to its last frame: use fg, or \
             timeout --foreground",
        );
    }
    let terminal = signals::guard(|| Ok(Terminal))?;
    let stopped_at = run(film, &mut camera, speed);
    Terminal::leave();
    drop(terminal);
    if stopped_at? + 1 == film.frames() {
        device::print(&poster(film, &mut camera), camera.has_colour)?;
    }
    Ok(())
}

/// Plays until the end or until the user quits, and gives the frame that was shown last.
fn run(film: &mut dyn Film, camera: &mut Camera, mut speed: f64) -> io::Result<usize> {
    let keys = device::keys()?;
    let last = film.frames() - 1;
    let mut frame = 0;
    let mut is_paused = false;
    loop {
        let (stride, seconds) = pace(speed);
        let stay = if frame == last { LAST_FRAME_SECONDS } else { seconds };
        let due = Instant::now() + Duration::from_secs_f64(stay);

        let (width, height) = device::size();
        let mut lines = screen::lines(&film.scene(frame), camera, width, height - 1);
        let state = if is_paused { "paused".into() } else { format!("speed {speed}") };
        let help = "q quit   space pause   , . step   + - speed   z zoom";
        let mut status = text(&format!("{help}   [{state}]   {frame}/{last}"), Colour::DIM);
        status.resize(width, BLANK);
        lines.push(status);
        Terminal::show(lines, camera.has_colour)?;

        loop {
            let left = if is_paused { TICK } else { due.saturating_duration_since(Instant::now()) };
            match keys.recv_timeout(left.min(TICK)) {
                Ok(b'q' | b'Q' | CONTROL_C | CONTROL_D) => return Ok(frame),
                Ok(b' ' | b'p') => is_paused = !is_paused,
                Ok(key @ (b'.' | b',')) => {
                    is_paused = true;
                    frame = if key == b'.' { last.min(frame + 1) } else { frame.saturating_sub(1) };
                }
                Ok(b'+' | b'=') => speed = SPEEDS.end().min(speed * 2.0),
                Ok(b'-') => speed = SPEEDS.start().max(speed / 2.0),
                Ok(b'z') => camera.is_switched = !camera.is_switched,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("it was closed"));
                }
                _ if device::size() != (width, height) || Terminal::awaits_frame() => {}
                _ if is_paused || Instant::now() < due => continue,
                _ if frame == last => return Ok(frame),
                _ => frame = last.min(frame + stride),
            }
            break;
        }
    }
}

/// The poster, with a line left for the prompt.
fn poster(film: &mut dyn Film, camera: &mut Camera) -> Vec<Glyphs> {
    let (width, height) = device::size();
    screen::lines(&film.poster(), camera, width, height - 1)
}

fn in_ascii(mut lines: Vec<Glyphs>) -> Vec<Glyphs> {
    for glyph in lines.iter_mut().flatten().filter(|glyph| !glyph.character.is_ascii()) {
        glyph.character = match glyph.character {
            '─' => '-',
            '│' => '|',
            '●' => 'X',
            _ => '*',
        };
    }
    lines
}
