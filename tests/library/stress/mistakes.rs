//! Each known mistake against a solver that makes it, or on a map that is small enough to follow.

use std::time::Instant;

use rollkey::day18::mistakes::symptoms;
use rollkey::{Resources, day14};

use super::dish::{self, Dish};
use rollkey::Part::{self, One, Two};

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

#[test]
fn each_mistake_gives_what_a_solver_with_it_does() {
    for seed in 0..20 {
        let recipe = day14::Recipe::default().with_seed(seed).with_width(22).with_height(20);
        let text = day14::generate(&recipe).unwrap();
        let board = text.parse().unwrap();
        let found =
            [One, Two].map(|it| day14::mistakes::symptoms(&board, it, &Resources::default()));
        for fault in dish::FAULTS.split('|').map(|it| it.trim_start_matches('+')) {
            let [fault, _, id] = fault.split(' ').collect::<Vec<_>>()[..] else { continue };
            let answers: [usize; 2] = Dish(fault).solve(&text).into();
            let right: [usize; 2] = Dish("").solve(&text).into();
            // `other-spin` leaves out the load of the input.
            let is_unspun =
                |part: usize| id == "other-spin" && answers[part] as u64 == board.load();
            for part in (0..2).filter(|&it| answers[it] != right[it] && !is_unspun(it)) {
                let symptom = (id, answers[part] as u64);
                assert!(
                    found[part].iter().any(|it| (it.id, it.answer) == symptom),
                    "{fault} {seed}"
                );
            }
        }
    }
}

#[test]
fn nothing_is_spun_past_the_deadline() {
    let resources = Resources::default().with_deadline(Instant::now());
    assert_eq!(day14::mistakes::symptoms(&"O.\n.#".parse().unwrap(), Two, &resources), []);
}

#[test]
fn a_stack_goes_the_long_way_round() {
    // The robot's neighbours are marked at once, but the key can be reached from below first.
    assert_eq!(answers("depth-first", One, "@.a\n..."), [2, 4]);
    assert_eq!(answers("depth-first", One, "@.a"), [0; 0]);
}
