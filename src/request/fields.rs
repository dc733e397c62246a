//! Errors about fields and names, with a suggestion wherever there is a likely one.

use std::fmt;

use serde::de::{self, Deserialize, Expected, Unexpected, Visitor};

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

/// The fields of a struct, which serde tells only to a deserializer.
pub fn fields_of<'de, T: Deserialize<'de>>() -> &'static [&'static str] {
    struct Listener<'a>(&'a mut &'static [&'static str]);

    #[derive(Debug)]
    struct Heard;

    impl fmt::Display for Heard {
        fn fmt(&self, _out: &mut fmt::Formatter<'_>) -> fmt::Result {
            Ok(())
        }
    }

    impl std::error::Error for Heard {}

    impl de::Error for Heard {
        fn custom<T>(_detail: T) -> Self {
            Self
        }
    }

    impl<'de> de::Deserializer<'de> for Listener<'_> {
        type Error = Heard;

        fn deserialize_any<V: Visitor<'de>>(self, _visitor: V) -> Result<V::Value, Heard> {
            Err(Heard)
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &str,
            fields: &'static [&'static str],
            _: V,
        ) -> Result<V::Value, Heard> {
            *self.0 = fields;
            Err(Heard)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut fields: &'static [&'static str] = &[];
    let _heard = T::deserialize(Listener(&mut fields));
    fields
}
