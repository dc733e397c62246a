//! Colours. The hues follow Okabe and Ito's set for the colour-blind, and never stand without a shape or a label.

use std::fmt;

use crate::analysis::{Behavior, Status};
use crate::render::Theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32);

impl Colour {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This share of the way to another colour.
    pub fn towards(self, other: Self, share: f64) -> Self {
        let mix = |(from, to): (u8, u8)| (f64::from(from) + share * (f64::from(to) - f64::from(from))).round() as u32;
        Self(self.channels().into_iter().zip(other.channels()).fold(0, |colour, pair| colour << 8 | mix(pair)))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Circle,
    Square,
    Triangle,
    Diamond,
    Wedge,
    Ring,
    Cross,
    Plus,
}

/// How one series is told from the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub colour: Colour,
    pub shape: Shape,
}

pub struct Palette {
    pub paper: Colour,
    pub text: Colour,
    pub muted: Colour,
    pub rule: Colour,
    pub grid: Colour,
    /// The bottom of a valley.
    pub deep: Colour,
    pub blue: Colour,
    pub green: Colour,
    pub orange: Colour,
    pub red: Colour,
    pub purple: Colour,
    pub sky: Colour,
}

const LIGHT: Palette = Palette {
    paper: Colour(0xffffff),
    text: Colour(0x1c2430),
    muted: Colour(0x566173),
    rule: Colour(0xa9b2c0),
    grid: Colour(0xe9ecf1),
    deep: Colour(0xa9bdd6),
    blue: Colour(0x0072b2),
    green: Colour(0x008f68),
    orange: Colour(0xdd8a00),
    red: Colour(0xcc3d14),
    purple: Colour(0xb4589a),
    sky: Colour(0x56b4e9),
};

const DARK: Palette = Palette {
    paper: Colour(0x151a22),
    text: Colour(0xe8ecf2),
    muted: Colour(0xa2adbd),
    rule: Colour(0x566173),
    grid: Colour(0x262e3a),
    deep: Colour(0x3d5677),
    blue: Colour(0x4aa8e8),
    green: Colour(0x2cc59a),
    orange: Colour(0xf2b134),
    red: Colour(0xff7048),
    purple: Colour(0xde8fc6),
    sky: Colour(0xb0e0ff),
};

impl Palette {
    /// How many series can be told apart.
    pub const SERIES: usize = 7;

    pub fn of(theme: Theme) -> &'static Self {
        if theme == Theme::Dark { &DARK } else { &LIGHT }
    }

    /// The first are in the order of the zones. Among fewer than four, green is passed over for more contrast.
    pub fn series(&self, rank: usize, count: usize) -> Ink {
        let place = rank + usize::from(count < 4 && rank > 0);
        let (colour, shape) = [
            (self.blue, Shape::Circle),
            (self.green, Shape::Square),
            (self.orange, Shape::Diamond),
            (self.red, Shape::Triangle),
            (self.purple, Shape::Wedge),
            (self.sky, Shape::Square),
            (self.text, Shape::Triangle),
        ][place % Self::SERIES];
        Ink { colour, shape }
    }

    pub fn behavior(&self, behavior: Behavior) -> Ink {
        let (colour, shape) = match behavior {
            Behavior::Tiny => (self.blue, Shape::Circle),
            Behavior::SweetSpot => (self.green, Shape::Square),
            Behavior::OneStep => (self.green, Shape::Plus),
            Behavior::Overshoot => (self.orange, Shape::Diamond),
            Behavior::Edge | Behavior::Cycle => (self.purple, Shape::Wedge),
            Behavior::Irregular => (self.purple, Shape::Plus),
            Behavior::Divergent => (self.red, Shape::Triangle),
            Behavior::Unbounded => (self.red, Shape::Wedge),
            Behavior::Stuck => (self.muted, Shape::Cross),
            Behavior::Undefined => (self.text, Shape::Cross),
            Behavior::Stationary | Behavior::Undetermined => (self.muted, Shape::Circle),
        };
        Ink { colour, shape }
    }

    /// The colours of a status's highest loss and of its lowest. Statuses differ in lightness as well as in hue.
    pub fn status(&self, status: Status) -> (Colour, Colour) {
        let (high, low) = match status {
            Status::Converged => (0x1f8a8c, 0x0b2a4a),
            Status::Unfinished => (0xe3f1fa, 0x6cb8e0),
            Status::Stopped => (0x9fdcc0, 0x9fdcc0),
            Status::Stalled => (0xf0e442, 0xf0e442),
            Status::Cycling => (0xcc79a7, 0xcc79a7),
            Status::Diverging => (0xf2a93b, 0xf2a93b),
            Status::Overflowed => (0xc8501e, 0xc8501e),
            Status::Undefined => (0x7d7d7d, 0x7d7d7d),
        };
        (Colour(high), Colour(low))
    }

    /// A colour as a background that text can stand on.
    pub fn tint(&self, colour: Colour) -> Colour {
        self.paper.towards(colour, 0.13)
    }
}
