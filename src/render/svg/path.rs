//! The panel that shows runs on the loss's curve, or on its contours.

use super::canvas::{Pen, Rect, Spot};
use super::figure::Figure;
use super::palette::{Ink, Shape};
use super::plot::{Plot, Point, aspect};
use super::terrain;
use super::track::{Style, Track};
use super::window::{Window, by_movement};
use crate::analysis::landscape::Heights;
use crate::budget::Budget;
use crate::descent::Problem;
use crate::error::Result;
use crate::number::distance;
use crate::render::axis::{Axis, extent};
use crate::render::words::{amount, clipped};

/// Steps that get a dot, from the first.
const DOTTED: usize = 120;
/// Steps that get an arrowhead and, on a lone run, their number.
const NUMBERED: usize = 4;

/// A panel with the loss drawn on it.
pub struct Ground<'a> {
    pub plot: Plot<'a>,
    /// The parameters along its axes.
    pub places: Vec<usize>,
    pub start: Point,
    minimum: Option<Point>,
}

impl<'a> Ground<'a> {
    /// `order` is the parameters by importance.
    pub fn new(
        figure: &'a mut Figure,
        cell: Rect,
        problem: &Problem,
        (tracks, order): (&[Track], &[usize]),
        budget: &Budget,
    ) -> Result<Self> {
        let mut window = Window::around(problem, tracks, order, aspect(cell), budget)?;
        let (start, size) = (problem.rounded_start(), problem.loss.size());
        if tracks.is_empty() {
            window.base.clone_from(&start);
        }
        if size > 2 {
            let held = match &window.minimum {
                _ if window.base == start => "the start",
                Some(_) => "the minimum",
                None => "the end of the run",
            };
            figure.note(format!("Two of {size} parameters are shown; the contours hold the others at {held}."));
        }
        let landscape = terrain::survey(problem, &window.base, &window.sides, budget)?;
        let places: Vec<usize> = window.sides.iter().map(|(place, _)| *place).collect();
        let mut probe = problem.loss.probe::<f64>();
        let mut locate =
            |point: &[f64]| [point[places[0]], places.get(1).map_or_else(|| probe.value(point), |y| point[*y])];
        let (start, minimum) = (locate(&start), window.minimum.as_deref().map(&mut locate));
        let x = window.sides[0].1;
        let y = match &landscape.loss {
            Heights::Grid(_) => window.sides[1].1,
            Heights::Curve(heights) => {
                let on_runs = tracks.iter().flat_map(|track| track.parameters[0].iter().zip(track.loss));
                let visited = on_runs.filter(|(w, _)| (0.0..=1.0).contains(&x.share(**w))).map(|(_, loss)| *loss);
                height_axis(
                    heights,
                    visited
                        .chain([start[1]])
                        .chain(minimum.map(|point| point[1]))
                        .chain(window.well.iter().flat_map(|well| well.losses)),
                )
            }
        };
        Ok(Self { plot: terrain::draw(figure, cell, &landscape, [x, y], budget)?, places, start, minimum })
    }

    fn points<'t>(&self, track: &'t Track) -> impl Iterator<Item = Point> + Clone + use<'t> {
        let ys = self.places.get(1).map_or(track.loss, |place| &track.parameters[*place]);
        track.parameters[self.places[0]].iter().zip(ys).map(|(x, y)| [*x, *y]).take(track.shown)
    }

    /// Marks and names the start, as `name`, and the minimum.
    pub fn landmarks(&mut self, name: &str) {
        let (text, plot) = (self.plot.palette.text, &mut self.plot);
        let (start, minimum) = (plot.visible(self.start), self.minimum.and_then(|point| plot.visible(point)));
        minimum.into_iter().for_each(|spot| plot.marker(spot, Ink { colour: text, shape: Shape::Plus }, 4.0));
        start.into_iter().for_each(|spot| plot.marker(spot, Ink { colour: text, shape: Shape::Ring }, 6.5));
        start.map(|spot| plot.label(spot, name, text));
        minimum.map(|spot| plot.label(spot, "minimum", text));
    }

    fn run(&mut self, track: &Track) {
        let all = self.points(track);
        // Once it is gone for good, a run's ever wider swings would paint over the picture.
        let last_seen = all.clone().enumerate().filter(|(_, point)| self.plot.visible(*point).is_some()).last();
        let points = all.take(last_seen.map_or(0, |(index, _)| index) + 3);
        let plot = &mut self.plot;
        plot.path(points.clone(), track.style.pen(plot.palette, track.step.len()), track.style.most_points);
        let Some(ink) = track.style.ink else { return };
        let first: Vec<Spot> = points.clone().take(NUMBERED + 1).map_while(|point| plot.visible(point)).collect();
        for pair in first.windows(2).filter(|pair| distance(&pair[0], &pair[1]) > 40.0) {
            let tip = [0, 1].map(|side| pair[0][side] + 0.62 * (pair[1][side] - pair[0][side]));
            plot.canvas.arrowhead(pair[0], tip, ink.colour);
        }
        // A step out of the domain has no height on the curve, so it is drawn level.
        if let Some(([x, loss], [beyond, _])) =
            points.clone().zip(points.clone().skip(1)).find(|(_, to)| to[1].is_nan())
        {
            plot.path([[x, loss], [beyond, loss]].into_iter(), Pen::dashed(ink.colour), DOTTED);
            let cross = Ink { shape: Shape::Cross, ..ink };
            plot.visible([beyond, loss]).into_iter().for_each(|spot| plot.marker(spot, cross, 5.5));
        }
        plot.dots(points.clone().take(DOTTED.min(track.style.most_points / 24)), ink, 3.3);
        points.last().and_then(|point| plot.visible(point)).into_iter().for_each(|spot| plot.marker(spot, ink, 5.2));
    }

    fn number_steps(&mut self, track: &Track) {
        let spots: Vec<Spot> = self.points(track).take(NUMBERED + 1).map(|point| self.plot.spot(point)).collect();
        for (index, spot) in spots.iter().enumerate().skip(1) {
            let others = spots.iter().enumerate().filter(|(other, _)| *other != index);
            if !self.plot.area.holds(*spot) || others.into_iter().any(|(_, other)| distance(other, spot) < 16.0) {
                break;
            }
            self.plot.label(*spot, &track.step[index].to_string(), self.plot.palette.muted);
        }
    }
}

/// Holds the visited losses, and as much of the curve as does not dwarf them.
fn height_axis(curve: &[f64], visited: impl Iterator<Item = f64>) -> Axis {
    let whole = extent(curve.iter().copied());
    let (low, high) = extent(visited).or(whole).unwrap_or_default();
    let (lowest, highest) = whole.unwrap_or((low, high));
    let room = if high > low { 0.6 * high - 0.6 * low } else { f64::INFINITY };
    let (floor, ceiling) = (lowest.max(low - room).min(low), highest.min(high + room).max(high));
    // The minimum's label goes under the curve.
    Axis::linear((floor - (0.08 * ceiling - 0.08 * floor)).max(f64::MIN), ceiling).padded(0.04)
}

pub fn panel(figure: &mut Figure, cell: Rect, problem: &Problem, tracks: &[Track], budget: &Budget) -> Result<()> {
    let order = by_movement(tracks, problem.loss.size());
    let mut ground = Ground::new(figure, cell, problem, (tracks, &order), budget)?;
    for (place, track) in tracks.iter().enumerate() {
        let hides = |upper: &&Track| upper.style.ink.is_some() && upper.parameters == track.parameters;
        let covered = tracks[place + 1..].iter().filter(hides).count();
        ground.run(&Track { style: Style { covered, ..track.style }, ..*track });
    }
    ground.landmarks("start");
    let (mut reading, mut departure) = (Vec::new(), None);
    if let [track] = tracks {
        ground.number_steps(track);
        let value = |&place: &usize| {
            format!("{} = {}", clipped(&problem.loss.names()[place], 12), amount(track.parameters[place][track.head()]))
        };
        reading = ground.places.iter().map(value).collect();
        let is_out = |point: Point| ground.plot.x.share(point[0]).is_finite() && ground.plot.visible(point).is_none();
        let has_left = ground.points(track).last().is_some_and(is_out) && track.outcome.reason.is_none();
        departure = ground.points(track).position(is_out).filter(|_| has_left).map(|index| track.step[index]);
    }
    ground.plot.heading("The path", &reading.join(", "));
    departure.into_iter().for_each(|step| figure.note(format!("The path leaves the picture at step {step}.")));
    Ok(())
}
