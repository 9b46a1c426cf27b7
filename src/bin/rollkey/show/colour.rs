//! The 256 colours that terminals share, which also serve as the GIF's palette.

use embedded_graphics::pixelcolor::PixelColor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8);

impl PixelColor for Colour {
    type Raw = ();
}

const CUBE_START: u8 = 16;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const GREY_START: u8 = 232;

impl Colour {
    pub const BACKGROUND: Self = Self(233);
    pub const FLOOR: Self = Self(234);
    pub const STONE: Self = Self(239);
    pub const FAINT: Self = Self(245);
    pub const TEXT: Self = Self(254);
    pub const SAND: Self = Self(180);
    pub const DARK_SAND: Self = Self(101);
    pub const GOLD: Self = Self(220);
    pub const RED: Self = Self(203);
    pub const CYAN: Self = Self(51);

    /// Bright colours that differ from their neighbours, for robots and orbits.
    pub fn distinct(index: usize) -> Self {
        const BRIGHT: [u8; 12] = [51, 207, 118, 208, 75, 228, 141, 49, 197, 159, 154, 218];
        Self(BRIGHT[index % BRIGHT.len()])
    }

    pub fn rgb(self) -> [u8; 3] {
        if self.0 >= GREY_START {
            return [8 + 10 * (self.0 - GREY_START); 3];
        }
        let index = usize::from(self.0.saturating_sub(CUBE_START));
        [index / 36, index / 6 % 6, index % 6].map(|level| CUBE_LEVELS[level])
    }

    /// The colour nearest to the mean of `colours`, of which there must be one.
    pub fn mean(colours: impl Iterator<Item = Self>) -> Self {
        let (mut sums, mut count) = ([0_usize; 3], 0);
        for colour in colours {
            sums.iter_mut().zip(colour.rgb()).for_each(|(sum, it)| *sum += usize::from(it));
            count += 1;
        }
        Self::nearest(sums.map(|sum| (sum / count) as u8))
    }

    /// This colour faded into the floor, until `strength` between 0 and 1 is left.
    pub fn faded(self, strength: f64) -> Self {
        let floor = f64::from(Self::FLOOR.rgb()[0]);
        Self::nearest(self.rgb().map(|it| (floor + (f64::from(it) - floor) * strength) as u8))
    }

    fn nearest(rgb: [u8; 3]) -> Self {
        let level = |it: u8| CUBE_LEVELS.windows(2).filter(|w| it > w[0].midpoint(w[1])).count();
        let [red, green, blue] = rgb.map(|it| level(it) as u8);
        let brightness = rgb.iter().map(|&it| u16::from(it)).sum::<u16>() / 3;
        let in_cube = Self(CUBE_START + 36 * red + 6 * green + blue);
        let grey = Self(GREY_START + (brightness.saturating_sub(3) / 10).min(23) as u8);
        let error = |colour: Self| -> u32 {
            colour.rgb().iter().zip(rgb).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        if error(grey) < error(in_cube) { grey } else { in_cube }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_is_its_own_nearest() {
        for colour in (CUBE_START..=u8::MAX).map(Colour) {
            assert_eq!(Colour::nearest(colour.rgb()), colour);
        }
    }
}
