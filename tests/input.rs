//! A grid is read whole, whatever stands round it, or is refused for its true cause.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rollkey::day14::{self, Board};
use rollkey::day18::{self, Map};
use rollkey::{Day, Error, InputKind, MAX_CELLS};

#[path = "../src/testing.rs"]
mod testing;

const BOARD: &str = ".O#..\n..O.#\nO....\n#.O.O\n";
const MAP: &str = "#######\n#a.@.B#\n#.###.#\n#b..Ac#\n#######\n";

/// The grid in `text`, as a clean input.
fn read(text: &str, day: Day) -> Result<String, Error> {
    match day {
        Day::Fourteen => text.parse::<Board>().map(|board| board.to_string()),
        Day::Eighteen => text.parse::<Map>().map(|map| map.to_string()),
    }
}

fn each_row(grid: &str, write: impl Fn(&str) -> String) -> String {
    grid.lines().map(write).collect()
}

fn spaced(row: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(" ") + "\n"
}

/// `grid` as people keep it.
fn with_text(grid: &str) -> Vec<String> {
    let rows: Vec<&str> = grid.lines().collect();
    let above =
        ["Vault", "10 12", "# Day 14: my input", "--- Day 18 ---", "input.txt\n", "// O.K."];
    let below = ["136\n64", "\nPart 1: 110,677", "# from a friend", "Too low, try again."];
    let mut texts = vec![
        format!("Mine:\n\n```text\n{grid}```\n"),
        format!("grid = \"\"\"\\\n{grid}\"\"\"\n"),
        format!("grid = '''{}'''", grid.trim_end()),
        format!("const GRID: &str = r#\"{grid}\"#;"),
        format!("const grid = `{grid}`;"),
        format!("{grid:?}"),
        format!("{rows:?}"),
        format!("{{\"day\": 14, \"rows\": {rows:#?}}}"),
        each_row(grid, |row| format!("  \"{row}\\n\" +\n")),
        each_row(grid, spaced),
        format!("Title\n{}", each_row(grid, spaced)),
    ];
    texts.extend(above.map(|text| format!("{text}\n{grid}")));
    texts.extend(below.map(|text| format!("{grid}{text}\n")));
    texts
}

#[test]
fn text_round_a_grid_is_left_out() {
    let real_size =
        [include_str!("../inputs/samples/day14.txt"), include_str!("../inputs/samples/day18.txt")];
    for (grids, day) in
        [([BOARD, real_size[0]], Day::Fourteen), ([MAP, real_size[1]], Day::Eighteen)]
    {
        for (grid, text) in
            grids.iter().flat_map(|it| with_text(it).into_iter().map(move |text| (it, text)))
        {
            for text in [text.replace('\n', "\r\n"), text] {
                assert_eq!(read(&text, day).as_deref(), Ok(*grid), "{text}");
                assert_eq!(Day::of(&text), day, "{text}");
            }
        }
    }
}

#[test]
fn notes_say_which_lines_were_left_out() {
    let notes = |text: &str| day14::solve(text, &day14::Options::default()).unwrap().notes;
    assert_eq!(
        notes(&format!("\nMy board\n{BOARD}\n9\n12\n\n")),
        ["left out line 2, above the grid", "left out lines 8 to 9, below the grid"]
    );
    assert_eq!(
        notes(&each_row(BOARD, spaced)),
        ["left out the spaces between the cells on lines 1 to 4"]
    );
    assert!(notes(&format!("\n  {}", BOARD.replace('\n', " \r\n  "))).is_empty());
    let map = day18::solve(&format!("{MAP:?}"), &day18::Options::default()).unwrap();
    assert_eq!(map.notes, ["left out the quotes and other text round the rows on line 1"]);
}

#[test]
fn each_kind_of_fault_is_told_apart_at_its_line() {
    use Day::{Eighteen, Fourteen};
    use InputKind::*;

    let noise: Vec<u8> = (0..999_u32).map(|it| (it * it / 7 + it) as u8).collect();
    for (day, text, expected, line) in [
        (Fourteen, " \n\n".into(), Empty, None),
        (Fourteen, ".".repeat(MAX_CELLS + 1), TooLarge, None),
        (Eighteen, "@".repeat(day18::MAX_ROBOTS + 1), TooLarge, Some(1)),
        (Fourteen, "Inputs differ.  Please log in to get yours.\n".into(), LoginReply, None),
        (Eighteen, "Please log in.\n".into(), LoginReply, None),
        (Fourteen, MAP.into(), OtherDay, None),
        (Fourteen, format!("Vault\n{MAP}"), OtherDay, None),
        (Eighteen, BOARD.into(), OtherDay, None),
        (Fourteen, String::from_utf8_lossy(&noise).into(), Binary, None),
        (Fourteen, BOARD.chars().flat_map(|c| [c, '\0']).collect(), Binary, None),
        (Fourteen, "7 A, 1 B => 1 C\n10 ORE => 10 A\n".into(), NotAGrid, None),
        (Eighteen, "404 Not Found\n".into(), NotAGrid, None),
        (Fourteen, format!("{BOARD}\n{BOARD}"), SecondGrid, Some(6)),
        (Fourteen, format!("{BOARD}After a spin:\n{BOARD}"), SecondGrid, Some(6)),
        (Eighteen, format!("#####\n#a.@#\n#####\n\n{MAP}"), SecondGrid, Some(5)),
        (Fourteen, BOARD.replace("O....", "O.x.."), StrayCharacter, Some(3)),
        (Fourteen, format!("Title\n{}", BOARD.replacen('O', "0", 1)), StrayCharacter, Some(2)),
        (Fourteen, format!("{BOARD}0--#-"), StrayCharacter, Some(5)),
        (Eighteen, "@.a..\n###.#\nb A B".into(), StrayCharacter, Some(3)),
        (Fourteen, format!("{BOARD}O."), UnevenRow, Some(5)),
        (Fourteen, format!("Board{BOARD}"), StrayCharacter, Some(1)),
        (Fourteen, BOARD.replace("\nO", "\n\nO"), UnevenRow, Some(3)),
        (Fourteen, BOARD.replace("\nO", "\n O"), UnevenRow, Some(3)),
        (Eighteen, format!("{}pasted", MAP.trim_end()), UnevenRow, Some(5)),
        (Eighteen, MAP.replace('@', "."), NoRobot, None),
        (Eighteen, format!("Vault\n\n{}", MAP.replace('c', "a")), RepeatedKey, Some(6)),
    ] {
        let Err(Error::Input { kind, place, cause, .. }) = read(&text, day) else {
            panic!("not refused: {text}")
        };
        assert_eq!((kind, place.map(|it| it.line)), (expected, line), "{cause}: {text:.99}");
    }
}

fn any_grid() -> impl Strategy<Value = (Day, String)> {
    (any::<u64>(), 7..30_usize, 7..12_usize, any::<bool>()).prop_map(
        |(seed, width, height, is_board)| {
            let (mut board, mut map) = (day14::Recipe::default(), day18::Recipe::default());
            (board.seed, board.width, board.height) = (seed, width, height);
            (map.seed, map.width, map.height, map.keys) = (seed, width, height, 3);
            if is_board {
                (Day::Fourteen, day14::generate(&board).unwrap())
            } else {
                (Day::Eighteen, day18::generate(&map).unwrap())
            }
        },
    )
}

proptest! {
    #![proptest_config(testing::seeded(5000))]

    #[test]
    fn a_damaged_first_or_last_row_is_never_left_out(
        (day, grid) in any_grid(),
        (is_first, at, damage) in (any::<bool>(), any::<Index>(), 0..6),
        stray in select(vec!["0", "?", "é", "…", "\u{fffd}", "_", "-", "1"]),
        title in select(vec!["", "Day 14/18\n", "100\n\n"]),
    ) {
        let mut rows: Vec<String> = grid.lines().map(String::from).collect();
        let y = if is_first { 0 } else { rows.len() - 1 };
        let (row, x) = (rows[y].clone(), 1 + at.index(rows[y].len() - 1));
        rows[y] = match damage {
            0 => row[..x].into(),
            1 => row[x..].into(),
            2 => format!("{}{stray}{}", &row[..x - 1], &row[x..]),
            3 => format!("{}{stray}{}", &row[..x], &row[x..]),
            4 => format!("{row} and then a long remark that is stuck to it"),
            _ => format!("my puzzle input, as I saved it: {row}"),
        };
        let text = format!("{title}{}\n", rows.join("\n"));
        let Err(Error::Input { place, .. }) = read(&text, day) else { panic!("{text}") };
        prop_assert_eq!(place.map(|it| it.line), Some(title.lines().count() + y + 1), "{}", text);
    }
}
