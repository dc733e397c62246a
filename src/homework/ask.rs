//! What can be asked.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::descent::Measure;
use crate::number::Number;
use crate::request::schema::{choice, described, reference};
use crate::request::{Input, PerParameter, Shaped};

/// `parameter` asks for one entry of what would be a vector.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Iterate { step: usize, parameter: Option<String> },
    Gradient { step: usize, parameter: Option<String>, batch: Option<bool> },
    Loss { step: usize },
    Table { steps: usize, parameter: Option<String> },
    GradientFormula { parameter: Option<String> },
    IterateFormula { parameter: Option<String> },
    UpdateFormula { parameter: Option<String> },
    Multiplier { parameter: Option<String> },
    ConditionNumber,
    Minimizer { parameter: Option<String>, local: Option<bool> },
    CriticalRate,
    OneStepRate,
    BestRate,
    ConvergentRange,
    Behavior,
    Converges,
    StepsTo { measure: Measure, below: Number },
    RateFor { behavior: String },
    RateReaching { step: usize, target: Shaped<Number>, parameter: Option<String> },
    StartReaching { step: usize, target: Shaped<Number>, parameter: Option<String> },
    Remedy,
    RateSearch,
    SafeRate,
    Curvature,
    Hessian { step: usize },
    StepSize { step: usize },
    Number { key: Shaped<Number> },
    Formula { key: Input },
    Choice { options: Vec<String>, key: Input },
    Manual,
}

impl Ask {
    pub fn parameter(&self) -> Option<&str> {
        match self {
            Self::Iterate { parameter, .. }
            | Self::Gradient { parameter, .. }
            | Self::Table { parameter, .. }
            | Self::GradientFormula { parameter }
            | Self::IterateFormula { parameter }
            | Self::UpdateFormula { parameter }
            | Self::Multiplier { parameter }
            | Self::Minimizer { parameter, .. }
            | Self::RateReaching { parameter, .. }
            | Self::StartReaching { parameter, .. } => parameter.as_deref(),
            _ => None,
        }
    }

    /// Whether its key is worked out from a problem, and not the teacher's own.
    pub fn needs_problem(&self) -> bool {
        !matches!(self, Self::Number { .. } | Self::Formula { .. } | Self::Choice { .. } | Self::Manual)
    }

    /// The step that it is about.
    pub fn step(&self) -> Option<usize> {
        match *self {
            Self::Iterate { step, .. }
            | Self::Gradient { step, .. }
            | Self::Loss { step }
            | Self::Hessian { step }
            | Self::StepSize { step }
            | Self::Table { steps: step, .. }
            | Self::RateReaching { step, .. }
            | Self::StartReaching { step, .. } => Some(step),
            _ => None,
        }
    }
}

const OPTIONAL_SETTINGS: [&str; 3] = ["parameter", "batch", "local"];

/// Each ask's name, its answer and its settings.
const DESCRIPTIONS: [(&str, &str, &[&str]); 30] = [
    ("iterate", "The parameters after `step` updates.", &["step", "parameter"]),
    ("gradient", "The gradient after `step` updates.", &["step", "parameter", "batch"]),
    ("loss", "The loss after `step` updates.", &["step"]),
    ("table", "The iterates 1 to `steps`, with credit for each.", &["steps", "parameter"]),
    ("gradient_formula", "Any formula equal to the gradient.", &["parameter"]),
    ("iterate_formula", "On a quadratic, any formula in t equal to the iterate.", &["parameter"]),
    ("update_formula", "Any formula in the parameters and the rate equal to the next iterate.", &["parameter"]),
    ("multiplier", "1 − rate · curvature, in the steepest excited direction or along `parameter`.", &["parameter"]),
    ("condition_number", "The largest curvature over the smallest above zero.", &[]),
    ("minimizer", "The parameters at the lowest point.", &["parameter", "local"]),
    ("critical_rate", "The rate strictly below which runs converge.", &[]),
    ("one_step_rate", "The rate that lands on the minimum in one step.", &[]),
    ("best_rate", "The rate that converges fastest.", &[]),
    ("convergent_range", "The rates that converge, as an interval or an inequality.", &[]),
    ("behavior", "What the run does: a behaviour, a case letter or everyday words.", &[]),
    ("converges", "Yes or no.", &[]),
    ("steps_to", "The first step at which `measure` is strictly below `below`.", &["measure", "below"]),
    ("rate_for", "Any rate that gives `behavior`.", &["behavior"]),
    ("rate_reaching", "Any rate whose run is at `target` after `step` updates.", &["step", "target", "parameter"]),
    ("start_reaching", "Any start whose run is at `target` after `step` updates.", &["step", "target", "parameter"]),
    ("remedy", "Whether to raise, lower or keep the rate.", &[]),
    ("rate_search", "Four or more rates, each 2 to 10 times the last, that span the safe rate.", &[]),
    ("safe_rate", "The safe rate, as /stability-bound gives it.", &[]),
    ("curvature", "The largest curvature, L.", &[]),
    ("hessian", "The Hessian after `step` updates, by rows.", &["step"]),
    ("step_size", "The rate of update number `step`, after a schedule or a line search.", &["step"]),
    ("number", "The number, or the numbers, in `key`.", &["key"]),
    ("formula", "Any formula equal to `key`.", &["key"]),
    ("choice", "The letter or the text of the option in `key`, or of each one in a list.", &["options", "key"]),
    ("manual", "Anything. It earns what `marks` gives it.", &[]),
];

fn setting(name: &str) -> Value {
    let (mut schema, description, example) = match name {
        "step" => (json!({ "type": "integer", "minimum": 0 }), "Updates made; 0 is the start.", json!(2)),
        "steps" => (json!({ "type": "integer", "minimum": 1 }), "Entries in the table.", json!(3)),
        "parameter" => (json!({ "type": "string" }), "Asks about this parameter alone.", json!("w")),
        "behavior" => (json!({ "type": "string" }), "A behaviour, a case letter or words for one.", json!("overshoot")),
        "measure" => (json!({ "anyOf": [reference::<Measure>()] }), "What is measured.", json!("distance")),
        "below" => (json!({ "anyOf": [reference::<Number>()] }), "The value to get below.", json!(0.01)),
        "batch" => (json!({ "type": "boolean" }), "Under minibatches, false asks for the whole table's.", json!(false)),
        "local" => (json!({ "type": "boolean" }), "Asks for the minimum downhill from the start.", json!(true)),
        "options" => {
            (json!({ "type": "array", "items": { "type": "string" } }), "Lettered from a.", json!(["yes", "no"]))
        }
        "key" => (json!({ "anyOf": [reference::<Input>()] }), "The right answer.", json!("2/3")),
        _ => (json!({ "anyOf": [reference::<PerParameter>()] }), "The point to reach.", json!(0)),
    };
    (schema["description"], schema["examples"]) = (description.into(), json!([example]));
    schema
}

fn forms() -> Vec<Value> {
    let required = |settings: &[&'static str]| -> Vec<&str> {
        settings.iter().copied().filter(|setting| !OPTIONAL_SETTINGS.contains(setting)).collect()
    };
    let bare = DESCRIPTIONS.iter().filter(|(.., settings)| required(settings).is_empty()).map(|(name, ..)| *name);
    let with_settings = DESCRIPTIONS.map(|(name, answer, settings)| {
        let properties: Map<String, Value> = settings.iter().map(|name| (name.to_string(), setting(name))).collect();
        let required = required(settings);
        choice(
            name,
            answer,
            json!({ "type": "object", "required": required, "properties": properties, "additionalProperties": false }),
        )
    });
    std::iter::once(json!({ "type": "string", "enum": bare.collect::<Vec<_>>() })).chain(with_settings).collect()
}

described!(Ask as "Ask", {
    "description": "What a question asks for: a name, or a name with settings.",
    "anyOf": forms(),
    "examples": ["critical_rate", { "iterate": { "step": 3 } }]
}, Number, Measure, PerParameter, Input);
