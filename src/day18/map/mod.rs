//! The map and what can be said of it cell by cell, before any solver has boiled it down.

mod blocked;
mod floor;
mod keys;
mod owned;
mod route;
mod state;
mod stop;
mod unfit;
mod vault;

pub use blocked::Blocked;
pub use floor::{Flood, Floor, Position, Then};
pub use keys::{KEY_BITS, KEYS, Key, KeySet, MAX_ROBOTS, SPOT_BITS, SPOTS, Spot, SpotSet};
pub use owned::{Map, split};
pub use route::{Move, replay};
pub use state::{BareMove, Route, State};
pub use stop::{Findings, KEEPS_EVERY_STATE, Stop};
pub use unfit::Unfit;
pub use vault::{Setting, Vault};
