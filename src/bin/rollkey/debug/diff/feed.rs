//! The text of a log as it comes. Another thread reads it, so that the time limit holds even while
//! the program is silent.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use anyhow::{Context, Result, anyhow};
use rollkey::Resources;

const CHUNK: usize = 1 << 16;
const OUT_OF_TIME: &str = "the comparison ran out of time";

/// The file at `path`, or else standard input, in pieces that may end anywhere.
pub fn chunks(
    path: Option<PathBuf>,
    limits: &Resources,
) -> Result<impl Iterator<Item = Result<String>>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::Builder::new()
        .spawn(move || send_chunks(path, &sender).map_err(|error| sender.send(Err(error))))?;
    Ok(iter::from_fn(move || match time_left(limits).map(|left| receiver.recv_timeout(left)) {
        Ok(Ok(chunk)) => Some(chunk),
        Ok(Err(RecvTimeoutError::Disconnected)) => None,
        _ => Some(Err(anyhow!(OUT_OF_TIME))),
    }))
}

fn send_chunks(path: Option<PathBuf>, sender: &SyncSender<Result<String>>) -> Result<()> {
    let mut log: Box<dyn Read> = match path {
        Some(path) => Box::new(File::open(&path).with_context(|| path.display().to_string())?),
        None => Box::new(io::stdin()),
    };
    // It turns to UTF-16 after a byte-order mark.
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let mut bytes = vec![0; CHUNK];
    while let length @ 1.. = log.read(&mut bytes).context("cannot read the log")? {
        // A byte gives at most three, and a character can be left over from the last chunk.
        let mut text = String::with_capacity(3 * (length + 4));
        let _ = decoder.decode_to_string(&bytes[..length], &mut text, false);
        sender.send(Ok(text))?;
    }
    Ok(())
}

pub fn time_left(limits: &Resources) -> Result<Duration> {
    let left = |deadline: Instant| deadline.checked_duration_since(Instant::now());
    limits.deadline.map_or(Some(Duration::MAX), left).context(OUT_OF_TIME)
}
