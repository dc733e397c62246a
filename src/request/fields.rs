//! Errors about fields and names, with a suggestion wherever there is a likely one.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

use crate::error::{Code, Error, listed, nearest, quoted};

/// What courses and frameworks call things, and what they are called here.
#[rustfmt::skip]
const OTHER_NAMES: [(&[&str], &[&str]); 24] = [
    (&["lr", "eta", "η", "alpha", "α", "rate", "step_size", "stepsize", "gamma"], &["learning_rate", "decay", "factor", "ridge"]),
    (&["lrs", "rates", "alphas"], &["learning_rates"]),
    (&["epochs", "iterations", "iters", "n", "num_steps", "n_steps", "max_iter", "num_iters"], &["steps", "count"]),
    (&["init", "initial", "x0", "w0", "theta0", "start_point"], &["start"]),
    (&["f", "function", "formula", "objective", "cost", "expression"], &["loss", "text"]),
    (&["optimiser", "method", "algorithm", "optim"], &["optimizer"]),
    (&["framework"], &["convention"]),
    (&["scheduler", "decay"], &["schedule", "factor", "weight_decay"]),
    (&["tol", "tolerance", "threshold"], &["stop", "below"]),
    (&["momentum", "betas"], &["beta", "beta1"]),
    (&["rho"], &["decay"]),
    (&["eps"], &["epsilon"]),
    (&["lambda", "λ", "l2"], &["curvature", "ridge"]),
    (&["bias", "fit_intercept"], &["intercept"]),
    (&["label", "output"], &["target"]),
    (&["batch_size", "batch"], &["size", "minibatch"]),
    (&["std", "stddev"], &["sigma"]),
    (&["point"], &["at"]),
    (&["sgd", "gradient_descent", "vanilla"], &["gd"]),
    (&["heavy_ball", "polyak"], &["momentum"]),
    (&["tensorflow", "tf"], &["keras"]),
    (&["torch"], &["pytorch"]),
    (&["jax"], &["optax"]),
    (&["mse", "linear_regression", "regression"], &["least_squares"]),
];

/// "Did you mean …?", or else the list of what is known.
pub fn suggestion(typed: &str, known: &[&str]) -> String {
    let lower = typed.to_lowercase();
    let meant =
        OTHER_NAMES.iter().filter(|(others, _)| others.contains(&lower.as_str())).flat_map(|(_, meant)| meant.iter());
    match meant.copied().find(|name| known.contains(name)).or_else(|| nearest(typed, known.iter().copied())) {
        Some(name) => format!("Did you mean `{name}`?"),
        None if known.is_empty() => "Nothing can be set here.".into(),
        None => format!("Use {}.", listed(known, "or")),
    }
}

pub fn unknown_field(typed: &str, known: &[&str]) -> Error {
    let shown = quoted(typed);
    Code::UnknownField
        .because(format!("There is no field {shown} here. {}", suggestion(typed, known)))
        .at(shown.trim_matches('`'))
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(detail: T) -> Self {
        Code::InvalidValue.because(detail.to_string())
    }

    fn invalid_type(found: Unexpected, wanted: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".into(),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Float(number) => crate::number::figures(number, 17).to_string(),
            Unexpected::Str(text) => format!("the text {}", quoted(text)),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "an object".into(),
            other => other.to_string(),
        };
        let wanted = wanted.to_string();
        let wanted = match wanted.as_str() {
            "a sequence" => "a list",
            "a boolean" => "true or false",
            "a string" => "text",
            "f64" => "a number",
            other => other,
        };
        Self::custom(format_args!("This must be {wanted}, but it is {found}."))
    }

    fn unknown_variant(typed: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("{} is not one of the choices. {}", quoted(typed), suggestion(typed, known)))
    }

    fn unknown_field(typed: &str, known: &'static [&'static str]) -> Self {
        unknown_field(typed, known)
    }

    fn missing_field(field: &'static str) -> Self {
        super::missing(field, "It has no default, so add it.")
    }

    fn duplicate_field(field: &'static str) -> Self {
        Code::Ambiguous.because(format!("`{field}` is given twice. Keep one.")).at(field)
    }
}
