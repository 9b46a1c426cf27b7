//! Values as text, and a user's text kept as text.

use std::time::Duration;

/// Whether a terminal would obey `c` rather than show it.
pub fn is_control(c: char) -> bool {
    let reorders_or_breaks = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || reorders_or_breaks
}

/// `text` with its control characters spelled out.
pub fn printable(text: &str) -> String {
    escaped(text, is_control, |c| c.escape_default().to_string())
}

/// Printable `text` that Markdown shows as it is.
pub fn markdown(text: &str) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || "@:#_+-./".contains(c);
    let characters: Vec<char> = printable(text).chars().collect();
    let pieces = characters.chunk_by(|&a, &b| is_in_word(a) == is_in_word(b));
    let safe = pieces.map(String::from_iter).map(|piece| {
        // Sites look for mentions, emoji and links even in escaped text, but not in code.
        let has_emoji = piece.matches(':').count() > 1;
        if has_emoji || ["@", "#", "://", "www."].iter().any(|mark| piece.contains(mark)) {
            format!("`{piece}`")
        } else {
            escaped(&piece, |c| "\\`*_[]<>|&~$".contains(c), |c| format!("\\{c}"))
        }
    });
    safe.collect()
}

/// Printable `text` of at most `most` characters. The middle goes, since paths differ at the end.
pub fn shortened(text: &str, most: usize) -> String {
    let mut characters: Vec<char> = printable(text).chars().collect();
    if characters.len() > most {
        characters.splice(most / 3..most / 3 + characters.len() - most + 3, ['.'; 3]);
    }
    characters.into_iter().collect()
}

/// Printable `text` in indented lines that fit a terminal of 80 columns.
pub fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(80).break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options.initial_indent(indent).subsequent_indent(indent))
        + "\n"
}

/// The digits of a whole number that is written like `1,500`, `1 500`, `1500.0` or `1.5e3`.
pub fn plain_digits(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let groups: Vec<&str> = whole.split(|c: char| ",'’".contains(c) || c.is_whitespace()).collect();
    let is_grouped = groups.len() == 1
        || ((1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3));
    let fraction = fraction.trim_end_matches('0');
    let zeros = usize::from(exponent.parse::<u8>().ok()?).checked_sub(fraction.len())?;
    let digits = groups.concat() + fraction + &"0".repeat(zeros);
    let is_number = !whole.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_grouped && is_number).then_some(digits)
}

/// `count` with its noun.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn escaped(text: &str, is_special: fn(char) -> bool, escape: fn(char) -> String) -> String {
    let mut result = String::with_capacity(text.len());
    for c in text.chars() {
        if is_special(c) { result.push_str(&escape(c)) } else { result.push(c) }
    }
    result
}

/// A time to three digits, in the unit that suits it.
pub fn duration(time: Duration) -> String {
    let nanoseconds = time.as_nanos();
    let (scale, unit) = match nanoseconds {
        ..1_000_000 => (1_000, "µs"),
        1_000_000..1_000_000_000 => (1_000_000, "ms"),
        _ => (1_000_000_000, "s"),
    };
    let (whole, hundredths) = (nanoseconds / scale, nanoseconds % scale * 100 / scale);
    match whole {
        ..10 => format!("{whole}.{hundredths:02} {unit}"),
        10..100 => format!("{whole}.{} {unit}", hundredths / 10),
        _ => format!("{whole} {unit}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_digits() {
        let shown = [50, 21_349, 999_999, 1_050_000, 120_000_000_000].map(Duration::from_nanos);
        assert_eq!(shown.map(duration), ["0.05 µs", "21.3 µs", "999 µs", "1.05 ms", "120 s"]);
    }
}
