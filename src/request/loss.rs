//! `loss`: a formula, a preset, a bowl, a quadratic or a table.

use std::fmt;

use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::cells::Cells;
use super::model::{Names, TableKind};
use super::reader::{FORMULA, one_of};
use super::schema::{choice, described, reference};
use super::table::TableRequest;
use super::{FormulaText, PerParameter, Shaped, invalid};
use crate::budget::{self, Budget, within};
use crate::error::{At, Code, Result, nearest, quoted};
use crate::formula::{Declared, Formula, canonical_name};
use crate::loss::{Bowl, Dense, Loss, PRESETS, Preset, weight_names};
use crate::number::{Number, Scalar};

/// What is minimised.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum LossRequest {
    /// A formula, or a preset's name.
    Text(FormulaText),
    Kind(LossKind),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LossKind {
    Formula(FormulaRequest),
    Bowl(BowlRequest),
    Quadratic(QuadraticRequest),
    LeastSquares(Box<TableRequest>),
    Logistic(Box<TableRequest>),
    Fit(Box<TableRequest>),
    Network(Box<TableRequest>),
}

const KINDS: [&str; 7] = ["formula", "bowl", "quadratic", "least_squares", "logistic", "fit", "network"];

/// A formula with its variables declared.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[schema(as = FormulaLoss)]
pub struct FormulaRequest {
    /// The formula.
    /// Example: `"(2m + b - 5)^2"`.
    text: FormulaText,
    /// Its variables, in order.
    #[schema(examples(json!(["m", "b"])))]
    #[serde(skip_serializing_if = "Option::is_none")]
    variables: Option<Vec<String>>,
}

/// ½ Σ λᵢ(wᵢ − mᵢ)².
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[schema(as = Bowl)]
pub struct BowlRequest {
    /// λ: one number, or one for each parameter.
    /// Example: `[1, 20]`.
    #[schema(value_type = PerParameter)]
    curvature: Shaped<Number>,
    /// m. Default: 0.
    /// Example: `0`.
    #[schema(value_type = Option<PerParameter>)]
    minimum: Option<Shaped<Number>>,
}

/// ½ wᵀHw + bᵀw + c.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[schema(as = Quadratic)]
pub struct QuadraticRequest {
    /// H, which must be symmetric, as a list of rows.
    /// Example: `[[2, 1], [1, 2]]`.
    #[schema(value_type = Vec<Vec<Number>>)]
    hessian: Cells,
    /// b. Default: 0.
    /// Example: `[-3, 0]`.
    #[schema(value_type = Option<PerParameter>)]
    linear: Option<Shaped<Number>>,
    /// c. Default: 0.
    /// Example: `1`.
    constant: Option<Number>,
}

/// A loss, and what came with it.
pub(super) struct Built {
    pub loss: Loss,
    pub preset: Option<&'static Preset>,
}

fn spread(values: &mut Option<Shaped<Number>>, size: usize) -> Result<Vec<Number>> {
    match values.get_or_insert(Shaped::All(Number::zero())) {
        Shaped::All(value) => Ok(vec![value.clone(); size]),
        values => values.spread(&weight_names(size), true, Number::eq),
    }
}

fn check_size(size: usize, budget: &Budget) -> Result<()> {
    if size == 0 {
        return Err(Code::InvalidValue.because("This is empty. A loss needs at least one parameter."));
    }
    within(size, budget.limits.parameters, "parameters", "max-parameters")
}

impl BowlRequest {
    fn build(&mut self, budget: &Budget) -> Result<Loss> {
        let length = |values: &Shaped<Number>| match values {
            Shaped::All(_) => None,
            Shaped::List(values) => Some(values.len()),
            Shaped::ByName(entries) => Some(entries.len()),
        };
        let size = length(&self.curvature).or(self.minimum.as_ref().and_then(length)).unwrap_or(1);
        check_size(size, budget).at("curvature")?;
        let curvatures = spread(&mut Some(self.curvature.clone()), size).at("curvature")?;
        Ok(Bowl { curvatures, minimum: spread(&mut self.minimum, size).at("minimum")? }.into())
    }
}

impl QuadraticRequest {
    fn build(&mut self, budget: &Budget) -> Result<Loss> {
        let size = self.hessian.rows();
        check_size(size, budget).at("hessian")?;
        budget.spend(budget::loss::typed_matrix(size))?;
        let hessian = self.hessian.square().at("hessian")?;
        for (row, column) in (0..size).flat_map(|row| (0..row).map(move |column| (row, column))) {
            let (below, above) = (&hessian[row][column], &hessian[column][row]);
            if Number::inexact(below.value()).side_of(above).is_ne() {
                let detail = format!(
                    "A Hessian must be symmetric, but row {} has {below} in column {}, and row {} has {above} in column {}. Give both their mean.",
                    row + 1,
                    column + 1,
                    column + 1,
                    row + 1
                );
                return Err(invalid("hessian", detail));
            }
        }
        let constant = self.constant.get_or_insert(Number::zero()).clone();
        Loss::from_dense(Dense { hessian, linear: spread(&mut self.linear, size).at("linear")?, constant }, budget)
    }
}

impl FormulaRequest {
    fn build(&self, declared: &[String], constants: &[(String, Number)], budget: &Budget) -> Result<Loss> {
        let name = |typed: &String| {
            canonical_name(typed).ok_or_else(|| {
                invalid("variables", format!("{} is not a name. Use letters, then digits if need be.", quoted(typed)))
            })
        };
        let variables: Option<Vec<String>> =
            self.variables.as_ref().map(|names| names.iter().map(name).collect()).transpose()?;
        let declared = variables.as_deref().map_or(Declared::Some(declared), Declared::All);
        Loss::from_formula(Formula::parse_with(&self.text.0, declared, constants, budget.limits).at("text")?, budget)
    }
}

/// A lone long word is far more often a mistyped preset than the loss "this one parameter".
fn refuse_slip(text: &str, declared: &[String]) -> Result<()> {
    let names = PRESETS.iter().map(|preset| preset.name).chain(KINDS);
    let is_word = text.len() > 3 && text.chars().all(|c| c.is_ascii_alphabetic() || c == '_' || c == ' ' || c == '-');
    match nearest(text, names).filter(|_| is_word && !declared.iter().any(|name| name == text)) {
        Some(kind) if KINDS.contains(&kind) => Err(Code::InvalidValue.because(format!(
            "`{kind}` needs its settings: {{\"{kind}\": {{…}}}}. A table can also be the body, with Content-Type: text/csv."
        ))),
        Some(preset) => Err(Code::InvalidValue.because(format!("{} is not a preset. Did you mean `{preset}`?", quoted(text)))),
        None => Ok(()),
    }
}

impl LossRequest {
    /// Builds the loss, and leaves the request as understood: defaults filled in, a table's rows taken out.
    pub(super) fn build(
        &mut self,
        declared: &[String],
        constants: &[(String, Number)],
        budget: &Budget,
    ) -> Result<Built> {
        if !constants.is_empty() && !matches!(self, Self::Text(_) | Self::Kind(LossKind::Formula(_) | LossKind::Fit(_)))
        {
            return Err(Code::Unsupported
                .because("`constants` are names in a formula, and this loss has none. Leave them out."));
        }
        let (mut preset, mut notes) = (None, Vec::new());
        let mut of_table =
            |table: &mut TableRequest, kind| table.build(kind, &Names { declared, constants }, &mut notes, budget);
        let mut loss = match self {
            Self::Text(FormulaText(text)) => {
                preset = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(text.trim()));
                let formula = match preset {
                    Some(preset) => Formula::parse_with(preset.formula, Declared::NONE, constants, budget.limits),
                    None => refuse_slip(text, declared)
                        .and_then(|()| Formula::parse_with(text, Declared::Some(declared), constants, budget.limits)),
                };
                Loss::from_formula(formula?, budget)
            }
            Self::Kind(LossKind::Formula(formula)) => formula.build(declared, constants, budget).at("formula"),
            Self::Kind(LossKind::Bowl(bowl)) => bowl.build(budget).at("bowl"),
            Self::Kind(LossKind::Quadratic(quadratic)) => quadratic.build(budget).at("quadratic"),
            Self::Kind(LossKind::LeastSquares(table)) => of_table(table, TableKind::LeastSquares).at("least_squares"),
            Self::Kind(LossKind::Logistic(table)) => of_table(table, TableKind::Logistic).at("logistic"),
            Self::Kind(LossKind::Fit(table)) => of_table(table, TableKind::Fit).at("fit"),
            Self::Kind(LossKind::Network(table)) => of_table(table, TableKind::Network).at("network"),
        }?;
        loss.notes = notes;
        Ok(Built { loss, preset })
    }

    pub fn table(&self) -> Option<&TableRequest> {
        if let Self::Kind(
            LossKind::LeastSquares(table) | LossKind::Logistic(table) | LossKind::Fit(table) | LossKind::Network(table),
        ) = self
        {
            Some(table)
        } else {
            None
        }
    }
}

impl<'de> Deserialize<'de> for LossRequest {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct TextOrKind;

        impl<'de> Visitor<'de> for TextOrKind {
            type Value = LossRequest;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(
                    "a formula such as \"w^2\", a preset's name, or an object such as {\"bowl\": {\"curvature\": 2}}",
                )
            }

            fn visit_f64<E: de::Error>(self, value: f64) -> Result<LossRequest, E> {
                FormulaText::deserialize(value.into_deserializer()).map(LossRequest::Text)
            }

            fn visit_str<E>(self, text: &str) -> Result<LossRequest, E> {
                Ok(LossRequest::Text(FormulaText(text.into())))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<LossRequest, A::Error> {
                one_of(map, &KINDS).map(LossRequest::Kind)
            }
        }

        reader.deserialize_newtype_struct(FORMULA, TextOrKind)
    }
}

described!(LossRequest as "Loss", {
    "description": "What is minimised: a formula, the name of a preset, or one of seven kinds with its settings.",
    "anyOf": [
        reference::<FormulaText>(),
        choice("formula", "A formula with its variables declared.", json!({ "anyOf": [reference::<FormulaRequest>()] })),
        choice("bowl", "A bowl along the axes.", json!({ "anyOf": [reference::<BowlRequest>()] })),
        choice("quadratic", "Any quadratic.", json!({ "anyOf": [reference::<QuadraticRequest>()] })),
        choice("least_squares", "The squared error of a linear model.", json!({ "anyOf": [reference::<TableRequest>()] })),
        choice("logistic", "The cross-entropy of a linear model; on three or more labels, of a softmax.", json!({ "anyOf": [reference::<TableRequest>()] })),
        choice("fit", "The error of a formula that is fitted to a table.", json!({ "anyOf": [reference::<TableRequest>()] })),
        choice("network", "The error of a fully connected network.", json!({ "anyOf": [reference::<TableRequest>()] }))
    ],
    "examples": ["w^2", "rosenbrock", { "bowl": { "curvature": [1, 20] } }]
}, FormulaText, FormulaRequest, BowlRequest, QuadraticRequest, TableRequest);
