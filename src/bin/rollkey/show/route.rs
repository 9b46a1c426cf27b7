//! Day 18: the best route, its figure, and the film in which the robots walk it.

use std::mem::discriminant;

use anyhow::{Context, bail, ensure};
use rollkey::day18::{self, Map, Move, Options, Outcome, PartStats, Solution, Solver, Waypoint};
use rollkey::{Cell, Part};

use super::scene::{
    Axis, Caption, Chart, Colour, Exits, Film, Headline, Label, LegendEntry, MoveRow, Panel, Scene,
    Series, Stroke, Symbol, Tile, Tiles, commas, how_many,
};

/// A robot goes no more slowly than this.
const FRAMES_PER_STEP: u64 = 4;
/// The most memory for the Dijkstra search that the figure compares A* with.
const DIJKSTRA_MEMORY: u64 = 32 << 20;

pub struct RouteFilm {
    /// Split, if the route needs that.
    map: Map,
    options: Options,
    part: Part,
    moves: Vec<Move>,
    steps: u64,
    stats: PartStats,
    frames: usize,
    walls: Tiles,
    starts: Vec<Cell>,
    /// Each key, and then each door.
    letters: Vec<(Cell, u8)>,
}

/// The route of `options.part`, or else of the first part that has one.
fn best_route(text: &str, options: &Options) -> anyhow::Result<(Part, Vec<Move>, PartStats)> {
    let mut reasons = Vec::new();
    for part in Part::ALL.into_iter().filter(|&part| options.part.unwrap_or(part) == part) {
        let Solution { part1, part2, stats, .. } =
            day18::solve(text, &options.clone().with_route(true).with_part(part))?;
        let reason = match part1.or(part2) {
            Some(Outcome::NoRoute(blocked)) => format!("has no route: {blocked}"),
            Some(Outcome::NotApplicable(why)) => format!("does not apply: {why}"),
            Some(Outcome::Solved { route: Some(moves), .. }) => {
                let stats = stats.and_then(|stats| stats.part1.or(stats.part2));
                return Ok((part, moves, stats.unwrap_or_default()));
            }
            _ => continue,
        };
        reasons.push(format!("part {} {reason}", part.number()));
    }
    bail!(reasons.join("; "))
}

impl RouteFilm {
    /// For a [figure](Film::figure), `options` must ask for the stats.
    pub fn new(text: &str, options: Options, frames: usize) -> anyhow::Result<Self> {
        let (part, moves, stats) = best_route(text, &options)?;
        let mut map: Map = text.parse()?;
        if part == Part::Two {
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
        let steps = moves.iter().map(|leg| leg.path.len() as u64).sum();
        let frames = (frames as u64).min(steps * FRAMES_PER_STEP + 1) as usize;
        Ok(Self { map, options, part, moves, steps, stats, frames, walls, starts, letters })
    }

    fn markers(&self, rows: &[MoveRow], robots: &[Cell]) -> Vec<(Cell, Tile)> {
        let mut markers = Vec::new();
        // On the poster, a robot would hide its last key.
        if !rows.iter().all(MoveRow::is_done) {
            for (robot, &cell) in robots.iter().enumerate() {
                markers.push((cell, Symbol::Robot.coloured(Colour::distinct(robot))));
            }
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

    /// It explains the kinds of marker that are in the scene.
    fn legend(&self, rows: &[MoveRow], markers: &[(Cell, Tile)]) -> Vec<LegendEntry> {
        let entry = |(symbol, colour, words)| {
            let is_kind =
                |(_, tile): &(_, Tile)| discriminant(&tile.symbol) == discriminant(&symbol);
            LegendEntry::new(symbol, colour, words).only_if(markers.iter().any(is_kind))
        };
        let first = Colour::distinct(0);
        let kinds = [
            (Symbol::Start(1), first, "start"),
            (Symbol::Robot, first, "robot"),
            (Symbol::Key(b'a'), Colour::GOLD, "key"),
            (Symbol::HeldKey(b'a'), first, "held"),
            (Symbol::Door(b'A'), Colour::RED, "locked"),
            (Symbol::OpenDoor(b'A'), Colour::FAINT, "open"),
        ];
        let mut legend = Vec::from(kinds.map(entry));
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
        } else if self.moves.is_empty() {
            "The vault has no keys, so no robot takes a step.".into()
        } else {
            let keys: Vec<String> = self.moves.iter().map(|leg| leg.key.into()).collect();
            format!("The keys in order: {}", keys.join(" "))
        }
    }
}

impl Film for RouteFilm {
    fn frames(&self) -> usize {
        self.frames
    }

    /// The heuristic against the true cost of the rest of the route.
    fn figure(&self) -> anyhow::Result<(Caption, Chart)> {
        let &Self { part, steps, ref stats, .. } = self;
        ensure!(steps > 0, "--figure needs a route to draw, and this map has no keys");
        let waypoints = || stats.along_route.iter();
        let first = waypoints().next().context("the solver gave no bounds")?.bound;
        let cost = |point: &Waypoint| (point.steps, steps - point.steps);
        let label = |at, key: char| Label { at, words: key.into(), colour: Colour::TEXT };
        // The axes leave room for the first and the last letters.
        let room = [0, steps + steps.div_ceil(20)];
        let chart = Chart {
            title: "Steps still to go, at the keys of the shortest route",
            x: Axis::over("steps so far", room),
            y: Axis::over("", room),
            series: vec![
                Series::new(Stroke::Area, Colour::ORANGE, waypoints().map(cost)),
                Series::new(
                    Stroke::Area,
                    Colour::BLUE,
                    waypoints().map(|point| (point.steps, point.bound)),
                ),
                Series::new(Stroke::Line, Colour::GREEN, waypoints().map(cost)),
            ],
            labels: waypoints().filter_map(|point| Some(label(cost(point), point.key?))).collect(),
            ..Chart::default()
        };

        let mut headlines = vec![
            Headline::new("fewest steps", commas(steps), Colour::GREEN),
            Headline::new("bound at the start", commas(first), Colour::BLUE),
            Headline::new("states that A* expands", commas(stats.states_expanded), Colour::TEXT),
        ];
        let mut options = self.options.clone().with_part(part).with_solver(Solver::Dijkstra);
        options.resources.max_memory = options.resources.max_memory.min(DIJKSTRA_MEMORY);
        if let Ok(Solution { stats: Some(dijkstra), .. }) =
            day18::solve(self.map.as_str(), &options)
        {
            let expanded = commas(dijkstra.states_expanded);
            headlines.push(Headline::new("Dijkstra, with no bound", expanded, Colour::FAINT));
        }
        let is_exact = waypoints().all(|point| point.steps + point.bound == steps);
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

    fn scene(&mut self, frame: usize) -> Scene {
        let done = self.steps * frame as u64 / (self.frames as u64 - 1).max(1);
        let mut tiles = self.walls.clone();
        let mut robots = self.starts.clone();
        let mut rows = Vec::new();
        let mut total = 0;
        for leg in &self.moves {
            let steps = leg.path.len() as u64;
            let taken = done.saturating_sub(total).min(steps);
            // The move under way is white, to show on older trails.
            let colour = if taken < steps { Colour::TEXT } else { Colour::distinct(leg.robot) };
            for to in leg.cells().take(taken as usize) {
                draw_step(&mut tiles, robots[leg.robot], to, colour);
                robots[leg.robot] = to;
            }
            total += steps;
            rows.push(MoveRow { key: leg.key as u8, robot: leg.robot, steps, total, taken });
        }
        let next = rows.iter().find(|row| !row.is_done());
        let markers = self.markers(&rows, &robots);
        let caption = Caption {
            title: format!("2019 Day 18, part {}", self.part.number()),
            headlines: vec![
                Headline::new("fewest steps", commas(self.steps), Colour::GREEN),
                Headline::new("keys", rows.len().to_string(), Colour::GOLD),
                Headline::new("robots", robots.len().to_string(), Colour::TEXT),
            ],
            story: self.story(done, next),
            legend: self.legend(&rows, &markers),
        };
        let focus = next.map(|row| robots[row.robot]);
        let panel = (!rows.is_empty()).then_some(Panel::Route(rows));
        Scene { caption, tiles, markers, focus, panel }
    }
}

fn draw_step(tiles: &mut Tiles, from: Cell, to: Cell, colour: Colour) {
    for (cell, neighbour) in [(from, to), (to, from)] {
        let exits =
            if let Symbol::Trail(exits) = tiles[cell].symbol { exits } else { Exits::default() };
        tiles[cell] = Symbol::Trail(exits.with(cell, neighbour)).coloured(colour);
    }
}
