//! The known mistakes, the likeliest first.

use ahash::AHashMap;

use super::study::{BILLION, Lap, Study, tilted};
use crate::day14::board::Board;
use crate::day14::direction::Tilt;
use crate::day14::options::Options;
use crate::puzzle::Part;

pub struct Mistake {
    pub id: &'static str,
    /// The one part that it spoils, or `None` for both.
    pub part: Option<Part>,
    pub message: &'static str,
    /// One for each usual way to make the mistake.
    pub answers: fn(&Study<'_>) -> Vec<u64>,
}

pub const CATALOGUE: &[Mistake] = &[
    Mistake {
        id: "spin-early",
        part: Some(Part::Two),
        message: "It stops one spin early. Check whether you number a board by the spins before \
                  it or after it, and use the same count to work out the spins that are left.",
        answers: |it| it.after([BILLION - 1]),
    },
    Mistake {
        id: "spin-late",
        part: Some(Part::Two),
        message: "It makes one spin too many. If your list starts with the board after the first \
                  spin, the billionth has the index 999999999.",
        answers: |it| it.after([BILLION + 1]),
    },
    Mistake {
        id: "no-tilt",
        part: None,
        message: "It weighs the board as it was read. Tilt first, and weigh the board that the \
                  tilt gives, not the old one or a copy.",
        answers: |it| vec![it.board.load()],
    },
    Mistake {
        id: "wrong-direction",
        part: Some(Part::One),
        message: "It tilts south, west or east. North is towards the first line of the file: \
                  check the sign of the step, and that rows and columns are not swapped.",
        answers: |it| [Tilt::South, Tilt::West].map(|tilt| tilted(it.board, tilt).load()).into(),
    },
    Mistake {
        id: "rows-off-by-one",
        part: None,
        message: "It gives each rock one more or one less. A rock in the last row weighs 1: check \
                  the formula, and that a blank last line is not counted as a row.",
        answers: |it| vec![it.weighed.load() + it.rocks, it.weighed.load() - it.rocks],
    },
    Mistake {
        id: "rows-from-top",
        part: None,
        message: "It counts rows from the top. A rock weighs the number of rows minus the index \
                  of its row from 0.",
        answers: |it| {
            let from_zero = it.rocks * it.board.height() as u64 - it.weighed.load();
            vec![from_zero, from_zero + it.rocks]
        },
    },
    Mistake {
        id: "no-offset",
        part: Some(Part::Two),
        message: "It takes the spins modulo the period without first taking off those before the \
                  cycle. Stop at the spin offset + (1000000000 - offset) % period.",
        answers: |it| {
            let Some(Lap { offset, period }) = it.cycle else { return Vec::new() };
            // A program that does not store the first board finds no offset below 1.
            it.after([offset, offset.max(1), 0].map(|start| start + BILLION % period))
        },
    },
    Mistake {
        id: "loads-as-state",
        part: Some(Part::Two),
        message: "It takes the first load that comes again for the cycle. Different boards can \
                  have the same load, so remember whole boards.",
        answers: |it| {
            let laps = [0, 1].into_iter().filter_map(|first| first_repeat(&it.loads, first));
            // It looks the load up, or spins on from the repeat.
            it.after(laps.flat_map(|lap| [lap.billionth(), lap.billionth() + lap.period]))
        },
    },
    Mistake {
        id: "tilts-as-spins",
        part: Some(Part::Two),
        message: "It makes a billion tilts. The puzzle asks for a billion spins, of four tilts each.",
        answers: |it| it.after([BILLION / 4]),
    },
    Mistake {
        id: "thousand-spins",
        part: Some(Part::Two),
        message: "It makes 1000 spins, which stand for a billion only if the period divides \
                  999999000. Find the period, and skip whole laps.",
        answers: |it| it.after([1000]),
    },
    Mistake {
        id: "wrong-order",
        part: Some(Part::Two),
        message: "It spins north, east, south, west. The order is north, west, south, east: if you \
                  turn the board between tilts, turn it clockwise.",
        answers: |it| {
            let spun = mirrored(it.board).and_then(|board| it.solve(&board, Options::default()));
            spun.and_then(|solution| solution.part2).into_iter().collect()
        },
    },
    Mistake {
        id: "extra-tilt",
        part: Some(Part::Two),
        message: "It tilts north again before it weighs. In part 2, weigh the board as the last \
                  tilt east leaves it.",
        answers: |it| vec![tilted(&it.weighed, Tilt::North).load()],
    },
    Mistake {
        id: "width-for-height",
        part: None,
        message: "It weighs a rock by the number of columns minus its row, which holds only on a \
                  square board. Use the number of rows.",
        answers: |it| {
            let [width, height] =
                [it.board.width(), it.board.height()].map(|n| it.rocks * n as u64);
            (it.weighed.load() + width).checked_sub(height).into_iter().collect()
        },
    },
];

/// The cycle that the loads seem to have, from the spin `first` on.
fn first_repeat(loads: &[u64], first: usize) -> Option<Lap> {
    let mut seen = AHashMap::new();
    loads.iter().zip(0..).skip(first).find_map(|(load, spin)| {
        seen.insert(load, spin).map(|offset| Lap { offset, period: spin - offset })
    })
}

/// The board with west and east exchanged, which changes no load.
fn mirrored(board: &Board) -> Option<Board> {
    let mut text = String::new();
    board.rows().for_each(|row| text.extend(row.chars().rev().chain(['\n'])));
    text.parse().ok()
}
