//! A teacher's questions, checked and with their keys worked out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::answer::{Form, Layout};
use super::key::{Given, Key, RunKey, STEPS_TRIED};
use super::mistake::Coverage;
use super::replay::MOST_STEPS_BY_HAND;
use super::task::Task;
use super::{Ask, Tolerance};
use crate::budget::{Budget, Cost, within};
use crate::error::{At, Code, Error, Result, quoted};
use crate::request::{Input, invalid, missing, read};

const MOST_QUESTIONS: usize = 1000;
const MOST_POINTS: f64 = 1e9;
const LONGEST_ID: usize = 200;

/// One question.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct QuestionRequest {
    /// Its name among answers and results. Default: its number, from 1.
    #[schema(examples("a"))]
    pub id: Option<String>,
    /// What is asked.
    /// Example: `{"iterate": {"step": 3}}`.
    #[schema(value_type = Ask, required)]
    pub ask: Option<Ask>,
    /// The student's answer: a number, a list, a boolean, or text as they typed it.
    /// Example: `"-0.064"`.
    pub answer: Option<Input>,
    /// What it is worth. Default: 1.
    #[schema(minimum = 0, examples(2))]
    pub points: Option<f64>,
    /// Fields that replace the shared problem's, for this question alone.
    /// Example: `{"learning_rate": 0.3}`.
    #[schema(value_type = Option<Object>)]
    pub problem: Option<Input>,
    /// Replaces the shared tolerance.
    /// Example: `{"decimals": 4}`.
    pub tolerance: Option<Tolerance>,
    /// The parameters' order in a vector without names. Default: their own, with a table's intercept first or last.
    /// Example: `["w"]`.
    pub order: Option<Vec<String>>,
    /// The question in words. An exercise shows it; grading ignores it.
    #[schema(examples("Find w after three updates."))]
    pub prompt: Option<String>,
}

pub(super) struct Question {
    pub id: Arc<str>,
    pub ask: Ask,
    pub points: f64,
    pub task: usize,
    pub layout: Layout,
    pub form: Form,
    pub key: Key,
}

/// Questions that are ready to be marked, for any number of students.
pub struct AnswerKey {
    pub(super) tasks: Vec<Task>,
    pub(super) questions: Vec<Question>,
    pub(super) places: HashMap<Arc<str>, usize>,
}

/// Copying and reading a part of a request.
pub(super) fn copying_cost(input: &Input) -> Cost {
    let bytes = |count: usize| (Cost::time(10.0) + Cost::memory(2.0)) * count as f64;
    match input {
        Input::Text(text) | Input::QueryText(text) => bytes(8 + text.len()),
        Input::Numbers(numbers) | Input::Rows { numbers, .. } => bytes(8 + 4 * numbers.len()),
        Input::List(items) => items.iter().map(copying_cost).fold(bytes(8), |sum, cost| sum + cost),
        Input::Object(entries) => {
            entries.iter().fold(bytes(8), |sum, (name, value)| sum + bytes(name.len()) + copying_cost(value))
        }
        _ => bytes(8),
    }
}

fn fields(problem: Option<&Input>) -> Result<&[(String, Input)]> {
    match problem {
        None => Ok(&[]),
        Some(Input::Object(entries)) => Ok(entries),
        Some(_) => Err(invalid(
            "problem",
            "This must be an object, such as {\"loss\": \"w^2\", \"start\": 1, \"learning_rate\": 0.3}.",
        )),
    }
}

/// Puts an error where the teacher wrote its field: in the question, in its own problem, or in the shared one.
fn located(error: Error, place: usize, question: &QuestionRequest) -> Error {
    let Some(field) = error.field().and_then(|path| path.split('.').next()) else { return error };
    match field {
        "ask" | "order" => error.at(place).at("questions"),
        _ if question.problem.as_ref().is_some_and(|own| own.get(field).is_some()) => {
            error.at("problem").at(place).at("questions")
        }
        _ => error.at("problem"),
    }
}

fn check(question: &QuestionRequest, budget: &Budget) -> Result<()> {
    let ask = question.ask.as_ref().ok_or_else(|| {
        missing("ask", "Say what is asked, such as \"critical_rate\" or {\"iterate\": {\"step\": 3}}.")
    })?;
    within(ask.step().unwrap_or(0), budget.limits.steps, "steps", "max-steps").at("ask")?;
    match ask {
        Ask::Table { steps: 0, .. } | Ask::RateReaching { step: 0, .. } => {
            return Err(invalid("ask", "This needs at least one step."));
        }
        Ask::Table { steps, .. } if *steps > MOST_STEPS_BY_HAND => {
            return Err(Code::OverLimit
                .because(format!(
                    "The limit is {MOST_STEPS_BY_HAND} entries in a table. Ask for a later `iterate` on its own."
                ))
                .at("ask"));
        }
        _ => {}
    }
    if !(0.0..=MOST_POINTS).contains(&question.points.unwrap_or(1.0)) {
        return Err(invalid("points", "This must be from 0 to 1e9."));
    }
    if question.id.as_ref().is_some_and(|id| id.trim().is_empty() || id.len() > LONGEST_ID) {
        return Err(invalid(
            "id",
            format!("This must have from 1 to {LONGEST_ID} characters. Put the wording in `prompt`."),
        ));
    }
    fields(question.problem.as_ref())?;
    question.tolerance.as_ref().map_or(Ok(()), Tolerance::check).at("tolerance")
}

/// Each question's id.
pub(super) fn ids(questions: &[QuestionRequest]) -> Result<Vec<Arc<str>>> {
    if questions.is_empty() {
        return Err(invalid("questions", "This is empty. Ask at least one question."));
    }
    if questions.len() > MOST_QUESTIONS {
        let detail =
            format!("That is {} questions, and the limit is {MOST_QUESTIONS}. Send them in parts.", questions.len());
        return Err(Code::OverLimit.because(detail).at("questions"));
    }
    let mut seen = HashSet::new();
    let id = |(place, question): (usize, &QuestionRequest)| {
        let id: Arc<str> = question.id.clone().unwrap_or_else(|| (place + 1).to_string()).into();
        let twice = || {
            invalid(
                format!("questions.{place}.id"),
                format!("Two questions have the id {}. Give each its own.", quoted(&id)),
            )
        };
        if seen.insert(id.clone()) { Ok(id) } else { Err(twice()) }
    };
    questions.iter().enumerate().map(id).collect()
}

/// The distinct problems, and each question's place among them.
fn tasks(problem: Option<&Input>, questions: &[QuestionRequest], budget: &Budget) -> Result<(Vec<Task>, Vec<usize>)> {
    let shared = Input::Object(fields(problem)?.to_vec());
    let (mut tasks, mut known, mut places) = (Vec::new(), HashMap::new(), Vec::new());
    for (place, question) in questions.iter().enumerate() {
        let mut changes: Vec<_> = fields(question.problem.as_ref())?
            .iter()
            .filter(|(name, value)| shared.get(name) != Some(value))
            .cloned()
            .collect();
        changes.sort_by(|a, b| a.0.cmp(&b.0));
        let next = known.len();
        places.push(*known.entry(format!("{changes:?}")).or_insert(next));
        if known.len() > next {
            budget.spend(copying_cost(&shared) + Cost::time(10e3) + Cost::memory(4000.0))?;
            let mut whole = shared.clone();
            whole.overlay(Input::Object(changes));
            let task = read(&whole).and_then(|request| Task::for_grading(request, budget));
            tasks.push(task.map_err(|error| located(error, place, question))?);
        }
    }
    Ok((tasks, places))
}

/// Charges for every run at once, so that a paper that is too long is refused before any of it is worked.
/// Returns each task's last step in fractions.
fn charge(tasks: &[Task], asks: &[(&Ask, usize)], budget: &Budget) -> Result<Vec<usize>> {
    let (mut horizons, mut total) = (vec![0; tasks.len()], Cost::default());
    for &(ask, place) in asks {
        let task = &tasks[place];
        let (entries, last) = match ask {
            Ask::Iterate { step, .. } | Ask::Gradient { step, .. } | Ask::Loss { step } => (1, *step),
            Ask::Table { steps, .. } => (*steps, *steps),
            Ask::IterateFormula { .. } => (1, STEPS_TRIED),
            _ => (0, 0),
        };
        let limit = task.exact_limit();
        if entries > 0 {
            total = total + RunKey::cost(task, entries, last) + task.exact_cost(0) * f64::from(limit > 0);
        }
        if last <= limit || entries > 1 {
            horizons[place] = horizons[place].max(last.min(limit));
        }
        total = total + Cost::time(3000.0 + 100.0 * task.loss().size() as f64) + Cost::memory(2000.0);
    }
    let exact = tasks.iter().zip(&horizons).filter(|(_, last)| **last > 0).map(|(task, last)| task.exact_cost(*last));
    budget.spend(exact.fold(total, |sum, cost| sum + cost)).map(|()| horizons)
}

impl AnswerKey {
    pub fn new(
        problem: Option<&Input>,
        requests: &[QuestionRequest],
        tolerance: Option<&Tolerance>,
        budget: &Budget,
    ) -> Result<Self> {
        let ids = ids(requests)?;
        tolerance.map_or(Ok(()), Tolerance::check).at("tolerance")?;
        requests
            .iter()
            .enumerate()
            .try_for_each(|(place, question)| check(question, budget).at(place).at("questions"))?;
        let (mut tasks, places) = tasks(problem, requests, budget)?;
        let asks: Vec<(&Ask, usize)> =
            requests.iter().filter_map(|question| question.ask.as_ref()).zip(places).collect();
        let horizons = charge(&tasks, &asks, budget)?;
        tasks.iter_mut().zip(horizons).try_for_each(|(task, last)| task.remember(last, budget))?;
        let question = |place: usize| {
            let (request, (ask, task)) = (&requests[place], asks[place]);
            budget.still_wanted()?;
            let layout = Layout::new(tasks[task].loss(), ask.parameter(), request.order.as_deref())?;
            let tolerance = request.tolerance.as_ref().or(tolerance);
            let key = Key::new(ask, &Given { task: &tasks[task], layout: &layout, tolerance, budget })?;
            let (id, points) = (ids[place].clone(), request.points.unwrap_or(1.0));
            Ok(Question { id, ask: ask.clone(), points, task, form: key.form(ask, &layout), layout, key })
        };
        let questions =
            (0..requests.len()).map(|place| question(place).map_err(|error| located(error, place, &requests[place])));
        let questions = questions.collect::<Result<_>>()?;
        Ok(Self { tasks, questions, places: ids.into_iter().zip(0..).collect() })
    }

    /// The mistakes that the questions together can and cannot tell.
    pub(super) fn coverage(&self) -> Coverage {
        self.questions.iter().map(|question| question.key.coverage()).collect()
    }

    /// Marking one student. It does not depend on their answers, so no answer can exhaust a budget.
    pub(super) fn marking_cost(&self) -> Cost {
        let (mut earlier, mut total) = (vec![0; self.tasks.len()], Cost::time(1000.0) + Cost::memory(200.0));
        for question in &self.questions {
            let result = Cost::reply(2.0) + Cost::memory(250.0 + question.id.len() as f64);
            total = total + question.key.marking_cost(&self.tasks[question.task], earlier[question.task]) + result;
            if matches!(question.key, Key::Run(_) | Key::Multiplier(_)) {
                earlier[question.task] += question.key.targets().len();
            }
        }
        total
    }
}
