//! The *fields* of a program's output: whatever could be an answer, each with its label.

use rollkey::{Day, Part};

/// What people put between groups of three digits.
const SEPARATORS: [char; 8] = [',', '_', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}'];
const UNITS: &str = "s ms us µs μs ns sec secs second seconds millis milliseconds microseconds \
                     nanoseconds kb mb kib mib %";
/// Before 1 or 2, these name a part.
const PART_WORDS: &str = "part p pt star task puzzle problem";
const ANSWER_WORDS: &str = "answer ans solution result load total sum weight steps moves \
                            shortest fewest minimum min best path distance";
const FILLER_WORDS: &str = "the to for is on day aoc final north support beams";
/// The beginnings of words that announce some other number than an answer.
const ASIDE_STEMS: &str = "cycl period offset loop repeat spin iter time took elapsed state \
                           visit seen cache node example sample test key door size rock row";
const NO_ROUTE_WORDS: &str =
    "inf infinity ∞ none null nil nothing undefined unreachable impossible unsolvable -1";
/// How many words before a field are its label.
const LABEL_WORDS: usize = 8;

pub struct Field {
    /// `None` for a word that says that there is no route.
    pub value: Option<u64>,
    /// The words before it on its line, with `#` for numbers between them.
    pub label: String,
    /// The part whose answer the label calls it.
    pub name: Option<Part>,
    /// Whether the words round it make it a period, a count of states or the like.
    pub is_aside: bool,
}

/// Whether `text` is what a search prints when it has found no route: a word for infinity or for
/// nothing, or a number that stands for infinity.
pub fn means_no_route(text: &str) -> bool {
    let is_infinite = |number: u64| {
        let is_near = |limit: u64| number.abs_diff(limit) < 10_000;
        let is_round = |it: u64| it >= 1_000_000 && it == 10_u64.pow(it.ilog10());
        [30, 31, 32].into_iter().any(|bits| is_near(1 << bits))
            || number >= 1 << 52
            || is_round(number)
            || is_round(number + 1)
    };
    is_among(NO_ROUTE_WORDS, text.to_lowercase().trim_start_matches('+'))
        || text.parse().is_ok_and(is_infinite)
}

/// The fields of `text`. Times, fractions and the numbers in `Day 14, part 2` are none. The `right`
/// answers only decide whether the likes of `136,164` are one number or two.
pub fn fields(text: &str, day: Day, right: &[u64]) -> Vec<Field> {
    let mut fields = Vec::new();
    let is_map_row = |line: &str| line.starts_with('#') && line.trim_end().ends_with('#');
    let text = text.to_lowercase();
    for line in text.lines().filter(|line| !is_map_row(line) || line.contains(' ')) {
        let mut words: Vec<&str> = Vec::new();
        let first = fields.len();
        let mut done = 0;
        while let Some(Token { gap, text: token, number, after }) = next_token(line, done, right) {
            done = line.len() - after.len();
            let last = words.last().copied().unwrap_or_default();
            if let Some(name) = ordinal(last, gap, token, after) {
                words.pop();
                words.push(name);
                continue;
            }
            // As in `Teil 1: 136` and `Part 1/2: 136 64`.
            if matches!(token, "1" | "2") && after.starts_with(':') {
                words.push(token);
                continue;
            }
            let is_lack = last == "no" && is_among("route path solution way", token);
            let is_no_route = day == Day::Eighteen
                && (is_lack || means_no_route(&number.map_or(token.into(), |it| it.to_string())));
            let next = after.trim_start().split(|c: char| !c.is_alphabetic() && c != '%').next();
            let next = next.unwrap_or_default();
            let is_measure = is_among(UNITS, next);
            if number.is_none() && !is_no_route {
                let is_word = token.starts_with(char::is_alphabetic) && !is_among(UNITS, token);
                words.extend(is_word.then_some(token));
            } else if !is_measure && (is_no_route || number != Some(1_000_000_000)) {
                words.truncate(words.len() - usize::from(is_lack));
                let is_glued = gap.is_empty() && !words.is_empty();
                let mut field = Field::new(number.filter(|_| !is_no_route), &words, next);
                field.is_aside |= is_glued;
                // It is more of the label, or the start of a sum that leads to the answer.
                field.name.take_if(|_| {
                    [":", " +", " *", " =", " ->"].iter().any(|it| after.starts_with(it))
                });
                fields.push(field);
                words.extend((last != "#").then_some("#"));
            }
        }
        // In `136 (part 1) 64 (part 2)`, no name belongs to the number after it.
        if words.first() == Some(&"#") && words.last().is_some_and(|it| part_named(it).is_some()) {
            fields[first..].iter_mut().for_each(|field| field.name = None);
        }
    }
    fields
}

impl Field {
    /// The field after the `words` of its line, and before the word `next`.
    fn new(value: Option<u64>, words: &[&str], next: &str) -> Self {
        let words = &words[words.len().saturating_sub(LABEL_WORDS)..];
        let own = words.rsplit(|&word| word == "#").next().unwrap_or_default();
        let is_aside = |word: &str| ASIDE_STEMS.split(' ').any(|stem| word.starts_with(stem));
        let is_telling = |word: &str| is_among(ANSWER_WORDS, word) || part_named(word).is_some();
        let is_plain = |word: &str| is_telling(word) || is_among(FILLER_WORDS, word);
        let is_bare = own.iter().all(|word| is_plain(word))
            && (next.is_empty() || is_plain(next) || is_among(PART_WORDS, next) || value.is_none());
        let mut names = own.iter().filter_map(|word| part_named(word));
        let has_aside = words.iter().chain([&next]).any(|word| is_aside(word));
        Self {
            value,
            label: words.strip_suffix(&["#"]).unwrap_or(words).join(" "),
            name: names.next().filter(|_| is_bare && names.next().is_none()),
            is_aside: has_aside && !own.iter().any(|word| is_telling(word)),
        }
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

fn part_named(word: &str) -> Option<Part> {
    match word {
        "part1" | "partone" | "parta" | "silver" => Some(Part::One),
        "part2" | "parttwo" | "partb" | "gold" => Some(Part::Two),
        _ => None,
    }
}

/// The one word for the likes of `Part two`, `answer 1:` and `Day 14`.
fn ordinal(word: &str, gap: &str, token: &str, after: &str) -> Option<&'static str> {
    let is_joined = gap.chars().all(|c| " _-#".contains(c));
    let is_heading = after.trim_start().starts_with([':', '=']);
    let is_part =
        is_among(PART_WORDS, word) || is_heading && is_among("answer ans solution result", word);
    match token {
        "1" | "01" | "one" | "a" | "i" if is_joined && is_part => Some("part1"),
        "2" | "02" | "two" | "b" | "ii" if is_joined && is_part => Some("part2"),
        "14" | "18" if is_joined && word == "day" => Some("day"),
        _ => None,
    }
}

/// A word or a number, in its line.
struct Token<'a> {
    /// What stands between the token before and this one.
    gap: &'a str,
    text: &'a str,
    /// Its value, if it is a whole number and not negative.
    number: Option<u64>,
    after: &'a str,
}

/// The first token of `line` from the byte `from` on.
fn next_token<'a>(line: &'a str, from: usize, right: &[u64]) -> Option<Token<'a>> {
    let is_letter = |c: char| c.is_alphabetic() || c == '∞';
    let start = from + line[from..].find(|c: char| is_letter(c) || c.is_ascii_digit())?;
    let rest = &line[start..];
    let letters = rest.find(|c| !is_letter(c)).unwrap_or(rest.len());
    let (length, number) = if letters > 0 { (letters, None) } else { read_number(rest, right) };
    let is_gap = |c: char| c.is_whitespace() || ":=([,".contains(c);
    let before_sign = line[..start].strip_suffix('-').filter(|_| letters == 0);
    let is_negative = before_sign.is_some_and(|it| it.is_empty() || it.ends_with(is_gap));
    let (before, after) = line.split_at(start + length);
    let (gap, text) = before[from..].split_at(start - from - usize::from(is_negative));
    Some(Token { gap, text, number: number.filter(|_| !is_negative), after })
}

/// The length of the number that `text` starts with, and its value if it is whole.
fn read_number(text: &str, right: &[u64]) -> (usize, Option<u64>) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(text);
    let separator = text[end..].chars().next().filter(|c| SEPARATORS.contains(c));
    if let Some(separator) = separator.filter(|_| end <= 3 && !text.starts_with('0')) {
        let mut joined = end;
        while text[joined..].strip_prefix(separator).is_some_and(|group| digits(group) == 3) {
            joined += separator.len_utf8() + 3;
        }
        let is_right = |digits: &str| digits.parse().is_ok_and(|it| right.contains(&it));
        let all = text[..joined].replace(separator, "");
        let is_one = if matches!(separator, ' ' | '.') {
            right.iter().any(|answer| answer.to_string().len() == all.len())
        } else {
            is_right(&all) || !text[..joined].split(separator).any(is_right)
        };
        end = if is_one { joined } else { end };
    }
    let fraction = text[end..].strip_prefix('.').map_or("", |rest| &rest[..digits(rest)]);
    let is_whole = fraction.bytes().all(|digit| digit == b'0');
    let value = text[..end].replace(SEPARATORS, "").parse().ok().filter(|_| is_whole);
    (end + fraction.len() + usize::from(!fraction.is_empty()), value)
}
