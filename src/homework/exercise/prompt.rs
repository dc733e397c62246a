//! Questions in words.

use crate::descent::{Measure, Noise};
use crate::homework::answer::{Remedy, letter_of};
use crate::homework::answer_key::Question;
use crate::homework::key::{Key, RunKey};
use crate::homework::spell::{fully, rows_in_words, tuple};
use crate::homework::{AnswerKey, Ask, Tolerance};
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

/// Whether a choice of remedies must offer a change of method.
pub fn may_need_another_method(question: &Question) -> bool {
    matches!(&question.key, Key::Words(run) if run.remedy == Some(Remedy::ChangeMethod) || run.multiplier.is_none() || question.layout.places.len() > 1)
}

/// The options of a choice, each after its letter.
pub fn options(question: &Question) -> Vec<String> {
    let Key::Choice(key) = &question.key else { return Vec::new() };
    key.options.texts.iter().enumerate().map(|(place, text)| format!("({}) {text}", letter_of(place))).collect()
}

/// What is asked, without how to write it.
pub fn wording(question: &Question, key: &AnswerKey) -> String {
    let task = key.task_of(question);
    let has_batches = task.is_some_and(|task| matches!(task.problem().noise, Some(Noise::Minibatch { .. })));
    let names = tuple(question.layout.asked().map(String::from));
    let when = |step: usize| if step == 0 { "at the start".into() } else { format!("after {}", updates(step)) };
    let is_one_of_several = !question.layout.is_whole();
    let gradient = if is_one_of_several { format!("the slope of the loss in {names}") } else { "the gradient".into() };
    match &question.ask {
        Ask::Iterate { step, .. } => format!("Find {names} {}.", when(*step)),
        Ask::Gradient { step, batch: Some(false), .. } if has_batches => format!("Find {gradient} over the whole table {}.", when(*step)),
        Ask::Gradient { step, .. } => match &question.key {
            Key::Run(RunKey { batch: Some(rows), .. }) => format!("Find {gradient} {}, on the minibatch of {}.", when(*step), rows_in_words(rows)),
            _ => format!("Find {gradient} {}.", when(*step)),
        },
        Ask::Loss { step } => format!("Find the loss {}.", when(*step)),
        Ask::Table { steps: 1, .. } => format!("Find {names} after 1 update."),
        Ask::Table { steps, .. } => format!("List {names} after each of the first {steps} updates."),
        Ask::GradientFormula { .. } => format!("Write {gradient} as a formula."),
        Ask::IterateFormula { .. } => format!("Write {names} after t updates as a formula in t."),
        Ask::UpdateFormula { .. } => format!("Write the next value of {names} as a formula in the current point and the rate η."),
        Ask::Multiplier { .. } if is_one_of_several => format!("By what number does each update multiply the signed distance of {names} from its minimum?"),
        Ask::Multiplier { .. } if question.layout.places.len() > 1 => "By what number does each update multiply the signed distance from the minimum, along the steepest direction?".into(),
        Ask::Multiplier { .. } => "By what number does each update multiply the signed distance from the minimum?".into(),
        Ask::ConditionNumber => "Find the condition number of the Hessian.".into(),
        Ask::Minimizer { local: Some(true), .. } => format!("Find {names} at the local minimum that lies downhill from the start."),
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
                Measure::MaxDistance => "the largest distance of any parameter from its value at the minimum",
            };
            let has_penalty = task.is_some_and(|task| task.problem().optimizer.penalty().is_some());
            let penalty = if has_penalty { " Count the weight decay's penalty as part of the loss." } else { "" };
            format!("After how many updates is {measure} first strictly below {}?{penalty}", fully(below))
        }
        Ask::RateFor { behavior } => format!("Give a learning rate whose behaviour is: {}.", behavior.replace('_', " ")),
        Ask::RateReaching { step, target, .. } => format!("Give a learning rate that brings {names} to {} in {}.", point(target), updates(*step)),
        Ask::StartReaching { step, target, .. } => format!("Give a start from which {names} is {} after {}.", point(target), updates(*step)),
        Ask::Remedy if may_need_another_method(question) => "Should the learning rate be raised, lowered or kept, or does this need another method?".into(),
        Ask::Remedy => "Should the learning rate be raised, lowered or kept?".into(),
        Ask::RateSearch => "List at least four learning rates for a first search.".into(),
        Ask::SafeRate => "Find the safe rate: half the critical rate, or lower if this start needs it.".into(),
        Ask::Curvature => "Find L, the largest curvature of the loss at its minimum.".into(),
        Ask::Hessian { step } => format!("Find the Hessian {}, row by row.", when(*step)),
        Ask::StepSize { step } => format!("Which learning rate does update number {step} use? The first update is number 1."),
        Ask::Number { .. } if question.layout.is_unnamed() => "Work out the answer.".into(),
        Ask::Number { .. } => format!("Find {names}."),
        Ask::Formula { .. } => "Write the answer as a formula.".into(),
        Ask::Choice { .. } if matches!(&question.key, Key::Choice(key) if key.takes_several) => "Choose all that apply.".into(),
        Ask::Choice { .. } => "Choose one.".into(),
        Ask::Manual => "Give your answer, with your reasoning.".into(),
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

/// The teacher's own wording, or else what is asked and how to write it.
pub fn shown(question: &Question, key: &AnswerKey) -> String {
    if let Some(own) = &question.prompt {
        return own.clone();
    }
    let digits = |tolerance: &&Tolerance| if let Tolerance::Significant(digits) = tolerance { *digits } else { 0 };
    let finest = question.key.targets().iter().map(|target| &target.tolerance).max_by_key(digits);
    let how = match (&question.key, finest.and_then(precision)) {
        (Key::Range(_), _) => " Give an interval, and mind its ends.".into(),
        _ if matches!(question.ask, Ask::Behavior) => " Answer with a case letter or in a few words.".into(),
        (_, Some(_)) if !question.constants.names.is_empty() && question.task.is_some() => {
            format!(" Answer exactly, in terms of {}.", question.constants.names.join(" and "))
        }
        (_, Some(precision)) => format!(" Answer exactly, or {precision}."),
        _ => String::new(),
    };
    wording(question, key) + &how
}
