use std::io::{BufRead, BufReader};
use std::process::{Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::{BOARD, Desk, ROLLKEY};

pub fn shell(desk: &Desk, script: &str) -> Output {
    desk.command("sh").args(["-c", script, ROLLKEY]).output().unwrap()
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let output = shell(&Desk::with(&[]), r#""$0" gen day14 --size 1000 | head -c 1"#);
    assert_eq!((output.stdout.len(), output.stderr.len()), (1, 0));
}

#[test]
fn an_endless_stream_of_any_kind_is_refused() {
    for stream in [r"tr '\0' . < /dev/zero", "yes ''", "cat /dev/zero"] {
        let output = shell(&Desk::with(&[]), &format!(r#"{stream} | "$0" day14"#));
        assert!(String::from_utf8_lossy(&output.stderr).contains("over the limit of 64 million"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let desk = Desk::with(&[("board", BOARD)]);
    for script in [r#""$0" day14 board > /dev/full"#, r#""$0" show board -o /dev/full"#] {
        let output = shell(&desk, script);
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
fn a_write_that_is_cut_short_leaves_no_file() {
    let desk = Desk::with(&[("board", BOARD)]);
    let output = shell(&desk, r#"ulimit -f 1; "$0" show board -o out.gif; echo $?; ls -A"#);
    assert_eq!(String::from_utf8_lossy(&output.stdout), "1\nboard\n");
}

#[test]
fn colour_is_for_those_who_want_it() {
    let desk = Desk::with(&[("board", BOARD)]);
    let has_colour = |setting: &str| {
        shell(&desk, &format!(r#"{setting} "$0" day14 board"#)).stdout.contains(&0x1b)
    };
    let settings = ["CLICOLOR_FORCE=", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 NO_COLOR=1"];
    assert_eq!(settings.map(has_colour), [false, true, false]);
}

/// The second input is a pipe that is fed only once the first result has been read.
#[test]
fn a_result_is_printed_before_the_next_input_is_read() {
    for options in ["--json", "--quiet", "--markdown", "--quiet --threads 1", "--repeat 1"] {
        let desk = Desk::with(&[("board", BOARD)]);
        shell(&desk, "mkfifo later");
        let mut command = desk.command(ROLLKEY);
        command.args(["day14", "board", "later"]).args(options.split(' '));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, printed) = mpsc::channel();
        thread::spawn(move || lines.map(Result::unwrap).try_for_each(|line| sender.send(line)));

        let first = printed.recv_timeout(Duration::from_secs(100));
        desk.write("later", BOARD);
        assert!(child.wait().unwrap().success() && first.is_ok(), "{options}");
    }
}

#[test]
fn it_goes_on_with_one_thread_where_no_other_can_be_started() {
    let desk = Desk::with(&[]);
    shell(&desk, r#""$0" gen day14 --size 1500 > board; "$0" gen day18 --size 801 > map"#);
    for arguments in ["day14 board --spins 9", "day14 board board --spins 1", "day18 map"] {
        let expected = shell(&desk, &format!(r#""$0" {arguments} -q --threads 1"#)).stdout;
        // No machine has room for a stack of this size.
        let script = format!(r#"RUST_MIN_STACK={} "$0" {arguments} -q"#, isize::MAX / 2);
        let output = shell(&desk, &script);
        assert!(output.status.success() && output.stdout == expected, "{output:?}");
    }
}
