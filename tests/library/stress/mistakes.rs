//! Each known mistake against a solver that makes it, or on a map that is small enough to follow.

use std::time::Instant;

use rollkey::Part::{self, One, Two};
use rollkey::stress::Case;
use rollkey::{Day, Mistake, Resources, day14, day18};

use super::dish::{self, Dish};

fn case(text: &str) -> Case {
    Case::new(text, Day::of(text), &Resources::default()).unwrap()
}

fn fits(case: &Case, mistake: Mistake, part: Part, number: u64) -> bool {
    case.causes(part, number, &Resources::default()).iter().any(|cause| cause.mistake == mistake)
}

/// The wrong answers of a `mistake` on a tiny map.
fn answers(mistake: Mistake, part: Part, map: &str) -> Vec<u64> {
    (0..40).filter(|&number| fits(&case(map), mistake, part, number)).collect()
}

#[test]
fn every_way_to_break_a_tie_counts() {
    // West first takes the right 1 + 2 + 3 steps, and east first 1 + 2 + 5.
    assert_eq!(answers(Mistake::NearestKey, One, "a@b..c"), [8]);
}

#[test]
fn the_cheapest_way_to_some_keys_can_end_in_the_wrong_place() {
    // The right route is a, b, c in 2 + 3 + 9 steps, but b, a takes only 1 + 3, with 12 to go.
    assert!(answers(Mistake::KeysAsState, One, "a.@bA.......c").contains(&16));
}

#[test]
fn the_robot_that_waits_can_stand_in_the_wrong_place() {
    // As above, but c waits for the lower robot, which waits for a and b. Once that has moved, the
    // cheaper order b, a hides the better one.
    let map = "a.@bD.......c\n#############\n@ABd#########";
    assert_eq!(case(map).answer(Two), Some(14 + 3));
    assert_eq!(answers(Mistake::MovedRobot, Two, map), [16 + 3]);
}

#[test]
fn one_way_misses_the_way_round_a_door() {
    // Round the door, a and then b take 4 + 11 steps. By the table, b comes first.
    assert_eq!(answers(Mistake::OneWay, One, "aB@......b\n...#######"), [16]);
    assert_eq!(answers(Mistake::OneWay, One, "aB@.....b"), [0; 0]);
}

#[test]
fn robots_alone_never_wait() {
    // Alone, the upper robot takes a first. In truth it needs b for that, by way of c.
    assert_eq!(answers(Mistake::RobotsAlone, Two, "aC@...b\n#######\n@Bc####"), [8 + 2]);
    assert_eq!(answers(Mistake::RobotsAlone, One, "a@b"), [0; 0]);
}

#[test]
fn a_stack_goes_the_long_way_round() {
    // The robot's neighbours are marked at once, but the key can be reached from below first.
    assert_eq!(answers(Mistake::DepthFirst, One, "@.a\n..."), [4]);
    assert_eq!(answers(Mistake::DepthFirst, One, "@.a"), [0; 0]);
}

#[test]
fn what_cannot_be_worked_out_is_a_doubt() {
    let keys: String = ('a'..='z').flat_map(|key| [key, '.']).collect();
    let map = case(&format!("@{}\n{keys}\n", ".".repeat(51)));
    let (causes, doubts) = map.causes_and_doubts(One, 1000, &Resources::default());
    assert!(causes.is_empty() && doubts.contains(&Mistake::KeysAsState));
    assert!(!doubts.contains(&Mistake::DoorsOpen) && !doubts.contains(&Mistake::NoTilt));

    let passed = Resources::default().with_deadline(Instant::now());
    assert!(map.causes_and_doubts(One, 1000, &passed).1.contains(&Mistake::NearestKey));
    assert!(case("O.\n.#").causes_and_doubts(Two, 9, &passed).1.contains(&Mistake::SpinLate));
}

#[test]
fn a_mistake_that_needs_little_memory_is_found_with_little() {
    let text = day18::generate(&day18::Recipe::default().with_size(321, 321)).unwrap();
    let open = case(&text.replace(char::is_uppercase, ".")).answer(One).unwrap();
    let little = Resources::default().with_max_memory(2 << 20);
    let (causes, doubts) = case(&text).causes_and_doubts(One, open, &little);
    assert!(causes[0].mistake == Mistake::DoorsOpen && doubts.contains(&Mistake::NearestKey));
}

#[test]
fn each_mistake_gives_what_a_solver_with_it_does() {
    for seed in 0..10 {
        let recipe = day14::Recipe::default().with_seed(seed).with_width(20).with_height(20);
        let text = day14::generate(&recipe).unwrap();
        let board = case(&text);
        for &(fault, _, mistake, _) in dish::FAULTS {
            let Some(mistake) = mistake else { continue };
            let answers: [usize; 2] = Dish(fault).solve(&text).into();
            for (part, answer) in Part::ALL.into_iter().zip(answers.map(|answer| answer as u64)) {
                // `other-spin` leaves out the load of the input.
                let is_unspun =
                    mistake == Mistake::OtherSpin && fits(&board, Mistake::NoTilt, part, answer);
                let is_right = board.answer(part) == Some(answer);
                assert!(
                    is_right || is_unspun || fits(&board, mistake, part, answer),
                    "{fault} {seed}"
                );
            }
        }
    }
}
