//! `rollkey day14` and `rollkey day18`

use std::process::ExitCode;

use anyhow::bail;
use rollkey::Day;

use super::status::exit_status;
use crate::input::{Input, Source};
use crate::misuse::Misuse;
use crate::options::Format;
use crate::options::solve::{Common, Day14Arguments, Day18Arguments};
use crate::output::Report;
use crate::run::{Plan, Rounds};

pub fn day14(arguments: &Day14Arguments) -> anyhow::Result<ExitCode> {
    let mut plan = Plan::within(&arguments.common.limits);
    plan.day14_solvers.clone_from(&arguments.solver);
    plan.day14.part = arguments.common.part;
    plan.day14.spins = arguments.spins;
    plan.day14.tilts = arguments.tilts;
    plan.day14.cycle = arguments.cycle;
    plan.day14.trace = arguments.trace;
    plan.day14.board = arguments.board;
    solve(Day::Fourteen, plan, &arguments.common)
}

pub fn day18(arguments: &Day18Arguments) -> anyhow::Result<ExitCode> {
    if arguments.route
        && let Some(name) = arguments.solver.iter().find(|it| !it.finds_route())
    {
        bail!(Misuse(format!("--route needs the solver astar or dijkstra: {name} keeps no route")));
    }
    let mut plan = Plan::within(&arguments.common.limits);
    plan.day18_solvers.clone_from(&arguments.solver);
    plan.day18.part = arguments.common.part;
    plan.day18.route = arguments.route;
    plan.wants_map = arguments.map;
    solve(Day::Eighteen, plan, &arguments.common)
}

fn solve(day: Day, plan: Plan, common: &Common) -> anyhow::Result<ExitCode> {
    let mut inputs: Vec<Input> =
        common.files.iter().map(|path| Input::new(Source::at(path), day)).collect();
    if inputs.is_empty() {
        inputs.push(Input::new(Source::piped()?, day));
    }
    let rounds = common.limits.repeat.map_or(Rounds::Parallel, Rounds::Count);
    Ok(exit_status(report(plan, &inputs, rounds, &common.format)? == inputs.len()))
}

/// Solves `inputs`, prints their records as they come, and counts the inputs that are good.
pub fn report(
    mut plan: Plan,
    inputs: &[Input],
    rounds: Rounds,
    format: &Format,
) -> anyhow::Result<usize> {
    plan.day18.best_effort = true;
    let mut report = Report::new(inputs, rounds, format);
    plan.stream(inputs, rounds, |records| report.add(records));
    report.finish()
}
