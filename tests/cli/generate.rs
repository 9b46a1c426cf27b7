use crate::run;

#[test]
fn options_shape_the_input() {
    assert_eq!(run("gen day14 --size 3x2 --rocks 1 --cubes 0", "").out, "OOO\nOOO\n");
    let map = run("gen day18 --size 21x15 --keys 5 --robots 3 --loops 0.2", "").out;
    let keys = map.matches(char::is_lowercase).count();
    assert_eq!((map.len(), keys, map.matches('@').count()), (22 * 15, 5, 3));
    for size in 7..14 {
        let map = run(&format!("gen day18 --size {size}"), "").out;
        assert_eq!(run("day18 -q", map).out.lines().count(), 2);
    }
}

#[test]
fn absurd_options_are_refused() {
    for (options, cause) in [
        ("day14 --size 99999999999", "64 million"),
        ("day18 --size 8001x8000", "64 million"),
        ("day14 --size 0", "from 1"),
        ("day14 --rocks NaN", "shares"),
        ("day18 --robots 13", "12 robots"),
        ("day18 --size 7 --keys 26", "do not fit"),
    ] {
        run(&format!("gen {options}"), "").fails(2, cause);
    }
}
