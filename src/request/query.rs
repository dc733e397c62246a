//! A URL's query as a request.

use super::fields_of;
use super::table::TableRequest;
use super::{Input, invalid};
use crate::error::{Code, Result, quoted};
use crate::formula::Formula;

/// JSON where it parses as JSON; a list where commas separate numbers; otherwise text.
fn value(text: &str) -> Input {
    let mut value = Input::from_json(text).unwrap_or_else(|_| {
        let is_number = |item: &str| item.parse::<f64>().is_ok() || Formula::constant(item).is_ok();
        if text.contains(',') && text.split(',').all(is_number) {
            Input::List(text.split(',').map(|item| Input::Text(item.trim().into())).collect())
        } else {
            Input::Text(text.into())
        }
    });
    value.for_each_text(&mut |text| {
        if let Input::Text(plain) = text {
            *text = Input::QueryText(std::mem::take(plain));
        }
    });
    value
}

/// The fields of a query, as an object. An empty one, as a form sends it, counts as left out.
pub fn read_query(query: &str) -> Input {
    let fields = form_urlencoded::parse(query.as_bytes()).filter(|(_, text)| !text.is_empty());
    Input::Object(fields.map(|(name, text)| (name.into_owned(), value(&text))).collect())
}

/// A query and a file, as the request that has the file and the table's fields inside its `loss`.
pub fn with_table(mut query: Input, file: String) -> Result<Input> {
    let kind = query.take("loss").map_or("least_squares".into(), |loss| loss.text().unwrap_or("…").to_string());
    if !super::TABLE_KINDS.contains(&kind.as_str()) {
        return Err(invalid(
            "loss",
            format!(
                "With a table as the body, `loss` is `least_squares`, `logistic`, `fit` or `network`, not {}.",
                quoted(&kind)
            ),
        ));
    }
    if query.get("csv").is_some() {
        return Err(Code::Ambiguous.because("The body is the table already. Leave `csv` out.").at("csv"));
    }
    let mut table = vec![("csv".to_string(), Input::Text(file))];
    // `x` and `y` in a query are the axes of a map, and `rows` are those to predict.
    let own_fields = fields_of::<TableRequest>().iter().filter(|field| !matches!(**field, "x" | "y" | "rows"));
    table.extend(own_fields.clone().filter_map(|field| Some((field.to_string(), query.take(field)?))));
    if let Input::Object(entries) = &mut query {
        // A slip in one of the table's fields belongs there too, where it gets the right suggestion.
        let is_slip = |name: &str| name.len() > 4 && crate::error::nearest(name, own_fields.clone().copied()).is_some();
        table.extend(entries.extract_if(.., |(name, _)| is_slip(name)));
        entries.push(("loss".into(), Input::Object(vec![(kind, Input::Object(table))])));
    }
    Ok(query)
}
