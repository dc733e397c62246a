//! `record`: the series that are wanted.

use crate::descent::{Problem, Quantity};
use crate::error::{Code, Result};

/// With more parameters than this, a series has them only if they are asked for.
const MANY_PARAMETERS: usize = 100;

/// What was `asked` for, or else the usual; and what the reply's format `needs`.
pub fn quantities(asked: Option<&[Quantity]>, needs: &[Quantity], problem: &Problem) -> Result<Vec<Quantity>> {
    let is_large = problem.loss.size() > MANY_PARAMETERS && !problem.loss.objective().groups().is_empty();
    let usual = if is_large { &Quantity::USUAL[1..] } else { Quantity::USUAL };
    let mut all = [asked.unwrap_or(usual), needs].concat();
    all.sort_by_key(|quantity| *quantity as u8);
    all.dedup();
    if all.contains(&Quantity::Accuracy) && problem.loss.objective().accuracy(&problem.rounded_start()).is_none() {
        return Err(Code::Unsupported
            .because("`accuracy` needs a loss that predicts classes, such as `logistic`.")
            .at("record"));
    }
    Ok(all)
}
