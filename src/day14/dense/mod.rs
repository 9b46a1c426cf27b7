//! Bitsets, and the kernels that tilt and transpose all of one at once. Start with [`tilt`].

mod bitmap;
mod kernels;
mod spinner;
mod tilt;
mod transpose;

pub use bitmap::{Bitmap, STRIP};
pub use kernels::{Kernels, PARALLEL_CELLS};
pub use spinner::Spinner;
