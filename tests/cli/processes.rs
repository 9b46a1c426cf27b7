//! The copy for `--as`, and how rollkey and the programs that it runs share signals and a terminal.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::symlink;
use std::process::Child;
use std::time::{Duration, SystemTime};

use rustix::fs::{Mode, OFlags};
use rustix::pty;
use rustix::termios::{self, Winsize};

use crate::{BOARD, Desk, ROLLKEY, Run};

/// Makes the terminal the controlling one, which safe Rust cannot do. The alarm outlives `exec`,
/// and ends a script that hangs.
const LOGIN: &str = "
import fcntl, os, signal, sys, termios
os.setsid()
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
signal.alarm(60)
os.execvp('sh', ['sh', '-c'] + sys.argv[1:])";

/// Runs `script`, in which `$0` is rollkey, as the leader of a session in a terminal of 80 by 24.
pub fn log_in(desk: &Desk, script: &str) -> (File, Child) {
    let open = |path| {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        File::from(rustix::fs::open(path, flags, Mode::empty()).unwrap())
    };
    let terminal = open(c"/dev/ptmx".to_owned());
    pty::grantpt(&terminal).and_then(|()| pty::unlockpt(&terminal)).unwrap();
    let device = open(pty::ptsname(&terminal, []).unwrap());
    resize(&terminal, 80, 24);

    let mut python = desk.command("python3");
    python.args(["-Sc", LOGIN, script, ROLLKEY]).env("TERM", "xterm");
    python.stdin(device.try_clone().unwrap()).stdout(device.try_clone().unwrap());
    (terminal, python.stderr(device).spawn().unwrap())
}

pub fn resize(terminal: &File, ws_col: u16, ws_row: u16) {
    termios::tcsetwinsize(terminal, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
}

/// The exit status of a session, and the rest of what it shows.
fn log_out(mut terminal: impl Read, mut leader: Child) -> (Option<i32>, String) {
    let mut shown = Vec::new();
    // Linux ends the output with an error.
    let _ = terminal.read_to_end(&mut shown);
    (leader.wait().unwrap().code(), String::from_utf8_lossy(&shown).into())
}

/// A repository in which `day` is the current folder, with links of each kind.
fn repository() -> Desk {
    let desk = Desk::with(&[
        ("outside/in", "the user's own"),
        ("outside/six", "6"),
        ("repo/.git/HEAD", ""),
        ("repo/lib/main.py", "import helper"),
        ("repo/lib/helper.py", "print(8, 6)"),
        ("repo/day/target/eight", "8"),
        ("repo/day/board", BOARD),
    ]);
    for (link, target) in [
        ("sol.py", "../lib/main.py"),
        ("built", "target/eight"),
        ("data", "../../outside"),
        ("in", "../../outside/in"),
        ("broken", "nowhere"),
        ("loop", "."),
    ] {
        symlink(target, desk.path("repo/day").join(link)).unwrap();
    }
    desk
}

/// Runs the shell's `script` twice in a copy of the [`repository`]. It must print both answers.
#[track_caller]
fn race_in_copy(desk: &Desk, input: &str, script: &str) {
    let mut command = desk.command(ROLLKEY);
    command.current_dir(desk.path("repo/day"));
    let words = ["race", "board", "--repeat", "2", "--as", input, "--shell", "--run", script];
    let result = Run::of(command, words, b"");
    assert_eq!(result.status, 0, "{script}: {}", result.err);
}

#[test]
fn a_link_stays_a_link_and_leads_to_the_copy_or_else_to_the_original() {
    let desk = repository();
    race_in_copy(&desk, "new", "test -L broken -a -L loop && python3 sol.py");
    race_in_copy(&desk, "new", "test -L built -a -L data && echo $(cat built) $(cat data/six)");
    symlink(desk.path("repo/lib/main.py"), desk.path("repo/day/absolute.py")).unwrap();
    race_in_copy(&desk, "new", "echo changed > sol.py; echo changed > absolute.py; echo 8 6");
    assert_eq!(fs::read_to_string(desk.path("repo/lib/main.py")).unwrap(), "import helper");
}

#[test]
fn the_input_is_never_written_through_a_link() {
    let desk = repository();
    race_in_copy(&desk, "in", "cmp in board && echo 8 6");
    race_in_copy(&desk, "data/in", "cmp data/in board && echo 8 $(cat data/six)");
    race_in_copy(&desk, "data/more/in", "cmp data/more/in board && echo 8 6");
    // Nor through one that the program leaves for its next run.
    let relink = format!("rm -r data; ln -s '{}' data", desk.path("outside").display());
    race_in_copy(&desk, "data/in", &format!("cmp data/in board && echo 8 6; {relink}"));
    assert_eq!(fs::read_to_string(desk.path("outside/in")).unwrap(), "the user's own");
    assert_eq!(fs::read_dir(desk.path("outside")).unwrap().count(), 2);
}

#[test]
fn the_copy_keeps_the_times_of_files_and_folders() {
    let desk = repository();
    let paths = ["repo/lib/main.py", "repo/lib", "repo/day/board"];
    for (path, seconds) in paths.into_iter().zip([3000, 1000, 2000]) {
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        File::open(desk.path(path)).unwrap().set_modified(time).unwrap();
    }
    let times = "[os.stat(path).st_mtime for path in ['sol.py', '../lib', 'board']]";
    let check = format!("import os; assert {times} == [3000, 1000, 2000]; print(8, 6)");
    race_in_copy(&desk, "new", &format!("python3 -Sc \"{check}\""));
}

#[test]
fn ctrl_z_does_not_stop_the_leader_of_a_session() {
    // The program goes on only once rollkey has paused and resumed it. It blocks the signal first:
    // a handler could run just before the wait begins, which would then never end.
    let program = "
import signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCONT])
print('started', file=open('/dev/tty', 'w'), flush=True)
signal.sigwait([signal.SIGCONT])
print(8, 6)";
    let desk = Desk::with(&[("board", BOARD), ("waits.py", program)]);
    let race = r#"exec "$0" race board --repeat 1 --timeout 50 --run 'python3 -S waits.py'"#;
    let (terminal, mut leader) = log_in(&desk, race);
    let mut keyboard = terminal.try_clone().unwrap();
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        for line in BufReader::new(terminal).lines().map_while(Result::ok) {
            if line.contains("started") {
                std::io::Write::write_all(&mut keyboard, b"\x1a").unwrap();
            }
        }
        sender.send(())
    });
    // The alarm cannot end a stopped process.
    if ended.recv_timeout(Duration::from_secs(70)).is_err() {
        leader.kill().unwrap();
    }
    assert!(leader.wait().unwrap().success());
}

#[test]
fn a_program_that_wants_the_terminal_is_told_so() {
    let desk = Desk::with(&[("board", BOARD)]);
    for command in ["race board", "test day14"] {
        for script in ["read line < /dev/tty", "stty -echo < /dev/tty; true"] {
            let line = format!(r#"exec "$0" {command} --timeout 1000 --shell --run '{script}'"#);
            let (terminal, leader) = log_in(&desk, &line);
            let (status, shown) = log_out(terminal, leader);
            assert!(
                shown.contains("wants the terminal") && !shown.contains("--timeout"),
                "{shown}"
            );
            assert_eq!(status, Some(2));
        }
    }
}

#[test]
fn only_a_live_process_counts_as_left_running() {
    // `WNOWAIT` waits for the child's end, and leaves it a zombie.
    let zombie =
        "import os; os.waitid(os.P_PID, os.fork() or os._exit(0), os.WEXITED | os.WNOWAIT)";
    let desk = Desk::with(&[("zombie.py", zombie)]);
    for (ending, is_left) in [("exec python3 -S zombie.py", false), ("sleep 1000 &", true)] {
        let script = format!("'{ROLLKEY}' day14 -q; {ending}");
        let words = ["test", "day14", "--cases", "2", "--shell", "--run", &script];
        let result = Run::of(desk.command(ROLLKEY), words, b"");
        assert_eq!(result.status, 0, "{}", result.out);
        assert_eq!((result.out + &result.err).contains("processes running"), is_left, "{ending}");
    }
}

#[test]
fn a_program_is_run_although_sigchld_was_ignored_at_the_start() {
    let start = "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); \
                 os.execv(sys.argv[1], sys.argv[1:])";
    let words = ["-Sc", start, ROLLKEY, "race", "board", "--repeat", "1", "--run", "echo 8 6"];
    let desk = Desk::with(&[("board", BOARD)]);
    let result = Run::of(desk.command("python3"), words, b"");
    assert_eq!(result.status, 0, "{}", result.err);
}
