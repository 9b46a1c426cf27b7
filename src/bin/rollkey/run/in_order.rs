//! Work on several threads, with its results in order and as early as that allows.
//!
//! rayon would start in the middle of the list, and keeps its results until the end.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Gives `take` the result of `work` on each of `items`, using up to `threads` threads.
pub fn map_in_order<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
    take: impl FnMut(R) + Send,
) {
    let (started, outlet) = (AtomicUsize::new(0), Mutex::new((BTreeMap::new(), 0, take)));
    let worker = || {
        loop {
            let index = started.fetch_add(1, Ordering::Relaxed);
            let Some(result) = items.get(index).map(&work) else { return };
            let (early, taken, take) = &mut *outlet.lock().unwrap_or_else(PoisonError::into_inner);
            early.insert(index, result);
            while let Some(result) = early.remove(taken) {
                take(result);
                *taken += 1;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            // A thread that cannot be started leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}
