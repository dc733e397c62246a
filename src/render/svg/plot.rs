//! One panel: its axes, and marks placed by their values.

use super::canvas::{Anchor, Canvas, Font, Outline, Pen, Rect, Spot, number_width};
use super::lines;
use super::palette::{Colour, Ink, Palette};
use super::typeset::{fitted, width, with_minus};
use crate::number::distance;
use crate::render::axis::{Axis, Tick};

const TICK_SIZE: f64 = 12.0;
const NAME_SIZE: f64 = 13.0;
const LABEL_SIZE: f64 = 12.0;
/// The room around the area, if the ticks need no more.
const INSETS: Rect = Rect { left: 54.0, top: 28.0, right: 8.0, bottom: 42.0 };

/// A pair of values, along the two axes.
pub type Point = [f64; 2];

/// An axis and what it measures.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub axis: Axis,
    pub name: &'a str,
    /// Whether only whole numbers get a tick.
    pub counts: bool,
}

impl<'a> Side<'a> {
    pub fn new(axis: Axis, name: &'a str) -> Self {
        Self { axis, name, counts: false }
    }

    fn ticks(&self, most: f64) -> Vec<Tick> {
        let mut ticks = self.axis.ticks(most as usize);
        if ticks.len() < 3 {
            ticks = self.axis.ticks(most as usize + 3);
        }
        ticks.retain(|tick| !self.counts || (tick.value.fract() == 0.0 && tick.value >= 0.0));
        ticks
    }

    fn title(&self, room: f64) -> String {
        self.axis.title(&fitted(self.name, NAME_SIZE, room - width(&self.axis.title(""), NAME_SIZE)))
    }
}

pub struct Plot<'a> {
    pub canvas: &'a mut Canvas,
    pub palette: &'static Palette,
    pub area: Rect,
    pub x: Axis,
    pub y: Axis,
    cell: Rect,
    /// The lines at the ticks.
    grid: Outline,
    /// What labels must keep clear of.
    taken: Vec<Rect>,
    /// Lines that labels would rather not cross.
    drawn: Vec<Spot>,
}

/// Width over height of the area in a cell, for those who must know before they choose the axes.
pub fn aspect(cell: Rect) -> f64 {
    (cell.width() - INSETS.left - INSETS.right) / (cell.height() - INSETS.top - INSETS.bottom)
}

impl<'a> Plot<'a> {
    /// Draws the ticks and the names of the axes.
    pub fn new(canvas: &'a mut Canvas, cell: Rect, x: Side, y: Side) -> Self {
        let (top, bottom) = (cell.top + INSETS.top, cell.bottom - INSETS.bottom);
        let y_ticks = y.ticks((bottom - top) / 42.0);
        let widest = y_ticks.iter().map(|tick| number_width(&tick.label, TICK_SIZE)).fold(0.0, f64::max);
        let left = cell.left + INSETS.left.max(widest.ceil() + 26.0);
        let area = Rect { left, top, right: cell.right - INSETS.right, bottom };
        let (palette, grid, taken, drawn) = (canvas.palette, Outline::default(), Vec::new(), Vec::new());
        let mut plot = Self { canvas, palette, area, x: x.axis, y: y.axis, cell, grid, taken, drawn };
        plot.side_ticks(&y_ticks);
        plot.bottom_ticks(&x);
        let font = Font::new(NAME_SIZE, palette.text, Anchor::Middle);
        plot.canvas.text([(area.left + area.right) / 2.0, bottom + 35.0], &x.title(area.width()), font);
        plot.canvas.upright_text([cell.left + 11.0, (top + bottom) / 2.0], &y.title(area.height() + 30.0), font);
        plot
    }

    fn side_ticks(&mut self, ticks: &[Tick]) {
        let (area, mut last) = (self.area, f64::INFINITY);
        for tick in ticks {
            let y = self.down(tick.value);
            if (y - last).abs() >= TICK_SIZE + 6.0 {
                let font = Font::new(TICK_SIZE, self.palette.muted, Anchor::End);
                self.canvas.number([area.left - 7.0, y + 4.0], &tick.label, font);
                self.canvas.line([area.left - 4.0, y], [area.left, y], Pen::solid(self.palette.rule, 1.0));
                self.grid.add([[area.left, y], [area.right, y]]);
                last = y;
            }
        }
    }

    fn bottom_ticks(&mut self, side: &Side) {
        let area = self.area;
        let ticks = side.ticks(area.width() / 56.0);
        let widest = ticks.iter().map(|tick| number_width(&tick.label, TICK_SIZE)).fold(0.0, f64::max);
        let closest = ticks.windows(2).map(|pair| (self.across(pair[1].value) - self.across(pair[0].value)).abs());
        let stride = ((widest + 14.0) / closest.fold(area.width(), f64::min)).ceil().max(1.0) as usize;
        let zero = ticks.iter().position(|tick| tick.value == 0.0).unwrap_or(0);
        for (place, tick) in ticks.iter().enumerate() {
            let (x, half) = (self.across(tick.value), number_width(&tick.label, TICK_SIZE) / 2.0);
            self.canvas.line([x, area.bottom], [x, area.bottom + 4.0], Pen::solid(self.palette.rule, 1.0));
            if place % stride == zero % stride && x - half > self.cell.left && x + half < self.cell.right + 7.0 {
                let font = Font::new(TICK_SIZE, self.palette.muted, Anchor::Middle);
                self.canvas.number([x, area.bottom + 18.0], &tick.label, font);
            }
        }
    }

    /// Draws the axes' lines and the grid, over any background.
    pub fn rules(&mut self, has_grid: bool) {
        let Rect { left, top, right, bottom } = self.area;
        if has_grid {
            self.canvas.stroke(&self.grid, Pen::solid(self.palette.grid, 1.0));
        }
        let pen = Pen::solid(self.palette.rule, 1.0);
        self.canvas.stroke(&Outline::through([[left, top], [left, bottom], [right, bottom]]), pen);
        if let Some(y) = self.y.break_share().map(|share| bottom - share * self.area.height()) {
            for y in [y - 2.0, y + 2.0] {
                self.canvas.line([left - 4.0, y + 2.0], [left + 4.0, y - 2.0], Pen::solid(self.palette.muted, 1.0));
            }
        }
    }

    /// The panel's name and, if there is room for it, a reading.
    pub fn heading(&mut self, name: &str, reading: &str) {
        let (Rect { left, right, .. }, y) = (self.cell, self.area.top - 11.0);
        let name = fitted(name, NAME_SIZE * Font::BOLD, right - left);
        self.canvas.text([left, y], &name, Font::bold(NAME_SIZE, self.palette.text));
        let room = self.area.right - left - width(&name, NAME_SIZE * Font::BOLD) - 8.0;
        if !reading.is_empty() && room > 80.0 {
            let font = Font::new(LABEL_SIZE, self.palette.muted, Anchor::End);
            self.canvas.text([self.area.right, y], &fitted(&with_minus(reading), LABEL_SIZE, room), font);
        }
    }

    pub fn across(&self, x: f64) -> f64 {
        self.area.left + self.x.share(x) * self.area.width()
    }

    pub fn down(&self, y: f64) -> f64 {
        self.area.bottom - self.y.share(y) * self.area.height()
    }

    pub fn spot(&self, [x, y]: Point) -> Spot {
        [self.across(x), self.down(y)]
    }

    /// The spot of a point that is in the picture.
    pub fn visible(&self, point: Point) -> Option<Spot> {
        Some(self.spot(point)).filter(|spot| self.area.holds(*spot))
    }

    /// Draws spots that are inside, with gaps between their stretches.
    fn stroke(&mut self, spots: Vec<Spot>, pen: Pen) {
        self.canvas.stroke(&lines::outline(&spots), pen);
        if self.drawn.len() < 3000 {
            self.drawn.extend(spots);
        }
    }

    /// A line that goes one way, in at most about `most` points.
    pub fn series(&mut self, points: impl Iterator<Item = Point>, pen: Pen, most: usize) {
        let thinned = lines::by_columns(&self.area, points.map(|point| self.spot(point)).collect(), most);
        self.stroke(lines::clipped(&self.area, &thinned), pen);
    }

    /// A line that may wander, in at most about `most` points.
    pub fn path(&mut self, points: impl Iterator<Item = Point>, pen: Pen, most: usize) {
        let spots: Vec<Spot> = points.map(|point| self.spot(point)).collect();
        self.stroke(lines::by_cells(lines::clipped(&self.area, &spots), most), pen);
    }

    /// A line across the whole area, if its height is in the picture.
    pub fn level(&mut self, y: f64, pen: Pen) {
        let y = self.down(y);
        self.stroke(lines::clipped(&self.area, &[[self.area.left, y], [self.area.right, y]]), pen);
    }

    /// A line from top to bottom, if its place is in the picture.
    pub fn fence(&mut self, x: f64, pen: Pen) {
        let x = self.across(x);
        self.stroke(lines::clipped(&self.area, &[[x, self.area.top], [x, self.area.bottom]]), pen);
    }

    pub fn marker(&mut self, spot: Spot, ink: Ink, radius: f64) {
        self.canvas.markers([spot], ink, radius);
        self.taken.push(Rect::around(spot, 2.0 * radius, 2.0 * radius));
    }

    /// A marker on each point, but for those that would leave no line to be seen between them.
    pub fn dots(&mut self, points: impl Iterator<Item = Point>, ink: Ink, radius: f64) {
        let mut spots: Vec<Spot> = Vec::new();
        for spot in points.filter_map(|point| self.visible(point)) {
            if spots.iter().all(|other| distance(other, &spot) > 3.6 * radius) {
                spots.push(spot);
            }
        }
        spots.into_iter().for_each(|spot| self.marker(spot, ink, radius));
    }

    /// A marker on each point, however close.
    pub fn scatter(&mut self, points: impl Iterator<Item = Point>, ink: Ink, radius: f64) {
        let spots: Vec<Spot> = points.filter_map(|point| self.visible(point)).collect();
        spots.into_iter().for_each(|spot| self.marker(spot, ink, radius));
    }

    /// Writes a label in the free one of these places that the fewest lines cross, or not at all.
    pub fn label_among(&mut self, centres: &[Spot], text: &str, colour: Colour) -> bool {
        let text = &with_minus(text);
        let length = width(text, LABEL_SIZE);
        let is_free = |rect: &Rect| {
            self.area.holds([rect.left, rect.top])
                && self.area.holds([rect.right, rect.bottom])
                && !self.taken.iter().any(|taken| taken.meets(rect))
        };
        let places = centres.iter().map(|centre| Rect::around(*centre, length + 4.0, LABEL_SIZE + 3.0));
        let best = places.filter(is_free).min_by_key(|rect| lines::clipped(rect, &self.drawn).len());
        let Some(rect) = best else { return false };
        let spot = [(rect.left + rect.right) / 2.0, rect.bottom - 3.5];
        self.canvas.haloed_text(spot, text, Font::new(LABEL_SIZE, colour, Anchor::Middle), self.palette.paper);
        self.taken.push(rect);
        true
    }

    /// Writes a label beside a spot, if there is room.
    pub fn label(&mut self, [x, y]: Spot, text: &str, colour: Colour) -> bool {
        let half = width(text, LABEL_SIZE) / 2.0;
        let (beside, slanted) = (half + 11.0, half + 4.0);
        let offsets = [
            [0.0, -15.0],
            [beside, 0.0],
            [-beside, 0.0],
            [0.0, 16.0],
            [slanted, -15.0],
            [-slanted, -15.0],
            [slanted, 16.0],
            [-slanted, 16.0],
            [beside + 6.0, -8.0],
            [-beside - 6.0, -8.0],
            [0.0, -24.0],
        ];
        self.label_among(&offsets.map(|[across, down]| [x + across, y + down]), text, colour)
    }

    /// Writes a label beside a [`Plot::fence`], low down if there is room.
    pub fn fence_label(&mut self, x: f64, text: &str, colour: Colour) -> bool {
        let (x, beside) = (self.across(x), width(text, LABEL_SIZE) / 2.0 + 6.0);
        let heights = [self.area.bottom - 11.0, self.area.bottom - 28.0, self.area.top + 30.0, self.area.top + 47.0];
        let centres: Vec<Spot> = heights.into_iter().flat_map(|y| [[x + beside, y], [x - beside, y]]).collect();
        self.label_among(&centres, text, colour)
    }

    /// Writes a label along a [`Plot::level`].
    pub fn level_label(&mut self, y: f64, text: &str) -> bool {
        let (y, inset) = (self.down(y), width(text, LABEL_SIZE) / 2.0 + 6.0);
        let places = [self.area.right - inset, self.area.left + inset, (self.area.left + self.area.right) / 2.0];
        let centres: Vec<Spot> = places.into_iter().flat_map(|x| [[x, y - 9.0], [x, y + 10.0]]).collect();
        self.label_among(&centres, text, self.palette.muted)
    }
}
