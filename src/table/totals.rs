//! Rows at the foot of a table that are not data: totals, averages and footnotes.

use super::cell::Kind;
use super::column::Column;
use super::sheet::Sheet;
use crate::error::quoted;

pub const MOST_CLOSING_ROWS: usize = 6;
/// With fewer rows above it, an unlabelled row can equal their sum by chance, as in 1, 2, 3.
const ROWS_FOR_CERTAINTY: usize = 5;

const TOTALS: &str =
    "total totals totale totaal subtotal sum summe suma soma somme gesamt итого всего 合计 合計 总计 합계";
const STATISTICS: &str = "average avg mean median min max std stdev sd count mittelwert moyenne promedio";

/// Labels that are also people's names.
const NAMES: &str = "sum suma soma min max mean";

/// Whether a label in a column of people's names marks a row of totals or averages.
pub fn names_a_summary(label: &str) -> bool {
    let lower = label.trim_end_matches(':').trim().to_lowercase();
    let word = ["class ", "grand ", "overall "].iter().find_map(|first| lower.strip_prefix(first)).unwrap_or(&lower);
    let is_among = |known: &str| known.split(' ').any(|known| known == word);
    (is_among(TOTALS) || is_among(STATISTICS)) && !is_among(NAMES)
}

/// Drops the closing rows that are not data from every column, and names them in `notes`.
/// `closing` has the line and text of the last rows, from the foot upwards.
pub fn drop_closing_rows(sheet: &Sheet, closing: &[(usize, &str)], columns: &mut [Column], notes: &mut Vec<String>) {
    let numeric: Vec<bool> = columns.iter().map(Column::is_numeric).collect();
    let first_note = notes.len();
    for &place in closing {
        let Some(last @ 1..) = columns.first().and_then(|column| column.kinds.len().checked_sub(1)) else { break };
        let Some(note) = closing_note(sheet, columns, &numeric, last, place) else {
            if last >= 3 && columns.len() > 1 && equals_sums(columns, last, 1.0, 1e-6) {
                notes.push(format!("Row {} is the sum of the rows above it, and was kept as data.", place.0));
            }
            break;
        };
        notes.insert(first_note, note);
        columns.iter_mut().for_each(|column| column.truncate(last));
    }
}

fn closing_note(
    sheet: &Sheet,
    columns: &[Column],
    numeric: &[bool],
    last: usize,
    (line, source): (usize, &str),
) -> Option<String> {
    let numbers = columns.iter().filter(|column| column.kinds[last].is_number()).count();
    let labelled = columns.iter().find(|column| column.kinds[last] == Kind::Word);
    // A word or a gap where the other rows have a number.
    let is_marked = columns.iter().zip(numeric).any(|(column, &numeric)| numeric && !column.kinds[last].is_number());
    let is_sure = if is_marked { last >= 3 } else { last >= ROWS_FOR_CERTAINTY && numbers > 1 };
    if is_sure && equals_sums(columns, last, 1.0, 1e-6) {
        return Some(format!("Left out as totals: row {line}, the sum of the rows above it."));
    }

    let labelled = labelled?;
    let label = sheet.cell_of(source, labelled.index);
    let lower = label.to_lowercase();
    let is_among = |known: &str| {
        let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        words.len() <= 2 && words.iter().any(|word| known.split(' ').any(|known| known == *word))
    };
    // `Average` may be a grade in a column of text, so there the numbers must bear it out.
    let is_statistic = is_among(STATISTICS) && (is_marked || equals_sums(columns, last, last as f64, 1e-3));
    let is_alone = columns.iter().filter(|column| !column.kinds[last].is_gap()).count() == 1;
    let is_footnote =
        is_alone && columns.len() > 1 && labelled.index == 0 && !label.starts_with(|c: char| c.is_ascii_digit());
    let role = if is_among(TOTALS) || is_statistic { "totals" } else { is_footnote.then_some("a footnote")? };
    Some(format!("Left out as {role}: row {line} ({}).", quoted(&label)))
}

/// Whether every number in row `last` is the sum of those above it over `divisor`.
fn equals_sums(columns: &[Column], last: usize, divisor: f64, tolerance: f64) -> bool {
    let equals = |column: &Column| {
        let above = (0..last).filter(|&row| column.kinds[row].is_number()).map(|row| column.values[row]);
        (above.sum::<f64>() / divisor / column.values[last] - 1.0).abs() < tolerance
    };
    let mut numbers = columns.iter().filter(|column| column.kinds[last].is_number()).peekable();
    numbers.peek().is_some() && numbers.all(equals)
}
