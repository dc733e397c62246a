//! One student's answers, marked.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::exercise::{ExerciseRequest, Series};
use super::explain::Solution;
use super::marker::{Marker, Marks};
use super::{AnswerKey, Mistake, Mistakes, QuestionRequest, Sheet, Status, Tolerance};
use crate::budget::Budget;
use crate::error::{At, Code, Error, Result, name_of, quoted};
use crate::request::{Input, invalid, missing, suggestion};

/// `score`: for exams, with no mistakes, and feedback only on what cannot be read. `hint`: names mistakes and never
/// prints the key. `solution`: adds the key, the working, and what the question cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reveal {
    Score,
    #[default]
    Hint,
    Solution,
}

/// The questions, and how they are marked.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct Assignment {
    /// The problem that the questions share, with the fields of any other route's. Give `start` wherever a key depends on it, and a table's `reduction`. `symbols` lists positive constants that stay letters.
    /// Example: `{"loss": "w^2", "start": 1, "learning_rate": 0.7}`.
    #[schema(value_type = Option<Object>)]
    pub problem: Option<Input>,
    /// The questions, in order.
    /// Example: `[{"ask": "critical_rate"}]`.
    pub questions: Option<Vec<QuestionRequest>>,
    /// In place of `problem` and `questions`, an exercise that /exercises gave out.
    /// Example: `{"template": "case_d", "secret": "a long random phrase", "student": "s1"}`.
    pub exercise: Option<ExerciseRequest>,
    /// For every question without its own. Default: 3 significant figures, and more where a step is too small for that.
    /// Example: `{"significant": 3}`.
    pub tolerance: Option<Tolerance>,
    /// How much the results give away. Default: `hint`.
    /// Example: `"hint"`.
    pub reveal: Option<Reveal>,
    /// The share of its points that an answer earns by follow-through. Default: 1.
    #[schema(minimum = 0, maximum = 1, examples(0.5))]
    pub follow_through: Option<f64>,
    /// The most that `reveal` may be. It is the server's to set, not the caller's.
    #[serde(skip)]
    pub reveal_limit: Option<Reveal>,
}

/// One student's answers, where they do not stand in the questions.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct Answers {
    /// The answers, by their questions' ids.
    /// Example: `{"1": "0.5"}`.
    #[schema(value_type = Option<Object>)]
    pub answers: Option<Input>,
    /// The teacher's own points, by the questions' ids: for a `manual` question, or in place of any other's.
    /// Example: `{"1": 0.5}`.
    #[schema(value_type = Option<Object>)]
    pub marks: Option<Marks>,
}

/// Whether an answer's numbers are those of its key, of a slip, or of follow-through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fit {
    Explained,
    Unexplained,
}

/// One question's result.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Graded {
    /// The question's id.
    #[schema(value_type = String)]
    pub id: Arc<str>,
    /// How the answer fared.
    pub status: Status,
    /// The points earned.
    pub earned: f64,
    /// The question's points.
    pub possible: f64,
    /// Every wrong method that gives this answer. Not with `reveal: score`.
    #[schema(value_type = Option<Vec<Mistake>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Mistakes>,
    /// What to look at, or how to write the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
    /// With `reveal: solution`, a right answer.
    #[schema(value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Arc<str>>,
    /// With `reveal: solution`, the working.
    #[schema(value_type = Option<Solution>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Arc<Solution>>,
    /// With `reveal: solution`, the mistakes that would also give the right answer.
    #[schema(value_type = Option<Vec<Mistake>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blind_to: Option<Mistakes>,
    /// The mistakes at any level of `reveal`, for counting over a class.
    #[serde(skip)]
    pub(super) found: Mistakes,
    #[serde(skip)]
    pub(super) fit: Option<Fit>,
}

/// One student's results.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Grade {
    /// In a batch, whose they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    /// `earned` over `possible`, or 0 if no question has points.
    pub score: f64,
    /// The points earned.
    pub earned: f64,
    /// The points of all the questions.
    pub possible: f64,
    /// One for each question, in order.
    pub results: Vec<Graded>,
    /// What was left out or assumed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// Where a student's questions come from.
pub(super) enum Source {
    Shared(Arc<AnswerKey>),
    Drawn(Box<Series>),
}

impl Assignment {
    pub(super) fn reveal(&self) -> Reveal {
        self.reveal.unwrap_or_default().min(self.reveal_limit.unwrap_or(Reveal::Solution))
    }

    /// Says so if less is revealed than was asked for.
    pub(super) fn reveal_note(&self) -> Option<String> {
        let given = self.reveal();
        (self.reveal? > given).then(|| format!("Without this server's key, `reveal` is at most `{}`.", name_of(given)))
    }

    /// Checks the fields that say how to mark.
    pub(super) fn check(&self) -> Result<()> {
        if !(0.0..=1.0).contains(&self.follow_through.unwrap_or(1.0)) {
            return Err(invalid("follow_through", "This is a share of a question's points, from 0 to 1."));
        }
        self.tolerance.as_ref().map_or(Ok(()), Tolerance::check).at("tolerance")
    }

    pub(super) fn source(&self, budget: &Budget) -> Result<Source> {
        self.check()?;
        match (&self.exercise, &self.questions) {
            (None, Some(questions)) => {
                let sheet = Sheet {
                    problem: self.problem.as_ref(),
                    questions,
                    tolerance: self.tolerance.as_ref(),
                    is_drawn: false,
                };
                Ok(Source::Shared(AnswerKey::new(sheet, budget)?.into()))
            }
            (None, None) => Err(missing("questions", "Give `problem` and `questions`, or `exercise`.")),
            (Some(_), _) if self.problem.is_some() || self.questions.is_some() => Err(invalid(
                "exercise",
                "An exercise has its own problem and questions. Leave `problem` and `questions` out.",
            )),
            (Some(exercise), _) => {
                Ok(Source::Drawn(exercise.series(self.tolerance.clone(), budget).at("exercise")?.into()))
            }
        }
    }
}

/// Puts answers in their questions' order. Also returns the first id that is no question's.
pub(super) fn in_order(answers: Option<Input>, answer_key: &AnswerKey) -> Result<(Vec<Input>, Option<String>)> {
    let entries = match answers {
        None => Vec::new(),
        Some(Input::Object(entries)) => entries,
        Some(_) => {
            return Err(invalid("answers", "This must be an object of answers by id, such as {\"a\": \"0.5\"}."));
        }
    };
    let mut ordered = vec![Input::Null; answer_key.questions.len()];
    let mut stray = None;
    for (id, answer) in entries {
        match answer_key.places.get(id.as_str()) {
            Some(&place) => ordered[place] = answer,
            None => stray = stray.or(Some(id)),
        }
    }
    Ok((ordered, stray))
}

/// An answer under an unknown id is refused if a question has no answers, since it was most likely meant for that one.
pub(super) fn stray_note(stray: &str, answer_key: &AnswerKey, is_any_unanswered: bool) -> Result<String, Error> {
    let ids: Vec<&str> = answer_key.questions.iter().map(|question| &*question.id).collect();
    let fault = format!("No question has the id {}", quoted(stray));
    match is_any_unanswered {
        true => Err(Code::UnknownField
            .because(format!("{fault}. {}", suggestion(quoted(stray).trim_matches('`'), &ids)))
            .at("answers")),
        false => Ok(format!("{fault}, so its answer was left out.")),
    }
}

/// Marks one student.
///
/// ```
/// use stepsize::homework::{Status, grade::grade};
/// use stepsize::request::{Input, read_both};
///
/// let request = Input::from_json(r#"{"problem": {"loss": "4w^2"}, "questions": [{"ask": "critical_rate", "answer": "1/4"}]}"#)?;
/// let (assignment, answers) = read_both(&request)?;
/// assert_eq!(grade(assignment, answers, &Default::default())?.results[0].status, Status::Correct);
/// # Ok::<(), stepsize::Error>(())
/// ```
pub fn grade(mut assignment: Assignment, Answers { answers, marks }: Answers, budget: &Budget) -> Result<Grade> {
    let answer_key = match assignment.source(budget)? {
        Source::Shared(answer_key) => answer_key,
        Source::Drawn(mut series) => {
            let student = assignment.exercise.as_ref().and_then(|exercise| exercise.student.as_deref());
            let student = student.ok_or_else(|| missing("student", "Say whose exercise this is.").at("exercise"))?;
            series.draw(student, budget).at("exercise")?.answer_key.clone()
        }
    };
    let (mut answers, stray) = in_order(answers, &answer_key)?;
    for (place, question) in assignment.questions.iter_mut().flatten().enumerate() {
        if let Some(own) = question.answer.take()
            && std::mem::replace(&mut answers[place], own) != Input::Null
        {
            let detail = "This question also has an answer in `answers`. Keep one.";
            return Err(Code::Ambiguous.because(detail).at(format!("questions.{place}.answer")));
        }
    }
    let note = stray.map(|stray| stray_note(&stray, &answer_key, answers.contains(&Input::Null))).transpose()?;
    let marker = Marker::new(answer_key, &assignment, budget)?;
    budget.spend(marker.cost)?;
    Ok(Grade {
        notes: marker.key.notes().into_iter().chain(assignment.reveal_note()).chain(note).collect(),
        ..marker.grade(&answers, marks.as_ref(), budget)?
    })
}
