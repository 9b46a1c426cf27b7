//! Day 14: the spins, which are solved before the first frame, with their charts and figure.

use anyhow::Context;
use rollkey::day14::{self, Board, Cycle, Options, Period};
use rollkey::{Part, Resources};

use super::scene::{
    Axis, Caption, Chart, Colour, Headline, LegendEntry, Series, Stroke, Symbol, commas, how_many,
};

pub const MOST_SPINS: u64 = day14::MAX_TRACE as u64;
/// The limit on spins × cells in a film, unless `--spins` asks for more.
const CELL_SPINS: u64 = 10_000_000_000;
/// A longer period is not played lap by lap.
const LONGEST_LAP: u64 = 1000;
const OFFSET_COLOUR: Colour = Colour::GOLD;
const PERIOD_COLOUR: Colour = Colour::PINK;

pub struct Spins {
    pub start: Board,
    pub part1: u64,
    /// `None` if only part 1 is shown.
    pub goal: Option<Goal>,
    /// `None` if the spins that were asked for end before a board repeats.
    pub cycle: Option<Cycle>,
    /// The load after each spin that is played, from 0.
    pub loads: Vec<u64>,
    options: Options,
}

/// Where part 2 ends, which can be far beyond the spins that are played.
pub struct Goal {
    pub spins: u64,
    pub board: Board,
}

impl Spins {
    pub fn new(
        text: &str,
        part: Option<Part>,
        asked: Option<u64>,
        resources: Resources,
    ) -> anyhow::Result<Self> {
        let options = Options::default().with_resources(resources);
        let first = day14::solve(text, &options.clone().with_spins(0).with_board(true))?;
        let (start, part1) = first.board.zip(first.part1).context("the solver gave no board")?;
        let loads = vec![start.load()];
        let mut spins = Self { start, part1, goal: None, cycle: None, loads, options };
        if part != Some(Part::One) {
            spins.solve_part2(asked)?;
        }
        Ok(spins)
    }

    fn solve_part2(&mut self, asked: Option<u64>) -> anyhow::Result<()> {
        let trace = |spins: u64| {
            let options = self.options.clone().with_part(Part::One).with_spins(spins);
            self.start
                .solve(&options.with_trace(true))
                .map(|solution| solution.trace.unwrap_or_default())
        };
        // A trace stops at the first repeat, so a short one shows that these spins close the cycle.
        let traced = asked.map(|spins| trace(spins + 1)).transpose()?;
        let spins = asked.unwrap_or(self.options.spins);
        let wants_cycle =
            traced.as_ref().is_none_or(|loads| loads.len() as u64 <= spins.min(MOST_SPINS - 1));
        let options = self.options.clone().with_spins(spins).with_board(true);
        let end = self.start.solve(&options.with_cycle(wants_cycle))?;
        self.goal = end.board.map(|board| Goal { spins, board });
        self.cycle = end.cycle;

        let played = asked.unwrap_or_else(|| self.usual_spins());
        self.loads.extend(traced.map_or_else(|| trace(played), Ok)?);
        // Past the first repeat, each load is that of a lap before.
        while let Some(lap) = self.period().filter(|_| self.loads.len() as u64 <= played) {
            self.loads.push(self.loads[self.loads.len() - lap as usize]);
        }
        self.loads.truncate(played as usize + 1);
        Ok(())
    }

    /// The spins to play: into the cycle, twice round it, and on to the board of the goal.
    fn usual_spins(&self) -> u64 {
        let wanted = match (self.period().filter(|&period| period <= LONGEST_LAP), self.twin()) {
            (Some(period), Some(twin)) => twin + 2 * period.max(2),
            _ => self.cycle.as_ref().map_or(0, |cycle| {
                cycle.offset + 3 * cycle.orbits.last().map_or(1, |orbit| orbit.period)
            }),
        };
        let affordable = CELL_SPINS / (self.start.width() * self.start.height()) as u64;
        wanted.min(affordable).min(MOST_SPINS)
    }

    pub const fn played(&self) -> u64 {
        self.loads.len() as u64 - 1
    }

    pub fn period(&self) -> Option<u64> {
        self.cycle.as_ref()?.period.to_u64()
    }

    /// The first spin that leaves the board of the goal, if that is not the goal itself.
    pub fn twin(&self) -> Option<u64> {
        let offset = self.cycle.as_ref()?.offset;
        let goal = self.goal.as_ref()?.spins;
        Some(offset + goal.checked_sub(offset)? % self.period()?).filter(|&twin| twin < goal)
    }

    pub fn headlines(&self) -> Vec<Headline> {
        let Some(goal) = &self.goal else {
            return vec![
                Headline::new("part 1", commas(self.part1), Colour::GREEN),
                Headline::new("load before the tilt", commas(self.loads[0]), Colour::TEXT),
            ];
        };
        let label = match goal.spins {
            spins @ ..=MOST_SPINS => format!("after {}", how_many(spins, "spin")),
            _ => "part 2".into(),
        };
        let mut headlines = vec![
            Headline::new("part 1", commas(self.part1), Colour::TEXT),
            Headline::new(label, commas(goal.board.load()), Colour::GREEN),
        ];
        if let Some(cycle) = &self.cycle {
            headlines.push(Headline::new("offset", commas(cycle.offset), OFFSET_COLOUR));
            headlines.push(Headline::new("period", briefly(&cycle.period), PERIOD_COLOUR));
        }
        headlines
    }

    /// The charts as they stand after `now` spins. The first spins change the load far more than
    /// the cycle does, so the cycle has a close-up.
    pub fn charts(&self, now: u64) -> Vec<Chart> {
        let last = self.played();
        let answer = self.twin().or(self.goal.as_ref().map(|goal| goal.spins));
        let point = |spin: u64| (spin, self.loads[spin as usize]);
        let chart = |title, first: u64| Chart {
            title,
            x: Axis::over("spins", [first, last]),
            y: Axis::over("", self.loads[first as usize..].iter().copied()),
            series: vec![
                Series::new(Stroke::Line, Colour::DIM, (now.max(first)..=last).map(point)),
                Series::new(Stroke::Line, Colour::SKY, (first..=now).map(point)),
            ],
            answer: answer.filter(|spin| (first..=now).contains(spin)).map(point),
            ..Chart::default()
        };
        let mut whole = chart("Load after each spin", 0);
        let Some(cycle) = self.cycle.as_ref().filter(|cycle| cycle.offset < last) else {
            return if last > 0 { vec![whole] } else { Vec::new() };
        };
        whole.rules.push((cycle.offset, OFFSET_COLOUR));

        let mut close = chart("Load on the cycle", cycle.offset);
        close.rules.push((cycle.offset, OFFSET_COLOUR));
        if let Some(period) = self.period().filter(|&period| period <= last - cycle.offset) {
            // A rule for each of very many laps would hide the line.
            let laps = Some((last - cycle.offset) / period).filter(|&laps| laps <= 12).unwrap_or(1);
            close.rules.extend((1..=laps).map(|lap| (cycle.offset + lap * period, PERIOD_COLOUR)));
        }
        if cycle.offset == 0 {
            vec![close]
        } else if self.period() == Some(1) {
            vec![whole]
        } else {
            vec![whole, close]
        }
    }

    /// The cells that each spin changes, as far as they are played or until a board comes again.
    pub fn figure(&self) -> anyhow::Result<(Caption, Chart)> {
        let options = self.options.clone().with_spins(self.played()).with_stats(true);
        let movers = self.start.solve(&options)?.stats.unwrap_or_default().movers;
        let cells = (self.start.width() * self.start.height()) as u64;
        let last = movers.len() as u64;
        let left = *movers.last().context("--figure needs a spin to draw")?;
        let share = 100.0 * movers.iter().sum::<u64>() as f64 / (last * cells) as f64;

        let offset = self.cycle.as_ref().map(|cycle| cycle.offset).filter(|&offset| offset < last);
        let chart = Chart {
            title: "Movers in each spin, on a logarithmic axis",
            x: Axis::over("spins", [0, last]),
            y: Axis::over("", movers.iter().copied().chain([cells])).logarithmic(),
            series: vec![
                Series::new(Stroke::Line, Colour::BLUE, [(1, cells), (last, cells)]),
                Series::new(Stroke::Area, Colour::ORANGE, (1..).zip(movers.iter().copied())),
            ],
            rules: offset.iter().map(|&spin| (spin, OFFSET_COLOUR)).collect(),
            ..Chart::default()
        };
        let title = "Advent of Code 2023 Day 14: how much of the board still moves";
        let mut headlines = vec![
            Headline::new("cells", commas(cells), Colour::BLUE),
            Headline::new("movers in spin 1", commas(movers[0]), Colour::ORANGE),
            Headline::new(format!("in spin {}", commas(last)), commas(left), Colour::ORANGE),
            Headline::new("mean share of the cells", format!("{share:.2}%"), Colour::GREEN),
        ];
        headlines.extend(offset.map(|spin| Headline::new("offset", commas(spin), OFFSET_COLOUR)));
        let story =
            "Once the movers are few, the solver follows them and leaves all other cells alone.";
        let legend = vec![
            LegendEntry::new(Symbol::LINE, Colour::BLUE, "what a plain spin visits"),
            LegendEntry::new(Symbol::Wall, Colour::ORANGE, "movers: the cells that a spin changes"),
        ];
        Ok((Caption { title: title.into(), headlines, story: story.into(), legend }, chart))
    }
}

/// All the digits, or of a very long period the first three and the power of ten.
fn briefly(period: &Period) -> String {
    let digits = period.to_string();
    match period.to_u64() {
        Some(period) => commas(period),
        None => format!("over {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}
