//! Logs that are tables: the CSV of Keras, Lightning, TensorBoard and Weights & Biases, and bare columns of numbers.

use super::names;
use super::series::{Collection, Series};
use crate::error::{Code, Result};
use crate::table::{Column, Header, Kind, Marks, Sheet, read_cell};

pub fn read(text: &str, column: Option<&str>) -> Result<Collection> {
    let sheet = Sheet::open_with(text, Header::Detect, has_decimal_commas(text).then_some(b';'))?;
    let names = sheet.names();
    let is_loss = |name: &String| match column {
        Some(typed) => names::is_same(name, typed) || names::is_short_for(name, typed),
        None => names::distance_from_loss(name).is_some(),
    };
    let is_related = |name: &String| {
        names::distance_from_loss(name).is_some()
            || names::counter_rank(name).is_some()
            || names::splits_rows(name)
            || names::Companion::is_any(name)
    };
    let reads_all = sheet.header().is_none() || !names.iter().any(is_loss);
    // The first column holds the label of a row of totals.
    let is_wanted = |&at: &usize| reads_all || at == 0 || is_loss(&names[at]) || is_related(&names[at]);

    let mut collection = Collection::default();
    collection.notes = sheet.notes().to_vec();
    let columns = Column::read_all(&sheet, (0..names.len()).filter(is_wanted), &mut collection.notes)?;
    let (numeric, words): (Vec<Column>, Vec<Column>) = columns.into_iter().partition(holds_losses);
    if numeric.is_empty() {
        return Err(Code::BadTable.because(
            "No losses were found. Send a CSV or JSON log, a number on each line, or lines such as \
             `Epoch 3: loss = 0.52`. With curl, use `--data-binary @FILE`, as `-d` drops the line ends.",
        ));
    }
    let marks = Marks::of(&numeric);
    if sheet.header().is_none() && words.is_empty() && numeric.len() > 2 && numeric[0].kinds.len() == 1 {
        // One row of numbers is a list.
        collection
            .series
            .push(Series { values: numeric.iter().map(|cell| cell.values[0]).collect(), ..Series::default() });
        return Ok(collection);
    }
    let names_phases = |column: &Column| column.labels().iter().all(|label| names::is_phase_word(label));
    let splits = |column: &&Column| names::splits_rows(&names[column.index]) || names_phases(column);
    let splitter = words.iter().find(|column| splits(column) && column.labels().len() > 1);
    // Lines such as `250 val 3.4` have a step, a phase and the loss.
    let is_phased = sheet.header().is_none() && names.len() == 3 && splitter.is_some_and(|column| column.index == 1);
    let names = if is_phased { &["step", "phase", "loss"].map(String::from)[..] } else { names };
    let is_bare = sheet.header().is_none() && names.len() == 1;
    for mut column in numeric {
        let name = if is_bare { "" } else { &names[column.index] };
        let mut notes = Vec::from_iter(gap_note(&sheet, &column));
        let fault = match column.first_stray() {
            Some(row) => {
                Err(Code::BadTable.because(format!("{}, which is not a number. Correct it.", column.cite(&sheet, row))))
            }
            None => column.settle_marks(&sheet, marks, &mut notes),
        };
        let series = |name: String, keeps: &dyn Fn(usize) -> bool| {
            let mut series = Series { name, fault: fault.clone().err(), notes: notes.clone(), ..Series::default() };
            let rows = (0..column.kinds.len()).filter(|&row| is_point(column.kinds[row]) && keeps(row));
            rows.for_each(|row| series.push(row, column.values[row]));
            series
        };
        match splitter.filter(|_| names::counter_rank(name).is_none() && !names::is_time(name)) {
            None => collection.series.push(series(name.into(), &|_| true)),
            Some(splitter) => collection.series.extend(splitter.labels().iter().enumerate().map(|(place, label)| {
                let is_run = names[splitter.index].eq_ignore_ascii_case("run");
                let name = format!("{label}{}{name}", if is_run { " - " } else { " " });
                series(name, &|row| splitter.kinds[row] == Kind::Word && splitter.values[row] == place as f64)
            })),
        }
    }
    Ok(collection)
}

/// pandas writes NaN as an empty cell, so a column that is full and then empty may have turned into NaN.
fn gap_note(sheet: &Sheet, column: &Column) -> Option<String> {
    let row = column.first(|kind| kind == Kind::Missing)?;
    let stays_empty = !column.kinds[row..].iter().copied().any(is_point);
    stays_empty.then(|| {
        format!("{}, and no value follows. If that stands for NaN, as in pandas, write `nan`.", column.cite(sheet, row))
    })
}

/// A loss may be NaN from its first step to its last.
fn holds_losses(column: &Column) -> bool {
    column.count(is_point) >= column.count(|kind| kind == Kind::Word).max(1)
}

fn is_point(kind: Kind) -> bool {
    kind.is_number() || matches!(kind, Kind::Infinite | Kind::NotANumber)
}

/// Whether lines such as `0,52` are one number each. They are two if the first only rises, as a step does.
fn has_decimal_commas(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).take(50);
    let lines: Vec<&str> = lines.skip_while(|line| read_cell(line).0 == Kind::Word && !line.contains(',')).collect();
    let before_comma = lines.iter().filter_map(|line| line.split_once(',')?.0.parse::<u64>().ok());
    lines.iter().all(|line| is_point(read_cell(line).0) && !line.contains('.'))
        && !before_comma.is_sorted_by(|a, b| a < b)
}
