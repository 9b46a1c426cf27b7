//! What a user compares their own solver's steps with.

use serde_json::json;

use crate::{BOARD, MAP, run};

#[test]
fn tilts_go_north_west_south_east_and_four_are_a_spin() {
    let after = |length: &str| {
        let line = run(&format!("day14 --json --board {length}"), BOARD).json().remove(0);
        json!([line["part2"], line["board"]])
    };
    assert_eq!(after("--tilts 0"), json!([6, [".O#", "..O", "O.."]]));
    assert_eq!(after("--tilts 1"), json!([8, ["OO#", "..O", "..."]]));
    assert_eq!(after("--tilts 2"), json!([8, ["OO#", "O..", "..."]]));
    assert_eq!(after("--tilts 3"), json!([4, ["..#", "O..", "OO."]]));
    assert_eq!(after("--tilts 4"), after("--spins 1"));
    assert_eq!(after("--tilts 4e9"), after("--spins 1e9"));
    run("day14 --tilts 1 --spins 1", BOARD).fails(2, "cannot be used with");
}

#[test]
fn a_board_that_is_not_part_1s_says_so() {
    let hint = "not part 1's: for that, use --tilts 1";
    assert!(run("day14 --part 1 --board", BOARD).out.contains(hint));
    assert!(run("day14 --part 1 --board --tilts 1", BOARD).out.contains("after 1 tilt\nOO#\n"));
    assert!(!run("day14 --board", BOARD).out.contains(hint));
}

#[test]
fn a_trace_marks_the_cycle_and_the_last_spin() {
    let board = include_str!("../../inputs/samples/day14.txt");
    let facts = run("day14 --json --cycle", board).json().remove(0);
    let offset = facts["cycle"]["offset"].as_u64().unwrap();
    let period: u64 = facts["cycle"]["period"].as_str().unwrap().parse().unwrap();

    let trace = run("day14 --trace", board).out;
    let marked = |mark: &str| -> Vec<u64> {
        let line = trace.lines().find(|line| line.contains(mark)).unwrap();
        line.split_whitespace().map_while(|word| word.parse().ok()).collect()
    };
    assert_eq!(marked("the cycle starts")[0], offset);
    assert_eq!(marked(&format!("the period is {period}"))[0], offset + period);
    let last = [offset + (1_000_000_000 - offset) % period, facts["part2"].as_u64().unwrap()];
    assert_eq!(marked("the same board as spin 1000000000"), last);
    assert!(!run("day14 --trace --spins 5", board).out.contains("<-"));
}

#[test]
fn the_map_is_that_of_the_last_part() {
    let map = |options: &str, text| run(&format!("day18 --json {options}"), text).json().remove(0);
    let split = ["b.A@#@#", "##.####", "##.@#@a"];
    assert_eq!(map("--map", MAP)["map"], json!(split));
    assert_eq!(map("--map --part 1", MAP)["map"], json!(MAP.lines().collect::<Vec<_>>()));
    assert_eq!(map("--map", "@.a")["map"], json!(["@.a"]));
    assert!(run("day18 --map", MAP).out.ends_with(&format!("part 2\n{}\n", split.join("\n"))));
}

#[test]
fn a_route_lists_each_key_with_its_steps() {
    let map = include_str!("../../inputs/samples/day18.txt");
    let page = run("day18 --route --part 1", map).out;
    let moves = page.lines().filter(|line| line.starts_with("  key "));
    let steps: Vec<u64> =
        moves.map(|line| line.rsplit(' ').nth(1).unwrap().parse().unwrap()).collect();
    assert_eq!(steps.len(), 26);
    assert_eq!(format!("{}\n", steps.iter().sum::<u64>()), run("day18 -q --part 1", map).out);
    assert!(page.lines().count() < 2 * steps.len());
}
