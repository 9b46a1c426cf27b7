//! The terminal itself: its modes, its keys, and the bytes that it is sent.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use super::glyphs::{BLANK, Glyph, Line};
use crate::show::signals::Signals;

/// How soon a signal or a closed terminal is noticed.
const LONGEST_POLL: Duration = Duration::from_millis(100);
/// Given no time, crossterm does not look for keys at all, and a slow film could not be stopped.
const SHORTEST_POLL: Duration = Duration::from_millis(2);

/// The terminal while it is ours. Dropping it gives it back as it was.
pub struct Terminal {
    has_colour: bool,
    shown: Vec<Line>,
}

impl Terminal {
    pub fn enter(has_colour: bool) -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let entered = Self { has_colour, shown: Vec::new() };
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        Ok(entered)
    }

    /// Draws the lines that have changed, in one write so that nothing flickers.
    pub fn show(&mut self, lines: Vec<Line>) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            if self.shown.get(row) != Some(line) {
                queue!(bytes, cursor::MoveTo(0, row as u16))?;
                spell(&mut bytes, line, self.has_colour)?;
            }
        }
        self.shown = lines;
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }

    /// Makes the next [`show`](Self::show) draw every line.
    pub fn forget(&mut self) {
        self.shown.clear();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // A terminal that fails here is gone, and needs no restoring.
        let mut out = io::stdout();
        let _ = execute!(out, terminal::EnableLineWrap, cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// The columns and the lines.
pub fn size() -> (usize, usize) {
    // A terminal that does not know its size reports zeros.
    let size = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
    size.map_or((80, 24), |(width, height)| (width.into(), height.into()))
}

/// Writes `lines` as ordinary output, which stays when the program ends.
pub fn print(lines: &[Line], has_colour: bool) -> io::Result<()> {
    let is_inked = |glyph: &Glyph| glyph.character != ' ';
    let is_bare = |line: &Line| line.iter().all(|&glyph| glyph == BLANK);
    let mut bytes = Vec::new();
    // Of blank lines in a row, one is enough.
    for line in lines.chunk_by(|one, next| is_bare(one) && is_bare(next)).map(|run| &run[0]) {
        let inked = line.iter().rposition(is_inked).map_or(0, |it| it + 1);
        spell(&mut bytes, if has_colour { line } else { &line[..inked] }, has_colour)?;
        bytes.push(b'\n');
    }
    io::stdout().write_all(&bytes)
}

fn spell(bytes: &mut Vec<u8>, line: &[Glyph], has_colour: bool) -> io::Result<()> {
    let characters = |run: &[Glyph]| Print(run.iter().map(|it| it.character).collect::<String>());
    if !has_colour {
        return queue!(bytes, characters(line));
    }
    for run in line.chunk_by(|one, next| (one.ink, one.paper) == (next.ink, next.paper)) {
        let [ink, paper] = [run[0].ink, run[0].paper].map(|it| Color::AnsiValue(it.0));
        queue!(bytes, SetColors(Colors::new(ink, paper)), characters(run))?;
    }
    queue!(bytes, ResetColor)
}

/// The next event, or `None` once the time is `due` or a signal has come.
pub fn next_event(due: Option<Instant>, signals: &Signals) -> io::Result<Option<Event>> {
    while !signals.any_came() {
        // SIGHUP need not reach us, and crossterm takes a closed terminal for a quiet one.
        if !io::stdout().is_terminal() {
            return Err(io::Error::new(ErrorKind::BrokenPipe, "it was closed"));
        }
        let left = due.map_or(LONGEST_POLL, |due| due.saturating_duration_since(Instant::now()));
        if event::poll(left.clamp(SHORTEST_POLL, LONGEST_POLL))? {
            return event::read().map(Some);
        } else if due.is_some_and(|due| due <= Instant::now()) {
            break;
        }
    }
    Ok(None)
}
