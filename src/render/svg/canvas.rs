//! SVG elements. They carry plain attributes and no ids, so that slide programs read them and pages can hold several.

use std::fmt::{self, Write};

use super::palette::{Colour, Ink, Palette, Shape};
use super::typeset;
use crate::render::words::harmless;

/// Pixels right of, and below, the top left corner.
pub type Spot = [f64; 2];

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn around([x, y]: Spot, width: f64, height: f64) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, right: x + width / 2.0, bottom: y + height / 2.0 }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// With half a pixel to spare.
    pub fn holds(&self, [x, y]: Spot) -> bool {
        (self.left - 0.5..=self.right + 0.5).contains(&x) && (self.top - 0.5..=self.bottom + 0.5).contains(&y)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }
}

/// As the attributes of a `rect` or an `image`.
impl fmt::Display for Rect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = [self.left, self.top, self.width(), self.height()].map(Px);
        write!(out, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

/// A length, to a tenth of a pixel. Going through a whole number keeps it short, quick and always a number.
pub struct Px(pub f64);

impl Px {
    fn push_to(&self, text: &mut impl Write) -> fmt::Result {
        let tenths = (self.0 * 10.0 + 0.5_f64.copysign(self.0)) as i32;
        text.write_str(if tenths < 0 { "-" } else { "" })?;
        text.write_str(itoa::Buffer::new().format(tenths.unsigned_abs() / 10))?;
        match tenths.unsigned_abs() % 10 {
            0 => Ok(()),
            digit => text.write_char('.').and_then(|()| text.write_char(char::from(b'0' + digit as u8))),
        }
    }
}

impl fmt::Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.push_to(out)
    }
}

/// Anybody's text, safe in an element or an attribute.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text.chars().map(harmless).collect::<String>()).into_owned()
}

/// The `d` of a path.
#[derive(Default)]
pub struct Outline(String);

impl Outline {
    /// Adds a command, or with a space more points for the last one.
    pub fn push(&mut self, command: char, [x, y]: Spot) {
        self.0.push(command);
        let _infallible = Px(x).push_to(&mut self.0);
        self.0.push(' ');
        let _infallible = Px(y).push_to(&mut self.0);
    }

    pub fn add(&mut self, spots: impl IntoIterator<Item = Spot>) {
        spots.into_iter().enumerate().for_each(|(place, spot)| self.push(if place == 0 { 'M' } else { ' ' }, spot));
    }

    pub fn through(spots: impl IntoIterator<Item = Spot>) -> Self {
        let mut outline = Self::default();
        outline.add(spots);
        outline
    }

    pub fn close(&mut self) {
        self.0.push('z');
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub is_dashed: bool,
}

impl Pen {
    pub fn solid(colour: Colour, width: f64) -> Self {
        Self { colour, width, is_dashed: false }
    }

    pub fn dashed(colour: Colour) -> Self {
        Self { colour, width: 1.2, is_dashed: true }
    }
}

impl fmt::Display for Pen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dashes = if self.is_dashed { r#" stroke-dasharray="4 4""# } else { "" };
        write!(out, r#"stroke="{}" stroke-width="{}"{dashes}"#, self.colour, Px(self.width))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub size: f64,
    pub colour: Colour,
    pub anchor: Anchor,
    pub is_bold: bool,
}

impl Font {
    /// Bold letters are at most this much wider.
    pub const BOLD: f64 = 1.1;

    pub fn new(size: f64, colour: Colour, anchor: Anchor) -> Self {
        Self { size, colour, anchor, is_bold: false }
    }

    pub fn bold(size: f64, colour: Colour) -> Self {
        Self { is_bold: true, ..Self::new(size, colour, Anchor::Start) }
    }
}

impl fmt::Display for Font {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let anchor = ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][self.anchor as usize];
        let weight = if self.is_bold { r#" font-weight="bold""# } else { "" };
        write!(out, r#"font-size="{}" fill="{}"{anchor}{weight}"#, Px(self.size), self.colour)
    }
}

const EXPONENT_SIZE: f64 = 0.76;

/// The width of what [`Canvas::number`] draws.
pub fn number_width(label: &str, size: f64) -> f64 {
    let (digits, exponent) = typeset::scientific(label);
    typeset::width(&digits, size) + typeset::width(&exponent, EXPONENT_SIZE * size)
}

pub struct Canvas {
    pub palette: &'static Palette,
    pub markup: String,
}

impl Canvas {
    pub fn raw(&mut self, markup: fmt::Arguments) {
        let _infallible = self.markup.write_fmt(markup);
    }

    pub fn stroke(&mut self, outline: &Outline, pen: Pen) {
        if !outline.0.is_empty() {
            self.raw(format_args!(r#"<path d="{}" {pen}/>"#, outline.0));
        }
    }

    pub fn fill(&mut self, outline: &Outline, colour: Colour, edge: Option<Pen>) {
        if !outline.0.is_empty() {
            let edge = edge.map_or(String::new(), |pen| format!(" {pen}"));
            self.raw(format_args!(r#"<path d="{}" fill="{colour}"{edge}/>"#, outline.0));
        }
    }

    pub fn line(&mut self, from: Spot, to: Spot, pen: Pen) {
        self.stroke(&Outline::through([from, to]), pen);
    }

    pub fn rect(&mut self, rect: Rect, colour: Colour) {
        self.raw(format_args!(r#"<rect {rect} fill="{colour}"/>"#));
    }

    fn text_with(&mut self, [x, y]: Spot, font: Font, more: &str, content: &str) {
        self.raw(format_args!(r#"<text x="{}" y="{}" {font}{more}>{content}</text>"#, Px(x), Px(y)));
    }

    /// `spot` is on the baseline.
    pub fn text(&mut self, spot: Spot, text: &str, font: Font) {
        self.text_with(spot, font, "", &escaped(text));
    }

    /// Text that stays readable over lines.
    pub fn haloed_text(&mut self, spot: Spot, text: &str, font: Font, halo: Colour) {
        let halo = format!(r#" stroke="{halo}" stroke-width="3" stroke-opacity=".75" paint-order="stroke""#);
        self.text_with(spot, font, &halo, &escaped(text));
    }

    /// Text that reads upwards.
    pub fn upright_text(&mut self, [x, y]: Spot, text: &str, font: Font) {
        self.text_with([x, y], font, &format!(r#" transform="rotate(-90 {} {})""#, Px(x), Px(y)), &escaped(text));
    }

    /// A tick's label, with its exponent raised.
    pub fn number(&mut self, spot: Spot, label: &str, font: Font) {
        let (mut content, exponent) = typeset::scientific(label);
        if !exponent.is_empty() {
            let (lift, size) = (Px(-0.38 * font.size), Px(EXPONENT_SIZE * font.size));
            content += &format!(r#"<tspan dy="{lift}" font-size="{size}">{exponent}</tspan>"#);
        }
        self.text_with(spot, font, "", &content);
    }

    pub fn markers(&mut self, spots: impl IntoIterator<Item = Spot>, ink: Ink, radius: f64) {
        let corners: &[&[Spot]] = match ink.shape {
            Shape::Circle | Shape::Ring => &[],
            Shape::Square => &[&[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]]],
            Shape::Triangle => &[&[[0.0, -1.35], [1.25, 0.9], [-1.25, 0.9]]],
            Shape::Wedge => &[&[[0.0, 1.35], [1.25, -0.9], [-1.25, -0.9]]],
            Shape::Diamond => &[&[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]]],
            Shape::Cross => &[&[[-0.9, -0.9], [0.9, 0.9]], &[[-0.9, 0.9], [0.9, -0.9]]],
            Shape::Plus => &[&[[-1.1, 0.0], [1.1, 0.0]], &[[0.0, -1.1], [0.0, 1.1]]],
        };
        let edge = Pen::solid(self.palette.paper, 0.8);
        for [x, y] in spots {
            let mut outline = Outline::default();
            for part in corners {
                outline.add(part.iter().map(|[across, down]| [x + radius * across, y + radius * down]));
                outline.close();
            }
            let circle = format_args!(r#"<circle cx="{}" cy="{}" r="{}""#, Px(x), Px(y), Px(radius));
            match ink.shape {
                Shape::Circle => self.raw(format_args!(r#"{circle} fill="{}" {edge}/>"#, ink.colour)),
                Shape::Ring => self.raw(format_args!("{circle} {}/>", Pen::solid(ink.colour, 1.6))),
                Shape::Cross | Shape::Plus => self.stroke(&outline, Pen::solid(ink.colour, 2.0)),
                _ => self.fill(&outline, ink.colour, Some(edge)),
            }
        }
    }

    /// The head of an arrow that comes from `from`, with its point at `tip`.
    pub fn arrowhead(&mut self, from: Spot, tip: Spot, colour: Colour) {
        let length = crate::number::distance(&from, &tip);
        let [x, y] = [0, 1].map(|side| (tip[side] - from[side]) / length);
        let barb = |side: f64| [tip[0] - 9.0 * x + side * y, tip[1] - 9.0 * y - side * x];
        if length.is_normal() {
            self.fill(&Outline::through([tip, barb(4.0), barb(-4.0)]), colour, None);
        }
    }
}
