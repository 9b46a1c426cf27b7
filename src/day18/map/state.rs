//! The words of every solver: keys, spots, states, the moves between them, and routes.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::bits::ones;
use crate::error::Error;

/// How many keys there can be.
pub const KEYS: usize = 26;

/// The most robots that a map may have.
pub const MAX_ROBOTS: usize = 12;

/// How many spots there can be.
pub const SPOTS: usize = KEYS + MAX_ROBOTS;

/// How many bits a [`Key`] takes where it is packed, and how many a [`Spot`].
pub const KEY_BITS: u32 = 5;
pub const SPOT_BITS: u32 = 6;
const _: () = assert!(KEYS <= 1 << KEY_BITS && SPOTS <= 1 << SPOT_BITS);

/// A key or its door, from 0 for `a`.
pub type Key = usize;

/// Where a robot can stand between moves: on a [`Key`], or from [`KEYS`] on at a robot's start.
pub type Spot = usize;

/// The key of a letter in either case.
pub const fn key_of(letter: u8) -> Key {
    (letter & 0x1f) as Key - 1
}

pub const fn letter_of(key: Key) -> char {
    (b'a' + key as u8) as char
}

/// A set of keys, or of the doors that they open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeySet(pub u32);

impl KeySet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self((1 << KEYS) - 1);

    /// The key at `spot`, or nothing at a start.
    pub const fn only(spot: Spot) -> Self {
        Self((1_u64 << spot) as u32 & Self::ALL.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, key: Key) -> bool {
        self.0 & Self::only(key).0 != 0
    }

    /// Whether the two have a key in common.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Key> + Clone {
        ones(self.0.into())
    }

    /// The earliest in the alphabet.
    pub const fn first(self) -> Option<Key> {
        if self.is_empty() { None } else { Some(self.0.trailing_zeros() as Key) }
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn union(sets: impl Iterator<Item = Self>) -> Self {
        sets.fold(Self::EMPTY, Self::bitor)
    }

    /// The keys of this set that pass `test`.
    #[inline(always)]
    pub fn filter(self, mut test: impl FnMut(Key) -> bool) -> Self {
        Self(self.iter().fold(0, |bits, key| bits | u32::from(test(key)) << key))
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, $on_bits:expr) => {
        impl $operator for KeySet {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self($on_bits(self.0, other.0))
            }
        }
        impl $assign for KeySet {
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
set_operator!(BitOr bitor, BitOrAssign bitor_assign, u32::bitor);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u32::bitand);
set_operator!(Sub sub, SubAssign sub_assign, |one: u32, other: u32| one & !other);

/// A set of spots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpotSet(u64);

impl SpotSet {
    /// The spots of `keys`, and the starts of so many `robots`.
    pub const fn new(keys: KeySet, robots: usize) -> Self {
        Self(((1 << robots) - 1) << KEYS | keys.0 as u64)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, spot: Spot) -> bool {
        self.0 >> spot & 1 != 0
    }

    pub const fn insert(&mut self, spot: Spot) {
        self.0 |= 1 << spot;
    }

    pub const fn remove(&mut self, spot: Spot) {
        self.0 &= !(1 << spot);
    }

    pub fn iter(self) -> impl Iterator<Item = Spot> + Clone {
        ones(self.0)
    }
}

/// All that matters between moves, in 64 bits: one for each key that is still wanted, and above
/// those one for each spot where a robot stands. Which robot stands where makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(u64);

const _: () = assert!(KEYS + SPOTS <= u64::BITS as usize);

/// A move without its steps: the robot at `from` goes and collects `key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BareMove {
    pub from: Spot,
    pub key: Key,
}

impl State {
    pub const fn start(robots: usize, wanted: KeySet) -> Self {
        Self(((1 << robots) - 1) << (2 * KEYS) | wanted.0 as u64)
    }

    pub const fn wanted(self) -> KeySet {
        KeySet(self.0 as u32 & KeySet::ALL.0)
    }

    /// Where the robots stand, in rising order.
    pub fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        ones(self.0 >> KEYS)
    }

    /// The state without the robot at `spot`, while it is on its way.
    pub const fn leave(self, spot: Spot) -> Self {
        Self(self.0 ^ 1 << (KEYS + spot))
    }

    /// The state once a robot on its way has collected `key`.
    pub const fn collect(self, key: Key) -> Self {
        Self(self.0 ^ (1 << KEYS | 1) << key)
    }

    pub const fn after(self, BareMove { from, key }: BareMove) -> Self {
        self.leave(from).collect(key)
    }

    /// The move that leads from here to `next`.
    pub const fn move_to(self, next: Self) -> BareMove {
        let lost = self.0 & !next.0;
        let from = (lost >> KEYS).trailing_zeros() as Spot;
        BareMove { from, key: lost.trailing_zeros() as Key }
    }
}

/// The moves that collect every wanted key.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub steps: u64,
    /// Empty unless they were asked for.
    pub moves: Vec<BareMove>,
}

/// A search that a limit has stopped.
#[derive(Debug)]
pub struct Stop {
    pub error: Box<Error>,
    /// No route is shorter.
    pub at_least: u64,
    pub best: Option<Route>,
}

impl Stop {
    #[cold]
    pub fn new(error: Error, at_least: u64, best: Option<Route>) -> Self {
        Self { error: Box::new(error), at_least, best }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::new(error, 0, None)
    }
}
