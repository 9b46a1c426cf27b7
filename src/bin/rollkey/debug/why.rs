//! `rollkey why`: whether a number is right, and which known mistakes fit it.

use std::num::ParseIntError;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::ensure;
use rollkey::stress::{Case, Cause, Paragraph, means_no_route, oddities};
use rollkey::{Day, Mistake, Part, Resources};
use serde::Serialize;

use super::cases::{self, serialize_causes, step_commands, styled};
use crate::io::console::{self, Misuse, exit_status, json_line};
use crate::io::options::{Limits, grouped, part};
use crate::io::source::Source;

/// How long the mistakes are worked out, unless there is a time limit.
const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = "\
One number can fit a mistake by chance: rollkey test confirms it on the program. The exit status is \
0 if the number is right, and 1 if it is not.

Example:
  rollkey why input.txt 91306 --part 2")]
pub struct Arguments {
    /// The input; the content tells the day
    file: PathBuf,
    /// What your program answered. For Day 18 that can be inf, None, -1 or the like
    #[arg(value_parser = number, allow_negative_numbers = true)]
    // By its full path, `Option` is the value's type, and does not make the argument optional.
    number: std::option::Option<u64>,
    /// The part that it answered [default: either]
    #[arg(long, value_name = "1|2", value_parser = part(), hide_possible_values = true)]
    part: Option<Part>,
    /// The verdict as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

/// `None` for a word that means no route.
fn number(text: &str) -> Result<Option<u64>, ParseIntError> {
    let number = grouped(text.trim());
    if number.is_err() && means_no_route(text.trim()) { Ok(None) } else { number.map(Some) }
}

/// As JSON has it.
#[derive(Serialize)]
struct Verdict {
    input: String,
    day: u8,
    number: Option<u64>,
    right: bool,
    #[serde(serialize_with = "serialize_causes")]
    causes: Vec<Cause>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    /// Whether some mistake could not be worked out.
    #[serde(skip)]
    has_doubts: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let Arguments { number, part, json, limits, .. } = *arguments;
    let source = Source::at(&arguments.file);
    let input = source.name();
    let mut resources = limits.start(Resources::default());
    let case = cases::read(&source, None, resources.clone());
    let Ok(case) = case.map_err(|fault| fault.show(&input)) else { return Ok(ExitCode::FAILURE) };
    ensure!(
        number.is_some() || case.day() == Day::Eighteen,
        Misuse("the answer for a board is a whole number that is not negative".into())
    );
    resources.deadline.get_or_insert(Instant::now() + USUAL_TIME);

    let answers = Part::ALL.into_iter().zip(case.answers(part));
    let mut asked: Vec<_> = answers.filter_map(|(part, answer)| Some((part, answer?))).collect();
    let right = asked.iter().any(|&(_, answer)| Some(answer) == number)
        || asked.is_empty() && number.is_none();
    let day = case.day().number();
    let notes = case.notes().into();
    let mut verdict =
        Verdict { input, day, number, right, causes: Vec::new(), notes, has_doubts: false };
    if !right {
        verdict.explain(&case, &asked, &resources);
    }
    // The part that is meant is that of the first cause, or else the one with the nearer answer.
    let caused = verdict.causes.first().map(|cause| cause.part);
    asked.sort_by_key(|&(part, answer)| {
        (caused != Some(part), number.map(|number| number.abs_diff(answer)))
    });
    let text = || styled(&verdict.paragraphs(&case, &asked), right);
    console::print(&if json { json_line(&verdict)? } else { text() })?;
    Ok(exit_status(right))
}

impl Verdict {
    /// Adds the causes and the notes of a number that is none of the answers `asked`.
    fn explain(&mut self, case: &Case, asked: &[(Part, u64)], resources: &Resources) {
        let is_answer =
            |number: &u64| case.day() == Day::Fourteen || !means_no_route(&number.to_string());
        let Some(number) = self.number.filter(is_answer) else {
            let advice = "That means that its search found no route. Check that a key opens its \
                          door, that it walks over keys and starts, and that it stops at the keys \
                          that this map has.";
            return self.notes.push(advice.into());
        };
        for &(part, _) in asked {
            let (causes, doubts) = case.causes_and_doubts(part, number, resources);
            self.causes.extend(causes);
            if !doubts.is_empty() {
                let ids: Vec<&str> = doubts.into_iter().map(Mistake::id).collect();
                self.has_doubts = true;
                self.notes.push(format!(
                    "Left out for part {}: {}. They take more than --max-memory, --time-limit or a \
                     search of millions of states to work out on this input.",
                    part.number(),
                    ids.join(", ")
                ));
            }
        }
        let is_named =
            |cause: &Cause| cause.part == Part::Two && cause.mistake != Mistake::OtherSpin;
        if self.causes.iter().any(is_named)
            && let Some((fitting, period)) = case.chance_of_a_fit(number, resources)
            && 6 * fitting >= period
        {
            self.notes.push(format!(
                "The period is only {period}, and some known mistake fits {fitting} of the loads on \
                 the cycle. So this fit may well be chance."
            ));
        }
        let is_form_named = self.causes.iter().any(|cause| cause.mistake == Mistake::FileForm);
        if let Some(form) = oddities(case.bytes(), case.text()).filter(|_| !is_form_named) {
            let caveat = "but the usual ways to trip over that do not give this number";
            self.notes.push(format!("This file has {form}, {caveat}."));
        }
    }

    /// `asked` has the parts with their answers, the likeliest to be meant first.
    fn paragraphs(&self, case: &Case, asked: &[(Part, u64)]) -> Vec<Paragraph> {
        let given = self.number.map_or("'No route'".into(), |number| number.to_string());
        let verdict = format!("{given} is {}", if self.right { "right" } else { "wrong" });
        let mut paragraphs = vec![Paragraph::prose(self.comparison(case, asked)).after(verdict)];
        // A cut input would explain the number, so the notes on the input come first.
        let (on_input, on_number) = self.notes.split_at(case.notes().len());
        paragraphs.extend(on_input.iter().map(|note| Paragraph::prose(format!("Note: {note}."))));
        let wrong = asked.first().filter(|_| !self.right);
        if let Some((number, &(_, answer))) =
            self.number.zip(wrong).filter(|_| self.causes.is_empty())
        {
            let tried = if self.has_doubts { " that was tried" } else { "" };
            let advice = match case.day() {
                Day::Fourteen => "Print your boards, and find the first that is wrong.",
                Day::Eighteen if number > answer => "Your search misses a route, or counts long.",
                Day::Eighteen => "No route is so short: yours breaks a rule, or is counted short.",
            };
            let text = format!("No known mistake{tried} fits this number. {advice}");
            paragraphs.push(Paragraph::prose(text));
        }
        for (rank, Cause { mistake, part, message, .. }) in self.causes.iter().enumerate() {
            let lead = format!("It {}fits {mistake}", if rank == 0 { "" } else { "also " });
            let text = format!(", in part {}. {message}", part.number());
            paragraphs.push(Paragraph::prose(text).after(lead));
        }
        paragraphs.extend(on_number.iter().map(Paragraph::prose));
        if let Some(&(part, _)) = wrong {
            let test = format!("rollkey test day{} --run 'YOUR PROGRAM'", self.day);
            paragraphs.extend([
                Paragraph::new("The right steps:", step_commands(case.day(), part, &self.input)),
                Paragraph::new("To be sure, and for a small input on which it goes wrong:", [test]),
            ]);
        }
        paragraphs
    }

    /// What follows "is right" or "is wrong".
    fn comparison(&self, case: &Case, asked: &[(Part, u64)]) -> String {
        let Some((part, _)) = asked.first() else {
            let unasked = Part::ALL.into_iter().find_map(|part| Some((part, case.answer(part)?)));
            let lack = unasked.map_or("there is no answer on this map".into(), |(part, answer)| {
                format!("on this map only part {} has an answer, which is {answer}", part.number())
            });
            return format!(": {lack}. rollkey day18 says why.");
        };
        if self.right {
            return format!(" for part {}.", part.number());
        }
        let shown = asked.iter().take(if self.causes.is_empty() { 2 } else { 1 });
        let sides = shown.map(|&(part, answer)| match self.number {
            Some(number) => {
                let side = if number > answer { "high" } else { "low" };
                format!("too {side} for part {}, which is {answer}", part.number())
            }
            None => format!("part {} is {answer}", part.number()),
        });
        format!(": {}.", sides.collect::<Vec<_>>().join(", and "))
    }
}
