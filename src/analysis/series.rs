//! A run's points, as a reply has them.

use serde::Serialize;
use utoipa::ToSchema;

use super::named::Named;
use super::outcome::Point;
use crate::descent::Recorded;
use crate::loss::Loss;

/// A run's points, as columns. Those that `record` leaves out are absent. A number that is not finite is null.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Series {
    /// The steps that were kept.
    pub step: Vec<usize>,
    /// Each parameter's values, by name.
    #[schema(value_type = Option<std::collections::HashMap<String, Vec<f64>>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Named<Vec<f64>>>,
    /// The loss at each point.
    #[schema(value_type = Option<Vec<Option<f64>>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<Vec<f64>>,
    /// The length of the gradient at each point.
    #[schema(value_type = Option<Vec<Option<f64>>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gradient_norm: Option<Vec<f64>>,
    /// Where the rate can change, the rate that led to each point; null for step 0.
    #[schema(value_type = Option<Vec<Option<f64>>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learning_rate: Option<Vec<f64>>,
    /// The largest curvature at each point.
    #[schema(value_type = Option<Vec<Option<f64>>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sharpness: Option<Vec<f64>>,
    /// The share of the rows whose class is predicted rightly.
    #[schema(value_type = Option<Vec<Option<f64>>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Vec<f64>>,
    /// Each entry of the gradient, by name.
    #[schema(value_type = Option<std::collections::HashMap<String, Vec<Option<f64>>>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gradient: Option<Named<Vec<f64>>>,
    /// Where features are scaled, the same models in the table's own units.
    #[schema(value_type = Option<std::collections::HashMap<String, Vec<Option<f64>>>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unscaled_parameters: Option<Named<Vec<f64>>>,
}

/// A series' columns, in the order of its fields.
pub struct Columns {
    pub step: Vec<usize>,
    pub numbers: Vec<Vec<f64>>,
}

impl Series {
    pub(super) fn new(loss: &Loss, recorded: Recorded) -> Self {
        let Recorded { step, parameters, loss: losses, gradient_norm, gradient, sharpness, accuracy, rate, .. } =
            recorded;
        let named = |values| Named { names: loss.names().clone(), values };
        let unscaled = |columns: &Vec<Vec<f64>>| {
            let at =
                |point: usize| Point::unscaled(loss, &columns.iter().map(|column| column[point]).collect::<Vec<_>>());
            let names = at(0)?.names;
            let mut values = vec![Vec::with_capacity(step.len()); names.len()];
            for point in (0..step.len()).filter_map(at) {
                values.iter_mut().zip(point.values).for_each(|(column, value)| column.push(value));
            }
            Some(Named { names, values })
        };
        let unscaled_parameters = parameters.as_ref().and_then(unscaled);
        let (parameters, gradient) = (parameters.map(named), gradient.map(named));
        Self {
            step,
            parameters,
            loss: losses,
            gradient_norm,
            learning_rate: rate,
            sharpness,
            accuracy,
            gradient,
            unscaled_parameters,
        }
    }

    /// One parameter's values.
    pub fn parameter(&self, name: &str) -> Option<&[f64]> {
        self.parameters.as_ref()?.iter().find_map(|(known, values)| (known == name).then_some(&values[..]))
    }

    /// The losses; none if they were not recorded.
    pub fn losses(&self) -> &[f64] {
        self.loss.as_deref().unwrap_or_default()
    }

    /// The columns with one number for each point, by their fields' names. The rates are not among them.
    pub(crate) fn measures(&self) -> impl Iterator<Item = (&'static str, &Vec<f64>)> {
        let all = [
            ("loss", &self.loss),
            ("gradient_norm", &self.gradient_norm),
            ("sharpness", &self.sharpness),
            ("accuracy", &self.accuracy),
        ];
        all.into_iter().filter_map(|(name, column)| Some((name, column.as_ref()?)))
    }

    /// Leaves every list empty.
    pub(crate) fn take_columns(&mut self) -> Columns {
        fn lists(named: &mut Option<Named<Vec<f64>>>) -> impl Iterator<Item = &mut Vec<f64>> {
            named.iter_mut().flat_map(|named| &mut named.values)
        }
        let Self {
            step,
            parameters,
            loss,
            gradient_norm,
            learning_rate,
            sharpness,
            accuracy,
            gradient,
            unscaled_parameters,
        } = self;
        let singles = [loss, gradient_norm, learning_rate, sharpness, accuracy].into_iter().flatten();
        let numbers = lists(parameters).chain(singles).chain(lists(gradient)).chain(lists(unscaled_parameters));
        Columns { step: std::mem::take(step), numbers: numbers.map(std::mem::take).collect() }
    }
}
