//! A table inline or as a file, and the settings of the model that is fitted to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cells::Cells;
use super::schema::{described, reference};
use super::{FormulaText, invalid, missing};
use crate::budget::{Budget, Cost, within};
use crate::error::{At, Code, Result, quoted};
use crate::loss::{Activation, LinearModel, Link, Reduction, RowError, Scaling, Settings, Spelled};
use crate::number::{Number, Scalar, brief};
use crate::table::{BuiltIn, Dataset, Missing, Selection, Target, encode_labels, read_dataset};

/// Squares of numbers past this, or of a whole column below its inverse, do not fit a double.
const LARGEST_CELL: f64 = 1e140;

const MOST_BUILT_IN_ROWS: usize = 1_000_000;

/// A table (`x` and `y`, `csv`, or `dataset`), and the model that is fitted to it.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[schema(as = Table)]
pub struct TableRequest {
    /// The features: a number for each row, or a list for each row.
    /// Example: `[1, 2, 3, 4]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<Cells>,
    /// The target: a number or a label for each row. Of two labels, the one that sorts last is 1.
    /// Example: `[2, 4, 6, 8]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<Cells>,
    /// The text of a file.
    #[schema(examples("hours,score\n1,52\n2,55\n3,61"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) csv: Option<String>,
    /// A built-in table.
    /// Example: `"moons"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    dataset: Option<BuiltIn>,
    /// The rows of the `dataset`. Default: 200.
    #[schema(minimum = 2, maximum = 1_000_000, examples(200))]
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<usize>,
    /// The file's column to predict. Default: the last that can be one.
    #[schema(examples("score"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) target: Option<String>,
    /// The file's columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.
    #[schema(examples(json!(["hours"])))]
    #[serde(skip_serializing_if = "Option::is_none")]
    features: Option<Vec<String>>,
    /// Whether the model has an intercept. Default: true.
    #[schema(examples(true))]
    intercept: Option<bool>,
    /// How the rows' losses are combined. Default: `mean`.
    /// Example: `"mean"`.
    pub reduction: Option<Reduction>,
    /// How the features are scaled, after `degree`. Default: `none`.
    /// Example: `"min_max"`.
    scaling: Option<Scaling>,
    /// Turns the one feature into its powers 1 to `degree`. Default: 1.
    #[schema(minimum = 1, examples(1))]
    pub(super) degree: Option<usize>,
    /// Adds this times the squared length of the weights, the intercept left out. Default: 0.
    /// Example: `0`.
    ridge: Option<Number>,
    /// What to do with a row that lacks a value. Default: `refuse`.
    /// Example: `"refuse"`.
    missing: Option<Missing>,
    /// For `fit`, a formula for one row's prediction. Names that are not columns are its parameters. Default: the linear model.
    /// Example: `"a*exp(-b*x)"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) model: Option<FormulaText>,
    /// For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`.
    /// Example: `"squared"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<RowError>,
    /// For `network`, the units of each hidden layer. Default: one layer of 8.
    #[schema(examples(json!([8, 8])))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) hidden: Option<Vec<usize>>,
    /// For `network`, the hidden units' function. Default: `tanh`.
    /// Example: `"tanh"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) activation: Option<Activation>,
}

described!(Cells as "Cells", {
    "type": "array",
    "description": "An entry for each row of a table. Null is a missing value.",
    "items": { "anyOf": [{ "type": ["number", "string", "boolean", "null"] }, { "type": "array", "items": { "anyOf": [reference::<Number>(), { "type": "null" }] } }] }
}, Number);

/// Puts formulas' values in their cells, and keeps their fractions.
fn evaluate(cells: &mut Cells, first_column: usize, spelled: &mut Vec<Spelled>) -> Result<()> {
    for (place, number) in cells.spelled()? {
        cells.numbers[place] = number.value();
        spelled.push(Spelled { row: place / cells.width, column: first_column + place % cells.width, number });
    }
    Ok(())
}

fn read_inline(
    mut x: Cells,
    mut y: Cells,
    holds: Target,
    missing: Missing,
    budget: &Budget,
) -> Result<(Dataset, Vec<Spelled>)> {
    x.refuse_ragged().at("x")?;
    y.refuse_ragged().at("y")?;
    within(x.width, budget.limits.parameters, "parameters", "max-parameters").at("x")?;
    if x.rows() != y.rows() || y.width > 1 || (x.rows() > 0 && x.width * y.width == 0) {
        let (x, y) = (format!("{} by {}", x.rows(), x.width), format!("{} by {}", y.rows(), y.width));
        let detail = format!(
            "`x` is {x} and `y` is {y}. Give `x` an entry or a list for each row, and `y` one entry for each row."
        );
        return Err(Code::DimensionMismatch.because(detail).at("y"));
    }
    budget.spend(Cost::time(2000.0 * (x.texts.len() + y.texts.len()) as f64))?;
    let (mut spelled, mut notes, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    evaluate(&mut x, 0, &mut spelled).at("x")?;
    let is_word = |text: &str| match holds {
        Target::Amounts => false,
        Target::Labels => text.trim().parse::<f64>().is_err(),
        Target::Either => text.parse::<Number>().is_err() && !matches!(text.trim(), "" | "NA" | "NaN" | "nan" | "null"),
    };
    if y.texts.iter().any(|(_, text)| is_word(text)) {
        if y.numbers.iter().any(|number| !number.is_nan()) {
            return Err(Code::BadTable.because("The labels mix numbers and words. Use labels of one kind.").at("y"));
        }
        let (places, note);
        (places, labels, note) =
            encode_labels(&y.texts.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>()).at("y")?;
        y.texts.iter().zip(places).for_each(|((place, _), label)| y.numbers[*place] = label);
        notes.push(note);
    } else {
        evaluate(&mut y, x.width, &mut spelled).at("y")?;
    }
    let width = x.width.max(1);
    let has_gap =
        |row: usize| y.numbers[row].is_nan() || x.numbers[row * width..][..width].iter().any(|cell| cell.is_nan());
    let kept: Vec<usize> = (0..x.rows()).filter(|&row| !has_gap(row)).collect();
    if let Some(row) = (0..x.rows()).find(|&row| kept.get(row) != Some(&row)) {
        let column = x.numbers[row * width..][..width].iter().position(|cell| cell.is_nan());
        if missing == Missing::Refuse {
            let place = column.map_or("`y`".into(), |column| format!("column {} of `x`", column + 1));
            let detail =
                format!("Row {} is missing its value in {place}. Fill it in, or set `missing` to `drop`.", row + 1);
            return Err(Code::BadTable.because(detail).at(row).at(if column.is_some() { "x" } else { "y" }));
        }
        notes.push(format!("Rows with missing values were left out: {} of {}.", x.rows() - kept.len(), x.rows()));
        spelled.retain_mut(|cell| kept.binary_search(&cell.row).map(|row| cell.row = row).is_ok());
    }
    let features =
        (0..x.width).map(|column| kept.iter().map(|row| x.numbers[row * width + column]).collect()).collect();
    Ok((
        Dataset {
            features,
            target: kept.iter().map(|&row| y.numbers[row]).collect(),
            labels,
            notes,
            ..Dataset::default()
        },
        spelled,
    ))
}

fn refuse_extremes(data: &Dataset, degree: usize) -> Result<()> {
    for (place, column) in data.features.iter().chain([&data.target]).enumerate() {
        let is_feature = place < data.features.len();
        let largest =
            column.iter().fold(0.0, |largest: f64, cell| if cell.abs() > largest { cell.abs() } else { largest });
        let reach = if is_feature { Scalar::powi(largest, degree as i32) } else { largest };
        if reach > LARGEST_CELL || (is_feature && largest > 0.0 && reach < 1.0 / LARGEST_CELL) {
            let name = data
                .header
                .as_ref()
                .map_or(format!("{}", place + 1), |(features, target)| quoted(features.get(place).unwrap_or(target)));
            let power = if is_feature && degree > 1 { format!(" to the power {degree}") } else { String::new() };
            let detail = format!(
                "Column {name} reaches {}{power}, and a double cannot hold its square. Change its unit, or lower `degree`.",
                brief(largest)
            );
            return Err(Code::BadTable.because(detail));
        }
    }
    Ok(())
}

impl TableRequest {
    fn built_in(&mut self, name: BuiltIn, budget: &Budget) -> Result<Dataset> {
        let others = [
            ("x", self.x.is_some()),
            ("y", self.y.is_some()),
            ("csv", self.csv.is_some()),
            ("target", self.target.is_some()),
            ("features", self.features.is_some()),
        ];
        if let Some((field, _)) = others.into_iter().find(|(_, is_there)| *is_there) {
            return Err(Code::Ambiguous
                .because(format!("`dataset` is a whole table. Leave out `{field}`, or `dataset`."))
                .at(field));
        }
        let rows = *self.rows.get_or_insert(200);
        if !(2..=MOST_BUILT_IN_ROWS).contains(&rows) {
            return Err(invalid("rows", format!("This must be from 2 to {MOST_BUILT_IN_ROWS}.")));
        }
        budget.spend(Cost::time(150.0 * rows as f64))?;
        Ok(name.dataset(rows))
    }

    fn take_data(&mut self, holds: Target, budget: &Budget) -> Result<(Dataset, Vec<Spelled>)> {
        let missing_cells = *self.missing.get_or_insert_default();
        match (self.dataset, self.rows) {
            (Some(name), _) => return Ok((self.built_in(name, budget)?, Vec::new())),
            (None, Some(_)) => {
                return Err(invalid("rows", "`rows` is the size of a built-in `dataset`. Leave it out."));
            }
            (None, None) => {}
        }
        match (self.x.take(), self.y.take(), self.csv.take()) {
            (None, None, Some(text)) => {
                let (target, features) = (self.target.as_deref(), self.features.as_deref());
                let selection = Selection {
                    target,
                    features,
                    missing: missing_cells,
                    holds,
                    intercept: self.intercept != Some(false),
                    most_features: budget.limits.parameters,
                };
                let data = read_dataset(&text, &selection)?;
                if let Some((_, target)) = &data.header {
                    let features = data.sources().into_iter().map(|(name, _)| name).collect();
                    (self.features, self.target) = (Some(features), Some(target.clone()));
                }
                Ok((data, Vec::new()))
            }
            (_, _, Some(_)) => Err(Code::Ambiguous.because("Give either `csv`, or `x` and `y`, not both.").at("csv")),
            (Some(_), Some(_), None) if self.target.is_some() || self.features.is_some() => {
                let field = if self.target.is_some() { "target" } else { "features" };
                Err(invalid(
                    field,
                    format!("`{field}` chooses among the columns of `csv`. With `x` and `y`, leave it out."),
                ))
            }
            (Some(x), Some(y), None) => read_inline(x, y, holds, missing_cells, budget),
            (x, ..) => Err(missing(
                if x.is_none() { "x" } else { "y" },
                "A table is `x` and `y`, a file's text as `csv`, or a built-in `dataset`.",
            )),
        }
    }

    /// Takes the rows out. `is_labels` sees them, and says whether the target is to be read as labels.
    pub(super) fn read(
        &mut self,
        holds: Target,
        is_labels: impl FnOnce(&Dataset) -> Result<bool>,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<LinearModel> {
        let settings = Settings {
            link: Link::Identity,
            intercept: *self.intercept.get_or_insert(true),
            reduction: *self.reduction.get_or_insert_default(),
            scaling: *self.scaling.get_or_insert_default(),
            degree: *self.degree.get_or_insert(1),
            ridge: self.ridge.get_or_insert(Number::zero()).clone(),
        };
        if settings.ridge.value() < 0.0 || settings.ridge.value() > LARGEST_CELL {
            return Err(invalid("ridge", format!("This must be from 0 to {}.", brief(LARGEST_CELL))));
        }
        let (mut data, mut spelled) = self.take_data(holds, budget)?;
        if data.target.is_empty() || (data.features.is_empty() && !settings.intercept) {
            return Err(Code::BadTable.because("The table has no complete row with a feature in it. Add one."));
        }
        if settings.degree == 0 || (settings.degree > 1 && data.features.len() != 1) {
            let detail = format!(
                "`degree` is 1 or more, and above 1 it needs exactly one feature; the table has {}.",
                data.features.len()
            );
            return Err(invalid("degree", detail));
        }
        let size = data.features.len().saturating_mul(settings.degree).saturating_add(usize::from(settings.intercept));
        within(size, budget.limits.parameters, "parameters", "max-parameters")?;
        if is_labels(&data)? {
            data.number_the_labels().at(if data.header.is_some() { "target" } else { "y" })?;
            spelled.retain(|cell| cell.column < data.features.len());
        }
        refuse_extremes(&data, settings.degree)?;
        notes.append(&mut data.notes);
        Ok(LinearModel::new(Arc::new(data), spelled.into(), settings))
    }
}
