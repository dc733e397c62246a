//! A whole class, marked against keys that are worked out once.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::class::{self, Class, Expected, Identity, Roster, Submission, folded};
use super::grade::{Assignment, Grade, Reveal, Source, in_order, stray_note};
use super::key::Key;
use super::marker::{Marker, Marks};
use super::review::{self, Review};
use super::{AnswerKey, Mistake, Status};
use crate::budget::{Budget, Cost};
use crate::error::{At, Code, Result, listed, quoted};
use crate::request::{Input, invalid, missing, suggestion};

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

/// What becomes of a student who has several submissions. `all`: each is graded. `latest`: only the last.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Resubmissions {
    All,
    Latest,
}

/// A class's answers: `submissions`, or `csv`.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct Submissions {
    /// Each student's answers.
    /// Example: `[{"student": "s1", "answers": {"1": "0.5"}}]`.
    pub submissions: Option<Vec<SubmissionRequest>>,
    /// A form's export: a column of students, and one for each question.
    #[schema(examples("student,1\ns1,0.5\n"))]
    pub csv: Option<String>,
    /// The column of `csv` that holds the student. Default: the one with the handout's ids; else the first, unless it holds timestamps or row numbers.
    #[schema(examples("student"))]
    pub student_column: Option<String>,
    /// Headers of `csv` by the questions' ids, where they neither start with the id nor are the prompt.
    /// Example: `{"1": "The critical rate"}`.
    #[schema(value_type = Option<Object>)]
    pub columns: Option<BTreeMap<String, String>>,
    /// In place of `problem` and `questions` or `exercise`, the JSON reply of /exercises. It is also the roster.
    /// Example: `{"exercises": [{"student": "s1", "problem": {"loss": "w^2"}, "questions": [{"ask": "critical_rate"}]}]}`.
    #[schema(value_type = Option<Object>)]
    pub handout: Option<Input>,
    /// Which of a student's submissions are graded. Default: `all`.
    /// Example: `"latest"`.
    pub resubmissions: Option<Resubmissions>,
    /// The teacher's own points, by student and by the question's id.
    /// Example: `{"s1": {"1": 0.5}}`.
    #[schema(value_type = Option<Object>)]
    pub marks: Option<BTreeMap<String, Marks>>,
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
    /// With a `handout`, the students who sent nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub absent: Option<Vec<String>>,
    /// The students whose marks need a look.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub review: Vec<Review>,
    /// What was left out or assumed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

fn from_json(submissions: Vec<SubmissionRequest>, answer_key: &AnswerKey, budget: &Budget) -> Result<Class> {
    budget.spend(Cost::memory(40.0) * (submissions.len() * answer_key.questions.len()) as f64)?;
    let mut students = Vec::with_capacity(submissions.len());
    let mut first_stray = None;
    for (place, submission) in submissions.into_iter().enumerate() {
        let (answers, stray) = in_order(submission.answers, answer_key).at(place)?;
        first_stray = first_stray.or(stray.map(|stray| (place, stray)));
        students.push(Submission { student: submission.student, answers });
    }
    let is_unanswered = |question: usize| students.iter().all(|student| student.answers[question] == Input::Null);
    let note = |(place, stray): (usize, String)| {
        stray_note(
            &stray,
            answer_key,
            (0..answer_key.questions.len())
                .filter(|place| !matches!(answer_key.questions[*place].key, Key::Manual))
                .any(is_unanswered),
        )
        .at(place)
    };
    Ok(Class { notes: first_stray.map(note).transpose()?.into_iter().collect(), submissions: students })
}

impl Submissions {
    fn read(&mut self, key: &AnswerKey, identity: Identity, budget: &Budget) -> Result<Class> {
        let columns = self.columns.take().unwrap_or_default();
        if let Some(id) = columns.keys().find(|id| !key.places.contains_key(id.as_str())) {
            let ids: Vec<&str> = key.questions.iter().map(|question| &*question.id).collect();
            return Err(Code::UnknownField
                .because(format!("No question has the id {}. {}", quoted(id), suggestion(id, &ids)))
                .at("columns"));
        }
        match (self.submissions.take(), self.csv.take()) {
            (Some(submissions), None) => from_json(submissions, key, budget).at("submissions"),
            (None, Some(text)) => {
                let rows = text.bytes().filter(|byte| *byte == b'\n').count().min(text.len() / key.questions.len());
                let header = text.lines().take(10).map(str::len).max().unwrap_or(0).min(1 << 20);
                let matching = Cost::time(20.0 * (header * key.questions.len()) as f64);
                budget.spend(
                    Cost::time(15.0 * text.len() as f64)
                        + matching
                        + Cost::memory(40.0) * (rows * (key.questions.len() + 1)) as f64,
                )?;
                let expected =
                    Expected { key, columns: &columns, student_column: self.student_column.as_deref(), identity };
                class::read(&text, &expected).at("csv")
            }
            (None, None) => Err(missing("submissions", "Give `submissions`, or a form's export as `csv`.")),
            _ => Err(Code::Ambiguous.because("Give either `submissions` or `csv`, not both.").at("csv")),
        }
    }
}

/// Where each student's answer key comes from.
enum Keys {
    Assigned(Source),
    HandedOut(Roster),
}

impl Keys {
    fn new(assignment: &Assignment, handout: Option<Input>, budget: &Budget) -> Result<Self> {
        if let Some(place) = assignment.questions.iter().flatten().position(|question| question.answer.is_some()) {
            return Err(invalid(
                format!("questions.{place}.answer"),
                "Keys are worked out, and answers go in `submissions` or `csv`. Leave this out.",
            ));
        }
        if assignment.exercise.as_ref().is_some_and(|exercise| exercise.student.is_some()) {
            return Err(invalid(
                "exercise.student",
                "In a batch each submission names its own student. Leave this out.",
            ));
        }
        let Some(handout) = handout else { return assignment.source(budget).map(Self::Assigned) };
        if assignment.problem.is_some() || assignment.questions.is_some() || assignment.exercise.is_some() {
            return Err(invalid(
                "handout",
                "A handout has its own problems and questions. Leave `problem`, `questions` and `exercise` out.",
            ));
        }
        assignment.check()?;
        Roster::new(handout, assignment.tolerance.as_ref(), budget).map(Self::HandedOut).at("handout")
    }

    /// Any one key, for the questions' ids.
    fn sample(&self) -> Arc<AnswerKey> {
        match self {
            Self::Assigned(Source::Shared(key)) => key.clone(),
            Self::Assigned(Source::Drawn(series)) => series.sample.clone(),
            Self::HandedOut(roster) => roster.students[0].1.clone(),
        }
    }

    fn identity(&self) -> Identity<'_> {
        match self {
            Self::Assigned(Source::Shared(_)) => Identity::Label,
            Self::Assigned(Source::Drawn(_)) => Identity::Draw,
            Self::HandedOut(roster) => Identity::OnRoster(roster),
        }
    }

    /// What all spellings of one student's id have in common.
    fn person(&self, student: &str) -> Result<String> {
        match self {
            Self::HandedOut(roster) => Ok(roster.students[roster.find(student)?].0.clone()),
            Self::Assigned(_) => Ok(folded(student)),
        }
    }

    fn of(&mut self, student: &str, budget: &Budget) -> Result<Arc<AnswerKey>> {
        Ok(match self {
            Self::Assigned(Source::Shared(key)) => key.clone(),
            Self::Assigned(Source::Drawn(series)) => series.draw(student, budget).at("exercise")?.answer_key.clone(),
            Self::HandedOut(roster) => roster.students[roster.find(student)?].1.clone(),
        })
    }
}

/// A submission, and whose it is.
struct Entry {
    person: String,
    submission: Submission,
}

/// How many submissions each named student has.
fn counts(entries: &[Entry]) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    entries
        .iter()
        .filter(|entry| !entry.person.is_empty())
        .for_each(|entry| *counts.entry(entry.person.clone()).or_default() += 1);
    counts
}

/// Names the students who have several submissions, and drops the earlier ones if only the latest count.
fn settle_repeats(entries: &mut Vec<Entry>, rule: Resubmissions) -> Option<String> {
    let mut left = counts(entries);
    let mut noted = HashSet::new();
    let repeated = entries.iter().filter(|entry| left.get(&entry.person) > Some(&1) && noted.insert(&entry.person));
    let names: Vec<String> = repeated.map(|entry| entry.submission.student.clone()).collect();
    let names = (!names.is_empty()).then(|| listed(names, "and"))?;
    if rule == Resubmissions::All {
        return Some(format!("Each submission of a student who has several is graded on its own: {names}."));
    }
    entries.retain(|entry| {
        left.get_mut(&entry.person).is_none_or(|count| {
            *count -= 1;
            *count == 0
        })
    });
    Some(format!("Only the last submission is graded of {names}."))
}

/// The teacher's marks by person. A student of the handout who has only those gets an entry with no answers.
fn marks_by_person(
    marks: BTreeMap<String, Marks>,
    keys: &Keys,
    entries: &mut Vec<Entry>,
) -> Result<HashMap<String, Marks>> {
    let present = counts(entries);
    let questions = keys.sample().questions.len();
    let mut by_person = HashMap::new();
    for (student, own) in marks {
        let person = keys.person(&student)?;
        match keys {
            _ if by_person.contains_key(&person) => {
                return Err(Code::Ambiguous.because(format!("{} stands twice. Keep one.", quoted(&student))));
            }
            _ if present.contains_key(&person) => {}
            Keys::HandedOut(_) => {
                let submission = Submission { student: person.clone(), answers: vec![Input::Null; questions] };
                entries.push(Entry { person: person.clone(), submission });
            }
            Keys::Assigned(_) => {
                let known: Vec<&str> = entries.iter().map(|entry| entry.submission.student.as_str()).collect();
                return Err(Code::UnknownField.because(format!(
                    "{} has no submission. {}",
                    quoted(&student),
                    suggestion(&student, &known)
                )));
            }
        }
        by_person.insert(person, own);
    }
    Ok(by_person)
}

fn tallies(answer_key: &AnswerKey, students: &[Grade]) -> Vec<Tally> {
    let mut tallies: Vec<Tally> =
        answer_key.questions.iter().map(|question| Tally { id: question.id.clone(), ..Tally::default() }).collect();
    for grade in students {
        for (tally, result) in tallies.iter_mut().zip(&grade.results) {
            tally.correct += usize::from(result.status == Status::Correct);
            tally.answered += usize::from(!matches!(result.status, Status::Unanswered | Status::Pending));
            tally.ungradable += usize::from(result.status == Status::Ungradable);
            result.found.iter().for_each(|mistake| *tally.mistakes.entry(mistake).or_default() += 1);
        }
    }
    tallies
}

fn grade_each(
    entries: &[Entry],
    keys: &mut Keys,
    marks: &HashMap<String, Marks>,
    assignment: &Assignment,
    budget: &Budget,
) -> Result<Vec<Grade>> {
    // Students who drew the same numbers share a key, and so a marker.
    let mut markers = Vec::new();
    let mut known = HashMap::new();
    let mut jobs = Vec::new();
    let mut cost = Cost::default();
    for entry in entries {
        let key = keys.of(&entry.submission.student, budget)?;
        let place = *known.entry(Arc::as_ptr(&key)).or_insert(markers.len());
        if place == markers.len() {
            markers.push(Marker::new(key, assignment, budget)?);
        }
        cost = cost + markers[place].cost;
        jobs.push((entry, place));
    }
    budget.spend(cost)?;
    let grade = |(Entry { person, submission }, place): &(&Entry, usize)| {
        let grade = markers[*place].grade(&submission.answers, marks.get(person), budget);
        let grade = grade.map_err(|error| error.renaming("marks", &format!("marks.{}", submission.student)))?;
        Ok(Grade { student: Some(submission.student.clone()), ..grade })
    };
    let shares: Vec<_> = jobs.chunks(SHARE).collect();
    let graded = budget.map(cost, &shares, |share| share.iter().map(grade).collect::<Result<Vec<_>>>())?;
    Ok(graded.into_iter().flatten().collect())
}

fn reviews(entries: &[Entry], students: &[Grade]) -> Vec<Review> {
    let counts = counts(entries);
    let review = |(place, (entry, grade)): (usize, (&Entry, &Grade))| {
        let mut reasons = review::reasons(grade);
        match counts.get(&entry.person) {
            None => reasons.push("no student is named".into()),
            Some(2..) => reasons.push("repeated student".into()),
            Some(_) => {}
        }
        (!reasons.is_empty()).then(|| Review { student: entry.submission.student.clone(), place, reasons })
    };
    entries.iter().zip(students).enumerate().filter_map(review).collect()
}

/// With drawn numbers, a paper that fits nothing is most often marked against another student's.
fn misfit_note(students: &[Grade]) -> Option<String> {
    let misfits: Vec<&String> = students
        .iter()
        .filter(|grade| review::fits_nothing(grade))
        .filter_map(|grade| grade.student.as_ref())
        .collect();
    let cause = match misfits.len() {
        0 => return None,
        count if 2 * count > students.len() => {
            "Check that the secret and the template are those that the exercises were drawn with"
        }
        _ => "Check that each id is spelled as it was for /exercises, letter case and accents included",
    };
    Some(format!(
        "The numbers of {} fit neither the key nor any slip. {cause}, or grade from the `handout`.",
        listed(misfits, "and")
    ))
}

pub fn grade_batch(assignment: Assignment, mut submissions: Submissions, budget: &Budget) -> Result<Batch> {
    let mut keys = Keys::new(&assignment, submissions.handout.take(), budget)?;
    let sample = keys.sample();
    let field = if submissions.csv.is_some() { "csv" } else { "submissions" };
    let class = submissions.read(&sample, keys.identity(), budget)?;
    let entry = |mut submission: Submission| {
        let person = keys.person(&submission.student).at(field)?;
        if matches!(keys, Keys::HandedOut(_)) {
            submission.student.clone_from(&person);
        }
        Ok(Entry { person, submission })
    };
    let mut entries = class.submissions.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
    let mut notes = [sample.notes(), class.notes].concat();
    notes.extend(assignment.reveal_note());
    notes.extend(
        entries
            .iter()
            .position(|entry| entry.person.is_empty())
            .map(|place| format!("Submission {} names no student.", place + 1)),
    );
    notes.extend(settle_repeats(&mut entries, submissions.resubmissions.unwrap_or(Resubmissions::All)));
    let marks = marks_by_person(submissions.marks.unwrap_or_default(), &keys, &mut entries).at("marks")?;
    let students = grade_each(&entries, &mut keys, &marks, &assignment, budget)?;
    let mut questions = tallies(&sample, &students);
    let mut review = reviews(&entries, &students);
    let mut absent = None;
    match &keys {
        Keys::HandedOut(roster) => {
            let present = counts(&entries);
            absent = Some(
                roster.students.iter().map(|(id, _)| id).filter(|id| !present.contains_key(*id)).cloned().collect(),
            );
        }
        Keys::Assigned(Source::Drawn(_)) => notes.extend(misfit_note(&students)),
        Keys::Assigned(Source::Shared(_)) => {}
    }
    if assignment.reveal_limit == Some(Reveal::Score) {
        // A class of one would learn its own mistakes from these.
        questions.iter_mut().for_each(|tally| tally.mistakes.clear());
        review.clear();
    }
    Ok(Batch { students, questions, absent, review, notes })
}
