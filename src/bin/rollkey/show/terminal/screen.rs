//! Where the parts of a scene go in a terminal: the headlines above, and then the grid with a
//! sidebar beside it.

use std::iter;

use super::glyphs::{BLANK, Glyph, Glyphs, braille, paste, spaced, text};
use super::view::{Camera, Viewport};
use crate::show::picture::plot;
use crate::show::scene::{Axis, Caption, Chart, Colour, Headline, MoveRow, Panel, Scene, commas};

const GAP: usize = 2;
/// Room for two columns of moves.
const NARROWEST_SIDEBAR: usize = 33;
const WIDEST_SIDEBAR: usize = 100;
/// A narrower terminal has the grid alone.
const LEAST_WIDTH: usize = 56;

/// The lines of a chart's title, curve and axis.
const LEAST_CHART: usize = 4;
const GOOD_CHART: usize = 11;
const TALLEST_CHART: usize = 24;

/// Exactly `height` lines of `width` characters.
pub fn lines(scene: &Scene, camera: &mut Camera, width: usize, height: usize) -> Vec<Glyphs> {
    let Caption { title, headlines, story, .. } = &scene.caption;
    let headline = |Headline { label, value, colour }: &_| {
        [text(&format!("{label} "), Colour::FAINT), text(value, *colour)].concat()
    };
    let title = iter::once(text(title, Colour::TEXT));
    let mut lines = spaced(title.chain(headlines.iter().map(headline)), width);
    lines.push(text(story, Colour::TEXT));
    let room = height.saturating_sub(lines.len()).max(1);
    lines.extend(body(scene, camera, width.max(1), room));
    lines.resize(height, Glyphs::new());
    for line in &mut lines {
        line.resize(width, BLANK);
    }
    lines
}

fn body(scene: &Scene, camera: &mut Camera, width: usize, height: usize) -> Vec<Glyphs> {
    if width < LEAST_WIDTH {
        let mut view = camera.view(scene, width, height.saturating_sub(1).max(1));
        view.lines.push(text(&view.caveat.join(", "), Colour::GOLD));
        return view.lines;
    }
    let mut lines = vec![Glyphs::new(); height];
    let view = camera.view(scene, width - NARROWEST_SIDEBAR - GAP, height);
    let left = view.lines[0].len() + GAP;
    let side = sidebar(scene, &view, WIDEST_SIDEBAR.min(width - left), height);
    for (block, left) in [(view.lines, 0), (side, left)] {
        let top = height.saturating_sub(block.len()) / 2;
        paste(&mut lines, block, left, top);
    }
    lines
}

/// The panel, the legend, and what the view leaves out.
fn sidebar(scene: &Scene, view: &Viewport, width: usize, height: usize) -> Vec<Glyphs> {
    let mut legend = spaced(view.legend.iter().cloned(), width);
    let caveat = spaced(view.caveat.iter().map(|words| text(words, Colour::GOLD)), width);
    // Where room is short, the panel comes before the end of the legend.
    let room = height.saturating_sub(caveat.len());
    let panel_room = room.saturating_sub(legend.len() + 1).max(room * 3 / 4);
    let mut lines =
        scene.panel.as_ref().map_or(Vec::new(), |panel| panel_lines(panel, width, panel_room));
    if !lines.is_empty() && lines.len() + legend.len() < room {
        lines.push(Glyphs::new());
    }
    legend.truncate(room.saturating_sub(lines.len()));
    [lines, legend, caveat].concat()
}

/// The charts or the table in at most `width` by `height` characters, if they fit.
fn panel_lines(panel: &Panel, width: usize, height: usize) -> Vec<Glyphs> {
    match panel {
        Panel::Loads(charts) if height >= charts.len() * GOOD_CHART => {
            let share = TALLEST_CHART.min((height + 1) / charts.len() - 1);
            charts
                .iter()
                .map(|loads| chart(loads, width, share))
                .collect::<Vec<_>>()
                .join(&Glyphs::new())
        }
        Panel::Loads(charts) => {
            let has_begun =
                |loads: &&Chart| loads.series.iter().all(|line| !line.points.is_empty());
            charts.iter().rfind(has_begun).map_or(Vec::new(), |loads| chart(loads, width, height))
        }
        Panel::Route(moves) => table(moves, width, height),
    }
}

fn chart(chart: &Chart, width: usize, height: usize) -> Vec<Glyphs> {
    let Axis { low, high, .. } = chart.y;
    let left = commas(high).len() + 1;
    if height < LEAST_CHART || width < left + 16 {
        return Vec::new();
    }
    let (columns, rows) = (width - left, height - 2);
    // Several laps in so few dots would be a scribble.
    let mut chart = chart.clone();
    let is_crowded = chart.x.high - chart.x.low >= columns as u64;
    if let Some(&(lap, _)) = chart.rules.get(1).filter(|_| is_crowded) {
        chart.x.high = lap;
        chart.answer.take_if(|&mut (spin, _)| spin > lap);
    }
    let (area, answer) = plot(&chart, 2 * columns as i32, 4 * rows as i32);
    let mut dots = braille(2 * columns, 4 * rows, |x, y| match area.get(x as i32, y as i32) {
        Colour::FLOOR => None,
        Colour::DIM => Some((0, Colour::DIM)),
        Colour::SKY => Some((2, Colour::SKY)),
        rule => Some((1, rule)),
    });

    if let Some(at) = answer {
        let dot = Glyph { character: '●', ink: Colour::GREEN, paper: Colour::FLOOR };
        dots[at.y as usize / 4][at.x as usize / 2] = dot;
    }

    let mut lines = vec![Glyphs::new(); height];
    lines[0] = text(chart.title, Colour::TEXT);
    for (row, load) in [(1, high), (rows, low)] {
        lines[row] = text(&format!("{:>1$}", commas(load), left - 1), Colour::FAINT);
    }
    paste(&mut lines, dots, left, 1);
    let (first, last) = (commas(chart.x.low), commas(chart.x.high));
    let between = columns.saturating_sub(first.len() + last.len());
    let axis = text(&format!("{first}{:^between$}{last}", "spins"), Colour::FAINT);
    paste(&mut lines, vec![axis], left, rows + 1);
    lines
}

/// The moves in as few columns as fit the height, if those fit the width.
fn table(moves: &[MoveRow], width: usize, height: usize) -> Vec<Glyphs> {
    const HEAD: &str = "key robot steps";
    let columns = moves.len().div_ceil(height.saturating_sub(1).max(1));
    let pitch = HEAD.len() + GAP;
    if columns * pitch > width + GAP {
        return Vec::new();
    }
    let row = |row: &MoveRow| {
        let ink = if row.taken > 0 { Colour::TEXT } else { Colour::DIM };
        let key = text(&format!(" {}", char::from(row.key)), row.key_tile().colour);
        let robot = text(&format!("{:>5}", row.robot + 1), Colour::distinct(row.robot));
        [key, robot, text(&format!("{:>8}", commas(row.steps)), ink)].concat()
    };
    let rows = moves.len().div_ceil(columns);
    let mut lines = vec![Glyphs::new(); rows + 1];
    for (column, moves) in moves.chunks(rows).enumerate() {
        let block = iter::once(text(HEAD, Colour::FAINT)).chain(moves.iter().map(row));
        paste(&mut lines, block.collect(), column * pitch, 0);
    }
    lines
}
