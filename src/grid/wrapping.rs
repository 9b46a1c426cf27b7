//! Rows in string literals, and cells with spaces between them, as plain lines.

use std::iter;

use super::lines::{Line, Lines, line_break};

/// The quote of the string literals that hold all the rows of `text`, if some do.
pub fn quote_round_rows(text: &str) -> Option<char> {
    ['"', '\'', '`'].into_iter().find(|&quote| {
        let is_fence = quote == '`' && text.contains("```");
        let count = text.matches(quote).count();
        let end = line_break(text);
        let mut inside = text.split(quote).skip(1).step_by(2).flat_map(|it| rows_of(it, end));
        let mut outside = text.split(quote).step_by(2).flat_map(|it| it.split(end));
        // A raw string of Rust has a `#` outside each of its quotes.
        let is_row = |piece: &str| Line::new(text, piece).is_like_row();
        (!is_fence && count > 0 && count.is_multiple_of(2))
            && inside.any(is_row)
            && !outside.any(|piece| piece.trim().len() > "r#".len() && is_row(piece))
    })
}

/// The lines of `text`, cut at each `quote`. Rows touch only if they are of one literal, or of
/// one list with a literal for each.
pub fn literals(text: &str, quote: char) -> impl Lines<'_> {
    let end = line_break(text);
    text.split(quote).enumerate().flat_map(move |(index, piece)| {
        let (is_inside, blank) = (index % 2 == 1, Line::new(text, &piece[..0]));
        let is_glue = piece.chars().all(|c| c.is_whitespace() || matches!(c, ',' | '+' | '\\'));
        let stands_apart = if is_inside {
            piece.is_empty() || rows_of(piece, end).nth(1).is_some()
        } else {
            !is_glue || piece.matches(end).count() > 1
        };
        let border = stands_apart.then_some(blank);
        let rows =
            rows_of(piece, end).filter(move |row| stands_apart || is_inside && !row.is_empty());
        let rows = rows.map(|row| Line { indent: "", ..Line::new(text, row) });
        border.clone().into_iter().chain(rows).chain(border)
    })
}

/// The lines of a literal, which end in a line break, in the escape for one, or in both.
fn rows_of(literal: &str, end: char) -> impl Iterator<Item = &str> + Clone {
    literal.trim().split(end).flat_map(|line| {
        let line = line.trim_end().trim_end_matches('\\');
        let rows = line.strip_suffix("\\n").unwrap_or(line).split("\\n");
        rows.map(|row| row.trim_end_matches("\\r"))
    })
}

/// `lines` with their cells pushed together, if most rows have a space after each.
pub fn closed_up<'a>(lines: impl Lines<'a>) -> impl Lines<'a> {
    let rows = lines.clone().map(close_up).filter(Line::is_like_row);
    let lead: isize = rows.map(|row| if row.gaps > 0 { 1 } else { -1 }).sum();
    lines.map(move |line| if lead > 0 { close_up(line) } else { line })
}

/// Takes out the spaces for as long as they alternate with cells, so that damage stays in place.
fn close_up(line: Line<'_>) -> Line<'_> {
    let (pairs, _) = line.content.as_bytes().as_chunks();
    let is_spaced = |&&[cell, space]: &&[u8; 2]| cell.is_ascii_graphic() && space == b' ';
    let gaps = pairs.iter().take_while(is_spaced).count();
    let (spaced, rest) = line.content.split_at(2 * gaps);
    // One space with more after it is a word, as in `# Title`.
    if gaps == 0 || (gaps == 1 && rest.len() > 1) {
        return line;
    }
    let content: String = spaced.split(' ').chain(iter::once(rest)).collect();
    Line { content: content.into(), gaps, ..line }
}
