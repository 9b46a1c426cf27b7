//! A solve's limits, with the counts for its [`Stats`](super::Stats).

use std::cell::{Cell, RefCell, RefMut};

use crate::error::Result;
use crate::limits::{Lease, Progress, Resources};

pub struct Meter {
    pub resources: Resources,
    pub dense_spins: Cell<u64>,
    pub mover_steps: Cell<u64>,
    kept: RefCell<Lease>,
}

impl Meter {
    /// A meter at zero, whose leases go on the ledger of `resources`.
    pub fn new(resources: Resources) -> Self {
        let kept = resources.lease().into();
        Self { resources, dense_spins: Cell::new(0), mover_steps: Cell::new(0), kept }
    }

    /// Runs the `job` of a method that takes no resources, and so has no limit to fail at.
    /// Like any other allocation, it cannot go on if the system refuses it memory.
    pub fn unlimited<R>(job: impl FnOnce(&Self) -> Result<R>) -> R {
        job(&Self::new(Resources::default().with_max_memory(u64::MAX))).expect("out of memory")
    }

    pub fn lease(&self) -> Lease {
        self.resources.lease()
    }

    /// The lease for what stays as long as the meter does, such as the input and the solution.
    pub fn kept(&self) -> RefMut<'_, Lease> {
        self.kept.borrow_mut()
    }

    pub fn work(&self, units: usize) -> Result<()> {
        self.resources.work(units)
    }

    /// Notes that so many movers have each made one tilt.
    #[inline]
    pub fn steps(&self, movers: usize) -> Result<()> {
        self.mover_steps.set(self.mover_steps.get() + movers as u64);
        self.work(movers)
    }

    /// Notes a spin of the whole board, and tells the listener.
    pub fn dense_spin(&self) -> Result<()> {
        self.dense_spins.set(self.dense_spins.get() + 1);
        self.resources.report(Progress::Spins(self.dense_spins.get()))
    }
}

/// Runs a `job` that forks often. If it `is_parallel`, that is on a thread of rayon's pool, which
/// hands over a task far sooner than a thread outside it.
pub fn in_pool<R: Send>(is_parallel: bool, job: impl FnOnce() -> R + Send) -> R {
    if is_parallel { rayon::scope(|_| job()) } else { job() }
}
