//! What the solvers call to stay within their [`Resources`].

use std::cell::Cell;
use std::error::Error as _;
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use fearless_simd::Level;
use rayon::prelude::*;

use super::memory::Lease;
use super::resources::{Progress, Resources};
use crate::error::{Error, Result};

/// The units of work between two looks at the deadline, each of which reads the clock.
const WORK_BETWEEN_LOOKS: usize = 1 << 14;

thread_local! {
    /// The work that this thread has done since it last looked.
    static UNCHECKED: Cell<usize> = const { Cell::new(0) };
    /// The highest that `UNCHECKED` has been. Tests read it in place of a clock.
    #[cfg(test)]
    static LONGEST: Cell<usize> = const { Cell::new(0) };
}

impl Resources {
    /// A copy with an empty ledger. Every public entry point starts with this, because one
    /// `Resources` may serve several solves at once, and each has the whole limit.
    pub(crate) fn for_one_solve(&self) -> Self {
        UNCHECKED.set(0);
        Self { ledger: Arc::default(), ..self.clone() }
    }

    /// Notes `units` of work, each of some nanoseconds: a cell, a word, an edge or a mover's step.
    /// Every loop that grows with the input calls this, and stops if it gets an error back.
    #[inline(always)]
    pub(crate) fn work(&self, units: usize) -> Result<()> {
        if self.deadline.is_none() && self.cancel.is_none() { Ok(()) } else { self.count(units) }
    }

    #[cold]
    fn count(&self, units: usize) -> Result<()> {
        let unchecked = UNCHECKED.get() + units;
        UNCHECKED.set(unchecked);
        #[cfg(test)]
        LONGEST.set(LONGEST.get().max(unchecked));
        if unchecked < WORK_BETWEEN_LOOKS { Ok(()) } else { self.check_interrupt() }
    }

    /// [`Lease::filled`] for a table that can have gigabytes, which takes a second to fill.
    #[inline]
    pub(crate) fn filled<T: Clone>(
        &self,
        lease: &mut Lease,
        value: T,
        count: usize,
    ) -> Result<Vec<T>> {
        let mut table = lease.with_capacity(count)?;
        while table.len() < count {
            let more = WORK_BETWEEN_LOOKS.min(count - table.len());
            table.resize(table.len() + more, value.clone());
            self.work(more)?;
        }
        Ok(table)
    }

    pub(crate) fn level(&self) -> Level {
        self.vectors.level()
    }

    /// An error if the solve is to stop. Any thread may ask.
    #[inline]
    pub(crate) fn check_interrupt(&self) -> Result<()> {
        UNCHECKED.set(0);
        if self.cancel.as_ref().is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            Err(Error::Cancelled { bounds: None })
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::Deadline { bounds: None })
        } else {
            Ok(())
        }
    }

    /// Tells the listener, and [checks for an interrupt](Self::check_interrupt).
    #[inline]
    pub(crate) fn report(&self, progress: Progress) -> Result<()> {
        self.tell(progress);
        self.check_interrupt()
    }

    pub(crate) fn begin(&self, stage: &'static str) {
        self.tell(Progress::Stage(stage));
    }

    #[inline]
    fn tell(&self, progress: Progress) {
        if let Some(listener) = &self.progress {
            listener(progress);
        }
    }

    pub(crate) fn out_of_memory(&self, advice: impl Into<String>) -> Error {
        Error::Memory { limit: self.max_memory, advice: advice.into(), bounds: None }
    }

    /// Runs both jobs: side by side if they are `large` enough to pay for waking a thread.
    pub(crate) fn join<A: Send, B: Send>(
        &self,
        large: bool,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if large && self.threads() > 1 { rayon::join(first, second) } else { (first(), second()) }
    }

    /// Runs `job` on each of `items`: side by side if they are `large` enough, as for
    /// [`Self::join`].
    pub(crate) fn for_each<T: Send>(
        &self,
        large: bool,
        items: &mut [T],
        job: impl Fn(&mut T) -> Result<()> + Send + Sync,
    ) -> Result<()> {
        if large && self.threads() > 1 {
            items.par_iter_mut().with_max_len(1).try_for_each(job)
        } else {
            items.iter_mut().try_for_each(job)
        }
    }

    /// How many threads a large job may use. Where it is 1, any call of rayon may panic.
    ///
    /// Asking starts the global pool, so test the job's size first.
    pub(crate) fn threads(&self) -> usize {
        // `build_global` fails if there is a pool already, or if no thread can start. Only the
        // second error has a source.
        static HAS_GLOBAL_POOL: LazyLock<bool> = LazyLock::new(|| {
            let built = rayon::ThreadPoolBuilder::new().build_global();
            built.err().is_none_or(|error| error.source().is_none())
        });
        let has_pool = || rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL;
        if self.parallel && has_pool() { rayon::current_num_threads() } else { 1 }
    }
}

/// The most work that `job` does on this thread without a look at its deadline or its cancel flag.
#[cfg(test)]
pub fn longest_unchecked(job: impl FnOnce()) -> usize {
    LONGEST.set(0);
    job();
    LONGEST.get()
}
