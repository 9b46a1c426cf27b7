use crate::{BOARD, Desk};

/// Races a shell script of one line.
fn race(line: &str) -> crate::Run {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::with(&[("board", BOARD)]);
    // Written by another process, so that no thread of this one holds it open while it runs.
    let write = format!("printf '#!/bin/sh\\n{line}\\n' > rival");
    std::process::Command::new("sh").args(["-c", &write]).current_dir(&desk.0).status().unwrap();
    std::fs::set_permissions(desk.path("rival"), PermissionsExt::from_mode(0o755)).unwrap();
    desk.run("race ./rival board --repeat 2 --markdown", "")
}

#[test]
fn a_rival_with_the_right_answers_is_timed() {
    let result = race("test -f $1 -a $2 = 2 && echo 8 6 5000000000 6000000000");
    assert!(result.out.contains("| board | 5.00 s |") && result.out.contains("| median |"));
    assert_eq!(result.status, 0);
}

#[test]
fn any_other_rival_is_reported() {
    race("echo 8 5 1 1").fails(1, "gives 5 for part 2, not 6");
    race("echo 8 6").fails(1, "must print");
    race("exit 3").fails(1, "failed");
    race("echo boom >&2; exit 3").fails(1, "says: boom");
}
