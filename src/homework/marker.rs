//! Marking one student against an answer key.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::answer::{self, Form, Reading, Unreadable};
use super::answer_key::Question;
use super::explain::{Solution, solution};
use super::feedback::feedback;
use super::follow::Work;
use super::grade::{Assignment, Fit, Grade, Graded, Reveal};
use super::key::{Key, Mark, Marking};
use super::mistake::Coverage;
use super::{AnswerKey, Mistakes, Status};
use crate::budget::{Budget, Cost};
use crate::error::{At, Code, Result, quoted};
use crate::number::{Number, Scalar, round_to};
use crate::request::{Input, invalid, suggestion};

/// The teacher's own points, by the questions' ids.
pub type Marks = BTreeMap<String, f64>;

struct Solved {
    expected: Arc<str>,
    working: Arc<Solution>,
    blind_to: Mistakes,
}

/// What is the same for every student of one answer key.
pub struct Marker {
    pub key: Arc<AnswerKey>,
    reveal: Reveal,
    follow_through: f64,
    solutions: Vec<Option<Solved>>,
    /// Of one student.
    pub cost: Cost,
}

/// Points without the last digits that adding doubles leaves.
fn tidy(points: f64) -> f64 {
    if points.fract() == 0.0 { points + 0.0 } else { round_to(points, 15) }
}

/// Whether one number stands for every answer. Two that are alike may be chance, unless they are zero or the start.
fn is_one_number_throughout(readings: &[Result<Reading, Unreadable>], key: &AnswerKey) -> bool {
    let mut numbers = Vec::<&Number>::new();
    let mut places = 0;
    for (reading, _) in readings.iter().zip(&key.questions).filter(|(_, question)| question.task.is_some()) {
        match reading {
            Ok(Reading::Numbers(entries)) => {
                numbers.extend(&entries.values);
                places += 1;
            }
            Ok(Reading::Table(rows)) => {
                numbers.extend(rows.iter().flatten().flat_map(|entries| &entries.values));
                places += rows.len();
            }
            Err(_) => places += 1,
            Ok(_) => {}
        }
    }
    let [first, rest @ ..] = &numbers[..] else { return false };
    let is_given = first.is_zero() || key.tasks.iter().any(|task| task.problem().start.iter().all(|w| w == *first));
    !rest.is_empty() && rest.iter().all(|other| other.value() == first.value()) && (places > 2 || is_given)
}

/// Each answer's mark against one key. `None` for one that is blank, or for the teacher to read.
fn marks(key: &AnswerKey, answers: &[Input], budget: &Budget) -> Result<Vec<Option<Mark>>> {
    let read = |(question, answer): (&Question, &Input)| answer::read_with(answer, &question.form, &question.constants);
    let readings: Vec<_> = key.questions.iter().zip(answers).map(read).collect();
    let is_idle = is_one_number_throughout(&readings, key);
    let losses = key.questions.iter().map(|question| question.loss + 1).max().unwrap_or(0);
    let mut works = vec![Work::default(); losses];
    let mut marks = Vec::with_capacity(answers.len());
    for (question, reading) in key.questions.iter().zip(&readings) {
        budget.still_wanted()?;
        if is_idle {
            works[question.loss] = Work::default();
        }
        marks.push(match (reading, key.task_of(question)) {
            (Ok(Reading::Blank | Reading::Free), _) => None,
            (Err(reason), _) => Some(Mark::unreadable(*reason)),
            (Ok(reading), Some(task)) => {
                Some(Marking { question, task, work: &mut works[question.loss], budget }.mark(reading)?)
            }
            (Ok(reading), None) => Some(question.key.compare(reading)?),
        });
    }
    Ok(marks)
}

/// Whether an answer shows that the student had these numbers. Words fit too many exercises to show it.
fn fit(question: &Question, mark: &Mark) -> Option<Fit> {
    let is_telling = mark.unreadable.is_none() && !matches!(question.form, Form::Words(_) | Form::Choice(_));
    let is_explained = mark.wrong.is_empty() || mark.wrong[0] > 0 || !mark.mistakes.is_empty() || mark.remark.is_some();
    is_telling.then_some(if is_explained { Fit::Explained } else { Fit::Unexplained })
}

impl Marker {
    pub fn new(key: Arc<AnswerKey>, assignment: &Assignment, budget: &Budget) -> Result<Self> {
        let reveal = assignment.reveal();
        let mut cost = key.marking_cost();
        let mut solutions = Vec::new();
        for (place, question) in key.questions.iter().enumerate() {
            let is_shown = reveal == Reveal::Solution && !matches!(question.key, Key::Manual);
            let solve = || {
                let expected = key.expected(place);
                let working = solution(key.task_of(question), question, &expected, budget)?;
                cost = cost + Cost::reply((expected.len() + working.length()) as f64 / 25.0);
                let blind_to =
                    key.trials().map(|trial| trial.questions[place].key.coverage()).collect::<Coverage>().blind_to();
                Ok(Solved { expected: expected.into(), working: working.into(), blind_to })
            };
            solutions.push(is_shown.then(solve).transpose()?);
        }
        Ok(Self { key, reveal, follow_through: assignment.follow_through.unwrap_or(1.0), solutions, cost })
    }

    fn result(&self, place: usize, mark: Option<Mark>) -> Graded {
        let question = &self.key.questions[place];
        let solved = self.solutions[place].as_ref();
        let unmarked = if matches!(question.key, Key::Manual) { Status::Pending } else { Status::Unanswered };
        let share = mark.as_ref().map_or(0.0, |mark| {
            (mark.right as f64 + self.follow_through * mark.followed as f64)
                / (mark.right + mark.followed + mark.wrong.len()) as f64
        });
        let found = mark.as_ref().map_or(Mistakes::NONE, |mark| mark.mistakes);
        let feedback = mark.as_ref().and_then(|mark| match mark.unreadable {
            Some(reason) => Some(reason.feedback(&question.form)),
            None => feedback(question, mark).filter(|_| self.reveal != Reveal::Score),
        });
        Graded {
            id: question.id.clone(),
            status: mark.as_ref().map_or(unmarked, Mark::status),
            earned: if share == 1.0 { question.points } else { tidy(share * question.points) },
            possible: question.points,
            mistakes: (self.reveal != Reveal::Score).then_some(found),
            feedback,
            expected: solved.map(|solved| solved.expected.clone()),
            solution: solved.map(|solved| solved.working.clone()),
            blind_to: solved.map(|solved| solved.blind_to),
            found,
            fit: mark.and_then(|mark| fit(question, &mark)),
        }
    }

    /// Puts the teacher's own points in the place of a result.
    fn overrule(&self, results: &mut [Graded], id: &str, points: f64) -> Result<()> {
        let place = self.key.places.get(id).ok_or_else(|| {
            let ids: Vec<&str> = self.key.questions.iter().map(|question| &*question.id).collect();
            Code::UnknownField.because(format!("No question has the id {}. {}", quoted(id), suggestion(id, &ids)))
        })?;
        let result = &mut results[*place];
        if !(0.0..=result.possible).contains(&points) {
            return Err(invalid(id, format!("This must be from 0 to the question's {} points.", result.possible)));
        }
        result.status = match points {
            _ if points == result.possible => Status::Correct,
            0.0 => Status::Incorrect,
            _ => Status::Partial,
        };
        result.earned = points;
        result.feedback = None;
        result.fit = None;
        result.found = Mistakes::NONE;
        result.mistakes = result.mistakes.and(Some(Mistakes::NONE));
        Ok(())
    }

    /// Marks an answer to each question. The caller has charged [`Marker::cost`].
    pub fn grade(&self, answers: &[Input], given: Option<&Marks>, budget: &Budget) -> Result<Grade> {
        let mut worst = marks(&self.key, answers, budget)?;
        for trial in &self.key.other_trials {
            let both = |(first, other): (Option<Mark>, Option<Mark>)| Some(first?.and(other?));
            worst = worst.into_iter().zip(marks(trial, answers, budget)?).map(both).collect();
        }
        let mut results: Vec<Graded> =
            worst.into_iter().enumerate().map(|(place, mark)| self.result(place, mark)).collect();
        for (id, points) in given.into_iter().flatten() {
            self.overrule(&mut results, id, *points).at("marks")?;
        }
        let total = |points: fn(&Graded) -> f64| tidy(results.iter().map(points).sum());
        let earned = total(|result| result.earned);
        let possible = total(|result| result.possible);
        let score = if possible > 0.0 { earned / possible } else { 0.0 };
        Ok(Grade { student: None, score, earned, possible, results, notes: Vec::new() })
    }
}
