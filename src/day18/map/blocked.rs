//! Why a map has no route.

use std::fmt;

use super::floor::{Flood, Floor, Then};
use super::keys::{KeySet, letter_of};

/// The keys that stay out of reach, and what is in the way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blocked {
    /// The keys that no robot can collect.
    pub keys: Vec<char>,
    /// The doors, in capitals, at which a robot stops on its way to them.
    pub doors: Vec<char>,
}

impl Blocked {
    /// It has no keys if every key can be collected.
    pub(crate) fn find(floor: &Floor) -> Self {
        let mut flood = Flood::new(floor);
        let (mut held, mut reached) = (KeySet::EMPTY, Vec::new());
        loop {
            let open = held;
            reached.clear();
            flood.run(floor.starts().map(|start| floor.positions[start]), open, |at, _| {
                held |= floor.key(at);
                reached.push(at);
                Then::GoOn
            });
            if held == open {
                break;
            }
        }

        // Flood back from the missing keys, through any door, up to where the robots have been.
        reached.sort_unstable();
        let is_reached = |at| reached.binary_search(&at).is_ok();
        let (missing, mut doors) = (floor.keys - held, KeySet::EMPTY);
        flood.run(missing.iter().map(|key| floor.positions[key]), KeySet::ALL, |at, _| {
            if is_reached(at) {
                return Then::TurnBack;
            }
            if !floor.door(at).is_empty() && floor.neighbours(at).into_iter().any(is_reached) {
                doors |= floor.door(at);
            }
            Then::GoOn
        });
        Self {
            keys: missing.iter().map(letter_of).collect(),
            doors: doors.iter().map(|door| letter_of(door).to_ascii_uppercase()).collect(),
        }
    }
}

impl fmt::Display for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |noun: &str, letters: &[char]| {
            let plural = if letters.len() == 1 { "" } else { "s" };
            let letters: Vec<String> = letters.iter().map(char::to_string).collect();
            format!("{noun}{plural} {}", letters.join(", "))
        };
        let behind = if self.doors.is_empty() { "walls".into() } else { list("door", &self.doors) };
        write!(f, "{} cannot be reached, behind {behind}", list("key", &self.keys))
    }
}
