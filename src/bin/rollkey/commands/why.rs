//! `rollkey why`

use std::process::ExitCode;

use rollkey::Resources;

use super::status::exit_status;
use crate::case::{Case, Terms, causes};
use crate::input::Source;
use crate::options::why::Arguments;
use crate::output;
use crate::verdict::why::Verdict;

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let (source, number) = (Source::at(&arguments.file), arguments.number);
    let (input, terms) = (source.name(), Terms { part: arguments.part, split: false });
    let case = Case::read(&source, None, terms, Resources::default());
    let Ok(case) = case.map_err(|fault| output::show_fault(&fault, &input)) else {
        return Ok(ExitCode::FAILURE);
    };
    let right_for = case.asked().find(|&(_, answer)| answer == number).map(|(part, _)| part);
    let causes = if right_for.is_some() { Vec::new() } else { causes(&case, number) };
    let verdict = Verdict { input: &input, case: &case, number, right_for, causes };
    output::print(&if arguments.json { verdict.json()? } else { verdict.text() })?;
    Ok(exit_status(right_for.is_some()))
}
