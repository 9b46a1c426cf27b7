//! The choice of vector instructions.

use fearless_simd::Level;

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
    pub(crate) fn level(self) -> Level {
        match self {
            Self::Baseline => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
            _ => Level::new(),
        }
    }
}
