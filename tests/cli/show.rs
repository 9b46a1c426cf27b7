#[cfg(unix)]
mod player;

use std::fs::{self, File};
use std::io::Cursor;

use crate::{BOARD, Desk, MAP};

/// The width, and the delay of each frame in hundredths of a second.
fn read_gif(desk: &Desk) -> (u16, Vec<u16>) {
    let mut decoder = gif::Decoder::new(File::open(desk.path("out.gif")).unwrap()).unwrap();
    let delays = std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)).collect();
    (decoder.width(), delays)
}

/// The colour of each pixel, as an index into the terminals' 256.
fn read_png(desk: &Desk, name: &str) -> Vec<u8> {
    let bytes = Cursor::new(fs::read(desk.path(name)).unwrap());
    let mut still = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; still.output_buffer_size().unwrap()];
    still.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn length_speed_and_scale_shape_the_gif() {
    let desk = Desk::with(&[]);
    for input in [BOARD, MAP] {
        let film = |options: &str| {
            assert_eq!(desk.run(&format!("show -o out.gif --length 1 {options}"), input).status, 0);
            read_gif(&desk)
        };
        let (narrow, slow) = film("--scale 2");
        let (wide, fast) = film("--scale 12 --speed 10");
        assert_eq!(usize::from(wide - narrow), 10 * input.find('\n').unwrap());
        assert_eq!((slow.len(), slow[0], fast.len(), fast[0]), (20, 5, 6, 2));
    }
}

#[test]
fn a_speed_between_two_delays_is_kept_on_average() {
    let desk = Desk::with(&[]);
    for (speed, hundredths) in [("1.5", 60), ("2", 45), ("0.7", 129), ("2.5", 36)] {
        let options = format!("show -o out.gif --length 1 --scale 2 --speed {speed}");
        assert_eq!(desk.run(&options, "@....a").status, 0);
        assert_eq!(read_gif(&desk).1[..18].iter().sum::<u16>(), hundredths);
    }
}

#[test]
fn the_png_is_the_last_frame_of_the_gif() {
    let desk = Desk::with(&[]);
    for input in [BOARD, MAP] {
        for name in ["out.PNG", "out.other"] {
            let options = format!("show --length 1 --speed 10 --scale 20 -o {name}");
            assert_eq!(desk.run(&options, input).status, 0);
        }
        let mut film = gif::Decoder::new(File::open(desk.path("out.other")).unwrap()).unwrap();
        let mut shown = vec![0; usize::from(film.width()) * usize::from(film.height())];
        while let Some(frame) = film.read_next_frame().unwrap() {
            let start = usize::from(frame.top) * usize::from(frame.width);
            for (old, &new) in shown[start..].iter_mut().zip(&*frame.buffer) {
                *old = if Some(new) == frame.transparent { *old } else { new };
            }
        }
        assert!(shown == read_png(&desk, "out.PNG"));
    }
}

#[test]
fn the_area_of_the_movers_follows_their_number() {
    const ORANGE: u8 = 214;
    let desk = Desk::with(&[]);
    let area = |board: &str| {
        assert_eq!(desk.run("show --figure --spins 2 -o out.png", board).status, 0);
        read_png(&desk, "out.png").into_iter().filter(|&pixel| pixel == ORANGE).count()
    };
    // The first spin changes no cell, two cells and six.
    let areas = ["...\n...\n...", "O..\n...\n...", "OOO\n...\n..."].map(area);
    assert!(areas[0] + 10_000 < areas[1] && areas[1] + 10_000 < areas[2], "{areas:?}");
}

#[test]
fn a_figure_is_drawn_or_says_what_it_needs() {
    let desk = Desk::with(&[]);
    for (options, input) in [("-", "#"), ("--spins 1", BOARD), ("-", "@a"), ("--part 2", MAP)] {
        assert_eq!(desk.run(&format!("show --figure -o out.png {options}"), input).status, 0);
        assert!(read_png(&desk, "out.png").len() > 500_000);
    }
    desk.run("show --figure", BOARD).fails(2, "needs -o OUT.png");
    desk.run("show --figure -o out.gif", BOARD).fails(2, "needs -o OUT.png");
    for option in ["--part 1", "--spins 0", "--length 5", "--speed 2", "--scale 3"] {
        let name = option.split(' ').next().unwrap();
        desk.run(&format!("show --figure -o out.png {option}"), BOARD).fails(2, name);
    }
    desk.run("show --figure -o out.png", "@.").fails(1, "no keys");
    desk.run("show --figure -o out.png", "@#a").fails(1, "no route");
}

#[test]
fn the_limits_stop_the_solver() {
    let desk = Desk::with(&[]);
    for day in ["day14", "day18"] {
        let input = desk.run(&format!("gen {day} --size 401"), "").out;
        desk.run("show -o out.png --time-limit 1e-9", &input).fails(1, "time");
        desk.run("show -o out.png --max-memory 0", &input).fails(1, "0 MiB");
    }
    assert!(!desk.path("out.png").exists());
}

#[test]
fn a_failure_leaves_the_old_file_and_no_other() {
    let desk = Desk::with(&[("out.gif", "GIF89a")]);
    desk.run("show -o out.gif", "@#a").fails(1, "no route");
    desk.run("show -o out.gif --part 2", "@.a").fails(1, "does not apply");
    desk.run("show -o out.gif", "O.\n.\n..").fails(1, "-:2:2");
    desk.run("show -o out.gif --scale 64", "O".repeat(100)).fails(2, "4096");
    desk.run("show -o gone/out.gif --speed 100", MAP).fails(1, "cannot write");
    desk.run("show", MAP).fails(2, "-o OUT.gif");
    assert_eq!(fs::read_to_string(desk.path("out.gif")).unwrap(), "GIF89a");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn only_an_empty_file_or_a_picture_is_replaced() {
    let kept = [("board", BOARD), ("day14.py", "print(8)"), ("notes.png", "GIF")];
    let desk = Desk::with(&kept);
    for (name, text) in kept {
        desk.run(&format!("show board -o {name}"), "").fails(2, "is not a GIF or a PNG");
        desk.run(&format!("show -o ./{name}"), BOARD).fails(2, "is not a GIF or a PNG");
        assert_eq!(fs::read_to_string(desk.path(name)).unwrap(), text);
    }
    for name in ["tmp.Xy12ab", "out.png"] {
        desk.write(name, "");
        for _over_a_picture in [false, true] {
            assert_eq!(desk.run(&format!("show board --speed 100 -o {name}"), "").status, 0);
        }
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let desk = Desk::with(&[]);
    for name in ["p.jpg", "p.SVG", "p.png.mp4"] {
        desk.run(&format!("show -o {name}"), BOARD).fails(2, "only GIF and PNG");
    }
    desk.run("show -o -", BOARD).fails(2, "/dev/stdout");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn the_smallest_inputs_have_a_film() {
    let desk = Desk::with(&[]);
    for (options, input) in [("--part 1", "O"), ("--spins 0", "."), ("--part 1", "@"), ("-", "#")] {
        assert_eq!(desk.run(&format!("show -o out.gif --speed 100 {options}"), input).status, 0);
        assert!(!read_gif(&desk).1.is_empty());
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
        let desk = Desk::with(&[("old.png", "GIF87a"), ("folder/other", "")]);
        fs::set_permissions(desk.path("old.png"), Permissions::from_mode(0o600)).unwrap();
        let links = [("a.png", "old.png"), ("b.png", "folder/c"), ("folder/c", "new"), ("d", "d")];
        for (link, target) in links {
            symlink(target, desk.path(link)).unwrap();
        }
        for (link, file) in [("a.png", "old.png"), ("b.png", "folder/new")] {
            assert_eq!(desk.run(&format!("show -o {link}"), BOARD).status, 0);
            assert!(fs::read(desk.path(file)).unwrap().starts_with(b"\x89PNG"));
        }
        desk.run("show -o d --speed 100", BOARD).fails(1, "cannot write");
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
        let mut command = show(&desk, "board -o /dev/stdout --speed 100");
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
