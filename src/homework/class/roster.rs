//! A handout as the list of students, each with the key to the exercise that they were given.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::budget::Budget;
use crate::error::{At, Code, Result, quoted};
use crate::homework::answer_key::copying_cost;
use crate::homework::{AnswerKey, QuestionRequest, Sheet, Tolerance};
use crate::request::{Input, invalid, read};

#[derive(Deserialize)]
struct Exercise {
    student: String,
    problem: Option<Input>,
    questions: Vec<QuestionRequest>,
}

/// An id as it is matched.
pub fn folded(student: &str) -> String {
    student.trim().to_lowercase()
}

pub struct Roster {
    /// In the handout's order.
    pub students: Vec<(String, Arc<AnswerKey>)>,
    exact: HashMap<String, usize>,
    /// `None` where two students' ids differ only in case.
    by_folded: HashMap<String, Option<usize>>,
}

impl Roster {
    /// From the reply of `/exercises`.
    pub fn new(mut handout: Input, tolerance: Option<&Tolerance>, budget: &Budget) -> Result<Self> {
        let exercises = handout.take("exercises").unwrap_or(handout).into_items().ok().filter(|all| !all.is_empty());
        let exercises = exercises
            .ok_or_else(|| Code::InvalidValue.because("This must be the JSON reply of /exercises, as it was."))?;
        let mut roster = Self { students: Vec::new(), exact: HashMap::new(), by_folded: HashMap::new() };
        let mut keys = HashMap::new();
        for (place, exercise) in exercises.into_iter().enumerate() {
            roster.add(exercise, tolerance, &mut keys, budget).at(place).at("exercises")?;
        }
        Ok(roster)
    }

    /// Students who have the same exercise share its key, which is kept in `keys`.
    fn add(
        &mut self,
        mut written: Input,
        tolerance: Option<&Tolerance>,
        keys: &mut HashMap<String, Arc<AnswerKey>>,
        budget: &Budget,
    ) -> Result<()> {
        budget.spend(copying_cost(&written) * 2.0)?;
        written.take("statement");
        let Exercise { student, problem, questions } = read(&written)?;
        written.take("student");
        let text = serde_json::to_string(&written).unwrap_or_default();
        let key = match keys.get(&text) {
            Some(key) => key.clone(),
            None => {
                let sheet = Sheet { problem: problem.as_ref(), questions: &questions, tolerance, is_drawn: true };
                keys.entry(text).or_insert(AnswerKey::new(sheet, budget)?.into()).clone()
            }
        };
        if self.students.first().is_some_and(|(_, first)| first.places != key.places) {
            return Err(invalid(
                "questions",
                "These have other ids than the first student's. Grade each sheet on its own.",
            ));
        }
        match self.exact.get(student.trim()) {
            Some(&earlier) if Arc::ptr_eq(&self.students[earlier].1, &key) => {}
            Some(_) => {
                return Err(invalid("student", format!("{} has two different exercises. Keep one.", quoted(&student))));
            }
            None => {
                let place = self.students.len();
                self.exact.insert(student.trim().into(), place);
                self.by_folded.entry(folded(&student)).and_modify(|only| *only = None).or_insert(Some(place));
                self.students.push((student, key));
            }
        }
        Ok(())
    }

    pub fn place(&self, student: &str) -> Option<usize> {
        self.exact.get(student.trim()).copied().or_else(|| *self.by_folded.get(&folded(student))?)
    }

    /// As [`Roster::place`], with an error that names the nearest id.
    pub fn find(&self, student: &str) -> Result<usize> {
        self.place(student).ok_or_else(|| {
            let opening = |id: &str| folded(id).chars().take(64).collect::<String>();
            let typed = opening(student);
            let nearest =
                self.students.iter().map(|(id, _)| id).min_by_key(|id| strsim::osa_distance(&typed, &opening(id)));
            let nearest = quoted(nearest.map_or("", String::as_str));
            let cure = if student.is_ascii() { "Correct the id" } else { "Save the file as UTF-8, correct the id" };
            Code::InvalidValue.because(match student.trim() {
                "" => "A row has answers but no student. Give its id, or take it out.".into(),
                _ => format!(
                    "{} is not in the handout; the nearest id is {nearest}. {cure}, or take the row out.",
                    quoted(student)
                ),
            })
        })
    }
}
