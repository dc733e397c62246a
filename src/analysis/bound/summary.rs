//! A bound in a sentence or two.

use super::reply::{Bound, Scope};
use crate::descent::Method;
use crate::number::{Number, Scalar, brief, figures, limit};

/// `obstacle` says why a local minimum gives no rate.
pub fn summary(bound: &Bound, obstacle: Option<&str>) -> String {
    let critical = limit(bound.critical_rate.as_ref().map_or(f64::NAN, Number::value));
    let safe = bound.safe_rate.as_ref().map_or(String::new(), |rate| format!("; {} is safe", figures(rate.value(), 2)));
    let sentence = match (bound.scope, obstacle) {
        (Scope::Global, _) => format!("Rates below {critical} converge from any start and higher ones blow up{safe}"),
        (Scope::Sufficient, _) => {
            let claim = if bound.source.optimizer.method == Method::Gd {
                "lower the loss at every step"
            } else {
                "are stable even where the loss curves most"
            };
            let separable = if bound.minimum.is_none() {
                "; the classes can be separated, so the weights grow for ever unless `ridge` is set"
            } else {
                ""
            };
            format!("Rates below {critical} {claim}, and higher ones may work too{safe}{separable}")
        }
        (Scope::Local, Some(obstacle)) => format!("There is no critical rate: {obstacle}{safe}"),
        (Scope::Local, None) => {
            format!("Near the minimum downhill from the start, rates below {critical} converge{safe}")
        }
        (Scope::Start, _) => format!(
            "At the start's sharpness rates below {critical} are stable, but training changes the sharpness{safe}"
        ),
        (Scope::MeanSquare, _) => {
            let whole = limit(bound.full_batch_critical_rate.unwrap_or(f64::NAN));
            format!(
                "With these batches the error shrinks on average only below {critical}, where the whole table allows {whole}{safe}"
            )
        }
        (Scope::Observed, _) => format!("No critical rate is known, so only runs can tell{safe}"),
        (Scope::AnyRate, _) => "The loss is flat, so no rate moves anything".into(),
        (Scope::NoRate, _) => "The loss falls without bound, so no rate converges".into(),
        (Scope::NoMinimum, _) => {
            "Downhill from the start the loss has no lowest point, so there is no critical rate".into()
        }
    };
    bound.observed_critical_rate.map_or(format!("{sentence}."), |rate| {
        format!("{sentence}; from this start the run blows up at {}.", brief(rate))
    })
}
