//! `rollkey day14` and `rollkey day18`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use rollkey::{Day, Part, day14, day18};

use crate::arguments::{self, Format, Limits, Misuse, grouped, one_of};
use crate::input::{Input, Source};
use crate::output;
use crate::record::Record;
use crate::runner::{Plan, Rounds};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rollkey day14 input.txt --cycle
  rollkey day14 input.txt --trace             compare your loads, spin by spin
  rollkey day14 input.txt --spins 1 --board   compare your board after one spin")]
pub struct Day14Arguments {
    /// How to solve
    #[arg(long, default_value = "orbits", value_parser = one_of(day14::Solver::ALL, day14::Solver::name))]
    solver: day14::Solver,
    /// The spins of part 2; 0 is the input board
    #[arg(long, value_name = "N", default_value = "1_000_000_000", value_parser = grouped::<u64>)]
    spins: u64,
    /// Give the cycle's exact offset and period
    #[arg(long)]
    cycle: bool,
    /// Give the load after each spin, up to the first repeat
    #[arg(long)]
    trace: bool,
    /// Give the board after the last spin
    #[arg(long)]
    board: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rollkey day18 input.txt --part 2 --route
  rollkey day18 input.txt --solver dijkstra --repeat 100")]
pub struct Day18Arguments {
    /// How to solve
    #[arg(long, default_value = "astar", value_parser = one_of(day18::Solver::ALL, day18::Solver::name))]
    solver: day18::Solver,
    /// Give the order of the keys and each robot's path (astar and dijkstra)
    #[arg(long)]
    route: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// The inputs; - or nothing reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve this part alone
    #[arg(long, value_parser = arguments::part())]
    part: Option<Part>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: Limits,
}

pub fn day14(arguments: &Day14Arguments) -> anyhow::Result<ExitCode> {
    let mut plan = arguments.common.limits.plan()?;
    plan.day14.solver = arguments.solver;
    plan.day14.part = arguments.common.part;
    plan.day14.spins = arguments.spins;
    plan.day14.cycle = arguments.cycle;
    plan.day14.trace = arguments.trace;
    plan.day14.board = arguments.board;
    solve(Day::Fourteen, &plan, &arguments.common)
}

pub fn day18(arguments: &Day18Arguments) -> anyhow::Result<ExitCode> {
    if arguments.route && !arguments.solver.finds_route() {
        let name = arguments.solver.name();
        bail!(Misuse(format!("--route needs the solver astar or dijkstra: {name} keeps no route")));
    }
    let mut plan = arguments.common.limits.plan()?;
    plan.day18.solver = arguments.solver;
    plan.day18.part = arguments.common.part;
    plan.day18.route = arguments.route;
    solve(Day::Eighteen, &plan, &arguments.common)
}

fn solve(day: Day, plan: &Plan, common: &Common) -> anyhow::Result<ExitCode> {
    let mut inputs: Vec<Input> =
        common.files.iter().map(|path| Input::new(Source::at(path), day)).collect();
    if inputs.is_empty() {
        inputs.push(Input::new(Source::piped()?, day));
    }
    let rounds = common.limits.repeat.map_or(Rounds::Parallel, Rounds::Count);
    let records = plan.run(&inputs, rounds);
    output::report(&records, &common.format, rounds)?;
    Ok(super::exit_status(records.iter().all(Record::is_good)))
}
