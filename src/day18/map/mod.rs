//! The map and what can be said of it cell by cell, before any solver has boiled it down.

mod floor;
mod keys;
mod owned;
mod route;
mod state;
mod vault;

pub use floor::{Flood, Floor, Position, Then};
pub use keys::{
    KEY_BITS, KEYS, Key, KeySet, MAX_ROBOTS, SPOT_BITS, SPOTS, Spot, SpotSet, letter_of,
};
pub use owned::{Map, split};
pub use route::{Blocked, Move, replay};
pub use state::{BareMove, KEEPS_EVERY_STATE, Route, State, Stop};
pub use vault::{Setting, Unfit, Vault};
