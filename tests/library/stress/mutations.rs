//! Mutation testing of the diagnosis: every fault is found, and gets no false stage or cause.
//! With `--nocapture` it prints what each one gets, and `SEED=1` changes the random cases.

use std::env;

use rollkey::stress::{Report, Test};
use rollkey::{Day, Mistake};

use super::dish::{self, Dish};
use super::vault::{self, Vault};
use super::{Fault, Shows};

/// The length of the core. A test of fewer cases says that it is only a part of it.
fn core_length(test: &Test, run: impl Fn(&Test, &str) -> Report) -> usize {
    let note = &run(&test.clone().with_cases(1), "").notes[0];
    note.split(' ').rev().find_map(|word| word.parse().ok()).unwrap()
}

fn measure(day: Day, faults: &[Fault], run: impl Fn(&Test, &str) -> Report) {
    let test = Test::new(day).with_seed(env::var("SEED").map_or(0, |seed| seed.parse().unwrap()));
    let core = core_length(&test, &run);
    let (mut stages, mut causes) = (0, 0);
    let mut errors = Vec::new();
    for &(name, stage, mistake, shows) in faults {
        let report = run(&test, name);
        let Some(failure) = report.failure else {
            errors.push(format!("{name} passed"));
            continue;
        };
        let named: Vec<Mistake> = failure.causes.iter().map(|cause| cause.mistake).collect();
        let (size, runs) = (failure.case.size(), report.trials.len());
        let found = format!("{name}: {:?} {named:?} on {size}", failure.stage);
        println!("{found}, from case {} in {runs} runs", report.cases);
        stages += usize::from(failure.stage == stage);
        causes += usize::from(named.first() == mistake.as_ref());
        // To tilt west weighs as much as not to tilt, so the second cause can be that.
        let is_cause_false = named.first().is_some_and(|&first| Some(first) != mistake);
        if is_cause_false || failure.stage.is_some() && failure.stage != stage {
            errors.push(format!("{found} is false: {:?}", failure.evidence));
        } else if shows == Shows::Small && report.cases > core {
            errors.push(format!("{name} passed the core"));
        }
    }
    let count = faults.len();
    println!(
        "Of {count} faults, {stages} got their stage and {causes} their cause, or rightly none"
    );
    assert!(errors.is_empty() && 10 * stages.min(causes) >= 9 * count, "{errors:#?}");
}

#[test]
fn each_fault_on_boards_is_found_and_truly_placed() {
    measure(Day::Fourteen, dish::FAULTS, |test, fault| test.run(|input| Dish(fault).solve(input)));
}

#[test]
fn each_fault_on_maps_is_found_and_truly_placed() {
    measure(Day::Eighteen, vault::FAULTS, |test, fault| {
        test.run(|input| Vault(fault).solve(input))
    });
}
