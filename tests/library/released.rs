//! Every public item of version 0.1.0, as a caller may name it. Most of this is checked by compiling.
//!
//! Nothing here may change: an edit that this file needs would break someone's program too.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use rollkey::day14::{self, Board, Cycle, Orbit, Period, Tilt};
use rollkey::day18::{self, Blocked, Map, Move, Outcome, Unfit};
use rollkey::{
    Bounds, Cell, Day, Error, InputKind, MAX_CELLS, Part, Place, Progress, Resources, Vectors,
};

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
implement!([FromStr<Err = Error> + Display + Eq + Hash + UnwindSafe + RefUnwindSafe] Board, Map);
implement!([FromStr<Err = Error> + Display] day14::Solver, day18::Solver);
implement!([Copy + Eq + Display] Bounds);
implement!([Copy + Eq + Hash] InputKind);
implement!([Eq] day14::mistakes::Symptom, day18::mistakes::Symptom);

/// Compiles only if the days' types of one name are distinct.
#[allow(dead_code)]
trait Mine {}
impl Mine for day14::mistakes::Symptom {}
impl Mine for day18::mistakes::Symptom {}

const _: fn(&str) -> Day = Day::of;
const _: fn(&str, &day14::Options) -> Result<day14::Solution, Error> = day14::solve;
const _: fn(&day14::Recipe) -> Result<String, Error> = day14::generate;
const _: fn(&Board) -> u64 = Board::load;
const _: fn(&mut Board, Tilt) = Board::tilt;
const _: fn(&Period) -> Option<u64> = Period::to_u64;
const _: fn(&str, &day18::Options) -> Result<day18::Solution, Error> = day18::solve;
const _: fn(&day18::Recipe) -> Result<String, Error> = day18::generate;
const _: fn(&str) -> Result<Option<String>, Error> = day18::split;
const _: fn(&Board, &day14::Options) -> Result<day14::Solution, Error> = Board::solve;
const _: fn(&Map, &day18::Options) -> Result<day18::Solution, Error> = Map::solve;
const _: fn(&Map) -> Result<Map, Unfit> = Map::split;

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

const fn map_size(map: &Map) -> [usize; 2] {
    [map.width(), map.height()]
}

const fn bounds(error: &Error) -> Option<Bounds> {
    error.bounds()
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
    assert_eq!(orbits, Vec::<Orbit>::new());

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

#[test]
fn an_orbit_has_its_period_and_its_cells() {
    let options = day14::Options::default().with_cycle(true);
    let cycle =
        day14::solve("...##\n...O.\n#.#.#\nO....\nOO.OO\n", &options).unwrap().cycle.unwrap();
    let [Orbit { period, cells, .. }]: [Orbit; 1] = cycle.orbits.try_into().unwrap();
    let cells: Vec<_> = cells.iter().map(|&Cell { row, column }| (row, column)).collect();
    assert_eq!((period, cells), (2_u64, vec![(2, 3), (3, 1), (3, 2), (3, 3), (4, 2), (4, 3)]));
}

#[test]
fn setters_set_their_fields() {
    let (now, cancel) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    let resources = Resources::default()
        .with_vectors(Vectors::Avx2)
        .with_max_memory(7)
        .with_parallel(false)
        .with_progress(|_: Progress| {})
        .with_deadline(now)
        .with_cancel(Arc::clone(&cancel));
    let Resources { vectors, max_memory, parallel, progress, deadline, .. } = resources.clone();
    assert_eq!((vectors, max_memory, parallel, deadline), (Vectors::Avx2, 7, false, Some(now)));
    assert!(progress.is_some() && Arc::ptr_eq(resources.cancel.as_ref().unwrap(), &cancel));

    let it = day14::Options::default()
        .with_solver("brent".parse().unwrap())
        .with_part(Part::Two)
        .with_spins(3)
        .with_tilts(5)
        .with_cycle(true)
        .with_trace(true)
        .with_board(true)
        .with_resources(resources.clone());
    assert_eq!((it.solver, it.part), (day14::Solver::Brent, Some(Part::Two)));
    assert_eq!((it.spins, it.tilts, it.resources.max_memory), (3, Some(5_u64), 7));
    assert!(it.cycle && it.trace && it.board);

    let it = day18::Options::default()
        .with_solver("memo".parse().unwrap())
        .with_part(Part::One)
        .with_route(true)
        .with_best_effort(true)
        .with_resources(resources);
    assert_eq!((it.solver.to_string(), it.part), ("memo".into(), Some(Part::One)));
    assert!(it.route && it.best_effort && it.resources.max_memory == 7);
    assert_eq!("a".parse::<day14::Solver>(), Err(Error::UnknownSolver("a".into())));
}

#[test]
fn boards_and_maps_keep_their_methods() {
    let mut board: Board = ".O#\n..O\nO..\n".parse().unwrap();
    let options = day14::Options::default().with_tilts(2);
    assert_eq!(board.solve(&options).unwrap().part2, Some(8));
    board.spin();
    assert_eq!(board.load(), 4);
    assert_eq!([2, 3].map(|column| board.get(Cell { row: 0, column })), [Some('#'), None]);

    let map: Map = "...\n.@.\n...\n..b".parse().unwrap();
    assert_eq!((map_size(&map), map.get(Cell { row: 3, column: 2 })), ([3, 4], Some('b')));
    let split = map.split().unwrap();
    assert_eq!(split.rows().collect::<Vec<&str>>(), ["@#@", "###", "@#@", "..b"]);
    assert_eq!((split.as_str(), &*split.to_string()), ("@#@\n###\n@#@\n..b\n", split.as_str()));
    assert_eq!(map.solve(&day18::Options::default()).unwrap().part1.unwrap().steps(), Some(3));

    let notes: [Vec<String>; 2] = [
        day14::solve("my board\n\nO.#\n.O.\n", &options).unwrap().notes,
        day18::solve("my map\n\n#@.a#\n#####\n", &day18::Options::default()).unwrap().notes,
    ];
    assert_eq!(notes.map(|notes| notes.len()), [1, 1]);
}

#[test]
fn refusals_keep_their_kinds() {
    let login = "Puzzle inputs differ by user.  Please log in to get your puzzle input.";
    for (text, expected) in [
        (" \n", InputKind::Empty),
        ("@@@@@@@@@@@@@", InputKind::TooLarge),
        (login, InputKind::LoginReply),
        ("O.#\n.O.\n", InputKind::OtherDay),
        ("\0\u{1}\u{2}\0", InputKind::Binary),
        ("12, 34\n56, 78\n", InputKind::NotAGrid),
        ("#####\n#@.a#\n#####\n\n#####\n#@.b#\n#####\n", InputKind::SecondGrid),
        ("#@a#\n#.?#\n####\n", InputKind::StrayCharacter),
        ("#@a#\n#.#\n####\n", InputKind::UnevenRow),
        ("#.a#\n####\n", InputKind::NoRobot),
        ("a@a", InputKind::RepeatedKey),
    ] {
        let Err(Error::Input { kind, .. }) = text.parse::<Map>() else { panic!("{text}") };
        assert_eq!(kind, expected, "{text}");
    }
}

#[test]
fn a_stopped_solve_keeps_its_bounds() {
    let mut recipe = day18::Recipe::default();
    (recipe.width, recipe.height, recipe.keys, recipe.loops) = (41, 41, 20, 0.1);
    let map = day18::generate(&recipe).unwrap();
    let options = day18::Options::default().with_part(Part::One).with_route(true);
    let answer = day18::solve(&map, &options).unwrap().part1.unwrap().steps().unwrap();
    let options = options.with_solver(day18::Solver::Dijkstra).with_best_effort(true);
    let late = Resources::default().with_deadline(Instant::now());
    let stopped = day18::solve(&map, &options.with_resources(late.clone())).unwrap().part1;
    let Some(Outcome::Stopped { error, route: Some(route), .. }) = stopped else { panic!() };
    let Error::Deadline { bounds: Some(found), .. } = error else { panic!() };
    let Bounds { part: Part::One, at_least, at_most, .. } = found else { panic!() };
    assert!((at_least..=at_most).contains(&answer) && bounds(&error) == Some(found));
    assert_eq!(route.iter().map(|it| it.path.len() as u64).sum::<u64>(), at_most);

    let cancelled = Resources::default().with_cancel(Arc::new(AtomicBool::new(true)));
    let solve = |it| day14::solve("O.#", &day14::Options::default().with_resources(it));
    assert!(matches!(solve(late), Err(Error::Deadline { bounds: None, .. })));
    assert!(matches!(solve(cancelled), Err(Error::Cancelled { bounds: None, .. })));
}

#[test]
fn symptoms_keep_their_fields_and_their_ids() {
    let resources = Resources::default();
    let board = ".O#\n..O\nO..\n".parse().unwrap();
    let found: Vec<_> = day14::mistakes::symptoms(&board, Part::One, &resources);
    let day14::mistakes::Symptom { id, answer, message, .. } = found[0].clone();
    let fields: (&'static str, u64, bool) = (id, answer, message.into_owned().is_empty());
    assert_eq!(fields, ("no-tilt", 6, false));

    let map = "bA@..a".parse().unwrap();
    let found: Vec<_> = day18::mistakes::symptoms(&map, Part::One, &resources);
    let day18::mistakes::Symptom { id, answer, message, .. } = found[0].clone();
    let fields: (&'static str, u64, bool) = (id, answer, message.into_owned().is_empty());
    assert_eq!(fields, ("doors-open", 7, false));
}
