use std::collections::{BTreeSet, VecDeque};
use std::io::Write;
use std::process::Stdio;

use rollkey::{day14, day18};
use serde_json::{Value, json};

use crate::{BOARD, Desk, MAP, ROLLKEY, Run, utf16};

type Rows = Vec<Vec<u8>>;

fn rows(text: &str) -> Rows {
    text.lines().map(Into::into).collect()
}

fn board(seed: u64, width: usize, height: usize) -> Rows {
    let recipe = day14::Recipe::default().with_seed(seed).with_width(width).with_height(height);
    rows(&day14::generate(&recipe).unwrap())
}

fn transposed(board: &Rows) -> Rows {
    (0..board[0].len()).map(|x| board.iter().map(|row| row[x]).collect()).collect()
}

/// After some quarter turns clockwise.
fn turned(board: &Rows, turns: usize) -> Rows {
    (0..turns % 4).fold(board.clone(), |board, _| transposed(&board.into_iter().rev().collect()))
}

/// After tilt `number`, counted from 1, rolled cell by cell.
fn tilted(board: &Rows, number: usize) -> Rows {
    let mut board = turned(board, number - 1);
    for (_, y, x) in (0..board.len())
        .flat_map(|pass| cells(&board).map(move |(y, x)| (pass, y, x)))
        .collect::<Vec<_>>()
    {
        if y > 0 && (board[y - 1][x], board[y][x]) == (b'.', b'O') {
            (board[y - 1][x], board[y][x]) = (b'O', b'.');
        }
    }
    turned(&board, 3 * (number - 1))
}

fn cells(grid: &Rows) -> impl Iterator<Item = (usize, usize)> + use<> {
    let width = grid[0].len();
    (0..grid.len()).flat_map(move |y| (0..width).map(move |x| (y, x)))
}

/// The boards after 0 to 24 tilts of a program that leaves out those that it `skips`.
fn history(input: &Rows, skips: impl Fn(usize) -> bool) -> Vec<Rows> {
    let mut boards = vec![input.clone()];
    for number in 1..=24 {
        let last = &boards[number - 1];
        boards.push(if skips(number) { last.clone() } else { tilted(last, number) });
    }
    boards
}

fn lines(board: &Rows, write: impl Fn(&str) -> String) -> String {
    board.iter().map(|row| write(str::from_utf8(row).unwrap()) + "\n").collect()
}

fn plain(board: &Rows) -> String {
    lines(board, str::to_owned)
}

fn lists(board: &Rows) -> Vec<Vec<char>> {
    plain(board).lines().map(|row| row.chars().collect()).collect()
}

const STYLES: [fn(&Rows) -> String; 12] = [
    plain,
    |board| plain(board) + "\n",
    |board| format!("### NORTH... #1 took 0.5 ms. OK ###\n{}load = 136.\n", plain(board)),
    |board| format!("{}\n{}", "#".repeat(board[0].len()), plain(board)),
    |board| lines(board, |row| row.replace("", " ")),
    |board| lines(board, |row| format!("[DEBUG 12:00:01.5] |{row}| 7\r\n")),
    |board| lines(board, |row| format!("{:?}", row.chars().collect::<Vec<_>>())),
    |board| format!("board = {:?}\n", lists(board)),
    |board| format!("{:#?}\n", lists(board)),
    |board| format!("step: {:?}\n", plain(board).lines().collect::<Vec<_>>()),
    |board| format!("{:?}\n", plain(board)),
    |board| format!("\x1b[2J\x1b[H{}", plain(board).trim_end().replace('O', "\x1b[1;33mO\x1b[0m")),
];

/// How a board lies after so many tilts.
const VIEWS: [fn(&Rows, usize) -> Rows; 7] = [
    |board, _| board.clone(),
    |board, _| transposed(board),
    |board, tilts| turned(board, tilts),
    |board, tilts| turned(board, tilts.saturating_sub(1)),
    |board, tilts| turned(board, 3 * tilts),
    |board, tilts| if tilts % 2 == 1 { transposed(board) } else { board.clone() },
    |board, _| turned(board, 3),
];

fn diff(input: &str, arguments: &str, log: impl AsRef<[u8]>) -> Run {
    Desk::with(&[("in", input)]).run(format!("diff in {arguments}").trim_end(), log)
}

fn finding(input: &str, arguments: &str, log: impl AsRef<[u8]>) -> Value {
    let result = diff(input, format!("--json {arguments}").trim_end(), log);
    let line = result.json().pop().unwrap_or_else(|| panic!("{}", result.err));
    assert_eq!(
        (result.status == 0, line["first"].is_null()),
        (line["agrees"] == true, line["agrees"] == true)
    );
    line
}

/// The text of the finding, on one line.
fn said(input: &str, log: &str) -> String {
    diff(input, "", log).out.replace("\n  ", " ")
}

/// The true board after so many `tilts`.
fn after(input: &str, tilts: u64) -> String {
    let options = day14::Options::default().with_tilts(tilts).with_board(true);
    day14::solve(input, &options).unwrap().board.unwrap().to_string()
}

/// `board` with its first rock in its last empty cell.
fn spoilt(board: &str) -> String {
    let (start, end) = board.rsplit_once('.').unwrap();
    format!("{start}O{end}").replacen('O', ".", 1)
}

#[test]
fn the_first_wrong_board_is_found_however_the_boards_are_printed() {
    let mut wrong_logs = 0;
    for seed in 0..252 {
        let input = board(seed as u64, 9 + seed % 2, 10 - seed % 3);
        let opening: &[usize] = [&[][..], &[0], &[1], &[0, 1], &[0, 1, 0]][seed % 5];
        let stride = [1, 4][seed / 84 % 2];
        let steps = [opening, &(stride..=24).step_by(stride).collect::<Vec<_>>()].concat();
        let right = history(&input, |_| false);
        let mut theirs = right.clone();
        // Two logs in three lose a rock at some step, so that no later board is true.
        let faulty = steps[opening.len() + seed % 11 % 6];
        let mut first = None;
        if seed / 7 % 3 > 0 {
            let (y, x) = cells(&input).find(|&(y, x)| right[faulty][y][x] == b'O').unwrap();
            theirs[faulty][y][x] = b'.';
            first = Some(json!({ "tilts": faulty, "cells": [[y + 1, x + 1]] }));
            wrong_logs += 1;
        }
        let print = |&at: &usize| STYLES[seed % 12](&VIEWS[seed % 7](&theirs[at], at));
        let log: String = steps.iter().map(print).collect();

        let right_boards = steps.iter().take_while(|&&at| theirs[at] == right[at]).count();
        let boards = steps.len().min(right_boards + 1);
        let found = finding(&plain(&input), "", &log);
        assert_eq!((&found["boards"], &found["first"]), (&json!(boards), &json!(first)), "{seed}");
    }
    assert_eq!(wrong_logs, 168);
}

#[test]
fn a_tilt_that_is_left_out_is_named_although_it_repeats_a_true_board() {
    let input = board(3, 20, 20);
    for skipped in 1..=8 {
        let theirs = history(&input, |tilt| tilt == skipped);
        let log: String = theirs[1..].iter().map(plain).collect();
        let found = finding(&plain(&input), "", log);
        assert_eq!(
            json!([found["boards"], found["first"]["tilts"]]),
            json!([skipped + 1, skipped])
        );
    }
}

#[test]
fn a_first_board_that_is_far_from_true_is_taken_for_a_tilt_or_a_spin_by_its_rocks() {
    let input = board(3, 20, 20);
    let tilted_by = |tilts: &[usize]| tilts.iter().fold(input.clone(), |rows, &n| tilted(&rows, n));
    for (tilts, meant) in [(&[3][..], 1), (&[2], 1), (&[1, 4, 3, 2], 4), (&[2, 3, 4], 4)] {
        let found = finding(&plain(&input), "", plain(&tilted_by(tilts)));
        assert_eq!(found["first"]["tilts"], meant, "{tilts:?}");
    }
    assert_eq!(finding(&plain(&input), "", spoilt(&plain(&input)))["first"]["tilts"], 0);
}

#[test]
fn true_boards_agree_in_any_order_and_are_named() {
    let input = include_str!("../../inputs/samples/day14.txt");
    let every_other: Vec<u64> = (2..=40).step_by(2).map(|spin| 4 * spin).collect();
    for (steps, words) in [
        (&[4 * 30][..], "the true board after spin 30."),
        (&[7], "the true board after tilt 7."),
        (&[20, 16, 12, 8, 4], "boards after spins 5 to 1."),
        (&[0, 1, 4, 8, 8, 12], "boards after tilts 0 to 1, spins 1 to 3."),
        (&[4, 8, 16, 20], "boards after spins 1 to 2, spins 4 to 5."),
        (&every_other, "spin 12, spin 14, …, spin 40."),
        (&[4, 4_000_000_000], "A billion spins leave the same board"),
    ] {
        let log: String = steps.iter().map(|&tilts| after(input, tilts)).collect();
        assert_eq!(finding(input, "", &log)["boards"], steps.len());
        let text = said(input, &log);
        assert!(text.contains("none is wrong") && text.contains(words), "{text}");
    }
    let newest_first = [after(input, 40), after(input, 36), spoilt(&after(input, 32))].concat();
    assert_eq!(finding(input, "", newest_first)["first"]["tilts"], 32);
}

/// Gives `diff` the log `start` and then `lap` for ever, through a pipe that is never closed.
fn endless(input: &str, arguments: &str, start: &str, lap: &str) -> Run {
    let desk = Desk::with(&[("in", input)]);
    let mut command = desk.command(ROLLKEY);
    command.args(["diff", "in"]).args(arguments.split_whitespace()).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    // It may have ended already.
    let _ = pipe.write_all(start.as_bytes());
    while !lap.is_empty() && pipe.write_all(lap.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

#[test]
fn a_log_that_never_ends_is_compared_as_it_comes() {
    let wrong = endless(BOARD, "", "OO#\n..O\n...\nOO#\n.O.\n...\n", "");
    assert!(wrong.status == 1 && wrong.out.contains("Board 2 is"), "{}", wrong.out);
    endless(BOARD, "--time-limit 0.1", BOARD, "").fails(1, "ran out of time");
    endless(BOARD, "--time-limit 0.01", "", BOARD).fails(1, "ran out of time");
    endless(BOARD, "--max-memory 1", "", &"x".repeat(9999)).fails(1, "too long");
}

#[test]
fn a_log_may_be_larger_than_the_memory() {
    let log = format!("{BOARD}{}\n", "-".repeat(9999)).repeat(110) + "..#\n.O.\n...\n";
    assert_eq!(finding(BOARD, "--max-memory 1", log)["boards"], 111);
}

#[test]
fn rows_that_make_no_board_are_not_passed_over_in_silence() {
    let [first, second] = [4, 8].map(|tilts| after(BOARD, tilts));
    let narrow: String = second.lines().map(|row| row[1..].to_owned() + "\n").collect();
    for (second, is_noted) in [(second.clone(), false), (narrow, true)] {
        let result = diff(BOARD, "", format!("{first}\n{second}"));
        assert_eq!(result.err.contains("not compared"), is_noted, "{}", result.err);
    }
}

#[test]
fn the_notes_on_the_input_are_shown() {
    let cut = plain(&board(1, 100, 60));
    diff(&cut, "", &cut).fails(0, "note: in:");
}

#[test]
fn a_right_log_agrees_even_without_cubes_to_go_by() {
    for (seed, input) in
        ["O..O\n.O..\n..OO\n", "O.O\n.#.\n.OO\n", ".O.O\n", "O\n"].iter().enumerate()
    {
        for (at, view) in VIEWS[..5].iter().enumerate() {
            let boards = history(&rows(input), |_| false);
            let print = |tilts: usize| plain(&view(&boards[tilts], tilts)) + "\n";
            let log: String = ((seed + at) % 2..9).map(print).collect();
            assert_eq!(finding(input, "", &log)["agrees"], true, "{log}");
        }
    }
}

#[test]
fn a_log_that_agrees_only_if_it_is_turned_is_told_so() {
    assert!(said("..\nO.\n", "O.\n..\n").contains("after tilt 1. Check that"));
    assert!(
        said("...\n.O.\nO..\n", "...\n.O.\n..O\n").contains("only if they are printed rotated")
    );
}

#[test]
fn a_log_may_be_cut_short_saved_as_utf_16_or_jump_to_the_end() {
    let input = plain(&board(1, 12, 12));
    let boards = history(&rows(&input), |_| false);
    let log: String = boards[1..4].iter().map(plain).collect();
    assert_eq!(finding(&input, "", &log[..log.len() - 20])["boards"], 2);
    assert_eq!(
        finding(&input, "", utf16(&log.replace('\n', "\r\n"), u16::to_le_bytes))["boards"],
        3
    );
    let end = day14::solve(&input, &day14::Options::default().with_board(true)).unwrap().board;
    assert_eq!(finding(&input, "", format!("{log}\n{}", end.unwrap()))["agrees"], true);

    diff(&input, "", "1: 87\n2: 69\n").fails(1, "day14 --trace");
    diff(&input, "", BOARD).fails(1, "the log has no board");
}

#[test]
fn the_wrong_board_stands_beside_the_right_one() {
    let log = "OO#\n..O\n...\n\nOO#\n.O.\n...\n";
    let desk = Desk::with(&[("a.txt", BOARD), ("log", log)]);
    assert_eq!(
        desk.run("diff a.txt log --json", "").out.trim_end(),
        r#"{"input":"a.txt","day":14,"agrees":false,"boards":2,"first":{"tilts":2,"cells":[[2,1],[2,2]]}}"#
    );
    let text = desk.run("diff a.txt log", "").out;
    assert!(
        text.contains("after tilt 2") && text.contains("..O       .O.       O..       XX."),
        "{text}"
    );
}

/// The steps from `from` to `key` through the doors of the keys `held`.
fn distance(
    map: &Rows,
    from: (usize, usize),
    key: u8,
    held: &[u8],
) -> Option<(u64, (usize, usize))> {
    let mut seen = BTreeSet::from([from]);
    let mut queue = VecDeque::from([(0, from)]);
    while let Some((steps, (y, x))) = queue.pop_front() {
        if map[y][x] == key {
            return Some((steps, (y, x)));
        }
        for (y, x) in [(y + 1, x), (y.wrapping_sub(1), x), (y, x + 1), (y, x.wrapping_sub(1))] {
            let cell = map.get(y).and_then(|row| row.get(x)).copied().unwrap_or(b'#');
            let is_shut = cell.is_ascii_uppercase() && !held.contains(&cell.to_ascii_lowercase());
            if cell != b'#' && !is_shut && seen.insert((y, x)) {
                queue.push_back((steps + 1, (y, x)));
            }
        }
    }
    None
}

/// The fewest steps that fetch `order` by the nearest robots, and then the keys `free` in any way.
fn least(
    map: &Rows,
    robots: &[(usize, usize)],
    held: &[u8],
    order: &[u8],
    free: &[u8],
) -> Option<u64> {
    let next = order.get(..1).unwrap_or(free).iter().filter(|key| !held.contains(key));
    let ways = |&key| {
        (0..robots.len())
            .filter_map(move |at| Some((distance(map, robots[at], key, held)?, at, key)))
    };
    if next.clone().count() == 0 {
        return Some(0);
    }
    let nearest = next.clone().flat_map(ways).map(|((steps, _), ..)| steps).min()?;
    let total = |((steps, end), at, key): ((u64, _), usize, u8)| {
        let mut robots = robots.to_vec();
        robots[at] = end;
        let rest = order.get(1..).unwrap_or_default();
        Some(steps + least(map, &robots, &[held, &[key]].concat(), rest, free)?)
    };
    next.flat_map(ways)
        .filter(|((steps, _), ..)| order.is_empty() || *steps == nearest)
        .filter_map(total)
        .min()
}

#[test]
fn an_order_is_judged_as_a_plain_search_judges_it() {
    let mut faults = BTreeSet::new();
    for seed in 0..150_usize {
        // Open floor makes ties between robots, and doors lie anywhere.
        let mut map = board(seed as u64, 6, 4);
        let marks = &b"abcd@AB@@"[..7 + seed % 3];
        map.iter_mut().flatten().filter(|cell| **cell == b'O').for_each(|cell| *cell = b'.');
        for (at, &mark) in marks.iter().enumerate() {
            let place = (seed + at * [5, 7, 11, 13][seed % 4]) % 24;
            map[place / 6][place % 6] = mark;
        }
        let robots: Vec<_> = cells(&map).filter(|&(y, x)| map[y][x] == b'@').collect();
        let order = ["abcd", "badc", "cabd", "dcba", "acbd", "abc", "b"][seed % 7];
        let least =
            |moves: usize, free| least(&map, &robots, &[], &order.as_bytes()[..moves], free);
        let best = least(0, b"abcd");
        let fault = |moves| match () {
            () if moves > order.len() => (moves <= 4).then_some("missing"),
            () if least(moves, b"").is_none() => Some("locked"),
            () => (least(moves, b"abcd") != best).then_some("longer"),
        };
        let first = (1..=5).find_map(|moves| Some((moves, fault(moves)?)));
        faults.insert(first.map(|(_, fault)| fault));

        let found = finding(&plain(&map), &format!("--keys {order}"), "");
        assert_eq!(
            json!([found["steps"], found["best"], found["first"]["move"], found["first"]["fault"]]),
            json!([
                least(order.len(), b""),
                best,
                first.map(|(moves, _)| moves),
                first.map(|(_, fault)| fault)
            ]),
            "{order}\n{}",
            plain(&map)
        );
    }
    assert_eq!(faults.len(), 4);
}

#[test]
fn the_solvers_own_order_agrees_in_both_parts() {
    let map = include_str!("../../inputs/samples/day18.txt");
    let solution = day18::solve(map, &day18::Options::default().with_route(true)).unwrap();
    for (part, outcome) in [(1, solution.part1.unwrap()), (2, solution.part2.unwrap())] {
        let order: String = outcome.route().unwrap().iter().map(|step| step.key).collect();
        let found = finding(map, &format!("--keys {order} --part {part}"), "");
        assert_eq!((&found["agrees"], found["steps"].as_u64()), (&json!(true), outcome.steps()));
    }
}

#[test]
fn keys_are_taken_as_they_are_printed() {
    for keys in ["ab", "a,b", "a b", "['a','b']", "@->a->b", "AB", "a,A,b"] {
        assert_eq!(finding(MAP, &format!("--keys {keys}"), "")["steps"], 11, "{keys}");
    }
    diff(MAP, "--keys abz", "").fails(1, "move 3 of --keys: the map has no key 'z'");
    diff(MAP, "--keys aab", "").fails(1, "'a' comes twice");
    diff(MAP, "", "").fails(2, "--keys");
    diff(BOARD, "--keys a", "").fails(1, "Day 14 board");
    diff("@a@", "--keys a --part 1", "").fails(1, "part 1 does not apply");
    diff("@a\n?.", "--keys a", "").fails(1, "in:2:1");
}

#[test]
fn each_fault_of_an_order_is_explained() {
    let said = |map, keys| diff(map, &format!("--keys {keys}"), "").out.replace("\n  ", " ");
    assert!(said(MAP, "ba").contains("behind door A"));
    assert!(said("@ab", "ba").contains("Better is key a, 1 step from"));
    assert!(said(MAP, "a").contains("the order lacks b"));
    assert!(said("a@#b", "a").contains("The map has no route"));
    assert_eq!(
        diff("@ab", "--keys ba --json", "").out.trim_end(),
        r#"{"input":"in","day":18,"part":1,"agrees":false,"steps":3,"best":2,"first":{"move":1,"key":"b","fault":"longer"}}"#
    );
}
