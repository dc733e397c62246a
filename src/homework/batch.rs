//! A whole class, marked against keys that are worked out once.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::class::{self, Class};
use super::grade::{Assignment, Grade, Marker, Reveal, Source, in_order, stray_note};
use super::{AnswerKey, Mistake, Status};
use crate::budget::{Budget, Cost};
use crate::error::{At, Code, Result, listed};
use crate::request::{Input, invalid, missing};

/// Students that one core takes at a time.
const SHARE: usize = 64;

/// One student's answers.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct SubmissionRequest {
    /// Who they are.
    #[schema(examples("s1"))]
    pub student: String,
    /// Their answers, by the questions' ids.
    /// Example: `{"1": "0.5"}`.
    #[schema(value_type = Option<Object>)]
    pub answers: Option<Input>,
}

/// A class's answers: `submissions`, or `csv`.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct Submissions {
    /// Each student's answers.
    /// Example: `[{"student": "s1", "answers": {"1": "0.5"}}]`.
    pub submissions: Option<Vec<SubmissionRequest>>,
    /// A form's export: the student in the first column, and a column for each question's id.
    #[schema(examples("student,1\ns1,0.5\n"))]
    pub csv: Option<String>,
    /// The column of `csv` that holds the student. Default: the first.
    #[schema(examples("student"))]
    pub student_column: Option<String>,
}

/// How the class did on one question.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Tally {
    /// The question's id.
    #[schema(value_type = String)]
    pub id: Arc<str>,
    /// Students who were wholly right.
    pub correct: usize,
    /// Students who gave any answer.
    pub answered: usize,
    /// Students whose answer could not be read.
    pub ungradable: usize,
    /// For each mistake, the students whose answer it gives.
    #[schema(value_type = HashMap<String, usize>)]
    pub mistakes: BTreeMap<Mistake, usize>,
}

/// A class's results.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Batch {
    /// Each student's, in the order given.
    pub students: Vec<Grade>,
    /// What the class misunderstood.
    pub questions: Vec<Tally>,
    /// What was left out or assumed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

fn from_json(submissions: Vec<SubmissionRequest>, answer_key: &AnswerKey, budget: &Budget) -> Result<Class> {
    budget.spend(Cost::memory(40.0) * (submissions.len() * answer_key.questions.len()) as f64)?;
    let (mut students, mut first_stray) = (Vec::with_capacity(submissions.len()), None);
    for (place, submission) in submissions.into_iter().enumerate() {
        let (answers, stray) = in_order(submission.answers, answer_key).at(place)?;
        first_stray = first_stray.or(stray.map(|stray| (place, stray)));
        students.push((submission.student, answers));
    }
    let is_unanswered = |question: usize| students.iter().all(|(_, answers)| answers[question] == Input::Null);
    let note = |(place, stray): (usize, String)| {
        stray_note(&stray, answer_key, (0..answer_key.questions.len()).any(is_unanswered)).at(place)
    };
    Ok(Class { notes: first_stray.map(note).transpose()?.into_iter().collect(), students })
}

impl Submissions {
    fn read(self, answer_key: &AnswerKey, budget: &Budget) -> Result<Class> {
        match (self.submissions, self.csv) {
            (Some(submissions), None) => from_json(submissions, answer_key, budget).at("submissions"),
            (None, Some(text)) => {
                let rows =
                    text.bytes().filter(|byte| *byte == b'\n').count().min(text.len() / answer_key.questions.len());
                budget.spend(
                    Cost::time(15.0 * text.len() as f64)
                        + Cost::memory(40.0) * (rows * (answer_key.questions.len() + 1)) as f64,
                )?;
                let ids: Vec<&str> = answer_key.questions.iter().map(|question| &*question.id).collect();
                class::read(&text, &ids, self.student_column.as_deref()).at("csv")
            }
            (None, None) => Err(missing("submissions", "Give `submissions`, or a form's export as `csv`.")),
            _ => Err(Code::Ambiguous.because("Give either `submissions` or `csv`, not both.").at("csv")),
        }
    }
}

fn repeats(class: &Class) -> Option<String> {
    let (mut seen, mut noted) = (HashSet::new(), HashSet::new());
    let names = class.students.iter().map(|(student, _)| student);
    let repeated: Vec<&String> = names.filter(|student| !seen.insert(*student) && noted.insert(*student)).collect();
    (!repeated.is_empty()).then(|| {
        format!("Each submission of a student who has several is graded on its own: {}.", listed(repeated, "and"))
    })
}

fn tallies(answer_key: &AnswerKey, students: &[Grade]) -> Vec<Tally> {
    let mut tallies: Vec<Tally> =
        answer_key.questions.iter().map(|question| Tally { id: question.id.clone(), ..Tally::default() }).collect();
    for grade in students {
        for (tally, result) in tallies.iter_mut().zip(&grade.results) {
            tally.correct += usize::from(result.status == Status::Correct);
            tally.answered += usize::from(result.status != Status::Unanswered);
            tally.ungradable += usize::from(result.status == Status::Ungradable);
            result.found.iter().for_each(|mistake| *tally.mistakes.entry(mistake).or_default() += 1);
        }
    }
    tallies
}

pub fn grade_batch(assignment: Assignment, submissions: Submissions, budget: &Budget) -> Result<Batch> {
    if let Some(place) = assignment.questions.iter().flatten().position(|question| question.answer.is_some()) {
        return Err(invalid(
            format!("questions.{place}.answer"),
            "Keys are worked out, and answers go in `submissions` or `csv`. Leave this out.",
        ));
    }
    if assignment.exercise.as_ref().is_some_and(|exercise| exercise.student.is_some()) {
        return Err(invalid("exercise.student", "In a batch each submission names its own student. Leave this out."));
    }
    let mut source = assignment.source(budget)?;
    let sample = match &source {
        Source::Shared(answer_key) => answer_key.clone(),
        Source::Drawn(series) => series.sample.clone(),
    };
    let class = submissions.read(&sample, budget)?;
    // Students who drew the same numbers share a paper, and so a marker.
    let (mut markers, mut known, mut jobs, mut cost) = (Vec::new(), HashMap::new(), Vec::new(), Cost::default());
    for (student, answers) in &class.students {
        let answer_key = match &mut source {
            Source::Shared(answer_key) => answer_key.clone(),
            Source::Drawn(series) => series.draw(student, budget).at("exercise")?.answer_key.clone(),
        };
        let place = *known.entry(Arc::as_ptr(&answer_key)).or_insert(markers.len());
        if place == markers.len() {
            markers.push(Marker::new(answer_key, &assignment, budget)?);
        }
        cost = cost + markers[place].cost;
        jobs.push((student, answers, place));
    }
    budget.spend(cost)?;
    let grade = |(student, answers, place): &(&String, &Vec<Input>, usize)| {
        Ok(Grade { student: Some(student.to_string()), ..markers[*place].grade(answers, budget)? })
    };
    let shares: Vec<_> = jobs.chunks(SHARE).collect();
    let students: Vec<Grade> = budget
        .map(cost, &shares, |share| share.iter().map(grade).collect::<Result<Vec<_>>>())?
        .into_iter()
        .flatten()
        .collect();
    let unnamed = class.students.iter().position(|(student, _)| student.trim().is_empty());
    let unnamed = unnamed.map(|place| format!("Submission {} names no student.", place + 1));
    let notes = sample
        .notes()
        .into_iter()
        .chain(class.notes.iter().cloned())
        .chain(assignment.reveal_note())
        .chain(unnamed)
        .chain(repeats(&class))
        .collect();
    let mut questions = tallies(&sample, &students);
    if assignment.reveal_limit == Some(Reveal::Score) {
        // A class of one would learn its own mistakes from the counts.
        questions.iter_mut().for_each(|tally| tally.mistakes.clear());
    }
    Ok(Batch { questions, students, notes })
}
