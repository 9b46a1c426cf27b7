//! `rollkey test`: the library's stress test, on a program.

mod arguments;
mod hints;
mod report;
mod subject;

use std::fs;
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::Context;
use rollkey::Resources;
use rollkey::stress::{Case, Report, Test};

use super::cases;
use crate::io::console::{self, exit_status, note};
use crate::io::fault::Fault;
use crate::io::progress;
use crate::io::source::Source;
pub use arguments::Arguments;
use subject::Subject;

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    arguments.check()?;
    let Arguments { day, shape, seed, ref habits, .. } = *arguments;
    let mut test = Test::new(day).with_shape(shape).with_seed(seed).with_timeout(habits.timeout);
    test.part = habits.part_of(day);
    test.split = habits.split;
    test.cases = arguments.cases;
    for source in arguments.files.iter().map(|path| Source::at(path)) {
        match read(&source, &test) {
            Ok(case) => {
                case.notes().iter().for_each(|text| note(&format!("{}: {text}", source.name())));
                test.inputs.push(case);
            }
            Err(fault) => fault.show(&source.name()),
        }
    }
    if test.inputs.len() < arguments.files.len() {
        return Ok(ExitCode::FAILURE);
    }

    let report = run_with_progress(&test, arguments)?;
    if arguments.json {
        report.notes.iter().for_each(|text| note(text));
        console::print(&report::json(&report, day)?)?;
    } else {
        console::print(&report::text(&report, arguments))?;
    }
    if let Some((path, failure)) = arguments.output.as_ref().zip(report.failure.as_ref()) {
        let saved = fs::write(path, failure.case.bytes());
        saved.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(exit_status(report.failure.is_none()))
}

/// A file on which there is something to check.
fn read(source: &Source, test: &Test) -> Result<Case, Fault> {
    let case = cases::read(source, Some(test.day), Resources::default())?;
    if case.answers(test.part) != [None; 2] {
        return Ok(case);
    }
    let lack = test.part.map(|part| format!("part {} has no answer", part.number()));
    let lack = lack.unwrap_or("neither part has an answer".into());
    Err(Fault::new(format!("{lack} on this map; rollkey day18 says why")))
}

/// The report, with the notes that only a process can give.
fn run_with_progress(test: &Test, arguments: &Arguments) -> anyhow::Result<Report> {
    let mut subject = Subject::new(&arguments.run, &arguments.habits, test.day)?;
    let status = Mutex::new(String::new());
    let shown = || status.lock().map(|status| status.clone()).unwrap_or_default();
    progress::showing(shown, || {
        let mut runs = 0;
        let mut report = test.try_run_program(|case| {
            runs += 1;
            if let Ok(mut status) = status.lock() {
                *status = format!("run {runs}: {}", case.size());
            }
            subject.run(case)
        })?;
        if subject.has_left_children {
            report.notes.push("It left processes running, which were ended.".into());
        }
        report.notes.extend(hints::hint(&report, arguments));
        Ok(report)
    })
}
