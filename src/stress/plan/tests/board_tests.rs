//! The reasons for the core's boards, and the boards from which they are chosen.

use std::collections::HashMap;
use std::hash::Hash;

use super::Reason;
use crate::day14::{self, Tilt};
use crate::mistake::Mistake;
use crate::puzzle::{Day, Part};
use crate::random::Random;
use crate::stress::case::{Case, REAL_OFFSET, REAL_PERIOD};
use crate::stress::plan::Shape;
use crate::stress::plan::maker::Maker;
use crate::stress::shrink::simplified;
use crate::stress::sketch::Sketch;
use crate::stress::stage::{Stage, first_stage};

const BILLION: u64 = 1_000_000_000;
/// The period of the real board whose cycle starts and closes last.
const LATEST_PERIOD: u64 = 14;

/// The rarest come first, so that their cases serve the others too.
pub fn reasons() -> Vec<Reason> {
    let mut reasons = Vec::new();
    let mut of_cycle = |name: &str, count, test: fn(u64, u64) -> bool| {
        let holds = move |case: &Case| {
            cycle(&case.sketch).is_some_and(|(offset, period)| test(offset, period))
        };
        reasons.push(Reason::new(name, holds).times(count));
    };
    // A limit that is too low for some real board is too low for one of these.
    of_cycle("late-cycle", 1, |offset, period| offset == REAL_OFFSET && period >= LATEST_PERIOD);
    of_cycle("long-period", 1, |_, period| period == REAL_PERIOD);
    of_cycle("period-16", 1, |_, period| period == 16);
    of_cycle("period-17", 1, |_, period| period == 17);
    of_cycle("period-9", 1, |_, period| period == 9);
    of_cycle("period-7", 1, |_, period| period == 7);
    of_cycle("period-2", 2, |offset, period| offset > 1 && period == 2);
    of_cycle("offset-below-period", 2, |offset, period| offset > 1 && period > 2 * offset);
    of_cycle("offset-above-period", 2, |offset, period| period > 2 && offset > 2 * period);
    of_cycle("whole-laps-left", 2, |offset, period| {
        period > 2 && (BILLION - offset).is_multiple_of(period)
    });
    of_cycle("one-spin-left", 2, |offset, period| period > 2 && (BILLION - offset) % period == 1);
    of_cycle("one-spin-short", 2, |offset, period| {
        period > 2 && (BILLION + 1 - offset).is_multiple_of(period)
    });
    of_cycle("offset-of-whole-laps", 1, |offset, period| {
        period > 2 && offset > 0 && offset % period == 0
    });
    of_cycle("comes-to-rest", 1, |offset, period| period == 1 && offset > 2);
    of_cycle("starts-in-its-cycle", 1, |offset, period| offset == 0 && period > 1);
    of_cycle("cycles-after-one-spin", 1, |offset, period| offset == 1 && period > 1);

    let powers = [2, 4, 5, 6, 7, 8, 10, 12].map(|power| 10_u64.pow(power));
    let others = [200, 500, 2000, BILLION - 2, BILLION + 2, BILLION / 4 * 3, 4 * BILLION];
    for spins in powers.into_iter().chain(others) {
        let options = day14::Options::default().with_spins(spins);
        let differs =
            move |case: &Case| day14::solve(&case.text, &options).unwrap().part2 != case.answers[1];
        reasons.push(Reason::new(format!("spins-{spins}"), differs).times(2));
    }
    reasons.extend(mistakes());
    reasons.extend(partial_states());
    reasons.extend(faulty_tilts());
    reasons.extend(layouts());
    reasons
}

fn mistakes() -> Vec<Reason> {
    use Mistake::{
        AliasedBoard, ExtraTilt, IndexBeforeCycle, LoadsAsState, NoOffset, NoTilt, RowsFromTop,
        RowsOffByOne, SpinEarly, SpinLate, ThousandSpins, TiltsAsSpins, WidthForHeight,
        WrongDirection, WrongOrder,
    };
    let of_spins = [
        ThousandSpins,
        TiltsAsSpins,
        LoadsAsState,
        NoOffset,
        IndexBeforeCycle,
        AliasedBoard,
        SpinEarly,
        SpinLate,
        WrongOrder,
        ExtraTilt,
    ];
    let mut reasons = Vec::from(of_spins.map(|mistake| Reason::of_mistake(mistake, Part::Two)));
    let of_one_tilt = [NoTilt, WrongDirection, RowsFromTop, RowsOffByOne];
    reasons.extend(of_one_tilt.map(|mistake| Reason::of_mistake(mistake, Part::One)));
    reasons.push(Reason::of_mistake(WidthForHeight, Part::One).unpadded());
    reasons
}

/// Boards that differ, but look alike to a program that remembers only some of each.
fn partial_states() -> Vec<Reason> {
    fn by<Name: Hash + Eq + 'static>(name: &str, name_of: fn(&[Sketch]) -> Name) -> Reason {
        let is_wrong =
            move |case: &Case| Some(part2(&case.sketch, None, name_of)) != case.answers[1];
        Reason::new(name, is_wrong).times(2).unpadded()
    }
    fn last(boards: &[Sketch]) -> &Sketch {
        boards.last().unwrap()
    }
    fn loads(boards: &[Sketch], count: usize) -> Vec<u64> {
        boards.iter().rev().take(count).map(load).collect()
    }
    fn rocks_by(board: &Sketch, line: impl Fn(usize) -> usize) -> Vec<usize> {
        let mut lines: Vec<usize> =
            board.find(|&cell| cell == b'O').into_iter().map(line).collect();
        lines.sort_unstable();
        lines
    }
    vec![
        by("two-loads-repeat", |boards| loads(boards, 2)),
        by("three-loads-repeat", |boards| loads(boards, 3)),
        by("row-counts-repeat", |boards| rocks_by(last(boards), |at| at / boards[0].width)),
        by("column-counts-repeat", |boards| rocks_by(last(boards), |at| at % boards[0].width)),
        by("cell-sum-repeats", |boards| rocks_by(last(boards), |at| at).iter().sum::<usize>()),
        by("top-half-repeats", |boards| last(boards).cells[..boards[0].cells.len() / 2].to_vec()),
        by("bottom-half-repeats", |boards| {
            last(boards).cells[boards[0].cells.len() / 2..].to_vec()
        }),
    ]
}

/// What can go wrong in the tilts to one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slip {
    SkipsFirstLane,
    SkipsLastLane,
    StopsBeforeEdge,
    SkipsFarEdge,
    PassesCubes,
    RollsOneCell,
}

fn faulty_tilts() -> Vec<Reason> {
    use Slip::{
        PassesCubes, RollsOneCell, SkipsFarEdge, SkipsFirstLane, SkipsLastLane, StopsBeforeEdge,
    };
    let mut reasons = Vec::new();
    for slip in
        [SkipsFirstLane, SkipsLastLane, StopsBeforeEdge, SkipsFarEdge, PassesCubes, RollsOneCell]
    {
        for side in Tilt::SPIN {
            let is_wrong = move |case: &Case| {
                let whole = |boards: &[Sketch]| boards.last().cloned();
                Some(part2(&case.sketch, Some((side, slip)), whole)) != case.answers[1]
            };
            reasons.push(Reason::new(format!("{side:?}{slip:?}"), is_wrong).times(3));
        }
        reasons.push(Reason::new(format!("Part1{slip:?}"), move |case| {
            Some(load(&tilted(&case.sketch, Tilt::North, Some(slip)))) != case.answers[0]
        }));
    }
    for reason in &mut reasons {
        let words = reason.name.split_inclusive(|_| true).map(|letter| {
            if letter == letter.to_lowercase() {
                letter.into()
            } else {
                format!("-{}", letter.to_lowercase())
            }
        });
        reason.name = words.collect::<String>()[1..].into();
        // Padding turns most edges into cubes.
        reason.outlasts_padding = false;
    }
    reasons
}

/// The rows and columns at the edges, the sides, and boards that need no tilt.
fn layouts() -> Vec<Reason> {
    let mut reasons = Vec::new();
    for (edge, name) in ["first-row", "last-row", "first-column", "last-column"].iter().enumerate()
    {
        for (filler, word) in [(b'.', "empty"), (b'O', "rocks"), (b'#', "cubes")] {
            reasons.push(Reason::new(format!("{name}-{word}"), move |case| {
                let board = &case.sketch;
                let is_filled = edge_cells(board, edge).all(|at| board.cells[at] == filler);
                let others = (0..4)
                    .filter(|&other| edge_cells(board, other).all(|at| board.cells[at] == filler));
                is_filled
                    && others.count() == 1
                    && board.width >= 6 + edge
                    && case.answers[0] != case.answers[1]
            }));
        }
    }
    let mut still = |name: &str, test: fn(&Sketch) -> bool| {
        let holds = move |case: &Case| first_stage(case) == Stage::Load && test(&case.sketch);
        reasons.push(Reason::new(name, holds).unpadded());
    };
    still("still-and-full", |board| {
        board.width == 4 && !board.cells.contains(&b'.') && !board.cells.contains(&b'#')
    });
    still("still-over-empty-rows", |board| {
        let is_filled = |edge, filler| edge_cells(board, edge).all(|at| board.cells[at] == filler);
        board.width == 5 && is_filled(0, b'O') && is_filled(1, b'.')
    });
    still("still-down-to-the-last-row", |board| {
        let last_row: Vec<u8> = edge_cells(board, 1).map(|at| board.cells[at]).collect();
        board.width == 7 && b"O#.".iter().all(|cell| last_row.contains(cell))
    });
    still("still-with-two-digits", |board| board.width == 12 && load(board) > 256);

    // The one tilts into the other, which tells a fault in the weighing from one in the tilt.
    for (name, edge) in [("rocks-in-the-first-row-alone", 0), ("rocks-in-the-last-row-alone", 1)] {
        reasons.push(Reason::new(name, move |case| case.sketch == with_edge(floor(5), edge, b'O')));
    }
    for side in 2..=14 {
        reasons.push(Reason::new(format!("side-{side}"), move |case| {
            let is_lively = cycle(&case.sketch).is_some_and(|(_, period)| side < 5 || period > 2);
            case.sketch.width == side && is_lively && case.answers[0] != case.answers[1]
        }));
    }
    reasons.push(Reason::new("load-over-4095", |case| case.answers[1] > Some(4095)).unpadded());
    reasons
}

fn floor(side: usize) -> Sketch {
    Sketch { width: side, cells: vec![b'.'; side * side] }
}

/// The first row, the last row, the first column or the last column.
fn edge_cells(board: &Sketch, edge: usize) -> impl Iterator<Item = usize> + use<> {
    let (width, length) = (board.width, board.cells.len());
    (0..length).filter(move |at| {
        [at / width, (length - 1 - at) / width, at % width, (at + 1) % width][edge] == 0
    })
}

fn with_edge(mut board: Sketch, edge: usize, filler: u8) -> Sketch {
    for at in edge_cells(&board, edge) {
        board.cells[at] = filler;
    }
    board
}

fn load(board: &Sketch) -> u64 {
    let rocks = board.find(|&cell| cell == b'O').into_iter();
    rocks.map(|at| (board.height() - at / board.width) as u64).sum()
}

fn tilted(board: &Sketch, side: Tilt, slip: Option<Slip>) -> Sketch {
    let mut board = board.clone();
    let (width, height) = (board.width, board.height());
    let (lanes, length) =
        if matches!(side, Tilt::North | Tilt::South) { (width, height) } else { (height, width) };
    let by = |own| usize::from(slip == Some(own));
    for lane in by(Slip::SkipsFirstLane)..lanes - by(Slip::SkipsLastLane) {
        let at = |along: usize| match side {
            Tilt::North => along * width + lane,
            Tilt::South => (height - 1 - along) * width + lane,
            Tilt::West => lane * width + along,
            Tilt::East => lane * width + width - 1 - along,
        };
        for along in 0..length - by(Slip::SkipsFarEdge) {
            let reach = if slip == Some(Slip::RollsOneCell) { 1 } else { length };
            let ahead = (by(Slip::StopsBeforeEdge)..along).rev().map(at).take(reach);
            let passed =
                ahead.take_while(|&at| board.cells[at] == b'.' || slip == Some(Slip::PassesCubes));
            if let Some(rest) = passed.filter(|&at| board.cells[at] == b'.').last()
                && board.cells[at(along)] == b'O'
            {
                board.cells.swap(at(along), rest);
            }
        }
    }
    board
}

/// Part 2 by a program with a `fault` in one tilt, which takes boards of one name for the same.
fn part2<Name: Hash + Eq>(
    board: &Sketch,
    fault: Option<(Tilt, Slip)>,
    name_of: impl Fn(&[Sketch]) -> Name,
) -> u64 {
    let mut boards = vec![board.clone()];
    let mut seen = HashMap::new();
    loop {
        let spins = boards.len() - 1;
        if let Some(offset) = seen.insert(name_of(&boards), spins) {
            return load(&boards[offset + (BILLION as usize - offset) % (spins - offset)]);
        }
        let tilt = |board: Sketch, side| {
            tilted(&board, side, fault.filter(|&(own, _)| own == side).map(|(_, slip)| slip))
        };
        boards.push(Tilt::SPIN.into_iter().fold(boards[spins].clone(), tilt));
    }
}

/// The offset and the period, if they are within those of real boards.
fn cycle(board: &Sketch) -> Option<(u64, u64)> {
    let options = day14::Options::default().with_part(Part::Two).with_cycle(true);
    let cycle = day14::solve(&board.to_string(), &options).ok()?.cycle?;
    let period = cycle.period.to_u64()?;
    (cycle.offset <= REAL_OFFSET && period <= REAL_PERIOD).then_some((cycle.offset, period))
}

/// The better and better boards of a hill climb, to one whose cycle is at no `distance` from its goal.
/// It starts afresh when it is stuck.
fn climb(maker: &mut Maker, side: usize, distance: impl Fn((u64, u64)) -> u64) -> Vec<Sketch> {
    let mut boards = Vec::new();
    let mut best = u64::MAX;
    while best > 0 {
        let recipe = day14::Recipe::default().with_width(side).with_height(side).with_rocks(0.27);
        let mut board =
            Sketch::of(&day14::generate(&recipe.with_seed(maker.random.next())).unwrap());
        let mut now = 1000;
        let mut steps_left = 30_000;
        while best > 0 && steps_left > 0 {
            steps_left -= 1;
            let mut changed = board.clone();
            changed.cells[maker.random.below(side * side)] = b"..O#"[maker.random.below(4)];
            let new = (changed != board).then(|| cycle(&changed).map(&distance)).flatten();
            let Some(new) = new.filter(|&new| new <= now) else { continue };
            if new < best {
                boards.push(changed.clone());
                (best, steps_left) = (new, 30_000);
            }
            (board, now) = (changed, new);
        }
        println!("a climb at side {side} ended {now} from its goal");
    }
    boards
}

/// Random boards, some of them with a filled edge or at rest, and the steps of hill climbs towards
/// the late and long cycles that chance does not give a small board.
pub fn candidates() -> Vec<Case> {
    let mut maker = Maker { day: Day::Fourteen, shape: Shape::Official, random: Random::new(14) };
    let mut boards = vec![with_edge(floor(5), 0, b'O'), with_edge(floor(5), 1, b'O')];
    boards.push(Sketch { width: 4, cells: vec![b'O'; 16] });
    for side in (2..=14).chain([28]) {
        for index in 0..if side <= 14 { 50 * side } else { 20 } {
            let board = maker.grid(side, 0).unwrap();
            boards.push(with_edge(board.clone(), index % 4, b".O#"[index % 3]));
            boards.extend(Case::made(&board, Day::Fourteen).and_then(|case| simplified(&case)));
            boards.push(board);
        }
    }
    for period in [16, 17] {
        boards.extend(climb(&mut maker, 14, |(_, own)| own.abs_diff(period)));
    }
    let with_period = |period| {
        boards.iter().find(|board| cycle(board).is_some_and(|cycle| cycle.1 == period)).unwrap()
    };
    boards.push(on_a_diagonal(with_period(17), with_period(REAL_PERIOD / 17)));
    boards.extend(climb(&mut maker, 28, |(offset, period)| {
        REAL_OFFSET - offset + 10 * LATEST_PERIOD.saturating_sub(period)
    }));
    // Boards that start on their cycle, or just before it.
    let spun = |board: &Sketch, spins| {
        let options = day14::Options::default().with_spins(spins).with_board(true);
        Sketch::of(&day14::solve(&board.to_string(), &options).unwrap().board.unwrap().to_string())
    };
    let late = boards.iter().filter_map(|board| {
        Some((board, cycle(board).filter(|cycle| cycle.0 > 2 && cycle.1 > 2)?.0))
    });
    let late: Vec<Sketch> = late
        .step_by(5)
        .zip(0..)
        .map(|((board, offset), index)| spun(board, offset - index % 3))
        .collect();
    boards.extend(late);
    maker.shape = Shape::Any;
    let narrow = (0..20).filter_map(|_| maker.grid(6, 0));
    boards.extend(narrow.filter(|board| !board.is_square()));
    let cases = boards.iter().filter_map(|board| Case::made(board, Day::Fourteen));
    cases.filter(|case| case.answers[1] > Some(0)).collect()
}

/// Two square boards with cubes round them. Its period is the least common multiple of theirs.
fn on_a_diagonal(first: &Sketch, second: &Sketch) -> Sketch {
    let side = first.width + second.width;
    let mut both = Sketch { width: side, cells: vec![b'#'; side * side] };
    for (board, corner) in [(first, 0), (second, first.width)] {
        for (row, cells) in (corner..).zip(board.cells.chunks(board.width)) {
            both.cells[row * side + corner..][..board.width].copy_from_slice(cells);
        }
    }
    both
}
