//! How runs end, over a grid of two settings.

use std::ops::Range;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use super::outcome::status;
use super::{Judge, Scale, Span, Starts, Status, place_of, sort_spans, span_of};
use crate::budget::{self, Budget, Cost, within};
use crate::descent::{Detail, Knob, Problem, Varied, charge_runs, needed_rate, run_many};
use crate::error::{At, Result, invalid, quoted, suggestion};
use crate::number::{Number, Scalar, positive};

/// Rows that are gathered together, since neighbours in a column may be neighbours in memory.
const BAND: usize = 16;

/// What changes along one axis of a map.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[schema(as = MapAxisRequest)]
pub struct Axis {
    /// `learning_rate`, a setting of the optimiser such as `beta`, `start.NAME` or `rate_scale.NAME`.
    #[schema(examples("learning_rate"))]
    pub vary: String,
    /// The first value.
    /// Example: `0.01`.
    pub from: Number,
    /// The last value.
    /// Example: `0.9`.
    pub to: Number,
    /// How many values.
    #[schema(minimum = 1, examples(16))]
    pub count: usize,
    /// How they are spaced. Default: `linear`.
    /// Example: `"linear"`.
    pub scale: Option<Scale>,
}

/// One axis of a map.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MapAxis {
    /// What changes along it.
    pub vary: String,
    /// How its values are spaced.
    pub scale: Scale,
    /// Its values.
    pub values: Vec<f64>,
}

/// How runs end, over a grid. A cell equals the single run, bit for bit.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PhaseMap {
    /// The columns.
    pub x: MapAxis,
    /// The rows.
    pub y: MapAxis,
    /// The final loss, a row for each y; null where it is not finite.
    #[schema(value_type = Vec<Vec<Option<f64>>>)]
    pub loss: Vec<Vec<f64>>,
    /// Indexes into `statuses`, a row for each y.
    #[schema(value_type = Vec<Vec<u32>>)]
    #[serde(serialize_with = "as_rows_of_bytes")]
    pub status: Vec<Vec<u8>>,
    /// The statuses that the indexes stand for.
    #[schema(value_type = Vec<Status>)]
    pub statuses: [Status; 8],
    /// What was left out of a table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing.
    #[serde(skip)]
    pub(crate) source: Problem,
}

/// In JSON these are the same lists of numbers, written a row at a time.
fn as_rows_of_bytes<S: Serializer>(rows: &[Vec<u8>], out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_seq(rows.iter().map(|row| serde_bytes::Bytes::new(row)))
}

/// Packed, since a large map holds it twice over for a moment.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct Cell {
    loss: f64,
    status: Status,
}

struct Varying {
    knob: Knob,
    values: Vec<Number>,
    shown: MapAxis,
}

/// A factor on the rate that is to vary gets a span of its own in `problem`.
fn knob(vary: &str, problem: &mut Problem) -> Result<Knob> {
    if let Some(name) = vary.strip_prefix("rate_scale.") {
        let span = span_of(name, &problem.loss).at("vary")?;
        problem.rate_scale.retain(|(given, _)| *given != span);
        problem.rate_scale.push((span.clone(), Number::one()));
        return sort_spans(&mut problem.rate_scale).at("vary").map(|()| Knob::RateScale(span.start));
    }
    let settings = problem.optimizer.method.settings();
    if let Some(name) = vary.strip_prefix("start.") {
        return place_of(name, problem.loss.names()).map(Knob::Start).at("vary");
    }
    match settings.iter().position(|setting| setting.name == vary) {
        Some(place) => Ok(Knob::Setting(place)),
        None if vary == "learning_rate" => Ok(Knob::Rate),
        None if vary == "start" && problem.loss.size() == 1 => Ok(Knob::Start(0)),
        None => {
            let start = format!("start.{}", problem.loss.names()[0]);
            let known: Vec<&str> =
                ["learning_rate", &start].into_iter().chain(settings.iter().map(|setting| setting.name)).collect();
            let optimizer = problem.optimizer.method.name();
            Err(invalid(
                "vary",
                format!(
                    "With the optimiser `{optimizer}` there is no {} to vary. {}",
                    quoted(vary),
                    suggestion(vary, &known)
                ),
            ))
        }
    }
}

impl Varying {
    fn new(request: Axis, problem: &mut Problem) -> Result<Self> {
        let (knob, scale) = (knob(&request.vary, problem)?, request.scale.unwrap_or_default());
        for (end, field) in [(&request.from, "from"), (&request.to, "to")] {
            match knob {
                Knob::Rate => problem.refuse_varied_rate().and(positive(end, field))?,
                Knob::RateScale(_) if end.value() < 0.0 => return Err(invalid(field, "This must be 0 or more.")),
                Knob::Setting(place) => problem.optimizer.method.settings()[place].check(end.value()).at(field)?,
                Knob::Start(_) | Knob::RateScale(_) => {}
            }
        }
        let values = Span { from: request.from, to: request.to, count: request.count }.values(scale)?;
        Ok(Self {
            knob,
            shown: MapAxis { vary: request.vary, scale, values: values.iter().map(Number::value).collect() },
            values,
        })
    }

    /// Whether its values change the minimum or the closed form, which lanes share.
    fn reshapes(&self, problem: &Problem) -> bool {
        match self.knob {
            Knob::Setting(place) => problem.optimizer.shapes_penalty(place),
            Knob::RateScale(_) => problem.loss.is_quadratic(),
            Knob::Rate | Knob::Start(_) => false,
        }
    }

    /// The problem at one of its values, if it reshapes it.
    fn applied(&self, place: usize, mut problem: Problem) -> Problem {
        let (value, mut optimizer) = (self.values[place].clone(), problem.optimizer.clone());
        match self.knob {
            Knob::Setting(setting) => optimizer.settings[setting] = value,
            Knob::RateScale(first) => {
                problem
                    .rate_scale
                    .iter_mut()
                    .filter(|(span, _)| span.start == first)
                    .for_each(|(_, scale)| *scale = value.clone());
            }
            Knob::Rate | Knob::Start(_) => {}
        }
        problem.optimizer(optimizer)
    }
}

/// A map's cells, numbered along the inner axis first.
struct Grid<'a> {
    outer: &'a Varying,
    inner: &'a Varying,
    rate: Number,
}

impl Grid<'_> {
    /// Makes the runs of some cells that share a minimum and a closed form.
    fn run(&self, problem: &Problem, cells: Range<usize>, budget: &Budget) -> Result<Vec<Cell>> {
        let (outer, inner, count) = (self.outer, self.inner, self.inner.values.len());
        let places = |run: usize| [(cells.start + run) / count, (cells.start + run) % count];
        let knobs: [(Knob, &(dyn Fn(usize) -> f64 + Sync)); 2] = [
            (outer.knob, &|run| outer.shown.values[places(run)[0]]),
            (inner.knob, &|run| inner.shown.values[places(run)[1]]),
        ];
        let varied = || Varied { count: cells.len(), rate: self.rate.clone(), knobs: &knobs };
        if !outer.reshapes(problem) {
            charge_runs(&[(problem, varied(), problem.many_runs_cost(cells.len()))], budget)?;
        }
        let judge = Judge::new(problem, Starts::Given, budget)?;
        let course = |run: usize| {
            let form = judge.closed_form.as_ref()?;
            let (mut rate, mut beta, mut start) = (&self.rate, None, None);
            for (axis, place) in [outer, inner].into_iter().zip(places(run)) {
                let value = &axis.values[place];
                match axis.knob {
                    Knob::Rate => rate = value,
                    Knob::Setting(_) if !axis.reshapes(problem) => beta = Some(value),
                    Knob::Start(place) => start.get_or_insert_with(|| problem.start.clone())[place] = value.clone(),
                    Knob::Setting(_) | Knob::RateScale(_) => {}
                }
            }
            Some(form.course(rate, beta, start.as_deref()))
        };
        run_many(problem, &varied(), Detail::Status, budget, |place, run| Cell {
            loss: run.bare_loss,
            status: status(problem, run, course(place)).0,
        })
    }

    fn run_all(&self, problem: &Problem, budget: &Budget) -> Result<Vec<Cell>> {
        let count = self.inner.values.len();
        let cells = self.outer.values.len() * count;
        if !self.outer.reshapes(problem) {
            return self.run(problem, 0..cells, budget);
        }
        // Keras's penalty depends on beta only once there is a decay, which the outer axis may be the one to set.
        let together = if self.inner.reshapes(&self.outer.applied(self.outer.values.len() - 1, problem.clone()))
            || self.inner.reshapes(&self.outer.applied(0, problem.clone()))
        {
            1
        } else {
            count
        };
        let cost = (problem.many_runs_cost(together) + Cost::time(5000.0)) * (cells / together) as f64;
        budget.spend(cost)?;
        let part = |&first: &usize| {
            let problem = self.outer.applied(first / count, problem.clone());
            let problem = if together == 1 { self.inner.applied(first % count, problem) } else { problem };
            self.run(&problem, first..first + together, budget)
        };
        Ok(budget.map(cost, &(0..cells).step_by(together).collect::<Vec<_>>(), part)?.concat())
    }
}

/// `rate` is for the runs, unless an axis varies it.
pub fn phase_map(problem: &Problem, rate: Option<&Number>, [x, y]: [Axis; 2], budget: &Budget) -> Result<PhaseMap> {
    let cells = x.count.max(1).saturating_mul(y.count.max(1));
    within(cells, budget.limits.cells, "cells", "max-cells").at(if x.count > y.count {
        "x.count"
    } else {
        "y.count"
    })?;
    let printing = budget::analysis::map_cells(problem.loss.shape(), cells) + budget::analysis::axes(x.count + y.count);
    budget.spend(printing)?;
    let mut problem = problem.clone();
    let (x, y) = (Varying::new(x, &mut problem).at("x")?, Varying::new(y, &mut problem).at("y")?);
    let problem = &problem;
    if x.knob == y.knob {
        return Err(invalid("y.vary", "Both axes vary the same thing. Vary another along one of them."));
    }
    let rate = if x.knob == Knob::Rate || y.knob == Knob::Rate { Number::one() } else { needed_rate(rate)?.clone() };
    // Runs at one rate tend to overflow together, so they share a block.
    let is_y_outer = !x.reshapes(problem) && (y.reshapes(problem) || y.knob == Knob::Rate);
    let (outer, inner) = if is_y_outer { (&y, &x) } else { (&x, &y) };
    let ends = Grid { outer, inner, rate }.run_all(problem, budget)?;
    let (column_stride, row_stride) = if is_y_outer { (1, x.values.len()) } else { (y.values.len(), 1) };
    let band = |&first: &usize| {
        let empty = |_| (Vec::with_capacity(x.values.len()), Vec::with_capacity(x.values.len()));
        let mut rows: Vec<(Vec<f64>, Vec<u8>)> = (first..y.values.len().min(first + BAND)).map(empty).collect();
        for column in 0..x.values.len() {
            for (row, (losses, statuses)) in (first..).zip(&mut rows) {
                let Cell { loss, status } = ends[row * row_stride + column * column_stride];
                losses.push(loss);
                statuses.push(status as u8);
            }
        }
        Ok(rows)
    };
    let bands =
        budget.map(Cost::time(5.0) * cells as f64, &(0..y.values.len()).step_by(BAND).collect::<Vec<_>>(), band)?;
    let (loss, status) = bands.into_iter().flatten().unzip();
    Ok(PhaseMap {
        x: x.shown,
        y: y.shown,
        loss,
        status,
        statuses: Status::ALL,
        notes: problem.loss.notes.clone(),
        source: problem.clone(),
    })
}
