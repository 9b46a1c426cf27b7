//! Every public item of version 0.1.0, as a caller may name it. Most of this is checked by compiling.
//!
//! Nothing here may change: an edit that this file needs would break someone's program too.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use rollkey::day14::{self, Board, Cycle, Orbit, Period, Tilt};
use rollkey::day18::{self, Blocked, Move, Outcome, Unfit};
use rollkey::{Cell, Day, Error, MAX_CELLS, Part, Place, Progress, Resources, Vectors};

/// Compiles only if each of the types has all the bounds, and those that every public type has.
macro_rules! implement {
    ([$($bounds:tt)*] $($name:ty),+) => {
        const _: () = {
            const fn check<T: Clone + Debug + Send + Sync + Unpin + 'static + $($bounds)*>() {}
            $(check::<$name>();)+
        };
    };
}

implement!([Copy + Ord + Hash] Day, Part, Cell);
implement!([Copy + Eq] Place, Progress, Tilt, Unfit);
implement!([Copy + Eq + Default] Vectors, day14::Solver, day18::Solver);
implement!([Default] Resources, day14::Options, day18::Options);
implement!([Default + PartialEq] day14::Recipe, day18::Recipe);
implement!([Default + Eq + UnwindSafe + RefUnwindSafe] day14::Solution, day18::Solution);
implement!([Eq + UnwindSafe + RefUnwindSafe] Error, Board, Cycle, Orbit, Outcome, Move, Blocked);
implement!([Display] Place, Board, Period, Blocked);
implement!([std::error::Error] Error, Unfit);
implement!([Ord + Hash] Period);
implement!([FromStr<Err = Error>] Board);

const _: fn(&str) -> Day = Day::of;
const _: fn(&str, &day14::Options) -> Result<day14::Solution, Error> = day14::solve;
const _: fn(&day14::Recipe) -> Result<String, Error> = day14::generate;
const _: fn(&Board) -> u64 = Board::load;
const _: fn(&mut Board, Tilt) = Board::tilt;
const _: fn(&Period) -> Option<u64> = Period::to_u64;
const _: fn(&str, &day18::Options) -> Result<day18::Solution, Error> = day18::solve;
const _: fn(&day18::Recipe) -> Result<String, Error> = day18::generate;
const _: fn(&str) -> Result<Option<String>, Error> = day18::split;

// These are functions to show that what they call is still `const`.

const fn size(board: &Board) -> [usize; 2] {
    [board.width(), board.height()]
}

const fn numbers(day: Day, part: Part) -> [u8; 2] {
    [day.number(), part.number()]
}

const fn names(dish: day14::Solver, vault: day18::Solver) -> (&'static str, &'static str, bool) {
    (dish.name(), vault.name(), vault.finds_route())
}

const fn steps(outcome: &Outcome) -> Option<u64> {
    outcome.steps()
}

#[test]
fn constants_keep_their_values() {
    let limits: [usize; 3] = [MAX_CELLS, day14::MAX_TRACE, day18::MAX_ROBOTS];
    assert_eq!(limits, [64_000_000, 100_000, 12]);
    assert_eq!(numbers(Day::Fourteen, Part::One), [14, 1]);
    assert_eq!(numbers(Day::Eighteen, Part::Two), [18, 2]);
    assert!(Day::Fourteen < Day::Eighteen && Part::One < Part::Two);
}

#[test]
fn closed_enums_gain_no_variant() {
    let letters = Tilt::SPIN.map(|tilt| match tilt {
        Tilt::North => 'N',
        Tilt::West => 'W',
        Tilt::South => 'S',
        Tilt::East => 'E',
    });
    assert_eq!(letters, ['N', 'W', 'S', 'E']);
    let (Day::Fourteen | Day::Eighteen, Part::One | Part::Two) = (Day::of("O"), Part::One);
}

#[test]
fn solvers_keep_their_names() {
    use day14::Solver::{Brent, Cache, Floyd, Orbits};
    use day18::Solver::{Astar, Dijkstra, Memo, Steps};

    let (dishes, vaults): (&[_], &[_]) = (day14::Solver::ALL, day18::Solver::ALL);
    for (dish, vault, expected) in [
        (Orbits, Astar, ("orbits", "astar", true)),
        (Brent, Dijkstra, ("brent", "dijkstra", true)),
        (Cache, Memo, ("cache", "memo", false)),
        (Floyd, Steps, ("floyd", "steps", false)),
    ] {
        assert_eq!(names(dish, vault), expected);
        assert!(dishes.contains(&dish) && vaults.contains(&vault));
    }
}

#[test]
fn options_keep_their_fields_and_defaults() {
    let Resources { vectors, max_memory, parallel, progress, .. } = Resources::default();
    assert_eq!((vectors, max_memory, parallel), (Vectors::Best, 2_u64 << 30, true));
    assert!(progress.is_none() && ![Vectors::Baseline, Vectors::Avx2].contains(&vectors));

    let day14::Options { solver, part, spins, cycle, trace, board, resources, .. } =
        day14::Options::default();
    assert_eq!((solver, part, spins), (day14::Solver::Orbits, None::<Part>, 1_000_000_000_u64));
    assert_eq!(([cycle, trace, board], resources.max_memory), ([false; 3], max_memory));

    let day18::Options { solver, part, route, resources, .. } = day18::Options::default();
    assert_eq!((solver, part, route), (day18::Solver::Astar, None::<Part>, false));
    assert_eq!(resources.max_memory, max_memory);
}

#[test]
fn recipes_keep_their_fields_and_defaults() {
    let day14::Recipe { seed, width, height, rocks, cubes, .. } = day14::Recipe::default();
    assert_eq!((seed, [width, height], (rocks, cubes)), (0_u64, [100_usize; 2], (0.2_f64, 0.165)));
    let day18::Recipe { seed, width, height, keys, loops, robots, .. } = day18::Recipe::default();
    assert_eq!((seed, [width, height, keys, robots], loops), (0_u64, [81_usize, 81, 26, 1], 0_f64));
}

#[test]
fn day_14_hands_out_the_same_values() {
    let mut options = day14::Options::default();
    (options.cycle, options.trace, options.board) = (true, true, true);
    let day14::Solution { part1, part2, cycle, trace, board, .. } =
        day14::solve(".O#\n..O\nO..\n", &options).unwrap();
    assert_eq!((part1, part2, trace), (Some(8_u64), Some(6_u64), Some(vec![4_u64, 6, 6])));

    let Cycle { offset, period, orbits, .. } = cycle.unwrap();
    assert_eq!((offset, period.to_u64(), period.to_string()), (2_u64, Some(1), "1".into()));
    let unpack = |Orbit { period, cells, .. }| -> (u64, Vec<Cell>) { (period, cells) };
    let orbits: Vec<Orbit> = orbits;
    assert!(orbits.into_iter().map(unpack).all(|(period, _)| period == 1));

    let mut board: Board = board.unwrap();
    assert_eq!(board.rows().collect::<Vec<String>>(), [".O#", "..O", "..O"]);
    board.tilt(Tilt::West);
    assert_eq!((size(&board), board.load()), ([3, 3], 6));
    assert_eq!(board.to_string(), "O.#\nO..\nO..\n");
}

#[test]
fn day_18_hands_out_the_same_values() {
    let mut options = day18::Options::default();
    options.route = true;
    let day18::Solution { part1, part2, .. } = day18::solve("@.a", &options).unwrap();
    assert_eq!(part1.as_ref().and_then(steps), Some(2));
    assert_eq!(part2, Some(Outcome::NotApplicable(Unfit::BlockLeavesMap)));

    let Some(Outcome::Solved { steps: 2_u64, route: Some(route), .. }) = part1 else { panic!() };
    let [only]: [Move; 1] = Vec::try_into(route).unwrap();
    assert_eq!(only.cells().last(), Some(Cell { row: 0_usize, column: 2_usize }));
    let Move { robot, from, key, path, .. } = only;
    let start = Cell { row: 0, column: 0 };
    assert_eq!((robot, from, key, String::into_bytes(path)), (0_usize, start, 'a', b"EE".into()));

    let blocked = day18::solve("@Aa", &options).unwrap().part1;
    let Some(Outcome::NoRoute(Blocked { keys, doors, .. })) = blocked else { panic!() };
    let letters: [Vec<char>; 2] = [keys, doors];
    assert_eq!(letters, [['a'], ['A']]);
}

#[test]
fn each_map_that_cannot_be_split_says_why() {
    for (map, unfit) in [
        ("@.a\n..@", Unfit::SeveralRobots),
        ("...\n.@.", Unfit::BlockLeavesMap),
        ("..a\n.@.\n...", Unfit::BlockHoldsKeyOrDoor),
        (".A.\n.@.\n...", Unfit::BlockHoldsKeyOrDoor),
        ("...\n.@.\n..#", Unfit::BlockHasWalledCorner),
    ] {
        let solution = day18::solve(map, &day18::Options::default()).unwrap();
        let part = if unfit == Unfit::SeveralRobots { solution.part1 } else { solution.part2 };
        assert_eq!(part, Some(Outcome::NotApplicable(unfit)), "{map}");
        assert_eq!(day18::split(map), Ok(None), "{map}");
    }
    assert_eq!(day18::split(".#.\n#@#\n.#."), Ok(Some("@#@\n###\n@#@\n".into())));
}

#[test]
fn errors_keep_their_fields() {
    let Err(Error::Input { cause, place, .. }) = "O.\n.x".parse::<Board>() else { panic!() };
    let Place { line, column, offset, .. } = place.unwrap();
    assert_eq!([line, column, offset], [2_usize, 2, 4]);
    assert!(String::as_str(&cause).contains("'x'"));

    let mut options = day14::Options::default();
    options.resources.max_memory = 1;
    let Err(Error::Memory { limit, advice, .. }) = day14::solve("O.", &options) else { panic!() };
    assert_eq!((limit, String::is_empty(&advice)), (1_u64, false));

    let mut recipe = day14::Recipe::default();
    recipe.width = 0;
    let Err(Error::Recipe(cause)) = day14::generate(&recipe) else { panic!() };
    assert_eq!(Error::Recipe(cause.clone()).to_string(), cause);
}

#[test]
fn progress_keeps_its_fields() {
    let stages = Arc::new(Mutex::new(Vec::<&'static str>::new()));
    let heard = Arc::clone(&stages);
    let listener: Arc<dyn Fn(Progress) + Send + Sync> = Arc::new(move |progress| match progress {
        Progress::Stage(stage) => heard.lock().unwrap().push(stage),
        Progress::Spins(spins) => _ = u64::is_power_of_two(spins),
        Progress::Search { states, at_least, .. } => _ = u64::max(states, at_least),
        _ => {}
    });
    let mut options = day18::Options::default();
    options.resources.progress = Some(listener);
    day18::solve("@.a", &options).unwrap();
    assert_eq!(stages.lock().unwrap().first(), Some(&"parse"));
}
