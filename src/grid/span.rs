//! Where the grid starts and ends among other text.

use std::ops::Range;

use super::likeness::Edge;
use super::lines::{Line, Lines};
use super::rows::usual_shape;
use crate::puzzle::Day;

/// The lines from the first to the last that could be a row. All others are safe to leave out.
pub fn span<'a>(lines: &impl Lines<'a>, day: Day) -> Option<Range<usize>> {
    let (_, width) = usual_shape(lines.clone().filter(Line::is_like_row))?;
    let mut rows = lines.clone().enumerate().filter(|(_, line)| line.holds_row(day, width));
    let (first, top) = rows.next()?;
    let ((last, bottom), keys) =
        rows.fold(((first, top.clone()), top.keys()), |(_, keys), (index, row)| {
            let keys = keys | row.keys();
            ((index, row), keys)
        });
    let [upper, lower] = [top, bottom].map(|row| {
        let is_wall = day == Day::Eighteen && is_wall(&row);
        Edge { day, width, keys, is_wall }
    });

    let (above, below) = (lines.clone().enumerate().take(first), lines.clone().enumerate());
    let mut below = below.skip(last + 1);
    let (nearest_above, nearest_below) = (
        above.clone().filter(|(_, line)| !line.is_blank()).last(),
        below.clone().find(|(_, line)| !line.is_blank()),
    );
    let start = above.filter(|(_, line)| !upper.takes(line)).last().map_or(0, |(at, _)| at + 1);
    let end = last + 1 + below.by_ref().take_while(|(_, line)| lower.takes(line)).count();

    let cut_off = |nearest: Option<(usize, Line<'_>)>, edge: &Edge| {
        nearest.filter(|(_, line)| edge.takes_from_afar(line)).map(|(at, _)| at)
    };
    let start = cut_off(nearest_above, &upper).map_or(start, |at| start.min(at));
    Some(start..cut_off(nearest_below, &lower).map_or(end, |at| end.max(at + 1)))
}

/// Rows of one width that touch.
struct Block<'a> {
    top: Line<'a>,
    bottom: Line<'a>,
    height: usize,
}

impl<'a> Block<'a> {
    fn starting(mut lines: impl Lines<'a>) -> Option<Self> {
        let top = lines.next()?;
        let is_letters = |line: &Line<'_>| line.strays(Day::Eighteen).next().is_none();
        let fits = |line: &Line<'_>| {
            line.width() == top.width() && (line.is_like_row() || is_letters(line))
        };
        let (height, bottom) =
            lines.take_while(fits).fold((1, top.clone()), |(height, _), row| (height + 1, row));
        Some(Self { top, bottom, height })
    }
}

/// Where a second grid starts in a span, if it has two rather than one that is damaged.
pub fn second_grid<'a>(span: &impl Lines<'a>) -> Option<usize> {
    let first = Block::starting(span.clone())?;
    let rest = span.clone().skip(first.height);
    let gap = rest.clone().take_while(|line| !line.is_like_row());
    let gap_height = gap.clone().count();
    let second = Block::starting(rest.clone().skip(gap_height))?;

    let (width, height) = (first.top.width(), first.height + second.height);
    let (is_as_wide, least_height) = (second.top.width() == width, first.height.min(second.height));
    let has_text = gap.clone().any(|line| !line.is_blank() && line.width() != width);
    let is_second = if gap_height == 0 {
        let goes_on = rest.skip(second.height).any(|line| line.width() == width);
        least_height >= 3 && !goes_on
    } else if is_as_wide {
        let is_one_square = width == height || width == height + gap_height;
        let is_whole = least_height >= 2 && [width, second.height].contains(&first.height);
        (is_wall(&first.bottom) && is_wall(&second.top))
            || (!is_one_square && (has_text || is_whole))
    } else {
        least_height >= 2
    };
    is_second.then_some(second.top.offset)
}

fn is_wall(row: &Line<'_>) -> bool {
    row.content.bytes().all(|byte| byte == b'#')
}
