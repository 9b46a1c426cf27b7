//! How one run of a program went, and what it printed as plain text.

use std::process::ExitStatus;
use std::time::Duration;

use anstream::adapter::strip_str;

use crate::io::text::duration;

pub struct Run {
    /// `None` if it was ended at the time limit.
    pub status: Option<ExitStatus>,
    pub time: Duration,
    /// Standard output as plain text. If it is very long, a line `…` stands for its middle.
    pub out: String,
    /// The same of standard error.
    pub err: String,
    /// The bytes in the whole of both.
    pub printed: u64,
    /// Whether it ended before processes that it had started.
    pub left_children: bool,
}

impl Run {
    /// What it did, unless it ended well.
    pub fn mishap(&self) -> Option<String> {
        let time = duration(self.time);
        match (self.status, self.printed / 1_000_000) {
            (Some(status), _) if status.success() => None,
            (Some(status), _) => Some(format!("failed with {status}")),
            (None, 0) => Some(format!("did not end in {time}")),
            (None, megabytes) => Some(format!("printed {megabytes} MB and did not end in {time}")),
        }
    }
}

/// What a terminal shows of `text`, without colours. A move of the cursor becomes white space, so
/// that it parts the numbers on its two sides.
pub fn plain_text(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\r', '\x08'], "\n");
    let mut plain = String::with_capacity(text.len());
    let mut start = 0;
    for (at, _) in text.match_indices('\x1b') {
        if let Some(gap) = gap_for(&text[at + 1..]) {
            plain.extend(strip_str(&text[start..at]));
            plain.push(gap);
            start = at;
        }
    }
    plain.extend(strip_str(&text[start..]));
    plain
}

/// The white space that stands for the escape sequence at the start of `sequence` (ECMA-48).
fn gap_for(sequence: &str) -> Option<char> {
    let Some(control) = sequence.strip_prefix('[') else {
        return sequence.starts_with(['8', 'c', 'D', 'E', 'M']).then_some('\n');
    };
    let (parameters, rest) = control.split_at(control.find(|c| !('0'..='?').contains(&c))?);
    match (parameters, rest.chars().next()?) {
        // Colours, modes and erasing to the right leave the text and the cursor where they are.
        (_, 'm' | 'h' | 'l' | 's') | ("" | "0", 'K') => None,
        ("" | "0" | "1", 'G') => Some('\n'),
        (_, 'C' | 'G') => Some(' '),
        _ => Some('\n'),
    }
}
