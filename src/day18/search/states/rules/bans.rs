//! Bans keep robots from making the same moves in every order.
//!
//! The robots of a state are ranked by their spots. Say that a robot can reach a key now at the
//! least cost there is, and yet a robot of a later rank moves. If the first one's next move were
//! to that key, it could as well have gone first. So it is *banned* from the key until it moves.
//!
//! Sort the best routes like words, by the rank of each move's robot, and with standing moves
//! before those that the detour rule strikes out. The first route has no banned and no struck
//! move, for either could be exchanged to give an earlier one. So it survives both rules, as long
//! as the detour rule takes no notice of bans.

use std::array;

use crate::day18::map::{BareMove, KeySet, MAX_ROBOTS, State};

/// The keys that each robot of a state may not go to next, by rank.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bans(pub [KeySet; MAX_ROBOTS]);

impl Bans {
    /// The bans once the robot of `rank` in `state` has `made` a move, which gives it a new rank.
    pub fn after(mut self, state: State, rank: usize, made: BareMove) -> Self {
        let next = state.after(made);
        let new_rank = next.spots().take_while(|&spot| spot < made.key).count();
        self.0[rank] = KeySet::EMPTY;
        if new_rank < rank {
            self.0[new_rank..=rank].rotate_right(1);
        } else {
            self.0[rank..=new_rank].rotate_left(1);
        }
        Self(self.0.map(|keys| keys & next.wanted()))
    }

    /// The bans that hold on both ways to a state.
    pub fn common(&self, other: &Self) -> Self {
        Self(array::from_fn(|rank| self.0[rank] & other.0[rank]))
    }
}
