//! Habits of printing. `<1>` and `<2>` stand for the answers, and `<n>` for any other number.

use super::Answer::{self, Missing, NoRoute, Number};
use super::Output;
use crate::puzzle::{Day, Part};

const HABITS: &[&str] = &[
    "<1> <2>",
    "<1>,<2>",
    "(<1>,<2>)",
    "2023 <1> <2>",
    "<1>\n<2>\nNone",
    "<1>\nSum 4\n----- 3\n[5]\n1 0 <n>\n<2>",
    "Part 1 <1>\nPart 2 <2>",
    "Part 1: <1>, part two = <2>.0",
    "Part 1: <1> Time: 3 Part 2: <2> Time: 40",
    "Part 1: <1> 250 ms\nPart 2: <2> took 120 ms",
    "Part 1 - <1>\nPart 2 - <2>",
    "Part 1/2: <1> <2>",
    "a=<1>, b=<2>.",
    "p1 <1> p2 <2>",
    "1: <1>\n2: <2>",
    "Day 14\nPart 1: <1> (12 ms)\nPart 2: <2> in 3.5s",
    "--- Part 1 ---\n<1>\n--- Part 2 ---\n<2>",
    ".O#\n..O\n<1>\ncycle from <n>, length 3\n<2>\ntook 0.25\n0:00:01.5\n1.2e-05",
    "Part 2: <2>\nPart 1: <1>",
    "Load: <1>\nLoad after 1,000,000,000 cycles: <2>",
    "Load: <1>\nfound a loop at <n>\nLoad after 1000 cycles: <2>",
    "Tilted: <1>\nAfter 1000000000 cycles: <2>",
    "Part 1: <1>\nPart 2: 7 spins skipped\nPart 2: <2>",
    "Part 1: <1>\nPart 2: 0 + 7k -> <2>",
    "Part 1: total load on the north beams is <1>\nPart 2: cycle found at <n>\n<2>",
    "<1>\nspin 1 load <n>\nspin 2 load 4\nspin 3 load 9\nResult: <2>",
    "All keys collected in <1> steps\n<n> states\nAll keys collected in <2> steps\nvisited: <n>",
    "{\"part1\":<1>,\"part2\":<2>}",
    "Part 1: 136\nPart 2: 64\nPart 1: <1>\nPart 2: <2>",
    "It is <1> for part 1 and <2> for part 2",
    "<1> (part 1) <2> (part 2)",
    "Teil 1: <1>\nTeil 2: <2>",
    "Shortest path with 1 robot: <1>\nShortest path with 4 robots: <2>",
    "Part 1: <1>\nPart 2: <2>\nAnswer: <2>, period <n>",
    "<1> steps\n<2> steps with 4 robots",
    "Part 1: <1>\nPart 2: 4 robots need <2> steps",
    "Part 1: <1>\npart 2: reached the goal at <n>\nAnswer: <2>",
];

fn part_2(text: &str, day: Day) -> Answer {
    Output::new((text, ""), day, Some(Part::Two), [Some(1), Some(2)]).answers()[1]
}

#[test]
fn what_is_printed_is_read_whatever_is_right() {
    for habit in HABITS {
        for printed in [[8, 6], [2, 280], [136, 164], [108_935, 91_286]] {
            let text = habit.replace("<1>", &printed[0].to_string());
            let text = text.replace("<2>", &printed[1].to_string()).replace("<n>", "17");
            for (day, right) in [(Day::Fourteen, printed), (Day::Eighteen, [17, 2280])] {
                let text = text.replace("Day 14", &format!("Day {}", day.number()));
                let output = Output::new((&text, ""), day, None, right.map(Some));
                let has_billion = day == Day::Eighteen && habit.contains("000 cycles");
                assert!(
                    has_billion || output.answers() == printed.map(Number),
                    "{text}: {output:?}"
                );
            }
        }
    }
}

#[test]
fn a_label_or_else_the_last_number_wins_over_the_right_one() {
    for text in ["check 2\n3", "2\nPart 2: 3\n2", "Part 2: 2\nPart 2: 3", "[87, 2, 65, 3]"] {
        assert_eq!(part_2(text, Day::Fourteen), Number(3), "{text}");
    }
    let swapped =
        Output::new(("Part 1: 6\nPart 2: 8", ""), Day::Fourteen, None, [Some(8), Some(6)]);
    assert_eq!(swapped.answers(), [Number(6), Number(8)]);
}

#[test]
fn a_label_counts_in_the_middle_of_a_very_long_output() {
    let debug = "at 17\n".repeat(5000);
    assert_eq!(part_2(&format!("{debug}Part 2: 3\n{debug}"), Day::Fourteen), Number(3));
}

#[test]
fn only_whole_numbers_count() {
    for text in ["91,286", "p2 91 286", "Part 2: 91.286", "91\u{202f}286", "91286.00", "x-91286"] {
        assert_eq!(part_2(text, Day::Fourteen), Number(91_286), "{text}");
    }
    assert_eq!(part_2("-6 6.5 0.6 6 ms 99999999999999999999 = -7", Day::Fourteen), Missing);
}

#[test]
fn infinity_and_nothing_mean_no_route() {
    for text in ["inf", "Part 2: Infinity", "None", "-1", "2147483647", "No path found", "999999"] {
        assert_eq!(part_2(text, Day::Eighteen), NoRoute, "{text}");
    }
    assert_eq!(part_2("#inf.@#\nPart 1: 24", Day::Eighteen), Number(24));
}
