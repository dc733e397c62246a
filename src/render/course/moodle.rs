//! A question bank as Moodle XML, with a category for each group.

use std::io;

use super::xml::{Xml, decimal, document, html, measure, unwritten};
use crate::budget::Budget;
use crate::error::Result;
use crate::homework::exercise::bank::{Bank, Group, Item, Margin, Response};
use crate::number::figures;
use crate::render::Out;

fn rich(xml: &mut Xml, name: &str, html: &str) -> io::Result<()> {
    xml.nest(name, &[("format", "html")], |xml| xml.leaf("text", &[], html))
}

fn numeric_answer(xml: &mut Xml, margin: &Margin, fraction: &str, feedback: &str) -> io::Result<()> {
    xml.nest("answer", &[("fraction", fraction)], |xml| {
        xml.leaf("text", &[], &decimal(&margin.value))?;
        rich(xml, "feedback", &html([feedback]))?;
        xml.leaf("tolerance", &[], &decimal(&margin.reach))
    })
}

fn response(xml: &mut Xml, response: &Response) -> io::Result<()> {
    match response {
        // Moodle takes the first answer that fits, so the key comes first.
        Response::Number { key, wrong } => {
            numeric_answer(xml, key, "100", "Right.")?;
            wrong.iter().try_for_each(|(margin, hint)| numeric_answer(xml, margin, "0", hint))
        }
        Response::Choice { options, right, takes_several } => {
            // Moodle takes only the grades on its own list, which has 100/n to seven figures.
            let share = figures(100.0 / right.len() as f64, 7).to_string();
            let penalty = if *takes_several { "-100" } else { "0" };
            xml.leaf("single", &[], if *takes_several { "false" } else { "true" })?;
            xml.leaf("shuffleanswers", &[], "false")?;
            xml.leaf("answernumbering", &[], "none")?;
            options.iter().enumerate().try_for_each(|(place, option)| {
                let attributes =
                    [("fraction", if right.contains(&place) { &*share } else { penalty }), ("format", "html")];
                xml.nest("answer", &attributes, |xml| xml.leaf("text", &[], &html([option])))
            })
        }
        Response::Essay { model } => {
            xml.leaf("responseformat", &[], "plain")?;
            xml.leaf("responsefieldlines", &[], "5")?;
            rich(xml, "graderinfo", &html(model.iter().map(|model| format!("One right answer: {model}"))))
        }
    }
}

fn question(xml: &mut Xml, group: &Group, variant: usize, item: &Item) -> io::Result<()> {
    let kind = match item.response {
        Response::Number { .. } => "numerical",
        Response::Choice { .. } => "multichoice",
        Response::Essay { .. } => "essay",
    };
    xml.nest("question", &[("type", kind)], |xml| {
        xml.nest("name", &[], |xml| xml.leaf("text", &[], &format!("Question {}, variant {variant}", group.name)))?;
        rich(xml, "questiontext", &html(&item.text))?;
        xml.leaf("defaultgrade", &[], &group.points.to_string())?;
        response(xml, &item.response)
    })
}

pub fn moodle(bank: &Bank, budget: &Budget, out: &mut Out) -> Result<()> {
    measure(budget, |file| quiz(file, bank))?;
    quiz(out, bank).map_err(unwritten)
}

fn quiz(file: &mut dyn io::Write, bank: &Bank) -> io::Result<()> {
    // A single slash would start a subcategory.
    let level = |name: &str| name.trim_matches('/').replace('/', "//");
    document(file, |xml| {
        xml.nest("quiz", &[], |xml| {
            bank.groups.iter().try_for_each(|group| {
                let path = format!("$course$/top/{}/Question {}", level(&bank.title), level(&group.name));
                xml.nest("question", &[("type", "category")], |xml| {
                    xml.nest("category", &[], |xml| xml.leaf("text", &[], &path))
                })?;
                group.items.iter().enumerate().try_for_each(|(place, item)| question(xml, group, place + 1, item))
            })
        })
    })
}
