//! A form's export → each student's answers.

mod columns;
mod roster;
mod students;

use std::collections::BTreeMap;

pub use roster::{Roster, folded};
pub use students::Identity;

use super::AnswerKey;
use crate::error::{Code, Result, listed, quoted};
use crate::request::Input;
use crate::table::{Header, Sheet, names_a_summary};

/// One student's answers, in their questions' order.
pub struct Submission {
    pub student: String,
    pub answers: Vec<Input>,
}

pub struct Class {
    pub submissions: Vec<Submission>,
    pub notes: Vec<String>,
}

/// What is known of a file before it is read.
pub struct Expected<'a> {
    pub key: &'a AnswerKey,
    /// Headers by the questions' ids, where the teacher has named them.
    pub columns: &'a BTreeMap<String, String>,
    pub student_column: Option<&'a str>,
    pub identity: Identity<'a>,
}

/// The table, and each question's column. The separator is the one under which the header has the questions: left to
/// the rows, students' answers could sway it.
fn open<'a>(text: &'a str, expected: &Expected) -> Result<(Sheet<'a>, Vec<Option<usize>>)> {
    let open_with = |separator| {
        let sheet = Sheet::open_with(text, Header::Required, separator)?;
        columns::find(&sheet, expected).map(|columns| (sheet, columns))
    };
    let has_room =
        |(sheet, columns): &(Sheet, Vec<Option<usize>>)| sheet.names().len() > columns.iter().flatten().count().max(1);
    let mut by_marks = [b'\t', b';', b',', b'|'].into_iter().filter_map(|separator| open_with(Some(separator)).ok());
    by_marks.find(has_room).map_or_else(|| open_with(None), Ok)
}

/// A cell without the apostrophe that keeps a spreadsheet from running it. Moodle writes `-` for no answer.
fn unguarded(cell: &str) -> &str {
    let cell = cell
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['-', '+', '=', '@']) || !rest.contains('\''))
        .unwrap_or(cell);
    if cell == "-" { "" } else { cell }
}

pub fn read(text: &str, expected: &Expected) -> Result<Class> {
    let (sheet, columns) = open(text, expected)?;
    let others: Vec<usize> = (0..sheet.names().len()).filter(|column| !columns.contains(&Some(*column))).collect();
    let (student, choice_note) = match expected.student_column {
        Some(name) => (sheet.find(name)?, None),
        None => students::find(&sheet, &others, expected.identity)?,
    };
    if let Some(place) = columns.iter().position(|column| *column == Some(student)) {
        let id = quoted(&expected.key.questions[place].id);
        let detail = format!("The students' column holds the answers to {id}. Name another in `student_column`.");
        return Err(Code::BadTable.because(detail));
    }
    let mut rows = sheet.rows();
    let mut submissions = Vec::new();
    while let Some(row) = rows.next_row()? {
        let answer = |column: &Option<usize>| {
            column.map_or(Input::Null, |column| Input::Text(unguarded(row.cell(column)).into()))
        };
        let answers: Vec<Input> = columns.iter().map(answer).collect();
        let name = unguarded(row.cell(student));
        let is_summary = name.is_empty() && others.iter().any(|column| names_a_summary(row.cell(*column)));
        let label = others.iter().map(|column| row.cell(*column)).find(|cell| is_summary && names_a_summary(cell));
        if !name.is_empty() || answers.iter().any(|answer| answer.text().is_some_and(|text| !text.is_empty())) {
            submissions.push(Submission { student: label.unwrap_or(name).into(), answers });
        }
    }
    let is_student =
        |submission: &Submission| !names_a_summary(&submission.student) || expected.identity.knows(&submission.student);
    let summaries =
        submissions.split_off(submissions.iter().rposition(is_student).map_or(submissions.len(), |last| last + 1));
    let summaries = (!summaries.is_empty())
        .then(|| format!("Left out as totals: {}.", listed(summaries.iter().map(|row| &row.student), "and")));
    let header = sheet.header().unwrap_or_default();
    let unused: Vec<&String> = others
        .iter()
        .filter(|column| **column != student)
        .filter_map(|column| header.get(*column))
        .filter(|name| !name.is_empty())
        .collect();
    let unused =
        (!unused.is_empty()).then(|| format!("Left out, as no question has the id: {}.", listed(unused, "and")));
    let notes =
        sheet.notes().iter().cloned().chain(rows.note()).chain(choice_note).chain(summaries).chain(unused).collect();
    Ok(Class { submissions, notes })
}
