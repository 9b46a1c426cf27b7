//! A line on the terminal that says how far slow work has come.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::terminal::{Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::{execute, style::Print};
use rollkey::{Progress, Resources};

use super::text::printable;

/// Work that ends sooner shows nothing.
pub const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Solves that run side by side take the line in turn.
static LINE: Mutex<()> = Mutex::new(());
/// Whether the line has text. Whoever writes to the terminal holds this.
static IS_DRAWN: Mutex<bool> = Mutex::new(false);

/// Runs `work` with `resources` that report to the terminal, if there is one.
pub fn watch<T>(name: &str, mut resources: Resources, work: impl FnOnce(Resources) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(resources);
    }
    let latest = Arc::new(Mutex::new(Progress::Stage("start")));
    let shared = Arc::clone(&latest);
    resources.progress = Some(Arc::new(move |progress| {
        if let Ok(mut latest) = shared.try_lock() {
            *latest = progress;
        }
    }));
    let status = || {
        let progress = latest.lock().map_or(String::new(), |latest| describe(*latest));
        format!("{}: {progress}", printable(name))
    };
    showing(status, || work(resources))
}

/// Runs `work`, and shows its `status` for as long as it goes on past [`DELAY`].
pub fn showing<T>(status: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        // Dropping the sender, when the work ends, is what stops the thread.
        let (_running, ended) = mpsc::channel();
        if io::stderr().is_terminal() {
            // If no thread can be started, the work goes on without the line.
            let _ = thread::Builder::new().spawn_scoped(scope, move || keep_line(status, &ended));
        }
        work()
    })
}

fn keep_line(status: impl Fn() -> String, ended: &Receiver<()>) {
    let start = Instant::now();
    let mut wait = DELAY;
    let mut line = None;
    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        wait = TICK;
        line = line.or_else(|| LINE.try_lock().ok());
        if line.is_some() {
            drop(draw(&format!("{} s  {}", start.elapsed().as_secs(), status())));
        }
    }
    if line.is_some() {
        drop(draw(""));
    }
}

/// Runs `print` with the line out of its way.
pub fn aside<T>(print: impl FnOnce() -> T) -> T {
    let _terminal = draw("");
    print()
}

/// Replaces the line's text, and keeps other writers off the terminal until the result is dropped.
// Not indicatif: it links the C maths library, whose loading adds 6% to a run on a real input.
fn draw(text: &str) -> MutexGuard<'static, bool> {
    let mut is_drawn = IS_DRAWN.lock().unwrap_or_else(PoisonError::into_inner);
    if *is_drawn || !text.is_empty() {
        let clear = Clear(ClearType::CurrentLine);
        let line = Print(format!("{text}\r"));
        let _ = execute!(io::stderr(), clear, DisableLineWrap, line, EnableLineWrap);
    }
    *is_drawn = !text.is_empty();
    is_drawn
}

fn describe(progress: Progress) -> String {
    match progress {
        Progress::Stage(stage) => stage.into(),
        Progress::Spins(spins) => format!("{spins} spins"),
        Progress::Search { states, at_least, at_most: Some(at_most), .. } => {
            format!("{states} states, at least {at_least} and at most {at_most} steps")
        }
        Progress::Search { states, at_least, .. } => {
            format!("{states} states, at least {at_least} steps")
        }
        _ => "solving".into(),
    }
}
