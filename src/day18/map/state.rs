//! The state of a search, and the moves between states.

use super::keys::{KEYS, Key, KeySet, SPOTS, Spot};
use crate::bits::ones;

/// All that matters between moves, in 64 bits: one for each key that is still wanted, and above
/// those one for each spot where a robot stands. Which robot stands where makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State(u64);

const _: () = assert!(KEYS + SPOTS <= u64::BITS as usize);

/// A move without its steps: the robot at `from` goes and collects `key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BareMove {
    pub from: Spot,
    pub key: Key,
}

/// The moves that collect every wanted key.
#[derive(Clone, Debug)]
pub struct Route {
    pub steps: u64,
    /// Empty unless they were asked for.
    pub moves: Vec<BareMove>,
}

impl State {
    pub const fn start(robots: usize, wanted: KeySet) -> Self {
        Self(((1 << robots) - 1) << (2 * KEYS) | wanted.0 as u64)
    }

    #[inline(always)]
    pub const fn wanted(self) -> KeySet {
        KeySet(self.0 as u32 & KeySet::ALL.0)
    }

    /// Where the robots stand, in rising order.
    #[inline(always)]
    pub fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        ones(self.0 >> KEYS)
    }

    /// The state without the robot at `spot`, while it is on its way.
    #[inline(always)]
    pub const fn leave(self, spot: Spot) -> Self {
        Self(self.0 ^ 1 << (KEYS + spot))
    }

    /// The state once a robot on its way has collected `key`.
    #[inline(always)]
    pub const fn collect(self, key: Key) -> Self {
        Self(self.0 ^ (1 << KEYS | 1) << key)
    }

    #[inline(always)]
    pub const fn after(self, BareMove { from, key }: BareMove) -> Self {
        self.leave(from).collect(key)
    }

    /// The move that leads from here to `next`.
    pub const fn move_to(self, next: Self) -> BareMove {
        let lost = self.0 & !next.0;
        BareMove {
            from: (lost >> KEYS).trailing_zeros() as Spot,
            key: lost.trailing_zeros() as Key,
        }
    }
}
