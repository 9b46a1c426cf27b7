//! The 256 colours that terminals share, which also serve as the pictures' palette.

use embedded_graphics::pixelcolor::PixelColor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8);

impl PixelColor for Colour {
    type Raw = ();
}

impl Colour {
    pub const BACKGROUND: Self = Self(233);
    pub const FLOOR: Self = Self(234);
    pub const RULE: Self = Self(236);
    pub const WALL: Self = Self(238);
    pub const STONE: Self = Self(240);
    pub const DIM: Self = Self(243);
    pub const FAINT: Self = Self(249);
    pub const TEXT: Self = Self(255);

    pub const BLUE: Self = Self(68);
    pub const SKY: Self = Self(117);
    pub const GREEN: Self = Self(84);
    pub const GOLD: Self = Self(220);
    pub const ORANGE: Self = Self(214);
    pub const RED: Self = Self(160);
    pub const PINK: Self = Self(212);

    /// Bright colours that differ from their neighbours, for robots and orbits.
    pub const fn distinct(index: usize) -> Self {
        const BRIGHT: [u8; 12] = [51, 207, 118, 208, 229, 141, 203, 36, 218, 33, 195, 142];
        Self(BRIGHT[index % BRIGHT.len()])
    }

    /// The red, green and blue of every colour in turn.
    pub fn palette() -> Vec<u8> {
        (0..=u8::MAX).flat_map(|index| Self(index).rgb()).collect()
    }

    /// The first 16 differ between terminals, and are not used.
    fn rgb(self) -> [u8; 3] {
        const CUBE_START: u8 = 16;
        const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        const GREY_START: u8 = 232;
        if self.0 >= GREY_START {
            return [8 + 10 * (self.0 - GREY_START); 3];
        }
        let index = usize::from(self.0.saturating_sub(CUBE_START));
        [index / 36, index / 6 % 6, index % 6].map(|level| CUBE_LEVELS[level])
    }
}
