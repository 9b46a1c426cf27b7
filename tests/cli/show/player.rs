//! The player in a terminal of its own. A test waits for frames, and never for the clock.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use rollkey::{Cell, day14, day18};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{self, LocalModes};

use crate::processes::{log_in, resize};
use crate::{BOARD, Desk, MAP};

/// So slowly that a test on a busy machine can pause it in time.
const SHOW: &str = r#"exec "$0" show input --speed 0.1"#;
const ENDS_FRAME: &str = "\x1b[?2026l";
const LEAVES_SCREEN: &str = "\x1b[?1049l";
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";

struct Player {
    terminal: BufReader<File>,
    child: Child,
    /// What each line of the screen was last sent.
    lines: Vec<String>,
    _desk: Desk,
}

impl Player {
    /// Runs `script`, in which `$0` is rollkey, in a terminal of 80 by 24.
    fn start(input: &str, script: &str) -> Self {
        let desk = Desk::with(&[("input", input)]);
        let (terminal, child) = log_in(&desk, script);
        Self { terminal: BufReader::new(terminal), child, lines: Vec::new(), _desk: desk }
    }

    /// The player paused on its first frame.
    fn paused(input: &str, script: &str) -> Self {
        let mut player = Self::start(input, script);
        player.next_frame();
        player.press(" ");
        player.wait_for("[paused]");
        while player.position().0 > 0 {
            player.step(",");
        }
        player
    }

    /// The player paused on its poster.
    fn ended(input: &str, script: &str) -> Self {
        let mut player = Self::paused(input, script);
        for _ in 0..player.position().1 {
            player.step(".");
        }
        player
    }

    fn press(&mut self, keys: &str) {
        self.terminal.get_mut().write_all(keys.as_bytes()).unwrap();
    }

    /// Presses a key that redraws a paused player, and gives the screen with its colours.
    fn step(&mut self, key: &str) -> Vec<String> {
        self.press(key);
        self.next_frame();
        self.lines.clone()
    }

    fn next_frame(&mut self) {
        let mut bytes = Vec::new();
        while !bytes.ends_with(ENDS_FRAME.as_bytes()) {
            let read = self.terminal.read_until(b'l', &mut bytes).unwrap_or(0);
            assert!(read > 0, "the player ended: {}", String::from_utf8_lossy(&bytes));
        }
        let mut row = None;
        for sequence in String::from_utf8(bytes).unwrap().split("\x1b[") {
            let moved = sequence
                .split_once(";1H")
                .and_then(|(row, text)| Some((row.parse::<usize>().ok()?, text)));
            if let Some((number, text)) = moved {
                self.lines.resize(self.lines.len().max(number), String::new());
                self.lines[number - 1] = text.into();
                row = Some(number - 1);
            } else if let Some(row) = row.filter(|_| !sequence.starts_with('?')) {
                self.lines[row].extend(["\x1b[", sequence]);
            }
        }
    }

    fn screen(&self) -> Vec<String> {
        self.lines.iter().map(|line| anstream::adapter::strip_str(line).to_string()).collect()
    }

    fn text(&self) -> String {
        self.screen().join("\n")
    }

    fn wait_for(&mut self, words: &str) {
        while !self.text().contains(words) {
            self.next_frame();
        }
    }

    /// The frame that is shown, and the last one.
    fn position(&self) -> (usize, usize) {
        let text = self.text();
        let (frame, last) = text.split_whitespace().last().unwrap().split_once('/').unwrap();
        (frame.parse().unwrap(), last.parse().unwrap())
    }

    /// Resizes the terminal, and waits until the player has filled it exactly.
    fn resize(&mut self, columns: u16, rows: u16) {
        resize(self.terminal.get_ref(), columns, rows);
        self.lines.clear();
        // A key without a meaning makes the player look at the size at once.
        self.step("x");
        let widths: Vec<usize> = self.screen().iter().map(|line| line.chars().count()).collect();
        assert_eq!(widths, vec![usize::from(columns); usize::from(rows)]);
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    fn is_raw(&self) -> bool {
        let modes = termios::tcgetattr(self.terminal.get_ref()).unwrap().local_modes;
        !modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    /// The exit status, and the rest of the output.
    fn finish(&mut self) -> (ExitStatus, String) {
        let mut rest = Vec::new();
        // Linux ends the output with an error.
        let _ = self.terminal.read_to_end(&mut rest);
        (self.child.wait().unwrap(), String::from_utf8_lossy(&rest).into())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn board(side: usize) -> String {
    day14::generate(&day14::Recipe::default().with_width(side).with_height(side)).unwrap()
}

fn map() -> String {
    day18::generate(&day18::Recipe::default()).unwrap()
}

/// A short film without colour.
fn plain(options: &str) -> String {
    format!("NO_COLOR=1 {SHOW} --length 1 {options}")
}

#[test]
fn stepping_back_from_the_poster_shows_each_frame_again() {
    for (input, back) in [(&*board(20), LEFT), (BOARD, ","), (MAP, "\x1bOD")] {
        let mut player = Player::paused(input, &format!("{SHOW} --length 2"));
        let mut frames = vec![player.lines.clone()];
        frames.extend((0..player.position().1).map(|_| player.step(RIGHT)));
        assert!(frames.len() > 20 && frames[0][2..23] != frames[frames.len() - 1][2..23]);
        for frame in frames.iter().rev().skip(1).chain(&frames[..1]) {
            assert_eq!(&player.step(back), frame);
        }
    }
}

#[test]
fn no_escape_sequence_stops_the_film_or_swallows_a_key() {
    let mut player = Player::paused(MAP, r#"exec "$0" show input"#);
    for sequence in ["\x1b[", "\x1bO", "\x1b[1;", "\x1b[99z", "\x1b[<0;1", "\x1b]11;q", "\x1bq"] {
        // The space and the sequence are read together, so a frame shows that both have been read.
        let frame = player.position().0;
        player.step(&format!(" {sequence}"));
        while player.position().0 == frame {
            player.next_frame();
        }
        player.press(" ");
        player.wait_for("[paused]");
    }
    player.press("q");
    assert!(player.finish().0.success());
}

#[test]
fn each_way_of_quitting_restores_the_terminal() {
    for key in ["q", "\x1b", "\x03"] {
        let mut player = Player::paused(MAP, SHOW);
        assert!(player.is_raw());
        player.press(key);
        let (status, rest) = player.finish();
        assert!(status.success() && rest.ends_with(LEAVES_SCREEN) && !player.is_raw());
    }
    let mut player = Player::paused(MAP, SHOW);
    player.step(" \x1b[");
    player.signal(Signal::TERM);
    let (status, rest) = player.finish();
    assert!(rest.ends_with(LEAVES_SCREEN) && !player.is_raw());
    assert_eq!(status.signal(), Some(Signal::TERM.as_raw()));
}

/// `set -m` gives each job a process group of its own, as an interactive shell does.
const AS_JOB: &str = r#"set -m; "$0" show input"#;

#[test]
fn in_the_background_it_leaves_the_terminal_alone_and_obeys_sigterm() {
    let mut player =
        Player::start(MAP, &format!("{AS_JOB} --speed 0.1 & read line; kill $!; wait $!"));
    let mut note = String::new();
    player.terminal.read_line(&mut note).unwrap();
    assert!(note.contains("in the background") && !player.is_raw(), "{note}");
    player.press("\n");
    let (status, rest) = player.finish();
    assert_eq!(status.code(), Some(128 + Signal::TERM.as_raw()), "{rest}");

    let (status, seen) = Player::start(MAP, &format!("{AS_JOB} --speed 100 & wait $!")).finish();
    assert!(status.success() && seen.contains("The keys in order") && !seen.contains(ENDS_FRAME));
}

#[test]
fn a_stopped_player_goes_on_in_the_background_and_in_the_foreground() {
    let script = format!("{AS_JOB} --speed 0.1; bg; echo behind; read line; fg");
    let mut player = Player::paused(MAP, &script);
    let job = termios::tcgetpgrp(player.terminal.get_ref()).unwrap();
    kill_process(job, Signal::TSTP).unwrap();
    let mut lines = player.terminal.by_ref().lines();
    assert!(lines.any(|line| line.unwrap().contains("behind")));
    assert!(!player.is_raw());
    player.press("\n");
    player.next_frame();
    assert!(player.is_raw() && player.text().contains("[paused]"));
    player.press("q");
    assert!(player.finish().0.success() && !player.is_raw());
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let mut player = Player::paused(MAP, &format!("trap '' HUP; {SHOW}"));
    // Of the two, a hangup that was caught would be acted on first.
    player.signal(Signal::HUP);
    player.step(".");
    player.signal(Signal::TERM);
    assert_eq!(player.finish().0.signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn closing_the_terminal_ends_a_pause() {
    // Only the terminal's first process is sent SIGHUP.
    for script in [SHOW, r#"trap "" HUP; "$0" show input --speed 0.1; exit $?"#] {
        let mut player = Player::paused(MAP, script);
        player.terminal = BufReader::new(File::open("/dev/null").unwrap());
        let (status, _) = player.finish();
        assert!(status.code() == Some(1) || status.signal() == Some(1), "{status}");
    }
}

#[test]
fn keys_are_read_although_the_input_is_piped_and_the_poster_stays() {
    let mut player = Player::ended(MAP, r#"cat input | "$0" show --length 1 --speed 0.1"#);
    player.press("q");
    let (status, rest) = player.finish();
    assert!(rest.split_once(LEAVES_SCREEN).unwrap().1.contains("The keys in order: a b"));
    assert!(status.success());
}

#[test]
fn a_dumb_terminal_gets_the_poster_in_plain_text() {
    let (status, seen) = Player::start(MAP, &format!("TERM=dumb {SHOW}")).finish();
    assert!(seen.contains("fewest steps 11") && seen.contains("The keys in order: a b"));
    assert!(seen.is_ascii() && !seen.contains('\x1b'), "{seen}");
    assert!(status.success());
}

#[test]
fn a_scene_fills_a_terminal_of_any_size_exactly() {
    let row = format!("@{}a", ".".repeat(99));
    let players = [
        Player::ended(&board(100), &format!("{SHOW} --length 1")),
        Player::paused(&map(), &format!("{SHOW} --part 2")),
        Player::ended(&map(), &plain("--part 2")),
        Player::ended(&row, &plain("")),
        Player::ended("O.\n#O", &plain("--part 1")),
    ];
    for mut player in players {
        for _view in 0..2 {
            for columns in [1, 2, 35, 56, 80, 140, 300] {
                for rows in [1, 2, 3, 4, 6, 11, 25, 61, 121] {
                    player.resize(columns, rows);
                }
            }
            player.step("z");
        }
    }
}

#[test]
fn zooming_always_changes_the_view_of_a_grid_that_does_not_fit() {
    let script = format!("{SHOW} --length 1 --part 2");
    let players = [
        Player::ended(&board(100), &script),
        Player::paused(&map(), &script),
        Player::ended(&map(), &script),
    ];
    for mut player in players {
        for (columns, rows) in [(160, 61), (80, 24)] {
            player.resize(columns, rows);
            assert_ne!(player.step("z"), player.step("z"));
        }
    }
}

#[test]
fn a_small_terminal_follows_the_robot_and_ends_on_every_key() {
    let mut player = Player::paused(&map(), &format!("NO_COLOR=1 {SHOW} --length 5 --part 2"));
    let grid = |player: &Player| -> String {
        player.screen()[2..23].iter().flat_map(|line| line.chars().take(41)).collect()
    };
    for _ in 0..player.position().1 {
        assert!(player.text().contains('@') && player.text().contains(" of 81"));
        player.step(".");
    }
    assert!(('a'..='z').all(|key| grid(&player).contains(key)));
    assert!(player.text().contains("scaled"));
}

#[test]
fn the_poster_has_the_board_and_the_load_after_the_last_spin() {
    let text = board(20);
    let cycle =
        day14::solve(&text, &day14::Options::default().with_cycle(true)).unwrap().cycle.unwrap();
    let period = cycle.period.to_u64().unwrap();
    let closing = cycle.offset + period;
    for spins in [0, 1, closing - 1, closing, closing + 1, 5000, 1_000_000_000] {
        let options = day14::Options::default().with_spins(spins).with_board(true);
        let board = day14::solve(&text, &options).unwrap().board.unwrap();
        let asked = if spins <= 5000 { format!("--spins {spins}") } else { String::new() };
        let player = Player::ended(&text, &plain(&asked));

        let headlines = player.screen()[0].replace(',', "") + " ";
        assert!(headlines.contains(&format!(" {} ", board.load())), "{headlines}");
        // The cycle is sought only if the spins close it.
        let has_cycle = headlines.contains(&format!("offset {}  period {period}", cycle.offset));
        assert_eq!(has_cycle, spins >= closing);
        for (row, line) in player.screen()[2..22].iter().enumerate() {
            for (column, shown) in line.chars().step_by(2).take(20).enumerate() {
                assert_eq!("O@".contains(shown), board.get(Cell { row, column }) == Some('O'));
            }
        }
    }
}

#[test]
fn the_story_has_the_load_of_the_spin_that_it_names() {
    let mut board: day14::Board = board(20).parse().unwrap();
    let mut player = Player::paused(&board.to_string(), &plain("--spins 3"));
    for spin in 1..=2 {
        board.spin();
        while !player.text().contains(&format!("Spin {spin}: the load")) {
            assert!(player.position().0 < player.position().1);
            player.step(".");
        }
        assert!(player.text().replace(',', "").contains(&format!("load is {} ", board.load())));
    }
}

#[test]
fn a_small_terminal_has_the_answer_the_cycle_and_a_chart() {
    let text = board(100);
    let screen = Player::ended(&text, &plain("")).text().replace(',', "");
    let part2 = day14::solve(&text, &day14::Options::default()).unwrap().part2.unwrap();
    for words in [&format!("part 2 {part2}"), "offset", "period", "spins", "round rock", " of 100"]
    {
        assert!(screen.contains(words), "no '{words}' in:\n{screen}");
    }

    // The story names an early spin with the board of the answer.
    let twin = screen.split_once("repeats spin ").unwrap().1.split(':').next().unwrap();
    let options = day14::Options::default().with_board(true);
    let board_after = |options| day14::solve(&text, &options).unwrap().board;
    assert_eq!(
        board_after(options.clone().with_spins(twin.parse().unwrap())),
        board_after(options)
    );
}

#[test]
fn a_door_opens_with_its_key() {
    let mut player = Player::paused(" bA@.a\r\n", &plain(""));
    let grid = |player: &Player| {
        let line =
            player.screen().into_iter().skip(2).find(|line| line.starts_with("  b")).unwrap();
        line.chars().skip(2).step_by(6).take(5).collect::<String>()
    };
    assert_eq!(grid(&player), "bA@ a");
    while !player.text().contains("Step 2:") {
        assert!(grid(&player).starts_with("bA"));
        player.step(".");
    }
    assert_eq!(grid(&player), "b'1─@");
}

#[test]
fn the_poster_has_each_whole_route_in_its_robots_colour() {
    let player = Player::ended("a..@#@.b", &format!("{SHOW} --length 1"));
    let line = player.lines.iter().find(|line| line.contains("──")).unwrap();
    let trails = line.split("\x1b[38;5;").filter(|run| run.contains('─'));
    let mut colours: Vec<&str> = trails.map(|run| run.split(';').next().unwrap()).collect();
    colours.dedup();
    assert_eq!(colours, ["51", "207"]);
    assert!(player.text().contains("fewest steps 5"));
}
