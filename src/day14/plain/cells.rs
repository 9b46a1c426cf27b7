//! A board as a byte for each cell, on which one rock rolls at a time.

use crate::day14::board::Board;
use crate::day14::direction::Tilt;
use crate::error::Error;
use crate::grid::Grid;
use crate::limits::Resources;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cells {
    pub width: usize,
    /// `O`, `#` and `.`, in reading order.
    pub cells: Vec<u8>,
}

impl Cells {
    pub fn new(grid: &Grid<'_>) -> Self {
        let cells = grid.rows().flatten().map(u8::to_ascii_uppercase).collect();
        Self { width: grid.width, cells }
    }

    pub fn tilt(&mut self, tilt: Tilt) {
        let (width, height) = (self.width, self.cells.len() / self.width);
        let (tracks, length) = if tilt.is_vertical() { (width, height) } else { (height, width) };
        // `depth` counts from the edge that the rocks roll to.
        let index = |track: usize, depth: usize| {
            let along = if tilt.is_to_first() { depth } else { length - 1 - depth };
            if tilt.is_vertical() { along * width + track } else { track * width + along }
        };
        for track in 0..tracks {
            let mut free = 0;
            for depth in 0..length {
                match self.cells[index(track, depth)] {
                    b'#' => free = depth + 1,
                    b'O' => {
                        self.cells.swap(index(track, depth), index(track, free));
                        free += 1;
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn spin(&mut self) {
        for tilt in Tilt::SPIN {
            self.tilt(tilt);
        }
    }

    pub fn load(&self) -> u64 {
        let rocks = |row: &[u8]| row.iter().map(|&cell| u64::from(cell == b'O')).sum::<u64>();
        self.cells.chunks(self.width).rev().zip(1..).map(|(row, weight)| rocks(row) * weight).sum()
    }

    pub fn to_board(&self, resources: &Resources) -> Result<Board, Error> {
        let rows: Vec<_> = self.cells.chunks(self.width).map(String::from_utf8_lossy).collect();
        Board::parse(&rows.join("\n"), resources)
    }
}
