//! Which column says who the students are.

use super::{Roster, unguarded};
use crate::error::{Code, Result, listed, quoted};
use crate::table::Sheet;

/// A column is judged by so many of its first cells.
const ROWS_JUDGED: usize = 200;
/// Headers of ids, in lower case and with letters only.
const ID_HEADERS: &str = "student students studentid studentnumber studentno studentname id idnumber userid user username login loginid \
    sisid sisuserid sisloginid sid uid netid email emailaddress mail name fullname yourname yourid yourstudentid youremail matriculationnumber \
    rollnumber rollno candidate candidatenumber";
/// Headers of what several students may share.
const OTHER_HEADERS: &str = "timestamp time date datetime submitted submittedat submissiontime starttime completiontime started startedon \
    completed surname lastname firstname row index no number";

/// What a student's id decides.
#[derive(Clone, Copy)]
pub enum Identity<'a> {
    /// Nothing: it only labels their row.
    Label,
    /// Their numbers, so that a wrong column gives a wrong mark.
    Draw,
    /// Their exercise, among those handed out.
    OnRoster(&'a Roster),
}

impl Identity<'_> {
    pub(super) fn knows(self, student: &str) -> bool {
        matches!(self, Self::OnRoster(roster) if roster.place(student).is_some())
    }
}

struct Column<'a> {
    place: usize,
    header: &'a str,
    cells: Vec<String>,
}

/// A date or a time of day: numbers with a colon between two of them, or in three groups.
fn is_timestamp(cell: &str) -> bool {
    let has_time = cell
        .as_bytes()
        .windows(3)
        .any(|three| three[0].is_ascii_digit() && three[1] == b':' && three[2].is_ascii_digit());
    let groups: Vec<&str> = cell.split(['-', '/', '.']).collect();
    let is_date = groups.len() == 3
        && groups
            .iter()
            .all(|group| matches!(group.len(), 1 | 2 | 4) && group.bytes().all(|byte| byte.is_ascii_digit()));
    has_time || is_date
}

impl Column<'_> {
    fn is_headed(&self, headers: &str) -> bool {
        let letters: String = self.header.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
        headers.split(' ').any(|known| known == letters)
    }

    fn is_filled(&self) -> bool {
        self.cells.iter().any(|cell| !cell.is_empty())
    }

    fn counts_rows(&self) -> bool {
        let counts_from =
            |first: usize| self.cells.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number));
        self.is_filled() && (counts_from(0) || counts_from(1))
    }

    /// Whether it is plainly something else. Students of a question bank are numbered, so under `student` a count is ids.
    fn is_no_id(&self) -> bool {
        let has_timestamps = 2 * self.cells.iter().filter(|cell| is_timestamp(cell)).count() > self.cells.len();
        has_timestamps
            || self.is_headed(OTHER_HEADERS)
            || (self.counts_rows() && !self.header.to_lowercase().contains("student"))
    }
}

fn columns<'a>(sheet: &'a Sheet, places: &[usize]) -> Result<Vec<Column<'a>>> {
    let header = |place: usize| sheet.header().and_then(|header| header.get(place)).map_or("", String::as_str);
    let mut columns: Vec<Column> =
        places.iter().map(|&place| Column { place, header: header(place), cells: Vec::new() }).collect();
    let mut rows = sheet.rows();
    for _ in 0..ROWS_JUDGED {
        let Some(row) = rows.next_row()? else { break };
        columns.iter_mut().for_each(|column| column.cells.push(unguarded(row.cell(column.place)).into()));
    }
    // A spreadsheet may have empty columns around the table, but R and pandas leave the students' own unnamed.
    columns.retain(|column| column.is_filled() || !column.header.is_empty());
    Ok(columns)
}

/// The students' column among `others`, with a note if it is not the first.
pub fn find(sheet: &Sheet, others: &[usize], identity: Identity) -> Result<(usize, Option<String>)> {
    let columns = columns(sheet, others)?;
    let first = columns
        .first()
        .ok_or_else(|| Code::BadTable.because("No column is left for the students. Put their ids first."))?;
    let is_named = |column: &&Column| column.is_headed(ID_HEADERS) && column.is_filled();
    let named: Vec<&Column> = columns.iter().filter(is_named).filter(|column| !column.is_no_id()).collect();
    let chosen = match (identity, &named[..]) {
        (Identity::OnRoster(_), _) => {
            let known = |column: &Column| column.cells.iter().filter(|cell| identity.knows(cell)).count();
            let best = columns.iter().rev().max_by_key(|column| (known(column), !column.is_no_id(), is_named(column)));
            best.unwrap_or(first)
        }
        _ if !first.is_no_id() => first,
        (_, [only]) | (Identity::Label, [only, ..]) => only,
        (Identity::Label, []) => first,
        (Identity::Draw, []) if columns.len() == 1 && is_named(&first) && first.counts_rows() => first,
        (Identity::Draw, _) => {
            let choices = if named.is_empty() { columns.iter().collect() } else { named };
            let detail = format!(
                "The column {} does not seem to hold the students' ids, which decide their numbers. Name the one that does in `student_column`: {}.",
                quoted(&sheet.names()[first.place]),
                listed(choices.iter().map(|column| &sheet.names()[column.place]), "or")
            );
            return Err(Code::Ambiguous.because(detail));
        }
    };
    let note = (chosen.place != first.place)
        .then(|| format!("The students were taken from the column {}.", quoted(&sheet.names()[chosen.place])));
    Ok((chosen.place, note))
}
