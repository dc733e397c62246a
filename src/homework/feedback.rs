//! What a student is told about a wrong answer. None of it holds a key.

use super::answer_key::Question;
use super::key::Mark;
use super::{Ask, Status};

/// Where to look, when no wrong method explains an answer.
fn nudge(ask: &Ask) -> &'static str {
    match ask {
        Ask::Iterate { .. } | Ask::Table { .. } | Ask::Loss { .. } => {
            "Go through the updates in turn: the gradient at the current point, then the step against it."
        }
        Ask::Gradient { .. } | Ask::GradientFormula { .. } => {
            "Differentiate term by term, with the chain rule wherever there is a bracket."
        }
        Ask::IterateFormula { .. } => {
            "Find what each update does to the distance from the minimum, and check your formula on the first update."
        }
        Ask::UpdateFormula { .. } => "Take the rate times the gradient from the current point.",
        Ask::Multiplier { .. } => "Write the update for the distance from the minimum, and collect its terms.",
        Ask::ConditionNumber => "Find the Hessian's eigenvalues, and compare the largest with the smallest.",
        Ask::Minimizer { .. } => "Find where the gradient vanishes.",
        Ask::CriticalRate | Ask::ConvergentRange => {
            "Find the rates at which each update shrinks the distance along the steepest direction."
        }
        Ask::OneStepRate | Ask::BestRate => {
            "Find the rate that makes the largest multiplier as small in size as it can be."
        }
        Ask::Behavior | Ask::Converges | Ask::Remedy | Ask::RateFor { .. } | Ask::RateSearch => {
            "Work out what an update does to the distance from the minimum, in size and in sign."
        }
        Ask::SafeRate | Ask::Curvature | Ask::Hessian { .. } => {
            "Differentiate twice, and find where the loss curves most."
        }
        Ask::StepSize { .. } => "Find which update is meant, and what happens to the rate before it.",
        Ask::Number { .. } | Ask::Formula { .. } | Ask::Choice { .. } | Ask::Manual => {
            "Read the question again, and check your working."
        }
        Ask::StepsTo { .. } => "Find the first step at which the measure is strictly below the value.",
        Ask::RateReaching { .. } | Ask::StartReaching { .. } => {
            "Run the updates with your answer, and compare where they end with the target."
        }
    }
}

pub fn feedback(question: &Question, mark: &Mark) -> Option<String> {
    let advice = || match (mark.mistakes.is_empty(), mark.remark) {
        (false, _) => mark.mistakes.hint(),
        (true, Some(remark)) => remark.into(),
        (true, None) => format!("This is not right. {}", nudge(&question.ask)),
    };
    match (mark.status(), mark.wrong.first()) {
        (Status::Correct, _) => None,
        (_, None) => Some(
            "This is not the right value, but it follows correctly from your earlier answer. Look for the slip there."
                .into(),
        ),
        (Status::Partial, Some(place)) => Some(format!("The first slip is in entry #{}. {}", place + 1, advice())),
        _ => Some(advice()),
    }
}
