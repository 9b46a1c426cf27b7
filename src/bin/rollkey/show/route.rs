//! Day 18: the best route, its figure, and the film in which the robots walk it.

use anyhow::{Context, bail, ensure};
use rollkey::day18::{self, Map, Move, Options, Outcome, PartStats, Solution, Solver, Waypoint};
use rollkey::{Cell, Part};

use super::scene::{
    Axis, Caption, Chart, Colour, Exits, Film, Headline, Label, LegendEntry, MoveRow, Panel, Scene,
    Series, Stroke, Symbol, Tile, Tiles, commas, how_many,
};

/// A robot goes no more slowly than this.
const FRAMES_PER_STEP: u64 = 4;
/// The most memory for the search that is made only to compare with.
const DIJKSTRA_MEMORY: u64 = 32 << 20;

pub struct BestRoute {
    part: Part,
    moves: Vec<Move>,
    steps: u64,
    stats: PartStats,
    pub notes: Vec<String>,
}

impl BestRoute {
    /// The route of `options.part`, or else of the first part that has one.
    pub fn new(text: &str, options: &Options) -> anyhow::Result<Self> {
        let mut reasons = Vec::new();
        for part in options.part.map_or(Part::ALL.into(), |part| vec![part]) {
            let Solution { part1, part2, notes, stats, .. } =
                day18::solve(text, &options.clone().with_route(true).with_part(part))?;
            let reason = match part1.or(part2) {
                Some(Outcome::NoRoute(blocked)) => format!("has no route: {blocked}"),
                Some(Outcome::NotApplicable(why)) => format!("does not apply: {why}"),
                Some(Outcome::Solved { steps, route: Some(moves), .. }) => {
                    let stats = stats.and_then(|it| it.part1.or(it.part2)).unwrap_or_default();
                    return Ok(Self { part, moves, steps, stats, notes });
                }
                _ => continue,
            };
            reasons.push(format!("part {} {reason}", part.number()));
        }
        bail!(reasons.join("; "))
    }

    /// The heuristic against the true cost of the rest of the route. `options` must have asked
    /// for the stats.
    pub fn figure(&self, text: &str, options: Options) -> anyhow::Result<(Caption, Chart)> {
        let &Self { part, steps, ref stats, .. } = self;
        ensure!(steps > 0, "--figure needs a route to draw, and this map has no keys");
        let waypoints = || stats.along_route.iter();
        let first = waypoints().next().context("the solver gave no bounds")?.bound;
        let cost = |it: &Waypoint| (it.steps, steps - it.steps);
        let label = |at, key: char| Label { at, words: key.into(), colour: Colour::TEXT };
        // The axes leave room for the first and the last letters.
        let room = [0, steps + steps.div_ceil(20)];
        let chart = Chart {
            title: "Steps still to go, at the keys of the shortest route",
            x: Axis::over("steps so far", room),
            y: Axis::over("", room),
            series: vec![
                Series::new(Stroke::Area, Colour::ORANGE, waypoints().map(cost)),
                Series::new(Stroke::Area, Colour::BLUE, waypoints().map(|it| (it.steps, it.bound))),
                Series::new(Stroke::Line, Colour::GREEN, waypoints().map(cost)),
            ],
            labels: waypoints().filter_map(|it| Some(label(cost(it), it.key?))).collect(),
            ..Chart::default()
        };

        let mut headlines = vec![
            Headline::new("fewest steps", commas(steps), Colour::GREEN),
            Headline::new("bound at the start", commas(first), Colour::BLUE),
            Headline::new("states that A* expands", commas(stats.states_expanded), Colour::TEXT),
        ];
        let mut options = options.with_part(part).with_solver(Solver::Dijkstra);
        options.resources.max_memory = options.resources.max_memory.min(DIJKSTRA_MEMORY);
        if let Ok(Solution { stats: Some(dijkstra), .. }) = day18::solve(text, &options) {
            let expanded = commas(dijkstra.states_expanded);
            headlines.push(Headline::new("Dijkstra, with no bound", expanded, Colour::FAINT));
        }
        let is_exact = waypoints().all(|it| it.bound == cost(it).1);
        let story = if is_exact {
            "The bound equals the true cost all along this route, and leaves A* little to search."
        } else {
            "A* strays only where a detour hides in the gap between the bound and the true cost."
        };
        let legend = vec![
            LegendEntry::new(Symbol::LINE, Colour::GREEN, "true cost"),
            LegendEntry::new(Symbol::Wall, Colour::BLUE, "lower bound, which guides the search"),
            LegendEntry::new(Symbol::Wall, Colour::ORANGE, "gap").only_if(!is_exact),
        ];
        let part = part.number();
        let title = format!("Advent of Code 2019 Day 18, part {part}: how close the bound comes");
        Ok((Caption { title, headlines, story: story.into(), legend }, chart))
    }
}

pub struct RouteFilm {
    route: BestRoute,
    frames: usize,
    walls: Tiles,
    starts: Vec<Cell>,
    /// Each key, and then each door.
    letters: Vec<(Cell, u8)>,
}

impl RouteFilm {
    pub fn new(route: BestRoute, mut map: Map, frames: usize) -> Self {
        if route.part == Part::Two {
            // A map that came with several robots stays as it is.
            map = map.split().unwrap_or(map);
        }
        let mut starts = Vec::new();
        let mut letters = Vec::new();
        let walls = Tiles::from_fn(map.width(), map.height(), |cell| {
            match map.get(cell) {
                Some('#') => return Symbol::Wall.coloured(Colour::WALL),
                Some('@') => starts.push(cell),
                Some('.') | None => {}
                Some(letter) => letters.push((cell, letter as u8)),
            }
            Tile::FLOOR
        });
        letters.sort_by_key(|(_, letter)| letter.is_ascii_uppercase());
        let frames = (frames as u64).min(route.steps * FRAMES_PER_STEP + 1) as usize;
        Self { route, frames, walls, starts, letters }
    }

    fn markers(&self, rows: &[MoveRow], robots: &[Cell]) -> Vec<(Cell, Tile)> {
        let mut markers = Vec::new();
        let symbol = if rows.iter().all(MoveRow::is_done) { Symbol::End } else { Symbol::Robot };
        for (robot, &cell) in robots.iter().enumerate() {
            markers.push((cell, symbol.coloured(Colour::distinct(robot))));
        }
        for (robot, &cell) in self.starts.iter().enumerate() {
            markers.push((cell, Symbol::Start(robot as u8 + 1).coloured(Colour::distinct(robot))));
        }
        for &(cell, letter) in &self.letters {
            let tile = match rows.iter().find(|row| row.key == letter.to_ascii_lowercase()) {
                Some(row) if row.key == letter => row.key_tile(),
                Some(row) if row.is_done() => Symbol::OpenDoor(letter).coloured(Colour::FAINT),
                _ => Symbol::Door(letter).coloured(Colour::RED),
            };
            markers.push((cell, tile));
        }
        markers
    }

    fn legend(&self, rows: &[MoveRow], is_over: bool) -> Vec<LegendEntry> {
        let doors = || self.letters.iter().map(|it| it.1).filter(u8::is_ascii_uppercase);
        let has_key = |door: u8| rows.iter().any(|row| row.key == door.to_ascii_lowercase());
        let is_any_locked = doors().any(|door| !is_over || !has_key(door));
        let is_any_opened = doors().any(has_key);
        let [held, open] = if is_over { ["key", "door"] } else { ["held", "open"] };
        let first = Colour::distinct(0);
        let mut legend = vec![
            LegendEntry::new(Symbol::Start(1), first, "start"),
            LegendEntry::new(Symbol::Robot, first, "robot").only_if(!is_over),
            LegendEntry::new(Symbol::End, Colour::TEXT, "end").only_if(is_over),
            LegendEntry::new(Symbol::Key(b'a'), Colour::GOLD, "key").only_if(!is_over),
            LegendEntry::new(Symbol::HeldKey(b'a'), first, held).only_if(!rows.is_empty()),
            LegendEntry::new(Symbol::Door(b'A'), Colour::RED, "locked").only_if(is_any_locked),
            LegendEntry::new(Symbol::OpenDoor(b'A'), Colour::FAINT, open).only_if(is_any_opened),
        ];
        for robot in 0..self.starts.len() {
            let steps = rows.iter().filter(|row| row.robot == robot).map(|row| row.steps).sum();
            let words = match robot {
                0 => format!("robot 1: {}", how_many(steps, "step")),
                _ => format!("{}: {}", robot + 1, commas(steps)),
            };
            legend.push(LegendEntry::new(Symbol::LINE, Colour::distinct(robot), words));
        }
        legend
    }

    fn story(&self, done: u64, next: Option<&MoveRow>) -> String {
        if let Some(&MoveRow { robot, key, .. }) = next {
            format!("Step {}: robot {} goes for key {}.", commas(done), robot + 1, char::from(key))
        } else if self.route.moves.is_empty() {
            "The vault has no keys, so no robot takes a step.".into()
        } else {
            let keys: Vec<String> = self.route.moves.iter().map(|it| it.key.into()).collect();
            format!("The keys in order: {}", keys.join(" "))
        }
    }
}

impl Film for RouteFilm {
    fn frames(&self) -> usize {
        self.frames
    }

    fn scene(&mut self, frame: usize) -> Scene {
        let done = self.route.steps * frame as u64 / (self.frames as u64 - 1).max(1);
        let mut tiles = self.walls.clone();
        let mut robots = self.starts.clone();
        let mut rows = Vec::new();
        let mut total = 0;
        for it in &self.route.moves {
            let steps = it.path.len() as u64;
            let taken = done.saturating_sub(total).min(steps);
            // The move under way is white, to show on older trails.
            let colour = if taken < steps { Colour::TEXT } else { Colour::distinct(it.robot) };
            for to in it.cells().take(taken as usize) {
                draw_step(&mut tiles, robots[it.robot], to, colour);
                robots[it.robot] = to;
            }
            total += steps;
            rows.push(MoveRow { key: it.key as u8, robot: it.robot, steps, total, taken });
        }
        let next = rows.iter().find(|row| !row.is_done());
        let caption = Caption {
            title: format!("2019 Day 18, part {}", self.route.part.number()),
            headlines: vec![
                Headline::new("fewest steps", commas(self.route.steps), Colour::GREEN),
                Headline::new("keys", rows.len().to_string(), Colour::GOLD),
                Headline::new("robots", robots.len().to_string(), Colour::TEXT),
            ],
            story: self.story(done, next),
            legend: self.legend(&rows, next.is_none()),
        };
        let markers = self.markers(&rows, &robots);
        let focus = next.map(|it| robots[it.robot]);
        let panel = (!rows.is_empty()).then_some(Panel::Route(rows));
        Scene { caption, tiles, markers, focus, panel }
    }
}

fn draw_step(tiles: &mut Tiles, from: Cell, to: Cell, colour: Colour) {
    for (cell, neighbour) in [(from, to), (to, from)] {
        let tile = &mut tiles[cell];
        let exits = if let Symbol::Trail(exits) = tile.symbol { exits } else { Exits::default() };
        // Robots that share a passage take turns to colour it.
        let has_turn = tile.symbol == Symbol::Floor || (cell.row + cell.column) % 2 == 0;
        if has_turn || colour == Colour::TEXT {
            tile.colour = colour;
        }
        tile.symbol = Symbol::Trail(exits.with(cell, neighbour));
    }
}
