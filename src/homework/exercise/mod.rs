//! Exercises: each student's own numbers, from a template, a secret and their id. Nothing is stored.

pub mod bank;
mod draw;
pub(super) mod prompt;
mod template;

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use draw::{Draw, Series};
pub use template::{TEMPLATES, Template, TemplateRequest};

use super::Tolerance;
use super::answer_key::copying_cost;
use crate::budget::{Budget, Cost};
use crate::error::{Code, Result};
use crate::request::{Input, invalid, missing};

const MOST_EXERCISES: usize = 100_000;
/// For each exercise of a bank, the draws that are tried before one may repeat.
const TRIES_FOR_A_NEW_ONE: usize = 20;

/// Names an exercise, or in a batch each student's.
#[derive(Clone, Deserialize, ToSchema)]
pub struct ExerciseRequest {
    /// The template that the exercise was drawn from.
    /// Example: `"case_d"`.
    pub template: TemplateRequest,
    /// The secret that it was drawn with.
    #[schema(examples("a long random phrase"))]
    secret: String,
    /// Whose it is. Left out in a batch.
    #[schema(examples("s1"))]
    pub student: Option<String>,
}

impl std::fmt::Debug for ExerciseRequest {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("ExerciseRequest").field("student", &self.student).finish_non_exhaustive()
    }
}

fn nonempty(secret: &str) -> Result<&str> {
    if secret.is_empty() {
        Err(invalid("secret", "This is empty. Give a long phrase that students cannot guess."))
    } else {
        Ok(secret)
    }
}

impl ExerciseRequest {
    pub(super) fn series(&self, tolerance: Option<Tolerance>, budget: &Budget) -> Result<Series> {
        Series::new(self.template.0.clone(), nonempty(&self.secret)?, tolerance, budget)
    }
}

/// Whom exercises are for.
#[derive(Clone, Deserialize, ToSchema)]
pub struct Roster {
    /// A built-in template's name, or a template of your own.
    /// Example: `"case_d"`.
    template: TemplateRequest,
    /// Decides who gets which numbers. Keep it: grading needs it. With `count` it may be left out.
    #[schema(examples("a long random phrase"))]
    secret: Option<String>,
    /// The students' ids.
    /// Example: `["s1", "s2"]`.
    students: Option<Vec<String>>,
    /// In place of `students`, so many exercises, all different if the template has enough.
    #[schema(minimum = 1, examples(20))]
    count: Option<usize>,
}

/// One student's exercise. It holds no key but those that the teacher wrote into the template.
#[derive(Clone, Serialize, ToSchema)]
pub struct Exercise {
    /// Whose it is. With `count`, the id that draws it.
    pub student: String,
    /// The problem in words.
    #[schema(value_type = String)]
    pub statement: Arc<str>,
    /// The problem, as every route takes it.
    #[schema(value_type = Option<Object>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<Arc<Input>>,
    /// The questions as /grade takes them, each with its `id` and its `prompt`.
    #[schema(value_type = Vec<Object>)]
    pub questions: Arc<[Input]>,
    #[serde(skip)]
    draw: Arc<Draw>,
}

/// A question as its student sees it.
pub struct Asked<'a> {
    pub id: &'a str,
    pub prompt: &'a str,
    /// Those of a choice, each after its letter.
    pub options: Vec<String>,
    pub points: f64,
}

impl Exercise {
    /// The questions, with nothing of their keys.
    pub fn asked(&self) -> impl Iterator<Item = Asked<'_>> {
        self.draw.answer_key.questions.iter().zip(&*self.questions).map(|(question, shown)| Asked {
            id: &question.id,
            prompt: shown.get("prompt").and_then(Input::text).unwrap_or_default(),
            options: prompt::options(question),
            points: question.points,
        })
    }
}

/// Exercises from one template.
#[derive(Clone, Serialize, ToSchema)]
pub struct Exercises {
    /// One for each student, in order.
    pub exercises: Vec<Exercise>,
    /// For a question bank.
    #[serde(skip)]
    title: String,
}

/// Students who drew the same numbers share their wording, which is kept in `worded`.
fn exercise(
    student: String,
    draw: Arc<Draw>,
    worded: &mut HashMap<*const Draw, Exercise>,
    budget: &Budget,
) -> Result<Exercise> {
    let words = Cost::reply((draw.statement.len() + 250 * draw.questions.len()) as f64 / 8.0);
    budget.spend(draw.questions.iter().chain(&draw.problem).fold(words, |sum, part| sum + copying_cost(part)))?;
    let wording = worded.entry(Arc::as_ptr(&draw)).or_insert_with(|| word(draw));
    Ok(Exercise { student, ..wording.clone() })
}

fn word(draw: Arc<Draw>) -> Exercise {
    let shown = |(place, written): (usize, &Input)| {
        let question = &draw.answer_key.questions[place];
        let prompt = prompt::shown(question, &draw.answer_key);
        let mut shown = Input::Object(vec![
            ("id".into(), Input::Text(question.id.to_string())),
            ("prompt".into(), Input::Text(prompt)),
        ]);
        let mut rest = written.clone();
        ["id", "prompt"].into_iter().for_each(|field| drop(rest.take(field)));
        shown.overlay(rest);
        shown
    };
    let questions = draw.questions.iter().enumerate().map(shown).collect();
    let statement = draw.statement.as_str().into();
    let problem = draw.problem.clone().map(Arc::new);
    Exercise { student: String::new(), statement, problem, questions, draw }
}

pub fn exercises(roster: Roster, budget: &Budget) -> Result<Exercises> {
    let (count, field) = match (&roster.students, roster.count) {
        (Some(students), None) => (students.len(), "students"),
        (None, Some(count)) => (count, "count"),
        (None, None) => return Err(missing("students", "Give their ids, or `count` for a question bank.")),
        _ => return Err(Code::Ambiguous.because("Give either `students` or `count`, not both.").at("count")),
    };
    match count {
        0 => return Err(invalid(field, "That is no exercise at all. Ask for at least one.")),
        1..=MOST_EXERCISES => budget.spend(Cost::time(5000.0 * count as f64))?,
        _ => {
            return Err(Code::OverLimit
                .because(format!("The limit is {MOST_EXERCISES} exercises. Ask for them in parts."))
                .at(field));
        }
    }
    let secret = match (&roster.secret, &roster.students) {
        (Some(secret), _) => nonempty(secret)?,
        (None, None) => "",
        (None, Some(_)) => {
            return Err(missing("secret", "Give a long phrase that students cannot guess, and keep it for grading."));
        }
    };
    let title = roster.template.0.title();
    let mut series = Series::new(roster.template.0, secret, None, budget)?;
    let mut exercises = Vec::new();
    let mut worded = HashMap::new();
    for student in roster.students.into_iter().flatten() {
        let draw = series.draw(&student, budget)?;
        exercises.push(exercise(student, draw, &mut worded, budget)?);
    }
    let mut ids = 1_u64..;
    let mut misses = 0;
    while exercises.len() < count {
        let student = ids.next().unwrap_or_default().to_string();
        let draw = series.draw(&student, budget)?;
        let is_new = !worded.contains_key(&Arc::as_ptr(&draw));
        misses += usize::from(!is_new);
        if is_new || misses > TRIES_FOR_A_NEW_ONE * worded.len() {
            exercises.push(exercise(student, draw, &mut worded, budget)?);
        }
    }
    Ok(Exercises { exercises, title })
}
