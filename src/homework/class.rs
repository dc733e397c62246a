//! A form's export → each student's answers.

use crate::error::{Code, Result, listed, quoted};
use crate::request::Input;
use crate::table::{Header, Sheet, names_a_summary};

/// A header is looked for among this many lines.
const OPENING_LINES: usize = 50;

pub struct Class {
    /// Each student, and an answer for each question.
    pub students: Vec<(String, Vec<Input>)>,
    pub notes: Vec<String>,
}

/// The separator under which an opening line holds every id. Left to the rows, students' answers could sway it.
fn separator(text: &str, ids: &[&str]) -> Option<u8> {
    let holds_ids = |line: &str, separator: u8| {
        let cells: Vec<&str> =
            line.split(char::from(separator)).map(|cell| cell.trim().trim_matches('"').trim()).collect();
        cells.len() > ids.len() && ids.iter().all(|id| cells.iter().any(|cell| cell.eq_ignore_ascii_case(id)))
    };
    let mut lines = text.split(['\n', '\r']).take(OPENING_LINES).filter(|line| line.len() < 1 << 18);
    lines.find_map(|line| [b',', b';', b'\t'].into_iter().find(|&separator| holds_ids(line, separator)))
}

pub fn read(text: &str, ids: &[&str], student_column: Option<&str>) -> Result<Class> {
    let sheet = Sheet::open_with(text, Header::Required, separator(text, ids))?;
    let (names, header) = (sheet.names(), sheet.header().unwrap_or_default());
    let columns = ids.iter().map(|id| sheet.find(id)).collect::<Result<Vec<usize>>>()?;
    let is_unnamed = |column: &usize| header.get(*column).is_none_or(|name| name.is_empty());
    // A spreadsheet may have empty columns before the table, but R and pandas leave the students' own unnamed.
    let mut first = sheet.rows();
    let is_empty = |row: &crate::table::Row| {
        (0..names.len()).take_while(|column| is_unnamed(column) && row.cell(*column).is_empty()).count()
    };
    let margin = first.next_row()?.map_or(0, |row| is_empty(&row));
    let others: Vec<usize> = (margin..names.len()).filter(|column| !columns.contains(column)).collect();
    let usual = if let [only] = others[..] { only } else { margin };
    let student = student_column.map_or(Ok(usual), |name| sheet.find(name))?;
    if let Some(place) = columns.iter().position(|column| *column == student) {
        let detail = format!(
            "The students' column holds the answers to {}. Put the students first, or name their column in `student_column`.",
            quoted(ids[place])
        );
        return Err(Code::BadTable.because(detail));
    }
    if let Some(id) = ids.iter().find(|id| header.iter().filter(|name| name == id).count() > 1) {
        return Err(
            Code::BadTable.because(format!("Two columns are called {}. Keep the one to be graded.", quoted(id)))
        );
    }
    let (mut rows, mut students) = (sheet.rows(), Vec::<(String, _)>::new());
    while let Some(row) = rows.next_row()? {
        students.push((
            row.cell(student).into(),
            columns.iter().map(|&column| Input::Text(row.cell(column).into())).collect(),
        ));
    }
    let last_student = students.iter().rposition(|(name, _)| !names_a_summary(name));
    let summaries = students.split_off(last_student.map_or(students.len(), |last| last + 1));
    let summaries = (!summaries.is_empty())
        .then(|| format!("Left out as totals: {}.", listed(summaries.iter().map(|(label, _)| label), "and")));
    let unused: Vec<&String> = (0..names.len())
        .filter(|column| *column != student && !columns.contains(column) && !is_unnamed(column))
        .map(|column| &names[column])
        .collect();
    let unused =
        (!unused.is_empty()).then(|| format!("Left out, as no question has the id: {}.", listed(unused, "and")));
    Ok(Class {
        students,
        notes: sheet.notes().iter().cloned().chain(rows.note()).chain(summaries).chain(unused).collect(),
    })
}
