//! One run of a process group, within a time limit.

use std::io::PipeReader;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, read, retry_on_intr};
use rustix::process::{
    Pid, Signal, WaitOptions, kill_process, kill_process_group, test_kill_process_group, waitpid,
};
use signal_hook::consts::{SIGTTIN, SIGTTOU};

use super::run::{Run, plain_text};
use crate::io::signals::{self, Leftover, clock};

/// How long the output is read after the program's end, if its children hold the pipes open.
const GRACE: Duration = Duration::from_millis(50);
/// The longest single wait. macOS refuses one of more than `c_int::MAX` milliseconds.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

pub fn run(mut command: Command, timeout: Duration) -> io::Result<Run> {
    let (out, out_writer) = io::pipe()?;
    let (err, err_writer) = io::pipe()?;
    // This pipe closes when the program ends, so that one `poll` waits for everything.
    let (ended, running) = io::pipe()?;
    let mut streams =
        [out, err, ended].map(|pipe| Stream { pipe: Some(pipe), ..Stream::default() });
    command.stdout(out_writer).stderr(err_writer).process_group(0);
    LazyLock::force(&INHERITED);

    let start = clock();
    // `command` is dropped here, and with it rollkey's ends of the program's pipes.
    let group = signals::guard(move || Ok(ProcessGroup(Pid::from_child(&command.spawn()?))))?;
    let pid = group.0;
    let waiter = thread::Builder::new().spawn(move || {
        let _running = running;
        wait_for(pid).map(|status| (status, clock().saturating_sub(start)))
    })?;
    let is_in_time = read_until(&mut streams, start.saturating_add(timeout), &[2])?;
    if is_in_time {
        read_until(&mut streams, clock() + GRACE, &[0, 1])?;
    } else {
        let _ = kill_process(pid, Signal::KILL);
    }
    let (status, time) = waiter.join().map_err(|_| io::Error::other("cannot wait for it"))??;
    let left_children = is_in_time && group.has_members();
    drop(group);
    // What is still in the pipes, however late rollkey was to read it.
    read_until(&mut streams, clock() + GRACE, &[0, 1])?;

    let [out, err, _] = streams;
    Ok(Run {
        status: is_in_time.then_some(status),
        time: if is_in_time { time } else { timeout },
        printed: out.length + err.length,
        out: out.into_text(),
        err: err.into_text(),
        left_children,
    })
}

/// Waits for the program to end. Its group is in the background, so the terminal stops it for good
/// if it reads there or sets the modes.
fn wait_for(pid: Pid) -> io::Result<ExitStatus> {
    loop {
        let Some((_, status)) = retry_on_intr(|| waitpid(Some(pid), WaitOptions::UNTRACED))? else {
            continue;
        };
        match status.stopping_signal() {
            None => return Ok(ExitStatus::from_raw(status.as_raw())),
            Some(SIGTTIN | SIGTTOU) => {
                return Err(io::Error::other(
                    "it wants the terminal (/dev/tty), which it cannot have under rollkey: \
                     turn off its prompts and animations",
                ));
            }
            Some(_) => {}
        }
    }
}

/// Reads all streams until the `awaited` ones close, and says whether they did by the deadline.
fn read_until(streams: &mut [Stream], deadline: Duration, awaited: &[usize]) -> io::Result<bool> {
    let is_done = |streams: &[Stream]| awaited.iter().all(|&index| streams[index].pipe.is_none());
    let mut buffer = vec![0; 1 << 16];
    while !is_done(streams) {
        let left = deadline.saturating_sub(clock());
        let wait = Timespec::try_from(left.min(LONGEST_WAIT)).map_err(io::Error::other)?;
        let open = streams.iter().filter_map(|stream| stream.pipe.as_ref());
        let mut polled: Vec<_> = open.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        match poll(&mut polled, Some(&wait)) {
            Err(Errno::INTR) => continue,
            result => result?,
        };
        let are_ready: Vec<bool> = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let open = streams.iter_mut().filter(|stream| stream.pipe.is_some());
        for (stream, _) in open.zip(are_ready).filter(|&(_, is_ready)| is_ready) {
            match stream.pipe.as_ref().map_or(Ok(0), |pipe| read(pipe, &mut buffer[..])) {
                Ok(0) => stream.pipe = None,
                Err(Errno::INTR) => {}
                length => stream.add(&buffer[..length?]),
            }
        }
        if left.is_zero() {
            return Ok(is_done(streams));
        }
    }
    Ok(true)
}

/// A pipe, until it closes, and the start and the end of what came through it.
#[derive(Default)]
struct Stream {
    pipe: Option<PipeReader>,
    /// How many bytes came.
    length: u64,
    head: Vec<u8>,
    tail: Vec<u8>,
}

impl Stream {
    /// About this many bytes are kept at each end: 800 boards of the official size.
    const KEPT: usize = 8 << 20;

    fn add(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        self.tail.extend(bytes);
        if self.tail.len() > 2 * Self::KEPT {
            // A cut inside a line could make a number that was never printed.
            let line = self.tail[Self::KEPT..].iter().position(|&byte| byte == b'\n');
            let cut = Self::KEPT + line.unwrap_or(0);
            if self.head.is_empty() {
                self.head = [&self.tail[..cut], "\n…".as_bytes()].concat();
            }
            self.tail.drain(..cut);
        }
    }

    fn into_text(mut self) -> String {
        self.head.append(&mut self.tail);
        plain_text(&String::from_utf8_lossy(&self.head))
    }
}

/// The process group of a running program, and on Linux the processes that have left it.
struct ProcessGroup(Pid);

impl ProcessGroup {
    fn has_members(&self) -> bool {
        // Waiting removes a zombie, which would count as a member of the group.
        let is_running = |pid| matches!(waitpid(Some(pid), WaitOptions::NOHANG), Ok(None));
        adopted().any(is_running) || test_kill_process_group(self.0).is_ok()
    }
}

impl Leftover for ProcessGroup {
    fn clean_up(&self) {
        let _ = kill_process_group(self.0, Signal::KILL);
        // The children of each process that is killed become rollkey's, so the list is read anew.
        while let Some(pid) = adopted().find(|&pid| kill_process(pid, Signal::KILL).is_ok()) {
            let _ = waitpid(Some(pid), WaitOptions::empty());
        }
    }

    fn pause(&self) {
        let _ = kill_process_group(self.0, Signal::STOP);
    }

    fn resume(&self) {
        let _ = kill_process_group(self.0, Signal::CONT);
    }
}

/// The children that rollkey was started with, such as a shell's `<(…)`. From here on, a process
/// that leaves its group becomes a child of rollkey when its parent ends.
static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    children()
});

fn adopted() -> impl Iterator<Item = Pid> {
    children().into_iter().filter(|pid| !INHERITED.contains(pid))
}

/// The children of rollkey. Only Linux lists them.
fn children() -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", process::id()));
    let list = list.unwrap_or_default();
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_output_keeps_whole_lines_at_both_ends() {
        let mut stream = Stream::default();
        let lines = "123456\n".repeat(10_000);
        (0..400).for_each(|_| stream.add(lines.as_bytes()));
        stream.add(b"end");
        let text = stream.into_text();
        assert!(text.len() <= 3 * Stream::KEPT && text.ends_with("end"));
        assert_eq!(text.lines().filter(|&line| line != "123456").collect::<Vec<_>>(), ["…", "end"]);
    }
}
