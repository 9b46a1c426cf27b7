//! Coloured characters, and the lines that they make.

use crate::show::scene::{Colour, Exits, Symbol, Tile, flow};

/// One character on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph {
    pub character: char,
    pub ink: Colour,
    pub paper: Colour,
}

pub type Glyphs = Vec<Glyph>;

pub const BLANK: Glyph = Glyph { character: ' ', ink: Colour::TEXT, paper: Colour::BACKGROUND };

impl Glyph {
    /// Each symbol has a character of its own, so that none relies on colour.
    pub fn of(Tile { symbol, colour }: Tile, has_colour: bool) -> Self {
        /// For each value of [`Exits`].
        const TRAILS: [char; 16] =
            [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
        let inked = |character| Self { character, ink: colour, paper: Colour::FLOOR };
        let filled = |character, ink| Self { character, ink, paper: colour };
        match symbol {
            Symbol::Floor => inked(' '),
            Symbol::Wall if has_colour => filled(' ', colour),
            Symbol::Wall => inked('#'),
            Symbol::Rock => inked('O'),
            Symbol::Mover => inked('@'),
            Symbol::Track => inked('.'),
            Symbol::Trail(exits) => inked(TRAILS[usize::from(exits.0)]),
            Symbol::Key(letter) => filled(letter.into(), Colour::BACKGROUND),
            // In its robot's colour it would be lost in the trail.
            Symbol::HeldKey(letter) => {
                Self { paper: Colour::TEXT, ..filled(letter.into(), Colour::BACKGROUND) }
            }
            Symbol::Door(letter) => filled(letter.into(), Colour::TEXT),
            Symbol::OpenDoor(letter) if has_colour => inked(letter.into()),
            Symbol::OpenDoor(_) => inked('\''),
            Symbol::Start(number) => inked(char::from_digit(number.into(), 10).unwrap_or('+')),
            Symbol::Robot => filled('@', Colour::BACKGROUND),
        }
    }

    /// The character in column `x` of line `y`, where a tile takes several.
    pub fn within(tile: Tile, x: usize, y: usize, size: (usize, usize), has_colour: bool) -> Self {
        let (right, bottom) = (size.0 - 1, size.1 - 1);
        let side = (x.cmp(&(right / 2)) as i32, y.cmp(&(bottom / 2)) as i32);
        let symbol = match tile.symbol {
            Symbol::Rock | Symbol::Mover if has_colour && bottom > 0 => {
                let is_corner = [0, right].contains(&x) && [0, bottom].contains(&y);
                let corner = [['▗', '▖'], ['▝', '▘']][y.min(1)][x.min(1)];
                let character = if is_corner { corner } else { '█' };
                return Self { character, ..Self::of(tile, has_colour) };
            }
            symbol if symbol == Symbol::Wall || side == (0, 0) => symbol,
            Symbol::Trail(exits) if exits.sides().any(|exit| exit == side) => {
                Symbol::Trail(if side.0 == 0 { Exits::UPRIGHT } else { Exits::ACROSS })
            }
            _ => Symbol::Floor,
        };
        Self::of(symbol.coloured(tile.colour), has_colour)
    }
}

pub fn text(words: &str, ink: Colour) -> Glyphs {
    words.chars().map(|character| Glyph { character, ink, ..BLANK }).collect()
}

/// `items` two spaces apart, on as few lines of `width` as keep each whole.
pub fn spaced(items: impl Iterator<Item = Glyphs>, width: usize) -> Vec<Glyphs> {
    let items: Vec<Glyphs> = items.collect();
    let lines = flow(&items, |item| item.len() + 2, width + 2);
    lines.into_iter().map(|line| line.join(&[BLANK; 2][..])).collect()
}

/// Puts `block` on `lines`, from the line `top` and the column `left`.
pub fn paste(lines: &mut [Glyphs], block: Vec<Glyphs>, left: usize, top: usize) {
    for (line, piece) in lines.iter_mut().skip(top).zip(block) {
        line.resize(left, BLANK);
        line.extend(piece);
    }
}

/// `width` by `height` dots, two by four to a character. A character takes the colour of its dot
/// of the highest rank.
pub fn braille(
    width: usize,
    height: usize,
    dot: impl Fn(usize, usize) -> Option<(u8, Colour)>,
) -> Vec<Glyphs> {
    /// Where each bit of a Braille character has its dot.
    const DOTS: [(usize, usize); 8] =
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let glyph = |left: usize, top: usize| {
        let dots = DOTS.map(|(x, y)| (left + x, top + y));
        let dots = dots.map(|(x, y)| (x < width && y < height).then(|| dot(x, y)).flatten());
        let bits = dots.iter().rev().fold(0, |bits, dot| bits << 1 | u32::from(dot.is_some()));
        let character = char::from_u32(0x2800 + bits).filter(|_| bits > 0).unwrap_or(' ');
        let ink = dots
            .into_iter()
            .flatten()
            .max_by_key(|&(rank, _)| rank)
            .map_or(Colour::TEXT, |(_, ink)| ink);
        Glyph { character, ink, paper: Colour::FLOOR }
    };
    let line = |top| (0..width).step_by(2).map(|left| glyph(left, top)).collect();
    (0..height).step_by(4).map(line).collect()
}
