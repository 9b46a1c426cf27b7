//! `rollkey why`: whether a number is right, and which known mistakes fit it.

use std::num::ParseIntError;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::ensure;
use rollkey::stress::{Case, Cause, oddities};
use rollkey::{Day, Mistake, Part, Resources};
use serde::Serialize;

use super::cases::{self, serialize_causes, step_commands};
use crate::io::console::{self, BAD, BOLD, GOOD, Misuse, exit_status, json_line};
use crate::io::options::{Limits, grouped, part};
use crate::io::source::Source;
use crate::io::text::wrapped;
use crate::subprocess::answers::means_no_route;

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
    let number = grouped(&text.trim().replace(',', ""));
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
    let mut asked: Vec<_> = answers.filter_map(|(part, it)| Some((part, it?))).collect();
    let right = asked.iter().any(|it| Some(it.1) == number) || asked.is_empty() && number.is_none();
    let day = case.day().number();
    let mut verdict = Verdict { input, day, number, right, causes: Vec::new(), notes: Vec::new() };
    if !right {
        verdict.explain(&case, &asked, &resources);
    }
    // The part that is meant is that of the first cause, or else the one with the nearer answer.
    asked.sort_by_key(|&(_, answer)| number.map(|it| it.abs_diff(answer)));
    asked.sort_by_key(|&(part, _)| verdict.causes.first().is_some_and(|it| it.part != part));
    console::print(&if json { json_line(&verdict)? } else { verdict.text(&case, &asked) })?;
    Ok(exit_status(right))
}

impl Verdict {
    /// Adds the causes and the notes of a number that is none of the answers `asked`.
    fn explain(&mut self, case: &Case, asked: &[(Part, u64)], resources: &Resources) {
        let is_answer = |it: &u64| case.day() == Day::Fourteen || !means_no_route(&it.to_string());
        if let Some(number) = self.number.filter(is_answer) {
            self.causes.extend(asked.iter().flat_map(|it| case.causes(it.0, number, resources)));
            if self.causes.iter().any(|it| it.part == Part::Two && it.mistake != Mistake::OtherSpin)
                && let Some((fitting, period)) = case.chance_of_a_fit(number, resources)
                && 6 * fitting >= period
            {
                self.notes.push(format!(
                    "The period is only {period}, and some known mistake fits {fitting} of the \
                     loads on the cycle. So this fit may well be chance."
                ));
            }
        } else {
            self.notes.push(
                "That means that its search found no route. Check that a key opens its door, that \
                 it walks over keys and starts, and that it stops at the keys that this map has."
                    .into(),
            );
        }
        if resources.deadline.is_some_and(|it| it <= Instant::now()) {
            self.notes.push("There was no time to try every mistake: raise --time-limit.".into());
        }
        let is_form_named = self.causes.iter().any(|it| it.mistake == Mistake::FileForm);
        if let Some(form) = oddities(case.bytes(), case.text()).filter(|_| !is_form_named) {
            let caveat = "though reading it naively gives another number";
            self.notes.push(format!("Note that this file has {form}, {caveat}."));
        }
    }

    /// `asked` has the parts with their answers, the likeliest to be meant first.
    fn text(&self, case: &Case, asked: &[(Part, u64)]) -> String {
        let given = self.number.map_or("'No route'".into(), |it| it.to_string());
        let Some(&(part, answer)) = asked.first() else {
            let unasked = Part::ALL.into_iter().find_map(|it| Some((it, case.answer(it)?)));
            let lack = unasked.map_or("there is no answer on this map".into(), |(part, answer)| {
                format!("on this map only part {} has an answer, which is {answer}", part.number())
            });
            let (style, word) = if self.right { (GOOD, "right") } else { (BAD, "wrong") };
            let verdict = format!("{style}{given} is {word}:{style:#}");
            return format!("{verdict} {lack}.\nrollkey day18 says why.\n");
        };
        if self.right {
            return format!("{GOOD}{given} is right{GOOD:#} for part {}.\n", part.number());
        }
        let shown = asked.iter().take(if self.causes.is_empty() { 2 } else { 1 });
        let sides = shown.map(|&(part, answer)| match self.number {
            Some(number) => {
                let side = if number > answer { "high" } else { "low" };
                format!("too {side} for part {}, which is {answer}", part.number())
            }
            None => format!("part {} is {answer}", part.number()),
        });
        let sides = sides.collect::<Vec<_>>().join(",\nand ");
        let mut paragraphs = vec![format!("{BAD}{given} is wrong:{BAD:#} {sides}.\n")];
        let day = case.day();
        if let Some(number) = self.number.filter(|_| self.causes.is_empty()) {
            let advice = match day {
                Day::Fourteen => "Print your boards, and find the first that is wrong.",
                Day::Eighteen if number > answer => "Your search misses a route, or counts long.",
                Day::Eighteen => "No route is so short: yours breaks a rule, or is counted short.",
            };
            paragraphs.push(wrapped(&format!("No known mistake fits this number. {advice}"), ""));
        }
        for (rank, Cause { mistake, part, message, .. }) in self.causes.iter().enumerate() {
            let title = if rank == 0 { "It fits" } else { "It also fits" };
            let title = format!("{title} {BOLD}{mistake}{BOLD:#}, in part {}:\n", part.number());
            paragraphs.push(title + &wrapped(message, "  "));
        }
        paragraphs.extend(self.notes.iter().map(|note| wrapped(note, "")));
        let steps = step_commands(day, part, &self.input);
        paragraphs.push(format!("The right steps:\n{steps}"));
        let title = "To be sure, and for a small input on which it goes wrong:";
        paragraphs.push(format!("{title}\n  rollkey test day{} --run 'YOUR PROGRAM'\n", self.day));
        paragraphs.join("\n")
    }
}
