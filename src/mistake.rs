//! The catalogue of known mistakes. Each day's `mistakes` works out what they answer.

use std::fmt;

use crate::puzzle::Day;

macro_rules! catalogue {
    ($($name:ident $id:literal $day:ident $message:literal;)*) => {
        /// A mistake that people often make. It is displayed as its [`id`](Self::id).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Mistake {
            $(#[doc = $message] $name,)*
        }

        impl Mistake {
            /// Every mistake, the likeliest first.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name, such as `spin-early`.
            #[must_use]
            pub const fn id(self) -> &'static str {
                match self {
                    $(Self::$name => $id,)*
                }
            }

            /// The one day on which it can be made, or `None` for both.
            pub(crate) const fn day(self) -> Option<Day> {
                match self {
                    $(Self::$name => $day,)*
                }
            }

            /// What the program does and what to change, for a person to read.
            #[must_use]
            pub const fn message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)*
                }
            }
        }
    };
}

const BOTH: Option<Day> = None;
const DISH: Option<Day> = Some(Day::Fourteen);
const VAULT: Option<Day> = Some(Day::Eighteen);

catalogue! {
    OtherPart "other-part" BOTH
        "It has the answer of the other part. Check which number you copied, and that each part \
         starts from the input and not from what the other left.";
    Example "example" BOTH
        "It has the answer of an example in the puzzle. Check which input it reads.";
    SpinEarly "spin-early" DISH
        "It stops one spin early. Check whether you number a board by the spins before it or \
         after it, and use the same count to work out the spins that are left.";
    SpinLate "spin-late" DISH
        "It makes one spin too many. If your list starts with the board after the first spin, the \
         billionth has the index 999999999.";
    NoTilt "no-tilt" DISH
        "It weighs the board as it was read. Tilt first, and weigh the board that the tilt gives, \
         not the old one or a copy.";
    WrongDirection "wrong-direction" DISH
        "It tilts south, west or east. North is towards the first line of the file: check the \
         sign of the step, and that rows and columns are not swapped.";
    RowsOffByOne "rows-off-by-one" DISH
        "It gives each rock one more or one less. A rock in the last row weighs 1: check the \
         formula, and that a blank last line is not counted as a row.";
    RowsFromTop "rows-from-top" DISH
        "It counts rows from the top. A rock weighs the number of rows minus the index of its row \
         from 0.";
    NoOffset "no-offset" DISH
        "It takes the spins modulo the period without first taking off those before the cycle. \
         Stop at the spin offset + (1000000000 - offset) % period.";
    AliasedBoard "aliased-board" DISH
        "It weighs the first board that repeats. That happens when it stores the very board that \
         it goes on changing: store a copy, or the load.";
    IndexBeforeCycle "index-before-cycle" DISH
        "It subtracts 1 after the modulo, so that a remainder of 0 lands before the cycle. \
         Subtract it first, inside the brackets.";
    LoadsAsState "loads-as-state" DISH
        "It takes the first load that comes again for the cycle. Different boards can have the \
         same load, so remember whole boards.";
    TiltsAsSpins "tilts-as-spins" DISH
        "It makes a billion tilts. The puzzle asks for a billion spins, of four tilts each.";
    ThousandSpins "thousand-spins" DISH
        "It makes 1000 spins, which stand for a billion only if the period divides 999999000. \
         Find the period, and skip whole laps.";
    WrongOrder "wrong-order" DISH
        "It spins north, east, south, west. The order is north, west, south, east: if you turn \
         the board between tilts, turn it clockwise.";
    ExtraTilt "extra-tilt" DISH
        "It tilts north again before it weighs. In part 2, weigh the board as the last tilt east \
         leaves it.";
    WidthForHeight "width-for-height" DISH
        "It weighs a rock by the number of columns minus its row, which holds only on a square \
         board. Use the number of rows.";
    OtherSpin "other-spin" DISH
        "Stop at the spin offset + (1000000000 - offset) % period. If you do, check that your \
         repeat is real, by comparing whole boards.";
    RobotsAlone "robots-alone" VAULT
        "It solves each robot's region alone, with the other regions' doors open. A robot may \
         have to take its keys in a worse order, because another waits for one of them: search \
         over the places of all robots and one set of keys.";
    DoorsOpen "doors-open" VAULT
        "It walks through doors. Enter a door only with its key: check that 'A' is matched with \
         'a', and that a stored way keeps the doors on it.";
    NearestKey "nearest-key" VAULT
        "It always goes to the nearest key. A farther key first can save steps later, so try \
         every key that can be reached, and remember the states.";
    KeysAsState "keys-as-state" VAULT
        "It settles each set of keys once, wherever the robots stand. The steps that are left \
         depend on their places too: put those in the key of your cache or seen set.";
    FirstCost "first-cost" VAULT
        "It keeps the first cost that it finds for a state, though a later way there can be \
         shorter. Mark a state as seen when you pop it, not when you push it. If you do, check \
         that a state has the robots' places as well as the keys: leaving them out gives the very \
         same answers.";
    MovedRobot "moved-robot" VAULT
        "Its state has the keys and the robot that moved last, but not the other robots. Where \
         those stand decides the steps that are left: put every robot's place in the key of your \
         cache or seen set.";
    OneWay "one-way" VAULT
        "It keeps one way for each pair of keys. Where the map has loops, a longer way can avoid \
         a door: keep a way for each set of doors, or search anew from each state.";
    DepthFirst "depth-first" VAULT
        "It measures distances depth first, and so can go the long way round the centre. Take \
         cells from the front of a queue, not from the top of a stack.";
    FileForm "file-form" BOTH
        "Take each line without its end, and keep only the rows of the grid.";
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// The answer of a search that finds no route, or of a load that comes out negative.
pub const NO_NUMBER: u64 = u64::MAX;

/// What a program with a mistake can answer. `None` is an answer that could not be worked out.
pub type Predictions<'a> = Box<dyn Iterator<Item = Option<u64>> + 'a>;
