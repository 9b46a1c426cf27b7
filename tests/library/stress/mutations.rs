//! Mutation testing of the diagnosis: how often the stage is right, and that no cause is false.
//! `SEED=1 cargo test --test library mutations -- --nocapture` prints the table for a seed,
//! and adds the faults marked `+`, which take seconds to shrink.

use std::env;

use rollkey::Day;
use rollkey::stress::{Report, Stage, Test};

use super::dish::{self, Dish};
use super::vault::{self, Vault};

fn measure(day: Day, faults: &str, run: impl Fn(&Test, &str) -> Report) {
    let seed = env::var("SEED").map_or(0, |it| it.parse().unwrap());
    let test = Test::new(day).with_cases(200).with_seed(seed);
    let faults = faults.split('|').filter(|it| env::var("SEED").is_ok() || !it.starts_with('+'));
    let faults: Vec<&str> = faults.map(|it| it.trim_start_matches('+')).collect();
    let mut right = 0;
    let mut errors = Vec::new();
    for fault in &faults {
        let words: Vec<&str> = fault.split(' ').collect();
        let Some(failure) = run(&test, words[0]).failure else {
            errors.push(format!("{fault}: passed"));
            continue;
        };
        let stage = failure.stage.map(Stage::id);
        let causes: Vec<&str> = failure.causes.iter().map(|it| it.mistake.id()).collect();
        println!("{fault:40} {:8} {causes:?} on {}", stage.unwrap_or("-"), failure.case.size());
        right += usize::from(stage == Some(words[1]));
        // To tilt west weighs as much as not to tilt.
        let named = if causes == ["no-tilt", "wrong-direction"] { &causes[..1] } else { &causes };
        let is_silent = stage.is_none() && causes.is_empty();
        if !is_silent && (stage.is_some_and(|it| it != words[1]) || named != &words[2..]) {
            errors.push(format!("{fault}: {stage:?} {causes:?} {:?}", failure.evidence));
        }
    }
    let count = faults.len();
    println!("Day {}: the stage is right for {right} of {count} faults", day.number());
    assert!(errors.is_empty() && 10 * right >= 9 * count, "{errors:#?}");
}

#[test]
fn the_stage_of_a_fault_on_boards_is_found() {
    measure(Day::Fourteen, dish::FAULTS, |test, fault| test.run(|input| Dish(fault).solve(input)));
}

#[test]
fn the_stage_of_a_fault_on_maps_is_found() {
    measure(Day::Eighteen, vault::FAULTS, |test, fault| {
        test.run(|input| Vault(fault).solve(input))
    });
}
