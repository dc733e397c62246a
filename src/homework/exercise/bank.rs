//! Exercises as questions that a course platform can mark by itself: one number or one choice each.

use super::prompt::{precision, updates, wording};
use super::{Draw, Exercises};
use crate::analysis::Behavior;
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::homework::answer::Remedy;
use crate::homework::answer_key::Question;
use crate::homework::key::{Key, Target};
use crate::homework::tolerance::Band;
use crate::homework::{Ask, Mistake, Mistakes, spell};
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
    Number {
        key: Margin,
        wrong: Vec<(Margin, String)>,
    },
    Choice {
        options: Vec<&'static str>,
        right: usize,
    },
    /// What no platform can check, such as a formula. The teacher marks it against `model`.
    Essay {
        model: String,
    },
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

const BEHAVIORS: [(Behavior, &str); 11] = [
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
];
const USUAL_BEHAVIORS: usize = 7;

fn margin(band: &Band) -> Margin {
    let short = |number: &Number| Number::typed(round_to(number.value(), 15) + 0.0);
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
        key: margin(key),
        wrong: wrong.iter().map(|(band, mistakes)| (margin(band), mistakes.hint())).collect(),
    }
}

/// A question's parts: for each its name, what to enter, and how it is marked.
fn parts(question: &Question) -> Vec<(String, String, Response)> {
    let choice =
        |options: Vec<&'static str>, right| vec![(String::new(), String::new(), Response::Choice { options, right })];
    match &question.key {
        Key::Converges(converges) => choice(vec!["Yes", "No"], usize::from(!converges)),
        Key::Remedy(remedy) => {
            let right = [Remedy::Raise, Remedy::Lower].iter().position(|option| option == remedy).unwrap_or(2);
            choice(vec!["Raise it.", "Lower it.", "Keep it."], right)
        }
        Key::Behavior(seen) => {
            let own = BEHAVIORS.iter().position(|(behavior, _)| *behavior == seen.behavior).unwrap_or_default();
            // A cycle is described by the edge's words too, so an unusual behaviour takes that option's place.
            let mut options: Vec<_> = BEHAVIORS[..USUAL_BEHAVIORS].iter().map(|(_, words)| *words).collect();
            let right = if own < USUAL_BEHAVIORS { own } else { 4 };
            options[right] = BEHAVIORS[own].1;
            choice(options, right)
        }
        Key::Formula(_) | Key::RateFor(_) | Key::Reaching(_) | Key::Search(_) => {
            vec![(String::new(), String::new(), Response::Essay { model: question.key.expected() })]
        }
        key => {
            let names: Vec<&str> = question.layout.asked().collect();
            let entries = key
                .targets()
                .iter()
                .enumerate()
                .flat_map(|(row, target)| (0..target.key.0.len()).map(move |entry| (row, target, entry)));
            let part = |(row, target, entry): (usize, &Target, usize)| {
                let parameter = (target.key.0.len() > 1).then(|| names[entry].to_string());
                let step = (key.targets().len() > 1).then(|| format!("after {}", updates(row + 1)));
                let name = parameter.iter().chain(&step).cloned().collect::<Vec<_>>().join(" ");
                let what = match (&question.ask, parameter) {
                    (Ask::ConvergentRange, _) => "the upper end of the range".into(),
                    (_, Some(_)) => format!("only the entry for {name}"),
                    _ if step.is_some() => format!("only the value {name}"),
                    _ => "the number".into(),
                };
                let how = precision(&target.tolerance)
                    .map_or(String::new(), |precision| format!(", as a decimal {precision}"));
                (name, format!("Enter {what}{how}."), number(target, entry))
            };
            entries.map(part).collect()
        }
    }
}

impl Exercises {
    /// Every item stands alone with its statement, so that a quiz may draw each from another variant.
    pub fn bank(&self, budget: &Budget) -> Result<Bank> {
        let mut groups: Vec<Group> = Vec::new();
        let mut places = std::collections::HashMap::new();
        for Draw { statement, answer_key, prompts, .. } in self.exercises.iter().map(|exercise| &*exercise.draw) {
            for (question, prompt) in answer_key.questions.iter().zip(prompts) {
                let asked = prompt.clone().unwrap_or_else(|| wording(question, &answer_key.tasks[question.task]));
                let count = question.key.targets().iter().map(|target| target.key.0.len()).sum::<usize>().max(1) as f64;
                let bytes = (statement.len() + asked.len() + 4000) as f64;
                budget.spend((Cost::time(30e3 + 10.0 * bytes) + Cost::memory(4.0 * bytes)) * count)?;
                let parts = parts(question);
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
