//! Whatever the text, a solver gives a result or an error with a true place, and never a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::string::string_regex;
use rollkey::{Day, Error, day14, day18};

use crate::testing;

/// Says whether `text` is a board.
fn check_places(text: &str) -> bool {
    let mut options = day14::Options::default();
    options.spins = 3;
    let errors = [
        day14::solve(text, &options).err(),
        day18::solve(text, &day18::Options::default()).err(),
        text.parse::<day18::Map>().err(),
    ];
    let is_board = errors[0].is_none();
    for error in errors.into_iter().flatten() {
        let Error::Input { cause, place, .. } = error else { panic!("{error}") };
        assert!(!cause.contains(char::is_control));
        if let Some(place) = place {
            let (before, _) = text.split_at(place.offset);
            assert!((1..=before.matches(['\n', '\r']).count() + 1).contains(&place.line));
            assert!(before.chars().rev().take(place.column - 1).all(|c| c != '\n'));
        }
    }
    is_board
}

fn check(text: &str) {
    // A rectangle with a robot counts as a map, though `oOo/@aa` is also a board above other text.
    let words = text.split(|c: char| c.is_whitespace() || c == '\u{feff}');
    let mut widths: Vec<usize> = words.map(str::len).filter(|&width| width > 0).collect();
    widths.dedup();
    if check_places(text) && !(text.contains('@') && widths.len() == 1) {
        assert_eq!(Day::of(text), Day::Fourteen);
    }
}

fn any_grid() -> impl Strategy<Value = Vec<char>> {
    (any::<u64>(), select(vec![7, 8, 12, 63, 64, 65]), any::<bool>()).prop_map(|shape| {
        let (mut board, mut map) = (day14::Recipe::default(), day18::Recipe::default());
        (board.seed, board.width, board.height) = (shape.0, shape.1, 3);
        (map.seed, map.width, map.height, map.keys) = (shape.0, shape.1, 7, 3);
        let text = if shape.2 { day14::generate(&board) } else { day18::generate(&map) };
        text.unwrap().chars().collect()
    })
}

proptest! {
    #![proptest_config(testing::seeded(5000))]

    #[test]
    fn arbitrary_bytes(bytes: Vec<u8>) {
        check(&String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn text_that_is_nearly_a_grid(
        text in string_regex("[.#Oo@aA\n\n\r \t\0é\u{a0}\u{85}\u{feff}]{0,14}").unwrap(),
    ) {
        check(&text);
    }

    #[test]
    fn text_that_is_nearly_a_wrapped_grid(
        text in string_regex(
            r#"(\.O|O#|@\.|a|n|"|"|'|`|"""|```|\\n|\\|,|:|\[|\]|\n|\r| |é|\u{a0}|\u{feff}){0,14}"#,
        ).unwrap(),
    ) {
        check_places(&text);
    }

    #[test]
    fn damaged_grids(
        mut grid in any_grid(),
        edits in prop::collection::vec((any::<Index>(), 0..3_usize, "[.#O@abB\n\r \u{feff}é]{0,2}"), 0..4),
    ) {
        for (index, cut, pasted) in edits {
            let at = index.index(grid.len());
            grid.splice(at..grid.len().min(at + cut), pasted.chars());
        }
        check(&String::from_iter(grid));
    }
}
