//! The runs of one program so far.

use std::rc::Rc;
use std::sync::Mutex;
use std::time::Duration;

use crate::case::{Case, Size, Trial};
use crate::rival::Rival;

/// How many runs that pass are kept whole, to learn from.
const PASSES_KEPT: usize = 60;

pub struct Log<'a> {
    pub rival: &'a Rival,
    pub timeout: Duration,
    /// The first runs that passed, and all that failed.
    pub trials: Vec<Trial>,
    /// The size and the time of every run that passed.
    pub passes: Vec<(Size, Duration)>,
    /// What is going on, for a line of progress.
    status: &'a Mutex<String>,
}

impl<'a> Log<'a> {
    pub const fn new(rival: &'a Rival, timeout: Duration, status: &'a Mutex<String>) -> Self {
        Self { rival, timeout, trials: Vec::new(), passes: Vec::new(), status }
    }

    pub fn announce(&self, task: &str, case: &Case) {
        if let Ok(mut status) = self.status.lock() {
            *status = format!("{task}: {}", case.size);
        }
    }

    /// Runs the program on `case`, unless that run is kept already.
    pub fn run(&mut self, task: &str, case: &Rc<Case>) -> anyhow::Result<Trial> {
        if let Some(old) = self.trials.iter().find(|old| Rc::ptr_eq(&old.case, case)) {
            return Ok(old.clone());
        }
        self.announce(task, case);
        let trial = Trial::new(self.rival, case, self.timeout)?;
        if trial.is_pass() {
            self.passes.push((case.size, trial.run.time));
        }
        if !trial.is_pass() || self.passes.len() <= PASSES_KEPT {
            self.trials.push(trial.clone());
        }
        Ok(trial)
    }

    /// The usual time on cases no smaller than `size`, if it is so short that a time-out on that
    /// size cannot be slowness. The fastest run of all stands for the time that starting takes.
    pub fn quick_time(&self, size: Size) -> Option<Duration> {
        let larger = self.passes.iter().filter(|pass| size.is_within(pass.0));
        let mut times: Vec<Duration> = larger.map(|pass| pass.1).collect();
        times.sort_unstable();
        let (usual, start) =
            (*times.get(times.len() / 2)?, self.passes.iter().map(|it| it.1).min()?);
        let is_quick = usual <= (3 * start + self.timeout / 50).min(self.timeout / 3);
        (times.len() >= 2 && is_quick).then_some(usual)
    }

    /// A run that timed out on a size on which the program is quick.
    pub fn hang(&self) -> Option<Trial> {
        let is_hang = |it: &&Trial| it.is_timeout() && self.quick_time(it.case.size).is_some();
        self.trials.iter().find(is_hang).cloned()
    }
}
