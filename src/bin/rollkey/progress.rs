//! A line on the terminal that says how far a slow solve has come.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, MultiProgress, ProgressBar};
use rollkey::{Progress, Resources};

use crate::output::printable;

/// Work that ends sooner shows nothing.
pub const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// One line for each solve that is being shown.
static LINES: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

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
    thread::scope(|scope| {
        // Dropping the sender, when the work ends, is what stops the thread.
        let (_running, ended) = mpsc::channel();
        // Without a thread there is no line, and the work is none the worse.
        let _ = thread::Builder::new().spawn_scoped(scope, move || draw(name, &latest, &ended));
        work(resources)
    })
}

fn draw(name: &str, latest: &Mutex<Progress>, ended: &Receiver<()>) {
    let goes_on_for = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !goes_on_for(DELAY) {
        return;
    }
    let line = LINES.add(ProgressBar::new_spinner().with_elapsed(DELAY));
    while let Ok(progress) = latest.lock().map(|latest| *latest) {
        let seconds = line.elapsed().as_secs();
        line.set_message(format!("{}: {} ({seconds} s)", printable(name), describe(progress)));
        line.tick();
        if !goes_on_for(TICK) {
            break;
        }
    }
    line.finish_and_clear();
}

fn describe(progress: Progress) -> String {
    match progress {
        Progress::Stage(stage) => stage.into(),
        Progress::Spins(spins) => format!("{} spins", HumanCount(spins)),
        Progress::Search { states, at_least, .. } => {
            format!("{} states, at least {at_least} steps", HumanCount(states))
        }
        _ => "solving".into(),
    }
}
