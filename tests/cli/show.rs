use std::fs::{self, File};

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
