//! `rollkey race`: programs checked and timed in turns with rollkey.
//!
//! On each `workload` there is a `heat`, in which each `entrant` takes turns, and the heats make
//! the `report`. The two ways of timing differ only in what one turn is.

mod arguments;
mod entrant;
mod heat;
mod report;
mod workload;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use rollkey::Day;

use crate::io::console::{self, Misuse, complain, exit_status, note};
use crate::io::discover::inputs_or_grids_under;
use crate::io::progress;
use crate::io::source::Source;
use crate::io::text::printable;
use crate::show::{check_output, has_extension};
use crate::solve::Plan;
use crate::subprocess::CommandLine;
pub use arguments::Arguments;
use entrant::Entrant;
use heat::Heat;
use workload::{Rules, Workload};

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let plan = Plan::new(arguments.running, arguments.solvers.chosen());
    let (short_form, paths) = short_form(arguments, &plan)?;
    let sources = sources(arguments, paths)?;
    if let Some(output) = &arguments.output {
        ensure!(has_extension(output, "png"), Misuse("-o needs the name of a .png file".into()));
        check_output(output)?;
    }
    let in_process = arguments.in_process || short_form.is_some();
    let rules = Rules { plan, habits: &arguments.habits, in_process };
    let entrants = entrants(arguments, short_form, &rules)?;

    let mut heats = Vec::new();
    for (source, side) in &sources {
        let name = source.name();
        let loaded = Workload::load(source, *side, &rules);
        let Ok(work) = loaded.map_err(|fault| fault.show(&name)) else { continue };
        let status = || printable(&name);
        let heat = progress::showing(status, || Heat::run(&entrants, &work, &rules))?;
        for entry in &heat.entries {
            if let Some(failure) = &entry.failure {
                let hint = if failure.is_timeout { String::new() } else { work.form_hint() };
                complain(&format!("{name}: {} {}{hint}", entry.entrant.name, failure.deed));
            }
            if arguments.json {
                console::print(&report::json(&heat, entry)?)?;
            }
        }
        heats.push(heat);
    }

    if !arguments.json {
        console::print(&report::tables(&heats, arguments.markdown))?;
    }
    if let Some(line) = report::start_up(&heats) {
        note(&line);
    }
    if let Some(path) = arguments.output.as_ref().filter(|_| !heats.is_empty()) {
        report::save_chart(path, &heats, in_process)?;
    }
    let mut entries = heats.iter().flat_map(|heat| &heat.entries);
    Ok(exit_status(heats.len() == sources.len() && entries.all(|entry| entry.failure.is_none())))
}

/// The `PROGRAM` of `race PROGRAM FILE…`, if that is the form, and the paths of the inputs.
fn short_form<'a>(
    arguments: &'a Arguments,
    plan: &Plan,
) -> anyhow::Result<(Option<CommandLine>, &'a [PathBuf])> {
    let paths = &arguments.paths[..];
    let Some((first, rest)) = paths.split_first().filter(|_| arguments.lineup.programs.is_empty())
    else {
        return Ok((None, paths));
    };
    // rollkey's solvers may race by themselves.
    let is_input = |path: &Path| path.is_dir() || (path.is_file() && !is_executable(path));
    if plan.compares_solvers() && is_input(first) {
        return Ok((None, paths));
    }
    ensure!(
        !rest.is_empty() || !arguments.sizes.is_empty(),
        Misuse("name a program with --run 'CMD', or a PROGRAM and then a FILE".into())
    );
    Ok((Some(CommandLine::of_words(vec![first.display().to_string()])), rest))
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    path.extension().is_some_and(|extension| extension == "exe")
}

/// Each input, with its side if it is generated.
fn sources(
    arguments: &Arguments,
    paths: &[PathBuf],
) -> anyhow::Result<Vec<(Source, Option<usize>)>> {
    let mut sources = Vec::new();
    if let Some(day) = arguments.day {
        let both = "--sizes stands in place of files: give one or the other";
        ensure!(paths.is_empty(), Misuse(both.into()));
        for &side in BTreeSet::from_iter(&arguments.sizes) {
            let refusal = |error| Misuse(format!("--sizes {side}: {error}"));
            sources.push((workload::generate(day, side).map_err(refusal)?, Some(side)));
        }
    }
    for path in paths {
        if path.is_dir() {
            let found = inputs_or_grids_under(path);
            ensure!(!found.is_empty(), "no board or map in {}", path.display());
            sources.extend(found.into_iter().map(|(_, source)| (source, None)));
        } else {
            sources.push((Source::at(path), None));
        }
    }
    Ok(sources)
}

/// The programs, and then rollkey's solvers.
fn entrants(
    arguments: &Arguments,
    short_form: Option<CommandLine>,
    rules: &Rules<'_>,
) -> anyhow::Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for (line, name) in &arguments.lineup.programs {
        let name = name.clone().unwrap_or_else(|| line.text.replace(" {}", ""));
        entrants.push(Entrant::program(line, name, rules.habits)?);
    }
    if let Some(line) = short_form {
        let command = line.words[0].clone();
        let name = arguments.lineup.lone_name.clone().unwrap_or(command.clone());
        entrants.push(Entrant::program(&line, name, rules.habits)?);
        entrants[0].command = command;
    }
    for day in Day::ALL {
        for (rank, solver) in rules.plan.solvers_of(day).enumerate() {
            entrants.push(Entrant::solver(solver, rank == 0, rules)?);
        }
    }
    Ok(entrants)
}
