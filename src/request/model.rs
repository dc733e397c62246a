//! The model that is fitted to a table: linear, a formula, or a network.

use super::table::TableRequest;
use super::{FormulaText, invalid};
use crate::budget::{self, Budget, within};
use crate::error::{At, Code, Result, listed, quoted};
use crate::formula::{Declared, Formula, canonical_name};
use crate::loss::{Activation, Fit, LinearModel, Link, Loss, Network, Role, RowError, Settings, Variable};
use crate::number::{Number, Scalar};
use crate::table::{Dataset, Target};

/// A target of at most this many whole numbers, each more than once, may be labels.
const FEW_VALUES: usize = 20;
const MOST_LAYERS: usize = 100;

/// The kinds of loss that have a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableKind {
    LeastSquares,
    Logistic,
    Fit,
    Network,
}

pub const TABLE_KINDS: [&str; 4] = ["least_squares", "logistic", "fit", "network"];

/// The names that the request gives a formula.
pub struct Names<'a> {
    pub declared: &'a [String],
    pub constants: &'a [(String, Number)],
}

fn infer_error(data: &Dataset) -> Result<RowError> {
    if !data.labels.is_empty() {
        return Ok(RowError::CrossEntropy);
    }
    let tally = data.tally();
    if (2..=FEW_VALUES).contains(&tally.len()) && tally.iter().all(|(value, count)| value.fract() == 0.0 && *count > 1)
    {
        let detail = format!(
            "The target holds {} whole numbers, which may be labels or amounts. Set `error` to `cross_entropy` for labels, or to `squared` for amounts.",
            tally.len()
        );
        return Err(Code::Ambiguous.because(detail).at("error"));
    }
    Ok(RowError::Squared)
}

fn network(
    table: LinearModel,
    hidden: &[usize],
    (activation, error, role): (Activation, RowError, Role),
    budget: &Budget,
) -> Result<Loss> {
    if hidden.contains(&0) || hidden.len() > MOST_LAYERS {
        return Err(invalid("hidden", format!("Give up to {MOST_LAYERS} layers of 1 unit or more, or [] for none.")));
    }
    if table.weights() == 0 {
        return Err(Code::BadTable.because("The table has no feature. Add one."));
    }
    let (widths, biases) = (Network::widths(&table, hidden, error), usize::from(table.settings.intercept));
    let sizes = widths.windows(2).map(|pair| pair[0].saturating_add(biases).saturating_mul(pair[1]));
    let size = sizes.fold(0, usize::saturating_add);
    within(size, budget.limits.network_parameters, "parameters", "max-network-parameters").at("hidden")?;
    budget.spend(budget::loss::model(table.rows(), table.weights(), size))?;
    if role == Role::Softmax {
        budget.spend(Loss::reducing(&table))?;
    }
    Ok(Network::new(table, &widths, activation, error, role).into())
}

/// Each feature's name as a formula spells it.
fn feature_names(data: &Dataset) -> Vec<String> {
    let spelled = |name: &String| {
        let joined = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>();
        canonical_name(name).or_else(|| canonical_name(&joined.join("_"))).unwrap_or_default()
    };
    data.feature_names().iter().map(spelled).collect()
}

fn formula(table: LinearModel, text: &str, error: RowError, names: &Names, budget: &Budget) -> Result<Loss> {
    let features = feature_names(&table.data);
    let mut declared: Vec<String> = features.iter().filter(|name| !name.is_empty()).cloned().collect();
    declared.extend(names.declared.iter().filter(|name| !features.contains(name)).cloned());
    let model = Formula::parse_with(text, Declared::Some(&declared), names.constants, budget.limits)?;
    let (mut variables, mut parameters) = (Vec::new(), Vec::new());
    for name in model.variables() {
        let feature = features.iter().position(|feature| feature == name);
        variables.push(feature.map_or(Variable::Parameter(parameters.len()), Variable::Feature));
        parameters.extend(feature.is_none().then_some(name));
    }
    let target = table.data.header.as_ref().and_then(|(_, target)| canonical_name(target));
    let columns = listed(features.iter().filter(|name| !name.is_empty()), "or");
    let is_used = |place: usize| matches!(variables[place], Variable::Feature(_)) && model.uses(place);
    let fault = match parameters.iter().find(|name| Some(**name) == target.as_ref()) {
        Some(name) => format!("The model uses {}, which is the target. Name another column as `target`.", quoted(name)),
        None if !(0..variables.len()).any(is_used) => {
            format!("The model uses no column of the table. Write it in terms of {columns}.")
        }
        None if parameters.is_empty() => {
            "The model has no parameter to fit: each of its names is a column. Add one, as in `a*x`.".into()
        }
        None => {
            budget
                .spend(budget::loss::compiling(model.cost()) + budget::loss::model(table.rows(), table.weights(), 0))?;
            return Ok(Fit::new(table, model, variables, error).into());
        }
    };
    Err(Code::InvalidValue.because(fault))
}

impl TableRequest {
    fn refuse_foreign_fields(&self, kind: TableKind) -> Result<()> {
        let (is_fit, is_network) = (kind == TableKind::Fit, kind == TableKind::Network);
        let foreign = [
            ("model", self.model.is_some() && !is_fit, "`fit`"),
            ("error", self.error.is_some() && !is_fit && !is_network, "`fit` and `network`"),
            ("hidden", self.hidden.is_some() && !is_network, "`network`"),
            ("activation", self.activation.is_some() && !is_network, "`network`"),
            ("degree", self.model.is_some() && self.degree.is_some_and(|degree| degree > 1), "a fit with no `model`"),
        ];
        foreign.into_iter().find(|(_, is_foreign, _)| *is_foreign).map_or(Ok(()), |(field, _, owner)| {
            Err(Code::UnknownField
                .because(format!("`{field}` belongs to {owner}. Leave it out, or change the loss."))
                .at(field))
        })
    }

    /// The model without its head. A head that is a column of the file names the target.
    fn take_head(&mut self) -> Option<String> {
        let FormulaText(text) = self.model.as_ref()?;
        let Some((head, body)) = text.split_once('=') else { return Some(text.clone()) };
        let header = self.csv.as_ref().and_then(|csv| csv.lines().find(|line| !line.trim().is_empty()));
        let mut names =
            header.unwrap_or_default().split([',', ';', '\t']).map(|name| name.trim_matches([' ', '"', '\u{feff}']));
        if names.any(|name| name == head.trim()) {
            self.target.get_or_insert(head.trim().into());
        }
        // Spaces keep the columns of any error in the formula true.
        Some(" ".repeat(head.chars().count() + 1) + body)
    }

    pub(super) fn build(
        &mut self,
        kind: TableKind,
        names: &Names,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Loss> {
        self.refuse_foreign_fields(kind)?;
        let given = match kind {
            TableKind::LeastSquares => Some(RowError::Squared),
            TableKind::Logistic => Some(RowError::CrossEntropy),
            TableKind::Fit => Some(*self.error.get_or_insert(RowError::Squared)),
            TableKind::Network => self.error,
        };
        if matches!(given, Some(RowError::Huber { delta: Some(delta) }) if delta.value() <= 0.0) {
            return Err(invalid("error.huber.delta", "This must be above zero."));
        }
        let text = self.take_head();
        let target =
            given.map_or(Target::Either, |error| if error.is_on_labels() { Target::Labels } else { Target::Amounts });
        let mut error = RowError::Squared;
        let is_labels = |data: &Dataset| {
            error = given.map_or_else(|| infer_error(data), Ok)?;
            Ok(error.is_on_labels())
        };
        let table = self.read(target, is_labels, notes, budget)?;
        let has_classes = error.is_on_labels() && table.data.labels.len() > 2;
        if has_classes && (error == RowError::Hinge || text.is_some()) {
            let detail = format!(
                "This has one output, so it tells two labels apart, and the target has {}. Use `logistic`, or a `network` with `cross_entropy`.",
                table.data.labels.len()
            );
            return Err(invalid("error", detail));
        }
        match (kind, text, error) {
            (TableKind::Network, ..) => {
                let parts = (*self.activation.get_or_insert_default(), *self.error.insert(error), Role::Network);
                network(table, self.hidden.get_or_insert(vec![8]), parts, budget)
            }
            (_, Some(text), _) => formula(table, &text, error, names, budget).at("model"),
            _ if has_classes => network(table, &[], (Activation::Linear, error, Role::Softmax), budget),
            (.., RowError::Squared) => Loss::from_model(table, budget),
            (.., RowError::CrossEntropy) => {
                Loss::from_model(table.with(Settings { link: Link::Logistic, ..table.settings.clone() }), budget)
            }
            _ => network(table, &[], (Activation::Linear, error, Role::LinearFit), budget),
        }
    }
}
