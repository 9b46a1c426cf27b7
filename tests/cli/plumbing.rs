use std::process::{Command, Output};

use crate::{BOARD, Desk};

pub fn shell(desk: &Desk, script: &str) -> Output {
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_rollkey")]).env_remove("NO_COLOR");
    command.current_dir(&desk.0).output().unwrap()
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let output = shell(&Desk::with(&[]), r#""$0" gen day14 --size 1000 | head -c 1"#);
    assert_eq!((output.stdout.len(), output.stderr.len()), (1, 0));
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
