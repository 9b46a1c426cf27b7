//! The cells that change from one spin to the next.

use super::number::{Number, Stride};
use crate::bits::ones;
use crate::day14::dense::Bitmap;

/// The difference between the board now and one spin ago. The two lists are equally long for a
/// whole board, since no rock is made or lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movers<M> {
    /// The cells that lost a rock.
    pub minus: Vec<M>,
    /// The cells that gained one.
    pub plus: Vec<M>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Minus,
    Plus,
}

impl<M> Default for Movers<M> {
    fn default() -> Self {
        Self { minus: Vec::new(), plus: Vec::new() }
    }
}

impl<M: Copy> Movers<M> {
    pub fn len(&self) -> usize {
        self.minus.len() + self.plus.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Both lists, in the order in which they must move: a cell must be emptied before it can be
    /// filled.
    #[inline(always)]
    pub fn by_sign(&mut self) -> [(Sign, &mut Vec<M>); 2] {
        [(Sign::Minus, &mut self.minus), (Sign::Plus, &mut self.plus)]
    }

    pub fn map<T>(&self, mut change: impl FnMut(M) -> T) -> Movers<T> {
        Movers {
            minus: self.minus.iter().map(|&mover| change(mover)).collect(),
            plus: self.plus.iter().map(|&mover| change(mover)).collect(),
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.minus.append(&mut other.minus);
        self.plus.append(&mut other.plus);
    }
}

impl<N: Number> Movers<N> {
    /// What makes the board `after` of the board `before`, which differ in `count` cells. Both are
    /// stored by rows.
    pub fn between(before: &Bitmap, after: &Bitmap, count: usize) -> Self {
        let only_in = |rows: &Bitmap, others: &Bitmap| {
            let (mut cells, stride) = (Vec::with_capacity(count / 2), Stride::of(rows.length));
            for cell in (0..rows.length).step_by(64) {
                let words = |bitmap| Bitmap::words_at(bitmap, cell);
                for (row, (word, other)) in words(rows).zip(words(others)).enumerate() {
                    ones(word & !other)
                        .for_each(|bit| cells.push(N::new(row * stride + cell + bit)));
                }
            }
            cells
        };
        Self { minus: only_in(before, after), plus: only_in(after, before) }
    }
}
