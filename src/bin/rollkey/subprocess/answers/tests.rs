//! Habits of printing. `<1>` and `<2>` stand for the answers, and `<n>` for any other number.

use rollkey::{Day, Part};

use super::Answer::{self, Missing, NoRoute, Number, Unclear};
use super::{Judge, Output};

const HABITS: &str = "<1> <2>|(<1>,<2>)|Part 1: <1>, part two = <2>.0|Part 1/2: <1> <2>|a=<1>, b=<2>.|p1 <1> p2 <2>\
    |Day 14\nPart 1: <1> (12 ms)\nPart 2: <2> in 3.5s|--- Part 1 ---\n<1>\n--- Part 2 ---\n<2>\
    |.O#\n..O\n<1>\ncycle from <n>, length 3\n<2>\ntook 0.25|Part 2: <2>\nPart 1: <1>\
    |Load: <1>\nLoad after 1,000,000,000 cycles: <2>|Part 1: <1>\nPart 2: 7 spins skipped\nPart 2: <2>\
    |<1>\nspin 1 load <n>\nspin 2 load <2>\nspin 3 load 9\nResult: <2>|{\"part1\":<1>,\"part2\":<2>}\
    |Part 1: 136\nPart 2: 64\nPart 1: <1>\nPart 2: <2>|It is <1> for part 1 and <2> for part 2\
    |<1> (part 1) <2> (part 2)|Teil 1: <1>\nTeil 2: <2>";

/// The answers in the last of the runs, which are given as the right answers and the printed ones.
fn read(habit: &str, runs: &[([u64; 2], [u64; 2])]) -> [Answer; 2] {
    let outputs = runs.iter().map(|&(right, [one, two])| {
        let text = habit.replace("<1>", &one.to_string()).replace("<2>", &two.to_string());
        Output::new(
            &text.replace("<n>", &(one / 3).to_string()),
            Day::Fourteen,
            right.map(Some),
            None,
        )
    });
    let outputs: Vec<_> = outputs.collect();
    Part::ALL.map(|part| Judge::new(&outputs).answer(outputs.last().unwrap(), part))
}

fn read_one(text: &str, day: Day, right: u64) -> Answer {
    let output = Output::new(text, day, [None, Some(right)], None);
    Judge::new([&output]).answer(&output, Part::Two)
}

#[test]
fn one_run_shows_a_right_answer() {
    for habit in HABITS.split('|') {
        for right in [[8, 6], [136, 164], [108_935, 91_286]] {
            assert_eq!(read(habit, &[(right, right)]), right.map(Number), "{habit}");
        }
    }
}

#[test]
fn a_wrong_answer_is_read_where_the_right_ones_stood() {
    let runs = [([20, 17], [20, 17]), ([31, 25], [31, 25]), ([44, 9], [44, 38])];
    for habit in HABITS.split('|').chain(["7777 <1> <2> 8888", "<n> <1> <n> <2>"]) {
        assert_eq!(read(habit, &runs), [Number(44), Number(38)], "{habit}");
    }
}

#[test]
fn a_program_that_is_never_right_is_read_by_names_and_by_order() {
    let runs = [([20, 17], [21, 18]), ([31, 25], [32, 26]), ([44, 9], [45, 10])];
    for habit in HABITS.split('|').chain(["2023 <1> <2>"]) {
        assert_eq!(read(habit, &runs), [Number(45), Number(10)], "{habit}");
    }
    assert_eq!(read("Part 1: <1>\nPart 2: 0 + 7k -> <2>", &[([8, 6], [8, 6])]), [8, 6].map(Number));
    assert_eq!(read("<n> <1> <2>", &runs), [Missing; 2]);
    assert_eq!(read("Part 1: <2>\nPart 2: <1>", &[([8, 6], [8, 6])]), [Number(6), Number(8)]);
}

#[test]
fn the_right_number_in_a_list_is_no_answer() {
    let spins = "spin 1 load 87\nspin 2 load 69\nspin 3 load 65\nspin 4 load 64\n";
    for last in ["Part 2: 63", "63"] {
        assert_eq!(read_one(&format!("{spins}{last}"), Day::Fourteen, 64), Number(63));
    }
    assert_eq!(read_one(spins, Day::Fourteen, 65), Unclear);
    assert_eq!(read_one("[87, 69, 64, 65, 63, 68]", Day::Fourteen, 64), Unclear);
    assert_eq!(read_one("87\n69\n64\n65\n63\n64", Day::Fourteen, 64), Number(64));
}

#[test]
fn only_whole_numbers_count() {
    for text in ["91,286", "91 286", "91.286", "91\u{202f}286", "91286.00", "x-91286"] {
        assert_eq!(read_one(text, Day::Fourteen, 91_286), Number(91_286), "{text}");
    }
    assert_eq!(read_one("-6 6.5 0.6 6 ms 99999999999999999999", Day::Fourteen, 6), Missing);
}

#[test]
fn infinity_and_nothing_mean_no_route() {
    for text in ["inf", "Part 2: Infinity", "None", "-1", "2147483647", "No path found", "999999"] {
        assert_eq!(read_one(text, Day::Eighteen, 24), NoRoute, "{text}");
    }
    assert_eq!(read_one("#inf.@#\nPart 1: 24", Day::Eighteen, 24), Number(24));
}
