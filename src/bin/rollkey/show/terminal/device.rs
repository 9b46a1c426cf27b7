//! The terminal itself: its modes, its keys, and the bytes that it is sent.

#[cfg(unix)]
use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::terminal::{self, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use super::glyphs::{BLANK, Glyph, Glyphs};
use crate::io::signals::{self, Leftover};

/// How long a signal waits for a terminal that takes no output.
const PATIENCE: Duration = Duration::from_secs(1);
/// How soon a new size of the terminal, or a return to the foreground, is noticed.
pub const TICK: Duration = Duration::from_millis(100);

/// What the alternate screen shows, or `None` while the terminal is not ours. Whoever writes to the
/// terminal holds this, so that no frame follows the leaving.
fn shown() -> MutexGuard<'static, Option<Vec<Glyphs>>> {
    static SHOWN: Mutex<Option<Vec<Glyphs>>> = Mutex::new(None);
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The terminal, in raw mode and on its alternate screen from the first frame that it shows.
pub struct Terminal;

impl Terminal {
    /// Whether rollkey has come to the foreground and has not drawn since.
    pub fn awaits_frame() -> bool {
        is_in_foreground() && shown().is_none()
    }

    pub fn leave() {
        let mut shown = shown();
        if shown.take().is_some() {
            // A terminal that fails here is gone, and needs no restoring.
            let _ = execute!(io::stdout(), EnableLineWrap, cursor::Show, LeaveAlternateScreen);
        }
    }

    /// Draws the lines that have changed, in one update so that nothing flickers. In the background
    /// it draws nothing.
    pub fn show(lines: Vec<Glyphs>, has_colour: bool) -> io::Result<()> {
        let take = || is_in_foreground().then(|| terminal::enable_raw_mode().map(|()| shown()));
        let Some(mut shown) = signals::undisturbed(take).transpose()? else { return Ok(()) };
        let mut bytes = Vec::new();
        if shown.is_none() {
            queue!(bytes, EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        }
        let old = shown.get_or_insert_default();
        queue!(bytes, terminal::BeginSynchronizedUpdate)?;
        for (row, line) in lines.iter().enumerate() {
            if old.len() != lines.len() || old[row] != *line {
                queue!(bytes, cursor::MoveTo(0, row as u16))?;
                spell(&mut bytes, line, has_colour)?;
            }
        }
        *old = lines;
        io::stdout().write_all(&bytes)?;
        execute!(io::stdout(), terminal::EndSynchronizedUpdate)
    }
}

impl Leftover for Terminal {
    fn clean_up(&self) {
        if is_in_foreground() {
            let _ = terminal::disable_raw_mode();
        }
        // Writing can block for ever, and must not keep a signal from ending rollkey.
        let (done, finished) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || {
            Self::leave();
            done.send(())
        });
        let _ = finished.recv_timeout(PATIENCE);
    }

    fn pause(&self) {
        self.clean_up();
    }
}

/// A process in the background is stopped if it reads the terminal or sets its modes, and a stopped
/// process cannot act on `SIGTERM`.
pub fn is_in_foreground() -> bool {
    #[cfg(unix)]
    if let Ok(terminal) = File::open("/dev/tty")
        && let Ok(foreground) = rustix::termios::tcgetpgrp(terminal)
    {
        return foreground == rustix::process::getpgrp();
    }
    true
}

/// The columns and the lines.
pub fn size() -> (usize, usize) {
    // A terminal that does not know its size reports zeros.
    let size = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
    size.map_or((80, 24), |(width, height)| (width.into(), height.into()))
}

/// Writes `lines` as ordinary output, which stays when the program ends.
pub fn print(lines: &[Glyphs], has_colour: bool) -> io::Result<()> {
    let is_inked = |glyph: &Glyph| glyph.character != ' ';
    let is_bare = |line: &Glyphs| line.iter().all(|&glyph| glyph == BLANK);
    let mut bytes = Vec::new();
    // A run of blank lines is printed as one.
    for line in lines.chunk_by(|one, next| is_bare(one) && is_bare(next)).map(|run| &run[0]) {
        let inked = line.iter().rposition(is_inked).map_or(0, |last| last + 1);
        spell(&mut bytes, if has_colour { line } else { &line[..inked] }, has_colour)?;
        bytes.push(b'\n');
    }
    io::stdout().write_all(&bytes)
}

fn spell(bytes: &mut Vec<u8>, line: &[Glyph], has_colour: bool) -> io::Result<()> {
    let characters =
        |run: &[Glyph]| Print(run.iter().map(|glyph| glyph.character).collect::<String>());
    if !has_colour {
        return queue!(bytes, characters(line));
    }
    for run in line.chunk_by(|one, next| (one.ink, one.paper) == (next.ink, next.paper)) {
        let [ink, paper] = [run[0].ink, run[0].paper].map(|colour| Color::AnsiValue(colour.0));
        queue!(bytes, SetColors(Colors::new(ink, paper)), characters(run))?;
    }
    queue!(bytes, ResetColor)
}

/// The keys as bytes, with `q` for Esc, and `,` and `.` for the arrows. They are read on a thread
/// of their own, so that the film never waits for them. The channel closes with the terminal.
pub fn keys() -> io::Result<Receiver<u8>> {
    let (sender, keys) = mpsc::channel();
    thread::Builder::new().spawn(move || read_keys(&sender))?;
    Ok(keys)
}

/// A terminal sends an escape sequence in one piece, so whatever is unfinished at the end of a read
/// is dropped. crossterm's reader would wait for the rest, and swallow the keys that follow.
#[cfg(unix)]
fn read_keys(sender: &Sender<u8>) -> Option<()> {
    use std::io::IsTerminal;
    use std::os::fd::AsFd;

    use rustix::event::{PollFd, PollFlags, poll};

    const ESC: u8 = 0x1b;
    let (stdin, terminal) = (io::stdin(), File::open("/dev/tty").ok());
    let keyboard = if stdin.is_terminal() { stdin.as_fd() } else { terminal.as_ref()?.as_fd() };
    let mut buffer = [0; 1024];
    loop {
        // Unlike a read, this wait is allowed in the background. macOS cannot poll `/dev/tty`, and
        // there the read waits.
        if poll(&mut [PollFd::new(&keyboard, PollFlags::IN)], None).is_err() || !is_in_foreground()
        {
            thread::sleep(TICK);
            continue;
        }
        let length = rustix::io::read(keyboard, &mut buffer).ok().filter(|&length| length > 0)?;
        let mut bytes = buffer[..length].iter().copied().peekable();
        while let Some(byte) = bytes.next() {
            let key = match (byte, bytes.next_if(|&next| byte == ESC && next != ESC)) {
                (ESC, None) => b'q',
                // A control sequence of ECMA-48 ends with a byte from `@` on.
                (_, Some(b'[' | b'O')) => {
                    while bytes.next_if(|next| (b' '..b'@').contains(next)).is_some() {}
                    match bytes.next_if(|&last| last >= b'@') {
                        Some(b'C') => b'.',
                        Some(b'D') => b',',
                        _ => continue,
                    }
                }
                // A string that the terminal itself sends.
                (_, Some(b']' | b'P' | b'_' | b'^')) => break,
                // Alt and a key.
                (_, Some(_)) => continue,
                (key, None) => key,
            };
            sender.send(key).ok()?;
        }
    }
}

#[cfg(not(unix))]
fn read_keys(sender: &Sender<u8>) -> Option<()> {
    use crossterm::event::{self, KeyCode, KeyModifiers};

    loop {
        let Some(key) = event::read().ok()?.as_key_press_event() else { continue };
        let byte = match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => b'q',
            KeyCode::Esc => b'q',
            KeyCode::Left => b',',
            KeyCode::Right => b'.',
            KeyCode::Char(character) if character.is_ascii() => character as u8,
            _ => continue,
        };
        sender.send(byte).ok()?;
    }
}
