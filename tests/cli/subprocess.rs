//! How `--run` treats a program, and the solvers that the other tests run.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::{BOARD, Desk, MAP, ROLLKEY, Run};

impl Desk {
    /// With a `board`, a `map` and the programs of `tests/solvers`.
    pub fn with_solvers() -> Self {
        Self::with(&[
            ("board", BOARD),
            ("map", MAP),
            ("day14.py", include_str!("../solvers/day14.py")),
            ("day14.sh", include_str!("../solvers/day14.sh")),
        ])
    }

    /// Splits the `line` as a shell would. `$ROLLKEY` is the program, as a quick and right solver.
    pub fn type_in(&self, line: &str) -> Run {
        let mut command = self.command(ROLLKEY);
        command.env("ROLLKEY", ROLLKEY);
        Run::of(command, shlex::split(line).unwrap(), b"")
    }

    /// Runs the command `line` on the shell `script`.
    pub fn on_script(&self, line: &str, script: &str) -> Run {
        self.write("script", script);
        self.type_in(&format!("{line} --run 'sh script'"))
    }

    fn process_in(&self, file: &str) -> Option<Pid> {
        Pid::from_raw(fs::read_to_string(self.path(file)).ok()?.trim().parse().ok()?)
    }
}

const RACE: &str = "race board --repeat 1";

#[test]
fn the_input_is_on_standard_input_at_a_path_or_in_a_fixed_file() {
    let desk = Desk::with_solvers();
    desk.write("data/in.txt", "the user's own");
    for way in [
        "--run 'python3 day14.py'",
        "--run 'sh day14.sh {}' --part 1",
        "--run \"sh -c 'sh day14.sh data/in.txt; rm board'\" --part 1 --as data/in.txt",
    ] {
        let result = desk.type_in(&format!("{RACE} {way}"));
        assert_eq!(result.status, 0, "{way}: {}", result.err);
    }
    assert_eq!(fs::read_to_string(desk.path("data/in.txt")).unwrap(), "the user's own");
    assert!(desk.path("board").exists());
}

#[test]
fn a_scratch_copy_leaves_out_builds_and_has_a_limit() {
    let (desk, line) = (Desk::with_solvers(), format!("{RACE} --as in"));
    desk.write("target/large", "");
    fs::File::create(desk.path("target/large")).unwrap().set_len(101_000_000).unwrap();
    assert_eq!(desk.on_script(&line, "test ! -e target && echo 8 6").status, 0);
    fs::rename(desk.path("target/large"), desk.path("large")).unwrap();
    desk.on_script(&line, "echo 8 6").fails(2, "over the limit of 100 MB");
    desk.on_script(&format!("{RACE} --as ../in"), "").fails(2, "below the current folder");
}

#[test]
fn a_split_map_is_handed_over_for_part_2() {
    let result = Desk::with_solvers()
        .on_script("race map --repeat 1 --split", "grep -c '@#@' | grep -q 2 && echo 4");
    assert_eq!(result.status, 0, "{}", result.err);
}

#[test]
fn an_answer_counts_only_as_a_whole_number() {
    let desk = Desk::with_solvers();
    assert_eq!(
        desk.on_script(RACE, r"cat; printf 'a=\033[1;31m8\033[0m, b=6.\n'; exit 3").status,
        0
    );
    desk.on_script(RACE, "echo 8 16 -6 6.5 0.6; echo 6 >&2").fails(1, "did not print 6");
}

#[test]
fn a_move_of_the_cursor_parts_numbers_and_a_colour_does_not() {
    let desk = Desk::with_solvers();
    assert_eq!(desk.on_script(RACE, r"printf 'spin 17\033[2K\033[1G8\r6\r\n'").status, 0);
    let coloured = r"printf '1\033[1;31m\033[K1\033[m\033[20G4'";
    assert_eq!(desk.on_script("race map --repeat 1", coloured).status, 0);
}

/// Tests a script that has the right answers in `$1` and `$2`, and gives its failure.
fn failure_of(desk: &Desk, options: &str, print: &str) -> serde_json::Value {
    let script = format!(r#"set -- $("$ROLLKEY" day14 -q); {print}"#);
    let result = desk.on_script(&format!("test day14 --json {options}"), &script);
    result.json()[0]["failure"].clone()
}

#[test]
fn a_right_program_may_print_both_answers_twice() {
    for part in ["", "--part 2"] {
        let options = format!("--cases 16 {part}");
        let failure = failure_of(&Desk::with(&[]), &options, "echo debug $1 $2; echo $1 $2");
        assert!(failure.is_null(), "{part}: {failure}");
    }
}

#[test]
fn part_1_is_not_taken_for_the_answer_to_part_2() {
    let failure = failure_of(&Desk::with(&[]), "--part 2", "echo $1; echo $(($2 + 1))");
    assert!(failure["kind"] == "wrong" && !failure.to_string().contains("other-part"), "{failure}");
}

#[test]
fn a_program_that_does_not_end_is_ended_with_its_children() {
    let (desk, line) = (Desk::with_solvers(), format!("{RACE} --timeout 1"));
    let endless = "sleep 1000 & echo $! > pid; yes 8 6";
    desk.on_script(&line, endless).fails(1, "did not end in 1.00 s");
    assert!(test_kill_process(desk.process_in("pid").unwrap()).is_err());
    assert_eq!(desk.on_script(RACE, "sleep 1000 & echo $! > pid; echo 8 6").status, 0);
    assert!(test_kill_process(desk.process_in("pid").unwrap()).is_err());
}

/// Starts a race, after the shell's `prelude`, of a program that waits for a line on the pipe `go`.
/// It returns once the program runs.
fn start_waiting(prelude: &str) -> (Desk, Child, Pid) {
    let script = "echo $$ > $DESK/pid; read line < $DESK/go; echo 8 6";
    let desk = Desk::with(&[("own/board", BOARD), ("own/script", script), ("tmp/kept", "")]);
    desk.command("mkfifo").args(["pid", "go"]).status().unwrap();
    let race = "race board --repeat 1 --timeout 1000 --json --as in --run 'sh script'";
    let mut command = desk.command("sh");
    command.args(["-c", &format!(r#"{prelude} cd own; exec "$0" {race}"#), ROLLKEY]);
    command.env("TMPDIR", desk.path("tmp")).env("DESK", desk.path("")).stdout(Stdio::piped());
    let rollkey = command.stderr(Stdio::null()).process_group(0).spawn().unwrap();
    let program = desk.process_in("pid").unwrap();
    (desk, rollkey, program)
}

#[test]
fn a_signal_ends_the_program_and_removes_the_copy() {
    let (desk, mut rollkey, program) = start_waiting("");
    kill_process(Pid::from_child(&rollkey), Signal::TERM).unwrap();
    assert_eq!(rollkey.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    assert!(test_kill_process(program).is_err());
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 1);
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let (desk, mut rollkey, _) = start_waiting("trap '' HUP;");
    kill_process(Pid::from_child(&rollkey), Signal::HUP).unwrap();
    // Opened for reading too, so that this does not wait for a program that has gone.
    let mut go = fs::File::options().read(true).write(true).open(desk.path("go")).unwrap();
    std::io::Write::write_all(&mut go, b"\n").unwrap();
    assert!(rollkey.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_z_stops_the_program_and_its_clock() {
    use rustix::process::{WaitOptions, waitpid};

    let start = std::time::Instant::now();
    let (desk, rollkey, program) = start_waiting("");
    let pid = Pid::from_child(&rollkey);
    kill_process(pid, Signal::TSTP).unwrap();
    assert!(waitpid(Some(pid), WaitOptions::UNTRACED).unwrap().unwrap().1.stopped());
    let stopped = start.elapsed();
    // A stop that has been sent shows as the state `T`, or is still pending.
    let status = fs::read_to_string(format!("/proc/{}/status", program.as_raw_nonzero())).unwrap();
    let is_stopped = status.contains("State:\tT") || status.contains("Pnd:\t0000000000040000");
    desk.run("gen day14 --size 3000", "");
    let pause = start.elapsed().checked_sub(stopped).unwrap();
    kill_process(pid, Signal::CONT).unwrap();
    desk.write("go", "\n");
    let output = rollkey.wait_with_output().unwrap();
    let line = output.stdout.split(|&byte| byte == b'\n').next().unwrap();
    let record: serde_json::Value = serde_json::from_slice(line).unwrap();
    let time = std::time::Duration::from_nanos(record["time_ns"]["min"].as_u64().unwrap());
    assert!(is_stopped || status.contains("State:\tR"), "{status}");
    assert!(time + pause <= start.elapsed() && record["agrees"] == true);
}

#[test]
fn the_copy_is_private_and_has_the_packages_and_the_folders_above() {
    let desk = Desk::with(&[
        ("outside", ""),
        ("repo/.git/HEAD", ""),
        ("repo/lib/helper", "8"),
        ("repo/node_modules/two/index", "6"),
        ("repo/2023/day/env/pyvenv.cfg", ""),
        ("repo/2023/day/target/build", ""),
        ("repo/2023/day/board", BOARD),
    ]);
    fs::File::create(desk.path("repo/2023/day/env/large")).unwrap().set_len(200_000_000).unwrap();
    let script = "ls -ld ../../.. | grep -q ^drwx------ && test ! -e ../../../outside \
                  && test -e env/large -a -e target/build -a -s in \
                  && echo $(cat ../../lib/helper) $(cat ../../node_modules/two/index); \
                  echo changed > ../../lib/helper";
    let mut command = desk.command(ROLLKEY);
    command.current_dir(desk.path("repo/2023/day"));
    let words = ["race", "board", "--repeat", "1", "--as", "in", "--shell", "--run", script];
    let result = Run::of(command, words, b"");
    assert_eq!(result.status, 0, "{}", result.err);
    assert_eq!(fs::read_to_string(desk.path("repo/lib/helper")).unwrap(), "8");
}

#[test]
fn a_shell_runs_the_command_only_if_it_is_asked_for() {
    let desk = Desk::with_solvers();
    desk.write("sub folder/answers", "8 6");
    let command = r#"--run 'cd "sub folder" && X=1 grep -q O < {} && cat answers'"#;
    assert_eq!(desk.type_in(&format!("{RACE} {command} --shell")).status, 0);
    desk.type_in(&format!("{RACE} --shell --run ./missing")).fails(2, "cannot run ./missing");
    for (command, has_note) in [
        ("cd a", true),
        ("X=1 true", true),
        ("true ~/a", true),
        ("true <in", true),
        ("true&&true", true),
        ("true a~b --c=1 \"d > e\"", false),
    ] {
        let result = desk.type_in(&format!("{RACE} --run '{command}'"));
        assert_eq!(result.err.contains("give --shell"), has_note, "{command}");
    }
}

#[test]
fn a_second_file_gets_the_split_map() {
    let script = "grep -c @ one | grep -q 1 && grep -c '@#@' two | grep -q 2 && echo 11 4";
    let result =
        Desk::with_solvers().on_script("race map --repeat 1 --as one --split-as two", script);
    assert_eq!(result.status, 0, "{}", result.err);
}

#[test]
fn a_program_that_cannot_be_started_is_a_usage_error() {
    let desk = Desk::with_solvers();
    desk.type_in("race board --run day14.py").fails(2, "put ./ or its interpreter before it");
    desk.type_in("test day14 --run ./missing").fails(2, "cannot run ./missing");
    desk.type_in("test day14 --run \"python3 'a\"").fails(2, "a quote is not closed");
}
