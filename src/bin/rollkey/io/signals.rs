//! The one handling of signals. Whatever must not outlast rollkey is cleaned up before a signal
//! ends it, and is paused with it on Ctrl-Z.

use std::io;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A child process, a temporary file or a raw terminal.
#[cfg_attr(not(unix), expect(dead_code))]
pub trait Leftover: Send + Sync + 'static {
    /// Called once: when its guard is dropped, or on another thread before a signal ends rollkey.
    fn clean_up(&self);

    /// Called before rollkey is stopped.
    fn pause(&self) {}

    /// Called when rollkey goes on again.
    fn resume(&self) {}
}

/// Cleans up a [`Leftover`], however rollkey ends.
pub struct Guard<T: Leftover>(Arc<T>);

struct Registry {
    leftovers: Vec<Arc<dyn Leftover>>,
    is_listening: bool,
    /// When the [`clock`] read zero. Each pause moves it on.
    epoch: Option<Instant>,
}

/// The listener holds this while it acts on a signal, and keeps it if the signal is fatal.
static REGISTRY: Mutex<Registry> =
    Mutex::new(Registry { leftovers: Vec::new(), is_listening: false, epoch: None });

fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes a leftover and guards it, with no signal in between. `make` has the same duties as the
/// work of [`undisturbed`].
pub fn guard<T: Leftover>(make: impl FnOnce() -> io::Result<T>) -> io::Result<Guard<T>> {
    let mut registry = registry();
    if !registry.is_listening {
        #[cfg(unix)]
        listener::start()?;
        registry.is_listening = true;
    }
    let leftover = Arc::new(make()?);
    registry.leftovers.push(Arc::clone(&leftover) as _);
    Ok(Guard(leftover))
}

/// Runs `work` that adds to a leftover, so that no clean-up overlaps it. Signals wait meanwhile, so
/// it must be short, must not stop the process, and must not call this module.
pub fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _registry = registry();
    work()
}

/// A clock that stands still while rollkey is stopped by Ctrl-Z, once there has been a [`guard`].
#[cfg_attr(not(unix), expect(dead_code))]
pub fn clock() -> Duration {
    registry().epoch.get_or_insert_with(Instant::now).elapsed()
}

impl<T: Leftover> Deref for Guard<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Leftover> Drop for Guard<T> {
    fn drop(&mut self) {
        let mut registry = registry();
        registry
            .leftovers
            .retain(|other| !std::ptr::addr_eq(Arc::as_ptr(other), Arc::as_ptr(&self.0)));
        self.0.clean_up();
    }
}

#[cfg(unix)]
mod listener {
    use std::process::Command;
    use std::sync::Arc;
    use std::time::Instant;
    use std::{io, thread};

    use signal_hook::consts::{
        SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGXFSZ,
    };
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::{emulate_default_handler, raise};

    use super::registry;

    const SIGNALS: [i32; 5] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];

    pub fn start() -> io::Result<()> {
        // These are caught and dropped. An inherited "ignore" of `SIGCHLD` would discard the exit
        // status of every child, and `SIGXFSZ` would end rollkey where a write should just fail.
        for signal in [SIGCHLD, SIGXFSZ] {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        let mut signals = Signals::new(not_ignored().unwrap_or(SIGNALS.into()))?;
        thread::Builder::new().spawn(move || signals.forever().for_each(act_on)).map(drop)
    }

    /// Those of [`SIGNALS`] that rollkey was not started to ignore, as it is by `nohup`. Safe Rust
    /// cannot read a signal's action, but a shell inherits it, and by POSIX cannot trap a signal
    /// that was ignored on entry.
    fn not_ignored() -> Option<Vec<i32>> {
        let script = r#"for s; do trap "echo $s" "$s"; kill "-$s" $$; done"#;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script, "sh"]).args(SIGNALS.map(|signal| signal.to_string()));
        let output = shell.output().ok().filter(|output| output.status.success())?;
        String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().ok()).collect()
    }

    fn act_on(signal: i32) {
        let mut registry = registry();
        if signal == SIGTSTP {
            let start = Instant::now();
            registry.leftovers.iter().for_each(|leftover| leftover.pause());
            // `SIGTSTP` is caught, so this stands in for it. Unlike `SIGSTOP`, the kernel drops it
            // where no shell could resume rollkey: in an orphaned process group, as under `ssh -t`.
            let _ = raise(SIGTTIN);
            registry.leftovers.iter().for_each(|leftover| leftover.resume());
            registry.epoch = registry.epoch.map(|epoch| epoch + start.elapsed());
        } else {
            // The latest first: a process ends before its folder goes.
            registry.leftovers.iter().rev().for_each(|leftover| leftover.clean_up());
            let _ = emulate_default_handler(signal);
        }
    }
}
