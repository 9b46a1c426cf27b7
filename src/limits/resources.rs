//! What a solve may use, and what it says of itself while it runs.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use fearless_simd::Level;

use crate::macros::setters;

/// What a solve may use. None of it changes an answer.
///
/// ```
/// use std::sync::Arc;
/// use std::sync::atomic::AtomicBool;
///
/// use rollkey::{Error, Resources, day14};
///
/// // Any thread that holds a clone can set it while the solve runs.
/// let cancel = Arc::new(AtomicBool::new(true));
/// let resources = Resources::default().with_max_memory(64 << 20).with_cancel(cancel);
/// let options = day14::Options::default().with_resources(resources);
/// assert!(matches!(day14::solve("O.#", &options), Err(Error::Cancelled { .. })));
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Resources {
    /// The widest vectors to use, if the processor has them.
    pub vectors: Vectors,
    /// A solver stops with [`Error::Memory`](crate::Error::Memory) before its tables pass this many
    /// bytes.
    pub max_memory: u64,
    /// Whether large inputs may use rayon's current pool. Small ones never do.
    pub parallel: bool,
    /// Called on the solving thread as the work goes on. It can be called very often.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// Soon after this, a solver stops with [`Error::Deadline`](crate::Error::Deadline).
    pub deadline: Option<Instant>,
    /// Soon after this is set, a solver stops with [`Error::Cancelled`](crate::Error::Cancelled).
    pub cancel: Option<Arc<AtomicBool>>,
    /// The bytes that the solve's leases hold.
    pub(crate) ledger: Arc<AtomicU64>,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            vectors: Vectors::Best,
            max_memory: 2048 << 20,
            parallel: true,
            progress: None,
            deadline: None,
            cancel: None,
            ledger: Arc::default(),
        }
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources")
            .field("vectors", &self.vectors)
            .field("max_memory", &self.max_memory)
            .field("parallel", &self.parallel)
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}

impl Resources {
    setters! {
        with_vectors(vectors: Vectors);
        with_max_memory(max_memory: u64);
        with_parallel(parallel: bool);
        with_progress(progress: impl Fn(Progress) + Send + Sync + 'static) = Some(Arc::new(progress) as _);
        with_deadline(deadline: Instant) = Some(deadline);
        with_cancel(cancel: Arc<AtomicBool>) = Some(cancel);
    }

    /// One value for each vector width, for tests of the kernels.
    #[cfg(test)]
    pub(crate) fn at_every_width() -> [Self; 3] {
        [Vectors::Baseline, Vectors::Avx2, Vectors::Best]
            .map(|vectors| Self::default().with_vectors(vectors))
    }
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

impl Vectors {
    /// The instructions that this cap leaves on this processor, such as `AVX2`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self.level() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level if level.as_avx512().is_some() => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level if level.as_avx2().is_some() => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level if level.as_sse4_2().is_some() => "SSE4.2",
            _ if cfg!(target_feature = "sse2") => "SSE2",
            _ if cfg!(target_feature = "neon") => "NEON",
            _ if cfg!(target_feature = "simd128") => "SIMD128",
            _ => "none",
        }
    }

    pub(crate) fn level(self) -> Level {
        match self {
            Self::Baseline => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
            _ => Level::new(),
        }
    }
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
        /// The length of the best route so far, if it has found one.
        at_most: Option<u64>,
    },
}
