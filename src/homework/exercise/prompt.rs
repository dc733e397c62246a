//! Questions in words.

use crate::descent::Measure;
use crate::homework::answer_key::Question;
use crate::homework::key::Key;
use crate::homework::spell::{fully, tuple};
use crate::homework::task::Task;
use crate::homework::{Ask, Tolerance};
use crate::number::{Number, Scalar};
use crate::request::Shaped;

pub fn updates(count: usize) -> String {
    format!("{count} update{}", if count == 1 { "" } else { "s" })
}

fn point(target: &Shaped<Number>) -> String {
    match target {
        Shaped::All(value) => fully(value),
        Shaped::List(values) => tuple(values.iter().map(fully)),
        Shaped::ByName(entries) => tuple(entries.iter().map(|(name, value)| format!("{name} = {}", fully(value)))),
    }
}

/// What is asked, without how to write it.
pub fn wording(question: &Question, task: &Task) -> String {
    let names = tuple(question.layout.asked().map(String::from));
    let when = |step: usize| if step == 0 { "at the start".into() } else { format!("after {}", updates(step)) };
    let is_one_of_several = question.layout.places.len() < task.loss().size();
    let gradient = if is_one_of_several { format!("the slope of the loss in {names}") } else { "the gradient".into() };
    match &question.ask {
        Ask::Iterate { step, .. } => format!("Find {names} {}.", when(*step)),
        Ask::Gradient { step, .. } => format!("Find {gradient} {}.", when(*step)),
        Ask::Loss { step } => format!("Find the loss {}.", when(*step)),
        Ask::Table { steps: 1, .. } => format!("Find {names} after 1 update."),
        Ask::Table { steps, .. } => format!("List {names} after each of the first {steps} updates."),
        Ask::GradientFormula { .. } => format!("Write {gradient} as a formula."),
        Ask::IterateFormula { .. } => format!("Write {names} after t updates as a formula in t."),
        Ask::UpdateFormula { .. } => format!("Write the next value of {names} as a formula in the current point and the rate η."),
        Ask::Multiplier { .. } if is_one_of_several => format!("By what number does each update multiply the signed distance of {names} from its minimum?"),
        Ask::Multiplier { .. } if task.loss().size() > 1 => "By what number does each update multiply the signed distance from the minimum, along the steepest direction?".into(),
        Ask::Multiplier { .. } => "By what number does each update multiply the signed distance from the minimum?".into(),
        Ask::ConditionNumber => "Find the condition number of the Hessian.".into(),
        Ask::Minimizer { .. } => format!("Find {names} at the minimum."),
        Ask::CriticalRate => "Find the critical rate: runs converge at every learning rate strictly below it.".into(),
        Ask::OneStepRate => "Which learning rate reaches the minimum in a single update?".into(),
        Ask::BestRate => "Which learning rate converges fastest?".into(),
        Ask::ConvergentRange => "Which learning rates converge from every start?".into(),
        Ask::Behavior => "What does the run do?".into(),
        Ask::Converges => "Does the run converge to a minimum?".into(),
        Ask::StepsTo { measure, below } => {
            let measure = match measure {
                Measure::GradientNorm => "the length of the gradient",
                Measure::Loss => "the loss",
                Measure::LossChange => "the change in the loss over one update",
                Measure::StepLength => "the length of the latest step",
                Measure::Distance => "the distance to the minimum",
            };
            format!("After how many updates is {measure} first strictly below {}?", fully(below))
        }
        Ask::RateFor { behavior } => format!("Give a learning rate whose behaviour is: {}.", behavior.replace('_', " ")),
        Ask::RateReaching { step, target, .. } => format!("Give a learning rate that brings {names} to {} in {}.", point(target), updates(*step)),
        Ask::StartReaching { step, target, .. } => format!("Give a start from which {names} is {} after {}.", point(target), updates(*step)),
        Ask::Remedy => "Should the learning rate be raised, lowered or kept?".into(),
        Ask::RateSearch => "List at least four learning rates for a first search.".into(),
    }
}

/// How near the answer must be, as the end of a sentence. `None` for a count.
pub fn precision(tolerance: &Tolerance) -> Option<String> {
    Some(match tolerance {
        Tolerance::Significant(digits) => format!("to {digits} significant figures or more"),
        Tolerance::Decimals(places) => format!("to {places} decimal places or more"),
        Tolerance::Relative(share) => format!("to within {}%", fully(&(share.clone() * Number::typed(100.0)))),
        Tolerance::Absolute(reach) if reach.is_zero() => return None,
        Tolerance::Absolute(reach) => format!("to within {}", fully(reach)),
    })
}

pub fn full(question: &Question, task: &Task) -> String {
    let digits = |tolerance: &&Tolerance| if let Tolerance::Significant(digits) = tolerance { *digits } else { 0 };
    let finest = question.key.targets().iter().map(|target| &target.tolerance).max_by_key(digits);
    let how = match (&question.key, finest.and_then(precision)) {
        (Key::Range(_), _) => " Give an interval, and mind its ends.".into(),
        (Key::Behavior(_), _) => " Answer with a case letter or in a few words.".into(),
        (_, Some(precision)) => format!(" Answer exactly, or {precision}."),
        _ => String::new(),
    };
    wording(question, task) + &how
}
