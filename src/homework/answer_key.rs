//! A teacher's questions, checked and with their keys worked out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::answer::{Constants, Form, Layout};
use super::key::{CarriedKeys, Given, Key, RunKey, STEPS_TRIED, Target, own_key};
use super::mistake::Coverage;
use super::replay::MOST_STEPS_BY_HAND;
use super::task::Task;
use super::tolerance::Band;
use super::{Ask, Tolerance, spell, symbols};
use crate::budget::{Budget, Cost, within};
use crate::error::{At, Code, Error, Result, quoted};
use crate::number::Number;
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
    /// The teacher's own wording.
    pub prompt: Option<String>,
    /// The place of its problem, unless its key is the teacher's own.
    pub task: Option<usize>,
    /// Questions about one loss share this number, since a slip in its gradient carries from one to the next.
    pub loss: usize,
    pub constants: Constants,
    pub carried: CarriedKeys,
    pub layout: Layout,
    pub form: Form,
    pub key: Key,
}

/// Questions that are ready to be marked, for any number of students.
pub struct AnswerKey {
    pub(super) tasks: Vec<Task>,
    pub(super) questions: Vec<Question>,
    pub(super) places: HashMap<Arc<str>, usize>,
    /// Where there are symbols, the same at their other values.
    pub(super) other_trials: Vec<AnswerKey>,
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
        Ask::Table { steps: 0, .. } | Ask::RateReaching { step: 0, .. } | Ask::StepSize { step: 0 } => {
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
    symbols::declared(question.problem.as_ref()).at("problem")?;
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

/// A problem and the questions about it, as a teacher or a template sets them.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub problem: Option<&'a Input>,
    pub questions: &'a [QuestionRequest],
    pub tolerance: Option<&'a Tolerance>,
    /// See [`Task::is_drawn`].
    pub is_drawn: bool,
}

impl Sheet<'_> {
    /// The symbols of one question's problem.
    fn symbols(&self, question: &QuestionRequest) -> Result<Vec<String>> {
        let own = question.problem.as_ref().filter(|own| own.get("symbols").is_some());
        symbols::declared(own.or(self.problem)).at("problem")
    }

    /// The fields in which a question's problem differs from the shared one.
    fn changes(&self, question: &QuestionRequest) -> Result<Vec<(String, Input)>> {
        let is_changed =
            |(name, value): &&(String, Input)| self.problem.and_then(|shared| shared.get(name)) != Some(value);
        let mut changes: Vec<_> = fields(question.problem.as_ref())?.iter().filter(is_changed).cloned().collect();
        changes.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(changes)
    }

    /// The distinct problems, and each question's place among them.
    fn tasks(&self, constants: &[Constants], budget: &Budget) -> Result<(Vec<Task>, Vec<Option<usize>>)> {
        let shared = Input::Object(fields(self.problem)?.to_vec());
        let mut tasks = Vec::new();
        let mut known = HashMap::new();
        let mut places = Vec::new();
        for (place, question) in self.questions.iter().enumerate() {
            if !question.ask.as_ref().is_some_and(Ask::needs_problem) {
                places.push(None);
                continue;
            }
            let changes = self.changes(question)?;
            let next = known.len();
            places.push(Some(*known.entry(format!("{changes:?}")).or_insert(next)));
            if known.len() > next {
                budget.spend(copying_cost(&shared) + Cost::time(10e3) + Cost::memory(4000.0))?;
                let mut whole = shared.clone();
                whole.overlay(Input::Object(changes));
                symbols::fill(&mut whole, &constants[place]);
                let task = read(&whole).and_then(|request| Task::for_grading(request, budget));
                let mut task = task.map_err(|error| located(error, place, question))?;
                task.constants = constants[place].clone();
                task.is_drawn = self.is_drawn;
                tasks.push(task);
            }
        }
        Ok((tasks, places))
    }

    /// The key at one set of values for the symbols.
    fn trial(&self, ids: &[Arc<str>], constants: Vec<Constants>, budget: &Budget) -> Result<AnswerKey> {
        let (mut tasks, places) = self.tasks(&constants, budget)?;
        let asks: Vec<&Ask> = self.questions.iter().filter_map(|question| question.ask.as_ref()).collect();
        let posed: Vec<(&Ask, usize)> =
            asks.iter().zip(&places).filter_map(|(ask, task)| Some((*ask, (*task)?))).collect();
        let horizons = charge(&tasks, &posed, budget)?;
        tasks.iter_mut().zip(horizons).try_for_each(|(task, last)| task.remember(last, budget))?;
        let mut losses = HashMap::new();
        let mut question = |place: usize, constants: Constants| {
            budget.still_wanted()?;
            let request = &self.questions[place];
            let ask = asks[place];
            let tolerance = request.tolerance.as_ref().or(self.tolerance);
            let task = places[place].map(|task| &tasks[task]);
            let worked_out = |task: &Task| {
                let layout = Layout::new(task.loss(), ask.parameter(), request.order.as_deref())?;
                Ok((Key::new(ask, &Given { task, layout: &layout, tolerance, budget })?, layout))
            };
            let keyed = task.map(worked_out).or_else(|| own_key(ask, tolerance, &constants, budget));
            let (key, layout) = keyed.ok_or_else(|| Code::Internal.because("A question has no key."))??;
            let mut of_loss = self.changes(request)?;
            of_loss.retain(|(name, _)| matches!(name.as_str(), "loss" | "constants" | "symbols"));
            let next = losses.len();
            Ok(Question {
                id: ids[place].clone(),
                ask: ask.clone(),
                points: request.points.unwrap_or(1.0),
                prompt: request.prompt.clone(),
                task: places[place],
                loss: *losses.entry(format!("{of_loss:?} {:?}", task.map(|task| task.loss().size()))).or_insert(next),
                constants,
                carried: CarriedKeys::default(),
                form: key.form(ask, &layout, task.map_or(&[], |task| &task.problem().start)),
                layout,
                key,
            })
        };
        let located = |(place, constants)| {
            question(place, constants).map_err(|error| located(error, place, &self.questions[place]))
        };
        let questions = constants.into_iter().enumerate().map(located).collect::<Result<_>>()?;
        Ok(AnswerKey { tasks, questions, places: ids.iter().cloned().zip(0..).collect(), other_trials: Vec::new() })
    }
}

/// Charges for every run at once, so that a paper that is too long is refused before any of it is worked.
/// Returns each task's last step in fractions.
fn charge(tasks: &[Task], asks: &[(&Ask, usize)], budget: &Budget) -> Result<Vec<usize>> {
    let mut horizons = vec![0; tasks.len()];
    let mut total = Cost::default();
    for &(ask, place) in asks {
        let task = &tasks[place];
        let (entries, last) = match ask {
            Ask::Iterate { step, .. } | Ask::Gradient { step, .. } | Ask::Loss { step } | Ask::Hessian { step } => {
                (1, *step)
            }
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
    pub fn new(sheet: Sheet, budget: &Budget) -> Result<Self> {
        let ids = ids(sheet.questions)?;
        sheet.tolerance.map_or(Ok(()), Tolerance::check).at("tolerance")?;
        for (place, question) in sheet.questions.iter().enumerate() {
            check(question, budget).at(place).at("questions")?;
        }
        let names = sheet.questions.iter().map(|question| sheet.symbols(question)).collect::<Result<Vec<_>>>()?;
        let mut all = names.concat();
        all.sort();
        all.dedup();
        let trial = |trial: usize| {
            sheet.trial(&ids, names.iter().map(|own| symbols::values(own, &all, trial)).collect(), budget)
        };
        let mut key = trial(0)?;
        for number in (1..symbols::TRIALS).filter(|_| !all.is_empty()) {
            match trial(number) {
                Err(error) if symbols::is_far(number) && error.code() == Code::InvalidValue => {}
                other => key.other_trials.push(other?),
            }
        }
        let varies = |place: &usize| {
            let expected = |trial: &Self| trial.questions[*place].key.expected(&trial.questions[*place].ask);
            matches!(key.questions[*place].key, Key::Words(_))
                && key.other_trials.iter().any(|trial| expected(trial) != expected(&key))
        };
        if let Some(place) = (0..ids.len()).find(varies) {
            let detail = "The answer depends on the values of the symbols. Give the rate in them, or ask for `convergent_range`.";
            return Err(invalid(format!("questions.{place}.ask"), detail));
        }
        Ok(key)
    }

    /// The key at each set of values for the symbols: just itself, where there are none.
    pub(super) fn trials(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.other_trials)
    }

    pub(super) fn task_of(&self, question: &Question) -> Option<&Task> {
        question.task.map(|place| &self.tasks[place])
    }

    /// Whether the key to a question differs with the values of the symbols.
    pub(super) fn is_symbolic(&self, place: usize) -> bool {
        let expected = |trial: &Self| trial.questions[place].key.expected(&trial.questions[place].ask);
        self.other_trials.iter().any(|trial| expected(trial) != expected(self))
    }

    /// A right answer to a question. One in symbols that fits no simple formula is given at their first values.
    pub(super) fn expected(&self, place: usize) -> String {
        let Question { key, ask, constants, .. } = &self.questions[place];
        if !self.is_symbolic(place) {
            return key.expected(ask);
        }
        let through = |value: &dyn Fn(&Key) -> Option<Number>| {
            let sample = |trial: &'_ Self| value(&trial.questions[place].key);
            let samples = self.trials().map(|trial| Some((&trial.questions[place].constants, sample(trial)?)));
            symbols::formula_through(&samples.collect::<Option<Vec<_>>>()?)
        };
        let row = |(row, target): (usize, &Target)| {
            let entry = |entry| {
                through(&|key| {
                    Some(spell::simplest(&key.targets()[row].key.0.get(entry).map(|band: &Band| band.centre.clone())?))
                })
            };
            (0..target.key.0.len()).map(entry).collect::<Option<Vec<String>>>()
        };
        let formula = match key {
            Key::RateFor(_) => {
                through(&|key| if let Key::RateFor(key) = key { Some(key.example.clone()) } else { None })
            }
            _ => key
                .targets()
                .iter()
                .enumerate()
                .map(row)
                .collect::<Option<Vec<_>>>()
                .filter(|rows| !rows.is_empty())
                .map(|rows| key.arranged(ask, rows)),
        };
        formula.unwrap_or_else(|| format!("{}, where {}", key.expected(ask), symbols::in_words(constants)))
    }

    /// The mistakes that the questions together can and cannot tell.
    pub(super) fn coverage(&self) -> Coverage {
        self.questions.iter().map(|question| question.key.coverage()).collect()
    }

    /// Marking one student. It does not depend on their answers, so no answer can exhaust a budget.
    pub(super) fn marking_cost(&self) -> Cost {
        let mut earlier = vec![0; self.questions.len()];
        let mut total = Cost::time(1000.0) + Cost::memory(200.0);
        for question in &self.questions {
            let marking = question.key.marking_cost(self.task_of(question), earlier[question.loss]);
            let result = Cost::reply(2.0) + Cost::memory(250.0 + question.id.len() as f64);
            total = total + marking * self.trials().count() as f64 + result;
            if matches!(question.key, Key::Run(_) | Key::Multiplier(_) | Key::Formula(_)) {
                earlier[question.loss] += question.key.targets().len().max(1);
            }
        }
        total
    }

    pub(super) fn notes(&self) -> Vec<String> {
        self.tasks.first().map(|task| task.setup.problem.loss.notes.clone()).unwrap_or_default()
    }
}
