//! Which values a student gets.
//!
//! A draw depends only on HMAC-SHA256 and the arithmetic here. Exercises are in students' hands, so any change to
//! this file's order of candidates changes their grades.

use std::collections::HashMap;
use std::sync::Arc;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::template::{Chosen, Template};
use crate::budget::{Budget, Cost};
use crate::error::{At, Code, Error, Result};
use crate::homework::answer_key::copying_cost;
use crate::homework::{AnswerKey, Mistake, Mistakes, QuestionRequest, Sheet, Tolerance};
use crate::request::{Input, invalid, read};

/// Candidates are first hashed, and then counted off from the last of those, which finds a rare good one in a small template.
const HASHED: u64 = 24;
const COUNTED: usize = 100;

/// What an exercise should be able to tell from the right method.
const WATCHED: [Mistake; 5] =
    [Mistake::Ascent, Mistake::OneStepShort, Mistake::OneStepLong, Mistake::GradientHalved, Mistake::GradientDoubled];

/// A template with its values put in.
pub struct Draw {
    pub statement: String,
    pub problem: Option<Input>,
    pub questions: Vec<Input>,
    pub answer_key: Arc<AnswerKey>,
    /// How many of the watched mistakes no question can tell.
    blind_spots: usize,
}

/// For each name, the place of its value.
type Choice = Vec<usize>;

fn hashed(key: &Hmac<Sha256>, student: &str, attempt: u64, name: &str, count: usize) -> usize {
    let mut mac = key.clone();
    for part in [student.as_bytes(), &attempt.to_be_bytes(), name.as_bytes()] {
        mac.update(&(part.len() as u64).to_be_bytes());
        mac.update(part);
    }
    let opening = mac.finalize().into_bytes()[..8].iter().fold(0, |number, byte| number << 8 | u64::from(*byte));
    (opening % count as u64) as usize
}

fn keyed(secret: &str) -> Result<Hmac<Sha256>> {
    Hmac::new_from_slice(secret.as_bytes()).map_err(|_| Code::Internal.because("The secret could not be made a key."))
}

/// A template's draws, each worked out at most once.
struct Draws {
    template: Arc<Template>,
    choices: Vec<(String, Vec<Input>)>,
    known: HashMap<Choice, Result<Arc<Draw>>>,
}

impl Draws {
    fn make(&self, choice: &Choice, tolerance: Option<&Tolerance>, budget: &Budget) -> Result<Draw> {
        let template = &self.template;
        let chosen = Chosen(
            self.choices.iter().zip(choice).map(|((name, values), &place)| (name.as_str(), &values[place])).collect(),
        );
        let texts = template.questions.iter().chain(&template.problem).chain(chosen.0.iter().map(|(_, value)| *value));
        budget
            .spend(texts.fold(Cost::reply(template.statement.len() as f64 / 8.0), |sum, input| {
                sum + copying_cost(input) * 2.0
            }))?;
        let problem = template.problem.as_ref().map(|problem| chosen.fill(problem)).transpose().at("problem")?;
        let shared = template
            .tolerance
            .as_ref()
            .map(|tolerance| Input::from_json(&serde_json::json!({ "tolerance": tolerance }).to_string()));
        let shared = shared.transpose()?;
        let mut questions = Vec::new();
        let mut requests = Vec::new();
        for (place, question) in template.questions.iter().enumerate() {
            let mut question = chosen.fill(question).at(place).at("questions")?;
            if let Some(shared) = shared.clone().filter(|_| question.get("tolerance").is_none()) {
                question.overlay(shared);
            }
            let request: QuestionRequest = read(&question).at(place).at("questions")?;
            if request.answer.is_some() {
                return Err(invalid(
                    format!("questions.{place}.answer"),
                    "Keys are worked out, and students would see this. Leave it out.",
                ));
            }
            questions.push(question);
            requests.push(request);
        }
        let answer_key = AnswerKey::new(
            Sheet { problem: problem.as_ref(), questions: &requests, tolerance, is_drawn: true },
            budget,
        )?;
        let blind_spots = (answer_key.coverage().blind_to() & WATCHED.into_iter().collect::<Mistakes>()).iter().count();
        let statement = chosen.prose(&template.statement).at("statement")?;
        Ok(Draw { statement, problem, questions, answer_key: answer_key.into(), blind_spots })
    }

    /// The inner error is that of values under which some question has no answer; other values may do.
    fn get(&mut self, choice: &Choice, budget: &Budget) -> Result<Result<Arc<Draw>>> {
        if let Some(known) = self.known.get(choice) {
            return Ok(known.clone());
        }
        let made = match self.make(choice, None, budget).at("template") {
            Err(error) if error.code() != Code::InvalidValue => return Err(error),
            made => made.map(Arc::new),
        };
        Ok(self.known.entry(choice.clone()).or_insert(made).clone())
    }

    /// The first candidate with at most `enough` blind spots, or else the one with the fewest.
    fn search(
        &mut self,
        key: &Hmac<Sha256>,
        student: &str,
        enough: usize,
        budget: &Budget,
    ) -> Result<Result<(Choice, Arc<Draw>)>> {
        let combinations =
            self.choices.iter().fold(1_usize, |product, (_, values)| product.saturating_mul(values.len()));
        let mut choice = Choice::new();
        let mut best = None::<(Choice, Arc<Draw>)>;
        let mut fault = None::<Error>;
        for attempt in 0..HASHED + combinations.min(COUNTED) as u64 {
            budget.spend(Cost::time(200.0 + self.choices.len() as f64 * (600.0 + 2.0 * student.len() as f64)))?;
            if attempt < HASHED {
                choice = self
                    .choices
                    .iter()
                    .map(|(name, values)| hashed(key, student, attempt, name, values.len()))
                    .collect();
            } else {
                for (place, (_, values)) in choice.iter_mut().zip(&self.choices) {
                    *place = (*place + 1) % values.len();
                    if *place > 0 {
                        break;
                    }
                }
            }
            match self.get(&choice, budget)? {
                Ok(draw) if draw.blind_spots <= enough => return Ok(Ok((choice, draw))),
                Ok(draw) if best.as_ref().is_none_or(|(_, best)| draw.blind_spots < best.blind_spots) => {
                    best = Some((choice.clone(), draw))
                }
                Ok(_) => {}
                Err(error) => fault = fault.or(Some(error)),
            }
        }
        Ok(best.ok_or_else(|| fault.unwrap_or_else(|| Code::Internal.because("No draw was tried."))))
    }
}

/// One template under one secret.
pub struct Series {
    draws: Draws,
    key: Hmac<Sha256>,
    /// A good draw that does not depend on the secret. Its blind spots are taken to be the fewest possible.
    fallback: (Choice, Arc<Draw>),
    /// Any one paper, for the questions' ids.
    pub sample: Arc<AnswerKey>,
    /// A grader's own tolerance, and the draws under it. It has no say in which values a student gets.
    regraded: Option<(Tolerance, HashMap<Choice, Arc<Draw>>)>,
}

impl Series {
    pub fn new(template: Arc<Template>, secret: &str, tolerance: Option<Tolerance>, budget: &Budget) -> Result<Self> {
        if let Some(place) = template
            .questions
            .iter()
            .position(|question| question.get("id").and_then(Input::text).is_some_and(|id| id.contains("${")))
        {
            return Err(invalid(
                format!("template.questions.{place}.id"),
                "An id is the same for every student. Take the `${…}` out.",
            ));
        }
        let mut draws = Draws { choices: template.choices().at("template")?, template, known: HashMap::new() };
        let fallback = draws.search(&keyed("")?, "", 0, budget)??;
        let sample = fallback.1.answer_key.clone();
        let regraded = tolerance.map(|tolerance| (tolerance, HashMap::new()));
        Ok(Self { draws, key: keyed(secret)?, fallback, sample, regraded })
    }

    pub fn draw(&mut self, student: &str, budget: &Budget) -> Result<Arc<Draw>> {
        let found = self.draws.search(&self.key, student.trim(), self.fallback.1.blind_spots, budget)?;
        let (choice, draw) = found.unwrap_or_else(|_| self.fallback.clone());
        let Some((tolerance, known)) = &mut self.regraded else { return Ok(draw) };
        if let Some(draw) = known.get(&choice) {
            return Ok(draw.clone());
        }
        let draw = self.draws.make(&choice, Some(tolerance), budget).at("template")?;
        Ok(known.entry(choice).or_insert(draw.into()).clone())
    }
}
