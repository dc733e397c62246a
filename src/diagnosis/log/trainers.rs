//! Trainers whose lines do not put each name before its number, or that print other numbers under the loss's name.

use super::series::Collection;
use super::token::{Token, next_token};

/// A trainer's reader files what one line holds, and returns None for a line that is not its own.
type Reader = fn(&str, usize, &mut Collection) -> Option<()>;

/// Each reader, after some text that every log of its trainer has.
const TRAINERS: [(&str, Reader); 4] =
    [(" rate, ", darknet), ("solver.cpp:", caffe), (" trl:", llm_c), (":\tlearn: ", catboost)];

/// The log, if it is one of theirs.
pub fn read(text: &str) -> Option<Collection> {
    TRAINERS.iter().filter(|(mark, _)| text.contains(mark)).find_map(|(_, read_line)| {
        let mut collection = Collection::default();
        for (row, line) in text.split(['\n', '\r']).enumerate() {
            read_line(line, row, &mut collection);
        }
        (collection.longest_loss(None) > 0).then_some(collection)
    })
}

fn leading_number(mut text: &str) -> Option<f64> {
    match next_token(&mut text, true)? {
        Token::Number(number) => Some(number),
        _ => None,
    }
}

fn number_after(line: &str, label: &str) -> Option<f64> {
    leading_number(line.split_once(label)?.1)
}

/// `9: 5011.7, 5012.4 avg loss, 0.001 rate, 22.07 seconds, 576 images`; a classifier has `9, 0.01: 6.9, …`.
fn darknet(line: &str, row: usize, collection: &mut Collection) -> Option<()> {
    let (count, rest) = line.split_once(" rate, ")?.0.rsplit_once(": ")?;
    let mut parts = rest.split(", ");
    let loss = leading_number(parts.next()?)?;
    let average = leading_number(parts.next().filter(|part| part.contains(" avg"))?)?;
    let rate = leading_number(parts.next()?)?;
    let step = leading_number(count.split(',').next()?.split_whitespace().next_back()?)?;
    for (name, value) in [("iteration", step), ("loss", loss), ("avg loss", average), ("lr", rate)] {
        collection.file(name, row, value);
    }
    Some(())
}

/// `… solver.cpp:237] Iteration 20, loss = 6.9`. The `Train net output` lines only repeat the loss's terms.
fn caffe(line: &str, row: usize, collection: &mut Collection) -> Option<()> {
    let message = line.split_once("] ")?.1.trim_start();
    if let Some(output) = message.strip_prefix("Test net output #") {
        let (name, value) = output.split_once(": ")?.1.split_once(" = ")?;
        collection.file(&format!("test {name}"), row, leading_number(value)?);
        return Some(());
    }
    collection.file("Iteration", row, leading_number(message.strip_prefix("Iteration ")?)?);
    match number_after(message, " loss = ") {
        Some(loss) => collection.file("loss", row, loss),
        None => collection.file("lr", row, number_after(message, " lr = ")?),
    }
    Some(())
}

/// `s:20 trl:9.5682 lr:0.000018 norm:2.17`, and `s:250 tel:6.1` for the validation loss.
fn llm_c(line: &str, row: usize, collection: &mut Collection) -> Option<()> {
    collection.file("step", row, leading_number(line.strip_prefix("s:")?)?);
    for (label, name) in [(" trl:", "trl"), (" tel:", "tel"), (" lr:", "lr"), (" norm:", "norm")] {
        number_after(line, label).into_iter().for_each(|value| collection.file(name, row, value));
    }
    Some(())
}

/// `12:  learn: 0.52  test: 0.55  best: 0.55 (12)`, with tabs between.
fn catboost(line: &str, row: usize, collection: &mut Collection) -> Option<()> {
    let (round, rest) = line.split_once(":\tlearn: ")?;
    collection.file("round", row, leading_number(round)?);
    collection.file("train loss", row, leading_number(rest)?);
    collection.file("test loss", row, number_after(rest, "\ttest: ")?);
    Some(())
}
