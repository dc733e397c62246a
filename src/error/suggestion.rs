//! The name that a caller probably meant.

use super::{listed, nearest};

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
