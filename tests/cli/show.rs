use std::fs::{self, File};
use std::io::Cursor;

use crate::{BOARD, Desk, MAP};

/// The width, and the delay of each frame in hundredths of a second.
fn read_gif(desk: &Desk) -> (u16, Vec<u16>) {
    let mut decoder = gif::Decoder::new(File::open(desk.path("out.gif")).unwrap()).unwrap();
    let delays = std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)).collect();
    (decoder.width(), delays)
}

#[test]
fn length_speed_and_scale_shape_the_gif() {
    let desk = Desk::with(&[]);
    for input in [BOARD, MAP] {
        let film = |options: &str| {
            assert_eq!(desk.run(&format!("show -o out.gif --length 1 {options}"), input).status, 0);
            read_gif(&desk)
        };
        let ((narrow, slow), (wide, fast)) = (film("--scale 2"), film("--scale 12 --speed 10"));
        assert_eq!(usize::from(wide - narrow), 10 * input.find('\n').unwrap());
        assert_eq!((slow.len(), slow[0], fast.len(), fast[0]), (20, 5, 6, 2));
    }
}

#[test]
fn a_speed_between_two_delays_is_kept_on_average() {
    let desk = Desk::with(&[]);
    for (speed, hundredths) in [("1.5", 60), ("2", 45), ("0.7", 129), ("2.5", 36)] {
        let options = format!("show -o out.gif --length 1 --scale 2 --speed {speed}");
        assert_eq!(desk.run(&options, MAP).status, 0);
        assert_eq!(read_gif(&desk).1[..18].iter().sum::<u16>(), hundredths);
    }
}

#[test]
fn the_png_is_the_last_frame_of_the_gif() {
    let desk = Desk::with(&[]);
    for input in [BOARD, MAP] {
        for name in ["out.PNG", "out.other"] {
            assert_eq!(desk.run(&format!("show --length 1 -o {name}"), input).status, 0);
        }
        let bytes = Cursor::new(fs::read(desk.path("out.PNG")).unwrap());
        let mut still = png::Decoder::new(bytes).read_info().unwrap();
        let mut poster = vec![0; still.output_buffer_size().unwrap()];
        still.next_frame(&mut poster).unwrap();

        let mut film = gif::Decoder::new(File::open(desk.path("out.other")).unwrap()).unwrap();
        let mut shown = vec![0; usize::from(film.width()) * usize::from(film.height())];
        while let Some(frame) = film.read_next_frame().unwrap() {
            let start = usize::from(frame.top) * usize::from(frame.width);
            for (old, &new) in shown[start..].iter_mut().zip(&*frame.buffer) {
                *old = if Some(new) == frame.transparent { *old } else { new };
            }
        }
        assert!(shown == poster);
    }
}

#[test]
fn a_failure_leaves_the_old_file_and_no_other() {
    let desk = Desk::with(&[("out.gif", "old")]);
    desk.run("show -o out.gif", "@#a").fails(1, "no route");
    desk.run("show -o out.gif --part 2", "@.a").fails(1, "does not apply");
    desk.run("show -o out.gif", "O.\n.\n..").fails(1, "-:2:2");
    desk.run("show -o out.gif --scale 64", "O".repeat(100)).fails(2, "4096");
    desk.run("show -o gone/out.gif", MAP).fails(1, "cannot write");
    desk.run("show out.gif -o ./out.gif", "").fails(2, "other than the input");
    desk.run("show", MAP).fails(2, "-o OUT.gif");
    assert_eq!(fs::read_to_string(desk.path("out.gif")).unwrap(), "old");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn the_smallest_inputs_have_a_film() {
    let desk = Desk::with(&[]);
    for (options, input) in [("--part 1", "O"), ("--spins 0", "."), ("--part 1", "@"), ("-", "#")] {
        assert_eq!(desk.run(&format!("show -o out.gif {options}"), input).status, 0);
        assert!(!read_gif(&desk).1.is_empty());
    }
}

#[cfg(unix)]
mod terminal {
    use crate::{Desk, MAP, ROLLKEY};

    /// Runs `command` in a terminal of its own, and does `then` once there is a frame.
    /// Gives the exit status and all that the terminal was sent.
    fn play(term: &str, command: &str, then: &str) -> (String, String) {
        let script = format!(
            r#"
import os, pty, signal, sys
child, screen = pty.fork()
if child == 0:
    os.execvp("sh", ["sh", "-c", '{command}', sys.argv[1]])
signal.signal(signal.SIGALRM, lambda *_: os.killpg(child, signal.SIGKILL))
signal.alarm(30)
def read():
    try: return os.read(screen, 4096)
    except OSError: return b""
seen = b""
def wait_for(text):
    global seen
    while text not in seen and (more := read()): seen += more
wait_for(b"q quit")
{then}
seen += b"".join(iter(read, b""))
status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
sys.stdout.buffer.write(b"%d " % status + seen)
"#
        );
        let desk = Desk::with(&[("map", MAP)]);
        let mut python = desk.command("python3");
        let output = python.args(["-c", &script, ROLLKEY]).env("TERM", term).output().unwrap();
        let output = String::from_utf8_lossy(&output.stdout);
        output.split_once(' ').map(|(status, seen)| (status.into(), seen.into())).unwrap()
    }

    const PAUSE: &str = "os.write(screen, b' '); wait_for(b'[paused]')";

    #[test]
    fn closing_the_terminal_ends_a_pause() {
        // Only the terminal's first process is sent SIGHUP.
        for command in [r#"exec "$0" show map"#, r#"trap "" HUP; "$0" show map; exit $?"#] {
            let (status, seen) = play("xterm", command, &format!("{PAUSE}; os.close(screen)"));
            assert!(seen.contains("[paused]"));
            assert!(["1", "-1"].contains(&status.as_str()), "{status}");
        }
    }

    #[test]
    fn keys_are_read_although_the_input_is_piped() {
        let keys = format!("{PAUSE}; os.write(screen, b'q')");
        let (status, seen) = play("xterm", r#"cat map | "$0" show"#, &keys);
        let leaves_the_screen = "\x1b[?1049l";
        assert!(seen.contains("[paused]") && seen.contains(leaves_the_screen));
        assert_eq!(status, "0");
    }

    #[test]
    fn a_dumb_terminal_gets_the_poster_in_plain_text() {
        let (status, seen) = play("dumb", r#""$0" show map"#, "");
        assert!(seen.contains("fewest steps 11") && seen.contains("The keys in order: a b"));
        assert!(seen.is_ascii() && !seen.contains('\x1b'), "{seen}");
        assert_eq!(status, "0");
    }
}

#[cfg(unix)]
mod manners {
    use std::fs::{self, File, Permissions};
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use crate::{BOARD, Desk, ROLLKEY};

    fn show(desk: &Desk, arguments: &str) -> Command {
        let mut command = desk.command(ROLLKEY);
        command.arg("show").args(arguments.split(' '));
        command
    }

    #[test]
    fn a_file_keeps_its_mode_and_a_link_stays_a_link() {
        let desk = Desk::with(&[("old.png", "old"), ("folder/other", "")]);
        fs::set_permissions(desk.path("old.png"), Permissions::from_mode(0o600)).unwrap();
        let links = [("a.png", "old.png"), ("b.png", "folder/c"), ("folder/c", "new"), ("d", "d")];
        for (link, target) in links {
            symlink(target, desk.path(link)).unwrap();
        }
        for (link, file) in [("a.png", "old.png"), ("b.png", "folder/new")] {
            assert_eq!(desk.run(&format!("show -o {link}"), BOARD).status, 0);
            assert!(fs::read(desk.path(file)).unwrap().starts_with(b"\x89PNG"));
        }
        desk.run("show -o d --length 1", BOARD).fails(1, "cannot write");
        assert!(links.iter().all(|(link, _)| desk.path(link).is_symlink()));
        assert_eq!(fs::metadata(desk.path("old.png")).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_redirected_input_is_not_overwritten() {
        let desk = Desk::with(&[("board", BOARD)]);
        for arguments in ["-o board", "- -o ./board", "/dev/stdin -o board"] {
            let input = File::open(desk.path("board")).unwrap();
            assert_eq!(
                show(&desk, arguments).stdin(input).output().unwrap().status.code(),
                Some(2)
            );
        }
        assert_eq!(fs::read_to_string(desk.path("board")).unwrap(), BOARD);
    }

    #[test]
    fn standard_output_is_written_as_it_was_opened() {
        let desk = Desk::with(&[("board", BOARD), ("log", "old")]);
        let mut command = show(&desk, "board -o /dev/stdout --length 1");
        let log = File::options().append(true).open(desk.path("log")).unwrap();
        assert!(command.stdout(log).status().unwrap().success());
        let mut start = [0; 6];
        File::open(desk.path("log")).unwrap().read_exact(&mut start).unwrap();
        assert_eq!(&start, b"oldGIF");

        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let unread = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((unread.status.code(), unread.stderr), (Some(0), Vec::new()));
    }
}
