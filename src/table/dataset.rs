//! The columns of a file that a model is fitted on.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::bad_table;
use super::category::Category;
use super::cell::Kind;
use super::column::{Column, Marks};
use super::header::{Header, unique_names};
use super::sheet::Sheet;
use crate::budget::within;
use crate::error::{At, Code, Result, listed, quoted};

/// Categories multiply a file's size, so their columns have a limit of their own.
const MOST_CELLS: usize = 16_000_000;

/// What to do with a row that lacks a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    #[default]
    Refuse,
    Drop,
}

/// What a target is to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Amounts,
    /// Words or numbers.
    Labels,
    /// Whatever the last column has.
    Either,
}

/// Which columns a model is fitted on.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    pub target: Option<&'a str>,
    pub features: Option<&'a [String]>,
    pub missing: Missing,
    pub holds: Target,
    /// Whether the model has an intercept, which stands for each category's first level.
    pub intercept: bool,
    pub most_features: usize,
}

/// The numbers that a model is fitted on.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    /// The features' names, then the target's, if the file has a header.
    pub header: Option<(Vec<String>, String)>,
    /// One list for each feature.
    pub features: Vec<Vec<f64>>,
    pub target: Vec<f64>,
    /// If the target holds labels, those in sorted order. It then has their places.
    pub labels: Vec<String>,
    /// The text columns that some of the features stand for.
    pub categories: Vec<Category>,
    /// What was left out or assumed, in sentences.
    pub notes: Vec<String>,
}

/// Reads the selected columns of a file. An error's field is `csv`, `target` or `features`.
pub fn read_dataset(text: &str, selection: &Selection) -> Result<Dataset> {
    let sheet = Sheet::open(text, Header::Detect).at("csv")?;
    let limit = |count: usize| within(count, selection.most_features, "features", "max-parameters").at("features");
    match selection.features {
        Some(names) => limit(names.len())?,
        // One of the numeric columns is the target, and one may only count the rows.
        None if sheet.numeric_columns().saturating_sub(2) > selection.most_features => {
            limit(sheet.numeric_columns() - 1)?;
        }
        None => {}
    }
    let mut table = Table::read(&sheet).at("csv")?;
    let named_features = selection.features.map(|names| table.named_features(names)).transpose().at("features")?;
    let target = match selection.target {
        Some(name) => table.named(name, selection.holds != Target::Amounts).at("target")?,
        None => table.default_target(selection.holds, named_features.as_deref().unwrap_or(&[])).at("csv")?,
    };
    let features = match named_features {
        Some(features) if features.contains(&target) => {
            let name = table.name(target);
            return Err(bad_table(format!("{name} is the target, so it cannot be a feature too.")).at("features"));
        }
        Some(features) => features,
        None => table.default_features(target).at("csv")?,
    };
    limit(features.len())?;
    let noun = if features.len() == 1 { "feature is" } else { "features are" };
    let roles =
        format!("The target is {}, and the {noun} {}.", table.name(target), table.names(features.iter().copied()));
    table.notes.insert(0, roles);
    table.into_dataset(&features, target, selection)
}

/// Every column of a sheet, and the notes so far.
struct Table<'a> {
    sheet: &'a Sheet<'a>,
    columns: Vec<Column>,
    numeric: Vec<bool>,
    /// A column that is only there to count the rows.
    counter: Option<usize>,
    notes: Vec<String>,
}

impl<'a> Table<'a> {
    fn read(sheet: &'a Sheet<'a>) -> Result<Self> {
        let mut notes = sheet.notes().to_vec();
        let columns = Column::read_all(sheet, 0..sheet.names().len(), &mut notes)?;
        if columns.first().is_none_or(|column| column.kinds.is_empty()) {
            return Err(bad_table(
                "The file has no rows of data under its header. \
                 With curl, use `--data-binary @FILE`, as `-d` drops the line ends.",
            ));
        }
        let numeric: Vec<bool> = columns.iter().map(Column::is_numeric).collect();
        let can_spare_one = numeric.iter().filter(|&&is| is).count() > 1;
        let is_counter = |(name, column): (&String, &Column)| {
            let is_unnamed = matches!(name.to_lowercase().as_str(), "" | "unnamed: 0" | "index" | "#");
            let counts = || column.values.len() > 1 && column.values.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
            can_spare_one && is_unnamed && labels_rows(column) && (column.index == 0 || counts())
        };
        let counter = sheet.header().and_then(|header| header.iter().zip(&columns).position(is_counter));
        Ok(Self { sheet, columns, numeric, counter, notes })
    }

    fn name(&self, column: usize) -> String {
        quoted(&self.sheet.names()[column])
    }

    fn names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        listed(columns.into_iter().map(|column| &self.sheet.names()[column]), "and")
    }

    fn cite(&self, row: usize, column: usize) -> String {
        self.columns[column].cite(self.sheet, row)
    }

    /// A sentence to add that shows why a column is not one of numbers.
    fn stray_in(&self, column: Option<usize>) -> String {
        let cited = column.and_then(|column| Some(self.cite(self.columns[column].first_stray()?, column)));
        cited.map_or(String::new(), |cell| format!(" {cell}."))
    }

    fn has_words(&self, column: usize) -> bool {
        self.columns[column].has(Kind::Word)
    }

    fn require_numbers(&self, column: usize) -> Result<usize> {
        if self.numeric[column] {
            return Ok(column);
        }
        let cause = match self.columns[column].first(|kind| !kind.is_gap()) {
            Some(row) => format!("{}, and the column is not one of numbers", self.cite(row, column)),
            None => format!("Column {} has no values", self.name(column)),
        };
        let numeric = self.names((0..self.columns.len()).filter(|&other| self.numeric[other]));
        Err(bad_table(format!("{cause}. The columns of numbers are {numeric}.")))
    }

    fn named_features(&self, names: &[String]) -> Result<Vec<usize>> {
        let mut features = Vec::new();
        for name in names {
            let column = self.named(name, true)?;
            if features.contains(&column) {
                return Err(bad_table(format!("{} is listed twice. List each feature once.", self.name(column))));
            }
            features.push(column);
        }
        if features.is_empty() {
            return Err(bad_table("The list is empty. Name a column, or leave `features` out to use them all."));
        }
        Ok(features)
    }

    fn named(&self, name: &str, takes_words: bool) -> Result<usize> {
        let column = self.sheet.find(name)?;
        if takes_words && self.has_words(column) { Ok(column) } else { self.require_numbers(column) }
    }

    /// The last column that can be a target, and is not among the `features`.
    fn default_target(&self, holds: Target, features: &[usize]) -> Result<usize> {
        let labels = holds != Target::Amounts;
        let free = || {
            (0..self.columns.len()).rev().filter(|&column| !features.contains(&column) && Some(column) != self.counter)
        };
        let last_filled = free().find(|&column| self.numeric[column] || self.has_words(column));
        let found = match holds {
            Target::Either => last_filled,
            Target::Labels => free().find(|&column| has_two_values(&self.columns[column])).or(last_filled),
            Target::Amounts => free().find(|&column| self.numeric[column]),
        };
        let Some(target) = found else {
            let example = self.stray_in(last_filled);
            return Err(bad_table(format!(
                "No column of numbers is left to be the target.{example} A table needs a feature and a target, \
                 separated by commas, semicolons, tabs or spaces."
            )));
        };
        let is_named_so =
            |column: &usize| self.sheet.header().is_some() && is_named_like_target(&self.sheet.names()[*column]);
        let named = free().filter(is_named_so).filter(|&column| labels || self.numeric[column]);
        let has_labels = |&column: &usize| column > target && has_two_values(&self.columns[column]);
        let rivals: Vec<usize> = named.chain(last_filled.filter(has_labels)).collect();
        if rivals.is_empty() || is_named_so(&target) {
            return Ok(target);
        }
        let mut choices: Vec<usize> = rivals.iter().copied().chain([target]).collect();
        choices.sort_unstable();
        choices.dedup();
        let names = listed(choices.into_iter().map(|column| &self.sheet.names()[column]), "or");
        let kind = if rivals.iter().all(|&column| self.numeric[column]) || labels {
            ""
        } else {
            "; labels need the loss `logistic`"
        };
        Err(Code::Ambiguous.because(format!("The column to predict could be {names}. Name it as `target`{kind}.")))
    }

    fn default_features(&mut self, target: usize) -> Result<Vec<usize>> {
        let (mut features, rest): (Vec<usize>, Vec<usize>) =
            (0..self.columns.len()).filter(|&column| column != target).partition(|&column| self.numeric[column]);
        if let Some(counter) = self.counter.filter(|counter| features.len() > 1 && features.contains(counter)) {
            features.retain(|&column| column != counter);
            self.notes.push(format!("Left out as row numbers: column {}.", counter + 1));
        }
        let is_id =
            |name: &str| name.eq_ignore_ascii_case("id") || ["_id", "Id", "ID"].iter().any(|end| name.ends_with(end));
        if let [first, _, ..] = features[..]
            && is_id(&self.sheet.names()[first])
            && labels_rows(&self.columns[first])
        {
            let name = self.name(first);
            self.notes.push(format!("{name} is a feature here. If it only names the rows, give `features`."));
        }
        let (text, empty): (Vec<usize>, Vec<usize>) = rest.into_iter().partition(|&column| self.has_words(column));
        if features.is_empty() {
            let why = self.stray_in(text.first().copied());
            return Err(bad_table(format!(
                "There is no column of numbers beside the target, {}.{why} A table needs at least one feature.",
                self.name(target)
            )));
        }
        for (columns, role) in [(text, "text"), (empty, "empty")] {
            if !columns.is_empty() {
                let noun = if columns.len() == 1 { "column" } else { "columns" };
                self.notes.push(format!("Left out as {role}: {noun} {}.", self.names(columns)));
            }
        }
        Ok(features)
    }

    /// Refuses a cell that cannot stand in the column, and fixes the meaning of the rest.
    fn check_cells(&mut self, index: usize, marks: Marks) -> Result<()> {
        let column = &mut self.columns[index];
        let fault = match self.numeric[index] {
            true => (column.first_stray().map(|row| (row, "is not a number")))
                .or_else(|| Some((column.first(|kind| kind == Kind::Infinite)?, "is not finite"))),
            false => {
                column.first(|kind| kind != Kind::Word && !kind.is_gap()).map(|row| (row, "is not like its labels"))
            }
        };
        if let Some((row, fault)) = fault {
            let cell = column.cite(self.sheet, row);
            return Err(bad_table(format!(
                "{cell}, which {fault}. Correct it, or choose other columns with `target` and `features`."
            )));
        }
        column.settle_marks(self.sheet, marks, &mut self.notes)
    }

    /// Which rows have a gap in the `used` columns, or none if all are complete.
    fn incomplete_rows(&mut self, used: &[usize], missing: Missing) -> Result<Option<Vec<bool>>> {
        // The cells of a short row may have slipped to the left, so it is suspect even if the used ones are there.
        let is_short = |column: &&Column| self.numeric[column.index] && column.has(Kind::Absent);
        let short = self.columns.iter().rfind(is_short).filter(|column| !used.contains(&column.index));
        let gaps = used.iter().map(|&index| (&self.columns[index], Kind::is_gap as fn(Kind) -> bool));
        let gaps: Vec<_> = gaps.chain(short.map(|column| (column, (|kind| kind == Kind::Absent) as _))).collect();
        let first = gaps.iter().filter_map(|(column, is_gap)| Some((column.first(is_gap)?, column.index))).min();
        let Some((row, column)) = first else { return Ok(None) };

        let rows = 0..self.columns[column].kinds.len();
        let incomplete: Vec<bool> =
            rows.map(|row| gaps.iter().any(|(column, is_gap)| is_gap(column.kinds[row]))).collect();
        let (count, total) = (incomplete.iter().filter(|&&is| is).count(), incomplete.len());
        let cell = self.cite(row, column);
        if count == total {
            return Err(bad_table(format!(
                "Every row has a missing value. {cell}. Choose fuller columns with `target` and `features`."
            )));
        }
        if missing == Missing::Refuse {
            return Err(bad_table(format!(
                "{cell}: a value is missing in {count} of the {total} rows. \
                 Fill them in, or set `missing` to `drop` to leave those rows out."
            )));
        }
        let line = self.columns[column].line(row);
        self.notes
            .push(format!("Left out for missing values: {count} of the {total} rows, the first being row {line}."));
        Ok(Some(incomplete))
    }

    fn into_dataset(mut self, features: &[usize], target: usize, selection: &Selection) -> Result<Dataset> {
        let used = [features, &[target]].concat();
        let marks = Marks::of(self.columns.iter().filter(|column| self.numeric[column.index]));
        used.iter().try_for_each(|&column| self.check_cells(column, marks)).at("csv")?;
        let incomplete = self.incomplete_rows(&used, selection.missing).at("csv")?;
        let mut take = |column: usize| {
            let mut values = std::mem::take(&mut self.columns[column].values);
            if let Some(mut dropped) = incomplete.as_ref().map(|rows| rows.iter()) {
                values.retain(|_| dropped.next() == Some(&false));
            }
            values
        };
        let columns: Vec<Vec<f64>> = features.iter().map(|&column| take(column)).collect();
        let (mut data, mut names) = (Dataset { target: take(target), ..Dataset::default() }, Vec::new());
        for (&column, mut values) in features.iter().zip(columns) {
            let (name, words) = (&self.sheet.names()[column], &self.columns[column].labels);
            if self.numeric[column] {
                names.push(name.clone());
                data.features.push(values);
                continue;
            }
            let category = Category::new(name, words, &mut values, names.len(), selection.intercept).at("features")?;
            names.extend(category.names());
            within(names.len(), selection.most_features, "features", "max-parameters").at("features")?;
            if names.len() * values.len() > MOST_CELLS {
                let detail = format!(
                    "With its categories the table has more than {MOST_CELLS} cells. Use fewer rows or levels."
                );
                return Err(Code::OverLimit.because(detail).at("features"));
            }
            let base =
                if category.drops_first { format!(" but {}", quoted(&category.levels[0])) } else { String::new() };
            self.notes.push(format!(
                "{} is a category of {} levels, with a 0/1 column for each{base}.",
                quoted(name),
                category.levels.len()
            ));
            data.features.extend(category.indicators(&values));
            data.categories.push(category);
        }
        if !self.numeric[target] {
            let note;
            (data.labels, note) = self.columns[target].labels.encode(&mut data.target).at("target")?;
            self.notes.push(note);
        }
        let header = self.sheet.header().map(|_| {
            // The model's own parameter keeps the name `intercept`.
            let names = unique_names(["intercept".to_owned()].into_iter().chain(names)).split_off(1);
            (names, self.sheet.names()[target].clone())
        });
        Ok(Dataset { header, notes: self.notes, ..data })
    }
}

fn is_named_like_target(name: &str) -> bool {
    // A capital after a small letter begins a word too, as in `SalePrice`.
    let mut words = String::new();
    for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        words.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        words.extend(letter.to_lowercase());
    }
    let mut parts = words.split(|c: char| !c.is_alphanumeric());
    words.trim() == "y" || parts.any(|word| matches!(word, "target" | "label" | "price"))
}

fn has_two_values(column: &Column) -> bool {
    let is_numeric = column.is_numeric();
    let counts = |kind: Kind| if is_numeric { kind.is_number() } else { kind == Kind::Word };
    let mut values = column.kinds.iter().zip(&column.values).filter(|(kind, _)| counts(**kind)).map(|(_, value)| value);
    let Some(first) = values.next() else { return false };
    values.find(|value| *value != first).is_some_and(|second| values.all(|value| value == first || value == second))
}

/// Whole numbers, no two alike: a count of the rows, perhaps filtered or shuffled since.
fn labels_rows(column: &Column) -> bool {
    if column.kinds.iter().zip(&column.values).any(|(kind, value)| !kind.is_number() || value.fract() != 0.0) {
        return false;
    }
    let mut sorted = column.values.clone();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted.is_sorted_by(|a, b| a < b)
}
