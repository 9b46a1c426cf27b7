//! `rollkey test`: the library's stress test, on a program.

mod arguments;
mod hints;
mod report;
mod subject;

use std::fs;
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::Context;
use rollkey::day18::Map;
use rollkey::stress::{Case, Test};
use rollkey::{Day, Resources};

use super::cases;
use crate::io::console::{self, exit_status, note};
use crate::io::fault::Fault;
use crate::io::progress;
use crate::io::source::Source;
use crate::io::text::printable;
pub use arguments::Arguments;
use report::Verdict;
use subject::Subject;

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    arguments.check()?;
    let Arguments { day, shape, seed, ref habits, .. } = *arguments;
    let mut test = Test::new(day).with_shape(shape).with_seed(seed).with_timeout(habits.timeout);
    test.part = habits.part_of(day);
    test.cases = arguments.cases;
    for source in arguments.files.iter().map(|path| Source::at(path)) {
        match read(&source, &test) {
            Ok(case) => test.inputs.push(case),
            Err(fault) => fault.show(&source.name()),
        }
    }
    if test.inputs.len() < arguments.files.len() {
        return Ok(ExitCode::FAILURE);
    }

    let mut subject = Subject::new(&arguments.run, habits, day)?;
    let status = Mutex::new(String::from("choosing cases"));
    let shown = || status.lock().map(|it| printable(&it)).unwrap_or_default();
    let mut report = progress::showing(shown, || subject.test(&test, &status))?;
    report.notes.extend(hints::remarks(&subject, &report));
    let hint = report.failure.as_mut().and_then(|it| hints::hint(&subject, arguments, it));
    let run = report.failure.as_ref().and_then(|it| subject.attempt(&it.case)).map(|it| &it.run);
    if let Some(failure) = report.failure.as_mut().filter(|_| habits.split) {
        failure.case = split(&failure.case).unwrap_or_else(|| failure.case.clone());
    }

    let saved = arguments.output.as_ref().zip(report.failure.as_ref()).map(|(path, failure)| {
        let name = path.display().to_string();
        fs::write(path, failure.case.bytes()).with_context(|| format!("cannot write {name}"))?;
        anyhow::Ok(name)
    });
    let saved = saved.transpose();
    let verdict = Verdict { arguments, report: &report, run, attempts: &subject.attempts };
    if arguments.json {
        report.notes.iter().chain(&hint).for_each(|it| note(it));
        console::print(&verdict.json()?)?;
    } else {
        let saved = saved.as_ref().ok().and_then(Option::as_deref);
        console::print(&verdict.text(hint.as_deref(), saved))?;
    }
    saved.map(|_| exit_status(report.failure.is_none()))
}

/// A file on which there is something to check.
fn read(source: &Source, test: &Test) -> Result<Case, Fault> {
    let case = cases::read(source, Some(test.day), Resources::default())?;
    if case.answers(test.part) != [None; 2] {
        return Ok(case);
    }
    let lack = test.part.map(|it| format!("part {} has no answer", it.number()));
    let lack = lack.unwrap_or("neither part has an answer".into());
    Err(Fault::new(format!("{lack} on this map; rollkey day18 says why")))
}

/// The case as a program gets it under `--split`.
fn split(case: &Case) -> Option<Case> {
    let map = case.text().parse::<Map>().ok()?.split().ok()?;
    let split = Case::new(map.as_str(), Day::Eighteen, &Resources::default()).ok()?;
    Some(match case.name() {
        Some(name) => split.with_file(name.into(), map.as_str().into()),
        None => split,
    })
}
