//! `rollkey day14` and `rollkey day18`

use std::process::ExitCode;

use anyhow::bail;
use rollkey::Day;

use super::status::exit_status;
use crate::input::{Input, Source};
use crate::misuse::Misuse;
use crate::options::solve::{Common, Day14Arguments, Day18Arguments};
use crate::output;
use crate::run::{Plan, Record, Rounds};

pub fn day14(arguments: &Day14Arguments) -> anyhow::Result<ExitCode> {
    let mut plan = Plan::within(&arguments.common.limits)?;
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
    let mut plan = Plan::within(&arguments.common.limits)?;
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
    Ok(exit_status(records.iter().all(Record::is_good)))
}
