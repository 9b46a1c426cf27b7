//! The one account of a solve's memory.
//!
//! Each table that grows with the input is allocated through a [`Lease`]. The lease charges the
//! table's real size to the solve's ledger before it allocates, and gives the bytes back when it
//! is dropped. So a struct keeps its lease beside its tables, and a function keeps one as a local.
//! A table that the system refuses to allocate gives an error too, unless it was only charged for.
//! `tests/memory.rs` compares the account with what the allocator sees.
//!
//! Bytes are counted in 64 bits: on a 32-bit target, a table that is refused can pass `usize`.

use std::collections::{BinaryHeap, TryReserveError};
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ahash::AHashMap;

use super::resources::Resources;
use crate::error::{Error, Result};

/// A large lease takes up to this many bytes ahead. Threads that grow many small tables would
/// otherwise wait for each other at the ledger, for a quarter of the time on a floor with doors.
const MOST_SPARE: u64 = 1 << 12;

/// The part of a solve's memory that some tables hold.
#[derive(Debug)]
pub struct Lease {
    /// The bytes that all leases of the solve hold together.
    ledger: Arc<AtomicU64>,
    limit: u64,
    bytes: u64,
    /// The part of `bytes` that no table has yet.
    spare: u64,
}

impl Resources {
    /// A lease that holds nothing yet.
    pub(crate) fn lease(&self) -> Lease {
        Lease { ledger: Arc::clone(&self.ledger), limit: self.max_memory, bytes: 0, spare: 0 }
    }
}

impl Lease {
    /// Charges for `count` items that the caller allocates, as by `clone` or `collect`.
    pub fn charge<T>(&mut self, count: usize) -> Result<()> {
        self.take(bytes_of::<T>(count))
    }

    /// `vec![value; count]`
    #[inline]
    pub fn filled<T: Clone>(&mut self, value: T, count: usize) -> Result<Vec<T>> {
        let mut table = self.with_capacity(count)?;
        table.resize(count, value);
        Ok(table)
    }

    /// `items.to_vec()`
    pub fn copied<T: Clone>(&mut self, items: &[T]) -> Result<Vec<T>> {
        let mut table = self.with_capacity(items.len())?;
        table.extend_from_slice(items);
        Ok(table)
    }

    /// An empty table with room for `count` items.
    #[inline]
    pub fn with_capacity<T>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut table = Vec::new();
        self.allocate(0, bytes_of::<T>(count), || table.try_reserve_exact(count))?;
        Ok(table)
    }

    /// Makes room for `more` items in a table that is empty or was made by this lease.
    #[inline]
    pub fn reserve<T>(&mut self, table: &mut Vec<T>, more: usize) -> Result<()> {
        if table.capacity() - table.len() >= more { Ok(()) } else { self.grow(table, more) }
    }

    /// `table.push(item)`
    #[inline]
    pub fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> Result<()> {
        self.reserve(table, 1)?;
        table.push(item);
        Ok(())
    }

    /// Makes room for `more` items in a heap, which is rebuilt in one pass if it has to grow.
    #[inline(always)]
    pub fn reserve_heap<T: Ord>(&mut self, heap: &mut BinaryHeap<T>, more: usize) -> Result<()> {
        if heap.capacity() - heap.len() >= more {
            return Ok(());
        }
        let mut items = std::mem::take(heap).into_vec();
        let room = self.grow(&mut items, more);
        *heap = items.into();
        room
    }

    /// Makes room for `more` entries in a hash table that only this lease has grown.
    #[inline]
    pub fn reserve_entries<K: Eq + Hash, V>(
        &mut self,
        table: &mut AHashMap<K, V>,
        more: usize,
    ) -> Result<()> {
        if table.capacity() - table.len() >= more {
            return Ok(());
        }
        let old = table.capacity();
        let used = table.len();
        let new = (used + more).max(old + 1).max(14);
        let [old_bytes, new_bytes] = [old, new].map(hash_table_bytes::<(K, V)>);
        self.allocate(old_bytes, new_bytes, || table.try_reserve(new - used))
    }

    #[cold]
    fn grow<T>(&mut self, table: &mut Vec<T>, more: usize) -> Result<()> {
        let old = table.capacity();
        let new = (table.len() + more).max(2 * old).max(16);
        let more = new - table.len();
        self.allocate(bytes_of::<T>(old), bytes_of::<T>(new), || table.try_reserve_exact(more))
    }

    /// Lets `reserve` replace a table of `old` bytes by one of `new`. Both are held meanwhile.
    #[inline]
    fn allocate(
        &mut self,
        old: u64,
        new: u64,
        reserve: impl FnOnce() -> Result<(), TryReserveError>,
    ) -> Result<()> {
        self.take(new)?;
        if reserve().is_err() {
            self.give_back(new);
            let held = self.ledger.load(Relaxed) - self.spare;
            return Err(refusal(held, "the system has refused it more"));
        }
        if old > 0 {
            self.give_back(old);
        }
        Ok(())
    }

    fn take(&mut self, bytes: u64) -> Result<()> {
        if let Some(rest) = self.spare.checked_sub(bytes) {
            self.spare = rest;
            return Ok(());
        }
        let spare = MOST_SPARE.min(self.bytes / 64);
        let bytes = (bytes - self.spare).saturating_add(spare);
        // No allocation can pass `isize::MAX`.
        let limit = self.limit.min(isize::MAX as u64);
        let with_these = |used: u64| used.checked_add(bytes).filter(|&total| total <= limit);
        if self.ledger.fetch_update(Relaxed, Relaxed, with_these).is_err() {
            // It names no size: later tables may need more, and a size that is named must do.
            return Err(refusal(self.limit, "its tables do not fit, so it needs a higher limit"));
        }
        self.bytes += bytes;
        self.spare = spare;
        Ok(())
    }

    fn give_back(&mut self, bytes: u64) {
        let bytes = bytes.min(self.bytes);
        self.bytes -= bytes;
        self.ledger.fetch_sub(bytes, Relaxed);
    }
}

#[cold]
fn refusal(limit: u64, advice: &str) -> Error {
    Error::Memory { limit, advice: advice.into(), bounds: None }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.give_back(self.bytes);
    }
}

const fn bytes_of<T>(count: usize) -> u64 {
    (count as u64).saturating_mul(size_of::<T>() as u64)
}

/// The standard library's table has a power of two of slots, fills seven in eight, and keeps one
/// control byte for each.
const fn hash_table_bytes<Entry>(capacity: usize) -> u64 {
    if capacity == 0 {
        return 0;
    }
    (capacity as u64 * 8 / 7).next_power_of_two() * (size_of::<Entry>() as u64 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_share_one_limit_and_give_their_bytes_back() {
        let resources = Resources::default().with_max_memory(1000).for_one_solve();
        let mut first = resources.lease();
        first.filled(0_u64, 100).unwrap();
        assert!(matches!(resources.lease().filled(0_u8, 201), Err(Error::Memory { .. })));
        assert!(resources.for_one_solve().lease().filled(0_u8, 1000).is_ok());
        drop(first);
        assert!(resources.lease().filled(0_u8, 1000).is_ok());
    }

    /// No 64-bit processor has addresses for so many bytes.
    #[test]
    #[cfg(target_pointer_width = "64")]
    fn a_table_that_the_system_refuses_is_an_error() {
        const HUGE: usize = 1 << 58;
        let mut lease = Resources::default().with_max_memory(u64::MAX).lease();
        let mut table = lease.filled(0_u8, 100).unwrap();
        let refused = Err(refusal(100, "the system has refused it more"));
        assert_eq!(lease.filled(0_u8, HUGE).map(drop), refused);
        assert_eq!(lease.reserve(&mut table, HUGE), refused);
        assert_eq!(lease.reserve_entries(&mut AHashMap::<u8, u8>::new(), HUGE), refused);
    }
}
