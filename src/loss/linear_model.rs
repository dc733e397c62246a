//! A table and the settings that turn it into a linear model's columns.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::number::{Number, Row, Scalar, dot, sigmoid, vectorised};
use crate::table::Dataset;

/// `w`, or `w1`, `w2`, ….
pub fn weight_names(count: usize) -> Vec<String> {
    if count == 1 { vec!["w".into()] } else { (1..=count).map(|number| format!("w{number}")).collect() }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// Squared error.
    Identity,
    /// Cross-entropy, with a target of 0 and 1.
    Logistic,
}

/// How the rows' losses are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reduction {
    #[default]
    Mean,
    HalfMean,
    Sum,
    HalfSum,
}

impl Reduction {
    /// What the sum over `rows` rows is divided by.
    pub fn divisor(self, rows: usize) -> f64 {
        match self {
            Self::Mean => rows as f64,
            Self::HalfMean => 2.0 * rows as f64,
            Self::Sum => 1.0,
            Self::HalfSum => 2.0,
        }
    }
}

/// How features are scaled: not at all, onto 0 to 1, or to mean 0 and deviation 1 (of the population, or of a sample).
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scaling {
    #[default]
    None,
    MinMax,
    Standard,
    StandardSample,
}

impl Scaling {
    /// What is taken off a column, and what it is then divided by. A constant column becomes zero.
    fn fit<T: Scalar>(self, column: &[T]) -> (T, T) {
        let pick = |is_better: fn(&T, &T) -> bool| {
            column.iter().fold(&column[0], |best, x| if is_better(x, best) { x } else { best }).clone()
        };
        let (low, high) = (pick(T::lt), pick(T::gt));
        if low == high {
            return (low, T::one());
        }
        if self == Self::MinMax {
            return (low.clone(), high - low);
        }
        let count = column.len() as f64;
        let mean = column.iter().cloned().fold(T::zero(), T::add) / T::typed(count);
        let squares = column.iter().fold(T::zero(), |sum, x| sum + (x.clone() - mean.clone()).squared());
        (mean, (squares / T::typed(if self == Self::Standard { count } else { count - 1.0 })).sqrt())
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub link: Link,
    pub intercept: bool,
    pub reduction: Reduction,
    pub scaling: Scaling,
    /// Above 1, the one feature becomes its powers.
    pub degree: usize,
    pub ridge: Number,
}

/// A cell that was written as a formula, and so is more exact than its double. The target is the last column.
#[derive(Clone, Debug)]
pub struct Spelled {
    pub row: usize,
    pub column: usize,
    pub number: Number,
}

#[derive(Clone, Debug)]
pub struct LinearModel {
    pub data: Arc<Dataset>,
    spelled: Arc<[Spelled]>,
    pub settings: Settings,
    scalers: OnceLock<Vec<(f64, f64)>>,
    by_rows: OnceLock<Vec<f64>>,
}

impl LinearModel {
    pub fn new(data: Arc<Dataset>, spelled: Arc<[Spelled]>, settings: Settings) -> Self {
        Self { data, spelled, settings, scalers: OnceLock::new(), by_rows: OnceLock::new() }
    }

    /// The same table under other settings.
    pub fn with(&self, settings: Settings) -> Self {
        Self::new(self.data.clone(), self.spelled.clone(), settings)
    }

    pub fn rows(&self) -> usize {
        self.data.target.len()
    }

    pub fn weights(&self) -> usize {
        self.data.features.len() * self.settings.degree
    }

    pub fn size(&self) -> usize {
        self.weights() + usize::from(self.settings.intercept)
    }

    pub fn names(&self) -> Vec<String> {
        let mut names = match &self.data.header {
            Some((features, _)) if self.settings.degree == 1 => features.clone(),
            _ => weight_names(self.weights()),
        };
        if self.settings.intercept {
            while let Some(clash) = names.iter().position(|name| name == "intercept") {
                names[clash] =
                    (1..).map(|n| format!("intercept_{n}")).find(|name| !names.contains(name)).unwrap_or_default();
            }
            names.push("intercept".into());
        }
        names
    }

    fn cells<T: Scalar>(&self, column: usize, rows: Range<usize>) -> Vec<T> {
        let all = self.data.features.get(column).unwrap_or(&self.data.target);
        let mut cells: Vec<T> = all[rows.clone()].iter().copied().map(T::typed).collect();
        if T::KEEPS_FRACTIONS {
            for cell in self.spelled.iter().filter(|cell| cell.column == column && rows.contains(&cell.row)) {
                cells[cell.row - rows.start] = T::from_number(&cell.number);
            }
        }
        cells
    }

    pub fn target<T: Scalar>(&self, rows: Range<usize>) -> Vec<T> {
        self.cells(self.data.features.len(), rows)
    }

    fn unscaled_cells<T: Scalar>(&self, weight: usize, rows: Range<usize>) -> Vec<T> {
        match self.settings.degree {
            1 => self.cells(weight, rows),
            _ => self.cells::<T>(0, rows).into_iter().map(|x| x.powi(weight as i32 + 1)).collect(),
        }
    }

    /// A weight's feature before scaling.
    pub fn feature<T: Scalar>(&self, weight: usize) -> Vec<T> {
        self.unscaled_cells(weight, 0..self.rows())
    }

    /// Each feature's shift and scale; none if they are not scaled.
    pub(super) fn scalers(&self) -> &[(f64, f64)] {
        let scaled = if self.settings.scaling == Scaling::None { 0 } else { self.weights() };
        self.scalers
            .get_or_init(|| (0..scaled).map(|weight| self.settings.scaling.fit(&self.feature::<f64>(weight))).collect())
    }

    /// What a parameter multiplies in some rows: a scaled feature, or the intercept's ones.
    pub fn column<T: Scalar>(&self, parameter: usize, rows: Range<usize>) -> Vec<T> {
        if parameter == self.weights() {
            return vec![T::one(); rows.len()];
        }
        let mut column = self.unscaled_cells::<T>(parameter, rows);
        if let Some(&(shift, scale)) = self.scalers().get(parameter) {
            let (shift, scale) = if T::KEEPS_FRACTIONS {
                self.settings.scaling.fit(&self.feature(parameter))
            } else {
                (T::inexact(shift), T::inexact(scale))
            };
            column.iter_mut().for_each(|x| *x = (x.clone() - shift.clone()) / scale.clone());
        }
        column
    }

    /// The weights' columns for other rows, whose `features` are in the table's own units.
    pub fn columns_for(&self, features: &[Vec<f64>]) -> Vec<Vec<f64>> {
        let column = |weight: usize| {
            let (cells, power) =
                if self.settings.degree == 1 { (&features[weight], 1) } else { (&features[0], weight + 1) };
            let (shift, scale) = self.scalers().get(weight).unwrap_or(&(0.0, 1.0));
            cells.iter().map(|x| (Scalar::powi(*x, power as i32) - shift) / scale).collect()
        };
        (0..self.weights()).map(column).collect()
    }

    /// Where features are scaled, the weights and the intercept of the same model in the table's own units.
    /// Scaling shifts the features, so there is an intercept even if the model has none.
    pub fn unscaled(&self, parameters: &[f64]) -> Option<Vec<f64>> {
        if self.settings.scaling == Scaling::None {
            return None;
        }
        let scalers = self.scalers();
        let mut unscaled: Vec<f64> =
            parameters.iter().zip(scalers).map(|(weight, (_, scale))| weight / scale).collect();
        let shifts: Vec<f64> = scalers.iter().map(|(shift, _)| *shift).collect();
        unscaled.push(parameters.get(self.weights()).unwrap_or(&0.0) - dot(&unscaled, &shifts));
        Some(unscaled)
    }

    /// The gradient of the loss on the rows in `batch` alone. The last row of `results` is scratch.
    pub fn batch_gradient<T: Scalar, const N: usize>(
        &self,
        batch: &[u32],
        point: &[Row<T, N>],
        results: &mut [Row<T, N>],
        live: usize,
    ) {
        let Some((error, gradient)) = results.split_last_mut() else { return };
        let by_rows = self.by_rows.get_or_init(|| {
            let mut by_rows = vec![0.0; self.rows() * self.size()];
            for parameter in 0..self.size() {
                by_rows[parameter..]
                    .iter_mut()
                    .step_by(self.size())
                    .zip(self.column(parameter, 0..self.rows()))
                    .for_each(|(cell, x)| *cell = x);
            }
            by_rows
        });
        let (divisor, ridge) = (self.settings.reduction.divisor(batch.len()), T::from_number(&self.settings.ridge));
        vectorised::<N, _>(
            #[inline(always)]
            || {
                gradient.iter_mut().for_each(
                    #[inline(always)]
                    |slope| slope.fill(live, |_| T::zero()),
                );
                for &row in batch {
                    let (features, target) =
                        (&by_rows[row as usize * point.len()..], T::typed(self.data.target[row as usize]));
                    error.fill(live, |_| T::zero());
                    for (w, x) in point.iter().zip(features) {
                        error.update(live, |lane, sum| sum + w.get(lane) * T::typed(*x));
                    }
                    match self.settings.link {
                        Link::Identity => error.update(live, |_, z| T::typed(2.0) * (z - target.clone())),
                        Link::Logistic => error.update(
                            live,
                            #[inline(always)]
                            |_, z| z.through(sigmoid) - target.clone(),
                        ),
                    }
                    for (slope, x) in gradient.iter_mut().zip(features) {
                        slope.update(live, |lane, sum| sum + error.get(lane) * T::typed(*x));
                    }
                }
                for (parameter, (slope, w)) in gradient.iter_mut().zip(point).enumerate() {
                    slope.update(live, |_, sum| sum / T::typed(divisor));
                    if parameter < self.weights() && !ridge.is_zero() {
                        slope.update(live, |lane, slope| slope + T::typed(2.0) * ridge.clone() * w.get(lane));
                    }
                }
            },
        );
    }
}
