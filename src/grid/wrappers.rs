//! String literals, arrays and fences round a grid. Each is recognised whole, or refused.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::ops::Range;

use super::extent::{Layout, is_fence, is_like_row};
use super::lines::{Line, lines, span};

const QUOTES: [&str; 5] = ["\"\"\"", "'''", "\"", "'", "`"];
/// Openings with their closings. Prose has these unpaired, so they count only right before the grid.
const LEADS: [[&str; 2]; 4] = [["(", ")"], [" '", "'"], ["='", "'"], ["EOF", "EOF"]];

/// Where a wrapper is at fault, and why.
pub type Flaw = (usize, &'static str);

/// Blanks out all but the rows in the string literals of `original`, so that each row is a line at
/// its old offset, and gives their quotation mark. If anything like a row stands outside the
/// literals, the text stays as it is.
pub fn unquoted(original: &str) -> (Cow<'_, str>, Option<&'static str>) {
    // An escaped quote is a stray character, and ends no literal.
    let text = &*original.replace("\\\"", "\\?");
    let pieces = |quote: &'static str, are_literals: bool| {
        // The name of a field is no literal, and neither is what lies between two apostrophes.
        let ends_text = move |c: char| c == ':' || (quote == "'" && c.is_lowercase());
        let is_text =
            move |piece| text[span(text, piece).end + quote.len()..].starts_with(ends_text);
        let is_wanted =
            move |&(at, piece): &(usize, _)| (at % 2 == 1 && !is_text(piece)) == are_literals;
        text.split(quote).enumerate().filter(is_wanted).flat_map(|(_, piece)| rows_of(piece))
    };
    let is_row = |row: &str| lines(row).map(Line::closed_up).any(|line| is_like_row(&line));
    let quote = QUOTES.into_iter().find(|&quote| {
        let is_fence = quote == "`" && text.contains("```");
        // A raw string of Rust has a `#` outside each of its quotes.
        (text.contains(quote) && !is_fence && text.matches(quote).count().is_multiple_of(2))
            && pieces(quote, true).any(is_row)
            && !pieces(quote, false).any(|row| row.len() > "r#".len() && is_row(row))
    });
    let Some(quote) = quote else { return (original.into(), None) };
    let mut plain = String::with_capacity(text.len());
    for row in pieces(quote, true) {
        let between = &text[plain.len()..span(text, row).start];
        let filler = if joint(between).is_some() { '\r' } else { '\n' };
        plain.extend(repeat_n(filler, between.len() - 1).chain(['\n']));
        plain.push_str(row);
    }
    (plain.into(), Some(quote))
}

/// The lines of a literal, which end in a line break, in the escape for one, or in both.
fn rows_of(literal: &str) -> impl Iterator<Item = &str> {
    let lines = literal.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let rows = lines.flat_map(|line| line.strip_suffix('\\').unwrap_or(line).split("\\n"));
    rows.map(|row| row.trim_end_matches("\\r").trim()).filter(|row| !row.is_empty())
}

/// Counts the escaped line feeds, commas and real line feeds between two rows. It is `None` if
/// anything else, or more than one of a kind, parts the rows.
fn joint(between: &str) -> Option<[usize; 3]> {
    let is_glue = |(at, byte): (usize, u8)| {
        b"\"'`,+-\\ \t\r\n".contains(&byte)
            || b"nr".contains(&byte) && between[..at].ends_with('\\')
    };
    let counts = b"n,\n".map(|mark| between.bytes().filter(|&byte| byte == mark).count());
    (between.bytes().enumerate().all(is_glue) && counts.iter().all(|&count| count <= 1))
        .then_some(counts)
}

/// Refuses literals that are not one for each row, and an array that has other elements.
pub fn check_literals(text: &str, rows: &Layout<'_>, extent: Range<usize>) -> Result<(), Flaw> {
    let Some(quote) = rows.quote else { return Ok(()) };
    let mut spans = lines(&rows.text[extent]).map(|row| span(rows.text, row.whole.trim()));
    let Range { start, mut end } = spans.next().unwrap_or_default();
    let is_in_array = text[..start].contains('[');
    let mut usual = None;
    for row in spans {
        let [escapes, commas, feeds] = joint(&text[end..row.start]).unwrap_or_default();
        // An escape ends a row wherever it stands, and so does a comma, unless it parts cells.
        let is_row_end = escapes > 0 || (commas > 0 && rows.width > 1);
        let kind = (commas, escapes, is_row_end || feeds > 0, text[end..].starts_with('\\'));
        if *usual.get_or_insert(kind) != kind || (rows.width == 1 && !kind.2 && !is_in_array) {
            return Err((row.start, "these literals are not whole rows: give each row its own"));
        }
        end = row.end;
    }
    let before = text[..start].trim_end().strip_suffix(quote).unwrap_or_default().trim_end();
    let after = text[end..].trim_start().trim_start_matches("\\r").trim_start_matches("\\n");
    let after = after.strip_prefix(quote).unwrap_or_default().trim_start();
    let next = after.strip_prefix(',').unwrap_or(after).trim_start();
    let is_last = ["]", "}", ")", "//", "# "].iter().any(|end| next.starts_with(end));
    let has_next = (next != after || next.starts_with(quote)) && !next.is_empty() && !is_last;
    let previous = (before.ends_with(',') || before.ends_with(quote)).then(|| before.len() - 1);
    let is_array = usual.map_or(!before.ends_with(':'), |(commas, ..)| commas > 0);
    let other = previous.or_else(|| has_next.then(|| span(text, next).start)).filter(|_| is_array);
    other.map_or(Ok(()), |at| Err((at, "the array has an element here that is no row")))
}

/// Refuses a wrapper that stands on one side of `extent` and is missing on the other.
pub fn check_closed(text: &str, extent: &Range<usize>) -> Result<(), Flaw> {
    let sides = [&text[..extent.start], &text[extent.end..]];
    let count = |mark: &str| sides.map(|side| side.matches(mark).count());
    let is_odd = |[above, below]: [usize; 2]| (above + below) % 2 == 1;
    // A terminal's colour code has a `[` that is never closed.
    let is_open = |[open, close]: [&str; 2]| {
        let [opened, closed, codes] = [open, close, &format!("\x1b{open}")].map(count);
        (opened[0] > closed[0] + codes[0]) != (closed[1] + codes[1] > opened[1])
    };
    let lead = sides[0].trim_end_matches(|c: char| c.is_whitespace() || matches!(c, '\\' | '"'));
    let leads = [lead, lead.trim_end_matches('\'').trim_end()];
    let is_left_open = |[open, close]: [&str; 2]| {
        leads.iter().any(|lead| lead.ends_with(open)) && !sides[1].contains(close)
    };
    let is_cut = is_odd(sides.map(|side| lines(side).filter(is_fence).count()))
        || QUOTES.into_iter().any(|quote| quote != "'" && is_odd(count(quote)))
        || [["[", "]"], ["{", "}"]].into_iter().any(is_open)
        || (LEADS.into_iter().any(is_left_open) && !lead.ends_with(":("));
    let cause = "the quotes, brackets or fence round the grid are not whole: it may be cut short";
    if is_cut { Err((extent.end, cause)) } else { Ok(()) }
}
