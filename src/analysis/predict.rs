//! What a model predicts: for given rows, or over a grid of one or two features.

use serde::Serialize;
use utoipa::ToSchema;

use super::landscape::{Side, WindowRequest};
use crate::budget::{Budget, Cost, within};
use crate::error::{At, Code, Result, invalid};
use crate::loss::Loss;
use crate::number::{Number, Scalar, range};
use crate::table::Dataset;

/// A number for each row, or a list for each: of its classes, or along a row of the grid. One that is not finite is null.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Nested {
    Numbers(Vec<f64>),
    Lists(Vec<Nested>),
}

impl Nested {
    /// `inner` has the lengths of the lists within the outermost, from the outside in.
    fn new(numbers: &[f64], inner: &[usize]) -> Self {
        match inner {
            [] => Self::Numbers(numbers.to_vec()),
            [_, rest @ ..] => {
                Self::Lists(numbers.chunks(inner.iter().product()).map(|part| Self::new(part, rest)).collect())
            }
        }
    }
}

/// What a model predicts.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Predictions {
    /// On a grid, the feature along a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<Side>,
    /// On a grid of two features, the one from row to row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<Side>,
    /// Numbers, the later label's probability, or each class's. With the error `hinge`, scores.
    pub predictions: Nested,
    /// The labels, in order, if the target has them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    /// What was left out of the table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

pub fn table_of(loss: &Loss) -> Result<&Dataset> {
    loss.table().ok_or_else(|| {
        Code::Unsupported
            .because("Only the model of a table predicts. Use `least_squares`, `logistic`, `fit` or `network`.")
    })
}

/// What predicting so many rows costs.
pub fn cost(loss: &Loss, rows: usize) -> Cost {
    let (own_rows, width) = loss.design().map_or((1, 1), |table| (table.rows(), table.weights()));
    let each = if loss.model().is_some() { 0.0 } else { loss.evaluation_nanoseconds() / own_rows as f64 };
    (Cost::time(each + 20.0 + 10.0 * width as f64) + Cost::memory(24.0 * (width + loss.outputs()) as f64)) * rows as f64
}

/// The sides of a grid over a table's one or two features. By default they reach a little past its rows.
pub fn sides(data: &Dataset, windows: [WindowRequest; 2], budget: &Budget) -> Result<Vec<Side>> {
    if !(1..=2).contains(&data.features.len()) || data.has_categories() {
        return Err(Code::Unsupported.because(format!(
            "A grid covers one or two features that are numbers, and this table has {}. Choose them with `features`, or give /predict its `rows`.",
            data.features.len()
        )));
    }
    let (names, usual) = (data.feature_names(), if data.features.len() == 1 { 201 } else { 65 });
    let cells = windows[..names.len()]
        .iter()
        .fold(1, |cells: usize, window| cells.saturating_mul(window.count.unwrap_or(usual)));
    within(cells, budget.limits.cells, "cells", "max-cells")?;
    let side = |(place, window): (usize, WindowRequest)| {
        let field = ["x", "y"][place];
        if cells == 0 || window.parameter.is_some_and(|name| name != names[place]) {
            return Err(invalid(
                field,
                format!("This side is the feature `{}`, with a `count` of 1 or more.", names[place]),
            ));
        }
        let (low, high) = range(data.features[place].iter().copied());
        let (margin, count) =
            (if high > low { 0.05 * (high - low) } else { low.abs().max(1.0) }, window.count.unwrap_or(usual));
        let end = |given: Option<Number>, default: f64| given.map_or(default, |end| end.value());
        let (from, to) = (end(window.from, low - margin), end(window.to, high + margin));
        let shares = (0..count).map(|step| step as f64 / (count - 1).max(1) as f64);
        Ok(Side {
            parameter: names[place].clone(),
            values: shares.map(|done| (1.0 - done) * from + done * to).collect(),
            place,
        })
    };
    windows.into_iter().take(names.len()).enumerate().map(side).collect()
}

/// Each feature's value in every cell of a grid, row by row.
pub fn cells(sides: &[Side]) -> Vec<Vec<f64>> {
    let (width, count) = (sides[0].values.len(), sides.iter().map(|side| side.values.len()).product());
    let column = |side: &Side| (0..count).map(|cell| side.values[[cell % width, cell / width][side.place]]).collect();
    sides.iter().map(column).collect()
}

/// Where to predict.
pub enum Places {
    /// A list for each feature.
    Rows(Vec<Vec<f64>>),
    Grid(Box<[WindowRequest; 2]>),
}

pub fn predict(loss: &Loss, point: &[f64], places: Places, budget: &Budget) -> Result<Predictions> {
    let data = table_of(loss).at("loss")?;
    let (features, sides) = match places {
        Places::Rows(features) => (features, Vec::new()),
        Places::Grid(windows) => sides(data, *windows, budget).map(|sides| (cells(&sides), sides))?,
    };
    let rows = features.first().map_or(0, Vec::len);
    budget.spend(cost(loss, rows) + Cost::reply((rows * loss.outputs()) as f64))?;
    let across = (sides.len() == 2).then(|| sides[0].values.len());
    let inner: Vec<usize> = across.into_iter().chain(Some(loss.outputs()).filter(|classes| *classes > 1)).collect();
    let (predictions, mut sides) = (Nested::new(&loss.predictions(point, &features), &inner), sides.into_iter());
    Ok(Predictions {
        x: sides.next(),
        y: sides.next(),
        predictions,
        labels: data.labels.clone(),
        notes: loss.notes.clone(),
    })
}
