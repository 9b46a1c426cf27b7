//! Holds back the signals that end a program, until there is nothing left to clean up.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::{consts, flag, low_level};

/// A lost terminal, and a file past its limit.
#[cfg(unix)]
const MORE_SIGNALS: &[i32] = &[consts::SIGHUP, consts::SIGXFSZ];
#[cfg(not(unix))]
const MORE_SIGNALS: &[i32] = &[];

pub struct Signals {
    /// The signal that came, or 0.
    caught: Arc<AtomicUsize>,
}

impl Signals {
    pub fn defer() -> io::Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        for &signal in consts::TERM_SIGNALS.iter().chain(MORE_SIGNALS) {
            flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self { caught })
    }

    pub fn any_came(&self) -> bool {
        self.caught.load(Ordering::Relaxed) != 0
    }

    /// Ends the program as the signal would have, if one came.
    pub fn resume(self) -> io::Result<()> {
        match self.caught.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
