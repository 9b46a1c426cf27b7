//! Plays a film in the terminal, and takes its keys.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use super::film::{Film, pace};
use super::screen::{self, Line};
use super::signals::Signals;
use crate::options::show::SPEEDS;

/// How long the last frame stays, unless the film is paused.
const LAST_FRAME: Duration = Duration::from_secs(3);
/// How soon a signal is noticed.
const POLL: Duration = Duration::from_millis(100);

pub fn play(film: &mut dyn Film, speed: f64) -> io::Result<()> {
    let signals = Signals::defer()?;
    let played = Terminal::enter().and_then(|mut terminal| {
        Player { film, frame: 0, speed, is_paused: false }.run(&mut terminal, &signals)
    });
    signals.resume()?;
    played
}

struct Player<'a> {
    film: &'a mut dyn Film,
    frame: usize,
    speed: f64,
    is_paused: bool,
}

impl Player<'_> {
    fn run(&mut self, terminal: &mut Terminal, signals: &Signals) -> io::Result<()> {
        let last = self.film.frames() - 1;
        loop {
            let (stride, seconds) = pace(self.speed);
            let stay =
                if self.frame == last { LAST_FRAME } else { Duration::from_secs_f64(seconds) };
            let due = (!self.is_paused).then(|| Instant::now() + stay);
            self.draw(terminal)?;
            match next_event(due, signals)? {
                None if self.frame == last || signals.any_came() => return Ok(()),
                None => self.frame = last.min(self.frame + stride),
                Some(Event::Key(key)) if !key.is_release() => match key.code {
                    KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => {
                        return Ok(());
                    }
                    KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(()),
                    KeyCode::Char(' ' | 'p') => self.is_paused = !self.is_paused,
                    KeyCode::Char('.') | KeyCode::Right => {
                        (self.is_paused, self.frame) = (true, last.min(self.frame + 1));
                    }
                    KeyCode::Char('+' | '=') => self.speed = SPEEDS.end().min(self.speed * 2.0),
                    KeyCode::Char('-') => self.speed = SPEEDS.start().max(self.speed / 2.0),
                    _ => {}
                },
                Some(Event::Resize(..)) => terminal.shown.clear(),
                Some(_) => {}
            }
        }
    }

    fn draw(&mut self, terminal: &mut Terminal) -> io::Result<()> {
        let state = if self.is_paused { "paused".into() } else { format!("speed {}", self.speed) };
        let status = format!("q quit   space pause   . step   + - speed   [{state}]");
        // A terminal that does not know its size reports zeros.
        let size = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = size.unwrap_or((80, 24));
        let scene = self.film.scene(self.frame);
        terminal.show(screen::lines(
            scene,
            &status,
            width.into(),
            height.into(),
            terminal.has_colour,
        ))
    }
}

/// The next event, or `None` once the time is `due` or a signal has come.
fn next_event(due: Option<Instant>, signals: &Signals) -> io::Result<Option<Event>> {
    while !signals.any_came() {
        let left = due.map_or(POLL, |due| due.saturating_duration_since(Instant::now()));
        if event::poll(left.min(POLL))? {
            return event::read().map(Some);
        } else if left.is_zero() {
            break;
        }
    }
    Ok(None)
}

/// The terminal while it is ours. Dropping it gives it back as it was.
struct Terminal {
    has_colour: bool,
    shown: Vec<Line>,
}

impl Terminal {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let entered = Self { has_colour, shown: Vec::new() };
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        Ok(entered)
    }

    /// Draws the lines that have changed, in one write so that nothing flickers.
    fn show(&mut self, lines: Vec<Line>) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            if self.shown.get(row) == Some(line) {
                continue;
            }
            queue!(bytes, cursor::MoveTo(0, row as u16))?;
            for run in line.chunk_by(|one, next| (one.ink, one.paper) == (next.ink, next.paper)) {
                if self.has_colour {
                    let [ink, paper] = [run[0].ink, run[0].paper].map(|it| Color::AnsiValue(it.0));
                    queue!(bytes, SetColors(Colors::new(ink, paper)))?;
                }
                queue!(bytes, Print(run.iter().map(|it| it.character).collect::<String>()))?;
            }
        }
        self.shown = lines;
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // A terminal that fails here is gone, and needs no restoring.
        let mut out = io::stdout();
        let _ =
            execute!(out, ResetColor, terminal::EnableLineWrap, cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
