//! Advice for a program that was only run in the wrong way. Another way is advised once it has been
//! tried, and has given answers that are right, or that at least depend on the input.

use std::env;
use std::path::{Component, Path, PathBuf};

use rollkey::stress::{Answer, Kind, Report, Trial};
use rollkey::{Day, Part};

use super::arguments::Arguments;
use super::subject::Subject;
use crate::subprocess::{Habits, command_line};

/// On how many of the first cases another way is tried.
const TRIES: usize = 3;

const SPINS_ON: &str = "It gets through part 1, and never through part 2. A billion spins take too \
    long to make: it must notice when a board repeats, and skip the laps.";
const IGNORES_INPUT: &str = "It prints the same on every input. If it does not read standard input, \
    put {} in the command for a path, or give --as PATH for a file that it opens.";

/// A way to run the program, and how to advise it.
struct Way {
    command: String,
    habits: Habits,
    advice: String,
}

/// Advice for a program that fails, and gets some part right on none of the first cases.
pub fn hint(report: &Report, arguments: &Arguments) -> Option<String> {
    let failure = report.failure.as_ref()?;
    let first: Vec<&Trial> = report.trials.iter().take(2 * TRIES).map(AsRef::as_ref).collect();
    let is_lost = |&part: &Part| first.iter().all(|trial| trial.misses(part));
    let lost: Vec<Part> = Part::ALL.into_iter().filter(is_lost).collect();
    if failure.kind == Kind::Timeout {
        let is_spinning = arguments.day == Day::Fourteen && lost == [Part::Two];
        return (is_spinning && first[0].is_right(Part::One)).then(|| SPINS_ON.into());
    } else if lost.is_empty() || arguments.run.shell_syntax().is_some() && !arguments.habits.shell {
        return None;
    }
    let is_deaf = first.iter().all(|trial| trial.reply.answers == first[0].reply.answers);
    let helps = |way: &Way| {
        let line = command_line(&way.command).ok()?;
        let mut subject = Subject::new(&line, &way.habits, arguments.day).ok()?;
        let mut answers = Vec::new();
        let mut is_right = true;
        for Trial { case, .. } in first.iter().take(TRIES) {
            let (reply, _) = subject.run(case).ok()?;
            let asked = case.answers(way.habits.part_of(arguments.day));
            let mut pairs = asked.into_iter().zip(reply.answers);
            is_right &= pairs.all(|(right, got)| right.is_none_or(|right| got == right.into()));
            answers.push(reply.answers);
            (is_right || is_deaf && reply.time < way.habits.timeout).then_some(())?;
        }
        let hears = is_deaf && answers.windows(2).all(|pair| pair[0] != pair[1]);
        (is_right || hears).then(|| way.advice.clone())
    };
    let has_number =
        matches!(first[0].reply.answers, [Answer::Number(1..), _] | [_, Answer::Number(1..)]);
    let advice = ways(arguments, &first, is_deaf).iter().find_map(helps);
    let ignores_input = is_deaf && has_number && failure.kind != Kind::Unclear;
    advice.or(ignores_input.then(|| IGNORES_INPUT.into()))
}

/// The other ways that are worth a try, the likeliest first.
fn ways(arguments: &Arguments, first: &[&Trial], is_deaf: bool) -> Vec<Way> {
    let Arguments { day, ref run, ref habits, .. } = *arguments;
    let mut ways = Vec::new();
    let mut add = |suffix: &str, habits: Habits, advice: String| {
        ways.push(Way { command: format!("{}{suffix}", run.text), habits, advice });
    };
    let same = || habits.clone();
    if is_deaf && !run.text.contains("{}") {
        add(
            " {}",
            same(),
            "It takes the path of its input: put {} at the end of the command.".into(),
        );
    }
    for file in named_files(&first[0].output.err).take(3) {
        let (option, habits) = match habits.opens {
            None => ("--as", Habits { opens: Some(file.clone()), ..same() }),
            Some(_) => ("--split-as", Habits { split_as: Some(file.clone()), ..same() }),
        };
        add("", habits, format!("It opens a file: give {option} {}.", file.display()));
    }
    if is_deaf && first.iter().all(|trial| trial.reply.answers == [Answer::Missing; 2]) {
        let advice = "Its answers are on standard error. Print them on standard output, or give \
                      --shell and end the command with 2>&1.";
        add(" 2>&1", Habits { shell: true, ..same() }, advice.into());
    }
    // A program with an answer to each part, or one that dies in its second, has both.
    let has_one_part = first.iter().all(|trial| {
        let crashes_late = trial.is_right(Part::One) && !trial.output.err.is_empty();
        trial.reply.answers.contains(&Answer::Missing) && !crashes_late
    });
    for part in Part::ALL.into_iter().filter(|_| has_one_part && habits.part_of(day).is_none()) {
        let advice = format!("It answers one part only: give --part {}.", part.number());
        add("", Habits { part: Some(part), ..same() }, advice);
    }
    if day == Day::Eighteen && has_one_part && habits.split_as.is_none() {
        let advice = "It answers part 2 if it gets the map split already: give --split.";
        add("", Habits { split: true, ..same() }, advice.into());
    }
    ways
}

/// The files below the current folder that a run's complaints name, and then a usual one.
fn named_files(err: &str) -> impl Iterator<Item = PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let words = err.rsplit(|c: char| c.is_whitespace() || "'\"`‘’():,".contains(c));
    let paths =
        words.map(move |word| Path::new(word).strip_prefix(&here).unwrap_or(Path::new(word)));
    let is_input = |path: &&Path| {
        path.components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir))
            && (path.ends_with("input")
                || path.extension().is_some_and(|end| end == "txt" || end == "in"))
    };
    let is_unknown = err.contains("No such file") || Path::new("input.txt").is_file();
    paths.filter(is_input).chain(is_unknown.then_some(Path::new("input.txt"))).map(PathBuf::from)
}
