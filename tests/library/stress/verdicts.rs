//! What passes, what fails, and how the report reads.

use std::convert::Infallible;
use std::time::Duration;

use rollkey::stress::{Answer, Case, Ending, Kind, Reply, Report, Shape, Stage, Test};
use rollkey::{Day, Mistake, Part, Resources, either};

use super::dish::Dish;
use super::vault::Vault;

type Hangs = fn(&Case) -> bool;

fn right(input: &str, day: Day) -> (Option<u64>, Option<u64>) {
    either::solve(input, &either::Options::new(day)).unwrap().answers().into()
}

fn side(input: &str) -> usize {
    input.lines().count()
}

/// A test of a solver that is right, unless it `hangs`.
fn hanging(day: Day, hangs: impl Fn(&Case) -> bool) -> Report {
    let Ok(report) = Test::new(day).try_run(|case, time| {
        let hang = Reply { answers: [Answer::Missing; 2], ending: Ending::TimedOut, time };
        Ok::<_, Infallible>(if hangs(case) { hang } else { right(case.text(), day).into() })
    });
    report
}

#[test]
fn a_right_solver_passes_on_every_shape() {
    for day in [Day::Fourteen, Day::Eighteen] {
        for shape in [Shape::Official, Shape::Any] {
            let report = Test::new(day).with_shape(shape).run(|input| right(input, day));
            report.assert_passed();
            assert!(report.notes.is_empty() && report.full_size >= 3, "{report}");
        }
        for cases in [5, 400] {
            assert_eq!(
                Test::new(day).with_cases(cases).run(|input| right(input, day)).cases,
                cases
            );
        }
    }
    Test::new(Day::Fourteen).run(|input| Dish("").solve(input)).assert_passed();
    Test::new(Day::Eighteen).run(|input| Vault("").solve(input)).assert_passed();
}

#[test]
fn the_seed_changes_only_what_follows_the_core() {
    let cases = |seed| {
        let report =
            Test::new(Day::Eighteen).with_seed(seed).run(|input| right(input, Day::Eighteen));
        report.trials.iter().map(|trial| trial.case.clone()).collect::<Vec<_>>()
    };
    assert!(cases(1) == cases(1) && cases(1) != cases(2) && cases(1)[..40] == cases(2)[..40]);
}

#[test]
fn the_report_does_not_depend_on_the_pace() {
    let report = |milliseconds| {
        let Ok(report) = Test::new(Day::Fourteen).try_run(|case, _| {
            let time = Duration::from_millis(milliseconds);
            Ok::<_, Infallible>(Reply { time, ..Dish("million").solve(case.text()).into() })
        });
        report.to_string()
    };
    assert_eq!(report(0), report(200));
    assert!(report(9000).contains("Shrinking stopped at its limit"));
}

#[test]
fn the_report_has_the_evidence_and_the_right_steps() {
    let text = Test::new(Day::Fourteen).run(|input| Dish("aliased").solve(input)).to_string();
    for words in ["Wrong on an input of", "Stage: cycle.", "Cause: aliased-board", "south  east"] {
        assert!(text.contains(words), "{text}");
    }
    let text = Test::new(Day::Eighteen).run(|input| Vault("doors-open").solve(input)).to_string();
    for words in ["maps without doors", "too low", "A shortest route", "81×81"] {
        assert!(text.contains(words), "{text}");
    }
    let text =
        Test::new(Day::Eighteen).run(|input| Vault("ignores-key-z").solve(input)).to_string();
    assert!(text.contains("could not be cut below 26"), "{text}");
}

#[test]
fn an_answer_that_changes_from_run_to_run_is_pointed_out() {
    let mut runs = 0;
    let report = Test::new(Day::Fourteen).with_part(Part::One).run(|input| {
        runs += 1;
        Dish("").solve(input).0 + runs % 2
    });
    assert!(report.to_string().contains("changes from run to run"), "{report}");
    assert!(report.failure.unwrap().causes.is_empty());
}

#[test]
#[should_panic(expected = "found no route")]
fn a_failure_fails_the_test_that_asserts_a_pass() {
    Test::new(Day::Eighteen).run(|input| Vault("doors-shut").solve(input)).assert_passed();
}

#[test]
fn a_panic_is_a_crash_and_is_shrunk() {
    let report = Test::new(Day::Fourteen).run(|input| {
        assert!(!input.contains("O#O"), "oops");
        right(input, Day::Fourteen)
    });
    assert!(report.notes.iter().any(|note| note.contains("panicked") && note.contains(file!())));
    let failure = report.failure.unwrap();
    assert_eq!((failure.kind, failure.part, failure.stage), (Kind::Crash, None, None));
    assert_eq!(failure.ending, Ending::Crashed("panicked: oops".into()));
    assert!(failure.case.text().contains("O#O") && failure.case.size().width == 3);
}

#[test]
fn a_time_out_fails_in_the_core_and_only_limits_the_test_after_it() {
    let slow = hanging(Day::Fourteen, |case| case.size().width > 30);
    assert!(slow.failure.is_none() && slow.notes[0].contains("a case of 33×33"), "{slow}");
    hanging(Day::Eighteen, |case| case.size().width > 30).assert_passed();
    let hangs: [(Day, Hangs); 4] = [
        (Day::Fourteen, |_| true),
        (Day::Fourteen, |case| case.size().width > 10),
        (Day::Eighteen, |case| case.size().keys > 20),
        (Day::Eighteen, |case| case.text().contains('B')),
    ];
    for (day, hangs) in hangs {
        let report = hanging(day, hangs);
        assert!(report.to_string().contains("too slow to be tested"));
        let failure = report.failure.unwrap();
        assert_eq!((failure.kind, failure.part, failure.stage), (Kind::Timeout, None, None));
        assert!(hangs(&failure.case));
    }
}

#[test]
fn a_solver_that_assumes_the_official_size_is_tested_there() {
    for (day, full) in [(Day::Fourteen, 100), (Day::Eighteen, 81)] {
        let solver =
            |input: &str| if side(input) == full { right(input, day) } else { (Some(0), None) };
        let report = Test::new(day).run(solver);
        report.assert_passed();
        assert!(report.cases > 60 && report.full_size == report.cases, "{report}");
        assert!(report.notes[0].contains("needs the official size"));
    }
    let has_late_cycle = |case: &Case| {
        let options = rollkey::day14::Options::default().with_cycle(true);
        rollkey::day14::solve(case.text(), &options).unwrap().cycle.unwrap().offset > 120
    };
    let report = hanging(Day::Fourteen, |case| case.size().width != 100 || has_late_cycle(case));
    assert!(has_late_cycle(&report.failure.unwrap().case));
}

#[test]
fn the_padded_core_is_as_sharp_as_the_small_one() {
    let faults =
        ["moved-robot", "west-stays-open", "alone", "ignores-key-z", "door-z-open", "by-keys"];
    for fault in faults {
        let report = Test::new(Day::Eighteen).with_cases(60).run(|input| {
            assert_eq!(side(input), 81);
            Vault(fault).solve(input)
        });
        let failure = report.failure.unwrap();
        assert_eq!((failure.kind, failure.case.size().keys), (Kind::Wrong, 26), "{fault}");
        assert!(matches!(failure.stage, None | Some(Stage::Robots)), "{fault}");
    }
    let report = Test::new(Day::Fourteen).run(|input| {
        assert_eq!(side(input), 100);
        Dish("thousand").solve(input)
    });
    assert_eq!(report.failure.unwrap().causes[0].mistake, Mistake::ThousandSpins);
}

#[test]
fn a_solver_of_part_2_alone_gets_a_stage_only_if_the_runs_tell() {
    let stage = |fault| {
        let test = Test::new(Day::Eighteen).with_part(Part::Two);
        test.run(|input| Vault(fault).solve(input)).failure.unwrap().stage
    };
    assert_eq!((stage("alone"), stage("counts-short")), (Some(Stage::Robots), None));
}

#[test]
fn a_tilt_that_harms_the_rocks_at_rest_is_no_fault_of_the_load() {
    // Each rock that does not roll is lost.
    let report = Test::new(Day::Fourteen).with_part(Part::One).run(|input| {
        let mut board: rollkey::day14::Board = input.parse().unwrap();
        board.tilt(rollkey::day14::Tilt::North);
        let rows = board.rows().zip(input.lines()).zip((1..=side(input)).rev());
        let rolled = |new: &str, old: &str| {
            new.bytes().zip(old.bytes()).filter(|&pair| pair == (b'O', b'.')).count()
        };
        rows.map(|((new, old), weight)| weight * rolled(&new, old)).sum::<usize>()
    });
    assert_eq!(report.failure.unwrap().stage, None);
}

#[test]
fn a_solver_that_ignores_its_input_or_swaps_its_parts_has_no_stage() {
    let test = Test::new(Day::Fourteen);
    let swapped = test.run(|input| {
        let (one, two) = Dish("").solve(input);
        (two, one)
    });
    for (report, mistake) in
        [(test.run(|_| (136, 64)), Mistake::Example), (swapped, Mistake::OtherPart)]
    {
        let failure = report.failure.unwrap();
        assert_eq!((failure.stage, failure.causes[0].mistake), (None, mistake));
    }
}

#[test]
fn three_tilts_a_spin_are_no_fault_of_the_cycle() {
    let options = rollkey::day14::Options::default().with_spins(3_000_000_000 / 4);
    let report = Test::new(Day::Fourteen).run(|input| {
        let solution = rollkey::day14::solve(input, &options).unwrap();
        (solution.part1, solution.part2)
    });
    let failure = report.failure.unwrap();
    assert_eq!((failure.stage, failure.causes.len()), (None, 0));
}

#[test]
fn some_mistakes_show_only_on_other_shapes() {
    let by_width = |input: &str| {
        let (load, _) = Dish("").solve(input);
        let rocks = input.matches('O').count();
        (load + rocks * input.find('\n').unwrap()).checked_sub(rocks * side(input))
    };
    let test = Test::new(Day::Fourteen).with_part(Part::One);
    test.run(by_width).assert_passed();
    let failure = test.with_shape(Shape::Any).run(by_width).failure.unwrap();
    assert_eq!(failure.causes[0].mistake, Mistake::WidthForHeight);

    // This solver keeps one way for each pair of keys, and needs a border.
    let bordered = |input: &str| {
        let wall = "#".repeat(input.find('\n').unwrap() + 2) + "\n";
        input.lines().fold(wall.clone(), |map, row| map + "#" + row + "#\n") + &wall
    };
    let test = Test::new(Day::Eighteen).with_part(Part::One).with_shape(Shape::Any);
    let failure = test.run(|input| Vault("").solve(&bordered(input))).failure.unwrap();
    assert_eq!(failure.causes.len(), 1, "{failure}");
    assert_eq!((failure.stage, failure.causes[0].mistake), (Some(Stage::Doors), Mistake::OneWay));
}

#[test]
fn an_input_is_tried_as_it_is_saved() {
    let saved =
        Case::new("O.#O\r\n.O..\r\nO..O\r\n#OO.\r\n\r\n", Day::Fourteen, &Resources::default());
    let test = Test::new(Day::Fourteen).with_part(Part::One).with_inputs(vec![saved.unwrap()]);
    let report = test.run(|input| {
        let rows = input.trim_end();
        Dish("").solve(rows).0 + (side(input) - side(rows)) * input.matches('O').count()
    });
    let failure = report.failure.unwrap();
    assert_eq!(
        (failure.causes[0].mistake, failure.case.bytes()),
        (Mistake::FileForm, &b"O\r\n\r\n"[..])
    );
}

#[test]
fn each_form_of_a_file_gets_its_own_cure() {
    let cause = |inputs: &[&str], solver: fn(&str) -> usize| {
        let inputs =
            inputs.iter().map(|text| Case::new(text, Day::Fourteen, &Resources::default()));
        let test = Test::new(Day::Fourteen).with_part(Part::One);
        let report = test.with_inputs(inputs.flatten().collect()).run(solver);
        report.failure.unwrap().causes[0].message.to_string()
    };
    let by_newlines = |input: &str| {
        let extra_rows = input.split('\n').count() - side(input);
        Dish("").solve(input).0 + extra_rows * input.matches('O').count()
    };
    assert!(cause(&[], by_newlines).contains("final newline"));
    let undecoded = |input: &str| if input.is_ascii() { Dish("").solve(input).0 } else { 0 };
    assert!(cause(&["\u{feff}O.\n.O\n"], undecoded).contains("utf-8-sig"));
}
