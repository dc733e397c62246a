//! A run as it is drawn, and which of many runs are.

use super::canvas::Pen;
use super::figure::{Figure, Swatch};
use super::palette::{Ink, Palette, Shape};
use crate::analysis::trajectory::Series;
use crate::analysis::{Behavior, Outcome};
use crate::budget::{Budget, Cost};
use crate::error::Result;

/// Lines beyond those that get a colour and a name.
const MOST_GREY: usize = 40;
/// Points in all the lines of a panel.
const MOST_POINTS: usize = 8000;

/// How one line among others is drawn.
#[derive(Clone, Copy)]
pub struct Style {
    /// `None` for one of the nameless crowd.
    pub ink: Option<Ink>,
    pub most_points: usize,
    /// How many lines lie exactly on top of it. It is drawn wider, to show around them.
    pub covered: usize,
}

impl Style {
    pub fn alone(ink: Ink) -> Self {
        Self { ink: Some(ink), most_points: MOST_POINTS, covered: 0 }
    }

    pub fn pen(&self, palette: &Palette, points: usize) -> Pen {
        let width = if points > 45 { 1.4 } else { 1.9 } + 3.5 * self.covered as f64;
        self.ink.map_or(Pen::solid(palette.rule, 0.8), |ink| Pen::solid(ink.colour, width))
    }
}

/// Chooses the lines to draw, from their places in order of importance, and adds them to the legend. The crowd comes first, to lie beneath.
pub fn choose(figure: &mut Figure, order: &[usize], label: impl Fn(usize) -> String) -> Vec<(usize, Style)> {
    let palette = figure.canvas.palette;
    let (named, others) = order.split_at(order.len().min(Palette::SERIES));
    let mut named = named.to_vec();
    named.sort_unstable();
    let crowd = others.iter().step_by(others.len().div_ceil(MOST_GREY).max(1));
    let grey = Style { ink: None, most_points: MOST_POINTS / 2 / crowd.len().max(4), covered: 0 };
    let mut chosen: Vec<(usize, Style)> = crowd.clone().map(|place| (*place, grey)).collect();
    for (rank, &place) in named.iter().enumerate() {
        let ink = palette.series(rank, named.len());
        figure.key(Swatch::Series(ink), &label(place));
        chosen.push((place, Style { ink: Some(ink), most_points: MOST_POINTS / named.len(), covered: 0 }));
    }
    if !others.is_empty() {
        let some = if crowd.len() < others.len() { format!("{} of ", crowd.len()) } else { String::new() };
        figure.key(Swatch::Line(palette.rule), &format!("{some}{} more", others.len()));
    }
    chosen
}

#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub step: &'a [usize],
    pub loss: &'a [f64],
    /// A list for each parameter, or none if only the loss was kept.
    pub parameters: &'a [Vec<f64>],
    /// All that was recorded, unless that is only a curve.
    pub series: Option<&'a Series>,
    pub outcome: &'a Outcome,
    /// Whether it may leave the picture, so that the others stay legible.
    pub fails: bool,
    pub style: Style,
    /// How many of its points are drawn. All of them set the axes.
    pub shown: usize,
}

impl<'a> Track<'a> {
    pub fn new(
        series: &'a Series,
        outcome: &'a Outcome,
        behavior: Option<Behavior>,
        style: Style,
        until: Option<usize>,
    ) -> Self {
        Self {
            step: &series.step,
            loss: series.losses(),
            series: Some(series),
            parameters: series.parameters.as_ref().map_or(&[], |named| &named.values),
            outcome,
            fails: behavior.map_or(outcome.has_blown_up(), Behavior::is_failure),
            style,
            shown: series.step.partition_point(|step| until.is_none_or(|last| *step <= last)).max(1),
        }
    }

    /// The place of the last point that is drawn.
    pub fn head(&self) -> usize {
        self.shown - 1
    }

    /// The ink of a lone run: its behaviour's colour, and plain dots.
    pub fn style_for(behavior: Option<Behavior>, palette: &Palette) -> Style {
        Style::alone(Ink { shape: Shape::Circle, ..palette.behavior(behavior.unwrap_or(Behavior::Tiny)) })
    }
}

/// Charges for drawing these runs in some panels.
pub fn charge(tracks: &[Track], budget: &Budget) -> Result<()> {
    let cost = |track: &Track| {
        (Cost::time(200.0 + 20.0 * track.parameters.len() as f64) + Cost::memory(24.0)) * track.step.len() as f64
    };
    budget.spend(tracks.iter().map(cost).fold(Cost::time(100e3), |sum, cost| sum + cost))
}
