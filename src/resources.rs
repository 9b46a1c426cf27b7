//! What a solve may use, and how it says how far it has come.

use std::fmt;
use std::sync::Arc;

use fearless_simd::Level;

use crate::Error;

/// What a solve may use. None of it changes an answer.
#[derive(Clone)]
#[non_exhaustive]
pub struct Resources {
    /// The widest vectors to use, if the processor has them.
    pub vectors: Vectors,
    /// A solver stops with [`Error::Memory`] before its tables pass this many bytes.
    pub max_memory: u64,
    /// Whether large inputs may use rayon's current pool. Small ones never do.
    pub parallel: bool,
    /// Called on the solving thread as the work goes on. It can be called very often.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// The bytes that an outer part of the solve holds already.
    pub(crate) in_use: usize,
}

/// A cap on the width of vector instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vectors {
    /// What every processor of the target has: SSE2 on x86-64, Neon on ARM.
    Baseline,
    /// No wider than AVX2.
    Avx2,
    /// The widest that the processor has.
    #[default]
    Best,
}

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A stage begins. The names are for people and profiles, and may change.
    Stage(&'static str),
    /// Day 14: this many spins are done.
    Spins(u64),
    /// Day 18: the search goes on.
    #[non_exhaustive]
    Search {
        /// How many states it has reached.
        states: u64,
        /// No route is shorter than this.
        at_least: u64,
    },
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            vectors: Vectors::Best,
            max_memory: 2048 << 20,
            parallel: true,
            progress: None,
            in_use: 0,
        }
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources")
            .field("vectors", &self.vectors)
            .field("max_memory", &self.max_memory)
            .field("parallel", &self.parallel)
            .finish_non_exhaustive()
    }
}

impl Resources {
    pub(crate) fn level(&self) -> Level {
        match self.vectors {
            Vectors::Baseline => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Vectors::Avx2 => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
            _ => Level::new(),
        }
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(listener) = &self.progress {
            listener(progress);
        }
    }

    pub(crate) fn begin(&self, stage: &'static str) {
        self.report(Progress::Stage(stage));
    }

    pub(crate) fn has_room(&self, bytes: usize) -> bool {
        (self.in_use + bytes) as u64 <= self.max_memory
    }

    /// What is left for an inner solve while `bytes` stay in use.
    pub(crate) fn beside(&self, bytes: usize) -> Self {
        Self { in_use: self.in_use + bytes, ..self.clone() }
    }

    pub(crate) fn out_of_memory(&self, advice: impl Into<String>) -> Error {
        Error::Memory { limit: self.max_memory, advice: advice.into() }
    }

    /// Refuses tables whose size the input alone decides, before they are made.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<(), Error> {
        if self.has_room(bytes) {
            return Ok(());
        }
        let needed = (self.in_use + bytes).div_ceil(1 << 20);
        Err(self.out_of_memory(format!("a grid of this size takes at least {needed} MiB")))
    }

    /// Runs both jobs: side by side if they are `large` enough to pay for waking a thread.
    pub(crate) fn join<A: Send, B: Send>(
        &self,
        large: bool,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if large && self.parallel { rayon::join(first, second) } else { (first(), second()) }
    }

    /// One value for each vector width, for tests of the kernels.
    #[cfg(test)]
    pub(crate) fn at_every_width() -> [Self; 3] {
        [Vectors::Baseline, Vectors::Avx2, Vectors::Best]
            .map(|vectors| Self { vectors, ..Self::default() })
    }
}
