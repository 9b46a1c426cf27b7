//! What passes, what fails, and how the report reads.

use std::cell::RefCell;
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
    let Ok(report) = Test::new(day).with_cases(40).try_run(|case, time| {
        let hang = Reply { answers: [Answer::Missing; 2], ending: Ending::TimedOut, time };
        Ok::<_, Infallible>(if hangs(case) { hang } else { right(case.text(), day).into() })
    });
    report
}

#[test]
fn a_right_solver_passes_on_every_shape() {
    for day in [Day::Fourteen, Day::Eighteen] {
        for shape in [Shape::Official, Shape::Any] {
            let report = Test::new(day).with_cases(100).with_shape(shape).run(|it| right(it, day));
            report.assert_passed();
            assert_eq!((report.cases, report.notes.len()), (100, 0));
            assert!(report.full_size >= 3);
        }
    }
    Test::new(Day::Fourteen).with_cases(32).run(|it| Dish("").solve(it)).assert_passed();
    Test::new(Day::Eighteen).with_cases(40).run(|it| Vault("").solve(it)).assert_passed();
}

#[test]
fn the_same_test_gives_the_same_cases() {
    let cases = |seed| {
        let seen = RefCell::new(String::new());
        Test::new(Day::Eighteen).with_cases(8).with_seed(seed).run(|input| {
            seen.borrow_mut().push_str(input);
            right(input, Day::Eighteen)
        });
        seen.into_inner()
    };
    assert!(cases(1) == cases(1) && cases(1) != cases(2));
}

#[test]
fn the_report_has_the_evidence_and_the_right_steps() {
    let text = Test::new(Day::Fourteen).run(|it| Dish("aliased").solve(it)).to_string();
    for words in ["Wrong on this input of", "Stage: cycle.", "Cause: aliased-board", "south  east"]
    {
        assert!(text.contains(words), "{text}");
    }
    let text = Test::new(Day::Eighteen).run(|it| Vault("doors-open").solve(it)).to_string();
    for words in ["right on 20 maps with one key", "too low", "A shortest route"] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
#[should_panic(expected = "found no route")]
fn a_failure_fails_the_test_that_asserts_a_pass() {
    Test::new(Day::Eighteen).run(|it| Vault("doors-shut").solve(it)).assert_passed();
}

#[test]
fn a_panic_is_a_crash_and_is_shrunk() {
    let report = Test::new(Day::Fourteen).run(|input| {
        assert!(!input.contains("O#O"), "oops");
        right(input, Day::Fourteen)
    });
    let failure = report.failure.unwrap();
    assert_eq!((failure.kind, failure.part, failure.stage), (Kind::Crash, None, None));
    assert_eq!(failure.ending, Ending::Crashed("panicked: oops".into()));
    assert_eq!(failure.case.text().replace(['.', '\n'], ""), "O#O");
}

#[test]
fn slow_is_not_wrong_but_a_hang_is() {
    let slow = hanging(Day::Fourteen, |it| it.size().width > 10);
    assert!(slow.failure.is_none() && slow.notes[0].contains("tested up to 10×10"), "{slow}");
    hanging(Day::Eighteen, |it| it.size().keys > 6).assert_passed();
    let hangs: [(Day, Hangs); 4] = [
        (Day::Fourteen, |_| true),
        (Day::Fourteen, |it| it.text().contains("#O#")),
        (Day::Eighteen, |it| it.size().keys > 2),
        (Day::Eighteen, |it| it.text().contains('B')),
    ];
    for (day, hangs) in hangs {
        let failure = hanging(day, hangs).failure.unwrap();
        assert_eq!((failure.kind, failure.part), (Kind::Timeout, None));
        assert!(hangs(&failure.case) && failure.case.size().width <= 10);
    }
}

#[test]
fn a_solver_that_assumes_the_official_size_is_tested_there() {
    for (day, full) in [(Day::Fourteen, 100), (Day::Eighteen, 81)] {
        let test = Test::new(day).with_cases(3);
        let report = test.run(|it| if side(it) == full { right(it, day) } else { (Some(0), None) });
        assert!(report.to_string().starts_with("Passed 3 cases") && report.full_size == 3);
        assert!(report.notes[0].contains("assumes the official size"));
    }
    let has_late_cycle = |case: &Case| {
        let options = rollkey::day14::Options::default().with_cycle(true);
        rollkey::day14::solve(case.text(), &options).unwrap().cycle.unwrap().offset > 120
    };
    let report = hanging(Day::Fourteen, |it| it.size().width != 100 || has_late_cycle(it));
    assert!(has_late_cycle(&report.failure.unwrap().case));
}

#[test]
fn a_solver_of_part_2_alone_gets_a_stage_only_if_the_runs_tell() {
    let stage = |fault| {
        let test = Test::new(Day::Eighteen).with_part(Part::Two);
        test.run(|it| Vault(fault).solve(it)).failure.unwrap().stage
    };
    assert_eq!((stage("alone"), stage("counts-short")), (Some(Stage::Robots), None));
}

#[test]
fn a_solver_that_ignores_its_input_or_swaps_its_parts_has_no_stage() {
    let test = Test::new(Day::Fourteen).with_timeout(Duration::from_secs(1));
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
    let test = Test::new(Day::Fourteen).with_part(Part::One).with_cases(20);
    test.run(by_width).assert_passed();
    let failure = test.with_shape(Shape::Any).run(by_width).failure.unwrap();
    assert_eq!(failure.causes[0].mistake, Mistake::WidthForHeight);

    // This solver keeps one way for each pair of keys, and needs a border.
    let bordered = |input: &str| {
        let wall = "#".repeat(input.find('\n').unwrap() + 2) + "\n";
        input.lines().fold(wall.clone(), |map, row| map + "#" + row + "#\n") + &wall
    };
    let test = Test::new(Day::Eighteen).with_part(Part::One).with_shape(Shape::Any);
    let failure = test.run(|it| Vault("").solve(&bordered(it))).failure.unwrap();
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
