//! A grid is read whole, whatever stands round it, or is refused for its true cause.

use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rollkey::day14::{self, Board};
use rollkey::day18::{self, Map};
use rollkey::either::Outline;
use rollkey::{Day, Error, InputKind, MAX_CELLS, Resources, Vectors};

use crate::testing;

const BOARD: &str = ".O#..\n..O.#\nO....\n#.O.O\n";
const MAP: &str = "#######\n#a.@.B#\n#.###.#\n#b..Ac#\n#######\n";
const FULL_BOARD: &str = include_str!("../../inputs/samples/day14.txt");
const FULL_MAP: &str = include_str!("../../inputs/samples/day18.txt");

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

fn rows(grid: &str) -> Vec<&str> {
    grid.lines().collect()
}

type Form = fn(&str) -> String;

/// The forms that have an end of their own.
const WRAPPED: [Form; 14] = [
    |grid| format!("Mine:\n\n```text\n{grid}```\n"),
    |grid| format!("~~~\n{}~~~\n", each_row(grid, spaced)),
    |grid| format!("<pre>\n{grid}</pre>\n"),
    |grid| format!("grid = \"\"\"\\\n{grid}\"\"\"\n"),
    |grid| format!("grid = '''{}'''", grid.trim_end_matches('\n')),
    |grid| format!("const GRID: &str = r\"{grid}\""),
    |grid| format!("const GRID: &str = \"{}\"", rows(grid).join("\\n\\\n    ")),
    |grid| format!("const grid = `{grid}`"),
    |grid| format!("{grid:?}"),
    |grid| format!("{{\"input\": {grid:?}, \"name\": \"my input\"}}"),
    |grid| format!("{:?}", rows(grid)),
    |grid| format!("{{\"day\": 14, \"rows\": {:#?}}}", rows(grid)),
    |grid| format!("rows = (\n{})", each_row(grid, |row| format!("  '{row}',\n"))),
    |grid| format!("char *rows[] = {{\n{}}}", each_row(grid, |row| format!("  \"{row}\",\n"))),
];
const BARE: [Form; 6] = [
    |grid| grid.into(),
    |grid| each_row(grid, |row| format!("    {row}\n")),
    |grid| each_row(grid, spaced),
    |grid| each_row(grid, |row| format!("  \"{row}\\n\" +\n")),
    |grid| each_row(grid, |row| format!("\"{row}\"\n")),
    |grid| format!("const GRID: &str = r#\"{grid}\"#;"),
];

fn forms() -> Vec<Form> {
    [&WRAPPED[..], &BARE].concat()
}

/// `grid` as people keep it.
fn with_text(grid: &str) -> Vec<String> {
    let above = ["Vault", "10 12", "# Day 14: my input", "--- Day 18 ---", "input.txt\n"];
    let odd = ["// O.K.", "Bob's input", "Elves' dish :(", "\x1b[1mDay 14\x1b[0m"];
    let below = ["136\n64", "\nPart 1: 110,677", "# from a friend", "Too low, try again."];
    let mut texts: Vec<String> = forms().iter().map(|form| form(grid)).collect();
    texts.push(format!("Title\n{}", each_row(grid, spaced)));
    texts.push(format!("Bob's input\n{grid}and that's all"));
    texts.extend(above.iter().chain(&odd).map(|text| format!("{text}\n{grid}")));
    texts.extend(below.map(|text| format!("{grid}{text}\n")));
    texts
}

#[test]
fn text_round_a_grid_is_left_out() {
    use Day::{Eighteen, Fourteen};

    for (grid, day) in
        [(BOARD, Fourteen), (FULL_BOARD, Fourteen), (MAP, Eighteen), (FULL_MAP, Eighteen)]
    {
        for text in with_text(grid) {
            for text in [text.replace('\n', "\r\n"), text] {
                assert_eq!(read(&text, day).as_deref(), Ok(grid), "{text}");
                assert_eq!(Day::of(&text), day, "{text}");
            }
        }
    }
}

#[test]
fn text_outside_a_complete_wall_is_never_a_row() {
    for line in [
        "Example",
        "abcdefg",
        "XYZXYZX",
        "map.txt",
        "=======",
        "1234567",
        "Loading.....",
        "OK.",
        "..........",
        "#",
    ] {
        for text in
            [format!("{line}\n{MAP}"), format!("{MAP}{line}"), format!("{line}\n{MAP}{line}\n")]
        {
            assert_eq!(read(&text, Day::Eighteen).as_deref(), Ok(MAP), "{text}");
            assert!(!Outline::of(&text, Day::Eighteen).unwrap().notes.is_empty(), "{text}");
        }
    }
}

#[test]
fn cells_outside_a_wall_and_letters_beside_a_gap_in_it_are_rows() {
    let gap_in_side = MAP.replace("#b", ".b");
    for text in
        [format!("{MAP}@.....z\n"), format!("..z....\n{MAP}"), format!("tuvwxyz\n{gap_in_side}")]
    {
        assert_eq!(read(&text, Day::Eighteen), Ok(text));
    }
}

/// The rows and the columns of `grid` in these ranges.
fn cut(grid: &str, rows: Range<usize>, columns: Range<usize>) -> String {
    let rows = grid.lines().take(rows.end).skip(rows.start);
    rows.flat_map(|row| [&row[columns.clone()], "\n"]).collect()
}

#[test]
fn a_size_that_is_partly_a_real_one_gets_a_note_with_its_likely_cause() {
    let notes = |text: &str, day| Outline::of(text, day).unwrap().notes;
    for (text, day, size, cause) in [
        (FULL_BOARD.repeat(2), Day::Fourteen, "100x200", "twice"),
        (cut(FULL_BOARD, 0..60, 0..100), Day::Fourteen, "100x60", "cut off"),
        (cut(FULL_BOARD, 0..100, 0..80), Day::Fourteen, "80x100", "trimmed"),
        (each_row(FULL_BOARD, |row| format!("{row}{row}\n")), Day::Fourteen, "200x100", "beside"),
        (FULL_BOARD.replace('\n', ""), Day::Fourteen, "10000x1", "line breaks"),
        (FULL_MAP.replace('\n', ""), Day::Eighteen, "6561x1", "line breaks"),
        (cut(FULL_MAP, 5..70, 0..81), Day::Eighteen, "81x65", "cut off"),
    ] {
        for text in [format!("{text:?}"), text] {
            let note = notes(&text, day).pop().unwrap();
            assert!(note.contains(size) && note.contains(cause), "{note}");
        }
    }
    for board in [FULL_BOARD.into(), cut(FULL_BOARD, 0..81, 0..60)] {
        assert!(notes(&board, Day::Fourteen).is_empty());
    }
    let doubled = read(&FULL_MAP.repeat(2), Day::Eighteen).unwrap_err();
    assert!(doubled.to_string().contains("twice"), "{doubled}");
}

#[test]
fn a_map_that_was_cut_at_any_line_is_refused_for_that_side() {
    for at in 20..80 {
        for (side, text) in [
            ("bottom", cut(FULL_MAP, 0..at, 0..81)),
            ("top", cut(FULL_MAP, 81 - at..81, 0..81)),
            ("right", cut(FULL_MAP, 0..81, 0..at)),
            ("left", cut(FULL_MAP, 0..81, 81 - at..81)),
        ] {
            let Err(Error::Input { kind, cause, .. }) = read(&text, Day::Eighteen) else {
                panic!("not refused: {text}")
            };
            assert!(kind == InputKind::CutMap && cause.contains(side), "{cause}");
        }
    }
    let cut_short = cut(FULL_MAP, 0..70, 0..81);
    assert!(read(&format!("Vault\n{cut_short}"), Day::Eighteen).is_err());
    assert!(read(&(cut_short + &"#".repeat(81)), Day::Eighteen).is_ok());
}

#[test]
fn a_small_map_and_a_wall_with_a_hole_or_two_are_not_cut() {
    let is_read = |width: usize, height: usize, holes: usize| {
        let inner = |first: &str| format!("#{first:.<0$}#\n", width - 2);
        let top = format!("#{:#<1$}\n", ".".repeat(holes), width - 1);
        let text = top + &inner("@") + &inner("").repeat(height - 3) + &"#".repeat(width);
        read(&text, Day::Eighteen).is_ok()
    };
    assert!(is_read(20, 20, 2) && is_read(19, 20, 3) && is_read(20, 19, 3));
    assert!(!is_read(20, 20, 3));
}

#[test]
fn a_listing_and_a_list_of_lists_are_refused_for_what_they_are() {
    let listings: [fn(usize, &str) -> String; 6] = [
        |number, row| format!("{number:>6}\t{row}\n"),
        |number, row| format!("{number}:{row}\n"),
        |number, row| format!("day14.txt:{number}:{row}\n"),
        |number, row| format!("{number:>3} | {row}\n"),
        |number, row| format!("{number:>4} │ {row}\n"),
        |number, row| format!("{number:>6}. {row}\n"),
    ];
    for grid in [BOARD, MAP, FULL_BOARD, FULL_MAP] {
        let cause = |text: &str| read(text, Day::of(grid)).unwrap_err().to_string();
        for listing in listings {
            let text: String =
                (1..).zip(grid.lines()).map(|(number, row)| listing(number, row)).collect();
            assert!(cause(&text).contains("line numbers"), "{}", cause(&text));
        }
        let cells: Vec<Vec<char>> = grid.lines().map(|row| row.chars().collect()).collect();
        for python in [format!("{cells:?}"), format!("{cells:#?}")] {
            for text in [python.replace('\'', "\""), python] {
                assert!(cause(&text).contains("each row as one string"), "{}", cause(&text));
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

    let noise: Vec<u8> = (0..999_u32).map(|at| (at * at / 7 + at) as u8).collect();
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
        assert_eq!((kind, place.map(|place| place.line)), (expected, line), "{cause}: {text:.99}");
    }
}

#[test]
fn a_part_of_a_grid_is_refused_at_the_line_that_shows_it() {
    for (text, line) in [
        ("O#..\n.O.#\nxx.x\n", 3),
        ("Title\n\n????\nO#..\n.O.#\n", 3),
        ("O # .\n. O .\né é é\n", 3),
        ("Vault\n@ . . D .\n. g # C i\n", 1),
        ("@ . a\n# . #\nb ? c\n", 3),
        ("hBA .\nc.B#\n#@v.\n", 1),
        ("s = \"\"\"\n#  .E \n.brC.u\nq.mh.@\n\"\"\"", 2),
        ("[\n\".O#\",\n\"O..\",\n", 3),
        ("\".O#\",\n\"O..\"]", 2),
        ("cat <<EOF\n.O#\nO..\n", 3),
        ("~~~\n.O#\nO..\n", 3),
        (".O#\nO..\n```\n", 2),
        ("[\"#O..\",\n\"O...\",\n\"lost in the mail\"]", 3),
        ("[\"#O..\",\n\"O...\",\nnull]", 3),
        ("[\"#O..\",\n\"O...\",\n\"\"]", 3),
        ("[7,\n\"#O..\",\n\"O...\"]", 1),
        ("\"#O....\\nO.....\\n\\u2026\\u2026\"", 1),
        ("\".\",\"O\"\n\"O\",\"#\"\n", 1),
        ("[\".\",\"O\",\n\"O\",\"#\"]\n", 2),
        ("s = \"#O\" \"..\\n\"\n    \"O.\" \".#\\n\"", 2),
        ("s = \"#O\\\n..\n.O\\\n.#\"", 3),
    ] {
        let Err(Error::Input { place, .. }) = read(text, Day::of(text)) else { panic!("{text}") };
        assert_eq!(place.map(|place| place.line), Some(line), "{text}");
    }
}

#[test]
fn a_fault_among_escapes_has_its_column() {
    let text = r#"{"a": 1, "map": "n@.\r\n.rn"}"#;
    let Err(Error::Input { place, .. }) = read(text, Day::Eighteen) else { panic!() };
    let (place, offset) = (place.unwrap(), text.rfind('n').unwrap());
    assert_eq!([place.line, place.column, place.offset], [1, offset + 1, offset]);
}

#[test]
fn the_content_tells_the_day() {
    for board in ["O.#\n..O", "o.#\n..o", "...", "OO@\nO.#", "OOx\nO.#", "Board\nO.#.."] {
        assert_eq!(Day::of(board), Day::Fourteen, "{board}");
    }
    for map in ["@", "#a.@#", "o@OOOO", "#a.A#", "ab\nOO\nO@", "Too cool\n\n#@#"] {
        assert_eq!(Day::of(map), Day::Eighteen, "{map}");
    }
}

#[test]
fn each_character_counts_alike_in_a_vector_and_after_it() {
    for vectors in [Vectors::Baseline, Vectors::Avx2, Vectors::Best] {
        let resources = Resources::default().with_vectors(vectors);
        let board = day14::Options::default().with_spins(0).with_resources(resources.clone());
        let map = day18::Options::default().with_resources(resources);
        for (c, at) in ('\0'..='ÿ').flat_map(|c| [(c, 10), (c, 70)]) {
            let row = format!("{}{c}{}", ".".repeat(at), ".".repeat(80 - at));
            let text = |first: &str| format!("{first:.<81}\n{row}");
            assert_eq!(day14::solve(&text("O"), &board).is_ok(), "O#.o".contains(c), "{c:?}");
            let is_cell = c.is_ascii_alphabetic() || "@#.".contains(c);
            assert_eq!(day18::solve(&text("@"), &map).is_ok(), is_cell, "{c:?}");
        }
    }
}

const KINDS_OF_DAMAGE: usize = 9;

/// `row` with damage of one `kind` at some of its `places`.
fn damaged(row: &str, kind: usize, places: &[Index], stray: &str) -> String {
    let cut = 1 + places[0].index(row.len() - 1);
    let replaced = |is_hit: &dyn Fn(usize) -> bool| {
        (0..row.len()).map(|x| if is_hit(x) { stray } else { &row[x..=x] }).collect()
    };
    match kind {
        0 => row[..cut].into(),
        1 => row[cut..].into(),
        2 => replaced(&|x| x == cut - 1),
        3 => replaced(&|x| places.iter().any(|place| place.index(row.len()) == x)),
        4 => replaced(&|_| true),
        5 => format!("{}{}{}", &row[..cut], stray.repeat(places.len()), &row[cut..]),
        6 => format!("{row}{}", ".".repeat(cut)),
        7 => format!("{row} and then a long remark that is stuck to it"),
        _ => format!("my puzzle input, as I saved it: {row}"),
    }
}

/// Boards, mazes, and maps without an outer wall.
fn any_grid() -> impl Strategy<Value = (Day, String)> {
    (any::<u64>(), 4..20_usize, 3..8_usize, 0..3).prop_map(|(seed, width, height, kind)| {
        let board = day14::Recipe::default().with_seed(seed).with_width(width).with_height(height);
        let board = day14::generate(&board).unwrap();
        // An even side doubles the wall, and a damaged line outside a whole wall is text.
        let maze =
            day18::Recipe::default().with_seed(seed).with_size((width + 3) | 1, (height + 4) | 1);
        let mut marks = ('a'..='z').chain(('A'..='Z').cycle());
        let open = |cell| if cell == 'O' { marks.next().unwrap() } else { cell };
        match kind {
            0 => (Day::Fourteen, board),
            1 => (Day::Eighteen, day18::generate(&maze).unwrap()),
            _ => (Day::Eighteen, "@".chars().chain(board.chars().skip(1).map(open)).collect()),
        }
    })
}

proptest! {
    #![proptest_config(testing::seeded(10_000))]

    #[test]
    fn a_grid_with_a_damaged_row_is_refused_in_every_form(
        (day, grid) in any_grid(),
        form in select(forms()),
        (which, y) in (0..5_usize, any::<Index>()),
        (kind, places) in (0..KINDS_OF_DAMAGE, prop::collection::vec(any::<Index>(), 1..12)),
        stray in select(vec!["0", "?", "é", "…", "\u{fffd}", "_", "-", "1", "*", "x"]),
        (above, below) in (select(vec!["", "Day 14 and 18\n"]), select(vec!["", "\n136\n"])),
        end in select(vec!["\n", "\r\n"]),
    ) {
        let stray = if (day, stray) == (Day::Eighteen, "x") { "!" } else { stray };
        let mut rows = rows(&grid);
        let y = [0, 0, rows.len() - 1, rows.len() - 1, y.index(rows.len())][which];
        let row = damaged(rows[y], kind, &places, stray);
        rows[y] = &row;
        let text = format!("{above}{}{below}", form(&(rows.join("\n") + "\n"))).replace('\n', end);
        prop_assert!(read(&text, day).is_err(), "{}", text);
    }

    #[test]
    fn a_wrapper_is_read_whole_and_refused_if_it_is_cut_short(
        (day, grid) in any_grid(),
        form in select(WRAPPED.to_vec()),
        at: Index,
    ) {
        let text = form(&grid);
        prop_assert_eq!(read(&text, day), Ok(grid), "{}", text);
        let cut = &text[..at.index(text.trim_end().len())];
        prop_assert!(read(cut, day).is_err() || cut.ends_with("</pre"), "{}", cut);
    }

    #[test]
    fn a_grid_read_in_place_is_the_one_read_line_by_line(
        text in proptest::string::string_regex("(\\.|\\.|#|O|\n|\n|\r\n|\r){0,12}").unwrap(),
    ) {
        prop_assert_eq!(read(&text, Day::Fourteen).ok(), read(&(text + "\n "), Day::Fourteen).ok());
    }

    #[test]
    fn a_damaged_first_or_last_row_is_blamed(
        (day, grid) in any_grid().prop_filter("rows of keys have no vote", |(_, grid)| !grid.starts_with('@')),
        (is_first, kind, place) in (any::<bool>(), 0..KINDS_OF_DAMAGE, any::<Index>()),
        stray in select(vec!["0", "?", "é", "…", "\u{fffd}", "_", "-", "1"]),
        title in select(vec!["", "Day 14 of 2023, 18 of '19\n", "100\n\n"]),
    ) {
        let mut rows = rows(&grid);
        let y = if is_first { 0 } else { rows.len() - 1 };
        let row = damaged(rows[y], kind, &[place], stray);
        rows[y] = &row;
        let text = format!("{title}{}\n", rows.join("\n"));
        let Err(Error::Input { place, .. }) = read(&text, day) else { panic!("{text}") };
        prop_assert_eq!(place.map(|place| place.line), Some(title.lines().count() + y + 1), "{}", text);
    }
}
