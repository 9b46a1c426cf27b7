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
    escaped(&printable(text), |c| "\\`*_[]<>|&~#$".contains(c), |c| format!("\\{c}"))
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

    #[test]
    fn a_name_stays_text() {
        assert_eq!(printable("é\x1b[0m\n\u{202e}"), r"é\u{1b}[0m\n\u{202e}");
        assert_eq!(markdown("a|<b>_\t"), r"a\|\<b\>\_\\t");
    }
}
