//! The page of a chart: its caption, the cells for its panels, its legend and its footnotes.

use super::canvas::{Anchor, Canvas, Font, Pen, Px, Rect, escaped};
use super::palette::{Colour, Ink, Palette};
use super::typeset::{FONTS, fitted, width, with_minus, wrapped};
use crate::error::Result;
use crate::render::words::clipped;
use crate::render::{Look, Out};

const MARGIN: f64 = 16.0;
const GUTTER: f64 = 18.0;
/// The narrowest figure that holds two panels side by side.
const WIDE: f64 = 620.0;
const KEY_SIZE: f64 = 12.5;

/// What an entry of the legend shows before its label.
#[derive(Clone, Copy, PartialEq)]
pub enum Swatch {
    /// A line, and a marker on it.
    Series(Ink),
    Marker(Ink),
    Line(Colour),
    Dashes(Colour),
    /// From one colour to another, or twice the same.
    Area(Colour, Colour),
}

pub struct Figure {
    pub canvas: Canvas,
    pub look: Look,
    width: f64,
    margin: f64,
    /// How far down it has been drawn.
    bottom: f64,
    title: String,
    summary: String,
    keys: Vec<(Swatch, String)>,
    /// How many entries of the legend belong to the first panel alone.
    first_panels_keys: usize,
    notes: Vec<String>,
}

impl Figure {
    /// A figure, and a cell for each of its panels.
    pub fn new(look: Look, title: &str, summary: &str, panels: usize) -> (Self, Vec<Rect>) {
        let palette = Palette::of(look.theme.unwrap_or_default());
        let width = look.width.map_or(if panels > 1 { 960.0 } else { 720.0 }, |width| width as f64);
        let margin = if width < WIDE { MARGIN / 2.0 } else { MARGIN };
        let mut figure = Self {
            canvas: Canvas { palette, markup: String::with_capacity(16 << 10) },
            look,
            width,
            margin,
            bottom: margin / 2.0,
            title: clipped(title, 300),
            // Backquotes are for a terminal, and a slide's audience is better served by words than by "NaN".
            summary: clipped(summary, 900).replace('`', "").replace("NaN", "not-a-number"),
            keys: Vec::new(),
            first_panels_keys: 0,
            notes: Vec::new(),
        };
        if look.caption != Some(false) {
            let size = if width < WIDE { 15.0 } else { 18.0 };
            figure.paragraph(&figure.title.clone(), Font::bold(size, palette.text), 3);
            figure.bottom += 3.0;
            figure.paragraph(&with_minus(&figure.summary), Font::new(13.5, palette.muted, Anchor::Start), 8);
            figure.bottom += 12.0;
        }
        let cells = figure.cells(panels);
        (figure, cells)
    }

    fn room(&self) -> f64 {
        self.width - 2.0 * self.margin
    }

    fn paragraph(&mut self, text: &str, font: Font, most_lines: usize) {
        for line in wrapped(text, font.size * if font.is_bold { Font::BOLD } else { 1.0 }, self.room(), most_lines) {
            self.bottom += (1.36 * font.size).round();
            self.canvas.text([self.margin, self.bottom], &line, font);
        }
    }

    fn cells(&mut self, panels: usize) -> Vec<Rect> {
        let columns = if self.width < WIDE { 1 } else { panels.min(2) };
        let width = ((self.room() + GUTTER) / columns as f64 - GUTTER).floor();
        let height = (0.8 * width).min(390_f64.max(0.42 * self.width)).max(270.0).round();
        let first = self.bottom;
        self.bottom += panels.div_ceil(columns) as f64 * (height + 6.0) - 6.0;
        let cell = |place: usize| {
            let left = self.margin + (place % columns) as f64 * (width + GUTTER);
            let top = first + (place / columns) as f64 * (height + 6.0);
            Rect { left, top, right: left + width, bottom: top + height }
        };
        (0..panels).map(cell).collect()
    }

    /// Adds an entry to the legend, unless it is there.
    pub fn key(&mut self, swatch: Swatch, label: &str) {
        let key = (swatch, clipped(label, 120));
        if !self.keys.contains(&key) {
            self.keys.push(key);
        }
    }

    /// Keeps the entries so far under the first panel, and those to come under the second.
    pub fn break_legend(&mut self) {
        self.first_panels_keys = self.keys.len();
    }

    /// Adds a sentence under the legend, unless it is there.
    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn swatch(&mut self, swatch: Swatch, left: f64, y: f64) {
        let (canvas, right) = (&mut self.canvas, left + 22.0);
        match swatch {
            Swatch::Series(Ink { colour, .. }) | Swatch::Line(colour) => {
                canvas.line([left, y], [right, y], Pen::solid(colour, 2.0));
            }
            Swatch::Dashes(colour) => canvas.line([left, y], [right, y], Pen::dashed(colour)),
            Swatch::Area(from, to) => (0..5).for_each(|part| {
                let left = left + 4.0 * f64::from(part);
                canvas
                    .rect(Rect { left, top: y - 6.0, right, bottom: y + 6.0 }, from.towards(to, f64::from(part) / 4.0));
            }),
            Swatch::Marker(_) => {}
        }
        if let Swatch::Series(ink) | Swatch::Marker(ink) = swatch {
            canvas.markers([[left + 11.0, y]], ink, 4.2);
        }
    }

    /// Lays entries out in rows between two edges, and returns where they end.
    fn flow(&mut self, keys: &[(Swatch, String)], (from, to): (f64, f64), mut bottom: f64) -> f64 {
        let (mut left, font) = (f64::INFINITY, Font::new(KEY_SIZE, self.canvas.palette.text, Anchor::Start));
        for (swatch, label) in keys {
            let label = fitted(label, KEY_SIZE, to - from - 30.0);
            let length = 28.0 + width(&label, KEY_SIZE);
            if left + length > to {
                (left, bottom) = (from, bottom + 20.0);
            }
            self.swatch(*swatch, left, bottom - 4.0);
            self.canvas.text([left + 28.0, bottom], &label, font);
            left += length + 18.0;
        }
        bottom
    }

    fn legend(&mut self) {
        let (keys, left, right) = (std::mem::take(&mut self.keys), self.margin, self.width - self.margin);
        let (first, second) = keys.split_at(self.first_panels_keys);
        self.bottom = if first.is_empty() || self.width < WIDE {
            let between = self.flow(first, (left, right), self.bottom);
            self.flow(second, (left, right), between)
        } else {
            let middle = (self.width + GUTTER) / 2.0;
            self.flow(first, (left, middle - GUTTER), self.bottom).max(self.flow(second, (middle, right), self.bottom))
        };
    }

    pub fn finish(mut self, out: &mut Out) -> Result<()> {
        self.legend();
        if !self.notes.is_empty() {
            self.bottom += 4.0;
            self.paragraph(
                &with_minus(&self.notes.join(" ")),
                Font::new(12.0, self.canvas.palette.muted, Anchor::Start),
                8,
            );
        }
        let (width, height) = (Px(self.width), Px((self.bottom + 0.8 * self.margin).ceil()));
        let (title, summary) = (escaped(&self.title), escaped(&self.summary));
        out.text(&format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}" fill="none" fill-rule="evenodd" stroke-linejoin="round"><title>{title}</title><desc>{summary}</desc><rect width="{width}" height="{height}" fill="{}"/>"#,
            self.canvas.palette.paper
        ));
        out.text(&self.canvas.markup);
        out.text("</svg>\n");
        Ok(())
    }
}
