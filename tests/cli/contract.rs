//! What scripts rely on: the fields of the JSON, the exit statuses, and the output of `gen`.

use serde_json::{Value, json};

use crate::{BOARD, Desk, MAP, run};

const HEADER: &str = "input\tday\tpart1\tpart2\n";

fn desk() -> Desk {
    Desk::with(&[
        ("day14.txt", BOARD),
        ("day18.txt", MAP),
        ("locked", "@Aa"),
        ("titled", &format!("my map\n\n{MAP}")),
        ("stray", "O.\n.x\n"),
        ("right.tsv", &format!("{HEADER}day14.txt\t14\t8\t6\n")),
        ("wrong.tsv", &format!("{HEADER}day14.txt\t14\t8\t7\n")),
    ])
}

/// The first object that is printed, with `true` in place of each time and message.
fn object(arguments: &str) -> Value {
    fn blank(value: &mut Value) {
        for (name, field) in value.as_object_mut().into_iter().flatten() {
            match name.as_str() {
                "first" | "min" | "median" => *field = field.is_u64().into(),
                "message" | "output" => *field = field.is_string().into(),
                _ => blank(field),
            }
        }
        value.as_array_mut().into_iter().flatten().for_each(blank);
    }
    let mut object = desk().run(&format!("{arguments} --json"), "").json().remove(0);
    blank(&mut object);
    object
}

#[test]
fn json_keeps_its_fields() {
    let times = json!({"first": true, "min": true, "median": true});
    let board = json!({
        "input": "day14.txt", "day": 14, "solver": "orbits", "part1": 8, "part2": 6, "time_ns": times,
    });
    let with = |more: Value| {
        let fields = board.as_object().into_iter().chain(more.as_object()).flatten();
        Value::Object(fields.map(|(name, field)| (name.clone(), field.clone())).collect())
    };
    assert_eq!(object("day14 day14.txt"), board);
    assert_eq!(object("all . --repeat 2"), with(json!({"input": "./day14.txt"})));
    assert_eq!(object("check right.tsv"), with(json!({"agrees": true})));
    assert_eq!(object("check wrong.tsv"), with(json!({"agrees": false})));
    assert_eq!(
        object("day14 day14.txt --spins 1_000 --cycle --trace --board"),
        with(json!({
            "cycle": {"offset": 2, "period": "1"}, "trace": [4, 6, 6], "board": [".O#", "..O", "..O"],
        }))
    );
    assert_eq!(
        object("day18 locked"),
        json!({
            "input": "locked", "day": 18, "solver": "astar", "part1": null, "part2": null,
            "time_ns": times, "unanswered": [
                {"part": 1, "reason": "no_route", "message": true},
                {"part": 2, "reason": "not_applicable", "message": true},
            ],
        })
    );
    assert_eq!(
        object("day18 day18.txt --part 2 --route")["routes"],
        json!([{"part": 2, "moves": [
            {"robot": 4, "from": [3, 6], "key": "a", "path": "E"},
            {"robot": 1, "from": [1, 4], "key": "b", "path": "WWW"},
        ]}])
    );
    assert_eq!(
        object("day14 stray"),
        json!({
            "input": "stray", "day": 14, "solver": "orbits", "part1": null, "part2": null,
            "error": {"message": true, "line": 2, "column": 2},
        })
    );
    assert_eq!(object("day18 missing --route")["error"], json!({"message": true}));
}

#[test]
fn json_keeps_the_fields_of_its_options() {
    assert_eq!(object("day14 day14.txt --tilts 1 --board")["board"], json!(["OO#", "..O", "..."]));
    let titled = object("day18 titled --map");
    assert_eq!(titled["map"], json!(["b.A@#@#", "##.####", "##.@#@a"]));
    assert!(titled["notes"][0].is_string());
    let best = &object("day18 day18.txt --solver steps --time-limit 0.000000001")["best"];
    assert!(best["part"] == 1 && best["at_least"].is_u64() && best["at_most"].as_u64() >= Some(11));
}

/// Later versions may add fields.
#[cfg(unix)]
#[track_caller]
fn assert_has(object: &Value, fields: &Value) {
    for (name, field) in fields.as_object().unwrap() {
        assert_eq!(object.get(name), Some(field), "{name} in {object}");
    }
}

#[cfg(unix)]
#[test]
fn why_test_and_race_keep_their_fields() {
    let why = object("why day14.txt 11 --part 1");
    assert_has(&why, &json!({"input": "day14.txt", "day": 14, "number": 11, "right": false}));
    assert_has(&why["causes"][0], &json!({"id": "rows-off-by-one", "part": 1, "message": true}));

    let test =
        object("test day14 day14.txt --run false --cases 0 --seed 1 --shape any --timeout 60");
    assert_has(&test, &json!({"day": 14, "passed": false, "cases": 1}));
    let failure = json!({"kind": "crash", "got": null, "output": true, "causes": []});
    assert_has(&test["failure"], &failure);
    assert!(test["failure"]["input"].is_string());
    assert!(["part", "expected"].iter().all(|name| test["failure"].get(name).is_some()));

    let times = json!({"first": true, "min": true, "median": true});
    assert_has(
        &object("race day14.txt --run true --repeat 1 --solver brent --as in --part 1"),
        &json!({"input": "day14.txt", "day": 14, "command": "true", "agrees": false, "time_ns": times}),
    );
}

#[test]
fn exit_statuses_keep_their_meaning() {
    let good = [
        "day14 day14.txt --solver brent --part 1 --repeat 2 --threads 2 --simd avx2 --markdown",
        "day18 day18.txt --solver dijkstra --max-memory 100 --quiet",
        "all . --repeat 1 --solver floyd --solver memo",
        "check right.tsv",
        "gen day18",
        "why day14.txt 8",
        "show day14.txt -o a.png --part 2 --spins 3 --length 1 --speed 2 --scale 4",
        "day14 day14.txt --solver orbits,brent --tilts 5 --time-limit 60",
        "completions zsh",
        "--version",
    ];
    let failed = [
        "day14 day14.txt stray",
        "day14 missing",
        "day18 locked",
        "day18 day18.txt --max-memory 0",
        "all missing",
        "check wrong.tsv",
        "check missing",
        "why day14.txt 99",
    ];
    let misused = [
        "day14 --solver astar",
        "day14 --part 3",
        "day14 --spins 18446744073709551616",
        "day14 --repeat 0",
        "day14 --json --quiet",
        "day18 --route --solver memo",
        "day18 --threads 0",
        "gen day14 --size 0",
        "day15",
        "test day14 --run ./missing",
        "test day14 --run true --split",
        "race day14.txt",
        "show day14.txt",
    ];
    let desk = desk();
    for (status, commands) in (0..).zip([&good[..], &failed, &misused]) {
        for command in commands {
            assert_eq!(desk.run(command, "").status, status, "{command}");
        }
    }
}

#[test]
fn gen_keeps_its_output() {
    for (options, rows) in [
        ("day14 --size 6x3 --seed 5", "..#OO. .....O ...... "),
        ("day14 --size 5x2 --rocks 0.5 --cubes 0.3", ".OO.O OO#O. "),
        (
            "day18 --size 9x7 --seed 3",
            "######### #.C.....# ###.@.### #.B....a# #.#####.# #..c#bA.# ######### ",
        ),
        (
            "day18 --size 11x9 --seed 18446744073709551615 --keys 4 --loops 0.5 --robots 3",
            "########### #.db#B....# #.###D#.#.# #.....#aC.# ###.@.##### #......A..# #.#.#.#.#@# \
             #..c#@....# ########### ",
        ),
    ] {
        assert_eq!(run(&format!("gen {options}"), "").out, rows.replace(' ', "\n"));
    }
    assert!(run("gen day14 --seed 14", "").out == include_str!("../../inputs/samples/day14.txt"));
    assert!(run("gen day18 --seed 18", "").out == include_str!("../../inputs/samples/day18.txt"));
}
