//! The day of a text, and texts that are no input at all.

use super::lines::{Line, Lines, lines};
use super::wrapping::{closed_up, literals, quote_round_rows};
use crate::error::{Error, InputKind};
use crate::puzzle::{Day, MAX_CELLS};

impl Day {
    /// The day that `text` is most likely an input of, even if it is damaged or has other text
    /// round its grid.
    #[must_use]
    pub fn of(text: &str) -> Self {
        let rows = lines(text).filter(|line| !line.is_blank());
        let width = rows.clone().next().map_or(0, |row| row.width());
        let is_row =
            |row: Line<'_>| row.width() == width && row.strays(Self::Eighteen).next().is_none();
        let found = if text.contains('@') && rows.clone().all(is_row) {
            None
        } else if let Some(quote) = quote_round_rows(text) {
            day_of(closed_up(literals(text, quote)).filter(Line::is_like_row))
        } else {
            day_of(closed_up(lines(text)).filter(Line::is_like_row))
        };
        found.or_else(|| day_of(rows)).unwrap_or(Self::Fourteen)
    }
}

fn day_of<'a>(rows: impl Lines<'a>) -> Option<Day> {
    let mut counts = [0_usize; 256];
    rows.for_each(|row| row.content.bytes().for_each(|byte| counts[usize::from(byte)] += 1));
    let count = |byte: u8| counts[usize::from(byte)];
    let rocks = count(b'O') + count(b'o');
    // `@` comes just before `A`.
    let marks = (b'@'..=b'Z').chain(b'a'..=b'z').map(count).sum::<usize>() - rocks;
    // Door O may repeat and so outnumber the other marks, but key o may not.
    let has_key_o = count(b'@') > 0 && count(b'o') == 1;
    let is_map = has_key_o || (marks > 0 && marks >= rocks);
    (counts != [0; 256]).then_some(if is_map { Day::Eighteen } else { Day::Fourteen })
}

/// Refuses what is not worth reading line by line.
pub fn check_readable(text: &str) -> Result<(), Error> {
    const SAMPLE: usize = 1024;
    let count = |wanted: fn(&char) -> bool| text.chars().take(SAMPLE).filter(wanted).count();
    let (all, nuls) = (count(|_| true), count(|&c| c == '\0'));
    // Text in another encoding has bytes that are not UTF-8, and text in colour has escapes.
    let controls = count(|&c| c.is_control() && !c.is_whitespace() && c != '\x1b');
    let undecoded = count(|&c| c == char::REPLACEMENT_CHARACTER);

    let (kind, cause) = if nuls >= 2 && controls == nuls && all.abs_diff(2 * nuls) <= 1 {
        let cause = "every other byte is NUL: is this UTF-16 without its byte-order mark?";
        (InputKind::Binary, cause.into())
    } else if controls >= 2 && controls + undecoded > all / 10 + 2 {
        (InputKind::Binary, "this is an encrypted or other binary file, not text".into())
    } else if text.bytes().filter(u8::is_ascii_graphic).count() > MAX_CELLS {
        let millions = MAX_CELLS / 1_000_000;
        (InputKind::TooLarge, format!("the input is over the limit of {millions} million cells"))
    } else {
        return Ok(());
    };
    Err(Error::input(kind, cause))
}

pub fn login_reply(text: &str) -> Option<Error> {
    let cause = "this is the site's \"please log in\" reply, not a puzzle input: \
                 log in and download the input again";
    let is_reply = ["log in", "Log in", "Log In"].iter().any(|words| text.contains(words));
    is_reply.then(|| Error::input(InputKind::LoginReply, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_content_tells_the_day() {
        for board in ["O.#\n..O", "o.#\n..o", "...", "OO@\nO.#", "OOx\nO.#", "Board\nO.#.."] {
            assert_eq!(Day::of(board), Day::Fourteen, "{board}");
        }
        for map in ["@", "#a.@#", "o@OOOO", "#a.A#", "ab\nOO\nO@", "Too cool\n\n#@#"] {
            assert_eq!(Day::of(map), Day::Eighteen, "{map}");
        }
    }
}
