//! The numbers in a program's output that could be answers, each with what its line says of it.

use std::rc::Rc;

use super::KEPT_LINES;
use crate::puzzle::{Day, Part};

/// What stands between groups of three digits. The first two do so only in a labelled answer.
const SEPARATORS: [char; 8] = [' ', '.', ',', '_', '\'', '’', '\u{a0}', '\u{202f}'];
/// A number before one of these is no answer.
const UNITS: &str = "s ms us µs μs ns sec secs second seconds millis milliseconds microseconds \
                     nanoseconds kb mb kib mib % robot robots";
/// Before 1 or 2, these name a part.
const PART_WORDS: &str = "part p pt star task puzzle problem";
/// The words that announce an answer, and the beginnings of those that announce some other number.
const ANSWER_WORDS: &str = "answer ans solution result load weight steps moves shortest fewest";
const ASIDE_STEMS: &str = "cycl period offset loop repeat spin iter time took elapsed duration \
                           state visit seen cache node example sample test key door size rock row";
const NO_ROUTE_WORDS: &str =
    "inf infinity ∞ none null nil nothing undefined unreachable impossible unsolvable -1";
/// The puzzle's own count of spins, which programs print beside the answer.
const BILLION: u64 = 1_000_000_000;

pub struct Number<'a> {
    /// `None` for what means that there is no route.
    pub value: Option<u64>,
    pub line: &'a str,
    /// What its line looks like: the mark that it starts with, its words and its count of numbers.
    pub wording: Rc<str>,
    /// The part whose answer its label calls it.
    pub part: Option<Part>,
    /// Whether the words round it make it a period, a count of states or the like.
    pub is_aside: bool,
}

/// Whether `text` is what a search prints when it has found no route: a word for infinity or for
/// nothing, or a number that stands for infinity.
#[must_use]
pub fn means_no_route(text: &str) -> bool {
    let is_infinite = |number: u64| {
        let is_near = |bits: u32| number.abs_diff(1 << bits) < 10_000;
        let is_round = |number: u64| number >= 1_000_000 && number == 10_u64.pow(number.ilog10());
        (30..=32).any(is_near) || number >= 1 << 52 || is_round(number) || is_round(number + 1)
    };
    is_among(NO_ROUTE_WORDS, text.to_lowercase().trim_start_matches('+'))
        || text.parse().is_ok_and(is_infinite)
}

/// The whole numbers of `text`, but for times, counts such as `26 keys`, and those in `Day 14, part 2`.
pub fn numbers(text: &str, day: Day, joins_groups: bool) -> Vec<Number<'_>> {
    // A program may print millions of lines. Its grids have no numbers, and of the others those in
    // the middle count only if they may name a part.
    let is_grid = |line: &str| line.contains('#') && !line.contains(|c: char| c.is_ascii_digit());
    let lines: Vec<&str> = text.lines().filter(|line| !is_grid(line)).collect();
    let middle = KEPT_LINES..lines.len().saturating_sub(KEPT_LINES);
    let names_part = |line: &str| ["part", "Part", "PART"].iter().any(|word| line.contains(word));
    let kept =
        lines.iter().enumerate().filter(|(at, line)| !middle.contains(at) || names_part(line));
    kept.flat_map(|(_, line)| in_line(line, day, joins_groups)).collect()
}

fn in_line(line: &str, day: Day, joins_groups: bool) -> Vec<Number<'_>> {
    let lowercase = line.to_lowercase();
    let mut rest = lowercase.as_str();
    let mut numbers = Vec::new();
    // The words so far, and where those since the last number start.
    let mut words: Vec<&str> = Vec::new();
    let mut own = 0;
    let is_letter = |c: char| c.is_alphabetic() || c == '∞';
    while let Some(start) = rest.find(|c: char| is_letter(c) || c.is_ascii_digit()) {
        let (gap, from) = rest.split_at(start);
        let is_word = from.starts_with(is_letter);
        let end = from.find(|c: char| if is_word { !is_letter(c) } else { !c.is_ascii_digit() });
        let token;
        (token, rest) = from.split_at(end.unwrap_or(from.len()));
        let label = words.get(own..).unwrap_or_default();
        let last = label.last().copied().unwrap_or_default();
        if let Some(name) = ordinal(last, gap, token, rest) {
            words.truncate(words.len() - usize::from(!last.is_empty()));
            words.push(name);
            continue;
        }
        let mut parts = label.iter().filter_map(|word| part_named(word));
        let part = parts.next().filter(|_| parts.next().is_none());

        let mut value = None;
        if !is_word {
            let separators = if part.is_some() { &SEPARATORS[..] } else { &SEPARATORS[2..] };
            (value, rest) = read_number(from, if joins_groups { separators } else { &[] });
        }
        // A dash is a sign unless it is glued to the token before.
        let is_negative =
            gap.ends_with('-') && (gap.len() > 1 || from.len() + 1 == lowercase.len());
        let spelt = value.map_or(token.into(), |value| value.to_string());
        let is_no_route = day == Day::Eighteen
            && (means_no_route(&if is_negative { format!("-{spelt}") } else { spelt })
                || last == "no" && is_among("route path solution way", token));
        let next = next_word(rest);
        let is_count = is_aside(next) && next.ends_with('s') && !gap.contains([':', '=']);
        if is_word && !is_no_route {
            words.push(token);
        } else if value == Some(BILLION) && !is_no_route {
            words.push("answer");
        } else if is_count || is_among(UNITS, next) {
            // Its noun says nothing of the next number.
            own = words.len() + 1;
        } else if is_no_route || value.is_some() && !is_negative {
            let is_glued = gap.is_empty() && !last.is_empty();
            let is_aside =
                (leads_aside(&words) && part.is_none() || leads_aside(label) || is_glued)
                    && !is_among("steps moves", next);
            // It is more of the label, or the start of a sum that leads to the answer.
            let goes_on = [":", " +", " *", " =", " ->"].iter().any(|sign| rest.starts_with(sign));
            let part = part.filter(|_| !is_aside && !goes_on);
            let value = value.filter(|_| !is_no_route);
            numbers.push((value, part, is_aside || is_no_route));
            own = words.len();
        }
    }
    // In `136 (part 1) 64 (part 2)`, no label belongs to the number after it.
    let has_labels_behind =
        words.len() > own && words.last().copied().and_then(part_named).is_some();
    words.retain(|word| !is_among(UNITS, word));
    let mark = line.trim_start().chars().next().filter(|first| !first.is_alphanumeric());
    let wording: Rc<str> = format!("{mark:?} {words:?} {}", numbers.len()).into();
    let numbers = numbers.into_iter().map(|(value, part, is_aside)| {
        let part = part.filter(|_| !has_labels_behind);
        Number { value, line, wording: Rc::clone(&wording), part, is_aside }
    });
    numbers.collect()
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_aside(word: &str) -> bool {
    ASIDE_STEMS.split(' ').any(|stem| word.starts_with(stem))
}

/// Whether the first of the `words` that announces anything announces no answer. So `spin 3 load 87`
/// is aside, and `load after 1000 spins: 64` is not.
fn leads_aside(words: &[&str]) -> bool {
    let first = words.iter().find(|word| is_aside(word) || is_among(ANSWER_WORDS, word));
    first.is_some_and(|word| is_aside(word))
}

fn next_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphabetic() && c != '%').next().unwrap_or_default()
}

fn part_named(word: &str) -> Option<Part> {
    match word {
        "part1" | "partone" | "parta" | "silver" => Some(Part::One),
        "part2" | "parttwo" | "partb" | "gold" => Some(Part::Two),
        _ => None,
    }
}

/// The one word for the likes of `Part two`, `answer 1:` and `Day 14`, where `word` is before `token`.
fn ordinal<'a>(word: &'a str, gap: &str, token: &str, after: &str) -> Option<&'a str> {
    let is_joined = gap.chars().all(|c| " _-#".contains(c));
    let is_heading = after.trim_start().starts_with([':', '=']);
    let is_part = is_among(PART_WORDS, word) || is_heading && is_among(ANSWER_WORDS, word);
    match token {
        "1" | "01" | "one" | "a" | "i" if is_joined && is_part => Some("part1"),
        "2" | "02" | "two" | "b" | "ii" if is_joined && is_part => Some("part2"),
        "14" | "18" if is_joined && word == "day" => Some(word),
        // As in `Teil 1: 136`.
        "1" | "2" if is_heading => Some(word),
        _ => None,
    }
}

/// The number that `text` starts with, unless it is a fraction or a time of day, and what follows.
fn read_number<'a>(text: &'a str, separators: &[char]) -> (Option<u64>, &'a str) {
    let past_digits = |text: &'a str| text.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut rest = past_digits(text);
    let has_leading_zero = text.starts_with('0');
    if let Some(separator) = rest.chars().next().filter(|c| separators.contains(c))
        && text.len() - rest.len() <= 3
        && !has_leading_zero
    {
        while let Some(group) = rest.strip_prefix(separator)
            && group.len() - past_digits(group).len() == 3
            && !(separator == ' ' && is_among(UNITS, next_word(&group[3..])))
        {
            rest = &group[3..];
        }
    }
    let digits = text[..text.len() - rest.len()].replace(SEPARATORS, "");
    let mut is_whole = !has_leading_zero || digits == "0";
    while let Some(more) = rest.strip_prefix(['.', ':']).filter(|more| past_digits(more) != *more) {
        is_whole &= rest.starts_with('.') && more.trim_start_matches('0') == past_digits(more);
        rest = past_digits(more);
    }
    (digits.parse().ok().filter(|_| is_whole), rest)
}
