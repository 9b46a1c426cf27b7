//! Each mistake on a map that is small enough to follow.

use std::time::Instant;

use super::symptoms;
use crate::limits::Resources;
use crate::puzzle::Part::{self, One, Two};

fn answers(id: &str, part: Part, map: &str) -> Vec<u64> {
    let found = symptoms(&map.parse().unwrap(), part, &Resources::default());
    found.iter().filter(|it| it.id == id).map(|it| it.answer).collect()
}

#[test]
fn every_way_to_break_a_tie_counts() {
    // West first takes 1 + 2 + 3 steps, and east first 1 + 2 + 5.
    assert_eq!(answers("nearest-key", One, "a@b..c"), [6, 8]);
}

#[test]
fn the_cheapest_way_to_some_keys_can_end_in_the_wrong_place() {
    // The right route is a, b, c in 2 + 3 + 9 steps, but b, a takes only 1 + 3, with 12 to go.
    assert!(answers("keys-as-state", One, "a.@bA.......c").contains(&16));
}

#[test]
fn one_way_misses_the_way_round_a_door() {
    // Round the door, a and then b take 4 + 11 steps. By the table, b comes first.
    assert_eq!(answers("one-way", One, "aB@......b\n...#######"), [16]);
    assert_eq!(answers("one-way", One, "aB@.....b"), [0; 0]);
}

#[test]
fn robots_alone_never_wait() {
    // Alone, the upper robot takes a first. In truth it needs b for that, by way of c.
    let map = "aC@...b\n#######\n@Bc####";
    assert_eq!(answers("robots-alone", Two, map), [8 + 2]);
    assert_eq!(answers("robots-alone", One, "a@b"), [0; 0]);
}

#[test]
fn a_search_with_too_many_states_is_given_up() {
    let keys: String = ('a'..='z').flat_map(|key| [key, '.']).collect();
    let map = format!("@{}\n{keys}\n", ".".repeat(51));
    let vault = map.parse().unwrap();
    let passed = Resources::default().with_deadline(Instant::now());
    assert_eq!(symptoms(&vault, One, &passed), []);
    assert_eq!(answers("keys-as-state", One, &map), [0; 0]);
}
