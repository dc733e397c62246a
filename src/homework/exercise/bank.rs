//! Exercises as questions that a course platform can mark by itself: one number or one choice each.

use super::prompt::{may_need_another_method, precision, updates, wording};
use super::{Draw, Exercises};
use crate::analysis::Behavior;
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::homework::answer::{Remedy, RunFacts};
use crate::homework::answer_key::Question;
use crate::homework::key::{Key, Target};
use crate::homework::tolerance::{Band, decade, decimal};
use crate::homework::{AnswerKey, Ask, Mistake, Mistakes, Tolerance, spell};
use crate::number::{Number, Scalar, round_to};

/// A number, and how far off an answer may be.
#[derive(Clone, Debug)]
pub struct Margin {
    pub value: Number,
    pub reach: Number,
}

#[derive(Clone, Debug)]
pub enum Response {
    /// With the likely wrong answers, and a hint for each.
    Number { key: Margin, wrong: Vec<(Margin, String)> },
    Choice {
        options: Vec<String>,
        /// The places of the right ones.
        right: Vec<usize>,
        takes_several: bool,
    },
    /// What no platform can check, such as a formula. The teacher marks it against `model`, if there is one.
    Essay { model: Option<String> },
}

#[derive(Clone, Debug)]
pub struct Item {
    /// Paragraphs of plain text.
    pub text: Vec<String>,
    pub response: Response,
}

/// One question in every variant. A quiz draws one item from each group.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub points: f64,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub struct Bank {
    pub title: String,
    pub groups: Vec<Group>,
}

const BEHAVIORS: [(Behavior, &str); 12] = [
    (Behavior::Tiny, "It converges from one side, but creeps: the rate is too small."),
    (Behavior::SweetSpot, "It converges from one side at a good pace, in more than one update."),
    (Behavior::OneStep, "It lands on the minimum in one update."),
    (Behavior::Overshoot, "It overshoots from side to side, and converges."),
    (Behavior::Edge, "It jumps from side to side for ever, neither closing in nor moving away."),
    (Behavior::Divergent, "It swings ever wider, and diverges."),
    (Behavior::Stationary, "It never moves."),
    (Behavior::Unbounded, "The loss falls without bound."),
    (Behavior::Cycle, "It ends up repeating a cycle of points."),
    (Behavior::Irregular, "It keeps jumping about, and never repeats or settles."),
    (Behavior::Undefined, "It leaves the domain of the loss."),
    (Behavior::Stuck, "It moves at first, and then comes to rest short of any minimum."),
];
const USUAL_BEHAVIORS: usize = 7;

/// Moodle has no grade for a share of more right options than this.
const MOST_RIGHT_OPTIONS: usize = 10;

/// The power of ten that a key is entered times. Canvas keeps four decimal places, so a smaller key is scaled up.
fn magnification(key: &Band) -> i32 {
    let is_small = key.centre.value().is_normal() && key.centre.value().abs() < 0.01 && key.reach.value() < 4.9e-5;
    if is_small { -decade(&key.centre) } else { 0 }
}

fn margin(band: &Band, exponent: i32) -> Margin {
    let short = |number: &Number| Number::typed(round_to((number.clone() * decimal(1, exponent)).value(), 15) + 0.0);
    Margin { value: short(&spell::simplest(&band.centre)), reach: short(&band.reach) }
}

fn number(target: &Target, entry: usize) -> Response {
    let key = &target.key.0[entry];
    let negated = (Mistake::SignLost, target.tolerance.around(-key.centre.clone()));
    let replayed = target.wrong.iter().map(|wrong| (wrong.mistake, wrong.bands.0[entry].clone()));
    let mut wrong: Vec<(Band, Mistakes)> = Vec::new();
    for (mistake, band) in replayed
        .chain([negated])
        .filter(|(mistake, band)| *mistake != Mistake::RoundedEarly && !key.accepts(&band.centre))
    {
        match wrong.iter_mut().find(|(known, _)| known.accepts(&band.centre)) {
            Some((_, mistakes)) => *mistakes = *mistakes | Mistakes::when(true, mistake),
            None => wrong.push((band, Mistakes::when(true, mistake))),
        }
    }
    Response::Number {
        key: margin(key, magnification(key)),
        wrong: wrong
            .iter()
            .map(|(band, mistakes)| (margin(band, magnification(key)), mistakes.hint()))
            .filter(|(margin, _)| margin.value.value().is_finite())
            .collect(),
    }
}

/// For each part of a question its name, what to enter, and how it is marked.
type Parts = Vec<(String, String, Response)>;

fn one_of(options: &[&str], right: usize) -> Response {
    Response::Choice {
        options: options.iter().map(|option| option.to_string()).collect(),
        right: vec![right],
        takes_several: false,
    }
}

fn about_the_run(question: &Question, run: &RunFacts) -> Response {
    match question.ask {
        Ask::Converges => one_of(&["Yes", "No"], usize::from(!run.converges)),
        Ask::Remedy => {
            let remedies = [Remedy::Raise, Remedy::Lower, Remedy::Keep, Remedy::ChangeMethod];
            let options = ["Raise it.", "Lower it.", "Keep it.", "No constant rate helps: change the method."];
            let right = remedies.iter().position(|option| Some(*option) == run.remedy).unwrap_or_default();
            one_of(&options[..if may_need_another_method(question) { 4 } else { 3 }], right)
        }
        _ => {
            let own = BEHAVIORS.iter().position(|(behavior, _)| *behavior == run.behavior).unwrap_or_default();
            // A cycle is described by the edge's words too, so an unusual behaviour takes that option's place.
            let mut options: Vec<_> = BEHAVIORS[..USUAL_BEHAVIORS].iter().map(|(_, words)| *words).collect();
            let right = if own < USUAL_BEHAVIORS { own } else { 4 };
            options[right] = BEHAVIORS[own].1;
            one_of(&options, right)
        }
    }
}

/// How to enter a number. Neither platform's own marking reads a fraction.
fn instruction(what: &str, target: &Target, entry: usize) -> String {
    let key = &target.key.0[entry];
    let (scaling, tolerance) = match (magnification(key), &target.tolerance) {
        (0, tolerance) => (String::new(), tolerance.clone()),
        (exponent, tolerance) => {
            let is_in_proportion = matches!(tolerance, Tolerance::Significant(_) | Tolerance::Relative(_));
            let scaled =
                if is_in_proportion { tolerance.clone() } else { Tolerance::Absolute(margin(key, exponent).reach) };
            (format!(", multiplied by 10^{exponent}"), scaled)
        }
    };
    match precision(&tolerance) {
        Some(precision) => format!("Enter {what}{scaling}, as a decimal {precision}. A fraction is not read."),
        None => format!("Enter {what}{scaling}, as a decimal. A fraction is not read."),
    }
}

fn numbers(question: &Question) -> Parts {
    let targets = question.key.targets();
    let names: Vec<&str> = question.layout.asked().collect();
    let entries = targets
        .iter()
        .enumerate()
        .flat_map(|(row, target)| (0..target.key.0.len()).map(move |entry| (row, target, entry)));
    let part = |(row, target, entry): (usize, &Target, usize)| {
        let parameter = (target.key.0.len() > 1).then(|| match question.ask {
            Ask::Hessian { .. } => format!("row {}, column {}", entry / names.len() + 1, entry % names.len() + 1),
            _ if question.layout.is_unnamed() => format!("place {}", entry + 1),
            _ => names[entry].to_string(),
        });
        let step = (targets.len() > 1).then(|| format!("after {}", updates(row + 1)));
        let name = parameter.iter().chain(&step).cloned().collect::<Vec<_>>().join(" ");
        let what = match (&question.ask, parameter) {
            (Ask::ConvergentRange, _) => "the upper end of the range".into(),
            (_, Some(_)) => format!("only the entry for {name}"),
            _ if step.is_some() => format!("only the value {name}"),
            _ => "the number".into(),
        };
        (name, instruction(&what, target, entry), number(target, entry))
    };
    entries.map(part).collect()
}

fn parts(key: &AnswerKey, place: usize) -> Parts {
    let question = &key.questions[place];
    let essay = || Response::Essay { model: Some(key.expected(place)) };
    let response = match &question.key {
        Key::Words(run) => about_the_run(question, run),
        Key::Manual => Response::Essay { model: None },
        Key::Choice(choice) if choice.right.len() > MOST_RIGHT_OPTIONS => {
            return vec![(String::new(), super::prompt::options(question).join("\n"), essay())];
        }
        Key::Choice(choice) => Response::Choice {
            options: choice.options.texts.clone(),
            right: choice.right.clone(),
            takes_several: choice.takes_several,
        },
        Key::Formula(_) | Key::RateFor(_) | Key::Reaching(_) | Key::Search(_) => essay(),
        _ if key.is_symbolic(place) || question.key.targets().iter().any(|target| !target.others.is_empty()) => essay(),
        _ => return numbers(question),
    };
    vec![(String::new(), String::new(), response)]
}

impl Exercises {
    /// Every item stands alone with its statement, so that a quiz may draw each from another variant.
    pub fn bank(&self, budget: &Budget) -> Result<Bank> {
        let mut groups: Vec<Group> = Vec::new();
        let mut places = std::collections::HashMap::new();
        for Draw { statement, answer_key, .. } in self.exercises.iter().map(|exercise| &*exercise.draw) {
            for (place, question) in answer_key.questions.iter().enumerate() {
                let asked = question.prompt.clone().unwrap_or_else(|| wording(question, answer_key));
                let count = question.key.targets().iter().map(|target| target.key.0.len()).sum::<usize>().max(1) as f64;
                let bytes = (statement.len() + asked.len() + 4000) as f64;
                budget.spend((Cost::time(30e3 + 10.0 * bytes) + Cost::memory(4.0 * bytes)) * count)?;
                let parts = parts(answer_key, place);
                let points = round_to(question.points / parts.len() as f64, 7);
                for (part, instruction, response) in parts {
                    let name =
                        if part.is_empty() { question.id.to_string() } else { format!("{}, {part}", question.id) };
                    let place = *places.entry(name.clone()).or_insert(groups.len());
                    if place == groups.len() {
                        groups.push(Group { name, points, items: Vec::new() });
                    }
                    let text = [statement.clone(), asked.clone(), instruction]
                        .into_iter()
                        .filter(|text| !text.is_empty())
                        .collect();
                    groups[place].items.push(Item { text, response });
                }
            }
        }
        Ok(Bank { title: self.title.clone(), groups })
    }
}
