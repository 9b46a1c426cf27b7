//! What the runs say beside the verdict: above all, that a program was only run in the wrong way.
//! Another way is advised only once it has been tried, and has given answers that
//! are right, or that at least depend on the input.

use std::env;
use std::path::{Component, Path, PathBuf};

use rollkey::stress::{Answer, Failure, Kind, Report};
use rollkey::{Day, Part};

use super::arguments::Arguments;
use super::subject::{Attempt, Subject};
use crate::subprocess::answers::{HOW_TO_LABEL, Judge, Output};
use crate::subprocess::{Habits, command_line};

const SPINS_ON: &str = "It gets through part 1, and never through part 2. A billion spins take too \
    long to make: it must notice when a board repeats, and skip the laps.";
const ON_STANDARD_ERROR: &str = "Its answers are on standard error. Print them on standard output, \
    or give --shell and end the command with 2>&1.";
const IGNORES_INPUT: &str = "It prints the same on every input. If it does not read standard input, \
    put {} in the command for a path, or give --as PATH for a file that it opens.";

/// Advice for a program that never gets some part right. If it was run in the wrong way, the
/// `failure` says nothing of its solving, and loses its stage.
pub fn hint(subject: &Subject, arguments: &Arguments, failure: &mut Failure) -> Option<String> {
    let made = subject.attempts.iter().filter(|it| it.case.name().is_none());
    // Shrinking makes cases whose answers are right by chance, so only the first runs count.
    let attempts: Vec<&Attempt> = made.take(8).collect();
    let is_never_right = |&part: &Part| !attempts.iter().any(|it| it.is_right(part));
    let only = arguments.habits.part_of(arguments.day);
    let asked = Part::ALL.into_iter().filter(|&part| only.is_none_or(|it| it == part));
    let lost: Vec<Part> = asked.filter(is_never_right).collect();
    let is_spinning = arguments.day == Day::Fourteen && only.is_none() && lost == [Part::Two];
    match failure.kind {
        Kind::Unclear => return Some(HOW_TO_LABEL.into()),
        Kind::Timeout => return is_spinning.then(|| SPINS_ON.into()),
        _ if lost.is_empty() || attempts.len() < 2 => return None,
        _ => {}
    }
    let mut hints = Vec::new();
    let is_silent = |it: &&Attempt| it.answers[lost[0] as usize] == Answer::Missing;
    let ends_well = attempts.iter().all(|it| it.run.mishap().is_none());
    if only.is_none() && lost.len() == 1 && ends_well && attempts.iter().all(is_silent) {
        let part = lost[0].number();
        let advice = format!("If it answers only the other, give --part {}.", 3 - part);
        hints.push(format!("It gives no answer for part {part}. {advice}"));
    }
    hints.extend(other_way(&attempts, arguments, &lost));
    let hint = (!hints.is_empty()).then(|| hints.join(" "))?;
    failure.stage = None;
    failure.evidence.clear();
    Some(hint)
}

/// A way to run the program in which one of the `lost` parts comes right, or it gets its input.
fn other_way(attempts: &[&Attempt], arguments: &Arguments, lost: &[Part]) -> Option<String> {
    let Arguments { day, ref run, ref habits, .. } = *arguments;
    let is_on_err = |it: &&Attempt| {
        let output = Output::new(&it.run.err, day, it.case.answers(None), habits.part_of(day));
        let judge = Judge::new([&output]);
        let right = |part| it.case.answer(part).map(Answer::Number);
        lost.iter().any(|&part| right(part) == Some(judge.answer(&output, part)))
    };
    if attempts.iter().all(is_on_err) {
        return Some(ON_STANDARD_ERROR.into());
    } else if run.shell_syntax().is_some() && !habits.shell {
        return None;
    }
    let is_deaf = attempts.iter().all(|it| it.answers == attempts[0].answers);
    // `None` if it cannot be started, or does not end.
    let try_way = |command: &str, habits: &Habits| {
        let mut subject = Subject::new(&command_line(command).ok()?, habits, day).ok()?;
        for attempt in attempts.iter().take(3) {
            subject.run(&attempt.case, habits.timeout).ok()?;
            subject.attempt(&attempt.case)?.run.status?;
        }
        let rights = |&part: &Part| subject.attempts.iter().filter(|it| it.is_right(part)).count();
        let hears = is_deaf && subject.attempts.windows(2).all(|it| it[0].answers != it[1].answers);
        Some(hears || lost.iter().map(rights).any(|count| count >= 2))
    };
    let works = |command: &str, habits: &Habits| try_way(command, habits) == Some(true);

    let command = &run.text;
    if is_deaf && !command.contains("{}") && works(&format!("{command} {{}}"), habits) {
        return Some("It takes the path of its input: put {} at the end of the command.".into());
    }
    for file in named_files(attempts[0]).filter(|_| is_deaf || day == Day::Eighteen).take(3) {
        let (option, habits) = match habits.opens {
            None => ("--as", Habits { opens: Some(file.clone()), ..habits.clone() }),
            Some(_) => ("--split-as", Habits { split_as: Some(file.clone()), ..habits.clone() }),
        };
        if works(command, &habits) {
            return Some(format!("It opens a file: give {option} {}.", file.display()));
        }
    }
    // Such a program has a part 2 of its own. Its part 1 may well be right on a split map too.
    let dies_later = attempts.iter().any(|it| it.is_right(Part::One) && it.run.mishap().is_some());
    let is_unsplit = day == Day::Eighteen && !habits.split && habits.split_as.is_none();
    let may_want_split = is_unsplit && lost.contains(&Part::Two) && !dies_later;
    if may_want_split && works(command, &Habits { split: true, ..habits.clone() }) {
        return Some("It answers part 2 if it gets the map split already: give --split.".into());
    }
    let is_same = |it: &&Attempt| it.run.mishap().is_none() && it.run.out == attempts[0].run.out;
    let has_number = attempts[0].answers.iter().any(|it| matches!(it, Answer::Number(1..)));
    (has_number && attempts.iter().all(is_same)).then(|| IGNORES_INPUT.into())
}

/// The files below the current folder that a run's complaints name, and then a usual one.
fn named_files(attempt: &Attempt) -> impl Iterator<Item = PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let words = attempt.run.err.rsplit(|c: char| c.is_whitespace() || "'\"`‘’():,".contains(c));
    let paths =
        words.map(move |word| Path::new(word).strip_prefix(&here).unwrap_or(Path::new(word)));
    let is_input = |path: &&Path| {
        path.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
            && (path.ends_with("input")
                || path.extension().is_some_and(|it| it == "txt" || it == "in"))
    };
    let is_unknown = attempt.run.err.contains("No such file") || Path::new("input.txt").is_file();
    paths.filter(is_input).chain(is_unknown.then_some(Path::new("input.txt"))).map(PathBuf::from)
}

/// What a program did that does not fail it.
pub fn remarks(subject: &Subject, report: &Report) -> Vec<String> {
    let ended = subject.attempts.iter().filter(|it| it.run.status.is_some());
    let mut passes = ended
        .filter(|it| report.failure.is_none() && Part::ALL.iter().any(|&part| it.is_right(part)));
    let mishap = passes.find_map(|it| it.run.mishap());
    let mishap = mishap.map(|it| format!("It {it} after it had printed the right answers."));
    let has_left = subject.attempts.iter().any(|it| it.run.left_children);
    let left = has_left.then(|| "It left processes running, which were ended.".into());
    mishap.into_iter().chain(left).collect()
}
