//! The grid as pixels, with its markers on top.

use std::borrow::Cow;

use anyhow::ensure;
use embedded_graphics::prelude::Point;
use rollkey::Cell;

use super::canvas::{BADGE, Canvas};
use crate::io::console::Misuse;
use crate::show::scene::{Colour, Scene, Symbol, Tile, Tiles};

/// What the grid is fitted into, unless a scale is given.
const USUAL_ROOM: (usize, usize) = (900, 740);
const USUAL_SCALES: (usize, usize) = (2, 64);
/// Past this many pixels a side, cells share pixels.
const USUAL_LIMIT: usize = 1200;
const LONGEST_SIDE: usize = 4096;
const SMALLEST_SYMBOL: i32 = 4;
/// Among more markers than this, a door gets no badge that is larger than its cell.
const MOST_BADGES: usize = 150;

/// How a scene's grid becomes pixels.
pub struct Projection<'a> {
    scene: &'a Scene,
    /// The scene's tiles, or fewer if cells share pixels.
    tiles: Cow<'a, Tiles>,
    /// The side of a tile, in pixels.
    side: i32,
    pub width: i32,
    pub height: i32,
}

impl<'a> Projection<'a> {
    pub fn new(scene: &'a Scene, scale: Option<u8>) -> anyhow::Result<Self> {
        let limit = if scale.is_some() { usize::MAX } else { USUAL_LIMIT };
        let tiles = scene.tiles.shrunk(limit, limit);
        let (columns, rows) = (tiles.width, tiles.height());
        let fitting = (USUAL_ROOM.0 / columns).min(USUAL_ROOM.1 / rows);
        let usual =
            fitting.clamp(USUAL_SCALES.0, USUAL_SCALES.1).min(USUAL_LIMIT / columns.max(rows));
        let side = scale.map_or(usual, usize::from);
        ensure!(
            columns.max(rows) * side <= LONGEST_SIDE,
            Misuse(format!("at --scale {side} the grid would pass {LONGEST_SIDE} pixels a side"))
        );
        let [columns, rows, side] = [columns, rows, side].map(|number| number as i32);
        Ok(Self { scene, tiles, side, width: columns * side, height: rows * side })
    }

    /// The size of the grid, and whether cells share pixels.
    pub fn describe(&self) -> String {
        let scaled = if matches!(self.tiles, Cow::Owned(_)) { ", scaled down" } else { "" };
        format!("{} x {} cells{scaled}", self.scene.tiles.width, self.scene.tiles.height())
    }

    /// Draws with the top left at `corner`. A badge can reach a little past the grid.
    pub fn draw(&self, canvas: &mut Canvas, corner: Point) {
        let &Self { scene, ref tiles, side, width, height } = self;
        let centre = |Cell { row, column }| {
            corner + Point::new(column as i32 * side + side / 2, row as i32 * side + side / 2)
        };
        canvas.fill(corner.x - 1, corner.y - 1, width + 2, height + 2, Colour::WALL);
        canvas.fill(corner.x, corner.y, width, height, Colour::FLOOR);
        for (cell, &tile) in tiles.iter().filter(|&(_, &tile)| tile != Tile::FLOOR) {
            if side < SMALLEST_SYMBOL {
                canvas.square(centre(cell), side, tile.colour);
            } else {
                canvas.tile(tile, centre(cell), side);
            }
        }
        // A few movers among a million tiny cells would be lost at their true size.
        let movers = || tiles.iter().filter(|(_, tile)| tile.symbol == Symbol::Mover);
        if side < SMALLEST_SYMBOL && movers().count() < tiles.cells.len() / 200 {
            movers().for_each(|(at, tile)| canvas.square(centre(at), SMALLEST_SYMBOL, tile.colour));
        }
        let place = |&(cell, tile): &_| (tile, centre(scene.tiles.place_in(tiles, cell)));
        self.draw_markers(canvas, corner, scene.markers.iter().map(place).collect());
    }

    fn draw_markers(&self, canvas: &mut Canvas, corner: Point, markers: Vec<(Tile, Point)>) {
        let badge = BADGE.max(self.side * 7 / 8 - 2);
        let (robots, mut fixed): (Vec<_>, Vec<_>) =
            markers.into_iter().partition(|(tile, _)| tile.symbol == Symbol::Robot);
        if badge > self.side && fixed.len() > MOST_BADGES {
            let is_door = |symbol| matches!(symbol, Symbol::Door(_) | Symbol::OpenDoor(_));
            for (tile, at) in fixed.extract_if(.., |(tile, _)| is_door(tile.symbol)) {
                canvas.square(at, self.side, tile.colour);
            }
        }
        let mut places: Vec<Point> = fixed.iter().map(|&(_, at)| at).collect();
        if badge > self.side {
            let far = corner + Point::new(self.width, self.height);
            spread(&mut places, |at| at.component_max(corner).component_min(far) == at);
        }
        for (&(tile, at), &place) in fixed.iter().zip(&places) {
            canvas.line(at, place, 1, tile.colour);
            canvas.square(at, 3, tile.colour);
        }
        for (tile, at) in fixed.iter().map(|&(tile, _)| tile).zip(places).chain(robots) {
            canvas.tile(tile, at, badge);
        }
    }
}

/// Moves each badge to the nearest place that `is_allowed`, and where it covers no earlier one.
fn spread(places: &mut [Point], is_allowed: impl Fn(Point) -> bool) {
    const REACH: i32 = 24;
    const STRIDE: i32 = 3;
    let steps =
        (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| Point::new(x, y) * STRIDE));
    let mut steps: Vec<Point> = steps.collect();
    steps.sort_by_key(|step| step.x * step.x + step.y * step.y);
    for index in 0..places.len() {
        let is_free = |place: &Point| {
            let is_clear =
                |other: &Point| (place.x - other.x).abs().max((place.y - other.y).abs()) >= BADGE;
            is_allowed(*place) && places[..index].iter().all(is_clear)
        };
        places[index] =
            steps.iter().map(|&step| places[index] + step).find(is_free).unwrap_or(places[index]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn badges_on_one_spot_move_clear_of_each_other() {
        let mut places = [Point::zero(); 26];
        spread(&mut places, |at| at.y >= 0);
        assert_eq!(places[0], Point::zero());
        for (index, one) in places.iter().enumerate() {
            let gaps = places[..index].iter().map(|&other| (other - *one).abs());
            assert!(one.y >= 0 && gaps.into_iter().all(|gap| gap.x.max(gap.y) >= BADGE));
        }
    }
}
